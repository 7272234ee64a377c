"""Put together what is set in two dimensions: accents, fractions, roots, limits and matrices."""

from __future__ import annotations

from operator import itemgetter

import cython

from doc2dict.formulas.atoms import Atom, left_to_right, number_start, unite
from doc2dict.formulas.measures import ACCENT, BUILT, CLOSE, LARGE, OPEN, QUAD, RELATION, SMALLER
from doc2dict.formulas.places import Places, distance
from doc2dict.formulas.rows import main_atom, read_matrix, read_row, split_rows
from doc2dict.formulas.symbols import ACCENTS, LIMITS, OVERLINE, UNDERLINE, UNKNOWN
from doc2dict.formulas.tree import Node, fenced, table
from doc2dict.model.geometry import Shape

# As shares of the type's size.
FIT = cython.declare(cython.double, 0.3)  # by which a bar may be longer than its text, at each end
CLEAR = cython.declare(cython.double, 0.7)  # the widest gap between a bar or accent and its text
CENTRED = cython.declare(cython.double, 0.16)
BINOMIAL = cython.declare(cython.double, 1.28)  # its rows are further apart than a matrix's
Job = tuple[float, object, Atom | None]  # its turn; a bar or an atom; any closing bracket


def stack(atoms: list[Atom], bars: list[Shape], body: float, strong: cython.bint) -> list[Atom]:
    """Return the atoms that are left. The narrowest structure goes first, so inner before outer."""
    jobs: list[Job] = [(bar.right - bar.left, bar, None) for bar in bars]
    brackets: list[Atom] = []
    roots: list[Atom] = []
    for atom in atoms:
        width: float = atom.right - atom.left
        if atom.role == ACCENT and width < 0.7 * atom.size:
            jobs.append((-atom.top, atom, None))  # of two over one letter, the lower is first
        elif atom.role == ACCENT or _may_have_limits(atom, atoms):
            jobs.append((width, atom, None))
        elif atom.tall and atom.text != "/":
            # Word's PDFs give no character for a grown glyph. A radical sign is the wider kind.
            may_be_root: cython.bint = atom.text == UNKNOWN and width > 0.55 * atom.size
            (roots if atom.text == "√" or may_be_root else brackets).append(atom)
    jobs += _pairs(brackets)
    if not jobs:
        return atoms
    places: Places = Places(atoms, body)
    for _, first, second in sorted(jobs, key=itemgetter(0)):
        if isinstance(first, Shape):
            if not _read_root(places, first, roots):
                _read_bar(places, first, strong)
        elif isinstance(first, Atom) and not first.taken:
            if second is not None:
                _read_brackets(places, first, second)
            elif first.role == ACCENT:
                _read_accent(places, first)
            else:
                _read_limits(places, first)
    return [atom for atom in atoms if not atom.taken]


@cython.cfunc
def _read_accent(places: Places, accent: Atom) -> None:
    size: float = accent.size
    mark: str = ACCENTS[accent.text[0]]
    side: cython.int = -1 if mark in ("⏟", UNDERLINE) else 1
    middle: float = (accent.left + accent.right) / 2
    edge: float = (accent.top + accent.bottom) / 2
    base: list[Atom] = places.beside(edge, side, accent.left, accent.right, CLEAR * size)
    if len(base) < 2:  # it is over one letter, and shifted by its slant
        base = places.beside(edge, side, middle - 0.7 * size, middle + 0.6 * size, CLEAR * size)
        if not base:
            return
        offs = [abs((a.left + a.right) / 2 + 0.06 * size - middle) - a.size for a in base]
        base = [base[offs.index(min(offs))]]
    node: Node = Node("accent", mark, [read_row(base)])
    main: Atom = main_atom(base)
    atom: Atom = places.add([*base, accent], node, main.axis, main.size)
    if mark in ("⏞", "⏟"):
        atom.text = mark
        _read_limits(places, atom)
    elif len(base) == 1 and main.role != BUILT:
        atom.left, atom.right, atom.role = main.left, main.right, main.role


@cython.cfunc
def _read_root(places: Places, bar: Shape, signs: list[Atom]) -> cython.bint:
    size: float = places.body
    for sign in signs:
        meets: cython.bint = abs(sign.right - bar.left) < FIT * size
        if meets and -0.2 * size < sign.top - bar.top < CLEAR * size and not sign.taken:
            break
    else:
        return False
    inside: list[Atom] = places.within(bar.top, bar.left, sign.bottom, bar.right)
    near: list[Atom] = places.within(sign.top - 0.2 * size, sign.left - size, sign.axis, bar.left)
    index: list[Atom] = [a for a in near if a.size < 0.75 * sign.size and _in_turn(a, sign, 2)]
    if index and _extent(index).right < sign.left + 0.2 * size:  # a script of what comes before
        index = []
    if inside:
        node: Node = Node("root", "", [read_row(inside), read_row(index)])
        main: Atom = main_atom(inside)
        places.add([*inside, sign, *index], node, main.axis, main.size).take_bar(bar)
    return True


@cython.cfunc
def _read_bar(places: Places, bar: Shape, strong: cython.bint) -> None:
    y: float = (bar.top + bar.bottom) / 2
    size: float = places.body
    below: list[Atom] = _centred_on(places.beside(y, 1, bar.left, bar.right, CLEAR * size), bar)
    above: list[Atom] = _centred_on(places.beside(y, -1, bar.left, bar.right, CLEAR * size), bar)
    if below and above and _is_fraction(places, _extent(above), _extent(below), bar, strong):
        node: Node = Node("fraction", "", [read_row(above), read_row(below)])
        size = max(main_atom(above).size, main_atom(below).size)
        atom: Atom = places.add(above + below, node, y, size)
        atom.take_bar(bar)
        atom.maths |= strong
    elif (is_over := _is_marked(below, bar, 1)) or _is_marked(above, bar, -1):
        base: list[Atom] = below if is_over else above
        node = Node("accent", OVERLINE if is_over else UNDERLINE, [read_row(base)])
        places.add(base, node, main_atom(base).axis, main_atom(base).size).take_bar(bar)


@cython.cfunc
def _centred_on(row: list[Atom], bar: Shape) -> list[Atom]:
    """Return nothing for the cells of a table, or for labels along a drawn line."""
    if not row:
        return row
    right: float = left_to_right(row)[0].left
    for atom in row:
        if atom.left - right > QUAD * atom.size:
            return []
        right = max(right, atom.right)
    size: float = main_atom(row).size
    off: float = abs(row[0].left + right - bar.left - bar.right) / 2
    return row if off < CENTRED * size and row[0].left > bar.left - FIT * size else []


@cython.cfunc
def _is_marked(row: list[Atom], bar: Shape, side: cython.int) -> cython.bint:
    """Tell variables with a line over (1) or under (-1) them. Prose is underlined too."""
    if not row or (side < 0 and len(row) > 3):
        return False
    whole: Atom = _extent(row)
    gap: float = whole.top - bar.top if side > 0 else bar.top - whole.bottom
    fits: cython.bint = gap < FIT * whole.size and whole.left - bar.left < CENTRED * whole.size
    return fits and (whole.variable if side > 0 else row[0].variable)


@cython.cfunc
def _is_fraction(
    places: Places, upper: Atom, lower: Atom, bar: Shape, strong: cython.bint
) -> cython.bint:
    """A table's rule also has text above and below. A fraction has two more signs, of three:

    its parts are drawn in turn; they have maths in them; text stands level with its bar.
    """
    size: float = max(upper.size, lower.size)
    if min(upper.left, lower.left) - bar.left > FIT * size:
        return False
    lettered: cython.bint = upper.maths or lower.maths or upper.variable or lower.variable
    in_turn: cython.bint = _in_turn(upper, lower, 0)
    if in_turn and (lettered or (strong and bar.right - bar.left < 1.5 * places.body)):
        return True
    top, bottom = bar.top - 0.2 * size, bar.top + 0.2 * size
    for atom in places.within(top, bar.left - 5 * size, bottom, bar.right + 5 * size):
        if -1 < max(atom.left - bar.right, bar.left - atom.right) < CLEAR * atom.size:
            return lettered or in_turn
    return False


@cython.cfunc
def _may_have_limits(atom: Atom, atoms: list[Atom]) -> cython.bint:
    """Tell a large operator, or an atom with small type drawn straight over or under it."""
    if atom.role == LARGE:
        return True
    size: float = atom.size
    after: Atom = atoms[min(atom.first + 1, len(atoms) - 1)]
    if after.size < SMALLER * size and after.left < atom.right - 0.2 * size:
        return atom.axis + 0.2 * size < after.top < atom.bottom + 0.5 * size
    before: Atom = atoms[max(atom.first - 1, 0)]
    if before.size < SMALLER * size and before.right > atom.left + 0.2 * size:
        return atom.role == RELATION and atom.top - size < before.bottom < atom.axis
    return False


@cython.cfunc
def _read_limits(places: Places, base: Atom) -> None:
    under: list[list[Atom]] = _limit(places, base, 1) if base.text != "⏞" else []
    over: list[list[Atom]] = _limit(places, base, -1)[::-1] if base.text != "⏟" else []
    if under or over:
        node: Node = Node("limits", "", [read_row([base]), _lines(under), _lines(over)])
        members: list[Atom] = [base, *[atom for row in under + over for atom in row]]
        united: Atom = places.add(members, node, base.axis, base.size)
        united.role = RELATION if base.role == RELATION else BUILT


@cython.cfunc
def _lines(rows: list[list[Atom]]) -> list[Node]:
    if len(rows) > 1:
        return [table("substack", [[read_row(row)] for row in rows])]
    return read_row(rows[0]) if rows else []


@cython.cfunc
def _limit(places: Places, base: Atom, side: cython.int) -> list[list[Atom]]:
    """Return the rows of small type that are centred under or over an atom."""
    rows: list[list[Atom]] = []
    size: float = max(base.size, 0.95 * places.body) if base.tall else base.size
    middle: float = (base.left + base.right) / 2
    reached: Atom = base
    while len(rows) < 4:
        edge: float = reached.bottom if side > 0 else reached.top
        left: float = base.left - 0.2 * size
        row: list[Atom] = places.beside(edge, side, left, 2 * middle - left, 0.55 * size)
        band: Atom = _extent(row) if row else base
        if not row or band.size > SMALLER * size:
            break
        top, bottom = band.top - 0.1 * size, band.bottom + 0.2 * size
        row = places.within(top, middle - 12 * size, bottom, middle + 12 * size)
        row = [atom for atom in row if atom.size < SMALLER * size and atom.role != LARGE]
        row = _around(row, middle, size, base.text in LIMITS)
        band = _extent(row) if row else base
        if not row or distance(band, edge, side) < -0.15 * size:
            break
        if not (band.maths or band.variable or base.maths or base.role == RELATION):
            break  # a heading, with smaller text below it
        # Small type of the next line may stand below a sum within a paragraph.
        is_large: cython.bint = base.role == LARGE and not rows
        displayed: cython.bint = is_large and base.bottom - base.top > 1.25 * size
        if not (displayed or _in_turn(reached, band, 9 * is_large)):
            break
        rows.append(row)
        reached = _extent([reached, band])
    return rows


@cython.cfunc
def _around(atoms: list[Atom], middle: float, size: float, loosely: cython.bint) -> list[Atom]:
    """Return the longest unbroken stretch that is centred on `middle`.

    The limits of two sums may all but touch. Those of "arg max" are centred on both its words.
    """
    row: list[Atom] = []
    right: float = -1e9
    for atom in left_to_right(atoms):
        if atom.left - right > 0.4 * size:
            if right > middle or atom.left > middle:
                break
            row = []
        row.append(atom)
        right = max(right, atom.right)
    while row and not loosely:
        off: float = (row[0].left + row[-1].right) / 2 - middle
        if abs(off) < CENTRED * size:
            break
        del row[0 if off < 0 else -1]
    return row


@cython.cfunc
def _pairs(brackets: list[Atom]) -> list[Job]:
    """Return each pair of one height, after its width. A lone brace is its own pair."""
    pairs: list[Job] = []
    waiting: list[Atom] = []
    for atom in brackets:
        for at in range(len(waiting))[:-8:-1] if atom.role != OPEN else ():
            left: Atom = waiting[at]
            alike: cython.bint = atom.role == CLOSE if left.role == OPEN else atom.text == left.text
            level: cython.bint = abs(left.bottom - atom.bottom) < CENTRED * atom.size
            if alike and level and left.role != CLOSE and left.left < atom.left:
                pairs.append((atom.right - left.left, waiting.pop(at), atom))
                break
        else:
            waiting.append(atom)
    return pairs + [(1e6 - atom.left, atom, atom) for atom in waiting if atom.text in ("{", "}")]


@cython.cfunc
def _read_brackets(places: Places, left: Atom, right: Atom) -> None:
    lone: cython.bint = left is right
    margin: float = 0.1 * left.size
    if lone:
        inside: list[Atom] = _led_by(left, places.atoms)
    else:
        inside = places.within(left.top - margin, left.right, left.bottom + margin, right.left)
        inside = [atom for atom in inside if atom is not left and atom is not right]
    if not inside or right.taken:
        return
    rows: list[list[Atom]] = split_rows(inside)
    size: float = _extent(inside).size
    if len(rows) == 1:
        if lone:
            return
        content: Node = Node("group", "", [read_row(inside)])
    else:
        content, size = read_matrix(rows, 2 if lone else 100), max(size, left.size)
    if left.text == "(" and len(rows) == 2 and len(content.parts[0]) == 1:
        upper, lower = main_atom(rows[0]), main_atom(rows[1])
        apart: cython.bint = lower.axis - upper.axis > BINOMIAL * size and upper.role != BUILT
        if apart or upper.size < SMALLER * size:
            content = Node("binomial", "", content.parts)
    ends: list[str] = ["(", ")"] if left.text == UNKNOWN else [left.text, right.text]
    if lone:
        ends[left.role == OPEN] = ""
    node: Node = fenced(ends[0], content.parts[0] if len(rows) == 1 else [content], ends[1])
    places.add([left, *inside] + [right] * (not lone), node, left.axis, size)


@cython.cfunc
def _led_by(bracket: Atom, atoms: list[Atom]) -> list[Atom]:
    """Return what is drawn beside a lone bracket, up to any equation's number."""
    step: cython.int = 1 if bracket.role == OPEN else -1
    inside: list[Atom] = []
    for atom in atoms[bracket.first :: step][1:500]:
        if atom.taken:
            continue
        beside: cython.bint = step * (atom.left - bracket.left) > 0 and atom.levels < 8
        if not (beside and bracket.top < atom.axis < bracket.bottom):
            break
        inside.append(atom)
    return inside[: number_start(inside)] if step > 0 else inside


@cython.cfunc
def _extent(atoms: list[Atom]) -> Atom:
    whole: Atom = unite(atoms, None)
    for atom in atoms:
        whole.size = max(whole.size, atom.size)
    return whole


@cython.cfunc
def _in_turn(one: Atom, other: Atom, most: cython.int) -> cython.bint:
    """Tell whether `most` atoms or fewer are drawn between two atoms."""
    return max(one.first - other.last, other.first - one.last) <= most + 1

"""Put together what is set in two dimensions: accents, fractions, roots, limits and matrices.

The narrowest goes first, so each finds its inner parts already made into single atoms.
"""

from __future__ import annotations

from operator import itemgetter

import cython

from doc2dict.formulas import symbols
from doc2dict.formulas.atoms import Atom, left_to_right, unite
from doc2dict.formulas.measures import AXIS, SMALLER
from doc2dict.formulas.rows import main_atom, read_matrix, read_row, split_rows
from doc2dict.formulas.tree import Node, fenced, table
from doc2dict.model.geometry import Shape

# Word's PDFs give no character for a grown glyph. Its shape tells a radical sign from a bracket.
UNKNOWN = "\ufffd"
BAND = cython.declare(cython.double, 12.0)  # points; atoms are filed by their axes, in such bands
MOST_ATOMS = cython.declare(cython.int, 2000)  # in a band, or between two brackets
MOST_LEVELS = cython.declare(cython.int, 12)  # of structures within one another
# As shares of the type's size.
FIT = cython.declare(cython.double, 0.3)  # by which a bar may be longer than its text, at each end
CLEAR = cython.declare(cython.double, 0.7)  # the widest gap between a bar and its text
CENTRED = cython.declare(cython.double, 0.16)
BINOMIAL = cython.declare(cython.double, 1.28)  # its rows are further apart than a matrix's


@cython.final
@cython.cclass
class Stacks:
    """One page's atoms, in drawing order. `body` is the size of its text."""

    atoms: list[Atom]
    bands: dict[int, list[Atom]]
    roots: list[Atom]  # the radical signs
    body: float
    strong: cython.bint  # the page has a font for formulas alone
    bars: dict[Atom, Shape]  # those that became part of an atom

    def __init__(self, atoms: list[Atom], body: float, strong: bool) -> None:
        self.atoms, self.body, self.bands, self.bars = atoms, body, {}, {}
        self.roots, self.strong = [], strong

    def build(self, bars: list[Shape]) -> tuple[list[Atom], dict[Atom, Shape]]:
        atom: Atom
        bar: Shape
        jobs: list[tuple[float, object, object]] = [
            (bar.right - bar.left, bar, None) for bar in bars
        ]
        brackets: list[Atom] = []
        for atom in self.atoms:
            if atom.role == "accent" and atom.right - atom.left < 0.7 * atom.size:
                jobs.append((-atom.top, atom, None))  # of two over one letter, the lower is first
            elif atom.role == "accent" or self.may_have_limits(atom):
                jobs.append((atom.right - atom.left, atom, None))
            elif atom.text == "√" or (
                atom.text == UNKNOWN and atom.right - atom.left > 0.55 * atom.size
            ):
                self.roots.append(atom)
            elif atom.tall and atom.text not in "/\\":
                brackets.append(atom)
        jobs += _pairs(brackets)
        for atom in self.atoms if jobs else ():
            self.file(atom)
        for _, first, second in sorted(jobs, key=itemgetter(0)):
            if isinstance(first, Shape):
                self.read_bar(first)
            elif isinstance(first, Atom) and not first.taken:
                if isinstance(second, Atom):
                    self.read_brackets(first, second)
                elif first.role == "accent":
                    self.read_accent(first)
                else:
                    self.read_limits(first)
        return [atom for atom in self.atoms if not atom.taken], self.bars

    @cython.cfunc
    def may_have_limits(self, atom: Atom) -> cython.bint:
        """Tell a large operator, or an atom with small type drawn straight over or under it."""
        if atom.role == "large":
            return True
        if atom.first + 1 < len(self.atoms):
            after: Atom = self.atoms[atom.first + 1]
            if after.size < SMALLER * atom.size and after.left < atom.right - 0.2 * atom.size:
                return atom.axis + 0.2 * atom.size < after.top < atom.bottom + 0.5 * atom.size
        before: Atom = self.atoms[max(atom.first - 1, 0)]
        if before.size < SMALLER * atom.size and before.right > atom.left + 0.2 * atom.size:
            return atom.role == "relation" and atom.top - atom.size < before.bottom < atom.axis
        return False

    @cython.cfunc
    def file(self, atom: Atom) -> None:
        key: cython.long = int(atom.axis / BAND)
        band: list[Atom] | None = self.bands.get(key)
        if band is None:
            self.bands[key] = [atom]
        elif len(band) < MOST_ATOMS:
            band.append(atom)

    @cython.cfunc
    def within(self, top: float, left: float, bottom: float, right: float) -> list[Atom]:
        """Return the free atoms whose middles are in a box."""
        atom: Atom
        found: list[Atom] = []
        key: cython.long
        for key in range(int(top / BAND), min(int(bottom / BAND), int(top / BAND) + 100) + 1):
            band: list[Atom] | None = self.bands.get(key)
            if band is not None:
                for atom in band:
                    if (
                        2 * left < atom.left + atom.right < 2 * right
                        and top < atom.axis < bottom
                        and not atom.taken
                    ):
                        found.append(atom)
        return found

    @cython.cfunc
    def beside(
        self, edge: float, side: cython.int, left: float, right: float, gap: float
    ) -> list[Atom]:
        """Return the nearest row above (-1) or below (1) a height, if it is within `gap`."""
        atom: Atom
        far: float = edge + side * 4 * self.body
        found: list[Atom] = self.within(min(edge, far), left, max(edge, far), right)
        row: list[Atom] = []
        reach: float = gap
        found = [atom for atom in found if atom.role != "accent"]
        for atom in found:
            reach = min(reach, _near_side(atom, edge, side))
        while reach < gap or row:
            rest: list[Atom] = []
            for atom in found:
                if _near_side(atom, edge, side) <= reach:
                    row.append(atom)
                    reach = max(reach, side * (atom.axis - edge) + AXIS * atom.size)
                    reach = max(
                        reach,
                        (atom.bottom - edge if side > 0 else edge - atom.top) - 0.1 * atom.size,
                    )
                else:
                    rest.append(atom)
            if len(rest) == len(found):
                break
            found = rest
        return row

    @cython.cfunc
    def add(self, members: list[Atom], node: Node) -> Atom:
        member: Atom
        atom: Atom = unite(members, node)
        for member in members:
            member.taken = True
            atom.levels = max(atom.levels, member.levels + 1)
        if atom.levels > MOST_LEVELS:  # the writers recurse
            atom.node = Node("symbol", "…", [])
        self.atoms[atom.first] = atom
        return atom

    @cython.cfunc
    def read_accent(self, accent: Atom) -> None:
        size: float = accent.size
        mark: str = symbols.ACCENTS[accent.text[0]]
        side: cython.int = -1 if mark in ("⏟", symbols.UNDERLINE) else 1
        middle: float = (accent.left + accent.right) / 2
        edge: float = (accent.top + accent.bottom) / 2
        base: list[Atom] = self.beside(edge, side, accent.left, accent.right, CLEAR * size)
        if len(base) < 2:  # it is over one letter, and shifted by its slant
            base = self.beside(edge, side, middle - 0.7 * size, middle + 0.6 * size, CLEAR * size)
            offs = [abs((a.left + a.right) / 2 + 0.06 * size - middle) - a.size for a in base]
            base = [base[offs.index(min(offs))]] if base else []
        if not base:
            return
        main: Atom = main_atom(left_to_right(base))
        atom: Atom = self.add(
            [main, accent, *[a for a in base if a is not main]],
            Node("accent", mark, [read_row(base)]),
        )
        if len(base) == 1 and main.role == "letter":
            atom.left, atom.right, atom.role, atom.text = main.left, main.right, "letter", main.text
        self.file(atom)
        if mark in ("⏞", "⏟"):
            atom.text = mark
            self.read_limits(atom)

    @cython.cfunc
    def read_bar(self, bar: Shape) -> None:
        atom: Atom
        y: float = (bar.top + bar.bottom) / 2
        size: float = self.body
        for atom in self.roots:
            if (
                not atom.taken
                and -0.2 * size < atom.top - y < 0.7 * size
                and abs(atom.right - bar.left) < FIT * size
            ):
                self.read_root(atom, bar)
                return
        below: list[Atom] = self.beside(y, 1, bar.left, bar.right, CLEAR * size)
        if not below:
            return
        lower: Atom = _extent(below)
        if not (_is_centred(lower, bar) and _is_unbroken(below, 0.8)):
            return
        above: list[Atom] = self.beside(y, -1, bar.left, bar.right, CLEAR * size)
        if above and _is_unbroken(above, 0.8) and self.is_fraction(_extent(above), lower, bar):
            atom = self.add(above + below, Node("fraction", "", [read_row(above), read_row(below)]))
            atom.axis, atom.size = y, max(main_atom(above).size, main_atom(below).size)
            atom.maths |= self.strong
        elif (
            lower.variable and lower.top - y < 0.3 * size and lower.left - bar.left < CENTRED * size
        ):
            node: Node = Node("accent", symbols.OVERLINE, [read_row(below)])
            main: Atom = main_atom(below)
            atom = self.add(below, node)
            atom.axis, atom.size, atom.top = main.axis, main.size, y
        else:
            return
        atom.left, atom.right = bar.left, bar.right
        self.bars[atom] = bar
        self.file(atom)

    @cython.cfunc
    def is_fraction(self, upper: Atom, lower: Atom, bar: Shape) -> cython.bint:
        """A table's rule also has text above and below.

        A fraction has two more signs of three: its parts are drawn in turn, they have maths in them,
        and text stands level with its bar.
        """
        atom: Atom
        size: float = max(upper.size, lower.size)
        if not _is_centred(upper, bar) or min(upper.left, lower.left) - bar.left > FIT * size:
            return False
        lettered: cython.bint = upper.maths or lower.maths or upper.variable or lower.variable
        is_short: cython.bint = self.strong and bar.right - bar.left < 1.5 * self.body
        if _in_turn(upper, lower) and (lettered or is_short):
            return True
        reach: float = 4 * self.body
        for atom in self.within(
            bar.top - 0.2 * size, bar.left - reach, bar.top + 0.2 * size, bar.right + reach
        ):
            if -1 < max(atom.left - bar.right, bar.left - atom.right) < 0.7 * atom.size:
                return lettered or _in_turn(upper, lower)
        return False

    @cython.cfunc
    def read_root(self, sign: Atom, bar: Shape) -> None:
        atom: Atom
        inside: list[Atom] = self.within(bar.top, bar.left, sign.bottom, bar.right)
        if not inside:
            return
        middle: float = (sign.top + sign.bottom) / 2
        index: list[Atom] = [
            atom
            for atom in self.within(
                sign.top - 0.2 * sign.size, sign.left - sign.size, middle, bar.left
            )
            if atom.size < 0.75 * sign.size
            and atom is not sign
            and -4 < atom.first - sign.first < 4
        ]
        if index and _extent(index).right < sign.left + 0.2 * sign.size:
            index = []
        node: Node = Node("root", "", [read_row(inside), read_row(index)])
        main: Atom = main_atom(inside)
        atom = self.add([*inside, sign, *index], node)
        atom.axis, atom.size, atom.right = main.axis, main.size, bar.right
        self.bars[atom] = bar
        self.file(atom)

    @cython.cfunc
    def read_limits(self, base: Atom) -> None:
        under: list[list[Atom]] = self.limit(base, 1) if base.text != "⏞" else []
        over: list[list[Atom]] = self.limit(base, -1) if base.text != "⏟" else []
        if under or over:
            node: Node = Node("limits", "", [read_row([base]), _lines(under), _lines(over[::-1])])
            atom: Atom = self.add([base, *[atom for row in under + over for atom in row]], node)
            if base.role == "relation":
                atom.role = base.role
            self.file(atom)

    @cython.cfunc
    def limit(self, base: Atom, side: cython.int) -> list[list[Atom]]:
        """Return the rows of small type that are centred under or over an atom."""
        rows: list[list[Atom]] = []
        size: float = max(base.size, 0.95 * self.body) if base.tall else base.size
        middle: float = (base.left + base.right) / 2
        reached: Atom = base
        while len(rows) < 4:
            edge: float = reached.bottom if side > 0 else reached.top
            near: list[Atom] = self.beside(
                edge, side, base.left - 0.2 * size, base.right + 0.2 * size, 0.55 * size
            )
            if (
                not near
                or _extent(near).size > SMALLER * size
                or any(a.role == "large" for a in near)
            ):
                break
            band: Atom = _extent(near)
            found: list[Atom] = self.within(
                band.top - 0.1 * size,
                middle - 12 * size,
                band.bottom + 0.2 * size,
                middle + 12 * size,
            )
            row: list[Atom] = _centred(
                [a for a in found if a.size < SMALLER * size],
                middle,
                size,
                base.text in symbols.LIMITS,
            )
            if not row:
                break
            whole: Atom = _extent(row)
            if not (whole.maths or whole.variable or base.maths or base.role == "relation"):
                break
            is_grown: cython.bint = (
                base.role == "large"
                and not rows
                and (base.bottom - base.top > 1.25 * size or _in_turn(base, whole, 9))
            )
            if _near_side(whole, edge, side) < -0.15 * size or not (
                is_grown or _in_turn(reached, whole)
            ):
                break
            rows.append(row)
            reached = _extent([reached, whole])
        return rows

    @cython.cfunc
    def read_brackets(self, left: Atom, right: Atom) -> None:
        """A bracket with no partner, as that of cases, is given twice."""
        atom: Atom
        margin: float = 0.1 * left.size
        left.taken = right.taken = True
        if left is right:
            inside: list[Atom] = self.led_by(left)
        else:
            inside = self.within(
                left.top - margin, left.right - margin, left.bottom + margin, right.left + margin
            )
        left.taken = right.taken = False
        if not 0 < len(inside) < MOST_ATOMS:
            return
        rows: list[list[Atom]] = split_rows(inside)
        if len(rows) == 1 and left is right:
            return
        content: list[Node] = (
            read_row(inside) if len(rows) == 1 else [read_matrix(rows, 2 if left is right else 100)]
        )
        if left.text == "(" and len(rows) == 2 and len(content[0].parts[0]) == 1:
            upper, lower = main_atom(rows[0]), main_atom(rows[1])
            if (
                lower.axis - upper.axis > BINOMIAL * upper.size and upper.role != "built"
            ) or upper.size < SMALLER * left.size:
                content = [Node("binomial", "", content[0].parts)]
        ends: list[str] = ["(", ")"] if left.text == UNKNOWN else [left.text, right.text]
        if left is right:
            ends[left.role == "open"] = ""
        atom = self.add(
            [left, *inside] + [right] * (left is not right), fenced(ends[0], content, ends[1])
        )
        atom.size = (
            max(min(left.size, self.body), _extent(inside).size)
            if len(rows) > 1
            else _extent(inside).size
        )
        self.file(atom)

    @cython.cfunc
    def led_by(self, bracket: Atom) -> list[Atom]:
        """Return what is drawn beside a lone bracket, up to any equation's number."""
        step: cython.int = 1 if bracket.role == "open" else -1
        inside: list[Atom] = []
        at: cython.Py_ssize_t = bracket.first + step
        while 0 <= at < len(self.atoms) and len(inside) < MOST_ATOMS:
            atom: Atom = self.atoms[at]
            if not atom.taken:
                if (
                    not bracket.top < atom.axis < bracket.bottom
                    or step * (atom.left - bracket.left) < 0
                ):
                    break
                inside.append(atom)
            at += step
        return inside[: number_start(inside)] if step > 0 else inside


def number_start(atoms: list[Atom]) -> cython.Py_ssize_t:
    """Return where an equation's number starts, as "(2.1a)" after a gap; or else the end."""
    count: cython.Py_ssize_t = len(atoms)
    at: cython.Py_ssize_t
    if count > 2 and atoms[-1].text == ")":
        for at in range(count - 3, max(count - 12, -1), -1):
            atom: Atom = atoms[at]
            if atom.text == "(":
                apart: cython.bint = (
                    not at or abs(atom.left - atoms[at - 1].right) > 0.45 * atom.size
                )
                text: str = "".join([atom.text or "?" for atom in atoms[at:]])
                return at if apart and symbols.NUMBER.fullmatch(text) else count
    return count


@cython.cfunc
def _pairs(brackets: list[Atom]) -> list[tuple[float, object, object]]:
    """Pair tall brackets of one height. Return each pair after its width."""
    atom: Atom
    pairs: list[tuple[float, object, object]] = []
    waiting: list[Atom] = []
    for atom in brackets:
        at: cython.Py_ssize_t
        for at in range(len(waiting) - 1, max(len(waiting) - 8, -1), -1):
            left: Atom = waiting[at]
            if atom.role == "open" or left.role == "close" or left.left > atom.left:
                continue
            alike: cython.bint = atom.text == left.text or (
                atom.role == "close" and left.role == "open"
            )
            if alike and abs(left.bottom - atom.bottom) < 0.15 * atom.size:
                pairs.append((atom.right - left.left, waiting.pop(at), atom))
                break
        else:
            waiting.append(atom)
    return pairs + [(1e6 - atom.left, atom, atom) for atom in waiting if atom.text in "{}"]


@cython.cfunc
def _extent(atoms: list[Atom]) -> Atom:
    atom: Atom
    whole: Atom = unite(atoms, None)
    for atom in atoms:
        whole.size = max(whole.size, atom.size)
    return whole


@cython.cfunc
@cython.inline
def _near_side(atom: Atom, edge: float, side: cython.int) -> float:
    """Return how far an atom is from a height. A minus sign counts as high as a small letter."""
    if side > 0:
        return min(atom.top, atom.axis - 0.2 * atom.size) - edge
    return edge - max(atom.bottom, atom.axis + AXIS * atom.size)


@cython.cfunc
def _in_turn(one: Atom, other: Atom, most: cython.int = 0) -> cython.bint:
    """Tell whether `most` atoms or fewer are drawn between two atoms."""
    return max(one.first - other.last, other.first - one.last) <= most + 1


@cython.cfunc
def _is_centred(part: Atom, bar: Shape) -> cython.bint:
    off: float = abs(part.left + part.right - bar.left - bar.right) / 2
    return off < CENTRED * part.size and part.left > bar.left - FIT * part.size


@cython.cfunc
def _is_unbroken(atoms: list[Atom], widest: float) -> cython.bint:
    """Tell a part of a formula from the cells of a table, or the labels along a drawn line."""
    atom: Atom
    right: float = left_to_right(atoms)[0].left
    for atom in atoms:
        if atom.left - right > widest * atom.size:
            return False
        right = max(right, atom.right)
    return True


@cython.cfunc
def _centred(atoms: list[Atom], middle: float, size: float, loosely: cython.bint) -> list[Atom]:
    """Return the longest unbroken stretch that is centred on `middle`.

    The limits of two sums may all but touch. Those of "arg max" are centred on both its words.
    """
    stretch: list[Atom] = []
    atom: Atom
    right: float = -1e9
    for atom in left_to_right(atoms):
        if atom.left - right > 0.4 * size:
            if right > middle or atom.left > middle:
                break
            stretch = []
        stretch.append(atom)
        right = max(right, atom.right)
    if loosely:
        return stretch
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = len(stretch)
    while start < end:
        off: float = (stretch[start].left + stretch[end - 1].right) / 2 - middle
        if abs(off) < CENTRED * size:
            break
        start, end = start + (off < 0), end - (off > 0)
    return stretch[start:end]


@cython.cfunc
def _lines(rows: list[list[Atom]]) -> list[Node]:
    if len(rows) > 1:
        return [table("substack", [[read_row(row)] for row in rows])]
    return read_row(rows[0]) if rows else []

"""Find the formulas that are set on lines of their own, with their numbers."""

from __future__ import annotations

import re
from collections import Counter

import cython

from doc2dict.formulas.atoms import Atom, number_start, unite
from doc2dict.formulas.inline import Term, TextLine
from doc2dict.formulas.measures import BUILT, DIGIT, LARGE, QUAD, RELATION
from doc2dict.formulas.rows import is_script, read_row
from doc2dict.formulas.tree import Node, table
from doc2dict.model.geometry import Shape

PROSE = cython.declare(cython.int, 4)  # words, in a line that shows where the margins are
LIST_LABEL = re.compile(r"•|\(?[a-z\d]{1,3}\)|\d+[.:]")
MOST_ROWS = cython.declare(cython.int, 60)
NEARBY = cython.declare(cython.int, 14)  # lines that are searched for such a one, each way
# As shares of the type's size.
INSET = cython.declare(cython.double, 1.2)
SKIP = cython.declare(cython.double, 0.25)  # the least extra space around a display
ROW_SKIP = cython.declare(cython.double, 0.6)  # the most between its rows


def find_displays(lines: list[TextLine], rules: list[Shape]) -> list[list[TextLine]]:
    """Return the rows of each display. A number on a line of its own is one of them."""
    displays: list[list[TextLine]] = []
    usual: float = _usual_gap(lines)
    start: cython.Py_ssize_t = 0
    while start < len(lines):
        end: cython.Py_ssize_t = start
        limit: cython.Py_ssize_t = min(len(lines), start + MOST_ROWS)
        while end < limit and _may_be_row(lines, end, end > start, usual):
            if end > start and not _follows(lines[end - 1], lines[end], usual):
                break
            end += 1
        rows: list[TextLine] = [line for line in lines[start:end] if line.atoms]
        if rows and not _is_table(rows, rules) and _is_set_off(lines, start, end, rows, usual):
            displays += _by_number(lines[start:end])
        start = max(end, start + 1)
    return displays


@cython.cfunc
def _usual_gap(lines: list[TextLine]) -> float:
    """Return the gap between the ink of two lines of a paragraph."""
    at: cython.Py_ssize_t
    gaps: list[float] = []
    for at in range(1, len(lines)):
        if lines[at - 1].words >= PROSE and lines[at].words > 1:
            gap: float = lines[at].main.axis - lines[at - 1].main.axis - 0.9 * lines[at].main.size
            if 0 < gap < 2 * lines[at].main.size:
                gaps.append(gap)
    return sorted(gaps)[len(gaps) // 3] if gaps else 3.0


@cython.cfunc
def _may_be_row(
    lines: list[TextLine], at: cython.int, later: cython.bint, usual: float
) -> cython.bint:
    line: TextLine = lines[at]
    if not (line.formulas or (later and len(line.atoms) < 30)):
        return False
    if not line.number:
        _take_number(line)
    if not line.formulas:
        return not line.atoms or (bool(line.terms) and not line.words)
    glyphs: cython.int = 0
    formula: list[Atom]
    for formula in line.formulas:
        glyphs += max(formula[-1].last - formula[0].first + 1, len(formula))
    if line.words > (8 if line.number else 2) + glyphs // 5 or not line.atoms:
        return False
    opening: str = "".join(["?" if atom.variable else atom.text for atom in line.terms[0].atoms])
    if line.number or LIST_LABEL.fullmatch(opening):
        return bool(line.number)
    size: float = line.main.size
    if line.words:  # a line of a paragraph starts at the margin, or a little within it
        left, right = _margins(lines, at, at + 1, line.box)
        indent: float = 2.0 if line.terms[0].kind == "prose" else 0.3
        if left < right and line.box.left - left < indent * size:
            return False
    above: TextLine = lines[max(at - 1, 0)]
    is_flush: cython.bint = -2.1 * size < line.box.left - above.box.left < 0.5 * size
    return later or above.words < 2 or not is_flush or _is_apart(above, line, usual)


@cython.cfunc
def _take_number(line: TextLine) -> None:
    """An equation's number is at the right margin, or at the left."""
    atoms: list[Atom] = line.atoms
    at: cython.Py_ssize_t = number_start(atoms)
    if at < len(atoms):
        line.number_atoms, line.atoms = atoms[at:], atoms[:at]
    elif atoms[0].text == "(":
        for at in range(3, min(len(atoms), 10)):
            gap: float = atoms[at].left - atoms[at - 1].right
            if gap > 2 * line.main.size and not number_start(atoms[:at]):
                line.number_atoms, line.atoms = atoms[:at], atoms[at:]
    if line.number_atoms:
        line.number = "".join([atom.text for atom in line.number_atoms])
        line.box = unite(line.atoms or atoms, None)


@cython.cfunc
def _gap(above: TextLine, below: TextLine) -> float:
    """Measure as if each line had ascenders and descenders."""
    top: float = min(below.box.top, below.main.axis - 0.45 * below.main.size)
    return top - max(above.box.bottom, above.main.axis + 0.45 * above.main.size)


@cython.cfunc
def _is_apart(above: TextLine, below: TextLine, usual: float) -> cython.bint:
    return not -below.main.size < _gap(above, below) < usual + SKIP * below.main.size


@cython.cfunc
def _follows(above: TextLine, line: TextLine, usual: float) -> cython.bint:
    size: float = max(line.main.size, above.main.size)
    if not (line.atoms and above.atoms):  # a number may be level with any row, or below the last
        return bool(above.atoms) and -8 * size < _gap(above, line) < size
    aside: float = max(line.box.left - above.box.right, above.box.left - line.box.right)
    return aside < 8 * size and -size < _gap(above, line) < usual + ROW_SKIP * size


@cython.cfunc
def _states_something(rows: list[TextLine]) -> cython.bint:
    """Tell an equation, or a fraction or the like, from a label or the name of a column."""
    for line in rows:
        for atom in line.atoms:
            if atom.role & (RELATION | BUILT | LARGE):
                return True
    return False


@cython.cfunc
def _is_set_off(
    lines: list[TextLine], start: cython.int, end: cython.int, rows: list[TextLine], usual: float
) -> cython.bint:
    """Tell rows that are numbered, centred, or set in with space around them."""
    box: Atom = unite([line.box for line in rows], None)
    size: float = rows[0].main.size
    states: cython.bint = _states_something(rows)
    worded: cython.bint = sum([line.words for line in rows]) > 0
    if [line for line in lines[start:end] if line.number]:
        return states or not worded
    left, right = _margins(lines, start, end, box)
    if left > right:  # there is no prose to go by
        return states and not worded
    inset: float = (box.left - left) / size
    is_centred: cython.bint = abs(inset - (right - box.right) / size) < (1.3 if states else 0.3)
    if is_centred and inset > (INSET if worded else 0.3):
        return states or not worded
    if not states or rows[0].terms[0].kind == "prose":
        return False
    over: cython.bint = not start or _is_apart(lines[start - 1], rows[0], usual)
    # After a short line, TeX leaves no extra space.
    over = over or (not worded and lines[start - 1].box.right < box.left + 2 * size)
    under: cython.bint = end == len(lines) or _is_apart(rows[-1], lines[end], usual)
    if over and under:
        return inset > INSET or not worded
    return (over or under) and inset > 4 and not worded


@cython.cfunc
def _margins(
    lines: list[TextLine], start: cython.int, end: cython.int, box: Atom
) -> tuple[float, float]:
    """Return the edges of the nearest prose in the same column."""
    side: list[TextLine]
    left: float = 1e9
    right: float = -1e9
    for side in (lines[max(start - NEARBY, 0) : start][::-1], lines[end : end + NEARBY]):
        count: cython.int = 0
        for line in side:
            shared: float = min(line.box.right, box.right) - max(line.box.left, box.left)
            if count < 3 and line.words >= PROSE and shared > 0:
                left, right, count = min(left, line.box.left), max(right, line.box.right), count + 1
    return left, right


@cython.cfunc
def _is_table(rows: list[TextLine], rules: list[Shape]) -> cython.bint:
    """A table has rules, or wide gaps before bare figures or between cells that state nothing."""
    gaps: cython.int = 0
    figures: cython.int = 0
    at: cython.Py_ssize_t
    for line in rows:
        terms: list[Term] = [term for term in line.terms if term.head not in line.number_atoms]
        for at in range(1, len(terms)):
            term = terms[at]
            gaps += term.gap > QUAD
            if term.gap > QUAD and (at + 1 == len(terms) or terms[at + 1].gap > QUAD):
                is_figure: cython.bint = term.kind != "maths" and term.tail.role == DIGIT
                figures += is_figure and terms[at - 1].tail.role != RELATION
    if figures >= len(rows) or (gaps and not _states_something(rows)):
        return True
    box: Atom = unite([line.box for line in rows], None)
    reach: float = (1.0 if gaps else 0.5) * rows[0].main.size
    for rule in rules:  # a bar of the formula's own is no longer than the formula
        spans: cython.bint = rule.left < box.left + 1 and box.right - 1 < rule.right
        is_longer: cython.bint = gaps > 0 or rule.right - rule.left > box.right - box.left + 2
        if spans and is_longer and box.top - reach < rule.top < box.bottom + reach:
            return not rows[-1].number
    return False


@cython.cfunc
def _by_number(rows: list[TextLine]) -> list[list[TextLine]]:
    """Rows with a number each are as many formulas."""
    parts: list[list[TextLine]] = [[]]
    left: cython.int = sum([bool(line.number) for line in rows])
    for line in rows:
        parts[-1].append(line)
        left -= bool(line.number)
        if line.number and left:
            parts.append([])
    return [part for part in parts if part and (part[0].atoms or len(part) > 1)]


def read_display(lines: list[TextLine]) -> list[Node]:
    """Rows are aligned at a relation that several have in one place, or centred, or flush left."""
    rows: list[TextLine] = [line for line in lines if line.atoms]
    if len(rows) == 1:
        return read_row(rows[0].atoms)
    places = [
        round(atom.left)
        for line in rows
        for atom in line.atoms
        if atom.role == RELATION and not is_script(atom, line.main)
    ]
    place, count = Counter(places or [0]).most_common(1)[0]
    middles = [line.box.left + line.box.right for line in rows]
    if count < 2 and max(middles) - min(middles) < 4:
        return [table("gathered", [[read_row(line.atoms)] for line in rows])]
    cells: list[list[list[Node]]] = []
    for line in rows:
        at = len([atom for atom in line.atoms if atom.left < place - 1]) if count > 1 else 0
        at *= at == len(line.atoms) or line.atoms[at].role == RELATION
        cells.append([read_row(line.atoms[:at]), read_row(line.atoms[at:])])
    return [table("aligned", cells)]

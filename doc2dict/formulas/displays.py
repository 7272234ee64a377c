"""Find the formulas that are set on lines of their own, with their numbers."""

from __future__ import annotations

from collections import Counter

import cython

from doc2dict.formulas.atoms import Atom, unite
from doc2dict.formulas.inline import Term, TextLine
from doc2dict.formulas.measures import QUAD
from doc2dict.formulas.rows import is_script, read_row
from doc2dict.formulas.stacks import number_start
from doc2dict.formulas.tree import Node, table
from doc2dict.model.geometry import Shape

PROSE = cython.declare(cython.int, 4)  # words, in a line that shows where the margins are
NEARBY = cython.declare(cython.int, 14)  # lines that are searched for such a one, each way
# As shares of the type's size.
INSET = cython.declare(cython.double, 1.2)
SKIP = cython.declare(cython.double, 0.35)  # the least extra space around a display
ROW_SKIP = cython.declare(cython.double, 0.6)  # the most between its rows


def find_displays(lines: list[TextLine], rules: list[Shape]) -> list[list[TextLine]]:
    """Return the rows of each display. A number on a line of its own is one of them."""
    line: TextLine
    displays: list[list[TextLine]] = []
    usual: float = _usual_gap(lines)
    start: cython.Py_ssize_t = 0
    while start < len(lines):
        end: cython.Py_ssize_t = start
        while end < len(lines) and _may_be_row(lines, end, end > start, usual):
            if end > start and not _follows(lines[end - 1], lines[end], usual):
                break
            end += 1
        if end > start and _is_display(lines, start, end, usual, rules):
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
    lines: list[TextLine], at: cython.Py_ssize_t, later: cython.bint, usual: float
) -> cython.bint:
    line: TextLine = lines[at]
    if not (line.formulas or (later and len(line.atoms) < 30)):
        return False
    _take_number(line)
    if not line.formulas:
        return not line.atoms or (bool(line.terms) and not line.words)
    glyphs: cython.int = sum([_weight(atom) for formula in line.formulas for atom in formula])
    if line.words > (8 if line.number else 2) + glyphs // 5 or line.atoms[0].text == "•":
        return False
    above: TextLine = lines[max(at - 1, 0)]
    size: float = line.main.size
    if line.words and not line.number:
        left, right = _margins(lines, at, at + 1, line.box)
        if (
            left < right
            and line.box.left - left < (2 if line.terms[0].kind == "prose" else 0.3) * size
        ):
            return False
    wraps: cython.bint = (
        above.words > 1
        and not later
        and -1 < line.box.left - above.box.left + 2 * size < 2.5 * size
    )
    return bool(line.number) or not (wraps and -size < _gap(above, line) < usual + SKIP * size)


@cython.cfunc
def _weight(atom: Atom) -> cython.int:
    return atom.last - atom.first + 1


@cython.cfunc
def _take_number(line: TextLine) -> None:
    """An equation's number is at the right margin, or at the left."""
    atom: Atom
    atoms: list[Atom] = line.atoms
    if line.number:
        return
    at: cython.Py_ssize_t = number_start(atoms)
    line.number_atoms, rest = atoms[at:], atoms[:at]
    if at == len(atoms) and atoms[0].text == "(":
        for at in range(3, min(len(atoms), 10)):
            if atoms[at].left - atoms[at - 1].right > 2 * line.main.size and not number_start(
                atoms[:at]
            ):
                line.number_atoms, rest = atoms[:at], atoms[at:]
    if line.number_atoms:
        line.number, line.atoms = "".join([atom.text for atom in line.number_atoms]), rest
        line.box = unite(rest or atoms, None)


@cython.cfunc
def _gap(above: TextLine, below: TextLine) -> float:
    """Measure as if each line had ascenders and descenders."""
    top: float = min(below.box.top, below.main.axis - 0.45 * below.main.size)
    return top - max(above.box.bottom, above.main.axis + 0.45 * above.main.size)


@cython.cfunc
def _follows(above: TextLine, line: TextLine, usual: float) -> cython.bint:
    size: float = max(line.main.size, above.main.size)
    if not (line.atoms and above.atoms):  # a number may be level with any row, or below the last
        return (
            -8 * size < _gap(above, line) < size
            and bool(line.atoms or above.atoms)
            and not line.atoms
        )
    near: cython.bint = (
        max(line.box.left - above.box.right, above.box.left - line.box.right) < 8 * size
    )
    return near and -size < _gap(above, line) < usual + ROW_SKIP * size


@cython.cfunc
def _is_display(
    lines: list[TextLine],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    usual: float,
    rules: list[Shape],
) -> cython.bint:
    line: TextLine
    atom: Atom
    rows: list[TextLine] = [line for line in lines[start:end] if line.atoms]
    box: Atom = unite([line.box for line in rows], None)
    size: float = rows[0].main.size
    states: cython.bint = any(
        atom.role in ("relation", "built", "large") for line in rows for atom in line.atoms
    )
    if _is_table(rows, box, states, rules):
        return False
    if any(line.number for line in lines[start:end]) and (states or not rows[0].words):
        return True
    left, right = _margins(lines, start, end, box)
    words: cython.int = sum([line.words for line in rows])
    if left > right:  # there is no prose to go by
        return states and not words
    inset: float = (box.left - left) / size
    if abs(inset - (right - box.right) / size) < (1.0 if states else 0.3) and inset > (
        INSET if words else 0.3
    ):
        return states or not words
    above: float = _gap(lines[start - 1], rows[0]) if start else -1e9
    if start and not words and lines[start - 1].box.right < box.left + 2 * size:
        above = 1e9  # after a short line, TeX leaves no extra space
    below: float = _gap(rows[-1], lines[end]) if end < len(lines) else -1e9
    apart: cython.int = (not -2 * size < above < usual + SKIP * size) + (
        not -2 * size < below < usual + SKIP * size
    )
    if not states or rows[0].terms[0].kind == "prose":
        return False
    return (apart == 2 and (inset > INSET or not words)) or (inset > 4 and not words and apart > 0)


@cython.cfunc
def _margins(
    lines: list[TextLine], start: cython.Py_ssize_t, end: cython.Py_ssize_t, box: Atom
) -> tuple[float, float]:
    """Return the edges of the nearest prose in the same column."""
    line: TextLine
    left: float = 1e9
    right: float = -1e9
    for side in (lines[max(start - NEARBY, 0) : start][::-1], lines[end : end + NEARBY]):
        count: cython.int = 0
        for line in side:
            if (
                count < 3
                and line.words >= PROSE
                and line.box.left < box.right
                and box.left < line.box.right
            ):
                left, right, count = min(left, line.box.left), max(right, line.box.right), count + 1
    return left, right


@cython.cfunc
def _is_table(
    rows: list[TextLine], box: Atom, states: cython.bint, rules: list[Shape]
) -> cython.bint:
    """A table has rules, or wide gaps before bare figures or between cells that state nothing."""
    line: TextLine
    term: Term
    rule: Shape
    gaps: cython.int = 0
    figures: cython.int = 0
    for line in rows:
        terms: list[Term] = [term for term in line.terms if term.head not in line.number_atoms]
        for at in range(1, len(terms)):
            term = terms[at]
            if term.gap > QUAD:
                gaps += 1
                ends: cython.bint = at + 1 == len(terms) or terms[at + 1].gap > QUAD
                is_figure: cython.bint = ends and term.kind != "maths" and term.tail.role == "digit"
                figures += is_figure and terms[at - 1].tail.role != "relation"
    if figures >= len(rows) or (gaps and not states):
        return True
    reach: float = (1.0 if gaps else 0.5) * rows[0].main.size
    for rule in rules:
        if (
            rule.left < box.left + 1
            and box.right - 1 < rule.right
            and box.top - reach < rule.top < box.bottom + reach
        ):
            return not rows[-1].number
    return False


@cython.cfunc
def _by_number(rows: list[TextLine]) -> list[list[TextLine]]:
    """Rows with a number each are as many formulas."""
    line: TextLine
    parts: list[list[TextLine]] = [[]]
    left: cython.int = sum([bool(line.number) for line in rows])
    for line in rows:
        parts[-1].append(line)
        left -= bool(line.number)
        if line.number and left:
            parts.append([])
    return [part for part in parts if any(line.atoms for line in part)]


def read_display(lines: list[TextLine]) -> list[Node]:
    """Rows are aligned at a relation that several have in one place, or centred, or flush left."""
    line: TextLine
    atom: Atom
    rows: list[TextLine] = [line for line in lines if line.atoms]
    if len(rows) == 1:
        return read_row(rows[0].atoms)
    places = [
        round(atom.left)
        for line in rows
        for atom in line.atoms
        if atom.role == "relation" and not is_script(atom, line.main)
    ]
    shared = [place for place, count in Counter(places).items() if count > 1]
    middles = [line.box.left + line.box.right for line in rows]
    if not shared and max(middles) - min(middles) < 4:
        return [table("gathered", [[read_row(line.atoms)] for line in rows])]
    at: float = min(shared, default=-1e9) - 1.0
    cells = [
        [
            read_row([a for a in line.atoms if a.left < at]),
            read_row([a for a in line.atoms if a.left >= at]),
        ]
        for line in rows
    ]
    return [table("aligned", cells)]

"""Tell the lines that repeat as furniture does from those that only have the same shape."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.amounts import SIGNS
from doc2dict.lexicon.markers import NOTE_MARK
from doc2dict.lexicon.numbering import DIVISIONS, read_number
from doc2dict.lexicon.sentences import NIL_ANSWER
from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.model.runs import Style
from doc2dict.patterns import lazy
from doc2dict.structure.paging.edges import LONGEST, Edge, top_of
from doc2dict.structure.paging.page_numbers import DIGITS, NEAR
from doc2dict.structure.typography import Typography, main_style

SAME_HEIGHT = 6  # points
FEWEST_REPEATS = 2  # after the first sighting
FEW_PAGES = 4
DISPLAY = 1.3  # times the size of the text
ALWAYS_DISPLAY = 18  # points
SMALLEST_BODY = 10  # points: a head is not large for standing over small print
FRONT_MATTER = 20  # pages by which an excerpt's numbers may plausibly run ahead

COUNTED = lazy(r"(?!page)(?:[^\W\d]+ ){1,2}\d[\d .]*", re.IGNORECASE)  # "Exhibit 31.1"
IDENTIFIES = lazy(r"(?:\b(?:no|nr|n[°º]|number|ref|id)\b\.?|#|(?<!page):) ?[A-Z-]*$", re.I)
MONEY = lazy(rf"[{SIGNS}] ?\d|\d ?[{SIGNS}]|\d[,.]\d{{3}}[,.]\d\d\b|: [-(]?\d+[.,]\d\d\)?$")
FOOTNOTE = lazy(rf"{NOTE_MARK} ?[^\W\d].*\.")


def running_groups(
    sides: list[list[Edge]], lines: list[Line], typography: Typography
) -> dict[object, list[Edge]]:
    """Return the groups of like lines that run along the edges of pages, by their key."""
    groups: dict[object, list[Edge]] = {}
    edge: Edge
    for side in sides:
        for edge in side:
            groups.setdefault(edge.key, []).append(edge)
    pages = len(sides) // 2
    running = {
        key: group
        for key, group in groups.items()
        if len(group) > 1 and runs_on(group, pages, typography) and not is_content(group)
    }
    for key in also_in_the_body(running, sides, lines):
        del running[key]
    return running


def runs_on(group: list[Edge], pages: cython.int, typography: Typography) -> bool:
    """Tell whether like lines recur on neighbouring pages, more often than they change there."""
    close: cython.int = 0
    changed: cython.int = 0
    before: Edge = group[0]
    edge: Edge
    for edge in group[1:]:
        if 0 < edge.sheet - before.sheet <= NEAR:
            if repeats(before, edge, pages, typography):
                close += 1
            elif edge.text != before.text:
                changed += 1
            if close >= FEWEST_REPEATS and 2 * close > len(group):
                break  # the rest cannot outweigh these
        before = edge
    if close >= FEWEST_REPEATS:
        return close > changed
    # In a document of a few pages once must do, so the line has to be unmistakable.
    first: Edge = group[0]
    text = before.text
    if close != 1 or changed or pages > FEW_PAGES or before.depth > 1 or len(text) >= LONGEST / 2:
        return False
    if before.line.table is not None:
        return False
    return before.depth == first.depth or not opens_division(text)


@cython.cfunc
def repeats(before: Edge, edge: Edge, pages: cython.int, typography: Typography) -> cython.bint:
    """Tell whether a line is the last one again, but for a number that counts the pages."""
    first, second = before.text, edge.text
    level: cython.bint = abs(top_of(edge.line) - top_of(before.line)) < SAME_HEIGHT
    if first == second:
        return level
    if edge.top and (COUNTED.fullmatch(second) or opens_division(second)):
        return False  # one-page sections count up with their pages too
    pairs = zip(DIGITS.findall(first), DIGITS.finditer(second), strict=False)
    steps = [(int(new[0]) - int(old), new) for old, new in pairs if old != new[0]]
    if not steps:
        return level
    if is_display(edge, typography):
        return False  # "Results (2/3)"
    if edge.line.table is not None and len(steps) > 1:
        return False  # other figures under the same headers
    # A foot that follows the text of a short page is higher, but it is still the last line.
    if not (level or edge.depth == 0):
        return False
    for step, number in steps:
        counts = step == edge.sheet - before.sheet or (step == 1 and not edge.top)
        if counts and may_number_pages(edge, number, pages, typography):
            return True
    return False


@cython.cfunc
def may_number_pages(
    edge: Edge, number: re.Match[str], pages: cython.int, typography: Typography
) -> cython.bint:
    """Invoices count up with their pages too, but under a label, or from afar and in full size."""
    far: cython.bint = int(number[0]) > pages + FRONT_MATTER
    if edge.line.runs and typography.is_small(main_style(edge.line)) and not far:
        return True
    if IDENTIFIES.search(edge.text, 0, number.start()):
        return False
    if not (far and edge.top and number.start() and edge.line.runs):
        return True
    return typography.is_small(main_style(edge.line))


def is_display(edge: Edge, typography: Typography) -> bool:
    """Tell a line that heads its page in far larger type than the text, as a slide's title does."""
    body: float = max(typography.body.size, SMALLEST_BODY)
    return edge.top and edge.size > body and edge.size >= min(DISPLAY * body, ALWAYS_DISPLAY)


def is_content(group: list[Edge]) -> bool:
    """A sum of money, "None", figures or a footnote is content, however often it is printed."""
    edge: Edge = group[0]
    table = edge.line.table
    if NIL_ANSWER.fullmatch(edge.text):
        return True
    if table is not None and sum(map(has_amount, table.rows)) > 1:
        return True
    if len(edge.text) < LONGEST / 2 and MONEY.search(edge.text):
        return True
    return not edge.top and FOOTNOTE.fullmatch(edge.text) is not None


def has_amount(row: list[Cell]) -> bool:
    return any(cell.kind == "amount" for cell in row)


def also_in_the_body(
    running: dict[object, list[Edge]], sides: list[list[Edge]], lines: list[Line]
) -> list[object]:
    """Return the keys of such lines as "Caution", which stand anywhere and so at some edges too."""
    edge: Edge
    style: Style
    firsts: dict[str, list[Edge]] = {}
    for group in running.values():
        edge = group[0]
        if edge.line.runs:
            firsts.setdefault(edge.text, []).append(edge)
    outer = {edge.line for side in sides for edge in side}
    longest: cython.Py_ssize_t = LONGEST // 2
    inner: dict[object, int] = {}
    for line in lines:
        if len(line.text) < longest and line.text in firsts and line not in outer:
            style = main_style(line)
            for edge in firsts[line.text]:
                if main_style(edge.line) is style:
                    inner[edge.key] = inner.get(edge.key, 0) + 1
    return [key for key, count in inner.items() if count >= len(running[key])]


def opens_division(text: str) -> bool:
    """Tell whether a line's only number is that of the section which it opens."""
    number = read_number(text) if text else None  # a picture has none
    return number is not None and number.kind in DIVISIONS and not DIGITS.search(text, number.end)

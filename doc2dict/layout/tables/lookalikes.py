"""Tell tables from what only looks like one: prose, lists, contents, formulas, code and charts."""

from __future__ import annotations

from itertools import pairwise

import cython

from doc2dict.layout.tables.blocks import is_marker
from doc2dict.layout.tables.phrases import MONEY
from doc2dict.layout.tables.records import (
    PageCell,
    PageTable,
    Phrase,
    PhraseStrip,
    Rulings,
    TableColumn,
)
from doc2dict.model.geometry import Page, Shape, Word

PROSE_WIDTH = cython.declare(cython.double, 11.0)  # type sizes: the narrowest column of prose
# Type sizes by which cells may miss lining up. Brackets and percent signs hang out of a column.
TEXT_SLACK = cython.declare(cython.double, 0.15)
FIGURE_SLACK = cython.declare(cython.double, 1.3)
DRAWN_SHARE = cython.declare(cython.double, 0.12)  # of a chart is curves or pictures
CURVES_PER_CELL = cython.declare(cython.int, 4)  # a rounded cell has as many; a plot has more
SOLID = cython.declare(cython.double, 0.7)  # of the cells are filled, as a chart never is
FEWEST_BARS = cython.declare(cython.int, 3)
THINNEST_BAR = cython.declare(cython.double, 3.0)  # points
WHITE = 0xFFFFFF
ANY_COLOR = -1


def is_table(
    header: list[PhraseStrip],
    rows: list[list[PhraseStrip]],
    columns: list[TableColumn],
    level: Rulings,
) -> bool:
    """Tell whether lines of text that fall into columns are a table."""
    body: list[PhraseStrip] = [strip for row in rows for strip in row]
    full: cython.int = sum([_is_divided(row) for row in rows])
    headed: cython.bint = len(header) > 0 and 2 * sum([c.is_named() for c in columns]) >= len(
        columns
    )
    if len(rows) <= 3 and sum([_is_entry(row) for row in rows]) == len(rows):
        return True
    if full + headed < 2 or 3 * full < len(rows):
        return False
    rules: cython.int = _count_rules(header + body, columns, level)
    figures: cython.int = sum(
        [c.is_numeric() and c.figures + c.is_named() > 1 for c in columns[1:]]
    )
    if not (headed and figures and rules > 1) and _is_ragged(body, columns):
        return False
    if _is_contents(header, body, columns) or (
        rules <= 3 and _is_notation([header, *rows] if header else rows, figures)
    ):
        return False
    if figures and full == 1:
        return (figures > 1 or len(columns) == 2) and (
            rules > 0 or len(columns) > 3 or header[0].is_bold()
        )
    if figures and (2 * full > len(rows) or full > 3 or figures > 2):
        return full > 2 or rules > 0 or headed or figures > 1
    # Words fall into columns for many reasons, so a table of words must show more.
    if rules > max(2, 0.6 * full):
        return full > 1 or len(columns) > 2
    if 2 * full <= len(rows) or _is_list(body, columns):
        return False
    if headed and rules > 1:
        return full > 1
    if full < 3 or not _is_drawn_by_rows(rows):
        return False
    return headed or (len(columns) > 2 and full > 3 and not _is_prose(body, columns))


@cython.cfunc
def _is_entry(row: list[PhraseStrip]) -> cython.bint:
    """Tell a row of a ledger. One or two can be all that is left for its last page."""
    phrases: list[Phrase] = [phrase for strip in row for phrase in strip.phrases]
    figures = [phrase.ending() for phrase in phrases if phrase.kind == "figure"]
    return len(phrases) > 2 and len(figures) > 1 and any(map(MONEY.search, figures))


@cython.cfunc
def _is_divided(row: list[PhraseStrip]) -> cython.bint:
    column: cython.int = row[0].at(0).first
    for strip in row:  # noqa: SIM110
        if strip.at(0).first != column or strip.at(-1).first != column:
            return True
    return False


@cython.cfunc
def _count_rules(
    strips: list[PhraseStrip], columns: list[TableColumn], level: Rulings
) -> cython.int:
    """Count the places above, between and below the lines that are ruled from side to side."""
    count: cython.int = 0
    low: float = strips[0].top - strips[0].size
    for high in [*[strip.middle() for strip in strips], strips[-1].bottom + strips[-1].size]:
        count += level.run_across(low, high, columns[0].left, columns[-1].right)
        low = high
    return count


@cython.cfunc
def _is_ragged(body: list[PhraseStrip], columns: list[TableColumn]) -> cython.bint:
    """Tell scattered text, whose phrases share no edge or centre with those above them."""
    latest: list[list[Phrase]] = [[] for _ in columns]
    aligned: cython.int = 0
    astray: cython.int = 0
    phrase: Phrase
    above: Phrase
    for strip in body:
        for phrase in strip.phrases:
            if phrase.first == 0:
                continue
            earlier: list[Phrase] = latest[phrase.first]
            slack: float = phrase.size * (FIGURE_SLACK if phrase.is_value() else TEXT_SLACK)
            for above in earlier[-3:]:
                if phrase.offset(above) < slack:
                    aligned += 1
                    break
            else:
                astray += len(earlier) > 0
            earlier.append(phrase)
    lone: cython.int = sum([len(column.lines) < 2 and not column.is_named() for column in columns])
    return 2 * astray > aligned or 3 * lone > len(columns)


@cython.cfunc
def _is_contents(
    header: list[PhraseStrip], body: list[PhraseStrip], columns: list[TableColumn]
) -> cython.bint:
    """Tell titles, perhaps numbered, that are followed by nothing but rising page numbers."""
    latest: list[int] = [0] * len(columns)
    pages: cython.int = 0
    falls: cython.int = 0
    led: cython.int = 0
    others: cython.int = 0
    index: cython.Py_ssize_t
    for strip in body:
        for index in range(1, len(strip.phrases)):
            title: Phrase = strip.at(index - 1)
            phrase: Phrase = strip.at(index)
            number: str = phrase.opening()
            if title.kind == "text" and len(number) < 4 and number.isdecimal():
                pages += 1
                led += title.leads
                falls += int(number) < latest[phrase.first]
                latest[phrase.first] = int(number)
            elif phrase.kind == "figure":
                others += 1
    if pages <= max(1, 3 * others) or falls > 0.15 * (pages - 1):
        return False
    # A count can rise too, but then something other than "Page" stands over it.
    heading: str = header[-1].at(-1).ending().lower() if header else "page"
    return (
        2 * led > pages or heading.startswith(("pag", "pág", "seite", "no.")) or heading.isdecimal()
    )


@cython.cfunc
def _is_notation(rows: list[list[PhraseStrip]], figures: cython.int) -> cython.bint:
    """Tell formulas and program code."""
    formulas: cython.int = 0
    typed: cython.int = 0
    balance: cython.int = 0  # figures, less other phrases
    phrase: Phrase
    for row in rows:
        has_operator: cython.bint = False
        for strip in row:
            for phrase in strip.phrases:
                has_operator = has_operator or _has_operator(phrase)
                balance += 1 if phrase.kind == "figure" else -1
        formulas += has_operator
        first: Word = row[0].at(0).words[0]
        last: Word = row[0].at(-1).words[-1]
        typed += first.style.mono and last.style.mono
    if figures > 1 and balance > 0:
        return False
    return 4 * formulas > len(rows) or (2 * typed > len(rows) and not figures)


@cython.cfunc
def _has_operator(phrase: Phrase) -> cython.bint:
    word: Word
    letter: cython.Py_UCS4
    for word in phrase.words:
        for letter in word.text:
            if letter in "=∈∉⊆⊂∑∏∫←→⇒⇔↦∀∃∂∇≡≈≠∪∩⊗⊕{}":
                return True
    return False


@cython.cfunc
def _is_list(body: list[PhraseStrip], columns: list[TableColumn]) -> cython.bint:
    """Tell whether every other column holds just the numbers or bullets of the next."""
    markers: list[int] = [0] * len(columns)
    phrase: Phrase
    for strip in body:
        for phrase in strip.phrases:
            markers[phrase.first] += is_marker(phrase)
    marked = [2 * count > len(c.lines) and not c.is_named() for c, count in zip(columns, markers)]  # noqa: B905
    return 2 * sum(marked) >= len(columns) - 1 and any(marked)


@cython.cfunc
def _is_drawn_by_rows(rows: list[list[PhraseStrip]]) -> cython.bint:
    """Columns that are each read to the end, as in an index, are drawn that way too."""
    latest: cython.int = -1
    returns: cython.int = 0
    for row in rows:
        orders = [phrase.order for strip in row for phrase in strip.phrases]
        returns += min(orders) < latest
        latest = max(orders)
    return 4 * returns < len(rows)


@cython.cfunc
def _is_prose(body: list[PhraseStrip], columns: list[TableColumn]) -> cython.bint:
    widths = [column.right - column.left for column in columns]
    return min(widths) > max(PROSE_WIDTH * body[0].size, 0.6 * max(widths))


def is_chart(table: PageTable, page: Page) -> bool:
    """Tell whether curves, pictures or bars take up the space among the cells."""
    if _is_solid(table):
        return False
    top: float
    left: float
    bottom: float
    right: float
    top, left, bottom, right = table.box
    area: float = (bottom - top) * (right - left)
    drawn: float = 0.0
    curves: cython.int = 0
    # The place and length of each possible bar, by its direction, colour, base and thickness.
    bars: dict[tuple[bool, int, int, int], list[tuple[float, int]]] = {}
    shape: Shape
    for shape in page.shapes + [Shape("curve", *picture, 0) for picture in page.pictures]:
        width: float = min(right, shape.right) - max(left, shape.left)
        height: float = min(bottom, shape.bottom) - max(top, shape.top)
        curves += shape.kind == "curve" and width >= 0 and height >= 0
        if width <= THINNEST_BAR or height <= THINNEST_BAR:
            continue
        if shape.kind == "fill":
            width, height = shape.right - shape.left, shape.bottom - shape.top
            for series in (shape.color, ANY_COLOR) if shape.color != WHITE else ():
                across = bars.setdefault((True, series, round(shape.left), round(height)), [])
                across.append((shape.top, round(width)))
                upward = bars.setdefault((False, series, round(shape.bottom), round(width)), [])
                upward.append((shape.left, round(height)))
        elif width < 0.97 * (right - left):  # or it is a rounded frame or band
            drawn += width * height
    for (_, _, _, thickness), group in bars.items():
        if len(group) >= FEWEST_BARS and _are_bars(sorted(set(group)), thickness):
            return True
    return drawn > DRAWN_SHARE * area or curves > CURVES_PER_CELL * len(table.cells)


@cython.cfunc
def _is_solid(table: PageTable) -> cython.bint:
    """Tell a block of cells too full for a chart's labels: what lies behind it is decoration."""
    filled: list[PageCell] = [cell for cell in table.cells if cell.phrases]
    rows: cython.int = len({cell.row for cell in filled})
    columns: cython.int = len({cell.column for cell in filled})
    return rows > 4 and columns > 2 and len(filled) > SOLID * rows * columns


@cython.cfunc
def _are_bars(group: list[tuple[float, int]], thickness: cython.int) -> cython.bint:
    """Bars stand apart and differ in length, while shaded cells touch or match."""
    lengths = {length // 2 for _, length in group}
    if len(lengths) < max(FEWEST_BARS, 0.6 * len(group)) or 2 * max(lengths) < thickness:
        return False
    return min([after[0] - before[0] for before, after in pairwise(group)]) > thickness + 1

"""Tell what falls into rows and columns as neatly as a table and is none, such as a chart."""

from __future__ import annotations

import re

from doc2dict.layout.figures import find_bars
from doc2dict.layout.rows import Row
from doc2dict.layout.tables.records import PageTable, TableColumn
from doc2dict.lexicon.addresses import TOWN
from doc2dict.model.geometry import Page, Shape
from doc2dict.weighing import Verdict

SURE = 10.0  # the log of the odds of what a rule settles
CHART = "is among the bars, curves or images of a chart"
DRAWN_SHARE = 0.12  # of a chart is curves or pictures
SOLID = 0.7  # of the cells are filled, as a chart never is
THINNEST_BAR = 3.0  # points
TALLEST_ADDRESS = 8  # lines

_HEADING_LABEL = re.compile(r"[^\W\d][^\d]{1,12}\d[\d. ]*[A-Z]? ?[.:]?")


def ruled_out(reason: str) -> Verdict:
    return Verdict(-SURE, ([], [reason]))


def objection_to(header: list[Row], body: list[Row], columns: list[TableColumn]) -> str:
    """Return why these lines are surely no table, if they are not."""
    if len(columns) == 2 and _are_headings(header + body):
        return "looks like numbered headings"
    if len(header + body) <= TALLEST_ADDRESS and _are_addresses(body, len(columns)):
        return "looks like addresses side by side"
    return "looks like a table of contents" if _is_contents(header, body, columns) else ""


def _are_headings(strips: list[Row]) -> bool:
    """Tell titles that hang from labels such as "Item 9.", with little or no text between them."""
    titles = [strip for strip in strips if len(strip.phrases) > 1]
    for strip in titles:
        label = strip.at(0).text(" ")
        if strip.at(1).kind != "text" or not _HEADING_LABEL.fullmatch(label):
            return False
        if not (label.endswith(".") or strip.is_bold()):
            return False
    return True


def _are_addresses(body: list[Row], width: int) -> bool:
    """Tell columns of words with one postcode each, and so with no column of labels."""
    phrases = [phrase for line in body for phrase in line.phrases]
    if any(phrase.kind == "figure" for phrase in phrases):
        return False
    towns = [phrase.first for phrase in phrases if TOWN.fullmatch(phrase.text(" "))]
    return sorted(towns) == list(range(width))


def _is_contents(header: list[Row], body: list[Row], columns: list[TableColumn]) -> bool:
    """Tell titles, perhaps numbered, that are followed by nothing but rising page numbers."""
    latest = [0] * len(columns)
    pages = 0
    falls = 0
    led = 0
    others = 0
    for strip in body:
        for index in range(1, len(strip.phrases)):
            title = strip.at(index - 1)
            phrase = strip.at(index)
            number = phrase.opening()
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
    heading = header[-1].at(-1).ending().lower() if header else "page"
    return (
        2 * led > pages or heading.startswith(("pag", "pág", "seite", "no.")) or heading.isdecimal()
    )


def is_chart(table: PageTable, page: Page) -> bool:
    """Tell whether curves, pictures or bars take up the space among the cells."""
    if _is_solid(table):
        return False
    top, left, bottom, right = table.box
    drawn = 0.0
    fills: list[Shape] = []
    for shape in page.shapes + [Shape("curve", *picture, 0) for picture in page.pictures]:
        is_rule = shape.kind != "curve" and shape.bottom - shape.top <= THINNEST_BAR
        if is_rule or shape.bottom < top or shape.top > bottom:
            continue
        width = min(right, shape.right) - max(left, shape.left)
        height = min(bottom, shape.bottom) - max(top, shape.top)
        if width <= THINNEST_BAR or height <= THINNEST_BAR:
            continue
        if shape.kind == "fill":
            fills.append(shape)
        elif width < 0.97 * (right - left):  # or it is a rounded frame or band
            drawn += width * height
    return drawn > DRAWN_SHARE * (bottom - top) * (right - left) or bool(find_bars(fills))


def _is_solid(table: PageTable) -> bool:
    """Tell a block of cells too full for a chart's labels: what lies behind it is decoration."""
    filled = [cell for cell in table.cells if cell.phrases]
    rows = len({cell.row for cell in filled})
    columns = len({cell.column for cell in filled})
    return rows > 4 and columns > 2 and len(filled) > SOLID * rows * columns

"""Put a Word table's cells in their rows and columns."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from doc2dict.grids.repair import build_grid
from doc2dict.lexicon.amounts import part_figures
from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.model.runs import fit_runs
from doc2dict.readers.word.inline import PageCounter
from doc2dict.readers.word.package import REMOVED, TRUE, VAL, W, integer, is_on, value
from doc2dict.readers.word.styles import Styles

MOST_COLUMNS_SPANNED = 1000
WRAPPERS = {W + "sdt", W + "sdtContent", W + "customXml"}
ICON_NAME = re.compile(r"[^.]{1,20}")  # such as "Yes", and unlike "tick.png"
APART = ("footnote", "aside")  # a cell may cite or anchor these, but they are no part of it

Content = tuple[Cell, list[Line]]


def read_table(
    table: Element, styles: Styles, pages: PageCounter, read_cell: Callable[[Element], list[Line]]
) -> list[Line]:
    """Return a table and what follows from its cells, or their lines if it only lays them out."""
    properties = table.find(W + "tblPr")
    lineage = styles.lineage(value(properties, "tblStyle"))
    contents = _read_cells(table, pages, read_cell, _has_header_row(properties, lineage))
    every_line = [line for _, lines in contents for line in lines]
    cells: list[Cell] = []
    apart: dict[object, Line] = {}
    for place, lines in contents:
        if own := [line for line in lines if line.runs and line.hint not in APART]:
            cells.append(_fill(place, own))
        elif len(lines) == 1 and (icon := lines[0].image) and ICON_NAME.fullmatch(icon.alt):
            cells.append(Cell(icon.alt, place.row, place.column, place.rowspan, place.colspan))
            continue
        # A picture that many cells show is given once.
        apart |= {line.image or line: line for line in lines if not line.runs or line.hint in APART}
    if len(cells) < 2 or len({cell.column for cell, _ in contents}) == 1:
        return every_line
    line = Line("", [], every_line[0].page)
    line.last_page = max(own.last_page for own in every_line)
    line.anchors = tuple(anchor for own in every_line if not own.hint for anchor in own.anchors)
    line.table = build_grid(cells, _is_ruled(table, lineage))
    return [line, *apart.values()]


def _read_cells(
    table: Element, pages: PageCounter, read_cell: Callable[[Element], list[Line]], has_header: bool
) -> list[Content]:
    contents: list[Content] = []
    above: dict[int, Content] = {}  # by column
    rows = (row for row in _children(table, W + "tr") if row.find(f"{W}trPr/{REMOVED[0]}") is None)
    for index, row in enumerate(rows):
        properties = row.find(W + "trPr")
        header = has_header and index == 0
        header = header or (properties is not None and is_on(properties.find(W + "tblHeader")))
        column = max(integer(value(properties, "gridBefore")), 0)
        start, here = len(contents), {}
        first_page = last_page = pages.number
        was_used = pages.is_used
        for node in _children(row, W + "tc"):
            # The cells of a row stand side by side, and each notes the same page break.
            pages.number, pages.is_used = first_page, was_used
            lines = read_cell(node)
            last_page = max(last_page, pages.number)
            span, goes_down, goes_across = _merging(node.find(W + "tcPr"))
            if goes_across and len(contents) > start:
                contents[-1][0].colspan += span
                contents[-1][1].extend(lines)
            elif goes_down and column in above:
                cell, held = here[column] = above[column]
                cell.rowspan = index + 1 - cell.row
                held += lines
            else:
                here[column] = Cell("", index, column, 1, span, header), lines
                contents.append(here[column])
            column += span
        above, pages.number, pages.is_used = here, last_page, True
    return contents


def _children(parent: Element, tag: str) -> Iterator[Element]:
    for node in parent:
        if node.tag == tag:
            yield node
        elif node.tag in WRAPPERS:
            yield from _children(node, tag)


def _merging(properties: Element | None) -> tuple[int, bool, bool]:
    """Return a cell's width in columns, and whether it carries on the one above or before it."""
    if properties is None:
        return 1, False, False
    wide, down = properties.find(W + "gridSpan"), properties.find(W + "vMerge")
    across = properties.find(W + "hMerge")
    return (
        1 if wide is None else min(max(integer(wide.get(VAL)), 1), MOST_COLUMNS_SPANNED),
        down is not None and down.get(VAL) != "restart",
        across is not None and across.get(VAL) != "restart",
    )


def _fill(place: Cell, lines: list[Line]) -> Cell:
    runs = [run for line in lines for run in line.runs]
    text = part_figures("\n".join([" ".join(line.text.split()) for line in lines]))
    text = text.replace("\n", " ")
    bold = all(run.style.bold or run.style.script for run in runs)
    link = next((r.link for r in runs if r.link.startswith("#") and not r.style.script), "")
    cell = Cell(text, place.row, place.column, place.rowspan, place.colspan, place.header, bold)
    cell.link, cell.indent = link, lines[0].indent
    cell.runs = runs if text == lines[0].text else fit_runs(runs, text)
    return cell


def _has_header_row(properties: Element | None, lineage: list[Element]) -> bool:
    """Tell whether the table's style sets its first row apart."""
    look = None if properties is None else properties.find(W + "tblLook")
    if look is None:
        return False
    bits = look.get(VAL, "0")
    by_bits = len(bits) > 1 and bits[-2] in "2367abefABEF"  # 0x20
    wanted = look.get(W + "firstRow", "1" if by_bits else "0") in TRUE
    first_row = f"{W}tblStylePr[@{W}type='firstRow']"
    return wanted and any(style.find(first_row) is not None for style in lineage)


def _is_ruled(table: Element, lineage: list[Element]) -> bool:
    """Tell whether lines part its columns."""
    for owner in (table, *reversed(lineage)):
        border = owner.find(f"{W}tblPr/{W}tblBorders/{W}insideV")
        if border is not None and is_on(border):
            return True
        if border is not None:
            break
    return any(is_on(borders.find(W + "right")) for borders in table.iter(W + "tcBorders"))

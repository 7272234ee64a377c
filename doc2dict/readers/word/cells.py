"""Put a Word table's cells in their rows and columns."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import compress

import cython

from doc2dict.grids.repair import build_grid
from doc2dict.lexicon.amounts import part_figures
from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, fit_runs
from doc2dict.readers.archive import Archive
from doc2dict.readers.building import table_line
from doc2dict.readers.ooxml.package import TRUE, integer
from doc2dict.readers.ooxml.tree import Element, is_on, value
from doc2dict.readers.word.inline import HEXADECIMAL, PageCounter, tidy
from doc2dict.readers.word.styles import Styles

MOST_COLUMNS_SPANNED = 1000
WRAPPERS = {"w:sdt", "w:sdtContent", "w:customXml"}
ICON_NAME = re.compile(r"[^.]{1,20}")  # such as "Yes", and unlike "tick.png"
# The regions that a table's style can set apart, each with the bit of <w:tblLook> that enables it.
REGIONS = {"firstRow": 0x20, "lastRow": 0x40, "firstCol": 0x80, "lastCol": 0x100}
MERGING = re.compile(rb"<w:(?:gridSpan|[vh]Merge)")
ROW_SETTINGS = re.compile(rb"<w:(?:del|tblHeader|gridBefore)")  # most rows have none
APART = ("footnote", "aside")  # a cell may cite or anchor these, but they are no part of it

Content = tuple[Cell, list[Line]]
ReadCell = Callable[[Element | None, bool], list[Line]]  # takes its first child and `is_hidden`


def read_table(
    table: Element, styles: Styles, pages: PageCounter, read_cell: ReadCell, archive: Archive
) -> list[Line]:
    properties = table.find("w:tblPr")
    lineage = styles.lineage(value(properties, "w:tblStyle"))
    contents = _read_cells(table, pages, read_cell, _styled_regions(properties, lineage))
    return table_lines(contents, _is_ruled(table, lineage), archive)


def table_lines(contents: list[Content], ruled: bool, archive: Archive | None) -> list[Line]:
    """Return a table and what follows from its cells, or their lines if it only lays them out."""
    every_line: list[Line] = []
    cells: list[Cell] = []
    apart: dict[object, Line] = {}
    place: Cell
    line: Line
    for place, lines in contents:
        every_line += lines
        own = [line for line in lines if line.runs and line.hint not in APART]
        if own:
            cells.append(_filled(place, own))
        elif len(lines) == 1 and (icon := lines[0].image) and ICON_NAME.fullmatch(icon.alt):
            cells.append(Cell(icon.alt, place.row, place.column, place.rowspan, place.colspan))
            continue
        for line in lines:
            if not line.runs or line.hint in APART:
                apart[line.image or line] = line  # a picture that many cells show is given once
    if len(cells) < 2 or len({place.column for place, _ in contents}) == 1:
        return every_line
    if archive is not None:  # a merged cell's text counts for each place that it covers
        merged = [cell for cell in cells if cell.rowspan > 1 or cell.colspan > 1]
        archive.count(sum([len(cell.text) * cell.rowspan * cell.colspan for cell in merged]))
    grid = build_grid(cells, ruled)
    whole: Line = table_line(grid, every_line[0].page)
    whole.last_page = max([line.last_page for line in every_line])
    whole.anchors = tuple([name for line in every_line if not line.hint for name in line.anchors])
    if whole.last_page > whole.page:
        starts = {place.row: lines[0].page for place, lines in reversed(contents) if lines}
        on = [starts[row[0].row] for row in grid.rows if row]
        later = range(whole.page + 1, whole.last_page + 1)
        whole.overleaf = tuple([len(on) - bisect_left(on, page) for page in later])
    return [whole, *apart.values()]


@cython.cfunc
def _read_cells(
    table: Element, pages: PageCounter, read_cell: ReadCell, regions: dict[str, bool]
) -> list[Content]:
    contents: list[Content] = []
    above: dict[int, Content] = {}  # by column
    mergings: dict[bytes, tuple[int, bool, bool]] = {}  # by the markup of a cell's properties
    index: cython.int = 0
    column: cython.int
    span: cython.int
    row: Element
    node: Element
    hidden = {name for name, is_hidden in regions.items() if is_hidden}
    rows = _children(table, "w:tr")
    for row in rows:
        header, column = index == 0 and "firstRow" in regions, 0
        properties = row.find("w:trPr")
        if properties is not None and ROW_SETTINGS.search(properties.markup()):
            if properties.find("w:del") is not None:
                continue
            header = header or is_on(properties.find("w:tblHeader"))
            column = max(integer(value(properties, "w:gridBefore")), 0)
        start, here = len(contents), {}
        first_page = last_page = pages.number
        was_used = pages.is_used
        nodes = _children(row, "w:tc")
        for node in nodes:
            first = node.first()
            own = first if first is None or first.tag == "w:tcPr" else node.find("w:tcPr")
            key = b"" if own is None else own.markup()
            if key not in mergings:
                mergings[key] = _merging(own)
            span, goes_down, goes_across = mergings[key]
            if goes_down and column in above:  # Word shows nothing of a covered cell
                cell, _ = here[column] = above[column]
                cell.rowspan = index + 1 - cell.row
                column += span
                continue
            is_hidden = bool(hidden) and bool(hidden & _regions_of(row, rows, node, nodes))
            # The cells of a row stand side by side, and each notes the same page break.
            pages.number, pages.is_used = first_page, was_used
            lines = read_cell(first, is_hidden)
            last_page = max(last_page, pages.number)
            if goes_across and len(contents) > start:
                contents[-1][0].colspan += span
                contents[-1][1].extend(lines)
            else:
                here[column] = Cell("", index, column, 1, span, header), lines
                contents.append(here[column])
            column += span
        above, pages.number, pages.is_used = here, last_page, True
        index += 1
    return contents


@cython.cfunc
def _children(parent: Element, tag: str) -> list[Element]:
    found = []
    node = parent.first()
    while node is not None:
        if node.tag == tag:
            found.append(node)
        elif node.tag in WRAPPERS:
            found += _children(node, tag)
        node = node.next()
    return found


def _merging(properties: Element | None) -> tuple[int, bool, bool]:
    """Return a cell's width in columns, and whether it carries on the one above or before it."""
    if properties is None or not MERGING.search(properties.markup()):
        return 1, False, False
    wide, down = properties.find("w:gridSpan"), properties.find("w:vMerge")
    across = properties.find("w:hMerge")
    return (
        1 if wide is None else min(max(integer(wide.get("w:val")), 1), MOST_COLUMNS_SPANNED),
        down is not None and down.get("w:val") != "restart",
        across is not None and across.get("w:val") != "restart",
    )


@cython.cfunc
def _filled(place: Cell, lines: list[Line]) -> Cell:
    """Return the cell in this place that holds these lines."""
    first: Line = lines[0]
    runs, text = first.runs, tidy(first.text)
    if len(lines) > 1:
        runs = [own for line in lines for own in line.runs]
        text = part_figures("\n".join([tidy(line.text) for line in lines])).replace("\n", " ")
    cell = Cell(text, place.row, place.column, place.rowspan, place.colspan, place.header, True)
    run: Run
    for run in runs:
        if not run.style.script:
            cell.bold = cell.bold and run.style.bold
            if not cell.link and run.link.startswith("#"):
                cell.link = run.link
    cell.indent = first.indent
    cell.runs = runs if text == first.text else fit_runs(runs, text)
    return cell


def _styled_regions(properties: Element | None, lineage: list[Element]) -> dict[str, bool]:
    """Return the regions of a table that its style formats, and whether it hides their text."""
    look = None if properties is None else properties.find("w:tblLook")
    regions: dict[str, bool] = {}
    for style in lineage:
        for own in [style, *style.findall("w:tblStylePr")]:
            name = "wholeTable" if own is style else own.get("w:type")
            if name == "wholeTable" or (look is not None and _is_enabled(name, look)):
                is_hidden = own.at("w:rPr/w:vanish")
                regions[name] = regions.get(name, False) if is_hidden is None else is_on(is_hidden)
    return regions


def _is_enabled(region: str, look: Element) -> bool:
    if stated := look.get("w:" + region.replace("Col", "Column")):
        return stated in TRUE
    bits = look.get("w:val")
    return bool(HEXADECIMAL.fullmatch(bits) and int(bits, 16) & REGIONS.get(region, 0))


def _regions_of(row: Element, rows: list[Element], cell: Element, cells: list[Element]) -> set[str]:
    places = row is rows[0], row is rows[-1], cell is cells[0], cell is cells[-1]
    return {"wholeTable", *compress(REGIONS, places)}


def _is_ruled(table: Element, lineage: list[Element]) -> bool:
    """Tell whether lines part its columns."""
    for owner in (table, *reversed(lineage)):
        border = owner.at("w:tblPr/w:tblBorders/w:insideV")
        if border is not None and is_on(border):
            return True
        if border is not None:
            break
    return table.has(".//w:tcBorders/w:right[not(@w:val='nil' or @w:val='none')]")

"""Part a sheet into its titles, tables and notes."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from doc2dict.grids.repair import build_grid
from doc2dict.lexicon.units import is_units
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Style
from doc2dict.readers.building import check_cells, table_line, text_line

Rows = list[list[Cell]]  # none is empty, and blank cells are left out

STYLE = Style(11.0)
FIGURES = ("amount", "nil")
MULTIPLE = re.compile(r"[\d.,]+[x×]")
LABEL = re.compile(r"[^\W\d][\w&'-]{0,20}(?: [\w&'-]+){0,2}")
TITLE_ROWS = 3
SAMPLE_ROWS = 40  # enough to tell the header by
LONGEST_LABEL = 60  # characters: a lone cell with more is a sentence
REACH = 3  # rows of labels that may stand between a blank row and the figures that it spaces out
MOST_CUTS = 4  # of a region, down and across in turn


def sheet_lines(rows: Rows, page: int) -> list[Line]:
    lines: list[Line] = []
    for region in _regions(rows, MOST_CUTS):
        add_region(region, page, lines)
    return lines


def add_region(rows: Rows, page: int, lines: list[Line]) -> None:
    """Add a table, with the lone cells above it as its title and those below as its notes."""
    start, end = _table_within(rows)
    lines += [text_line(row[0].text, STYLE, page) for row in rows[:start]]
    if start == end:
        return
    top = start - bool(start)  # of the title: a blank row parts it from an earlier table's notes
    while top > max(start - TITLE_ROWS, 0) and rows[top - 1][0].row + 1 == rows[top][0].row:
        top -= 1
    titles = [line for line in lines[len(lines) - start + top :] if not is_units(line.text)]
    grid = _grid(rows[start:end])
    grid.title = " ".join(line.text for line in titles)
    for line in titles:
        line.hint = "caption"
    table = table_line(grid, page)
    table.hint = "sheet"
    lines += [table, *[text_line(row[0].text, STYLE, page) for row in rows[end:]]]


def _grid(rows: Rows) -> Grid:
    """Only blank rows and columns go. Each cell stays as it is, even a "%" beside a number."""
    columns = sorted({cell.column for row in rows for cell in row})
    tops = [row[0].row for row in rows]
    check_cells(len(columns) * len(rows))
    places = {column: place for place, column in enumerate(columns)}
    for index, row in enumerate(rows):
        for cell in row:
            cell.first = cell.last = places[cell.column]
            if cell.colspan > 1 or cell.rowspan > 1:
                cell.last = bisect_left(columns, cell.column + cell.colspan) - 1
                cell.height = bisect_left(tops, cell.row + cell.rowspan) - index
    return Grid(rows, len(columns), _header_rows(rows[:SAMPLE_ROWS]))


def _table_within(rows: Rows) -> tuple[int, int]:
    """A lone cell belongs to the table if it is a figure, or stands over some of its columns."""
    full = [index for index, row in enumerate(rows) if len(row) > 1]
    if not full:
        figures = sum(row[0].kind in FIGURES for row in rows)
        return (0, len(rows)) if figures > max(len(rows) / 2, 1) else (len(rows), len(rows))
    left = min(rows[index][0].column for index in full)

    def is_apart(cell: Cell) -> bool:
        return cell.kind == "text" and (cell.column <= left or len(cell.text) > LONGEST_LABEL)

    start, end = full[0], full[-1] + 1
    while start and not is_apart(rows[start - 1][0]):
        start -= 1
    while end < len(rows) and (not is_apart(rows[end][0]) or _is_record(rows[end - 1 : end + 1])):
        end += 1
    return start, end


def _is_record(pair: Rows) -> bool:
    """A short label right under a row is a record whose other cells are empty, and no note."""
    above, cell = pair[0][0], pair[1][0]
    return cell.row == above.row + 1 and LABEL.fullmatch(cell.text) is not None


def _header_rows(rows: Rows) -> int:
    """With no bold to go by, a first row of different words that fills the columns names them."""
    first, width = rows[0], max(map(len, rows))
    is_words = all(cell.kind not in FIGURES and not cell.text.endswith(":") for cell in first)
    is_full = len({cell.text for cell in first}) >= max(width * 0.75, 2)
    is_labelled = len(rows) > 1 and rows[1][0].column <= first[0].column
    if is_words and is_full and is_labelled and len(first) == width:
        return 1  # the next row has a label of its own, so it is a record, whatever it holds
    copies = [Cell(c.text, c.row, c.column, c.rowspan, c.colspan) for row in rows for c in row]
    for cell in copies[: len(first)]:
        cell.header = is_words and is_full
    return build_grid(copies, ruled=True).header_rows


def _regions(rows: Rows, cuts: int) -> Iterator[Rows]:
    for band in _bands(rows):
        start, _ = _table_within(band)
        abreast = _abreast(band[start:]) if cuts and start < len(band) else []
        if len(abreast) < 2:
            yield band
            continue
        abreast[0][:0] = band[:start]
        for own in abreast:
            yield from _regions(own, cuts - 1)


def _bands(rows: Rows) -> Iterator[Rows]:
    """Cut at blank rows, unless what follows goes on with the table above."""
    start = bottom = 0
    filled: set[int] = set()  # the columns of the table so far
    for index, row in enumerate(rows):
        if filled and row[0].row > bottom and not _goes_on(rows[index : index + REACH], filled):
            yield rows[start:index]
            start, filled = index, set()
        for cell in row:
            bottom = max(bottom, cell.row + cell.rowspan)
            if len(row) > 1:
                filled.update(range(cell.column, cell.column + cell.colspan))
    yield rows[start:]


def _goes_on(rows: Rows, filled: set[int]) -> bool:
    """A new table opens with a header. Figures under the columns above need none."""
    for row in rows:
        figures = [cell for cell in row if cell.kind in FIGURES or MULTIPLE.fullmatch(cell.text)]
        if figures or len(row) > 1:
            return bool(figures) and 2 * sum(cell.column in filled for cell in row) > len(row)
    return False


def _abreast(rows: Rows) -> list[Rows]:
    """Cut at blank columns, if what is on the right has labels of its own."""
    spans = {range(cell.column, cell.column + cell.colspan) for row in rows for cell in row}
    columns = sorted({column for span in spans for column in span})
    starts = [right for left, right in pairwise(columns) if right > left + 1]
    words = dict.fromkeys(starts, 0)
    for row in rows if starts else ():
        for cell in row:
            if cell.column in words:
                words[cell.column] += -1 if cell.kind in FIGURES else 1
    edges = [0]
    for start in starts:
        # One column is no table: it has the labels of what follows, or notes on what came before.
        place = bisect_left(columns, start)
        if words[start] > 0 and bisect_left(columns, edges[-1]) + 1 < place < len(columns) - 1:
            edges.append(start)
    edges.append(columns[-1] + 1)
    if len(edges) == 2:
        return [rows]
    return [
        [own for row in rows if (own := [cell for cell in row if left <= cell.column < right])]
        for left, right in pairwise(edges)
    ]

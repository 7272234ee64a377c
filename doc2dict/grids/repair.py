"""Repair a table's cells into the grid that a person sees, whatever format they came from.

Authors cut one visible column into several: for a currency sign, a bracket, a gutter or an indent.
So the columns are found afresh, as the fewest that keep the cells of every row apart.
"""

from __future__ import annotations

from bisect import bisect_left

import cython

from doc2dict.errors import LimitError
from doc2dict.grids.affixes import join_affixes
from doc2dict.grids.header import amount_balance, count_header_rows
from doc2dict.grids.wrapping import STRONG, reads_on
from doc2dict.limits import MAX_TABLE_CELLS
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.runs import fit_runs

TOO_MANY_CELLS = f"a table has more than the limit of {MAX_TABLE_CELLS:,} cells"
LONGEST_LABEL = cython.declare(cython.int, 200)  # characters
BEYOND = cython.declare(cython.Py_ssize_t, 2**31 - 1)  # to the right of every cell
SPACER_WIDTH = cython.declare(cython.double, 9.0)  # points: a blank cell that indents a label


def build_grid(cells: list[Cell], ruled: bool = False) -> Grid:
    """Make a rectangular grid without blank rows or columns. Blank cells may be left out.

    In a `ruled` table a person sees the edges of every cell, so none is merged or narrowed.
    """
    rows = _rows(cells)
    if not rows:
        return Grid([], 0)
    width: cython.int = _find_columns(rows)
    numeric = [count > 0 for count in amount_balance(rows, width)]
    header_rows: cython.int = count_header_rows(rows, numeric, [])
    if not ruled:
        width = _merge_columns(rows, width, header_rows)
        _indent_labels(rows)
        rows = _join_wrapped_labels(rows, header_rows)
        _narrow_lone_labels(rows, width, header_rows)
        _narrow_amounts(rows, header_rows)
    _measure_heights(rows)
    return Grid(rows, width, header_rows)


@cython.cfunc
def _rows(cells: list[Cell]) -> list[list[Cell]]:
    """Group the cells that have text into rows, and put signs back on their amounts."""
    rows: list[list[Cell]] = []
    row: list[Cell] = []
    before: Cell | None = None
    for cell in cells:
        if not cell.text:
            continue
        if before is not None:
            if cell.row < before.row or (cell.row == before.row and cell.column < before.column):
                return _rows(sorted(cells, key=_place))
            if cell.row != before.row:
                rows.append(join_affixes(row))
                row = []
        row.append(cell)
        before = cell
    if row:
        rows.append(join_affixes(row))
    return rows


def _place(cell: Cell) -> tuple[int, int]:
    return cell.row, cell.column


@cython.cfunc
def _find_columns(rows: list[list[Cell]]) -> cython.int:
    """Draw the fewest vertical lines that pass through every cell: each is a column."""
    cell: Cell
    latest_start: dict[int, int] = {}  # of the cells that end at a source column
    for row in rows:
        for cell in row:
            end = cell.column + max(cell.colspan, 1)
            if latest_start.get(end, -1) < cell.column:
                latest_start[end] = cell.column
    lines: list[int] = []
    for edge in sorted(latest_start):
        if not lines or latest_start[edge] > lines[-1]:
            lines.append(edge - 1)
    if len(lines) * len(rows) > MAX_TABLE_CELLS:
        raise LimitError(TOO_MANY_CELLS)
    for row in rows:
        at: cython.int = 0
        for cell in row:
            while _line(lines, at) < cell.column:
                at += 1
            cell.first = cell.last = at
            while _line(lines, cell.last + 1) < cell.column + cell.colspan:
                cell.last += 1
    return len(lines)


@cython.cfunc
@cython.inline
def _line(lines: list[int], at: cython.int) -> cython.Py_ssize_t:
    return lines[at] if at < len(lines) else BEYOND


@cython.final
@cython.cclass
class ColumnUse:
    """What decides whether a column is really a part of its neighbour."""

    starts: set[int]  # the rows in which a cell starts here
    ends: set[int]  # and those in which one ends
    has_words: cython.bint  # below the header, in a cell that fills no other column
    has_amounts: cython.bint
    tied: cython.bint  # a header or an amount fills both this column and the next

    def __init__(self) -> None:
        self.starts, self.ends = set(), set()
        self.has_words = self.has_amounts = self.tied = False


@cython.cfunc
def _merge_columns(
    rows: list[list[Cell]], width: cython.int, header_rows: cython.int
) -> cython.int:
    """Merge neighbours that no row tells apart: indented labels, and headers set off-centre."""
    for row in rows:
        if len(row) == width:  # it tells them all apart
            return width
    columns: list[ColumnUse] = [ColumnUse() for _ in range(width)]
    cell: Cell
    index: cython.int
    covered: cython.int
    for index in range(len(rows)):
        for cell in rows[index]:
            column = columns[cell.first]
            for covered in range(index, min(index + cell.rowspan, len(rows))):
                column.starts.add(covered)
                columns[cell.last].ends.add(covered)
            if cell.first != cell.last:
                if cell.last == cell.first + 1 and (index < header_rows or cell.kind == "amount"):
                    column.tied = True
            elif index >= header_rows:
                if cell.kind == "text":
                    column.has_words = True
                else:
                    column.has_amounts = True
    places = [0] * width
    count: cython.int = 1
    group = columns[0]
    for index in range(1, width):
        column = columns[index]
        if group.ends.isdisjoint(column.starts) and _belong_together(group, column, count == 1):
            group.ends |= column.ends
            group.has_words |= column.has_words
            group.has_amounts |= column.has_amounts
            group.tied = column.tied
        else:
            group = column
            count += 1
        places[index] = count - 1
    if count < width:
        for row in rows:
            for cell in row:
                cell.first, cell.last = places[cell.first], places[cell.last]
    return count


@cython.cfunc
def _belong_together(left: ColumnUse, right: ColumnUse, leftmost: cython.bint) -> cython.bint:
    if not (left.has_words or left.has_amounts):
        return True
    if leftmost:
        return right.has_words and not right.has_amounts
    return left.tied or not (right.has_words or right.has_amounts)


@cython.cfunc
def _indent_labels(rows: list[list[Cell]]) -> None:
    """Blank cells before a label have become a part of its column, and so of its indent."""
    label: Cell
    for row in rows:
        label = row[0]
        if label.first == 0 and label.box is None:
            label.indent += SPACER_WIDTH * label.column


@cython.cfunc
def _join_wrapped_labels(rows: list[list[Cell]], header_rows: cython.int) -> list[list[Cell]]:
    """A label that was typed over two rows belongs with the amounts, which are in the second."""
    joined: list[list[Cell]] = []
    start: Cell | None = None
    for row in rows:
        label = row[0]
        if start is not None and label.first == 0 and _reads_on(start.text, label.text):
            label.text = f"{start.text} {label.text}"
            label.runs = fit_runs(start.runs + label.runs, label.text)
            label.link, label.indent = start.link or label.link, start.indent
            label.start = start.start
            joined[-1] = row
        else:
            joined.append(row)
        alone: cython.bint = len(row) == 1 and label.first == 0 and label.rowspan == 1
        start = label if alone and len(joined) > header_rows else None
    return joined


@cython.cfunc
def _reads_on(start: str, rest: str) -> cython.bint:
    if len(start) > LONGEST_LABEL or " " not in start or not rest[0].islower():
        return False
    return reads_on(start[start.rfind(" ") + 1 :], rest.partition(" ")[0]) >= STRONG


@cython.cfunc
def _narrow_lone_labels(rows: list[list[Cell]], width: cython.int, header_rows: cython.int) -> None:
    """A label that merely has its row to itself says nothing about the other columns.

    On a page, a label spans them only if it is centred on them.
    """
    index: cython.int
    for index in range(len(rows)):
        label = rows[index][0]
        alone: cython.bint = len(rows[index]) == 1 and label.first == 0
        if alone and label.box is None and (index >= header_rows or label.last == width - 1):
            label.last = 0


@cython.cfunc
def _narrow_amounts(rows: list[list[Cell]], header_rows: cython.int) -> None:
    """An amount is given once, unless it stands under several headers."""
    edges: list[int] | None = None  # the columns at which a header starts
    for row in rows[header_rows:]:
        for cell in row:
            if cell.last > cell.first and cell.kind == "amount":
                if edges is None:
                    edges = sorted([head.first for heads in rows[:header_rows] for head in heads])
                if bisect_left(edges, cell.first + 1) != bisect_left(edges, cell.last + 1):
                    continue
                if cell.first == 0:
                    cell.last = 0
                else:
                    cell.first = cell.last


@cython.cfunc
def _measure_heights(rows: list[list[Cell]]) -> None:
    """A cell that spans rows fills fewer of them here, since the blank ones are gone."""
    cell: Cell
    index: cython.int
    for index in range(len(rows)):
        for cell in rows[index]:
            end: cython.int = index + 1
            while cell.rowspan > 1 and end < len(rows):
                below: Cell = rows[end][0]
                if below.row >= cell.row + cell.rowspan:
                    break
                end += 1
            cell.height = end - index

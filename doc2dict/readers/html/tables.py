"""Collect a table's cells as the walk meets them, each in its row and column."""

from __future__ import annotations

import cython

from doc2dict.errors import LimitError
from doc2dict.grids.repair import TOO_MANY_CELLS
from doc2dict.lexicon.amounts import SIGNS, kind_of, part_figures
from doc2dict.limits import MAX_TABLE_CELLS
from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, fit_runs
from doc2dict.patterns import lazy
from doc2dict.readers.html.cascade import Box
from doc2dict.readers.html.defaults import Attributes
from doc2dict.readers.html.flow import join

MAX_CELLS = cython.declare(cython.Py_ssize_t, MAX_TABLE_CELLS)
ITEM_NUMBER = lazy(r"\d{1,2}[A-Z]?(?:\.\d\d)?\.?")
PADDED_SIGN = lazy(rf"(?<=[{SIGNS}(]) | (?=[)%])")
LONG_TABLE = cython.declare(cython.int, 200)  # rows
AT_THE_END = cython.declare(cython.int, 1 << 30)  # added to the row numbers of <tfoot>


@cython.no_gc
@cython.cclass
class Row:
    """The cells of a row that show something."""

    def __init__(self, before: list[Attributes]) -> None:
        self.cells: list[Cell] = []
        self.contents: list[list[Line]] = []  # each cell's lines, or in a long table the first's
        self.before = before  # the attributes of the blank cells that indent the row
        self.length = 0  # of all its text
        self.nests = False  # it holds a table or a declared heading
        self.kind = ""  # for `layout` to fill in


class Table:
    """An open table. Its text goes to the flow as usual, and each cell then takes its own lines."""

    def __init__(self, layout: bool, indent: float) -> None:
        self.layout = layout  # the author says that it holds no data
        self.indent = indent
        self.start = 0  # once it is finished: where its lines are, and the last of them
        self.last: Line | None = None
        self.rows: list[Row] = []
        self.foot: list[Row] = []  # shown last, wherever they stand in the markup
        self.row: Row | None = None
        self.before: list[Attributes] = []
        self.in_head = self.in_foot = False
        self.number = -1  # of the open row
        self.column = self.width = self.size = 0
        self.spanning: list[Cell] = []  # the group's cells that span rows
        self.covered: dict[int, tuple[int, int]] = {}  # the row and column at which a span ends

    def start_group(self, group: str) -> None:
        """No cell spans rows beyond its <thead> or <tbody>."""
        cell: Cell
        for cell in self.spanning:
            cell.rowspan = min(cell.rowspan, self.number + 1 - cell.row % AT_THE_END)
        self.spanning.clear()
        self.covered.clear()
        self.in_head, self.in_foot = group == "head", group == "foot"

    def start_row(self) -> None:
        self.number += 1
        self.column = 0
        self.row = None
        self.before = []

    def end_row(self) -> None:
        """Drop a row of typed rules, and split one whose cells each stack the same rows."""
        row = self.row
        if row is None or self.covered or self.in_foot:
            return
        if _is_typed_rule(row):
            self.rows.pop()
        elif _is_stacked(row):
            self.rows.pop()
            for level in zip(*row.contents, strict=True):
                part = Row(row.before)
                part.contents = [[line] for line in level]
                for whole, own in zip(row.cells, part.contents, strict=True):
                    part.cells.append(_in_place_of(whole, own, part))
                    part.cells[-1].row = self.number
                self.rows.append(part)
                self.number += 1
        elif len(self.rows) > LONG_TABLE and _is_plain(row):
            del row.contents[1:]  # a third of the memory, and the cells say it all

    def skip_cell(self, box: Box, attributes: Attributes) -> None:
        """Move past a cell that shows nothing."""
        self._advance(box)
        if self.row is None:
            self.before.append(attributes)

    def _advance(self, box: Box) -> int:
        """Move past a cell, and return the column in which it starts."""
        while self.covered:
            end = self.covered.get(self.column)
            if end is None or end[0] <= self.number:
                break
            self.column = end[1]
            self.size += 1
        column: cython.int = self.column
        self.column += box.colspan
        if box.rowspan > 1:
            self.covered[column] = self.number + box.rowspan, self.column
        self.size += 1
        if self.size > MAX_CELLS or self.column > MAX_CELLS:
            raise LimitError(TOO_MANY_CELLS)
        return column

    def add_cell(
        self, box: Box, attributes: Attributes, lines: list[Line], start: cython.Py_ssize_t
    ) -> None:
        """Take the lines from `start` on out of `lines`, as the next cell."""
        if start == len(lines):
            self.skip_cell(box, attributes)
            return
        own: list[Line]
        if start == len(lines) - 1:  # nearly always, and the quicker
            own = [lines.pop()]
        else:
            own = lines[start:]
            del lines[start:]
        column: cython.int = self._advance(box)
        row = self.row
        if row is None:
            row = self.row = Row(self.before)
            (self.foot if self.in_foot else self.rows).append(row)
        if row.cells and _is_fraction(own[0], column, row):
            _extend_cell(row, own, "")
            return
        if len(row.cells) == 1 and row.length <= len("Items") and _is_item_number(own[0], row):
            _extend_cell(row, own, " ")
            return
        cell = _cell(own, row, box.ruled)
        cell.row = self.number + (AT_THE_END if self.in_foot else 0)
        cell.column, cell.rowspan, cell.colspan = column, box.rowspan, self.column - column
        cell.header = box.is_header or self.in_head
        row.cells.append(cell)
        row.contents.append(own)
        self.width = max(self.width, self.column)
        if box.rowspan > 1:
            self.spanning.append(cell)


@cython.cfunc
def _is_fraction(line: Line, column: cython.int, row: Row) -> cython.bint:
    """To line up decimal points, typesetters put "10" in one cell and ".7" in the next."""
    if not line.text or line.text[0] != "." or line.align != "left" or not line.text[1:2].isdigit():
        return False
    whole: Cell = row.cells[-1]
    digits: Line = row.contents[-1][-1]
    touches: cython.bint = whole.column + whole.colspan == column
    return (
        touches and digits.align == "right" and digits.text[-1:].isdigit() and "." not in whole.text
    )


@cython.cfunc
def _is_item_number(line: Line, row: Row) -> cython.bint:
    label: Cell = row.cells[0]
    return label.text.lower() in ("item", "items") and ITEM_NUMBER.fullmatch(line.text) is not None


@cython.cfunc
def _extend_cell(row: Row, lines: list[Line], space: str) -> None:
    whole: Cell = row.cells[-1]
    join(row.contents[-1][-1], lines[0], space)
    row.contents[-1] += lines[1:]
    row.cells[-1] = _in_place_of(whole, row.contents[-1], row)


@cython.cfunc
def _is_typed_rule(row: Row) -> cython.bint:
    cell: Cell
    for cell in row.cells:
        if len(cell.text) < 4 or cell.text[0] not in "-=" or cell.text.strip("-= "):
            return False
    return not row.nests


@cython.cfunc
def _is_stacked(row: Row) -> cython.bint:
    """Has it a cell of labels, one under the other, and beside it cells of as many amounts?"""
    height: cython.Py_ssize_t = len(row.contents[0])
    if height < 2 or len(row.cells) < 2 or row.nests:
        return False
    own: list[Line]
    for own in row.contents[1:]:
        if len(own) != height:
            return False
        for line in own:
            if kind_of(line.text) not in ("amount", "nil", "opener", "closer"):
                return False
    return True


@cython.cfunc
def _is_plain(row: Row) -> cython.bint:
    own: list[Line]
    for own in row.contents:
        if len(own) > 1 or not own[0].text or own[0].anchors:
            return False
    return not row.nests


@cython.cfunc
def _in_place_of(old: Cell, lines: list[Line], row: Row) -> Cell:
    cell = _cell(lines, row, False)
    cell.row, cell.column, cell.header = old.row, old.column, old.header
    cell.rowspan, cell.colspan, cell.tags = old.rowspan, old.colspan, old.tags
    return cell


@cython.cfunc
def _cell(lines: list[Line], row: Row, ruled: cython.bint) -> Cell:
    link = ""
    bold: cython.bint = True
    run: Run
    for line in lines:
        if line.table is not None or line.declared_level:
            row.nests = True
        for run in line.runs:
            style = run.style
            bold = bold and (style.bold or style.script != 0 or (style.underline and not run.link))
            if run.link and not link and run.link.startswith("#"):
                link = run.link
    text = lines[0].text
    if len(lines) > 1:
        text = part_figures("\n".join([x.text for x in lines if x.text])).replace("\n", " ")
    if ruled and not bold and lines[0].align == "center":
        bold = True  # as plain a sign of a column's header
    row.length += len(text)
    if len(text) > 4 and text[-1] == "." and text.endswith(("....", ". . .")):
        text = text.rstrip(". ")  # dots that lead the eye to the amount
    cell = Cell(text, 0, 0, 1, 1, False, bold, link)
    if " " in text and (cell.kind == "amount" or cell.kind == "nil"):
        cell.text = PADDED_SIGN.sub("", text)
    first: Line = lines[0]
    cell.indent, cell.runs = first.indent, first.runs
    for line in lines:
        if line.start >= 0 and (line.text or not text):  # a picture beside words comes out of it
            cell.start = line.start if cell.start < 0 else min(cell.start, line.start)
            cell.end = max(cell.end, line.end)
    if cell.text is not first.text:
        cell.runs = fit_runs([run for line in lines for run in line.runs], cell.text)
    return cell

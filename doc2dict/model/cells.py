# cython: auto_pickle=True
"""A table: its cells, and the grid that they fill."""

from __future__ import annotations

import cython

from doc2dict.lexicon.amounts import kind_of
from doc2dict.model.runs import Box, Run

Span = tuple[int, int, int, int]  # row, column, rowspan, colspan


@cython.no_gc
@cython.cclass
class Cell:
    """A cell's text, how it is set and where it came from.

    `row` and `column` are where its source put it. They count from 0, and may have gaps.
    `header` is what the author declared, and `link` is a link within the document, "#name".
    """

    def __init__(
        self,
        text: str,
        row: int,
        column: int,
        rowspan: int = 1,
        colspan: int = 1,
        header: bool = False,
        bold: bool = False,
        link: str = "",
    ) -> None:
        self.text = text
        self.row = row
        self.column = column
        self.rowspan = rowspan
        self.colspan = colspan
        self.header = header
        self.bold = bold
        self.link = link
        self.kind = kind_of(text)
        self.runs: list[Run] = NO_RUNS  # they join to `text`, where its styles are known
        self.indent = 0.0  # of its text, from the left edge of its column
        self.box: Box | None = None  # around its text, on a page
        self.start = self.end = -1  # its place in the source, in markup or plain text
        self.tags: object = None  # its Inline XBRL
        self.confidence = 1.0  # of its least certain word, where OCR read it

        # The grid fills in the rest: its first and last column there, and how many rows it fills.
        self.first = self.last = 0
        self.height = 1


NO_RUNS: list[Run] = []  # shared, so a cell's runs are replaced and never edited


@cython.cclass
class Grid:
    """A table as a person sees it. `rows` has the cells that start in each row, blank ones aside.

    `data` is their texts as a rectangle, with a merged cell's text repeated across it. Only
    `grids.splice` changes a grid's rows.
    """

    def __init__(self, rows: list[list[Cell]], width: int, header_rows: int = 0) -> None:
        self.rows = rows
        self.width = width
        self.header_rows = header_rows
        self.data = _texts(rows, width)
        self.title = ""
        self.preamble = ""
        self.footnotes: list[tuple[str, str]] = []  # marker, text
        self.extents: list[tuple[float, float]] = []  # each column's left and right, on a page

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    @property
    def spans(self) -> list[Span]:
        """The merged cells."""
        spans: list[Span] = []
        row: list[Cell]
        cell: Cell
        for index, row in enumerate(self.rows):
            for cell in row:
                if cell.height > 1 or cell.last > cell.first:
                    spans.append((index, cell.first, cell.height, cell.last - cell.first + 1))
        return spans

    @property
    def row_links(self) -> dict[int, str]:
        """The first link within the document of each row that has one."""
        links: dict[int, str] = {}
        row: list[Cell]
        cell: Cell
        for index, row in enumerate(self.rows):
            for cell in row:
                if cell.link:
                    links[index] = cell.link
                    break
        return links


@cython.cfunc
def _texts(rows: list[list[Cell]], width: cython.int) -> list[list[str]]:
    data = [[""] * width for _ in range(len(rows))]
    texts: list[str]
    cell: Cell
    index: cython.Py_ssize_t
    covered: cython.Py_ssize_t
    column: cython.int
    for index in range(len(rows)):
        for cell in rows[index]:
            for covered in range(index, index + cell.height):
                texts = data[covered]
                for column in range(cell.first, cell.last + 1):
                    texts[column] = cell.text
    return data


def grid_of(data: list[list[str]], header_rows: int = 0, spans: list[Span] | None = None) -> Grid:
    """Make the grid whose `data` and `spans` these are."""
    merged = {(row, column): (height, across) for row, column, height, across in spans or []}
    covered: dict[tuple[int, int], str] = {}  # the text that a merged cell puts in each place
    rows: list[list[Cell]] = []
    for index, texts in enumerate(data):
        rows.append([])
        for column, text in enumerate(texts):
            place = index, column
            if place in merged or text != covered.get(place, ""):
                height, across = merged.get(place, (1, 1))
                cell = Cell(text, index, column, height, across)
                cell.first, cell.last, cell.height = column, column + across - 1, height
                rows[index].append(cell)
                if place in merged:
                    for below in range(index, index + height):
                        covered.update({(below, column + step): text for step in range(across)})
    return Grid(rows, len(data[0]) if data else 0, header_rows)

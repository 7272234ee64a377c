"""Find the runs of rows that are set in columns.

EDGAR's <TABLE> tags are only evidence: many tables lack them, and some enclose whole pages.
"""

from __future__ import annotations

import re

import cython

from doc2dict.readers.text.rows import YEAR, Chunk, Row
from doc2dict.readers.text.wording import is_unfinished

MIN_GUTTER = cython.declare(cython.int, 3)  # spaces; typists put two after a full stop
WIDEST_JUSTIFIED = 6  # the most spaces that justifying a row puts between two words
SHORTEST_JUSTIFIED = 45  # characters in a row
MOST_ROWS_APART = cython.declare(cython.int, 40)  # rows with columns; a cell may hold a biography
MOST_ROWS_ABOVE = 10  # of headers, above the first row with columns
CLOSE_FIGURE = re.compile(r"  [$(]*[\d.][\d,.]*[%)]*")


def find_regions(rows: list[Row], middle: float) -> list[tuple[int, int]]:
    """Return the start and end of each likely table. Titles are centred on column `middle`."""
    regions: list[tuple[int, int]] = []
    floor: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t = 0
    while index < len(rows):
        chunks: list[Chunk] = columns_of(rows[index])
        if not chunks:
            index += 1
            continue
        growth: Growth = Growth(rows, index, chunks)
        end: cython.Py_ssize_t = growth.grow()
        if growth.count > 1 or growth.is_telling(rows[index]):
            start = _top(rows, index, floor, growth, middle)
            if growth.count > 1 or start < index:
                regions.append((start, end))
                floor = index = end
                continue
        index += 1
    return regions


@cython.cfunc
def columns_of(row: Row) -> list[Chunk]:
    """Return a row's chunks if it is plainly set in columns, and otherwise none."""
    text: str = row.text
    has_leader: cython.bint = row.has_dots and ("...." in text or ". . ." in text)
    is_parted: cython.bint = row.gap >= MIN_GUTTER or (row.gap > 1 and _ends_in_close_figure(text))
    if row.is_rule or not (has_leader or is_parted):
        return []
    chunks: list[Chunk] = row.chunks()
    if len(chunks) < 2:
        return []
    last: Chunk = chunks[-1]
    before: Chunk = chunks[-2]
    if last.is_amount and (before.is_amount or last.left - before.right >= MIN_GUTTER):
        is_label = row.label == len(text) or (len(chunks) > 4 and _is_justified(chunks))
        return [] if is_label else chunks
    start: cython.Py_ssize_t = row.left + (row.label or row.marker())
    chunk: Chunk
    rest = [chunk for chunk in chunks if chunk.right > start]
    if _widest_gap(rest) < MIN_GUTTER or _is_justified(rest):
        return []
    return chunks


@cython.cfunc
def _ends_in_close_figure(text: str) -> cython.bint:
    return text[-1] in "0123456789%)" and bool(CLOSE_FIGURE.fullmatch(text, text.rfind("  ")))


@cython.cfunc
def _widest_gap(chunks: list[Chunk]) -> cython.Py_ssize_t:
    widest: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    for index in range(1, len(chunks)):
        widest = max(widest, chunks[index].left - chunks[index - 1].right)
    return widest


@cython.cfunc
def _is_justified(chunks: list[Chunk]) -> cython.bint:
    """Are the gaps those of a sentence, stretched to the margin or spaced after its stops?"""
    if _widest_gap(chunks) > WIDEST_JUSTIFIED:
        return False
    if chunks[-1].right - chunks[0].left < SHORTEST_JUSTIFIED and not chunks[-1].text.endswith("."):
        return False
    within: cython.int = 0
    index: cython.Py_ssize_t
    for index in range(1, len(chunks)):
        before: Chunk = chunks[index - 1]
        after: Chunk = chunks[index]
        in_sentence = after.text[0].islower() or before.text[-1] in ",.:;"
        within += in_sentence or (not after.is_amount and is_unfinished(before.text))
    return 3 * within >= len(chunks)


@cython.final
@cython.cclass
class Growth:
    """A region as it grows down from its first row with columns."""

    rows: list[Row]
    last: cython.Py_ssize_t  # the latest row with columns
    chunks: list[Chunk]  # and its chunks
    count: cython.int  # of rows with columns
    edge: cython.Py_ssize_t  # where the second column starts
    left: cython.Py_ssize_t
    has_figures: cython.bint
    figures_left: cython.Py_ssize_t  # where the leftmost of them starts
    has_rule: cython.bint
    has_labels: cython.bint  # it lists numbered headings, as a table of contents does

    def __init__(self, rows: list[Row], first: int, chunks: list[Chunk]) -> None:
        self.rows = rows
        self.count = 0
        self.edge = chunks[1].left
        self.left = chunks[0].left
        self.has_figures = self.has_rule = self.has_labels = False
        self.take(first, chunks)

    @cython.cfunc
    def take(self, index: cython.Py_ssize_t, chunks: list[Chunk]) -> None:
        self.last, self.chunks = index, chunks
        self.count += 1
        self.left = min(self.left, chunks[0].left)
        self.edge = min(self.edge, chunks[1].left)
        self.has_labels = self.has_labels or self.rows[index].label > 0
        if chunks[-1].is_amount:
            at: cython.Py_ssize_t = 1
            while not chunks[at].is_amount:
                at += 1
            left: cython.Py_ssize_t = chunks[at].left
            self.figures_left = min(self.figures_left, left) if self.has_figures else left
            self.has_figures = True

    @cython.cfunc
    def take_rule(self, row: Row) -> None:
        """The strokes under headers show the columns better than the centred words do."""
        self.has_rule = True
        strokes: list[Chunk] = [] if self.has_figures else row.chunks()
        if len(strokes) > 1:
            self.chunks = strokes
            self.edge = min(self.edge, strokes[1].left)

    @cython.cfunc
    def is_telling(self, row: Row) -> cython.bint:
        """Is its one row with columns enough for a table, given a header?"""
        return self.has_figures and (row.table > 0 or self.has_rule or len(self.chunks) > 2)

    @cython.cfunc
    def grow(self) -> cython.Py_ssize_t:
        """Take the rows that belong, and return the index after them."""
        first: Row = self.rows[self.last]
        end: cython.Py_ssize_t = self.last + 1
        index: cython.Py_ssize_t = end
        while index < len(self.rows) and index - self.last <= MOST_ROWS_APART:
            row: Row = self.rows[index]
            if row.page != first.page or row.table != first.table:
                break
            if row.blanks > (4 if row.table else 2):
                break
            chunks: list[Chunk] = columns_of(row) or self.hanging_columns(row)
            if chunks:
                if index > end - (row.blanks > 0) and self.starts_another(index, chunks):
                    break
                self.take(index, chunks)
                end = index + 1
            elif not row.is_rule and self.interrupts(index):
                break
            elif index == end and self.trails(row):
                if row.is_rule:
                    self.take_rule(row)
                end += 1
            index += 1
        return end

    @cython.cfunc
    def hanging_columns(self, row: Row) -> list[Chunk]:
        """Under a header, "10.1  Lease" is a row of the table, where elsewhere it is a list."""
        if row.gap < 2 or self.has_figures or not (self.has_rule or row.table):
            return []
        chunks: list[Chunk] = row.chunks()
        if len(chunks) < 2 or row.is_rule or row.label:
            return []
        hangs: cython.bint = row.marker() > 0 and chunks[0].right < self.edge
        return chunks if hangs or chunks[1].left == self.chunks[1].left else []

    @cython.cfunc
    def starts_another(self, index: cython.Py_ssize_t, chunks: list[Chunk]) -> cython.bint:
        """Another table starts with new headers, or with figures somewhere else."""
        if not self.has_figures:
            is_inset = chunks[0].left > self.left + MIN_GUTTER and len(chunks) > len(self.chunks)
            is_ruled = True in [below.is_rule for below in self.rows[index + 1 : index + 4]]
            return is_inset and is_ruled and self.has_rule and self.count > 1
        if chunks[-1].is_amount and chunks[-1].right < self.figures_left:
            return not self.rows[index].table
        if index + 1 == len(self.rows):
            return False
        for chunk in chunks:
            if chunk.is_amount:
                return False
        row: Row = self.rows[index]
        below: Row = self.rows[index + 1]
        if below.opens_body or (len(chunks) > 2 and YEAR.fullmatch(chunks[-1].text)):
            return True
        return (below.is_rule and below.right > self.edge) or row.left >= self.edge - MIN_GUTTER

    @cython.cfunc
    def crosses(self, row: Row) -> cython.bint:
        return row.left < self.edge - MIN_GUTTER and row.right > self.chunks[1].left + 1

    @cython.cfunc
    def interrupts(self, index: cython.Py_ssize_t) -> cython.bint:
        """Is a row without columns prose or a heading, and not a label or a wrapped cell?"""
        row: Row = self.rows[index]
        if index + 1 == len(self.rows):
            return self.crosses(row)
        below: Row = self.rows[index + 1]
        stands_alone: cython.bint = below.blanks > 0 or below.is_rule
        if row.label and row.left < self.edge:
            wraps_into: list[Chunk] = [] if stands_alone else columns_of(below)
            if wraps_into and wraps_into[-1].is_amount:
                self.has_labels = True
                return False
            return not (self.has_labels and self.chunks[-1].text.isdigit())
        if not self.crosses(row):
            is_sentence = row.text.endswith(".") and row.left < self.edge - MIN_GUTTER
            is_apart = row.blanks > 0 or self.rows[index - 1].is_rule
            return is_sentence and is_apart and stands_alone and not row.table
        if stands_alone:
            # A balance sheet has "LIABILITIES" centred among its rows.
            is_inset = self.has_figures and row.left > self.left + 2 * MIN_GUTTER
            return row.text.endswith(".") or not (is_inset or row.table)
        if row.blanks and not (self.has_figures or row.table):
            return True
        is_full = row.right >= self.chunks[-1].right and not row.text.endswith(":")
        return (self.crosses(below) or (is_full and not row.table)) and not columns_of(below)

    @cython.cfunc
    def trails(self, row: Row) -> cython.bint:
        """Does a row without columns finish the one above it?"""
        if row.blanks:
            return False
        if row.is_rule:
            return True
        if self.has_figures and row.marker():
            return False  # a footnote
        is_spaced = (
            self.count > 2 and self.rows[self.last].blanks > 0 and not row.text.endswith(".")
        )
        return not self.crosses(row) and (row.left > self.left or is_spaced or not self.has_figures)


@cython.cfunc
def _top(
    rows: list[Row],
    first: cython.Py_ssize_t,
    floor: cython.Py_ssize_t,
    growth: Growth,
    middle: float,
) -> cython.Py_ssize_t:
    """Go up from the first row with columns, over the headers that have a row to themselves."""
    top: cython.Py_ssize_t = first
    edge: cython.Py_ssize_t = growth.edge
    below: Row = rows[first]
    reach: cython.Py_ssize_t = edge - 2 * MIN_GUTTER
    if below.left > middle / 2:  # it has no label: its first chunk heads a column too
        reach = min(edge, below.left) - 2 * MIN_GUTTER
    index: cython.Py_ssize_t
    for index in range(first - 1, max(floor, first - MOST_ROWS_ABOVE) - 1, -1):
        row: Row = rows[index]
        if row.page != below.page or row.table != below.table or below.blanks > 1:
            break
        if row.is_rule:
            pass
        elif row.label and growth.has_labels and growth.has_figures:
            top = index
        elif row.label or row.text.endswith("."):
            break
        elif row.left >= max(reach, 2 * MIN_GUTTER):
            is_centred = abs((row.left + row.right) / 2 - middle) <= MIN_GUTTER
            if is_centred and (below.blanks or row.left < edge - MIN_GUTTER) and not below.is_rule:
                break  # a title
            top = index
        elif row.right > edge:
            break
        elif top == index + 1 and not below.blanks:
            is_narrow_header = row.table > 0 and edge < middle / 2
            top = index if is_narrow_header or below.text[0].islower() else top
        below = row
    return top

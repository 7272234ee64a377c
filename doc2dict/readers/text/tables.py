"""Turn the rows of a fixed-width table into a grid."""

from __future__ import annotations

import re

import cython

from doc2dict.grids.repair import build_grid
from doc2dict.lexicon.units import is_units
from doc2dict.model.cells import Cell, Grid
from doc2dict.readers.text.columns import Columns, find_columns, header_cells
from doc2dict.readers.text.rows import YEAR, Chunk, Row
from doc2dict.readers.text.wording import is_item, is_titled, is_unfinished, join_rows

PIPE = re.compile(r"(?<!\\)\|")
MOST_HEADER_ROWS = 14  # printed rows, rules included
SHORTEST_WRAPPED = 24  # characters of a label that had to be continued on another row


@cython.final
@cython.no_gc
@cython.cclass
class Entry:
    """One row of the table, which may fill several printed rows."""

    cells: dict[int, list[str]]  # the printed pieces in each column
    amounts: set[int]  # the columns that hold one
    left: cython.Py_ssize_t
    right: cython.Py_ssize_t  # where the latest row of its label ends
    is_attached: cython.bint  # no blank row or rule is above it

    def __init__(self, row: Row, is_attached: bool) -> None:
        self.cells, self.amounts = {}, set()
        self.left = self.right = row.left
        self.is_attached = is_attached


def read_table(rows: list[Row]) -> Grid | None:
    """Return the table, or None if the rows prove to have no columns in common."""
    row: Row
    count = _count_header_rows(rows)
    body = [row.chunks() for row in rows[count:] if not row.is_rule]
    rules = [row.chunks() for row in rows[:count] if row.is_rule]
    columns: Columns = find_columns(body, rules[-1] if rules else [])
    if len(columns.lefts) < 2 and count:
        columns = find_columns(body, rows[count - 1].chunks())
    if len(columns.lefts) < 2:
        return None
    if not count and max(map(len, body)) == 2:  # names and values, however they are aligned
        columns = Columns(columns.lefts[:2], [columns.rights[0], columns.rights[-1]])
    cells = header_cells(rows[:count], columns)
    levels = len({cell.row for cell in cells})
    entry: Entry
    texts: list[str]
    for number, entry in enumerate(_join_wrapped(_entries(rows[count:], columns), columns), count):
        for column, texts in entry.cells.items():
            cells.append(Cell(join_rows(texts, "-"), number, column))
    grid = build_grid(cells)
    grid.header_rows = levels or grid.header_rows
    return grid


@cython.cfunc
def _count_header_rows(rows: list[Row]) -> cython.Py_ssize_t:
    """Count the printed rows above a table's body."""
    row: Row
    margin = min([row.left for row in rows])
    second: Chunk
    seconds = [row.chunks()[1] for row in rows if len(row.chunks()) > 1]
    edge = min([second.left for second in seconds], default=0)
    ruled = worded = 0  # the rows down to a rule or <S>, and down to words over the columns
    for index, row in enumerate(rows[: MOST_HEADER_ROWS + 1]):
        pieces = row.chunks()
        if row.opens_body and worded:
            ruled = index
        if row.is_rule:
            is_wide = len(pieces) > 1 or row.right > edge
            if worded and is_wide and _is_one_header(rows[ruled:index], margin, ruled > 0):
                ruled = index + 1
        elif _is_body(row, margin):
            return ruled or worded
        elif len(pieces) > 1 or 2 * row.left > edge + margin:
            worded = index + 1
            if ruled and ruled == index and _is_subhead(row, pieces, edge):
                ruled += 1
    return ruled if ruled < len(rows) else 0


@cython.cfunc
def _is_body(row: Row, margin: cython.Py_ssize_t) -> cython.bint:
    chunk: Chunk
    if row.left <= margin + 2 and row.label and row.text.split()[1].endswith("."):
        return True  # an entry in a table of contents
    return True in [chunk.is_amount and chunk.left > margin for chunk in row.chunks()[-2:]]


def _is_one_header(rows: list[Row], margin: int, is_below_rule: bool) -> bool:
    """Between two rules of a header, few rows reach into the first column, unlike a body's."""
    return not is_below_rule or sum(row.left <= margin + 2 for row in rows) <= 1


def _is_subhead(row: Row, chunks: list[Chunk], edge: int) -> bool:
    is_dates = len(chunks) > 1 and all(YEAR.fullmatch(chunk.text) for chunk in chunks[1:])
    return is_dates or (row.left >= edge - 2 and not row.opens_body) or is_units(row.text)


def read_piped_table(rows: list[Row]) -> Grid:
    """Read a table whose cells are parted by "|", as in Markdown."""
    cells = []
    has_header = len(rows) > 2 and any(row.is_rule for row in rows[1:3]) and not rows[-1].is_rule
    for number, row in enumerate(row for row in rows if not row.is_rule):
        for column, text in enumerate(PIPE.split(row.text.removeprefix("|"))):
            text = " ".join(text.replace("\\|", "|").split())
            cells.append(Cell(text, number, column, header=has_header and number == 0))
    return build_grid(cells)


@cython.cfunc
def _entries(rows: list[Row], columns: Columns) -> list[Entry]:
    entries: list[Entry] = []
    is_attached: cython.bint = False
    row: Row
    chunk: Chunk
    for row in rows:
        pieces: list[Chunk] = row.chunks()
        if row.is_rule:
            # A line to sign on belongs to its entry, while a rule under figures ends one.
            is_attached = is_attached and row.right <= columns.lefts[1] and len(pieces) == 1
            continue
        entry: Entry = Entry(row, is_attached and not row.blanks)
        for chunk in pieces:
            if not chunk.is_stroke:
                _put(entry, chunk, columns)
        if entry.cells:
            entries.append(entry)
        is_attached = True
    return entries


@cython.cfunc
def _put(entry: Entry, chunk: Chunk, columns: Columns) -> None:
    first: cython.Py_ssize_t = columns.first_under(chunk)
    last: cython.Py_ssize_t = columns.last_under(chunk)
    if first < last and " " in chunk.text:
        # A long label may leave just one space before its figure.
        words, _, figure = chunk.text.rpartition(" ")
        tail: Chunk = Chunk(figure, chunk.right - len(figure), chunk.right)
        if tail.is_amount and abs(tail.right - columns.rights[last]) <= 1:
            if words.endswith(" $"):
                words, tail.text = words[:-2], "$" + figure
            entry.cells.setdefault(first, []).append(words)
            chunk = tail
    column: cython.Py_ssize_t = last if chunk.is_amount else first
    entry.cells.setdefault(column, []).append(chunk.text)
    if column == 0:
        entry.right = chunk.right
    elif chunk.is_amount:
        entry.amounts.add(column)


@cython.cfunc
def _join_wrapped(entries: list[Entry], columns: Columns) -> list[Entry]:
    joined: list[Entry] = []
    index: cython.Py_ssize_t
    for index in range(len(entries)):
        entry: Entry = entries[index]
        following: Entry | None = entries[index + 1] if index + 1 < len(entries) else None
        if joined and entry.is_attached and _continues(joined[-1], entry, following, columns):
            above: Entry = joined[-1]
            for column, texts in entry.cells.items():
                above.cells.setdefault(column, []).extend(texts)
            above.amounts |= entry.amounts
            above.right = entry.right if 0 in entry.cells else above.right
        else:
            joined.append(entry)
    return joined


@cython.cfunc
def _continues(above: Entry, entry: Entry, following: Entry | None, columns: Columns) -> bool:
    """Is a printed row the rest of the entry above it?"""
    if entry.amounts and above.amounts:
        return False
    if 0 not in entry.cells:
        if entry.amounts:  # under a label that left them no room
            return len(above.cells) == 1 or entry.amounts.isdisjoint(above.cells)
        return entry.amounts.isdisjoint(above.amounts) and above.amounts.isdisjoint(entry.cells)
    if 0 not in above.cells:
        return False
    label: str = above.cells[0][-1]
    rest: str = entry.cells[0][0]
    is_inset: cython.bint = entry.left > above.left
    is_bare: cython.bint = len(above.cells) == 1 or len(entry.cells) == 1
    if label.endswith(":") or rest[0] == "-" or not above.amounts.isdisjoint(entry.cells):
        return False
    if label.count("(") > label.count(")"):
        return True
    if is_unfinished(label) or rest[0].islower():
        return is_bare or is_inset or is_unfinished(label)
    if rest.endswith(":"):
        return False
    if rest[0] == "(" and len(entry.cells) == 1 and not is_item(rest):
        return True
    if not is_inset or not is_bare:
        return False
    # An indented row is a wrapped label, unless it starts a group of rows like it.
    left: cython.Py_ssize_t = following.left if following and following.is_attached else -1
    if left > entry.left or (left == entry.left and len(entry.cells) > 1):
        return False
    is_full: cython.bint = above.right + len(rest.split()[0]) + 4 >= columns.lefts[1]
    shortest: cython.int = SHORTEST_WRAPPED * 3 // 2 if is_titled(label) else SHORTEST_WRAPPED
    return len(label) >= shortest or (is_full and len(label) >= SHORTEST_WRAPPED // 2)

"""Turn the rows of a fixed-width table into a grid."""

from __future__ import annotations

import re

import cython

from doc2dict.grids.repair import build_grid
from doc2dict.model.cells import Cell, Grid
from doc2dict.readers.text.chunks import Chunk, is_stroke
from doc2dict.readers.text.columns import Columns, find_columns
from doc2dict.readers.text.headers import count_header_rows, header_cells
from doc2dict.readers.text.rows import Row
from doc2dict.readers.text.wording import LIST_MARKER, is_titled, is_unfinished, join_rows

PIPE = re.compile(r"(?<!\\)\|")
SHORTEST_WRAPPED = 24  # characters of a label that had to be continued on another row


class Entry:
    """One row of the table, which may fill several printed rows."""

    __slots__ = ("cells", "amounts", "left", "right", "is_attached")

    def __init__(self, row: Row, is_attached: bool) -> None:
        self.cells: dict[int, list[str]] = {}  # the printed pieces in each column
        self.amounts: set[int] = set()  # the columns that hold one
        self.left = row.left
        self.right = row.left  # where the latest row of its label ends
        self.is_attached = is_attached  # no blank row or rule is above it


def read_table(rows: list[Row]) -> Grid | None:
    """Return the table, or None if the rows prove to have no columns in common."""
    count = count_header_rows(rows)
    body = [row.chunks() for row in rows[count:] if not row.is_rule]
    rules = [row.chunks() for row in rows[:count] if row.is_rule]
    columns = find_columns(body, rules[-1] if rules else [])
    if len(columns.lefts) < 2 and count:
        columns = find_columns(body, rows[count - 1].chunks())
    if len(columns.lefts) < 2:
        return None
    if not count and max(map(len, body)) == 2:  # names and values, however they are aligned
        columns = Columns(columns.lefts[:2], [columns.rights[0], columns.rights[-1]])
    cells = header_cells(rows[:count], columns)
    entries = _join_wrapped(_entries(rows[count:], columns), columns)
    entry: Entry
    for number, entry in enumerate(entries, count):
        for column in sorted(entry.cells):
            cells.append(Cell(join_rows(entry.cells[column]), number, column))
    levels = len({cell.row for cell in cells if cell.header})
    grid = build_grid(cells)
    grid.header_rows = levels or grid.header_rows
    return grid


def read_piped_table(rows: list[Row]) -> Grid:
    """Read a table whose cells are parted by "|", as in Markdown."""
    cells = []
    has_header = len(rows) > 2 and any(row.is_rule for row in rows[1:3]) and not rows[-1].is_rule
    for number, row in enumerate(row for row in rows if not row.is_rule):
        for column, text in enumerate(PIPE.split(row.text)):
            text = " ".join(text.replace("\\|", "|").split())
            cells.append(Cell(text, number, column, header=has_header and number == 0))
    return build_grid(cells)


def _entries(rows: list[Row], columns: Columns) -> list[Entry]:
    entries: list[Entry] = []
    is_attached: cython.bint = False
    chunk: Chunk
    for row in rows:
        pieces = row.chunks()
        if row.is_rule:
            # A line to sign on belongs to its entry, while a rule under figures ends one.
            is_attached = is_attached and row.right <= columns.lefts[1] and len(pieces) == 1
            continue
        entry: Entry = Entry(row, is_attached and not row.blanks)
        for chunk in pieces:
            if not is_stroke(chunk):
                _put(entry, chunk, columns)
        if entry.cells:
            entries.append(entry)
        is_attached = True
    return entries


@cython.cfunc
def _put(entry: Entry, chunk: Chunk, columns: Columns) -> None:
    first, last = columns.under(chunk.left, chunk.right)
    if first < last and " " in chunk.text:
        # A long label may leave just one space before its figure.
        words, _, figure = chunk.text.rpartition(" ")
        tail: Chunk = Chunk(figure, chunk.right - len(figure), chunk.right)
        if tail.is_amount and abs(tail.right - columns.rights[last]) <= 1:
            if words.endswith(" $"):
                words, tail.text = words[:-2], "$" + figure
            entry.cells.setdefault(first, []).append(words)
            chunk = tail
    column = last if chunk.is_amount else first
    entry.cells.setdefault(column, []).append(chunk.text)
    if column == 0:
        entry.right = chunk.right
    elif chunk.is_amount:
        entry.amounts.add(column)


def _join_wrapped(entries: list[Entry], columns: Columns) -> list[Entry]:
    joined: list[Entry] = []
    for index, entry in enumerate(entries):
        following = entries[index + 1] if index + 1 < len(entries) else None
        if joined and entry.is_attached and _continues(joined[-1], entry, following, columns):
            above = joined[-1]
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
    if rest[0] == "(" and len(entry.cells) == 1 and not LIST_MARKER.match(rest):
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

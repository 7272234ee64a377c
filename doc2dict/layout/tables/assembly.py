"""Put the lines of an unruled table into columns, and their phrases into cells."""

from __future__ import annotations

import cython

from doc2dict.layout.phrases import NO_RULES
from doc2dict.layout.rows import Phrase, Row, bounds_of
from doc2dict.layout.tables.columns import find_columns, part_touching, place_phrases
from doc2dict.layout.tables.header_cells import count_header_lines, header_cells, lowest_headings
from doc2dict.layout.tables.records import PageCell, PageTable, Rulings, TableColumn
from doc2dict.layout.tables.row_joining import is_centred, is_ruled_by_row
from doc2dict.model.runs import Box

MIDWAY = cython.declare(cython.double, 0.4)  # type sizes by which a label may miss its rows' middle
LABEL_COLUMNS = 2


def find_header_and_columns(
    lines: list[Row], level: Rulings | None
) -> tuple[int, list[TableColumn]]:
    """Count the header's lines, unless `level` is None, and give all phrases their columns."""
    part_touching(lines)
    count = 0 if level is None else count_header_lines(lines, level)
    lowest = lowest_headings(lines[:count], level or NO_RULES)
    columns = find_columns(lines[count:], lowest)
    columns = columns or [TableColumn(*bounds(lines)[1::2])]
    for index, line in enumerate(lines):
        place_phrases(line, columns, index < count, lowest)
    return count, columns


def bounds(lines: list[Row]) -> Box:
    return bounds_of([phrase for line in lines for phrase in line.phrases])


def assemble(
    header: list[Row],
    rows: list[list[Row]],
    columns: list[TableColumn],
    level: Rulings,
    upright: Rulings = NO_RULES,
    spans: bool = True,
) -> PageTable:
    """Put the phrases of the header and of each row into cells."""
    cells: list[PageCell] = header_cells(header, columns, level, upright)
    number: cython.int = max([cell.row + 1 for cell in cells], default=0)
    body: list[list[PageCell | None]] = []
    phrase: Phrase
    for row in rows:
        placed: list[PageCell | None] = [None] * len(columns)
        for line in row:
            for phrase in line.phrases:
                cell: PageCell | None = placed[phrase.first]
                if cell is None:
                    cell = placed[phrase.first] = PageCell(number, phrase.first)
                cell.phrases.append(phrase)
        if spans and cell is not None and len(row) == len(line.phrases) == 1:
            _span_subheading(cell, columns)
        for cell in placed:
            if cell is not None:
                cells.append(cell)
        body.append(placed)
        number += 1
    for column in range(min(LABEL_COLUMNS, len(columns) - 1) if spans else 0):
        _span_groups([placed[column] for placed in body], rows, number - len(rows))
    box = bounds(header + [line for row in rows for line in row])
    return PageTable(box, cells, "lattice" if is_ruled_by_row(rows, columns, level) else "stream")


@cython.cfunc
def _span_subheading(cell: PageCell, columns: list[TableColumn]) -> None:
    """A title with a row to itself spans the table, or just its figures, if centred on them."""
    for first in (0, 1):
        if is_centred(cell.phrases[0], columns[first:]):
            cell.column, cell.colspan = first, len(columns) - first
            return


@cython.cfunc
def _span_groups(labels: list[PageCell | None], rows: list[list[Row]], number: cython.int) -> None:
    """Let labels span their rows, if each of a column's stands midway down a group of them."""
    if None not in labels:
        return
    groups: list[tuple[PageCell, int, int]] = []
    start: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    for index in range(len(rows)):
        label: PageCell | None = labels[index]
        if label is None:
            start += start == index and len(rows[index]) == len(rows[index][0].phrases) == 1
            continue
        end: cython.Py_ssize_t = index
        first: Phrase = label.phrases[0]
        lowest: float = first.baseline + label.phrases[-1].baseline - rows[start][0].baseline
        slack: float = 2 * MIDWAY * first.size
        while (
            end + 1 < len(rows)
            and labels[end + 1] is None
            and rows[end][-1].baseline < lowest - slack
        ):
            end += 1
        if start < end and abs(rows[end][-1].baseline - lowest) > slack:
            return
        groups.append((label, start, end))
        start = end + 1
    # Where only some figures would span, they are rather a ledger's dates, each given once.
    spanning = sum([start < end for _, start, end in groups])
    worded = {(label.column, label.phrases[0].kind) for label, _, _ in groups} == {(0, "text")}
    enough = spanning == len(groups) or (worded and 3 * spanning > len(groups))
    if (
        groups
        and enough
        and len(rows) - start < 2
        and (spanning > 1 + (groups[0][0].column > 0) or (worded and start == len(rows)))
    ):
        for label, start, end in groups:
            label.row, label.rowspan = number + start, end - start + 1

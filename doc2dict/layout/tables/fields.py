"""Find a strip of fields, as on an invoice: a line of labels, each directly over its value."""

from __future__ import annotations

from doc2dict.layout.row_traits import has_digit
from doc2dict.layout.rows import Row, bounds_of
from doc2dict.layout.tables.lookalikes import SURE
from doc2dict.layout.tables.records import PageCell, PageTable
from doc2dict.weighing import Verdict

CLEAR = 1.0  # type sizes of blank space above and below
CLOSE = 2 / 3  # type sizes between a label and its value; a table's rows may be further apart
ALIGNED = 1.0  # points
LONGEST = 4  # words of a label or a value


def field_strips(lines: list[Row]) -> list[PageTable]:
    """Return each strip as a table of one row. The gutters of the page would cut it up."""
    tables: list[PageTable] = []
    for index, labels in enumerate(lines[1:-2], 1):
        if len(labels.phrases) < 2:
            continue
        above, values, below = lines[index - 1], lines[index + 1], lines[index + 2]
        space = min(labels.top - above.bottom, below.top - values.bottom)
        gap = values.top - labels.bottom
        if space > CLEAR * values.size and gap < CLOSE * values.size and _pair_up(labels, values):
            cells = [*_cells(labels, 0), *_cells(values, 1)]
            tables.append(PageTable(bounds_of(labels.phrases + values.phrases), cells, "stream"))
            tables[-1].verdict = Verdict(SURE, (["is a line of labels over their values"], []))
    return tables


def _pair_up(labels: Row, values: Row) -> bool:
    if len(labels.phrases) != len(values.phrases) or labels.size > values.size:
        return False
    coded = 0
    for label, value in zip(labels.phrases, values.phrases, strict=True):
        if label.offset(value) > ALIGNED or max(len(label.words), len(value.words)) > LONGEST:
            return False
        if label.kind != "text" or has_digit(label.words) or label.bold != labels.at(0).bold:
            return False
        coded += has_digit(value.words)
    # Most values must have digits, or these may be two lines that each read from left to right.
    return 2 * coded > len(values.phrases)


def _cells(line: Row, row: int) -> list[PageCell]:
    cells = [PageCell(row, column) for column in range(len(line.phrases))]
    for cell, phrase in zip(cells, line.phrases, strict=True):
        cell.phrases, cell.header = [phrase], row == 0
    return cells

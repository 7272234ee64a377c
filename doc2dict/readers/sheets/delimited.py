"""Read CSV and its like as one table, with any title above it and notes below."""

from __future__ import annotations

from doc2dict.model.cells import Cell
from doc2dict.model.lines import UNCUT, Reading
from doc2dict.readers.building import check_cells
from doc2dict.readers.sheets.regions import Rows, add_region
from doc2dict.readers.sheets.separators import DECLARED, MOST_TITLE_ROWS, records, separator_of


def read_delimited(text: str) -> Reading:
    text = text.lstrip("\r\n")
    mark = separator_of(text) or ","
    if declared := DECLARED.match(text):
        text = text[declared.end() :]
    rows: Rows = []
    count = 0
    for index, fields in enumerate(records(text, mark)):
        count += len(fields)
        check_cells(count)
        texts = enumerate([" ".join(field.split()) for field in fields])
        if row := [Cell(own, index, column) for column, own in texts if own]:
            rows.append(row)
    _join_preamble(rows)
    reading = Reading("csv", [], 1, UNCUT)
    add_region(rows, 1, reading.lines)
    return reading


def _join_preamble(rows: Rows) -> None:
    """Pairs such as "Account:,123" above a blank row and a wider header are no records."""
    for index, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        if len(row) > 2:
            if index and row[0].row > rows[index - 1][0].row + 1:
                for own in rows[:index]:
                    own[:] = [Cell(" ".join(cell.text for cell in own), own[0].row, 0)]
            return

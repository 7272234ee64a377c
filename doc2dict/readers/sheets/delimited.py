"""Read CSV and its like as one table, with any title above it and notes below."""

from __future__ import annotations

from doc2dict.model.cells import Cell
from doc2dict.model.lines import UNCUT, Reading
from doc2dict.readers.building import check_cells
from doc2dict.readers.sheets.regions import Rows, add_region
from doc2dict.readers.sheets.separators import DECLARED, records, separator_of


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
    reading = Reading("csv", [], 1, UNCUT)
    add_region(rows, 1, reading.lines)
    return reading

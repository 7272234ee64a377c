"""Write tables, or a panel of facts, as an .xlsx file. Text is always text, and never a formula."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from typing import Any, BinaryIO

import orjson
from xlsxwriter import Workbook

from doc2dict.errors import OutputError
from doc2dict.grids.parts import split_parts
from doc2dict.grids.values import read_figures
from doc2dict.model.cells import Cell, Grid
from doc2dict.writers.escaping import without_controls
from doc2dict.writers.panel import STEP
from doc2dict.writers.table_rows import footnote_lines, header_names

MOST_ROWS = 1 << 20  # of a sheet
MOST_DIGITS = 15  # that Excel keeps
FIRST_YEAR = 1900  # that it has dates for
LONGEST_NAME = 31  # of a sheet
NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\'\s]+")


def write_workbook(stream: BinaryIO, grids: list[Grid], language: str = "") -> None:
    """A sheet for each table, as it is printed, with its title, units and notes below it."""
    with Workbook(stream, {"in_memory": True}) as book:
        look = cache(lambda code, bold: book.add_format({"num_format": code, "bold": bold}))
        for number, grid in enumerate(grids, 1):
            name = NOT_IN_NAMES.sub(" ", without_controls(f"{number} {grid.title}"))
            sheet = book.add_worksheet(name[:LONGEST_NAME].strip())
            numbers = _numbers(grid, language)
            for row, cells in enumerate(grid.rows):
                for cell in cells:
                    value, code = numbers.get(cell, (cell.text, "General"))
                    format = look(code, row < grid.header_rows)
                    if cell.height > 1 or cell.last > cell.first:
                        sheet.merge_range(row, cell.first, row + cell.height - 1, cell.last, "")
                    _put(sheet, row, cell.first, value, format)
            sheet.autofit()
            notes = filter(None, [grid.title, grid.preamble, *footnote_lines(grid)])
            for row, note in enumerate(notes, len(grid.rows) + 1):
                _put(sheet, row, 0, note)


def _numbers(grid: Grid, language: str) -> dict[Cell, tuple[float, str]]:
    """Return the cells that are plain numbers or percentages, each with its value and format."""
    numbers = {}
    for part in split_parts(grid):
        for figures in read_figures(grid, part, header_names(grid, part.headers), language):
            for _, cell, amount, value in figures:
                unit = amount.signs.unit
                is_kept = amount.digits and len(re.sub(r"\D", "", amount.digits)) <= MOST_DIGITS
                if value is not None and is_kept and not amount.noted and unit in ("", "%"):
                    decimals = f"{value:f}".rstrip("0").partition(".")[2]
                    code = f"0.{'0' * len(decimals)}%".replace(".%", "%") if unit else "General"
                    numbers[cell] = (value / 100 if unit else value), code
    return numbers


def _put(sheet: Any, row: int, column: int, value: str | float, format: Any = None) -> None:
    if isinstance(value, str):
        failed = sheet.write_string(row, column, without_controls(value), format)
    else:
        failed = sheet.write_number(row, column, value, format)
    if failed:
        raise OutputError("a table or one of its cells is too large for Excel; write CSV")


@contextmanager
def panel_writer(stream: BinaryIO, columns: dict[str, str]) -> Iterator[Callable[[str], None]]:
    """Give a function that takes rows as JSON Lines. When a sheet is full, another follows."""
    with Workbook(stream, {"constant_memory": True, "use_zip64": True}) as book:
        day, bold = book.add_format({"num_format": "yyyy-mm-dd"}), book.add_format({"bold": True})

        def places() -> Iterator[tuple[Any, int]]:
            while True:
                sheet = book.add_worksheet()
                sheet.write_row(0, 0, list(columns), bold)
                sheet.set_column(0, len(columns) - 1, 16)  # wide enough for a date
                yield from ((sheet, row) for row in range(1, MOST_ROWS))

        def write(lines: str) -> None:
            for line, (sheet, row) in zip(lines.split("\n")[:-1], free, strict=False):
                record = orjson.loads(line)
                for column, (name, kind) in enumerate(columns.items()):
                    value = record[name]
                    if kind == "date" and value and int(value[:4]) >= FIRST_YEAR:
                        sheet.write_datetime(row, column, date.fromisoformat(value), day)
                    elif value is not None:
                        is_path = isinstance(value, list)
                        _put(sheet, row, column, STEP.join(map(str, value)) if is_path else value)

        free = places()
        yield write

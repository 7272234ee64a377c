"""A table as data: a name for each column, and amounts as numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from doc2dict.errors import MissingExtraError
from doc2dict.grids.parts import Part, split_parts
from doc2dict.grids.values import read_figures
from doc2dict.model.cells import Grid
from doc2dict.writers.table_rows import body_rows, header_names

if TYPE_CHECKING:
    import pandas

Value = str | int | float | None


def column_names(grid: Grid) -> list[str]:
    """A distinct name for each column, and for each that a second header gives it."""
    return list(to_columns(grid, numbers=False))


def to_columns(grid: Grid, numbers: bool, language: str = "") -> dict[str, list[Value]]:
    """The cells under the header, column by column. A second header starts new columns."""
    rows = body_rows(grid)
    columns: dict[str, list[Value]] = {}
    blank: list[Value] = [None if numbers else ""]
    count = 0
    parts = split_parts(grid)
    for part in parts:
        headers = header_names(grid, part.headers)
        own = rows[part.start - grid.header_rows : part.end - grid.header_rows]
        values: list[list[Value]] = [list(cells) for cells in zip(*own, strict=True)]
        if numbers and own:
            _put_numbers(values, grid, part, headers, language)
        names = _distinct(headers)
        if len(parts) == 1 and own:
            return dict(zip(names, values, strict=True))
        if columns:  # the labels stay in one column, whatever stands above them
            names = _distinct([next(iter(columns)), *headers[1:]])
        for name, cells in zip(names, values or [[] for _ in names], strict=True):
            if len(parts) == 1 or set(cells) - {"", None}:
                column = columns.setdefault(name, [])
                column += blank * (count - len(column)) + cells
            elif not columns:
                columns[name] = []
        count += len(own)
    return {name: cells + blank * (count - len(cells)) for name, cells in columns.items()}


def to_records(grid: Grid, numbers: bool, language: str = "") -> list[dict[str, Value]]:
    columns = to_columns(grid, numbers, language)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def to_pandas(grid: Grid, numbers: bool, language: str) -> pandas.DataFrame:
    try:
        import pandas
        from numpy import array
    except ModuleNotFoundError:
        raise MissingExtraError("to_pandas needs pandas: pip install pandas") from None
    columns: dict[str, Any] = to_columns(grid, numbers, language)
    for name, cells in columns.items():  # pandas would take longer to find the same types
        types = set(map(type, cells))
        if str not in types and not types.isdisjoint((int, float)):
            columns[name] = array(cells, None if types == {int} else float)
    return pandas.DataFrame(columns, copy=False)


def _distinct(headers: list[str]) -> list[str]:
    names: dict[str, int] = {}  # each with the last number that was put after it
    for position, header in enumerate(headers, 1):
        name = base = header or f"column_{position}"
        while name in names:
            names[base] += 1
            name = f"{base}_{names[base]}"
        names[name] = 1
    return list(names)


def _put_numbers(
    columns: list[list[Value]], grid: Grid, part: Part, headers: list[str], language: str
) -> None:
    """A figure with a footnote's mark or a unit in words would lose them, so it stays."""
    start = part.start
    for cells, figures in zip(columns, read_figures(grid, part, headers, language), strict=True):
        if figures and "" in cells:
            cells[:] = [cell or None for cell in cells]
        for row, cell, amount, value in figures:
            if not amount.noted and amount.signs.unit in ("", "%"):
                cells[row - start] = value
                if cell.height > 1:
                    for covered in range(row + 1, min(row + cell.height, part.end)):
                        cells[covered - start] = value

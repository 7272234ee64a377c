"""Read the tables whose shape is not "a label, then a figure for each period"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from doc2dict.grids.parts import Part
from doc2dict.grids.values import Figure
from doc2dict.lexicon.amounts import Amount, decimal_marks, number_of, read_amount
from doc2dict.lexicon.dates import YEAR
from doc2dict.lexicon.languages import wording
from doc2dict.lexicon.translation import in_english
from doc2dict.model.cells import Cell, Grid

YEAR_COLUMN = wording("year_column")
RANGE = re.compile(r"(?:[a-z]+ |~)?(.*?\d.*?) ?(?:\bto\b|(?<=[\w%) ])[-–—]) ?(.*\d.*)")
LONGEST_RANGE = 48  # characters


def ranges_in(grid: Grid, part: Part, mark: str) -> Iterator[tuple[Figure, Figure]]:
    """Give the low and the high of each cell such as "$2.1 to $2.2 billion" or "2% - 3%"."""
    for row in range(part.start, part.end):
        for cell in grid.rows[row]:
            may_be = cell.first and 4 < len(cell.text) <= LONGEST_RANGE and cell.kind != "year"
            if may_be and (found := RANGE.fullmatch(cell.text)):
                low, high = read_amount(found[1]), read_amount(found[2])
                if low and high and (ends := _ends(row, cell, low, high, mark)):
                    yield ends


def _ends(
    row: int, cell: Cell, low: Amount, high: Amount, mark: str
) -> tuple[Figure, Figure] | None:
    """Its ends share their signs. Without any, "1-5" may be a name or a date."""
    currency, unit = low.signs.currency or high.signs.currency, high.signs.unit
    figures = []
    for one in (low, high):
        marks = decimal_marks(one.digits)
        if not marks or not (currency or unit == "%"):
            return None
        one.signs = one.signs._replace(currency=currency, unit=one.signs.unit or unit)
        value = number_of(one.digits, mark if len(mark) == 1 and mark in marks else marks[0])
        figures.append((row, cell, one, -value if one.signs.negative else value))
    return figures[0], figures[1]


def year_cells(grid: Grid, part: Part, names: list[str]) -> dict[int, Cell]:
    """Return each row's cell in a column "Year" beside the labels, as a table of pay has."""
    at = next((at for at in range(1, grid.width) if YEAR_COLUMN.match(in_english(names[at]))), 0)
    cells = {
        row: cell
        for row in range(part.start, part.end)
        for cell in grid.rows[row]
        if at and cell.first == at
    }
    return {row: cell for row, cell in cells.items() if re.match(rf"{YEAR}\b", cell.text)}


def paths_by_person(years: dict[int, Cell], labels: dict[int, str]) -> dict[int, tuple[str, ...]]:
    """A person's name and title run down beside their years, until the years start again."""
    people: list[list[int]] = []
    for row, cell in years.items():
        seen = [years[above].text[:4] for above in people[-1]] if people else []
        year = cell.text[:4]
        if not seen or year in seen or (year > seen[-1] and seen[0] > seen[-1]):
            people.append([])
        people[-1].append(row)
    names = [tuple(dict.fromkeys(filter(None, [labels[row] for row in rows]))) for rows in people]
    return {row: name for rows, name in zip(people, names, strict=True) for row in rows}


def with_first_row(grid: Grid, part: Part) -> Part:
    """Take back a row that passed for a header: one of ranges, or "2026" over "2027" and "2028"."""
    last = part.start - 1
    if part.headers[-1:] != [last] or part.start >= part.end:
        return part
    wider = Part(part.headers[:-1], last, part.end)
    year, then = grid.data[last][0], grid.data[part.start][0]
    is_maturity = re.fullmatch(YEAR, year) and then == str(int(year) + 1)
    has_range = year and any(ranges_in(grid, wider._replace(end=part.start), ""))
    return with_first_row(grid, wider) if is_maturity or has_range else part

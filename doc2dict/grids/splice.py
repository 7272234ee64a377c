"""Cut rows out of a grid, and join the rows of one grid to another."""

from __future__ import annotations

from copy import copy
from itertools import pairwise

from doc2dict.model.cells import Cell, Grid
from doc2dict.model.runs import fit_runs

ALIGNED = 3.0  # points


def slice_rows(grid: Grid, start: int, end: int) -> Grid:
    """Return rows `start` to `end` as a grid. A merged cell that an edge cuts is on both sides."""
    rows = [[_within(cell, end - at) for cell in grid.rows[at]] for at in range(start, end)]
    if start and rows:
        rows[0] = sorted(rows[0] + _reaching(grid, start, end), key=lambda cell: cell.first)
    part = Grid(rows, grid.width, max(0, min(grid.header_rows, end) - start))
    part.extents = grid.extents
    return part


def _reaching(grid: Grid, start: int, end: int) -> list[Cell]:
    """Return what lies in rows `start` to `end` of the cells that begin above them."""
    missing = sum(map(bool, grid.data[start]))
    missing -= sum([cell.last - cell.first + 1 for cell in grid.rows[start] if cell.text])
    found: list[Cell] = []
    for at in range(start - 1, -1, -1):
        if missing <= 0:
            break
        for cell in grid.rows[at]:
            if at + cell.height > start:
                found.append(_within(cell, min(at + cell.height, end) - start))
                missing -= cell.last - cell.first + 1
    return found


def _within(cell: Cell, height: int) -> Cell:
    if cell.height <= height:
        return cell
    shorter = copy(cell)
    shorter.height = height
    return shorter


def insert_rows(grid: Grid, at: int, other: Grid) -> None:
    """Put the rows of `other`, which is as wide, before row `at` of a grid."""
    grid.rows[at:at] = other.rows
    grid.data[at:at] = other.data


def append_rows(grid: Grid, other: Grid) -> None:
    insert_rows(grid, len(grid.rows), other)


def append_overleaf(grid: Grid, rest: Grid) -> None:
    """Append the rows of the next page. A lone text that opens them ends the last row's cell."""
    if grid.rows and rest.rows and len(rest.rows[0]) == 1:
        (tail,), row = rest.rows[0], grid.rows[-1]
        cell = next((cell for cell in row[1:-1] if cell.first == tail.first), None)
        is_plain = tail.kind == "text" and tail.box is not None and not tail.bold
        is_entry = row[-1].kind == "amount" and tail.last == tail.first
        if cell and is_plain and is_entry and cell.kind == "text" and cell.last == cell.first:
            cell.text = grid.data[-1][cell.first] = f"{cell.text} {tail.text}"
            cell.runs = fit_runs(cell.runs + tail.runs, cell.text)
            rest = slice_rows(rest, 1, len(rest.rows))
    append_rows(grid, rest)


def page_starts(grid: Grid) -> list[int]:
    """Return the rows at which a table was joined: each piece numbers its rows afresh."""
    numbers = [(at, row[0].row) for at, row in enumerate(grid.rows) if row]
    return [at for (_, before), (at, own) in pairwise(numbers) if own <= before]


def replace_rows(grid: Grid, rows: list[list[Cell]]) -> None:
    """Give a grid its own rows again, after an edit of their cells. Those left blank go."""
    data = Grid(rows, grid.width).data
    kept = [at for at, texts in enumerate(data) if any(texts)]
    grid.rows, grid.data = [rows[at] for at in kept], [data[at] for at in kept]
    grid.header_rows = sum([at < grid.header_rows for at in kept])


def with_columns_of(first: Grid, second: Grid) -> Grid | None:
    """Return `second` with the columns of `first`, or None if it has others.

    A page without a header shows nothing of a column that happens to be empty on it. Such columns
    are put back, in a copy, if each of the page's own lines up with one of the page before.
    """
    if second.width == first.width:
        return second
    if not second.extents or len(second.extents) > len(first.extents):
        return None
    places: list[int] = []
    for extent in second.extents:
        free = range(places[-1] + 1 if places else 0, first.width)
        place = next((index for index in free if lines_up(first.extents[index], extent)), None)
        if place is None:
            return None
        places.append(place)
    rows = [[copy(cell) for cell in row] for row in second.rows]
    for row in rows:
        for cell in row:
            cell.first, cell.last = places[cell.first], places[cell.last]
    return Grid(rows, first.width, second.header_rows)


def lines_up(first: tuple[float, float], second: tuple[float, float]) -> bool:
    """Tell whether two extents share their left edge, their right edge or their middle."""
    left, right = first[0] - second[0], first[1] - second[1]
    return min(abs(left), abs(right), abs(left + right) / 2) < ALIGNED

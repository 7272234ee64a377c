"""Cut rows out of a grid, and join the rows of one grid to another."""

from __future__ import annotations

from copy import copy
from itertools import pairwise

from doc2dict.model.cells import Cell, Grid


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

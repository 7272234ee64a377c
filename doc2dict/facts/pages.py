"""Tell which page each row of a table is on."""

from __future__ import annotations

from bisect import bisect
from itertools import pairwise

from doc2dict.model.blocks import Block
from doc2dict.model.cells import Grid


def page_starts(grid: Grid) -> list[int]:
    """The rows at which a table was joined: its source numbers the rows of each piece afresh."""
    numbers = [(at, row[0].row) for at, row in enumerate(grid.rows) if row]
    return [at for (_, before), (at, own) in pairwise(numbers) if own <= before]


def row_pages(block: Block, grid: Grid) -> list[int]:
    if block.last_page <= block.page:
        return [block.page] * len(grid.rows)
    starts = page_starts(grid)
    return [min(block.page + bisect(starts, at), block.last_page) for at in range(len(grid.rows))]

"""A grid's rows as the writers of text want them."""

from __future__ import annotations

from collections.abc import Sequence

from doc2dict.model.cells import Grid


def header_names(grid: Grid, rows: Sequence[int] = ()) -> list[str]:
    """Each column's stacked header cells as one name. A cell merged downwards counts once."""
    stacked = [grid.data[at] for at in rows or range(grid.header_rows)] or [[""] * grid.width]
    return [" ".join(" ".join(dict.fromkeys(path)).split()) for path in zip(*stacked, strict=True)]


def body_rows(grid: Grid) -> list[list[str]]:
    """The rows under the header. A merged cell repeats downwards, as a label, but not across."""
    rows = list(grid.data)
    for top, left, height, width in grid.spans:
        for index in range(max(top, grid.header_rows), top + height):
            rows[index] = rows[index][: left + 1] + [""] * (width - 1) + rows[index][left + width :]
    return rows[grid.header_rows :]


def footnote_lines(grid: Grid) -> list[str]:
    return [f"{marker} {text}".strip() for marker, text in grid.footnotes]

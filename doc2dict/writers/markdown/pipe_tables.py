"""Write a grid as a pipe table. It has room for one header row, so stacked headers are joined."""

from __future__ import annotations

from doc2dict.model.cells import Grid
from doc2dict.writers.markdown.dollars import escape_dollars
from doc2dict.writers.markdown.escapes import markdown_text
from doc2dict.writers.markdown.inline import paragraph
from doc2dict.writers.table_rows import body_rows, footnote_lines, header_names


def pipe_table(grid: Grid) -> str:
    rows = [_header(grid), *map(_row, body_rows(grid))] if any(grid.data) else []
    return "\n".join(map(escape_dollars, rows))


def table_lines(grid: Grid) -> tuple[list[str], list[str], list[str]]:
    """A table's units line and header, its other rows, and its footnotes."""
    head = [paragraph(grid.preamble) + "\n"] if grid.preamble else []
    head += [_header(grid, grid.preamble)] if grid.data else []
    notes = ["\n" + paragraph(note) for note in footnote_lines(grid)]
    return head, [*map(_row, body_rows(grid))], notes


def _header(grid: Grid, units: str = "") -> str:
    """Units that stand above the table are not repeated at the start of each column's name."""
    names = [name.removeprefix(f"{units} ") for name in header_names(grid)]
    return _row(names) + "\n|" + " --- |" * grid.width


def _row(cells: list[str]) -> str:
    # Markup cannot reach from one cell into the next, so most rows are escaped in one go.
    row = " | ".join(cells)
    if row.count("|") >= len(cells):
        row = " | ".join([markdown_text(cell, also="|") for cell in cells])
    else:
        row = markdown_text(row)
    return "| " + row.replace("\r", " ").replace("\n", " ") + " |"

"""Write tables as CSV, TSV, JSON, HTML or Markdown."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal

from doc2dict.model.cells import Grid
from doc2dict.writers import nested
from doc2dict.writers.escaping import spreadsheet_text, without_controls
from doc2dict.writers.markdown.pipe_tables import pipe_table

TableFormat = Literal["csv", "tsv", "json", "html", "markdown"]
SUFFIXES: dict[TableFormat, str] = {
    "csv": ".csv",
    "tsv": ".tsv",
    "json": ".json",
    "html": ".html",
    "markdown": ".md",
}


def write_tables(tables: Iterable[tuple[Grid, int]], format: TableFormat) -> str:
    """Write (table, page) pairs as one file, with an empty line between tables in plain text."""
    if format == "json":
        return nested.to_json([{**nested.table_dict(grid), "page": page} for grid, page in tables])
    if format == "html":
        return html_page(to_html(grid) for grid, _ in tables)
    if format == "markdown":
        return without_controls("\n".join(pipe_table(grid) + "\n" for grid, _ in tables))
    return "\n".join(to_csv(grid.data, "\t" if format == "tsv" else ",") for grid, _ in tables)


def to_csv(rows: Iterable[Sequence[str]], delimiter: str = ",", newline: str = "\n") -> str:
    """Write rows so that a spreadsheet takes no cell for a formula."""
    lines = []
    for row in rows:
        # The csv module quotes only the line ends that it is told of, so it is told of both.
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(map(spreadsheet_text, row))
        lines.append(line.getvalue().removesuffix("\r\n") + newline)
    return without_controls("".join(lines))


def _covered_cells(grid: Grid) -> set[tuple[int, int]]:
    """The positions that only repeat a merged cell: all of it but the top left."""
    return {
        (row, column)
        for top, left, height, width in grid.spans
        for row in range(top, top + height)
        for column in range(left, left + width)
        if row != top or column != left
    }


def to_html(grid: Grid) -> str:
    """A <table> element with its caption, header cells and spans."""
    covered = _covered_cells(grid)
    attributes = {
        (row, column): f' rowspan="{height}"' * (height > 1) + f' colspan="{width}"' * (width > 1)
        for row, column, height, width in grid.spans
    }
    lines = ["<table>"]
    if grid.title:
        lines.append(f"<caption>{escape(grid.title)}</caption>")
    for index, row in enumerate(grid.data):
        tag = "th" if index < grid.header_rows else "td"
        cells = [
            f"<{tag}{attributes.get((index, column), '')}>{escape(text)}</{tag}>"
            for column, text in enumerate(row)
            if (index, column) not in covered
        ]
        lines.append(f"<tr>{''.join(cells)}</tr>")
    lines.append("</table>")
    return without_controls("\n".join(lines))


def html_page(elements: Iterable[str]) -> str:
    head = '<!DOCTYPE html>\n<meta charset="utf-8">\n<title>Tables</title>'
    return "\n".join([head, *elements]) + "\n"

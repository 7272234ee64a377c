"""Write a page's tables as Tabula does: cell for cell, with no repair and nothing between them."""

from __future__ import annotations

from typing import Any

import orjson

from doc2dict.layout.tables.cell_text import cell_box, cell_lines, unwrap
from doc2dict.layout.tables.records import PageCell, PageTable
from doc2dict.model.cells import grid_of
from doc2dict.model.runs import Box
from doc2dict.writers.tables import html_page, to_csv, to_html

FORMATS = ("CSV", "TSV", "HTML", "JSON")
NO_BOX = (0.0, 0.0, 0.0, 0.0)

Found = tuple[int, PageTable | None]  # a page's number and a table, or None for a blank area


def write_tabula(found: list[Found], format: str, line_returns: bool) -> str:
    """Write the tables in one of `FORMATS`. A merged cell's text is in its top left place only."""
    if format == "JSON":
        tables = [_table_dict(number, table, line_returns) for number, table in found]
        return orjson.dumps(tables).decode() + "\n"
    grids = [
        [[_text(cell, line_returns) for cell in row] for row in _rows(table)]
        for _, table in found
        if table is not None
    ]
    if format == "HTML":
        return html_page(to_html(grid_of(rows)) for rows in grids)
    return "".join(to_csv(rows, "\t" if format == "TSV" else ",", "\r\n") for rows in grids)


def describe_areas(found: list[Found]) -> str:
    """Give a line to each table, with its place as `--area` takes it."""
    return "".join(
        f"page {number}: {','.join(f'{edge:.1f}' for edge in table.box)} ({table.method})\n"
        for number, table in found
        if table is not None
    )


def _rows(table: PageTable) -> list[list[PageCell | None]]:
    """Lay the cells out, without the rows in which no text starts."""
    width = max(cell.column + cell.colspan for cell in table.cells)
    rows: dict[int, list[PageCell | None]] = {
        row: [None] * width for row in sorted({cell.row for cell in table.cells if cell.phrases})
    }
    for cell in table.cells:
        if cell.row in rows:
            rows[cell.row][cell.column] = cell
    return list(rows.values())


def _text(cell: PageCell | None, line_returns: bool) -> str:
    text = "" if cell is None else cell_lines(cell)
    return text.replace("\n", "\r") if line_returns else unwrap(text)


def _table_dict(number: int, table: PageTable | None, line_returns: bool) -> dict[str, Any]:
    box = NO_BOX if table is None else table.box
    data = [
        [
            {
                **_place(NO_BOX if cell is None else cell_box(cell)),
                "text": _text(cell, line_returns),
            }
            for cell in row
        ]
        for row in ([] if table is None else _rows(table))
    ]
    return {
        "extraction_method": "" if table is None else table.method,
        "page_number": number,
        **_place(box),
        "right": round(box[3], 2),
        "bottom": round(box[2], 2),
        "data": data,
    }


def _place(box: Box) -> dict[str, float]:
    top, left, bottom, right = box
    sizes = {"top": top, "left": left, "width": right - left, "height": bottom - top}
    return {name: round(size, 2) for name, size in sizes.items()}

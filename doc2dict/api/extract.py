"""From a file to its tables alone."""

from __future__ import annotations

import csv
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from doc2dict.errors import OptionError, naming
from doc2dict.layout.tables.request import Method, Numbers, TableRequest, make_request
from doc2dict.model.blocks import Block
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Line, Notice, Ocr, ReadOptions
from doc2dict.readers.source import Input, Source, load_source

if TYPE_CHECKING:
    from doc2dict.api.table import Table
    from doc2dict.layout.tables.records import PageTable


def read_tables(
    source: Input,
    *,
    pages: str | None = None,
    password: str | None = None,
    area: Numbers | Sequence[Numbers] | None = None,
    columns: Numbers | None = None,
    method: Method = "auto",
    header: str | Sequence[str] | None = None,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    ocr: Ocr = "auto",
    language: str | None = None,
) -> list[Table]:
    """Return the tables of a document, in reading order.

    `header` keeps only the tables with these column names. For a PDF, `area` is the table's box
    (top, left, bottom, right) or a list of boxes, `columns` lists the column boundaries, and
    `method` uses only ruling lines ("lattice") or only white space ("stream").
    """
    request = make_request(area, columns, method)
    options = ReadOptions(pages, password, jobs, progress, ocr, language)
    tables, notices = collect_tables(load_source(source), request, options)
    for notice in notices:
        warnings.warn(notice.message, stacklevel=2)
    return tables if header is None else with_header(tables, header)


def collect_tables(
    source: Source, request: TableRequest, options: ReadOptions
) -> tuple[list[Table], list[Notice]]:
    """Return a document's tables, joined across pages, and the warnings about it."""
    # Imported here, so that the tabula command starts without them.
    from doc2dict.api.parsing import parse
    from doc2dict.api.table import Table
    from doc2dict.structure.paging.cut_tables import join_tables
    from doc2dict.structure.raised import raise_figures

    if request == TableRequest():
        document = parse(source, **options._asdict())
        return document.tables, document.warnings
    notices: list[Notice] = []
    by_area: list[list[Line]] = [[] for _ in range(max(1, len(request.areas)))]
    lines = []
    for number, areas in page_tables(source, request, options, notices):
        for found, of_area in zip(areas, by_area, strict=True):
            for table in found:
                line = Line("", [], number)
                line.table, line.box = table.grid, table.box
                of_area.append(line)
                lines.append(line)
    for of_area in by_area:
        join_tables(of_area)
    tables: list[Table] = []
    for line in lines:
        if line.role != "joined":
            block = Block(len(tables), "table", "", line.page)
            block.table, block.box = line.table, line.box
            raise_figures([block])
            tables.append(Table(block))
    return tables, notices


def page_tables(
    source: Source, request: TableRequest, options: ReadOptions, notices: list[Notice]
) -> Iterator[tuple[int, list[list[PageTable]]]]:
    """Yield each chosen page's number and the tables of each area, and add to `notices`."""
    if source.format != "pdf":
        raise OptionError(f"{source.name}: is not a PDF; area, columns and method need a PDF")
    from doc2dict.layout.tables.directed import take_tables
    from doc2dict.readers.page_ranges import select_pages
    from doc2dict.readers.pdf.pdfium import PdfFile
    from doc2dict.readers.pdf.reader import drawn_pages

    with naming(source.name), PdfFile(source.data, options.password) as pdf:
        numbers = select_pages(options.pages, pdf.page_count)
        for page in drawn_pages(pdf, numbers, options, notices, options.ocr):
            page.words = [word for word in page.words if not word.style.struck]
            yield page.number, take_tables(page, request)


def with_header(tables: list[Table], header: str | Sequence[str]) -> list[Table]:
    """Keep the tables that have these names among their columns', in this order."""
    if isinstance(header, str):
        header = next(csv.reader([" ".join(header.split())], skipinitialspace=True))
    names = [_plain(name) for name in header if _plain(name)]
    if not names:
        raise OptionError("the header must name a column, as in Date,Description,Balance")
    return [table for table in tables if _take_header(table.grid, names)]


def _take_header(grid: Grid, names: list[str]) -> bool:
    """Tell whether a table has the header. If its first row is that, it counts as a header."""
    from doc2dict.writers.table_rows import header_names

    for row in [header_names(grid), *grid.data[: max(1, grid.header_rows)]]:
        cells = map(_plain, row)
        if all(name in cells for name in names):
            grid.header_rows = max(1, grid.header_rows)
            return True
    return False


def _plain(name: str) -> str:
    return "".join(name.split()).casefold()

"""`doc2dict tables`: write every table of a document."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from doc2dict.api.extract import collect_tables, with_header
from doc2dict.api.table import Table
from doc2dict.cli import common
from doc2dict.cli.progress import watched
from doc2dict.errors import OptionError
from doc2dict.layout.tables.request import Method, make_request
from doc2dict.readers.source import load_source
from doc2dict.system.whole_files import atomic_file
from doc2dict.writers.tables import SUFFIXES, TableFormat, write_tables

HEADERS_SHOWN = 5
Format = Literal[TableFormat, "xlsx"]
ENDINGS: dict[Format, str] = dict([*SUFFIXES.items(), ("xlsx", ".xlsx")])


def tables(
    source: common.InputArgument,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="Output file, or folder/ for one file per table."
        ),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(
            "--format", "-f", case_sensitive=False, help="Default: the output's extension, or csv."
        ),
    ] = None,
    header: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="Only tables with these columns, such as Date,Amount."),
    ] = None,
    area: Annotated[
        list[str] | None,
        typer.Option(
            "--area",
            "-a",
            metavar="T,L,B,R",
            help="The table's box on each PDF page, in points, or in percent: %0,0,50,100.",
        ),
    ] = None,
    columns: Annotated[
        str | None,
        typer.Option("--columns", "-c", metavar="X,X…", help="Column boundaries in a PDF."),
    ] = None,
    method: Annotated[
        Method, typer.Option(help="lattice uses only ruling lines; stream uses only white space.")
    ] = "auto",
    reading: common.Reading = common.READING,
) -> None:
    """Extract every table in a document.

    \b
    Examples:
      doc2dict tables report.pdf
      doc2dict tables 10k.html -o tables/ -f markdown
      doc2dict tables statement.pdf --header "Date,Description,Credit,Debit,Balance" -o rows.xlsx
    """
    kind = common.format_of(output, format, ENDINGS)
    if kind == "xlsx" and (output in (None, common.STANDARD_STREAM) or common.is_folder(output)):
        raise OptionError("xlsx output needs a file name; add -o NAME.xlsx")
    request = make_request(area, columns, method)
    loaded = load_source(common.input_of(source))
    with watched(reading.options) as options:
        found, warnings = collect_tables(loaded, request, options)
    common.report_warnings(warnings)
    chosen = found if header is None else with_header(found, header)
    if not found:
        common.say(f"{loaded.name}: no tables found")
    elif not chosen:
        raise OptionError(f"{loaded.name}: no table has that header; {_headers(found)}")
    if kind == "xlsx":
        _write_workbook(chosen, Path(output or ""), source)
    elif output is not None and common.is_folder(output):
        _write_each(chosen, Path(output), kind if format else "csv", source)
    else:
        pairs = [(table.grid, table.page) for table in chosen]
        common.write_output(write_tables(pairs, kind), output, [source])


def _headers(found: list[Table]) -> str:
    headers = list(dict.fromkeys(",".join(table.columns) for table in found))
    more = " and more" if len(headers) > HEADERS_SHOWN else ""
    return "headers found: " + "; ".join(f'"{header}"' for header in headers[:HEADERS_SHOWN]) + more


def _write_workbook(found: list[Table], path: Path, source: str) -> None:
    from doc2dict.writers.workbook import write_workbook

    common.protect_inputs(path, [source])
    with common.stopping_cleanly(), atomic_file(path) as stream:
        write_workbook(stream, [table.grid for table in found], found[0].language if found else "")


def _write_each(found: list[Table], folder: Path, format: TableFormat, source: str) -> None:
    stem = "table" if source == common.STANDARD_STREAM else Path(source.removesuffix(".gz")).stem
    digits = len(str(len(found)))
    for number, table in enumerate(found, 1):
        target = folder / f"{stem}-{number:0{digits}}{SUFFIXES[format]}"
        common.write_output(write_tables([(table.grid, table.page)], format), target, [source])

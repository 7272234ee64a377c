"""`doc2dict tabula`: Tabula's flags, defaults and exit status."""

from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from doc2dict.api.extract import page_tables
from doc2dict.cli import show_version
from doc2dict.cli.common import input_of, report_warnings, say, write_output
from doc2dict.errors import (
    Doc2DictError,
    InputError,
    OptionError,
    ScannedDocumentError,
    UnsupportedFormatError,
)
from doc2dict.layout.tables.request import Method, TableRequest, make_request
from doc2dict.model.lines import Notice, ReadOptions
from doc2dict.readers.source import load_source
from doc2dict.writers.tabula import FORMATS, Found, describe_areas, write_tabula


class TabulaCommand(TyperCommand):
    """Reads flags as Tabula's parser does: -pages, --page and -p=1 all name the pages."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags = {
            flag: option
            for option in self.get_params(ctx)
            for flag in option.opts
            if flag.startswith("-")
        }
        spelled: list[str] = []
        rest = iter(args)
        for argument in rest:
            name, equals, value = argument.partition("=")
            flag = _full_flag(name, flags)
            if argument == "--":
                spelled += [argument, *rest]
            elif flag is None:
                spelled.append(argument)
            elif getattr(flags[flag], "is_flag", False):
                spelled.append(flag + equals + value)
            else:
                spelled += [flag, value] if equals else [flag, *islice(rest, 1)]
        return super().parse_args(ctx, spelled)


def _full_flag(name: str, flags: Collection[str]) -> str | None:
    """A long flag may have one hyphen or two, and may be cut short while it stays distinct."""
    if name in flags:
        return name
    if not name.startswith("-") or len(name) <= len("-p"):
        return None
    fitting = [flag for flag in flags if flag.startswith("--" + name.lstrip("-"))]
    return fitting[0] if len(fitting) == 1 else None


# Unknown flags arrive among the file names, so that they too can end with Tabula's status.
COMMAND_SETTINGS = {"cls": TabulaCommand, "context_settings": {"ignore_unknown_options": True}}

AREA = "Area to read: top,left,bottom,right in points, or in percent: %0,0,50,100. Repeatable."
COLUMNS = "Column boundaries: x,x… in points, or in percent: %25,60."


def tabula(
    files: Annotated[list[str] | None, typer.Argument(metavar="PDF", show_default=False)] = None,
    pages: Annotated[str, typer.Option("--pages", "-p", help="Pages: 1-3,5 or all.")] = "1",
    area: Annotated[list[str] | None, typer.Option("--area", "-a", help=AREA)] = None,
    columns: Annotated[str | None, typer.Option("--columns", "-c", help=COLUMNS)] = None,
    guess: Annotated[bool, typer.Option("--guess", "-g", help="Detect table areas.")] = False,
    lattice: Annotated[
        bool, typer.Option("--lattice", "-l", "--spreadsheet", "-r", help="Use ruling lines.")
    ] = False,
    stream: Annotated[
        bool, typer.Option("--stream", "-t", "--no-spreadsheet", "-n", help="Use white space.")
    ] = False,
    format: Annotated[str, typer.Option("--format", "-f", help="CSV, TSV, HTML or JSON.")] = "CSV",
    outfile: Annotated[str | None, typer.Option("--outfile", "-o", help="Output file.")] = None,
    batch: Annotated[
        str | None, typer.Option("--batch", "-b", help="Convert each PDF in this folder.")
    ] = None,
    password: Annotated[str | None, typer.Option("--password", "-s", help="PDF password.")] = None,
    line_returns: Annotated[
        bool, typer.Option("--use-line-returns", "-u", help="Keep the line breaks in cells.")
    ] = False,
    debug: Annotated[
        bool, typer.Option("--debug", "-d", help="Print the tables' areas, not their cells.")
    ] = False,
    silent: Annotated[bool, typer.Option("--silent", "-i", help="Print no warnings.")] = False,
    version: Annotated[
        bool,
        typer.Option(
            "--version", "-v", callback=show_version, is_eager=True, help="Show the version."
        ),
    ] = False,
) -> None:
    """Extract PDF tables with Tabula's flags. The defaults are page 1, the whole page and CSV.

    \b
    Examples:
      doc2dict tabula report.pdf --pages all --guess -o tables.csv
      doc2dict tabula report.pdf --area 120,36,700,560 --columns 110,380,440
    """
    method: Method = "lattice" if lattice else "stream" if stream else "auto"
    try:
        kind = format.upper()
        if kind not in FORMATS:
            raise OptionError(f"the format must be CSV, TSV, HTML or JSON, not {format!r}")
        request = make_request(area, None if guess and not lattice else columns, method)
        request = request._replace(guess=guess or debug, by_line=True)
        names = _inputs(files or [], batch)
    except Doc2DictError as error:
        raise _report(error) from None
    failure = None
    for name in names:
        try:
            found = _read(name, request, ReadOptions(pages, password), silent)
            if debug:
                write_output(describe_areas(found), None if batch else outfile, [name])
            else:
                target = Path(name).with_suffix(f".{kind.lower()}") if batch else outfile
                write_output(write_tabula(found, kind, line_returns), target, [name])
        except Doc2DictError as error:
            failure = _report(error)
    if failure:
        raise failure


def _report(error: Doc2DictError) -> typer.Exit:
    """Print an error as Tabula does, and give the exit that is due."""
    say(str(error), "Error")
    return typer.Exit(1)


def _inputs(files: list[str], batch: str | None) -> list[str]:
    for name in files:
        if name.startswith("-") and name != "-":
            raise OptionError(f"there is no option {name}")
    if batch is None:
        if len(files) != 1:
            raise OptionError("name exactly one PDF, or a folder with --batch")
        return files
    if files:
        raise OptionError("name either a PDF or a folder with --batch, not both")
    try:
        paths = sorted(Path(batch).iterdir())
    except OSError as error:
        raise InputError(f"{batch}: {(error.strerror or str(error)).lower()}") from None
    return [str(path) for path in paths if path.suffix.lower() == ".pdf" and path.is_file()]


def _read(name: str, request: TableRequest, options: ReadOptions, silent: bool) -> list[Found]:
    source = load_source(input_of(name))
    if source.format != "pdf":
        raise UnsupportedFormatError(f"{source.name}: is not a PDF; try doc2dict tables")
    notices: list[Notice] = []
    found: list[Found] = []
    with suppress(ScannedDocumentError):  # Tabula finds nothing there, and its callers go on
        for number, areas in page_tables(source, request, options, notices):
            for tables in areas:
                found += [(number, table) for table in tables]
                if not tables and not request.guess and request.method != "lattice":
                    found.append((number, None))
    if not silent:
        report_warnings(notices, source.name)
    return found

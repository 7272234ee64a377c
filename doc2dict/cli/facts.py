"""`doc2dict facts`: the numbers of documents' tables, as one panel."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from doc2dict.api.conversion import Conversion, Panel
from doc2dict.cli import common, parse
from doc2dict.cli.many import Batch, parse_batch
from doc2dict.errors import OptionError
from doc2dict.readers.page_ranges import page_ranges
from doc2dict.system.whole_files import atomic_file, plain_suffix

PanelFormat = Literal["csv", "jsonl", "parquet", "xlsx"]
Statement = Literal["balance", "income", "comprehensive_income", "cash_flow", "equity"]
ENDINGS: dict[PanelFormat, str] = {name: f".{name}" for name in get_args(PanelFormat)}

FormatOption = Annotated[
    PanelFormat | None,
    typer.Option("--format", "-f", help="Default: the output file's extension, or else csv."),
]
StatementOption = Annotated[
    Statement | None, typer.Option("--statement", help="Read only this financial statement.")
]


def facts(
    inputs: parse.Inputs,
    output: common.OutputOption = None,
    format: FormatOption = None,
    statement: StatementOption = None,
    section: parse.Sections = None,
    mapping: common.MappingOption = "auto",
    reading: common.Reading = common.READING,
    running: parse.Running = parse.RUNNING,
) -> None:
    """Extract each table number with its value, unit and period.

    \b
    Examples:
      doc2dict facts 10k.html -o facts.csv
      doc2dict facts filings/ --statement income -o income.parquet
      doc2dict facts filings/ --section item7 -o discussion.jsonl --skip-existing
    """
    conversion = Conversion(
        mapping=common.mapping_of(mapping, keep_furniture=False),
        options=reading.options,
        sections=tuple(section or ()),
    )
    batch = Batch(inputs, output, conversion, *running)
    write_panel(batch, Panel(statement=statement), format, mapping)


def write_panel(batch: Batch, panel: Panel, format: PanelFormat | None, mapping: str) -> None:
    """Write the rows of every input to one file."""
    from doc2dict.writers.panel import COLUMNS, period_columns

    inputs, output = batch.inputs, None if batch.output == common.STANDARD_STREAM else batch.output
    format = _format_of(format, output)
    conversion = batch.conversion._replace(
        as_lines=True, panel=panel._replace(as_csv=format == "csv")
    )
    columns = period_columns(panel.with_pages) if panel.financials else COLUMNS
    page_ranges(conversion.options.pages)  # a slip should be told once, and not for each file
    common.protect_inputs(output, [*inputs, mapping])
    if batch.skip_existing and plain_suffix(output) != ".jsonl":
        raise OptionError("--skip-existing needs -o with a .jsonl file")
    if len(inputs) > 1 or os.path.isdir(inputs[0]) or batch.scheduler or batch.skip_existing:
        batch = batch._replace(output=output, conversion=conversion)
        parse_batch(batch, partial(_open_panel, format, columns))
    else:
        parse.write_one(conversion, inputs[0], _open_panel(format, columns, output), batch.quiet)


def _format_of(given: PanelFormat | None, output: str | None) -> PanelFormat:
    from doc2dict.writers.panel import check_parquet

    if common.is_folder(output):
        raise OptionError(f"{output}: is a folder; name one .csv, .jsonl, .parquet or .xlsx file")
    format = common.format_of(output, given, ENDINGS)
    if format in ("parquet", "xlsx") and output is None:
        raise OptionError(f"--format {format} needs an output file; add -o FILE")
    if format == "parquet":
        check_parquet()
    return format


@contextmanager
def _open_panel(
    format: PanelFormat, columns: dict[str, str], output: str | None
) -> Iterator[Callable[[str], object]]:
    from doc2dict.writers.panel import csv_header, parquet_writer

    if format in ("parquet", "xlsx"):
        from doc2dict.writers.workbook import panel_writer

        assert output is not None
        writer = parquet_writer if format == "parquet" else panel_writer
        with atomic_file(Path(output)) as stream, writer(stream, columns) as write_lines:
            yield write_lines
    else:
        with common.open_output(output) as write:
            if format == "csv":
                write(csv_header(columns))
            yield write

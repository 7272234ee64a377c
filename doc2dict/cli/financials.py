"""`doc2dict financials`: the standard lines of reports, as a row for each period."""

from typing import Annotated

import typer

from doc2dict.api.conversion import Conversion, Panel
from doc2dict.cli import common, parse
from doc2dict.cli.facts import FormatOption, write_panel
from doc2dict.cli.many import Batch

WithPages = Annotated[
    bool, typer.Option("--with-pages", help="Add a column with the page of each figure.")
]


def financials(
    inputs: parse.Inputs,
    output: common.OutputOption = None,
    format: FormatOption = None,
    with_pages: WithPages = False,
    reading: common.Reading = common.READING,
    running: parse.Running = parse.RUNNING,
) -> None:
    """Extract revenue, profit, assets and other standard figures.

    \b
    Examples:
      doc2dict financials annual-report.pdf
      doc2dict financials reports/ -o figures.csv --with-pages
    """
    batch = Batch(inputs, output, Conversion(options=reading.options), *running)
    write_panel(batch, Panel(financials=True, with_pages=with_pages), format, "auto")

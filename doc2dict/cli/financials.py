"""`doc2dict financials`: the standard lines of reports, as a row for each period."""

from typing import Annotated

import typer

from doc2dict.api.conversion import DEFAULT_TIMEOUT, Conversion, Panel
from doc2dict.cli import common, parse
from doc2dict.cli.facts import FormatOption, write_panel
from doc2dict.cli.many import Batch
from doc2dict.model.lines import ReadOptions

WithPages = Annotated[
    bool, typer.Option("--with-pages", help="Add a column with the page of each figure.")
]


def financials(
    inputs: parse.Inputs,
    output: common.OutputOption = None,
    format: FormatOption = None,
    with_pages: WithPages = False,
    pages: common.PagesOption = None,
    password: common.PasswordOption = None,
    ocr: common.OcrOption = "auto",
    language: common.LanguageOption = None,
    jobs: common.JobsOption = None,
    timeout: parse.Timeout = DEFAULT_TIMEOUT,
    skip_existing: parse.SkipExisting = False,
    scheduler: parse.Scheduler = None,
    quiet: parse.Quiet = False,
) -> None:
    """Extract revenue, profit, assets and other standard figures.

    \b
    Examples:
      doc2dict financials annual-report.pdf
      doc2dict financials reports/ -o figures.csv --with-pages
    """
    conversion = Conversion(options=ReadOptions(pages, password, 1, None, ocr, language))
    batch = Batch(inputs, output, conversion, jobs, timeout, skip_existing, scheduler, quiet)
    write_panel(batch, Panel(financials=True, with_pages=with_pages), format, "auto")

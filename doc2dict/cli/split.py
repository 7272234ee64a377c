"""`doc2dict split`."""

from typing import Annotated, Literal

import typer

from doc2dict.cli import common
from doc2dict.cli.progress import watched
from doc2dict.model.lines import ReadOptions
from doc2dict.readers.source import load_source
from doc2dict.writers.nested import to_json
from doc2dict.writers.tables import to_csv


def split(
    source: Annotated[str, typer.Argument(metavar="PDF", help="A PDF, or - for stdin.")],
    template: Annotated[
        str,
        typer.Option("--template", "-t", metavar="PATH", help="The template, in TOML or JSON."),
    ],
    output: common.OutputOption = None,
    format: Annotated[
        Literal["json", "csv"] | None,
        typer.Option("--format", "-f", help="Default: csv for a .csv output file, or else json."),
    ] = None,
    pages: common.PagesOption = None,
    password: common.PasswordOption = None,
) -> None:
    """Cut PDF pages into rows or columns by a template.

    \b
    Examples:
      doc2dict split statement.pdf --template statement.toml
      doc2dict split statement.pdf --template statement.toml -o statement.csv
    """
    # Imported here, so that listing the commands loads neither NumPy nor PDFium.
    from doc2dict.splitter import split_source
    from doc2dict.splitter.template import load_template

    common.protect_inputs(output, [source, template])
    as_csv = common.format_of(output, format, {"json": ".json", "csv": ".csv"}) == "csv"
    checked = load_template(template)
    with watched(ReadOptions(pages, password)) as options:
        snippets, warnings = split_source(load_source(common.input_of(source)), checked, options)
    if as_csv:
        rows = [snippet.get("cells", [snippet["text"]]) for snippet in snippets]
        text = to_csv(row for row in rows if any(row))
    else:
        text = to_json(snippets, indent=True)
    common.write_output(text, output)
    common.report_warnings(warnings)

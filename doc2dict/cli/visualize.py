"""`doc2dict visualize`."""

import tempfile
import webbrowser
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from doc2dict.cli import common
from doc2dict.cli.parse import Detail
from doc2dict.cli.progress import watched
from doc2dict.errors import OptionError


def visualize(
    source: Annotated[
        str,
        typer.Argument(metavar="INPUT", help="A document or a saved JSON file, or - for stdin."),
    ],
    stage: Annotated[
        Literal["tree", "lines"] | None,
        typer.Option(help="tree: the result (the default). lines: what the parser saw."),
    ] = None,
    output: common.OutputOption = None,
    open_page: Annotated[bool, typer.Option("--open", help="Show the page in a browser.")] = False,
    template: Annotated[
        str | None,
        typer.Option(
            "--template", "-t", metavar="PATH", help="Draw a template's cuts, in the lines view."
        ),
    ] = None,
    mapping: common.MappingOption = "auto",
    keep_furniture: common.KeepFurnitureOption = False,
    reading: common.Reading = common.READING,
    detail: Detail = False,
) -> None:
    """Write an HTML page that explains the parser's decisions.

    \b
    Examples:
      doc2dict visualize 10k.html --open
      doc2dict visualize report.pdf --stage lines --pages 1-10 -o lines.html
      doc2dict visualize statement.pdf --template statement.toml --open
    """
    from doc2dict.visualize import lines_view, tree_view

    if template and stage == "tree":
        raise OptionError("--template is drawn in the lines view; use --stage lines")
    if open_page and output == common.STANDARD_STREAM:
        raise OptionError("--open needs a file, not standard output")
    common.protect_inputs(output, [source, mapping, template])
    common.check_ending(output, ".html")
    with watched(reading.options) as options:
        view = partial(lines_view, template=template)
        if stage != "lines" and not template:
            view = partial(tree_view, detail=detail)
        rules = common.mapping_of(mapping, keep_furniture)
        page = view(common.input_of(source), rules, **options._asdict())
    if open_page and output is None:
        output = str(Path(tempfile.mkdtemp(prefix="doc2dict-")) / "view.html")
        common.say(f"wrote {output}")
    common.write_output(page, output)
    if open_page and output and not webbrowser.open(Path(output).resolve().as_uri()):
        common.say(f"found no browser; open {output} yourself")

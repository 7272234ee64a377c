"""`doc2dict diff`: what changed between two versions of a document."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from doc2dict.api.conversion import select
from doc2dict.api.document import Document, Section
from doc2dict.api.parsing import parse
from doc2dict.cli import common
from doc2dict.cli.parse import Indent, Sections
from doc2dict.errors import OptionError

Format = Literal["json", "markdown", "html"]
ENDINGS: dict[Format, str] = {"json": ".json", "markdown": ".md", "html": ".html"}


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A document or a saved JSON file.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The newer version, in any format.")],
    output: common.OutputOption = None,
    section: Sections = None,
    format: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="html is a redline. Default: -o's extension, or json."),
    ] = None,
    mapping: common.MappingOption = "auto",
    password: common.PasswordOption = None,
    indent: Indent = False,
) -> None:
    """Compare two versions of a document, section by section.

    \b
    Examples:
      doc2dict diff 2024.html 2025.html --section item1a -f markdown
      doc2dict diff 2024.html 2025.pdf -o redline.html
    """
    from doc2dict import comparison

    if old == new == common.STANDARD_STREAM:
        raise OptionError("only one of the two can be standard input")
    common.protect_inputs(output, [old, new, mapping])
    format = common.format_of(output, format, ENDINGS)
    names, rules = (old, new), common.mapping_of(mapping, keep_furniture=False)
    documents = [parse(common.input_of(name), rules, password=password) for name in names]
    versions = selected(documents, names, tuple(section)) if section else documents
    result = comparison.diff(versions[0], versions[1])
    title = " → ".join([Path(name).name for name in names])
    write = result.to_html if format == "html" else result.to_markdown
    common.write_output(result.to_json(indent) if format == "json" else write(title), output)
    for name, document in zip(names, documents, strict=True):
        common.report_warnings(document.warnings, name)


def selected(
    documents: list[Document], names: tuple[str, str], wanted: tuple[str, ...]
) -> list[list[Section]]:
    """A section that one version lacks was added or removed. One that both lack is an error."""
    versions: list[list[Section]] = []
    misses: list[OptionError] = []
    for name, document in zip(names, documents, strict=True):
        try:
            versions.append(select(document, wanted, name))
        except OptionError as miss:
            versions.append([])
            misses.append(miss)
    if not any(versions):
        raise misses[-1]
    for error in misses:
        common.say(f"warning: {error}")
    return versions

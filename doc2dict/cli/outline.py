"""`doc2dict outline`: the headings, as a tree in the terminal."""

from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from doc2dict.api.conversion import select
from doc2dict.api.document import Document, Section
from doc2dict.api.outline import Entry
from doc2dict.api.parsing import parse
from doc2dict.api.query import standard_names
from doc2dict.cli import common
from doc2dict.cli.parse import Sections
from doc2dict.cli.progress import watched
from doc2dict.model.blocks import Block
from doc2dict.writers.escaping import one_line
from doc2dict.writers.nested import to_json

Depth = Annotated[
    int | None, typer.Option("--depth", "-d", min=1, metavar="N", help="Show the top N levels.")
]
Detail = Annotated[bool, typer.Option("--detail", help="Show the rules behind each heading.")]
Ids = Annotated[bool, typer.Option("--ids", help="Add each section's id and size.")]
FormatOption = Annotated[
    Literal["text", "json"] | None,
    typer.Option("--format", "-f", help="Default: json for a .json output file, or else text."),
]


def outline(
    source: common.InputArgument,
    output: common.OutputOption = None,
    depth: Depth = None,
    section: Sections = None,
    ids: Ids = False,
    format: FormatOption = None,
    mapping: common.MappingOption = "auto",
    keep_furniture: common.KeepFurnitureOption = False,
    reading: common.Reading = common.READING,
    detail: Detail = False,
) -> None:
    """Show a document's headings as a tree.

    \b
    Examples:
      doc2dict outline 10k.html --depth 2
      doc2dict outline handbook.pdf --mapping handbook.toml --detail
      doc2dict outline manual.pdf --section "Setup" --ids
    """
    as_json = common.format_of(output, format, {"text": ".txt", "json": ".json"}) == "json"
    with watched(reading.options) as options:
        rules = common.mapping_of(mapping, keep_furniture)
        document = parse(common.input_of(source), rules, **options._asdict())
    parts: Sequence[Section | Document] = select(document, tuple(section or ()), source)
    entries = [entry for part in parts or [document] for entry in part.outline(depth)]
    if as_json:
        text = to_json(entries, indent=True)
    else:
        blocks = {block.id: block for block in document.blocks}
        labels = [_label(entry, blocks[entry["id"]], ids, detail) for entry in entries]
        rows = zip(_branches(entries), map(one_line, labels), strict=True)
        text = "".join([f"{branch}{label}\n" for branch, label in rows])
    common.write_output(text, output, [source, mapping])
    if not entries:
        common.say("no headings were found")
    common.report_warnings(document.warnings)


def _label(entry: Entry, heading: Block, ids: bool, detail: bool) -> str:
    parts = [heading.text]
    if names := standard_names(heading):
        parts.append(f"[{', '.join(names)}]")
    parts.append(f"p. {heading.page}")
    if ids:
        parts += [f"#{entry['id']}", f"{entry['size']:,} chars"]
    if detail and heading.rule:
        parts.append(f"({'; '.join(filter(None, [heading.rule, heading.level_rule]))})")
    return "  ".join(parts)


def _branches(headings: list[Entry]) -> list[str]:
    """The lines to draw before each heading. Going backwards tells which have a later sibling."""
    branches = []
    continues: list[bool] = []  # for each depth, whether a later heading hangs from its line
    for heading in reversed(headings):
        depth = heading["level"] - 1
        continues = (continues + [False] * (depth + 1))[: depth + 1]
        stems = "".join("│  " if later else "   " for later in continues[1:depth])
        branches.append(stems + ("├─ " if continues[depth] else "└─ ") if depth else "")
        continues[depth] = True
    return branches[::-1]

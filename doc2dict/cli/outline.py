"""`doc2dict outline`: the headings, as a tree in the terminal."""

from typing import Annotated

import typer

from doc2dict.api.parsing import parse
from doc2dict.api.query import standard_names
from doc2dict.cli import common
from doc2dict.cli.progress import watched
from doc2dict.model.blocks import Block
from doc2dict.model.lines import ReadOptions
from doc2dict.writers.escaping import one_line

Depth = Annotated[
    int | None, typer.Option("--depth", "-d", min=1, metavar="N", help="Show only N levels.")
]
Detail = Annotated[bool, typer.Option("--detail", help="Say why each is a heading, at its level.")]


def outline(
    source: common.InputArgument,
    output: common.OutputOption = None,
    depth: Depth = None,
    mapping: common.MappingOption = "auto",
    keep_furniture: common.KeepFurnitureOption = False,
    pages: common.PagesOption = None,
    password: common.PasswordOption = None,
    ocr: common.OcrOption = "auto",
    language: common.LanguageOption = None,
    detail: Detail = False,
    jobs: common.JobsOption = None,
) -> None:
    """Show a document's headings as a tree.

    \b
    Examples:
      doc2dict outline 10k.html --depth 2
      doc2dict outline handbook.pdf --mapping handbook.toml --detail
      doc2dict outline saved.json
    """
    with watched(ReadOptions(pages, password, jobs, None, ocr, language)) as options:
        rules = common.mapping_of(mapping, keep_furniture)
        document = parse(common.input_of(source), rules, **options._asdict())
    headings = [
        block
        for block in document.blocks
        if block.kind == "heading" and (depth is None or block.depth < depth)
    ]
    lines = [
        f"{branch}{one_line(_label(heading, detail))}\n"
        for branch, heading in zip(_branches(headings), headings, strict=True)
    ]
    common.write_output("".join(lines), output, [source, mapping])
    if not headings:
        common.say("no headings were found")
    common.report_warnings(document.warnings)


def _label(heading: Block, detail: bool) -> str:
    parts = [heading.text]
    if names := standard_names(heading):
        parts.append(f"[{', '.join(names)}]")
    parts.append(f"p. {heading.page}")
    if detail and heading.rule:
        parts.append(f"({'; '.join(filter(None, [heading.rule, heading.level_rule]))})")
    return "  ".join(parts)


def _branches(headings: list[Block]) -> list[str]:
    """The lines to draw before each heading. Going backwards tells which have a later sibling."""
    branches = []
    continues: list[bool] = []  # for each depth, whether a later heading hangs from its line
    for heading in reversed(headings):
        depth = heading.depth
        continues = (continues + [False] * (depth + 1))[: depth + 1]
        stems = "".join("│  " if later else "   " for later in continues[1:depth])
        branches.append(stems + ("├─ " if continues[depth] else "└─ ") if depth else "")
        continues[depth] = True
    return branches[::-1]

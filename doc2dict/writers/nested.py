"""Write blocks as the nested dictionary, and that as JSON."""

from __future__ import annotations

from typing import Any

import cython
import orjson

from doc2dict.model.blocks import Block, Tree
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.runs import Run, Style
from doc2dict.version import SCHEMA
from doc2dict.weighing import Verdict

STYLE_FLAGS = ("bold", "italic", "underline", "caps", "mono")


def metadata_dict(tree: Tree, version: str) -> dict[str, Any]:
    return {
        "parser": "doc2dict",
        "version": version,
        "schema": SCHEMA,
        "format": tree.format,
        "mapping": tree.mapping,
        "pages": tree.pages,
        **dict(sorted(tree.metadata.items())),
        "warnings": [warning._asdict() for warning in tree.warnings],
    }


def nest(blocks: list[Block], detail: bool) -> dict[int, Any]:
    """Map ids to nodes, with each block in the `contents` of the heading that encloses it."""
    top: dict[int, Any] = {}
    contents: dict[int, Any] = top
    enclosing: list[tuple[int, dict[int, Any]]] = []
    depth: cython.int = -1  # of the heading that owns `contents`
    for block in blocks:
        while block.depth <= depth:
            depth, contents = enclosing.pop()
        node = node_dict(block, detail)
        contents[block.id] = node
        if block.kind == "heading":
            enclosing.append((depth, contents))
            depth, contents = block.depth, {}
            node["contents"] = contents
    return top


@cython.ccall
def node_dict(block: Block, detail: bool) -> dict[str, Any]:
    """One block as it stands in the output, without a heading's `contents`."""
    node: dict[str, Any]
    if block.kind == "heading":
        node = {
            "title": block.text,
            "standardized_title": block.standardized_title,
            "class": block.section_class,
            "page": block.page,
        }
        if block.aliases:
            node["aliases"] = list(block.aliases)
        if block.run_in:
            node["run_in"] = True
    elif block.table is not None:
        node = {"table": table_dict(block.table), "page": block.page}
    elif block.image is not None:
        node = {"image": {"src": block.image.src, "alt": block.image.alt}, "page": block.page}
        if block.hint == "illustration":  # which plain text needs to know after a load
            node["hint"] = block.hint
    else:
        node = {block.kind: block.text, "page": block.page}
        if block.runs is not None and len(block.runs) == 1:
            only: Run = block.runs[0]
            if only.style.display:
                node["latex"] = only.style.latex
    if block.last_page > block.page:
        node["last_page"] = block.last_page
        if block.overleaf:
            node["page_breaks"] = block.page_breaks
    if block.printed_page:
        node["printed_page"] = block.printed_page
    if detail:
        _add_detail(node, block)
    return node


def furniture_dicts(blocks: list[Block], detail: bool) -> list[dict[str, Any]]:
    """What is left out of the sections always says why."""
    nodes = []
    for block in blocks:
        nodes.append(node := node_dict(block, detail))
        if block.rule:
            node["rule"] = block.rule
    return nodes


def table_dict(grid: Grid) -> dict[str, Any]:
    # Rows are copied so that editing the result leaves the document as it was.
    table: dict[str, Any] = {
        "data": [list(row) for row in grid.data],
        "header_rows": grid.header_rows,
    }
    if spans := grid.spans:
        table["spans"] = [list(span) for span in spans]
    if grid.title:
        table["title"] = grid.title
    if grid.preamble:
        table["preamble"] = grid.preamble
    if grid.footnotes:
        table["footnotes"] = [list(footnote) for footnote in grid.footnotes]
    return table


def _add_detail(node: dict[str, Any], block: Block) -> None:
    if block.runs:
        node["runs"] = [run_dict(run) for run in block.runs]
    if block.list_level:
        node["list_level"] = block.list_level
    if block.hint:
        node["hint"] = block.hint
    if block.box is not None:
        node["box"] = [round(float(edge), 2) for edge in block.box]
    if block.anchor:
        node["anchor"] = block.anchor
    node["rule"] = block.rule
    if block.level_rule:
        node["level_rule"] = block.level_rule
    if block.offsets is not None:
        node["offsets"] = list(block.offsets)
    if block.table is not None and (cells := cell_dicts(block.table)):
        node["table"]["cells"] = cells
    if block.confidence < 1:
        node["confidence"] = round(block.confidence, 2)
    if block.verdict is not None:
        node["evidence"] = evidence_dict(block.verdict)


def cell_dicts(grid: Grid) -> list[dict[str, Any]]:
    """What `data` cannot say of the cells that have text, each under its place there."""
    from doc2dict.facts.xbrl import tags_of
    from doc2dict.grids.splice import page_starts

    starts = set(page_starts(grid))
    entries = []
    for index, row in enumerate(grid.rows):
        tags = tags_of(row)
        for cell in row:
            entry = _cell_dict(cell)
            if cell is row[0] and (indent := round(cell.indent, 1)):
                entry["indent"] = indent
            if cell is row[0] and index in starts:
                entry["after_break"] = True
            if (tag := tags.get(cell.first)) is not None:
                entry["xbrl"] = tag.to_dict()
            if entry:
                entries.append({"row": index, "column": cell.first, **entry})
    return entries


def _cell_dict(cell: Cell) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if cell.start >= 0:
        entry["offsets"] = [cell.start, cell.end]
    if cell.bold:
        entry["bold"] = True
    if cell.header:
        entry["header"] = True
    if cell.confidence < 1:
        entry["confidence"] = round(cell.confidence, 2)
    if True in [run.style.script != 0 for run in cell.runs]:
        entry["runs"] = [run_dict(run) for run in cell.runs]
    return entry


def evidence_dict(verdict: Verdict) -> dict[str, Any]:
    favour, against = verdict.reasons
    return {"score": round(verdict.score, 2), "for": list(favour), "against": list(against)}


def run_dict(run: Run) -> dict[str, Any]:
    """A run's text and size, and whatever else sets it apart from plain black type."""
    style: Style = run.style
    result: dict[str, Any] = {"text": run.text, "size": round(float(style.size), 2)}
    for flag in STYLE_FLAGS:
        if getattr(style, flag):
            result[flag] = True
    if style.script:
        result["script"] = "super" if style.script > 0 else "sub"
    if style.color:
        result["color"] = f"#{style.color:06x}"
    if style.font:
        result["font"] = style.font
    if style.latex:
        result["latex"] = style.latex
    if run.link:
        result["link"] = run.link
    return result


def to_json(value: object, indent: bool = False) -> str:
    """JSON that ends with a newline. Without `indent` it is one line, fit for JSON Lines."""
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE
    return orjson.dumps(value, option=options | (orjson.OPT_INDENT_2 if indent else 0)).decode()

"""Queries and exports that work on the output dict, or on its flat list of tuples."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from doc2dict.api import query
from doc2dict.api.saved import read_blocks, read_grid
from doc2dict.errors import OptionError
from doc2dict.model.blocks import Block
from doc2dict.writers.markdown import to_markdown
from doc2dict.writers.nested import nest
from doc2dict.writers.text import INTRODUCTION_ID, to_text

Node = dict[Any, Any]
DataTuple = tuple[Any, str, Any, int, str | None, str | None]

COLUMNS = ("id", "type", "content", "level", "class", "standardized_title")
NODE_KINDS = frozenset(["title", "text", "textsmall", "table", "image"])
TABLE_PARTS = ("title", "preamble", "data", "footnotes")
WRITERS = {"markdown": to_markdown, "text": to_text}


def get_title(
    dct: Node,
    title: str | None = None,
    title_regex: str | None = None,
    title_class: str | None = None,
) -> list[tuple[Any, Node]]:
    """The (id, node) of each section with this title or standardized title, ignoring case."""
    matches = _matcher(title, title_regex, title_class, re.Pattern.match)
    return [
        (node_id, node)
        for node_id, node, _ in _walk(dct)
        if "title" in node
        and matches(
            [node["title"], node.get("standardized_title"), *node.get("aliases", ())],
            node.get("class"),
        )
    ]


def get_title_from_tuples(
    tuples_list: Sequence[DataTuple],
    title: str | None = None,
    title_regex: str | None = None,
    title_class: str | None = None,
) -> list[DataTuple]:
    """The tuples of the matching sections and of all that they hold."""
    matches = _matcher(title, title_regex, title_class, re.Pattern.search)
    found = []
    inside: int | None = None  # the depth of the matching section that is open
    for row in tuples_list:
        _, kind, content, depth, section_class, standardized_title = row
        if inside is None or depth <= inside:
            is_match = kind == "title" and matches([content, standardized_title], section_class)
            inside = depth if is_match else None
        if inside is not None:
            found.append(row)
    return found


def _matcher(
    title: str | None,
    regex: str | None,
    wanted_class: str | None,
    apply: Callable[[re.Pattern[str], str], object],
) -> Callable[[list[str | None], str | None], bool]:
    if title is not None and regex is not None:
        raise OptionError("give title or title_regex, not both")
    if title is None and regex is None and wanted_class is None:
        raise OptionError("give title, title_regex or title_class")
    pattern = query.compile_pattern(regex or "" if title is None else rf"\A{re.escape(title)}\Z")
    return lambda names, section_class: (
        wanted_class in (None, section_class)
        and any(apply(pattern, name) for name in names if name)
    )


def _contents(dct: Node, lone_id: int | None = None) -> Node:
    """The ids and nodes of a whole output, of its `document`, or of one node, which has no id."""
    contents: Node = {lone_id: dct} if dct.keys() & NODE_KINDS else dct.get("document", dct)
    return contents


def blocks_of(dct: Node) -> list[Block]:
    return read_blocks(_contents(dct, _stand_in_id(dct.get("class"))))


def _walk(dct: Node) -> Iterator[tuple[Any, Node, int]]:
    stack = [iter(_contents(dct).items())]
    while stack:
        for node_id, node in stack[-1]:
            yield node_id, node, len(stack) - 1
            if "contents" in node:
                stack.append(iter(node["contents"].items()))
                break
        else:
            stack.pop()


def convert_dict_to_data_tuples(dct: Node) -> list[DataTuple]:
    """An output or a section as (id, type, content, depth, class, standardized title) tuples."""
    rows: list[DataTuple] = []
    for node_id, node, depth in _walk(dct):
        if "title" in node:
            name = node.get("standardized_title") or None
            rows.append((node_id, "title", node["title"], depth, node.get("class"), name))
        elif "table" in node:
            parts = [(part, node["table"][part]) for part in TABLE_PARTS if part in node["table"]]
            rows += [(node_id, f"table_{part}", value, depth, None, None) for part, value in parts]
        elif (kind := "text" if "text" in node else "textsmall") in node:
            rows.append((node_id, kind, node[kind], depth, None, None))
    return rows


def convert_dict_to_columnar(dct: Node) -> list[dict[str, Any]]:
    """The same tuples as dicts."""
    return [dict(zip(COLUMNS, row, strict=True)) for row in convert_dict_to_data_tuples(dct)]


def convert_data_tuples_to_dict(
    tuples_list: Sequence[DataTuple], mapping_dict: object = None
) -> dict[str, Any]:
    """Nest tuples again. They have their depths, so the mapping is not needed."""
    blocks = _blocks(tuples_list)
    output = {"document": nest(blocks, detail=False)}
    for _, node, _ in _walk(output):
        del node["page"]  # tuples have none
    return output


def flatten_dict(
    dct: Node | None = None,
    format: str = "markdown",
    tuples_list: Sequence[DataTuple] | None = None,
) -> str:
    """An output, a section or tuples as "markdown" or "text"."""
    if format not in WRITERS:
        raise OptionError(f"format must be 'markdown' or 'text', not {format!r}")
    if tuples_list is not None:
        return WRITERS[format](_blocks(tuples_list))
    if dct is None:
        raise OptionError("give dct or tuples_list")
    return WRITERS[format](blocks_of(dct))


def _stand_in_id(section_class: str | None) -> int:
    return INTRODUCTION_ID if section_class == "introduction" else 0


def _blocks(rows: Sequence[DataTuple]) -> list[Block]:
    blocks: list[Block] = []
    tables: dict[int, dict[str, Any]] = {}  # the parts of each table, by its place in `blocks`
    for node_id, kind, content, depth, section_class, standardized_title in rows:
        block_id = _stand_in_id(section_class) if node_id is None else int(node_id)
        if kind.startswith("table_"):
            if len(blocks) - 1 not in tables or blocks[-1].id != block_id:
                blocks.append(Block(block_id, "table", "", 1))
            # Tuples do not say how many rows the header has, and a pipe table needs one.
            tables.setdefault(len(blocks) - 1, {"header_rows": 1})[kind[len("table_") :]] = content
        else:
            blocks.append(Block(block_id, "heading" if kind == "title" else kind, content, 1))
            blocks[-1].section_class = section_class or ""
            blocks[-1].standardized_title = standardized_title or ""
        blocks[-1].depth = depth
    for index, table in tables.items():
        blocks[index].table = read_grid(table)
    return blocks


get_title_from_dict = get_title
unnest_dict = convert_dict_to_data_tuples

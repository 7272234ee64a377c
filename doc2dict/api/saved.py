"""Read the nested dictionary back into blocks: the reverse of `writers.nested`."""

from __future__ import annotations

from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeVar

import orjson

from doc2dict.errors import DamagedFileError, UnsupportedFormatError, naming
from doc2dict.layout.styles import formula_style
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.cells import Grid, grid_of
from doc2dict.model.lines import Image, Notice
from doc2dict.model.runs import Run, Style
from doc2dict.version import SCHEMA
from doc2dict.weighing import Verdict
from doc2dict.writers.nested import STYLE_FLAGS

T = TypeVar("T")

LARGEST_NUMBER = 2**31 - 1  # the compiled records hold C integers
DEEPEST = 100  # sections; the parser stops well short of this
LONGEST_BLOCK = 100_000  # pages
OWN_METADATA = {"parser", "version", "schema", "format", "mapping", "pages", "warnings"}
SCRIPTS = {"super": 1, "sub": -1}


def read_saved(data: bytes, name: str) -> tuple[Tree, bool, str]:
    """Return the tree in a saved file, whether it has detail, and the version that parsed it."""
    with naming(name):
        try:
            return read_output(orjson.loads(data.removeprefix(b"\xef\xbb\xbf")))
        except orjson.JSONDecodeError as error:
            if b'}\n{"source":' in data:
                raise UnsupportedFormatError("JSON Lines; load one line at a time") from None
            raise DamagedFileError(f"not valid JSON: {error}") from None


def read_output(output: Any) -> tuple[Tree, bool, str]:
    metadata = output.get("metadata") if isinstance(output, dict) else None
    if not isinstance(metadata, dict) or "schema" not in metadata or "document" not in output:
        raise UnsupportedFormatError("JSON, but not a document that this doc2dict saved")
    if (schema := _number(metadata, "schema", 0)) > SCHEMA:
        raise UnsupportedFormatError(
            f"saved with schema {schema}, and this doc2dict reads up to {SCHEMA}; upgrade it"
        )
    mapping = None if metadata.get("mapping") is None else _field(metadata, "mapping", "")
    tree = Tree(_field(metadata, "format", ""), mapping, _number(metadata, "pages", 0))
    tree.metadata = {key: value for key, value in metadata.items() if key not in OWN_METADATA}
    for warning in _list_of(dict, metadata, "warnings"):
        page = None if warning.get("page") is None else _number(warning, "page", 0)
        code, message = _field(warning, "code", ""), _field(warning, "message", "")
        tree.warnings.append(Notice(code, message, page))
    contents: dict[Any, Any] = _field(output, "document", {})
    furniture = _list_of(dict, output, "furniture")
    tree.blocks = read_blocks(contents)
    tree.furniture = [_block(index, node) for index, node in enumerate(furniture)]
    detail = any("rule" in node for node in contents.values()) or any(
        "runs" in node for node in furniture
    )
    return tree, detail, _field(metadata, "version", "")


def read_blocks(contents: dict[Any, Any]) -> list[Block]:
    """Flatten a dict of ids and nodes."""
    blocks: list[Block] = []
    _flatten(contents, 0, blocks)
    return blocks


def _flatten(contents: dict[Any, Any], depth: int, blocks: list[Block]) -> None:
    if depth > DEEPEST:
        raise _damaged("contents")
    try:
        ids = {int(key): node for key, node in contents.items()}
    except (TypeError, ValueError):
        raise _damaged("an id") from None
    # Ids give the order, since databases and `jq -S` do not keep that of the keys.
    for block_id in sorted(ids):
        node = ids[block_id]
        if not isinstance(node, dict) or abs(block_id) > LARGEST_NUMBER:
            raise _damaged(f"node {block_id}")
        block = _block(block_id, node)
        block.depth = depth
        blocks.append(block)
        if block.kind == "heading":
            _flatten(_field(node, "contents", {}), depth + 1, blocks)
        block.end = len(blocks)


def _block(block_id: int, node: dict[str, Any]) -> Block:
    page = _number(node, "page", 1)
    if "text" in node or "textsmall" in node:
        kind = "text" if "text" in node else "textsmall"
        block = Block(block_id, kind, _field(node, kind, ""), page)
    elif "title" in node:
        block = Block(block_id, "heading", _field(node, "title", ""), page)
        block.standardized_title = _field(node, "standardized_title", "")
        block.section_class = _field(node, "class", "")
        block.aliases = tuple(_list_of(str, node, "aliases"))
        block.run_in = _field(node, "run_in", False)
    elif "table" in node:
        block = Block(block_id, "table", "", page)
        block.table = read_grid(_field(node, "table", {}))
    elif "image" in node:
        block = Block(block_id, "image", "", page)
        image: dict[str, Any] = _field(node, "image", {})
        block.image = Image(_field(image, "src", ""), _field(image, "alt", ""))
        block.hint = _field(node, "hint", "")
    else:
        raise _damaged(f"node {block_id}")
    if "last_page" in node:
        block.last_page = _number(node, "last_page", page)
        if not page <= block.last_page <= page + LONGEST_BLOCK:
            raise _damaged("last_page")
        size = len(block.text) if block.table is None else len(block.table.data)
        breaks = _list_of(int, node, "page_breaks")
        if any(a > b for a, b in pairwise([0, *breaks, size])):
            raise _damaged("page_breaks")
        block.overleaf = tuple([size - at for at in breaks])
    block.printed_page = _field(node, "printed_page", "")
    if "rule" in node:
        _read_detail(block, node)
    if latex := _field(node, "latex", ""):
        style = block.runs[0].style if block.runs else Style(0.0)
        block.runs = [Run(block.text, formula_style(style, latex, True))]
    return block


def read_grid(table: dict[str, Any]) -> Grid:
    data = _list_of(list, table, "data")
    width = len(data[0]) if data else 0
    if any(len(row) != width for row in data) or not _all_of(str, data):
        raise _damaged("a table's data")
    spans = _list_of(list, table, "spans")
    if any(len(span) != 4 for span in spans) or not _all_of(int, spans):
        raise _damaged("a table's spans")
    room = len(data) * width  # merged cells do not overlap
    for row, column, height, across in spans:
        room -= height * across
        inside = 0 <= row < row + height <= len(data) and 0 <= column < column + across <= width
        if not inside or room < 0:
            raise _damaged("a table's spans")
    header_rows = min(_number(table, "header_rows", 0), len(data))
    grid = grid_of(data, header_rows, [(span[0], span[1], span[2], span[3]) for span in spans])
    grid.title, grid.preamble = _field(table, "title", ""), _field(table, "preamble", "")
    footnotes = _list_of(list, table, "footnotes")
    if any(len(note) != 2 for note in footnotes) or not _all_of(str, footnotes):
        raise _damaged("a table's footnotes")
    grid.footnotes = [(marker, text) for marker, text in footnotes]
    if entries := _list_of(dict, table, "cells"):
        _read_cells(grid, entries)
    return grid


def _read_cells(grid: Grid, entries: list[dict[str, Any]]) -> None:
    cells = {(index, cell.first): cell for index, row in enumerate(grid.rows) for cell in row}
    breaks = set()
    for entry in entries:
        cell = cells.get((_number(entry, "row", 0), _number(entry, "column", 0)))
        if cell is None:
            continue
        if "offsets" in entry:
            cell.start, cell.end = _offsets(entry)
        cell.bold, cell.header = _field(entry, "bold", False), _field(entry, "header", False)
        cell.indent = _measure(entry, "indent", 0.0)
        cell.confidence = _measure(entry, "confidence", 1.0)
        cell.runs = [_run(run) for run in _list_of(dict, entry, "runs")]
        if "xbrl" in entry:
            cell.tags = _tag(_field(entry, "xbrl", {}))
        if _field(entry, "after_break", False):
            breaks.add(cell.row)
    start = 0  # each page's piece of a table numbers its rows afresh
    for index, row in enumerate(grid.rows if breaks else ()):
        start = index if index in breaks else start
        for cell in row:
            cell.row = index - start


def _tag(fields: dict[str, Any]) -> object:
    from doc2dict.facts.xbrl import LARGEST_SCALE, Tag

    dimensions: dict[str, str] = _field(fields, "dimensions", {})
    scale = _field(fields, "scale", 0)
    if abs(scale) > LARGEST_SCALE or not _all_of(str, [list(dimensions.values())]):
        raise _damaged("xbrl")
    try:
        end = date.fromisoformat(_field(fields, "end", "")) if "end" in fields else None
    except ValueError:
        raise _damaged("xbrl") from None
    months = _number(fields, "months", 0) if "months" in fields else None
    concept, unit = _field(fields, "concept", ""), _field(fields, "unit", "") or None
    decimal = "," if _field(fields, "decimal", "") == "," else "."
    return Tag(concept, scale, unit, end, months, tuple(sorted(dimensions.items())), decimal)


def _offsets(holder: dict[str, Any]) -> tuple[int, int]:
    offsets = _list_of(int, holder, "offsets")
    if len(offsets) != 2 or not 0 <= offsets[0] <= offsets[1] <= LARGEST_NUMBER:
        raise _damaged("offsets")
    return offsets[0], offsets[1]


def _read_detail(block: Block, node: dict[str, Any]) -> None:
    block.rule, block.level_rule = _field(node, "rule", ""), _field(node, "level_rule", "")
    block.anchor, block.hint = _field(node, "anchor", ""), _field(node, "hint", "")
    block.list_level = _number(node, "list_level", 0)
    block.runs = [_run(run) for run in _list_of(dict, node, "runs")]
    if "box" in node:
        box: list[Any] = _field(node, "box", [])
        if len(box) != 4 or not all(isinstance(edge, int | float) for edge in box):
            raise _damaged("box")
        block.box = (box[0], box[1], box[2], box[3])
    if "offsets" in node:
        block.offsets = _offsets(node)
    block.confidence = _measure(node, "confidence", 1.0)
    if "evidence" in node:
        evidence: dict[str, Any] = _field(node, "evidence", {})
        reasons = _list_of(str, evidence, "for"), _list_of(str, evidence, "against")
        block.verdict = Verdict(_measure(evidence, "score", 0.0), reasons)


def _run(run: dict[str, Any]) -> Run:
    if not isinstance(size := run.get("size"), int | float):
        raise _damaged("a run's size")
    flags = tuple([bool(run.get(flag)) for flag in STYLE_FLAGS])
    script, color = _field(run, "script", ""), _field(run, "color", "#0")
    style = _style(size, flags, script, color, _field(run, "font", ""))
    if latex := _field(run, "latex", ""):
        style = formula_style(style, latex, False)
    return Run(_field(run, "text", ""), style, _field(run, "link", ""))


@lru_cache(maxsize=1024)
def _style(size: float, flags: tuple[bool, ...], script: str, color: str, font: str) -> Style:
    try:
        rgb = int(color[1:7], 16)
    except ValueError:
        raise _damaged("a run's color") from None
    bold, italic, underline, caps, mono = flags
    return Style(size, bold, italic, underline, caps, mono, SCRIPTS.get(script, 0), rgb, font)


def _field(holder: dict[str, Any], key: str, default: T) -> T:
    """The value at `key`, which must be of the default's type."""
    value: T = holder.get(key, default)
    if type(value) is not type(default):
        raise _damaged(key)
    return value


def _number(holder: dict[str, Any], key: str, default: int) -> int:
    value = holder.get(key, default)
    if type(value) is not int or not 0 <= value <= LARGEST_NUMBER:
        raise _damaged(key)
    return value


def _measure(holder: dict[str, Any], key: str, default: float) -> float:
    value = holder.get(key, default)
    if type(value) not in (int, float):
        raise _damaged(key)
    return float(value)


def _list_of(kind: type, holder: dict[str, Any], key: str) -> list[Any]:
    if key not in holder:
        return []
    values: list[Any] = _field(holder, key, [])
    if not _all_of(kind, [values]):
        raise _damaged(key)
    return values


def _all_of(kind: type, rows: list[list[Any]]) -> bool:
    return {type(value) for row in rows for value in row} <= {kind}


def _damaged(what: str) -> DamagedFileError:
    return DamagedFileError(f"the saved document is damaged: {what} is invalid")

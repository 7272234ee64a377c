"""Write the mapping that changes one line in one way, and nothing else, for the user to paste."""

from __future__ import annotations

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import orjson

from doc2dict.lexicon.scripts import LEVELLED
from doc2dict.mappings import Mapping
from doc2dict.model.blocks import Block, Tree

Advice = dict[str, str]  # by what it does: the TOML that goes after `mapping_so_far`

LONGEST_TITLE = 250  # characters; only the emphasised start of a longer line is offered
ENOUGH = 60  # characters of a heading or of furniture by which to know it
WORDS_IN_NAME = 4
LAST_CHARACTER = "\U0010ffff"


def mapping_so_far(mapping: Mapping) -> str:
    """Return, as TOML, the mapping that is in use."""
    settings = dict(mapping.written)
    corrections = settings.pop("corrections", [])
    lines = [f"{key} = {_toml(value)}\n" for key, value in settings.items() if value != {}]
    return "".join(lines) + "".join(map(_correction, corrections))


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = [f"{_toml(str(key))} = {_toml(item)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    # JSON's strings, numbers and truths are TOML's too, but for these characters.
    return orjson.dumps(value).decode().replace("\x7f", "\\u007f").replace("\xa0", "\\u00a0")


def _correction(keys: dict[str, Any]) -> str:
    return "\n[[corrections]]\n" + "".join(f"{key} = {_toml(keys[key])}\n" for key in keys)


class _Places:
    """Tells how a correction is to name each line, given the lines in their order."""

    def __init__(self) -> None:
        self.seen: dict[int, list[str]] = defaultdict(list)  # by page, and sorted

    def add(self, page: int, text: str) -> None:
        insort(self.seen[page], _spelling(text))

    def name(self, page: int, title: str) -> dict[str, Any]:
        seen, opening = self.seen[page], _spelling(title)
        earlier = bisect_left(seen, opening + LAST_CHARACTER) - bisect_left(seen, opening)
        return {"title": title, "page": page} | ({"occurrence": earlier + 1} if earlier else {})


def _spelling(text: str) -> str:
    """Return what a correction compares of a line's start."""
    return "".join(text.split())[:LONGEST_TITLE].translate(LEVELLED)


def main_document(tree: Tree) -> list[Block]:
    """A mapping does not reach a submission's exhibits."""
    first = tree.blocks[0] if tree.blocks else None
    is_part = first is not None and first.rule == "submission_document"
    return tree.blocks[1 : first.end] if first and is_part else tree.blocks


def advise_blocks(blocks: list[Block], wanted: Iterable[Block]) -> dict[Block, Advice]:
    """Return what can be done to the headings of one document, and to its `wanted` paragraphs."""
    places, offered = _Places(), set(wanted)
    advice: dict[Block, Advice] = {}
    later = _next_headings(blocks)
    above: Block | None = None  # the last heading
    top = blocks[0].depth if blocks else 0
    for block, following in zip(blocks, later, strict=True):
        is_line = block.text and block.rule not in ("introduction", "after_run_in")
        if is_line and block.kind == "heading":
            place = places.name(block.page, block.text[:ENOUGH])
            advice[block] = _for_heading(block, place, above, top)
        elif is_line and block in offered and (title := _title_in(block)):
            # No shallower than the next heading, or it would take that one in.
            depth = max(following.depth if following else top, _depth_after(above, top))
            keys = places.name(block.page, title) | {"level": depth + 1}
            advice[block] = {"Make it a heading": _correction(keys)}
        if is_line:
            places.add(block.page, block.text)
        above = block if block.kind == "heading" else above
    return advice


def _next_headings(blocks: list[Block]) -> list[Block | None]:
    following: list[Block | None] = [None]
    for block in reversed(blocks[1:]):
        following.append(block if block.kind == "heading" else following[-1])
    return following[::-1] if blocks else []


def _depth_after(above: Block | None, top: int) -> int:
    """A new heading goes beside the one before it, but inside an item or the like."""
    if above is None:
        return top
    return above.depth + bool(above.standardized_title or above.id < 0)


def _title_in(block: Block) -> str:
    first, last = (block.runs[0], block.runs[-1]) if block.runs else (None, None)
    if first and last and first.style is not last.style:
        style = first.style
        if (style.bold or style.italic or style.underline) and len(first.text) <= LONGEST_TITLE:
            return first.text.strip()
    return block.text if len(block.text) <= LONGEST_TITLE else ""


def _for_heading(block: Block, place: dict[str, Any], above: Block | None, top: int) -> Advice:
    changes: dict[str, dict[str, Any]] = {}
    if not block.standardized_title:
        words = re.findall(r"[^\W_]+", block.text.lower())
        changes["Name it"] = {"name": " ".join(words[:WORDS_IN_NAME]) or "heading"}
    changes["Make it text"] = {"heading": False}
    if block.depth > top:
        changes["Move it out a level"] = {"level": block.depth}
    if above is not None and above.depth >= block.depth:
        changes["Move it in a level"] = {"level": block.depth + 2}
    return {label: _correction(place | keys) for label, keys in changes.items()}


def advise_furniture(furniture: Iterable[tuple[int, str]]) -> list[Advice]:
    """Return how to keep each piece of one document's furniture, given its page and its text."""
    places = _Places()
    advice: list[Advice] = []
    for page, text in furniture:
        keys = places.name(page, text[:ENOUGH]) | {"content": True}
        advice.append({"Keep it as content": _correction(keys)} if text.strip() else {})
        places.add(page, text)
    return advice

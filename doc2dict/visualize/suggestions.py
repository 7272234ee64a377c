"""Write the mapping that changes one line in one way, and nothing else, for the user to paste."""

from __future__ import annotations

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import orjson

from doc2dict.lexicon.numbering import read_number
from doc2dict.lexicon.scripts import LEVELLED
from doc2dict.lexicon.sentences import is_abbreviation
from doc2dict.mappings import Mapping
from doc2dict.model.blocks import Block, Tree

Advice = dict[str, str]  # by what it does: the TOML that goes after `mapping_so_far`

LONGEST_TITLE = 250  # characters; only the opening of a longer line is offered
ENOUGH = 60  # characters of a heading or of furniture by which to know it
WORDS_IN_NAME = 4
STOP = re.compile(r"(?<!\S)(\S+)[.:?!](?=\s)")  # a word that may end a sentence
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
    """Corrections reach only the first document: no exhibit, attachment or later file."""
    is_part = [block.rule == "submission_document" for block in tree.blocks] + [True]
    start = int(is_part[0] and bool(tree.blocks))
    return tree.blocks[start : is_part.index(True, start)]


def advise_blocks(blocks: list[Block]) -> dict[Block, Advice]:
    """Return what can be done to the headings and the paragraphs of one document."""
    places = _Places()
    advice: dict[Block, Advice] = {}
    above: Block | None = None  # the last heading
    top = blocks[0].depth if blocks else 0
    for block, (following, peers) in zip(blocks, _look_ahead(blocks, top), strict=True):
        if block.text and block.rule not in ("introduction", "after_run_in"):
            if block.kind == "heading":
                place = places.name(block.page, block.text[:ENOUGH])
                advice[block] = _for_heading(block, place, above, top, peers)
            else:
                # No shallower than the next heading, or it would take that one in.
                depth = max(following, _depth_of(block, above, top))
                advice[block] = {
                    label: _correction(places.name(block.page, title) | {"level": depth + 1})
                    for label, title in _titles_in(block).items()
                }
            places.add(block.page, block.text)
        above = block if block.kind == "heading" else above
    return advice


def _look_ahead(blocks: list[Block], top: int) -> list[tuple[int, int]]:
    """For each block, return the next heading's depth and how many later siblings are headings."""
    found, following = [], top
    counts: dict[int, int] = {}  # by depth
    for block in reversed(blocks):
        found.append((following, counts.get(block.depth, 0)))
        if block.kind == "heading":
            following = block.depth
            counts |= {following: found[-1][1] + 1, following + 1: 0}
    return found[::-1]


def _depth_of(block: Block, above: Block | None, top: int) -> int:
    """A new heading goes beside the one before it, but inside an item, or as 8.1 inside 8."""
    if above is None:
        return top
    own, outer = read_number(block.text), read_number(above.text)
    extends = own and outer and own.parts[:-1] == outer.parts
    return above.depth + bool(extends or above.standardized_title or above.id < 0)


def _titles_in(block: Block) -> dict[str, str]:
    """Offer a line's opening, which is its first sentence or what is emphasised, and the whole."""
    text, runs = block.text, block.runs or []
    start = number.end if (number := read_number(text)) else 0
    stops = (stop for stop in STOP.finditer(text, start) if not is_abbreviation(stop[1]))
    end = next((stop.end() for stop in stops), len(text))
    at = 0
    for run in runs:
        at += len(run.text)
        if at > start + 1:  # the first run after the number
            is_stressed = run.style.bold or run.style.italic or run.style.underline
            end = at if is_stressed and at + 1 < end else end
            break
    titles = dict.fromkeys(own for own in (text[:end].strip(), text) if len(own) <= LONGEST_TITLE)
    return dict(zip(("Make it a heading", "Make the whole line a heading"), titles, strict=False))


def _for_heading(
    block: Block, place: dict[str, Any], above: Block | None, top: int, peers: int
) -> Advice:
    changes: dict[str, dict[str, Any]] = {}
    if not block.standardized_title:
        words = re.findall(r"[^\W_]+", block.text.lower())
        changes["Name it"] = {"name": " ".join(words[:WORDS_IN_NAME]) or "heading"}
    changes["Make it text"] = {"heading": False}
    if block.depth > top:
        # A tree keeps the printed order, so they cannot stay in the section that it leaves.
        taken = f", and put the {peers} later section{'s' * (peers > 1)} under it" * bool(peers)
        changes[f"Move it out a level{taken}"] = {"level": block.depth}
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

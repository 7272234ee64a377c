"""Warn of a section that the form requires and the document lacks, or only points to."""

from __future__ import annotations

import re

from doc2dict.mappings.rules import Mapping
from doc2dict.model.blocks import Block
from doc2dict.model.lines import Notice

LONGEST_POINTER = 900  # characters: a section with more says something of its own
MOST_PARAGRAPHS = 4
PLACE = r"(?:\b(?:pages?|items?|notes?|exhibits?) (?:[a-z] ?[-–] ?)?\d|proxy statement)"
POINTER = re.compile(
    r"^(?:see|refer to|please see|reference is made)\b"
    r"|incorporated? (?:\w+ ){0,6}by (?:this )?reference"
    rf"|^[^.]{{0,300}}?\b(?:in|on|under|at) [^.]{{0,80}}?{PLACE}"  # in the opening sentence
    r"|(?:set forth|included|contained|appears?|found|presented|listed|filed|submitted|begins?)"
    rf" (?:\w+ ){{0,3}}(?:in|on|under|at|as) .{{0,80}}?"
    rf"(?:{PLACE}|note|section|(?<!this )annual report)"
)


def check_sections(blocks: list[Block], start: int, mapping: Mapping) -> list[Notice]:
    """Check the blocks of one document, which begin at index `start`."""
    notices: list[Notice] = []
    present: set[str] = set()
    for at in range(start, len(blocks)):
        block = blocks[at]
        name = block.standardized_title
        if name:
            present.update((name, *block.aliases))
            if (name in mapping.expected or name in mapping.captions) and is_pointer(blocks, at):
                message = f"{name} only points to somewhere else"
                notices.append(Notice("pointer_item", message, block.page))
    for name in mapping.expected:
        if name not in present:
            message = f"{name} was not found, though a {mapping.name} usually has it"
            notices.append(Notice("missing_item", message))
    return notices


def is_pointer(blocks: list[Block], at: int) -> bool:
    body = blocks[at + 1 : min(blocks[at].end, at + 2 + MOST_PARAGRAPHS)]
    if not 0 < len(body) <= MOST_PARAGRAPHS or any(b.kind in ("table", "heading") for b in body):
        return False
    text = " ".join(block.text for block in body)
    return len(text) <= LONGEST_POINTER and POINTER.search(text.lower()) is not None

"""A list of headings with what a reader needs to choose among them."""

from __future__ import annotations

from itertools import accumulate
from typing import TypedDict

from doc2dict.model.blocks import Block
from doc2dict.writers.text import BETWEEN_BLOCKS, block_text


class Entry(TypedDict):
    id: int
    title: str
    standardized_title: str
    level: int  # 1 for the outermost headings of the outline
    page: int
    last_page: int
    size: int  # characters of plain text, its subsections included


def outline(blocks: list[Block], stretch: range, depth: int | None) -> list[Entry]:
    own = blocks[stretch.start : stretch.stop]
    sizes = (len(text) + len(BETWEEN_BLOCKS) if text else 0 for text in map(block_text, own))
    before = list(accumulate(sizes, initial=0))
    top = own[0].depth if own else 0
    entries = []
    for at, block in enumerate(own):
        if block.kind == "heading" and (depth is None or block.depth - top < depth):
            end = block.end - stretch.start
            entries.append(
                Entry(
                    id=block.id,
                    title=block.text,
                    standardized_title=block.standardized_title,
                    level=block.depth - top + 1,
                    page=block.page,
                    last_page=max([inner.last_page for inner in own[at:end]]),
                    size=max(before[end] - before[at] - 1, 0),
                )
            )
    return entries

"""Tell the differences that only come of where pages break and how tables are set."""

from __future__ import annotations

import re
from collections import Counter

from doc2dict.comparison.alignment import Gap
from doc2dict.comparison.passages import Passage, is_contents
from doc2dict.lexicon.amounts import SIGNS
from doc2dict.lexicon.sentences import has_letter, letters
from doc2dict.model.blocks import Tree
from doc2dict.writers.text import block_text

CELL_END = re.compile(r"\n| \| ")
FIGURE = re.compile(rf"\d[,.]\d|[{SIGNS}] ?\(?\d|\d ?%")
NEAR = 6  # words from a cell's edge


class Typesetting:
    def __init__(self, trees: list[Tree]) -> None:
        self.is_converted = len({tree.format for tree in trees}) > 1
        # What a page repeats is furniture only where it keeps its place, so the other may have it
        # in its text. So with a list of contents, a table's units and a picture's label.
        texts = [block.text for tree in trees for block in tree.furniture if block.rule != "struck"]
        for block in (block for tree in trees for block in tree.blocks):
            if is_contents(block):
                texts += [block.text, *CELL_END.split(block_text(block))]
            elif block.table is not None:
                texts.append(block.table.preamble)
            elif block.image is not None:
                texts.append(block.image.alt)
        self.repeated = {letters(text) for text in texts if has_letter(text)} | {""}

    def real_gaps(self, gaps: list[Gap], old: Passage, new: Passage) -> list[Gap]:
        gaps = [gap for gap in gaps if not self.is_repeat(*texts_of(gap, old, new))]
        return without_reflow(gaps, old, new) if self.is_converted else gaps

    def is_repeat(self, removed: str, added: str) -> bool:
        lines = set(map(letters, CELL_END.split(removed or added)))  # a lone sign has no letters
        return not (removed and added) and any(lines) and lines <= self.repeated


def texts_of(gap: Gap, old: Passage, new: Passage) -> tuple[str, str]:
    return old.text(gap.start, gap.end), new.text(gap.new_start, gap.new_end)


def without_reflow(gaps: list[Gap], old: Passage, new: Passage) -> list[Gap]:
    """Drop the gaps in tables that undo each other: formats read a wrapped cell in other orders."""
    words = {
        gap: (old.keys[gap.start : gap.end], new.keys[gap.new_start : gap.new_end])
        for gap in gaps
        if is_tabular(old, gap.start, gap.end) or is_tabular(new, gap.new_start, gap.new_end)
    }
    balance: Counter[str] = Counter()
    for removed, added in words.values():
        balance.update(added)
        balance.subtract(removed)
    undone = {
        gap
        for gap, (removed, added) in words.items()
        if not any(balance[key] for key in removed + added)
        and not any(map(FIGURE.search, texts_of(gap, old, new)))
    }
    return [gap for gap in gaps if gap not in undone]


def is_tabular(passage: Passage, start: int, end: int) -> bool:
    return " | " in passage.text(max(start - NEAR, 0), min(end + NEAR, len(passage.keys)))

"""Tie each footnote to the raised mark that refers to it."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from doc2dict.lexicon.scripts import BASE, LEVELLED, SUPERSCRIPTS
from doc2dict.model.blocks import Block
from doc2dict.model.runs import Run

_OPENING_MARK = re.compile(rf"(\d{{1,3}}|[{SUPERSCRIPTS}]{{1,3}}|[*†‡§]{{1,3}})[.)]? ?(?=\D)")
# Of a note that a link leads to: its mark, and the arrow that leads back.
_LABEL = re.compile(
    rf"(?:[(\[]?(?:\d{{1,3}}|[{SUPERSCRIPTS}]{{1,3}}|[*†‡§•])[.)\]]? |[a-z]\. )?(?:[\^↑] )?"
)


class Footnotes:
    """A note that nothing refers to is left as it is, since GitHub would not show it."""

    def __init__(self, blocks: list[Block]) -> None:
        self.marks: dict[Run, str] = {}  # "[^1]", for a run that refers to a note
        self.notes: dict[Block, tuple[str, int]] = {}  # a note's label, and where its text starts
        waiting: dict[str, tuple[Run, int]] = {}  # by its mark, with the last page for its note
        linked: dict[str, list[Run]] = {}  # by the anchor that they lead to
        self.used: Counter[str] = Counter()
        for block in blocks:
            runs = block.runs
            if not runs or block.kind == "heading":
                continue
            is_note = block.hint == "footnote" or runs[0].style.script > 0
            citing = linked.pop(block.anchor, None)
            if citing and (match := _LABEL.match(block.text)) and (match[0] or block.list_level):
                self._tie(citing, block, citing[0].text.strip(" []()"), match.end())
            elif is_note and (match := _OPENING_MARK.match(block.text)):
                run, last_page = waiting.pop(match[1].translate(LEVELLED), (None, 0))
                if run is not None and (block.page <= last_page or run.link):
                    self._tie([run], block, match[1], match.end())
            elif len(runs) > 1 and "\n" not in block.text:
                for before, run in pairwise(runs):
                    if run.style.script > 0 and (run.link or not BASE.search(before.text[-5:])):
                        waiting[run.text.strip().translate(LEVELLED)] = run, block.last_page
                        if run.link.startswith("#") and run.link != "#":
                            linked.setdefault(run.link[1:], []).append(run)

    def _tie(self, citing: list[Run], note: Block, mark: str, start: int) -> None:
        name = mark.translate(LEVELLED) if mark.isalnum() else "note"
        self.used[name] += 1
        label = f"[^{name}]" if self.used[name] == 1 else f"[^{name}-{self.used[name]}]"
        self.marks.update(dict.fromkeys(citing, label))
        self.notes[note] = label, start

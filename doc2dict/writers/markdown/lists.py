"""Write list items, nested and numbered, with their further paragraphs."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from doc2dict.lexicon.markers import DOTS
from doc2dict.lexicon.numbering import read_number
from doc2dict.lexicon.sentences import is_bulleted
from doc2dict.model.blocks import Block
from doc2dict.model.runs import Run, slice_runs
from doc2dict.writers.markdown.inline import paragraph

# Dashes and asterisks are bullets only where the reader saw a list.
_BULLET = re.compile(rf"[{DOTS}]\s*(?=\S)")
_NUMBERED = re.compile(r"([1-9][0-9]{0,8})([.)])\s+")
_LIST_MARKER = re.compile(rf"{_BULLET.pattern}|[-–—*]\s+|{_NUMBERED.pattern}")


class _Open(NamedTuple):
    width: int  # of its marker
    due: str  # the marker that its next item should have
    marked: bool  # its last item was printed with a bullet, a number or a letter


class OpenLists:
    """The lists that are open, outermost first."""

    def __init__(self, marks: Mapping[Run, str]) -> None:
        self.open: list[_Open] = []
        self.marks = marks

    def close(self) -> None:
        self.open.clear()

    def indent_for(self, block: Block) -> str:
        """The indent that keeps a block inside its item, if it is a further part of one."""
        level = block.list_level
        if not 0 < level <= len(self.open) or not self.open[level - 1].marked or _has_marker(block):
            return ""
        del self.open[level:]
        return " " * sum([entry.width for entry in self.open])

    def item(self, block: Block, following: Block | None) -> tuple[str, str] | None:
        """The line ends that go before a list item, and the item; or None if it is no item."""
        match = (_LIST_MARKER if block.list_level else _BULLET).match(block.text)
        if not (match or block.list_level):
            match = self._in_series(block, following)
        if not (match or block.list_level) or "\n" in block.text:
            return None
        level = min(max(block.list_level, 1) - 1, len(self.open))
        due = self.open[level].due if level < len(self.open) else ""
        marker, after, skip = "- ", "- ", match.end() if match else 0
        if match and match.lastindex:
            numbered = f"{match[1]}{match[2]} "
            if due in ("", "- ", numbered):
                marker, after = numbered, f"{int(match[1]) + 1}{match[2]} "
            else:
                skip = 0  # Markdown would renumber it, so its number stays text
        # A list that starts past 1 cannot interrupt the paragraph above it.
        tight = marker == due or (bool(self.open) and not due and marker in ("- ", "1. ", "1) "))
        del self.open[level:]
        indent = " " * sum([entry.width for entry in self.open])
        self.open.append(_Open(len(marker), after, bool(match) or _has_marker(block)))
        runs = slice_runs(block.runs or [], skip, len(block.text))
        text = paragraph(block.text[skip:], runs, self.marks)
        if text.startswith(("[ ]", "[x]", "[X]")):  # GitHub would draw a check box
            text = "\\" + text
        return "\n" if tight else "\n\n", indent + marker + text

    def _in_series(self, block: Block, following: Block | None) -> re.Match[str] | None:
        """Paragraphs that were only typed with their numbers are a list if those count up."""
        match = _NUMBERED.match(block.text)
        if match is None or (self.open and self.open[0].due == f"{match[1]}{match[2]} "):
            return match
        after = f"{int(match[1]) + 1}{match[2]} "
        goes_on = following is not None and following.kind != "heading"
        return match if goes_on and following and following.text.startswith(after) else None


def _has_marker(block: Block) -> bool:
    text = block.text
    if not text or block.hint == "code":
        return False
    return bool(is_bulleted(text) or _LIST_MARKER.match(text) or read_number(text))

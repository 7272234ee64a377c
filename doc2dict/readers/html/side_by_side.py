"""Join lines that stand side by side, such as a clause's number and its text, into one."""

from __future__ import annotations

from doc2dict.model.lines import Line
from doc2dict.model.runs import Run

LONGEST_LABEL = 40  # characters: anything longer is a column of its own


def can_join(left: Line, right: Line) -> bool:
    if left.hint == "code" or right.hint == "code":
        return False
    return bool(left.runs and right.runs) and left.page == right.page


def join(left: Line, right: Line, space: str = " ") -> None:
    """Add the right line to the left one."""
    last: Run = left.runs[-1]
    first: Run = right.runs[0]
    last.text += space
    if last.style is first.style and last.link == first.link:
        last.text += first.text
        left.runs += right.runs[1:]
    else:
        left.runs += right.runs
    left.text = left.text + space + right.text
    left.anchors += right.anchors
    left.declared_level = left.declared_level or right.declared_level
    left.gap = max(left.gap, right.gap)
    if left.align != right.align or left.align == "right":
        left.align = "left"


def join_beside(lines: list[Line], at: int) -> int:
    """Join a short line to the one after it. Return how many lines that took away."""
    left, right = lines[at], lines[at + 1]
    if len(left.text) > LONGEST_LABEL or left.declared_level or not can_join(left, right):
        return 0
    if right.declared_level and len(left.text.split()) > 1:
        return 0
    join(left, right)
    del lines[at + 1]
    return 1

"""Find the phrases that carry on the one above them, by their place alone.

Reading order must not cut through a paragraph, and a table must not take in running text.
"""

from __future__ import annotations

import cython

from doc2dict.layout.rows import Phrase, top_down
from doc2dict.model.geometry import Word

# As shares of the type's size.
FULL_LINE = cython.declare(cython.double, 9.0)  # the least width of a line of running text
WIDE_LEADING = cython.declare(cython.double, 1.7)
WIDEST_LEADING = cython.declare(cython.double, 2.4)  # double spacing

UNEVEN = cython.declare(cython.double, 1.3)  # a step so much longer ends a paragraph
FEWEST_LINES = cython.declare(cython.int, 3)  # of running text
MOST_NEARBY = cython.declare(cython.int, 40)  # phrases that are searched for the one above


def mark_wrapped(phrases: list[Phrase]) -> None:
    """Set each phrase's `wrapped` and, in running text, its `paragraph`."""
    ordered: list[Phrase] = top_down(phrases, True)
    stacks: list[list[Phrase] | None] = [None] * len(ordered)  # at the index of their last line
    index: cython.Py_ssize_t
    for index in range(1, len(ordered)):
        at: cython.Py_ssize_t = _index_above(ordered, index)
        if at < 0:
            continue
        above: Phrase = ordered[at]
        below: Phrase = ordered[index]
        stack: list[Phrase] | None = stacks[at]
        leading: float = (WIDEST_LEADING if _starts_lower(below) else WIDE_LEADING) * above.size
        if stack is not None:
            leading = UNEVEN * (above.baseline - stack[-2].baseline)
        if _runs_on(above, below, leading):
            below.wrapped = _starts_lower(below)
            stack = stack or [above]
            stack.append(below)
            stacks[at], stacks[index] = None, stack
    for stack in stacks:
        if stack is not None and _is_running_text(stack):
            above = stack[0]
            for below in stack:
                below.wrapped, below.paragraph = below is not above, above.order


@cython.cfunc
def _index_above(phrases: list[Phrase], index: cython.Py_ssize_t) -> cython.Py_ssize_t:
    below: Phrase = phrases[index]
    at: cython.Py_ssize_t
    for at in range(index - 1, max(index - MOST_NEARBY, -1), -1):
        above: Phrase = phrases[at]
        if below.baseline - above.baseline > WIDEST_LEADING * below.size:
            break
        if above.overlaps(below) and below.baseline - above.baseline > 0.5 * below.size:
            return at
    return -1


@cython.cfunc
def _starts_lower(phrase: Phrase) -> cython.bint:
    """Tell a small letter, or a letter of a script that has no capitals."""
    word: Word = phrase.words[0]
    first: cython.Py_UCS4 = word.text[0]
    return first.isalpha() and not first.isupper()


@cython.cfunc
def _runs_on(above: Phrase, below: Phrase, leading: float) -> cython.bint:
    width: float = above.right - above.left
    if above.kind != "text" or below.baseline - above.baseline > leading:
        return False
    if abs(below.size - above.size) > 0.1 * above.size:
        return False
    if _starts_lower(below):
        return width > FULL_LINE * above.size or len(above.words) > 1
    full: cython.bint = above.wrapped and above.ending()[-1] not in ".:"  # as beside a figure
    return width > FULL_LINE * above.size and (full or width > 0.6 * (below.right - below.left))


@cython.cfunc
def _is_running_text(lines: list[Phrase]) -> cython.bint:
    """In a stack of labels, few lines go on with a sentence or are justified."""
    first: Phrase = lines[0]
    above: Phrase = first
    right: float = first.right
    going: cython.int = 0
    for line in lines[1:]:
        justified: cython.bint = abs(line.right - right) + abs(line.left - above.left) < 0.5
        going += 2 if line.wrapped else justified and line.opening() != above.opening()
        right, above = max(right, line.right), line
    wide: cython.bint = right - first.left > FULL_LINE * first.size
    return wide and len(lines) >= FEWEST_LINES and 3 * going >= 2 * (len(lines) - 1)

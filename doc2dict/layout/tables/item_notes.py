"""Tell the lines that describe an invoice's item from the labels of the rows that follow."""

from __future__ import annotations

from itertools import pairwise

from doc2dict.layout.rows import Phrase, Row

# Steps from one baseline to the next, in type sizes.
FARTHEST_NOTE = 2.2
SET_OFF = 0.25  # how much longer the step to the next item is than those among its notes


def find_notes(strips: list[Row], figures: list[set[int]]) -> set[int]:
    """Return the lines without figures that hang from the item above them.

    They do where space sets the next item off, or where most items have such lines and they could
    not be labels: they stand in a later column, or in quieter type.
    """
    items = [index for index, found in enumerate(figures) if found - {0}]
    if not items or len(items) == len(strips):
        return set()
    sure: list[range] = []
    likely: list[range] = []
    for item, following in pairwise([*items, len(strips)]):
        lines, above = _hanging(strips, item, following)
        if above is None:
            continue
        if following == len(strips):
            set_off = len(sure) > len(likely)
        else:
            longest = max([_step(strips, index) for index in lines])
            set_off = longest + SET_OFF < _step(strips, lines.stop) and items[0] < 2
        if set_off:
            sure.append(lines)
        elif above.first > strips[item].at(0).first or _is_quieter(strips[item + 1].at(0), above):
            likely.append(lines)
    usual = 2 * (len(sure) + len(likely)) > len(items)
    return {index for lines in (sure + likely if usual else sure) for index in lines}


def _hanging(strips: list[Row], item: int, end: int) -> tuple[range, Phrase | None]:
    """Return the lone lines straight under one of an item's texts, and that text."""
    above: Phrase | None = None
    stop = item + 1
    while stop < end and len(strips[stop].phrases) == 1 and _step(strips, stop) < FARTHEST_NOTE:
        note = strips[stop].at(0)
        text = above or next((p for p in strips[item].phrases if p.first == note.first), None)
        if text is None or text.kind != "text" or note.left < text.left - 1:
            break
        if note.bold or note.ending().endswith(":"):
            break
        above, stop = text, stop + 1
    return range(item + 1, stop), above


def _step(strips: list[Row], index: int) -> float:
    return (strips[index].baseline - strips[index - 1].baseline) / strips[index].size


def _is_quieter(note: Phrase, item: Phrase) -> bool:
    lighter = note.words[0].style.color > item.words[0].style.color
    return item.bold or lighter or note.size < item.size - 0.4

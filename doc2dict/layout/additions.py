"""Set the text of a field or a typed note on its page, as if it had been printed there."""

from __future__ import annotations

import textwrap
from bisect import bisect_left

from doc2dict.layout.styles import plain_style
from doc2dict.lexicon.markers import TICK_BOXES
from doc2dict.model.geometry import Page, Word
from doc2dict.model.runs import Box

# As shares of the type's size.
LETTER = 0.5  # the width of an average one
LEADING = 1.15
USUAL_SIZE = 10.0  # points, where a field leaves the size to its viewer
MOST_NEARBY = 300  # words about level with an addition that are looked at


def typed_words(text: str, box: Box, size: float) -> list[Word]:
    """Lay a text out in a box. It is squeezed to fit, so that it stays out of other columns."""
    top, left, bottom, right = box
    size = size if 1 < size < 100 else USUAL_SIZE
    rows = [" ".join(row.split()) for row in text.splitlines() if row.strip()]
    if not rows:
        return []
    if bottom - top < 2 * LEADING * size:
        rows = [" ".join(rows)]
    else:
        letters = max(int((right - left) / (LETTER * size)), 1)
        rows = [
            piece
            for row in rows
            for piece in textwrap.wrap(row, letters, break_long_words=False, break_on_hyphens=False)
        ]
    size = max(min(size, round((bottom - top) / (LEADING * len(rows) - 0.3))), 4)
    if bottom - top < 3 * size and len(rows) == 1:
        top = (top + bottom - size) / 2
    style = plain_style(float(size))
    margin = min(2.0, (right - left) / 10)
    words = []
    for row in rows:
        step = min(LETTER * size, (right - left - 2 * margin) / len(row))
        x = left + margin
        for part in row.split():
            end = x + step * len(part)
            words.append(Word(part, style, top, x, top + size, end, top + 0.8 * size, 0, True))
            x = end + step
        top += LEADING * size
    return words


def add_words(page: Page, texts: list[list[Word]]) -> None:
    """Put each text after the word that it follows to the eye, and over the blank that it fills."""
    printed = sorted(page.words, key=lambda word: word.baseline)
    baselines = [word.baseline for word in printed]
    after: dict[Word | None, list[Word]] = {}
    shown = [
        text for text in texts if text and 0 < text[0].bottom < page.height + text[0].style.size
    ]
    for text in sorted(shown, key=lambda text: text[0].left):
        first = text[0]
        start = bisect_left(baselines, first.baseline - 0.6 * first.style.size)
        end = bisect_left(baselines, first.baseline + 0.6 * first.style.size)
        level = printed[start : min(end, start + MOST_NEARBY)]
        for word in level:
            if word.text.endswith(("__", "...")) and word.left - 5 < first.left < word.right:
                _erase_blank(word, first.left)
        before = [word for word in level if word.left <= first.left]
        label = max(before, key=lambda word: word.left, default=None)
        if label is None and start:
            label = _label_above(printed[max(start - MOST_NEARBY, 0) : start], first)
        # A box that opens a row is drawn, as it were, with the text that it stands for.
        opens = level and not before and first.text in TICK_BOXES
        owner = min(level, key=lambda word: word.left) if opens else label
        for word in text:
            word.chunk = owner.chunk if owner else 0
        first.spaced = True
        after.setdefault(label, []).extend(text)
    if after:
        words = after.get(None, [])
        for word in page.words:
            words += [word, *after.get(word, ())]
        page.words = [word for word in words if word.text]


def _label_above(above: list[Word], value: Word) -> Word:
    """Return the end of the text that starts over a value, or else the last word above it."""
    reach = 3 * value.style.size
    for word in reversed(above):
        if value.baseline - word.baseline < reach and abs(word.left - value.left) < reach / 3:
            return [other for other in above if other.chunk == word.chunk][-1]
    return above[-1]


def _erase_blank(word: Word, start: float) -> None:
    """Take the underscores or dots off a word such as "Name:______"."""
    text = word.text.rstrip("_.")
    word.right = min(word.left + LETTER * word.style.size * len(text), max(start - 1, word.left))
    word.text = text

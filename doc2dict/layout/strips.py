"""Gather words into strips, and strips into rows.

A page has some fifty times fewer strips than characters, and the rest of layout works on them.
"""

from __future__ import annotations

from typing import Any

import cython

from doc2dict.layout.words import is_right_to_left, join_row
from doc2dict.model.geometry import Word, turn_word
from doc2dict.model.lines import Line

# As shares of the type's size.
WIDEST_SPACE = cython.declare(cython.double, 0.75)  # any wider gap may be a gutter
SAME_ROW = cython.declare(cython.double, 0.55)  # a superscript rises less, the next row drops more
HIGHEST_MARK = cython.declare(cython.double, 0.75)  # small type that touches its word
DROP_CAP = cython.declare(cython.double, 1.9)
FAR_APART = cython.declare(cython.double, 10.0)


@cython.no_gc
@cython.cclass
class Strip:
    """Words that were drawn one after another along a baseline, or a table, which is a `line`.

    `size` and `baseline` are those of its main text. `order` rises in drawing order.
    """

    def __init__(self, top: float, left: float, bottom: float, right: float, order: int) -> None:
        self.words: list[Word] = []
        self.line: Line | None = None
        self.top, self.left, self.bottom, self.right = top, left, bottom, right
        self.baseline = top
        self.size = 0.0
        self.order = order
        self.letters = 0

    def add(self, word: Word) -> None:
        length: cython.int = len(word.text)
        size: float = word.style.size
        if _leads(size, length, self):
            self.size, self.baseline = size, word.baseline
            self.top, self.bottom = word.top, word.bottom
        self.left, self.right = min(self.left, word.left), max(self.right, word.right)
        self.letters += length
        self.words.append(word)

    def absorb(self, other: Strip) -> None:
        if _leads(other.size, other.letters, self):
            self.size, self.baseline = other.size, other.baseline
            self.top, self.bottom = other.top, other.bottom
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.letters += other.letters
        self.words += other.words


@cython.cfunc
@cython.inline
def _leads(size: float, letters: cython.int, strip: Strip) -> cython.bint:
    """Tell whether new text sets a strip's size: it is larger, or follows a mere bullet."""
    if size > strip.size:
        return letters > 1 or strip.letters <= 3
    if size == strip.size or strip.letters != 1 or letters <= 2 or size <= 0.72 * strip.size:
        return False
    first: Word = strip.words[0]
    return not first.text.isupper()  # a capital may lead into small capitals


def sort_by(items: Any, keys: Any) -> Any:
    """Sort by a parallel list of numbers. Equal items keep their order."""
    if len(items) < 2:
        return list(items)
    return [items[index] for index in sorted(range(len(keys)), key=keys.__getitem__)]


def usual_size(strips: list[Strip]) -> float:
    """Return the size in which most of the letters are set."""
    strip: Strip
    letters: dict[float, int] = {}
    size: float = 0.0
    count: cython.Py_ssize_t = 0
    for strip in strips:
        if strip.letters and strip.size != size:
            letters[size] = letters.get(size, 0) + count
            size, count = strip.size, 0
        count += strip.letters
    if not count:
        return 10.0
    if len(letters) == 1:  # only the empty stretch that the count began with
        return size
    letters[size] = letters.get(size, 0) + count
    count = 0
    for other, total in letters.items():
        if total > count:
            size, count = other, total
    return size


def top_down(strips: list[Strip], by_baseline: bool) -> list[Strip]:
    """Sort strips by their tops or their baselines. Most pages are drawn in that order."""
    strip: Strip
    last: float = -1e30
    for strip in strips:
        place: float = strip.baseline if by_baseline else strip.top
        if place < last:
            keys = [strip.baseline if by_baseline else strip.top for strip in strips]
            ordered: list[Strip] = sort_by(strips, keys)
            return ordered
        last = place
    return strips


def make_strips(words: list[Word]) -> list[Strip]:
    """Gather the upright words, given in drawing order."""
    strips: list[Strip] = []
    strip: Strip = Strip(0, 0, 0, 0, 0)
    word: Word
    for word in words:
        if word.angle:
            continue
        if strip.letters == 1:
            _shrink_drop_cap(strip, word)
        if not strip.letters or not _continues(strip, word):
            strip = Strip.__new__(Strip)  # a third of the cost of a call
            strip.words, strip.line, strip.order = [], None, word.chunk
            strip.left, strip.right, strip.size, strip.letters = word.left, word.right, 0.0, 0
            strips.append(strip)
        strip.add(word)
    return strips


@cython.cfunc
def _continues(strip: Strip, word: Word) -> cython.bint:
    size: float = max(strip.size, word.style.size)
    rise: float = (strip.baseline - word.baseline) / size
    if abs(rise) > SAME_ROW:
        touches: cython.bint = abs(word.left - strip.right) < 0.1 * size
        return touches and 0 < rise < HIGHEST_MARK and word.style.size < 0.8 * size
    reach: float = WIDEST_SPACE * min(size, 1.3 * min(strip.size, word.style.size))
    last: Word = strip.words[-1]
    if word.left < last.left - size and word.right > strip.left + size:
        # Back over what is drawn: another text, unless the row reads from right to left.
        return is_right_to_left(word.text[0]) or is_right_to_left(last.text[0])
    return word.left - strip.right < reach and strip.left - word.right < reach


@cython.cfunc
def _shrink_drop_cap(strip: Strip, word: Word) -> None:
    """Make a large initial, sunk into its paragraph, an ordinary first letter of `word`."""
    initial: Word = strip.words[0]
    size: float = word.style.size
    if (
        strip.size > DROP_CAP * size
        and initial.text.isupper()
        and strip.top < word.baseline < strip.baseline - 0.5 * size
        and -size < word.left - strip.right < 1.5 * size
    ):
        initial.style, initial.baseline = word.style, word.baseline
        initial.top, initial.bottom, initial.right = word.top, word.bottom, word.left
        strip.words, strip.letters, strip.size = [], 0, 0.0
        strip.add(initial)


def make_rows(strips: list[Strip]) -> list[Strip]:
    """Merge the strips of one column into rows, from the top down, with words left to right."""
    strip: Strip
    row: Strip = Strip(0, 0, 0, 0, 0)
    rows: list[Strip] = []
    for strip in top_down(strips, True):
        if row.letters and strip.letters and _shares_row(row, strip):
            row.absorb(strip)
        else:
            row = strip
            rows.append(row)
    for row in rows:
        _sort_words(row)
        _settle_size(row)
    return rows


@cython.cfunc
def _shares_row(row: Strip, strip: Strip) -> cython.bint:
    smaller: float = min(row.size, strip.size)
    drop: float = strip.baseline - row.baseline
    if drop > SAME_ROW * min(max(row.size, strip.size), 1.6 * smaller):
        return False
    shared: float = min(row.right, strip.right) - max(row.left, strip.left)
    if shared < -FAR_APART * smaller and max(row.size, strip.size) > DROP_CAP * smaller:
        return False  # a title at one margin, and small print at the other
    if shared < smaller:
        return True
    # It lies within the row's extent: it belongs there if it fills a gap between the words.
    word: Word
    other: Word
    covered: float = 0.0
    for other in strip.words[:3]:
        for word in row.words[:200]:
            covered += max(min(word.right, other.right) - max(word.left, other.left), 0.0)
    return covered < 1.5 * smaller


@cython.cfunc
def _settle_size(row: Strip) -> None:
    """A number or a run-in heading in slightly larger type does not set the size of its row."""
    word: Word
    smaller: cython.int = 0
    size: float = 0.0
    for word in row.words:
        if 0.75 * row.size < word.style.size < row.size and not word.text.isupper():
            smaller += len(word.text)
            size = max(size, word.style.size)
    if 2 * smaller > row.letters:
        row.size = size


@cython.cfunc
def _sort_words(row: Strip) -> None:
    word: Word
    left: float = -1e30
    for word in row.words:
        if word.left < left:
            row.words = sort_by(row.words, [word.left for word in row.words])
            return
        left = word.left


@cython.cfunc
def _is_one_row(words: list[Word]) -> cython.bint:
    """Tell upright words that were drawn along one baseline from the left, as most cells are."""
    word: Word
    before: Word | None = None
    for word in words:
        if word.angle:
            return False
        if before is not None and (word.baseline != before.baseline or word.left < before.left):
            return False
        before = word
    return True


def join_words(words: list[Word], separator: str = " ") -> str:
    """Return the text of a cell or any small area, with `separator` between its rows.

    The words come in drawing order, and may be turned, overlap or read from right to left.
    """
    word: Word
    if len(words) == 1:
        word = words[0]
        return word.text
    if _is_one_row(words):
        return join_row(words)
    by_angle: dict[int, list[Word]] = {}
    for word in words:
        by_angle.setdefault(word.angle, []).append(
            turn_word(word, word.angle) if word.angle else word
        )
    rows = [row for same in by_angle.values() for row in make_rows(make_strips(same))]
    return separator.join([join_row(row.words) for row in rows])

"""Phrases, and the printed rows that they make: what both tables and paragraphs are built from."""

from __future__ import annotations

from itertools import pairwise
from operator import attrgetter
from typing import Any

import cython

from doc2dict.model.geometry import Word
from doc2dict.model.lines import Line
from doc2dict.model.runs import Box

# As shares of the type's size.
SAME_ROW = cython.declare(cython.double, 0.45)  # between two baselines
RAISED = cython.declare(cython.double, 0.6)  # the same, if one is that of small type
IN_TEXT = cython.declare(cython.double, 0.55)  # a superscript rises less, the next row drops more
WIDEST_SPACE = cython.declare(cython.double, 0.75)  # any wider gap in text may be a gutter
SMALL = cython.declare(cython.double, 0.8)
ASCENT = cython.declare(cython.double, 0.8)
DISPLAY = cython.declare(cython.double, 1.9)
FAR_APART = cython.declare(cython.double, 10.0)

_VALUES = cython.declare(frozenset, frozenset({"figure", "nil"}))
_LEFT, _TOP, _BASELINE = attrgetter("left"), attrgetter("top"), attrgetter("baseline")


@cython.no_gc
@cython.cclass
class Phrase:
    """Words drawn one after another along a line, with no more than a space between them.

    `kind` is "text", "figure" (an amount, a date or a code of digits), "year", "nil" (a dash or
    the like, in place of a figure), "sign" (of a currency), "bullet", "rule" (typed with dashes),
    "prose" (a whole paragraph of running text) or "block" (a finished `line`, such as a table).

    Tables and text share a page's phrases, so whatever joins or cuts them makes new ones.
    """

    def __init__(self, word: Word, order: int) -> None:
        self.words = [word]
        self.top = word.top
        self.left = word.left
        self.bottom = word.bottom
        self.right = word.right
        self.baseline = word.baseline if word.angle == 0 else word.bottom
        self.size = max(word.style.size, 1.0)
        self.order = order  # the index of its first word among the page's
        self.chunk = word.chunk  # rises in drawing order, which that index may not
        self.letters = len(word.text)
        self.kind = "text"
        self.line: Line | None = None
        self.bold = word.style.bold
        self.leads = False  # a row of dots follows, which the box leaves out
        self.wrapped = False  # it carries on the phrase above it
        self.paragraph = -1  # in running text, the `order` of the first line
        # The first and last column that it stands in.
        self.first = 0
        self.last = 0

    def add(self, word: Word) -> None:
        self.words.append(word)
        self.top = min(self.top, word.top)
        self.left = min(self.left, word.left)
        self.bottom = max(self.bottom, word.bottom)
        self.right = max(self.right, word.right)
        lone_sign: cython.bint = len(word.text) == 1 and self.letters > 3  # as in a formula
        if word.style.size > self.size and word.angle == 0 and not lone_sign:
            self.size, self.baseline = word.style.size, word.baseline
        self.letters += len(word.text)

    def is_value(self) -> bool:
        return self.kind in _VALUES

    def centre(self) -> float:
        return (self.left + self.right) / 2

    def overlaps(self, other: Phrase) -> bool:
        """Tell whether one stands above the other, at least in part."""
        return self.left < other.right and other.left < self.right

    def offset(self, other: Phrase) -> float:
        """Return how far two phrases are from lining up by their left, right or centre."""
        left, right = self.left - other.left, self.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2)

    def text(self, space: str) -> str:
        """Return its words with `space` between them. Kerning may have cut one word into two."""
        if len(self.words) == 1:
            return self.opening()
        return space.join([word.text for word in self.words])

    def opening(self) -> str:
        word = self.words[0]
        return word.text

    def ending(self) -> str:
        word = self.words[-1]
        return word.text


@cython.no_gc
@cython.cclass
class Row:
    """The phrases of one printed line, from left to right. `text_rows` fills in its `words`."""

    def __init__(self, phrase: Phrase) -> None:
        self.phrases = [phrase]
        self.words: list[Word] = []
        self.letters = phrase.letters
        self.top = phrase.top
        self.left = phrase.left
        self.bottom = phrase.bottom
        self.right = phrase.right
        self.baseline = phrase.baseline
        self.size = phrase.size

    def add(self, phrase: Phrase) -> None:
        self.phrases.append(phrase)
        self.letters += phrase.letters
        self.top = min(self.top, phrase.top)
        self.left = min(self.left, phrase.left)
        self.bottom = max(self.bottom, phrase.bottom)
        self.right = max(self.right, phrase.right)
        if phrase.size > self.size:
            self.size, self.baseline = phrase.size, phrase.baseline

    def at(self, index: cython.Py_ssize_t) -> Phrase:
        return self.phrases[index]

    def middle(self) -> float:
        """Return the height of the middle of its small letters."""
        return self.baseline - 0.3 * self.size

    def has_figures(self) -> bool:
        """Tell whether a figure stands after the line's label."""
        for index in range(1, len(self.phrases)):  # noqa: SIM110 (a generator would not compile)
            if self.at(index).kind == "figure":
                return True
        return False

    def is_staggered(self, below: Row) -> bool:
        """Tell whether the next line stands partly beside this one, as centred cells do."""
        return below.top < self.bottom - 0.2 * self.size

    def is_bold(self) -> bool:
        return self.at(-1).bold and self.at(len(self.phrases) // 2).bold


def sort_by(items: Any, keys: Any) -> Any:
    """Sort by a parallel list of numbers. Equal items keep their order."""
    if len(items) < 2:
        return list(items)
    return [items[index] for index in sorted(range(len(keys)), key=keys.__getitem__)]


def usual_size(phrases: list[Phrase]) -> float:
    """Return the size in which most of the letters are set."""
    phrase: Phrase
    letters: dict[float, int] = {}
    size: float = 0.0
    count: cython.Py_ssize_t = 0
    for phrase in phrases:
        if phrase.letters and phrase.size != size:
            letters[size] = letters.get(size, 0) + count
            size, count = phrase.size, 0
        count += phrase.letters
    if not count:
        return 10.0
    letters[size] = letters.get(size, 0) + count
    return max(letters, key=letters.__getitem__)


def bounds_of(phrases: list[Phrase]) -> Box:
    phrase: Phrase = phrases[0]
    top, left, bottom, right = phrase.top, phrase.left, phrase.bottom, phrase.right
    for phrase in phrases:
        top, left = min(top, phrase.top), min(left, phrase.left)
        bottom, right = max(bottom, phrase.bottom), max(right, phrase.right)
    return top, left, bottom, right


def top_down(phrases: list[Phrase], by_baseline: bool) -> list[Phrase]:
    """Sort phrases by their tops or their baselines. Most pages are drawn in that order."""
    phrase: Phrase
    last: float = -1e30
    for phrase in phrases:
        place: float = phrase.baseline if by_baseline else phrase.top
        if place < last:
            return sorted(phrases, key=_BASELINE if by_baseline else _TOP)
        last = place
    return phrases


def row_reach(size: float, other: float) -> float:
    """Return how far apart the baselines of one row can be. Small type may be raised."""
    larger: float = max(size, other)
    return larger * (RAISED if min(size, other) < SMALL * larger else SAME_ROW)


def make_rows(phrases: list[Phrase]) -> list[Row]:
    """Group phrases into printed rows, from the top down."""
    return _group(phrases, False)


def join_close(phrases: list[Phrase]) -> list[Phrase]:
    """Undo the cuts that only a table needs, as at a rule or between figures, in place."""
    joined: list[Phrase] = []
    before: Phrase | None = None
    for phrase in phrases:
        last: Word = phrase.words[-1]
        phrase.right = max(phrase.right, last.right)  # its leader is no gutter
        if before is not None and _is_close(before, phrase):
            for last in phrase.words:
                before.add(last)
        else:
            joined.append(phrase)
            before = phrase
    for phrase in joined:
        if phrase.bottom - phrase.top > 1.05 * phrase.size:  # scripts would close up the leading
            phrase.top = phrase.baseline - ASCENT * phrase.size
            phrase.bottom = phrase.top + phrase.size
    return joined


@cython.cfunc
def _is_close(before: Phrase, phrase: Phrase) -> cython.bint:
    size: float = max(before.size, phrase.size)
    rise: float = (before.baseline - phrase.baseline) / size
    gap: float = max(phrase.left - before.right, before.left - phrase.right)
    if abs(rise) > IN_TEXT:  # small type that touches its word may be higher
        return abs(gap) < 0.1 * size and 0 < rise < WIDEST_SPACE and phrase.size < SMALL * size
    smaller: float = min(before.size, phrase.size)
    return -smaller < gap < WIDEST_SPACE * min(size, 1.3 * smaller)


def text_rows(phrases: list[Phrase]) -> list[Row]:
    """Return the rows of a column of text, with their words from left to right."""
    rows: list[Row] = _group(phrases, True)
    for row in rows:
        if row.letters:
            _gather_words(row)
            _settle_size(row)
    return rows


@cython.cfunc
def _group(phrases: list[Phrase], as_text: cython.bint) -> list[Row]:
    rows: list[Row] = []
    row: Row | None = None
    phrase: Phrase
    for phrase in top_down(phrases, True):
        if (
            row is None
            or not (phrase.letters and row.letters)  # a whole paragraph or table
            or (_is_other_text(row, phrase) if as_text else _is_lower(row, phrase))
        ):
            row = Row(phrase)
            rows.append(row)
        else:
            row.add(phrase)
    for row in rows:
        if len(row.phrases) > 1:
            row.phrases.sort(key=_LEFT)
    return rows


@cython.cfunc
def _is_lower(row: Row, phrase: Phrase) -> cython.bint:
    return phrase.baseline - row.baseline > row_reach(row.size, phrase.size)


@cython.cfunc
def _is_other_text(row: Row, phrase: Phrase) -> cython.bint:
    """Tell a phrase that is not read with a row of text. Formulas stray further than cells do."""
    smaller: float = min(row.size, phrase.size)
    shared: float = min(row.right, phrase.right) - max(row.left, phrase.left)
    if phrase.baseline - row.baseline > IN_TEXT * min(max(row.size, phrase.size), 1.6 * smaller):
        return True
    larger: float = DISPLAY if min(row.letters, phrase.letters) < 5 else 1.25
    if shared < -FAR_APART * smaller and max(row.size, phrase.size) > larger * smaller:
        return True  # a title at one margin, and small print at the other
    if shared < smaller:
        return False
    # It lies within the row's extent: it belongs there if it fills a gap between the words.
    before: Phrase
    word: Word
    other: Word
    covered: float = 0.0
    for before in row.phrases[-50:]:
        for other in phrase.words[:3]:
            for word in before.words[:200]:
                covered += max(min(word.right, other.right) - max(word.left, other.left), 0.0)
    return covered >= 1.5 * smaller


@cython.cfunc
def _gather_words(row: Row) -> None:
    """Give a row its words, and the size and height of its main text."""
    phrase: Phrase
    word: Word
    for phrase in row.phrases:
        row.words += phrase.words
    row.size, row.letters = 0.0, 0
    left: float = -1e30
    in_order: cython.bint = True
    for word in row.words:
        if _sets_size(word, row):
            row.size, row.baseline = word.style.size, word.baseline
            row.top, row.bottom = word.top, word.bottom
        row.letters += len(word.text)
        in_order, left = in_order and word.left >= left, word.left
    if not in_order:
        row.words.sort(key=_LEFT)
        _part_scripts(row)


@cython.cfunc
def _part_scripts(row: Row) -> None:
    """Where a superscript stands over a subscript, put all of the lower one first."""
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t
    for end in range(len(row.words) + 1):
        if end == len(row.words) or row.words[end].style.size >= SMALL * row.size:
            if end - start > 1:
                scripts: list[Word] = row.words[start:end]
                if True in [b.left < a.right - 1 for a, b in pairwise(scripts)]:
                    raised = [word.baseline < row.baseline for word in scripts]
                    row.words[start:end] = sort_by(scripts, raised)
            start = end + 1


@cython.cfunc
@cython.inline
def _sets_size(word: Word, row: Row) -> cython.bint:
    """Tell whether the next word sets a row's size: it is larger, or follows a mere bullet."""
    size: float = word.style.size
    if size > row.size:
        return len(word.text) > 1 or row.letters <= 3
    if size == row.size or row.letters != 1 or len(word.text) <= 2:
        return False
    first: Word = row.words[0]
    if size <= 0.72 * row.size:  # the limits of a large operator, or the text after an icon
        return not first.text.isalnum() and word.text.istitle() and word.text.isalpha()
    return not first.text.isupper()  # a capital may lead into small capitals


@cython.cfunc
def _settle_size(row: Row) -> None:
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


def block_of(line: Line, chunk: int) -> Phrase:
    """Return a phrase that stands for a finished line, such as a table, and has no words."""
    assert line.box is not None
    block: Phrase = Phrase.__new__(Phrase)
    block.top, block.left, block.bottom, block.right = line.box
    block.words, block.letters, block.size, block.baseline = [], 0, 0.0, block.top
    block.kind, block.line, block.order, block.chunk = "block", line, 0, chunk
    block.bold, block.wrapped, block.paragraph = False, False, -1
    return block

"""The records that pass between the stages of finding tables on a page."""

from __future__ import annotations

import cython

from doc2dict.model.cells import Grid
from doc2dict.model.geometry import Word
from doc2dict.model.runs import Box
from doc2dict.weighing import Verdict

FULL_WIDTH = cython.declare(cython.double, 0.9)  # rules may break between columns


@cython.no_gc
@cython.cclass
class Ruling:
    """A level or upright line: drawn as such, or the edge of a shaded area."""

    def __init__(self, position: float, start: float, end: float, drawn: bool = True) -> None:
        self.position = position  # y of a level rule, x of an upright one
        self.start = start
        self.end = end
        self.drawn = drawn


@cython.no_gc
@cython.cclass
class Rulings:
    """A page's rules of one direction, in order of position."""

    def __init__(self, items: list[Ruling]) -> None:
        self.items = items

    def index(self, position: float) -> int:
        """Return the index of the first rule at or after `position`."""
        low, high = 0, len(self.items)
        while low < high:
            middle = (low + high) // 2
            rule = self.items[middle]
            if rule.position < position:
                low = middle + 1
            else:
                high = middle
        return low

    def between(self, low: float, high: float) -> list[Ruling]:
        return self.items[self.index(low) : self.index(high)]

    def crosses(self, low: float, high: float, point: float) -> bool:
        """Tell whether a rule placed from `low` to `high` passes `point` along its length."""
        for index in range(self.index(low), len(self.items)):
            rule = self.items[index]
            if rule.position > high:
                break
            if rule.start <= point <= rule.end:
                return True
        return False

    def cover(self, low: float, high: float, start: float, end: float) -> float:
        """Return the greatest share of `start` to `end` that rules in line with each other fill."""
        best = length = 0.0
        position = low
        for index in range(self.index(low), len(self.items)):
            rule = self.items[index]
            if rule.position > high:
                break
            if rule.position != position:
                position, length = rule.position, 0.0
            length += max(0.0, min(end, rule.end) - max(start, rule.start))
            best = max(best, length)
        return best / (end - start) if end > start else 0.0

    def run_across(self, low: float, high: float, start: float, end: float) -> bool:
        """Tell whether rules placed from `low` to `high` run all the way from `start` to `end`."""
        return self.cover(low, high, start, end) > FULL_WIDTH


@cython.no_gc
@cython.cclass
class Phrase:
    """Words drawn one after another along a line, with no more than a space between them.

    `kind` is "text", "figure" (an amount, a date or a code of digits), "year", "nil" (a dash or
    the like, in place of a figure), "sign" (of a currency), "bullet", "rule" (typed with dashes)
    or "prose" (a whole paragraph of running text).
    """

    def __init__(self, word: Word, order: int) -> None:
        self.words = [word]
        self.top = word.top
        self.left = word.left
        self.bottom = word.bottom
        self.right = word.right
        self.baseline = word.baseline if word.angle == 0 else word.bottom
        self.size = max(word.style.size, 1.0)
        self.order = order  # rises in drawing order
        self.kind = "text"
        self.bold = word.style.bold
        self.leads = False  # a row of dots follows, which the box leaves out
        # The first and last column that it stands in.
        self.first = 0
        self.last = 0

    def add(self, word: Word) -> None:
        self.words.append(word)
        self.top = min(self.top, word.top)
        self.left = min(self.left, word.left)
        self.bottom = max(self.bottom, word.bottom)
        self.right = max(self.right, word.right)
        if word.style.size > self.size and word.angle == 0:
            self.size, self.baseline = word.style.size, word.baseline

    def is_value(self) -> bool:
        return self.kind == "figure" or self.kind == "nil"

    def centre(self) -> float:
        return (self.left + self.right) / 2

    def overlaps(self, other: Phrase) -> bool:
        """Tell whether one stands above the other, at least in part."""
        return self.left < other.right and other.left < self.right

    def offset(self, other: Phrase) -> float:
        """Return how far two phrases are from lining up by their left, right or centre."""
        left, right = self.left - other.left, self.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2)

    def opening(self) -> str:
        word = self.words[0]
        return word.text

    def ending(self) -> str:
        word = self.words[-1]
        return word.text


@cython.no_gc
@cython.cclass
class PhraseStrip:
    """The phrases of one printed line, from left to right."""

    def __init__(self, phrase: Phrase) -> None:
        self.phrases = [phrase]
        self.top = phrase.top
        self.left = phrase.left
        self.bottom = phrase.bottom
        self.right = phrase.right
        self.baseline = phrase.baseline
        self.size = phrase.size

    def add(self, phrase: Phrase) -> None:
        self.phrases.append(phrase)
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

    def is_staggered(self, below: PhraseStrip) -> bool:
        """Tell whether the next line stands partly beside this one, as centred cells do."""
        return below.top < self.bottom - 0.2 * self.size

    def is_bold(self) -> bool:
        return self.at(-1).bold and self.at(len(self.phrases) // 2).bold


@cython.no_gc
@cython.cclass
class TableColumn:
    """The stretch of the page's width that a column's text fills."""

    def __init__(self, left: float, right: float) -> None:
        self.left = left
        self.right = right
        self.lines: set[int] = set()  # those that have a phrase here and in no other column
        # How many such phrases below the header are figures, figures or dashes, and neither.
        self.figures = 0
        self.values = 0
        self.texts = 0
        self.capitals = 0  # texts that start with a capital
        self.heading: Phrase | None = None  # the lowest that stands over it

    def count(self, phrase: Phrase) -> None:
        self.figures += phrase.kind == "figure"
        if phrase.is_value():
            self.values += 1
        else:
            self.texts += 1
            self.capitals += phrase.opening()[0].isupper()

    def is_named(self) -> bool:
        return self.heading is not None

    def is_numeric(self) -> bool:
        return self.values > self.texts


@cython.no_gc
@cython.cclass
class PageCell:
    """A cell at its place on the page."""

    def __init__(self, row: int, column: int, rowspan: int = 1, colspan: int = 1) -> None:
        self.row = row
        self.column = column
        self.rowspan = rowspan
        self.colspan = colspan
        self.phrases: list[Phrase] = []
        self.header = False
        self.frame: Box | None = None  # the rules around it, if it has any


class PageTable:
    """A table on a page. `method` is "lattice" if rules part its rows, and otherwise "stream"."""

    __slots__ = ("box", "cells", "method", "words", "grid", "verdict")

    def __init__(self, box: Box, cells: list[PageCell], method: str) -> None:
        self.box = box
        self.cells = cells
        self.method = method
        self.words: list[Word] = []  # all that it takes from the page
        self.grid = Grid([], 0)
        self.verdict: Verdict | None = None  # if it had to be weighed

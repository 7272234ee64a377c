"""The records that pass between the stages of finding tables on a page."""

from __future__ import annotations

import cython

from doc2dict.layout.rows import Phrase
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

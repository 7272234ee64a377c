"""What is printed around a primary statement: its captions, its dates and its units."""

from __future__ import annotations

import re

from doc2dict.facts.fact import Place
from doc2dict.facts.habits import Habits
from doc2dict.facts.measures import Stated
from doc2dict.facts.sheet import Around
from doc2dict.facts.statements import Finder, Statement
from doc2dict.facts.surroundings import LONGEST_SUBTITLE, MOST_TITLES, grid_of, has_amounts
from doc2dict.grids.parts import header_paths
from doc2dict.lexicon.dates import NEVER, YEAR, When, read_when
from doc2dict.lexicon.money import currency_of, units_of
from doc2dict.lexicon.units import Units
from doc2dict.model.blocks import Block

LINES_BELOW = 3  # of a statement, that may give its units


class Primary:
    def __init__(self, finder: Finder, statement: Statement) -> None:
        self.kind, self.indexes = statement.kind, statement.indexes
        self.tables = [finder.blocks[at] for at in self.indexes]
        first, last = self.tables[0], self.indexes[-1]
        above = finder.blocks[max(0, self.indexes[0] - MOST_TITLES * 2) : self.indexes[0]]
        self.grid = grid_of(first)
        self.paths = header_paths(self.grid, range(self.grid.header_rows))
        self.above = _short_lines(above[::-1], first.page - 1)
        self.margins = [(block, block.text) for block in finder.margins[first.page]]
        self.below = _short_lines(finder.blocks[last + 1 : last + 1 + LINES_BELOW], 0)
        self.below = [one for one in self.below if one[0].page == self.tables[-1].last_page]
        # A title on the page before counts only if the statement's own page has none.
        own = [one for one in self.above if one[0].last_page == first.page]
        if finder.is_titled(own + self.margins) or not finder.is_titled(self.above):
            self.above = own

    @property
    def captions(self) -> Around:
        """The lines above it, nearest first, and any title in the margin of its page."""
        is_dated = any(read_when(words).times for _, words in self.above)
        titles = [] if is_dated else [one for one in self.margins if read_when(one[1]).lengths]
        return self.above + titles

    @property
    def headers(self) -> list[When]:
        return [when for path in self.paths if (when := read_when(" | ".join(path))) is not NEVER]

    @property
    def times(self) -> list[When]:
        """What its captions say of time, nearest first, or else a caption that is in its header."""
        cells = [cell.text for row in self.grid.rows[: self.grid.header_rows] for cell in row]
        lines = [words for _, words in self.captions]
        # A header that was left out of its table may have its year on a line of its own.
        years = [words if re.fullmatch(YEAR, words) else "" for words in ["", *lines]]
        said = [read_when(f"{words} {year}") for words, year in zip(lines, years, strict=False)]
        said = [when for when in said if when.times]
        return said or [w for w in map(read_when, cells) if w.days]

    def units(self, stated: Stated, habits: Habits) -> Stated:
        """Words on its own page count before any that were said of many tables."""
        grid, id = self.grid, self.tables[0].id
        cells = [
            (cell.text, Place(id, row, cell.first))
            for row, cells in enumerate(grid.rows[: grid.header_rows + 2])
            for cell in cells
            if row < grid.header_rows or units_of(cell.text).money
        ]
        around = self.above + self.margins + self.below
        lines = [(words, Place(block.id)) for block, words in around]
        said = [Stated(habits.units(words), (place,)) for words, place in cells + lines]
        scales = [one for one in said if one.units.money]
        is_own = any(grid.preamble.partition(") ")[0] in words for words, _ in cells + lines)
        currencies = [one.units.currency for one in scales + said]
        currencies += [currency_of(words) for words, _ in cells]
        currency = next(filter(None, currencies), "")
        # "2024 EUR" beside "2023 TEUR" is in whole euros.
        names = [" ".join(path) for path in self.paths[1:]]
        if currency and {None} < {units_of(n).money for n in names if currency_of(n) == currency}:
            stated = Stated(Units(0))
        elif scales and not (is_own and stated.units.money):
            stated = scales[0]
        elif currency and not stated.units.money and (currency != "$" or not habits.form):
            stated = Stated(Units(0))
        currency = currency or stated.units.currency or habits.usual_currency
        return stated._replace(units=stated.units._replace(currency=currency))


def _short_lines(blocks: list[Block], first_page: int) -> Around:
    """Return the lines up to the next prose or table of figures."""
    lines: Around = []
    for block in blocks:
        is_prose = len(block.text) > LONGEST_SUBTITLE
        if is_prose or block.last_page < first_page or (block.table and has_amounts(block.table)):
            break
        texts = [cell.text for cell in block.table.cells[::-1]] if block.table else [block.text]
        lines += [(block, text) for text in texts if text]
    return lines

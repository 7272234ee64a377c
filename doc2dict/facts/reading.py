"""Make the facts of a document's tables."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter

from doc2dict.facts.calendar import Calendar
from doc2dict.facts.fact import Fact, Facts, Place
from doc2dict.facts.habits import Habits
from doc2dict.facts.measures import Measure, Measuring, Stated
from doc2dict.facts.periods import UNDATED, Period
from doc2dict.facts.sheet import Around, Sheet
from doc2dict.facts.surroundings import captions_of
from doc2dict.facts.timing import Timing
from doc2dict.facts.xbrl import Tag
from doc2dict.grids.parts import split_parts
from doc2dict.grids.splice import page_starts
from doc2dict.lexicon.units import UNSTATED, read_units
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.cells import Grid

FARTHEST_UNITS = 2000  # blocks above a table, among which the words of its units are looked for
NO_TAGS: dict[int, Tag] = {}


def facts_of(tree: Tree, tables: Iterable[Block]) -> Facts:
    """Each table is one of the document's, or a statement that begins with one."""
    if tree.reader is None:
        tree.reader = Reader(tree)
    return Facts(fact for block in tables for fact in tree.reader.facts(block, block.table))


class Reader:
    """What the tables of one document share."""

    def __init__(self, tree: Tree) -> None:
        self.blocks = tree.blocks
        self.indexes = {block.id: at for at, block in enumerate(self.blocks) if block.table}
        self.language = str(tree.metadata.get("language", ""))
        filing = tree.metadata.get("filing")
        self.filing = filing if isinstance(filing, dict) else {}
        self.calendar = Calendar(self.blocks, self.filing)
        self.printed_at: dict[str, Place] = {}  # units that were said once of many tables

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.blocks, str(self.filing.get("form", "")), self.language)

    def facts(self, block: Block, grid: Grid) -> list[Fact]:
        index = self.indexes.get(block.id)
        around = [] if index is None else list(captions_of(self.blocks, index))
        facts: list[Fact] = []
        for part in split_parts(grid):
            sheet = Sheet(block, grid, part, around, self.language)
            if sheet.figures:
                stated = self._stated(block.id, grid, around)
                facts += self._facts(sheet, stated, _row_pages(block, grid))
        return facts

    def _facts(self, sheet: Sheet, stated: Stated, pages: list[int]) -> list[Fact]:
        """A tag speaks for its own cell, and the page for the others."""
        untagged = {
            row
            for row, cell, _, value in sheet.figures
            if value is not None and cell.first not in sheet.tags.get(row, NO_TAGS)
        }
        periods: dict[int, dict[int, Period]] = {}
        measures: dict[int, list[Measure]] = {}
        if untagged:
            timing, measuring = Timing(sheet, self.calendar), Measuring(sheet, stated, self.habits)
            periods = {row: timing.of_row(row) for row in untagged}
            measures = {column: measuring.of_column(column) for column in sheet.columns}
        facts = []
        for column, figures in sheet.columns.items():
            headers = sheet.headers[column]
            for at, (row, cell, amount, value) in enumerate(figures):
                if value is None:
                    continue
                tag = sheet.tags.get(row, NO_TAGS).get(column)
                if tag is None:
                    unit, power, scale_from = measures[column][at]
                    end, months, period_from = periods[row].get(column, UNDATED)
                else:
                    unit, power = ("%", 0) if amount.signs.unit == "%" else (tag.unit, tag.scale)
                    end, months, scale_from, period_from = tag.end, tag.months, (), ()
                fact = Fact(
                    cell.text,
                    _scaled(value, power),
                    unit,
                    end,
                    months,
                    sheet.paths[row],
                    headers,
                    None if tag is None else tag.concept,
                    () if tag is None else tag.dimensions,
                    sheet.id,
                    row,
                    column,
                    pages[row],
                    scale_from,
                    period_from,
                )
                facts.append(fact)
        return sorted(facts, key=attrgetter("row"))

    def _stated(self, id: int, grid: Grid, around: Around) -> Stated:
        """The table's units, and where the words of its preamble were first printed."""
        units = read_units(grid.preamble)
        if units is UNSTATED:
            last = grid.header_rows - 1
            corner = grid.data[last][0] if last >= 0 else ""
            return Stated(read_units(corner), (Place(id, last, 0),) if corner else ())
        words = grid.preamble.partition(") ")[0]
        for row, cells in enumerate(grid.rows[: grid.header_rows + 3]):
            for cell in cells:
                if words in cell.text:
                    return Stated(units, (Place(id, row, cell.first),))
        near = next((Place(other.id) for other, _ in around if words in other.text), None)
        return Stated(units, (near or self._said_earlier(words, id),))

    def _said_earlier(self, words: str, id: int) -> Place:
        """Words that are in no node were printed right above their table, which took them in."""
        if words not in self.printed_at:
            index = self.indexes.get(id, 0)
            for other in reversed(self.blocks[max(0, index - FARTHEST_UNITS) : index]):
                if words in other.text and not other.text.endswith(":"):
                    self.printed_at[words] = Place(other.id)
                    break
        return self.printed_at.get(words, Place(id))


def _row_pages(block: Block, grid: Grid) -> list[int]:
    if block.last_page <= block.page:
        return [block.page] * len(grid.rows)
    starts = page_starts(grid)
    return [min(block.page + bisect(starts, at), block.last_page) for at in range(len(grid.rows))]


def _scaled(value: int | float, power: int | None) -> int | float | None:
    if not power:
        return None if power is None and value else value
    if power < 0:
        return round(value * 10.0**power, 12)
    product: int | float = value * 10**power
    return round(product) if abs(product - round(product)) < 1e-3 else product

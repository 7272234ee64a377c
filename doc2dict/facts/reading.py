"""Make the facts of a document's tables."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from doc2dict.errors import OptionError
from doc2dict.facts.calendar import Calendar
from doc2dict.facts.fact import Fact, Facts, Place
from doc2dict.facts.financials import settle
from doc2dict.facts.habits import Habits
from doc2dict.facts.ledger import Entry, Ledger, rows_of
from doc2dict.facts.measures import Measure, Measuring, Stated, scaled
from doc2dict.facts.periods import UNDATED, Period
from doc2dict.facts.primary import Primary
from doc2dict.facts.repeats import Matches, Repeats
from doc2dict.facts.shapes import with_first_row
from doc2dict.facts.sheet import Around, Sheet
from doc2dict.facts.standard_lines import STATEMENT_LINES
from doc2dict.facts.statements import KINDS, Finder, Piece, joined
from doc2dict.facts.surroundings import captions_of, grid_of
from doc2dict.facts.timing import Timing
from doc2dict.facts.xbrl import Tag
from doc2dict.grids.parts import split_parts
from doc2dict.grids.splice import page_starts
from doc2dict.lexicon.glossary import concepts_of
from doc2dict.lexicon.money import units_of
from doc2dict.lexicon.units import UNSTATED, Units
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.cells import Grid

FARTHEST_UNITS = 2000  # blocks above a table, among which the words of its units are looked for
NO_TAGS: dict[int, Tag] = {}


class Settled(NamedTuple):
    """The primary statements, once they have been checked against each other."""

    standard: Facts
    entries: dict[int, list[Entry]]  # of each of their tables
    repeats: Repeats


def reader_of(tree: Tree) -> Reader:
    if tree.reader is None:
        tree.reader = Reader(tree)
    reader: Reader = tree.reader
    return reader


def facts_of(tree: Tree, tables: Iterable[Block]) -> Facts:
    """Each table is one of the document's, or a statement that is made of several."""
    return Facts(fact for block in tables for fact in reader_of(tree).facts(block))


def financials_of(tree: Tree) -> Facts:
    return Facts(reader_of(tree).settled.standard)


class Reader:
    """What the tables of one document share."""

    def __init__(self, tree: Tree) -> None:
        filing = tree.metadata.get("filing")
        filing = filing if isinstance(filing, dict) else {}
        form, declared = str(filing.get("form", "")), str(tree.metadata.get("language", ""))
        self.finder = Finder(tree, form)
        self.blocks = self.finder.blocks
        self.indexes = {block.id: at for at, block in enumerate(self.blocks) if block.table}
        self.statements = self.finder.find(range(len(self.blocks)))
        found = [one for kind in STATEMENT_LINES for one in self.statements.get(kind, ())]
        self.primaries = [Primary(self.finder, statement) for statement in found]
        self.in_primary = {block.id for one in self.primaries for block in one.tables}
        times = {one.kind: one.headers + one.times for one in self.primaries[::-1]}
        self.calendar = Calendar(self.blocks, filing, times)
        self.habits = Habits(self.blocks, form, self.finder.language, declared)
        self.pieces: dict[Block, list[Piece]] = {}  # of the statements that have been joined
        self.printed_at: dict[str, Place] = {}  # units that were said once of many tables

    def statement(self, kind: str, scope: list[int]) -> Block | None:
        if kind not in KINDS:
            raise OptionError(f"no statement is called {kind!r}; the kinds are {', '.join(KINDS)}")
        is_whole = len(scope) == len(self.blocks)
        found = self.statements if is_whole else self.finder.find(set(scope))
        tables = [self.blocks[at] for at in found[kind][0].indexes] if kind in found else []
        if len(tables) < 2:
            return tables[0] if tables else None
        whole, pieces = joined(tables)
        self.pieces[whole] = pieces
        return whole

    def facts(self, block: Block) -> list[Fact]:
        if block in self.pieces:
            return [
                fact._replace(table=block.id, row=fact.row + down, column=fact.column + across)
                for piece, down, across in self.pieces[block]
                for fact in self.facts(piece)
            ]
        if block.id in self.in_primary:
            return [entry.fact for entry in self.settled.entries[block.id]]
        block = self.blocks[self.indexes[block.id]] if block.id in self.indexes else block
        facts = []
        for sheet in self._sheets(block, self._around(block), self.habits.spelling):
            stated, matches = self._stated(block, sheet), self.settled.repeats.matches(sheet)
            if stated.units.money is None and not stated.units.percent:
                stated = stated.over(self._as_in_statements(block, sheet, matches))
            facts += self._facts(sheet, stated, "", matches)
        return facts

    def _as_in_statements(self, block: Block, sheet: Sheet, matches: Matches) -> Stated:
        """A table that repeats a statement's figures has its scale, and so has a note to it."""
        entry = next(iter(matches.values()), self.largest)
        if entry is None or not entry.money.power:
            return Stated()
        size = max([abs(one) for row in sheet.numbers.values() for one in row.values()])
        is_note = self.indexes.get(block.id, 0) in self.notes and sheet.priced
        if matches or (is_note and size <= abs(entry.number)):
            unit, power, places = entry.money
            return Stated(Units(power, currency=unit or ""), places)
        return Stated()

    @cached_property
    def largest(self) -> Entry | None:
        """The largest figure of the balance sheet."""
        ids = [one.tables[0].id for one in self.primaries if one.kind == "balance"]
        entries = [entry for id in ids for entry in self.settled.entries[id]]
        return max(entries, key=lambda one: one.number, default=None)

    @cached_property
    def notes(self) -> range:
        """The blocks from a filing's statements to its next item or exhibit."""
        start = max([one.indexes[-1] for one in self.primaries], default=0)
        later = range(start, len(self.blocks) if self.habits.form else start)
        ends = (at for at in later if self.blocks[at].section_class in ("item", "document"))
        return range(start, next(ends, later.stop))

    @cached_property
    def settled(self) -> Settled:
        entries: dict[int, list[Entry]] = {}
        ledgers = [self._ledger(primary, entries) for primary in self.primaries]
        repeats = Repeats(ledgers)
        return Settled(settle(ledgers, repeats.elsewhere, self._share_counts), entries, repeats)

    def _ledger(self, primary: Primary, entries: dict[int, list[Entry]]) -> Ledger:
        language, first = self.finder.language, primary.tables[0]
        spelling = self.habits.decimal_mark or self._mark_by_sums(first)
        rows, head, stated, last = [], first, None, primary.indexes[0]
        for index, block in zip(primary.indexes, primary.tables, strict=True):
            own = entries[block.id] = []
            for sheet in self._sheets(block, primary.captions, spelling, head):
                head = self.blocks[self.indexes[sheet.head_id]]
                stated = stated or primary.units(self._stated(block, sheet), self.habits)
                measuring = Measuring(sheet, stated, self.habits)
                money = {column: measuring.of_money(column) for column in sheet.columns}
                for fact in self._facts(sheet, stated, primary.kind, {}):
                    number = sheet.numbers[fact.row][fact.column]
                    own.append(Entry(fact, number, money[fact.column]))
            between = [other.text for other in self.blocks[last:index] if other.text]
            rows += rows_of(grid_of(block), own, between[-2:], language)
            last = index
        ledger = Ledger(primary.kind, rows, language)
        ledger.find_periods(primary.times, self.calendar)
        ledger.choose()
        return ledger

    def _mark_by_sums(self, block: Block) -> str:
        """Where "1.024" could be a thousand or one, take the reading under which more adds up."""
        if self.habits.is_domestic:
            return "."
        point, comma = (sum(len(one.sums) for one in self._sheets(block, [], m)) for m in ".,")
        return self.habits.spelling if point == comma else "." if point > comma else ","

    def _share_counts(self) -> Iterator[dict[Place, float]]:
        """The figures of every row that speaks of a number of shares, in the notes too."""
        tables = self.finder.tables if not self.habits.is_domestic else []
        for index in dict.fromkeys([*self.statements["income"][0].indexes, *tables]):
            block, language = self.blocks[index], self.finder.language
            named = ["shares" in concepts_of(row[0], language) for row in grid_of(block).data]
            for sheet in self._sheets(block, [], self.habits.spelling) if any(named) else ():
                for row, numbers in sheet.numbers.items():
                    if any(named[max(0, row - 2) : row + 1]):
                        yield {Place(block.id, row, at): one for at, one in numbers.items() if one}

    def _around(self, block: Block) -> Around:
        index = self.indexes.get(block.id)
        return [] if index is None else list(captions_of(self.blocks, index))

    def _sheets(
        self, block: Block, around: Around, spelling: str, head: Block | None = None
    ) -> list[Sheet]:
        grid = grid_of(block)
        parts = [with_first_row(grid, part) for part in split_parts(grid)]
        sheets = [Sheet(block, part, around, spelling, head) for part in parts]
        return [sheet for sheet in sheets if sheet.figures]

    def _facts(self, sheet: Sheet, stated: Stated, kind: str, matches: Matches) -> list[Fact]:
        """A tag speaks for its own cell, and the page for the others."""
        untagged = {
            row
            for row, cell, _, value in sheet.figures
            if value is not None and cell.first not in sheet.tags.get(row, NO_TAGS)
        }
        periods: dict[int, dict[int, Period]] = {}
        measures: dict[int, list[Measure]] = {}
        if untagged:
            timing = Timing(sheet, self.calendar, kind)
            measuring = Measuring(sheet, stated, self.habits)
            periods = {row: timing.of_row(row) for row in untagged}
            timing.correct(periods, {place: entry.fact for place, entry in matches.items()})
            measures = {column: measuring.of_column(column) for column in sheet.columns}
        facts, pages = [], _row_pages(sheet.block, sheet.grid)
        for column, figures in sheet.columns.items():
            headers, confirmed = sheet.headers[column], sheet.confirmed(column)
            for row in [row for row, at in matches if at == column]:
                confirmed[row] = (*confirmed.get(row, ()), matches[row, column].place)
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
                    scaled(value, power),
                    unit,
                    end,
                    months,
                    sheet.paths[row],
                    headers + sheet.bounds.get(amount, ()),
                    None if tag is None else tag.concept,
                    () if tag is None else tag.dimensions,
                    sheet.id,
                    row,
                    column,
                    pages[row],
                    scale_from,
                    period_from,
                    None,
                    confirmed.get(row, ()),
                )
                facts.append(fact)
        return sorted(facts, key=attrgetter("row"))

    def _stated(self, block: Block, sheet: Sheet) -> Stated:
        """The table's units, and where the words of its preamble were first printed."""
        id, grid = block.id, sheet.grid
        units = units_of(grid.preamble)
        if units is UNSTATED:
            last = grid.header_rows - 1
            said = [(grid.data[last][0], Place(id, last, 0))] if last >= 0 else []
            # A parse knows the units of only a few languages.
            said += sheet.captions[:2] if self.finder.language != "en" else []
            found = [Stated(units_of(words), (place,)) for words, place in said]
            return next((one for one in found if one.units is not UNSTATED), Stated())
        words = grid.preamble.partition(") ")[0]
        for row, cells in enumerate(grid.rows[: grid.header_rows + 3]):
            for cell in cells:
                if words in cell.text:
                    return Stated(units, (Place(id, row, cell.first),))
        near = next((Place(other.id) for other, _ in sheet.around if words in other.text), None)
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

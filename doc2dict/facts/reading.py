"""Make the facts of a document's tables."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from operator import itemgetter

from doc2dict.facts.calendar import Calendar
from doc2dict.facts.fact import Fact, Facts, Place
from doc2dict.facts.measures import SHARED_SIGNS, Habits, Measuring, Stated
from doc2dict.facts.periods import UNDATED
from doc2dict.facts.rows import row_pages
from doc2dict.facts.sheet import Sheet
from doc2dict.facts.surroundings import captions_of
from doc2dict.facts.timing import Timing
from doc2dict.facts.xbrl import Tag, tags_of
from doc2dict.grids.parts import Part, split_parts
from doc2dict.lexicon.amounts import decimal_marks, number_of, read_amount
from doc2dict.lexicon.units import UNSTATED, read_units
from doc2dict.model.blocks import Block, Tree

ANNUAL_FORMS = ("10-K", "20-F", "40-F", "11-K")
REPORTED_IN = re.compile(r"\b(?:presented|expressed|stated|reported|amounts are) in [^;]{0,60}")
OTHER_DOLLARS = ("CA", "AU", "NZ", "SG", "HK", "TW", "MX", "AR", "CL", "CO")  # regions
FEWEST_SCALED = 2  # tables, of a document that makes a habit of it
FARTHEST_UNITS = 2000  # blocks above a table, among which the words of its units are looked for


class Reader:
    """What the tables of one document share."""

    def __init__(self, tree: Tree) -> None:
        self.blocks = tree.blocks
        self.language = str(tree.metadata.get("language", ""))
        filing = tree.metadata.get("filing")
        self.filing = filing if isinstance(filing, dict) else {}
        form = str(self.filing.get("form", ""))
        period = (
            _date(self.filing.get("period")) if form.startswith((*ANNUAL_FORMS, "10-Q")) else None
        )
        self.calendar = Calendar(self.blocks, period, form.startswith(ANNUAL_FORMS))
        self.printed_at: dict[str, Place] = {}  # units that were said once of many tables

    @cached_property
    def indexes(self) -> dict[int, int]:
        return {block.id: at for at, block in enumerate(self.blocks) if block.table is not None}

    @cached_property
    def habits(self) -> Habits:
        grids = [block.table for block in self.blocks if block.table is not None]
        units = [read_units(grid.preamble) for grid in grids]
        named = Counter(one.currency for one in units)
        if not str(self.filing.get("form")).startswith(("10-", "8-K")):
            for block in self.blocks:
                if "ollars" in block.text or "yen" in block.text or "enminbi" in block.text:
                    named.update(
                        read_units(f"({words})").currency
                        for words in REPORTED_IN.findall(block.text)
                    )
        region = self.language.upper().partition("-")[2]
        signs = {} if region in OTHER_DOLLARS else {"$": "USD"}
        for sign, codes in SHARED_SIGNS.items():
            if (commonest := max(codes, key=named.__getitem__)) in named:
                signs[sign] = commonest
        return Habits(signs, sum([bool(one.money) for one in units]) >= FEWEST_SCALED)

    def facts(self, block: Block) -> list[Fact]:
        """`block` is one of the document's tables, or a statement that begins with one."""
        grid = block.table
        assert grid is not None
        index = self.indexes.get(block.id)
        around = [] if index is None else list(captions_of(self.blocks, index))
        facts: list[Fact] = []
        for part in split_parts(grid):
            sheet = Sheet(block, part, _head(block, part, around), self.language)
            tags = {
                row: own for row in range(part.start, part.end) if (own := tags_of(grid.rows[row]))
            }
            _add_tagged(sheet, tags)
            if sheet.columns:
                sheet.read_labels()
                sheet.captions = _captions(block, around)
                facts += self._facts(sheet, block, tags, self._stated(block, index, around))
        return facts

    def _facts(
        self, sheet: Sheet, block: Block, tags: dict[int, dict[int, Tag]], stated: Stated
    ) -> list[Fact]:
        untagged = {
            row
            for column, figures in sheet.columns.items()
            for row, _, _, value in figures
            if value is not None
            and not (row in tags and column in tags[row] and tags[row][column].end)
        }
        periods = {}
        if untagged:
            timing, measuring = Timing(sheet, self.calendar), Measuring(sheet, stated, self.habits)
            periods = {row: timing.of_row(row) for row in untagged}
        pages = row_pages(block)
        facts = []
        power: int | None
        end: date | None
        scale_from: tuple[Place, ...]
        period_from: tuple[Place, ...]
        for column, figures in sheet.columns.items():
            headers = sheet.headers[column]
            measures = measuring.of_column(column) if untagged else []
            for at, (row, cell, amount, value) in enumerate(figures):
                if value is None:
                    continue
                tag = tags[row].get(column) if row in tags else None
                if tag is not None and tag.end is not None:
                    unit, power, end, months = tag.unit, tag.scale, tag.end, tag.months
                    if amount.signs.unit == "%":
                        unit, power = "%", 0
                    scale_from = period_from = ()
                else:
                    unit, power, scale_from = measures[at]
                    end, months, period_from = periods[row].get(column, UNDATED)
                facts.append(
                    Fact(
                        cell.text,
                        scaled(value, power),
                        unit,
                        end,
                        months,
                        sheet.labels[row],
                        headers,
                        tag and tag.concept,
                        tag.dimensions if tag else (),
                        block.id,
                        row,
                        column,
                        pages[row],
                        scale_from,
                        period_from,
                    )
                )
        facts.sort(key=BY_ROW)
        return facts

    def _stated(self, block: Block, index: int | None, around: list[tuple[Block, str]]) -> Stated:
        """The table's units, and where the words of its preamble were first printed."""
        grid = block.table
        assert grid is not None
        units = read_units(grid.preamble)
        if units is UNSTATED:
            corner = grid.data[grid.header_rows - 1][0] if grid.header_rows else ""
            return Stated(
                read_units(corner), (Place(block.id, grid.header_rows - 1, 0),) if corner else ()
            )
        words = grid.preamble.partition(") ")[0]
        for row, cells in enumerate(grid.rows[: grid.header_rows + 3]):
            for cell in cells:
                if words in cell.text:
                    return Stated(units, (Place(block.id, row, cell.first),))
        place = next((Place(other.id) for other, _ in around if words in other.text), None)
        if place is None and index is not None:
            if words not in self.printed_at:
                above = self.blocks[max(0, index - FARTHEST_UNITS) : index]
                found = next(
                    (
                        other
                        for other in reversed(above)
                        if words in other.text and not other.text.endswith(":")
                    ),
                    None,
                )
                if found is not None:
                    self.printed_at[words] = Place(found.id)
            place = self.printed_at.get(words)
        return Stated(units, (place or Place(block.id),))


def facts_of(tree: Tree, tables: Iterable[Block]) -> Facts:
    if tree.reader is None:
        tree.reader = Reader(tree)
    return Facts(fact for block in tables for fact in tree.reader.facts(block))


BY_ROW = itemgetter(Fact._fields.index("row"))


def scaled(value: int | float, power: int | None) -> int | float | None:
    if not power:
        return None if power is None and value else value
    if power < 0:
        return round(value * 10.0**power, 12)
    product: int | float = value * 10**power
    return (
        product
        if isinstance(value, int)
        else round(product)
        if abs(product - round(product)) < 1e-3
        else product
    )


def _date(text: object) -> date | None:
    try:
        return date.fromisoformat(str(text))
    except ValueError:
        return None


def _head(block: Block, part: Part, around: list[tuple[Block, str]]) -> tuple[Block, Part]:
    """A table without a header, at the top of a page, goes on from the one that ends the last."""
    assert block.table is not None
    if not part.headers:
        for above, _ in around:
            if above.table is None:
                continue
            if above.table.width != block.table.width or above.last_page == block.page:
                break
            if (last := split_parts(above.table)[-1]).headers:
                return above, last
    return block, part


def _captions(block: Block, around: list[tuple[Block, str]]) -> list[tuple[str, Place]]:
    assert block.table is not None
    captions = [(words, Place(other.id)) for other, words in around if other.table is None]
    if block.table.title and all(words != block.table.title for words, _ in captions):
        captions.insert(0, (block.table.title, Place(block.id)))
    return captions


def _add_tagged(sheet: Sheet, tags: dict[int, dict[int, Tag]]) -> None:
    """A tag makes a number of a cell that its column leaves in doubt."""
    known = (
        {(figure[0], column) for column, own in sheet.columns.items() for figure in own}
        if tags
        else set()
    )
    for row, own in tags.items():
        for column in own:
            if (row, column) in known:
                continue
            cell = next(cell for cell in sheet.grid.rows[row] if cell.first == column)
            amount = read_amount(cell.text)
            if amount is not None and amount.digits and (marks := decimal_marks(amount.digits)):
                value = number_of(amount.digits, marks[0])
                figure = row, cell, amount, -value if amount.signs.negative else value
                sheet.columns.setdefault(column, []).append(figure)
                sheet.filled[row] = min(sheet.filled.get(row, column), column)
    sheet.columns = dict(sorted(sheet.columns.items()))

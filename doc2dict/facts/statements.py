"""Find the primary financial statements by their titles and their rows, and make each one whole."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple

from doc2dict.facts.clues import PRIOR
from doc2dict.facts.surroundings import (
    LONGEST_SUBTITLE,
    column_names,
    grid_of,
    has_amounts,
    titles_of,
)
from doc2dict.grids.parts import A_YEAR
from doc2dict.grids.splice import append_rows, slice_rows
from doc2dict.lexicon.dates import read_when
from doc2dict.lexicon.glossary import LINES, Concepts, concepts_of, language_of, names_of
from doc2dict.lexicon.translation import in_english
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.cells import Grid

KINDS = tuple(LINES["titles"])
# The lines that show a table to be a statement, and the concepts without which it is not whole.
TELLING = {kind: frozenset(names.split()) for kind, names in LINES["telling"].items()}
NEEDED = {kind: frozenset(names.split()) for kind, names in LINES["needed"].items()}
SHOWN = frozenset({"each", "comprehensive", "dividends"})  # by any label
NEAR = 40  # blocks, between one primary statement and the next
ENOUGH = 3  # telling lines, and other kinds of statement nearby
MOST_HEADER_ROWS = 8
MOST_YEARS = 3  # more are a summary's
ENDS = ("item", "notes", "note", "document")  # the sections that no statement runs into
QUALIFIERS = frozenset({"separate", "summary", "continued"})
FEWEST_ROWS, MOST_ROWS = 12, 600  # of a statement that is printed in full; more are a ledger's


class Title(NamedTuple):
    kinds: list[str]
    concepts: Concepts
    words: str


UNTITLED = Title([], frozenset(), "")


class Statement(NamedTuple):
    kind: str
    indexes: list[int]  # of its tables
    merit: int
    title: Concepts


Piece = tuple[Block, int, int]  # a table, and the rows and columns by which joining moved it


def _with_header(block: Block) -> Block:
    """Rows of dates above the first amount are a header, even if they were not taken for one."""
    grid, count = grid_of(block), 0
    for at, row in enumerate([] if is_dated(grid) else grid.rows[:MOST_HEADER_ROWS]):
        cells = [cell for cell in row if cell.first]
        last = cells[-1].text if cells else ""
        is_header = read_when(last).times or PRIOR.search(in_english(last))
        if not is_header and any(cell.kind in ("amount", "nil") for cell in cells):
            if count > grid.header_rows:
                block = copy(block)
                block.table = copy(grid)
                block.table.header_rows = count
            break
        count = at + 1 if cells and (count or is_header) else count
    return block


class Finder:
    def __init__(self, tree: Tree, form: str) -> None:
        self.blocks = [_with_header(block) if block.table else block for block in tree.blocks]
        self.is_filing = form.startswith("10-")  # which is in English, and titles its statements
        self.margins: dict[int, list[Block]] = defaultdict(list)  # each page's heads and feet
        for block in tree.furniture:
            self.margins[block.page].append(block)
        self.tables = [
            at for at, one in enumerate(self.blocks) if one.table and has_amounts(one.table, 2)
        ]
        parts = [at for at, one in enumerate(self.blocks) if one.section_class == "document"]
        self.files = [] if form else parts  # where those of a zip or a message start
        self.known: dict[int, frozenset[str]] = {}

    @cached_property
    def language(self) -> str:
        rows = [] if self.is_filing else [grid_of(self.blocks[at]).rows for at in self.tables]
        return language_of({c.text for one in rows for row in one for c in row if c.kind == "text"})

    def find(self, scope: range | set[int]) -> dict[str, list[Statement]]:
        """The primary statements stand together, under titles that are nothing else.

        A summary in the discussion or a guarantor's statement in the notes has no such company,
        or comes later. A table without a title is taken only for a kind that has no other.
        The best of each kind is followed by any that repeat its title, perhaps for other periods.
        """
        tables = [at for at in self.tables if at in scope]
        candidates = [found for at in tables for found in self._titled(at)]
        # A missing statement of the group's is better than the parent company's in its place.
        if any("group" in one.title and one.merit > ENOUGH for one in candidates):
            candidates = [one for one in candidates if "company" not in one.title]
        if self.is_filing or any("group" in one.title for one in candidates):
            candidates = [one for one in candidates if "separate" not in one.title]
        sure = {one.kind for one in candidates if one.merit > ENOUGH}
        for kind in [kind for kind in ("balance", "income", "cash_flow") if kind not in sure]:
            candidates += [found for at in tables for found in self._untitled(at, kind)]
        kinds_near: dict[int, set[str]] = defaultdict(set)
        for one in candidates:
            for at in range(one.indexes[0] - NEAR, one.indexes[0] + NEAR) if one.title else ():
                kinds_near[at].add(one.kind)

        def rank(one: Statement) -> tuple[int, int]:
            company = kinds_near[one.indexes[0]] - {one.kind}
            return one.merit + min(len(company), ENOUGH), -one.indexes[0]

        if sure:
            candidates = [one for one in candidates if one.title or kinds_near[one.indexes[0]]]
        if candidates and self.files:  # each may be another company's
            best = bisect(self.files, max(candidates, key=rank).indexes[0])
            candidates = [one for one in candidates if bisect(self.files, one.indexes[0]) == best]
        found = {one.kind: [one] for one in sorted(candidates, key=rank)}
        for one in candidates:
            last = found[one.kind][-1]
            follows = 0 < one.indexes[0] - last.indexes[-1] < NEAR
            if follows and one.title and one.title == last.title:
                found[one.kind].append(one)
        return found

    def is_titled(self, lines: list[tuple[Block, str]]) -> bool:
        read = [concepts_of(words, self.language) for _, words in lines]
        return any(names_of(one, "titles") and "pointer" not in one for one in read)

    def _titles(self, index: int) -> Iterator[Title]:
        """Give each line that may be a table's title: above it, and then in its page's margin."""
        grid, page = grid_of(self.blocks[index]), self.blocks[index].page
        header = [text for row in grid.data[: grid.header_rows] for text in row]
        cells = {*header, *[row[0] for row in grid.data[: grid.header_rows + 2]]}
        margin = [one.text for one in self.margins[page] if self._opens_page(index)]
        for lines in (titles_of(self.blocks, index), margin):
            read = [(concepts_of(line, self.language), line) for line in lines if line]
            read = [one for one in read if "pointer" not in one[0]]  # "See notes to the ..."
            for at, (title, words) in enumerate(read):
                if kinds := names_of(title, "titles"):
                    if "group" in title or self._mentions("group", header):
                        title = (title | {"group"}) - {"company", "separate"}
                    # Its subtitles qualify it, and so does the line above if it leaves room.
                    for concepts, line in read[: at + 1 + ("group" not in title)]:
                        is_aside = "group" in concepts or line in cells
                        title |= concepts & ({"continued"} if is_aside else QUALIFIERS)
                    yield Title([*kinds], title, words)

    def _mentions(self, concept: str, texts: Iterable[str]) -> bool:
        return any(concept in concepts_of(text, self.language) for text in texts)

    def _opens_page(self, index: int) -> bool:
        """Whether only short lines stand above a table on its page."""
        for block in reversed(self.blocks[max(0, index - NEAR) : index]):
            if block.last_page < self.blocks[index].page:
                break
            if len(block.text) > LONGEST_SUBTITLE or (block.table and has_amounts(block.table)):
                return False
        return True

    def _titled(self, index: int) -> list[Statement]:
        """A line that is not the nearest title, as one in a menu is, needs more rows to fit it."""
        found: list[Statement] = []
        for place, (kinds, title, words) in enumerate(self._titles(index)):
            merit = ENOUGH + 2 * ("group" in title) - 2 * ("continued" in title) - (place > 0)
            merit -= 4 * words.endswith((".", ":")) + 4 * ("summary" in title)
            merit -= 3 * bool(title & {"separate", "company"})
            for kind in [*kinds, *["income"] * (kinds == ["comprehensive_income"])]:
                indexes = self._with_continuations(index, kind, title)
                told = self._lines(indexes) & TELLING[kind]
                size = sum([len(grid_of(self.blocks[at]).rows) for at in indexes])
                if len(told) > (place > 0) and size <= MOST_ROWS:
                    own = merit + self._merit(indexes, kind) - (kind not in kinds)
                    own -= 2 * (kind not in kinds and told <= {"net_income", "income_tax"})
                    found.append(Statement(kind, indexes, own, title))
            if found:
                break
        return found

    def _untitled(self, index: int, kind: str) -> list[Statement]:
        lines = self._lines([index])
        is_other = kind != "cash_flow" and len(lines & TELLING["cash_flow"]) > 1
        is_other = is_other or len(grid_of(self.blocks[index]).rows) > MOST_ROWS
        if not lines & TELLING[kind] or is_other or any(self._titles(index)):
            return []
        indexes = self._with_continuations(index, kind, frozenset())
        if len(self._lines(indexes) & TELLING[kind]) < ENOUGH or self.is_filing:
            return []
        return [Statement(kind, indexes, self._merit(indexes, kind), frozenset())]

    def _merit(self, indexes: list[int], kind: str) -> int:
        """A real statement is whole and long, opens its page, and refers to the notes."""
        grids, lines = [grid_of(self.blocks[at]) for at in indexes], self._lines(indexes)
        header = {text for row in grids[0].data[: grids[0].header_rows] for text in row}
        return (
            min(len(lines & TELLING[kind]), ENOUGH)
            - 2 * len(NEEDED[kind] - lines - {"each", "change_in_cash"})
            + (sum([len(grid.rows) for grid in grids]) >= FEWEST_ROWS)
            + self._opens_page(indexes[0])
            + self._mentions("note", header)
            - 3 * (kind != "equity" and len({*A_YEAR.findall(" ".join(header))}) > MOST_YEARS)
        )

    def _lines(self, indexes: list[int]) -> frozenset[str]:
        """The names and the concepts of the labels in these tables."""
        for at in indexes:
            if at not in self.known:
                cells = grid_of(self.blocks[at]).cells
                labels = [concepts_of(c.text, self.language) for c in cells if c.kind == "text"]
                names = [names_of(label) for label in labels]
                self.known[at] = frozenset().union(*names, *[one & SHOWN for one in labels])
        return frozenset().union(*[self.known[at] for at in indexes])

    def _with_continuations(self, index: int, kind: str, title: Concepts) -> list[int]:
        """Take in the next tables that have no header, or that have rows still missing."""
        indexes, first, past_prose = [index], grid_of(self.blocks[index]), False
        page = self.blocks[index].last_page
        for at in range(index + 1, min(index + NEAR * 2, len(self.blocks))):
            block = self.blocks[at]
            if block.page > page + 1 or block.section_class in ENDS:
                break
            page = block.last_page if block.table and not past_prose else page
            past_prose = past_prose or len(block.text) > LONGEST_SUBTITLE
            if block.table is None or not has_amounts(block.table, 2):
                continue
            kinds, own, _ = next(self._titles(at), UNTITLED)
            is_other = own & {"separate", "company"} - title
            if (kinds and {*kinds}.isdisjoint([kind, *names_of(title, "titles")])) or is_other:
                break
            is_alike = abs(block.table.width - first.width) <= (2 if block.page > 1 else 1)
            is_new = block.hint == "sheet" and block.table.header_rows  # no page cuts a worksheet
            is_cut = not (is_dated(block.table) or past_prose or is_new)
            goes_on = is_cut or "continued" in own or (kind == "equity" and not past_prose)
            adds = (NEEDED[kind] - self._lines(indexes)) & self._lines([at])
            if (goes_on and is_alike) or (adds and (kind != "income" or not past_prose)):
                indexes.append(at)
                page, past_prose = block.last_page, False
            elif is_dated(block.table) and has_amounts(block.table):
                break
        return indexes


def is_dated(grid: Grid) -> bool:
    """Whether a table has a header of its own, and not only a word such as "Cents"."""
    return any(char.isdigit() for row in grid.data[: grid.header_rows] for char in "".join(row[1:]))


def joined(tables: list[Block]) -> tuple[Block, list[Piece]]:
    """Make one table of a statement's. A header that is printed again is left out."""
    first, width = grid_of(tables[0]), max(grid_of(block).width for block in tables)
    whole, pieces = copy(tables[0]), list[Piece]()
    whole.last_page = tables[-1].last_page
    grid = whole.table = Grid([], width, first.header_rows)
    grid.title, grid.preamble = first.title, first.preamble
    for block in tables:
        more = grid_of(block)
        start = more.header_rows if pieces and column_names(first) == column_names(more) else 0
        pieces.append((block, len(grid.rows) - start, width - more.width))
        append_rows(grid, _widened(slice_rows(more, start, len(more.rows)), width))
        grid.footnotes += more.footnotes
    return whole, pieces


def _widened(grid: Grid, width: int) -> Grid:
    """A piece lacks the columns that are empty on its page, such as that of the notes."""
    rows = [[copy(cell) for cell in row] for row in grid.rows]
    for cell in [cell for row in rows for cell in row if cell.first]:
        cell.first, cell.last = cell.first + width - grid.width, cell.last + width - grid.width
    return Grid(rows, width)

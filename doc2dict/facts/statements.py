"""Find a primary financial statement, and make it whole across its pages."""

from __future__ import annotations

from copy import copy
from typing import NamedTuple

from doc2dict.errors import OptionError
from doc2dict.facts.surroundings import LONGEST_TITLE, has_amounts, titles_of
from doc2dict.grids.splice import append_rows, slice_rows
from doc2dict.lexicon.languages import any_of, in_english, read_toml, wording
from doc2dict.lexicon.units import is_units
from doc2dict.model.blocks import Block
from doc2dict.model.cells import Grid

ACCOUNTS = read_toml("accounts.toml")
TITLES = {kind: any_of(patterns) for kind, patterns in ACCOUNTS["titles"].items()}
ROWS = {kind: [any_of([one]) for one in patterns] for kind, patterns in ACCOUNTS["rows"].items()}
NOT_PRIMARY, REVENUE = wording("not_primary"), wording("revenue")
NEAR = 30  # blocks, between one primary statement and the next
ENOUGH_COMPANY = 3  # kinds of statement
OPENING_ROWS = 200  # characters of labels


class TitledTables(NamedTuple):
    kind: str
    indexes: list[int]  # of its tables
    merit: int


def find_statement(blocks: list[Block], scope: list[int], kind: str) -> Block | None:
    """The primary statements stand together, under titles that are nothing else.

    A summary in the discussion or a guarantor's statement in the notes has no such company, or
    comes later.
    """
    if kind not in TITLES:
        raise OptionError(f"no statement is called {kind!r}; the kinds are {', '.join(TITLES)}")
    candidates = [
        candidate
        for index in scope
        if (grid := blocks[index].table) is not None and has_amounts(grid)
        for candidate in _candidates(blocks, index)
    ]
    merits = []
    for place, (own, indexes, merit) in enumerate(candidates):
        if own == kind:
            others = candidates[max(0, place - NEAR) : place + NEAR]
            company = {other.kind for other in others if abs(other.indexes[0] - indexes[0]) <= NEAR}
            merits.append((merit + min(len(company), ENOUGH_COMPANY), -indexes[0], indexes))
    return _joined([blocks[at] for at in max(merits)[2]]) if merits else None


def _titles(blocks: list[Block], index: int) -> list[str]:
    """Leave out the units, and the last statement's "See notes to the balance sheet"."""
    titles = [in_english(title) for title in titles_of(blocks, index) if not is_units(title)]
    return [title for title in titles if not title.startswith(("see ", "the accompanying"))]


def _kinds(title: str) -> list[str]:
    is_formal = "statement" in title or "balance" in title or "consolidated" in title
    return [kind for kind, pattern in TITLES.items() if is_formal and pattern.search(title)]


def _candidates(blocks: list[Block], index: int) -> list[TitledTables]:
    titles = _titles(blocks, index)
    place, title = next(((at, one) for at, one in enumerate(titles) if _kinds(one)), (0, ""))
    if not (kinds := _kinds(title)):
        return []
    merit = -3 if title.endswith((".", ":")) else 0
    others = [*titles[place + 1 : place + 2], *_subtitles(blocks, index, titles[:place])]
    if any(map(NOT_PRIMARY.search, [title, *others])):
        merit -= 4
    found = []
    for kind in kinds:
        indexes = _with_continuations(blocks, index, kind)
        labels = _labels(blocks, indexes)
        if _is_whole(kind, labels):
            found.append(TitledTables(kind, indexes, merit))
            if kinds == ["comprehensive_income"] and REVENUE.search(labels[:OPENING_ROWS]):
                found.append(TitledTables("income", indexes, merit - 1))  # the two are one
        elif ROWS[kind][0].search(labels) and kind in ("balance", "cash_flow"):
            found.append(TitledTables(kind, indexes, merit - 2))
    return found


def _subtitles(blocks: list[Block], index: int, titles: list[str]) -> list[str]:
    grid = _grid(blocks[index])
    own = {row[0].lower() for row in grid.data[: grid.header_rows + 2]}
    return [title for title in titles if title not in own]


def _grid(block: Block) -> Grid:
    assert block.table is not None
    return block.table


def _labels(blocks: list[Block], indexes: list[int]) -> str:
    rows = [row for at in indexes for row in _grid(blocks[at]).data]
    return "\n".join([" ".join(map(in_english, row[:2])) for row in rows])


def _is_whole(kind: str, labels: str) -> bool:
    return all(pattern.search(labels) for pattern in ROWS[kind])


def _with_continuations(blocks: list[Block], index: int, kind: str) -> list[int]:
    """Take in the next tables, while they have no title but this one's and no prose before them."""
    indexes = [index]
    for at in range(index + 1, min(index + NEAR, len(blocks))):
        block = blocks[at]
        if len(block.text) > LONGEST_TITLE or block.section_class in ("item", "notes", "note"):
            break
        if block.table is None:
            continue
        is_next = at == indexes[-1] + 1
        if not is_next and not has_amounts(block.table):
            continue
        titles = _titles(blocks, at)
        named = {other for title in titles for other in _kinds(title)}
        if block.table.width != _grid(blocks[index]).width or (named and kind not in named):
            break
        is_cut = is_next or not block.table.header_rows
        goes_on = is_cut or kind == "equity" or any("continued" in title for title in titles)
        if not goes_on and _is_whole(kind, _labels(blocks, indexes)):
            break
        indexes.append(at)
    return indexes


def _joined(tables: list[Block]) -> Block:
    """A header that is printed again is left out, and one that differs stays as a row."""
    if len(tables) == 1:
        return tables[0]
    whole, first = copy(tables[0]), _grid(tables[0])
    grid = whole.table = slice_rows(first, 0, len(first.rows))
    grid.title, grid.preamble, grid.footnotes = first.title, first.preamble, list(first.footnotes)
    for block in tables[1:]:
        more = _grid(block)
        start = more.header_rows if _names(first) == _names(more) else 0
        append_rows(grid, slice_rows(more, start, len(more.rows)))
        grid.footnotes += more.footnotes
        whole.last_page = block.last_page
    return whole


def _names(grid: Grid) -> list[list[str]]:
    return [row[1:] for row in grid.data[: grid.header_rows] if any(row[1:])]

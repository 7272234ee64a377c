"""Find a primary financial statement, and make it whole across its pages."""

from __future__ import annotations

import re
from copy import copy
from typing import NamedTuple

from doc2dict.errors import OptionError
from doc2dict.facts.surroundings import LONGEST_TITLE, has_amounts, titles_of
from doc2dict.grids.splice import append_rows, slice_rows
from doc2dict.lexicon.languages import accounts, any_of
from doc2dict.model.blocks import Block

TITLES = {kind: any_of(patterns) for kind, patterns in accounts()["titles"].items()}
ROWS = {kind: [any_of([one]) for one in patterns] for kind, patterns in accounts()["rows"].items()}
NOT_PRIMARY = any_of(accounts()["not_primary"])
NEAR = 30  # blocks, between one primary statement and the next


class Candidate(NamedTuple):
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
    for candidate in candidates:
        if candidate.kind == kind:
            at = candidate.indexes[0]
            company = {other.kind for other in candidates if abs(other.indexes[0] - at) <= NEAR}
            merits.append((candidate.merit + min(len(company), 3), -at, candidate))
    return _joined([blocks[at] for at in max(merits)[2].indexes]) if merits else None


def _kinds(title: str) -> list[str]:
    return [kind for kind, pattern in TITLES.items() if pattern.search(title)]


def _candidates(blocks: list[Block], index: int) -> list[Candidate]:
    titles = [title.lower() for title in titles_of(blocks, index)]
    title = next(
        (
            title
            for title in titles
            if _kinds(title)
            and ("statement" in title or "balance" in title or "consolidated" in title)
        ),
        None,
    )
    if title is None:
        return []
    kinds = _kinds(title)
    if kinds == ["comprehensive_income"] and "statement" in title:
        kinds.append("income")  # the two may be one, which the rows will show
    merit = -4 * any(
        map(NOT_PRIMARY.search, titles[: titles.index(title) + 2])
    ) - 3 * title.endswith((".", ":"))
    found = []
    for kind in kinds:
        indexes = _with_continuations(blocks, index, kind)
        labels = _labels([blocks[at] for at in indexes])
        if all(pattern.search(labels) for pattern in ROWS[kind]):
            if kind in _kinds(title):
                found.append(Candidate(kind, indexes, merit))
            elif re.search(r"\b(?:revenues?|sales)\b", labels[:200]):
                found.append(Candidate(kind, indexes, merit - 1))
    return found


def _labels(tables: list[Block]) -> str:
    return "\n".join(
        [row[0] for block in tables if block.table for row in block.table.data]
    ).lower()


def _with_continuations(blocks: list[Block], index: int, kind: str) -> list[int]:
    """Take in the next tables, while they have no title but this one's and no prose before them."""
    indexes = [index]
    first = blocks[index].table
    assert first is not None
    for at in range(index + 1, min(index + NEAR, len(blocks))):
        block = blocks[at]
        if block.table is None:
            if (
                len(block.text) > LONGEST_TITLE
                or block.section_class in ("item", "note")
                or block.text.lower().startswith("notes to")
            ):
                break
            continue
        if not has_amounts(block.table):
            continue
        titles = [title.lower() for title in titles_of(blocks, at)]
        named = {
            other
            for title in titles
            if "see " not in title and "integral" not in title
            for other in _kinds(title)
        }
        if block.table.width != first.width or (named and kind not in named):
            break
        labels = _labels([blocks[one] for one in indexes])
        is_whole = all(pattern.search(labels) for pattern in ROWS[kind]) and (
            kind != "balance"
            or re.search(
                r"liabilities(?:,.*)? and|total (?:\S+ ){0,3}equity",
                labels[labels.rfind("total assets") + 1 :].partition("\ntotal")[2],
            )
        )
        continued = any("continued" in title for title in titles)
        cut = (
            not named and not block.table.header_rows and block.page > blocks[indexes[-1]].last_page
        )
        if is_whole and not (continued or cut or kind == "equity"):
            break
        indexes.append(at)
    return indexes


def _joined(tables: list[Block]) -> Block:
    """A header that is printed again is left out, and one that differs stays as a row."""
    if len(tables) == 1:
        return tables[0]
    whole = copy(tables[0])
    first = tables[0].table
    assert first is not None
    grid = whole.table = slice_rows(first, 0, len(first.rows))
    grid.title, grid.preamble, grid.footnotes = first.title, first.preamble, list(first.footnotes)
    for block in tables[1:]:
        more = block.table
        assert more is not None
        heads = [
            [row[1:] for row in one.data[: one.header_rows] if any(row[1:])]
            for one in (first, more)
        ]
        append_rows(
            grid, slice_rows(more, more.header_rows if heads[0] == heads[1] else 0, len(more.rows))
        )
        grid.footnotes += more.footnotes
        whole.last_page = block.last_page
    return whole

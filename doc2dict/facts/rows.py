"""Give each row of a table its path, from indents and the labels of groups, and its page."""

from __future__ import annotations

import itertools
import re
from typing import NamedTuple

from doc2dict.lexicon.languages import words_of
from doc2dict.lexicon.scripts import SUPERSCRIPTS
from doc2dict.lexicon.units import is_units
from doc2dict.model.blocks import Block
from doc2dict.model.cells import Cell, Grid

STEP = 2.0  # points: a smaller difference is no indent
COLUMN_WIDTH = 1000
DEEPEST = 8
TOTALS = tuple(words_of("totals") - {"net", "balance"})
NOTE_MARKS = re.compile(rf"(?:,? ?(?:\((?:\d\d?|[a-zA-Z])(?:, ?\w)*\)|[*†‡{SUPERSCRIPTS}]+))+$")


class Group(NamedTuple):
    label: str
    indent: float
    row: int
    has_figures: bool


def label_of(cell: Cell) -> str:
    """A cell's words, without footnote marks or a closing colon."""
    text = cell.text
    if len(cell.runs) > 1 and cell.runs[-1].style.script > 0 and len(cell.runs[-1].text) < 12:
        text = text.removesuffix(cell.runs[-1].text)
    text = text.rstrip(": ")
    if text and text[-1] in ")*†‡" + SUPERSCRIPTS and not text.endswith("401(k)"):
        text = NOTE_MARKS.sub("", text).rstrip(": ") or text
    return text


def _indent_of(cell: Cell) -> float:
    """As a saved document has it. A label in a later column is deeper than any in the first."""
    return round(cell.indent, 1) + COLUMN_WIDTH * cell.first


def row_paths(
    grid: Grid, rows: range, filled: dict[int, int]
) -> tuple[dict[int, tuple[str, ...]], dict[int, str]]:
    """Return each row's path, and its own label.

    `filled` has the column of the first figure, in each row that has one.
    """
    labels: dict[int, str] = {}
    paths: dict[int, tuple[str, ...]] = {}
    groups: list[Group] = []
    above: tuple[str, ...] = ()
    flush = True  # the members of the innermost group are not indented from its label
    for at in rows:
        row = grid.rows[at]
        first = filled.get(at, grid.width)
        if not row or row[0].first >= first:
            spanned = grid.data[at][0] if first else ""  # by a label above
            paths[at] = (
                (*above, spanned)
                if spanned
                else tuple([group.label for group in groups if not group.has_figures])
            )
            labels[at] = spanned
            continue
        label, indent = label_of(row[0]), _indent_of(row[0])
        labels[at] = label
        if at not in filled and is_units(label):
            continue
        is_total = label.lower().startswith(TOTALS)
        while groups and _is_over(groups[-1], at, indent, at in filled, is_total, flush):
            groups.pop()
            flush = False
        if groups and groups[-1].row == at - 1:
            flush = indent < groups[-1].indent + STEP
        above = tuple([group.label for group in groups])
        more = [label_of(cell) for cell in row[1:3] if cell.first < first and cell.kind == "text"]
        paths[at] = (*above, label, *more)
        if is_total and at in filled:
            if (
                groups
                and not groups[-1].has_figures
                and (
                    flush
                    or indent < groups[-1].indent + STEP
                    or groups[-1].label.lower() in label.lower()
                )
            ):
                groups.pop()
                flush = bool(groups) and indent < groups[-1].indent + STEP
        elif len(groups) < DEEPEST and (at not in filled or _has_members(grid, at, rows.stop)):
            groups.append(Group(label, indent, at, at in filled))
    return paths, labels


def _is_over(
    group: Group, at: int, indent: float, has_figures: bool, is_total: bool, flush: bool
) -> bool:
    """Whether a row stands outside a group."""
    if indent >= group.indent + STEP:
        return False
    if group.has_figures:
        return True
    if group.row == at - 1:  # a label is there for what comes next, even if it is centred
        return False
    if not has_figures:
        return True
    return not (flush or (is_total and indent > group.indent - STEP))


def _has_members(grid: Grid, at: int, end: int) -> bool:
    """A row with figures heads those that are indented below it. One alone is rather a subtotal."""
    below = [row[0] for row in grid.rows[at + 1 : min(at + 3, end)] if row and not row[0].first]
    least = _indent_of(grid.rows[at][0]) + STEP
    return len(below) == 2 and all(
        _indent_of(cell) >= least and not cell.text.lower().startswith(TOTALS) for cell in below
    )


def page_starts(grid: Grid) -> list[int]:
    """The rows at which a table was joined: its source numbers the rows of each piece afresh."""
    numbers = [(at, row[0].row) for at, row in enumerate(grid.rows) if row]
    return [at for (_, before), (at, own) in itertools.pairwise(numbers) if own <= before]


def row_pages(block: Block) -> list[int]:
    assert block.table is not None
    pages = [block.page] * len(block.table.rows)
    if block.last_page > block.page:
        starts = page_starts(block.table)
        for start, end, page in zip(
            starts,
            [*starts[1:], len(pages)],
            range(block.page + 1, block.page + 1 + len(starts)),
            strict=False,
        ):
            pages[start:end] = [min(page, block.last_page)] * (end - start)
    return pages

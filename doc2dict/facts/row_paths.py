"""Give each row of a table its path, from indents and the labels of groups."""

from __future__ import annotations

import re
from typing import NamedTuple

from doc2dict.facts.clues import NO_CLUE, label_clue
from doc2dict.facts.sums import Addends, first_addends
from doc2dict.lexicon.languages import wording, words_of
from doc2dict.lexicon.markers import BULLETS, CLOSING_MARKS
from doc2dict.lexicon.units import is_units
from doc2dict.model.cells import Cell, Grid

STEP = 2.0  # points: a smaller difference is no indent
COLUMN_WIDTH = 1000
DEEPEST = 8
LONGEST_MARK = 12  # characters
TOTALS = tuple(words_of("totals") - {"net", "balance"})
NO_GROUP = wording("no_group")
MARKS = re.compile(rf"(?<!401){CLOSING_MARKS}")


class Group(NamedTuple):
    label: str
    indent: float
    row: int
    has_figures: bool


class FirstFigure(NamedTuple):
    column: int
    size: float


def label_of(cell: Cell) -> str:
    """A cell's words, without footnote marks or a closing colon."""
    text = cell.text
    last = cell.runs[-1] if len(cell.runs) > 1 else None
    if last is not None and last.style.script > 0 and len(last.text) < LONGEST_MARK:
        text = text.removesuffix(last.text)
    text = text.rstrip(":$ ")
    if text and not (text.isascii() and text[-1].isalnum()) and not text[-3:-1].isupper():
        text = MARKS.sub("", text).rstrip(": ") or text
    return text


def row_paths(
    grid: Grid, rows: range, filled: dict[int, FirstFigure], sums: dict[int, Addends]
) -> tuple[dict[int, tuple[str, ...]], dict[int, str]]:
    """Return each row's path, and its own label. `filled` has the rows with figures."""
    labels: dict[int, str] = {}
    paths: dict[int, tuple[str, ...]] = {}
    groups: list[Group] = []
    tops = first_addends(sums)
    stub = ""  # the last label in the first column that had another beside it
    flush = True  # the members of the innermost group are not indented from its label
    for at in rows:
        row = grid.rows[at]
        first = filled[at].column if at in filled else grid.width
        if not row or row[0].first >= first:
            spanned = labels[at] = grid.data[at][0] if first else ""  # by a label above
            above = [group.label for group in groups if not group.has_figures]
            paths[at] = (*above, spanned) if spanned else tuple(above)
            continue
        label = labels[at] = label_of(row[0])
        words, indent = label.lower(), _indent_of(row[0])
        if at not in filled and (is_units(label) or NO_GROUP.match(words)):
            continue
        summed = _summed(groups, words, tops.get(at, at), at) if at in filled else None
        is_total = summed is not None or words.startswith(TOTALS)
        if summed is not None:
            del groups[summed + 1 :]
        else:
            while groups and _is_over(groups[-1], at, indent, at in filled, is_total, flush):
                groups.pop()
                flush = False
        while groups and groups[-1].row > tops.get(at, at) and not groups[-1].has_figures:
            groups.pop()  # a total stands outside any group that opens among its addends
        if groups and groups[-1].row == at - 1:
            flush = indent < groups[-1].indent + STEP
        more = [label_of(cell) for cell in row[1:3] if cell.first < first and cell.kind == "text"]
        own = more if label in BULLETS else [label, *more]
        stub = label if not row[0].first and more else stub if row[0].first else ""
        own = [stub, *own] if row[0].first and stub else own  # a blank means "as above"
        paths[at] = (*[group.label for group in groups], *own)
        if is_total and at in filled:
            closes = summed is not None or flush or (groups and indent < groups[-1].indent + STEP)
            if closes and groups and not groups[-1].has_figures:
                groups.pop()
                flush = bool(groups) and indent < groups[-1].indent + STEP
        elif len(groups) < DEEPEST and _heads_rows(grid, at, rows.stop, filled):
            groups.append(Group(label, indent, at, at in filled))
    return paths, labels


def _indent_of(cell: Cell) -> float:
    """As a saved document has it. A label in a later column is deeper than any in the first."""
    return round(cell.indent, 1) + COLUMN_WIDTH * cell.first


def _summed(groups: list[Group], words: str, top: int, row: int) -> int | None:
    """Find the group that a total adds up, or else names, however either is indented."""
    if groups and top < row and groups[-1].row == top - 1 and not groups[-1].has_figures:
        return len(groups) - 1
    if not groups or not words.startswith((*TOTALS, "net cash", "cash ")):
        return None
    subject, ending = words.partition(" ")[2], words.split()[-2:]
    for at, group in enumerate(groups):
        name = group.label.lower()
        if not group.has_figures and (name == subject or name.split()[-2:] == ending):
            return at
    return None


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
    return not has_figures or not (flush or (is_total and indent > group.indent - STEP))


def _heads_rows(grid: Grid, at: int, end: int, filled: dict[int, FirstFigure]) -> bool:
    """A row with figures heads smaller ones that are indented below it, unless it is a balance.

    One alone, or a larger one, is rather a subtotal.
    """
    label = grid.rows[at][0]
    if at not in filled:
        return len(grid.rows[at]) == 1 or label.text.endswith(":")
    least = _indent_of(label) + STEP
    for below in (at + 1, at + 2):
        row = grid.rows[below] if below < end else []
        if not row or row[0].first or _indent_of(row[0]) < least or below not in filled:
            return False
        if filled[below].size > filled[at].size or row[0].text.lower().startswith(TOTALS):
            return False
    return label_clue(label.text) is NO_CLUE

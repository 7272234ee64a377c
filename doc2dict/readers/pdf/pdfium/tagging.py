"""Pass on what a tagged PDF states of its order, lists and tables, where the page agrees.

Layout reads geometry, so each is put in those terms: tag order becomes drawing order, which layout
takes as a hint, and a table whose cells line up gets the rules that were not drawn.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from doc2dict.model.geometry import Page, Shape, Word, enclosing, extent_of
from doc2dict.model.runs import Box

PADDING = 1.5  # points from a table's text to its outer rules
TOUCH = 0.5  # points by which the text of two cells may overlap
FULL_ROWS = 0.5  # of a table's rows have a cell in every column
MOST_TIERS = 2  # rows of headings over groups of columns


class Mark(NamedTuple):
    """What the tags say of one piece of marked content. Marks sort in the author's order."""

    order: int
    role: str  # such as "H2" or "Note", or "" for plain text
    item: int  # the list item that it is in, or 0
    cell: tuple[int, int, int]  # the innermost table, row and cell that it is in, or zeros


def apply_tags(page: Page, marks: dict[str, Mark]) -> None:
    """Each word comes with its mark's key as its tag, and is left with the role."""
    tables: dict[int, dict[int, dict[int, list[Word]]]] = {}
    items = {0}
    keys = []
    order = 0  # untagged text stays after what was drawn before it
    for word in page.words:
        if mark := marks.get(word.tag):
            order, word.tag = mark.order, mark.role
            if mark.item not in items:
                items.add(mark.item)
                word.tag = mark.role or "LI"
            table, row, cell = mark.cell
            if cell:
                tables.setdefault(table, {}).setdefault(row, {}).setdefault(cell, []).append(word)
        keys.append((order, word.chunk))
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    for word, key in zip(page.words, keys, strict=True):
        word.chunk = ranks[key]
    for rows in tables.values():
        boxes = [[extent_of(words) for words in row.values()] for row in rows.values()]
        page.shapes += _missing_rules(boxes, page.shapes)


def _missing_rules(rows: list[list[Box]], drawn: list[Shape]) -> list[Shape]:
    """Return rules round the cells, or none if the table has its own or is no grid on the page."""
    rows = sorted([sorted(row, key=lambda box: box[1]) for row in rows], key=enclosing)
    width = max(map(len, rows))
    full = [row for row in rows if len(row) == width]
    if min(len(full), width) < 2 or len(full) < FULL_ROWS * len(rows):
        return []
    top, left, bottom, right = enclosing(map(enclosing, rows))
    ys = _between([enclosing(row)[::2] for row in rows], top, bottom)
    columns = [enclosing(cells) for cells in zip(*full, strict=True)]
    for box in [box for row in rows if len(row) < width for box in row]:
        over = [
            at for at, column in enumerate(columns) if column[1] < box[3] and box[1] < column[3]
        ]
        if len(over) == 1:  # or else it spans them
            columns[over[0]] = enclosing([columns[over[0]], box])
    xs = _between([column[1::2] for column in columns], left, right)
    if not xs or not ys or any(_is_wall(shape, top, left, bottom, right) for shape in drawn):
        return []
    rules = [Shape("stroke", y, xs[0], y, xs[-1], 0) for y in ys]
    first = min(rows.index(full[0]), MOST_TIERS)
    rows[:first] = [[_widened(box, row, columns, drawn) for box in row] for row in rows[:first]]
    for row, (upper, lower) in zip(rows, pairwise(ys), strict=True):
        walls = [x for x in xs if not any(box[1] + TOUCH < x < box[3] - TOUCH for box in row)]
        rules += [Shape("stroke", upper, x, lower, x, 0) for x in walls]
    return rules


def _widened(heading: Box, row: list[Box], columns: list[Box], drawn: list[Shape]) -> Box:
    """Widen a heading over the columns that a rule under it spans."""
    top, _, bottom, _ = heading
    for rule in drawn:
        if top < rule.top <= rule.bottom < 2 * bottom - top and _along(rule, row) == [heading]:
            spanned = _along(rule, columns)
            if len(spanned) < len(columns):  # or else it is the table's own
                _, left, _, right = enclosing([heading, *spanned])
                return top, left, bottom, right
    return heading


def _along(rule: Shape, boxes: list[Box]) -> list[Box]:
    return [box for box in boxes if rule.left < (box[1] + box[3]) / 2 < rule.right]


def _between(spans: list[tuple[float, ...]], start: float, end: float) -> list[float]:
    """Return the places round and between some spans, or none if two of them overlap."""
    gaps = [(before[1], after[0]) for before, after in pairwise(spans)]
    if any(low > high + TOUCH for low, high in gaps):
        return []
    return [start - PADDING, *[(low + high) / 2 for low, high in gaps], end + PADDING]


def _is_wall(shape: Shape, top: float, left: float, bottom: float, right: float) -> bool:
    upright = shape.right - shape.left < 2 * PADDING < shape.bottom - shape.top
    inside = left < shape.left < right and top < (shape.top + shape.bottom) / 2 < bottom
    return upright and inside and shape.bottom - shape.top > 6 * PADDING

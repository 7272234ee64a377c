"""Find the headers that stand in the middle of a table, and the rows that each one governs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import cython

from doc2dict.grids.header import amount_balance
from doc2dict.lexicon import dates
from doc2dict.lexicon.amounts import read_amount
from doc2dict.lexicon.languages import words_of
from doc2dict.model.cells import Cell, Grid
from doc2dict.patterns import lazy

NO_VALUE = words_of("no_value") | {"", "*", "**"}
A_YEAR = lazy(rf"(?<![\d,.$]){dates.YEAR}(?![,.]?\d)")
MOST_HEADER_ROWS = cython.declare(cython.int, 12)


class Part(NamedTuple):
    """Rows `start` to `end` of a grid, which stand under the same headers."""

    headers: list[int]  # the rows in force, from the top down
    start: int
    end: int


def split_parts(grid: Grid) -> list[Part]:
    """Most tables are one part. A statement of two years may be two, one above the other."""
    rows: list[list[Cell]] = grid.rows
    headers = list(range(grid.header_rows))
    start: cython.Py_ssize_t = grid.header_rows
    last: cython.Py_ssize_t = len(rows) - 1
    while last >= start and not _has_amount(rows[last]):
        last -= 1
    parts: list[Part] = []
    figures: list[bool] = []
    at: cython.Py_ssize_t = start
    while at < last:
        end: cython.Py_ssize_t = at
        while end < min(last, at + MOST_HEADER_ROWS) and _may_be_header(rows[end]):
            figures = figures or _figure_columns(grid)
            if not _is_header(grid, end, figures, end > at):
                break
            end += 1
        if end > at:
            if at > start:
                parts.append(Part(headers, start, at))
            if any(map(_has_amount, rows[start:at])):
                headers = _superseded(grid, headers, list(range(at, end)))
            else:  # it is the rest of the header above
                headers = (headers + list(range(at, end)))[-MOST_HEADER_ROWS:]
            start = end
        at = end + 1
    return [*parts, Part(headers, start, len(rows))]


def _has_amount(row: list[Cell]) -> bool:
    cell: Cell
    for cell in row:  # noqa: SIM110 (a generator is slow when compiled)
        if cell.first > 0 and (cell.kind == "amount" or cell.kind == "nil"):
            return True
    return False


@cython.cfunc
def _may_be_header(row: list[Cell]) -> cython.bint:
    if not row or _has_amount(row):
        return False
    cell: Cell = row[-1]
    return cell.first > 0


@cython.cfunc
def _figure_columns(grid: Grid) -> list[bool]:
    """Tell of each column whether it holds amounts, for the most part."""
    balance = amount_balance(grid.rows[grid.header_rows :], grid.width)
    return [column > 0 and count > 1 for column, count in enumerate(balance)]


@cython.cfunc
def _is_header(
    grid: Grid, at: cython.Py_ssize_t, figures: list[bool], follows: cython.bint
) -> cython.bint:
    """A row of words over amounts names them, unless its own label makes values of the words."""
    row: list[Cell] = grid.rows[at]
    names = [cell for cell in row if cell.first > 0 and True in figures[cell.first : cell.last + 1]]
    if not names or any(map(_is_value, names)):
        return False
    texts: list[str] = grid.data[at]
    above: list[list[str]] = grid.data[: min(grid.header_rows, MOST_HEADER_ROWS)]
    if any(texts[1:] == header[1:] for header in above):
        return True
    if not above and any(map(_has_amount, grid.rows[: min(at, MOST_HEADER_ROWS)])):
        return _is_dated(grid, at) and not texts[0]  # a form has its labels below its values
    alike = any(_outline(texts[1:]) == _outline(header[1:]) for header in above)
    stressed = all(cell.bold or cell.header for cell in names)
    if not texts[0] or texts[0].startswith("(") or texts[0] in [header[0] for header in above]:
        spans = any(cell.last > cell.first for cell in names)
        whole = len(names) == sum(figures) > 1
        return follows or alike or stressed or spans or whole or _is_dated(grid, at)
    return follows or (stressed and (alike or len(names) == sum(figures) > 1))


def _is_value(cell: Cell) -> bool:
    """Is it like "N/A" or "5 years", which stand where amounts do?"""
    return cell.kind == "text" and (
        cell.text.lower() in NO_VALUE
        or (read_amount(cell.text) is not None and not A_YEAR.search(cell.text))
    )


def _outline(texts: list[str]) -> list[str]:
    return [A_YEAR.sub("", text) or "year" if text else "" for text in texts]


def _superseded(grid: Grid, old: list[int], new: list[int]) -> list[int]:
    """A header that is printed again only in part keeps the rows that it does not replace."""
    old = [at for at in old if any(grid.data[at][1:])]
    if len(new) >= len(old):
        return new
    headers = list(old)
    for at in new:
        places = [place for place, row in enumerate(headers) if row not in new]
        best = max(places, key=lambda place: _likeness(grid, headers[place], at))
        if _is_dated(grid, headers[best]) == _is_dated(grid, at):
            headers[best] = at
        else:
            headers.append(at)
    return headers[-MOST_HEADER_ROWS:]


def _likeness(grid: Grid, one: int, other: int) -> tuple[bool, int, int]:
    words = [set(" ".join(grid.data[at][1:]).split()) for at in (one, other)]
    counts = [sum([cell.first > 0 for cell in grid.rows[at]]) for at in (one, other)]
    dated_alike = _is_dated(grid, one) == _is_dated(grid, other)
    return dated_alike, -abs(counts[0] - counts[1]), len(words[0] & words[1])


def _is_dated(grid: Grid, at: int) -> bool:
    return A_YEAR.search(" ".join(grid.data[at][1:])) is not None


def header_paths(grid: Grid, headers: Iterable[int]) -> list[tuple[str, ...]]:
    """Return each column's stacked headers. A cell that is merged downwards counts once."""
    rows = [grid.data[at] for at in headers]
    if not rows:
        return [()] * grid.width
    return [tuple(dict.fromkeys(filter(None, column))) for column in zip(*rows, strict=True)]

"""Decide whether a table goes on in the next one, after a page break, and join the two."""

from __future__ import annotations

from copy import copy

from doc2dict.grids.splice import append_rows, slice_rows
from doc2dict.lexicon.sentences import count_letters
from doc2dict.model.cells import Grid
from doc2dict.model.runs import fit_runs

TOTALS = ("total", "totals", "grand total")
SAMPLE = 12  # rows on each side of a break that show what the columns hold
LEAST_SHARED = 0.3  # of a column's width, for it to stand in another's place
ODD_COLUMNS = 0.2  # the share that may hold figures on one side and words on the other


def carry_on(first: Grid, other: Grid, announced: bool) -> list[list[str]] | None:
    """Append `other` to `first` if it is more of it, and return the header rows that it repeats.

    `announced` says that a "(continued)" stands between them.
    """
    placed = in_places_of(first, other)
    second = other if other.width == first.width else placed
    if second is None:
        return None
    repeated = 0
    most = min(len(second.data) - 1, len(first.data), max(first.header_rows, 1))
    while repeated < most and first.data[repeated] == second.data[repeated]:
        repeated += 1
    if repeated < second.header_rows and (repeated or not _reads_as_data(second.data[0])):
        return None
    if not repeated and not (placed and second.width > 2) and not _hold_alike(first, second):
        return None
    if not announced and _begins_anew(first, second.data[repeated:]):
        return None
    start = repeated + _ends_cell(first, second, repeated)
    append_rows(first, slice_rows(second, start, len(second.rows)))
    return second.data[:repeated]


def in_places_of(first: Grid, second: Grid) -> Grid | None:
    """Return `second` with the columns of `first`, if each of its own stands in one's place.

    A page without a header shows nothing of a column that happens to be empty on it.
    """
    places: list[int] = []
    for left, right in second.extents:
        shared = [  # of the narrower of the two
            (min(right, end) - max(left, start)) / max(min(right - left, end - start), 1.0)
            for start, end in first.extents
        ]
        best = max(shared, default=0.0)
        if best < LEAST_SHARED or (places and shared.index(best) <= places[-1]):
            return None
        places.append(shared.index(best))
    if not places:
        return None
    rows = [[copy(cell) for cell in row] for row in second.rows]
    for cell in [cell for row in rows for cell in row]:
        cell.first, cell.last = places[cell.first], places[cell.last]
    return Grid(rows, first.width, second.header_rows)


def _ends_cell(first: Grid, second: Grid, at: int) -> bool:
    """If a lone text opens the next page, add it to the cell of the last row that it ends."""
    if not first.rows or at >= len(second.rows) or len(second.rows[at]) != 1:
        return False
    (tail,), row = second.rows[at], first.rows[-1]
    cell = next((cell for cell in row[1:-1] if cell.first == cell.last == tail.first), None)
    if cell is None or row[-1].kind != "amount" or tail.box is None or tail.bold:
        return False
    if cell.kind != "text" or tail.kind != "text" or tail.last != tail.first:
        return False
    cell.text = first.data[-1][cell.first] = f"{cell.text} {tail.text}"
    cell.runs = fit_runs(cell.runs + tail.runs, cell.text)
    return True


def _begins_anew(first: Grid, rows: list[list[str]]) -> bool:
    """Tell a look-alike: the first table ended in its total, or the second has the same rows."""
    labels = [row[0] for row in first.data[first.header_rows :]]
    same = len(set(labels)) > 1 and labels == [row[0] for row in rows]
    return same or first.data[-1][0].lower() in TOTALS


def _is_figure(text: str) -> bool:
    return count_letters(text) * 3 < len(text)


def _hold_alike(first: Grid, second: Grid) -> bool:
    """Tell whether the same columns hold figures on both sides of the break."""
    ending = first.data[max(first.header_rows, len(first.data) - SAMPLE) :] or first.data
    differing = 0
    for column in range(first.width):
        sides = [[row[column] for row in rows if row[column]] for rows in (ending, second.data)]
        kinds = {
            2 * sum(map(_is_figure, side[:SAMPLE])) > len(side[:SAMPLE]) for side in sides if side
        }
        differing += len(kinds) > 1
    return differing <= ODD_COLUMNS * (first.width - 1)


def _reads_as_data(row: list[str]) -> bool:
    """Tell whether a supposed header is only a row of values."""
    values = [text for text in row[1:] if text and not (len(text) == 4 and text.isdigit())]
    return bool(row[0]) and any(map(_is_figure, values))

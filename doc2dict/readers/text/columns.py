"""Find the columns of a fixed-width table from the white space that runs down it."""

from __future__ import annotations

from collections import Counter

import cython

from doc2dict.readers.text.rows import Chunk


@cython.cclass
class Columns:
    """The extent of each column's text, in characters."""

    __slots__ = ("lefts", "rights")

    def __init__(self, lefts: list[int], rights: list[int]) -> None:
        self.lefts = lefts
        self.rights = rights

    def first_under(self, chunk: Chunk) -> cython.Py_ssize_t:
        """Return the first column that a chunk overlaps, or else the nearest."""
        first: cython.Py_ssize_t = _count_up_to(self.rights, chunk.left)
        if first == len(self.lefts):
            return first - 1
        ahead: cython.Py_ssize_t = self.lefts[first] - chunk.right
        return first - (ahead >= 0 and first > 0 and chunk.left - self.rights[first - 1] < ahead)

    def last_under(self, chunk: Chunk) -> cython.Py_ssize_t:
        return max(self.first_under(chunk), _count_up_to(self.lefts, chunk.right - 1) - 1)

    def middle(self, first: int, last: int) -> float:
        return (self.lefts[first] + self.rights[last]) / 2


@cython.cfunc
def _count_up_to(places: list[int], x: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Do as `bisect_right` does, in a fraction of the time of a call to it."""
    low: cython.Py_ssize_t = 0
    high: cython.Py_ssize_t = len(places)
    while low < high:
        middle: cython.Py_ssize_t = (low + high) // 2
        place: cython.Py_ssize_t = places[middle]
        if place <= x:
            low = middle + 1
        else:
            high = middle
    return low


def find_columns(rows: list[list[Chunk]], guides: list[Chunk]) -> Columns:
    """Find the columns of a table's body. `guides` are the strokes that underline its headers."""
    chunks: list[Chunk]
    chunk: Chunk
    rows = _close_narrow_gaps([*rows, guides] if len(guides) > 1 else rows)
    split = [chunks for chunks in rows if len(chunks) > 1]
    if not split:
        return Columns([], [])
    # A row of one chunk that starts among the labels may run on under the other columns.
    edge: cython.Py_ssize_t = min([chunks[1].left for chunks in split])
    rows = split + [chunks for chunks in rows if len(chunks) == 1 and chunks[0].left >= edge]
    cuts: list[int] = _cuts(rows)
    extents: list[Chunk | None] = [None] * (len(cuts) + 1)
    extent: Chunk | None
    for chunks in rows:
        for chunk in chunks:
            index: cython.Py_ssize_t = _count_up_to(cuts, chunk.left)
            if index == len(cuts) or chunk.right <= cuts[index]:
                extent = extents[index]
                if extent is None:
                    extent = extents[index] = Chunk("column", chunk.left, chunk.right)
                extent.left = min(extent.left, chunk.left)
                extent.right = max(extent.right, chunk.right)
    found = [extent for extent in extents if extent is not None]
    return Columns([chunk.left for chunk in found], [chunk.right for chunk in found])


@cython.cfunc
def _close_narrow_gaps(rows: list[list[Chunk]]) -> list[list[Chunk]]:
    """Two spaces before a word part columns only if other rows start a word there too."""
    chunks: list[Chunk]
    chunk: Chunk
    starts: Counter[int] | None = None
    enough: cython.Py_ssize_t = max(2, len(rows) // 4)
    result: list[list[Chunk]] = []
    for chunks in rows:
        closed: list[Chunk] = []
        before: Chunk | None = None
        for chunk in chunks:
            if before is not None and _are_close_words(before, chunk):
                starts = starts or Counter([other.left for row in rows for other in row])
                if starts[chunk.left] < enough:
                    before = closed[-1] = Chunk(before.text, before.left, chunk.right)
                    continue
            closed.append(chunk)
            before = chunk
        result.append(closed)
    return result


@cython.cfunc
def _are_close_words(before: Chunk, chunk: Chunk) -> cython.bint:
    is_words: cython.bint = not (chunk.is_amount or before.is_amount or chunk.text[0] in "-=")
    return is_words and chunk.left - before.right <= 2


@cython.cfunc
def _cuts(rows: list[list[Chunk]]) -> list[int]:
    """Return a position within each gutter, in order."""
    chunks: list[Chunk]
    chunk: Chunk
    width: cython.Py_ssize_t = max([chunks[-1].right for chunks in rows]) + 1
    # How many rows have text at each place, and how many reach across it. At first, the steps.
    ink: list[int] = [0] * width
    reach: list[int] = [0] * width
    for chunks in rows:
        reach[chunks[0].left] += 1
        reach[chunks[-1].right] -= 1
        for chunk in chunks:
            ink[chunk.left] += 1
            ink[chunk.right] -= 1
    cuts: list[int] = []
    x: cython.Py_ssize_t
    for x in range(1, width - 1):
        ink[x] += ink[x - 1]
        reach[x] += reach[x - 1]
        if ink[x - 1] and not ink[x]:
            cuts.append(x)
    # A long label or a spanning cell may bridge a gutter that most rows keep.
    bridged: list[int] = []
    for end, start, parts_amounts in sorted(_covered_gaps(rows, cuts)):
        depths = ink[start:end]
        least = min(depths)
        x = end - 1 - depths[::-1].index(least)
        if 2 * least < reach[x] + parts_amounts and not (bridged and bridged[-1] >= start):
            bridged.append(x)
    return sorted(cuts + bridged)


@cython.cfunc
def _covered_gaps(rows: list[list[Chunk]], cuts: list[int]) -> set[tuple[int, int, bool]]:
    """Return the end and start of each gap that has no cut, and whether it parts two amounts."""
    gaps: set[tuple[int, int, bool]] = set()
    chunks: list[Chunk]
    index: cython.Py_ssize_t
    for chunks in rows:
        for index in range(1, len(chunks)):
            before: Chunk = chunks[index - 1]
            after: Chunk = chunks[index]
            if _count_up_to(cuts, before.right - 1) == _count_up_to(cuts, after.left - 1):
                gaps.add((after.left, before.right, before.is_amount and after.is_amount))
    return gaps

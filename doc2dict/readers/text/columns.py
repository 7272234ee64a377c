"""Find a fixed-width table's columns in its white space, and the headers that stand over them."""

from __future__ import annotations

from collections import Counter
from operator import attrgetter

import cython

from doc2dict.lexicon.units import is_units
from doc2dict.model.cells import Cell
from doc2dict.readers.text.rows import YEAR, Chunk, Row
from doc2dict.readers.text.wording import join_rows

_PLACE = attrgetter("row", "column")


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
        left: cython.Py_ssize_t = self.lefts[first]
        if first == 0 or left < chunk.right:
            return first
        right: cython.Py_ssize_t = self.rights[first - 1]
        return first - (chunk.left - right < left - chunk.right)

    def last_under(self, chunk: Chunk) -> cython.Py_ssize_t:
        last: cython.Py_ssize_t = _count_up_to(self.lefts, chunk.right - 1) - 1
        return max(self.first_under(chunk), last)

    def middle(self, first: int, last: int) -> float:
        return (self.lefts[first] + self.rights[last]) / 2


@cython.cfunc
def _count_up_to(places: list[int], x: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Do as `bisect_right` does, in a fraction of the time of a call to it."""
    low: cython.Py_ssize_t = 0
    high: cython.Py_ssize_t = len(places)
    while low < high:
        middle: cython.Py_ssize_t = (low + high) >> 1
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
    inked: cython.Py_ssize_t = ink[0]
    reached: cython.Py_ssize_t = reach[0]
    for x in range(1, width - 1):
        step: cython.Py_ssize_t = ink[x]
        if inked and inked + step == 0:
            cuts.append(x)
        ink[x] = inked = inked + step
        step = reach[x]
        reach[x] = reached = reached + step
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


@cython.final
@cython.cclass
class Header:
    """The words over columns `first` to `last`, from the bottom up."""

    texts: list[str]
    first: cython.Py_ssize_t
    last: cython.Py_ssize_t
    level: cython.Py_ssize_t  # how many headers are below it

    def __init__(self, chunk: Chunk, columns: Columns) -> None:
        """Place a chunk over its columns, but for one that it only grazes."""
        first: cython.Py_ssize_t = columns.first_under(chunk)
        last: cython.Py_ssize_t = columns.last_under(chunk)
        if first < last and chunk.left >= columns.middle(first, first):
            first += first == 0 or chunk.left >= columns.rights[first] - 2
        if first < last and chunk.right <= min(columns.lefts[last] + 2, columns.middle(last, last)):
            last -= 1
        self.texts, self.first, self.last, self.level = [chunk.text], first, last, 0


def header_cells(rows: list[Row], columns: Columns) -> list[Cell]:
    """Join the words that are stacked over the same columns, and make a row of each level."""
    headers: list[Header] = []
    topmost: list[Header | None] = [None] * len(columns.lefts)  # over each column, so far
    strokes: list[Chunk] = []  # of the rule just below
    is_apart: cython.bint = False  # a blank row is below
    row: Row
    chunk: Chunk
    header: Header
    below: Header | None
    for row in reversed(rows):
        if row.is_rule:
            strokes = row.chunks()
            continue
        words = [chunk for chunk in row.chunks() if not chunk.is_stroke]
        for header in _parted(_place(words, strokes, is_apart, columns, topmost)):
            first, last = header.first, header.last
            below = topmost[first]
            alike = below is not None and below.first == first and below.last == last
            if below is not None and alike and (first == last or not strokes):
                below.texts += header.texts
                continue
            headers.append(header)
            for column in range(first, last + 1):
                below = topmost[column]
                if below is not None:
                    header.level = max(header.level, below.level + 1)
                topmost[column] = header
        strokes, is_apart = [chunk for chunk in row.chunks() if chunk.is_stroke], row.blanks > 0
    top = max([header.level for header in headers], default=0)
    cells = []
    for header in headers:
        text, width = join_rows(header.texts[::-1], "-"), header.last - header.first + 1
        cells.append(Cell(text, top - header.level, header.first, 1, width, True))
    cells.sort(key=_PLACE)
    return cells


@cython.cfunc
def _place(
    words: list[Chunk],
    strokes: list[Chunk],
    is_apart: cython.bint,
    columns: Columns,
    topmost: list[Header | None],
) -> list[Header]:
    """Return the headers of one printed row. Each reaches as far as an underline of its own."""
    word: Chunk
    rights = [word.right for word in strokes]
    underlines: list[Chunk | None] = []
    index: cython.Py_ssize_t
    for word in words:
        index = _count_up_to(rights, (word.left + word.right) // 2 - 1)
        is_below = index < len(strokes) and strokes[index].left < word.right
        underlines.append(strokes[index] if is_below else None)
    headers: list[Header] = [Header(word, columns) for word in words]
    # The columns that its neighbours leave free for each.
    lows = [1] + [headers[index].last + 1 for index in range(len(words) - 1)]
    highs = [headers[index].first for index in range(1, len(words))] + [len(columns.lefts)]
    for index in range(len(words)):
        header: Header = headers[index]
        stroke = underlines[index]
        if stroke is not None and underlines[max(index - 1, 0) : index + 2].count(stroke) == 1:
            ruled: Header = Header(stroke, columns)
            if ruled.first > 0 or header.first == 0:  # or it runs across the whole table
                header.first, header.last = ruled.first, ruled.last
                continue
        if header.first and len(words) == 1 and is_units(header.texts[0]):
            header.first, header.last = 1, len(columns.lefts) - 1
        elif header.first and _is_loose(header, words[index], is_apart, columns, topmost):
            _centre(header, words[index], range(lows[index], highs[index]), columns, topmost)
    return headers


@cython.cfunc
def _is_loose(
    header: Header,
    word: Chunk,
    is_apart: cython.bint,
    columns: Columns,
    topmost: list[Header | None],
) -> cython.bint:
    """Tell a header that may span more columns. One that tops a spanning header takes its span."""
    below: Header | None = topmost[header.first]
    if below is None:
        return False
    if below.first < below.last and below.last >= header.last:
        header.first, header.last = below.first, below.last
        return False
    middle: float = (word.left + word.right) / 2
    is_within = columns.lefts[header.first] - 1 <= middle <= columns.rights[header.first] + 1
    if header.first < header.last or is_apart or not is_within:
        return True
    return bool(YEAR.fullmatch(below.texts[-1]) or YEAR.fullmatch(word.text))


@cython.cfunc
def _centre(
    header: Header, word: Chunk, free: range, columns: Columns, topmost: list[Header | None]
) -> None:
    """Grow a span on the side that keeps it centred, until the headers below it repeat."""
    middle: float = (word.left + word.right) / 2
    first, last = header.first, header.last
    names = {"", *[_leaf_name(below) for below in topmost[first : last + 1]]}
    while True:
        column = first - 1 if columns.middle(first, last) > middle else last + 1
        if column not in free or (name := _leaf_name(topmost[column])) in names:
            return
        names.add(name)
        first, last = min(first, column), max(last, column)
        pitch = (columns.rights[last] - columns.lefts[first]) / (last - first + 1)
        if abs(columns.middle(first, last) - middle) <= pitch * 0.45:
            header.first, header.last = first, last


@cython.cfunc
def _leaf_name(header: Header | None) -> str:
    if header is None or header.first < header.last:
        return ""
    return " ".join(header.texts).rstrip("*")


@cython.cfunc
def _parted(headers: list[Header]) -> list[Header]:
    """Give each column to one header: pieces over the same column are one text."""
    parted: list[Header] = headers[:1]
    header: Header
    for header in headers[1:]:
        before: Header = parted[-1]
        if header.last <= before.last:
            before.texts = [f"{before.texts[0]} {header.texts[0]}"]
        else:
            header.first = max(header.first, before.last + 1)
            parted.append(header)
    return parted

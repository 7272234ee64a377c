"""Read the stacked and spanning headers of a fixed-width table."""

from __future__ import annotations

from bisect import bisect_left

from doc2dict.lexicon.units import is_units
from doc2dict.model.cells import Cell
from doc2dict.readers.text.columns import Columns
from doc2dict.readers.text.rows import YEAR, Chunk, Row
from doc2dict.readers.text.wording import join_rows


class Header:
    """The words over columns `first` to `last`, from the bottom up."""

    def __init__(self, text: str, first: int, last: int, level: int) -> None:
        self.texts = [text]
        self.first = first
        self.last = last
        self.level = level  # how many headers are below it


def header_cells(rows: list[Row], columns: Columns) -> list[Cell]:
    """Join the words that are stacked over the same columns, and make a row of each level."""
    headers: list[Header] = []
    topmost: dict[int, Header] = {}  # over each column, so far
    strokes: list[Chunk] = []  # of the rule just below
    is_apart = False  # a blank row is below
    for row in reversed(rows):
        pieces = row.chunks()
        if row.is_rule:
            strokes = pieces
            continue
        words = [piece for piece in pieces if not piece.is_stroke]
        for text, first, last in _place(words, strokes, is_apart, columns, topmost):
            below = topmost.get(first)
            is_stacked = below is not None and (below.first, below.last) == (first, last)
            if below is not None and is_stacked and (first == last or not strokes):
                below.texts.append(text)
                continue
            covered = [topmost[c].level for c in range(first, last + 1) if c in topmost]
            header = Header(text, first, last, max(covered, default=-1) + 1)
            headers.append(header)
            topmost.update(dict.fromkeys(range(first, last + 1), header))
        strokes, is_apart = [piece for piece in pieces if piece.is_stroke], row.blanks > 0
    top = max((header.level for header in headers), default=0)
    return [
        Cell(join_rows(h.texts[::-1], "-"), top - h.level, h.first, 1, h.last - h.first + 1, True)
        for h in headers
    ]


def _place(
    pieces: list[Chunk],
    strokes: list[Chunk],
    is_apart: bool,
    columns: Columns,
    topmost: dict[int, Header],
) -> list[tuple[str, int, int]]:
    """Return the text and the columns of each header in one printed row."""
    underlines = _underlines(pieces, strokes)
    placed: list[tuple[str, int, int]] = []
    for index, (piece, stroke) in enumerate(zip(pieces, underlines, strict=True)):
        if stroke and underlines[max(index - 1, 0) : index + 2].count(stroke) == 1:
            wide = _columns_below(stroke, columns)
            if wide[0] > 0 or _columns_below(piece, columns)[0] == 0:  # or it rules the whole table
                placed.append((piece.text, *wide))
                continue
        placed.append((piece.text, *_widen(pieces, index, is_apart, columns, topmost)))
    return _part(placed)


def _underlines(pieces: list[Chunk], strokes: list[Chunk]) -> list[Chunk | None]:
    rights = [stroke.right for stroke in strokes]
    found: list[Chunk | None] = []
    for piece in pieces:
        index = bisect_left(rights, (piece.left + piece.right) // 2)
        is_below = index < len(strokes) and strokes[index].left < piece.right
        found.append(strokes[index] if is_below else None)
    return found


def _columns_below(chunk: Chunk, columns: Columns) -> tuple[int, int]:
    """Leave out a column that the text only grazes."""
    first, last = columns.first_under(chunk), columns.last_under(chunk)
    if first < last and chunk.left >= max(columns.rights[first] - 2, columns.middle(first, first)):
        first += 1
    if first == 0 < last and chunk.left > columns.middle(0, 0):
        first = 1
    if first < last and chunk.right <= min(columns.lefts[last] + 2, columns.middle(last, last)):
        last -= 1
    return first, last


def _widen(
    pieces: list[Chunk],
    index: int,
    is_apart: bool,
    columns: Columns,
    topmost: dict[int, Header],
) -> tuple[int, int]:
    """With no underline to show its reach, a header spans the columns that it is centred on."""
    piece = pieces[index]
    first, last = _columns_below(piece, columns)
    count = len(columns.lefts)
    below = topmost.get(first)
    if first == 0:
        return first, last
    if len(pieces) == 1 and is_units(piece.text):
        return 1, count - 1
    if below is None:
        return first, last
    if below.first < below.last and below.last >= last:
        return below.first, below.last
    middle = (piece.left + piece.right) / 2
    is_within = columns.lefts[first] - 1 <= middle <= columns.rights[first] + 1
    is_dated = YEAR.fullmatch(below.texts[-1]) or YEAR.fullmatch(piece.text)
    if first == last and is_within and not (is_apart or is_dated):
        return first, last
    low = _columns_below(pieces[index - 1], columns)[1] + 1 if index else 1
    high = _columns_below(pieces[index + 1], columns)[0] - 1 if pieces[index + 1 :] else count - 1
    return _centred_span(middle, first, last, range(low, high + 1), columns, topmost)


def _centred_span(
    middle: float, first: int, last: int, free: range, columns: Columns, topmost: dict[int, Header]
) -> tuple[int, int]:
    """Grow a span on the side that keeps it centred, until the headers below it repeat."""

    def name(column: int) -> str:
        header = topmost.get(column)
        is_leaf = header is not None and header.first == header.last
        return " ".join(header.texts).rstrip("*") if header and is_leaf else ""

    best = first, last
    names = {name(column) for column in range(first, last + 1)}
    while True:
        column = first - 1 if columns.middle(first, last) > middle else last + 1
        if column not in free or name(column) in names or not name(column):
            return best
        names.add(name(column))
        first, last = min(first, column), max(last, column)
        pitch = (columns.rights[last] - columns.lefts[first]) / (last - first + 1)
        if abs(columns.middle(first, last) - middle) <= pitch * 0.45:
            best = first, last


def _part(placed: list[tuple[str, int, int]]) -> list[tuple[str, int, int]]:
    """Give each column to one header: pieces over the same column are one text."""
    parted: list[tuple[str, int, int]] = []
    for text, first, last in placed:
        if parted and last <= parted[-1][2]:
            before = parted.pop()
            parted.append((f"{before[0]} {text}", before[1], before[2]))
        else:
            parted.append((text, max(first, parted[-1][2] + 1) if parted else first, last))
    return parted

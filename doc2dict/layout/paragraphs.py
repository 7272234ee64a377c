"""Decide where one paragraph, heading or list item of a column ends and the next begins."""

from __future__ import annotations

from typing import NamedTuple

import cython

from doc2dict.layout.listings import listing_end, make_listing
from doc2dict.layout.lists import mark_lists
from doc2dict.layout.row_traits import (
    emphasis,
    first_width,
    has_digit,
    has_marker,
    is_bullet,
    is_counted,
    is_entry,
    is_indexed,
    is_labelled,
    is_numbered,
    is_particular,
    is_statement,
    is_tabbed,
    is_uniform,
    last_on_baseline,
    looks_alike,
)
from doc2dict.layout.rows import Row
from doc2dict.layout.runs import make_line
from doc2dict.lexicon.languages import words_of
from doc2dict.lexicon.sentences import ends_sentence
from doc2dict.model.geometry import Word
from doc2dict.model.lines import Line
from doc2dict.model.runs import Box

# In ems of the row's type.
LEADING = cython.declare(cython.double, 1.2)  # where the page shows no other
WIDEST_LEADING = cython.declare(cython.double, 2.7)  # double spacing, with room to spare
EXTRA_SPACE = cython.declare(cython.double, 0.22)
INDENT = cython.declare(cython.double, 0.6)

DISPLAY_SIZE = cython.declare(cython.double, 1.15)  # of the usual size
ADDRESS_ROWS = cython.declare(cython.int, 6)
NEIGHBOURS = cython.declare(cython.int, 4)  # rows each way that show where the margin is

_FIGURES = words_of("figures")
_CONNECTIVES = frozenset({"and", "or", "of", "to", "for", "in", "on", "with", "by", "from", "&"})


class Setting(NamedTuple):
    """What the columns of a page have in common."""

    page: int
    body: float  # the usual size of its type
    leadings: dict[float, float]  # by size
    obstacles: list[Box]  # pictures and panels, which text flows round
    typewritten: bool


@cython.final
@cython.cclass
class _Column:
    """The rows of a column, with its margins."""

    rows: list[Row]
    left: float
    right: float
    body: float  # the page's usual size
    leadings: dict[float, float]
    obstacles: list[Box]
    last_size: float
    last_leading: float

    def __init__(self, rows: list[Row], left: float, right: float, setting: Setting) -> None:
        self.rows = rows
        self.left = left
        self.right = right
        self.body, self.leadings, self.obstacles = setting.body, setting.leadings, setting.obstacles
        self.last_size = self.last_leading = 0.0

    @cython.cfunc
    def leading(self, size: float) -> float:
        if size != self.last_size:
            self.last_size, self.last_leading = size, self.leadings.get(size, LEADING * size)
        return self.last_leading

    @cython.cfunc
    def margin(self, index: cython.int) -> float:
        """Return the right margin at a row. A quotation or text beside a picture has its own."""
        row: Row = self.rows[index]
        other: Row
        agreeing: cython.int = 0
        widest: float = row.right
        first: cython.int = index
        last: cython.int = index
        while first > max(index - NEIGHBOURS, 0) and self.follows_closely(first):
            first -= 1
        while last < min(index + NEIGHBOURS, len(self.rows) - 1) and self.follows_closely(last + 1):
            last += 1
        at: cython.int
        for at in range(first, last + 1):
            other = self.rows[at]
            if other.right < row.right + 6 * row.size:
                widest = max(widest, other.right)
                agreeing += other.right > row.right - 3 * row.size
        if agreeing >= 3 and 2 * agreeing > last - first and row.right - row.left > 18 * row.size:
            return min(widest, self.right)
        box: tuple[float, float, float, float]
        for box in self.obstacles:
            if row.right < box[1] < self.right and box[0] - 3 * row.size < row.top:
                if agreeing >= 3 and row.top < box[2] + 3 * row.size and widest < box[1]:
                    return widest
                if box[0] < row.bottom and row.top < box[2]:
                    return box[1] - row.size
        return self.right

    @cython.cfunc
    def follows_closely(self, index: cython.int) -> cython.bint:
        above: Row = self.rows[index - 1]
        row: Row = self.rows[index]
        pitch: float = row.baseline - above.baseline
        return row.size == above.size and pitch <= self.leading(row.size) + EXTRA_SPACE * row.size

    @cython.cfunc
    def ends_early(self, index: cython.int, needed: float) -> cython.bint:
        """Tell whether a row has room left for a word that is `needed` wide."""
        row: Row = self.rows[index]
        reach: float = row.right + needed + 0.8 * row.size
        return reach < self.right and reach < self.margin(index)

    @cython.cfunc
    def breaks(self, start: cython.int, index: cython.int) -> cython.bint:
        """Tell whether row `index` opens a new line after the rows from `start`."""
        above: Row = self.rows[index - 1]
        row: Row = self.rows[index]
        if _never_join(above, row):
            return True
        stops: cython.bint = ends_sentence(last_on_baseline(above).text)
        # A long row in mid-sentence may have wrapped at words tied by a no-break space.
        tied: float = 0.0 if stops or above.right - above.left < 30 * row.size else 4 * row.size
        early: cython.bint = self.ends_early(index - 1, first_width(row) + tied)
        if self.opens_item(start, row, early or stops) or self.is_address(index):
            return True
        pitch: float = row.baseline - above.baseline
        extra: float = (pitch - self.leading(row.size)) / row.size
        if not stops and self.carries_on(start, index, early, extra):
            return is_tabbed(above) and is_tabbed(row)
        display: cython.bint = row.size > DISPLAY_SIZE * self.body and pitch < 1.55 * row.size
        if (extra > EXTRA_SPACE and not display) or self.changes_look(start, index, stops):
            return True
        if is_tabbed(row) and (early or is_tabbed(above)):
            return True
        return (is_labelled(row) and (early or stops)) or self.is_set_off(
            start, index, early, stops
        )

    @cython.cfunc
    def opens_item(self, start: cython.int, row: Row, ended: cython.bint) -> cython.bint:
        """Tell the marker of an item or a note. `ended` says that the row above may be a last."""
        if is_numbered(row):
            return ended or self.is_next_item(start, row)
        if row.words[0].style.script > 0 and len(row.words) > 1:
            return ended or row.size < self.body - 0.5
        opening: Row = self.rows[start]
        return has_marker(row) and has_marker(opening) and abs(opening.left - row.left) < 1

    @cython.cfunc
    def carries_on(
        self, start: cython.int, index: cython.int, early: cython.bint, extra: float
    ) -> cython.bint:
        """Tell a row that goes on with a sentence, with no more than `extra` ems of space above."""
        above: Row = self.rows[index - 1]
        row: Row = self.rows[index]
        first: Word = row.words[0]
        if not first.text[0].islower() or (first.style.mono and above.words[-1].style.mono):
            return False
        long: cython.bint = above.right - above.left > 0.4 * (self.right - self.left)
        wrapping: cython.bint = index - start > 1 and abs(row.left - above.left) < 1
        long = (long or wrapping) and above.letters > 15
        return (not early and extra < 0.6) or (long and extra < EXTRA_SPACE)

    @cython.cfunc
    def is_set_off(
        self, start: cython.int, index: cython.int, early: cython.bint, stops: cython.bint
    ) -> cython.bint:
        """With no other sign, only the ends of two rows show whether a paragraph ends."""
        above: Row = self.rows[index - 1]
        row: Row = self.rows[index]
        if not stops and _wraps_as_caption(self.rows[start], above, row):
            return False
        if self.wraps_as_heading(above, row, stops):
            return early and is_labelled(above) and len(above.words) == 2
        centred: cython.bint = self.is_centred(above) and self.is_centred(row)
        flush: cython.bint = centred and index - start > 1 and self.is_flush(index - 1)
        if centred and not flush and abs(row.left - above.left) > 1:
            room: float = self.right - self.left - (above.right - above.left)
            return room > first_width(row) + 0.3 * (self.right - self.left)
        dangles: cython.bint = len(above.words) > 2 and above.words[-1].text in _CONNECTIVES
        return (early and not dangles) or self.shifts(start, index, stops)

    @cython.cfunc
    def is_address(self, index: cython.int) -> cython.bint:
        """Tell a row of particulars, such as an address, whose widest row is no margin to wrap at.

        A wrapped title looks the same, but has fuller rows, and no figures or mail address.
        """
        above: Row = self.rows[index - 1]
        row: Row = self.rows[index]
        if not (is_particular(above) and is_particular(row)) or _leads_on(above.words[-1]):
            return False
        if len(row.words) == 1 and "@" in row.words[0].text:
            return True
        if above.words[-1].style.bold or above.size > self.body + 0.4:
            return False
        first: cython.int = index - 1
        end: cython.int = index + 1
        while first > max(index - ADDRESS_ROWS, 0) and self.follows_closely(first):
            first -= 1
        while end < min(index + ADDRESS_ROWS, len(self.rows)) and self.follows_closely(end):
            end += 1
        for row in self.rows[index:end]:
            if not is_particular(row):
                return False
        block = [row for row in self.rows[first:end] if not row.words[-1].style.bold]
        plain = [row for row in block if is_particular(row) and not _leads_on(row.words[-1])]
        if len(plain) < max(len(block), 3):
            return False
        return any(has_digit(row.words) for row in block) or all(
            len(row.words) < 3 for row in block
        )

    @cython.cfunc
    def wraps_as_heading(self, above: Row, row: Row, stops: cython.bint) -> cython.bint:
        """Headings are often broken by hand, well before the margin."""
        last: Word = above.words[-1]
        first: Word = row.words[0]
        display: cython.bint = row.size > DISPLAY_SIZE * self.body
        if not (display or last.style.bold) or not (is_uniform(above) and is_uniform(row)):
            return False
        larger: cython.bint = row.size > self.body + 0.4
        if stops:
            return row.size > 1.4 * self.body or (larger and last.text[-1] == ":")
        return (
            display
            or (larger and above.right - above.left > 0.35 * (self.right - self.left))
            or first.text[0].islower()
            or first.text.lower() in _CONNECTIVES
            or _leads_on(last)
        )

    @cython.cfunc
    def is_next_item(self, start: cython.int, row: Row) -> cython.bint:
        """Tell a number that opens an item from one that a sentence happens to wrap at."""
        opening: Row = self.rows[start]
        number: Word = row.words[0]
        text: Word = row.words[1]
        if number.text[-1].isdigit() and text.text[0].islower():  # as a rule, an amount
            return is_numbered(opening) and opening.words[0].text[-1].isdigit()
        if max(text.left - number.right, number.left - text.right) > 0.7 * row.size:
            return True
        return abs(opening.left - row.left) < 0.6 * row.size and is_numbered(opening)

    @cython.cfunc
    def changes_look(self, start: cython.int, index: cython.int, stops: cython.bint) -> cython.bint:
        """Tell the edge of a heading from emphasis that happens to end with a row."""
        above: Row = self.rows[index - 1]
        row: Row = self.rows[index]
        last: Word = last_on_baseline(above)
        first: Word = row.words[0]
        if looks_alike(last.style, first.style) or first.link or last.link:
            return False
        if index - start <= 3 and is_uniform(above) and is_uniform(self.rows[start]):
            return stops or emphasis(last.style) >= emphasis(first.style) or is_uniform(row)
        if first.text[0].isupper() and is_bullet(above.words[0]) and row.left < above.left + 1:
            stops = True  # it does not hang from the bullet
        return stops and (first.style.bold > last.style.bold or is_uniform(row))

    @cython.cfunc
    def shifts(self, start: cython.int, index: cython.int, stops: cython.bint) -> cython.bint:
        """Tell whether a row's indent opens a paragraph. A first row may hang or be indented."""
        above: Row = self.rows[index - 1]
        row: Row = self.rows[index]
        shift: float = (row.left - above.left) / row.size
        if abs(shift) < INDENT:
            # Two indented first rows running: the upper was a paragraph of one row.
            if not stops or index - start > 1 or index + 1 == len(self.rows):
                return False
            below: Row = self.rows[index + 1]
            return below.left < row.left - INDENT * row.size and self.follows_closely(index + 1)
        if index - start > 1:
            return stops or shift < 0 or shift < 5
        return stops and shift > 0 and not (is_bullet(above.words[0]) or is_numbered(above))

    @cython.cfunc
    def is_centred(self, row: Row) -> cython.bint:
        before: float = row.left - self.left
        after: float = self.right - row.right
        return abs(before - after) < max(1.2 * row.size, 0.12 * min(before, after))

    @cython.cfunc
    def is_flush(self, index: cython.int) -> cython.bint:
        """Tell a row that starts where a neighbour does, and so is centred only by chance."""
        row: Row = self.rows[index]
        other: Row
        for other in self.rows[max(index - 1, 0) : index + 2]:
            if abs(other.left - row.left) < 0.3 and abs(other.right - row.right) > row.size:
                return True
        return False

    @cython.cfunc
    def line(self, start: cython.int, end: cython.int, page: cython.int, code: cython.bint) -> Line:
        row: Row
        first: Row = self.rows[start]
        block: Line | None = first.at(0).line
        if block is not None:
            return block
        rows: list[Row] = self.rows[start:end]
        line: Line = make_listing(rows, page) if code else make_line(rows, page)
        left: float = first.left
        right: float = first.right
        centred: cython.bint = True
        inset: float = 0.0
        for row in rows:
            left, right = min(left, row.left), max(right, row.right)
            centred = centred and self.is_centred(row)
            inset = max(inset, min(row.left - self.left, self.right - row.right))
        line.box = (first.top, left, row.bottom, right)
        line.rows = end - start
        line.indent = max(first.left - self.left, 0.0)
        if centred and end - start == 1 and self.is_flush(start):
            centred = False
        if centred and inset > 1.5 * first.size and (end - start < 3 or row.left - left > 1):
            line.align = "center"
        elif self.right - row.right < row.size and left - self.left > self.right - left:
            line.align = "right"
        if start:
            above: Row = self.rows[start - 1]
            spacing: float = self.leading(min(first.size, above.size) or first.size)
            normal: float = spacing - (min(first.size, above.size) or first.size)
            line.gap = max(first.top - above.bottom - normal, 0.0)
        line.ends_early = self.ends_early(end - 1, 4 * row.size)
        if not line.ends_early and end < len(self.rows):
            line.ends_early = self.is_address(end)
        return line


@cython.cfunc
def _leads_on(last: Word) -> cython.bint:
    return last.text[-1] in ",-–" or last.text.lower() in _CONNECTIVES


@cython.cfunc
def _wraps_as_caption(opening: Row, above: Row, row: Row) -> cython.bint:
    """A figure's caption wraps at the figure's width, which is no margin of the column."""
    first: Word = row.words[0]
    if (
        not is_labelled(opening)
        or opening.words[0].text.lower() not in _FIGURES
        or is_labelled(row)
    ):
        return False
    wider: cython.bint = above.right - above.left > max(row.right - row.left, 10 * row.size)
    return wider and first.text[0].isalpha() and first.text[-1] != ":"  # as in "Source:"


@cython.cfunc
def _never_join(above: Row, row: Row) -> cython.bint:
    """Tell rows that are apart whatever stands around them."""
    if not above.letters or not row.letters or abs(row.size - above.size) > 0.06 * row.size:
        return True
    if not 0.5 * row.size < row.baseline - above.baseline < WIDEST_LEADING * row.size:
        return True
    last: Word = above.words[-1]
    first: Word = row.words[0]
    if first.style.display or last.style.display:
        return True
    if first.tag != last.tag and (first.tag.startswith("H") or last.tag.startswith("H")):
        return True
    return (
        is_bullet(first)
        or first.tag == "LI"
        or is_entry(above)
        or (first.style.mono and is_statement(above, row))
        or (is_indexed(above) and is_indexed(row))
    )


def make_paragraphs(rows: list[Row], left: float, right: float, setting: Setting) -> list[Line]:
    """Return the lines that the rows of a column make, between the margins `left` and `right`."""
    column: _Column = _Column(rows, left, right, setting)
    lines: list[Line] = []
    openings: list[Row] = []
    start: cython.int = 0
    while start < len(rows):
        row: Row = rows[start]
        end: cython.int = start
        if row.letters and row.words[0].style.mono:
            end = listing_end(rows, start, setting.typewritten)
        code: cython.bint = end > start
        if not code:
            end += 1
            while end < len(rows) and not column.breaks(start, end):
                end += 1
        lines.append(column.line(start, end, setting.page, code))
        openings.append(row)
        start = end
    for row in openings:
        if row.letters and (
            is_bullet(row.words[0])
            or row.words[0].tag == "LI"
            or is_numbered(row)
            or is_counted(row, column.body)
        ):
            mark_lists(lines, openings, column.body)
            break
    return lines


def measure_leadings(columns: list[list[Row]]) -> dict[float, float]:
    """Return the line spacing of each size of type, from rows that wrap in mid-sentence."""
    above: Row
    row: Row
    pitches: dict[float, list[float]] = {}
    index: cython.int
    for rows in columns:
        widest: float = 0.0
        for row in rows:
            widest = max(widest, row.right - row.left)
        for index in range(1, len(rows)):
            above, row = rows[index - 1], rows[index]
            pitch: float = row.baseline - above.baseline
            if row.size != above.size or not 0.9 * row.size < pitch < WIDEST_LEADING * row.size:
                continue
            first: Word = row.words[0]
            wraps: cython.bint = first.text[0].islower() or (
                above.right - above.left > 0.85 * widest
                and (pitch < 1.5 * row.size or ord(first.text[0]) >= 0x590)
            )
            if (
                wraps
                and len(above.words) + above.letters > 20
                and not ends_sentence(last_on_baseline(above).text)
            ):
                pitches.setdefault(row.size, []).append(pitch)
    return {size: sorted(found)[(len(found) - 1) // 2] for size, found in pitches.items()}

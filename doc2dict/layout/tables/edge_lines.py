"""Decide which of the lone lines above and below an unruled table belong to it."""

from __future__ import annotations

from itertools import pairwise
from math import inf

from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.blocks import is_caption, is_remark
from doc2dict.layout.tables.columns import place_phrases
from doc2dict.layout.tables.phrases import split_phrase
from doc2dict.layout.tables.records import Ruling, Rulings, TableColumn
from doc2dict.layout.tables.row_joining import FAIR, wrapping

# Blank space between two lines, in type sizes.
HEADER_GAP = 1.5
SPANNER_GAP = 2.6  # headings over the later columns alone are seldom anything else
WRAP_GAP = 0.6
CAPTION_GAP = 5.0
ROOF_GAP = 1.5  # and between a line and the rule that opens its table
FLOOR_GAP = 2.2

OFF_CENTRE = 4.0  # type sizes by which a title may miss the middle of its table
LARGER = 1.2  # type this much larger or smaller is not the table's
MARGIN = 0.15  # of a page, where a break can cut a table
SAME_LENGTH = 3.0  # points
FLUSH = 0.2  # points; prose seldom starts a word so exactly over a column
LONGEST_TIGHT_ROW = 8  # words
LONGEST_PAGE_NUMBER = 3  # digits


def roof_of(strip: Row, level: Rulings) -> Ruling | None:
    """Return the rule that runs close above the whole of a line."""
    for rule in reversed(level.between(strip.top - ROOF_GAP * strip.size, strip.middle())):
        if rule.start < strip.left + 1 and rule.end > strip.right - 1:
            return rule
    return None


def has_floor(strip: Row, roof: Ruling, level: Rulings, limit: float = inf) -> bool:
    """Tell whether a rule just as long as `roof` runs close under a line, and above `limit`."""
    for rule in level.between(strip.middle(), min(limit, strip.bottom + FLOOR_GAP * strip.size)):
        if abs(rule.start - roof.start) + abs(rule.end - roof.end) < SAME_LENGTH:
            return True
    return False


def closed_end(strips: list[Row], start: int, end: int, level: Rulings) -> int:
    """Return the end of a block with its last rows, blank but for a label, that a rule closes."""
    roof = roof_of(strips[start], level)
    if roof is None:
        return end

    def is_closed(index: int) -> bool:
        limit = strips[index + 1].middle() if index + 1 < len(strips) else inf
        return has_floor(strips[index], roof, level, limit)

    by_row = is_closed(end - 1)
    if by_row and not all(map(is_closed, range(max(start, end - 4), end))):
        return end
    row = strips[end - 1]
    for index in range(end, len(strips)):
        strip, above = strips[index], strips[index - 1]
        label = strip.at(0)
        if len(strip.phrases) > 1 or label.kind == "prose" or is_caption(label):
            break
        if abs(label.size - row.size) > 1 or strip.top - above.bottom > 2 * ROOF_GAP * row.size:
            break
        if label.left < roof.start - 1 or label.right > row.at(1).left:
            break
        if is_closed(index):
            following = strips[index + 1] if index + 1 < len(strips) else None
            if following and len(following.phrases) > 1 and roof_of(following, level):
                break  # that rule opens another table
            end = index + 1
            if not by_row:
                break
    return end


def takes_tight_row(strip: Row, row: Row) -> bool:
    """Part a line next to a row of two cells, if it is the row whose long label left no gap."""
    if len(strip.phrases) > 1 or len(row.phrases) != 2 or abs(strip.left - row.left) > FLUSH:
        return False
    words = strip.at(0).words
    gap = max(strip.top - row.bottom, row.top - strip.bottom)
    if len(words) > LONGEST_TIGHT_ROW or strip.size != row.size or gap > SPANNER_GAP * row.size:
        return False
    for index, (before, word) in enumerate(pairwise(words), 1):
        if word.chunk != before.chunk and abs(word.left - row.at(1).left) < FLUSH:
            strip.phrases = list(split_phrase(strip.at(0), index))
            return True
    return False


class EdgeLines:
    """The lines of a zone, as seen from a table whose columns are known."""

    def __init__(
        self,
        strips: list[Row],
        columns: list[TableColumn],
        level: Rulings,
        page_height: float,
    ) -> None:
        self.strips = strips
        self.columns = columns
        self.level = level
        self.page_height = page_height

    def with_lines_above(
        self, header: list[Row], body: list[Row], free: int, start: int
    ) -> tuple[list[Row], list[Row]]:
        """Return the header and body, less a title, and with their lines from `free` to `start`."""
        untitled = self._without_title(header, body[-1].size)
        if len(untitled) < len(header):
            return untitled, body
        above = self._above(free, start, bool(header))
        if header or (above and self.columns[above[-1].at(0).first].is_numeric()):
            return above + header, body
        return header, self._opening_label(free, start - len(above)) + above + body

    def is_captioned(self, first: Row, last: Row) -> bool:
        """Tell whether a line such as "Table 3" is just above or below these lines."""
        start, end = self.strips.index(first), self.strips.index(last) + 1
        return any(
            strip.at(0).opening()[0] in "Tt表"
            and is_caption(strip.at(0))
            and max(first.top - strip.bottom, strip.top - last.bottom) < CAPTION_GAP * strip.size
            for strip in self.strips[max(start - 3, 0) : start] + self.strips[end : end + 1]
        )

    def _without_title(self, header: list[Row], size: float) -> list[Row]:
        """Drop what stands too far above the header, or runs across it from the first column."""
        for index in range(len(header) - 2, -1, -1):
            first = header[index].at(0)
            if first.last > first.first == 0 or self._is_far(
                header[index], header[index + 1], size
            ):
                return header[index + 1 :]
        return header

    def _above(self, free: int, start: int, headed: bool) -> list[Row]:
        """Return the spanning headings and first lines of cells, from `free` to `start` at most."""
        strips, row, top = self.strips, self.strips[start], start
        for index in range(start - 1, free - 1, -1):
            strip, below = strips[index], strips[index + 1]
            far = self._is_far(strip, below, row.size)
            if (far and not self._is_spanner(strip, below)) or not self._place(strip, row):
                break
            phrase = strip.at(0)
            roof = max(strip.top - strip.size, strips[index - 1].middle() if index else 0.0)
            roofed = self._is_ruled(roof, strip.middle())
            ruled_off = self._is_ruled(strip.middle(), below.middle())
            if phrase.first == 0:
                if phrase.last > 0 or ruled_off or below.top - strip.bottom > WRAP_GAP * below.size:
                    break
                if not roofed and not self._wraps(strip, below):
                    continue  # it belongs only if something above it does
            elif not roofed:
                set_apart = headed and (ruled_off or is_remark(phrase))
                if set_apart or not self._heads_columns(phrase, below):
                    break
            top = index
        return strips[top:start]

    def _opening_label(self, free: int, start: int) -> list[Row]:
        """Return the label of a group of rows with which a table goes on at the top of a page."""
        if start == free or self.strips[start].top > MARGIN * self.page_height:
            return []
        label = self.strips[start - 1]
        heading = label.at(0).bold and not label.at(0).ending().endswith(":")
        return [label] if not heading and self._is_label(label, self.strips[start]) else []

    def below(self, end: int, rows: list[list[Row]]) -> list[Row]:
        """Return the last lines of cells, a bare total, and a label whose rows are overleaf."""
        strips, index = self.strips, end
        while index < len(strips) and (
            self._finishes(strips[index - 1], strips[index])
            or self._is_note(strips[index - 1], strips[index], rows)
        ):
            index += 1
        if index < len(strips) and strips[index].bottom > (1 - MARGIN) * self.page_height:
            label = strips[index]
            last = index + 1 == len(strips) or self._is_far(label, strips[index + 1], label.size)
            named = label.at(0).ending().endswith(":")
            index += last and named and self._is_label(label, strips[index - 1])
        return strips[end:index]

    def _finishes(self, above: Row, strip: Row) -> bool:
        if self._is_total(above, strip):
            return True
        if strip.top - above.bottom > WRAP_GAP * strip.size or strip.size < above.size / LARGER:
            return False
        if not self._place(strip, above) or self._is_ruled(above.middle(), strip.middle()):
            return False
        phrase = strip.at(0)
        return phrase.first == phrase.last and (phrase.first > 0 or self._wraps(above, strip))

    def _is_note(self, above: Row, strip: Row, rows: list[list[Row]]) -> bool:
        """Tell a line of the last item's description: drawn within it, or like those of others."""
        if not rows or strip.top - above.bottom > HEADER_GAP * strip.size:
            return False
        if not self._place(strip, above) or self._is_ruled(above.middle(), strip.middle()):
            return False
        note, item = strip.at(0), rows[-1][0]
        if item.at(0).order < note.order < item.at(-1).order:
            return True
        step = strip.baseline - above.baseline
        return note.first == note.last and any(
            abs(lower.left - note.left) < 1
            and (len(lower.phrases), lower.size, lower.at(0).bold) == (1, note.size, note.bold)
            and step < 1.1 * (lower.baseline - upper.baseline)
            for row in rows
            if row[0].has_figures()
            for upper, lower in pairwise(row)
        )

    def _is_total(self, above: Row, strip: Row) -> bool:
        """Tell a sum with no label, under a rule and flush with the amount above it."""
        total = strip.at(0)
        if total.kind != "figure" or strip.top - above.bottom > SPANNER_GAP * above.size:
            return False
        ruled = self.level.crosses(above.middle(), strip.middle(), total.centre())
        flush = above.at(-1).is_value() and abs(above.at(-1).right - total.right) < total.size / 2
        return (
            ruled
            and flush
            and len(total.ending()) > LONGEST_PAGE_NUMBER
            and self._place(strip, above)
        )

    def _is_label(self, strip: Row, row: Row) -> bool:
        gap = max(row.top - strip.bottom, strip.top - row.bottom)
        if gap > HEADER_GAP * row.size or round(strip.size - row.size):
            return False
        if not self.columns[-1].is_numeric() or strip.at(0).ending().endswith("."):
            return False
        return self._place(strip, row) and strip.at(0).last == 0

    def _heads_columns(self, phrase: Phrase, below: Row) -> bool:
        columns = self.columns
        if columns[phrase.first].is_numeric() and columns[phrase.last].is_numeric():
            # A title is centred on the whole table, and a heading on columns after the first.
            off_table = abs((columns[0].left + columns[-1].right) / 2 - phrase.centre())
            off_figures = abs((columns[1].left + columns[-1].right) / 2 - phrase.centre())
            if off_table > min(off_figures, OFF_CENTRE * phrase.size):
                return True
        stacked = phrase.first == phrase.last or below.at(0).offset(phrase) < phrase.size / 3
        if stacked and below.top - phrase.bottom < WRAP_GAP * phrase.size:
            return True
        low = max(below.middle(), phrase.bottom + phrase.size / 3)
        return self.level.crosses(phrase.baseline, low, phrase.centre())

    def _is_spanner(self, strip: Row, below: Row) -> bool:
        """Tell a heading whose rule covers just the columns of figures, high above their names."""
        if below.top - strip.bottom > 2 * SPANNER_GAP * strip.size:
            return False
        rules = self.level.between(strip.baseline, strip.bottom + strip.size / 2)
        first, second, last = self.columns[0], self.columns[1], self.columns[-1]
        return any(first.right < r.start < second.right and r.end > last.left for r in rules)

    def _place(self, strip: Row, row: Row) -> bool:
        """Give a line its columns, if it could be in the table."""
        phrase = strip.at(0)
        if phrase.kind == "prose" or strip.size > LARGER * row.size:
            return False
        if len(strip.phrases) > 1 and (strip.left < self.columns[0].right or strip.top > row.top):
            return False  # only headings can stand too close together to show their columns
        beside = strip.left > self.columns[-1].right or strip.right < self.columns[0].left
        if beside or is_caption(phrase):
            return False
        place_phrases(strip, self.columns, heading=True)
        return True

    def _wraps(self, strip: Row, below: Row) -> bool:
        """Tell whether a label surely goes on in the line below."""
        if strip.is_staggered(below):
            return True
        return below.at(0).first == 0 and wrapping(strip.at(0), below.at(0), self.columns) >= FAIR

    def _is_far(self, strip: Row, below: Row, size: float) -> bool:
        widest = SPANNER_GAP if strip.left > self.columns[0].right else HEADER_GAP
        return below.top - strip.bottom > widest * max(size, below.size)

    def _is_ruled(self, low: float, high: float) -> bool:
        left, right = self.columns[0].left, self.columns[-1].right
        return self.level.run_across(low, high, left, right)

"""Decide which of the lone lines above and below an unruled table belong to it."""

from __future__ import annotations

from doc2dict.layout.tables.blocks import is_caption
from doc2dict.layout.tables.columns import place_phrases
from doc2dict.layout.tables.records import Phrase, PhraseStrip, Rulings, TableColumn
from doc2dict.layout.tables.row_joining import FAIR, wrapping

# Blank space between two lines, in type sizes.
HEADER_GAP = 1.5
SPANNER_GAP = 2.6  # headings over the later columns alone are seldom anything else
WRAP_GAP = 0.6

OFF_CENTRE = 4.0  # type sizes by which a title may miss the middle of its table
LARGER = 1.2  # type this much larger or smaller is not the table's
MARGIN = 0.15  # of a page, where a break can cut a table
LONGEST_PAGE_NUMBER = 3  # digits


class EdgeLines:
    """The lines of a zone, as seen from a table whose columns are known."""

    def __init__(
        self,
        strips: list[PhraseStrip],
        columns: list[TableColumn],
        level: Rulings,
        page_height: float,
    ) -> None:
        self.strips = strips
        self.columns = columns
        self.level = level
        self.page_height = page_height

    def without_title(self, header: list[PhraseStrip], size: float) -> list[PhraseStrip]:
        """Drop what stands too far above the header, or runs across it from the first column."""
        for index in range(len(header) - 2, -1, -1):
            first = header[index].at(0)
            if first.last > first.first == 0 or self._is_far(
                header[index], header[index + 1], size
            ):
                return header[index + 1 :]
        return header

    def above(self, free: int, start: int, headed: bool) -> list[PhraseStrip]:
        """Return the spanning headings and first lines of cells, from `free` to `start` at most."""
        strips, row, top = self.strips, self.strips[start], start
        for index in range(start - 1, free - 1, -1):
            strip, below = strips[index], strips[index + 1]
            if self._is_far(strip, below, row.size) or not self._place(strip, row):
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
                set_apart = headed and (ruled_off or _is_remark(phrase))
                if set_apart or not self._heads_columns(phrase, below):
                    break
            top = index
        return strips[top:start]

    def opening_label(self, free: int, start: int) -> list[PhraseStrip]:
        """Return the label of a group of rows with which a table goes on at the top of a page."""
        if start == free or self.strips[start].top > MARGIN * self.page_height:
            return []
        label = self.strips[start - 1]
        heading = label.at(0).bold and not label.at(0).ending().endswith(":")
        return [label] if not heading and self._is_label(label, self.strips[start]) else []

    def below(self, end: int) -> list[PhraseStrip]:
        """Return the last lines of cells, a bare total, and a label whose rows are overleaf."""
        strips, index = self.strips, end
        while index < len(strips) and self._finishes(strips[index - 1], strips[index]):
            index += 1
        if index < len(strips) and strips[index].bottom > (1 - MARGIN) * self.page_height:
            label = strips[index]
            last = index + 1 == len(strips) or self._is_far(label, strips[index + 1], label.size)
            named = label.at(0).ending().endswith(":")
            index += last and named and self._is_label(label, strips[index - 1])
        return strips[end:index]

    def _finishes(self, above: PhraseStrip, strip: PhraseStrip) -> bool:
        if self._is_total(above, strip):
            return True
        if strip.top - above.bottom > WRAP_GAP * strip.size or strip.size < above.size / LARGER:
            return False
        if not self._place(strip, above) or self._is_ruled(above.middle(), strip.middle()):
            return False
        phrase = strip.at(0)
        return phrase.first == phrase.last and (phrase.first > 0 or self._wraps(above, strip))

    def _is_total(self, above: PhraseStrip, strip: PhraseStrip) -> bool:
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

    def _is_label(self, strip: PhraseStrip, row: PhraseStrip) -> bool:
        gap = max(row.top - strip.bottom, strip.top - row.bottom)
        if gap > HEADER_GAP * row.size or round(strip.size - row.size):
            return False
        if not self.columns[-1].is_numeric() or strip.at(0).ending().endswith("."):
            return False
        return self._place(strip, row) and strip.at(0).last == 0

    def _heads_columns(self, phrase: Phrase, below: PhraseStrip) -> bool:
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
        return self.level.crosses(phrase.baseline, below.middle(), phrase.centre())

    def _place(self, strip: PhraseStrip, row: PhraseStrip) -> bool:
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

    def _wraps(self, strip: PhraseStrip, below: PhraseStrip) -> bool:
        """Tell whether a label surely goes on in the line below."""
        if strip.is_staggered(below):
            return True
        return below.at(0).first == 0 and wrapping(strip.at(0), below.at(0), self.columns) >= FAIR

    def _is_far(self, strip: PhraseStrip, below: PhraseStrip, size: float) -> bool:
        widest = SPANNER_GAP if strip.left > self.columns[0].right else HEADER_GAP
        return below.top - strip.bottom > widest * max(size, below.size)

    def _is_ruled(self, low: float, high: float) -> bool:
        left, right = self.columns[0].left, self.columns[-1].right
        return self.level.run_across(low, high, left, right)


def _is_remark(phrase: Phrase) -> bool:
    """Tell a line in brackets, which gives the units of the whole table."""
    return phrase.opening().startswith(("(", "[")) and phrase.ending().endswith((")", "]"))

"""Decide which of the lone lines above and below an unruled table belong to it."""

from __future__ import annotations

from itertools import pairwise

from doc2dict.layout.phrases import NO_RULES
from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.blocks import is_caption, is_remark
from doc2dict.layout.tables.columns import place, place_phrases
from doc2dict.layout.tables.phrases import split_phrase
from doc2dict.layout.tables.records import Ruling, Rulings, TableColumn
from doc2dict.layout.tables.row_joining import group_rows
from doc2dict.lexicon.markers import NOTE_SIGNS
from doc2dict.lexicon.pages import LONE_PAGE_NUMBER

# Blank space between two lines, in type sizes.
HEADER_GAP = 1.5
SPANNER_GAP = 2.6  # headings over the later columns alone are seldom anything else
WRAP_GAP = 0.6
CAPTION_GAP = 5.0

OFF_CENTRE = 4.0  # type sizes by which a title may miss the middle of its table
LARGER = 1.2  # type this much larger or smaller is not the table's
MARGIN = 0.15  # of a page, where a break can cut a table
SAME_LENGTH = 3.0  # points
FLUSH = 0.2  # points; prose seldom starts a word so exactly over a column
LONGEST_TIGHT_ROW = 8  # words


def takes_tight_row(line: Row, row: Row) -> bool:
    """Part a line next to a row of two cells, if it is the row whose long label left no gap."""
    if len(line.phrases) > 1 or len(row.phrases) != 2 or abs(line.left - row.left) > FLUSH:
        return False
    words = line.at(0).words
    gap = max(line.top - row.bottom, row.top - line.bottom)
    if len(words) > LONGEST_TIGHT_ROW or line.size != row.size or gap > SPANNER_GAP * row.size:
        return False
    for index, (before, word) in enumerate(pairwise(words), 1):
        if word.chunk != before.chunk and abs(word.left - row.at(1).left) < FLUSH:
            line.phrases = list(split_phrase(line.at(0), index))
            return True
    return False


def staggered_start(lines: list[Row], start: int, end: int, free: int) -> int:
    """Take in a header whose headings are centred in their height, so that no two are level."""
    left = min([line.left for line in lines[start:end]]) - lines[start].size
    right = max([line.right for line in lines[start:end]]) + lines[start].size
    top = start
    if start - free > 1 and not lines[start - 1].is_staggered(lines[start]):
        top -= lines[start].top - lines[start - 1].bottom < HEADER_GAP * lines[start].size
    while top > free and lines[top - 1].is_staggered(lines[top]):
        top -= 1
    fits = all(left < line.left and line.right < right for line in lines[top:start])
    return top if fits and start - top > 2 and lines[top].at(0).paragraph < 0 else start


def _has_key(line: Row) -> bool:
    return any(word.text[-1] == ":" for phrase in line.phrases for word in phrase.words)


class EdgeLines:
    """The lines of a zone, as seen from the table that fills those from `start` to `end`."""

    def __init__(
        self, lines: list[Row], start: int, end: int, columns: list[TableColumn], level: Rulings
    ) -> None:
        self.lines, self.start, self.end = lines, start, end
        self.columns = columns
        self.level = level
        size = lines[start].size
        near = level.between(lines[start].top - SPANNER_GAP * size, lines[end - 1].middle())
        self.rules = [rule for rule in near if self._runs_across(rule)]  # the table's own

    def top(self, free: int, header: list[Row]) -> int:
        """Return the first line: spanning headings, and the first lines of cells, are taken."""
        lines, top = self.lines, self.start
        for index in range(self.start - 1, free - 1, -1):
            line, below = lines[index], lines[index + 1]
            roof = max(line.top - HEADER_GAP * line.size, lines[index - 1].middle() if index else 0)
            roofed = self._is_ruled(roof, line.middle())
            if self._is_far(line, below) and not roofed:
                break
            if not self._place(line, lines[self.start]):
                break
            phrase, gap = line.at(0), (below.top - line.bottom) / below.size
            ruled_off = self._is_ruled(line.middle(), below.middle())
            if phrase.first == 0:
                if roofed and ruled_off and not header and gap < HEADER_GAP:
                    return index  # a title in a band of its own
                if phrase.last > 0 or ruled_off or gap > WRAP_GAP:
                    break
                if not roofed and not self._opens_row(index, bool(header)):
                    continue  # it belongs only if something above it does
            elif roofed and gap > (HEADER_GAP if ruled_off else SPANNER_GAP):
                break
            elif not roofed or len(phrase.words) > LONGEST_TIGHT_ROW:
                unlike = gap > WRAP_GAP and (phrase.bold < below.is_bold() or _has_key(line))
                set_apart = bool(header) and (ruled_off or unlike or is_remark(phrase))
                if set_apart or not self._heads_columns(phrase, below):
                    break
            top = index
        return top

    def title_end(self, header: list[Row]) -> int:
        """Count the lines that stand too far above the header, or run across from its corner."""
        for index in range(len(header) - 2, -1, -1):
            first = header[index].at(0)
            if first.last > first.first == 0 or self._is_far(header[index], header[index + 1]):
                return index + 1
        return 0

    def bottom(self, body: list[Row]) -> int:
        """Return the end, past the last lines of cells, a bare total, and what a rule closes."""
        lines, end, last = self.lines, self.end, self.end
        while last < len(lines) and self._may_follow(lines[last - 1], lines[last]):
            last += 1
            if self._is_total(lines[last - 2], lines[last - 1]) or self._is_closed(last):
                end = last
        while last > end and self._is_ruled(lines[end - 1].middle(), lines[last - 1].middle()):
            last -= 1
        if last > end:  # they belong if they are a part of its last row
            rows = group_rows(body + lines[self.end : last], self.columns, NO_RULES)
            row = next(row for row in rows if lines[end - 1] in row)
            end += len(row) - row.index(lines[end - 1]) - 1
        return end

    def is_group_label(self, index: int, page_height: float) -> bool:
        """Tell the label of a group of rows that opens a page, above the rest of a cut table."""
        line, row = self.lines[index : index + 2]
        label = line.at(0)
        fits = row.top < MARGIN * page_height and (not label.bold or label.ending()[-1] == ":")
        if not fits or row.top - line.bottom > HEADER_GAP * row.size or round(line.size - row.size):
            return False
        if not self.columns[-1].is_numeric() or label.ending().endswith("."):
            return False
        return self._place(line, row) and line.at(0).last == 0

    def is_captioned(self, start: int, end: int) -> bool:
        """Tell whether a line such as "Table 3" is just above or below these lines."""
        top, bottom = self.lines[start].top, self.lines[end - 1].bottom
        return any(
            line.at(0).opening()[0] in "Tt表"
            and is_caption(line.at(0))
            and max(top - line.bottom, line.top - bottom) < CAPTION_GAP * line.size
            for line in self.lines[max(start - 3, 0) : start] + self.lines[end : end + 1]
        )

    def _opens_row(self, index: int, headed: bool) -> bool:
        """Tell whether a line above the table is the first of its first row."""
        lines = self.lines[index : self.start + 1 if headed else self.end]
        return self.lines[self.start] in group_rows(lines, self.columns, self.level)[0]

    def _may_follow(self, above: Row, line: Row) -> bool:
        row = self.lines[self.end - 1]
        gap = (line.top - above.bottom) / row.size
        if gap > SPANNER_GAP or line.size < row.size / LARGER**2 or not self._place(line, row):
            return False
        if line.size < row.size and line.at(0).opening().lstrip("(")[:1] in set(NOTE_SIGNS):
            return False
        if (
            line.at(0).first == 0
            and self.level.crosses(above.middle(), line.middle(), row.at(-1).centre())
            and not self._is_ruled(above.middle(), line.middle())
        ):
            return False  # a total is underlined
        return len(line.phrases) == 1 and line.at(0).right < self._room(line.at(0).first)

    def _room(self, column: int) -> float:
        """Return how far the text of a column can reach."""
        if column + 1 < len(self.columns):
            return self.columns[column + 1].left + 1
        return max([rule.end for rule in self.rules], default=2 * self.columns[-1].right)

    def _is_closed(self, end: int) -> bool:
        """Tell whether one of the table's rules is close under a line, and opens no other table."""
        line = self.lines[end - 1]
        low, high = line.middle(), line.bottom + HEADER_GAP * line.size
        if end < len(self.lines):
            following = self.lines[end]
            high = min(high, following.middle())
            if len(following.phrases) > 1 and following.top - high < line.size / 2:
                high = (line.bottom + following.top) / 2 - 0.2 * line.size
        return self._is_ruled(low, high) and any(
            abs(rule.start - own.start) + abs(rule.end - own.end) < SAME_LENGTH
            for rule in self.level.between(low, high)
            for own in self.rules[:3]
        )

    def _is_total(self, above: Row, line: Row) -> bool:
        """Tell a sum with no label, under a rule and flush with the amount above it."""
        total = line.at(0)
        if total.kind != "figure" or LONE_PAGE_NUMBER.fullmatch(total.ending()):
            return False
        amounts = [phrase for phrase in above.phrases if phrase.is_value()]
        flush = any(abs(amount.right - total.right) < total.size / 2 for amount in amounts)
        return flush and self.level.crosses(above.middle(), line.middle(), total.centre())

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

    def _place(self, line: Row, row: Row) -> bool:
        """Give a line its columns, if it could be in the table."""
        phrase = line.at(0)
        if phrase.kind == "prose" or line.size > LARGER * row.size or is_caption(phrase):
            return False
        if len(line.phrases) > 1 and (line.left < self.columns[0].right or line.top > row.top):
            return False  # only headings can stand too close together to show their columns
        if line.left > self.columns[-1].right or line.right < self.columns[0].left:
            return False
        place(phrase, self.columns)
        if phrase.first > 0 or phrase.left > self.columns[0].left + phrase.size:  # no prose
            place_phrases(line, self.columns, True, [])
        return True

    def _is_far(self, line: Row, below: Row) -> bool:
        widest = SPANNER_GAP if line.at(-1).left > self.columns[0].right else HEADER_GAP
        return below.top - line.bottom > widest * max(self.lines[self.end - 1].size, below.size)

    def _is_ruled(self, low: float, high: float) -> bool:
        return self.level.run_across(low, high, self.columns[0].left, self.columns[-1].right)

    def _runs_across(self, rule: Ruling) -> bool:
        return rule.start < self.columns[0].right and rule.end > self.columns[-1].left

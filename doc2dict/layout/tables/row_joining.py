"""Roll printed lines up into a table's rows: tell a cell's wrapped text from the next row.

Some lines are anchors: no two of them can be in one row. They are those with figures or, in a
table of words, those with a new label. The anchors show how far apart the rows are set, and
whether cells are aligned at the top, the middle or the bottom. Each gap between two lines is then
weighed by that and by the wording, and between two anchors the best gap always parts the rows.
"""

from __future__ import annotations

from itertools import pairwise

import cython

from doc2dict.grids.wrapping import FAIR, SLIGHT, STRONG, reads_on
from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.records import Rulings, TableColumn
from doc2dict.model.geometry import Word

# Blank space between two lines, as shares of the type's size.
STAGGERED = cython.declare(cython.double, -0.15)  # the lines stand partly side by side
USUAL_GAP = cython.declare(cython.double, 0.2)
LOOSE = cython.declare(cython.double, 0.7)  # wrapped lines are seldom so far apart
PADDING = cython.declare(cython.double, 0.1)  # the least that sets rows apart from wrapped lines

LONG_LABEL = cython.declare(cython.double, 8.0)  # type sizes; a shorter one has no need to wrap
OFF_CENTRE = cython.declare(cython.double, 3.0)  # type sizes that a subheading may stray
RULED_WIDTH = cython.declare(cython.double, 0.7)  # of the table; underlined totals have less
RULED_SHARE = cython.declare(cython.double, 0.75)  # of the rows, for rules to be taken as complete
WORDY = cython.declare(cython.int, 4)  # words in a line of a cell that holds sentences
CERTAIN = cython.declare(cython.double, 100.0)


def group_rows(lines: list[Row], columns: list[TableColumn], level: Rulings) -> list[list[Row]]:
    """Group lines, whose phrases have their columns, into rows."""
    body: Body = Body(lines, columns)
    scores: list[float] = body.weigh_gaps()
    index: cython.Py_ssize_t
    ruled: set[int] = set()
    for index in range(1, len(lines) if level.items else 0):
        if _is_ruled_between(lines[index - 1], lines[index], columns, level):
            scores[index] = CERTAIN
            ruled.add(index)
    body.part_anchors(scores)
    starts = [index for index in range(len(lines)) if scores[index] > 0]
    if len(ruled) >= max(2, RULED_SHARE * (len(starts) - 1)):
        starts = body.trust_rules(starts, ruled)
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def figure_columns(line: Row, columns: list[TableColumn]) -> set[int]:
    """Return the columns of figures in which a line has one. Figures do not wrap."""
    found: set[int] = set()
    phrase: Phrase
    for phrase in line.phrases:
        if (phrase.is_value() or phrase.kind == "year") and columns[phrase.first].is_numeric():
            found.add(phrase.first)
    return found


def is_ruled_by_row(rows: list[list[Row]], columns: list[TableColumn], level: Rulings) -> bool:
    """Tell whether rules or shading part nearly all of the rows."""
    count: cython.int = 0
    for upper, lower in pairwise(rows):
        count += _is_ruled_between(upper[-1], lower[0], columns, level)
    return count >= max(2, RULED_SHARE * (len(rows) - 1))


@cython.cfunc
def _is_ruled_between(
    upper: Row, lower: Row, columns: list[TableColumn], level: Rulings
) -> cython.bint:
    left: float = columns[0].left
    return level.cover(upper.middle(), lower.middle(), left, columns[-1].right) > RULED_WIDTH


@cython.final
@cython.cclass
class Body:
    """The lines under a table's header. Each list is about the gap above a line, or the line."""

    lines: list[Row]
    columns: list[TableColumn]
    figures: list[set[int]]
    gaps: list[float]
    wraps: list[float]  # the evidence of the wording that a cell goes on across the gap
    anchors: list[int]
    has_figures: cython.bint
    has_sentences: cython.bint
    has_notes: cython.bint
    padding: float  # the gap between rows
    alignment: str

    def __init__(self, lines: list[Row], columns: list[TableColumn]) -> None:
        self.lines, self.columns = lines, columns
        self.figures = [figure_columns(line, columns) for line in lines]
        self.has_figures = 2 * sum([len(line.phrases) > 1 for line in lines[:0]]) < sum(
            map(bool, self.figures)
        )
        self.gaps, self.wraps, self.anchors = [], [], []
        above: list[Phrase | None] = [None] * len(columns)  # the latest phrase in each column
        sentences: cython.int = 0
        index: cython.Py_ssize_t
        phrase: Phrase
        for index in range(len(lines)):
            line: Row = lines[index]
            self.gaps.append((line.top - lines[index - 1].bottom) / line.size if index else 0.0)
            self.wraps.append(self.wrapping(line, above) + self.hanging(index))
            if self.is_anchor(index, above[0]):
                self.anchors.append(index)
            for phrase in line.phrases:
                above[phrase.first] = phrase
            phrase = line.at(-1)
            sentences += len(phrase.words) >= WORDY and phrase.ending().endswith(".")
        self.anchors = self.anchors or [0]
        self.has_sentences = 2 * sentences >= len(self.anchors) > 0
        widest = sorted([max(self.gaps[a + 1 : b + 1]) for a, b in pairwise(self.anchors)])
        self.padding = (
            widest[len(widest) // 8] if widest else max(USUAL_GAP, min(self.gaps[1:], default=0.0))
        )
        self.alignment = self.find_alignment()
        self.has_notes = self.finds_notes()

    @cython.cfunc
    def wrapping(self, line: Row, above: list[Phrase | None]) -> float:
        """Weigh the first of a line's texts that has one close above it, and any surer sign."""
        weight: float = 0.0
        phrase: Phrase
        for phrase in line.phrases:
            upper: Phrase | None = above[phrase.first]
            if upper is None or phrase.top - upper.bottom > 1.5 * phrase.size:
                continue
            if phrase.first == 0 or not self.columns[phrase.first].is_numeric():
                own: float = wrapping(upper, phrase, self.columns)
                if self.has_figures or (own < 0 and phrase.first == 0):
                    return own
                weight = max(weight, own) if weight else own
        return weight

    @cython.cfunc
    def hanging(self, index: cython.Py_ssize_t) -> float:
        """Weigh an indented label: the rest of a long one, or the first of a group like it."""
        above: Phrase = self.lines[index - 1].at(0)
        label: Phrase = self.lines[index].at(0)
        inset: float = label.left - label.size / 3
        if (
            not index
            or label.first
            or above.left > inset
            or (self.figures[index] and self.figures[index - 1])
        ):
            return 0.0
        following: Row = self.lines[min(index + 1, len(self.lines) - 1)]
        if (
            following.left > inset
            and following is not self.lines[index]
            and following.at(0).first == 0
        ):
            if self.figures[index] or following.left > label.left + 1:
                return -FAIR
        return FAIR if above.right - above.left > LONG_LABEL * above.size else 0.0

    @cython.cfunc
    def is_anchor(self, index: cython.Py_ssize_t, label: Phrase | None) -> cython.bint:
        line: Row = self.lines[index]
        if self.has_figures:
            if not self.figures[index]:  # words such as "Yes" may stand in the place of figures
                return (
                    len(line.phrases) == len(self.columns) > 2
                    and self.gaps[index] > STAGGERED
                    and self.wraps[index] < FAIR
                    and self.columns[-1].is_numeric()
                )
            if not self.anchors:
                return True
            last: cython.Py_ssize_t = self.anchors[-1]
            if not self.figures[index].isdisjoint(self.figures[last]):
                return True
            # The figures of one row may be on different lines, but a debit and a credit are two.
            is_rest: cython.bint = self.gaps[index] < STAGGERED or self.wraps[index] >= FAIR
            return (
                not is_rest
                and len(line.phrases) > len(self.figures[index]) > 0
                and self.columns[line.at(0).first].texts > 0
                and max(self.figures[last], default=len(self.columns)) > line.at(0).first
            )
        first: Phrase = line.at(0)
        if first.first > 0:
            return False
        if label is None or first.top - label.bottom > first.size:
            return True
        return len(line.phrases) > 1 and self.wraps[index] < 0

    @cython.cfunc
    def find_alignment(self) -> str:
        """Go by the lines that surely belong to an anchor: are they below it, above it or both?"""
        top: float = 0.0
        bottom: float = 0.0
        middle: float = 0.0
        anchors = set(self.anchors)
        index: cython.Py_ssize_t
        for index in self.anchors:
            after: cython.Py_ssize_t = index + 1
            rises = index > 0 and index - 1 not in anchors and self.is_tied(index)
            hangs = after < len(self.lines) and after not in anchors and self.is_tied(after)
            middle += rises and hangs
            top += hangs and not rises
            bottom += rises and not hangs
        if middle > max(top, bottom):
            return "middle"
        first: Row = self.lines[0]
        opens: cython.bint = self.anchors[0] > 0 and first.at(0).first > 0
        if opens and self.anchors[-1] + 1 < len(self.lines) and not top:
            return "middle"
        return "bottom" if bottom + opens > top else "top"

    @cython.cfunc
    def is_tied(self, index: cython.Py_ssize_t) -> cython.bint:
        return self.gaps[index] < self.padding - PADDING or self.wraps[index] > FAIR

    @cython.cfunc
    def weigh_gaps(self) -> list[float]:
        """Return the evidence that a row starts at each line: for if above zero."""
        anchors = set(self.anchors)
        padded: cython.bint = 4 * sum(
            [gap < self.padding - PADDING for gap in self.gaps[1:]]
        ) > len(self.lines) - len(anchors)
        drawn_on: set[int] = self.drawn_on()
        scores: list[float] = [CERTAIN]
        index: cython.Py_ssize_t
        for index in range(1, len(self.lines)):
            upper: Row = self.lines[index - 1]
            lower: Row = self.lines[index]
            excess: float = self.gaps[index] - self.padding
            score: float = self.by_shape(upper, lower) - self.wraps[index] + excess / 2
            score -= STRONG if index in drawn_on else 0.0
            if self.gaps[index] < STAGGERED:
                score -= CERTAIN
            elif excess < -PADDING and self.may_be_wrapped(index):
                score -= min(FAIR - 10 * excess, STRONG + FAIR)
            elif self.gaps[index] > LOOSE or padded:
                score += STRONG if self.gaps[index] > LOOSE else FAIR
            if self.alignment != "middle" and index - (self.alignment == "bottom") in anchors:
                score += FAIR if lower.at(0).first > 0 or self.has_notes else 0.0
            elif index not in anchors and self.is_note(index, self.has_notes):
                score -= STRONG + FAIR
            scores.append(score)
        return scores

    @cython.cfunc
    def drawn_on(self) -> set[int]:
        """Return the lines that are drawn as the rest of a cell, if the table is drawn by cells."""
        found: set[int] = set()
        above: Phrase
        phrase: Phrase
        index: cython.Py_ssize_t
        for index in range(1, len(self.lines)):
            upper: Row = self.lines[index - 1]
            for above in upper.phrases if len(upper.phrases) > 1 or upper.at(0).first else []:
                for phrase in self.lines[index].phrases:
                    if (
                        phrase.order == above.order + len(above.words)
                        and phrase.first == above.first
                    ):
                        found.add(index)
        return found if 4 * len(found.intersection(self.anchors)) < len(self.anchors) else set()

    @cython.cfunc
    def may_be_wrapped(self, index: cython.Py_ssize_t) -> cython.bint:
        """Tell whether it says anything that a line is closer to the one above than rows are."""
        line: Row = self.lines[index]
        if self.lines[index - 1].at(-1).first == 0 and self.wraps[index] < 0:  # a group's label
            return self.alignment == "middle" or self.has_notes or not self.has_figures
        if index > self.anchors[-1] and line.at(0).first == 0:  # text may follow a table closely
            return self.gaps[index] < LOOSE and self.wraps[index] > 0
        return (
            self.gaps[index] < LOOSE
            or min(len(line.phrases), len(self.lines[index - 1].phrases)) == 1
        )

    @cython.cfunc
    def is_subheading(self, line: Row) -> cython.bint:
        """Tell a title that has a line to itself, among the later columns."""
        title: Phrase = line.at(0)
        if len(line.phrases) > 1 or title.kind != "text":
            return False
        if title.first == 0:
            return is_centred(title, self.columns)
        among_figures = self.columns[title.first].is_numeric() and title.opening()[0].isupper()
        return title.last > title.first or (among_figures and title.letters > 3)

    @cython.cfunc
    def by_shape(self, upper: Row, lower: Row) -> float:
        """Weigh which columns two lines fill. With nothing else to go by, a line is a row."""
        if self.is_subheading(lower) or self.is_subheading(upper):
            return CERTAIN / 2
        if lower.at(0).first > 0:
            return SLIGHT / 2 - FAIR
        if len(upper.phrases) > 1 and len(lower.phrases) > 1 and upper.at(0).first == 0:
            return STRONG - SLIGHT / 2
        return SLIGHT / 2 + (SLIGHT if len(upper.phrases) > 1 or upper.at(0).first > 0 else 0.0)

    @cython.cfunc
    def finds_notes(self) -> cython.bint:
        """Tell whether most items have lines of description, as on an invoice."""
        if (
            not self.has_figures
            or self.alignment == "bottom"
            or (self.anchors[0] > 0 and self.alignment == "top")
        ):
            return False
        count: cython.int = 0
        for anchor, following in pairwise([*self.anchors, len(self.lines)]):
            if (
                following > anchor + 1
                and self.is_note(anchor + 1, True)
                and (count or following < len(self.lines) or anchor == 0)
            ):
                count += 1 + _is_quieter(self.lines[anchor + 1].at(0), self.lines[anchor])
        return 2 * count > len(self.anchors) and count > 1

    @cython.cfunc
    def is_note(self, index: cython.Py_ssize_t, usual: cython.bint) -> cython.bint:
        """Tell a line that adds to a cell of the row above, though it may start afresh."""
        line: Row = self.lines[index]
        first: Phrase = line.at(0)
        if self.has_sentences and first.first > 0 and not self.figures[index]:
            return True
        if not usual or len(line.phrases) > 1 or self.gaps[index] > self.padding + 3 * PADDING:
            return False
        return not first.bold and not first.ending().endswith(":")

    @cython.cfunc
    def part_anchors(self, scores: list[float]) -> None:
        """Start a row at the best gap between each two anchors."""
        start: cython.Py_ssize_t = 0
        index: cython.Py_ssize_t
        for anchor, following in pairwise(self.anchors):
            while self.alignment == "middle" and max(scores[start + 1 : anchor + 1], default=0) > 0:
                start += 1
            mirrored: float = 2 * self.lines[anchor].baseline - self.lines[start].baseline
            best: cython.Py_ssize_t = following
            highest: float = -2 * CERTAIN
            for index in range(anchor + 1, following + 1):
                above: Row = self.lines[index - 1]
                score: float = scores[index]
                if self.alignment == "middle" and abs(above.baseline - mirrored) < above.size / 3:
                    score += STRONG + FAIR
                if score >= highest:
                    best, highest = index, score
            scores[best], start = CERTAIN, best

    @cython.cfunc
    def trust_rules(self, starts: list[int], ruled: set[int]) -> list[int]:
        """Where rules part the rows, keep only the other starts that labels or figures prove."""
        kept = [0]
        for start, end in pairwise([*starts[1:], len(self.lines)]):
            label: Phrase = self.lines[start].at(0)
            above: Phrase = self.lines[start - 1].at(-1)
            is_record = any(self.figures[kept[-1] : start]) and any(self.figures[start:end])
            is_named = label.first == 0 or label.kind == "text"
            heads = (
                above.first == label.first == 0
                and len(self.lines[start].phrases) > 1
                and (above.bold != label.bold or above.ending().endswith(":"))
            )
            if start in ruled or (is_record and is_named) or (heads and self.has_figures):
                kept.append(start)
        return kept


def is_centred(title: Phrase, columns: list[TableColumn]) -> bool:
    """Tell a text that is centred on some columns, and is not in line with one of them."""
    left, right = columns[0].left, columns[-1].right
    if len(columns) < 2 or title.is_value() or title.left < left + 2 * title.size:
        return False
    aligned = [column for column in columns if abs(column.left - title.left) < 0.5 and column.texts]
    return not aligned and abs((left + right) / 2 - title.centre()) < OFF_CENTRE * title.size


@cython.cfunc
def _is_quieter(note: Phrase, item: Row) -> cython.bint:
    """Tell smaller, paler or slanted type than that of the item's first text."""
    main: Phrase = item.at(0)
    own, other = note.words[0].style, main.words[0].style
    return (
        main.bold
        or own.color > other.color
        or own.italic > other.italic
        or note.size < main.size - 0.4
    )


def wrapping(above: Phrase, below: Phrase, columns: list[TableColumn]) -> float:
    """Weigh the evidence that one phrase is the next line of another: for if above zero."""
    if above.leads or above.bold != below.bold:
        return -STRONG if above.first == 0 else 0.0
    column: TableColumn = columns[above.first]
    word: Word = below.words[0]
    weight: float = reads_on(above.ending(), word.text, 4 * column.capitals > column.texts)
    if above.first > 0:
        weight = max(weight, 0.0)  # a cell may hold several sentences
    elif below.ending()[-1] == ")" and "(" not in "".join([each.text for each in below.words]):
        weight += STRONG
    elif above.letters > 8 and above.ending().isupper() and above.opening().isupper():
        weight -= FAIR * (not word.text.isupper())  # a title in capitals
    room: float = column.right
    if above.first + 1 < len(columns):
        room = max(room, (room + columns[above.first + 1].left) / 2 - above.size)
    needed: float = above.right - above.left + 0.3 * above.size + word.right - word.left
    full: cython.bint = needed > room - max(column.left, above.left - above.size)
    return weight + (SLIGHT if full else -SLIGHT)

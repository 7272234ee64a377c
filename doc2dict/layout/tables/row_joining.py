"""Roll printed lines up into a table's rows: tell a cell's wrapped text from the next row.

Some lines are anchors: no two of them can be in one row. They are those with figures or, in a
table of words, those with a new label. The anchors show how far apart the rows are set, and
whether cells are aligned at the top, the middle or the bottom. Each gap between two lines is then
weighed by that and by the wording, and between two anchors the best gap always parts the rows.
"""

from __future__ import annotations

from itertools import pairwise

import cython

from doc2dict.grids import wrapping
from doc2dict.grids.wrapping import reads_on
from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.records import Rulings, TableColumn
from doc2dict.model.geometry import Word

# Blank space between two lines, as shares of the type's size.
STAGGERED = cython.declare(cython.double, -0.15)  # the lines stand partly side by side
USUAL_GAP = cython.declare(cython.double, 0.2)
LOOSE = cython.declare(cython.double, 0.7)  # wrapped lines are seldom so far apart
PADDING = cython.declare(cython.double, 0.1)  # the least that sets rows apart from wrapped lines

MIDWAY = cython.declare(cython.double, 0.45)  # by which centred cells may miss each other
LONG_LABEL = cython.declare(cython.double, 8.0)  # type sizes; a shorter one has no need to wrap
OFF_CENTRE = cython.declare(cython.double, 3.0)  # type sizes that a subheading may stray
RULED_WIDTH = cython.declare(cython.double, 0.7)  # of the table; underlined totals have less
RULED_SHARE = cython.declare(cython.double, 0.75)  # of the rows, for rules to be taken as complete
WORDY = cython.declare(cython.int, 4)  # words in a line of a cell that holds sentences

# Weights of evidence.
SLIGHT = cython.declare(cython.double, wrapping.SLIGHT)
FAIR = cython.declare(cython.double, wrapping.FAIR)
STRONG = cython.declare(cython.double, wrapping.STRONG)
CERTAIN = cython.declare(cython.double, 100.0)


def group_rows(lines: list[Row], columns: list[TableColumn], level: Rulings) -> list[list[Row]]:
    """Group lines, whose phrases have their columns, into rows."""
    body: Body = Body(lines, columns)
    between = range(1, len(lines) if level.items else 0)
    ruled = {at for at in between if _is_ruled(lines[at - 1], lines[at], columns, level)}
    starts: list[int] = body.centred_starts(ruled) or body.weighed_starts(ruled)
    expected = min(len(starts), len(body.anchors)) if body.has_figures else len(starts)
    if len(ruled) >= max(2, RULED_SHARE * (expected - 1)):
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
    count = sum([_is_ruled(upper[-1], lower[0], columns, level) for upper, lower in pairwise(rows)])
    return count >= max(2, RULED_SHARE * (len(rows) - 1))


@cython.cfunc
def _is_ruled(upper: Row, lower: Row, columns: list[TableColumn], level: Rulings) -> cython.bint:
    left: float = columns[0].left
    return level.cover(upper.middle(), lower.middle(), left, columns[-1].right) > RULED_WIDTH


@cython.final
@cython.cclass
class Body:
    """The lines under a table's header. `gaps` and `wraps` are about the gap above each line."""

    lines: list[Row]
    columns: list[TableColumn]
    figures: list[set[int]]
    gaps: list[float]
    wraps: list[float]  # the evidence of the wording that a cell goes on across the gap
    anchors: list[int]
    has_figures: cython.bint
    has_sentences: cython.bint
    padding: float  # the gap between rows

    def __init__(self, lines: list[Row], columns: list[TableColumn]) -> None:
        self.lines, self.columns = lines, columns
        self.figures = [figure_columns(line, columns) for line in lines]
        self.has_figures = any(self.figures)
        self.gaps, self.wraps, self.anchors = [], [], []
        above: list[Phrase | None] = [None] * len(columns)  # the latest phrase in each column
        em: float = sorted([line.size for line in lines])[len(lines) * 3 // 4]
        sentences: cython.int = 0
        index: cython.Py_ssize_t
        phrase: Phrase
        for index in range(len(lines)):
            line: Row = lines[index]
            step: float = line.baseline - lines[max(index - 1, 0)].baseline
            self.gaps.append(step / max(em, line.size) - 1 if index else 0.0)
            self.wraps.append(self.wrapping(line, above) + self.hanging(index) if index else 0.0)
            if self.is_anchor(index, above[0]):
                self.anchors.append(index)
            for phrase in line.phrases:
                above[phrase.first] = phrase
                sentences += len(phrase.words) >= WORDY and phrase.ending().endswith(".")
        self.anchors = self.anchors or [0]
        self.has_sentences = 2 * sentences >= len(self.anchors)
        if widest := sorted([max(self.gaps[a + 1 : b + 1]) for a, b in pairwise(self.anchors)]):
            self.padding = widest[len(widest) // 8]
        else:
            self.padding = max(USUAL_GAP, min(self.gaps[1:], default=0.0))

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
                own: float = _wrapping(upper, phrase, self.columns)
                if self.has_figures:
                    return own
                if not weight or own > (FAIR if weight < 0 and line.at(0).first == 0 else weight):
                    weight = own
        return weight

    @cython.cfunc
    def hanging(self, index: cython.Py_ssize_t) -> float:
        """Weigh an indented label: the rest of a long one, or the first of a group like it."""
        above: Phrase = self.lines[index - 1].at(0)
        label: Phrase = self.lines[index].at(0)
        inset: float = label.left - label.size / 3
        if label.first or (self.figures[index] and self.figures[index - 1]):
            return 0.0
        following: Phrase = self.lines[min(index + 1, len(self.lines) - 1)].at(0)
        if above.left > inset:  # further out than the rows on both sides, it opens a group
            stands_out = min(above.left, following.left) > label.left + label.size / 3
            return -FAIR if stands_out and self.figures[index - 1] else 0.0
        in_group = following.left > inset and following is not label and following.first == 0
        is_row = len(self.lines[index].phrases) > len(self.lines[index - 1].phrases)
        if in_group and (is_row or self.figures[index] or following.left > label.left + 1):
            return -FAIR
        return FAIR if above.right - above.left > LONG_LABEL * above.size else 0.0

    @cython.cfunc
    def is_anchor(self, index: cython.Py_ssize_t, label: Phrase | None) -> cython.bint:
        line: Row = self.lines[index]
        first: Phrase = line.at(0)
        if not self.has_figures:
            if first.first > 0 or label is None or first.top - label.bottom > first.size:
                return first.first == 0
            return len(line.phrases) > 1 and self.wraps[index] < 0
        own: set[int] = self.figures[index]
        if own and not (self.anchors and own.isdisjoint(self.figures[self.anchors[-1]])):
            return True
        if own:  # the figures of one row may be on two lines, but a debit and a credit are two rows
            if self.gaps[index] < STAGGERED:
                return self.anchors[-1] < index - 1
            return len(line.phrases) > len(own) and self.wraps[index] < STRONG
        # Words such as "Yes" may stand in the place of figures.
        is_full = len(line.phrases) == len(self.columns) > 2 and self.columns[-1].is_numeric()
        return is_full and self.gaps[index] > STAGGERED and self.wraps[index] <= STRONG

    @cython.cfunc
    def centred_starts(self, ruled: set[int]) -> list[int]:
        """Return where the rows start, if each anchor stands midway down the lines of its own."""
        starts: list[int] = [0]
        tall: cython.int = 0
        end: cython.Py_ssize_t
        for anchor, following in pairwise([*self.anchors, len(self.lines)]):
            start, end = starts[-1], anchor
            line: Row = self.lines[anchor]
            first: Phrase = self.lines[start].at(0)
            low: float = line.top + line.bottom - self.lines[start].top
            while end + 1 < following and self.lines[end].bottom < low - MIDWAY * line.size:
                end += 1
            if abs(self.lines[end].bottom - low) > MIDWAY * line.size:
                return []
            if start < anchor:
                inner: float = max(self.gaps[start + 1 : end + 1])
                outer: float = self.gaps[start or min(end + 1, len(self.lines) - 1)]
                hangs = self.wraps[start] > FAIR or outer < inner - PADDING
                if hangs or first.ending().endswith(":") or ruled & {*range(start + 1, end + 1)}:
                    return []
                tall += 1 + 2 * (inner < self.padding - PADDING or start == 0 < first.first)
                tall += 2 * (len(self.anchors) == 1 or _is_quieter(self.lines[end].at(0), first))
                tall -= 4 * (start > 0 and _is_quieter(first, self.lines[self.anchors[0]].at(0)))
            starts.append(end + 1)
        rest = list(range(starts.pop(), len(self.lines)))
        return starts + rest if self.has_figures and tall > 2 + len(rest) else []

    @cython.cfunc
    def weighed_starts(self, ruled: set[int]) -> list[int]:
        """Weigh each gap, and start a row at the best between each two anchors too."""
        anchors: set[int] = set(self.anchors)
        rising: cython.bint = self.is_bottom_aligned(anchors)
        notes: cython.bint = not rising and self.has_notes()
        tight = sum([gap < self.padding - PADDING for gap in self.gaps[1:]])
        padded: cython.bint = 4 * tight > len(self.lines) - len(anchors)
        drawn_on: set[int] = self.drawn_on()
        scores: list[float] = [CERTAIN]
        index: cython.Py_ssize_t
        for index in range(1, len(self.lines)):
            excess: float = self.gaps[index] - self.padding
            score: float = self.by_shape(index) - self.wraps[index] + excess / 2
            score -= STRONG if drawn_on and index in drawn_on else 0.0
            if self.gaps[index] < STAGGERED:
                score -= CERTAIN
            elif excess < -PADDING and self.may_be_wrapped(index, notes):
                score -= min(FAIR - 10 * excess, STRONG + FAIR)
            elif self.gaps[index] > LOOSE or padded:
                score += STRONG if self.gaps[index] > LOOSE else FAIR
            if index - rising in anchors:
                score += FAIR if self.lines[index].at(0).first > 0 or notes else 0.0
            elif index not in anchors and self.is_note(index, notes):
                score -= STRONG + FAIR
            scores.append(CERTAIN if index in ruled or self.opens_group(index) else score)
        for anchor, following in pairwise(self.anchors):
            if scores[following] <= 0 and max(scores[anchor + 1 : following + 1]) <= 0:
                scores[max(range(following, anchor, -1), key=scores.__getitem__)] = CERTAIN
        return [index for index in range(len(scores)) if scores[index] > 0]

    @cython.cfunc
    def opens_group(self, index: cython.Py_ssize_t) -> cython.bint:
        """Tell a bold title under a plain row that has its figures, however close it is."""
        title: Phrase = self.lines[index].at(0)
        label: Phrase = self.lines[index - 1].at(0)
        is_alone = len(self.lines[index].phrases) == 1 and title.first == label.first == 0
        return is_alone and title.bold and not label.bold and bool(self.figures[index - 1])

    @cython.cfunc
    def is_bottom_aligned(self, anchors: set[int]) -> cython.bint:
        """Go by the lines that surely belong to an anchor: are more above it, or below it?"""
        balance: cython.int = -1 if self.opens_at_anchor() else self.lines[0].at(0).first > 0
        index: cython.Py_ssize_t
        for index in range(1, len(self.lines)):
            if self.gaps[index] < self.padding - PADDING or self.wraps[index] > FAIR:
                balance += (index in anchors) - (index - 1 in anchors)
        return balance > 0 and self.has_figures

    @cython.cfunc
    def has_notes(self) -> cython.bint:
        """Tell whether most items have lines of description, as on an invoice."""
        count: cython.int = 0
        for anchor, following in pairwise([*self.anchors, len(self.lines)]):
            is_last = following == len(self.lines) and anchor > 0  # it may be text after the table
            if following > anchor + 1 and self.is_note(anchor + 1, True) and (count or not is_last):
                count += 1 + _is_quieter(self.lines[anchor + 1].at(0), self.lines[anchor].at(0))
                count += following > anchor + 3
        items = sum([self.lines[anchor].at(0).first < 2 for anchor in self.anchors])
        return self.has_figures and self.opens_at_anchor() and 2 * count > max(2, items)

    @cython.cfunc
    def opens_at_anchor(self) -> cython.bint:
        """Tell whether nothing is above the first anchor but a title that stands clear of it."""
        return not self.anchors[0] or self.gaps[self.anchors[0]] > self.padding + 3 * PADDING

    @cython.cfunc
    def is_note(self, index: cython.Py_ssize_t, usual: cython.bint) -> cython.bint:
        """Tell a line that adds to a cell of the row above, though it may start afresh."""
        first: Phrase = self.lines[index].at(0)
        if self.has_sentences and first.first > 0 and not self.figures[index]:
            return True
        near: cython.bint = self.gaps[index] < self.padding + 3 * PADDING
        lone: cython.bint = len(self.lines[index].phrases) == 1
        return usual and near and lone and not first.bold and not first.ending().endswith(":")

    @cython.cfunc
    def drawn_on(self) -> set[int]:
        """Return the lines that are drawn as the rest of a cell, if the table is drawn by cells."""
        found: set[int] = set()
        above: Phrase
        below: Phrase
        index: cython.Py_ssize_t
        for index in range(1, len(self.lines)):
            upper: Row = self.lines[index - 1]
            for above in upper.phrases if upper.at(-1).first else []:
                for below in self.lines[index].phrases:
                    if below.order == above.order + len(above.words) and below.first == above.first:
                        found.add(index)
        return found if 4 * len(found.intersection(self.anchors)) < len(self.anchors) else set()

    @cython.cfunc
    def may_be_wrapped(self, index: cython.Py_ssize_t, notes: cython.bint) -> cython.bint:
        """Tell whether it says anything that a line is closer to the one above than rows are."""
        upper: Row = self.lines[index - 1]
        line: Row = self.lines[index]
        if upper.at(-1).first == 0 and self.wraps[index] < 0:  # it may label a group of rows
            return notes or not self.has_figures
        if index > self.anchors[-1] and line.at(0).first == 0 and not notes:  # text may follow
            return self.gaps[index] < (LOOSE if self.wraps[index] > 0 else LOOSE / 2)
        return self.gaps[index] < LOOSE or min(len(line.phrases), len(upper.phrases)) == 1

    @cython.cfunc
    def by_shape(self, index: cython.Py_ssize_t) -> float:
        """Weigh which columns two lines fill. With nothing else to go by, a line is a row."""
        upper: Row = self.lines[index - 1]
        lower: Row = self.lines[index]
        if _is_subheading(lower, self.columns) or _is_subheading(upper, self.columns):
            return CERTAIN / 2
        if lower.at(0).first > 0:
            phrase: Phrase
            words = {phrase.first for phrase in lower.phrases if phrase.kind == "text"}
            if 1 < len(lower.phrases) == len(words & self.figures[index - 1]):
                return FAIR  # the unit of the rows below, such as "pence"
            return SLIGHT / 2 - FAIR
        if len(upper.phrases) > 1 and len(lower.phrases) > 1 and upper.at(0).first == 0:
            return STRONG - SLIGHT / 2
        return SLIGHT / 2 + (SLIGHT if upper.at(-1).first > 0 else 0.0)

    @cython.cfunc
    def trust_rules(self, starts: list[int], ruled: set[int]) -> list[int]:
        """Where rules part the rows, keep only the other starts that labels or figures prove."""
        kept = [0]
        for start, end in pairwise([*starts[1:], len(self.lines)]):
            label: Phrase = self.lines[start].at(0)
            is_record = any(self.figures[kept[-1] : start]) and any(self.figures[start:end])
            is_record = is_record and (label.first == 0 or label.kind == "text")
            above: Phrase = self.lines[start - 1].at(-1)
            is_inset = label.left > above.left + label.size / 3 and label.opening()[0].isupper()
            opens = above.ending()[-1] == ":" or (label.first == 0 and is_inset)
            is_title = self.has_figures and above.first == 0 and opens
            if start in ruled or is_record or is_title:
                kept.append(start)
        return kept


@cython.cfunc
def _is_subheading(line: Row, columns: list[TableColumn]) -> cython.bint:
    """Tell a title that has a line to itself, and is centred or among the figures."""
    title: Phrase = line.at(0)
    if len(line.phrases) > 1 or title.kind != "text":
        return False
    if title.first == 0:
        return is_centred(title, columns)
    among_figures = columns[title.first].is_numeric() and title.opening()[0].isupper()
    return title.last > title.first or (among_figures and title.letters > 3)


def is_centred(title: Phrase, columns: list[TableColumn]) -> bool:
    """Tell a text that is centred on some columns, and is not in line with one of them."""
    left, right = columns[0].left, columns[-1].right
    if len(columns) < 2 or title.is_value() or title.left < left + 2 * title.size:
        return False
    aligned = [column for column in columns if abs(column.left - title.left) < 0.5 and column.texts]
    return not aligned and abs((left + right) / 2 - title.centre()) < OFF_CENTRE * title.size


@cython.cfunc
def _is_quieter(note: Phrase, item: Phrase) -> cython.bint:
    """Tell smaller, paler, lighter or slanted type."""
    own, other = note.words[0].style, item.words[0].style
    lighter = own.color > other.color or own.bold < other.bold or own.italic > other.italic
    return lighter or note.size < item.size - 0.4


@cython.cfunc
def _wrapping(above: Phrase, below: Phrase, columns: list[TableColumn]) -> float:
    """Weigh the evidence that one phrase is the next line of another: for if above zero."""
    if above.leads or above.bold != below.bold:
        return -STRONG if above.first == 0 else 0.0
    column: TableColumn = columns[above.first]
    word: Word = below.words[0]
    weight: float = reads_on(above.ending(), word.text, 4 * column.capitals > column.texts)
    if above.first > 0:
        weight = max(weight, 0.0)  # a cell may hold several sentences
    elif below.ending()[-1] == ")" and "(" not in below.text(""):
        weight += STRONG
    elif above.letters > 8 and above.ending().isupper() and above.opening().isupper():
        weight -= FAIR * (not word.text.isupper())  # a title in capitals
    room: float = column.right
    if above.first + 1 < len(columns):
        room = max(room, (room + columns[above.first + 1].left) / 2 - above.size)
    needed: float = above.right - above.left + 0.3 * above.size + word.right - word.left
    full: cython.bint = needed > room - max(column.left, above.left - above.size)
    return weight + (SLIGHT if full else -SLIGHT)

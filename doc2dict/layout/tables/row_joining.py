"""Roll printed lines up into rows: tell a cell's wrapped text from the start of the next row."""

from __future__ import annotations

from itertools import accumulate, pairwise

import cython

from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.item_notes import find_notes
from doc2dict.layout.tables.records import Rulings, TableColumn
from doc2dict.model.geometry import Word

# As shares of the type's size.
STAGGERED = cython.declare(cython.double, 0.85)  # lines this close stand side by side
LOOSE = cython.declare(cython.double, 1.7)  # wrapped lines are never so far apart
USUAL_PITCH = cython.declare(cython.double, 1.2)
PADDING = cython.declare(cython.double, 0.12)  # the least that sets rows apart from wrapped lines

TALLEST_ROW = cython.declare(cython.int, 30)  # lines
RULED_WIDTH = cython.declare(cython.double, 0.7)  # of the table; underlined totals have less
RULED_SHARE = cython.declare(cython.double, 0.75)  # of the rows, for rules to be taken as complete

# Weights of evidence.
SLIGHT = 1.0
FAIR = 2.0
STRONG = 4.0
CERTAIN = 100.0


def group_rows(strips: list[Row], columns: list[TableColumn], level: Rulings) -> list[list[Row]]:
    """Group lines, whose phrases have their columns, into rows."""
    figures = [figure_columns(strip, columns) for strip in strips]
    ruled = [False] + [_is_ruled_between(a, b, columns, level) for a, b in pairwise(strips)]
    drawn_down = _drawn_down(strips)
    woven = _woven(strips, figures, drawn_down)
    by_cells: cython.bint = any(woven)
    pitch: float = _row_pitch(strips, figures, woven)
    notes: set[int] = find_notes(strips, figures)
    # The evidence that a row starts at each line: for if above zero, against if below.
    scores: list[float] = [CERTAIN]
    index: cython.Py_ssize_t
    for index in range(1, len(strips)):
        upper: Row = strips[index - 1]
        lower: Row = strips[index]
        step: float = (lower.baseline - upper.baseline) / lower.size
        if ruled[index]:
            scores.append(CERTAIN)
        elif woven[index] or step < STAGGERED or (index in notes and not by_cells):
            scores.append(step - CERTAIN)
        else:
            score: float = _wording(upper, lower, columns, bool(figures[index - 1]))
            score += STRONG if step > LOOSE else -FAIR if step < pitch - PADDING else 0.0
            if (by_cells and not drawn_down[index]) or _has_label_below(strips, index):
                score += STRONG
            scores.append(score + (step - pitch) / 2)  # the spacing settles a tie
    _part_records(scores, figures)
    starts = [index for index in range(len(strips)) if scores[index] > 0]
    if sum(ruled) >= max(2, RULED_SHARE * (len(starts) - 1)):
        starts = _trust_rules(starts, strips, ruled, figures)
    return [strips[a:b] for a, b in zip(starts, [*starts[1:], len(strips)], strict=True)]


def figure_columns(strip: Row, columns: list[TableColumn]) -> set[int]:
    """Return the columns of figures in which a line has one. Figures do not wrap."""
    found: set[int] = set()
    phrase: Phrase
    for phrase in strip.phrases:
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


@cython.cfunc
def _drawn_down(strips: list[Row]) -> list[bool]:
    """Tell for each line whether a phrase of it is drawn straight after the one above it."""
    drawn_down: list[bool] = []
    following: dict[int, int] = {}  # in each column, the order that would carry its text on
    phrase: Phrase
    for strip in strips:
        found: cython.bint = False
        for phrase in strip.phrases:
            found = found or following.get(phrase.first) == phrase.order
        for phrase in strip.phrases:
            following[phrase.first] = phrase.order + len(phrase.words)
        drawn_down.append(found)
    return drawn_down


@cython.cfunc
def _woven(strips: list[Row], figures: list[set[int]], drawn_down: list[bool]) -> list[bool]:
    """Tell for each line whether drawing comes down a cell to it and goes back up for the next."""
    woven: list[bool] = [False] * len(strips)
    starts = [index for index in range(len(strips)) if not drawn_down[index]]
    if len(starts) == 1 and not any(figures):  # it may be drawn by columns
        return woven
    for start, end in pairwise([*starts, len(strips)]):
        if not 1 < end - start <= TALLEST_ROW:
            continue
        filled = [column for found in figures[start:end] for column in found]
        if len(set(filled)) < len(filled):  # several rows, whose wrapped cells were drawn together
            continue
        orders = [[phrase.order for phrase in strip.phrases] for strip in strips[start:end]]
        latest = list(accumulate(map(max, orders), max))
        earliest = list(accumulate(map(min, reversed(orders)), min))[::-1]
        for index in range(1, end - start):
            woven[start + index] = latest[index - 1] > earliest[index]
    return woven


@cython.cfunc
def _has_label_below(strips: list[Row], index: cython.Py_ssize_t) -> cython.bint:
    """Tell the first line of a row whose label, drawn before it, stands a little lower."""
    strip: Row = strips[index]
    if index + 1 == len(strips) or strip.at(0).first == 0:
        return False
    label: Phrase = strips[index + 1].at(0)
    return label.first == 0 and strips[index - 1].at(-1).order < label.order < strip.at(0).order


@cython.cfunc
def _row_pitch(strips: list[Row], figures: list[set[int]], woven: list[bool]) -> float:
    """Return one of the shortest steps down to a line that surely starts a row, in type sizes."""
    steps: list[float] = []
    numeric: cython.bint = any(figures)
    index: cython.Py_ssize_t
    for index in range(1, len(strips)):
        lower: Row = strips[index]
        if numeric:
            starts: cython.bint = not figures[index].isdisjoint(figures[index - 1])
        else:
            starts = len(lower.phrases) > 1 and lower.at(0).first == 0 and not woven[index]
        if starts:
            steps.append((lower.baseline - strips[index - 1].baseline) / lower.size)
    steps.sort()
    return steps[len(steps) // 8] if steps else USUAL_PITCH


@cython.cfunc
def _wording(
    upper: Row, lower: Row, columns: list[TableColumn], after_figures: cython.bint
) -> float:
    """Weigh what the two lines say and which columns they fill."""
    head: Phrase = lower.at(0)
    if _is_subheading(lower) or _is_subheading(upper):
        return FAIR + SLIGHT
    score: float = SLIGHT / 2  # with nothing else to go by, a line is a row
    if head.first > 0:
        score -= FAIR  # it has no label
    elif len(lower.phrases) == 1:
        score += SLIGHT if after_figures or len(upper.phrases) > 1 else 0.0
    elif len(upper.phrases) > 1 and upper.at(0).first == 0:
        score += FAIR + SLIGHT  # both look like whole rows
    below: Phrase
    above: Phrase
    for below in lower.phrases:
        for above in upper.phrases:
            if above.first == below.first:
                return score - wrapping(above, below, columns)
    return score + (FAIR if upper.at(-1).first == 0 else SLIGHT)


@cython.cfunc
def _is_subheading(strip: Row) -> cython.bint:
    return len(strip.phrases) == 1 and strip.at(0).last > strip.at(0).first > 0


def wrapping(above: Phrase, below: Phrase, columns: list[TableColumn]) -> float:
    """Weigh the evidence that one phrase is the next line of another: for if above zero."""
    ending: str = above.ending()
    if above.leads or ending.endswith(":") or above.bold != below.bold:
        return -STRONG if above.first == 0 else 0.0
    column: TableColumn = columns[above.first]
    room: float = column.right
    if above.first + 1 < len(columns):
        room = max(room, (room + columns[above.first + 1].left) / 2 - above.size)
    word: Word = below.words[0]
    needed: float = above.right - above.left + 0.3 * above.size + word.right - word.left
    full: cython.bint = needed > room - max(column.left, above.left - above.size)
    weight: float = SLIGHT if full else -SLIGHT
    if word.text.islower() and word.text[0].isalpha() and 4 * column.capitals > column.texts:
        weight += STRONG + SLIGHT
    elif word.text[0] == "(" and len(word.text) > 3:  # a remark, not the letter of an item
        weight += FAIR + SLIGHT
    elif word.text[0].islower():
        weight += SLIGHT
    dangles = ending.endswith((",", "-", "&", "/")) or (len(ending) <= 3 and ending.islower())
    return weight + SLIGHT if dangles and len(above.words) > 1 else weight


@cython.cfunc
def _part_records(scores: list[float], figures: list[set[int]]) -> None:
    """Two figures in one column are two rows: part them where the evidence is best."""
    seen: set[int] = set()
    best: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    for index in range(len(scores)):
        if scores[index] > 0:
            seen = set()
        if best < 0 or scores[index] >= scores[best]:
            best = index
        if figures[index]:
            if not seen.isdisjoint(figures[index]):
                scores[best] = CERTAIN
                seen = set()
            seen |= figures[index]
            best = -1


@cython.cfunc
def _trust_rules(
    starts: list[int], strips: list[Row], ruled: list[bool], figures: list[set[int]]
) -> list[int]:
    """Where rules part the rows, keep only the other starts that labels or figures prove."""
    kept = [0]
    numeric = any(figures)
    for start, end in pairwise([*starts[1:], len(strips)]):
        label: Phrase = strips[start].at(0)
        above: Phrase = strips[start - 1].at(-1)
        is_record = any(figures[kept[-1] : start]) and any(figures[start:end])
        in_group = above.first == 0 and (above.bold != label.bold or above.ending().endswith(":"))
        if ruled[start] or (label.first == 0 and (is_record or (in_group and numeric))):
            kept.append(start)
    return kept

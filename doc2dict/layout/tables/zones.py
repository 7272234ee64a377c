"""Set running text aside, and part the page's columns, so that a table is sought in each alone."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter

import cython

from doc2dict.layout.rows import Phrase
from doc2dict.layout.tables.records import Rulings
from doc2dict.model.geometry import Page

# As shares of the type's size.
SHORTEST_FULL_LINE = cython.declare(cython.double, 9.0)
WIDEST_LEADING = cython.declare(cython.double, 2.4)  # double spacing
WIDEST_MARKER = cython.declare(cython.double, 2.5)

TOUCH = cython.declare(cython.double, 0.5)  # points by which cells with no padding may overlap
UNEVEN = cython.declare(cython.double, 1.3)  # a step so much longer ends a paragraph
FEWEST_LINES = cython.declare(cython.int, 3)
TALLEST_CELL = cython.declare(cython.int, 12)  # lines
# Each of these costs a pass over the page.
MOST_GUTTERS = cython.declare(cython.int, 24)
MOST_PARAGRAPHS = cython.declare(cython.int, 200)
FAR = cython.declare(cython.double, 1e9)

_BASELINE = attrgetter("baseline")


def is_one_stack(phrases: list[Phrase]) -> bool:
    """Tell a page of prose: each phrase is below the one before, or is a bullet's item."""
    before: Phrase | None = None
    for phrase in phrases:
        if before is not None and phrase.baseline < before.bottom + phrase.size / 2:
            hangs: cython.bint = before.kind == "bullet" and phrase.kind == "text"
            if not hangs or phrase.left - before.right > WIDEST_MARKER * phrase.size:
                return False
        before = phrase
    return True


def fold_prose(phrases: list[Phrase]) -> list[Phrase]:
    """Replace each paragraph of running text with one phrase of the kind "prose"."""
    figures: list[Phrase] = [phrase for phrase in phrases if phrase.kind == "figure"]
    figures.sort(key=_BASELINE)
    folded: list[Phrase] = []
    start: cython.Py_ssize_t = 0
    while start < len(phrases):
        end: cython.Py_ssize_t = start + 1
        leading: float = WIDEST_LEADING * phrases[start].size
        while end < len(phrases) and _runs_on(phrases[end - 1], phrases[end], leading):
            leading = UNEVEN * (phrases[end].baseline - phrases[end - 1].baseline)
            end += 1
        paragraph = _paragraph(phrases, start, end) if end - start >= FEWEST_LINES else None
        if paragraph is None or _is_cell(paragraph, phrases, start, end, figures):
            folded += phrases[start:end]
        else:
            folded.append(paragraph)
        start = end
    return folded


@cython.cfunc
def _runs_on(line: Phrase, below: Phrase, leading: float) -> cython.bint:
    width: float = line.right - line.left
    return (
        line.kind == "text"
        and width > SHORTEST_FULL_LINE * line.size
        and width > 0.7 * (below.right - below.left)
        and 0 < below.baseline - line.baseline < leading
        and abs(below.size - line.size) < 0.1 * line.size
        and line.overlaps(below)
    )


@cython.cfunc
def _paragraph(
    phrases: list[Phrase], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> Phrase | None:
    """Return the lines as one phrase, unless they are a stack of labels."""
    line: Phrase = phrases[start]
    paragraph = Phrase(line.words[0], line.order)
    paragraph.kind, paragraph.letters = "prose", 0
    wrapped: cython.int = 0
    index: cython.Py_ssize_t
    for index in range(start, end):
        line = phrases[index]
        first: cython.Py_UCS4 = line.opening()[0]
        if index > start and (
            (first.isalpha() and not first.isupper()) or abs(line.right - paragraph.right) < 0.5
        ):
            wrapped += 1
        paragraph.left = min(paragraph.left, line.left)
        paragraph.right = max(paragraph.right, line.right)
        paragraph.bottom = line.bottom
    return paragraph if 3 * wrapped >= end - start - 1 else None


@cython.cfunc
def _is_cell(
    paragraph: Phrase,
    phrases: list[Phrase],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    figures: list[Phrase],
) -> cython.bint:
    """Tell the wrapped text of a cell from a paragraph that merely stands beside something."""
    # The cells of a row are drawn one after another, while columns of prose are drawn apart.
    if end - start <= TALLEST_CELL and (
        (start > 0 and _is_next_cell(phrases[start - 1], paragraph))
        or (end < len(phrases) and _is_next_cell(paragraph, phrases[end]))
    ):
        return True
    if not figures:
        return False
    # Spreadsheets draw wrapped cells last. Their rows' figures are level with a few of the lines.
    low = bisect_left(figures, paragraph.top, key=_BASELINE)
    high = bisect_left(figures, paragraph.bottom, key=_BASELINE)
    rows = {
        round(figure.baseline)
        for figure in figures[low:high]
        if not figure.overlaps(paragraph) and not _is_marker_of(figure, paragraph)
    }
    if not 0 < len(rows) < end - start:
        return False
    lines = [line.baseline for line in phrases[start:end]]
    level = {round(y) + step for y in [*lines, (lines[0] + lines[-1]) / 2] for step in (-1, 0, 1)}
    return rows <= level


@cython.cfunc
def _is_next_cell(before: Phrase, after: Phrase) -> cython.bint:
    """Tell whether drawing moves right, and up by no more than a row's height."""
    climb: float = before.bottom - after.top
    if before.right >= after.left or not 0 < climb < 1.3 * TALLEST_CELL * after.size:
        return False
    return not _is_marker_of(before, after)


@cython.cfunc
def _is_marker_of(phrase: Phrase, paragraph: Phrase) -> cython.bint:
    """Tell the number or bullet that hangs before a paragraph's first line."""
    narrow: cython.bint = phrase.right - phrase.left < WIDEST_MARKER * paragraph.size
    first_line: cython.bint = abs(phrase.baseline - paragraph.baseline) < paragraph.size
    return narrow and first_line and phrase.right < paragraph.left


def split_zones(phrases: list[Phrase], level: Rulings, page: Page) -> list[list[Phrase]]:
    """Cut the page along the gutters beside running text, and between tables side by side."""
    zones: list[list[Phrase]] = []
    waiting: list[list[Phrase]] = [fold_prose(phrases)]
    while waiting:
        zone: list[Phrase] = waiting.pop()
        parts = None
        if len(zones) + len(waiting) < MOST_GUTTERS:
            parts = _split_beside_prose(zone, level) or _split_beside_table(zone)
        if parts is None:
            zones.append(zone)
        else:
            waiting += parts
    return zones


@cython.cfunc
def _split_beside_prose(zone: list[Phrase], level: Rulings) -> list[list[Phrase]] | None:
    paragraph: Phrase
    phrase: Phrase
    for paragraph in [phrase for phrase in zone if phrase.kind == "prose"][:MOST_PARAGRAPHS]:
        left: float = -FAR
        right: float = FAR
        for phrase in zone:
            if phrase.bottom > paragraph.top and phrase.top < paragraph.bottom:
                if phrase.left > paragraph.right:
                    right = min(right, phrase.left)
                elif phrase.right < paragraph.left and not _is_marker_of(phrase, paragraph):
                    left = max(left, phrase.right)
        if right < FAR:
            gutter: float = min((paragraph.right + right) / 2, paragraph.right + paragraph.size)
            return _cut(zone, paragraph, gutter, level)
        if left > -FAR:
            gutter = max((paragraph.left + left) / 2, paragraph.left - paragraph.size)
            return _cut(zone, paragraph, gutter, level)
    return None


@cython.cfunc
def _split_beside_table(zone: list[Phrase]) -> list[list[Phrase]] | None:
    """Try each place where drawing climbs back up the page."""
    phrase: Phrase
    index: cython.Py_ssize_t
    tries: cython.int = 0
    for index in range(1, len(zone)):
        phrase = zone[index]
        if zone[index - 1].top - phrase.top > FEWEST_LINES * phrase.size and tries < MOST_GUTTERS:
            tries += 1
            parts = _cut_between(zone, index)
            if parts is not None:
                return parts
    return None


@cython.cfunc
def _cut_between(zone: list[Phrase], index: cython.Py_ssize_t) -> list[list[Phrase]] | None:
    """Part a table from what is drawn after it to its right, or before it to its left."""
    floor: float = zone[index - 1].bottom
    x: float = zone[index - 1].right - TOUCH
    edge: float = zone[index].left  # of what is on the right
    end: cython.Py_ssize_t = index
    while end < len(zone) and zone[end].left > x and zone[end].top < floor + zone[end].size:
        edge = min(edge, zone[end].left)
        end += 1
    start: cython.Py_ssize_t = index
    reach: float = edge + TOUCH
    while start > 0 and zone[start - 1].right < reach and zone[start - 1].bottom > zone[index].top:
        start -= 1
    left: list[Phrase] = zone[start:index]
    right: list[Phrase] = zone[index:end]
    tabular: cython.int = _has_rows(left) + _has_rows(right)
    if not tabular or min(len(left), len(right)) < FEWEST_LINES:
        return None
    # A table may be drawn a column or two at a time, but then the lines of its parts agree.
    lines = {round(phrase.baseline) + step for phrase in left for step in (-1, 0, 1)}
    agree = 2 * sum([round(phrase.baseline) in lines for phrase in right]) > len(right)
    if agree and not (tabular == 2 and _starts_with_labels(right, edge)):
        return None
    while end < len(zone) and zone[end].left > x:
        end += 1
    return [zone[index:end], zone[:index] + zone[end:]]


@cython.cfunc
def _has_rows(phrases: list[Phrase]) -> cython.bint:
    """Tell whether several lines are drawn from a phrase on to a figure."""
    lines: set[float] = set()
    index: cython.Py_ssize_t
    for index in range(1, len(phrases)):
        phrase: Phrase = phrases[index]
        if phrase.kind == "figure" and abs(phrase.baseline - phrases[index - 1].baseline) < 1:
            lines.add(phrase.baseline)
    return len(lines) >= FEWEST_LINES


@cython.cfunc
def _starts_with_labels(phrases: list[Phrase], edge: float) -> cython.bint:
    kinds = [phrase.kind for phrase in phrases if phrase.left < edge + 2 * phrase.size]
    return 2 * kinds.count("text") > len(kinds)


@cython.cfunc
def _cut(zone: list[Phrase], paragraph: Phrase, x: float, level: Rulings) -> list[list[Phrase]]:
    """Return what is right of the gutter at `x`, and the rest."""
    bridges: list[float] = []
    before: Phrase = paragraph
    for phrase in zone:
        in_row: cython.bint = abs(phrase.baseline - before.baseline) < 1 and before.kind != "prose"
        if phrase.right > x and (phrase.left < x or (in_row and before.right < x)):
            bridges.append((phrase.top + phrase.bottom) / 2)
        before = phrase
    bridges += [rule.position for rule in level.items if rule.start < x < rule.end]
    top: float = -FAR
    bottom: float = FAR
    for y in bridges:
        if y < paragraph.top:
            top = max(top, y)
        elif y > paragraph.bottom:
            bottom = min(bottom, y)
    beyond: list[Phrase] = []
    rest: list[Phrase] = []
    for phrase in zone:
        if phrase.left > x and (
            (phrase.top > top and phrase.bottom < bottom)
            or (phrase.bottom > paragraph.top and phrase.top < paragraph.bottom)
        ):
            beyond.append(phrase)
        else:
            rest.append(phrase)
    return [beyond, rest]

"""Part the page at the gutters that no table crosses, so that a table is sought in each zone."""

from __future__ import annotations

from collections import Counter

import cython

from doc2dict.layout.gutters import Band, make_bands
from doc2dict.layout.row_traits import is_bullet
from doc2dict.layout.rows import Phrase, usual_size
from doc2dict.layout.sections import Column, Section, are_titles, find_sections
from doc2dict.layout.tables.records import Rulings
from doc2dict.model.runs import Box

WIDEST_MARKER = cython.declare(cython.double, 2.5)  # ems
TOUCH = cython.declare(cython.double, 0.5)  # points by which cells with no padding may overlap
TALLEST_CELL = cython.declare(cython.int, 16)  # lines
FEWEST_ROWS = cython.declare(cython.int, 3)
LABELLED_SHARE = cython.declare(cython.double, 0.8)  # of the rows of figures
NEAR_ROW = range(-2, 3)  # points between the baselines of a label and its figures
MOST_ZONES = cython.declare(cython.int, 24)  # each costs a pass over the page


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


def split_zones(phrases: list[Phrase], level: Rulings, panels: list[Box]) -> list[list[Phrase]]:
    """Cut the page beside running text, between cards, and between tables side by side.

    In each zone, a paragraph that has nothing beside it becomes one phrase of the kind "prose".
    """
    zones: list[list[Phrase]] = []
    waiting: list[list[Phrase]] = [phrases]
    for count, zone in enumerate(waiting):  # it grows on the way
        bands: list[Band] = make_bands(zone, panels)
        if len(bands) == len(zone):
            continue
        cells: set[int] = set()
        beyond: set[Phrase] = set()
        if count < 2 * MOST_ZONES:
            beyond = _beyond_gutter(bands, usual_size(zone), level, cells) or _beyond_seam(
                zone, bands
            )
        if beyond:
            waiting.append([phrase for phrase in zone if phrase in beyond])
            waiting.append([phrase for phrase in zone if phrase not in beyond])
        else:
            zones.append(_fold_prose(bands, cells))
    return zones


@cython.cfunc
def _beyond_gutter(bands: list[Band], em: float, level: Rulings, cells: set[int]) -> set[Phrase]:
    """Return what is right of the tallest gutter that parts two things, where it does.

    Add to `cells` the paragraphs that stand in the later columns of a table.
    """
    part: Section
    piece: Section
    phrase: Phrase
    beyond: set[Phrase] = set()
    tabular: dict[Section, bool] = {}
    chosen: Section | None = None
    for part in find_sections(bands, em, level, False):
        whole: Section = part.whole or part
        if whole.left.width < WIDEST_MARKER * em or (beyond and whole is not chosen):
            continue
        if _parts_figures_from_labels(part):
            continue
        chosen = whole
        ruled: cython.bint = _is_ruled_row(part, level, em)
        pieces: list[Section] = []
        if part.left.wrapped or part.right.wrapped:
            if whole not in tabular:
                tabular[whole] = _has_label_rows(whole)
            if ruled or tabular[whole]:
                cells.update([phrase.paragraph for phrase in part.right.phrases])
            if _is_beside_prose(part, TALLEST_CELL if ruled or tabular[whole] else 0):
                pieces = [part]
        if not pieces:
            pieces = [piece for piece in part.split(part.title_rows()) if _are_cards(piece)]
        if not pieces and not ruled:
            pieces = [
                piece for piece in part.split(part.drawn_in_turn()) if _is_beside_table(piece)
            ]
        for piece in pieces:
            beyond.update(piece.right.phrases)
    return beyond


@cython.cfunc
def _beyond_seam(zone: list[Phrase], bands: list[Band]) -> set[Phrase]:
    """Where two tables touch, drawing climbs from the foot of one to the head of the next."""
    index: cython.Py_ssize_t
    for index in range(1, len(zone)):
        last: Phrase = zone[index - 1]
        first: Phrase = zone[index]
        if abs(first.left - last.right) < TOUCH and last.top - first.top > FEWEST_ROWS * first.size:
            level = [band for band in bands if first.top < band.bottom and band.top < last.bottom]
            section: Section = Section(level, 0, len(level), first.left - TOUCH)
            return set(section.right.phrases) if _is_beside_table(section) else set()
    return set()


@cython.cfunc
def _count_rows(section: Section) -> tuple[cython.int, cython.int]:
    """Count the bands in which both sides start afresh at one height, and those with a label."""
    rows: cython.int = 0
    labelled: cython.int = 0
    band: Band
    phrase: Phrase
    for band in section.bands[section.first : section.end]:
        label: Phrase = band.phrases[0]
        if band.wrapped or label.left > section.x or is_bullet(label.words[0]):
            continue
        for phrase in band.phrases:
            if phrase.left > section.x and abs(phrase.top - label.top) < label.size / 2:
                narrow: cython.bint = label.right - label.left < 0.7 * (phrase.right - phrase.left)
                labelled += len(label.words) < 5 or narrow or phrase.is_value()
                rows += 1
                break
    return rows, labelled


@cython.cfunc
def _parts_figures_from_labels(section: Section) -> cython.bint:
    """A statement's long labels may look like prose, but its figures have no other labels."""
    if _has_labels(section.right) or not _has_rows(section.right):
        return False
    phrase: Phrase
    rows = {round(phrase.baseline) for phrase in section.right.phrases if phrase.kind == "figure"}
    lines = {round(phrase.baseline) + step for phrase in section.left.phrases for step in NEAR_ROW}
    return _has_labels(section.left) and len(rows & lines) > LABELLED_SHARE * len(rows)


@cython.cfunc
def _has_label_rows(section: Section) -> cython.bint:
    """In a table, most of what starts in the first column starts a row."""
    phrase: Phrase
    starts: cython.int = 0
    for phrase in section.left.phrases:
        starts += (
            not phrase.wrapped and phrase.left < section.left.left + WIDEST_MARKER * phrase.size
        )
    rows, labelled = _count_rows(section)
    return labelled >= max(2, starts / 2) or rows >= max(5, 0.9 * starts)


@cython.cfunc
def _is_ruled_row(section: Section, level: Rulings, em: float) -> cython.bint:
    top: float = min(section.left.top, section.right.top)
    bottom: float = max(section.left.bottom, section.right.bottom)
    above: cython.bint = level.crosses(top - 1.5 * em, top + em / 2, section.x)
    below: cython.bint = level.crosses(bottom - em / 2, bottom + 1.5 * em, section.x)
    return above and below and bottom - top < 2 * TALLEST_CELL * em


@cython.cfunc
def _are_cards(section: Section) -> cython.bint:
    """Cards have a title each. So has a table's header, but over figures or many rows."""
    if not are_titles(section.bands, section.first, section.x):
        return False
    rows, labelled = _count_rows(section)
    return labelled < 3 and rows < 5 and _is_card(section.left) and _is_card(section.right)


@cython.cfunc
def _is_card(side: Column) -> cython.bint:
    """Under its title, a card has sentences or a list, or else words in far smaller type."""
    phrase: Phrase
    title: Phrase = side.phrases[0]
    worded: cython.bint = False
    bottom: float = title.bottom
    for phrase in side.phrases:
        if title.baseline < phrase.top < bottom + 3 * title.size:
            if phrase.is_value() and phrase.size < title.size + 0.5:
                return False
            sentence: cython.bint = len(phrase.words) > 4 or phrase.ending().endswith(".")
            worded |= sentence or phrase.size < 0.85 * title.size or is_bullet(phrase.words[0])
            bottom = max(bottom, phrase.bottom)
    return worded


@cython.cfunc
def _is_beside_prose(section: Section, cell: cython.int) -> cython.bint:
    """Tell whether a paragraph of more lines than a `cell` faces something across the gutter."""
    side: Column
    phrase: Phrase
    for side in (section.left, section.right):
        paragraphs: dict[int, list[Phrase]] = {}
        for phrase in side.phrases:
            if phrase.paragraph >= 0:
                paragraphs.setdefault(phrase.paragraph, []).append(phrase)
        for lines in list(paragraphs.values())[:MOST_ZONES]:
            if len(lines) > cell and _faces_gutter(Column(lines), section):
                return True
    return False


@cython.cfunc
def _faces_gutter(text: Column, section: Section) -> cython.bint:
    """Tell whether the nearest thing level with a text is across the gutter, and is no bullet."""
    phrase: Phrase
    on_left: cython.bint = text.left < section.x
    faces: cython.bint = False
    for phrase in section.left.phrases + section.right.phrases:
        if phrase.top < text.bottom and text.top < phrase.bottom:
            x: float = phrase.centre()
            if text.right < x < section.x or section.x < x < text.left:
                return False
            if phrase.kind == "bullet" and x < section.x < text.left < x + 2 * phrase.size:
                return False
            faces |= on_left != (phrase.left < section.x)
    return faces


@cython.cfunc
def _is_beside_table(section: Section) -> cython.bint:
    """A table may be drawn a column or two at a time, but then the rows of its parts agree."""
    phrase: Phrase
    left: list[Phrase] = section.left.phrases
    right: list[Phrase] = section.right.phrases
    if min(len(left), len(right)) < FEWEST_ROWS or not section.is_drawn_apart():
        return False
    on_left, on_right = _has_rows(section.left), _has_rows(section.right)
    if not _has_labels(section.left) or not (_has_labels(section.right) if on_right else on_left):
        return False
    fewer, more = (left, right) if len(left) < len(right) else (right, left)
    lines = {round(phrase.baseline) + step for phrase in more for step in (-1, 0, 1)}
    agree: cython.bint = 2 * sum([round(phrase.baseline) in lines for phrase in fewer]) > len(fewer)
    return (on_left and on_right) or not agree


@cython.cfunc
def _has_labels(side: Column) -> cython.bint:
    """Tell whether a side starts with a column of words."""
    phrase: Phrase
    kinds = [phrase.kind for phrase in side.phrases if phrase.left < side.left + 6 * phrase.size]
    return kinds.count("text") > kinds.count("figure") + kinds.count("nil")


@cython.cfunc
def _has_rows(side: Column) -> cython.bint:
    """Tell whether several printed rows have a figure and something else."""
    phrase: Phrase
    counts = Counter([round(phrase.baseline) for phrase in side.phrases])
    rows = {round(phrase.baseline) for phrase in side.phrases if phrase.kind == "figure"}
    return sum([counts[row] > 1 for row in rows]) >= FEWEST_ROWS


@cython.cfunc
def _fold_prose(bands: list[Band], cells: set[int]) -> list[Phrase]:
    phrase: Phrase
    for band in bands:
        lead: Phrase = band.phrases[0]
        last: Phrase = band.phrases[-1]
        marked: cython.bint = lead.right - lead.left < WIDEST_MARKER * last.size
        if not (marked and len(band.phrases) == 2) and not lead.overlaps(last):
            cells.update([phrase.paragraph for phrase in band.phrases])
    paragraphs: dict[int, Phrase] = {}
    folded: list[Phrase] = []
    for band in bands:
        for phrase in band.phrases:
            if phrase.paragraph < 0 or phrase.paragraph in cells:
                folded.append(phrase)
                continue
            whole: Phrase | None = paragraphs.get(phrase.paragraph)
            if whole is None:
                whole = paragraphs[phrase.paragraph] = Phrase(phrase.words[0], phrase.order)
                whole.kind, whole.letters = "prose", 0
                folded.append(whole)
            whole.left, whole.right = min(whole.left, phrase.left), max(whole.right, phrase.right)
            whole.bottom = max(whole.bottom, phrase.bottom)
    return folded

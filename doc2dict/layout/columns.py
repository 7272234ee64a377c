"""Find a page's columns, and the order in which they are read.

Where a gutter parts two columns, each side is a region of its own, to be parted again.
Drawing order only settles what the geometry leaves open.
"""

from __future__ import annotations

from collections import Counter

import cython

from doc2dict.layout.gutters import (
    Band,
    Column,
    Section,
    are_titles,
    bind_panels,
    drawn_in_turn,
    find_sections,
    gap_above,
    make_bands,
    reserve_margins,
    split_section,
    straddles,
    title_rows,
)
from doc2dict.layout.phrases import PageParts
from doc2dict.layout.row_traits import is_label_of
from doc2dict.layout.rows import Phrase, usual_size

# In ems of the region's usual type.
NARROWEST_COLUMN = cython.declare(cython.double, 4.0)  # less holds markers or page numbers
PROSE_WIDTH = cython.declare(cython.double, 8.0)
NARROW_TEXT = cython.declare(cython.double, 15.0)  # a page of two columns has wider ones
LONGEST_RIVER = cython.declare(cython.double, 25.0)  # of spaces that line up in monospaced text

ASIDE_WIDTH = cython.declare(cython.double, 0.7)  # of the main column's width
FAR = cython.declare(cython.double, 1e30)
DEEPEST = cython.declare(cython.int, 12)
MOST_IN_BAND = cython.declare(cython.int, 8)  # phrases each side of a gutter that are paired


def arrange(
    phrases: list[Phrase], height: float, parts: PageParts
) -> tuple[list[Column], list[list[Column]]]:
    """Return the columns of a page in reading order, and the columns of each aside."""
    asides: list[list[Column]] = []
    return _arrange(phrases, height, 0, asides, parts), asides


@cython.cfunc
def _arrange(
    phrases: list[Phrase],
    height: float,
    depth: cython.int,
    asides: list[list[Column]],
    parts: PageParts,
) -> list[Column]:
    if len(phrases) < 3 or depth > DEEPEST:
        return [Column(phrases)] if phrases else []
    em: float = usual_size(phrases)
    bands: list[Band] = make_bands(phrases)
    bind_panels(bands, parts.panels)
    if height:
        reserve_margins(bands, height, em)
    _find_sections(bands, em, parts)
    column: Column
    columns: list[Column] = []
    flow: list[Phrase] = []
    changed: cython.bint = False
    index: cython.int = 0
    while index < len(bands):
        band: Band = bands[index]
        section: Section | None = band.section
        if section is None:
            flow += band.phrases
            index += 1
            continue
        index = section.end
        aside: Column | None = _aside(section)
        if aside is not None:
            asides.append(_arrange(aside.phrases, 0, depth + 1, asides, parts))
            flow += section.left.phrases if aside is section.right else section.right.phrases
            changed = True
            continue
        if flow:
            columns += (
                _arrange(flow, height, depth + 1, asides, parts) if changed else [Column(flow)]
            )
            flow, changed = [], False
        earlier: list[Column] = _arrange(section.left.phrases, 0, depth + 1, asides, parts)
        later: list[Column] = _arrange(section.right.phrases, 0, depth + 1, asides, parts)
        later[0].later = True
        for column in earlier + later:
            column.beside = True
            columns.append(column)
    if flow:
        columns += _arrange(flow, height, depth + 1, asides, parts) if changed else [Column(flow)]
    return columns


@cython.cfunc
def _find_sections(bands: list[Band], em: float, parts: PageParts) -> None:
    section: Section
    for section in find_sections(bands, em, parts.level, True):
        first: cython.int = section.first
        index: cython.int
        for index in range(section.first, section.end + 1):
            if index == section.end or bands[index].taken:
                if index > first:
                    _divide(bands, first, index, section.x, em)
                first = index + 1


@cython.cfunc
def _divide(bands: list[Band], first: cython.int, end: cython.int, x: float, em: float) -> None:
    """Make sections of the bands from `first` up to `end`, if the gutter at `x` parts columns."""
    whole: Section = Section(bands, first, end, x)
    if not whole.left.phrases or not whole.right.phrases:
        return
    titled: cython.bint = are_titles(bands, first, x)
    if titled and bands[first].phrases[0].size > 1.5 * em < whole.right.left - whole.left.right:
        for part in split_section(bands, whole, title_rows(bands, whole)):
            _claim(bands, part.first, part)
        return
    if _is_margin_of_notes(whole):
        _claim(bands, first, whole)
        return
    if _parts_labels_from_values(bands[first:end], x):
        return
    headed: cython.bint = _are_side_headings(whole.left, whole.right)
    if not headed and min(_width(whole.left), _width(whole.right)) < NARROWEST_COLUMN * em:
        return
    prose: cython.bint = _is_prose(whole.left) and _is_prose(whole.right)
    cuts: list[cython.int] = drawn_in_turn(bands, whole)
    across = [cut for cut in cuts if bands[cut].wrapped and straddles(bands[cut], x)]
    if titled and (first + 1 in cuts or across):
        cuts = title_rows(bands, whole)
    elif across and whole.left.wrapped and _is_flush(whole.right) and _are_running(whole):
        cuts = []
    elif headed:
        cuts = _label_starts(bands, first, end, x)
    elif prose and len(cuts) > 0.6 * (end - first) and _are_running(whole):
        cuts = []  # though it was drawn row by row across the gutter
    elif _is_beside_figure(whole):
        cuts = []
    elif prose and not across:
        cuts = [
            cut
            for cut in cuts
            if not bands[cut].wrapped
            and (gap_above(bands, cut) > 1.6 * em or bands[cut].phrases[0].bold)
        ]
    start: cython.int = first
    cut: cython.int
    for cut in [*cuts, end]:
        section: Section = whole if cut - start == end - first else Section(bands, start, cut, x)
        if cut < end and not (section.left.phrases and section.right.phrases):
            if gap_above(bands, cut) > 2 * em or not prose:
                start = cut
            continue
        if _reads_as_columns(section):
            _claim(bands, start, section)
        start = cut


@cython.cfunc
def _is_flush(column: Column) -> cython.bint:
    """Tell wrapped text that has a margin from the words beyond a river in justified text."""
    phrase: Phrase
    lefts = Counter([round(phrase.left) for phrase in column.phrases])
    return any(
        phrase.wrapped and len(phrase.words) > 1 and lefts[round(phrase.left)] > 1
        for phrase in column.phrases
    )


@cython.cfunc
def _parts_labels_from_values(bands: list[Band], x: float) -> cython.bint:
    """Tell a gutter that has labels on its left, each with its value level with it on the right."""
    band: Band
    phrase: Phrase
    pairs: list[tuple[Phrase, Phrase]] = []
    lone: list[Phrase] = []
    for band in bands:
        before: list[Phrase] = [
            phrase for phrase in band.phrases if phrase.left < x and phrase.letters
        ]
        after: list[Phrase] = [
            phrase for phrase in band.phrases if phrase.left >= x and phrase.letters
        ]
        label: Phrase | None = None
        for label in reversed(before[-MOST_IN_BAND:]):
            level = [
                phrase
                for phrase in after[:MOST_IN_BAND]
                if abs(phrase.baseline - label.baseline) < 0.3 * label.size
            ]
            if level and is_label_of(label, level[0]) and not _is_hemmed(label, before):
                pairs.append((label, level[0]))
            else:
                lone.append(label)
        if len(lone) > 4 * (len(pairs) + MOST_IN_BAND):
            return False
    if len(pairs) < 2:
        return False
    edge: float = min([label.left for label, _ in pairs])
    return len(pairs) >= 2 * len([phrase for phrase in lone if phrase.right > edge])


@cython.cfunc
def _is_hemmed(label: Phrase, phrases: list[Phrase]) -> cython.bint:
    """Tell a label that has its value on its own side of the gutter."""
    phrase: Phrase
    for phrase in phrases[-MOST_IN_BAND:]:
        if phrase.left > label.left and abs(phrase.baseline - label.baseline) < 0.3 * label.size:
            return True
    return False


@cython.cfunc
def _is_beside_figure(section: Section) -> cython.bint:
    """Tell running text on the left that has few phrases on its right."""
    phrase: Phrase
    left: Column = section.left
    going: cython.int = 0
    if 2 * len(section.right.phrases) >= len(left.phrases):
        return False
    for phrase in left.phrases:
        if len(phrase.words) > 1 and not phrase.words[0].style.mono:
            going += phrase.words[0].text[0].islower() and phrase.left - left.left < 1
    return going >= 3 and 2 * going > len(left.phrases)


@cython.cfunc
def _claim(bands: list[Band], first: cython.int, section: Section) -> None:
    band: Band
    for band in bands[first : section.end]:
        band.taken = True
    band = bands[first]
    band.section = section


@cython.cfunc
def _is_margin_of_notes(section: Section) -> cython.bint:
    """Notes may be tiny, and drawn with the rows that they stand by. On the left, so may labels."""
    if _is_aside(section.right, section.left):
        return section.right.left - section.left.right > 8
    return _is_prose(section.left) and _is_aside(section.left, section.right)


@cython.cfunc
def _width(column: Column) -> float:
    return column.right - column.left


@cython.cfunc
def _is_prose(column: Column) -> cython.bint:
    """Tell a side that has several long rows, with most of its letters in them."""
    phrase: Phrase
    rows: cython.int = 0
    balance: cython.int = 0
    for phrase in column.phrases:
        if phrase.letters and phrase.right - phrase.left >= PROSE_WIDTH * phrase.size:
            rows += 1
            balance += phrase.letters
        else:
            balance -= phrase.letters
    return rows >= 3 and balance > 0


@cython.cfunc
def _are_running(section: Section) -> cython.bint:
    """Tell two columns of running text from a form, whose right side is a few blocks far apart."""
    return _runs_down(section.left) and (_runs_down(section.right) or not _is_sparse(section.right))


@cython.cfunc
def _runs_down(column: Column) -> cython.bint:
    """Tell running text from a stack of entries, and from code or typescript with a river in it."""
    phrase: Phrase
    capitals: cython.int = 0
    typed: cython.int = 0
    for phrase in column.phrases:
        if phrase.letters:
            capitals += phrase.words[0].text.istitle()
            typed += phrase.words[0].style.mono
    if 2 * typed > len(column.phrases) and column.bottom - column.top < LONGEST_RIVER * phrase.size:
        return False
    if column.bottom - column.top > 4 * len(column.phrases) * phrase.size:  # captions, and figures
        return True
    return 3 * capitals <= 2 * len(column.phrases)


@cython.cfunc
def _reads_as_columns(section: Section) -> cython.bint:
    """One row on the left, level with the first on the right, is just the start of that row."""
    left: Column = section.left
    right: Column = section.right
    if not left.phrases or not right.phrases:
        return False
    first: Phrase = left.phrases[0]
    other: Phrase = right.phrases[0]
    if min(_width(left), _width(right)) < 2.5 * min(first.size, other.size):
        return False
    if left.bottom - left.top > 1.6 * first.size:
        return True
    return right.bottom - right.top > 1.6 * other.size and (
        left.top - right.top > 0.5 * first.size or _outranks(first, other)
    )


@cython.cfunc
def _outranks(label: Phrase, text: Phrase) -> cython.bint:
    if not label.letters or not text.letters or label.letters < 4:
        return False
    return label.size > text.size + 0.5 or label.words[0].style.bold > text.words[0].style.bold


@cython.cfunc
def _are_side_headings(left: Column, right: Column) -> cython.bint:
    """Tell a narrow, sparse margin of prominent labels beside the text that they head."""
    phrase: Phrase
    if not 0 < _width(left) <= 0.5 * _width(right) or 2 * len(left.phrases) > len(right.phrases):
        return False
    text: Phrase = right.phrases[len(right.phrases) // 2]
    for phrase in left.phrases:
        if phrase.letters > 3 and not _outranks(phrase, text):
            return False
    return _is_prose(right)


@cython.cfunc
def _label_starts(
    bands: list[Band], first: cython.int, end: cython.int, x: float
) -> list[cython.int]:
    starts: list[cython.int] = []
    bottom: float = -FAR
    index: cython.int
    for index in range(first, end):
        band: Band = bands[index]
        phrase: Phrase = band.phrases[0]
        if phrase.left < x:
            if index > first and phrase.top - bottom > phrase.size:
                starts.append(index)
            bottom = band.bottom
    return starts


@cython.cfunc
def _aside(section: Section) -> Column | None:
    """Return the side that is a sidebar or margin note, if one is."""
    if _is_aside(section.right, section.left):
        return section.right
    if _width(section.left) < NARROW_TEXT * usual_size(section.left.phrases):  # noqa: SIM102
        if _is_sparse(section.right) and _is_beside_figure(section):
            return section.right
    return section.left if _is_aside(section.left, section.right) else None


@cython.cfunc
def _is_sparse(column: Column) -> cython.bint:
    """Tell the few rows that stand around a figure or a table."""
    phrase: Phrase
    filled: float = sum([phrase.bottom - phrase.top for phrase in column.phrases if phrase.letters])
    return filled < 0.4 * (column.bottom - column.top)


@cython.cfunc
def _is_aside(side: Column, main: Column) -> cython.bint:
    """An aside is in other type than the prose beside it, much of it smaller."""
    if not _is_prose(main):
        return False
    phrase: Phrase
    size: float = usual_size(main.phrases)
    letters: cython.int = 0
    alike: cython.int = 0
    smaller: cython.int = 0
    for phrase in side.phrases:
        letters += phrase.letters
        alike += phrase.letters * (abs(phrase.size - size) <= 0.4)
        smaller += phrase.letters * (phrase.size < size - 0.4)
    if smaller <= 0.3 * letters or alike > 0.25 * letters:
        return False
    narrow: cython.bint = _width(side) < ASIDE_WIDTH * _width(main)
    height: float = side.bottom - side.top
    sparse: cython.bint = not _is_prose(side) or _is_sparse(side)
    return narrow or (sparse and height < 2 * (main.bottom - main.top))

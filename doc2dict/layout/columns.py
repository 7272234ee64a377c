"""Find a page's columns, and the order in which they are read.

Where a gutter parts two columns, each side is a region of its own, to be parted again.
Drawing order only settles what the geometry leaves open.
"""

from __future__ import annotations

import cython

from doc2dict.layout.bands import (
    Band,
    Gutter,
    clears,
    drawn_in_turn,
    find_gutters,
    gap_above,
    make_bands,
    reserve_margins,
    trim,
)
from doc2dict.layout.row_traits import is_label_of
from doc2dict.layout.strips import Strip, sort_by, usual_size

# In ems of the region's usual type.
NARROWEST_COLUMN = cython.declare(cython.double, 4.0)  # less holds markers or page numbers
PROSE_WIDTH = cython.declare(cython.double, 8.0)
NARROW_TEXT = cython.declare(cython.double, 15.0)  # a page of two columns has wider ones
LONGEST_RIVER = cython.declare(cython.double, 25.0)  # of spaces that line up in monospaced text

ASIDE_WIDTH = cython.declare(cython.double, 0.7)  # of the main column's width
FAR = cython.declare(cython.double, 1e30)
DEEPEST = cython.declare(cython.int, 12)
MOST_IN_BAND = cython.declare(cython.int, 8)  # strips each side of a gutter that are paired
EFFORT = cython.declare(cython.int, 12)  # looks at each strip of a region, so that time is linear


class Column:
    """Strips that are read from the top down.

    A column may stand `beside` another, and be the `later` of the two.
    """

    def __init__(self, strips: list[Strip]) -> None:
        strip: Strip
        self.strips = strips
        self.later = self.beside = False
        self.top = self.left = FAR
        self.bottom = self.right = -FAR
        for strip in strips:
            self.top, self.bottom = min(self.top, strip.top), max(self.bottom, strip.bottom)
            self.left, self.right = min(self.left, strip.left), max(self.right, strip.right)


@cython.final
@cython.cclass
class _Section:
    """Bands that are read as two sides."""

    left: Column
    right: Column
    end: cython.int  # the band after its last


def arrange(strips: list[Strip], height: float) -> tuple[list[Column], list[list[Column]]]:
    """Return the columns of a page in reading order, and the columns of each aside."""
    asides: list[list[Column]] = []
    return _arrange(strips, height, 0, asides), asides


@cython.cfunc
def _arrange(
    strips: list[Strip], height: float, depth: cython.int, asides: list[list[Column]]
) -> list[Column]:
    if len(strips) < 3 or depth > DEEPEST:
        return [Column(strips)] if strips else []
    em: float = usual_size(strips)
    bands: list[Band] = make_bands(strips)
    if height:
        reserve_margins(bands, height, em)
    _find_sections(bands, em)
    column: Column
    columns: list[Column] = []
    flow: list[Strip] = []
    changed: cython.bint = False
    index: cython.int = 0
    while index < len(bands):
        band: Band = bands[index]
        section: _Section | None = band.section
        if section is None:
            flow += band.strips
            index += 1
            continue
        index = section.end
        aside: Column | None = _aside(section)
        if aside is not None:
            asides.append(_arrange(aside.strips, 0, depth + 1, asides))
            flow += section.left.strips if aside is section.right else section.right.strips
            changed = True
            continue
        if flow:
            columns += _arrange(flow, height, depth + 1, asides) if changed else [Column(flow)]
            flow, changed = [], False
        earlier: list[Column] = _arrange(section.left.strips, 0, depth + 1, asides)
        later: list[Column] = _arrange(section.right.strips, 0, depth + 1, asides)
        later[0].later = True
        for column in earlier + later:
            column.beside = True
            columns.append(column)
    if flow:
        columns += _arrange(flow, height, depth + 1, asides) if changed else [Column(flow)]
    return columns


@cython.cfunc
def _find_sections(bands: list[Band], em: float) -> None:
    gutter: Gutter
    band: Band
    gutters: list[Gutter] = find_gutters(bands, em)
    heights: list[float] = []
    for gutter in gutters:
        band = bands[gutter.first]
        top: float = band.top
        band = bands[gutter.last]
        heights.append(top - band.bottom)
    effort: cython.Py_ssize_t = 0
    for band in bands:
        effort += EFFORT * len(band.strips)
    for gutter in sort_by(gutters, heights):
        while gutter.first > 0 and clears(bands[gutter.first - 1], gutter, em):
            gutter.first -= 1
        first: cython.int = gutter.first
        index: cython.int
        for index in range(gutter.first, gutter.last + 2):
            if index <= gutter.last:
                band = bands[index]
                effort -= len(band.strips)
            if index > gutter.last or band.taken:
                if index > first:
                    _divide(bands, first, index, (gutter.left + gutter.right) / 2, em)
                first = index + 1
        if effort < 0:
            return


@cython.cfunc
def _section(bands: list[Band], first: cython.int, end: cython.int, x: float) -> _Section:
    band: Band
    strip: Strip
    left: list[Strip] = []
    right: list[Strip] = []
    for band in bands[first:end]:
        for strip in band.strips:
            (left if strip.left < x else right).append(strip)
    section: _Section = _Section()
    section.left, section.right, section.end = Column(left), Column(right), end
    return section


@cython.cfunc
def _divide(bands: list[Band], first: cython.int, end: cython.int, x: float, em: float) -> None:
    """Make sections of the bands from `first` up to `end`, if the gutter at `x` parts columns."""
    first, end = trim(bands, first, end, x, em)
    whole: _Section = _section(bands, first, end, x)
    if _is_margin_of_notes(whole):
        _claim(bands, first, whole)
        return
    if _parts_labels_from_values(bands[first:end], x):
        return
    headed: cython.bint = _are_side_headings(whole.left, whole.right)
    if not headed and min(_width(whole.left), _width(whole.right)) < NARROWEST_COLUMN * em:
        return
    prose: cython.bint = _is_prose(whole.left) and _is_prose(whole.right)
    cuts: list[cython.int] = drawn_in_turn(bands, first, end)
    if headed:
        cuts = _label_starts(bands, first, end, x)
    elif prose and len(cuts) > 0.6 * (end - first) and _are_running(whole):
        cuts = []  # though it was drawn row by row across the gutter
    elif _is_beside_figure(whole):
        cuts = []
    start: cython.int = first
    cut: cython.int
    for cut in [*cuts, end]:
        section: _Section = whole if cut - start == end - first else _section(bands, start, cut, x)
        if cut < end and not (section.left.strips and section.right.strips):
            if gap_above(bands, cut) > 2 * em or not prose:
                start = cut
            continue
        if _reads_as_columns(section):
            _claim(bands, start, section)
        start = cut


@cython.cfunc
def _parts_labels_from_values(bands: list[Band], x: float) -> cython.bint:
    """Tell a gutter that has labels on its left, each with its value level with it on the right."""
    band: Band
    strip: Strip
    pairs: list[tuple[Strip, Strip]] = []
    lone: list[Strip] = []
    for band in bands:
        before: list[Strip] = [strip for strip in band.strips if strip.left < x and strip.letters]
        after: list[Strip] = [strip for strip in band.strips if strip.left >= x and strip.letters]
        label: Strip | None = None
        for label in reversed(before[-MOST_IN_BAND:]):
            level = [
                strip
                for strip in after[:MOST_IN_BAND]
                if abs(strip.baseline - label.baseline) < 0.3 * label.size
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
    return len(pairs) >= 2 * len([strip for strip in lone if strip.right > edge])


@cython.cfunc
def _is_hemmed(label: Strip, strips: list[Strip]) -> cython.bint:
    """Tell a label that has its value on its own side of the gutter."""
    strip: Strip
    for strip in strips[-MOST_IN_BAND:]:
        if strip.left > label.left and abs(strip.baseline - label.baseline) < 0.3 * label.size:
            return True
    return False


@cython.cfunc
def _is_beside_figure(section: _Section) -> cython.bint:
    """Tell running text on the left that has few strips on its right."""
    strip: Strip
    left: Column = section.left
    going: cython.int = 0
    if 2 * len(section.right.strips) >= len(left.strips):
        return False
    for strip in left.strips:
        if len(strip.words) > 1 and not strip.words[0].style.mono:
            going += strip.words[0].text[0].islower() and strip.left - left.left < 1
    return going >= 3 and 2 * going > len(left.strips)


@cython.cfunc
def _claim(bands: list[Band], first: cython.int, section: _Section) -> None:
    band: Band
    for band in bands[first : section.end]:
        band.taken = True
    band = bands[first]
    band.section = section


@cython.cfunc
def _is_margin_of_notes(section: _Section) -> cython.bint:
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
    strip: Strip
    rows: cython.int = 0
    balance: cython.int = 0
    for strip in column.strips:
        if strip.letters and strip.right - strip.left >= PROSE_WIDTH * strip.size:
            rows += 1
            balance += strip.letters
        else:
            balance -= strip.letters
    return rows >= 3 and balance > 0


@cython.cfunc
def _are_running(section: _Section) -> cython.bint:
    """Tell two columns of running text from a form, whose right side is a few blocks far apart."""
    return _runs_down(section.left) and (_runs_down(section.right) or not _is_sparse(section.right))


@cython.cfunc
def _runs_down(column: Column) -> cython.bint:
    """Tell running text from a stack of entries, and from code or typescript with a river in it."""
    strip: Strip
    capitals: cython.int = 0
    typed: cython.int = 0
    for strip in column.strips:
        if strip.letters:
            capitals += strip.words[0].text.istitle()
            typed += strip.words[0].style.mono
    if 2 * typed > len(column.strips) and column.bottom - column.top < LONGEST_RIVER * strip.size:
        return False
    if column.bottom - column.top > 4 * len(column.strips) * strip.size:  # captions, and figures
        return True
    return 3 * capitals <= 2 * len(column.strips)


@cython.cfunc
def _reads_as_columns(section: _Section) -> cython.bint:
    """One row on the left, level with the first on the right, is just the start of that row."""
    left: Column = section.left
    right: Column = section.right
    if not left.strips or not right.strips:
        return False
    first: Strip = left.strips[0]
    other: Strip = right.strips[0]
    if min(_width(left), _width(right)) < 2.5 * min(first.size, other.size):
        return False
    if left.bottom - left.top > 1.6 * first.size:
        return True
    return right.bottom - right.top > 1.6 * other.size and (
        left.top - right.top > 0.5 * first.size or _outranks(first, other)
    )


@cython.cfunc
def _outranks(label: Strip, text: Strip) -> cython.bint:
    if not label.letters or not text.letters or label.letters < 4:
        return False
    return label.size > text.size + 0.5 or label.words[0].style.bold > text.words[0].style.bold


@cython.cfunc
def _are_side_headings(left: Column, right: Column) -> cython.bint:
    """Tell a narrow, sparse margin of prominent labels beside the text that they head."""
    strip: Strip
    if not 0 < _width(left) <= 0.5 * _width(right) or 2 * len(left.strips) > len(right.strips):
        return False
    text: Strip = right.strips[len(right.strips) // 2]
    for strip in left.strips:
        if strip.letters > 3 and not _outranks(strip, text):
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
        strip: Strip = band.strips[0]
        if strip.left < x:
            if index > first and strip.top - bottom > strip.size:
                starts.append(index)
            bottom = band.bottom
    return starts


@cython.cfunc
def _aside(section: _Section) -> Column | None:
    """Return the side that is a sidebar or margin note, if one is."""
    if _is_aside(section.right, section.left):
        return section.right
    if _width(section.left) < NARROW_TEXT * usual_size(section.left.strips):  # noqa: SIM102
        if _is_sparse(section.right) and _is_beside_figure(section):
            return section.right
    return section.left if _is_aside(section.left, section.right) else None


@cython.cfunc
def _is_sparse(column: Column) -> cython.bint:
    """Tell the few rows that stand around a figure or a table."""
    strip: Strip
    filled: float = sum([strip.bottom - strip.top for strip in column.strips if strip.letters])
    return filled < 0.4 * (column.bottom - column.top)


@cython.cfunc
def _is_aside(side: Column, main: Column) -> cython.bint:
    """An aside is in other type than the prose beside it, much of it smaller."""
    if not _is_prose(main):
        return False
    strip: Strip
    size: float = usual_size(main.strips)
    letters: cython.int = 0
    alike: cython.int = 0
    smaller: cython.int = 0
    for strip in side.strips:
        letters += strip.letters
        alike += strip.letters * (abs(strip.size - size) <= 0.4)
        smaller += strip.letters * (strip.size < size - 0.4)
    if smaller <= 0.3 * letters or alike > 0.25 * letters:
        return False
    narrow: cython.bint = _width(side) < ASIDE_WIDTH * _width(main)
    height: float = side.bottom - side.top
    sparse: cython.bint = not _is_prose(side) or _is_sparse(side)
    return narrow or (sparse and height < 2 * (main.bottom - main.top))

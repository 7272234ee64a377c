"""Find a page's columns, and the order in which they are read.

Where a gutter parts two columns, each side is a region of its own, to be parted again.
Drawing order only settles what the geometry leaves open.
"""

from __future__ import annotations

from collections import Counter

import cython

from doc2dict.layout.gutters import Band, gap_above, make_bands, reserve_margins, straddles
from doc2dict.layout.parts import PageParts
from doc2dict.layout.row_traits import is_label_of
from doc2dict.layout.rows import Phrase, usual_size
from doc2dict.layout.sections import Column, Section, are_titles, find_sections, outranks

# In ems of the region's usual type.
NARROWEST_COLUMN = cython.declare(cython.double, 4.0)  # less holds markers or page numbers
PROSE_WIDTH = cython.declare(cython.double, 8.0)
LONGEST_RIVER = cython.declare(cython.double, 25.0)  # of spaces that line up in monospaced text
WIDE_GAP = cython.declare(cython.double, 1.6)  # more than parts two paragraphs
CALLOUT = cython.declare(cython.double, 1.5)  # the least size of a large figure over its label

ASIDE_WIDTH = cython.declare(cython.double, 0.7)  # of the main column's width
TITLE = cython.declare(cython.double, 1.2)  # times the size of the block that a title stands beside
LONGEST_STACK = cython.declare(cython.int, 24)  # phrases on one side of an invoice's head
DEEPEST = cython.declare(cython.int, 12)
MOST_IN_BAND = cython.declare(cython.int, 8)  # phrases each side of a gutter that are paired


def arrange(
    phrases: list[Phrase],
    height: float,
    parts: PageParts,
    asides: list[list[Column]],
    depth: cython.int = 0,
) -> list[Column]:
    """Return a region's columns in reading order, and add those of each sidebar to `asides`.

    `height` is the page's, if the region may have a running head or footer, and otherwise 0.
    """
    if len(phrases) < 3 or depth > DEEPEST:
        return [Column(phrases)] if phrases else []
    em: float = usual_size(phrases)
    bands: list[Band] = make_bands(phrases, parts.panels)
    if height:
        reserve_margins(bands, height, em)
    for candidate in find_sections(bands, em, parts.level, True):
        _claim(candidate, em)
    section: Section | None
    column: Column
    columns: list[Column] = []
    flow: list[Phrase] = []
    changed: cython.bint = False  # the flow has lost an aside, and may have columns of its own
    index: cython.int = 0
    while index < len(bands):
        section = bands[index].section
        index = index + 1 if section is None else section.end
        aside: Column | None = None if section is None else _aside(section)
        if section is None:
            flow += bands[index - 1].phrases
        elif aside is not None:
            asides.append(arrange(aside.phrases, 0, parts, asides, depth + 1))
            flow += section.left.phrases if aside is section.right else section.right.phrases
            changed, section = True, None
        if flow and (section is not None or index == len(bands)):
            columns += (
                arrange(flow, height, parts, asides, depth + 1) if changed else [Column(flow)]
            )
            flow, changed = [], False
        if section is not None:
            earlier: list[Column] = arrange(section.left.phrases, 0, parts, asides, depth + 1)
            later: list[Column] = arrange(section.right.phrases, 0, parts, asides, depth + 1)
            later[0].later = True
            for column in earlier + later:
                column.beside = True
                columns.append(column)
    for band in bands:
        band.section = None  # which refers back to them
    return columns


@cython.cfunc
def _claim(candidate: Section, em: float) -> None:
    """Take the bands that are read a side at a time, of those that no taller section has taken."""
    bands: list[Band] = candidate.bands
    inner = range(candidate.first + 1, candidate.end)
    for free in candidate.split([at for at in inner if bands[at].taken != bands[at - 1].taken]):
        blocks = [] if bands[free.first].taken else _blocks_of(free, em)
        for section in [part for block in blocks for part in _read_by_sides(block, em)]:
            for band in bands[section.first : section.end]:
                band.taken = True
            bands[section.first].section = section


@cython.cfunc
def _blocks_of(whole: Section, em: float) -> list[Section]:
    """Where no text runs on, as at the head of an invoice, a clear strip parts both sides."""
    if _runs_down(whole.left) or _runs_down(whole.right) or whole.is_drawn_apart():
        return [whole]
    if max(len(whole.left.phrases), len(whole.right.phrases)) > LONGEST_STACK:
        return [whole]  # lists, as on facing pages
    inner = range(whole.first + 1, whole.end)
    strips = [at for at in inner if gap_above(whole.bands, at) > WIDE_GAP * em]
    return whole.split(sorted({*strips, *whole.title_rows()[:1]}))


@cython.cfunc
def _read_by_sides(whole: Section, em: float) -> list[Section]:
    """Return the parts of a section that are read a side at a time. The rest is read across."""
    bands: list[Band] = whole.bands
    left: Column = whole.left
    right: Column = whole.right
    titled: cython.bint = are_titles(bands, whole.first, whole.x)
    if titled and left.phrases[0].size > CALLOUT * em < right.left - left.right:
        return whole.split(whole.title_rows())
    if _aside(whole) is not None and right.left - left.right > 8 and _is_prose(left):
        return [whole]  # notes in a margin may be tiny, and drawn with the rows that they stand by
    if not titled and _parts_labels_from_values(whole):
        return []
    cuts: list[int]
    if _are_side_headings(left, right):
        cuts = _label_starts(whole)
    elif min(left.width, right.width) < NARROWEST_COLUMN * em:
        return []
    else:
        cuts = whole.drawn_in_turn()
        torn = [cut for cut in cuts if bands[cut].wrapped and straddles(bands[cut], whole.x)]
        running: cython.int = _runs_down(left) + _runs_down(right)
        if titled and (torn or whole.first + 1 in cuts):  # it was drawn row by row
            cuts = whole.title_rows()
        elif running and len(torn) + running > 2:
            cuts = []
        elif running == 2:
            cuts = [cut for cut in cuts if _stands_clear(bands, cut, em)]
        elif running and (
            max(left.wrapped, right.wrapped) > 2 or right.left - left.right > WIDE_GAP * em
        ):
            cuts = [cut for cut in cuts if not bands[cut].wrapped]
        elif len(cuts) > 0 and right.left - left.right > NARROWEST_COLUMN * em:
            apart = [cut for cut in cuts if gap_above(bands, cut) > em]
            blocks = [part for part in whole.split(apart) if _are_blocks(part)]
            cuts = [cut for cut in cuts if not any(part.first < cut < part.end for part in blocks)]
        if titled:  # a grid of cards
            cuts = sorted(
                {
                    *cuts,
                    *[at for at in whole.title_rows() if gap_above(bands, at) > 2 * WIDE_GAP * em],
                }
            )
    cuts = [cut for cut in cuts if not (bands[cut].flanked and bands[cut].wrapped)]
    return [part for part in whole.split(cuts) if _reads_as_columns(part)]


@cython.cfunc
def _stands_clear(bands: list[Band], index: cython.int, em: float) -> cython.bint:
    first: Phrase = bands[index].phrases[0]
    return not bands[index].wrapped and (first.bold or gap_above(bands, index) > WIDE_GAP * em)


@cython.cfunc
def _are_blocks(section: Section) -> cython.bint:
    """Tell two stacks, such as an address and an invoice's references, whose rows do not pair."""
    side: Column
    phrase: Phrase
    sizes = sorted([section.left.phrases[0].size, section.right.phrases[0].size])
    own: cython.bint = abs(section.left.bottom - section.right.bottom) > 2
    for side in (section.left, section.right):
        rows = len({round(phrase.baseline) for phrase in side.phrases})
        size: float = side.phrases[0].size
        is_title: cython.bint = size > TITLE * sizes[0]
        if size and (rows + is_title < 2 or side.bottom - side.top > 2 * rows * size):
            return False
        keys = [
            phrase
            for phrase in side.phrases
            if any(word.text[-1] == ":" for word in phrase.words[:-1])
        ]
        own = own or len(keys) == rows
    return own


@cython.cfunc
def _runs_down(side: Column) -> cython.bint:
    """Tell wrapped text with a margin from entries, from code, and from a river's far side."""
    if not side.wrapped:
        return False
    phrase: Phrase
    lefts = Counter([round(phrase.left) for phrase in side.phrases])
    for phrase in side.phrases:
        flush: cython.bint = lefts[round(phrase.left)] > 1 or phrase.paragraph >= 0
        if phrase.wrapped and len(phrase.words) > 1 and flush:
            tall: cython.bint = side.bottom - side.top > LONGEST_RIVER * phrase.size
            return tall or not phrase.words[0].style.mono
    return False


@cython.cfunc
def _parts_labels_from_values(section: Section) -> cython.bint:
    """Tell a gutter that has labels on its left, each with its value level with it on the right."""
    band: Band
    label: Phrase
    value: Phrase
    paired: list[Phrase] = []
    lone: list[Phrase] = []
    for band in section.bands[section.first : section.end]:
        for label in band.phrases[:MOST_IN_BAND]:
            if label.left > section.x or not label.letters:
                continue
            for value in band.phrases[: 2 * MOST_IN_BAND]:
                if (
                    value.left > label.left
                    and abs(value.baseline - label.baseline) < 0.3 * label.size
                ):
                    break
            else:
                value = label
            beyond: cython.bint = value.left > section.x and value.letters > 0
            (paired if beyond and is_label_of(label, value) else lone).append(label)
        if len(lone) > 4 * (len(paired) + MOST_IN_BAND):
            return False
    if len(paired) < 2:
        return False
    edge: float = min([label.left for label in paired])
    return len(paired) >= 2 * len([label for label in lone if label.right > edge])


@cython.cfunc
def _is_beside_figure(section: Section) -> cython.bint:
    """Tell running text on the left that has few phrases on its right."""
    count: cython.int = len(section.left.phrases)
    if 2 * len(section.right.phrases) >= count or section.left.wrapped < max(3, count / 2):
        return False
    return _runs_down(section.left)


@cython.cfunc
def _is_prose(column: Column) -> cython.bint:
    """Tell a side that has several long rows, with most of its letters in them."""
    phrase: Phrase
    rows: cython.int = 0
    balance: cython.int = 0
    for phrase in column.phrases:
        long: cython.bint = phrase.right - phrase.left >= PROSE_WIDTH * phrase.size > 0
        rows += long
        balance += phrase.letters if long else -phrase.letters
    return rows >= 3 and balance > 0


@cython.cfunc
def _reads_as_columns(section: Section) -> cython.bint:
    """One row on the left, level with the first on the right, is just the start of that row."""
    left: Column = section.left
    right: Column = section.right
    first: Phrase = left.phrases[0]
    other: Phrase = right.phrases[0]
    if min(left.width, right.width) < 2.5 * min(first.size, other.size):
        return False
    if left.bottom - left.top > 1.6 * first.size:
        return True
    return right.bottom - right.top > 1.6 * other.size and (
        left.top - right.top > 0.5 * first.size or (first.letters > 3 and outranks(first, other))
    )


@cython.cfunc
def _are_side_headings(left: Column, right: Column) -> cython.bint:
    """Tell a narrow, sparse margin of prominent labels beside the text that they head."""
    phrase: Phrase
    if left.width > 0.5 * right.width or 2 * len(left.phrases) > len(right.phrases):
        return False
    text: Phrase = right.phrases[len(right.phrases) // 2]
    for phrase in left.phrases:
        if phrase.letters > 3 and not outranks(phrase, text):
            return False
    return _is_prose(right)


@cython.cfunc
def _label_starts(section: Section) -> list[int]:
    bands: list[Band] = section.bands
    starts: list[int] = []
    bottom: float = -1e30
    for index in range(section.first, section.end):
        phrase: Phrase = bands[index].phrases[0]
        if phrase.left < section.x:
            if index > section.first and phrase.top - bottom > phrase.size:
                starts.append(index)
            bottom = bands[index].bottom
    return starts


@cython.cfunc
def _aside(section: Section) -> Column | None:
    """Return the side that is a sidebar or margin note, if one is."""
    if _is_aside(section.right, section.left):
        return section.right
    bands: list[Band] = section.bands
    if section.end < len(bands) and bands[section.end].wrapped and _is_beside_figure(section):
        return section.right  # the text flows round it
    return section.left if _is_aside(section.left, section.right) else None


@cython.cfunc
def _is_aside(side: Column, main: Column) -> cython.bint:
    """An aside is in other type than the prose beside it, much of it smaller."""
    if not _is_prose(main):
        return False
    phrase: Phrase
    size: float = usual_size(main.phrases)
    letters = alike = smaller = filled = 0.0
    for phrase in side.phrases:
        letters += phrase.letters
        alike += phrase.letters * (abs(phrase.size - size) <= 0.4)
        smaller += phrase.letters * (phrase.size < size - 0.4)
        filled += phrase.size
    if smaller <= 0.3 * letters or alike > 0.25 * letters:
        return False
    height: float = side.bottom - side.top
    sparse: cython.bint = not _is_prose(side) or filled < 0.4 * height
    return side.width < ASIDE_WIDTH * main.width or (
        sparse and height < 2 * (main.bottom - main.top)
    )

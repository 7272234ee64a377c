"""Slice a region into bands, which no phrase crosses, and find the gutters that run down them."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import cython

from doc2dict.layout.rows import Phrase, sort_by, top_down
from doc2dict.layout.tables.records import Rulings
from doc2dict.model.runs import Box

# In ems of the region's usual type.
GUTTER = cython.declare(cython.double, 0.75)  # the least width at which a gutter starts
PINCHED_GUTTER = cython.declare(cython.double, 0.25)  # an overlong row may narrow it to this

MARGIN = cython.declare(cython.double, 0.13)  # the share of a page where running heads may stand
MOST_TITLES = cython.declare(cython.int, 20)
TITLE_ROWS = cython.declare(cython.int, 3)
EFFORT = cython.declare(cython.int, 24)  # gutters through each band, so that time is linear
FAR = cython.declare(cython.double, 1e30)


@cython.no_gc
@cython.cclass
class Band:
    """Phrases, from left to right, with white space across the region above and below them."""

    def __init__(self, top: float, bottom: float) -> None:
        self.phrases: list[Phrase] = []
        self.top = top
        self.bottom = bottom
        self.wrapped = False  # a paragraph runs into it from the band above
        self.taken = False  # by a section, or as a margin
        self.section: Any = None  # the one that starts here


@cython.no_gc
@cython.cclass
class Gutter:
    """White space that runs down from band `first` to band `last`."""

    def __init__(self, left: float, right: float, first: int) -> None:
        self.left = left
        self.right = right
        self.first = self.last = first


@cython.no_gc
@cython.cclass
class Column:
    """Phrases that are read from the top down.

    A column may stand `beside` another, and be the `later` of the two.
    """

    def __init__(self, phrases: list[Phrase]) -> None:
        phrase: Phrase
        self.phrases = phrases
        self.later = self.beside = False
        self.top = self.left = FAR
        self.bottom = self.right = -FAR
        self.wrapped = 0  # how many of its phrases carry on the one above
        for phrase in phrases:
            self.top, self.bottom = min(self.top, phrase.top), max(self.bottom, phrase.bottom)
            self.left, self.right = min(self.left, phrase.left), max(self.right, phrase.right)
            self.wrapped += phrase.wrapped


@cython.no_gc
@cython.cclass
class Section:
    """The bands from `first` up to `end`, as the two sides of a gutter at `x`."""

    def __init__(self, bands: list[Band], first: int, end: int, x: float) -> None:
        band: Band
        phrase: Phrase
        left: list[Phrase] = []
        right: list[Phrase] = []
        for band in bands[first:end]:
            for phrase in band.phrases:
                (left if phrase.left < x else right).append(phrase)
        self.first, self.end, self.x = first, end, x
        self.left, self.right = Column(left), Column(right)
        self.whole: Section | None = None  # all of the gutter, if this is a part

    def is_drawn_apart(self) -> bool:
        """Tell whether one side was drawn whole before the other."""
        phrase: Phrase
        left = [phrase.chunk for phrase in self.left.phrases]
        right = [phrase.chunk for phrase in self.right.phrases]
        return bool(left and right) and (max(left) < min(right) or max(right) < min(left))


def make_bands(phrases: list[Phrase]) -> list[Band]:
    phrase: Phrase
    band: Band | None = None
    bands: list[Band] = []
    for phrase in top_down(phrases, False):
        if band is None or phrase.top + 0.2 * phrase.size >= band.bottom:
            band = Band(phrase.top, phrase.bottom)
            bands.append(band)
        band.phrases.append(phrase)
        band.bottom = max(band.bottom, phrase.bottom)
        band.wrapped = band.wrapped or (
            phrase.wrapped and phrase.top < band.top + 0.9 * phrase.size
        )
    for band in bands:
        left: float = -FAR
        for phrase in band.phrases:
            if phrase.left < left:
                band.phrases = sort_by(band.phrases, [phrase.left for phrase in band.phrases])
                break
            left = phrase.left
    return bands


def bind_panels(bands: list[Band], panels: list[Box]) -> None:
    """Keep the bands of a panel together, unless it holds them all."""
    band: Band
    phrase: Phrase
    for top, left, bottom, right in panels:
        inside = [
            band
            for band in bands
            if top < band.bottom
            and band.top < bottom
            and any(left < phrase.centre() < right for phrase in band.phrases)
        ]
        if any(not left < phrase.centre() < right for band in inside for phrase in band.phrases):
            for band in inside[1:]:
                band.wrapped = True


def gap_above(bands: list[Band], index: cython.int) -> float:
    if not 0 < index < len(bands):
        return 0.0
    above: Band = bands[index - 1]
    below: Band = bands[index]
    return below.top - above.bottom


def reserve_margins(bands: list[Band], height: float, em: float) -> None:
    """Keep the rows that stand apart at the head and foot of the page out of its columns."""
    band: Band
    count: cython.int = len(bands)
    index: cython.int
    for index in range(min(3, count - 1)):
        band = bands[index]
        # Large type at the head of a page is the headings of its columns.
        if min(band.phrases[0].size, band.phrases[-1].size) > 1.18 * em:
            break
        if (
            band.bottom - bands[0].top > 3 * em
            and min(len(bands[0].phrases), len(bands[1].phrases)) > 1
        ):
            break  # blocks side by side, as at the head of an invoice
        gap: float = gap_above(bands, index + 1)
        if _stands_apart(band, band.bottom / height, gap, gap_above(bands, index + 2), em):
            for band in bands[: index + 1]:
                band.taken = True
            break
    for index in range(count - 1, max(count - 4, 0), -1):
        band = bands[index]
        gap = gap_above(bands, index)
        if _stands_apart(band, 1 - band.top / height, gap, gap_above(bands, index - 1), em):
            for band in bands[index:]:
                band.taken = True
            break


@cython.cfunc
def _stands_apart(band: Band, reach: float, gap: float, next_gap: float, em: float) -> cython.bint:
    """`reach` is how far in the band ends, as a share of the page; further in needs more space."""
    if band.bottom - band.top > 3 * em or gap < 1.3 * next_gap:
        return False
    return (reach < MARGIN and gap > 0.9 * em) or (reach < 1.5 * MARGIN and gap > 1.6 * em)


def find_gutters(bands: list[Band], em: float) -> list[Gutter]:
    """Return the gutters, the tallest first.

    Sweep down the bands, narrowing each open gutter until the text closes it.
    """
    gutter: Gutter
    phrase: Phrase
    found: list[Gutter] = []
    running: list[Gutter] = []
    index: cython.int
    for index in range(len(bands)):
        band: Band = bands[index]
        if band.taken or (not running and len(band.phrases) == 1):
            running.clear()
            continue
        kept: list[Gutter] = []
        at: cython.int = 0
        edge: float = -FAR
        place: cython.int
        for place in range(len(band.phrases) + 1):
            end: float = FAR
            if place < len(band.phrases):
                phrase = band.phrases[place]
                end = phrase.left
            continued: cython.bint = False
            while at < len(running):
                gutter = running[at]
                if gutter.left >= end:
                    break
                if min(gutter.right, end) - max(gutter.left, edge) >= PINCHED_GUTTER * em:
                    if gutter.right - end > 2 * GUTTER * em and end - gutter.left < GUTTER * em:
                        break  # the wider part lies beyond this phrase
                    gutter.left, gutter.right = max(gutter.left, edge), min(gutter.right, end)
                    gutter.last, continued = index, True
                    kept.append(gutter)
                elif gutter.right > end:
                    break
                at += 1
            if not continued and GUTTER * em <= end - edge < FAR / 2:
                gutter = Gutter(edge, end, index)
                kept.append(gutter)
                found.append(gutter)
            edge = max(edge, phrase.right)
        running = kept
    effort: cython.Py_ssize_t = EFFORT * len(bands)
    chosen: list[Gutter] = []
    for gutter in _by_height(found, bands):
        while gutter.first > 0 and _clears(bands[gutter.first - 1], gutter, em):
            gutter.first -= 1
        chosen.append(gutter)
        effort -= gutter.last + 1 - gutter.first
        if effort < 0:
            break
    return _by_height(chosen, bands)


@cython.cfunc
def _by_height(gutters: list[Gutter], bands: list[Band]) -> list[Gutter]:
    gutter: Gutter
    heights = [bands[gutter.first].top - bands[gutter.last].bottom for gutter in gutters]
    ordered: list[Gutter] = sort_by(gutters, heights)
    return ordered


@cython.cfunc
def _clears(band: Band, gutter: Gutter, em: float) -> cython.bint:
    """Tell whether a gutter passes through a band, and narrow it if so."""
    phrase: Phrase
    left: float = gutter.left
    right: float = gutter.right
    for phrase in band.phrases:
        if phrase.left - left > right - phrase.right:
            right = min(right, phrase.left)
        else:
            left = max(left, phrase.right)
    if band.taken or right - left < PINCHED_GUTTER * em:
        return False
    gutter.left, gutter.right = left, right
    return True


def find_sections(bands: list[Band], em: float, level: Rulings, trimmed: bool) -> list[Section]:
    """Return each stretch of each gutter, the tallest first.

    A stretch ends wherever the page shows that both sides start afresh.
    """
    gutter: Gutter
    part: Section
    sections: list[Section] = []
    for gutter in find_gutters(bands, em):
        x: float = (gutter.left + gutter.right) / 2
        first, end = gutter.first, gutter.last + 1
        if trimmed:
            first, end = trim(bands, first, end, x, em)
        whole: Section = Section(bands, first, end, x)
        if not whole.left.phrases or not whole.right.phrases:
            continue
        cuts: list[int] = _fresh_starts(bands, whole, em, level)
        for part in split_section(bands, whole, cuts):
            part.whole = whole if cuts else None
            sections.append(part)
    # One that begins or ends within a paragraph is tried last.
    keys = [
        (
            bands[part.first].wrapped or (part.end < len(bands) and bands[part.end].wrapped),
            bands[part.first].top - bands[part.end - 1].bottom,
        )
        for part in sections
    ]
    ordered: list[Section] = sort_by(sections, keys)
    return ordered


def split_section(bands: list[Band], whole: Section, cuts: list[int]) -> list[Section]:
    """Return the parts of a section that have something on both sides."""
    part: Section
    parts = (
        [
            Section(bands, first, end, whole.x)
            for first, end in pairwise([whole.first, *cuts, whole.end])
        ]
        if cuts
        else [whole]
    )
    return [part for part in parts if part.left.phrases and part.right.phrases]


@cython.cfunc
def _fresh_starts(bands: list[Band], whole: Section, em: float, level: Rulings) -> list[int]:
    cuts: list[int] = []
    left: float = whole.left.right - em / 2
    right: float = whole.right.left + em / 2
    headed: cython.bint = _heads_both(bands, whole.first, whole, em)
    index: cython.int
    for index in range(whole.first + 1, whole.end):
        above: Band = bands[index - 1]
        band: Band = bands[index]
        gap: float = (band.top - above.bottom) / em
        title: Phrase = above.phrases[0]
        if headed and len(band.phrases) == 1 and band.phrases[0].size == title.size:
            continue  # its second row
        under: cython.bint = headed
        headed = gap > 1.2 and not band.wrapped and _heads_both(bands, index, whole, em)
        if not band.wrapped and (
            headed
            or under
            or level.run_across(above.bottom - 0.3 * em, band.top + 0.3 * em, left, right)
        ):
            cuts.append(index)
    return cuts


def title_rows(bands: list[Band], section: Section) -> list[int]:
    """Return the later bands of a section that open a row of cards."""
    return [
        index
        for index in range(section.first + 1, section.end)
        if not bands[index].wrapped
        and gap_above(bands, index) > 0.5 * bands[index].phrases[0].size
        and are_titles(bands, index, section.x)
    ]


def outranks(title: Phrase, text: Phrase) -> bool:
    if title.letters < 2 or not text.letters:
        return False
    return title.size > text.size + 0.5 or (title.bold > text.bold and title.size > text.size - 0.5)


def are_titles(bands: list[Band], index: cython.int, x: float) -> bool:
    """Tell a band that starts with titles on both sides of `x`, each over lesser text."""
    band: Band = bands[index]
    title: Phrase
    sides: cython.int = 0
    for title in band.phrases[:MOST_TITLES]:
        if title.top < band.top + 0.5 * title.size:
            if not _is_title(title, bands, index):
                return False
            sides |= 1 if title.left < x else 2
    return sides == 3


@cython.cfunc
def _is_title(title: Phrase, bands: list[Band], index: cython.int) -> cython.bint:
    band: Band
    phrase: Phrase
    last: Phrase = title
    for band in bands[index : index + TITLE_ROWS + 1]:
        below: Phrase | None = None
        while True:
            below = None
            for phrase in band.phrases[:200]:
                under: cython.bint = phrase.baseline > last.bottom and phrase.overlaps(title)
                if under and (below is None or phrase.top < below.top):
                    below = phrase
            if below is None:
                break
            if (
                below.top - last.bottom > 1.5 * title.size
                or below.top - title.top > 1.5 * TITLE_ROWS * title.size
            ):
                return False
            if outranks(title, below):
                return True
            last = below
    return False


@cython.cfunc
def _heads_both(bands: list[Band], index: cython.int, whole: Section, em: float) -> cython.bint:
    """Tell a large heading that has its band to itself, and is too short to cross the gutter."""
    band: Band = bands[index]
    title: Phrase = band.phrases[0]
    if len(band.phrases) > 1 or title.left > whole.x or title.size < 1.15 * em:
        return False
    above: float = -FAR
    below: float = FAR
    for phrase in whole.right.phrases:
        if phrase.top < band.top:
            above = max(above, phrase.bottom)
        else:
            below = min(below, phrase.top)
    if below < FAR:
        return below - band.bottom < 4 * title.size and not (
            above > -FAR and whole.is_drawn_apart() and title.size < 1.3 * em
        )
    # Either a new section, or the left column is longer.
    for at in range(whole.first, index):
        if are_titles(bands, at, whole.x):
            return True
    return band.top - above < 6 * em and not whole.is_drawn_apart()


def trim(
    bands: list[Band], first: cython.int, end: cython.int, x: float, em: float
) -> tuple[int, int]:
    """Leave out short rows at either end that belong with the full-width text beyond them."""
    if 0 < first < end - 1 and not straddles(bands[first], x):
        title: Phrase = bands[first - 1].phrases[0]
        rest: Phrase = bands[first].phrases[0]
        first += em < rest.size == title.size and rest.top - title.bottom < 0.5 * rest.size
    index: cython.int = first
    widest: float = gap_above(bands, first)
    while first > 0 and index < min(end - 1, first + 4) and not straddles(bands[index], x):
        index += 1
        if gap_above(bands, index) > max(widest - 0.1 * em, 0.6 * em):
            widest, first = gap_above(bands, index), index
    index, widest = end - 1, gap_above(bands, end)
    last: cython.int = end
    while last < len(bands) and index > max(first, last - 4) and not straddles(bands[index], x):
        if gap_above(bands, index) > widest + 0.1 * em and not bands[index].wrapped:
            widest, end = gap_above(bands, index), index
        index -= 1
    return first, end


def straddles(band: Band, x: float) -> bool:
    first: Phrase = band.phrases[0]
    last: Phrase = band.phrases[-1]
    return first.left < x < last.left


def drawn_in_turn(bands: list[Band], section: Section) -> list[int]:
    """Return each band such that all above it was drawn before all from there on."""
    phrase: Phrase
    band: Band
    cuts: list[cython.int] = []
    latest: list[cython.int] = []  # what was drawn last above each cut
    high: cython.int = -1
    index: cython.int
    for index in range(section.first, section.end):
        band = bands[index]
        phrase = band.phrases[0]
        # The right side may simply be the longer one.
        opens: cython.bint = phrase.left < section.x or gap_above(bands, index) > 2 * phrase.size
        if index > section.first and opens:
            cuts.append(index)
            latest.append(high)
        for phrase in band.phrases:
            high = max(high, phrase.chunk)
            while latest and latest[-1] > phrase.chunk:
                latest.pop()
                cuts.pop()
    return cuts

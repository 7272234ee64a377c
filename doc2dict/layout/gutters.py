"""Slice a region into bands, which no phrase crosses, and find the gutters that run down them."""

from __future__ import annotations

from typing import Any

import cython

from doc2dict.layout.rows import Phrase, sort_by, top_down
from doc2dict.model.runs import Box

# In ems of the region's usual type.
GUTTER = cython.declare(cython.double, 0.75)  # the least width at which a gutter starts
PINCHED_GUTTER = cython.declare(cython.double, 0.25)  # an overlong row may narrow it to this

MARGIN = cython.declare(cython.double, 0.13)  # the share of a page where running heads may stand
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
        self.wrapped = False  # a paragraph or a panel runs into it from the band above
        self.flanked = False  # it is level with a panel or a picture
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


def make_bands(phrases: list[Phrase], panels: list[Box]) -> list[Band]:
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
    for box in panels:
        _bind(bands, box)
    return bands


@cython.cfunc
def _bind(bands: list[Band], panel: tuple[float, float, float, float]) -> None:
    """Keep together the bands that are level with a panel or picture, if some text is beside it."""
    phrase: Phrase
    level: list[Band] = []
    flanked: cython.bint = False
    left: float = FAR
    right: float = -FAR
    for band in bands:
        for phrase in band.phrases:
            left, right = min(left, phrase.left), max(right, phrase.right)
            if panel[0] < band.bottom and band.top < panel[2]:
                flanked = flanked or not panel[1] < phrase.centre() < panel[3]
        if panel[0] < band.bottom and band.top < panel[2]:
            level.append(band)
    if flanked and left < (panel[1] + panel[3]) / 2 < right:
        for band in level:
            band.wrapped = band.wrapped or band is not level[0]
            band.flanked = True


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
    if band.flanked or band.bottom - band.top > 3 * em or gap < 1.3 * next_gap:
        return False
    return (reach < MARGIN and gap > 0.9 * em) or (reach < 1.5 * MARGIN and gap > 1.6 * em)


def find_gutters(bands: list[Band], em: float) -> list[Gutter]:
    """Sweep down the bands, narrowing each open gutter until the text closes it."""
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
    heights = [bands[gutter.first].top - bands[gutter.last].bottom for gutter in found]
    for gutter in sort_by(found, heights):
        while gutter.first > 0 and _clears(bands[gutter.first - 1], gutter, em):
            gutter.first -= 1
        chosen.append(gutter)
        effort -= gutter.last + 1 - gutter.first
        if effort < 0:
            break
    return chosen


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

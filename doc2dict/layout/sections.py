"""Find the sections of a region that have two sides: the stretches of its gutters."""

from __future__ import annotations

from itertools import pairwise

import cython

from doc2dict.layout.gutters import Band, Gutter, find_gutters, gap_above, straddles, trim
from doc2dict.layout.rows import Phrase, sort_by, usual_size
from doc2dict.layout.tables.records import Rulings

LARGE = cython.declare(cython.double, 1.15)  # of the usual size
TITLE_DEPTH = cython.declare(cython.double, 5.0)  # ems from the top of a title to its text
HEADLINE_GAP = cython.declare(cython.double, 4.0)  # ems between two titles in one row
MOST_NEARBY = cython.declare(cython.int, 100)  # phrases of a band that are looked at
FAR = cython.declare(cython.double, 1e30)


@cython.no_gc
@cython.cclass
class Column:
    """Phrases that are read from the top down. It may be the `later` of two `beside` each other."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases = phrases
        self.later = self.beside = False
        self.top = self.left = FAR
        self.bottom = self.right = -FAR
        self.wrapped = 0  # how many of its phrases carry on the one above
        for phrase in phrases:
            self.top, self.bottom = min(self.top, phrase.top), max(self.bottom, phrase.bottom)
            self.left, self.right = min(self.left, phrase.left), max(self.right, phrase.right)
            self.wrapped += phrase.wrapped
        self.width = self.right - self.left


@cython.no_gc
@cython.cclass
class Section:
    """The bands from `first` up to `end`, as the two sides of a gutter at `x`."""

    def __init__(self, bands: list[Band], first: int, end: int, x: float) -> None:
        left: list[Phrase] = []
        right: list[Phrase] = []
        phrase: Phrase
        for band in bands[first:end]:
            for phrase in band.phrases:
                (left if phrase.left < x else right).append(phrase)
        self.bands, self.first, self.end, self.x = bands, first, end, x
        self.left, self.right = Column(left), Column(right)
        self.whole: Section | None = None  # the full height of the gutter, if this is less

    def split(self, cuts: list[int]) -> list[Section]:
        """Cut before these bands, and return the parts that have two sides and several rows."""
        bands: list[Band] = self.bands
        parts: list[Section] = [self]
        if cuts and cuts[0] == self.first + 1 and _are_headlines(bands, self.first, self.x):
            cuts = cuts[1:]
        if cuts:
            parts = [
                Section(bands, first, end, self.x)
                for first, end in pairwise([self.first, *cuts, self.end])
                if end > first + 1 or not _is_one_row(bands[first])
            ]
        return [part for part in parts if part.left.phrases and part.right.phrases]

    def is_drawn_apart(self) -> bool:
        """Tell whether one side was drawn whole before the other."""
        phrase: Phrase
        left = [phrase.chunk for phrase in self.left.phrases]
        right = [phrase.chunk for phrase in self.right.phrases]
        return max(left) < min(right) or max(right) < min(left)

    def drawn_in_turn(self) -> list[int]:
        """Return each band such that all above it was drawn before all from there on."""
        bands: list[Band] = self.bands
        phrase: Phrase
        cuts: list[cython.int] = []
        latest: list[cython.int] = []  # what was drawn last above each cut
        high: cython.int = -1
        index: cython.int
        for index in range(self.first, self.end):
            phrase = bands[index].phrases[0]
            # A band with nothing on the left may just show that the right side is the longer.
            opens: cython.bint = phrase.left < self.x or gap_above(bands, index) > 2 * phrase.size
            if opens and index > self.first:
                cuts.append(index)
                latest.append(high)
            for phrase in bands[index].phrases:
                high = max(high, phrase.chunk)
                while latest and latest[-1] > phrase.chunk:
                    latest.pop()
                    cuts.pop()
        return cuts

    def title_rows(self) -> list[int]:
        """Return the bands after the first that open a row of cards."""
        bands: list[Band] = self.bands
        return [
            index
            for index in range(self.first + 1, self.end)
            if not bands[index].wrapped
            and gap_above(bands, index) > 0.5 * bands[index].phrases[0].size
            and are_titles(bands, index, self.x)
        ]


@cython.cfunc
def _is_one_row(band: Band) -> cython.bint:
    first: Phrase = band.phrases[0]
    return band.bottom - band.top < 1.3 * first.size


@cython.cfunc
def _are_headlines(bands: list[Band], index: cython.int, x: float) -> cython.bint:
    """Tell a large title over each side, as on facing pages. Each stays with its side."""
    band: Band = bands[index]
    below: Band = bands[index + 1]
    first: Phrase = band.phrases[0]
    last: Phrase = band.phrases[-1]
    if len(band.phrases) > 2 or not straddles(band, x) or min(first.letters, last.letters) < 4:
        return False
    is_apart: cython.bint = last.left - first.right > HEADLINE_GAP * first.size
    return is_apart and first.size == last.size > LARGE * usual_size(below.phrases)


def find_sections(bands: list[Band], em: float, level: Rulings, trimmed: bool) -> list[Section]:
    """Return the sections, the tallest first. They may overlap, as in a page of three columns."""
    gutter: Gutter
    part: Section
    sections: list[Section] = []
    keys: list[tuple[bool, float]] = []
    for gutter in find_gutters(bands, em):
        x: float = (gutter.left + gutter.right) / 2
        first, end = gutter.first, gutter.last + 1
        if end == first + 1 and _is_one_row(bands[first]):
            continue
        if trimmed:
            first, end = trim(bands, first, end, x, em)
        whole: Section = Section(bands, first, end, x)
        if whole.left.phrases and whole.right.phrases:
            for part in whole.split(_fresh_starts(whole, em, level)):
                part.whole = None if part is whole else whole
                sections.append(part)
                # One that begins or ends within a paragraph comes after all others.
                torn = bands[part.first].wrapped or (
                    part.end < len(bands) and bands[part.end].wrapped
                )
                keys.append((torn, bands[part.first].top - bands[part.end - 1].bottom))
    ordered: list[Section] = sort_by(sections, keys)
    return ordered


@cython.cfunc
def _fresh_starts(whole: Section, em: float, level: Rulings) -> list[int]:
    """Return the bands at which both sides start afresh: at a rule, a heading, or under one."""
    bands: list[Band] = whole.bands
    cuts: list[int] = []
    left: float = whole.left.right - em / 2
    right: float = whole.right.left + em / 2
    heading: Phrase | None = _heading_at(whole, whole.first, em)
    index: cython.int
    for index in range(whole.first + 1, whole.end):
        band: Band = bands[index]
        if heading is not None and len(band.phrases) == 1 and band.phrases[0].size == heading.size:
            continue  # its second row
        afresh: cython.bint = heading is not None
        heading = None if band.wrapped else _heading_at(whole, index, em)
        low: float = bands[index - 1].bottom - 0.3 * em
        afresh = afresh or heading is not None
        if not band.wrapped and (afresh or level.run_across(low, band.top + 0.3 * em, left, right)):
            cuts.append(index)
    return cuts


@cython.cfunc
def _heading_at(whole: Section, index: cython.int, em: float) -> Phrase | None:
    """Return a heading that is over both sides, though it is too short to cross the gutter."""
    bands: list[Band] = whole.bands
    title: Phrase = bands[index].phrases[0]
    large: cython.bint = title.size > LARGE * em
    phrase: Phrase
    if len(bands[index].phrases) > 1 or title.left > whole.x or not (large or title.bold):
        return None
    gap: float = FAR if index == whole.first else gap_above(bands, index) / em
    if whole.right.bottom > title.top:  # the right side goes on under it, or it is in a column
        if not large or gap < 1.2:
            return None
        near = [
            band
            for band in bands[index + 1 : index + 5]
            if band.top < title.bottom + 4 * title.size
        ]
        resumes: cython.bint = True in [band.phrases[-1].left > whole.x for band in near]
        doubtful: cython.bint = title.size < 1.3 * em and whole.right.top < title.top
        return title if resumes and not (doubtful and whole.is_drawn_apart()) else None
    if gap > 0.5 and straddles(bands[index - 1], whole.x):  # the two sides end together
        peers = [
            phrase for phrase in whole.right.phrases if phrase.bold and phrase.size >= title.size
        ]
        return title if large or not peers else None
    if not large or gap < 1.2:
        return None
    if are_titles(bands, whole.first, whole.x) or whole.title_rows():
        return title
    close: cython.bint = title.top - whole.right.bottom < 6 * em
    return title if close and not whole.is_drawn_apart() else None


def outranks(title: Phrase, text: Phrase) -> bool:
    if title.letters < 2 or not text.letters:
        return False
    return title.size > text.size + 0.5 or (title.bold > text.bold and title.size > text.size - 0.5)


def are_titles(bands: list[Band], index: cython.int, x: float) -> bool:
    """Tell a band that starts with titles on both sides of `x`, each over lesser text."""
    band: Band = bands[index]
    title: Phrase
    sides: cython.int = 0
    for title in band.phrases[:MOST_NEARBY]:
        if title.top < band.top + 0.5 * title.size:
            if not _is_title(title, bands[index : index + 4]):
                return False
            sides |= 1 if title.left < x else 2
    return sides == 3


@cython.cfunc
def _is_title(title: Phrase, bands: list[Band]) -> cython.bint:
    """It may fill several rows. The text is the first thing under it that is set otherwise."""
    phrase: Phrase
    text: Phrase | None = None
    bottom: float = title.bottom
    for band in bands:
        for phrase in band.phrases[:MOST_NEARBY]:
            if phrase.baseline < title.bottom or not phrase.overlaps(title):
                continue
            if outranks(title, phrase):
                text = phrase if text is None or phrase.top < text.top else text
            elif text is None or phrase.top < text.top:
                bottom = max(bottom, phrase.bottom)
        if text is not None:
            close: cython.bint = text.top - bottom < 1.5 * title.size
            return close and text.top - title.top < TITLE_DEPTH * title.size
    return False

"""Find the text that a page may not show, from where and in what order it is drawn.

This is quick, and suspects too much: `sight` then looks at the page.
"""

from __future__ import annotations

import cython

from doc2dict.model.geometry import Page, Shape
from doc2dict.model.runs import Box

INVISIBLE = cython.declare(cython.int, -1)  # the colour of what is not painted
WHITE = cython.declare(cython.int, 0xFFFFFF)

COVERED = cython.declare(cython.double, 0.7)  # the share of a text's height that a cover spans
# In points.
LETTER = cython.declare(cython.double, 3.0)  # the narrowest cover
PATCH = cython.declare(cython.double, 40.0)  # the highest that is made for a row or two
SPECK = cython.declare(cython.double, 0.1)
FLUSH = cython.declare(cython.double, 0.5)

MOST_COMPARISONS = cython.declare(cython.longlong, 5_000_000)  # on a page, so that time is linear


@cython.no_gc
@cython.cclass
class Ink:
    """The bounds and colour of one text object."""

    def __init__(self) -> None:
        self.item = self.color = 0
        self.top = self.left = self.bottom = self.right = 0.0
        self.start = 0.0  # where the stretch of text that it goes on with began
        self.lowest = 0.0  # the bottom of all the text so far
        self.is_cut = False  # only its upper part is painted


class Suspect:
    """A text object that may be unseen within `zones`.

    It is `patched` if something was painted over it, which may bear other text.
    """

    def __init__(self, ink: Ink) -> None:
        self.box: Box = ink.top, ink.left, ink.bottom, ink.right
        self.zones: list[Box] = []
        self.patched = False


class Covers:
    """Takes a page's texts, and what is painted among them, in drawing order."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.inks: list[Ink] = []
        self.overlaid: list[tuple[Ink, Shape]] = []
        self.clipped: list[Ink] = []
        self.latest: Ink | None = None
        self.comparisons = 0

    def add_text(
        self,
        item: cython.size_t,
        color: cython.int,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        clip: Shape,
    ) -> None:
        if abs(x1 - x0) < SPECK or abs(y1 - y0) < SPECK:  # spaces
            return
        ink: Ink = Ink.__new__(Ink)
        ink.item, ink.color, ink.is_cut = item, color, False
        ink.left, ink.right = min(x0, x1), max(x0, x1)
        ink.top, ink.bottom = min(y0, y1), max(y0, y1)
        ink.start, ink.lowest = ink.left, ink.bottom
        last: Ink | None = self.latest
        if last is not None:
            ink.lowest = max(ink.bottom, last.lowest)
            reach: float = max(ink.bottom - ink.top, last.bottom - last.top)
            if abs(ink.bottom - last.bottom) < reach and -1 < ink.left - last.right < reach:
                ink.start = last.start
        # Text that starts within its cell and runs out of it is read whole.
        outside = ink.right < clip.left or ink.start > clip.right
        if outside or ink.bottom < clip.top or ink.top > clip.bottom:
            self.clipped.append(ink)
        elif clip.bottom - ink.top < COVERED * (ink.bottom - ink.top):
            # A page that is printed in bands draws a row twice, and the lower band overlaps it.
            ink.bottom, ink.is_cut = clip.bottom, True
        self.inks.append(ink)
        self.latest = ink

    def add_cover(self, cover: Shape) -> None:
        """Take something that is painted over the texts so far."""
        index: cython.Py_ssize_t
        for index in range(len(self.inks) - 1, -1, -1):
            ink: Ink = self.inks[index]
            self.comparisons += 1
            if ink.lowest <= cover.top or self.comparisons > MOST_COMPARISONS:
                return
            if _spans(cover, ink):
                self.overlaid.append((ink, cover))

    def suspects(self) -> dict[int, Suspect]:
        """Return the texts that may be unseen, by their handles."""
        ink: Ink
        shape: Shape
        found: dict[int, Suspect] = {}
        for ink, shape in self.overlaid:
            if not (ink.start < shape.left - LETTER and self.is_cell(shape)):
                suspect = _suspect(found, ink, (shape.top, shape.left, shape.bottom, shape.right))
                suspect.patched |= ink.color != INVISIBLE and shape.kind != "picture"
        for ink in self.clipped:
            _suspect(found, ink, (ink.top, ink.left, ink.bottom, ink.right)).patched = True
        bars: list[Shape] = [
            shape
            for shape in self.page.shapes
            if shape.kind == "fill" and LETTER < shape.bottom - shape.top < PATCH
            if shape.right - shape.left > LETTER and shape.color != WHITE
        ]
        colors = {shape.color for shape in bars}
        painted: cython.Py_ssize_t = 0
        for ink in self.inks:
            painted += ink.color != INVISIBLE
        for ink in self.inks:
            # A page of invisible text is an OCR layer, even where its scan was left out.
            blank = ink.color == WHITE or (ink.color == INVISIBLE and 2 * painted > len(self.inks))
            if blank and not self.has_ground(ink):
                _suspect(found, ink, (ink.top - 1, ink.left, ink.bottom + 1, ink.right))
            elif bars and ink.color in colors and self.afford(len(bars)):
                for shape in bars:
                    if shape.color == ink.color and _spans(shape, ink):
                        _suspect(found, ink, (shape.top, shape.left, shape.bottom, shape.right))
        return found

    def afford(self, comparisons: cython.Py_ssize_t) -> bool:
        self.comparisons += comparisons
        return self.comparisons < MOST_COMPARISONS

    def is_cell(self, cover: Shape) -> bool:
        """Tell a table's pale cell or column from a patch. Text that runs on under it is read."""
        shape: Shape
        if cover.kind != "fill" or is_dark(cover.color):
            return False
        if cover.bottom - cover.top > PATCH or not self.afford(len(self.page.shapes)):
            return True
        alike: cython.int = 0  # itself too
        for shape in self.page.shapes:
            if shape.kind != "fill":
                continue
            if abs(shape.left - cover.left) + abs(shape.right - cover.right) < FLUSH:
                alike += 1
            elif abs(shape.top - cover.top) + abs(shape.bottom - cover.bottom) < FLUSH:
                alike += min(abs(shape.left - cover.right), abs(shape.right - cover.left)) < FLUSH
            if alike > 2:
                return True
        return False

    def has_ground(self, ink: Ink) -> bool:
        """Tell whether white text has something to stand out on, or invisible text to stand for."""
        shape: Shape
        x: float = (ink.left + ink.right) / 2
        y: float = (ink.top + ink.bottom) / 2
        if not self.afford(len(self.page.shapes) + len(self.page.pictures)):
            return True
        for shape in self.page.shapes:
            if shape.top < y < shape.bottom and shape.left < ink.right and ink.left < shape.right:  # noqa: SIM102
                if shape.kind == "curve" or (ink.color == WHITE and shape.color != WHITE):
                    return True
        for top, left, bottom, right in self.page.pictures:
            if top < y < bottom and left < x < right:
                return True
        return False


def is_dark(color: int) -> bool:
    return max(color >> 16, color >> 8 & 255, color & 255) < 80


@cython.cfunc
def _spans(cover: Shape, ink: Ink) -> cython.bint:
    """Tell whether a cover lies across a text, whichever way that runs, for a letter or more."""
    across: float = min(cover.right, ink.right) - max(cover.left, ink.left)
    down: float = min(cover.bottom, ink.bottom) - max(cover.top, ink.top)
    width: float = COVERED * (ink.right - ink.left)
    height: float = COVERED * (ink.bottom - ink.top)
    if ink.is_cut and cover.top > ink.top + FLUSH:
        return False
    if width > height:
        return down > height and across > min(width, LETTER)
    return across > width and down > min(height, 3 * LETTER)


@cython.cfunc
def _suspect(found: dict[int, Suspect], ink: Ink, zone: Box) -> Suspect:
    if ink.item not in found:
        found[ink.item] = Suspect(ink)
    found[ink.item].zones.append(zone)
    return found[ink.item]

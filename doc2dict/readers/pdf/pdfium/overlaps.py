"""Find text that is drawn over other text, before PDFium reads the page's characters.

PDFium takes a glyph that coincides with a like one, drawn just before, for a repeat and drops it.
Where a long description runs on under an amount, that can cost the amount a digit. So the longer
text is moved off the baseline in the loaded page, and `Pen` puts it back.
"""

from __future__ import annotations

import cython

from doc2dict.readers.pdf.pdfium.calls import Calls

# As shares of the type's size.
COINCIDENT = cython.declare(cython.double, 0.07)  # PDFium's measure of the same place
LOWERED = cython.declare(cython.double, 0.1)  # past that, and too little for a new line to PDFium

# As shares of the height of the ink.
OVERPRINT = cython.declare(cython.double, 0.12)  # the furthest that a repeat is moved, to fake bold
NEXT_LETTER = cython.declare(cython.double, 0.18)  # the least advance; a shadow is nearer
OVERHANG = cython.declare(cython.double, 0.3)  # an italic letter reaches less far over the next


class Overlaps:
    """Compares each text object with the one before it."""

    def __init__(self, calls: Calls) -> None:
        self.calls = calls
        self.overprinted: set[int] = set()  # drawn again, to look bold
        self.lowered: set[int] = set()
        self.latest = 0
        self.x0 = self.y0 = self.x1 = self.y1 = 0.0  # the bounds of its ink

    def meet(self, item: cython.size_t) -> float:
        """Take the next text object, and return the shorter side of its bounds."""
        calls: Calls = self.calls
        calls.object_bounds(item, calls.out, calls.out + 4, calls.out + 8, calls.out + 12)
        x0: float = calls.floats[0]
        y0: float = calls.floats[1]
        x1: float = calls.floats[2]
        y1: float = calls.floats[3]
        if self.latest:
            width: float = self.x1 - self.x0
            height: float = self.y1 - self.y0
            shift: float = abs(x0 - self.x0) + abs(y0 - self.y0)
            shared: float = min(
                min(x1, self.x1) - max(x0, self.x0), min(y1, self.y1) - max(y0, self.y0)
            )
            if 0 < shift < OVERPRINT * min(height, 2 * width) and abs(x1 - x0 - width) < 0.01:
                self.overprinted.add(self.latest)
            elif shared > OVERHANG * min(width, height):
                if shift > NEXT_LETTER * max(width, height) and abs(x1 - x0 - width) < 0.01:
                    self.tell_apart(self.latest, item)
                self.part(self.latest, item)
        self.latest, self.x0, self.y0, self.x1, self.y1 = item, x0, y0, x1, y1
        return min(x1 - x0, y1 - y0)

    def part(self, first: cython.size_t, second: cython.size_t) -> None:
        """If one text starts well within the other, on its baseline, lower that other."""
        calls: Calls = self.calls
        if calls.text_font(first) != calls.text_font(second):
            return
        calls.text_size(first, calls.out)
        size: float = calls.floats[0]
        calls.object_matrix(second, calls.out)
        x: float = calls.floats[4]
        y: float = calls.floats[5]
        calls.object_matrix(first, calls.out)
        x, y = x - calls.floats[4], y - calls.floats[5]
        # One em along the baseline.
        dx: float = size * calls.floats[0]
        dy: float = size * calls.floats[1]
        square: float = dx * dx + dy * dy
        along: float = x * dx + y * dy
        if abs(y * dx - x * dy) < COINCIDENT * square and abs(along) > square:
            self.lower(first if along > 0 else second)

    def tell_apart(self, first: cython.size_t, second: cython.size_t) -> None:
        """Keep both letters of an italic "ff". At one size, PDFium takes one for a repeat."""
        calls: Calls = self.calls
        calls.text_size(first, calls.out)
        calls.text_size(second, calls.out + 4)
        if calls.floats[0] == calls.floats[1] > 0:
            calls.set_text_size(second, calls.floats[0] * (1 + 1e-6))

    def lower(self, item: cython.size_t) -> None:
        calls: Calls = self.calls
        if item in self.lowered:
            return
        calls.text_size(item, calls.out)
        drop: float = LOWERED * calls.floats[0]
        calls.object_matrix(item, calls.out)
        calls.floats[4] -= drop * calls.floats[2]
        calls.floats[5] -= drop * calls.floats[3]
        calls.set_object_matrix(item, calls.out)
        self.lowered.add(item)

    def drop_of(self, item: cython.size_t) -> float:
        """Return how far a text object was lowered, as a share of its size."""
        return LOWERED if self.lowered and item in self.lowered else 0.0

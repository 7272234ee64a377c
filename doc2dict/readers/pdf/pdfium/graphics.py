"""Read a page's paths as strokes, fills and curves."""

from __future__ import annotations

import cython
from pypdfium2 import raw

from doc2dict.model.geometry import Page, Shape
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.pdfium.calls import Calls
from doc2dict.readers.pdf.pdfium.covers import Covers

MOVE = cython.declare(cython.int, raw.FPDF_SEGMENT_MOVETO)
LINE = cython.declare(cython.int, raw.FPDF_SEGMENT_LINETO)
UNPAINTED = cython.declare(cython.int, -1)

SKEW = cython.declare(cython.double, 0.75)  # points by which a level or upright line may stray
SLOPE = cython.declare(cython.double, 0.2)  # tells the short steps of a plotted curve from dashes
JOINT = cython.declare(cython.double, 0.05)  # points between two pieces of one curve
THIN = cython.declare(cython.double, 3.0)  # a fill this thin is a rule or a dot, whatever its ends
BAR = cython.declare(cython.double, 6.0)  # a thicker stroke is a ground for text, or hides it
PATCH = cython.declare(cython.double, 40.0)  # a higher part of a compound path is a frame
MOST_SEGMENTS = cython.declare(cython.int, 50_000)  # more in one path is a map, not a grid


@cython.no_gc
@cython.cclass
class Matrix:
    """An affine transform, as PDF writes it."""

    def __init__(self, a: float, b: float, c: float, d: float, e: float, f: float) -> None:
        self.a, self.b, self.c, self.d, self.e, self.f = a, b, c, d, e, f

    def x(self, x: float, y: float) -> float:
        return self.a * x + self.c * y + self.e

    def y(self, x: float, y: float) -> float:
        return self.b * x + self.d * y + self.f

    def place(self, outer: Matrix, calls: Calls) -> None:
        """Become the matrix that PDFium has just returned, followed by `outer`."""
        self.a = outer.a * calls.floats[0] + outer.c * calls.floats[1]
        self.b = outer.b * calls.floats[0] + outer.d * calls.floats[1]
        self.c = outer.a * calls.floats[2] + outer.c * calls.floats[3]
        self.d = outer.b * calls.floats[2] + outer.d * calls.floats[3]
        self.e = outer.x(calls.floats[4], calls.floats[5])
        self.f = outer.y(calls.floats[4], calls.floats[5])

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        """Return the top, left, bottom and right of a rectangle, transformed."""
        return (
            min(self.y(x0, y0), self.y(x0, y1), self.y(x1, y0), self.y(x1, y1)),
            min(self.x(x0, y0), self.x(x0, y1), self.x(x1, y0), self.x(x1, y1)),
            max(self.y(x0, y0), self.y(x0, y1), self.y(x1, y0), self.y(x1, y1)),
            max(self.x(x0, y0), self.x(x0, y1), self.x(x1, y0), self.x(x1, y1)),
        )


class Tracer:
    """Follows paths point by point, and adds to the page what each subpath paints."""

    def __init__(self, calls: Calls, page: Page, covers: Covers) -> None:
        self.calls = calls
        self.page = page
        self.covers = covers
        self.matrix = Matrix(1, 0, 0, 1, 0, 0)
        self.fill = self.stroke = UNPAINTED
        self.thickness = 0.0  # of the stroke
        self.highest_cover = 0.0  # how high a fill of this path may be, to hide text
        self.top = self.left = self.bottom = self.right = 0.0
        self.curved = False
        self.sides = 0
        self.x = self.y = 0.0  # where the last side ended

    def bounds(self, item: cython.size_t, outer: Matrix) -> Box:
        calls: Calls = self.calls
        calls.object_bounds(item, calls.out, calls.out + 4, calls.out + 8, calls.out + 12)
        return outer.box(calls.floats[0], calls.floats[1], calls.floats[2], calls.floats[3])

    def color(self, item: cython.size_t, stroked: cython.bint) -> cython.int:
        calls: Calls = self.calls
        out: cython.size_t = calls.out
        read = calls.stroke_color if stroked else calls.fill_color
        if not read(item, out, out + 4, out + 8, out + 12):
            return 0x808080  # a pattern
        if calls.ints[3] == 0:
            return UNPAINTED
        color: cython.int = calls.ints[0] << 16 | calls.ints[1] << 8 | calls.ints[2]
        return color

    def trace(self, path: cython.size_t, outer: Matrix) -> None:
        calls: Calls = self.calls
        calls.path_mode(path, calls.out, calls.out + 4)
        filled: cython.bint = calls.ints[0] != 0
        stroked: cython.bint = calls.ints[1] != 0
        fill: cython.int = self.color(path, False) if filled else UNPAINTED
        stroke: cython.int = self.color(path, True) if stroked else UNPAINTED
        if fill == UNPAINTED and stroke == UNPAINTED:
            return
        if fill != self.fill or stroke != self.stroke:
            self.finish()
            self.fill, self.stroke = fill, stroke
        count: cython.int = calls.path_segment_count(path)
        if count > MOST_SEGMENTS:
            self.finish()
            top, left, bottom, right = self.bounds(path, outer)
            self.add("curve", top, left, bottom, right, max(self.fill, self.stroke))
            return
        calls.object_matrix(path, calls.out)
        self.matrix.place(outer, calls)
        opaque: cython.bint = not calls.is_transparent(path)
        self.thickness = 0.0
        if stroke != UNPAINTED and calls.stroke_width(path, calls.out):
            self.thickness = calls.floats[0] * (abs(self.matrix.a) + abs(self.matrix.b))
        self.highest_cover = 0.0 if not opaque else PATCH if count > 6 else 1e9
        if self.thickness > BAR and fill == UNPAINTED and opaque and count > 2:  # a scribble
            self.covers.add_cover(Shape("curve", *self.bounds(path, outer), stroke))
        start_x = start_y = 0.0
        index: cython.int
        for index in range(count):
            segment: cython.size_t = calls.path_segment(path, index)
            calls.segment_point(segment, calls.out, calls.out + 4)
            x: float = self.matrix.x(calls.floats[0], calls.floats[1])
            y: float = self.matrix.y(calls.floats[0], calls.floats[1])
            kind: cython.int = calls.segment_type(segment)
            if kind == MOVE or index == 0:
                self.move(x, y)
                start_x, start_y = x, y
            else:
                self.side(self.x, self.y, x, y, kind == LINE)
                if self.stroke != UNPAINTED and calls.segment_closes(segment):
                    self.side(x, y, start_x, start_y, True)
            self.x, self.y = x, y
        if fill != UNPAINTED:
            self.finish()  # before any text that is drawn on it

    def move(self, x: float, y: float) -> None:
        """Begin a subpath, unless a curve goes on: plots draw one as thousands of short paths."""
        goes_on: cython.bint = self.sides > 0 and self.curved and self.fill == UNPAINTED
        if not goes_on or abs(x - self.x) + abs(y - self.y) > JOINT:
            self.finish()
            self.left = self.right = x
            self.top = self.bottom = y
            self.curved = False

    def side(self, x0: float, y0: float, x1: float, y1: float, straight: cython.bint) -> None:
        if x0 == x1 and y0 == y1:
            return
        self.sides += 1
        self.left, self.right = min(self.left, x1), max(self.right, x1)
        self.top, self.bottom = min(self.top, y1), max(self.bottom, y1)
        stray: float = min(abs(x1 - x0), abs(y1 - y0))
        length: float = max(abs(x1 - x0), abs(y1 - y0))
        if not straight or stray > SKEW or (self.fill == UNPAINTED and stray > SLOPE * length):
            self.curved = True
        elif self.thickness > BAR and length > self.thickness:
            dx: float = self.thickness / 2 if abs(x1 - x0) < length else 0.0
            dy: float = self.thickness / 2 - dx
            top, bottom = min(y0, y1) - dy, max(y0, y1) + dy
            self.add("fill", top, min(x0, x1) - dx, bottom, max(x0, x1) + dx, self.stroke)
        elif self.stroke != UNPAINTED and (length > THIN or not self.curved):
            self.add("stroke", min(y0, y1), min(x0, x1), max(y0, y1), max(x0, x1), self.stroke)

    def finish(self) -> None:
        if self.sides == 0:
            return
        self.sides = 0
        thin: cython.bint = min(self.bottom - self.top, self.right - self.left) <= THIN
        if self.fill != UNPAINTED and (thin or not self.curved):
            self.add("fill", self.top, self.left, self.bottom, self.right, self.fill)
        elif self.curved:
            color: cython.int = self.stroke if self.fill == UNPAINTED else self.fill
            self.add("curve", self.top, self.left, self.bottom, self.right, color)

    def add(
        self, kind: str, top: float, left: float, bottom: float, right: float, color: cython.int
    ) -> None:
        page: Page = self.page
        # Written so that a coordinate which is not a number fails too.
        if bottom >= 0 and right >= 0 and top <= page.height and left <= page.width:
            shape: Shape = Shape.__new__(Shape)
            shape.kind, shape.color = kind, color
            shape.top, shape.left = max(top, 0.0), max(left, 0.0)
            shape.bottom, shape.right = min(bottom, page.height), min(right, page.width)
            page.shapes.append(shape)
            solid: cython.bint = kind == "fill" or self.fill != UNPAINTED
            if solid and THIN < bottom - top < self.highest_cover and right - left > THIN:
                self.covers.add_cover(shape)

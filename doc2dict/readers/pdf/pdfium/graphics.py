"""Read a page's paths and pictures, those inside form XObjects too."""

from __future__ import annotations

import cython
from pypdfium2 import raw

from doc2dict.errors import LimitError
from doc2dict.limits import MAX_ROW_OBJECTS
from doc2dict.model.geometry import Page, Shape
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.pdfium.calls import Calls
from doc2dict.readers.pdf.pdfium.overlaps import Overlaps

TEXT = cython.declare(cython.int, raw.FPDF_PAGEOBJ_TEXT)
PATH = cython.declare(cython.int, raw.FPDF_PAGEOBJ_PATH)
IMAGE = cython.declare(cython.int, raw.FPDF_PAGEOBJ_IMAGE)
FORM = cython.declare(cython.int, raw.FPDF_PAGEOBJ_FORM)
MOVE = cython.declare(cython.int, raw.FPDF_SEGMENT_MOVETO)
LINE = cython.declare(cython.int, raw.FPDF_SEGMENT_LINETO)
UNPAINTED = cython.declare(cython.int, -1)

SKEW = cython.declare(cython.double, 0.75)  # points by which a level or upright line may stray
SLOPE = cython.declare(cython.double, 0.2)  # tells the short steps of a plotted curve from dashes
JOINT = cython.declare(cython.double, 0.05)  # points between two pieces of one curve
THIN = cython.declare(cython.double, 3.0)  # a fill this thin is a rule or a dot, whatever its ends
LONGEST_ROW = cython.declare(cython.int, MAX_ROW_OBJECTS)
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


@cython.final
@cython.cclass
class _Row:
    """Counts the text objects that PDFium will take for one row, before it comes to sort them."""

    count: cython.int
    baseline: float
    furthest: float

    def __init__(self) -> None:
        self.count, self.baseline, self.furthest = 0, 0.0, 0.0

    @cython.cfunc
    def overflows(self, x: float, y: float, size: float) -> cython.bint:
        """Add the object that starts at (x, y)."""
        if abs(y - self.baseline) > size / 2:
            self.count, self.furthest = 0, x
        self.count += 1
        self.baseline, self.furthest = y, max(self.furthest, x)
        return self.count > LONGEST_ROW and x < self.furthest


@cython.final
@cython.cclass
class _Tracer:
    """Follows paths point by point, and adds to the page what each subpath paints."""

    calls: Calls
    page: Page
    matrix: Matrix
    fill: cython.int
    stroke: cython.int
    top: float
    left: float
    bottom: float
    right: float
    curved: cython.bint
    sides: cython.int
    x: float  # where the last side ended
    y: float
    overlaps: Overlaps
    objects: cython.longlong  # in the page and the forms met so far
    row: _Row

    def __init__(self, calls: Calls, page: Page) -> None:
        self.calls = calls
        self.page = page
        self.overlaps = Overlaps(calls)
        self.objects, self.row = 0, _Row()
        self.fill = self.stroke = UNPAINTED
        self.sides, self.x, self.y = 0, 0.0, 0.0
        self.matrix = Matrix(1, 0, 0, 1, 0, 0)

    @cython.cfunc
    def walk(self, parent: cython.size_t, in_form: cython.bint, outer: Matrix) -> None:
        """Visit the objects of a page or form. PDFium bounds how deep forms nest."""
        calls: Calls = self.calls
        index: cython.int
        item: cython.size_t
        count: cython.int = (
            calls.form_object_count(parent) if in_form else calls.page_object_count(parent)
        )
        self.objects += count
        self.overlaps.latest = 0  # bounds in different forms cannot be compared
        for index in range(count):
            item = calls.form_object(parent, index) if in_form else calls.page_object(parent, index)
            kind: cython.int = calls.object_type(item)
            if kind == TEXT:
                size: float = self.overlaps.meet(item)
                if self.objects > LONGEST_ROW:
                    self.count_text(item, outer, size)
            elif kind == PATH:
                self.trace(item, outer)
            elif kind == IMAGE:
                self.add_picture(self.bounds(item, outer))
            elif kind == FORM and calls.object_matrix(item, calls.out):
                inner: Matrix = Matrix(1, 0, 0, 1, 0, 0)
                inner.place(outer, calls)
                self.walk(item, True, inner)
                self.overlaps.latest = 0

    @cython.cfunc
    def count_text(self, item: cython.size_t, outer: Matrix, size: float) -> None:
        calls: Calls = self.calls
        calls.object_matrix(item, calls.out)
        x: float = outer.x(calls.floats[4], calls.floats[5])
        y: float = outer.y(calls.floats[4], calls.floats[5])
        if self.row.overflows(x, y, size * (abs(outer.b) + abs(outer.d))):
            raise LimitError(
                f"page {self.page.number} has more than {MAX_ROW_OBJECTS:,} pieces of text "
                "in one row, which is the limit"
            )

    @cython.cfunc
    def bounds(self, item: cython.size_t, outer: Matrix) -> Box:
        calls: Calls = self.calls
        calls.object_bounds(item, calls.out, calls.out + 4, calls.out + 8, calls.out + 12)
        return outer.box(calls.floats[0], calls.floats[1], calls.floats[2], calls.floats[3])

    @cython.cfunc
    def add_picture(self, box: Box) -> None:
        top, left = max(box[0], 0.0), max(box[1], 0.0)
        bottom, right = min(box[2], self.page.height), min(box[3], self.page.width)
        if top < bottom and left < right:
            self.page.pictures.append((top, left, bottom, right))

    @cython.cfunc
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

    @cython.cfunc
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

    @cython.cfunc
    def move(self, x: float, y: float) -> None:
        """Begin a subpath, unless a curve goes on: plots draw one as thousands of short paths."""
        goes_on: cython.bint = self.sides > 0 and self.curved and self.fill == UNPAINTED
        if not goes_on or abs(x - self.x) + abs(y - self.y) > JOINT:
            self.finish()
            self.left = self.right = x
            self.top = self.bottom = y
            self.curved = False

    @cython.cfunc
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
        elif self.stroke != UNPAINTED and (length > THIN or not self.curved):
            self.add("stroke", min(y0, y1), min(x0, x1), max(y0, y1), max(x0, x1), self.stroke)

    @cython.cfunc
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

    @cython.cfunc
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


def read_graphics(calls: Calls, handle: int, view: Matrix, page: Page) -> Overlaps:
    """Add the shapes and pictures of the page `handle`. `view` maps its space to the display.

    Return the text objects that overlap others. Load the text page only after this has run.
    """
    tracer: _Tracer = _Tracer(calls, page)
    tracer.walk(handle, False, view)
    tracer.finish()
    return tracer.overlaps

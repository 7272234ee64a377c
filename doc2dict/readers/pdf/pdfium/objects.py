"""Walk a page's objects, those inside form XObjects too, before its text is loaded."""

from __future__ import annotations

from typing import Any

import cython
from pypdfium2 import raw

from doc2dict.errors import LimitError
from doc2dict.limits import MAX_ROW_OBJECTS
from doc2dict.model.geometry import Page, Shape
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.pdfium.calls import Calls
from doc2dict.readers.pdf.pdfium.covers import Covers, Ink
from doc2dict.readers.pdf.pdfium.graphics import Matrix, Tracer
from doc2dict.readers.pdf.pdfium.overlaps import Overlaps
from doc2dict.readers.pdf.pdfium.sight import Layers, put_away

TEXT = cython.declare(cython.int, raw.FPDF_PAGEOBJ_TEXT)
PATH = cython.declare(cython.int, raw.FPDF_PAGEOBJ_PATH)
IMAGE = cython.declare(cython.int, raw.FPDF_PAGEOBJ_IMAGE)
FORM = cython.declare(cython.int, raw.FPDF_PAGEOBJ_FORM)
UNPAINTED_TEXT = cython.declare(cython.int, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
INVISIBLE = cython.declare(cython.int, -1)  # the colour of what is not painted

LONGEST_ROW = cython.declare(cython.int, MAX_ROW_OBJECTS)
PICTURE_PATCH = cython.declare(cython.double, 60.0)  # points; a higher picture may be a scan
WIDE_PICTURE = cython.declare(cython.double, 200.0)  # points: a column of text
SCAN_COVER = cython.declare(cython.double, 0.8)  # of the page
FEWEST_BURIED = cython.declare(cython.int, 5)  # text objects; fewer are no layer
MOST_CLIPS = cython.declare(cython.int, 4)  # paths that are read, of those that clip one object
FRAME_POINTS = cython.declare(cython.int, 20)  # a rectangle with round corners has fewer
FAR = cython.declare(cython.double, 1e9)
_LAYER = "OC\0".encode("utf-16-le")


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


class Objects:
    """Gives a page its shapes and pictures, and learns what is needed to read its text."""

    def __init__(self, calls: Calls, page: Page, layers: Layers) -> None:
        self.calls = calls
        self.page = page
        self.layers = layers
        self.overlaps = Overlaps(calls)
        self.covers = Covers(page)
        self.tracer = Tracer(calls, page, self.covers)
        self.hosts: dict[int, int] = {}  # the outermost form of each text that is in one
        self.wide_pictures: list[tuple[int, Box]] = []  # which may show text
        self.has_own_text = False  # outside forms
        self.count = 0  # of the objects in the page and the forms met so far
        self.off: set[int] = set()
        self.shown_mark = 0  # the latest that hides nothing; many objects share one
        self.window = Shape("clip", -FAR, -FAR, FAR, FAR, 0)  # of the forms that are being walked
        self.row: Any = _Row()

    def read(self, handle: cython.size_t, view: Matrix) -> None:
        """`view` maps the space of the page `handle` to the display."""
        self.walk(handle, 0, view)
        self.tracer.finish()

    def walk(self, parent: cython.size_t, host: cython.size_t, outer: Matrix) -> None:
        """Visit the objects of a page, or of a form within `host`. PDFium bounds their depth."""
        calls: Calls = self.calls
        index: cython.int
        item: cython.size_t
        count: cython.int = (
            calls.form_object_count(parent) if host else calls.page_object_count(parent)
        )
        self.count += count
        self.overlaps.latest = 0  # bounds in different forms cannot be compared
        for index in range(count):
            item = calls.form_object(parent, index) if host else calls.page_object(parent, index)
            kind: cython.int = calls.object_type(item)
            if self.is_in_hidden_layer(item):
                self.switch_off(item)
            elif kind == TEXT:
                self.add_text(item, host, outer)
            elif kind == PATH:
                self.tracer.trace(item, outer)
            elif kind == IMAGE:
                self.add_picture(item, outer)
            elif kind == FORM and calls.object_matrix(item, calls.out):
                inner: Matrix = Matrix(1, 0, 0, 1, 0, 0)
                inner.place(outer, calls)
                if host or not self.is_hidden_form(parent, count, item, outer):
                    window: Shape = self.window
                    self.window = self.clip(item, outer)
                    self.walk(item, host or item, inner)
                    self.window = window
                self.overlaps.latest = 0

    def switch_off(self, item: cython.size_t) -> None:
        put_away(item)
        self.off.add(item)

    def is_in_hidden_layer(self, item: cython.size_t) -> bool:
        calls: Calls = self.calls
        count: cython.int = calls.object_mark_count(item)
        if count == 1 and calls.object_mark_id(item) >= 0:
            return False
        index: cython.int
        for index in range(count):
            mark: cython.size_t = calls.object_mark(item, index)
            if mark == self.shown_mark:
                continue
            calls.mark_name(mark, calls.out, 32, calls.out + 32)
            named: cython.bint = calls.ints[8] == len(_LAYER) and calls.result(6) == _LAYER
            if named and not self.layers.shows_mark(mark):
                return True
            if named or count == 1:
                self.shown_mark = mark
        return False

    def is_hidden_form(
        self, handle: cython.size_t, count: cython.int, form: cython.size_t, view: Matrix
    ) -> bool:
        """Switch off a form of the page that has text to paint, and yet draws nothing."""
        calls: Calls = self.calls
        if not self.paints_text(form) or not self.layers.may_hide_form():
            return False
        index: cython.int
        others = {calls.page_object(handle, index) for index in range(count)} - self.off - {form}
        if self.layers.shows_form(others, self.tracer.bounds(form, view)):
            return False
        self.switch_off(form)
        return True

    def paints_text(self, form: cython.size_t) -> bool:
        calls: Calls = self.calls
        index: cython.int
        for index in range(calls.form_object_count(form)):
            item: cython.size_t = calls.form_object(form, index)
            kind: cython.int = calls.object_type(item)
            if kind == TEXT:
                return self.color(item) != INVISIBLE
            if kind == FORM and self.paints_text(item):
                return True
        return False

    def add_text(self, item: cython.size_t, host: cython.size_t, outer: Matrix) -> None:
        ink: Overlaps = self.overlaps
        size: float = ink.meet(item)
        if self.count > LONGEST_ROW:
            self.count_text(item, outer, size)
        if host:
            self.hosts[item] = host
        else:
            self.has_own_text = True
        if self.calls.text_mode(item) <= UNPAINTED_TEXT:  # the others clip, and are not their ink
            x0, y0 = outer.x(ink.x0, ink.y0), outer.y(ink.x0, ink.y0)
            x1, y1 = outer.x(ink.x1, ink.y1), outer.y(ink.x1, ink.y1)
            self.covers.add_text(item, self.color(item), x0, y0, x1, y1, self.clip(item, outer))

    def clip(self, item: cython.size_t, outer: Matrix) -> Shape:
        """Return the bounds outside which an object is not painted."""
        calls: Calls = self.calls
        paths: cython.size_t = calls.object_clip(item)
        window: Shape = self.window
        path: cython.int
        index: cython.int
        for path in range(min(calls.clip_path_count(paths), MOST_CLIPS)):
            count: cython.int = calls.clip_segment_count(paths, path)
            if not 0 < count <= FRAME_POINTS:
                continue
            top = left = FAR
            bottom = right = -FAR
            for index in range(count):
                segment: cython.size_t = calls.clip_segment(paths, path, index)
                calls.segment_point(segment, calls.out, calls.out + 4)
                x: float = outer.x(calls.floats[0], calls.floats[1])
                y: float = outer.y(calls.floats[0], calls.floats[1])
                top, left, bottom, right = min(top, y), min(left, x), max(bottom, y), max(right, x)
            wider: Shape = window
            window = Shape.__new__(Shape)
            window.top, window.bottom = max(top, wider.top), min(bottom, wider.bottom)
            window.left, window.right = max(left, wider.left), min(right, wider.right)
        return window

    def color(self, text: cython.size_t) -> cython.int:
        if self.calls.text_mode(text) == UNPAINTED_TEXT:
            return INVISIBLE
        return self.tracer.color(text, False)

    def count_text(self, item: cython.size_t, outer: Matrix, size: float) -> None:
        calls: Calls = self.calls
        calls.object_matrix(item, calls.out)
        x: float = outer.x(calls.floats[4], calls.floats[5])
        y: float = outer.y(calls.floats[4], calls.floats[5])
        row: _Row = self.row
        if row.overflows(x, y, size * (abs(outer.b) + abs(outer.d))):
            raise LimitError(
                f"page {self.page.number} has more than {MAX_ROW_OBJECTS:,} pieces of text "
                "in one row, which is the limit"
            )

    def add_picture(self, item: cython.size_t, outer: Matrix) -> None:
        box = self.tracer.bounds(item, outer)
        top, left = max(box[0], 0.0), max(box[1], 0.0)
        bottom, right = min(box[2], self.page.height), min(box[3], self.page.width)
        if top < bottom and left < right:
            self.page.pictures.append((top, left, bottom, right))
            if bottom - top < PICTURE_PATCH and right - left < 0.8 * self.page.width:
                self.covers.add_cover(Shape("picture", top, left, bottom, right, 0))
            if right - left > WIDE_PICTURE:
                self.wide_pictures.append((item, (top, left, bottom, right)))
            if (bottom - top) * (right - left) > SCAN_COVER * self.page.width * self.page.height:
                self.bury_text(item)

    def bury_text(self, picture: cython.size_t) -> None:
        """Some OCR programs paint their text, and then the scan over it."""
        ink: Ink
        inks: list[Ink] = [ink for ink in self.covers.inks if ink.color != INVISIBLE]
        if len(inks) > FEWEST_BURIED:
            ink = inks[len(inks) // 2]
            box = ink.top, ink.left, ink.bottom, ink.right
            self.layers.bury([ink.item for ink in inks], box, picture)

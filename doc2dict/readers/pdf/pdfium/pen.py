"""Read how a text object is drawn: its style, its direction, its tag and its glyphs."""

from __future__ import annotations

import math

import cython

from doc2dict.model.runs import Style
from doc2dict.readers.pdf.pdfium.calls import Calls
from doc2dict.readers.pdf.pdfium.fonts import Fonts
from doc2dict.readers.pdf.pdfium.graphics import Matrix
from doc2dict.readers.pdf.pdfium.objects import Objects
from doc2dict.readers.pdf.spelling import ACCENTS, DINGBAT_FONTS

# Rendering modes.
FILL_AND_STROKE = cython.declare(cython.int, 2)  # fakes bold
INVISIBLE = cython.declare(cython.int, 3)  # an OCR layer

STRAIGHT = cython.declare(cython.double, 0.05)  # the sine of three degrees, a scan's worst skew
SLANTED = cython.declare(cython.double, 0.1)  # the least shear that fakes italics
ROW_PITCH = cython.declare(cython.double, 1.15)  # ems; rows of ideographs stand further apart
LONGEST_ROW = cython.declare(cython.int, 200)  # characters
_ARTIFACT = "Artifact\0".encode("utf-16-le")


class Pen:
    """The state of the text object that is being read.

    Its baseline runs along the unit vector (dx, dy) of the display. A point (x, y) of the page's
    own space lies at ux * x + uy * y + u0 along it.
    """

    def __init__(
        self,
        calls: Calls,
        text_page: int,
        view: Matrix,
        fonts: Fonts,
        tags: dict[int, str] | None,
        objects: Objects,
    ) -> None:
        self.calls = calls
        self.text_page = text_page
        self.view = view
        self.fonts = fonts
        self.styles, self.faces = fonts.styles, fonts.faces
        self.tags = tags
        self.overlaps, self.inks = objects.overlaps, objects.covers.inks
        # A form numbers its marked content apart from the page, unless it is the whole page.
        self.hosts = objects.hosts if objects.has_own_text else {}
        self.matrix = Matrix(1, 0, 0, 1, 0, 0)
        self.style = Style(1.0)
        self.tag = self.face = ""
        self.font = self.color = self.faked = 0
        self.scale = self.slant = 0.0
        self.drop = 0.0  # how far below its true baseline PDFium has it
        self.invisible = self.symbolic = self.mirrored = False
        self.aim(1.0, 0.0)

    def take_up(self, item: cython.size_t, index: cython.int, code: cython.uint) -> None:
        """Move on to the text object `item`, whose first character is `code`, at `index`."""
        calls: Calls = self.calls
        matrix: Matrix = self.matrix
        calls.char_matrix(self.text_page, index, calls.out)
        matrix.place(self.view, calls)
        calls.text_size(item, calls.out)
        stated: float = calls.floats[0]
        run: float = abs(matrix.a) if matrix.b == 0 else math.hypot(matrix.a, matrix.b)
        if not 1e-9 < run < 1e9:
            matrix.a, matrix.b, run = 1.0, 0.0, 1.0
        dx: float = matrix.a / (-run if stated < 0 else run)
        dy: float = matrix.b / (-run if stated < 0 else run)
        upward: float = matrix.c * dy - matrix.d * dx
        height: float = abs(upward)
        self.drop = self.overlaps.drop_of(item) * stated * upward
        lean: float = abs(matrix.c * dx + matrix.d * dy)
        self.slant = lean / height if SLANTED * height < lean < height else 0.0
        self.set_style(item, abs(stated) * height)
        # A Type 3 font, which has no name, may flip its glyphs back.
        self.mirrored = upward * stated < 0 and abs(dy) < STRAIGHT and bool(self.style.font)
        if code >= 0x2E80 and self.runs_down(item, index):
            dx, dy = 0.0, 1.0
        self.aim(dx, dy)
        if self.tags is not None:
            self.tag = self.read_tag(item)

    def set_style(self, item: cython.size_t, scale: float) -> None:
        calls: Calls = self.calls
        mode: cython.int = calls.text_mode(item)
        self.invisible = mode == INVISIBLE
        thickened: cython.bint = mode == FILL_AND_STROKE
        if self.overlaps.overprinted and item in self.overlaps.overprinted:
            thickened = True
        faked: cython.int = thickened + 2 * (self.slant > 0)
        color: cython.int = 0
        if calls.fill_color(item, calls.out, calls.out + 4, calls.out + 8, calls.out + 12):
            color = (calls.ints[0] & 255) << 16 | (calls.ints[1] & 255) << 8 | calls.ints[2] & 255
        font: cython.size_t = calls.text_font(item)
        if font != self.font or scale != self.scale or color != self.color or faked != self.faked:
            self.font, self.scale, self.color, self.faked = font, scale, color, faked
            key = font, scale, color, faked
            self.style = self.styles.get(key) or self.fonts.add_style(key, item)
            self.face = self.faces.get(font, "") if self.faces else ""
            self.symbolic = self.style.font in DINGBAT_FONTS

    def runs_down(self, item: cython.size_t, index: cython.int) -> bool:
        """Tell vertical writing, in which upright characters stand one below another."""
        if abs(self.matrix.b) >= STRAIGHT * abs(self.matrix.a):
            return False
        if self.calls.char_object(self.text_page, index + 1) == item:
            return self.drop_to(index + 1) > 0.5
        # Where each character is an object, only the pitch tells a column from two short rows.
        return 0.8 < self.drop_to(index + 1) < ROW_PITCH or 0.8 < self.drop_to(index) < ROW_PITCH

    def drop_to(self, index: cython.int) -> float:
        """Return how many ems a character stands straight below the one before it, or else 0."""
        calls: Calls = self.calls
        if not (
            calls.char_origin(self.text_page, index - 1, calls.out, calls.out + 8)
            and calls.char_origin(self.text_page, index, calls.out + 16, calls.out + 24)
        ):
            return 0.0
        x: float = (calls.doubles[2] - calls.doubles[0]) / self.style.size
        y: float = (calls.doubles[3] - calls.doubles[1]) / self.style.size
        straight: cython.bint = abs(self.view.a * x + self.view.c * y) < 0.7
        return self.view.b * x + self.view.d * y if straight else 0.0

    def is_minus(self, index: cython.int) -> bool:
        """Tell by its ink a glyph that is a level bar at the height of a minus sign."""
        calls: Calls = self.calls
        size: float = self.style.size
        out: cython.size_t = calls.out
        calls.char_origin(self.text_page, index, out + 32, out + 40)
        calls.char_ink(self.text_page, index, out, out + 8, out + 16, out + 24)
        width: float = (calls.doubles[1] - calls.doubles[0]) / size
        low: float = (calls.doubles[2] - calls.doubles[5]) / size
        high: float = (calls.doubles[3] - calls.doubles[5]) / size
        return 0.4 < width < 0.85 and 0.15 < low < high < 0.45 and high - low < 0.12

    def follows_false_space(self, index: cython.int) -> bool:
        """Tell a space that shares its glyph, as with a leader's dot, or that stands elsewhere.

        Acrobat adds spaces when it tags a file, and PDFium may sort one into the wrong word.
        """
        calls: Calls = self.calls
        calls.char_origin(self.text_page, index - 1, calls.out, calls.out + 8)
        calls.char_origin(self.text_page, index, calls.out + 16, calls.out + 24)
        across: float = calls.doubles[0] - calls.doubles[2]
        down: float = calls.doubles[1] - calls.doubles[3]
        is_stray: cython.bint = down == 0 and abs(across) > self.style.size
        return is_stray or across == down == 0

    def is_long(self, index: cython.int, most: cython.int) -> bool:
        """Tell whether the text object that starts at `index` has over `most` characters."""
        item: cython.size_t = self.calls.char_object(self.text_page, index)
        further: cython.size_t = self.calls.char_object(self.text_page, index + most)
        return item == further

    def letter_below(self, index: cython.int) -> cython.int:
        """Return how many letters back the one under an accent is, or 0. Its box was just read."""
        calls: Calls = self.calls
        x: float = 0.5 * calls.floats[0] + 0.5 * calls.floats[2]
        y: float = 0.5 * calls.floats[1] + 0.5 * calls.floats[3]
        back: cython.int = 0
        for earlier in range(index - 1, max(index - LONGEST_ROW, -1), -1):
            letter: cython.uint = calls.char_code(self.text_page, earlier)
            if is_space(letter) or is_accent(letter):
                continue
            back += 1
            calls.char_box(self.text_page, earlier, calls.out)
            if calls.floats[0] < x < calls.floats[2] and calls.floats[3] < y < calls.floats[1]:
                return back if chr(min(letter, 0xFFFD)).isalpha() else 0
        return 0

    def aim(self, dx: float, dy: float) -> None:
        if abs(dy) < STRAIGHT:
            self.dx, self.dy, self.angle = (1.0 if dx > 0 else -1.0), 0.0, (0 if dx > 0 else 180)
        elif abs(dx) < STRAIGHT:
            self.dx, self.dy, self.angle = 0.0, (1.0 if dy > 0 else -1.0), (90 if dy > 0 else 270)
        else:
            self.dx, self.dy, self.angle = dx, dy, round(math.degrees(math.atan2(dy, dx))) % 360
        view: Matrix = self.view
        self.ux = view.a * self.dx + view.b * self.dy
        self.uy = view.c * self.dx + view.d * self.dy
        self.u0 = view.e * self.dx + view.f * self.dy

    def read_tag(self, item: cython.size_t) -> str:
        calls: Calls = self.calls
        mark: cython.int = calls.object_mark_id(self.hosts.get(item, item) if self.hosts else item)
        if mark >= 0:
            return self.tags.get(mark, "") if self.tags else ""
        index: cython.int
        for index in range(calls.object_mark_count(item)):
            named = calls.mark_name(calls.object_mark(item, index), calls.out, 32, calls.out + 32)
            if named and calls.result(len(_ARTIFACT)) == _ARTIFACT:
                return "Artifact"
        return ""


def is_space(code: cython.uint) -> bool:
    if code <= 0x20:
        return code == 0x20 or 9 <= code <= 13
    return code == 0xA0 or (code >= 0x2000 and (code <= 0x200A or code in (0x202F, 0x3000)))


def is_seam(before: cython.uint, after: cython.uint) -> bool:
    """Tell a small letter before a capital, a letter and a digit, or an amount and a sign."""
    if 0x61 <= before <= 0x7A and 0x41 <= after <= 0x5A:
        return True
    if after == 0x24:  # the dollar sign of the next column
        return 0x30 <= before <= 0x39 or before == 0x29
    if 0x30 <= after <= 0x39:
        return 0x61 <= before | 0x20 <= 0x7A
    return 0x30 <= before <= 0x39 and 0x61 <= after | 0x20 <= 0x7A


def is_accent(code: cython.uint) -> bool:
    return 0x300 <= code <= 0x36F or code in ACCENTS


def is_common(code: cython.uint) -> bool:
    """Tell punctuation and the letters of the larger scripts, which need no tidying."""
    return (
        0x2010 < code < 0x2028
        or 0x391 <= code <= 0x45F
        or 0x621 <= code <= 0x64A
        or 0x3001 <= code <= 0x3020
        or 0x4E00 <= code <= 0x9FFF
        or 0xFF01 <= code <= 0xFF5E
    )

"""Tell what a page shows by rendering the parts that are in doubt, with them and without."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Iterable
from typing import Any

from pypdfium2 import raw

from doc2dict.lexicon.markers import REDACTION
from doc2dict.model.geometry import Word, enclosing, extent_of
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.pdfium.catalog import Catalog
from doc2dict.readers.pdf.pdfium.covers import Suspect, is_dark
from doc2dict.readers.pdf.pdfium.graphics import Matrix
from doc2dict.readers.pdf.pdfium.resolution import SCANNERS_FILTERS, last_filter

ZOOM = 2.0  # pixels to a point
MOST_PIXELS = 4e6
MOST_PROBES = 50  # of the layers and forms of one page; the others count as shown
BAR_ZOOM = 1.0  # at which a scan is searched for black bars
BAR_MARGIN = 10.0  # points
BLACK = 90  # the palest that a scanner makes it
SOLID = 0.95  # the share of a word's middle that is black, under a bar
ASIDE = -20_000.0  # a place that is off every page


class Pixels:
    """A rendered part of a page, on a transparent ground unless `paper` is given."""

    def __init__(self, page: Any, box: Box, paper: bool, zoom: float = ZOOM) -> None:
        self.top, self.left, bottom, right = (e if abs(e) < 1e6 else 0.0 for e in box)
        width, height = max(right - self.left, 1.0), max(bottom - self.top, 1.0)
        self.zoom = zoom = min(zoom, math.sqrt(MOST_PIXELS / (width * height)))
        self.width, self.height = math.ceil(width * zoom), math.ceil(height * zoom)
        self.data = bytearray(b"\xff" if paper else b"\0") * (4 * self.width * self.height)
        start = ctypes.addressof(ctypes.c_char.from_buffer(self.data))
        kind = raw.FPDFBitmap_BGRx if paper else raw.FPDFBitmap_BGRA
        bitmap = raw.FPDFBitmap_CreateEx(self.width, self.height, kind, start, 4 * self.width)
        matrix = raw.FS_MATRIX(zoom, 0, 0, zoom, -self.left * zoom, -self.top * zoom)
        clip = raw.FS_RECTF(0, 0, self.width, self.height)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, raw.FPDF_ANNOT * paper)
        raw.FPDFBitmap_Destroy(bitmap)

    def within(self, box: Box) -> bytes:
        """Return the pixels of a box, row after row. Its very edge is left out."""
        top, bottom = (round((y - self.top) * self.zoom) for y in (box[0], box[2]))
        left, right = (round((x - self.left) * self.zoom) for x in (box[1], box[3]))
        left, right = 4 * max(left + 1, 0), 4 * max(min(right - 1, self.width), 0)
        rows = range(max(top + 1, 0), min(bottom - 1, self.height))
        starts = [4 * self.width * row for row in rows]
        return b"".join([self.data[start + left : start + right] for start in starts])


def _switch(items: Iterable[int], active: bool) -> None:
    for item in items:
        raw.FPDFPageObj_SetIsActive(ctypes.cast(item, raw.FPDF_PAGEOBJECT), active)


def put_away(item: int) -> None:
    """Move an object off its page, or PDFium drops the same text in its place as a repeat."""
    raw.FPDFPageObj_Transform(ctypes.cast(item, raw.FPDF_PAGEOBJECT), 1, 0, 0, 1, ASIDE, ASIDE)
    _switch([item], False)


class Layers:
    """The layers of a loaded page. Only PDFium's renderer knows which are switched off."""

    def __init__(self, page: Any, view: Matrix, catalog: Catalog) -> None:
        self._page = page
        self._view = view
        self._catalog = catalog
        self._shown: dict[bytes | int, bool] = {}
        self._probes = 0

    def shows_mark(self, mark: int) -> bool:
        """Tell whether the layer that a content mark names is on, by drawing a dot in it."""
        handle = ctypes.cast(mark, raw.FPDF_PAGEOBJECTMARK)
        if raw.FPDFPageObjMark_CountParams(handle) < 1:  # it names no layer that the file has
            return True
        name, length = (ctypes.c_ubyte * 256)(), ctypes.c_ulong()
        raw.FPDFPageObjMark_GetParamBlobValue(handle, b"Name", name, len(name), length)
        key = bytes(name) if any(name) else mark
        if key not in self._shown and len(self._shown) < 10 * MOST_PROBES:
            dot = raw.FPDFPageObj_CreateNewRect(ASIDE, ASIDE, 1, 1)
            raw.FPDFPageObj_SetFillColor(dot, 0, 0, 0, 255)
            raw.FPDFPath_SetDrawMode(dot, raw.FPDF_FILLMODE_WINDING, False)
            raw.FPDFPageObj_AddExistingMark(dot, handle)
            raw.FPDFPage_InsertObject(self._page, dot)
            box = self._view.box(ASIDE, ASIDE, ASIDE + 1, ASIDE + 1)
            self._shown[key] = any(Pixels(self._page, box, False).data)
            _switch([ctypes.addressof(dot.contents)], False)
        return self._shown.get(key, True)

    def bury(self, texts: list[int], sample: Box, picture: int) -> None:
        """Make texts an invisible layer, if the scan that is painted over them hides a sample."""
        if self._probes >= MOST_PROBES or last_filter(picture) not in SCANNERS_FILTERS:
            return
        self._probes += 1
        seen = Pixels(self._page, sample, True).data
        _switch(texts, False)
        is_hidden = seen == Pixels(self._page, sample, True).data
        _switch(texts, True)
        for item in texts if is_hidden else ():
            text = ctypes.cast(item, raw.FPDF_PAGEOBJECT)
            raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)

    def may_hide_form(self) -> bool:
        return self._probes < MOST_PROBES and self._catalog.has_layered_forms

    def shows_form(self, others: set[int], box: Box) -> bool:
        """Tell whether a form XObject draws anything. `others` are the page's other objects."""
        self._probes += 1
        _switch(others, False)
        pixels = Pixels(self._page, box, False, ZOOM / 4)
        _switch(others, True)
        return pixels.data.count(0) < len(pixels.data)


class Veil:
    """What hides the suspected texts of a loaded page. Those wholly unseen are put away."""

    def __init__(self, page: Any, suspects: dict[int, Suspect]) -> None:
        self.suspects = suspects
        top, left, bottom, right = enclosing([each.box for each in suspects.values()])
        height, width = raw.FPDF_GetPageHeightF(page), raw.FPDF_GetPageWidthF(page)
        box = max(top - 4, 0), max(left - 4, 0), min(bottom + 4, height), min(right + 4, width)
        self._with = Pixels(page, box, True)
        _switch(suspects, False)
        self._without = Pixels(page, box, True)
        _switch(suspects, True)
        for item, suspect in suspects.items():
            if self._look(suspect, suspect.box) == "gone":
                put_away(item)

    def _look(self, suspect: Suspect, box: Box) -> str:
        """Return "seen", "gone" or "blacked out"."""
        if not self._with.within(box):  # a dot or a dash is thinner than the edge that is left out
            box = box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1
        pixels = self._with.within(box)
        if not pixels or pixels != self._without.within(box):
            return "seen"
        if pixels != pixels[:4] * (len(pixels) // 4):
            return "gone" if suspect.patched else "seen"
        return "blacked out" if is_dark(int.from_bytes(pixels[:3])) else "gone"

    def lift(self, words: list[Word], doubted: dict[Word, int]) -> list[Word]:
        """Return the words that are seen, and a bar for each stretch that is blacked out."""
        suspects = {word: self.suspects[doubted[word]] for word in words if word in doubted}
        looks = {word: self._look_at(word, suspect) for word, suspect in suspects.items()}
        return _as_seen(words, looks)

    def _look_at(self, word: Word, suspect: Suspect) -> str:
        x, y = (word.left + word.right) / 2, (word.top + word.bottom) / 2
        inset = 0.2 * word.style.size  # a bar may leave a letter's tips and a full stop showing
        for top, left, bottom, right in suspect.zones:
            if top - inset < y < bottom + inset and left < x < right:
                top = max(word.top, min(top, word.top + 2 * inset))
                left = max(word.left, min(left, word.left + 2 * inset))
                bottom = min(word.bottom, max(bottom, word.bottom - 2 * inset))
                right = min(word.right, max(right, word.right - 2 * inset))
                return self._look(suspect, (top, left, bottom, right))
        return "seen"


def black_out(page: Any, words: list[Word], layer: set[Word]) -> list[Word]:
    """Put a bar for the words of an OCR layer that stand where the scan itself is solid black."""
    hidden = [word for word in words if word in layer and word.text != "■"]
    if not hidden:
        return words
    top, left, bottom, right = extent_of(hidden)
    pixels = Pixels(page, (top, left - BAR_MARGIN, bottom, right + BAR_MARGIN), True, BAR_ZOOM)
    shades = pixels.data[1::4]
    sample = sorted(shades[::101])
    black = min(BLACK, sample[len(sample) * 9 // 10] // 2)  # a dim photograph has dark paper
    ink = shades.translate(bytes(shade <= black for shade in range(256)))
    looks = {}
    for word in hidden:
        x = ((word.left + word.right) / 2 - pixels.left) * pixels.zoom
        y = ((word.top + word.bottom) / 2 - pixels.top) * pixels.zoom
        middle = int(y) * pixels.width + int(x)
        if 0 <= middle < len(ink) and ink[middle]:
            down = max(0.2 * (word.bottom - word.top) * pixels.zoom, 1)
            across = max(0.3 * (word.right - word.left) * pixels.zoom, 2 * down)
            rows = range(max(round(y - down), 0), round(y + down))
            start, end = max(round(x - across), 0), round(x + across)
            starts = [row * pixels.width for row in rows]
            inked = sum(ink.count(1, at + start, at + end) for at in starts)
            if inked >= SOLID * len(rows) * (end - start):
                looks[word] = "blacked out"
    return _as_seen(words, looks) if looks else words


def _as_seen(words: list[Word], looks: dict[Word, str]) -> list[Word]:
    kept: list[Word] = []
    for word in words:
        look = looks.get(word)
        if look == "blacked out":
            last = kept[-1] if kept else word
            if last.text == REDACTION and 0 <= word.left - last.right < word.style.size:
                last.right = word.right
                continue
            word.text, word.spaced = REDACTION, True
        if look != "gone":
            kept.append(word)
    return kept

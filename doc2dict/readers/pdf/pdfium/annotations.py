"""Read what was added to a page: filled fields, typed notes, stamps, strokes and patches."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any

from pypdfium2 import raw

from doc2dict.layout.additions import add_words, typed_words
from doc2dict.layout.styles import strike
from doc2dict.model.geometry import Page, Shape, Word
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.pdfium.graphics import Matrix
from doc2dict.readers.pdf.pdfium.handles import bounds_of, wide_text
from doc2dict.readers.pdf.pdfium.marks import MOST_QUADS, words_within

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_WRITTEN = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_WATERMARK)
_PAINTED = (
    *_WRITTEN[:2],
    *(raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_POLYGON, raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_LINE),
    *(raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_REDACT),
)
_PUSH_BUTTON = 1 << 16
_KINDS = {
    raw.FPDF_FORMFIELD_PUSHBUTTON: "Btn",
    raw.FPDF_FORMFIELD_CHECKBOX: "Btn",
    raw.FPDF_FORMFIELD_RADIOBUTTON: "Btn",
    raw.FPDF_FORMFIELD_COMBOBOX: "Ch",
    raw.FPDF_FORMFIELD_LISTBOX: "Ch",
    raw.FPDF_FORMFIELD_TEXTFIELD: "Tx",
}


class Annotations:
    """The annotations of one open document. The document and its pages are not rewritten."""

    def __init__(self, document: Any) -> None:
        self._settings = raw.FPDF_FORMFILLINFO(version=1)  # PDFium keeps their address
        self._form = raw.FPDFDOC_InitFormFillEnvironment(document, self._settings)
        self._scratch = raw.FPDF_CreateNewDocument()
        self._sheet = raw.FPDFPage_New(self._scratch, 0, 1, 1)

    def close(self) -> None:
        raw.FPDF_ClosePage(self._sheet)
        raw.FPDF_CloseDocument(self._scratch)
        raw.FPDFDOC_ExitFormFillEnvironment(self._form)

    def read(
        self, handle: Any, indices: list[int], view: Matrix, words_of: Callable[[Any], list[Word]]
    ) -> Additions:
        """Read some annotations of a loaded page. `words_of` reads a sheet as if it were that."""
        additions = Additions()
        for index in indices:
            note = raw.FPDFPage_GetAnnot(handle, index)
            try:
                rect = raw.FS_RECTF()
                if raw.FPDFAnnot_GetFlags(note) & _UNSEEN or not raw.FPDFAnnot_GetRect(note, rect):
                    continue
                box = view.box(rect.left, rect.bottom, rect.right, rect.top)
                if not (0 < box[2] - box[0] < 1e6 and 0 < box[3] - box[1] < 1e6):
                    continue
                kind = raw.FPDFAnnot_GetSubtype(note)
                if kind in _PAINTED:
                    additions.patches.append(Shape("annotation", *box, 0))
                if kind == raw.FPDF_ANNOT_STRIKEOUT:
                    additions.strokes += _quads(note, view) or [box]
                elif kind == raw.FPDF_ANNOT_WIDGET or kind in _WRITTEN:
                    text, as_drawn = self._text(note, kind)
                    # PDFium gives an appearance without the matrix that turns it with its page.
                    as_drawn = as_drawn and not (text and raw.FPDFPage_GetRotation(handle))
                    drawn = self._drawn_words(note, rect, words_of) if as_drawn else []
                    size = ctypes.c_float()
                    raw.FPDFAnnot_GetFontSize(self._form, note, size)
                    additions.texts.append(drawn or typed_words(text, box, size.value))
            finally:
                raw.FPDFPage_CloseAnnot(note)
        return additions

    def _text(self, note: Any, kind: int) -> tuple[str, bool]:
        """Return the text that an annotation holds, and whether its appearance says it better."""
        if kind != raw.FPDF_ANNOT_WIDGET:
            return _entry(note, b"Contents") if kind == raw.FPDF_ANNOT_FREETEXT else "", True
        form = self._form
        # Only the form knows what a field inherits, but some files leave their fields out of it.
        field = _entry(note, b"FT") or _KINDS.get(raw.FPDFAnnot_GetFormFieldType(form, note))
        flags = max(raw.FPDFAnnot_GetFormFieldFlags(form, note), 0)
        value = wide_text(raw.FPDFAnnot_GetFormFieldValue, form, note) or _entry(note, b"V")
        if field == "Btn":
            return "" if flags & _PUSH_BUTTON else "☒" if self._is_ticked(note) else "☐", False
        if field == "Ch":
            chosen = [
                wide_text(raw.FPDFAnnot_GetOptionLabel, form, note, index)
                for index in range(raw.FPDFAnnot_GetOptionCount(form, note))
                if raw.FPDFAnnot_IsOptionSelected(form, note, index)
            ]
            return ", ".join(chosen) or value, False
        if field != "Tx":
            return "", True
        if flags & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
            return "", False
        # A script may show 0.05 as "5%".
        return value, not value or bool(raw.FPDFAnnot_HasKey(note, b"AA"))

    def _is_ticked(self, note: Any) -> bool:
        if state := _entry(note, b"AS") or _entry(note, b"V"):
            return state != "Off"
        return bool(raw.FPDFAnnot_IsChecked(self._form, note))

    def _drawn_words(
        self, note: Any, rect: Any, words_of: Callable[[Any], list[Word]]
    ) -> list[Word]:
        """Lend the objects of an appearance to a blank sheet, where their text can be read."""
        count = raw.FPDFAnnot_GetObjectCount(note)
        items = [raw.FPDFAnnot_GetObject(note, index) for index in range(count)]
        if not items:
            return []
        placing = _placing([bounds_of(item) for item in items], rect)
        for item in items:
            raw.FPDFPageObj_Transform(item, *placing)
            raw.FPDFPage_InsertObject(self._sheet, item)
        try:
            return words_of(self._sheet)
        finally:
            for item in items:
                raw.FPDFPage_RemoveObject(self._sheet, item)


class Additions:
    """What the annotations of one page put on it."""

    def __init__(self) -> None:
        self.texts: list[list[Word]] = []
        self.patches: list[Shape] = []  # they may hide the page's own text
        self.strokes: list[Box] = []  # around the words that are struck out

    def add_to(self, page: Page) -> None:
        for box in self.strokes:
            for word in words_within(page.words, box):
                word.style = strike(word.style)
        add_words(page, self.texts)


def _entry(note: Any, key: bytes) -> str:
    return wide_text(raw.FPDFAnnot_GetStringValue, note, key)


def _quads(note: Any, view: Matrix) -> list[Box]:
    boxes = []
    quad = raw.FS_QUADPOINTSF()
    for index in range(min(raw.FPDFAnnot_CountAttachmentPoints(note), MOST_QUADS)):
        raw.FPDFAnnot_GetAttachmentPoints(note, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append(view.box(min(xs), min(ys), max(xs), max(ys)))
    return boxes


def _placing(bounds: list[list[float]], rect: Any) -> tuple[float, ...]:
    """Return the matrix that puts an appearance in its rectangle. PDFium keeps its BBox back.

    Nearly all are drawn from the origin, or in their place. The others are scaled to fit.
    """
    lefts, bottoms, rights, tops = zip(*bounds, strict=True)
    left, bottom, right, top = min(lefts), min(bottoms), max(rights), max(tops)
    x, y = min(rect.left, rect.right), min(rect.bottom, rect.top)
    width, height = abs(rect.right - rect.left), abs(rect.top - rect.bottom)
    for dx, dy in ((x, y), (0.0, 0.0)):
        if x < (left + right) / 2 + dx < x + width and y < (bottom + top) / 2 + dy < y + height:
            return 1, 0, 0, 1, dx, dy
    scale = min(width / max(right - left, 1), height / max(top - bottom, 1))
    return scale, 0, 0, scale, x - scale * left, y - scale * bottom

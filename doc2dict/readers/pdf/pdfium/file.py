"""Open a PDF, and read or render its pages."""

from __future__ import annotations

import ctypes
import math
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

from pypdfium2 import raw

from doc2dict.errors import DamagedFileError, LimitError, PasswordError
from doc2dict.limits import MAX_PIXELS
from doc2dict.model.geometry import Page
from doc2dict.readers.pdf.bookmarks import Bookmark
from doc2dict.readers.pdf.pdfium.calls import Calls
from doc2dict.readers.pdf.pdfium.fonts import Fonts
from doc2dict.readers.pdf.pdfium.graphics import Matrix, read_graphics
from doc2dict.readers.pdf.pdfium.marks import read_links, read_tags
from doc2dict.readers.pdf.pdfium.pen import Pen
from doc2dict.readers.pdf.pdfium.text import read_words

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LONGEST_SIDE = 1e6  # points; seventy times what the format allows

# PDFium allows one call at a time in a process, even on different documents.
_LOCK = threading.RLock()
_CALLS = Calls()
if hasattr(os, "register_at_fork"):  # a child must not start with another thread's call half done
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


class PdfFile:
    """An open PDF. Use it in a `with` block. Pages count from 1."""

    def __init__(self, data: bytes, password: str | None = None) -> None:
        # PDFium reads from these bytes for as long as the file is open.
        self._data = data[max(data.find(b"%PDF-"), 0) :]
        with _LOCK:
            secret = password.encode(errors="replace") if password else None
            self._document = raw.FPDF_LoadMemDocument64(self._data, len(self._data), secret)
            if secret and not self._document:  # one password may be given for a whole batch
                self._document = raw.FPDF_LoadMemDocument64(self._data, len(self._data), None)
            if not self._document:
                raise _refusal(raw.FPDF_GetLastError(), password)
            self._fonts = Fonts(self._document)
            self._tagged = bool(raw.FPDFCatalog_IsTagged(self._document))
            self._has_form = raw.FPDF_GetFormType(self._document) != raw.FORMTYPE_NONE
            self.page_count: int = raw.FPDF_GetPageCount(self._document)
            if self.page_count < 1:
                self.close()
                raise DamagedFileError("the PDF has no pages")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with _LOCK:
            if self._document:
                self._fonts.release()
                raw.FPDF_CloseDocument(self._document)
                self._document = None

    def page(self, number: int) -> Page:
        """Return what is drawn on a page, or raise DamagedFileError."""
        with self._loaded(number) as handle:
            if not self._has_form or not _flatten_fields(handle):
                return self._read(handle, number)
        with self._loaded(number) as handle:
            return self._read(handle, number)

    def _read(self, handle: Any, number: int) -> Page:
        width, height = raw.FPDF_GetPageWidthF(handle), raw.FPDF_GetPageHeightF(handle)
        page = Page(number, min(width, LONGEST_SIDE), min(height, LONGEST_SIDE))
        view = _view(handle)
        overlaps = read_graphics(_CALLS, _address(handle), view, page)
        tags = _tags(handle) if self._tagged else None
        text_page = raw.FPDFText_LoadPage(handle)
        try:
            pen = Pen(_CALLS, _address(text_page), view, self._fonts, tags, overlaps)
            read_words(pen, page)
        finally:
            raw.FPDFText_ClosePage(text_page)
        read_links(_CALLS, _address(self._document), _address(handle), view, page)
        return page

    def bookmarks(self) -> list[Bookmark]:
        """Return the outline's entries that lead to a page, in order."""
        found = []
        seen = set()  # a damaged outline may loop
        with _LOCK:
            document = self._document
            pending = [(raw.FPDFBookmark_GetFirstChild(document, None), 1)]
            while pending:
                entry, level = pending.pop()
                if not entry or _address(entry) in seen:
                    continue
                seen.add(_address(entry))
                pending.append((raw.FPDFBookmark_GetNextSibling(document, entry), level))
                pending.append((raw.FPDFBookmark_GetFirstChild(document, entry), level + 1))
                target = raw.FPDFBookmark_GetDest(document, entry)
                index = raw.FPDFDest_GetDestPageIndex(document, target) if target else -1
                if index >= 0:
                    found.append((_title(entry), level, index + 1))
        return found

    def render(self, number: int, dpi: float) -> NDArray[np.uint8]:
        """Return a page's pixels, on white: rows, columns, and red, green and blue."""
        import numpy as np

        with self._loaded(number) as handle:
            width = max(math.ceil(raw.FPDF_GetPageWidthF(handle) * dpi / 72), 1)
            height = max(math.ceil(raw.FPDF_GetPageHeightF(handle) * dpi / 72), 1)
            if width * height > MAX_PIXELS:
                raise LimitError(
                    f"page {number} would be {width:,} by {height:,} pixels; "
                    f"the limit is {MAX_PIXELS:,} in all"
                )
            pixels = np.full((height, width, 3), 255, np.uint8)
            bitmap = raw.FPDFBitmap_CreateEx(
                width, height, raw.FPDFBitmap_BGR, pixels.ctypes.data, 3 * width
            )
            flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
            raw.FPDF_RenderPageBitmap(bitmap, handle, 0, 0, width, height, 0, flags)
            raw.FPDFBitmap_Destroy(bitmap)
            return pixels

    @contextmanager
    def _loaded(self, number: int) -> Iterator[Any]:
        with _LOCK:
            self._fonts.begin_page()
            handle = raw.FPDF_LoadPage(self._document, number - 1)
            if not handle:
                raise DamagedFileError(f"page {number} is damaged and cannot be read")
            try:
                yield handle
            finally:
                raw.FPDF_ClosePage(handle)


def _refusal(code: int, password: str | None) -> Exception:
    if code == raw.FPDF_ERR_PASSWORD:
        return PasswordError("the password is wrong" if password else "the PDF needs a password")
    if code == raw.FPDF_ERR_SECURITY:
        return PasswordError("the PDF is locked by a certificate or a plug-in, not by a password")
    return DamagedFileError("the PDF is damaged or cut short, and cannot be opened")


def _address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def _flatten_fields(handle: Any) -> bool:
    """Make a page's form fields part of its content, so that what was filled in is read."""
    for index in range(raw.FPDFPage_GetAnnotCount(handle)):
        annotation = raw.FPDFPage_GetAnnot(handle, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind == raw.FPDF_ANNOT_WIDGET:
            return bool(raw.FPDFPage_Flatten(handle, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS)
    return False


def _title(bookmark: Any) -> str:
    buffer = ctypes.create_string_buffer(raw.FPDFBookmark_GetTitle(bookmark, None, 0))
    raw.FPDFBookmark_GetTitle(bookmark, buffer, len(buffer))
    return buffer.raw[:-2].decode("utf-16-le", "replace")


def _tags(handle: Any) -> dict[int, str]:
    tree = raw.FPDF_StructTree_GetForPage(handle)
    try:
        return read_tags(_CALLS, _address(tree))
    finally:
        raw.FPDF_StructTree_Close(tree)


def _view(handle: Any) -> Matrix:
    """Return the transform from a page's own space to the page as it is displayed."""
    box = raw.FS_RECTF()
    raw.FPDF_GetPageBoundingBox(handle, box)
    quarter_turns = raw.FPDFPage_GetRotation(handle)
    if quarter_turns == 1:
        return Matrix(0, 1, 1, 0, -box.bottom, -box.left)
    if quarter_turns == 2:
        return Matrix(-1, 0, 0, 1, box.right, -box.bottom)
    if quarter_turns == 3:
        return Matrix(0, -1, -1, 0, box.top, box.right)
    return Matrix(1, 0, 0, -1, -box.left, box.top)

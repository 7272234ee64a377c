"""Open a PDF, and read or render its pages."""

from __future__ import annotations

import ctypes
import math
import os
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pypdfium2 import raw

from doc2dict.errors import DamagedFileError, LimitError, PasswordError
from doc2dict.limits import MAX_PIXELS
from doc2dict.model.geometry import Page, Word
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.bookmarks import Bookmark
from doc2dict.readers.pdf.pdfium.calls import Calls
from doc2dict.readers.pdf.pdfium.catalog import Catalog
from doc2dict.readers.pdf.pdfium.fonts import Fonts
from doc2dict.readers.pdf.pdfium.graphics import Matrix
from doc2dict.readers.pdf.pdfium.handles import address
from doc2dict.readers.pdf.pdfium.marks import other_annotations, read_links, read_tags, widest_tag
from doc2dict.readers.pdf.pdfium.objects import Objects
from doc2dict.readers.pdf.pdfium.pen import Pen
from doc2dict.readers.pdf.pdfium.resolution import Bitmap, possible_scans, scan_dpi
from doc2dict.readers.pdf.pdfium.sight import Layers, Pixels, Veil
from doc2dict.readers.pdf.pdfium.tagging import Mark, apply_tags
from doc2dict.readers.pdf.pdfium.text import read_words

if TYPE_CHECKING:
    from PIL import Image

    from doc2dict.readers.pdf.pdfium.annotations import Additions, Annotations

LONGEST_SIDE = 1e6  # points; seventy times what the format allows
# For each page PDFium loads all the children of its tags, and many files have one tag over every
# paragraph. Past this many, which take longer than the page, tags are not read.
MOST_CHILDREN = 20_000
FEWEST_PAGES_PROBED = 500  # for such a tag

# PDFium allows one call at a time in a process, even on different documents.
_LOCK = threading.RLock()
_CALLS = Calls()
if hasattr(os, "register_at_fork"):  # a child must not start with another thread's call half done
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


class Loaded(NamedTuple):
    page: Page
    has_unknown_glyphs: bool
    bitmaps: list[Bitmap]  # the pictures that may be scans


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
            self._fonts = Fonts(self._document, len(self._data))
            self._tagged = bool(raw.FPDFCatalog_IsTagged(self._document))
            self._catalog = Catalog(self._document, self._data)
            self._annotations: Annotations | None = None
            # Such a form's pages only ask for a viewer that can run it.
            self.is_xfa: bool = raw.FPDF_GetFormType(self._document) == raw.FORMTYPE_XFA_FULL
            self.page_count: int = raw.FPDF_GetPageCount(self._document)
            if self.page_count < 1:
                self.close()
                raise DamagedFileError("the PDF has no pages")
            self._sprawling = self._tagged and self._has_sprawling_tag()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with _LOCK:
            if self._document:
                self._fonts.release()
                if self._annotations is not None:
                    self._annotations.close()
                raw.FPDF_CloseDocument(self._document)
                self._document = None

    def page(self, number: int) -> Page:
        """Return what is drawn on a page, or raise DamagedFileError."""
        return self.load(number).page

    def load(self, number: int) -> Loaded:
        with self._loaded(number) as handle:
            page, view = _blank(handle, number), _view(handle)
            objects = self._walk(handle, view, page)
            additions = self._additions(handle, view, page)
            for patch in additions.patches if additions else ():
                objects.covers.add_cover(patch)
            suspects = objects.covers.suspects()
            veil = Veil(handle, suspects) if suspects else None
            marks = self._marks(handle)
            keys = None if marks is None else {mark: str(mark) for mark in marks}
            unknown = self._read_text(handle, view, page, objects, keys, veil)
            if marks:
                apply_tags(page, {str(key): mark for key, mark in marks.items()})
            if additions:
                additions.add_to(page)
            read_links(_CALLS, address(self._document), address(handle), view, page)
            return Loaded(page, unknown, possible_scans(objects.wide_pictures))

    def drawing(self, number: int) -> Page:
        """Return a page without its words, which take most of the time."""
        with self._loaded(number) as handle:
            page = _blank(handle, number)
            self._walk(handle, _view(handle), page)
            return page

    def _walk(self, handle: Any, view: Matrix, page: Page) -> Objects:
        objects = Objects(_CALLS, page, Layers(handle, view, self._catalog))
        objects.read(address(handle), view)
        return objects

    def _read_text(
        self,
        handle: Any,
        view: Matrix,
        page: Page,
        objects: Objects,
        tags: dict[int, str] | None = None,
        veil: Veil | None = None,
    ) -> bool:
        text_page = raw.FPDFText_LoadPage(handle)
        try:
            pen = Pen(_CALLS, address(text_page), view, self._fonts, tags, objects)
            return read_words(pen, handle, page, veil)
        finally:
            raw.FPDFText_ClosePage(text_page)

    def _marks(self, handle: Any) -> dict[int, Mark] | None:
        if not self._tagged:
            return None
        if self._sprawling:
            return {}  # artifacts are marked in the page itself
        with _tag_tree(handle) as tree:
            return read_tags(_CALLS, tree, self._catalog.role)

    def _has_sprawling_tag(self) -> bool:
        """One fixed page decides, so that the answer is the same whichever pages are read."""
        if self.page_count < FEWEST_PAGES_PROBED:
            return False
        try:
            with self._loaded(self.page_count // 2) as handle, _tag_tree(handle) as tree:
                return widest_tag(_CALLS, tree) > MOST_CHILDREN
        except DamagedFileError:
            return False

    def _additions(self, handle: Any, view: Matrix, page: Page) -> Additions | None:
        indices = other_annotations(_CALLS, address(handle))
        if not indices:
            return None
        if self._annotations is None:
            from doc2dict.readers.pdf.pdfium.annotations import Annotations

            self._annotations = Annotations(self._document)
        return self._annotations.read(handle, indices, view, partial(self._words_of, view, page))

    def _words_of(self, view: Matrix, like: Page, sheet: Any) -> list[Word]:
        page = Page(like.number, like.width, like.height)
        self._read_text(sheet, view, page, self._walk(sheet, view, page))
        return page.words

    def parts(self, number: int, boxes: list[Box], zoom: float) -> Generator[Pixels]:
        """Yield each box of a page, rendered at `zoom` pixels to a point."""
        with self._loaded(number) as handle:
            for box in boxes:
                yield Pixels(handle, box, True, zoom)

    def about(self, numbers: list[int]) -> tuple[list[Bookmark], dict[str, str], dict[int, str]]:
        """Return its bookmarks, its description and the labels of these pages."""
        with _LOCK:
            catalog = self._catalog
            return catalog.bookmarks(), catalog.description(), catalog.page_labels(numbers)

    def attachment(self, index: int) -> bytes:
        with _LOCK:
            return self._catalog.attachment(index)

    def portfolio(self) -> list[str]:
        with _LOCK:
            return self._catalog.portfolio()

    def render(self, number: int, dpi: float, part: Box | None = None) -> Image.Image:
        """Return a page or a part of it, in RGB on white."""
        from PIL import Image

        with self._loaded(number) as handle:
            width = max(math.ceil(raw.FPDF_GetPageWidthF(handle) * dpi / 72), 1)
            height = max(math.ceil(raw.FPDF_GetPageHeightF(handle) * dpi / 72), 1)
            if width * height > MAX_PIXELS:
                raise LimitError(
                    f"page {number} would be {width:,} by {height:,} pixels; "
                    f"the limit is {MAX_PIXELS:,} in all"
                )
            top, left, bottom, right = (
                (round(side * dpi / 72) for side in part) if part else (0, 0, height, width)
            )
            rows, columns = max(min(bottom, height) - top, 0), max(min(right, width) - left, 0)
            pixels = bytearray(b"\xff") * (3 * rows * columns + 1)
            start = ctypes.addressof(ctypes.c_char.from_buffer(pixels))
            bitmap = raw.FPDFBitmap_CreateEx(columns, rows, raw.FPDFBitmap_BGR, start, 3 * columns)
            flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
            raw.FPDF_RenderPageBitmap(bitmap, handle, -left, -top, width, height, 0, flags)
            raw.FPDFBitmap_Destroy(bitmap)
            return Image.frombytes("RGB", (columns, rows), pixels)

    def scan(self, number: int) -> tuple[Image.Image, float]:
        """Return a page for OCR, and its pixels to the inch."""
        with self._loaded(number) as handle:
            dpi = scan_dpi(handle, number)
        return self.render(number, dpi), dpi

    @contextmanager
    def _loaded(self, number: int) -> Iterator[Any]:
        with _LOCK:
            self._fonts.begin_page(number)
            handle = raw.FPDF_LoadPage(self._document, number - 1)
            if not handle:
                raise DamagedFileError(f"page {number} is damaged and cannot be read")
            try:
                yield handle
            finally:
                raw.FPDF_ClosePage(handle)


@contextmanager
def _tag_tree(handle: Any) -> Iterator[int]:
    tree = raw.FPDF_StructTree_GetForPage(handle)
    try:
        yield address(tree)
    finally:
        raw.FPDF_StructTree_Close(tree)


def _refusal(code: int, password: str | None) -> Exception:
    if code == raw.FPDF_ERR_PASSWORD:
        return PasswordError("the password is wrong" if password else "the PDF needs a password")
    if code == raw.FPDF_ERR_SECURITY:
        return PasswordError("the PDF is locked by a certificate or a plug-in, not by a password")
    return DamagedFileError("the PDF is damaged or cut short, and cannot be opened")


def _blank(handle: Any, number: int) -> Page:
    width, height = raw.FPDF_GetPageWidthF(handle), raw.FPDF_GetPageHeightF(handle)
    return Page(number, min(width, LONGEST_SIDE), min(height, LONGEST_SIDE))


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

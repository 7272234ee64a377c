"""Learn what a page's pictures are without decoding them: their resolution and their filter."""

from __future__ import annotations

import ctypes
from typing import Any, NamedTuple

from pypdfium2 import raw

from doc2dict.errors import LimitError
from doc2dict.limits import MAX_PIXELS
from doc2dict.model.runs import Box

DRAWN_DPI = 250.0  # for a page that is no picture
DPI_RANGE = (100.0, 400.0)
MOST_PIXELS = 36_000_000  # past these, a large sheet is drawn more coarsely
MOST_OBJECTS = 200  # that are looked at
LEAST_COVER = 0.05  # of the page, for a picture that counts
PHOTOGRAPH = 1.0  # bytes to a pixel; print is packed tighter by every filter
SCANNERS_FILTERS = (b"DCTDecode", b"JPXDecode", b"CCITTFaxDecode", b"JBIG2Decode")


class Bitmap(NamedTuple):
    box: Box
    dpi: float


def last_filter(item: int) -> bytes:
    drawn, name = ctypes.cast(item, raw.FPDF_PAGEOBJECT), ctypes.create_string_buffer(32)
    last = raw.FPDFImageObj_GetImageFilterCount(drawn) - 1
    raw.FPDFImageObj_GetImageFilter(drawn, last, name, len(name))
    return name.value


def possible_scans(pictures: list[tuple[int, Box]]) -> list[Bitmap]:
    """Return those of the picture objects that are not packed as loosely as a photograph."""
    found = []
    width, height = ctypes.c_uint(), ctypes.c_uint()
    for item, box in pictures[:MOST_OBJECTS]:
        drawn = ctypes.cast(item, raw.FPDF_PAGEOBJECT)
        raw.FPDFImageObj_GetImagePixelSize(drawn, width, height)
        pixels = width.value * height.value
        size = raw.FPDFImageObj_GetImageDataRaw(drawn, None, 0) if last_filter(item) else 0
        if size < PHOTOGRAPH * pixels and pixels <= MAX_PIXELS:
            found.append(Bitmap(box, 72 * (pixels / (box[2] - box[0]) / (box[3] - box[1])) ** 0.5))
    return found


def scan_dpi(handle: Any, number: int) -> float:
    """Return the finest resolution among a loaded page's large pictures."""
    area = max(raw.FPDF_GetPageWidthF(handle) * raw.FPDF_GetPageHeightF(handle), 1.0)
    found = []
    width, height, matrix = ctypes.c_uint(), ctypes.c_uint(), raw.FS_MATRIX()
    for index in range(min(raw.FPDFPage_CountObjects(handle), MOST_OBJECTS)):
        drawn = raw.FPDFPage_GetObject(handle, index)
        if raw.FPDFImageObj_GetImagePixelSize(drawn, width, height):
            if width.value * height.value > MAX_PIXELS:
                raise LimitError(f"page {number} has a picture of more than {MAX_PIXELS:,} pixels")
            raw.FPDFPageObj_GetMatrix(drawn, matrix)
            covered = abs(matrix.a * matrix.d - matrix.b * matrix.c)
            if covered > LEAST_COVER * area:
                found.append(72 * (width.value * height.value / covered) ** 0.5)
    dpi = min(max(max(found, default=DRAWN_DPI), DPI_RANGE[0]), DPI_RANGE[1])
    # A little less, since a size is rounded up to whole pixels.
    return float(min(dpi, 72 * (MOST_PIXELS / area) ** 0.5) * (1 - 1e-5))

"""Tell a tall bracket by its shape. Word's PDFs give no character for one."""

from __future__ import annotations

import ctypes
from typing import Any

from pypdfium2 import raw

from doc2dict.readers.pdf.pdfium.handles import bounds_of, opacity_of

HEIGHT = 100  # pixels, at which the glyph is drawn
LARGEST = 4e6  # pixels of the text object that holds it


def bracket_of(document: Any, text_object: int, ink: tuple[float, ...]) -> str:
    """Return the bracket that is drawn in a box (left, right, bottom, top), or ""."""
    item = ctypes.cast(text_object, raw.FPDF_PAGEOBJECT)
    left, bottom, right, top = bounds_of(item)
    width, height = ink[1] - ink[0], ink[3] - ink[2]
    zoom = HEIGHT / max(height, 1)
    if not 0 < 2.5 * width < height or (right - left) * (top - bottom) * zoom * zoom > LARGEST:
        return ""
    rows = opacity_of(raw.FPDFTextObj_GetRenderedBitmap(document, None, item, zoom))
    start, end = (max(round((edge - left) * zoom), 0) for edge in ink[:2])
    first = max(round((top - ink[3]) * zoom), 0)
    drawn = [[x for x, dot in enumerate(row[start:end]) if dot > 99] for row in rows[first:]]
    return _named(drawn[:HEIGHT], end - start) if len(drawn) >= HEIGHT - 2 else ""


def _named(rows: list[list[int]], width: int) -> str:
    """`rows` has the inked pixels of each row. A bracket is the same above and below its middle."""
    samples = [rows[at] for at in (50, 35, 20, 65, 80)]
    if not all(samples):
        return ""
    middle, near, far, *mirrored = [(row[0] + row[-1] + 1) / 2 / width for row in samples]
    if abs(near - mirrored[0]) + abs(far - mirrored[1]) > 0.15:
        return ""
    if abs(middle - 0.5) < 0.1:
        return "|" if rows[50][-1] - rows[50][0] < len(rows[50]) else "‖"
    bend, slope = abs(far - middle), abs(far - near)
    pair = "[]" if bend < 0.05 else "()" if bend < 0.3 and slope > 0.05 else "{}"
    return ("⟨⟩" if bend >= 0.3 and slope > 0.15 else pair)[middle > 0.5]

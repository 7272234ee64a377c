"""Read the pictures of text and of tables that stand on a typed page.

Most pictures are photographs and charts, so each step refuses what it can before a dearer one:
a picture's place and size, then a coarse look at its pixels, and last what OCR makes of it.
"""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from doc2dict.lexicon.captions import TABLE_WORDS, is_caption
from doc2dict.model.geometry import Page, Word, overlap
from doc2dict.model.lines import Notice, ReadOptions
from doc2dict.model.runs import Box
from doc2dict.readers.pdf.ocr import MARGIN, STAMP_WORDS, STROKES, rows_of_ink
from doc2dict.readers.pdf.ocr_layer import FONT
from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.readers.pdf.pdfium.resolution import DPI_RANGE, Bitmap
from doc2dict.readers.scan import why_no_ocr

LOWEST = 45.0  # points: three rows of small type
CAPTION_REACH = 40.0  # points
FEWEST_DPI = 90.0
LOOK_ZOOM = 1.5  # pixels to a point
FEWEST_STROKES = 0.01  # for each pixel
FEWEST_ROWS = 3
TALLEST_ROW = 30.0  # points
SOLID = 0.1  # the share of a row of pixels that a shape darkens
TALLEST_BAND = 12.0  # points of such rows; more are a pie or a drawing
THINNEST_BAR = 4.0  # points
FEWEST_BARS = 3
SURE = 0.8  # the confidence of a word, and the share of the words that have it
ENOUGH = ((10, 0.12), (20, 0.06))  # words, and the share of a picture that they cover


def read_pasted(
    pdf: PdfFile, page: Page, bitmaps: list[Bitmap], options: ReadOptions
) -> list[Notice]:
    """Put the words and rules of such pictures in their place, and return the page's warnings."""
    number, notices = page.number, []
    chosen = [bitmap for bitmap in _whole(bitmaps) if _may_show_text(bitmap, page)]
    if chosen and (cause := why_no_ocr(options.ocr)):
        message = f"page {number} has a picture that may show text, which was not read; {cause}"
        return [Notice("unread_picture", message, number)]
    for box, dpi in chosen:
        if _shows_rows(pdf, number, box):
            notices += _read(pdf, page, box, min(dpi, DPI_RANGE[1]), options.language)
    return list(dict.fromkeys(notices))


def _whole(bitmaps: list[Bitmap]) -> list[Bitmap]:
    """Join the strips into which printer drivers cut a picture."""
    whole: list[Bitmap] = []
    for box, dpi in sorted(bitmaps, key=lambda own: (round(own.box[1]), own.box[0])):
        if whole and all(abs(whole[-1].box[a] - box[b]) < 1 for a, b in ((1, 1), (3, 3), (2, 0))):
            box = whole.pop().box[0], *box[1:]
        whole.append(Bitmap(box, dpi))
    return whole


def _may_show_text(bitmap: Bitmap, page: Page) -> bool:
    """Refuse a letterhead, a ground for typed words, and what its caption calls a figure."""
    top, left, bottom, right = bitmap.box
    in_body = MARGIN * page.height < (top + bottom) / 2 < (1 - MARGIN) * page.height
    if bottom - top < LOWEST or bitmap.dpi < FEWEST_DPI or not in_body:
        return False
    beside = [own for own in page.words if own.left < right and left - CAPTION_REACH < own.right]
    if over := [word for word in beside if top < word.baseline < bottom and left < word.left]:
        # A scanned first page may have been given a typed title.
        is_cover = page.number == 1 and page.height > page.width and bottom - top > page.height / 2
        return is_cover and len(page.words) <= STAMP_WORDS and over[0].style.font != FONT
    return not any(
        is_caption(f"{word.text} {after.text}") and word.text.lower() not in TABLE_WORDS
        for word, after in pairwise(beside)
        if top - CAPTION_REACH < word.baseline < bottom + CAPTION_REACH
    )


def _shows_rows(pdf: PdfFile, number: int, box: Box) -> bool:
    (pixels,) = pdf.parts(number, [box], LOOK_ZOOM)
    rows = rows_of_ink(pixels)
    strokes = [row.count(b"\0\1") for row in rows]
    printed = bytes(count >= STROKES for count in strokes).split(b"\0")
    if sum(strokes) < FEWEST_STROKES * pixels.width * pixels.height:
        return False
    if sum(1 < len(row) < TALLEST_ROW * pixels.zoom for row in printed) < FEWEST_ROWS:
        return False
    # A table's dark bands are all as wide, and a chart's bars are not.
    stretch = b"\1" * round(SOLID * pixels.width)
    bars = Counter((row.find(stretch), row.rfind(stretch)) for row in rows if stretch in row)
    thick = {ends for ends, height in bars.items() if height >= THINNEST_BAR * pixels.zoom}
    if len(thick) >= FEWEST_BARS:
        return False
    solid = bytes(
        count < STROKES and row.count(1) > len(stretch)
        for count, row in zip(strokes, rows, strict=True)
    )
    return b"\1" * round(TALLEST_BAND * pixels.zoom) not in solid


def _read(pdf: PdfFile, page: Page, box: Box, dpi: float, language: str | None) -> list[Notice]:
    from doc2dict.readers.scan.pages import read_part

    scan = read_part(pdf.render(page.number, dpi, box), box, page.number, language)
    if scan is None:
        return []
    typed = [_box(word) for word in page.words if overlap(_box(word), box)]
    words = [own for own in scan.page.words if not any(overlap(_box(own), b) for b in typed)]
    sure = [word for word in words if word.confidence >= SURE]
    covered = sum((word.right - word.left) * word.style.size for word in sure)
    area = (box[2] - box[0]) * (box[3] - box[1])
    is_enough = any(len(sure) >= count and covered >= share * area for count, share in ENOUGH)
    if not is_enough or len(sure) < SURE * len(words):
        return []
    # They take the place in the drawing order of the first typed word below them.
    at = next((n for n, word in enumerate(page.words) if word.top > box[0]), len(page.words))
    first = page.words[at - 1].chunk + 1 if at else 0
    for word in page.words[at:]:
        word.chunk += len(words) + 1
    for word in words:
        word.chunk += first
    page.words[at:at] = words
    page.shapes += scan.page.shapes
    page.pictures = [own for own in page.pictures if not _is_within(own, box)] + scan.page.pictures
    read = Notice("ocr_page", f"page {page.number} has a picture that was read by OCR", page.number)
    return [read, *(notice for notice in scan.warnings if notice.code != read.code)]


def _box(word: Word) -> Box:
    return word.top, word.left, word.bottom, word.right


def _is_within(inner: Box, outer: Box) -> bool:
    return overlap(inner, (outer[0] - 1, outer[1] - 1, outer[2] + 1, outer[3] + 1)) == inner

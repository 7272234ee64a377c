"""Tell the pages of a PDF that are pictures of text, and read those from their pixels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from doc2dict.errors import ScannedDocumentError
from doc2dict.model.geometry import Page, Word
from doc2dict.model.lines import Notice, Reading, ReadOptions, Scanned
from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.readers.pdf.pdfium.sight import Pixels
from doc2dict.readers.scan import why_no_ocr

# As shares of the page.
SCAN_COVER = 0.6
SMALLEST_PICTURE = 0.05  # that may hold the text of a page that has no other
MARGIN = 0.1
PAPER = 0.6  # the least that is light, in a scan of print
PRINTED = 0.12  # the fewest rows of pixels that cross print

OUTLINED_LETTERS = 200  # curves on a page without text, past which they are probably letters
STAMP_WORDS = 80  # a scanner, a court or a signing service adds no more than this to a page
INNER_STAMP_WORDS = 25  # of those, away from the margins
TITLE_SIZE = 18.0  # points
TITLE_WORDS = 5  # a stamp in type so large is shorter, or in capitals
STROKES = 8  # the fewest that a row of pixels crosses, in print
_INK = bytes(shade < 170 for shade in range(256))


def goes_to_ocr(warnings: list[Notice], ocr: str) -> bool:
    """Tell whether OCR will read a page, given the warnings that its text layer earned."""
    code = warnings[0].code if warnings else ""
    if ocr != "always":
        return code in ("scanned_page", "unreadable_text") and not why_no_ocr(ocr)
    if cause := why_no_ocr():
        raise ScannedDocumentError(cause)
    return code != "damaged_page"


def read_scan(pdf: PdfFile, number: int, options: ReadOptions) -> Scanned | None:
    """Read one page's words and shapes, in this process."""
    from doc2dict.readers.scan.pages import read_scans

    return read_scans(pdf, lambda: pdf, [number], options._replace(progress=None), 1).get(number)


def read_by_ocr(
    pdf: PdfFile,
    reopen: Callable[[], PdfFile],
    numbers: list[int],
    total: int,
    reading: Reading,
    options: ReadOptions,
) -> None:
    """Replace the lines and the warnings of these pages, which are among `total` chosen ones."""
    from doc2dict.readers.scan.pages import add_scans, read_scans, without_text

    scanned = {warning.page for warning in reading.warnings if warning.code == "scanned_page"}
    stamps: Counter[int] = Counter()
    for line in reading.lines:
        stamps[line.page] += len(line.text) * (line.page in scanned)
    # Where OCR finds no more than a page's stamp, the stamp's own text is the better.
    scans = {
        number: scan
        for number, scan in read_scans(pdf, reopen, numbers, options, total).items()
        if sum(len(word.text) for word in scan.page.words) > stamps[number]
    }
    reading.lines = [line for line in reading.lines if line.page not in scans]
    reading.refused_tables = [own for own in reading.refused_tables if own.page not in scans]
    reading.warnings = [
        without_text(warning.page) if warning.page and warning.code == "scanned_page" else warning
        for warning in reading.warnings
        if warning.page not in scans
    ]
    add_scans(scans, reading)


def is_scan(pdf: PdfFile, page: Page) -> bool:
    """Tell a picture of a page, stamped or not, from a blank page, a cover or a letterhead.

    Letters that are drawn as outlines count as a scan.
    """
    if len(page.words) > STAMP_WORDS:
        return False
    covered = sum((bottom - top) * (right - left) for top, left, bottom, right in page.pictures)
    covered /= max(page.width * page.height, 1)
    if not page.words:
        curves = sum(shape.kind == "curve" for shape in page.shapes)
        return covered > SMALLEST_PICTURE or curves > OUTLINED_LETTERS
    inner = [
        word
        for word in page.words
        if MARGIN * page.height < word.top < (1 - MARGIN) * page.height and not word.angle
    ]
    if covered <= SCAN_COVER or len(inner) > INNER_STAMP_WORDS:
        return False
    is_first = page.number == 1 < pdf.page_count
    if (is_first and _has_title(page)) or any(_parts_figures(word, page) for word in inner):
        return False
    # A wide page with a few words on a picture is a slide, and not worth the look.
    return not inner or (page.height > page.width and _shows_print(pdf, page))


def _has_title(page: Page) -> bool:
    """Tell the cover of a report, whose picture may be as busy as print."""
    large = [word.text for word in page.words if word.style.size >= TITLE_SIZE and not word.angle]
    return sum(text.isalpha() and not text.isupper() for text in large) >= TITLE_WORDS


def _parts_figures(word: Word, page: Page) -> bool:
    """Tell a heading or caption between two large pictures. The strips of a scan leave no gap."""
    least = SMALLEST_PICTURE * page.width * page.height
    sides = {
        (word.baseline > top, word.baseline > bottom)
        for top, left, bottom, right in page.pictures
        if (bottom - top) * (right - left) > least
    }
    return sides == {(True, True), (False, False)}


def _shows_print(pdf: PdfFile, page: Page) -> bool:
    """Tell whether a page is paper with rows of print on it, besides those of its own words."""
    (pixels,) = pdf.parts(page.number, [(0, 0, page.height, page.width)], 800 / page.height)
    printed = [row.count(b"\0\1") >= STROKES for row in rows_of_ink(pixels)]
    for word in page.words:
        if not word.angle:
            top = max(int(word.top / page.height * len(printed)), 0)
            bottom = max(int(word.bottom / page.height * len(printed)), 0)
            printed[top : bottom + 1] = [False] * len(printed[top : bottom + 1])
    return sum(printed) > PRINTED * len(printed)


def rows_of_ink(pixels: Pixels) -> list[bytearray]:
    """Return each row of pixels, with 1 for ink and 0 for paper. A dark picture has no rows."""
    ink = pixels.data[1::4].translate(_INK)
    if ink.count(0) < PAPER * len(ink):
        return []
    return [ink[at : at + pixels.width] for at in range(0, len(ink), pixels.width)]

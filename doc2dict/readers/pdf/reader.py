"""Read the chosen pages of a PDF, in this process or in several."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from doc2dict.errors import DamagedFileError, ScannedDocumentError
from doc2dict.layout.hints import mark_code
from doc2dict.layout.hyphens import resolve_hyphens
from doc2dict.layout.page import lay_out
from doc2dict.layout.styles import share_styles
from doc2dict.model.geometry import Page
from doc2dict.model.lines import Line, Notice, Reading, ReadOptions, Traits
from doc2dict.readers.page_ranges import select_pages
from doc2dict.readers.pdf.bookmarks import apply_bookmarks

if TYPE_CHECKING:
    from doc2dict.readers.pdf.pdfium import PdfFile

# PDFium and layout push each other out of the processor's caches, so they take turns by batches.
PAGES_PER_BATCH = 16
FEWEST_PAGES_PER_JOB = 32  # fewer are read before another process has started
SCAN_COVER = 0.6  # the share of a page that a scan of it covers
STAMP_WORDS = 12  # a scanner or a court adds no more than this to a page
OUTLINED_LETTERS = 200  # curves on a page without text, past which they are probably letters

_PROBLEMS = {
    "scanned_page": "has no text layer; run OCR to read it",
    "unreadable_text": "has fonts that do not say which characters they draw; run OCR to read it",
    "empty_page": "appears blank",  # to PDFium, so does a page whose content is damaged
    "damaged_page": "is damaged and was left out",
}


_Result = tuple[list[Line], Notice | None]


def read_pdf(data: bytes, options: ReadOptions) -> Reading:
    """Return the lines of the chosen pages, and a warning for each that could not be read."""
    with _open(data, options.password) as pdf:
        numbers = select_pages(options.pages, pdf.page_count)
        reading = Reading("pdf", [], pdf.page_count)
        reading.traits = Traits(typeset=True)
        jobs = min(options.jobs, len(numbers) // FEWEST_PAGES_PER_JOB)
        batches = [
            numbers[at : at + PAGES_PER_BATCH] for at in range(0, len(numbers), PAGES_PER_BATCH)
        ]
        if jobs > 1:
            results = _read_in_processes(pdf, partial(_open, data, options.password), batches, jobs)
        else:
            results = (result for batch in batches for result in _read_pages(pdf, batch))
        for done, (lines, warning) in enumerate(results, 1):
            reading.lines += lines
            if warning:
                reading.warnings.append(warning)
            if options.progress:
                options.progress(done, len(numbers))
        bookmarks = pdf.bookmarks()
    if reading.warnings:
        with_text = {line.page for line in reading.lines if line.image is None}
        refuse_if_unread(reading.warnings, len(numbers), with_text)
    resolve_hyphens(reading.lines)
    mark_code(reading.lines)
    apply_bookmarks(bookmarks, reading.lines)
    return reading


def _open(data: bytes, password: str | None) -> PdfFile:
    # Imported here, since layout also serves HTML that was converted from PDF.
    from doc2dict.readers.pdf.pdfium import PdfFile

    return PdfFile(data, password)


def load_page(pdf: PdfFile, number: int) -> tuple[Page | None, Notice | None]:
    """Return a page, or None if it is damaged, and the warning that it deserves, if any."""
    try:
        page = pdf.page(number)
    except DamagedFileError:
        return None, _warning("damaged_page", number)
    if not (page.words or page.shapes or page.pictures):
        return page, _warning("empty_page", number)
    if page.garbled:
        return page, _warning("unreadable_text", number)
    return page, _warning("scanned_page", number) if _is_scan(page) else None


def _warning(code: str, number: int) -> Notice:
    return Notice(code, f"page {number} {_PROBLEMS[code]}", number)


def _read_pages(pdf: PdfFile, numbers: list[int]) -> list[_Result]:
    loaded = [load_page(pdf, number) for number in numbers]
    return [(lay_out(page) if page else [], warning) for page, warning in loaded]


def _is_scan(page: Page) -> bool:
    """Tell a picture of a page, or letters drawn as outlines, from a blank page or a cover."""
    if len(page.words) > STAMP_WORDS:
        return False
    for word in page.words:
        if 0.1 * page.height < word.top < 0.9 * page.height and not word.angle:
            return False
    covered = sum((bottom - top) * (right - left) for top, left, bottom, right in page.pictures)
    if page.words:
        return covered > SCAN_COVER * page.width * page.height
    curves = sum(shape.kind == "curve" for shape in page.shapes)
    return covered > 0.05 * page.width * page.height or curves > OUTLINED_LETTERS


def refuse_if_unread(warnings: list[Notice], page_count: int, with_text: set[int]) -> None:
    """Raise if none of the pages could be read. `with_text` has the numbers of those with words."""
    if sum(warning.code == "damaged_page" for warning in warnings) == page_count:
        raise DamagedFileError("the PDF is damaged, and none of its pages can be read")
    scans = {warning.page for warning in warnings if warning.code == "scanned_page"}
    if scans and with_text <= scans:
        raise ScannedDocumentError("the pages are scanned, with no text layer; run OCR first")


def _read_in_processes(
    pdf: PdfFile, reopen: Callable[[], PdfFile], batches: list[list[int]], jobs: int
) -> Iterator[_Result]:
    from doc2dict.system.sharing import share_out

    for results in share_out(_read_pages, pdf, reopen, batches, jobs):
        for lines, warning in results:
            share_styles(lines)
            yield lines, warning

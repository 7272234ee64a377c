"""Read from their pixels the pages of a PDF whose text layer is missing or nonsense."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from doc2dict.errors import ScannedDocumentError
from doc2dict.model.lines import Reading, ReadOptions
from doc2dict.readers.scan import why_no_ocr

if TYPE_CHECKING:
    from doc2dict.readers.pdf.pdfium import PdfFile

NEEDS_OCR = ("scanned_page", "unreadable_text")


def read_by_ocr(
    pdf: PdfFile,
    reopen: Callable[[], PdfFile],
    numbers: list[int],
    reading: Reading,
    options: ReadOptions,
) -> None:
    """Replace the lines and the warnings of the pages that need it, if OCR can be used."""
    problems = {warning.page: warning.code for warning in reading.warnings}
    if options.ocr == "always":
        wanted = [number for number in numbers if problems.get(number) != "damaged_page"]
    else:
        wanted = [number for number in numbers if problems.get(number) in NEEDS_OCR]
    cause = why_no_ocr(options.ocr) if wanted else ""
    if cause and options.ocr == "always":
        raise ScannedDocumentError(cause)
    if cause or not wanted:
        return
    from doc2dict.readers.scan.pages import lines_of, read_scans, without_text

    pages = read_scans(pdf, reopen, wanted, options)
    stamps: Counter[int] = Counter()
    for line in reading.lines:
        stamps[line.page] += len(line.text) * (problems.get(line.page) == "scanned_page")
    # Where OCR finds no more than a page's stamp, the stamp's own text is the better.
    pages = reading.scans = {
        number: page
        for number, page in pages.items()
        if sum(len(word.text) for word in page.page.words) > stamps[number]
    }
    lines = [line for line in reading.lines if line.page not in pages]
    warnings = [
        without_text(warning.page) if warning.page and warning.code == "scanned_page" else warning
        for warning in reading.warnings
        if warning.page not in pages
    ]
    for page in pages.values():
        lines += lines_of(page.page)
        warnings += page.warnings
    reading.lines = sorted(lines, key=lambda line: line.page)
    reading.warnings = sorted(warnings, key=lambda warning: warning.page or 0)

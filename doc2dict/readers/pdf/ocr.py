"""Read from their pixels the pages of a PDF whose text layer is missing or nonsense."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from doc2dict.errors import ScannedDocumentError
from doc2dict.model.lines import Notice, Reading, ReadOptions, Scanned
from doc2dict.readers.scan import why_no_ocr

if TYPE_CHECKING:
    from doc2dict.readers.pdf.pdfium import PdfFile


def goes_to_ocr(warning: Notice | None, ocr: str) -> bool:
    """Tell whether OCR will read a page, given the warning that its text layer earned."""
    code = warning.code if warning else ""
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

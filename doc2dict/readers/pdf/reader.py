"""Read the chosen pages of a PDF, in this process or in several."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from doc2dict.errors import DamagedFileError, ScannedDocumentError
from doc2dict.layout.hyphens import resolve_hyphens
from doc2dict.layout.listings import keep_indents, mark_code
from doc2dict.layout.page import lay_out
from doc2dict.layout.styles import share_styles
from doc2dict.model.geometry import Page
from doc2dict.model.lines import TYPESET, Line, Notice, Reading, ReadOptions, Refusal
from doc2dict.readers.page_ranges import select_pages
from doc2dict.readers.pdf.bookmarks import apply_bookmarks
from doc2dict.readers.pdf.description import real_entries
from doc2dict.readers.pdf.ocr import goes_to_ocr, is_scan, read_by_ocr, read_scan
from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.readers.scan import NO_TEXT, why_no_ocr

# PDFium and layout push each other out of the processor's caches, so they take turns by batches.
PAGES_PER_BATCH = 16
FEWEST_PAGES_PER_JOB = 32  # fewer are read before another process has started
MOST_COPIED = 2 * 10**9  # bytes; each process holds its own copy of the file

_PROBLEMS = {
    "scanned_page": "has no text layer; run OCR to read it",
    "unreadable_text": "has fonts with no Unicode mapping; run OCR to read it",
    "unknown_glyph": "has glyphs with no Unicode mapping; each is read as U+FFFD",
    "empty_page": "appears blank",  # to PDFium, so does a page whose content is damaged
    "damaged_page": "is damaged and was left out",
}


_Result = tuple[list[Line], list[Refusal], list[Notice]]


def read_pdf(data: bytes, options: ReadOptions) -> Reading:
    """Return the lines of the chosen pages, and a warning for each that could not be read."""
    with PdfFile(data, options.password) as pdf:
        if options.pages is None and (names := pdf.portfolio()):
            from doc2dict.readers.containers.attachments import read_files

            files = [(name, partial(pdf.attachment, at)) for at, name in enumerate(names)]
            return read_files(files, options, "pdf")  # its own page only asks for Adobe's viewer
        numbers = select_pages(options.pages, pdf.page_count)
        reading = Reading("pdf", [], pdf.page_count, TYPESET)
        jobs = min(options.jobs or 1, len(numbers) // FEWEST_PAGES_PER_JOB)
        jobs = min(jobs, MOST_COPIED // len(data))
        reopen = partial(PdfFile, data, options.password)
        results = _results(pdf, reopen, numbers, options._replace(progress=None), jobs)
        scans: list[int] = []
        for done, (lines, refused, warnings) in enumerate(results, 1):
            reading.refused_tables += refused
            reading.lines += lines
            reading.warnings += warnings
            if goes_to_ocr(warnings, options.ocr):
                scans.append(numbers[done - 1])
            elif options.progress:
                options.progress(done - len(scans), len(numbers))
        if scans:
            read_by_ocr(pdf, reopen, scans, len(numbers), reading, options)
        bookmarks, description, reading.page_labels = pdf.about(numbers)
        reading.metadata |= real_entries(description)
        reading.warnings += _wrapper_warnings(pdf)
    if reading.warnings:
        with_text = {line.page for line in reading.lines if line.image is None}
        _refuse_if_unread(reading.warnings, len(numbers), with_text, options.ocr)
    resolve_hyphens(reading.lines)
    keep_indents(reading.lines)
    mark_code(reading.lines)
    apply_bookmarks(bookmarks, reading.lines)
    return reading


def _load_page(
    pdf: PdfFile, number: int, options: ReadOptions | None
) -> tuple[Page | None, list[Notice]]:
    """Return a page, or None if it is damaged, and its warnings. Its pictures need `options`."""
    try:
        page, has_unknown_glyphs, bitmaps = pdf.load(number)
    except DamagedFileError:
        return None, _warning("damaged_page", number)
    if not (page.words or page.shapes or page.pictures):
        return page, _warning("empty_page", number)
    if page.garbled:
        return page, _warning("unreadable_text", number)
    if is_scan(pdf, page):
        return page, _warning("scanned_page", number)
    warnings = _warning("unknown_glyph", number) if has_unknown_glyphs else []
    if bitmaps and options and options.ocr != "always":
        from doc2dict.readers.pdf.pasted import read_pasted

        warnings += read_pasted(pdf, page, bitmaps, options)
    return page, warnings


def drawn_pages(
    pdf: PdfFile, numbers: list[int], options: ReadOptions, notices: list[Notice], ocr: str = ""
) -> Iterator[Page]:
    """Yield the pages that can be read, as words and shapes, and add their warnings to `notices`.

    `ocr` is the option, where the caller can use a page that OCR read.
    """
    with_text = set()
    for done, number in enumerate(numbers, 1):
        page, warnings = _load_page(pdf, number, options if ocr else None)
        if ocr and goes_to_ocr(warnings, ocr) and (scan := read_scan(pdf, number, options)):
            page, warnings = scan.page, scan.warnings
        notices += warnings
        if page is not None:
            if page.words:
                with_text.add(number)
            yield page
        if options.progress:
            options.progress(done, len(numbers))
    _refuse_if_unread(notices, len(numbers), with_text, ocr)


def _warning(code: str, number: int) -> list[Notice]:
    return [Notice(code, f"page {number} {_PROBLEMS[code]}", number)]


def _read_pages(options: ReadOptions, pdf: PdfFile, numbers: list[int]) -> list[_Result]:
    loaded = [_load_page(pdf, number, options) for number in numbers]
    results: list[_Result] = []
    for page, warnings in loaded:
        refused: list[Refusal] = []
        if page and any(warning.code == "ocr_page" for warning in warnings):
            from doc2dict.readers.scan.pages import lay_out_scan

            results.append((lay_out_scan(page, refused), refused, warnings))
        else:
            results.append((lay_out(page, refused) if page else [], refused, warnings))
    return results


def _wrapper_warnings(pdf: PdfFile) -> list[Notice]:
    """Say so where a PDF's pages only stand in for its content."""
    if pdf.is_xfa:
        cause = "the content is an XFA form, not these pages; print it to PDF in Adobe Reader"
        return [Notice("xfa_form", cause)]
    if pdf.portfolio():
        cause = "these pages are the cover of a portfolio; omit --pages to read its files"
        return [Notice("portfolio", cause)]
    return []


def _refuse_if_unread(
    warnings: list[Notice], page_count: int, with_text: set[int], ocr: str
) -> None:
    """Raise if none of the pages could be read. `with_text` has the numbers of those with words.

    `ocr` is the option, where the caller has tried OCR.
    """
    if sum(warning.code == "damaged_page" for warning in warnings) == page_count:
        raise DamagedFileError("the PDF is damaged, and none of its pages can be read")
    scans = {warning.page for warning in warnings if warning.code == "scanned_page"}
    if scans and with_text <= scans:
        advice = (why_no_ocr(ocr) or NO_TEXT) if ocr else "run OCR first"
        raise ScannedDocumentError(f"the pages are scanned, with no text layer; {advice}")


def _results(
    pdf: PdfFile, reopen: Callable[[], PdfFile], numbers: list[int], options: ReadOptions, jobs: int
) -> Iterator[_Result]:
    read = partial(_read_pages, options)
    batches = [numbers[at : at + PAGES_PER_BATCH] for at in range(0, len(numbers), PAGES_PER_BATCH)]
    if jobs < 2:
        yield from (result for batch in batches for result in read(pdf, batch))
        return
    from doc2dict.system.sharing import share_out

    for results in share_out(read, pdf, reopen, batches, jobs):
        for lines, refused, warnings in results:
            share_styles(lines)
            yield lines, refused, warnings

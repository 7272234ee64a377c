"""Read scans by OCR. Only this module and `files` can be imported without the extra `ocr`.

`pages` shares a document's pages out, and lays out what `page_words` makes of each in these steps:

1. `straighten` turns and levels the picture, by the blobs that `ink` finds.
2. `sheet` sorts the ink into `shapes` (rules and shading), `phrases` and other `signs`.
3. `recognition` has `tesseract` read each phrase, and `typeface` measures how it is set.
"""

from __future__ import annotations

from functools import partial

from doc2dict.errors import ScannedDocumentError
from doc2dict.model.lines import TYPESET, Reading, ReadOptions

NO_TEXT = "OCR finds no text; if the text is not in English, set --language"


def why_no_ocr(ocr: str = "auto") -> str:
    """Return what the user must do before OCR can be used, or "" if nothing."""
    from importlib.util import find_spec
    from shutil import which

    if ocr == "never":
        return "OCR is turned off; to run OCR, use --ocr auto"
    if find_spec("cv2") is None:
        return "to run OCR, install the extra doc2dict[ocr] and Tesseract"
    if which("tesseract") is None:
        return "to run OCR, install Tesseract, which the extra doc2dict[ocr] needs on the PATH"
    return ""


def read_picture(data: bytes, options: ReadOptions) -> Reading:
    """Read a PNG, JPEG or TIFF file."""
    from doc2dict.readers.scan.files import PictureFile

    file = PictureFile(data)
    if cause := why_no_ocr(options.ocr):
        raise ScannedDocumentError(f"a picture, with no text layer; {cause}")
    from doc2dict.layout.hyphens import resolve_hyphens
    from doc2dict.readers.page_ranges import select_pages
    from doc2dict.readers.scan.pages import add_scans, read_scans, without_text

    numbers = select_pages(options.pages, file.page_count)
    scans = read_scans(file, partial(PictureFile, data), numbers, options, len(numbers))
    if not scans:
        raise ScannedDocumentError(f"a picture, with no text layer; {NO_TEXT}")
    reading = Reading("image", [], file.page_count, TYPESET)
    reading.warnings = [without_text(number) for number in numbers if number not in scans]
    add_scans(scans, reading)
    resolve_hyphens(reading.lines)
    return reading

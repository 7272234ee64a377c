"""Read a document's scanned pages side by side, and lay them out as lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

import cv2
import numpy as np
from PIL.Image import Image

from doc2dict.errors import OptionError
from doc2dict.layout.page import lay_out
from doc2dict.layout.styles import restyle
from doc2dict.model.blocks import Block
from doc2dict.model.geometry import Page
from doc2dict.model.lines import Line, Notice, Reading, ReadOptions, Refusal, Scanned
from doc2dict.readers.scan import NO_TEXT, tesseract
from doc2dict.readers.scan.page_words import SUREST, read_page
from doc2dict.readers.scan.typeface import common_sizes
from doc2dict.system.helpers import restart_timeout, usable_cores
from doc2dict.system.sharing import share_out

FEWEST_PAGES_PER_JOB = 2  # one is read in about the time that another process takes to start


class Scans(Protocol):
    def scan(self, number: int) -> tuple[Image, float]: ...


def read_scans(
    file: Scans,
    reopen: Callable[[], Scans],
    numbers: Sequence[int],
    options: ReadOptions,
    total: int,
) -> dict[int, Scanned]:
    """Return those of the pages that show text. Other processes open the file with `reopen`.

    For progress, they are the last of `total` pages.
    """
    _check_language(options.language)
    jobs = min(options.jobs or usable_cores(), max(len(numbers) // FEWEST_PAGES_PER_JOB, 1))
    results: list[Scanned | None] = []
    for result in share_out(partial(_read, options.language), file, reopen, numbers, jobs):
        results.append(result)
        restart_timeout()
        if options.progress:
            options.progress(total - len(numbers) + len(results), total)
    found = [result for result in results if result]
    _settle_sizes([result.page for result in found])
    return {own.page.number: own for own in found}


def add_scans(scans: dict[int, Scanned], reading: Reading) -> None:
    reading.scans = scans
    for scan in scans.values():
        reading.lines += _lines(scan.page, reading.refused_tables)
        reading.warnings += scan.warnings
    reading.lines.sort(key=lambda line: line.page)
    reading.warnings.sort(key=lambda warning: warning.page or 0)


def restore_boxes(blocks: Iterable[Block], scans: dict[int, Scanned]) -> None:
    """Move boxes from the straightened pages to where they are on the pages as displayed."""
    for block in blocks:
        if block.box is not None and (scan := scans.get(block.page)):
            top, left, bottom, right = block.box
            corners = [(left, left, right, right), (top, bottom, top, bottom), (1, 1, 1, 1)]
            across, down, depth = np.reshape(scan.matrix, (3, 3)) @ corners
            x, y = (across / depth * scan.size[0]).tolist(), (down / depth * scan.size[1]).tolist()
            block.box = min(y), min(x), max(y), max(x)


def without_text(number: int) -> Notice:
    return Notice("scanned_page", f"page {number} is a picture, and {NO_TEXT}", number)


def _read(language: str | None, file: Scans, number: int) -> Scanned | None:
    return read_image(*file.scan(number), number, language)


def read_image(image: Image, dpi: float, number: int, language: str | None) -> Scanned | None:
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)  # more cost more than they save; pages are read side by side instead
    try:
        return read_page(np.asarray(image), dpi, number, language)
    finally:
        cv2.setNumThreads(threads)


def _check_language(language: str | None) -> None:
    installed = tesseract.installed_languages()
    for name in () if language is None else language.split("+"):
        if name not in installed:
            raise OptionError(f"Tesseract has no language {name!r}; it has {', '.join(installed)}")


def _settle_sizes(pages: list[Page]) -> None:
    """Give type of one size the same size throughout, so that its headings can be told."""
    letters: Counter[float] = Counter()
    words = [word for page in pages for word in page.words]
    for word in words:
        letters[word.style.size] += len(word.text)
    sizes = common_sizes(letters)
    for word in words:
        size = sizes[word.style.size]
        word.style = restyle(word.style, size, False, False, 0)
        word.top, word.bottom = word.baseline - 0.8 * size, word.baseline + 0.2 * size


def _lines(page: Page, refused: list[Refusal]) -> list[Line]:
    """Lay a page out, and give each line the confidence of its least certain word."""
    words = [((w.top + w.bottom) / 2, (w.left + w.right) / 2, w.confidence) for w in page.words]
    y, x, confidences = np.array(words).T
    lines = lay_out(page, refused)
    for line in lines:
        if line.box is not None and line.image is None:
            top, left, bottom, right = line.box
            within = (top <= y) & (y <= bottom) & (left <= x) & (x <= right)
            line.confidence = float(confidences[within].min(initial=SUREST))
    return lines

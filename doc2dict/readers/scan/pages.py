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
from doc2dict.model.geometry import Page, Shape, Word, extent_of
from doc2dict.model.lines import Line, Notice, Reading, ReadOptions, Refusal, Scanned
from doc2dict.model.runs import Box
from doc2dict.readers.scan import NO_TEXT, tesseract
from doc2dict.readers.scan.page_words import read_page
from doc2dict.readers.scan.typeface import common_sizes
from doc2dict.system import usable_cores
from doc2dict.system.helpers import restart_timeout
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


def read_part(image: Image, box: Box, number: int, language: str | None) -> Scanned | None:
    """Read a picture that fills a box of a typed page, and fit what it shows into that box."""
    _check_language(language)
    top, left, bottom, right = box
    scan = _read_image(image, 72 * image.width / (right - left), number, language)
    restart_timeout()
    if scan is None:
        return None
    page = scan.page
    scale = min((right - left) / page.width, (bottom - top) / page.height)

    def fitted(own: Box) -> Box:
        high, start, low, end = (side * scale for side in own)
        return top + high, left + start, top + low, left + end

    things: list[Word | Shape] = [*page.words, *page.shapes]
    for own in things:
        own.top, own.left, own.bottom, own.right = fitted(extent_of([own]))
    for word in page.words:
        word.baseline = top + word.baseline * scale
        word.style = restyle(word.style, word.style.size * scale, False, False, 0)
    page.pictures = [fitted(own) for own in page.pictures]
    _settle_sizes([page])
    return scan


def add_scans(scans: dict[int, Scanned], reading: Reading) -> None:
    reading.scans = scans
    for scan in scans.values():
        reading.lines += lay_out_scan(scan.page, reading.refused_tables)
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
    return _read_image(*file.scan(number), number, language)


def _read_image(image: Image, dpi: float, number: int, language: str | None) -> Scanned | None:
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


def lay_out_scan(page: Page, refused: list[Refusal]) -> list[Line]:
    """Lay a page out, and give each line the confidence of its least certain word."""
    words = [((w.top + w.bottom) / 2, (w.left + w.right) / 2, w.confidence) for w in page.words]
    y, x, confidences = np.array(words).T
    lines = lay_out(page, refused)
    for line in lines:
        if line.box is not None and line.image is None:
            top, left, bottom, right = line.box
            within = (top <= y) & (y <= bottom) & (left <= x) & (x <= right)
            line.confidence = float(confidences[within].min(initial=confidences.max()))
    return lines

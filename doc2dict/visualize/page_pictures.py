"""The pages of a PDF or a scan for the lines view: a picture of each, and what to draw over it."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterable
from functools import partial
from typing import Any

from PIL import Image, ImageChops

from doc2dict.errors import DamagedFileError, TemplateError
from doc2dict.layout.tables.rulings import find_rules
from doc2dict.model.geometry import Page
from doc2dict.model.lines import Notice, Reading, ReadOptions, Scanned
from doc2dict.model.runs import Box
from doc2dict.readers.page_ranges import select_pages
from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.readers.scan.files import PictureFile
from doc2dict.readers.source import Source
from doc2dict.splitter import require_pdf
from doc2dict.splitter.pieces import narrowed
from doc2dict.splitter.snippets import PageSplit, split_page
from doc2dict.splitter.template import Template, TemplateChoice, load_template
from doc2dict.system.sharing import share_out
from doc2dict.visualize.lines import Pictures
from doc2dict.visualize.page import is_doubtful, rounded

LONGER_SIDE = 1100  # pixels: small print stays legible, and a poster costs no more than a letter
GREYS = bytes(17 * shade for shade in range(16) for _ in "rgb")
TINT = 24  # of 255: channels that differ by less look grey
SAMPLE_STEP = 5  # pixels
QUALITY = 60
PAGES_A_PROCESS = 20  # fewer are drawn before a helper has started


def draw_pages(
    source: Source, reading: Reading, options: ReadOptions, choice: TemplateChoice | None
) -> Pictures:
    if choice is not None:
        require_pdf(source)
        if reading.parts:
            raise TemplateError(f"{source.name}: is a portfolio; use the template on its files")
    if source.format != "pdf":
        file = PictureFile(source.data)
        return {number: _scan(file, scanned) for number, scanned in reading.scans.items()}
    template = None if choice is None else load_template(choice)
    reopen = partial(PdfFile, source.data, options.password)
    with reopen() as pdf:
        pictures = {number: _scan(pdf, scanned) for number, scanned in reading.scans.items()}
        numbers = [n for n in select_pages(options.pages, pdf.page_count) if n not in pictures]
        jobs = min(options.jobs or 1, len(numbers) // PAGES_A_PROCESS + 1)
        drawn = share_out(partial(_page, template), pdf, reopen, numbers, jobs)
        for done, (number, picture) in enumerate(zip(numbers, drawn, strict=True), 1):
            if options.progress:
                options.progress(done, len(numbers))
            if picture is not None:
                pictures[number] = picture
    if template is not None:
        _report_unsplit(source, reading, pictures)
    return pictures


def _report_unsplit(source: Source, reading: Reading, pictures: Pictures) -> None:
    """Warn of the pages that a template does not cut. If it cuts none, that is an error."""
    unsplit = sorted([number for number, own in pictures.items() if not own.get("split")])
    for number in unsplit:
        is_scan = number in reading.scans
        cause = "it is a scan, and templates use no OCR" if is_scan else "'region' lies off it"
        message = f"the template is not applied to page {number}: {cause}"
        if len(unsplit) == len(pictures):
            raise TemplateError(f"{source.name}: {message}")
        reading.warnings.append(Notice("template_not_applied", message, number))


def _page(template: Template | None, pdf: PdfFile, number: int) -> dict[str, Any] | None:
    try:
        page = pdf.page(number) if template else pdf.drawing(number)
    except DamagedFileError:
        return None  # the reader has left a warning
    split = template and split_page(template, page, partial(pdf.render, number))
    image = _encoded(pdf.render(number, 72 * _zoom(page)))
    return _records(page) | {"image": image, "split": split and _split(split)}


def _scan(file: PdfFile | PictureFile, scanned: Scanned) -> dict[str, Any]:
    """Show the page as OCR read it, upright and straight, which is where its boxes are."""
    page, zoom = scanned.page, _zoom(scanned.page)
    picture = file.scan(page.number)[0].convert("L")
    picture.thumbnail((LONGER_SIDE, LONGER_SIDE))
    factors = [a * b for a in (*picture.size, 1) for b in (1 / zoom, 1 / zoom, 1)]
    matrix = [a * b / scanned.matrix[8] for a, b in zip(scanned.matrix, factors, strict=True)]
    size = round(page.width * zoom), round(page.height * zoom)
    warp = Image.Transform.PERSPECTIVE, matrix[:8], Image.Resampling.BICUBIC
    image = _jpeg(picture.transform(size, *warp, fillcolor=255))
    doubts = [word for word in page.words if is_doubtful(word.confidence)]
    boxes = _rounded((word.top, word.left, word.bottom, word.right) for word in doubts)
    return _records(page) | {"image": image, "doubts": boxes}


def _zoom(page: Page) -> float:
    return LONGER_SIDE / max(page.width, page.height, 1)


def _encoded(page: Image.Image) -> str:
    size = page.width // SAMPLE_STEP + 1, page.height // SAMPLE_STEP + 1
    red, *others = page.resize(size, Image.Resampling.NEAREST).split()
    if any(any(ImageChops.difference(red, other).histogram()[TINT + 1 :]) for other in others):
        return _jpeg(page)
    # In a few greys, a page of text is sharper than a JPEG of it, and smaller.
    picture = page.getchannel("G").point(lambda value: value >> 4)
    picture.putpalette(GREYS)
    return _address(picture, "png", bits=4, compress_level=1)


def _jpeg(picture: Image.Image) -> str:
    return _address(picture, "jpeg", quality=QUALITY)


def _address(picture: Image.Image, kind: str, **settings: Any) -> str:
    file = io.BytesIO()
    picture.save(file, kind, **settings)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def _records(page: Page) -> dict[str, Any]:
    level, upright = find_rules(page)
    rules = [(rule.position, rule.start, rule.position, rule.end) for rule in level.items]
    rules += [(rule.start, rule.position, rule.end, rule.position) for rule in upright.items]
    return {
        "width": round(page.width, 2),
        "height": round(page.height, 2),
        "rules": _rounded(rules),
    }


def _split(split: PageSplit) -> dict[str, Any]:
    divisions = [split.rows] if split.columns is None else [split.rows, split.columns]
    return {
        "region": split.rows.region,
        "searches": _rounded(
            each.search for each in divisions if each.search and each.search != each.region
        ),
        "cuts": _rounded(
            narrowed(each.region, each.direction, (cut, cut))
            for each in divisions
            for cut in each.cuts
        ),
        "kept": _rounded(snippet.box for snippet in split.snippets),
    }


def _rounded(boxes: Iterable[Box]) -> list[list[float]]:
    return list(map(rounded, boxes))

"""A PDF's pages for the lines view: a picture of each, and what is to be drawn over it."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from PIL import Image

from doc2dict.errors import DamagedFileError
from doc2dict.layout.tables.cell_text import cell_box
from doc2dict.layout.tables.finder import find_tables
from doc2dict.layout.tables.rulings import find_rules
from doc2dict.model.geometry import Page, main_angle, turn_box, turned
from doc2dict.model.lines import ReadOptions
from doc2dict.model.runs import Box
from doc2dict.readers.pdf import select_pages
from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.readers.source import Source
from doc2dict.splitter import require_pdf
from doc2dict.splitter.pieces import narrowed
from doc2dict.splitter.snippets import PageSplit, split_page
from doc2dict.splitter.template import TemplateChoice, load_template
from doc2dict.visualize.lines import Pictures

LONGER_SIDE = 1100  # pixels: small print stays legible, and a poster costs no more than a letter
GREYS = bytes(17 * shade for shade in range(16) for _ in "rgb")
TINT = 24  # of 255: channels that differ by less look grey
SAMPLE_STEP = 5  # pixels
QUALITY = 60


def draw_pages(source: Source, options: ReadOptions, choice: TemplateChoice | None) -> Pictures:
    require_pdf(source)
    template = None if choice is None else load_template(choice)
    pictures: Pictures = {}
    with PdfFile(source.data, options.password) as pdf:
        numbers = select_pages(options.pages, pdf.page_count)
        for done, number in enumerate(numbers):
            if options.progress:
                options.progress(done, len(numbers))
            try:
                page = pdf.page(number)
            except DamagedFileError:
                continue  # the reader has left a warning
            split = template and split_page(template, page, partial(pdf.render, number))
            pictures[number] = {
                "width": round(page.width, 2),
                "height": round(page.height, 2),
                "image": _image(pdf, page),
                "split": split and _split(split),
                **_table_records(page),
            }
    return pictures


def _image(pdf: PdfFile, page: Page) -> str:
    pixels = pdf.render(page.number, 72 * LONGER_SIDE / max(page.width, page.height, 1))
    sample = pixels[::SAMPLE_STEP, ::SAMPLE_STEP].astype(np.int16)
    file = io.BytesIO()
    if np.abs(sample[..., 0] - sample[..., 2]).max(initial=0) > TINT or (
        np.abs(sample[..., 0] - sample[..., 1]).max(initial=0) > TINT
    ):
        Image.fromarray(pixels).save(file, kind := "jpeg", quality=QUALITY)
    else:  # in a few greys, a page of text is sharper than a JPEG of it, and smaller
        picture = Image.fromarray(pixels[..., 1] >> 4)
        picture.putpalette(GREYS)
        picture.save(file, kind := "png", bits=4, compress_level=1)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def _table_records(displayed: Page) -> dict[str, Any]:
    """Run the table engine on the page as the reader holds it, with most of its text upright."""
    angle = main_angle(displayed)
    page = turned(displayed, angle)
    back = -angle % 360
    return {
        name: _rounded(turn_box(box, back, page.width, page.height) for box in boxes)
        for name, boxes in (("rules", _rules(page)), ("cells", _cells(page)))
    }


def _rules(page: Page) -> list[Box]:
    level, upright = find_rules(page.shapes)
    return [(rule.position, rule.start, rule.position, rule.end) for rule in level.items] + [
        (rule.start, rule.position, rule.end, rule.position) for rule in upright.items
    ]


def _cells(page: Page) -> list[Box]:
    cells = [cell for table in find_tables(page) for cell in table.cells]
    return [cell_box(cell) for cell in cells if cell.frame or cell.phrases]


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
    return [[round(side, 1) for side in box] for box in boxes]

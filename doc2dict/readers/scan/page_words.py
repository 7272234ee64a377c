"""Turn the pixels of one page into the words and shapes that the layout engine takes."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from doc2dict.grids.values import LEAST_CONFIDENCE
from doc2dict.layout.styles import make_style
from doc2dict.model.geometry import Page, Shape, Word
from doc2dict.model.lines import Notice, Scanned
from doc2dict.readers.scan import typeface
from doc2dict.readers.scan.ink import Numbers, Pixels, usual_shade
from doc2dict.readers.scan.order import in_neutral_order
from doc2dict.readers.scan.phrases import InkPhrase
from doc2dict.readers.scan.recognition import UPRIGHT, Recognised, confidence_of, recognise_page
from doc2dict.readers.scan.sheet import InkSheet
from doc2dict.readers.scan.spacing import Token
from doc2dict.readers.scan.stamps import marks_over_text, without_stamps
from doc2dict.readers.scan.straighten import straighten

USUAL_SIZE = 10.0  # points, which the text is given where the resolution is unknown or absurd
LIKELY_SIZES = (4.5, 30.0)
BEARING = 0.03  # the room beside a word's ink, as a share of its size
SUREST = 0.99  # a confidence of 1 would say that no OCR was used
SHAPE_CONFIDENCE = 0.9  # of a sign that is told by its shape
NOISE = 0.5  # a few letters that are read with less confidence are a smudge or a drawing
SURE_IN_PICTURE = 0.8
FEW_LETTERS = 3
NAMED_NUMBERS = 8  # in a warning


class ReadPhrase:
    """A phrase that was read, and how it is set."""

    def __init__(
        self, phrase: InkPhrase, picture: Pixels, tokens: list[Token], sheet: InkSheet
    ) -> None:
        self.phrase, self.tokens = phrase, tokens
        boxes = [sheet.blobs.box(token.blobs) for token in tokens]
        origin = phrase.left - sheet.margin(phrase)
        spans = [(left - origin, right - origin) for _, left, _, right in boxes]
        texts = [token.text for token in tokens]
        self.lengths = np.array([max(sum(map(str.isalnum, text)), 0.2) for text in texts])
        self.size = typeface.type_size(phrase, "".join(texts), sheet.blobs)
        widths, self.darkness = typeface.strokes(picture, spans, sheet.threshold)
        self.weights = widths / self.size**typeface.GROWTH
        self.italics = typeface.slanted(picture, spans, self.lengths)
        self.is_typed = typeface.has_fixed_pitch(texts, spans)


def read_page(pixels: Pixels, dpi: float, number: int, language: str | None) -> Scanned | None:
    """Return None if the page shows no text. `dpi` is 0 where it is not known."""
    pixels, is_stamped = without_stamps(pixels)
    shade = usual_shade(pixels)
    if shade < 100 and shade < pixels[::4, ::4].mean() - 1:  # light letters on a dark page
        pixels = 255 - pixels
    view = straighten(pixels)
    found = None if view is None else recognise_page(view, language)
    rows = [] if found is None else _rows(found)
    if found is None or not rows:
        return None
    sheet = found.sheet
    usual = _usual([row.size for row in rows], rows)
    scale = 72 / (dpi * sheet.view.scale) if dpi else 0.0  # points to a pixel
    if not LIKELY_SIZES[0] < usual * scale < LIKELY_SIZES[1]:
        scale = USUAL_SIZE / usual
    height, width = sheet.white.shape
    page = Page(number, width * scale, height * scale)
    page.words = _words(rows, sheet, scale)
    page.shapes = [
        Shape(s.kind, s.top * scale, s.left * scale, s.bottom * scale, s.right * scale, s.color)
        for s in sheet.shapes
    ]
    page.pictures = [(t * scale, x * scale, b * scale, r * scale) for t, x, b, r in sheet.pictures]
    marks = [[side * scale for side in box] for box in marks_over_text(sheet)]
    for word in page.words:
        if any(
            t < word.bottom and word.top < b and x < word.right and word.left < r
            for t, x, b, r in marks
        ):
            word.confidence = min(word.confidence, NOISE)
    back = np.diag([1 / pixels.shape[1], 1 / len(pixels), 1]) @ np.linalg.inv(sheet.view.matrix)
    matrix = tuple((back / [scale, scale, 1]).ravel().tolist())
    point = 72 / dpi if dpi else scale * sheet.view.scale
    confidence = confidence_of([row.tokens for row in rows])
    size = pixels.shape[1] * point, len(pixels) * point
    warnings = _warnings(page, confidence, found.wanted_language, is_stamped or bool(marks))
    return Scanned(page, matrix, size, warnings)


def _warnings(page: Page, confidence: float, wanted_language: str, is_marked: bool) -> list[Notice]:
    doubtful = [
        word.text
        for word in page.words
        if word.confidence < LEAST_CONFIDENCE and any(map(str.isdigit, word.text))
    ]
    doubts = ["has an unread stamp or drawing over its text"] if is_marked else []
    if wanted_language:
        doubts.append(f"needs Tesseract's language {wanted_language!r}, which is not installed")
    if confidence < UPRIGHT:
        doubts.append("is hard to read; if it is not in English, set --language")
    elif doubtful:
        named = " ".join(doubtful[:NAMED_NUMBERS]) + " …" * (len(doubtful) > NAMED_NUMBERS)
        doubts.append(f"has numbers that may be misread: {named}")
    return [
        Notice("ocr_page", f"page {page.number} was read by OCR", page.number),
        *(Notice("ocr_doubt", f"page {page.number} {doubt}", page.number) for doubt in doubts),
    ]


def _rows(found: Recognised) -> list[ReadPhrase]:
    sheet, rows = found.sheet, []
    for phrase, picture, tokens in zip(sheet.phrases, found.rows, found.tokens, strict=True):
        # A colon has two dots, so one alone is dust, which may bridge a gutter.
        tokens = [own for own in tokens if own.text not in (":", ";") or len(own.blobs) > 1]
        text, confidence = "".join(token.text for token in tokens), confidence_of([tokens])
        letters = sum(map(str.isalnum, text))
        if sheet.in_picture(phrase) and confidence < SURE_IN_PICTURE:
            continue
        if (letters <= FEW_LETTERS and confidence < NOISE and not text.isdigit()) or not tokens:
            continue
        if letters or text.strip("|_.,:;'‘’\"“”`~\\/"):
            rows.append(ReadPhrase(phrase, picture, tokens, sheet))
    return rows


def _usual(values: list[float], rows: list[ReadPhrase]) -> float:
    """Return the median over the rows' letters."""
    return _quantile(np.array(values), np.array([row.lengths.sum() for row in rows]), 0.5)


def _quantile(values: Numbers, weights: Numbers, share: float) -> float:
    order = np.argsort(values, kind="stable")
    return float(values[order][np.searchsorted(np.cumsum(weights[order]), share * weights.sum())])


def _words(rows: list[ReadPhrase], sheet: InkSheet, scale: float) -> list[Word]:
    """Give each word its style and its place in points."""
    pitches = [row.is_typed for row in rows if row.is_typed is not None]
    is_typed = 2 * sum(pitches) > len(pitches) > 1
    sizes = {row.phrase: row.size for row in rows}
    words: dict[InkPhrase, list[Word]] = defaultdict(list)

    def add(token: Token, phrase: InkPhrase, bold: bool = False, italic: bool = False) -> None:
        size, baseline = round(sizes[phrase] * scale, 1) or 0.1, phrase.baseline * scale
        style = make_style(size, bold, italic, False, False, is_typed)
        _, left, _, right = (side * scale for side in sheet.blobs.box(token.blobs))
        box = baseline - 0.8 * size, left - BEARING * size, baseline + 0.2 * size
        word = Word(token.text, style, *box, right + BEARING * size, baseline, 0, not phrase.host)
        word.confidence = min(token.confidence, SUREST)
        words[phrase.host or phrase].append(word)

    for row, bolds in zip(rows, _bolds(rows), strict=True):
        for token, bold, italic in zip(row.tokens, bolds, row.italics, strict=True):
            add(token, row.phrase, bold, italic)
    for blob, sign, phrase in sheet.signs:
        if phrase in sizes:
            add(Token(sign, SHAPE_CONFIDENCE, [blob]), phrase)
    return in_neutral_order(list(words.values()))


def _bolds(rows: list[ReadPhrase]) -> list[list[bool]]:
    """Tell which words are heavier than the page's usual one. Coloured type is only paler."""
    darkness = _usual([row.darkness for row in rows], rows)
    weights = [row.weights * max(darkness / max(row.darkness, 1), 1) for row in rows]
    lengths = [row.lengths for row in rows]
    regular = max(_quantile(np.concatenate(weights), np.concatenate(lengths), 0.4), 1e-6)
    return [typeface.bold(own / regular, n) for own, n in zip(weights, lengths, strict=True)]

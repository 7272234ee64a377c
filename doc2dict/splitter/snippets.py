"""Apply a template to one page: find the cuts, and share the words among the pieces."""

from __future__ import annotations

import math
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from doc2dict.errors import LimitError
from doc2dict.layout.phrases import join_words, make_phrases, rows_of
from doc2dict.layout.rows import Phrase
from doc2dict.layout.tables.cell_text import unwrap
from doc2dict.layout.tables.lattice import anchor_of
from doc2dict.layout.tables.records import Ruling, Rulings
from doc2dict.layout.tables.rulings import find_rules, join_rules
from doc2dict.layout.words import logical_order
from doc2dict.limits import MAX_TABLE_CELLS
from doc2dict.model.geometry import Page, Word, overlap
from doc2dict.model.runs import Box
from doc2dict.splitter.cuts import Render, find_cuts
from doc2dict.splitter.pieces import Piece, along, between, kept, narrowed
from doc2dict.splitter.template import Template


class Division(NamedTuple):
    """What one splitter did on a page. The lines view draws it."""

    direction: str
    region: Box
    search: Box | None
    cuts: list[float]
    pieces: list[Piece]  # those that were kept

    def boxes(self) -> list[Box]:
        return [narrowed(self.region, self.direction, piece) for piece in self.pieces]


class Snippet(NamedTuple):
    box: Box
    text: str
    cells: list[str] | None


class PageSplit(NamedTuple):
    rows: Division
    columns: Division | None
    snippets: list[Snippet]


def split_page(template: Template, page: Page, render: Render) -> PageSplit | None:
    """Cut a page into snippets. None means that the template's region lies off the page."""
    region = _clipped(template.region, (0.0, 0.0, page.height, page.width))
    if region is None:
        return None
    rows = _divide(template, region, template.search or region, page, render)
    columns = _columns(template, rows, page, render)
    if columns and len(rows.pieces) * len(columns.pieces) > MAX_TABLE_CELLS:
        raise LimitError(f"page {page.number} would have more than {MAX_TABLE_CELLS:,} cells")
    phrases = make_phrases(page.words, _dividers(page, rows, columns))
    snippets = []
    for box, in_row in zip(rows.boxes(), _share(phrases, rows), strict=True):
        cells = columns and [_cell_text(in_cell) for in_cell in _share(in_row, columns)]
        snippets.append(Snippet(box, _text(in_row), cells))
    return PageSplit(rows, columns, snippets)


def _clipped(box: Box | None, bounds: Box) -> Box | None:
    return overlap(box or bounds, bounds)


def _divide(template: Template, region: Box, search: Box, page: Page, render: Render) -> Division:
    on_page = overlap(search, (0.0, 0.0, page.height, page.width))
    cuts = find_cuts(template, on_page, page.words, render) if on_page else []
    pieces = between(*along(region, template.direction), cuts)
    return Division(template.direction, region, on_page, cuts, kept(pieces, template))


def _columns(template: Template, rows: Division, page: Page, render: Render) -> Division | None:
    """Find the columns once for the page, so that an empty cell moves no value to its left."""
    nested = template.columns
    if nested is None:
        return None
    across = "horizontal" if rows.direction == "vertical" else "vertical"
    if isinstance(nested, tuple):
        # The page may be narrower than the template expects, and the cells still keep count.
        pieces = list(pairwise([-math.inf, *nested, math.inf]))
        return Division(across, rows.region, None, list(nested), pieces)
    region = _clipped(nested.region, rows.region)
    if region is None:
        return Division(across, rows.region, None, [], [])
    search = nested.search or _clipped(_written_part(rows, page.words), region) or region
    return _divide(nested, region, search, page, render)


def _written_part(rows: Division, words: list[Word]) -> Box | None:
    """The stretch of the kept pieces that has text: a short table's rules end with it."""
    if not rows.pieces:
        return None
    used = narrowed(rows.region, rows.direction, (rows.pieces[0][0], rows.pieces[-1][1]))
    boxes = [overlap((word.top, word.left, word.bottom, word.right), used) for word in words]
    spans = [along(box, rows.direction) for box in boxes if box]
    if not spans:
        return None
    return narrowed(used, rows.direction, (min(spans)[0], max(end for _, end in spans)))


def _dividers(page: Page, rows: Division, columns: Division | None) -> Rulings:
    """The rules and the cuts that run down the page. Either parts two neighbouring texts."""
    _, upright = find_rules(page)
    division = rows if rows.direction == "horizontal" else columns
    cuts = [Ruling(cut, 0.0, page.height) for cut in division.cuts] if division else []
    return join_rules(upright.items + cuts)


def _share(phrases: list[Phrase], division: Division) -> list[list[Phrase]]:
    """Give each phrase, whole, to the piece in which it starts."""
    top, left, bottom, right = division.region
    starts = [start for start, _ in division.pieces]
    shares: list[list[Phrase]] = [[] for _ in starts]
    for phrase in phrases:
        x, y = anchor_of(phrase)
        if left <= x < right and top <= y < bottom:
            position = y if division.direction == "vertical" else x
            index = bisect_right(starts, position) - 1
            if index >= 0 and position < division.pieces[index][1]:
                shares[index].append(phrase)
    return shares


def _cell_text(phrases: list[Phrase]) -> str:
    return unwrap(join_words([word for phrase in phrases for word in phrase.words], "\n"))


def _text(phrases: list[Phrase]) -> str:
    """Join each phrase by itself, since one may run on under the next or end right against it."""
    by_opening = {phrase.words[0]: phrase for phrase in phrases if not phrase.words[0].angle}
    rows = [
        " ".join(join_words(by_opening[word].words) for word in logical_order(row.words))
        for row in rows_of(list(by_opening))
    ]
    if turned := [word for phrase in phrases for word in phrase.words if word.angle]:
        rows.append(join_words(turned, "\n"))
    return "\n".join(rows)

"""Take a page's tables as a request directs: from an area, at given columns or by one method."""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise

from doc2dict.layout.phrases import make_phrases
from doc2dict.layout.rows import Phrase, Row, make_rows
from doc2dict.layout.tables.assembly import assemble, find_header_and_columns
from doc2dict.layout.tables.cell_text import cell_box, fill_grid
from doc2dict.layout.tables.finder import in_reading_order, locate_tables
from doc2dict.layout.tables.header_cells import count_header_lines
from doc2dict.layout.tables.lattice import Frame, anchor_of, find_frames, phrases_in, ruled_table
from doc2dict.layout.tables.phrases import attach_signs, split_phrase
from doc2dict.layout.tables.records import PageTable, Ruling, Rulings, TableColumn
from doc2dict.layout.tables.request import TableRequest
from doc2dict.layout.tables.row_joining import group_rows, is_ruled_by_row
from doc2dict.layout.tables.rulings import find_rules, join_rules
from doc2dict.model.geometry import Page, Shape, main_angle, turn_box, turned
from doc2dict.model.runs import Box


def take_tables(page: Page, request: TableRequest) -> list[list[PageTable]]:
    """Return the tables of each area, or of the whole page, with boxes as the page is displayed."""
    xs = request.columns.points(page.width) if request.columns else []
    parts = [crop(page, *area.points(page.height, page.width)) for area in request.areas]
    results = []
    for part in parts or [page]:
        angle = 0 if xs else main_angle(part)
        upright = turned(part, angle)
        tables = _tables(upright, request, xs)
        for table in tables:
            fill_grid(table)
            table.box = turn_box(table.box, 360 - angle, upright.width, upright.height)
            for cell in table.cells:
                cell.frame = turn_box(cell_box(cell), 360 - angle, upright.width, upright.height)
        results.append(tables)
    return results


def crop(page: Page, top: float, left: float, bottom: float, right: float) -> Page:
    """Return the words whose middle is in an area, and what lies in it of the shapes."""
    part = Page(page.number, page.width, page.height)
    part.words = [
        word
        for word in page.words
        if top <= (word.top + word.bottom) / 2 <= bottom
        and left <= (word.left + word.right) / 2 <= right
    ]
    for shape in page.shapes:
        box: Box = (
            max(shape.top, top),
            max(shape.left, left),
            min(shape.bottom, bottom),
            min(shape.right, right),
        )
        if box[0] <= box[2] and box[1] <= box[3]:
            part.shapes.append(Shape(shape.kind, *box, shape.color))
    return part


def _tables(page: Page, request: TableRequest, xs: list[float]) -> list[PageTable]:
    level, upright = find_rules(page)
    if xs:
        upright = join_rules(upright.items + [Ruling(x, 0.0, page.height) for x in xs])
    if request.method == "lattice":
        return _ruled_tables(_cut_at(make_phrases(page.words, upright), xs), level, upright, page)
    if request.method == "stream":
        level = Rulings([])
    choose = request.method == "auto" and not xs
    found = locate_tables(page, []) if request.guess or choose else []
    if not request.guess:
        # Only rules, and in an area only a full grid of them, say where a table ends.
        framed = any(table.cells[0].frame is not None for table in found)
        ruled = not request.areas and any(table.method == "lattice" for table in found)
        found = found if framed or ruled else []
    if not found and (xs or not request.guess):
        phrases = make_phrases(page.words, upright)
        return [_one_table(phrases, level, xs, request.by_line)] if phrases else []
    for index, table in enumerate(found):
        if not choose or (request.by_line and table.method == "stream"):
            taken = {word for cell in table.cells for p in cell.phrases for word in p.words}
            phrases = make_phrases([word for word in page.words if word in taken], upright)
            found[index] = _one_table(phrases, level, xs, request.by_line)
    return found


def _ruled_tables(
    phrases: list[Phrase], level: Rulings, upright: Rulings, page: Page
) -> list[PageTable]:
    """Return the cells of every frame just as they are ruled. A form's box is a table of one."""
    tables = []
    for frame in find_frames(level, upright):
        inside, outside = phrases_in(frame.box, phrases)
        table = ruled_table(frame, inside)
        if inside and (len(table.cells) > 1 or _is_box(frame, page)):
            tables.append(table)
            phrases = outside
    return in_reading_order(tables)


def _is_box(frame: Frame, page: Page) -> bool:
    """Tell four sides from a corner, a margin's bar or the page's background."""
    return min(len(frame.level.items), len(frame.upright.items)) > 1 and not frame.is_edge_of(page)


def _one_table(phrases: list[Phrase], level: Rulings, xs: list[float], by_line: bool) -> PageTable:
    """Make one table of all the phrases."""
    strips = make_rows(_cut_at(phrases, xs))
    if not xs:
        attach_signs(strips)
    headed = not by_line or (not xs and bool(level.items))
    if xs:
        count, columns = headed * count_header_lines(strips, level), _given_columns(strips, xs)
    else:
        count, columns = find_header_and_columns(strips, level if headed else None)
    header, body = strips[:count], strips[count:]
    rows = group_rows(body, columns, level)
    if by_line and (xs or not is_ruled_by_row(rows, columns, level)):
        return assemble([], [[strip] for strip in strips], columns, Rulings([]), spans=False)
    return assemble(header, rows, columns, level)


def _given_columns(strips: list[Row], xs: list[float]) -> list[TableColumn]:
    left = min(xs[0], *[strip.left for strip in strips])
    right = max(xs[-1], *[strip.right for strip in strips])
    columns = [TableColumn(start, end) for start, end in pairwise([left, *xs, right])]
    for strip in strips:
        for phrase in strip.phrases:
            phrase.first = phrase.last = bisect_right(xs, anchor_of(phrase)[0])
            columns[phrase.first].count(phrase)
    return columns


def _cut_at(phrases: list[Phrase], xs: list[float]) -> list[Phrase]:
    """Cut phrases at each boundary that mostly falls between their words.

    One that mostly falls within words is crossed by text that overflows its cell.
    """
    for x in xs:
        cuts = {p: _word_after(p, x) for p in phrases if anchor_of(p)[0] < x < p.right}
        if 2 * sum(index > 0 for index in cuts.values()) > len(cuts):
            phrases = [
                part
                for phrase in phrases
                for part in (split_phrase(phrase, cuts[phrase]) if cuts.get(phrase) else [phrase])
            ]
    return phrases


def _word_after(phrase: Phrase, x: float) -> int:
    """Return the index of the word that follows the space at `x`, or 0 if no space is there."""
    for index, (before, word) in enumerate(pairwise(phrase.words), 1):
        if before.right - 1 <= x <= word.left + 1 and word.left > before.right + 0.1 * phrase.size:
            return index
    return 0

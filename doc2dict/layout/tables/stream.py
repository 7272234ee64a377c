"""Build unruled and partly ruled tables from the way their text lines up."""

from __future__ import annotations

from doc2dict.layout.phrases import MONEY
from doc2dict.layout.rows import Phrase, Row, make_rows
from doc2dict.layout.tables.blocks import find_blocks
from doc2dict.layout.tables.columns import find_columns, part_touching, place_phrases
from doc2dict.layout.tables.edge_lines import MARGIN, EdgeLines, closed_end, takes_tight_row
from doc2dict.layout.tables.evidence import weigh_table
from doc2dict.layout.tables.header_cells import header_cells, lowest_headings
from doc2dict.layout.tables.header_lines import count_header_lines
from doc2dict.layout.tables.lookalikes import CHART, SURE, is_chart, objection_to, ruled_out
from doc2dict.layout.tables.neighbours import part_neighbours
from doc2dict.layout.tables.phrases import attach_signs
from doc2dict.layout.tables.records import PageCell, PageTable, Rulings, TableColumn
from doc2dict.layout.tables.row_joining import group_rows, is_ruled_by_row
from doc2dict.model.geometry import Page
from doc2dict.model.lines import Refusal
from doc2dict.model.runs import Box
from doc2dict.weighing import Verdict

OFF_CENTRE = 3.0  # type sizes that a subheading may stray


def stream_tables(
    zone: list[Phrase], level: Rulings, upright: Rulings, page: Page, refused: list[Refusal]
) -> list[PageTable]:
    """Return the tables among the phrases of one zone of a page, and add to `refused`."""
    strips = make_rows(zone)
    attach_signs(strips)
    tables: list[PageTable] = []
    free = 0  # the first line that no table has taken
    for start, end in find_blocks(strips, level):
        end = closed_end(strips, start, end, level)
        if end - start == 1 and not _is_last_entry(strips[start], page):
            continue
        if start > free:
            above, first = strips[start - 1], strips[start]
            start -= _is_beside(above, first) or takes_tight_row(above, first)
        end += end < len(strips) and takes_tight_row(strips[end], strips[end - 1])
        part_touching(strips[start:end])
        count = count_header_lines(strips[start:end], level)
        header, body = strips[start : start + count], strips[start + count : end]
        columns = find_columns(body, lowest_headings(header, level))
        if len(columns) < 2:
            continue
        for index in range(start, end):
            place_phrases(strips[index], columns, index < start + count)
        if end - start > 1 and (parts := part_neighbours(strips[start:end], columns, level)):
            for part in parts:
                tables += stream_tables(part, level, upright, page, refused)
            free = end
            continue
        edges = EdgeLines(strips, columns, level, page.height)
        header, body = edges.with_lines_above(header, body, free, start)
        rows = group_rows(body, columns, level)
        below = edges.below(end, rows)
        if below:
            rows = group_rows(body + below, columns, level)
        if len(body) == 1 and not header:
            verdict = Verdict(SURE, (["is the last row of a ledger"], []))
        elif objection := objection_to(header, body, columns):
            verdict = ruled_out(objection)
        else:
            captioned = edges.is_captioned((header + body)[0], rows[-1][-1])
            verdict = weigh_table(header, rows, columns, level, upright, captioned)
        if verdict.score > 0:
            table = assemble(header, rows, columns, level)
            if not is_chart(table, page):
                table.verdict = verdict
                tables.append(table)
                free = end + len(below)
                continue
            verdict = ruled_out(CHART)
        refused.append(Refusal(page.number, _bounds(header + body + below), verdict))
    return tables


def _is_beside(strip: Row, row: Row) -> bool:
    """Tell the first line of a cell whose neighbours are centred on it."""
    within = row.left < strip.left and strip.right < row.right
    return within and strip.at(0).kind == "text" and strip.is_staggered(row)


def _is_last_entry(strip: Row, page: Page) -> bool:
    """Tell a row of a ledger that is all that is left for its last page."""
    if len(strip.phrases) < 3 or strip.top > MARGIN * page.height:
        return False
    figures = [phrase.ending() for phrase in strip.phrases if phrase.kind == "figure"]
    return len(figures) > 1 and any(map(MONEY.search, figures))


def _bounds(strips: list[Row]) -> Box:
    left = min(strip.left for strip in strips)
    right = max(strip.at(-1).right for strip in strips)
    return min(strip.top for strip in strips), left, strips[-1].bottom, right


def assemble(
    header: list[Row],
    rows: list[list[Row]],
    columns: list[TableColumn],
    level: Rulings,
    spans: bool = True,
) -> PageTable:
    """Put the phrases of the header and of each row into cells."""
    cells = header_cells(header, columns, level)
    number = max([cell.row + 1 for cell in cells], default=0)
    for row in rows:
        placed: list[PageCell | None] = [None] * len(columns)
        for strip in row:
            for phrase in strip.phrases:
                cell = placed[phrase.first]
                if cell is None:
                    cell = placed[phrase.first] = PageCell(number, phrase.first)
                cell.phrases.append(phrase)
        strip = row[0]
        if spans and len(row) == 1 and len(strip.phrases) == 1:
            _span_subheading(placed, strip.at(0), columns)
        cells += [cell for cell in placed if cell is not None]
        number += 1
    box = _bounds(header + [strip for row in rows for strip in row])
    return PageTable(box, cells, "lattice" if is_ruled_by_row(rows, columns, level) else "stream")


def _span_subheading(
    placed: list[PageCell | None], phrase: Phrase, columns: list[TableColumn]
) -> None:
    """A heading that is centred over the figures, in a row of its own, spans them all."""
    cell = placed[phrase.first]
    if cell is None or phrase.first == 0 or phrase.kind != "text" or len(columns) < 3:
        return
    offset = (columns[1].left + columns[-1].right - phrase.left - phrase.right) / 2
    if abs(offset) < OFF_CENTRE * phrase.size and columns[phrase.first].is_numeric():
        cell.column, cell.colspan = 1, len(columns) - 1

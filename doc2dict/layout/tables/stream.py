"""Build unruled and partly ruled tables from the way their text lines up."""

from __future__ import annotations

from doc2dict.layout.rows import Phrase, Row, make_rows
from doc2dict.layout.tables.assembly import assemble, bounds, find_header_and_columns
from doc2dict.layout.tables.blocks import find_blocks, is_enough, past_title, up_to_year
from doc2dict.layout.tables.edge_lines import MARGIN, EdgeLines, staggered_start, takes_tight_row
from doc2dict.layout.tables.evidence import weigh_table
from doc2dict.layout.tables.lookalikes import CHART, SURE, is_chart, objection_to, ruled_out
from doc2dict.layout.tables.neighbours import part_neighbours
from doc2dict.layout.tables.phrases import attach_signs
from doc2dict.layout.tables.records import PageTable, Rulings
from doc2dict.layout.tables.row_joining import group_rows
from doc2dict.layout.tables.seeds import cuts_paragraphs
from doc2dict.lexicon.amounts import MONEY
from doc2dict.model.geometry import Page
from doc2dict.model.lines import Refusal
from doc2dict.weighing import Verdict


def stream_tables(
    zone: list[Phrase],
    level: Rulings,
    upright: Rulings,
    page: Page,
    refused: list[Refusal],
    seed: Phrase | None = None,
) -> list[PageTable]:
    """Return the tables in one zone of a page, or only that at `seed`, and add to `refused`."""
    lines = make_rows(zone)
    attach_signs(lines)
    tables: list[PageTable] = []
    free = 0  # the first line that no table has taken
    for start, end in find_blocks(lines, level):
        if seed is not None and not lines[start].top < seed.baseline < lines[end - 1].bottom:
            continue
        if end - start == 1 and not is_enough(lines[start]):
            continue
        start = staggered_start(lines, max(start, free), end, free)
        start = up_to_year(lines, past_title(lines, start, end), free)
        start -= start > free and takes_tight_row(lines[start - 1], lines[start])
        end += end < len(lines) and takes_tight_row(lines[end], lines[end - 1])
        count, columns = find_header_and_columns(lines[start:end], level)
        if len(columns) < 2:
            continue
        if end - start > 1 and (parts := part_neighbours(lines[start:end], columns, level)):
            for part in parts:
                tables += stream_tables(part, level, upright, page, refused)
            free = end
            continue
        edges = EdgeLines(lines, start, end, columns, level)
        first = start + count  # of the body
        if title := edges.title_end(lines[start:first]):
            start += title
        elif (top := edges.top(free, lines[start:first])) < start:
            is_header = count or columns[lines[start - 1].at(0).first].is_numeric()
            start, first = top, first if is_header else top
        if start == first > free and edges.is_group_label(start - 1, page.height):
            start = first = start - 1
        end = edges.bottom(lines[first:end])
        header, body = lines[start:first], lines[first:end]
        rows = group_rows(body, columns, level)
        if len(rows) == 1 and not header and _is_last_entry(body, page):
            verdict = Verdict(SURE, (["is the last row of a ledger"], []))
        elif end - start == 1:
            continue
        elif objection := objection_to(header, body, columns):
            verdict = ruled_out(objection)
        elif seed is not None and cuts_paragraphs(rows):
            continue  # its zone is searched again, once the running text is set aside
        else:
            captioned = edges.is_captioned(start, end)
            verdict = weigh_table(header, rows, columns, level, upright, captioned)
        if verdict.score > 0:
            table = assemble(header, rows, columns, level, upright)
            if not is_chart(table, page):
                table.verdict = verdict
                tables.append(table)
                free = end
                continue
            verdict = ruled_out(CHART)
        refused.append(Refusal(page.number, bounds(header + body), verdict))
    return tables


def _is_last_entry(lines: list[Row], page: Page) -> bool:
    """Tell a row of a ledger that is all that is left for its last page."""
    phrases = [phrase for line in lines for phrase in line.phrases]
    if len(phrases) < 3 or lines[0].top > MARGIN * page.height:
        return False
    figures = [phrase.ending() for phrase in phrases if phrase.kind == "figure"]
    return len(figures) > 1 and any(map(MONEY.search, figures))

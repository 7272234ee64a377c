"""Write changes as a redline: one web page, with no scripts."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import groupby, takewhile
from string import Template

from doc2dict.comparison.changes import STATUSES, Change, Edit
from doc2dict.comparison.passages import CELL_BORDER, WORD, Spot
from doc2dict.comparison.reports import NOTES, exchanges, facts, label
from doc2dict.model.blocks import Block
from doc2dict.model.cells import Grid
from doc2dict.writers.escaping import one_line, without_controls

FILTER = "<label class={0}><input type=checkbox id=show-{0} checked> <b>{0}</b> {1}</label>"
DEEPEST = 12  # levels of the outline

Line = tuple[Block, int]  # a paragraph, or a row of a table
Piece = tuple[Spot, str]  # some words as HTML, and where they are printed


def to_html(title: str, summary: str, sections: list[Change]) -> str:
    statuses = [change.status for change in sections]
    filters = [FILTER.format(status, statuses.count(status)) for status in STATUSES]
    children: dict[int | None, list[int]] = {}
    for at, change in enumerate(sections):
        children.setdefault(change.parent, []).append(at)
    folder = files("doc2dict.comparison")
    page = Template(folder.joinpath("redline.html").read_text(encoding="utf-8")).substitute(
        title=escape(one_line(title)),
        summary=escape(summary.partition(";")[0]),
        filters="\n".join(filters),
        outline=outline(sections, children, None, 0),
        sections="\n".join([section_html(sections, at) for at in range(len(sections))]),
    )
    return without_controls(page)


def badge(change: Change) -> str:
    """A status is of a section's own text, and "unchanged" would hide changed subsections."""
    is_above = change.status == "unchanged" and change.total_similarity < 1
    return f"<b>{'changes below' if is_above else change.status}</b>"


def outline(
    sections: list[Change], children: dict[int | None, list[int]], parent: int | None, depth: int
) -> str:
    rows = []
    for at in children.get(parent, []):
        status, title = sections[at].status, escape(label(sections[at]))
        row = f'<a href="#s{at}" class="{status}" title="{title}">{badge(sections[at])} {title}</a>'
        if at in children and depth < DEEPEST:
            inner = outline(sections, children, at, depth + 1)
            row = f"<details{' open' * (depth < 2)}><summary>{row}</summary>{inner}</details>"
        rows.append(row)
    return "\n".join(rows)


def section_html(sections: list[Change], at: int) -> str:
    change = sections[at]
    lines = merged_lines(sections, at)
    # The heading is shown once, with its own edits.
    heading = list(takewhile(lambda line: line[0].kind == "heading", lines))
    title = " ".join([text_html(lines.pop(line)) for line in heading]) or escape(label(change))
    notes = [escape(facts(change))] + [
        f'{how}: <a href="#s{other}">{escape(label(sections[other]))}</a>'
        for how, other in exchanges(change)
    ]
    shown = " open" * any(edit.kind != "same" for edit in change.edits)
    body, new = [], {spot.block for spot in change.spots[1]}
    for is_table, group in groupby(lines.items(), key=lambda item: is_row(item[0])):
        if is_table:
            body.append(tables_html(list(group), new))
        else:
            body += [f'<p dir="auto">{text_html(pieces)}</p>' for _, pieces in group]
    return (
        f'<details id="s{at}" class="{change.status}"{shown}><summary>{badge(change)} '
        f"{title}{''.join([f'<small>{note}</small>' for note in notes if note])}</summary>"
        f"{''.join(body)}</details>"
    )


def pieces_of(text: str, spots: Iterator[Spot]) -> list[Piece]:
    """Cut a text where its paragraph or its cell changes."""
    placed = zip(WORD.findall(text), spots, strict=False)
    pieces = []
    for spot, group in groupby(placed, key=lambda word: word[1]):
        own = "".join([word for word, _ in group])
        if spot.column is not None:
            own = f" {own}".removesuffix(CELL_BORDER)
        pieces.append((spot, escape(own.strip())))
    return pieces


def merged_lines(sections: list[Change], at: int) -> dict[Line, list[Piece]]:
    """Lay out the new version, with the old words put in. A line that is all gone stays a line."""
    old_spots, new_spots = map(iter, sections[at].spots)
    edits = [
        (edit, pieces_of(edit.old, old_spots), pieces_of(edit.new, new_spots))
        for edit in sections[at].edits
    ]
    kept = [(old, new) for edit, old, new in edits if edit.kind == "same" and old and new]
    lines: dict[Line, list[Piece]] = {}
    waiting: dict[Line, list[Piece]] = {}  # old words that open a line which is yet to come
    passed = 0
    for edit, old, new in edits:
        passed += bool(edit.kind == "same" and old and new)
        # The old lines that go on in the unchanged text on either side, and what they became.
        homes = {was[0][0][:2]: now[0][0][:2] for was, now in kept[passed : passed + 1]}
        homes |= {was[-1][0][:2]: now[-1][0][:2] for was, now in kept[passed - 1 : passed]}
        for spot, words in old if edit.kind != "same" else []:
            home = homes.get(spot[:2], spot[:2])
            holder = lines if home in lines or spot[:2] not in homes else waiting
            holder.setdefault(home, []).append((spot, marked(words, "del", edit, sections, at)))
        for spot, words in new:
            line = lines.setdefault(spot[:2], waiting.pop(spot[:2], []))
            line.append((spot, marked(words, "ins", edit, sections, at)))
    return {line: lines[line] for line in with_whole_tables(list(lines))}


def with_whole_tables(lines: list[Line]) -> list[Line]:
    """Put a removed paragraph after the table that it would cut in two."""
    ends = {line[0]: at for at, line in enumerate(lines) if is_row(line)}
    ranks, end = {}, 0
    for at, line in enumerate(lines):
        end = max(end, ends[line[0]] if is_row(line) else at)
        ranks[line] = (at, 0) if is_row(line) else (end, 1)
    return sorted(lines, key=ranks.__getitem__)


def marked(words: str, tag: str, edit: Edit, sections: list[Change], at: int) -> str:
    if edit.kind == "same" or not words:
        return words
    if edit.elsewhere is None:
        return f"<{tag}>{words}</{tag}>"
    place = "this section" if edit.elsewhere == at else label(sections[edit.elsewhere])
    note = escape(f"{NOTES[edit.kind][tag == 'ins']}. See: {place}")
    return f'<{tag} class="shifted" title="{note}">{words}</{tag}>'


def text_html(pieces: list[Piece]) -> str:
    return " ".join([words for _, words in pieces if words])


def is_row(line: Line) -> bool:
    block, row = line
    return block.table is not None and 0 <= row < len(block.table.rows)


def tables_html(rows: list[tuple[Line, list[Piece]]], new: set[Block]) -> str:
    """A removed row goes into the table of the new version that it stands beside."""
    tables: list[list[str]] = [[]]
    last: dict[bool, Block] = {}  # of each version
    for (block, row), pieces in rows:
        if last.setdefault(block in new, block) is not block:
            tables.append([])
            last = {block in new: block}
        if block.table is not None:
            tables[-1].append(row_html(block.table, row, pieces))
    return "".join([f"<figure><table>{''.join(own)}</table></figure>" for own in tables])


def row_html(grid: Grid, row: int, pieces: list[Piece]) -> str:
    spans = {cell.first: range(cell.first, cell.last + 1) for cell in grid.rows[row]}
    inner = {column: first for first, span in spans.items() for column in span[1:]}
    cells: dict[int, list[Piece]] = {at: [] for at in range(grid.width) if at not in inner}
    for piece in pieces:
        column = min(piece[0].column or 0, grid.width - 1)
        cells[inner.get(column, column)].append(piece)
    tag, html = "th" if row < grid.header_rows else "td", []
    for column, own in cells.items():
        span = len(spans.get(column, ()))
        html.append(f"<{tag}{f' colspan={span}' * (span > 1)}>{text_html(own)}</{tag}>")
    return f"<tr>{''.join(html)}</tr>"

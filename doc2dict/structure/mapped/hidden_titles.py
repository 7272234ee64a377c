"""Give a line of its own to a heading that hides in a table's row or in another's paragraph."""

from __future__ import annotations

from copy import copy

from doc2dict.grids.splice import slice_rows
from doc2dict.lexicon.sentences import NIL_ANSWER, letters
from doc2dict.mappings.rules import Mapping
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, Style, slice_runs
from doc2dict.structure.cutting import row_text
from doc2dict.structure.headings.titles import SEPARATORS
from doc2dict.structure.mapped.matching import standardize
from doc2dict.structure.records import Heading

MOST_HEADINGS = 2  # a table with more such rows is an index of the items
COMPARED = 12  # letters of label and caption that tell one item from another


def free_headings(lines: list[Line], titles: list[Heading], mapping: Mapping, body: Style) -> bool:
    """Split the lines that hide a heading of the mapping, in place. Tell if there were any."""
    pieces: dict[Line, list[Line]] = {}
    if mapping.captions:
        pieces |= table_items(lines, titles, mapping, body) | items_after_parts(titles, mapping)
    if any(rule.sequence == "consecutive" for rule in mapping.rules):
        pieces |= first_clauses(titles)
    if pieces:
        lines[:] = [piece for line in lines for piece in pieces.get(line, [line])]
    return bool(pieces)


def first_clauses(titles: list[Heading]) -> dict[Line, list[Line]]:
    """Part "Section 3. Waivers. (a) Each party…" before its "(a)"."""
    pieces: dict[Line, list[Line]] = {}
    for title in titles:
        line = title.line
        if title.number is not None and line.text.startswith((" (a) ", " (i) "), title.cut):
            pieces[line] = cut_at_space(line, title.cut)
    return pieces


def items_after_parts(titles: list[Heading], mapping: Mapping) -> dict[Line, list[Line]]:
    """Part "PART I. ITEM 1. BUSINESS" before its item, if that stands nowhere else."""
    pieces: dict[Line, list[Line]] = {}
    known: set[str] = set()
    for title in titles:
        if title.number is not None and title.number.kind == "part" and title.look.emphatic:
            at = title.title.lower().find(" item ")
            if at > 0 and has_caption(title.title[at + 1 :], mapping):
                known = known or openings(titles)
                if letters(title.title[at:])[:COMPARED] not in known:
                    pieces[title.line] = cut_at_space(title.line, at)
    return pieces


def cut_at_space(line: Line, at: int) -> list[Line]:
    rest = copy(line)
    rest.text, rest.runs = line.text[at + 1 :], slice_runs(line.runs, at + 1, len(line.text))
    line.text, line.runs = line.text[:at], slice_runs(line.runs, 0, at)
    return [line, rest]


def openings(titles: list[Heading]) -> set[str]:
    return {letters(title.title)[:COMPARED] for title in titles if title.number is not None}


def table_items(
    lines: list[Line], titles: list[Heading], mapping: Mapping, body: Style
) -> dict[Line, list[Line]]:
    """Part each table at the rows that are items which stand nowhere else."""
    pieces: dict[Line, list[Line]] = {}
    known: set[str] = set()
    for line in lines:
        if line.table is not None and not line.role:
            rows = heading_rows(line.table, mapping)
            if rows and (len(rows) <= MOST_HEADINGS or are_answered(line.table, rows)):
                known = known or openings(titles)
                rows = {at: row for at, row in rows.items() if letters(row)[:COMPARED] not in known}
                if rows:
                    pieces[line] = split(line, rows, body)
    return pieces


def are_answered(table: Grid, rows: dict[int, str]) -> bool:
    """Tell items that say "None" in their last cell from an index, which says where they are."""
    return all(NIL_ANSWER.fullmatch(table.data[at][-1]) for at in rows)


def heading_rows(table: Grid, mapping: Mapping) -> dict[int, str]:
    found = {}
    row: list[str]
    for at, row in enumerate(table.data):
        if row[0].startswith(("Item", "ITEM")):
            text = row_text([row])
            below = table.data[at + 1][0] if at + 1 < len(table.data) else ""
            captioned = has_caption(text, mapping) or has_caption(f"{row[0]} {below}", mapping)
            if captioned and text[-1].isdigit():
                return {}  # an index, which gives pages
            if captioned:
                found[at] = text
    return found


def has_caption(text: str, mapping: Mapping) -> bool:
    for rule in mapping.rules:
        if match := rule.pattern.match(text.lower()):
            caption = text[match.end() :].lstrip(SEPARATORS)
            return mapping.has_caption(standardize(rule, match)[0], caption)
    return False


def split(line: Line, rows: dict[int, str], body: Style) -> list[Line]:
    table = line.table
    assert table is not None
    pieces: list[Line] = []
    start = 0
    for end in [*rows, len(table.data)]:
        if start < end:
            pieces.append(Line("", [], line.page))
            pieces[-1].table = slice_rows(table, start, end)
        if end in rows:
            pieces.append(Line(rows[end], [Run(rows[end], Style(body.size, bold=True))], line.page))
        start = end + 1
    for piece in pieces:
        piece.box = line.box
    pieces[0].anchors = line.anchors
    return pieces

"""Give a line of its own to a heading that hides in a table's row or in another's paragraph."""

from __future__ import annotations

import re
from copy import copy

import cython

from doc2dict.grids.splice import replace_rows, slice_rows
from doc2dict.lexicon.sentences import NIL_ANSWER, letters
from doc2dict.mappings.rules import Mapping
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, Style, fit_runs, slice_runs
from doc2dict.patterns import lazy
from doc2dict.structure.cutting import row_text
from doc2dict.structure.headings.titles import SEPARATORS, SHORT
from doc2dict.structure.mapped.financial import (
    NEAR_PAGES,
    STATEMENT,
    kind_of_title,
)
from doc2dict.structure.mapped.matching import standardize
from doc2dict.structure.mapped.survey import LONGEST_TITLE, PAGE_TOP, with_cues
from doc2dict.structure.records import Heading
from doc2dict.structure.roles import give_role

MOST_HEADINGS = 2  # a table with more such rows is an index of the items
COMPARED = 12  # letters of label and caption that tell one item from another
LIST_REACH = 30  # lines: items further apart are not of one list
WIDEST = 3  # columns: a label, a caption and an answer
TITLE_ROWS = 3
SPLIT_LABEL = lazy(
    r"(i ?t ?e ?m|p ?a ?r ?t) (1 \d(?=[.:])|i (?:ii?|v)$|\w+)|(s ?i ?g ?natures?)$", re.IGNORECASE
)


def free_headings(lines: list[Line], titles: list[Heading], mapping: Mapping, body: Style) -> bool:
    """Split the lines that hide a heading of the mapping, in place. Tell if there were any."""
    pieces: dict[Line, list[Line]] = {}
    mended = bool(mapping.captions) and mend_labels(titles, mapping)
    if "statement" in mapping.titles:
        pieces |= statement_titles(lines, mapping, body)
    if mapping.captions:
        pieces |= table_items(lines, titles, mapping, body) | items_after_parts(titles, mapping)
        pieces |= items_over_lists(lines, mapping)
    if any(rule.sequence == "consecutive" for rule in mapping.rules):
        pieces |= first_clauses(titles)
    if pieces:
        lines[:] = [piece for line in lines for piece in pieces.get(line, [line])]
    return mended or bool(pieces)


def mend_labels(titles: list[Heading], mapping: Mapping) -> bool:
    """Close the gap that a link's target leaves in a label: "I TEM 8". Tell if there was one."""
    mended = False
    for title in titles:
        line = title.line
        if line.text[0] in "IPS" and (label := SPLIT_LABEL.match(line.text)):
            words = [word.replace(" ", "") for word in label.groups() if word]
            text = " ".join(words) + line.text[label.end() :]
            if text != line.text and any(rule.pattern.match(text) for rule in mapping.rules):
                line.text, line.runs = text, fit_runs(line.runs, text)
                mended = True
    return mended


def items_over_lists(lines: list[Line], mapping: Mapping) -> dict[Line, list[Line]]:
    """Take back the only item of a contents list, if it has no page: it heads the list."""
    freed: dict[Line, list[Line]] = {}
    at: cython.Py_ssize_t
    entries = [at for at in range(len(lines)) if lines[at].role == "contents"]
    labelled = [at for at in entries if lines[at].text.startswith(("Item", "ITEM"))]
    for position, at in enumerate(labelled):
        line, near = lines[at], labelled[max(position - 1, 0) : position + 2]
        alone = sum([abs(i - at) <= LIST_REACH and lines[i].page == line.page for i in near]) == 1
        if alone and has_caption(line.text, mapping) and not line.text[-1].isdigit():
            part = [above for above in lines[at - 1 : at] if above.text.lower().startswith("part ")]
            for heading in (*part, line):
                give_role(heading, "", "")
            freed[line] = [line]
    return freed


def names_any(mapping: Mapping, texts: list[str], kind: str) -> bool:
    short = [text for text in texts if len(text) < LONGEST_TITLE]
    return any(kind_of_title(mapping, short[at]) == kind for at in with_cues(mapping, short))


def statement_titles(lines: list[Line], mapping: Mapping, body: Style) -> dict[Line, list[Line]]:
    """Lift the titles out of statements that open their pages and hold them in their first cell."""
    cells: list[tuple[int, Grid, int]] = []
    texts: list[str] = []
    at: cython.Py_ssize_t
    for at in range(len(lines)):
        table = lines[at].table
        if table is not None and not lines[at].role and opens_page(lines, at):
            for row in range(min(len(table.data) - 1, TITLE_ROWS)):
                cells.append((at, table, row))
                texts.append(table.data[row][0])
    found: dict[int, tuple[Line, Grid, int]] = {}  # by page
    for cued in with_cues(mapping, texts):
        at, table, row = cells[cued]
        above = [line.text for line in lines_above(lines, at)]
        if kind_of_title(mapping, texts[cued]) == STATEMENT and not names_any(
            mapping, above, STATEMENT
        ):
            found.setdefault(lines[at].page, (lines[at], table, row))
    pieces: dict[Line, list[Line]] = {}
    for line, table, at in found.values():
        if any(0 < abs(page - line.page) <= NEAR_PAGES for page in found):
            texts = [row[0] for row in table.data[: at + 1] if row[0]]
            pieces[line] = [*(title_line(text, line, body) for text in dict.fromkeys(texts)), line]
            pieces[line][0].anchors, line.anchors = line.anchors, ()
            tops = [[cell for cell in row if cell.first] for row in table.rows[: at + 1]]
            replace_rows(table, tops + table.rows[at + 1 :])
    return pieces


@cython.cfunc
def lines_above(lines: list[Line], at: cython.Py_ssize_t) -> list[Line]:
    near: list[Line] = lines[max(at - 2 * PAGE_TOP, 0) : at]
    return [line for line in near if line.last_page == lines[at].page and not line.role]


@cython.cfunc
def opens_page(lines: list[Line], at: cython.Py_ssize_t) -> cython.bint:
    return not [line for line in lines_above(lines, at) if line.table or len(line.text) > SHORT]


def title_line(text: str, table: Line, body: Style) -> Line:
    line = beside(table)
    line.text, line.runs = text, [Run(text, Style(body.size, bold=True))]
    return line


def beside(table: Line) -> Line:
    """Return an empty line in the place of a table."""
    line = Line("", [], table.page)
    line.box, line.printed_page = table.box, table.printed_page
    line.start, line.end = table.start, table.end
    return line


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
    cover = titles[0].line.page if titles and titles[0].line.page < titles[-1].line.page - 1 else 0
    numbered = [title for title in titles if title.number and title.line.page != cover]
    plain = not any(title.look.emphatic for title in numbered)
    return {
        letters(t.title)[:COMPARED] for t in numbered if plain or t.look.emphatic or t.look.caps
    }


def table_items(
    lines: list[Line], titles: list[Heading], mapping: Mapping, body: Style
) -> dict[Line, list[Line]]:
    """Part each table at the rows that are items which stand nowhere else."""
    pieces: dict[Line, list[Line]] = {}
    known: set[str] = set()
    for line in lines:
        # Only a table that was inferred from a page's layout can take in a heading among figures.
        table = line.table
        if table and (table.width <= WIDEST or line.box) and line.role in ("", "contents"):
            rows = heading_rows(table, mapping)
            if rows and (len(rows) <= MOST_HEADINGS or are_answered(table, rows)):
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
    at: cython.Py_ssize_t
    for at in range(len(table.data)):
        row: list[str] = table.data[at]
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
            pieces.append(beside(line))
            give_role(pieces[-1], line.role, line.rule)
            pieces[-1].table = slice_rows(table, start, end)
        if end in rows:
            pieces.append(title_line(rows[end], line, body))
        start = end + 1
    pieces[0].anchors = line.anchors
    return pieces

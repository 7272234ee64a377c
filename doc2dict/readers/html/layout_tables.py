"""Tell the rows that hold data from those that only lay out text, and make lines of both.

A row is of one of these kinds: "figures" (a label and amounts), "words" (several cells of text),
"marked" (a bullet or a number, and its text) or "single" (one cell).
"""

from __future__ import annotations

import cython

from doc2dict.grids.repair import build_grid
from doc2dict.grids.splice import append_rows
from doc2dict.lexicon import markers
from doc2dict.lexicon.amounts import kind_of
from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.patterns import lazy
from doc2dict.readers.html.cascade import width_of
from doc2dict.readers.html.flow import can_join, join
from doc2dict.readers.html.tables import Row, Table

_DIVISION = r"(?i:items?|part|section|article|note|§) ?(?i:no\. ?)?[\dIVX]"
DIVISION = lazy(_DIVISION)
ITEM = lazy(r"(?i)items? ?\d")
# A marker, or a label such as "Item 5.02".
MARKER = lazy(
    rf"{markers.HANGING.pattern}|{_DIVISION}[\w.()]{{0,8}}(?: (?:and|&) \w{{1,3}}\.?)? ?[-–—:.]?"
)
NOTE_MARK = lazy(rf"(?:{markers.NOTE_MARK}|[#+]{{1,4}})(?!\S*\d)")
LONGEST_MARKER = cython.declare(cython.int, 20)  # all these lengths are in characters
LONGEST_LABEL = cython.declare(cython.int, 160)  # a row with more, in one cell, is prose
LONGEST_CELL = cython.declare(cython.int, 1000)  # a cell with more is a column of the page
MOST_PROSE = cython.declare(cython.double, 0.6)  # the share of a data table's text
FEWEST_CONTENTS = cython.declare(cython.int, 6)  # entries of a contents list without page numbers
MOST_TITLES = cython.declare(cython.int, 20)  # rows
BLANK_LINE = cython.declare(cython.double, 10.0)  # points
LONGEST_ICON = cython.declare(cython.int, 20)  # characters of its `alt`
NO_NAME = lazy(r"(?i).*\.(?:gif|jpe?g|png|svg|webp|bmp)|(?:logo|image|graphic|picture|icon)\b.*")
MARKER_WIDTH = cython.declare(cython.double, 24.0)  # points, for a cell that states no width


def add_table(table: Table, above: Table | None, lines: list[Line]) -> None:
    """Add a finished table to the lines, as a grid, as lines of text, or as some of each."""
    rows: list[Row] = table.rows + table.foot
    for row in rows:
        row.kind = _kind(row)
    if above is not None and rows and lines and _is_header_of(above, table, rows, lines):
        del lines[above.start :]
        for row in above.rows:
            for cell in row.cells:
                cell.row -= above.rows[-1].cells[-1].row + 1
        rows = above.rows + rows
    table.start = len(lines)
    _add_rows(rows, table, lines)
    if above is not None and len(lines) > table.start > 0 and _is_next_row(above, table, lines):
        upper, lower = lines[table.start - 1], lines.pop(table.start)
        assert upper.table is not None and lower.table is not None
        append_rows(upper.table, lower.table)
        upper.anchors += lower.anchors
        table.start -= 1
    table.last = lines[-1] if len(lines) > table.start else None


@cython.cfunc
def _is_header_of(above: Table, table: Table, rows: list[Row], lines: list[Line]) -> cython.bint:
    """Some generators put the header in a table of its own, directly over that of the figures."""
    if above.last is not lines[-1] or above.width != table.width or above.foot or table.layout:
        return False
    if not 0 <= len(lines) - above.start <= len(above.rows) <= MOST_TITLES:
        return False
    head: list[Row] = above.rows
    data = [row for row in rows if _is_data(row)]
    if not data or not _has_amount(data[0]) or data[0].contents[0][0].page != lines[-1].page:
        return False
    for row in head:
        if row.nests or _has_amount(row):
            return False
    return _is_data(head[-1]) and (head[-1].cells[0].column > 0 or _is_header(head[-1]))


@cython.cfunc
def _is_next_row(above: Table, table: Table, lines: list[Line]) -> cython.bint:
    """Some generators write each row as a table of its own, with nothing between them."""
    upper, lower = lines[table.start - 1], lines[table.start]
    if len(above.rows) != 1 or len(table.rows) != 1 or above.last is not upper:
        return False
    if upper.table is None or lower.table is None or upper.table.width != lower.table.width:
        return False
    return above.width == table.width and upper.page == lower.page and lower.gap < BLANK_LINE


@cython.cfunc
def _has_amount(row: Row) -> cython.bint:
    return "amount" in [cell.kind for cell in row.cells]


@cython.cfunc
def _add_rows(rows: list[Row], table: Table, lines: list[Line]) -> None:
    if table.layout:
        _add_text(rows, table, lines)
    elif not _holds_sections(rows):
        _add_part(rows, table, lines)
    else:
        part: list[Row] = []
        for row in rows:
            if _is_prose(row) or (not _is_data(row) and DIVISION.match(_opening(row))):
                _add_part(part, table, lines)
                _add_text([row], table, lines)
                part = []
            else:
                part.append(row)
        _add_part(part, table, lines)


@cython.cfunc
def _kind(row: Row) -> str:
    cells: list[Cell] = row.cells
    shown: cython.int = 0
    figures: cython.bint = False
    for cell in cells:
        if cell.text:
            figures = figures or (shown > 0 and cell.kind != "text")
            shown += 1
    if figures:
        return "figures"
    if shown < 2:
        return "single"
    if _repeats_bullet(cells):
        return "marked"
    for cell in cells[:-1]:
        if cell.text and (cell.header or not _is_marker(cell.text)):
            return "words"
    return "marked"


@cython.cfunc
def _is_marker(text: str) -> cython.bint:
    return len(text) <= LONGEST_MARKER and MARKER.fullmatch(text) is not None


@cython.cfunc
def _repeats_bullet(cells: list[Cell]) -> cython.bint:
    """Is it a bulleted list that is set in columns?"""
    return (
        len(cells) > 3 and cells[0].text in ("•", "●", "▪", "·") and cells[2].text == cells[0].text
    )


@cython.cfunc
def _is_data(row: Row) -> cython.bint:
    return row.kind == "figures" or row.kind == "words"


@cython.cfunc
def _opening(row: Row) -> str:
    cell: Cell = row.cells[0]
    return cell.text


@cython.cfunc
def _is_prose(row: Row) -> cython.bint:
    """Does the row hold a paragraph, a heading, a whole table, or the columns of a page?"""
    if row.kind == "figures" or (row.length <= LONGEST_LABEL and not row.nests):
        return False
    if row.kind == "words":
        return row.nests or (row.length > LONGEST_CELL and len(row.contents[0]) > 2)
    # A list of exhibits has long rows too, but numbers them 10.1, 10.2 and so on.
    return row.nests or row.kind == "single" or not _opening(row)[-1:].isdigit()


@cython.cfunc
def _holds_sections(rows: list[Row]) -> cython.bint:
    """Is the table a frame for the text, with perhaps some tables of data among it?"""
    prose: cython.Py_ssize_t = 0
    total: cython.Py_ssize_t = 0
    figures: cython.Py_ssize_t = 0
    nests: cython.bint = False
    for row in rows:
        total += row.length
        figures += row.kind == "figures"
        if _is_prose(row):
            prose += row.length
            nests = nests or row.nests
    if not rows or (len(rows) > 1 and _is_header(rows[0])):
        return False
    return prose > MOST_PROSE * total or (nests and figures * 3 < len(rows)) or _has_items(rows)


@cython.cfunc
def _has_items(rows: list[Row]) -> cython.bint:
    """Are an item's heading and its data in one table? In a contents list, the items are data."""
    if not [row for row in rows if not _is_data(row) and ITEM.match(_opening(row))]:
        return False
    data = [row for row in rows if _is_data(row)]
    return bool(data) and not _lists_divisions(data)


@cython.cfunc
def _lists_divisions(data: list[Row]) -> cython.bint:
    return any(map(DIVISION.match, [_opening(row) for row in data]))


@cython.cfunc
def _is_header(row: Row) -> cython.bint:
    cell: Cell
    for cell in row.cells:
        if not (cell.header or cell.bold) or len(cell.text) > LONGEST_LABEL:
            return False
    return _is_data(row)


@cython.cfunc
def _add_part(rows: list[Row], table: Table, lines: list[Line]) -> None:
    """Add rows as one grid, but for the titles above it and the notes below, or else as text."""
    data: list[Row] = [row for row in rows if _is_data(row)]
    if not _make_a_grid(rows, data):
        _add_text(rows, table, lines)
        return
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = len(rows)
    if data:
        start, end = _count_titles(rows, data, table.width), end - _count_notes(rows, data)
    _add_text(rows[:start], table, lines)
    _add_grid(rows[start:end], lines)
    _add_text(rows[end:], table, lines)


@cython.cfunc
def _make_a_grid(rows: list[Row], data: list[Row]) -> cython.bint:
    if len(data) > 1:
        return True
    if not data:
        if len(rows) < FEWEST_CONTENTS or max([row.length for row in rows]) > LONGEST_LABEL:
            return False
        entries = [row for row in rows if row.kind == "marked" and DIVISION.match(_opening(row))]
        return len(entries) >= FEWEST_CONTENTS and len(entries) * 3 > len(rows) * 2
    row = data[0]
    if row.kind == "figures":  # a footer has one number, and no currency sign
        kinds = [cell.kind for cell in row.cells[1:]]
        return kinds.count("amount") + kinds.count("opener") + kinds.count("nil") > 1 or (
            len(rows) > 1 and (row is not rows[0] or _is_header(row))
        )
    if _opening(row).isdigit() and "marked" in [other.kind for other in rows]:
        return True  # a numbered list of exhibits, say, in which "104" follows "99.1"
    # One row of words is a header if numbered rows follow, or if cells stand under each other.
    below: list[Row] = rows[rows.index(row) + 1 :]
    return "marked" in [other.kind for other in below] or (bool(below) and _is_header(row))


@cython.cfunc
def _count_titles(rows: list[Row], data: list[Row], width: cython.int) -> cython.int:
    """Count the rows at the top that are headings or prose, and no part of the header."""
    count: cython.int = 0
    index: cython.int
    for index in range(min(rows.index(data[0]), MOST_TITLES)):
        row = rows[index]
        cell: Cell = row.cells[0]
        line: Line = row.contents[0][0]
        if DIVISION.match(cell.text):
            if _lists_divisions(data):
                break  # a contents list
        elif cell.column > 0 and row.length <= LONGEST_LABEL:
            break
        elif not (_is_prose(row) or (line.align == "center" and cell.colspan >= width)):
            continue
        count = index + 1
    return count


@cython.cfunc
def _count_notes(rows: list[Row], data: list[Row]) -> cython.int:
    """Count the rows at the bottom that are footnotes or prose."""
    if len(data) < 2 and data[0].kind != "figures":
        return 0
    last: cython.Py_ssize_t = rows.index(data[-1])
    index: cython.Py_ssize_t
    for index in range(last + 1, len(rows)):
        row = rows[index]
        line: Line = row.contents[0][0]
        run: Run | None = line.runs[0] if line.runs else None
        if NOTE_MARK.match(line.text) or (run is not None and run.style.script > 0):
            if not NOTE_MARK.match(_opening(data[-1])):
                return len(rows) - index
        elif row.kind == "single" and _is_prose(row) and data[-1].kind == "figures":
            return len(rows) - index
    return 0


@cython.cfunc
def _add_text(rows: list[Row], table: Table, lines: list[Line]) -> None:
    """Add each row as a line, or as several where its cells hold paragraphs."""
    own: list[Line]
    for row in rows:
        indent: float = table.indent
        for attributes in row.before:
            indent += width_of(attributes)
        bullet = _opening(row) if _repeats_bullet(row.cells) else None
        label: Line | None = None
        cell: Cell
        for cell in row.cells[len(row.contents) :]:
            line = Line(cell.text, cell.runs, row.contents[0][0].page)
            line.start, line.end = cell.start, cell.end
            row.contents.append([line])
        for own in row.contents:
            for line in own:
                line.indent += indent
            first = own[0]
            if label is not None and first.text != bullet and _leads_in(label, first):
                join(label, first)
                lines += own[1:]
            else:
                label = first
                lines += own
            if len(own) > 1 or len(label.text) > LONGEST_LABEL:
                label = None
            if bullet is None:
                indent += MARKER_WIDTH


@cython.cfunc
def _leads_in(label: Line, line: Line) -> cython.bint:
    """A declared heading takes its number from the cell before it, and nothing else."""
    if label.declared_level != line.declared_level and not _is_marker(label.text):
        return False
    return bool(can_join(label, line))


@cython.cfunc
def _add_grid(rows: list[Row], lines: list[Line]) -> None:
    """Add the rows as a table, and after it the images and tables that its cells hold."""
    first: Line = rows[0].contents[0][0]
    cells: list[Cell] = []
    anchors: list[str] = []
    held: list[Line] = []
    own: list[Line]
    at: cython.Py_ssize_t
    for row in rows:
        cells += row.cells
        for at in range(len(row.contents)):
            cell: Cell = row.cells[at]
            own = row.contents[at]
            if not cell.text and _name_icon(cell, own):
                continue
            for line in own:
                if not line.text:
                    held.append(line)
                elif line.anchors:
                    anchors += line.anchors
    table = Line("", [], first.page)
    table.table, table.anchors = build_grid(cells), tuple(anchors)
    table.gap, table.hint, table.list_level = first.gap, first.hint, first.list_level
    lines.append(table)
    for line in held:
        line.page = first.page
    lines += held


@cython.cfunc
def _name_icon(cell: Cell, lines: list[Line]) -> cython.bint:
    """A picture with a short name, alone in its cell, is that cell's value: a tick or a cross."""
    names = [line.image.alt if line.image is not None else "" for line in lines]
    for name in names:
        if not 0 < len(name) <= LONGEST_ICON or NO_NAME.fullmatch(name):
            return False
    cell.text = " ".join(names)
    cell.kind = kind_of(cell.text)
    return True

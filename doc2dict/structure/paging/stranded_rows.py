"""Give a table the rows that a page break parted from it, going by where its columns stand."""

from __future__ import annotations

from doc2dict.grids.continuation import in_places_of
from doc2dict.grids.splice import insert_rows
from doc2dict.lexicon.amounts import FIGURE, SIGNS
from doc2dict.lexicon.dates import YEAR
from doc2dict.model.cells import Grid, grid_of
from doc2dict.model.lines import Line
from doc2dict.patterns import lazy
from doc2dict.structure.roles import give_role

INSET = 30.0  # points by which a heading that is centred on its column may end before it
LABEL_GAP = 1.5  # heights of the label
FEWEST_COLUMNS = 3  # a sentence may end in one figure, but hardly in two with nothing between
MOST_STRANDED = 6  # lines; more would have been found as a table
LONGEST_ROW = 200  # characters

_VALUE = lazy(rf"{FIGURE}|[{SIGNS}]?[-–—]{{1,3}}")
_AFTER_SIGN = lazy(rf"(?<=[{SIGNS}]) ")
_YEAR = lazy(YEAR)


def adopt_stranded_rows(lines: list[Line]) -> None:
    """Give a table without a header the rows that a page break left above it as text.

    On its own page, a header or a row is too little to be a table, and the label of a group of
    rows looks like a heading. `lines` come without the pages' furniture.
    """
    for at, line in enumerate(lines):
        grid = line.table
        if grid is None or grid.header_rows or len(grid.extents) < FEWEST_COLUMNS:
            continue
        above = lines[max(at - MOST_STRANDED, 0) : at]
        # Nothing but one label may stand above the table on its own page.
        if line.page - 1 not in [before.last_page for before in above[-2:]]:
            continue
        if _is_running_head(above[-1], line):
            continue
        rows = _stranded_rows(above, grid, line.page)
        for stranded in lines[at - len(rows) : at]:
            give_role(stranded, "joined", "stranded_row")
        insert_rows(grid, 0, grid_of(rows))
        grid.header_rows = int(bool(rows) and _is_header(rows[0]))


def _is_running_head(label: Line, table: Line) -> bool:
    """The label of a group of rows stands close above them."""
    if label.page != table.page or label.box is None or table.box is None:
        return False
    return table.box[0] - label.box[2] > LABEL_GAP * (label.box[2] - label.box[0])


def _stranded_rows(above: list[Line], grid: Grid, page: int) -> list[list[str]]:
    """Read rows upwards. A label counts only below a row, or below the table's earlier part."""
    rows: list[list[str]] = []
    sure = 0
    for line in reversed(above):
        if line.table is not None:
            if line.table.header_rows and in_places_of(line.table, grid):
                sure = len(rows)
            break
        row = _as_row(line, grid) if line.page >= page - 1 else None
        if row is None:
            break
        rows.append(row)
        if row[-1]:
            sure = len(rows)
            if _is_header(row):
                break
    return rows[:sure][::-1]


def _as_row(line: Line, grid: Grid) -> list[str] | None:
    """Read a line as a label within the first column, or as a label and a value for each other."""
    if line.box is None or line.role or line.hint or line.declared_level:
        return None
    if not 0 < len(line.text) < LONGEST_ROW:
        return None
    count = len(grid.extents) - 1
    right = line.box[3]
    if right < grid.extents[1][0]:
        return None if line.text.endswith(".") else [line.text] + [""] * count
    words = _AFTER_SIGN.sub("", line.text).split()
    label, values = words[:-count], words[-count:]
    fits = len(values) == count and abs(right - grid.extents[-1][1]) < INSET
    return [" ".join(label), *values] if fits and all(map(_VALUE.fullmatch, values)) else None


def _is_header(row: list[str]) -> bool:
    return all(map(_YEAR.fullmatch, row[1:]))

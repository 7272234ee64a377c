"""Rejoin tables that a page break cut."""

from __future__ import annotations

from doc2dict.grids.splice import append_overleaf, slice_rows, with_columns_of
from doc2dict.lexicon.sentences import count_letters, is_continued
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Line
from doc2dict.structure.captions import is_units
from doc2dict.structure.cutting import row_text

TOTALS = ("total", "totals", "grand total")
SAMPLE = 12  # rows on each side of a break that show what the columns hold
MOST_REPEATED = 3  # lines over the rest of a table: its title, "(continued)" and its units
ODD_COLUMNS = 0.2  # the share that may hold figures on one side and words on the other


def join_tables(lines: list[Line]) -> None:
    """Join a table that ends a page to one that opens the next, if it reads as the same table.

    The header that it repeats is left as the joined line's text, to be kept as furniture.
    """
    above: Line | None = None
    between: list[Line] = []
    announced = False  # by a "(continued)" since the table above
    for line in lines:
        if line.role in ("furniture", "joined"):
            announced = announced or line.rule == "continued_heading"
        elif line.table is not None:
            if above is not None and carry_on(above, line, announced):
                for repeated in between:
                    repeated.role, repeated.rule = "furniture", "continued_heading"
            else:
                above = line
            between, announced = [], False
        elif above is not None and line.hint != "footnote":
            continued = is_continued(line.text)
            if len(between) < MOST_REPEATED and (continued or is_units(line.text)):
                between.append(line)
                announced = announced or continued
            else:
                above = None


def carry_on(above: Line, below: Line, announced: bool) -> bool:
    if below.page != above.last_page + 1:
        return False
    first = above.table
    assert first is not None and below.table is not None
    second = with_columns_of(first, below.table)
    if second is None or above.role != below.role:
        return False
    repeated = 0
    while repeated < min(len(second.data) - 1, len(first.data), max(first.header_rows, 1)):
        if first.data[repeated] != second.data[repeated]:
            break
        repeated += 1
    if repeated < second.header_rows and (repeated or not reads_as_data(second.data[0])):
        return False
    if not repeated and not same_columns(first, second):
        return False
    if not announced and begins_anew(first, second.data[repeated:]):
        return False
    append_overleaf(first, slice_rows(second, repeated, len(second.rows)))
    above.last_page = below.last_page
    below.text = row_text(second.data[:repeated])
    below.role, below.rule = "joined", "cut_table"
    return True


def begins_anew(first: Grid, rows: list[list[str]]) -> bool:
    """Tell a look-alike: the first table ended in its total, or the second has the same rows."""
    if first.data[-1][0].lower() in TOTALS:
        return True
    if len(first.data) - first.header_rows != len(rows):
        return False
    labels = [row[0] for row in first.data[first.header_rows :]]
    return len(set(labels)) > 1 and labels == [row[0] for row in rows]


def is_figure(cell: str) -> bool:
    return count_letters(cell) * 3 < len(cell)


def is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdigit()


def figure_columns(rows: list[list[str]]) -> list[bool | None]:
    """Tell of each column whether it holds figures or words; None if it is empty."""
    kinds: list[bool | None] = []
    for column in zip(*rows, strict=True):
        filled = [is_figure(cell) for cell in column if cell]
        kinds.append(sum(filled) * 2 > len(filled) if filled else None)
    return kinds


def same_columns(first: Grid, second: Grid) -> bool:
    start = max(first.header_rows, len(first.data) - SAMPLE)
    ending = figure_columns(first.data[start:] or first.data)
    pairs = zip(ending, figure_columns(second.data[:SAMPLE]), strict=True)
    differing = sum([a is not None and b is not None and a != b for a, b in pairs])
    return differing <= ODD_COLUMNS * (len(ending) - 1)


def reads_as_data(row: list[str]) -> bool:
    """Tell whether a supposed header is only a row of values."""
    return bool(row[0]) and any(is_figure(cell) and not is_year(cell) for cell in row[1:] if cell)

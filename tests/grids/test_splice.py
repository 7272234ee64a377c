"""Rows cut out of a grid, and joined to another, keep their cells."""

from samples import EXAMPLES

import doc2dict
from doc2dict.grids.splice import append_rows, slice_rows
from doc2dict.model.cells import grid_of

ROWS = [["", "Sales", "Sales"], ["North", "1", "2"], ["North", "3", "4"], ["South", "5", ""]]
SPANS = [(0, 1, 1, 2), (1, 0, 2, 1)]


def test_a_grid_gives_back_the_texts_and_spans_that_made_it():
    grid = grid_of(ROWS, 1, SPANS)
    assert (grid.data, grid.spans) == (ROWS, SPANS)


def test_a_merged_cell_that_is_cut_stands_on_both_sides():
    grid = grid_of(ROWS, 1, SPANS)
    upper, lower = slice_rows(grid, 0, 2), slice_rows(grid, 2, 4)
    assert (upper.data, upper.spans, upper.header_rows) == (ROWS[:2], SPANS[:1], 1)
    assert (lower.data, lower.spans, lower.header_rows) == (ROWS[2:], [], 0)
    assert grid.spans == SPANS


def test_joined_rows_bring_their_spans():
    grid = grid_of(ROWS, 1, SPANS)
    append_rows(grid, slice_rows(grid, 1, 3))
    assert (grid.data, grid.spans) == (ROWS + ROWS[1:3], [*SPANS, (4, 0, 2, 1)])


def test_each_cells_runs_join_to_its_text():
    for name in ("annual-report.html", "annual-report.pdf"):
        tables = doc2dict.parse(EXAMPLES / name).tables
        cells = [cell for table in tables for row in table.grid.rows for cell in row]
        assert len(cells) > 40
        assert [cell.text for cell in cells] == [
            "".join(run.text for run in cell.runs) for cell in cells
        ]

"""The repair of grids that all formats share."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doc2dict.grids.repair import build_grid
from doc2dict.model.cells import Cell


def grid(*rows, bold=()):
    """A row is its cells parted by "|", and "<" extends the cell before it."""
    cells = []
    for number, row in enumerate(rows):
        for column, text in enumerate(map(str.strip, row.split("|"))):
            if text == "<":
                cells[-1].colspan += 1
            else:
                cells.append(Cell(text, number, column, bold=number in bold))
    return build_grid(cells)


def rows(found):
    return ["|".join(row) for row in found.data]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Tax | $ | (342 | ) | $ | ( | 7 | )", "Tax|$(342)|$(7)"),
        ("Rate | 12.5 | % | (3 | )% | 40 | bps", "Rate|12.5%|(3)%|40 bps"),
        ("Fees | $ | — | - | 615", "Fees|$—|-|615"),
        ("Debt | US$ | 1.2 billion | € | N/A", "Debt|US$1.2 billion|€N/A"),
        ("Loss | (900 | )(2) | NM | % | 2.5 | x", "Loss|(900)|(2)|NM%|2.5x"),
        ("Change | $ | % | $ | Amount | %", "Change|$|%|$|Amount|%"),
    ],
)
def test_signs_go_back_on_their_amounts(row, expected):
    assert rows(grid(row)) == [expected]


def test_blank_rows_and_columns_go_and_equal_rows_stay():
    assert rows(grid("Oak | | 1", " | | ", "Oak | | 1")) == ["Oak|1", "Oak|1"]


def test_a_header_over_the_sign_moves_to_its_amounts():
    assert rows(grid("| 2024 | | 2023 |", "Oak | $ | 1 | $ | 2")) == ["|2024|2023", "Oak|$1|$2"]


def test_labels_that_are_indented_by_cells_share_a_column():
    found = grid("| | | 2024", "Assets | < | < |", "| Cash | < | 1", "| | Total | 2")
    assert rows(found) == ["|2024", "Assets|", "Cash|1", "Total|2"]


def test_sparse_columns_of_a_statement_of_equity_stay_apart():
    source = ["|Stock|Reserves|Total", "Issue|5||5", "Profit||7|7"]
    assert rows(grid(*source)) == source


def test_amounts_that_zigzag_under_one_header_share_a_column():
    found = grid("| 2024 | < | 2023", "Oak | 1 | | 3", "Ash | | 2 | 4")
    assert rows(found) == ["|2024|2023", "Oak|1|3", "Ash|2|4"]


def test_an_amount_repeats_only_under_several_headers():
    found = grid("| Range | < | Low | High", "Oak | 1 | 2 | 3 | 4", "Ash | 5 | < | 6 | <")
    assert rows(found)[2] == "Ash||5|6|6"


def test_a_label_typed_over_two_rows_is_one():
    found = grid("|2024", "Current assets:|", "cash|1", "Road and other|", "property|2")
    assert rows(found) == ["|2024", "Current assets:|", "cash|1", "Road and other property|2"]


@pytest.mark.parametrize(
    ("source", "bold", "count"),
    [
        (["|Year ended|<", "|2024|2023 (1)", "Sales:||", "Oak|1|2"], (), 2),
        (["|2025-2026|Later", "(in millions)||", "Oak|1|2"], (), 2),
        (["|$000|$000", "Oak|1|2"], (), 1),
        (["Wood|Tons", "Oak|1", "Ash|2"], (), 1),
        (["2025|$3", "2026|4"], (), 0),
        (["Name|Post", "Ann|Chair", "Bo|Clerk"], (0,), 1),
        (["Name|Post", "Ann|Chair", "Bo|Clerk"], (0, 1, 2), 1),
        (["Ann|Chair", "Bo|Clerk"], (), 0),
    ],
)
def test_header_rows(source, bold, count):
    assert grid(*source, bold=bold).header_rows == count


def test_a_ruled_table_keeps_its_merged_cells():
    cells = [Cell("Oak", 0, 0), Cell("1", 0, 1), Cell("None sold", 1, 0, colspan=2)]
    assert build_grid(cells, ruled=True).spans == [(1, 0, 1, 2)]
    assert build_grid(cells).data[1] == ["None sold", ""]


def test_a_cell_that_spans_rows_keeps_its_column_from_the_next():
    cells = [Cell("North", 0, 0, rowspan=2), Cell("1", 0, 2), Cell("Oak", 1, 1), Cell("2", 1, 2)]
    assert build_grid(cells).data == [["North", "", "1"], ["North", "Oak", "2"]]


def test_no_cells_make_an_empty_grid():
    assert build_grid([Cell("", 0, 0)]).data == []


@given(st.lists(st.lists(st.tuples(st.booleans(), st.integers(1, 3)), max_size=6), max_size=6))
def test_a_grid_is_rectangular_and_keeps_every_cell_in_order(shape):
    cells = []
    for number, row in enumerate(shape):
        column = 0
        for filled, colspan in row:
            text = f"{len(cells)}" if colspan % 2 else f"Word{len(cells)}"
            cells.append(Cell(text * filled, number, column, colspan=colspan))
            column += colspan
    data = build_grid(cells[::-1]).data
    assert len({len(row) for row in data}) <= 1
    kept = dict.fromkeys(text for row in data for text in row if text)
    assert list(kept) == [cell.text for cell in cells if cell.text]


def test_headings_that_span_a_column_of_figures_do_not_make_it_text():
    found = grid(
        "Sales | Three months | < | Six months | <",
        "Abroad | Ended | < | Ended | <",
        "In millions | Actual | Plan | Actual | Plan",
        "Maps | 12 | 14 | 25 | 27",
    )
    assert found.header_rows == 3

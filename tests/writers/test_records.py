"""A table as data, and in each format."""

import csv
import io
import sys

import pytest

import doc2dict
from doc2dict.model.blocks import Block
from doc2dict.model.cells import grid_of
from doc2dict.writers.tables import to_csv, write_tables

STACKED = grid_of(
    [
        ["Region", "Sales", "Sales"],
        ["Region", "2025", "2024"],
        ["Maps:", "Maps:", "Maps:"],
        ["East", "$1,200", "(297)"],
        ["West", "—", "12.5"],
    ],
    2,
    [(0, 0, 2, 1), (0, 1, 1, 2), (2, 0, 1, 3)],
)


def table(grid):
    block = Block(0, "table", "", 1)
    block.table = grid
    return doc2dict.Table(block)


def values(cells, name="Amount"):
    records = table(grid_of([[name], *([cell] for cell in cells)], 1)).to_records()
    return [record[name] for record in records]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["$1,234", "(297)", "$(5.25)", "($7)", "−8"], [1234, -297, -5.25, -7, -8]),
        (["12.5%", "(3.1)%", ".5 %", "+2%"], [12.5, -3.1, 0.5, 2]),
        (["5", "—", "$ -", "", "N/A"], [5, 0, 0, None, "N/A"]),
        (["1.234,56", "2.000", "7,5 €"], [1234.56, 2000, 7.5]),
        (["1,234.56", "2.000", "3,000"], [1234.56, 2.0, 3000]),
        (["1 234,5", "1'000"], [1234.5, 1000]),
        (["3.597", "556", "14.862"], ["3.597", 556, "14.862"]),
        (["€1.234", "€12.500"], ["€1.234", "€12.500"]),
        (["4.125", "3.500", "0"], [4.125, 3.5, 0]),
        (["4.125%", "5%"], [4.125, 5]),
        (["4.125", "5", "0.25"], [4.125, 5, 0.25]),
        (["1,234", "120 450", "+-5", "7"], [1234, "120 450", "+-5", 7]),
        (["12,34,567", "5"], [1234567, 5]),
        (["1.5", "2,5", "1,234"], [1.5, 2.5, "1,234"]),
        (["500", "2000", "750"], [500, 2000, 750]),
        (["2024", "1,200", "350"], ["2024", 1200, 350]),
        (["1,234 (1)", "10", "20", "(5", "1.2.3", "7"], ["1,234 (1)", 10, 20, "(5", "1.2.3", 7]),
        (["N/A", "N/A", "nm", "7"], ["N/A", "N/A", "nm", 7]),
        (["Votes", "cast", "for", "71,483", "9"], ["Votes", "cast", "for", 71483, "9"]),
        (["None", "—", "Ask us", "Varies", "$5"], ["None", "—", "Ask us", "Varies", 5]),
    ],
)
def test_amounts_become_numbers(cells, expected):
    assert values(cells) == expected


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Due", ["2026", "2027", "Thereafter"]),
        ("Place", ["02134", "90210"]),
        ("Card", ["1234567890123456789"]),
        ("Exhibit Number", ["10.1", "10.10"]),
        ("Clause", ["4.1", "4.9", "4.10"]),
        ("See", ["(1)", "(2)"]),
        ("Date", ["12/31/2025", "2025-12-31", "31.12.2025"]),
    ],
)
def test_years_and_identifiers_stay_as_printed(name, cells):
    assert values(cells, name) == cells


def test_a_neighbour_with_decimal_commas_makes_a_lone_separator_ambiguous():
    grid = grid_of([["A", "B"], ["7,5", "1.234"], ["1,5", "12"]], 1)
    assert table(grid).to_records() == [{"A": 7.5, "B": "1.234"}, {"A": 1.5, "B": 12}]


def test_a_neighbour_that_may_group_by_points_casts_the_same_doubt():
    grid = grid_of([["A", "B"], ["3.597", "1.234"], ["556", "2.500"]], 1)
    assert [record["B"] for record in table(grid).to_records()] == ["1.234", "2.500"]


def test_a_neighbour_with_decimal_points_settles_a_lone_point():
    grid = grid_of([["Rate", "Yield"], ["4.125", "3.5"], ["5", "4.25"]], 1)
    assert table(grid).to_records()[0] == {"Rate": 4.125, "Yield": 3.5}


def test_columns_get_distinct_names():
    assert table(STACKED).columns == ["Region", "Sales 2025", "Sales 2024"]
    assert table(grid_of([["", "N", "N", "N_2"]], 1)).columns == ["column_1", "N", "N_2", "N_2_2"]
    assert table(grid_of([["a", "b"]])).to_records() == [{"column_1": "a", "column_2": "b"}]


def test_a_dataframe_has_numeric_columns_and_the_strings_stay_available():
    frame = table(STACKED).to_pandas()
    assert frame["Sales 2025"].sum() == 1200 and frame["Sales 2024"].dtype == "float64"
    assert list(table(STACKED).to_pandas(numbers=False)["Sales 2024"]) == ["", "(297)", "12.5"]


def test_without_pandas_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(doc2dict.MissingExtraError, match="pip install pandas"):
        table(STACKED).to_pandas()


def test_csv_as_printed_and_as_numbers():
    assert table(STACKED).to_csv().splitlines()[3] == 'East,"$1,200",(297)'
    assert table(STACKED).to_csv(numbers=True) == (
        "Region,Sales 2025,Sales 2024\nMaps:,,\nEast,1200,-297\nWest,0,12.5\n"
    )


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t=A1", "-cmd|x"])
def test_a_formula_stays_text(cell):
    assert list(csv.reader(io.StringIO(to_csv([[cell]])))) == [["'" + cell]]


@pytest.mark.parametrize("cell", ["-5", "+1.5%", "-$1,234.50", "-", "--", "a=b", "a\r=b", ""])
def test_numbers_and_dashes_are_left_alone(cell):
    assert list(csv.reader(io.StringIO(to_csv([[cell]]), newline=""))) == [[cell]]


def test_each_format():
    grid = grid_of([["A<", "A<"], ["x|y", "1"]], 1, [(0, 0, 1, 2)])
    assert write_tables([(grid, 3)] * 2, "tsv") == "A<\tA<\nx|y\t1\n\nA<\tA<\nx|y\t1\n"
    assert '<tr><th colspan="2">A&lt;</th></tr>' in write_tables([(grid, 3)], "html")
    assert write_tables([(grid, 3)], "markdown") == "| A< | A< |\n| --- | --- |\n| x\\|y | 1 |\n"
    assert write_tables([(grid, 3)], "json").endswith('"spans":[[0,0,1,2]],"page":3}]\n')


def html_values(name, *cells, language=""):
    rows = "".join(f"<tr><td>Row {n}<td>{cell}" for n, cell in enumerate(cells))
    html = f"<html lang='{language}'><table border=1><tr><th>Name<th>{name}{rows}</table>"
    doc = doc2dict.parse(html.encode())
    doc.tree.metadata["language"] = language
    return [record[name] for record in doc.tables[0].to_records()]


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("Founded", ["(1999)", "(2004)"], ["(1999)", "(2004)"]),
        ("Coupon", ["3,125%", "4,250%"], ["3,125%", "4,250%"]),
        ("Growth", ["1,250%", "12%"], [1250, 12]),
        ("Reading", ["21.5", "–", "19.0"], [21.5, None, 19.0]),
        ("Price", ["$21.50", "–", "$19.00"], [21.5, None, 19.0]),
        ("Staff", ["<sup>1</sup>234", "230", "340"], ["¹ 234", 230, 340]),
        ("Amount", ["<sup>(1)</sup>", "2,345", "(1)"], ["(1)", 2345, -1]),
        ("Note", ["7,10", "7,11", "8"], ["7,10", "7,11", "8"]),
        ("See", ["7,10", "7", "8"], ["7,10", 7, 8]),
        ("Amount", ["$1,234", "$45,678", "$5,67"], [1234, 45678, "$5,67"]),
        ("Amount", ["1,234", "45,678", "5,67"], ["1,234", "45,678", "5,67"]),
        ("Call", ["+14155550123", "+44 207 946 0000"], ["+14155550123", "+44 207 946 0000"]),
        ("Umsatz", ["3.597", "12.450"], ["3.597", "12.450"]),
        ("Pay", ["133,387<br>318,790", "59,000"], ["133,387 318,790", 59000]),
        ("Pay", ["133<br>318", "259<br>260", "5<br>6"], ["133  318", "259  260", "5 6"]),
        ("People", ["133 318", "59 260"], [133318, 59260]),
        ("When", ["2024.10", "2024.11"], ["2024.10", "2024.11"]),
        ("Version", ["3.10", "3.11"], ["3.10", "3.11"]),
        ("Amount", ["₹1,200", "US$5", "RMB 7", "1,200(a)"], [1200, 5, 7, "1,200(a)"]),
    ],
)
def test_a_cell_is_a_number_only_when_one_reading_is_certain(name, cells, expected):
    assert html_values(name, *cells) == expected


@pytest.mark.parametrize(
    ("language", "expected"), [("de", [3597, 1.2]), ("de-CH", [3.597, 1200]), ("en", [3.597, 1200])]
)
def test_the_language_settles_the_decimal_mark(language, expected):
    assert html_values("X", "3.597", "1,200", language=language) == expected


def test_a_figure_that_ocr_was_unsure_of_stays_as_printed():
    grid = grid_of([["Amount"], ["1,200"], ["3,400"]], 1)
    grid.rows[1][0].confidence = 0.5
    assert table(grid).to_records() == [{"Amount": "1,200"}, {"Amount": 3400}]


def test_figures_below_a_second_header_get_that_header():
    rows = [["", "2031", "2031"], ["", "Fruit", "Cider"], ["Sales", "60", "31"]]
    rows += [["", "2030", "2030"], ["Sales", "51", "33"]]
    first, second = table(grid_of(rows, 2, [(0, 1, 1, 2), (3, 1, 1, 2)])).to_records()
    assert (first["2031 Fruit"], first["2030 Fruit"]) == (60, None)
    assert (second["2031 Cider"], second["2030 Cider"]) == (None, 33)


def test_a_row_of_words_or_years_with_its_own_label_is_no_header():
    rows = [["", "2031", "2030"], ["Debt", "60", "31"], ["Due", "2040", "2039"]]
    rows += [["Rating", "AA", "A"], ["Cash", "5", "6"]]
    assert len(table(grid_of(rows, 1)).to_records()) == 4

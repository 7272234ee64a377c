"""A cell becomes a number only where one reading is certain, in every format and every output."""

import csv

import drawn
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdfs import build
from statements import page, table

import doc2dict
from doc2dict.lexicon.amounts import decimal_marks, number_of

LABELS = ["North", "South", "East", "West", "Islands"]


def read(header, cells, language=""):
    rows = [f"<b>Region</b> | <b>{header}</b>", *map(" | ".join, zip(LABELS, cells, strict=False))]
    (found,) = page(table("\n".join(rows)), language=language).tables
    return [record[header] for record in found.to_records()]


@pytest.mark.parametrize(
    ("header", "cells", "numbers"),
    [
        ("Sales", ["$1,234", "(297)", "−8", "12.5%"], [1234, -297, -8, 12.5]),
        ("Sales", ["₹1,23,456", "₹12,34,567.50", "₹900"], [123456, 1234567.5, 900]),
        ("Sales", ["1'234.50", "12'000", "5"], [1234.5, 12000, 5]),
        ("Sales", ["1.234,56 €", "2.000 €", "7,10 €"], [1234.56, 2000, 7.1]),
        ("Sales", ["1 234,5", "12 000,0", "-7,1"], [1234.5, 12000, -7.1]),
        ("Sales", ["1,234.50-", "20.00", "5.25"], [-1234.5, 20, 5.25]),
        ("Sales", ["1,200"] * 4 + ["7,10"], [1200] * 4 + ["7,10"]),
        ("Sales", ["$5", "—", "$7"], [5, 0, 7]),
        ("Price", ["5.25", "—", "7.50"], [5.25, None, 7.5]),
        ("Sales", ["1,200", "133,387 318,790", "900"], [1200, "133,387 318,790", 900]),
        ("Sales", ["1,200<sup>2</sup>", "300", "10<sup>6</sup>"], ["1,200 ²", 300, "10⁶"]),
        ("Sales", ["1,200.00 CR", "300.00", "5.00 DR"], ["1,200.00 CR", 300, "5.00 DR"]),
    ],
)
def test_amounts(header, cells, numbers):
    assert read(header, cells) == numbers


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Note", ["3, 4", "5,6", "12"]),
        ("Version", ["3.9", "3.10", "3.11"]),
        ("Runs on", ["1.2.3", "2.0.1", "10.4.12"]),
        ("Period", ["2025.01", "2025.02", "2025.10"]),
        ("Contact", ["+44 20 7946 0000", "+1 202 555 0100", "020 7946 0001"]),
        ("Contact", ["555-0100", "555-0101", "(202) 555-0102"]),
        ("Branch", ["00123", "00456", "10789"]),
        ("Range", ["1-5", "6-10", "11-15"]),
        ("Odds", ["1/2", "3:1", "2 x 4"]),
    ],
)
def test_what_only_looks_like_an_amount_stays_as_printed(header, cells):
    assert read(header, cells) == cells


def test_the_language_settles_a_doubtful_separator():
    assert read("Size", ["3.597", "556"]) == ["3.597", 556]
    assert read("Size", ["3.597", "556"], "de") == [3597, 556]
    assert read("Size", ["3.597", "1.250"], "en") == [3.597, 1.25]


ROWS = [
    ["Region", "Sales", "Note"],
    ["North", "$1,204", "3, 4"],
    ["South", "(877)", "5"],
    ["East", "-", "6"],
    ["Total", "$327", "7"],
]
TYPED = "".join(f"{a:<20}{b:>12}{c:>12}\n" for a, b, c in ROWS).replace(
    "\n", "\n" + "-" * 44 + "\n", 1
)


@pytest.mark.parametrize(
    "source",
    [
        lambda: page("\n".join(map(" | ".join, ROWS))),
        lambda: doc2dict.parse(TYPED.encode()),
        lambda: doc2dict.parse(build([drawn.table(ROWS, [72, -300, -400], head="B")])),
    ],
    ids=["html", "text", "pdf"],
)
def test_every_format_and_every_output_agree(source):
    (found,) = source().tables
    sales, notes = [1204, -877, 0, 327], ["3, 4", "5", "6", "7"]
    assert [(row["Sales"], row["Note"]) for row in found.to_records()] == list(
        zip(sales, notes, strict=True)
    )
    assert found.to_pandas()["Sales"].tolist() == [fact.value for fact in found.facts()] == sales
    assert [
        row["Sales"] for row in csv.DictReader(found.to_csv(numbers=True).splitlines())
    ] == list(map(str, sales))


def test_figures_under_a_second_header_get_its_names():
    (found,) = page(
        "| 2025 | 2024\nInk | 1 | 2\nOil | 3 | 4\n| 2023 | 2022\nInk | 5 | 6\nOil | 7 | 8"
    ).tables
    assert found.to_records()[2] == {
        "column_1": "Ink",
        "2025": None,
        "2024": None,
        "2023": 5,
        "2022": 6,
    }


@given(st.integers(0, 10**13), st.integers(0, 3), st.sampled_from([",.", ".,", "'.", " ,"]))
def test_a_grouped_number_is_read_back_exactly(whole, decimals, marks):
    plain = f"{whole / 10**decimals:,.{decimals}f}"
    printed = plain.translate(str.maketrans(",.", marks))
    assert marks[1] in decimal_marks(printed)
    assert number_of(printed, marks[1]) == float(plain.replace(",", ""))


@pytest.mark.parametrize("digits", ["1,23,4", "1.2.3", "12,345 678", "0,123,456", "1234,567.8"])
def test_broken_groups_fit_no_decimal_mark(digits):
    assert decimal_marks(digits) == ""


@pytest.mark.parametrize(("language", "sales"), [("", 845120), ("en-US", "845.120")])
def test_a_point_is_no_decimal_mark_in_a_table_whose_decimals_have_commas(language, sales):
    rows = " | 2024 | 2023\nUmsatz | 845.120 | 790.334\nDividende | 2,60 | 2,40"
    assert page(rows, language=language).tables[0].to_records()[0]["2024"] == sales


def test_figures_on_two_lines_of_a_cell_are_not_one_number():
    assert read("Pay", ["133<br>387", "120<br>300"]) == ["133  387", "120  300"]

"""Row paths, and the primary statements."""

import pytest
from statements import page

import doc2dict

BREAK = '<hr style="page-break-after:always">'
ASSETS = "| 2025 | 2024\nCash | $1 | $2\nLand | 3 | 4\nTotal assets | $4 | $6"
CLAIMS = "| 2025 | 2024\nPayables | $1 | $1\nTotal liabilities | 1 | 1\nTotal equity | $3 | $5"


def paths(rows):
    return [" > ".join(fact.labels) for fact in page(rows).facts() if fact.column == 1]


def test_two_rows_of_one_name_have_different_paths():
    assert paths("""| 2025 | 2024
        Net sales: | |
        >Products (1) | $9 | $8
        >Services | 3 | 2
        >>Total net sales | 12 | 10
        Cost of sales: | |
        >Products | 5 | 4
        Commitments and contingencies | |
        Gross margin | 7 | 6""") == [
        "Net sales > Products",
        "Net sales > Services",
        "Net sales > Total net sales",
        "Cost of sales > Products",
        "Gross margin",
    ]


def test_a_total_belongs_to_the_group_that_it_names():
    assert paths("""| 2025 | 2024
        Operating activities | |
        >Changes in: | |
        >>Inventories | 3 | 2
        >>>Net cash provided by operating activities | 12 | 10
        Other | 1 | 1""")[1:] == [
        "Operating activities > Net cash provided by operating activities",
        "Other",
    ]


def test_a_statement_is_whole_across_pages_and_is_not_its_summary():
    document = page(
        "<h2>Summary Balance Sheet Data</h2>",
        "| 2025 | 2024\nTotal assets | $9 | $8\nTotal liabilities | 2 | 2\nTotal equity | 7 | 6",
        "<h2>Consolidated Balance Sheets</h2>",
        "(In thousands)",
        ASSETS,
        BREAK,
        "<h2>Consolidated Balance Sheets (Continued)</h2>",
        CLAIMS,
    )
    statement = document.statement("balance")
    assert [row[0] for row in statement.data[1::5]] == ["Cash", "Total equity"]
    assert [(fact.value, fact.page) for fact in statement.facts()[::11]] == [(1000, 1), (5000, 2)]
    assert document.statement("cash_flow") is None
    with pytest.raises(doc2dict.OptionError, match="balance, income"):
        document.statement("profit")


def test_a_table_is_found_by_a_title_in_its_first_row_or_above_a_subtitle():
    inside = page("Balance Sheets | < | <\n" + ASSETS)
    above = page("<p><b>Balance Sheets</b></p>", "<p><b>As of December 31</b></p>", ASSETS)
    assert inside.find_table("balance sheets") and above.find_table("balance sheets")


def test_a_parents_statement_gives_way_to_the_primary_one():
    whole = ASSETS + "\n" + CLAIMS.partition("\n")[2]
    title = "<h2>Balance Sheets</h2>"
    document = page(title, "<p><b>Parent Company Only</b></p>", whole, title, whole)
    assert document.statement("balance").id == document.tables[1].id


def test_a_statement_takes_in_its_last_lines_from_a_table_of_their_own():
    rows = "| 2025 | 2024\nRevenues | $9 | $8\nExpenses | 4 | 5\nNet income | $5 | $3"
    shares = "Income per share | nil | nil\nAverage shares | 1,700 | 1,600"
    statement = page("<h2>Statements of Operations</h2>", rows, shares).statement("income")
    assert statement.data[-1] == ["Average shares", "1,700", "1,600"]


def test_rows_that_a_wrapped_label_cut_off_keep_their_headers():
    rows = "| June 30, 2025 | June 30, 2024\nRevenues | $9 | $8\nNet income | $5 | $3"
    rest = "Basic | $0.05 | $0.03\nDiluted | $0.04 | $0.02"
    document = page("<h2>Statements of Operations</h2>", rows, "Income for each", "share:", rest)
    assert document.statement("income").data[-1][0] == "Diluted"
    assert document.facts()[-1].headers == ("June 30, 2024",)

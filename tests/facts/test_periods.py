"""A number's period comes from its headers, its row, its captions and the document's calendar."""

import pytest
from statements import cover, page, periods

SALES = "Sales | $120 | $110\nCosts | (70) | (65)"


def test_stacked_and_spanning_headers_give_the_period_and_are_pointed_to():
    document = page("""| Three Months Ended June 30, | < | Six Months Ended June 30, | <
        | 2025 | 2024 | 2025 | 2024
        Sales | $1 | $2 | $3 | $4
        Costs | 5 | 6 | 7 | 8""")
    assert periods(document)["$2"] == ("2024-06-30", 3)
    assert periods(document)["7"] == ("2025-06-30", 6)
    assert [place[1:] for place in document.facts()[2].period_from] == [(0, 3), (1, 3)]


@pytest.mark.parametrize(
    ("ended", "headers", "last_year"),
    [
        ("June 30, 2025", "Fiscal 2025 | Fiscal 2024", "2024-06-30"),
        ("January 31, 2025", "Fiscal 2025 | Fiscal 2024", "2024-01-31"),
        ("January 31, 2025", "Fiscal 2024 | Fiscal 2023", "2024-01-31"),  # named for its start
        ("September 27, 2025", "2025 | 2024", "2024-09-28"),  # of 52 weeks
        ("March 31, 2025", "2024/25 | 2023/24", "2024-03-31"),
    ],
)
def test_a_bare_year_is_dated_by_the_filing(ended, headers, last_year):
    document = page(
        cover(period=f"fiscal year ended {ended}"), "<h2>Sales</h2>", f"| {headers}\n{SALES}"
    )
    assert periods(document)["$110"] == (last_year, 12)


def test_a_named_quarter_follows_the_fiscal_year():
    document = page("Our fiscal year ended June 30, 2025 was good.", f"| Q1 FY25 | 4Q24\n{SALES}")
    assert [periods(document)[text] for text in ("$120", "$110")] == [
        ("2024-09-30", 3),
        ("2024-06-30", 3),
    ]


@pytest.mark.parametrize("headers", ["2025 | 2024", "03/04/2025 | 03/04/2024", "Q1 2025 | Q1 2024"])
def test_without_a_calendar_no_day_is_guessed(headers):
    assert {end for end, _ in periods(page(f"| {headers}\n{SALES}")).values()} == {None}


def test_a_foreign_caption_dates_its_years():
    title = "<h2>Gewinn- und Verlustrechnung vom 1. Juli 2024 bis 30. Juni 2025</h2>"
    document = page(
        title, "in TEUR | 2024/25 | 2023/24 | Veränderung\nUmsatz | 12 | 11 | 1\nKosten | 7 | 5 | 2"
    )
    assert [periods(document)[text] for text in ("11", "1")] == [("2024-06-30", 12), (None, None)]


def test_between_two_balances_stand_flows():
    document = page("""| Amount | Other
        Balance at December 31, 2024 | $10 | $1
        >Charges | 5 | 2
        >Payments | (3) | (1)
        Balance at June 30, 2025 | $12 | $2""")
    assert [periods(document)[text] for text in ("$10", "5", "$12")] == [
        ("2024-12-31", 0),
        ("2025-06-30", 6),
        ("2025-06-30", 0),
    ]
    assert document.facts()[2].labels == ("Charges",)


def test_balances_and_flows_under_one_year_are_told_apart():
    rows = """| 2025 | 2024 | 2023
        Sales | $9 | $8 | $7
        Assets at December 31: | | |
        >North | 31 | 32 | 33
        Capital expenditures: | | |
        >North | 41 | 42 | 43
        Net assets | 51 | 52 | 53"""
    found = periods(page(cover(), "<h2>Regions</h2>", rows))
    assert [found[text][1] for text in ("$9", "31", "41", "51")] == [12, 0, 12, 0]


def test_the_total_of_four_quarters_is_a_year():
    rows = """Quarter Ended | March 31 | June 30 | September 30 | December 31 | Total
        2025 | | | | |
        Sales | $1 | $2 | $3 | $4 | $10
        Costs | 5 | 6 | 7 | 8 | 26"""
    found = periods(page(cover(), "<h2>Quarters</h2>", rows))
    assert (found["$2"], found["$10"]) == (("2025-06-30", 3), ("2025-12-31", 12))


def test_a_row_may_be_a_range_of_days():
    rows = (
        "Period | Shares | Price\nMay 9—June 5, 2025 | 98 | $4.63\nJune 6—July 3, 2025 | 75 | $4.67"
    )
    found = periods(page(cover(), "Our purchases in the fourth quarter of 2025 were:", rows))
    assert found["98"] == ("2025-06-05", 1)


def test_a_schedule_is_of_the_day_of_its_caption():
    rows = """| Due by Fiscal Year | < | <
        | 2026 | 2027 | Thereafter
        Debt | $1 | $2 | $3
        Leases | 4 | 5 | 6"""
    found = periods(page(cover(), "Our obligations at December 31, 2025 were:", rows))
    assert set(found.values()) == {("2025-12-31", 0)}


def test_a_quarter_that_is_mentioned_in_passing_is_not_the_tables():
    lead = "The following excludes a charge in the third quarter of 2024:"
    assert periods(page(cover(), lead, f"| 2025 | 2024\n{SALES}"))["$110"] == ("2024-12-31", 12)


def test_the_pages_of_an_index_have_no_period():
    document = page(
        cover(), "Results for 2025 are on these pages:", "Auditors | 33\nNotes | 39\nDebt | 41"
    )
    assert {fact.end for fact in document.facts()} <= {None}


def test_flows_under_four_days_a_quarter_apart_are_quarters():
    rows = """| 2025 | < | < | <
        | Dec. 27 | Sep. 27 | June 28 | Apr. 1
        Net revenue | $1 | $2 | $3 | $4
        Cost of sales | 5 | 6 | 7 | 8
        Research | 11 | 12 | 13 | 14"""
    found = periods(page(cover(), "<h2>Quarters</h2>", rows))
    assert (found["$1"], found["12"]) == (("2025-12-27", 3), ("2025-09-27", 3))


def test_a_period_of_no_stated_length_is_no_point_in_time():
    rows = "| Period ending May 31, 2024 | Period ending May 31, 2023\nAnn | $5 | $6\nBo | 7 | 8"
    assert periods(page(rows))["7"] == ("2024-05-31", None)


def test_the_day_of_a_grant_is_not_the_day_of_its_value():
    rows = """Grant Date | Shares | Market Value of Shares ($)
        May 1, 2021 | 50 | 900
        May 2, 2022 | 60 | 950"""
    fact = page(cover(), "Awards held as of December 31, 2025 were:", rows).facts()[1]
    assert (fact.value, fact.unit, str(fact.end)) == (900, "USD", "2025-12-31")


def test_an_opening_day_is_the_last_before_its_year_ends_and_closing_cash_is_a_balance():
    rows = """| Year ended June 30, | <
        | 2025 | 2024
        Cash at July 1 | $1 | $2
        Net increase | 3 | 4
        Cash at June 30 | 4 | 6
        Restricted cash | 7 | 8"""
    found = periods(page(rows))
    assert [found[text] for text in ("$1", "3", "7")] == [
        ("2024-07-01", 0),
        ("2025-06-30", 12),
        ("2025-06-30", 0),
    ]


def test_as_of_or_for_a_period_leaves_each_row_its_nature():
    rows = """| As of or for the Three Months Ended June 30, | <
        | 2025 | 2024
        Fees paid | $1 | $2
        Loans receivable | 3 | 4
        Total segment assets (billions) | 5 | 6"""
    assert [periods(page(rows))[text][1] for text in ("$1", "3", "5")] == [3, None, 0]


def test_a_header_is_read_past_the_units_below_it():
    rows = """| Balance at Beginning of Period | Charged | Balance at End of Period
        | (In millions) | < | <
        Year Ended December 31, 2024 | $74 | $14 | $88
        Year Ended December 31, 2025 | 88 | 2 | 90"""
    assert [periods(page(rows))[text] for text in ("$74", "$14", "90")] == [
        ("2023-12-31", 0),
        ("2024-12-31", 12),
        ("2025-12-31", 0),
    ]

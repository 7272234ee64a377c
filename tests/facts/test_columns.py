"""The period, currency and scale of each column of a primary statement."""

import pytest
from statements import page

from doc2dict.facts.clues import header_clue
from doc2dict.lexicon.money import units_of

TITLE = "<h2>Consolidated income statement</h2>"


def income(header):
    """The revenue of the first column is 1,100, that of the second 2,200, and so on."""
    columns = range(1, header.splitlines()[-1].count("|") + 1)
    rows = {"Revenue": 1100, "Profit before tax": 310, "Profit for the period": 230}
    body = [" | ".join([label, *[str(one * at) for at in columns]]) for label, one in rows.items()]
    return "\n".join([header, *body])


def balance(*days, units="€m", title="Consolidated balance sheet"):
    rows = [f"{label}{f' | {one}' * len(days)}" for label, one in [("Cash", 17), ("Equity", 59)]]
    return f"<h2>{title}</h2>", "\n".join([" | ".join([units, *days]), *rows])


def revenues(*parts):
    facts = [one for one in page(*parts).financials() if one.standardized_label == "revenue"]
    return [(str(one.end), one.months) for one in sorted(facts, key=lambda one: one.column)]


@pytest.mark.parametrize(
    ("short", "plain"),
    [
        ("2030Q3", "Q3 2030"),
        ("Q1FY30", "Q1 2030"),
        ("Kv3 2030", "Q3 2030"),
        ("3 kv 2030", "Q3 2030"),
        ("Half-year 2030", "H1 2030"),
        ("6M/2030", "H1 2030"),
        ("1.-3. Quartal 2030", "9M 2030"),
        ("Q1–Q3/2030", "9M 2030"),
        ("2030年前三季度", "9M 2030"),
        ("YTD 30", "Year to date 2030"),
        ("1-9/30", "January to September 2030"),
        ("I-IX 2030", "January to September 2030"),
        ("Jan-Sep 29", "January to September 2029"),
        ("1/1-30/6/2030", "Six months ended 30 June 2030"),
        ("6 mths ended 30 June 2030", "Six months ended 30 June 2030"),
        ("June 29, 2030 (26 weeks)", "Six months ended 29 June 2030"),
        ("FY3/30", "Year ended March 2030"),
        ("Previous year ended 31.03.2030", "Year ended 31 March 2030"),
        ("06/2030", "June 2030"),
        ("Dec-31-2030", "31 December 2030"),
        ("30.9.30", "30 September 2030"),
    ],
)
def test_a_short_way_to_write_a_period(short, plain):
    assert header_clue((short,)) == header_clue((plain,))


@pytest.mark.parametrize(
    ("words", "power"),
    [("(€ x 1 million)", 6), ("HK$Mn", 6), ("N'million", 6), ("NOK (1000)", 3), ("S$'000%", 3)],
)
def test_a_short_way_to_write_a_scale(words, power):
    assert units_of(words).money == power


def test_a_length_over_one_column_holds_until_a_date_comes_again():
    header = "€m | 31.03.2030 | Quarter ended 31.12.2029 | Year ended 31.03.2030 | 31.03.2029"
    assert revenues(TITLE, income(header)) == [
        ("2030-03-31", 3),
        ("2029-12-31", 3),
        ("2030-03-31", 12),
        ("2029-03-31", 12),
    ]


@pytest.mark.parametrize(
    "header", ["€m | H1 2030 | H1 2029 | 2029", "€m | 30.06.2030 | 30.06.2029 | 31.12.2029"]
)
def test_the_last_whole_year_beside_two_halves(header):
    caption = "For the six months ended 30 June 2030"
    found = revenues(TITLE, caption, income(header), *balance("30.06.2030", "31.12.2029"))
    assert found == [("2030-06-30", 6), ("2029-06-30", 6), ("2029-12-31", 12)]


def test_a_fourth_quarter_shows_when_the_year_ends():
    table = income("€m | Q4 2030 | Q4 2029 | 2030 | 2029")
    found = revenues(TITLE, table, *balance("31.12.2030", "31.12.2029"))
    assert found[::2] == [("2030-12-31", 3), ("2030-12-31", 12)]


def test_the_last_quarters_balance_is_not_the_years_end():
    table = income("| Year to date | <\n€m | 30.9.30 | 30.9.29")
    found = revenues(TITLE, table, *balance("30.9.30", "30.6.30", "31.12.29"))
    assert found == [("2030-09-30", 9), ("2029-09-30", 9)]


def test_a_year_may_be_named_for_its_start():
    table = income("¥m | FY2028 | FY2029")
    found = revenues(TITLE, "Years ended March 31", table, *balance("31.03.2029", "31.03.2030"))
    assert found == [("2029-03-31", 12), ("2030-03-31", 12)]


def test_the_column_before_the_prior_year_is_this_years():
    found = revenues(TITLE, "Year ended 30 June 2030", income("| EUR | Prior year EUR"))
    assert found == [("2030-06-30", 12), ("2029-06-30", 12)]


def test_of_three_columns_for_one_year_the_sum_is_the_figure():
    table = income("| 2030 | < | <\n£m | Business | Remeasured | Result")
    assert page(TITLE, "Year ended 30 June 2030", table).financials()[0].value == 3300e6


def test_a_column_picks_one_of_the_currencies_that_the_caption_names():
    caption = "In millions of U.S. dollars ($) and in millions of Mexican pesos (Ps.)"
    table = income("| 2030 | 2030 | 2029\n| $ | Ps. | Ps.")
    revenue = page(TITLE, "Years ended 30 June 2030 and 2029", caption, table).financials()[0]
    assert (revenue.value, revenue.unit) == (2200e6, "MXN")


def test_a_statement_with_no_scale_beside_a_scaled_one_has_no_values():
    table = income("€ | Year ended 30 June 2030 | Year ended 30 June 2029")
    assert page(TITLE, table, *balance("30.06.2030", "30.06.2029")).financials()[0].value is None


def test_the_parents_statement_does_not_stand_in_for_the_groups():
    table = income("€m | Year ended 30 June 2030 | Year ended 30 June 2029")
    parents = balance("30.06.2030", "30.06.2029", title="Company balance sheet")
    assert page(TITLE, table, *parents).statement("balance") is None


def test_percentages_are_no_standard_figures():
    table = income("| Year ended 30 June 2030 | Year ended 30 June 2029")
    assert not page(TITLE, "(in percent)", table).financials()


YEARS = "€m | Year ended 30 June 2030 | Year ended 30 June 2029"


def figures(*parts):
    facts = [one for one in page(*parts).financials() if one.end.year == 2030]
    return {one.standardized_label: (one.value, one.unit) for one in facts}


def test_earnings_per_share_may_be_in_another_currency():
    table = f"{income(YEARS)}\nEarnings per share (HK cents) | |\nBasic | 2.5 | 2.4"
    assert figures(TITLE, table)["eps_basic"] == (0.025, "HKD/share")


def test_cents_that_were_joined_to_the_row_above_hold_for_earnings_per_share():
    table = f"{income(YEARS)}\nOther | 17 Cents | 19 Cents\nEarnings per share | 2.5 | 2.4"
    assert figures(TITLE, table)["eps_basic"] == (0.025, "EUR/share")


def test_a_repeated_currency_is_not_the_heading_of_the_rows_below():
    title, first = balance("30.06.2030", "30.06.2029")
    rest = """EUR | 30.06.2030 | 30.06.2029
        Loans | 310 | 270
        Suppliers | 125 | 140
        | 435 | 410
        Equity | 59 | 59"""
    first = first.replace("Equity", "Plant").replace("€m", "EUR")
    assert figures(title, first, "Current liabilities", rest)["current_liabilities"][0] == 435

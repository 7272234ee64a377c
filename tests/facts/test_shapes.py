"""Tables of other shapes, and what sums and repeated figures say of any table."""

from statements import cover, page, periods, values


def test_a_range_gives_its_low_and_its_high():
    rows = "| Outlook\nSales | $2.1 to $2.2 billion\nGrowth | 2% - 3%\nPages | 1-5"
    assert [(fact.value, fact.unit, fact.headers[-1]) for fact in page(rows).facts()] == [
        (2_100_000_000, "USD", "low"),
        (2_200_000_000, "USD", "high"),
        (2, "%", "low"),
        (3, "%", "high"),
    ]


def test_in_a_pay_table_the_year_is_the_period_and_the_person_the_label():
    rows = """Name | Year | Salary ($) | Bonus ($)
        Ada Voss | 2025 | 425,000 | 1,000
        President | 2024 | 402,000 | 2,000
        | 2023 | 390,000 | 3,000
        Ben Roe | 2025 | 288,000 | 4,000"""
    facts = [fact for fact in page(cover(), rows).facts() if fact.column == 2]
    assert [(fact.labels[0], fact.end.year, fact.months) for fact in facts] == [
        ("Ada Voss", 2025, 12),
        ("Ada Voss", 2024, 12),
        ("Ada Voss", 2023, 12),
        ("Ben Roe", 2025, 12),
    ]


def test_the_first_row_of_maturities_is_no_header():
    caption = "Maturities as of December 31, 2025 are as follows (in millions):"
    dated = periods(page(caption, "2026 | 2010\n2027 | 900\n2028 | 800"))
    assert dated == dict.fromkeys(["2010", "900", "800"], ("2025-12-31", 0))


def test_a_blank_first_cell_means_the_label_above():
    rows = "| | 2025 | 2024\nMaps | Home | $9 | $8\n| Abroad | 3 | 2\nGlobes | Home | 1 | 1"
    assert page(rows).facts()[2].labels == ("Maps", "Abroad")


def test_a_total_stands_outside_the_groups_that_it_adds_up():
    rows = """| 2025 | 2024
        Land | 40 | 30
        Current assets | |
        Stock | 5 | 4
        Cash | 7 | 8
        | 12 | 12
        Everything | 52 | 42"""
    paths = [fact.labels for fact in page(rows).facts() if fact.column == 1]
    assert paths[-3:] == [("Current assets", "Cash"), ("Current assets",), ("Everything",)]


def test_a_row_that_nothing_shows_to_be_money_is_not_scaled():
    rows = "| 2025 | 2024\nSales | $410 | $390\nProfit | $31 | $29\nShips at sea | 88 | 80"
    assert values(page("(Dollars in millions)", rows))["88"] == (None, None)


def test_a_clear_date_shows_the_order_of_day_and_month():
    rows = "| 6/15/2024 | 6/10/2023\nCash | $1 | $2\nLand | 3 | 4"
    assert periods(page(rows))["$2"] == ("2023-06-10", 0)
    assert periods(page(rows.replace("6/15", "15/6")))["$2"] == ("2023-10-06", 0)


def test_a_table_that_repeats_a_statements_figures_has_their_scale_and_period():
    income = "| 2025 | 2024\nRevenue | $900 | $800\nCosts | 700 | 650\nNet income | $200 | $150"
    regions = "| 2025 | 2024\nNorth | $520 | $470\nSouth | 380 | 330\nAll | $900 | $800"
    title = "<h2>Statements of Income</h2>"
    document = page(cover(), title, "(in thousands)", income, "<h2>Regions</h2>", "See.", regions)
    north, *_, whole, _ = document.tables[-1].facts()
    assert (north.value, north.months) == (520_000, 12)
    assert whole.confirmed_by[-1].node == document.statement("income").id

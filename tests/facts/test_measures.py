"""A number's scale and unit come from the words around it, or stay unknown."""

import pytest
from statements import cover, page, values

SALES = "{} | 2025 | 2024\nSales | 120 | 110\nCosts | (70) | (65)\nTotal | 50 | 45"


@pytest.mark.parametrize(
    ("words", "power", "currency"),
    [
        ("(In thousands of Canadian dollars)", 3, "CAD"),
        ("($ in billions)", 9, "USD"),
        ("£m", 6, "GBP"),
        ("£'000", 3, "GBP"),
        ("€ million", 6, "EUR"),
        ("EURm", 6, "EUR"),
        ("US$000", 3, "USD"),
        ("RMB’000", 3, "CNY"),
        ("HK$ million", 6, "HKD"),
        ("Millions of yen", 6, "JPY"),
        ("(₹ in crore)", 7, "INR"),
        ("(Rs. in lakhs)", 5, "INR"),
        ("in Mio. €", 6, "EUR"),
        ("Mio. CHF", 6, "CHF"),
        ("in TEUR", 3, "EUR"),
        ("MSEK", 6, "SEK"),
        ("Rm", 6, "ZAR"),
        ("R’000", 3, "ZAR"),
        ("M€", 6, "EUR"),
        ("(en milliers d'euros)", 3, "EUR"),
        ("(en miles de euros)", 3, "EUR"),
        ("(in milioni di euro)", 6, "EUR"),
        ("(Em milhares de reais)", 3, "BRL"),
        ("(R$ mil)", 3, "BRL"),
        ("(x € 1.000)", 3, "EUR"),
        ("(NOK 1 000)", 3, "NOK"),
        ("(w tys. PLN)", 3, "PLN"),
        ("（単位：百万円）", 6, "JPY"),
        ("单位：万元", 4, None),
        ("(in thousands)", 3, None),
    ],
)
def test_units_are_read_above_a_table_and_in_its_corner(words, power, currency):
    for document in (page(words, SALES.format("")), page(SALES.format(words))):
        assert values(document)["(70)"] == (-70 * 10**power, currency)


@pytest.mark.parametrize(
    "words",
    [
        "We serve millions of customers, as follows:",
        "Sales rose by $5 million, or €4m, to 12 000 units in $1,000 lots:",
        "Distances (in miles)",
        "Amount (Cr)",
    ],
)
def test_an_amount_or_a_crowd_is_no_scale(words):
    assert values(page(words, SALES.format("")))["120"][0] == 120


def test_the_exceptions_keep_their_own_scale():
    found = values(
        page(
            "(In millions, except shares in thousands and per share amounts)",
            """| 2025 | 2024
            Net income | $948 | $664
            Margin | 12.5% | 9.0%
            Dividends ($0.25 per share) | (50) | (45)
            Earnings per share: | |
            >Basic | $4.74 | $3.32
            Weighted-average shares | 200,100 | 199,800
            Number of employees | 1,310 | 1,290""",
        )
    )
    assert [found[text] for text in ("$948", "12.5%", "(50)", "$4.74", "200,100")] == [
        (948_000_000, "USD"),
        (12.5, "%"),
        (-50_000_000, "USD"),
        (4.74, "USD/share"),
        (200_100_000, "shares"),
    ]
    assert found["1,310"] in [(1310, None), (None, None)]


def test_a_german_statement_is_read_in_its_own_terms():
    rows = """in Mio. € | 2025 | 2024
        Umsatzerlöse | 1.234,5 | 1.100,0
        Kosten | -734,5 | -700,0
        Ergebnis je Aktie (in €) | 2,35 | 2,10"""
    found = values(page(rows, language="de"))
    assert (found["1.234,5"], found["2,35"]) == ((1_234_500_000, "EUR"), (2.35, "EUR/share"))


def test_a_whole_figure_under_words_of_shares_is_never_scaled_as_money():
    rows = """(in millions) | 2025 | 2024
        Net earnings | $96,223 | $22,759
        Net earnings per equivalent share | $66,412 | $15,494
        Average grant date fair value of awards granted | $472 | $350"""
    found = values(page(rows))
    assert (found["$66,412"], found["$472"]) == ((66_412, "USD/share"), (None, None))


def test_a_cell_may_have_its_own_scale():
    rows = "| Size\nLoan | $1.2 billion\nBond | £5m\nPipe | 7 mm\nRoad | 12 miles"
    found = values(page(rows))
    assert (found["$1.2 billion"], found["£5m"]) == ((1_200_000_000, "USD"), (5_000_000, "GBP"))
    assert not {fact[0] for fact in found.values()} & {7_000_000, 12_000}


def test_what_is_said_of_all_the_notes_holds_for_each_and_is_pointed_to():
    said = "Tabular amounts are in thousands of dollars, unless otherwise noted."
    document = page(
        said, "We hold stocks.", "They were:", "| 2025 | 2024\nInk | $7 | $8\nTotal | $9 | $10"
    )
    fact = document.facts()[0]
    (place,) = fact.scale_from
    assert fact.value == 7000
    assert [block.text for block in document.blocks if block.id == place.node] == [said]


def test_a_table_without_units_among_scaled_ones_has_no_values():
    scaled = ["Our results were (in millions):", SALES.format("")] * 2
    document = page(
        *scaled, "<h2>Other</h2>", "We also had:", "| 2025 | 2024\nInk | $7 | $8\nOil | 3 | 4"
    )
    assert values(document)["$7"] == (None, "USD")


def test_a_dollar_is_the_one_that_the_document_reports_in():
    rows = "(in millions) | 2025 | 2024\nInk | $7 | $8\nOil | 3 | 4"
    assert values(page("All amounts are presented in Australian dollars.", rows))["$7"][1] == "AUD"
    assert values(page(rows, language="es-MX"))["$7"][1] is None
    other = "(in millions of Canadian dollars) | 2025 | 2024\nTar | $5 | $6\nGas | 1 | 2"
    found = values(page(cover(), rows, "And:", rows, "In Canada:", other))
    assert (found["$7"][1], found["$5"][1]) == ("USD", "CAD")


def test_a_rate_among_labels_is_a_label():
    rows = """(in millions) | 2025 | 2024
        Notes: | |
        2.20% | $750 | $700
        3.50% | 500 | 400
        Total | $1,250 | $1,100"""
    fact = page(rows).facts()[2]
    assert (fact.value, fact.labels) == (500_000_000, ("Notes", "3.50%"))


def test_a_financial_data_schedule_has_its_multiplier():
    found = values(page("MULTIPLIER | 1,000\nCASH | 7,106\nSALES | 36,229\nEPS-PRIMARY | 6.18"))
    assert [found[text][0] for text in ("1,000", "7,106", "6.18")] == [1000, 7_106_000, 6.18]


def test_units_that_were_joined_to_the_middle_column_hold_for_its_like():
    alike = "| 2025 | 2024 (In millions) | 2023\nInk | $7 | $8 | $9\nOil | 3 | 4 | 5"
    unlike = "| Staff | Sales (In millions) | Shops\nInk | 7 | $8 | 9\nOil | 3 | 4 | 5"
    assert values(page(alike))["5"] == (5_000_000, "USD")
    assert [values(page(unlike))[text][0] for text in ("4", "5")] == [4_000_000, 5]


def test_a_price_gives_no_currency_to_the_counts_beside_it():
    rows = "| 2025 | 2024\nPrice per unit | $6.70 | $6.60\nExabytes shipped | 65 | 68"
    assert values(page(rows))["65"][1] is None


def test_a_header_of_units_does_not_make_money_of_shares():
    rows = """| 2025 | 2024
        | (Millions of dollars) | <
        Net income | $6,010 | $1,622
        Number of shares outstanding (000s) | |
        >Basic | 867,165 | 947,703
        Other: | |
        >Number of employees | 310 | 290"""
    assert values(page(rows))["867,165"] == (867_165_000, "shares")
    assert values(page(rows))["310"] == (310, None)


def test_tons_and_prices_per_ton_are_not_millions_of_dollars():
    rows = """(dollars in millions) | 2025 | 2024
        Production (kmt) | 2,811 | 3,125
        Average cost per metric ton | $2,064 | $2,252
        Retail square footage (000s) | 4,543 | 6,470
        Sales | $5,591 | $6,800"""
    found = values(page(rows))
    assert [found[text] for text in ("2,811", "$2,064", "4,543", "$5,591")] == [
        (2811, None),
        (None, None),
        (4_543_000, None),
        (5_591_000_000, "USD"),
    ]


def test_a_scale_of_its_own_without_a_sign_counts_things():
    rows = """(dollars in millions) | 2025 | 2024 | Change | <
        Revenue | $900 | $800 | $100 | 13
        Costs | 600 | 500 | 100 | 20
        Connections (’000): | | | |
        >Retail | 1,121 | 1,082 | 39 | 4"""
    found = values(page(rows))
    assert (found["1,121"], found["20"]) == ((1_121_000, None), (None, None))


def test_units_under_a_title_hold_for_its_tables_and_may_have_brackets_of_their_own():
    said = "(dollars in millions, except prices; metric tons in thousands (kmt))"
    rows = "| 2025 | 2024\nSales | $7 | $8\nCosts | 3 | 4"
    document = page("<h1>Discussion</h1>", said, "We did well.", "Results were:", rows)
    assert values(document)["3"] == (3_000_000, "USD")


def test_a_change_in_percent_does_not_make_its_row_a_percentage():
    rows = "£m | 2025 | 2024 | Change\nRail | 250.1 | 240.0 | 4.2%\nRoad | 162.2 | 148.9 | 8.9%"
    found = values(page(f"{rows}\nMargin (%) | 9.0 | 9.5 | (50) bps"))
    assert (found["250.1"], found["9.0"]) == ((250_100_000, "GBP"), (9, "%"))


def test_a_row_may_give_a_scale_to_figures_with_two_decimals():
    rows = " | Low | High\nSales (in billions) | $1.70 | $1.75\nCosts (in millions) | $90 | $110"
    assert values(page(rows))["$1.70"] == (1_700_000_000, "USD")


@pytest.mark.parametrize("label", ["Mitarbeiter", "Branches (number)", "Full-time employees"])
def test_a_count_does_not_take_the_scale_of_the_money(label):
    assert values(page(SALES.format("€m") + f"\n{label} | 341 | 329"))["341"] == (341, None)


def test_a_column_of_margins_does_not_make_its_rows_percentages():
    rows = "£m | 2025 | Margin\nRail | 12.5 | 31.0%\nRoad | 8.2 | 2.0%\nAir | 3.5 | 4 pts"
    assert values(page(rows))["12.5"] == (12_500_000, "GBP")


@pytest.mark.parametrize(
    "label",
    ["Gold (koz)", "Cost ($/oz)", "ROCE", "Effective tax rate", "Active users", "Net debt/EBITDA"],
)
def test_an_indicator_among_sums_is_not_taken_for_money(label):
    value, unit = values(page(SALES.format("$m") + f"\n{label} | 34 | 32"))["34"]
    assert value in (34, None) and unit is None


def test_an_overdrawn_balance_is_not_given_as_a_positive_one():
    found = values(page("Entry | Balance\nPay | 295.00\nRent | 655.00 OD\nFee | 660.00 DR"))
    assert [value for value, _ in found.values()] == [295, None, None]

"""The standard lines of a report, and the checks that settle them."""

import csv
import random
from datetime import date

import pytest
from outlines import BREAK
from packages import zipped
from reports import LANGUAGES, report
from statements import page, table

import doc2dict
from doc2dict.facts.company import company_of
from doc2dict.writers.panel import STANDARD_LINES

TITLE = "<h2>Consolidated income statement</h2>"
YEAR = "For the year ended 31 March 2030"
INCOME = """£’000 | 2030 | 2029
    Revenue | 9,200 | 8,100
    Costs | (7,000) | (6,500)
    Profit before tax | 2,200 | 1,600
    Tax | (400) | (300)
    Profit for the year | 1,800 | 1,300"""


def latest(document):
    facts = document.financials()
    end = max(fact.end for fact in facts)
    return {fact.standardized_label: fact.value for fact in facts if fact.end == end}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", range(6))
def test_an_invented_report_gives_all_twenty_lines(language, seed):
    markup, truth = report(seed, language)
    facts = doc2dict.parse(markup).financials()
    got = {(one.standardized_label, one.end, one.months): (one.value, one.unit) for one in facts}
    assert got == {key: value for key, value in truth.items() if key[0] in STANDARD_LINES}


def test_a_figure_is_confirmed_by_its_sum():
    document = page(TITLE, YEAR, INCOME)
    revenue = document.financials()[0]
    assert (revenue.standardized_label, revenue.end) == ("revenue", date(2030, 3, 31))
    assert [(place.row, place.column) for place in revenue.confirmed_by] == [(3, 1)]
    assert document.facts()[0] == revenue
    slipped = page(TITLE, YEAR, INCOME.replace("9,200", "9,700"))
    assert slipped.financials()[0].confirmed_by == ()


def test_facts_keep_the_printed_sign_and_financials_give_that_of_the_meaning():
    document = page(TITLE, YEAR, INCOME)
    assert latest(document)["income_tax"] == 400_000
    assert [fact.value for fact in document.facts() if fact.text == "(400)"] == [-400_000]
    credit = INCOME.replace("(400)", "400").replace("1,800", "2,600")
    assert latest(page(TITLE, YEAR, credit))["income_tax"] == -400_000


def test_a_loss_that_is_printed_without_its_minus_is_negative():
    rows = """In dollars | 2030 | 2029
        Revenues | 100 | 90
        Research | 700 | 590
        Net loss | 600 | 500
        Basic and diluted per share | 0.06 | 0.05"""
    lines = latest(page(TITLE, YEAR, rows))
    assert (lines["net_income"], lines["eps_basic"], lines["eps_diluted"]) == (-600, -0.06, -0.06)


@pytest.mark.parametrize(
    "rows",
    [
        "Earnings per share (pence) | 18.00 | 13.00",
        "Earnings per share | 18.00p | 13.00p",
        "Earnings per share | 18.00 | 13.00\nWeighted average shares | 10,000,000 | 10,000,000",
        "Earnings per share | 0.18 | 0.13\nWeighted average shares | 10,000 | 10,000",
    ],
)
def test_earnings_per_share_are_in_whole_currency_units(rows):
    assert latest(page(TITLE, YEAR, f"{INCOME}\n{rows}"))["eps_basic"] == 0.18


def test_net_income_is_the_owners_share_or_nothing():
    minority = f"{INCOME}\nLess non-controlling interests | 50 | 40"
    assert "net_income" not in latest(page(TITLE, YEAR, minority))
    assert latest(page(TITLE, YEAR, f"{minority}\n | 1,750 | 1,260"))["net_income"] == 1_750_000


@pytest.mark.parametrize(
    "header",
    [
        "| Company | < | Group | <\n£m | 2030 | 2029 | 2030 | 2029",
        "| Capital | < | Total | <\n£m | 2030 | 2029 | 2030 | 2029",
    ],
)
def test_the_column_is_the_whole_groups(header):
    rows = f"{header}\nRevenue | 5 | 4 | 90 | 80\nProfit for the year | 2 | 1 | 30 | 20"
    assert latest(page(TITLE, YEAR, rows)) == {"revenue": 90e6, "net_income": 30e6}


def test_a_translation_for_convenience_is_not_the_figure():
    rows = """| Millions of yen | < | Thousands of U.S. dollars
        | 2029 | 2030 | 2030
        Revenue | 8,100 | 9,200 | 61,333
        Profit for the year | 1,300 | 1,800 | 12,000"""
    revenue = page(TITLE, YEAR, rows).financials()[1]
    assert (revenue.value, revenue.unit) == (9_200_000_000, "JPY")


def test_a_statement_without_units_has_those_of_another_with_the_same_figure():
    flows = """| 2030 | 2029
        Profit for the year | 1,800 | 1,300
        Net cash from operating activities | 2,000 | 1,500
        Net cash used in financing activities | (900) | (700)"""
    document = page(TITLE, YEAR, INCOME, "<h2>Consolidated cash flow statement</h2>", flows)
    assert latest(document)["operating_cash_flow"] == 2_000_000
    assert document.financials()[-1][2:5] == ("GBP", date(2029, 3, 31), 12)


@pytest.mark.parametrize(
    ("words", "currency"),
    [
        ("The shares are listed on the ASX, and the company is based in Australia.", "AUD"),
        ("These statements are presented in Canadian dollars.", "CAD"),
        ("It is listed in Australia on the ASX, and in Canada on the TSX.", None),
    ],
)
def test_the_whole_report_says_which_dollar_it_is(words, currency):
    assert page(words, TITLE, YEAR, INCOME.replace("£", "$")).financials()[0].unit == currency


def test_sums_settle_whether_a_point_parts_thousands():
    rows = INCOME.replace(",", ".").replace("£’000", "€m")
    assert latest(page(TITLE, YEAR, rows))["revenue"] == 9_200_000_000


def test_columns_without_dates_take_them_from_the_caption():
    rows = INCOME.replace("2030 | 2029", "Current year | Previous year")
    assert [fact.end.year for fact in page(TITLE, YEAR, rows).financials()[:2]] == [2030, 2029]


def test_the_command_writes_a_row_for_each_period(cli):
    markup, truth = report(1, "de")
    result = cli("financials", "-", "--with-pages", stdin=markup)
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert [(row["months"], row["currency"]) for row in rows] == [("12", "EUR")] * 2
    for row in rows:
        end = date.fromisoformat(row["end"])
        assert int(row["revenue"]) == truth["revenue", end, 12][0]
        assert int(row["equity"]) == truth["equity", end, 0][0]
        assert {row[f"{name}_page"] for name in STANDARD_LINES} == {"1", "2", "3"}
    assert "no financial statements" in cli("financials", "-", stdin=b"<p>Hello.</p>").stderr


def test_figures_that_nothing_dates_give_no_lines():
    rows = "9,200 | 8,100 | Revenue\n1,800 | 1,300 | Profit for the year"
    document = page(TITLE, rows)
    assert (len(document.facts()), document.financials()) == (4, [])


def test_a_heading_that_was_run_into_a_total_is_parted_from_it():
    rows = INCOME.replace("Profit for the year", "Profit for the year Other comprehensive income")
    rows += "\nRevaluation | 10 | 20\nTotal comprehensive income | 1,810 | 1,320"
    assert latest(page(TITLE, YEAR, rows))["net_income"] == 1_800_000


@pytest.mark.parametrize("cash_is_last", [True, False])
def test_a_sum_in_an_outer_column_is_not_the_figure_of_the_item_beside_it(cash_is_last):
    items = ["Vorräte | 400.000,00 | {} | 350", "Kassenbestand | 100.000,00 | {} | 50"]
    first, last = items if cash_is_last else items[::-1]
    table = f"""AKTIVA | EUR | 31.12.2030 EUR | Vorjahr TEUR
        A. Anlagevermögen | | 1.500.000,50 | 1.300
        B. Umlaufvermögen | | |
        I. {first.format("")}
        II. {last.format("500.000,00")}
        Summe Aktiva | | 2.000.000,50 | 1.700"""
    figures = latest(page("<h2>Bilanz zum 31. Dezember 2030</h2>", table))
    assert (figures["cash"], figures["total_assets"]) == (100_000, 2_000_000.5)


def test_a_row_of_percentages_is_no_sum_of_money():
    rows = "Gross profit | 2,200 | 1,600\nMargin | 19.6% | 16.0%"
    document = page(TITLE, YEAR, "\n".join([*INCOME.split("\n")[:3], rows]))
    assert [(fact.value, fact.unit) for fact in document.facts()[-2:]] == [(19.6, "%"), (16, "%")]
    assert "net_income" not in latest(document)


def columns(header, *factors):
    """An income statement whose columns are these multiples of one year's figures."""
    rows = {"Revenue": 9200, "Costs": -7000, "Profit before tax": 2200, "Tax": -400, "Profit": 1800}
    lines = [" | ".join([key, *[f"{rows[key] * n:,}" for n in factors]]) for key in rows]
    return "\n".join([header, *lines])


def revenues(document):
    return {f.end.year: f.value for f in document.financials() if f.standardized_label == "revenue"}


@pytest.mark.parametrize("seed", range(20))
def test_only_the_actual_figures_of_a_period_are_given(seed):
    chance = random.Random(seed)
    plans = ["Budget 2030", "2031E", "2031 Forecast", "Plan 2030", "Presupuesto 2031"]
    earlier = ["2029 as previously reported", "2029 as reported", "Pro forma 2030"]
    names = {"2030": 2, "2029": 1, chance.choice(plans): 3, chance.choice(earlier): 4}
    order = chance.sample(list(names), 4)
    rows = columns(" | ".join(["£000", *order]), *map(names.get, order))
    assert revenues(page(TITLE, YEAR, rows)) == {2030: 18_400_000, 2029: 9_200_000}


@pytest.mark.parametrize(
    ("header", "factors", "wanted"),
    [
        ("£000 | 2029–2030 | 2028–2029", (2, 1), {2030: 18_400_000, 2029: 9_200_000}),
        ("| 31.03.2030 EUR | 31.03.2029 TEUR", (2000, 1), {2030: 18_400_000, 2029: 9_200_000}),
        ("| Current year € | Prior year T€", (2000, 1), {2030: 18_400_000, 2029: 9_200_000}),
        ("£000 | North 2030 | South 2030 | 2029", (2, 3, 1), {2029: 9_200_000}),
        ("£000 | 2029 | 2028", (2, 1), {2030: 18_400_000, 2029: 9_200_000}),  # named by their start
        ("2030 | 2029 |", (2, 1), {}),  # the header is one column off
    ],
)
def test_a_column_has_its_own_period_and_scale_or_none(header, factors, wanted):
    assert revenues(page(TITLE, YEAR, columns(header, *factors))) == wanted


@pytest.mark.parametrize(
    "words", ["(EUR in myriads)", "The accounts of the group are rounded to the nearest thousand."]
)
def test_figures_whose_scale_is_only_hinted_at_have_no_value(words):
    rows = columns("| 2030 | 2029", 2, 1).replace("| 18", "| €18").replace("| 9,", "| €9,")
    assert revenues(page(words, TITLE, YEAR, rows)) == {2030: None, 2029: None}


@pytest.mark.parametrize(
    "name", ["Müller Bau GmbH", "Grupo Azul, S.A.B. de C.V.", "株式会社みなと"]
)
@pytest.mark.parametrize("case", ["headed", "cover only", "rivalled", "tagged"])
def test_the_company_is_named_where_that_is_sure(name, case):
    tag = "ifrs-full:NameOfReportingEntityOrOtherMeansOfIdentification"
    cover = f'<p><ix:nonNumeric name="{tag}">{name}</ix:nonNumeric>' if case == "tagged" else name
    heads = {"headed": [name], "rivalled": [name, "Mill Lane Ltd"]}.get(case, [])
    document = page("Auditors Limited", cover, BREAK, *heads, TITLE, YEAR, INCOME)
    found = document.metadata.get("filing", {}).get("company") or company_of(document.tree)
    assert found == (name if case in ("headed", "tagged") else None)


def test_the_statements_of_two_files_in_a_zip_are_not_mixed():
    balance = "€000 | 2030 | 2029\nCash | 5 | 4\nTotal assets | 9 | 8\nTotal equity | 3 | 2"
    files = {
        "a.html": f"<meta charset=utf-8>{TITLE}<p>{YEAR}</p>{table(INCOME)}",
        "b.html": f"<meta charset=utf-8><h2>Balance sheet at 31 March 2030</h2>{table(balance)}",
    }
    assert all(doc2dict.parse(one.encode()).financials() for one in files.values())
    assert len({fact.unit for fact in doc2dict.parse(zipped(files)).financials()}) == 1


@pytest.mark.parametrize(
    ("place", "sign", "power"),
    [("Chile", "M$", 3), ("Chile", "MUS$", 3), ("Chile", "MM$", 6)],
)
def test_in_chile_one_m_is_thousands(place, sign, power):
    rows = f"""| 2030 {sign} | 2029 {sign}
        Ingresos de actividades ordinarias | 920 | 810
        Total gastos | (700) | (650)
        Ganancia antes de impuestos | 220 | 160
        Gasto por impuestos | (40) | (30)
        Ganancia del ejercicio | 180 | 130"""
    title = "<h2>Estado de resultados</h2>"
    document = page(place, title, "Por el año terminado al 31 de diciembre de 2030", rows)
    assert revenues(document)[2030] == 920 * 10**power

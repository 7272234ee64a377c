"""Which row is each standard line, where several have a label that fits."""

import pytest
from statements import page

TITLES = {"income": "income statement", "balance": "balance sheet", "cash": "cash flow statement"}


def lines(kind, rows):
    """Each row is "label | figure". The year before has three times the figure."""
    both = []
    for row in rows.splitlines():
        label, _, figure = map(str.strip, row.partition("|"))
        number = float(figure) if "." in figure else int(figure or 0)
        both.append(f"{label} | {figure} | {round(number * 3, 2) if figure else ''}")
    table = "\n".join(["In euros | 31 March 2030 | 31 March 2029", *both])
    facts = page(f"<h2>Consolidated {TITLES[kind]}</h2>", table).financials()
    return {one.standardized_label: one.value for one in facts if one.end.year == 2030}


def test_a_small_total_of_other_income_is_not_revenue():
    rows = """Sales of goods and services | 9100
        Costs | -7000
        Total other revenue | 130
        Profit before tax | 2230"""
    assert lines("income", rows)["revenue"] == 9100


@pytest.mark.parametrize(
    "label",
    ["Total operating income", "Total income", "Net operating income before credit losses"],
)
def test_a_banks_income_above_its_costs_is_revenue(label):
    rows = f"""Interest income | 9100
        Interest expense | -4000
        Fees | 730
        {label} | 5830
        Operating expenses | -3100
        Profit before tax | 2730
        Tax | -700
        Profit for the year | 2030"""
    found = lines("income", rows)
    assert (found["revenue"], found.get("operating_income")) == (5830, None)


def test_the_tax_is_the_one_that_adds_up():
    rows = """Revenue | 9100
        Taxes other than on sales | -7000
        Total profit | 2100
        Current tax | -430
        Net profit | 1670"""
    found = lines("income", rows)
    assert (found["pretax_income"], found["income_tax"]) == (2100, 430)


def test_a_part_of_the_tax_is_left_out():
    rows = """Revenue | 9100
        Profit before zakat and income tax | 2100
        Zakat | -130
        Income tax | -410
        Profit for the year | 1560"""
    assert "income_tax" not in lines("income", rows)


def test_without_a_profit_before_tax_the_sum_gives_the_sign_of_the_tax():
    rows = """Revenue | 9100
        Costs | -6000
        Operating profit | 3100
        Cost of debt | -170
        Other financial items | -45
        Financial result | -215
        Income taxes | -700
        Net profit | 2185"""
    assert lines("income", rows)["income_tax"] == 700


def test_net_income_is_after_all_the_minorities():
    rows = """Revenue | 9100
        Net income | 2100
        Noncontrolling interests in the partnership | -130
        Noncontrolling interests in joint ventures | -45
        Net income attributable to Tidewater | 1925
        Preferred dividends | -60
        Net income available to common stockholders | 1865"""
    assert lines("income", rows)["net_income"] == 1925


def test_the_profit_of_continuing_operations_is_not_the_whole():
    rows = """Revenue | 9100
        Operating profit | 2500
        Profit from continuing operations | 2100
        Discontinued operations | -330"""
    assert "net_income" not in lines("income", rows)


def test_plain_earnings_per_share_count_before_those_of_another_kind():
    rows = """Revenue | 9100
        Profit for the year | 2100
        Recurring earnings per share | 1.75
        Basic earnings per share | 1.25"""
    assert lines("income", rows)["eps_basic"] == 1.25


def test_a_label_with_capitals_is_not_cut_in_two():
    rows = """Revenue | 9100
        Net Earnings | 2100
        Net Earnings Per Common Share, Basic | 1.25
        Net Earnings Per Common Share, Diluted | 1.21"""
    found = lines("income", rows)
    assert (found["eps_basic"], found["eps_diluted"]) == (1.25, 1.21)


def test_a_label_that_ends_in_and_goes_on_in_the_next_row():
    rows = """Revenue | 9100
        Earnings Before Interest and
        Taxes | 2100
        Net profit | 1300"""
    assert lines("income", rows)["operating_income"] == 2100


def test_current_assets_include_those_held_for_sale():
    rows = """Plant | 7000
        Current assets
        Inventories | 1100
        Cash | 530
        | 1630
        Assets held for sale | 210
        | 1840
        Total assets | 8840"""
    assert lines("balance", rows)["current_assets"] == 1840


def test_a_heading_of_one_word_takes_its_side_from_the_heading_above():
    rows = """Assets
        Current
        Inventories | 1100
        Cash | 530
        | 1630
        Plant | 7000
        Total assets | 8630"""
    assert lines("balance", rows)["current_assets"] == 1630


def test_a_total_net_of_current_liabilities_is_not_total_assets():
    rows = """Plant | 7000
        Cash | 1530
        Creditors | -410
        Net current assets | 1120
        | 8120
        Total equity | 6100
        Loans | 2020
        | 8120"""
    assert "total_assets" not in lines("balance", rows)


def test_liabilities_without_the_provisions_are_not_total_liabilities():
    rows = """Cash | 1530
        Plant | 7000
        Total assets | 8530
        Total equity | 5100
        Provisions | 900
        Liabilities
        Loans | 2020
        Suppliers | 510
        | 2530"""
    assert "total_liabilities" not in lines("balance", rows)


def test_capital_expenditure_and_dividends_have_the_plainest_labels():
    rows = """Cash flow from operations | 3100
        Advances for the purchase of equipment | -70
        Purchase of equipment | -900
        Cash flow from investing activities | -970
        Dividends paid to:
        Shareholders | -400
        Non-controlling interests | -35
        Cash flow from financing activities | -435"""
    found = lines("cash", rows)
    assert (found["capital_expenditure"], found["dividends_paid"]) == (-900, -400)

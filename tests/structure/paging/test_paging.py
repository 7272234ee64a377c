"""Furniture, and the sentences and tables that page breaks cut."""

import pytest
from outlines import (
    BREAK,
    PROSE,
    P,
    bold,
    centred,
    furniture,
    grid,
    items,
    outline,
    parse,
    plain,
    texts,
)

HEADER = "<tr><th>Cargo<th>Tonnes<th>Value"
FIRST = f"<table>{HEADER}<tr><td>Wheat<td>10<td>1,000<tr><td>Rye<td>20<td>2,000</table>"
ROWS = "<tr><td>Oats<td>30<td>3,000<tr><td>Salt<td>40<td>4,000"


def pages(*bodies):
    return BREAK.join(bodies)


def body(n):
    return f"<p>{'Again. ' * n}{PROSE}{PROSE}</p>"


@pytest.mark.parametrize("foot", ["{}", "- {} -", "Page {} of 4", "F-{}", "Valley Mills | {}"])
def test_page_numbers_are_furniture(foot):
    feet = [foot.format(n) for n in range(1, 5)]
    document = parse(pages(*(f"{body(n)}<p>{text}</p>" for n, text in enumerate(feet))))
    assert furniture(document) == feet


def test_page_numbers_show_the_pages_where_no_breaks_are_declared():
    html = "".join(f"{body(n)}{body(n + 9)}<p align=center>{n}</p>" for n in range(1, 5))
    assert furniture(parse(html)) == ["1", "2", "3", "4"]


def test_pages_that_are_copies_of_each_other_keep_their_text():
    assert texts(parse(pages(*["<p>Admit one</p>"] * 3))) == ["Admit one"] * 3


def test_a_title_repeated_on_its_pages_is_a_heading_once():
    titles = ["Notes to the Accounts"] + ["Notes to the Accounts (continued)"] * 3
    html = pages(*map(body, range(6)), *(f"<p><b>{title}</b></p>{body(7)}" for title in titles))
    assert outline(html) == {"Notes to the Accounts": {}}


@pytest.mark.parametrize("labels", [["PART I", "PART II"], ["Exhibit 1", "Exhibit 2", "Exhibit 3"]])
def test_headings_that_open_pages_are_not_running_heads(labels):
    html = pages(*(f"<h1>{label}</h1>{body(n)}" for n, label in enumerate(labels)))
    assert list(outline(html)) == labels


def test_an_item_at_the_top_of_a_page_is_kept_under_a_running_head():
    head = "<p><a href='#top'>Table of Contents</a></p>"
    html = pages(*(f"{head}<p><b>Item {n}. Topic</b></p>{body(n)}" for n in range(1, 6)))
    assert list(items(html, "10-K")) == [f"item{n}" for n in range(1, 6)]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("and it sells to", "bakers nearby.", True),
        ("and it sells to the", "Valley Bakers.", True),
        ("and it sells flour.", "Bakers buy it.", False),
        ("and it sells these", "• flour", False),
        ("and it sells flour", "<b>Our Bakery</b>", False),
    ],
)
def test_a_sentence_is_rejoined_across_a_page(end, start, joined):
    document = parse(pages(f"<p>{PROSE[:-1]} {end}</p>", f"<p>{start}</p>{P}"))
    assert texts(document)[0].endswith(f"{end} {start}") == joined


@pytest.mark.parametrize("header", [HEADER, ""])
def test_a_table_is_rejoined_whether_or_not_its_header_repeats(header):
    document = parse(pages(FIRST, f"<table>{header}{ROWS}</table>"))
    assert [row[0] for row in document.tables[0].data] == ["Cargo", "Wheat", "Rye", "Oats", "Salt"]
    assert furniture(document) == (["Cargo Tonnes Value"] if header else [])


@pytest.mark.parametrize(
    "second",
    [
        f"{BREAK}<table><tr><th>Port<th>Calls<th>Fees{ROWS}</table>",
        f"{BREAK}<p>These were shipped in June.</p><table>{HEADER}{ROWS}</table>",
        f"<table>{HEADER}{ROWS}</table>",
    ],
)
def test_look_alike_tables_stay_apart(second):
    assert len(parse(FIRST + second).tables) == 2


def test_a_mapping_can_switch_off_the_joining_of_tables():
    html = pages(FIRST, f"<table>{HEADER}{ROWS}</table>")
    assert len(parse(html, {"extends": "auto", "options": {"join_tables": False}}).tables) == 2


def test_a_table_takes_its_caption_units_and_footnotes_and_no_prose():
    table = FIRST.replace("Rye", "Rye (1)").replace("Wheat", "Wheat<sup>a</sup>")
    html = f"""
        <p>Table 2: Cargo carried</p><p>(In thousands, except tonnes)</p>{table}
        <p>(1) Includes barley.</p><p><sup>a</sup> Dried.</p><p>(2) A clause of the text.</p>
    """
    document = parse(html)
    grid = document.tables[0].grid
    assert (grid.title, grid.preamble) == (
        "Table 2: Cargo carried",
        "(In thousands, except tonnes)",
    )
    assert [text for _, text in grid.footnotes] == ["Includes barley.", "Dried."]
    assert texts(document) == ["Table 2: Cargo carried", "(2) A clause of the text."]


def test_a_sentence_that_names_the_units_stays_a_paragraph():
    sentence = "Our sales were as follows (in thousands):"
    assert texts(parse(f"<p>{sentence}</p>{FIRST}")) == [sentence]


SALES = grid("|2024|2023", "Sales (1)|8,410|7,955", "Costs (2)|3,000|2,900", "Net|5,410|5,055")
FULL_ROW = "The mill sells most of its flour to the bakers of the valley and to agencies of the"


def test_the_same_answer_at_the_foot_of_two_pages_is_text():
    html = pages(*[f"<p><b>{title}</b></p><p>None.</p>" for title in ("Suits", "Fines", "Debts")])
    assert texts(parse(html)) == ["None."] * 3


def test_a_running_head_may_be_set_in_cells():
    head = grid("Mill Manual|Revision 4", "Safety|Issued in May")
    document = parse(pages(*[head + body(n) for n in range(3)]))
    assert not document.tables
    assert furniture(document) == ["Mill Manual Revision 4 Safety Issued in May"] * 3


def test_the_only_page_has_a_number_too():
    assert furniture(parse(P + "<p align=center>- 1 -</p>")) == ["- 1 -"]


def test_an_items_title_repeated_on_one_more_page_is_no_sub_heading():
    html = pages("<p><b>PART I</b></p>" + bold("Item 1. Business"), bold("Item 1. Business"))
    assert outline(html + plain("It ends."), "10-K") == {"PART I": {"Item 1. Business": {}}}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{FULL_ROW} U.S.", "government."),
        ("We sell flour to", "Norway under a long contract."),
        (f"{FULL_ROW} state;", "however, it may stop."),
        (f"{FULL_ROW} state, who took about", "5.2 percent of it."),
    ],
)
def test_a_sentence_may_be_cut_where_it_seems_to_end_or_begin(before, after):
    assert texts(parse(pages(plain(before), plain(after)))) == [f"{before} {after}"]


@pytest.mark.parametrize("note", ["(continued)", "(Continued on next page)"])
def test_a_table_goes_on_past_a_note_and_its_repeated_title_and_units(note):
    rest = plain("Cargo (concluded)", "(In thousands)") + f"<table>{HEADER}{ROWS}</table>"
    (joined,) = parse(pages(P + FIRST + plain(note), rest)).tables
    assert [row[0] for row in joined.data] == ["Cargo", "Wheat", "Rye", "Oats", "Salt"]


@pytest.mark.parametrize(
    "units",
    [
        "(in thousands of U.S. dollars)",
        "(Millions of dollars)",
        "(000s omitted)",
        "(Expressed in US dollars)",
        "Amounts in € million",
        "In EUR thousands",
    ],
)
def test_the_ways_to_give_units(units):
    assert parse(P + plain(units) + SALES).tables[0].preamble == units


def test_an_amount_in_brackets_is_no_units_line():
    assert not parse(P + plain("(a fall of $4 million)") + SALES).tables[0].preamble


def test_footnotes_may_have_a_label_above_them_or_bare_numbers():
    (labelled,) = parse(SALES + plain("Notes:", "(1) Flour.", "(2) Wheat.")).tables
    assert [text for _, text in labelled.footnotes] == ["Flour.", "Wheat."]
    (bare,) = parse(SALES.replace(" (1)", "<sup>1</sup>") + plain("1 Flour.")).tables
    assert [text for _, text in bare.footnotes] == ["Flour."]


def test_the_next_notes_heading_is_no_footnote():
    html = bold("(1) Policies") + SALES + bold("(2) Debt")
    assert list(outline(html)) == ["(1) Policies", "(2) Debt"]


def test_captions_may_stand_below_their_tables():
    html = P + SALES + plain("Table 1: Sales.") + FIRST + plain("Table 2: Cargo.") + P
    assert [found.title for found in parse(html).tables] == ["Table 1: Sales.", "Table 2: Cargo."]


def test_a_captions_label_may_have_a_line_of_its_own():
    document = parse(P + plain("Table 4", "<b>Sales by Region</b>") + SALES + P)
    assert document.tables[0].title == "Table 4 Sales by Region"
    assert not document.sections


def test_a_pictures_caption_is_not_that_of_the_table_below():
    html = P + "<img src=mill.png>" + plain("Figure 1: The mill.") + SALES
    assert not parse(html).tables[0].title


def test_rising_counts_are_no_contents_list():
    stores = grid("State|Stores (1)", "Maine|3", "Ohio|7", "Iowa|12", "Texas|40")
    assert parse(P + stores + plain("(1) At year end.")).tables[0].footnotes


def test_a_statement_straight_after_the_cover_keeps_its_heading():
    cover = centred("SECURITIES AND EXCHANGE COMMISSION", "FORM 10-Q", "ACME MILLS")
    first = "<p><b>Item 1. Financial Statements</b></p>" + centred("BALANCE SHEETS") + SALES
    html = pages(cover, first, centred("STATEMENTS OF INCOME") + FIRST + P)
    assert "BALANCE SHEETS" in outline(html)["Item 1. Financial Statements"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FIRST.replace("Rye", "Total"), f"<table>{HEADER}{ROWS}</table>"),
        (FIRST, FIRST.replace("000", "500")),
    ],
)
def test_a_table_that_is_complete_goes_on_only_if_it_says_so(first, second):
    assert len(parse(pages(P + first, second)).tables) == 2
    assert len(parse(pages(P + first, plain("Cargo (continued)") + second)).tables) == 1

"""Items that have no label, and that an index places."""

import pytest
from annual_reports import (
    AUDITOR,
    CAPTIONS,
    FINANCIAL,
    MDA,
    NOTES,
    STATEMENTS,
    classes,
    numbered,
    parse,
    section,
    titles,
    warned,
)
from outlines import BREAK, P, bold, grid, plain

PAGES = [
    section("About the Mill", "Flour") + section("Our People"),
    P * 2,
    section("Risk Factors"),
    section(MDA, "Sales"),
    bold("Market Risk"),
    bold("Liquidity"),
    *FINANCIAL,
    section("Controls and Procedures", "Changes"),
]
FIRST_PAGES = {"1": "1", "1A": "3", "7": "4", "7A": "5", "8": "7", "9A": "12"}
RANGES = {"1": "1-2", "1A": "3", "7": "4 - 6", "7A": "5", "8": "7-11", "9A": "12"}


def indexed(places, row="Item {0}.|{1}|{2}", pages=PAGES):
    rows = [row.format(number, CAPTIONS[number], page) for number, page in places.items()]
    index = grid(*rows) if "|" in row else plain(*rows)
    cover = plain("FORM 10-K", "Mill Inc.") + BREAK
    return parse(cover + numbered(*pages, section("Cross-Reference Index") + index), "10-K")


@pytest.mark.parametrize("places", [FIRST_PAGES, RANGES])
@pytest.mark.parametrize(
    "row", ["Item {0}.|{1}|{2}", "Item {0}|{1}|Pages {2}", "{0}.|{1}|{2}", "Item {0}. {1} {2}"]
)
def test_each_item_is_at_its_pages(places, row):
    doc = indexed(places, row)
    assert titles(doc.find_all("item1")) == ["About the Mill", "Our People"]
    assert titles(doc.find_all("item1a")) == ["Risk Factors"]
    assert titles(doc.find("item7").sections) == ["Sales", "Market Risk", "Liquidity"]
    assert titles(doc.find_all("item7a")) == ["Market Risk"]
    assert len(doc.find("item8").tables) == 3
    assert "Controls" not in doc.find("item8").text
    assert titles(doc.find_all("item9a")) == ["Controls and Procedures"]


def test_the_label_may_be_in_a_later_column():
    assert titles(indexed(FIRST_PAGES, "{1}|I|{0}|{2}").find_all("item1a")) == ["Risk Factors"]


def test_an_item_set_like_the_discussion_ends_it():
    pages = [*PAGES[:4], section(CAPTIONS["7A"]), *PAGES[5:]]
    doc = indexed(FIRST_PAGES, pages=pages)
    assert titles(doc.find("item7").sections) == ["Sales"]
    assert "Liquidity" in doc.find("item7a").text


def test_an_item_after_the_last_note_ends_the_notes_and_keeps_its_auditor_s_report():
    pages = [*PAGES[:6], AUDITOR, *STATEMENTS, NOTES, bold("Controls and Procedures") + AUDITOR]
    doc = indexed(FIRST_PAGES, pages=pages)
    assert "Controls" not in doc.find("item8").text
    assert "We have audited" in doc.find("item9a").text
    assert doc.find("item8").text.count("We have audited") == 1


def test_an_item_in_a_note_leaves_the_notes_whole():
    notes = NOTES.replace("<b>Leases</b>", "<i>Legal Proceedings</i>")
    doc = indexed({"3": "11", **RANGES}, pages=[*PAGES[:10], notes, PAGES[11]])
    assert titles(doc.find_all("item3")) == ["Legal Proceedings"]
    assert classes(doc.find("notes to financial statements").sections) == ["note"] * 3


def test_links_place_items_where_there_are_no_pages():
    names = dict(zip(CAPTIONS, [f"Topic {letter}" for letter in "KLMNOPQRST"], strict=True))
    rows = [f'Item {number}.|<a href="#n{number}">{CAPTIONS[number]}</a>' for number in names]
    body = "".join(f'<a name="n{number}"></a>{section(title)}' for number, title in names.items())
    doc = parse(grid(*rows) + body, "10-K")
    assert [doc.find(f"item{number}").title for number in names] == list(names.values())


def test_nothing_is_invented_where_two_items_share_a_page_and_no_caption_tells():
    doc = indexed({**FIRST_PAGES, "1": "1", "3": "1"}, pages=[section("Mills"), *PAGES[1:]])
    assert {"item1", "item3"} <= set(warned(doc, "missing_item"))


@pytest.mark.parametrize("part_one", ["<p><b>PART I</b></p>", ""])
@pytest.mark.parametrize("label", ["Item 2. ", ""])
def test_the_discussion_of_a_quarter_is_part_one_item_2(part_one, label):
    first = bold("Item 1. Financial Statements", label + MDA, "Item 4. Controls and Procedures")
    second = bold("PART II", "Item 1. Legal Proceedings", "Item 2. Unregistered Sales of Equity")
    doc = parse(part_one + first + second, "10-Q")
    assert doc.find("parti", "item2").title == doc.find("item2").title == label + MDA
    assert doc.find("partii", "item2").title == "Item 2. Unregistered Sales of Equity"


@pytest.mark.parametrize("form", ["10-Q", "10-Q/A"])
def test_part_two_s_item_2_does_not_stand_in_for_the_discussion_in_silence(form):
    html = bold("PART I", "Item 1. Financial Statements", "PART II", "Item 2. Unregistered Sales")
    doc = parse(html, form)
    assert doc.find("parti", "item2") is None
    assert "parti/item2" in warned(doc, "missing_item")


@pytest.mark.parametrize("discussion", ["3-7", "3-4, 7"])
def test_risk_factors_within_the_discussion_s_pages_are_no_part_of_it(discussion):
    risks = bold("Risk Factors", "Floods")
    pages = [*PAGES[:2], section(MDA, "Sales"), P, risks, P, bold("Liquidity"), *FINANCIAL]
    doc = indexed({"1": "1-2", "1A": "5-6", "7": discussion, "8": "8-12"}, pages=pages)
    assert titles(doc.find("item1a").sections) == ["Floods"]
    assert "Floods" not in doc.find("item7").text
    assert "Liquidity" in doc.find("item7").text


def test_an_index_whose_pages_are_all_off_by_two_is_followed():
    doc = indexed({item: str(int(page) + 2) for item, page in FIRST_PAGES.items()})
    assert titles(doc.find_all("item1")) == ["About the Mill", "Our People"]
    assert titles(doc.find_all("item7a")) == ["Market Risk"]

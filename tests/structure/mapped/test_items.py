import pytest
from outlines import BREAK, PROSE, P, bold, centred, grid, items, outline, parse, plain, texts

import doc2dict

COVER = "<p>SECURITIES AND EXCHANGE COMMISSION</p><p><b>FORM {}</b></p>" + BREAK
CAPTIONS = [
    "Item 1. Business",
    "Item 1A. Risk Factors",
    "Item 2. Properties",
    "Item 3. Legal Proceedings",
]
PART_ONE = {"parti": {"item1": {}, "item1a": {}, "item2": {}, "item3": {}}}
BODY = "<p><b>PART I</b></p>" + bold(*CAPTIONS)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("ITEM 1A. RISK FACTORS", "item1a"),
        ("Item 1.A. Risk Factors", "item1a"),
        ("Item 1(a) Risk Factors", "item1a"),
        ("ITEM 1 A. RISK FACTORS", "item1a"),
        ("Item1A—Risk Factors", "item1a"),
        ("Item 1A: Risk Factors", "item1a"),
        ("Item 9A(T). Controls and Procedures", "item9a"),
        ("Item No. 3 Legal Proceedings", "item3"),
        ("Item 1 Business", "item1"),
        ("ITEM 1-A RISK FACTORS", "item1a"),
        ("ITEM I. BUSINESS", "item1"),
        ("Item l. Business", "item1"),
        ("Item lA. Risk Factors", "item1a"),
        ("ITEM 1O. DIRECTORS", "item10"),
        ("Item-2 Properties", "item2"),
        ("PART ll", "partii"),
        ("PART TWO", "partii"),
        ("ITEM 1.BUSINESS", "item1"),
        ("ITEM 4 A VOTE OF HOLDERS", "item4"),
        ("Item 15(a) Exhibits", "item15"),
        ("Item 6. [Reserved]", "item6"),
        ("PART 2", "partii"),
        ("Part II - Other Information", "partii"),
        ("SIGNATURES", "signatures"),
    ],
)
@pytest.mark.parametrize("style", ["<p><b>{}</b></p>", "<p>{}</p>"])
def test_the_ways_to_write_a_heading(written, name, style):
    assert items(style.format(written) + P, "10-K") == {name: {}}


@pytest.mark.parametrize(
    "mention",
    [
        "<p>Item 7 of this report says more about the mill.</p>",
        "<p><i>Item 7, Management's Discussion</i>, says more about the mill.</p>",
        "<p><b>Item 7</b> describes the mill.</p>",
        "<p>Item 601(b) of Regulation S-K lists the exhibits.</p>",
        "<p><b>Item 1. Business (continued)</b></p>",
        "<p>Item 7. Management's Discussion and Analysis of Financial Condition and Results of"
        " Operations says more about the mill and the bakery.</p>",
        "<p>Part II of this report says more.</p>",
    ],
)
def test_a_mention_is_not_the_item(mention):
    assert items(bold("Item 1. Business") + mention + P, "10-K") == {"item1": {}}


@pytest.mark.parametrize(
    "entry",
    [
        "<p>{title} .......... {page}</p>",
        "<p><b>{title}</b> {page}</p>",
        '<p><a href="#p{page}">{title}</a></p>',
        "<p><b>{title}</b></p>",
    ],
)
@pytest.mark.parametrize("first", [True, False])
def test_a_contents_list_gives_no_items(entry, first):
    listed = "".join(entry.format(title=title, page=n) for n, title in enumerate(CAPTIONS, 3))
    listed = "<p><b>PART I</b></p>" + listed
    document = parse(listed + BODY if first else BODY + listed, "10-K")
    assert len(document.find_all("item1")) == len(document.find_all("parti")) == 1
    assert PROSE in document.find("parti", "item1").text


def test_the_target_of_a_link_beats_its_namesake():
    links = "".join(f'<p><a href="#i{n}">{title}</a></p>' for n, title in enumerate(CAPTIONS))
    decoy = bold("Item 1. Business")
    html = links + decoy + '<p id="i0"><b>Item 1. Business</b></p><p>We mill wheat.</p>'
    assert parse(html, "10-K").find("item1").text.rstrip().endswith("We mill wheat.")


def test_a_heading_may_run_into_its_paragraph():
    document = parse(
        f"<p>Item 2. Properties. {PROSE}</p><p>Item 3. Legal Proceedings. None.</p>", "10-K"
    )
    assert [s.title for s in document.sections] == [
        "Item 2. Properties.",
        "Item 3. Legal Proceedings.",
    ]
    assert document.find("item3").text.rstrip().endswith("None.")


def test_a_label_takes_the_caption_on_the_next_line_but_not_its_text():
    html = "<p><b>Item 1.</b></p><p><b>Business</b></p>" + P + "<p><b>Item 2.</b></p><p>None</p>"
    assert outline(html, "10-K") == {"Item 1. Business": {}, "Item 2.": {}}


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Items 1 and 2. Business and Properties", ["item1", "item2"]),
        ("Item 1. Business and Item 2. Properties", ["item1", "item2"]),
        ("Items 10, 11 and 12", ["item10", "item11", "item12"]),
        ("ITEMS 10-13", ["item10", "item11", "item12", "item13"]),
    ],
)
def test_a_combined_heading_is_found_under_each_name(title, names):
    document = parse(bold(title), "10-K")
    assert [document.find(name).title for name in names] == [title] * len(names)


@pytest.mark.parametrize("mark", [".", ",", " -"])
def test_a_part_and_its_first_item_may_share_a_line(mark):
    assert items(bold(f"PART I{mark} ITEM 1. BUSINESS"), "10-K") == {"parti": {"item1": {}}}


def test_a_funds_notes_are_not_its_items():
    html = bold(
        "1. Reports to Stockholders", "1. Organization", "2. Fees", "Item 2. Code of Ethics"
    )
    assert parse(html, "N-CSRS").find("item1", "2. Fees")


@pytest.mark.parametrize("target", ["top", "entry{}"])
def test_headings_that_link_back_are_no_contents_list(target):
    html = "".join(
        f'<p><b><a href="#{target.format(n)}">{title}</a></b></p><p>None.</p>'
        for n, title in enumerate(CAPTIONS)
    )
    assert items(html, "10-K") == PART_ONE["parti"]


def test_capitals_may_come_from_the_style_sheet():
    html = f'<p style="text-transform:uppercase">item 3. legal proceedings</p>{P}'
    assert items(html, "10-K") == {"item3": {}}


def test_a_bold_label_or_caption_leaves_its_sentence_as_text():
    html = f"<p><b>Item 2.</b> {PROSE}</p><p><b>Item 3. Legal Proceedings</b> - none.</p>"
    assert list(outline(html, "10-K")) == ["Item 2.", "Item 3. Legal Proceedings"]


def test_an_item_repeated_on_its_next_page_stands_once():
    html = bold("Item 7. Results") + BREAK + "<p><b>Item 7. Results</b></p><p>They were good.</p>"
    assert outline(html, "10-K") == {"Item 7. Results": {}}


def test_a_group_heading_of_a_current_report_ends_the_item_before():
    html = bold("ITEM 5. 02 Departures", "Section 9 - Financial Statements", "Item 9.01 Exhibits")
    assert list(items(html, "8-K")) == ["item5.02", "section9", "item9.01"]


def test_a_foreign_report_has_lettered_items_and_lettered_parts_of_items():
    titles = (
        "Item 4. Company",
        "Item 4.A History",
        "B. Trade",
        "Item 4A. Unresolved",
        "Item 16B. Code",
    )
    assert items(bold(*titles), "20-F") == {
        "item4": {"lettera": {}, "letterb": {}},
        "item4a": {},
        "item16b": {},
    }


def test_an_item_out_of_order_is_kept():
    html = bold(*CAPTIONS[:2], "Item 7. Management's Discussion", *CAPTIONS[2:])
    assert list(items(html, "10-K")) == ["item1", "item1a", "item7", "item2", "item3"]


@pytest.mark.parametrize(
    "second_part", ["<p><b>PART II</b></p><p><b>OTHER INFORMATION</b></p>", ""]
)
def test_a_quarterly_report_repeats_its_numbers(second_part):
    first = bold("Item 1. Financial Statements", "Item 2. Management's Discussion")
    second = bold("Item 1. Legal Proceedings", "Item 6. Exhibits")
    document = parse(first + second_part + second, "10-Q")
    titles = [section.title for section in document.find_all("item1")]
    assert titles == ["Item 1. Financial Statements", "Item 1. Legal Proceedings"]


def test_what_follows_the_signatures_belongs_to_no_item():
    html = bold("Item 15. Exhibits", "SIGNATURES") + BREAK + bold("Balance Sheets")
    assert outline(html, "10-K") == {
        "Item 15. Exhibits": {},
        "SIGNATURES": {},
        "Balance Sheets": {},
    }


def test_statements_before_the_signatures_are_not_the_summary_item():
    html = "<p><b>Item 16. Form 10-K Summary</b></p><p>None.</p>" + BREAK + bold("Balance Sheets")
    assert outline(html, "10-K") == {"Item 16. Form 10-K Summary": {}, "Balance Sheets": {}}


def test_an_exhibit_does_not_repeat_an_item():
    html = BODY + bold("SIGNATURES") + BREAK + bold("Item 1. Business")
    assert items(html, "10-K") == PART_ONE | {"signatures": {}}


def test_a_cross_reference_index_gives_no_items():
    index = "".join(
        f"<p><b>Item {n}. Topic</b></p><p>See the page named.</p>" for n in range(1, 11)
    )
    document = parse(COVER.format("10-K") + bold("Our Mill", "Our Bakery") + P * 80 + index)
    assert document.find("item1") is None
    assert document.find("Our Mill") is not None


def test_an_item_is_freed_from_the_table_that_it_opens():
    table = """<table><tr><td colspan=3><b>Item 2. Properties</b>
        <tr><td>Site<td>Area<td>Year<tr><td>Mill<td>1,200<td>1990<tr><td>Shop<td>300<td>1995</table>"""
    document = parse(bold("Item 1. Business") + table, "10-K")
    assert document.find("item2").tables[0].data[-1] == ["Shop", "300", "1995"]


def test_warnings_name_absent_items_and_pointers():
    pointer = "<p><b>Item 8. Financial Statements</b></p><p>See pages F-1 to F-9.</p>"
    warnings = parse(BODY + pointer, "10-K").to_dict()["metadata"]["warnings"]
    said = {(warning["code"], warning["message"].split()[0]) for warning in warnings}
    assert {("pointer_item", "item8"), ("missing_item", "item7")} <= said
    assert not {name for _, name in said} & {"item1", "item2"}
    assert parse(BODY, "10-K/A").warnings == []


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        (COVER.format("10-K"), "10-K"),
        (COVER.format("10-K/A"), "10-K/A"),
        (COVER.format("10‑Q"), "10-Q"),
        (COVER.format("8 - K"), "8-K"),
        (COVER.format("S-1"), "S-1"),
        (COVER.format("6-K") + "<p>Form 20-F ☒ Form 40-F ☐</p>", "6-K"),
        ("<p>Securities and Exchange Commission, Washington, D.C. 20549 FORM 20-F</p>", "20-F"),
        ("<p>SCHEDULE 14A</p>", "DEF 14A"),
        ("<p>Filed pursuant to Rule 424(b)(5)</p>", "424B"),
        (BODY, "10-K"),
        (bold("Item 2.02 Results", "Item 9.01 Exhibits"), "8-K"),
        ("<h1>Form 10-K</h1><p>A guide to reading the report on Form 10-K.</p>", None),
        (bold("Item 1. Apologies", "Item 2. Minutes", "Item 3. Accounts"), None),
    ],
)
def test_the_form_is_recognised_and_never_forced(opening, name):
    assert parse(opening + P).tree.mapping == name


def test_what_precedes_the_first_item_is_the_introduction():
    introduction = parse(COVER.format("10-K") + BODY).to_dict()["document"][-1]
    assert introduction["class"] == "introduction"
    assert all("title" not in node for node in introduction["contents"].values())


def test_a_named_section_ends_at_a_peer_that_has_no_name():
    html = "".join(
        f"<p align=center><b>{title}</b></p>{P}"
        for title in ("RISK FACTORS", "OUR MILL", "DILUTION")
    )
    assert list(outline(html, "S-1")) == ["RISK FACTORS", "OUR MILL", "DILUTION"]


def test_a_contract_nests_articles_sections_and_clauses():
    clauses = "".join(
        f"<p>({label}) the seller shall do so;</p>" for label in ["a", "i", "ii", "b"]
    )
    html = f"""
        <p align=center><b>SUPPLY AGREEMENT</b></p>
        <p align=center><b>ARTICLE I<br>TERMS</b></p>
        <p>Section 1.01 Duties. The seller has these duties:</p>{clauses}
        <p>Section 7.03 Quoted Term. This is taken from another agreement.</p>
        <p>Section 1.02 Price. {PROSE}</p>
    """
    clause_tree = {"clausea": {"subclausei": {}, "subclauseii": {}}, "clauseb": {}}
    assert items(html) == {"articlei": {"section1.01": clause_tree, "section1.02": {}}}


@pytest.mark.parametrize(("after_h", "last"), [("i j", "clausej"), ("i ii", "clauseh")])
def test_i_after_h_is_a_letter_unless_ii_follows(after_h, last):
    labels = [*"abcdefgh", *after_h.split()]
    html = "".join(f"<p>({label}) the seller shall do so;</p>" for label in labels)
    assert list(items(html, "contract"))[-1] == last


def test_an_outline_nests_by_its_numbers():
    html = "".join(f"<p>{number} Topic</p>{P}" for number in ("1", "1.1", "1.1.1", "1.2", "2"))
    assert items(html, "outline") == {
        "section1": {"section1.1": {"section1.1.1": {}}, "section1.2": {}},
        "section2": {},
    }


def test_an_agreement_with_bare_numbers_is_a_contract_and_a_paper_is_not():
    title = "<p align=center><b>{}</b></p><p>{}</p>"
    sections = "".join(f"<p>{n}. <u>Topic</u>. {PROSE}</p>" for n in (1, 2, 3))
    contract = title.format("Supply Agreement", "The parties hereby agree as follows.")
    assert list(items(contract + sections)) == ["section1", "section2", "section3"]
    assert items(title.format("Agreement among Millers", PROSE) + sections) == {}


def test_a_first_clause_on_its_sections_line_is_a_section_too():
    html = f"<p>Section 3. Waivers. (a) {PROSE}</p><p>(b) {PROSE}</p>"
    assert items(html, "contract") == {"section3": {"clausea": {}, "clauseb": {}}}


@pytest.mark.parametrize("answer", [" - None", " -- Not applicable.", " None."])
def test_an_answer_on_the_items_line_is_its_text(answer):
    html = plain(f"Item 3. Legal Proceedings{answer}")
    assert list(outline(html, "10-K")) == ["Item 3. Legal Proceedings"]
    assert texts(parse(html, "10-K")) == [answer.lstrip(" -")]


def test_items_that_are_answered_in_a_table_are_items():
    rows = grid("Item 1.|Legal Proceedings|None", "Item 3.|Defaults|None", "Item 6.|Exhibits|None")
    assert list(items(rows, "10-Q")) == ["item1", "item3", "item6"]


def test_a_short_sentence_after_a_label_is_no_caption():
    document = parse(plain("Item 2. The mill has no other land."), "10-K")
    assert texts(document) == ["The mill has no other land."]


def test_a_label_may_be_split_over_lines():
    assert items("<p><b>ITEM<br>1. BUSINESS</b></p>" + P, "10-K") == {"item1": {}}


def test_a_short_contents_list_may_run_straight_into_short_items():
    titles = ["PART I", *CAPTIONS]
    html = plain(*titles, titles[0]) + "".join(plain(title, "We mill.") for title in CAPTIONS)
    document = parse(html, "10-K")
    assert items(html, "10-K") == PART_ONE
    assert texts(document)[: len(titles)] == titles


def test_an_item_named_in_another_part_stands_once():
    second = "<p><b>PART II</b></p>" + bold("Item 5. Market for Stock", "Item 7. Results")
    found = items(BODY + bold("Item 7. Results") + second, "10-K")
    assert found == PART_ONE | {"partii": {"item5": {}, "item7": {}}}


def test_parts_may_each_begin_their_numbers_again():
    html = bold("PART I", "Item 1. Trade", "Item 2. Land", "PART II", "Item 1. Stock")
    assert items(html, "10-K") == {"parti": {"item1": {}, "item2": {}}, "partii": {"item1": {}}}


def test_statements_on_the_page_of_the_signatures_are_not_signatures():
    html = centred("SIGNATURES") + P + centred("FINANCIAL STATEMENTS") + P
    assert list(outline(html, "10-K")) == ["SIGNATURES", "FINANCIAL STATEMENTS"]
    html = centred("SIGNATURES") + P + bold("Exhibit 99")
    assert list(outline(html, "10-K")) == ["SIGNATURES", "Exhibit 99"]


def test_a_forms_name_over_its_items_needs_no_commission():
    assert parse(plain("FORM 8-K") + bold("Item 8.01 Other Events")).tree.mapping == "8-K"


def test_a_letter_that_cites_items_is_no_report():
    assert parse(bold(*[f"{title}, page 4" for title in CAPTIONS])).tree.mapping is None


@pytest.mark.parametrize("label", ["PROPOSAL 1", "PROPOSAL NO. 1"])
def test_a_proposal_takes_its_caption(label):
    html = centred(label, "ELECTION OF DIRECTORS") + P
    assert list(outline(html, "DEF 14A")) == [f"{label} ELECTION OF DIRECTORS"]


def test_an_article_between_the_pieces_of_a_contents_list_is_of_the_list():
    listed = grid("1.|Place|1", "2.|Time|2", "3.|Notice|3", "4.|Quorum|4")
    html = listed + centred("ARTICLE II") + listed + BREAK + bold("ARTICLE I", "ARTICLE II")
    assert items(html, "contract") == {"articlei": {}, "articleii": {}}


def test_an_answer_in_a_cross_reference_index_makes_no_item():
    index = grid(
        "Item 1.|Business|Pages 3-9",
        "Item 1B.|Unresolved Comments|None",
        "Item 2.|Properties|Page 4",
    )
    assert items(bold("Our Trade") + index, "10-K") == {}


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Information on this is under “Market Risk” in Item 7.", True),
        ("The statements follow the signatures, starting at page F-1.", True),
        ("The information will be in our Proxy Statement.", True),
        ("They were found sound at the end of the period covered in this annual report.", False),
        ("We own a mill, which is listed in the register on its first page.", False),
    ],
)
def test_a_pointer_names_a_place(text, points):
    warnings = parse(plain("Item 2. Properties", text), "10-K").tree.warnings
    assert any(warning.code == "pointer_item" for warning in warnings) == points


def test_a_part_that_is_named_before_each_of_its_items_stands_once():
    html = bold("Part I – Item 1. Business", "Part I – Item 2. Properties")
    assert list(outline(html, "10-K").values()) == [
        {"Item 1. Business": {}, "Item 2. Properties": {}}
    ]


def test_the_text_after_a_sentences_clauses_is_not_the_last_clauses():
    html = plain(
        "Section 1.01 Sale. The Seller shall:",
        "(a) deliver the goods; and",
        "(b) insure them.",
        "The Buyer shall pay.",
    )
    document = parse(html, "contract")
    assert "Buyer" in document.find("section1.01").text
    assert "Buyer" not in document.find("clauseb").text


@pytest.mark.parametrize(
    "wrapper", ["<html><body><div>{}</div></body></html>", "<p><font size=2>{}"]
)
def test_a_typewritten_filing_in_a_bare_wrapper_keeps_its_lines(wrapper):
    typed = "".join(f"\n\n{caption}\n\n  {PROSE} Rope &amp; twine.\n" for caption in CAPTIONS)
    document = doc2dict.parse(wrapper.format(typed).encode(), "10-K", detail=True)
    assert document.find("item2").text == f"Item 2. Properties\n\n{PROSE} Rope & twine.\n"
    assert document.find("item2").markup.startswith("Item 2. Properties")


@pytest.mark.parametrize(
    ("form", "written", "names"),
    [
        ("10-K", "I TEM 8. Financial Statements", ["item8"]),
        ("10-K", "I T E M 8. FINANCIAL STATEMENTS", ["item8"]),
        ("10-K", "Item 1 5. Exhibits", ["item15"]),
        ("10-K", "PART I I", ["partii"]),
        ("10-K", "S IGNATURES", ["signatures"]),
        ("10-K", "Item 1112(b) of Regulation AB. Significant Obligors", ["item1112"]),
        ("10-K", "Item 1114(b)(2) and Item 1115(b) of Regulation AB", ["item1114"]),
        ("8-K", "Items 1.01(a), 2.03(a) and 3.02 Loans", ["item1.01", "item2.03", "item3.02"]),
        ("8-K", "Item 1.01(b) and Item 5.02(c) A Contract", ["item1.01", "item5.02"]),
        ("8-K", "Item 5.02(b) and (c) Departure of Officers", ["item5.02"]),
        ("DEF 14A", "ITEM 2 – RATIFICATION OF AUDITORS", ["proposal2"]),
        ("DEF 14A", "Proposal II: Auditors", ["proposal2"]),
        ("DEF 14A", "ELECTION OF DIRECTORS (PROPOSAL ONE)", ["proposal1"]),
    ],
)
def test_split_lettered_and_joint_labels(form, written, names):
    heading = parse(bold(written), form).blocks[0]
    assert [heading.standardized_title, *heading.aliases] == names

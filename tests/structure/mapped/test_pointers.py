"""Items whose content is elsewhere in the file."""

import pytest
from annual_reports import (
    AUDITOR,
    DIVISIONS,
    FINANCIAL,
    MDA,
    NOTES,
    SIGNATURES,
    STATEMENTS,
    annual,
    classes,
    form,
    numbered,
    parse,
    section,
    titles,
    warned,
)
from outlines import BREAK, PROSE, P, bold, plain

import doc2dict

TO_BACK = plain("See the Financial Section of this report.")


def submission(*documents):
    wrapped = (
        f"<DOCUMENT>\n<TYPE>{kind}\n<TEXT>\n<html><body>{html}</body></html>\n</TEXT>\n</DOCUMENT>\n"
        for kind, html in documents
    )
    return doc2dict.parse("".join(wrapped).encode())


@pytest.mark.parametrize(
    "pointer",
    [
        "The financial statements begin on page F-1.",
        "The response to this item is submitted as a separate section of this report.",
        "Reference is made to Item 15.",
        "They follow the signatures.",
    ],
)
@pytest.mark.parametrize("under_item_15", [True, False])
def test_item_8_has_the_statements_wherever_they_stand(pointer, under_item_15):
    back = [*FINANCIAL, SIGNATURES] if under_item_15 else [SIGNATURES, *FINANCIAL]
    doc = annual(form(item8=plain(pointer)), *back)
    assert classes(doc.find_all("item8")) == ["item", *DIVISIONS]
    assert [table.data[1][0] for table in doc.find("item8").tables] == ["Cash", "Sales", "Receipts"]
    assert "Signed on" not in doc.find("item8").text
    assert warned(doc, "pointer_item") == []


def test_an_item_with_statements_of_its_own_takes_no_others():
    doc = annual(form(item8=BREAK.join(FINANCIAL)), SIGNATURES, *FINANCIAL)
    assert classes(doc.find_all("item8")) == ["item"]


def test_the_annual_report_in_exhibit_13_is_followed_and_another_company_s_is_not():
    pointer = plain("The Annual Report, Exhibit 13, is incorporated herein by reference.")
    report = BREAK.join([section("Financial Review", "Sales", "Costs"), *FINANCIAL])
    other = BREAK.join(FINANCIAL)
    doc = submission(
        ("10-K", form(item7=pointer, item8=pointer)), ("EX-13", report), ("EX-99", other)
    )
    assert titles(doc.find_all("item7"))[1:] == ["Financial Review"]
    assert "Costs" in doc.find("item7").text
    assert [piece.path[0] for piece in doc.find_all("item8")] == ["10-K"] + ["EX-13"] * 5


@pytest.mark.parametrize(
    "opening",
    [
        section(MDA),
        f"<p><b>{MDA}</b> (amounts in millions, except per share and per bushel data)</p>{P}",
        f"<p><b>{MDA}</b></p>" + plain(*"abcdefghijkl") + P * 14,
    ],
)
def test_item_7_has_the_discussion_at_the_back(opening):
    doc = annual(
        form(item7=TO_BACK), SIGNATURES, opening + section("Liquidity", size=14), *FINANCIAL
    )
    assert classes(doc.find_all("item7")) == ["item", "discussion"]
    assert "Liquidity" in doc.find("item7").text
    assert "We have audited" not in doc.find("item7").text


def test_a_discussion_whose_title_is_only_a_running_head_is_found():
    topics = ["Overview", "Sales", "Costs", "Taxes", "Liquidity"]
    pages = [f"<p><b>{MDA}</b></p>{bold(topic)}{P * 3}" for topic in topics]
    front = form(item7=TO_BACK, item15=P * 60)
    doc = parse(numbered(front, SIGNATURES, *pages, *FINANCIAL), "10-K")
    assert titles(doc.find_all("item7")[1].sections) == topics


@pytest.mark.parametrize(
    "pointer",
    [
        'See "Five-Year Summary" in the Annual Report.',
        "It is incorporated by reference from what is under the heading Five-Year Summary there.",
        "Refer to pages 41 through 42 of the Annual Report.",
    ],
)
def test_a_caption_or_a_range_of_pages_is_followed(pointer):
    pages = [section("Our Mills"), section("Five-Year Summary"), P, section("Directors")]
    doc = submission(("10-K", form(item6=plain(pointer))), ("EX-13", numbered(*pages, first=40)))
    assert titles(doc.find_all("item6"))[1:] == ["Five-Year Summary"]


@pytest.mark.parametrize(
    ("name", "pointer"),
    [
        ("item7a", 'See "Interest Rates" in Item 7.'),
        ("item3", 'See Note 3, "Lawsuits", to the financial statements.'),
        ("item6", "Pages 1 to 3 of the Annual Report are incorporated herein by reference."),
    ],
)
def test_a_pointer_into_an_item_to_a_note_or_out_of_the_file_is_a_warning(name, pointer):
    doc = annual(form(item7=bold("Interest Rates"), **{name: plain(pointer)}), *FINANCIAL)
    assert len(doc.find_all(name)) == 1
    assert warned(doc, "pointer_item") == [name]


def test_an_answer_that_ends_by_saying_where_there_is_more_is_no_pointer():
    doc = annual(form(item3=plain(f"{PROSE} {PROSE} {PROSE} Note 3 is incorporated by reference.")))
    assert warned(doc, "pointer_item") == []


def test_what_part_one_has_before_item_1a_is_item_1():
    doc = annual(f"<p><b>PART I</b></p>{bold('Mills')}{P * 50}" + bold("Item 1A. Risk Factors"))
    assert titles(doc.find_all("item1")) == ["Mills"]


def test_the_divisions_are_peers_however_they_are_set():
    large = AUDITOR.replace("<p align=center>", '<p style="font-size:16pt">')
    small = NOTES.replace("<p align=center><b>Notes", "<p><i>Notes").replace("ents</b>", "ents</i>")
    doc = annual(form(item8=BREAK.join([large, *STATEMENTS, small])))
    assert classes(doc.find("item8").sections) == DIVISIONS
    notes = doc.find("notes to financial statements").sections
    assert [note.standardized_title for note in notes] == ["note1", "note2", "note3"]
    assert classes(notes) == ["note"] * 3
    assert titles(notes[0].sections) == ["Leases"]


def test_a_statement_of_many_pages_does_not_part_the_others():
    more = [STATEMENTS[1].partition("</p>")[2].replace("2025", str(2000 + n)) for n in range(5)]
    doc = annual(form(item8=BREAK.join([*STATEMENTS[:2], *more, STATEMENTS[2], NOTES])))
    assert classes(doc.find("item8").sections) == DIVISIONS[1:]


def test_a_table_in_the_discussion_is_no_statement():
    doc = annual(form(item7=P + STATEMENTS[0] + P, item8=BREAK.join(FINANCIAL)))
    assert doc.find("item7").find_all(section_class="statement") == []


def test_a_base_prospectus_is_no_part_of_its_supplement_s_last_section():
    names = ["RISK FACTORS", "USE OF PROCEEDS", "PLAN OF DISTRIBUTION"]
    supplement = "".join(section(name) for name in names)
    cover = f"<p><b>PROSPECTUS</b></p><p>Mill Inc. may offer bonds.</p>{P}"
    doc = parse(BREAK.join([supplement, cover, supplement]), "424B5")
    assert "may offer" not in doc.find("plan of distribution").text
    assert len(doc.find_all("plan of distribution")) == 2


@pytest.mark.parametrize(
    "pointer",
    [
        "The financial statements are attached hereto.",
        "The financial statements follow Item 15 of this report.",
        "They are included immediately following Part IV.",
        "They are set forth at the end of this report.",
        "This information is located in the Annual Report.",
    ],
)
def test_statements_that_are_not_in_the_file_are_a_warning(pointer):
    assert warned(annual(form(item8=plain(pointer))), "pointer_item") == ["item8"]


def test_a_section_that_holds_other_items_is_not_given_whole():
    pointer = plain('See "Interest Rates" in the "Financial Section" of this report.')
    back = section("Financial Section", size=16) + section(MDA, "Interest Rates")
    doc = annual(form(item7=TO_BACK, item7a=pointer), SIGNATURES, back, *FINANCIAL)
    assert len(doc.find_all("item7a")) == 1
    assert "Interest Rates" in doc.find("item7").text


def test_a_named_exhibit_99_is_followed():
    main = form(item1a=plain("Exhibit 99.2 is incorporated herein by reference."))
    doc = submission(("10-K", main), ("EX-99.1", bold("Sales")), ("EX-99.2", bold("Floods")))
    assert titles(doc.find_all("item1a"))[1:] == ["EX-99.2"]


@pytest.mark.parametrize("pointer", ['See "The Year in Brief".', "Refer to pages 41 through 42."])
def test_a_discussion_under_an_unusual_title_runs_up_to_the_statements(pointer):
    names = ["Letter", "The Year in Brief", "Liquidity"]
    pages = [*(section(name).replace("mill", name) for name in names), *FINANCIAL]
    main = form(item7=plain(pointer), item8=TO_BACK)
    doc = submission(("10-K", main), ("EX-13", numbered(*pages, first=40)))
    assert titles(doc.find_all("item7"))[1:] == ["The Year in Brief", "Liquidity"]


def test_a_20_f_s_lettered_parts_have_names_and_its_item_18_has_all_the_f_pages():
    items = bold("Item 3. Key Information", "C. Reasons", "D. Risk Factors", "Item 4. Information")
    items += bold("A. History", "Item 4A. Unresolved Staff Comments")
    items += f"<p><b>Item 18. Financial Statements</b></p>{TO_BACK}{SIGNATURES}{BREAK}"
    pages = [*FINANCIAL, section("Oil Reserves", size=16)]
    back = "".join(f"{x}<p align=center>F-{n}</p>{BREAK}" for n, x in enumerate(pages, 1))
    doc = parse(items + back, "20-F")
    assert doc.find("item3d").title == doc.find("risk factors").title == "D. Risk Factors"
    assert titles(doc.find_all("item4a")) == ["Item 4A. Unresolved Staff Comments"]
    assert "Oil Reserves" in doc.find("item18").text


def test_the_lettered_parts_of_a_20_f_s_notes_are_no_parts_of_its_last_item():
    notes = NOTES.replace("<b>Leases</b>", "<b>A. General</b>")
    items = f"<p><b>Item 18. Financial Statements</b></p>{TO_BACK}{bold('Item 19. Exhibits')}"
    doc = parse(BREAK.join([items, AUDITOR, *STATEMENTS, notes]), "20-F")
    assert classes(doc.find_all("item18")) == ["item", *DIVISIONS]
    assert "Lawsuits" in doc.find("notes to financial statements").text


@pytest.mark.parametrize("mapping", ["auto", "10-K"])
def test_a_statement_s_title_in_the_page_s_header_is_kept(mapping):
    small = '<p style="font-size:8pt">'
    heads = [statement.replace("<p align=center>", small) for statement in STATEMENTS]
    notes = [
        f"{small}<b>Notes to Financial Statements</b></p>{bold(f'Note {n}. Debt')}" for n in "12345"
    ]
    doc = parse(numbered(*(f"{small}Mill Inc.</p>{page}" for page in heads + notes)), mapping)
    assert all(title in doc.text for title in ("Balance Sheets", "of Income", "of Cash Flows"))
    assert [table.data[1][0] for table in doc.tables] == ["Cash", "Sales", "Receipts"]


def test_risk_factors_fill_their_range_of_pages_though_their_sub_headings_are_set_alike():
    pointers = form(item1a=plain('See "Risk Factors" on pages 3 through 4.'), item7=TO_BACK)
    risks = [section("Risk Factors", "Floods", size=10), section("Prices", size=10) + section(MDA)]
    doc = annual(numbered(pointers, SIGNATURES, *risks, *FINANCIAL))
    assert titles(doc.find_all("item1a"))[1:] == ["Risk Factors", "Floods", "Prices"]

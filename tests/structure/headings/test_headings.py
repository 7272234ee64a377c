import pdfs
import pytest
from outlines import BREAK, PROSE, P, bold, centred, grid, outline, parse, plain, texts
from samples import EXAMPLES

import doc2dict
from doc2dict.structure.explanations import EXPLANATIONS


def test_smaller_heading_nests_under_larger():
    html = """
        <p style="font: bold 18pt serif">Risks</p>
        <p style="font: bold 14pt serif">Currency</p>
        <p>Rates may move against us.</p>
        <p style="font: bold 18pt serif">Outlook</p>
        <p>Trade should grow.</p>
    """
    assert outline(html) == {"Risks": {"Currency": {}}, "Outlook": {}}


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ("<p><b>{}</b></p>", "<p><i>{}</i></p>"),
        ("<p><b>{}</b></p>", "<p><b><i>{}</i></b></p>"),
        ("<p><b>{}</b></p>", "<p><u>{}</u></p>"),
        ("<p><u>{}</u></p>", "<p><i>{}</i></p>"),
        ("<p align=center><b>{}</b></p>", "<p><b>{}</b></p>"),
        ('<p style="text-transform:uppercase"><b>{}</b></p>', "<p><b>{}</b></p>"),
        ('<p style="color:#005599"><b>{}</b></p>', "<p><b>{}</b></p>"),
        ("<p><b>{}</b></p>", '<p style="margin-left:36pt"><b>{}</b></p>'),
    ],
)
def test_headings_of_one_size_nest_by_their_other_traits(outer, inner):
    titles = [(outer, "Milling Trade"), (inner, "Wheat"), (outer, "Baking Trade"), (inner, "Bread")]
    html = "".join(style.format(title) + P for style, title in titles)
    assert list(outline(html).values()) == [{"Wheat": {}}, {"Bread": {}}]


def test_a_heading_straight_under_another_shows_which_style_is_outer():
    html = "".join(
        f"<p><i>{outer}</i></p><p><b>{inner}</b></p>{P}"
        for outer, inner in [("Milling", "Wheat"), ("Baking", "Bread")]
    )
    assert outline(html) == {"Milling": {"Wheat": {}}, "Baking": {"Bread": {}}}


def test_a_title_in_capitals_may_have_a_tail_that_is_not():
    html = bold("OUR TRADE", "Wheat", "OUR RESULTS – Third Quarter")
    assert outline(html) == {"OUR TRADE": {"Wheat": {}}, "OUR RESULTS – Third Quarter": {}}


@pytest.mark.parametrize("tags", [("u", "i"), ("i", "u")])
def test_of_two_slight_emphases_the_first_used_is_outer(tags):
    html = "".join(f"<p><{tag}>Topic {n}</{tag}></p>{P}" for n, tag in enumerate(tags * 2))
    assert outline(html) == {"Topic 0": {"Topic 1": {}}, "Topic 2": {"Topic 3": {}}}


def test_an_acronym_is_a_peer_of_its_neighbours():
    assert outline(bold("Networks", "5G", "Towers")) == {"Networks": {}, "5G": {}, "Towers": {}}


def test_numbers_nest_headings_of_one_style():
    html = bold("1 Mill", "1.1 Wheel", "1.1.1 Axle", "1.2 Stones", "2 Bakery", "References")
    assert outline(html) == {
        "1 Mill": {"1.1 Wheel": {"1.1.1 Axle": {}}, "1.2 Stones": {}},
        "2 Bakery": {},
        "References": {},
    }


def test_what_lies_between_two_notes_belongs_to_the_first():
    html = bold("Note 1. Policies", "Revenue", "Note 2. Debt", "Covenants")
    assert outline(html) == {"Note 1. Policies": {"Revenue": {}}, "Note 2. Debt": {"Covenants": {}}}


def test_the_letter_i_after_h_is_no_roman_numeral():
    titles = [f"{letter}. Topic" for letter in "GHIJ"]
    assert list(outline(bold(*titles))) == titles


def test_plain_numbered_sections_are_headings_and_an_exhibit_list_is_not():
    sections = "".join(f"<p>{t}</p>{P}" for t in ("1. Scope", "1.1 The mill", "1.2 The bakery"))
    assert outline(sections) == {"1. Scope": {"1.1 The mill": {}, "1.2 The bakery": {}}}
    exhibits = "".join(f"<p>10.{n} Supply Contract. {PROSE}</p>" for n in (1, 2, 3))
    assert outline(exhibits) == {}


def test_a_run_in_heading_is_cut_from_its_paragraph():
    document = parse(f"<p><b>Products</b></p><p><i>Flour.</i> {PROSE}</p>")
    assert document.find("Products", "Flour.").text.rstrip().endswith(PROSE)
    assert texts(document) == [PROSE]
    assert [block.text for block in document.tree.blocks if block.run_in] == ["Flour."]


@pytest.mark.parametrize(
    "line",
    [
        f"<p><b>“Mill”</b> means the plant. {PROSE}</p>",
        f"<p><b>Never</b> touch the stones. {PROSE}</p>",
        f"<p><b>Note:</b> {PROSE}</p>",
        "<p><b>You should read the whole of this report before you invest.</b></p>",
        "<p><b>(Unaudited)</b></p>",
        "<p><b>December 31, 2026</b></p>",
        "<p><b>Table 3: Sales by region</b></p>",
        "<p><b>• Flour</b></p>",
        "<p><i>x = y + z</i></p>",
        "<p><b>The following table shows our sales by region:</b></p>",
        "<p><b>VALLEY MILLS, INC.</b></p><p>By: /s/ The Secretary</p>",
    ],
)
def test_emphasis_terms_and_captions_are_not_headings(line):
    assert outline(P + line + P) == {}


def test_a_series_of_bold_sentences_are_headings():
    risks = [f"We could lose much of our trade if harvest {n} fails." for n in (1, 2, 3)]
    assert list(outline(bold(*risks))) == risks


def test_a_title_over_an_inset_table_is_its_caption():
    table = "<table><tr><td>Wheat<td>10<td>12<tr><td>Rye<td>20<td>22</table>"
    document = parse(bold("Sales") + "<p align=center><b>Tonnes Sold</b></p>" + table + P)
    assert [section.title for section in document.sections] == ["Sales"]
    assert document.tables[0].title == "Tonnes Sold"


def test_a_list_of_people_is_no_outline():
    people = "".join(f"<p><b>Member {name}</b></p><p>Head of Mill {name}</p>" for name in "ABCDEF")
    assert outline(P + people + P) == {}


def test_a_cover_keeps_only_its_title():
    cover = """
        <p align=center style="font-size:24pt">Valley Mills</p>
        <p align=center style="font-size:14pt">Prepared for the Members</p>
        <p align=center><b>Second Printing</b></p>
    """
    assert outline(cover + BREAK + bold("Trade")) == {"Valley Mills": {"Trade": {}}}


def test_short_sections_at_the_start_are_no_cover():
    html = "".join(
        f"<p><b>{title}</b></p><p>It went well.</p>" for title in ("Wheat", "Rye", "Oats")
    )
    assert list(outline(html + P)) == ["Wheat", "Rye", "Oats"]


def test_a_label_and_its_caption_are_one_title():
    html = f'<p style="font-size:14pt">Chapter 2</p><p style="font-size:20pt">The Wheel</p>{P}'
    assert outline(html) == {"Chapter 2 The Wheel": {}}


def test_a_declared_heading_is_not_the_caption_of_the_label_above():
    html = f"<h1>Part I</h1><h2>The Mill</h2>{P}<p>§1.0.0</p><h2>The Oven</h2>{P}"
    assert {"The Mill", "The Oven"} <= set(outline(html)["Part I"])


def test_declared_levels_outrank_style():
    html = f'<h2 style="font-size:9pt">Mill</h2>{P}<h3 style="font-size:20pt">Wheel</h3>{P}'
    assert outline(html) == {"Mill": {"Wheel": {}}}


def test_the_contents_title_holds_only_its_list():
    entries = "".join(f"<p>{t} ....... {n}</p>" for n, t in enumerate(("Mill", "Oven", "Shop"), 2))
    html = f'<p style="font-size:20pt">Contents</p>{entries}{BREAK}' + bold("Mill", "Oven", "Shop")
    assert outline(html) == {"Contents": {}, "Mill": {}, "Oven": {}, "Shop": {}}


def test_type_of_no_size_is_harmless():
    html = f'<div style="font-size:0.01pt">{bold("Mill", "Oven")}</div>'
    assert texts(parse(html, "S-1")).count(PROSE) == 2


def test_every_rule_that_is_recorded_is_explained():
    for name in ("annual-report.html", "annual-report.pdf", "quarterly-report.txt"):
        tree = doc2dict.parse(EXAMPLES / name).tree
        used = {
            rule for b in tree.blocks + tree.furniture for rule in (b.rule, b.level_rule) if rule
        }
        assert used <= set(EXPLANATIONS)


def test_a_centred_numeral_opens_a_section():
    html = "".join(f"<p align=center><b>{numeral}.</b></p>{P}" for numeral in ("I", "II"))
    assert list(outline(html)) == ["I.", "II."]


def test_a_label_that_recurs_with_its_colon_is_a_field():
    assert outline(P + bold("Syntax:") * 5) == {}


def test_a_document_of_short_paragraphs_has_headings_too():
    html = plain("<b>Who may vote at the meeting?</b>", "Holders.", "<b>How?</b>", "By mail.")
    assert list(outline(html)) == ["Who may vote at the meeting?", "How?"]
    html = plain("General", "We make rope.", "Competition", "Others make rope too.")
    assert list(outline(html)) == ["General", "Competition"]
    html = plain("<i>Revenue.</i> It rose 5%.", "<i>Costs.</i> They fell.")
    assert list(outline(P + html)) == ["Revenue.", "Costs."]


@pytest.mark.parametrize("style", ["<b><i>{}</i></b>", "<i>{}</i>"])
def test_two_sentences_may_divide_a_section_between_them(style):
    risks = ["We depend on one baker for our sales.", "The price of wheat may rise too fast."]
    html = "".join(plain(style.format(risk), "That would hurt us.") for risk in risks)
    assert outline(P + plain("<b>Risks</b>") + html) == {"Risks": {risk: {} for risk in risks}}


def test_typewritten_text_has_run_in_headings_if_they_come_in_numbers():
    titles = ["Competition.", "Raw Materials.", "Employees."]
    lines = [f"{title} {PROSE}" for title in titles]
    assert list(outline(plain(*lines))) == titles
    assert not outline(P + plain(lines[0]))


@pytest.mark.parametrize(
    "line",
    [
        "<b>THE BOARD RECOMMENDS A VOTE FOR PROPOSAL 2</b>",
        "<b>THESE SHARES HAVE NOT BEEN REGISTERED ANYWHERE.</b>",
        "<b>Past results are no guide.</b>",
        "<b>Our strengths are:</b>",
        "<b>Next:</b> Grinding Rye and Other Grains Than Wheat",
        "<b>70412K305</b>",
        "<big>We are a company that grinds wheat, and we are proud of it.</big>",
        f"<b>DAYTON, Ohio, Feb. 3, 2024</b> – {PROSE}",
        "By: /s/ Jo Bell</p><p>Jo Bell</p><p><i>Chief Executive Officer</i>",
    ],
)
def test_what_stands_out_need_not_be_a_heading(line):
    assert outline(bold("Trade") + plain(line) + P + bold("Land")) == {"Trade": {}, "Land": {}}


@pytest.mark.parametrize("period", ["2019", "Three Months Ended March 31, 2024"])
def test_a_period_is_a_heading_over_prose_but_not_over_a_table(period):
    assert period in outline(bold("Trade", period))
    figures = grid("Wheat|10|12", "Rye|20|22")
    assert period not in outline(bold("Trade") + plain(f"<b>{period}</b>") + figures)


@pytest.mark.parametrize("label", ["§ 3", "Art. 4", "CHAPTER TWENTY", "Article 3 bis", "Глава 2"])
def test_the_labels_of_laws_and_books_take_their_captions(label):
    assert list(outline(P + centred(label, "Mills") + P)) == [f"{label} Mills"]


def test_one_indent_makes_a_level_in_a_short_document():
    html = bold("Trade") + '<p style="margin-left:36pt"><b>Rope</b></p>' + P + bold("Land")
    assert outline(html) == {"Trade": {"Rope": {}}, "Land": {}}


def test_an_affiliation_over_the_abstract_is_no_heading():
    title = '<p align=center style="font-size:18pt"><b>On Mills</b></p>'
    byline = "<p align=center>Jo Bell</p><p align=center><i>Valley University</i></p>"
    assert outline(title + byline + P + bold("Method")) == {"On Mills": {"Method": {}}}


def test_a_title_straight_over_the_first_of_a_series_holds_the_series():
    html = P + plain("<b>Notes</b>") + bold("Note 1. Policies", "Note 2. Debt")
    assert outline(html) == {"Notes": {"Note 1. Policies": {}, "Note 2. Debt": {}}}


def test_a_title_over_a_table_is_a_heading_among_its_like():
    figures = grid("Wheat|10|12", "Rye|20|22")
    html = P + centred("Report") + P + centred("Balance Sheet") + figures + centred("Notes") + P
    assert list(outline(html)) == ["Report", "Balance Sheet", "Notes"]


def test_a_small_column_head_on_a_page_is_no_heading():
    page = [
        pdfs.text(72, 60, "Officers", 14, "B"),
        *pdfs.rows(72, 84, pdfs.prose("The", 5, 90)),
        pdfs.text(72, 170, "Age and Positions", 8, "B"),
        pdfs.text(72, 190, "59 years, chief miller"),
        *pdfs.rows(72, 214, pdfs.prose("She", 5, 90)),
    ]
    blocks = doc2dict.parse(pdfs.build(page)).tree.blocks
    assert [block.text for block in blocks if block.kind == "heading"] == ["Officers"]


def test_a_sentence_in_italics_under_every_heading_is_its_summary():
    aim = "<p><i>By next year we will have doubled what we sell of it.</i></p>"
    titles = ["Wheat", "Barley", "Millet"]
    html = "".join(f"<p><b>{title}</b></p>{aim}{P}" for title in titles)
    assert outline(html) == {title: {} for title in titles}


def test_a_centred_abstract_does_not_take_in_the_numbered_sections():
    title = '<p align=center style="font-size:18pt"><b>On Mills</b></p>'
    html = title + centred("Abstract") + P + bold("1 Aims", "2 Method", "References")
    assert list(outline(html)["On Mills"]) == ["Abstract", "1 Aims", "2 Method", "References"]


def test_the_title_of_a_box_does_not_take_in_the_rest():
    html = bold("Wheat", "Barley") + centred("Highlights") + P + bold("Millet", "Spelt")
    assert list(outline(html)) == ["Wheat", "Barley", "Highlights", "Millet", "Spelt"]


def test_a_name_in_italics_does_not_change_a_title_s_level():
    html = bold("Wheat", "Rust of <i>Puccinia graminis tritici</i>", "Barley")
    assert list(outline(html)) == ["Wheat", "Rust of Puccinia graminis tritici", "Barley"]


def test_a_title_goes_on_in_a_font_that_has_no_bold():
    html = bold("1 Mill") + plain("<b>2 AMC</b>で用いる道具") + P + bold("3 Oven")
    assert list(outline(html)) == ["1 Mill", "2 AMCで用いる道具", "3 Oven"]


def test_a_numbered_title_that_comes_again_in_small_type_is_a_running_head():
    def section(top, title):
        return [
            pdfs.text(72, top, title, 14, "B"),
            *pdfs.rows(72, top + 24, pdfs.prose("The", 5, 90)),
        ]

    again = [
        pdfs.text(72, 90, "1.1 The Mill", 10, "B"),
        *pdfs.rows(72, 114, pdfs.prose("It", 5, 90)),
    ]
    document = doc2dict.parse(
        pdfs.build(section(200, "1.1 The Mill"), again + section(300, "1.2 The Oven"))
    )
    assert [section.title for section in document.find_all()] == ["1.1 The Mill", "1.2 The Oven"]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("<p><b>The following table shows our sales:</b></p>", "outweighed"),
        ("<p><b>Warning</b></p>", "outweighed"),
        ("<p><b>• Flour</b></p>", "stressed_text"),
        ("<pre><code><b>Flour</b></code></pre>", "other_role"),
    ],
)
def test_a_bold_line_that_is_no_heading_says_why(line, rule):
    refused = parse(bold("Trade") + line + P).tree.blocks[2]
    assert (refused.kind, refused.rule) == ("text", rule)
    if rule == "outweighed":
        assert refused.verdict.score < 0 and refused.verdict.reasons[1]


def test_white_type_on_a_banner_outranks_underlining():
    banner = '<p style="background:#336633;color:white"><b>{}</b></p>' + P
    html = banner.format("Risks") + bold("<u>Weather</u>", "<u>Prices</u>") + banner.format("Land")
    assert outline(P + html) == {"Risks": {"Weather": {}, "Prices": {}}, "Land": {}}


def test_a_title_that_is_split_before_of_is_one():
    assert list(outline(P + centred("ANALYSIS", "OF THE HARVEST") + P)) == [
        "ANALYSIS OF THE HARVEST"
    ]


def test_a_named_section_does_not_end_at_its_own_overview():
    titles = ["Compensation Discussion and Analysis", "Overview", "Pay", "Audit Committee Report"]
    sections = parse(bold(*titles), "DEF 14A").sections
    assert [[below.title for below in top.sections] for top in sections] == [titles[1:3], []]


def test_a_style_that_heads_sentences_need_not_outrank_titles_set_like_them():
    risks = [f"We could lose much of our trade if harvest {n} fails." for n in (1, 2)]
    html = "".join(plain(f"<b><i>Risks of Mill {n}</i></b>") + bold(*risks) for n in "AB")
    tree = outline(bold("Estimates", "<i>Taxes</i>") + bold("OUR RISKS") + html)
    assert list(tree["OUR RISKS"]["Risks of Mill A"]) == risks
    assert tree["Estimates"] == {"Taxes": {}}


def test_titles_of_nearly_one_size_that_each_open_a_page_are_peers():
    sizes = {"Preface": 16, "Thanks": 16, "Wheat": 15, "Barley": 15}
    pages = [
        f'<p style="font-size:{size}pt"><b>{title}</b></p>{P}' for title, size in sizes.items()
    ]
    assert list(outline(BREAK.join(pages))) == list(sizes)


def test_a_run_in_title_ends_at_its_stop_and_a_defined_term_is_none():
    clauses = [f"<b>1.{n} Taxes. Customer</b> pays them. {PROSE}" for n in (1, 2)]
    terms = [f"“<b>{term}</b>” means the plant. {PROSE}" for term in ("Mill", "Oven", "Shop")]
    assert list(outline(plain(*clauses, *terms))) == ["1.1 Taxes.", "1.2 Taxes."]


def test_a_numbered_section_between_two_others_is_one_too():
    clauses = f"1. AIMS. {PROSE}", "2. SIZE OF THE POOL.", f"(a) {PROSE}", f"3. PAYMENT. {PROSE}"
    assert list(outline(plain(*clauses))) == ["1. AIMS.", "2. SIZE OF THE POOL.", "3. PAYMENT."]

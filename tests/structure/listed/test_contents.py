"""A section that the contents list names runs to the list's next entry, however it is set."""

import random

import pdfs
import pytest
from annual_reports import MDA, numbered, parse, titles, warned
from outlines import BREAK, P, bold, grid, plain

import doc2dict

# Each section, its standardized title and its sub-headings, some of which are others' names.
PROSPECTUS = {
    "Prospectus Summary": ("prospectus summary", ["Overview", "Risk Factors", "Our Business"]),
    "Risk Factors": ("risk factors", ["Floods", "Prices"]),
    "Our Mills": ("", ["North", "South"]),
    "Dilution": ("dilution", []),
    f"{MDA} of results": ("mda", ["Trends", "Liquidity", "Management"]),
    "Business": ("business", ["Flour", "Legal Proceedings", "Customers"]),
    "Management": ("management", ["Directors", "Executive Compensation"]),
    "Executive Compensation": ("executive compensation", ["Salaries"]),
    "Experts": ("experts", []),
}
PROXY = {
    "Corporate Governance": ("corporate governance", ["The Board", "Director Compensation"]),
    "Proposal 1: Election of Directors": ("proposal1", ["Nominees"]),
    "Compensation Discussion and Analysis": ("compensation discussion and analysis", ["Aims"]),
    "Pay Tables": ("", ["Salaries", "Options"]),
    "Proposal 2: Ratification of Auditors": ("proposal2", ["Fees"]),
    "Other Matters": ("other matters", []),
}
MANUAL = {name: ("", [f"{name} first", f"{name} last"]) for name in ("Fit", "Run", "Oil", "Mend")}


def title(text, size=11, align="center", anchor=""):
    return f'<p align={align} id="{anchor}" style="font-size:{size}pt"><b>{text}</b></p>{P}'


def restyled(sections, seed):
    """Set sub-headings as their sections are, or larger. Links and page numbers may not help."""
    chance = random.Random(seed)
    align, size = chance.choice(["left", "center"]), chance.choice([10, 11, 13])
    has_links, offset = chance.random() < 0.5, chance.choice([0, 1, 3])
    pages, rows = [], []
    for at, (name, (_, subheadings)) in enumerate(sections.items()):
        pages.append(title(name, 11, align, f"s{at}"))
        rows.append(f'<a href="#s{at}">{name}</a>' if has_links else name)
        rows[-1] += f"|{len(pages)}"
        for subheading in subheadings:
            pages += [""] * chance.choice([0, 1])
            pages[-1] += title(subheading, size, align)
        pages.append(P)
    listed = chance.choice([grid(*rows), plain(*(row.replace("|", " .... ") for row in rows))])
    return title("Mill Inc.", 20) + listed + BREAK + numbered(*pages, first=1 + offset)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("sections", "mapping"), [(PROSPECTUS, "S-1"), (PROXY, "DEF 14A"), (MANUAL, None)]
)
def test_each_section_holds_its_own_sub_headings_and_no_others(sections, mapping, seed):
    doc = parse(restyled(sections, seed), mapping)
    for name, (standardized, subheadings) in sections.items():
        section = doc.find(standardized or name)
        assert (section.title, titles(section.find_all())) == (name, subheadings)
    assert doc.warnings == []


def test_an_indented_entry_is_inside_the_one_above():
    names = [
        "Pay",
        "Proposal 1: Say on Pay",
        "Compensation Discussion and Analysis",
        "Other Matters",
    ]
    rows = [
        f'<p style="margin-left:{20 * (0 < at < 3)}pt">{name} .... {at + 1}</p>'
        for at, name in enumerate(names)
    ]
    doc = parse("".join(rows) + BREAK + numbered(*map(title, names)), "DEF 14A")
    assert titles(doc.find("Pay").sections) == names[1:3]


def test_a_list_in_two_columns_is_read_down_each():
    names = ["Fit", "Run", "Oil", "Mend", "Store", "Sell", "Scrap", "Thanks"]
    rows = [f"{names[at]}|{at + 1}|{names[at + 4]}|{at + 5}" for at in range(4)]
    doc = parse(
        grid(*rows) + BREAK + numbered(*(title(x) + title(f"{x} well") for x in names)), None
    )
    assert [titles(doc.find(name).sections) for name in names[:7]] == [
        [f"{x} well"] for x in names[:7]
    ]


def test_a_listed_title_in_plain_type_is_a_heading():
    html = restyled(MANUAL, 0).replace("<b>Oil</b>", "Oil")
    assert titles(parse(html, None).find("Oil").sections) == ["Oil first", "Oil last"]


def test_a_listed_section_that_has_no_heading_is_a_warning_with_the_pages():
    doc = parse(restyled(PROSPECTUS, 0).replace("<b>Our Mills</b>", ""), "S-1")
    [notice] = doc.warnings
    assert warned(doc, "contents_mismatch")
    assert '"Risk Factors" (pages' in notice.message
    assert 'may include "Our Mills"' in notice.message


def test_a_list_of_topics_that_crosses_the_contents_is_not_followed():
    topics = grid("Fit last|1", "Run first|3", "Oil last|6", "Mend first|9")
    html = restyled(MANUAL, 1).replace("<b>Fit</b></p>", f"<b>Fit</b></p>{topics}")
    assert titles(parse(html, None).find("Run").sections) == ["Run first", "Run last"]


def test_with_no_list_a_named_section_runs_to_the_next_main_one():
    names = [MDA, "Sales", "Costs", "Business", "Flour", "Description of Notes", "Experts"]
    doc = parse(bold(*names), "S-1")
    assert titles(doc.find("mda").sections) == ["Sales", "Costs"]
    assert titles(doc.find("business").sections) == ["Flour"]


def test_rows_that_were_read_as_one_hold_none_of_each_other():
    names = ["Prospectus Summary", "Risk Factors", "Dilution", "Business", "Management", "Experts"]
    rows = [f"{name}|S-{page}" for page, name in enumerate(names, 1)]
    listed = grid(f"{names[0]} {names[1]} {names[2]}|S-1 S-2 S-3", *rows[3:], "Index|S-7")
    doc = parse(listed + BREAK + BREAK.join(map(title, names)), "S-1")
    assert [titles(doc.find(name).sections) for name in names] == [[]] * len(names)


def test_rows_that_were_read_as_one_are_split_by_the_titles_on_their_pages():
    names = ["Fit", "Run", "Oil", "Mend", "Store", "Sell"]
    listed = grid("Fit Run|1 2", *(f"{name}|{page}" for page, name in enumerate(names[2:], 3)))
    doc = parse(listed + BREAK + numbered(*(title(x) + title(f"{x} well") for x in names)), None)
    assert [titles(doc.find(name).sections) for name in names[:2]] == [["Fit well"], ["Run well"]]


def test_with_no_list_a_title_in_capitals_need_not_be_centred_like_the_others():
    names = ["RISK FACTORS", "USE OF PROCEEDS", "DILUTION", "BUSINESS", "EXPERTS"]
    html = "".join(title(name, align="left" if name == "BUSINESS" else "center") for name in names)
    assert titles(parse(html, "S-1").sections) == names


def test_a_list_that_is_partly_a_table_has_one_rank():
    names = [
        "Summary",
        "Risk Factors",
        "Dilution",
        "Business",
        "Management",
        "Our Mills",
        "Experts",
    ]
    lines = [f'<p style="margin-left:30pt">{x} .... {n}</p>' for n, x in enumerate(names[:3], 1)]
    table = grid(*(f"{name}|{page}" for page, name in enumerate(names[3:], 4)))
    doc = parse("".join(lines) + table + BREAK + numbered(*map(title, names)), "S-1")
    assert titles(doc.sections)[-len(names) :] == names


def test_a_link_to_no_heading_is_a_warning_too():
    names = list(PROSPECTUS)
    links = plain(*(f'<a href="#s{at}">{name}</a>' for at, name in enumerate(names)))
    body = "".join(title(name, anchor=f"s{at}") for at, name in enumerate(names))
    [notice] = parse(links + P * 3 + body.replace("<b>Our Mills</b>", ""), "S-1").warnings
    assert 'may include "Our Mills"' in notice.message


@pytest.mark.parametrize("size", [10, 15])
def test_a_listed_sub_heading_takes_no_name_from_a_main_section(size):
    rows, pages = [], []
    for name, (_, subheadings) in PROSPECTUS.items():
        for own in (name, *subheadings):
            pages.append(title(own, 11 if own is name else size))
            rows.append(
                f'<p style="margin-left:{20 * (own != name)}pt">{own} .... {len(pages)}</p>'
            )
    doc = parse("".join(rows) + BREAK + numbered(*pages), "S-1")
    for name, (standardized, subheadings) in PROSPECTUS.items():
        section = doc.find(standardized or name)
        assert (section.title, titles(section.find_all())) == (name, subheadings)


def test_leaders_do_not_count_toward_the_length_of_an_entry():
    listed = plain(*(f"{name} {'.' * 400} {page}" for page, name in enumerate(MANUAL, 1)))
    doc = parse(listed + BREAK + numbered(*(title(x) + title(f"{x} well") for x in MANUAL)), None)
    assert titles(doc.find("Run").sections) == ["Run well"]


def led(names, leader=" .... ", pages=(1, 3, 6, 8)):
    return plain(*(f"{name}{leader}{page}" for name, page in zip(names, pages, strict=True)))


def subheadings(doc, name):
    """Return the sub-headings of each section of this name."""
    return [titles(section.sections) for section in doc.find_all(name)]


# The first section has a sub-heading that reads like the second section.
NAMESAKES = ["Fit", "Run", "Fit last", "Run", "Run last", "Oil", "Oil last", "Mend"]


@pytest.mark.parametrize("leader", [" " + ". " * 200, " "], ids=["spaced leaders", "no leaders"])
def test_a_list_of_single_words_is_followed(leader):
    pages = [title(name) + title(f"{name} well") for name in MANUAL]
    doc = parse(led(MANUAL, leader, range(1, 5)) + BREAK + numbered(*pages), None)
    assert subheadings(doc, "Run") == [["Run well"]]


def test_a_link_counts_however_long_the_leaders_after_it():
    links = [f'<a href="#{name}">{name}</a>' for name in MANUAL]
    body = [title(name, anchor=name * (at != 1)) for at, name in enumerate(NAMESAKES)]
    doc = parse(led(links, "." * 80) + "".join(body), None)
    assert subheadings(doc, "Run") == [[], ["Run last"]]
    assert doc.warnings == []


def test_where_only_main_sections_start_a_page_the_listed_pages_do_not_mislead():
    body = [BREAK * (at in (0, 3, 5, 7)) + title(name) for at, name in enumerate(NAMESAKES)]
    doc = parse(led(MANUAL, pages=(1, 2, 6, 8)) + "".join(body), None)
    assert subheadings(doc, "Run") == [[], ["Run last"]]
    assert doc.warnings == []


def test_two_titles_that_fit_an_entry_equally_well_are_a_warning():
    [notice] = parse(led(MANUAL) + "".join(map(title, NAMESAKES)), None).warnings
    assert notice.code == "contents_mismatch"
    assert '"Run" (pages 1 to 1) may start at the same title on page 1' in notice.message


def test_a_listed_title_is_no_running_head_of_its_namesake_on_the_page_before():
    listed = [f"{name} .... {page}" for name, page in zip(MANUAL, (2, 4, 9, 10), strict=True)]
    names = ["Fit", "Run", "Run", "Start", "Steer", "Slow", "Stop", "Oil", "Mend"]
    words = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida"]
    pages = [
        [pdfs.text(72, 150, name, 14, "B"), *pdfs.rows(72, 180, pdfs.prose(word, 6, 105))]
        for name, word in zip(names, words, strict=True)
    ]
    doc = doc2dict.parse(pdfs.build(pdfs.rows(72, 150, listed), *pages))
    assert subheadings(doc, "Run") == [[], ["Start", "Steer", "Slow", "Stop"]]


@pytest.mark.parametrize(
    "rows",
    [
        ["Oil the wheels and", "axles .... 3"],
        ["Oil the wheels and", "3", "axles"],
        ["Oil the wheels and .... 3", "axles"],
    ],
    ids=["bottom", "middle", "top"],
)
def test_a_wrapped_entry_is_one_wherever_its_page_is_printed(rows):
    names = ["Fit", "Run", "Oil the wheels and axles", "Mend", "Store"]
    listed = plain("Fit .... 1", "Run .... 2", *rows)
    listed += '<p style="margin-left:20pt">Grease .... 3</p>' + led(names[3:], pages=(4, 5))
    inner = ["Bolts", "Speed", "Grease", "Parts", "Covers"]
    pages = [title(name) + title(own) for name, own in zip(names, inner, strict=True)]
    doc = parse(listed + BREAK + numbered(*pages), None)
    assert [subheadings(doc, name) for name in names[1:3]] == [[["Speed"]], [["Grease"]]]


def test_an_indent_that_is_narrower_than_the_label_above_marks_a_sub_heading():
    names = ["Proposal 1: Directors", "Nominees", "Proposal 2: Auditors", "Fees", "Other Matters"]
    rows = [
        f'<p style="margin-left:{15 * (at % 2)}pt">{name} .... {at + 1}</p>'
        for at, name in enumerate(names)
    ]
    doc = parse("".join(rows) + BREAK + numbered(*map(title, names)), "DEF 14A")
    assert subheadings(doc, "proposal1") == [["Nominees"]]

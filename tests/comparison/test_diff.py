"""What changed between two versions of a document."""

import json
import random

import pytest
from conftest import ROOT
from markdown_it import MarkdownIt
from outlines import BREAK, P, grid, parse
from selectolax.lexbor import LexborHTMLParser

import doc2dict
from doc2dict.comparison.alignment import differences

RISKS = {
    "Floods may stop the mill.": "The river rose twice last year, and each time we lost a week of"
    " grinding while the wheel was dried and mended.",
    "We depend on one baker.": "A single bakery buys most of our flour, under a contract that it"
    " can end at any time with thirty days of notice.",
    "Wheat prices may rise.": "We buy grain on the open market and do not hedge, so a poor harvest"
    " would raise our costs before we could raise prices.",
    "Our miller may retire.": "Nobody else knows how to dress the stones, and training a successor"
    " would take us several years of patient work.",
}


def report(risks, business=P):
    factors = "".join(f"<p><i>{title}</i></p><p>{text}</p>" for title, text in risks.items())
    items = f"<p><b>Item 1. Business</b></p>{business}<p><b>Item 1A. Risk Factors</b></p>{factors}"
    return parse(items, "10-K")


def changes(old, new):
    return [(change.status, change.title) for change in doc2dict.diff(old, new).changes]


def edits(old, new):
    sections = doc2dict.diff(old, new).to_dict()["sections"]
    return [(edit["removed"], edit["added"]) for section in sections for edit in section["edits"]]


def test_a_document_is_the_same_as_itself():
    result = doc2dict.diff(report(RISKS), report(RISKS))
    assert (result.similarity, result.changes, result.counts["unchanged"]) == (1, [], 6)


def test_one_risk_is_added_and_another_removed():
    new = {title: text for title, text in RISKS.items() if "baker" not in title}
    new["Mice may eat our stock."] = (
        "Sacks stand for months in a loft that no cat is able to reach."
    )
    assert changes(report(RISKS), report(new)) == [
        ("removed", "We depend on one baker."),
        ("added", "Mice may eat our stock."),
    ]


def test_a_risk_that_is_retitled_reworded_and_moved_is_one_change():
    (_, text), *others = RISKS.items()
    new = {**dict(others), "High water could halt our work.": text.replace("twice", "three times")}
    [change] = doc2dict.diff(report(RISKS), report(new)).changes
    assert (change.status, change.moved, change.section_class) == ("reworded", True, "risk factor")
    assert change.old.path[-1] == "Floods may stop the mill."
    assert 0.6 < change.similarity < 0.9
    assert edits(report(RISKS), report(new))[-1] == ("twice", "three times")


def test_a_risk_that_only_moves_is_moved():
    first, *others = RISKS.items()
    assert changes(report(RISKS), report(dict([*others, first]))) == [("moved", first[0])]


def test_a_paragraph_that_moves_to_another_section_is_not_rewritten():
    moving = "<p>We have kept the same two horses and the same red cart since the war.</p>"
    old, new = (
        parse(f"<h2>A</h2>{P}{a}<h2>B</h2><p>Oats.</p>{b}") for a, b in ((moving, ""), ("", moving))
    )
    assert changes(old, new) == [("moved", "A"), ("moved", "B")]


def test_a_risk_that_is_merged_into_another_is_moved_and_says_where():
    (floods, river), (baker, bakery), *others = RISKS.items()
    merged = {**dict(others), baker: f"{bakery} {river.replace('twice', 'once')} Boats help."}
    apart, together = report({floods: river, **dict(others), baker: bakery}), report(merged)
    for versions, key, side in [
        ((apart, together), "moved_to", "removed"),
        ((together, apart), "moved_from", "added"),
    ]:
        result = doc2dict.diff(*versions)
        sections = {section["title"]: section for section in result.to_dict()["sections"]}
        assert sections[floods]["status"] == "moved"
        assert [result.sections[at].title for at in sections[floods][key]] == [baker]
        gone = [edit[side] for edit in sections[floods]["edits"] if not edit["moved"]]
        assert gone[0].startswith(floods) and gone[-1].endswith("twice")
    assert f"Split from: {baker}" in result.to_markdown()
    assert f"Split from: {baker}" in LexborHTMLParser(result.to_html()).body.text()
    forward = doc2dict.diff(apart, together).changes[-1]
    new = " ".join(edit.new.strip() for edit in forward.edits if edit.kind == "changed")
    assert new.endswith("once Boats help.") and "grinding" not in new


def test_words_that_are_deleted_in_one_place_but_stay_in_another_have_not_moved():
    waiver = "<p>Neither party is liable for any loss of profit.</p>"
    old, new = (parse(f"<h2>A</h2>{P}{own}<h2>B</h2>{waiver}") for own in (waiver, ""))
    assert changes(old, new) == [("reworded", "A")]
    [edit] = doc2dict.diff(old, new).to_dict()["sections"][0]["edits"]
    assert (edit["repeated"], edit["elsewhere"]) == (True, 1)


@pytest.mark.parametrize("seed", range(20))
def test_shuffled_paragraphs_have_nothing_new(seed):
    chance = random.Random(seed)
    words = [a + b + c for a in "bdgklm" for b in "aeiou" for c in "nprst"]
    texts = [f"<p>We {' '.join(chance.choices(words, k=20))} our business.</p>" for _ in range(12)]
    old, new = (
        parse("".join(f"<h2>Lot {n}</h2>{''.join(own[n::3])}" for n in range(3)))
        for own in (texts, chance.sample(texts, len(texts)))
    )
    result = doc2dict.diff(old, new)
    assert result.counts["added"] == result.counts["removed"] == 0
    assert result.similarity > 0.97


def test_the_redline_has_real_tables_and_a_nested_outline():
    rows = ["|2025|2024", "Sales|12|10", "Rent paid to others|3|4", "Costs|7|8"]
    old = report(RISKS, grid(*rows))
    new = report(RISKS, grid(rows[0], "Sales|13|10", rows[3]))
    page = LexborHTMLParser(doc2dict.diff(old, new).to_html())
    assert [[cell.inner_html for cell in row.css("td")] for row in page.css("tr")[1:]] == [
        ["Sales", "<del>12</del> <ins>13</ins>", "10"],
        ["<del>Rent paid to others</del>", "<del>3</del>", "<del>4</del>"],
        ["Costs", "7", "8"],
    ]
    assert [link.text() for link in page.css("nav details details a")] == [
        f"unchanged {title}" for title in ("Item 1A. Risk Factors", *RISKS)
    ]


def test_the_two_first_items_of_a_quarterly_report_are_kept_apart():
    page = (
        "<p><b>PART I</b></p><p><b>Item 1. Financial Statements</b></p><p>{}</p>"
        "<p><b>PART II</b></p><p><b>Item 1. Legal Proceedings</b></p><p>{}</p>"
    )
    old, new = (parse(page.format(*texts), "10-Q") for texts in (("Up.", "No."), ("No.", "Up.")))
    assert edits(old, new) == [("Up.", "No."), ("No.", "Up.")]


@pytest.mark.parametrize(
    ("old", "new"),
    [("(4,630)", "4,630"), ("-12", "12"), ("1.25", "125"), ("5%", "5"), ("4,630", "4,360")],
)
def test_a_changed_amount_is_a_change(old, new):
    documents = [parse(grid("|2025|2024", f"Sales|{x}|10", "Costs|7|8")) for x in (old, new)]
    assert edits(*documents) == [(f"{old} |", f"{new} |")]


def test_labels_that_change_rows_are_a_change():
    old, new = (parse(grid("|2025", f"{a}|1", f"{b}|2")) for a, b in (("In", "Out"), ("Out", "In")))
    assert edits(old, new)


@pytest.mark.parametrize(
    "reset",
    [
        "<h2>SALES</h2><p>Our “third party” staﬀ sell ﬂour.</p><h3>Prices</h3><p>They rose.</p>",
        '<h2>Sales</h2><p>Our "third-party" staff sell flour.</p><p>Prices</p><p>They rose.</p>',
        f"<h2>Sales</h2><p>Our third-party</p>{BREAK}<p>staff sell flour. Prices. They rose.</p>",
    ],
)
def test_typesetting_is_no_change(reset):
    old = '<h2>Sales</h2><p>Our "third-party" staff sell flour.</p><h3>Prices</h3><p>They rose.</p>'
    assert changes(parse(old), parse(reset)) == changes(parse(reset), parse(old)) == []


def test_a_new_heading_over_old_text_adds_only_its_own_words():
    old, new = (parse(f"<h2>Sales</h2><p>They rose.</p>{h}{P}") for h in ("", "<h3>The Site</h3>"))
    assert edits(old, new) == [("", "The Site")]


def test_a_report_is_the_same_as_its_own_pdf():
    result = doc2dict.diff(*[ROOT / f"examples/annual-report.{end}" for end in ("html", "pdf")])
    assert result.changes == []


def test_two_sections_are_compared_whatever_their_titles():
    old, new = parse(f"<h2>Sales</h2>{P}"), parse(f"<h2>Trade</h2>{P}")
    assert edits(old.find("sales"), new.find("trade")) == [("Sales", "Trade")]


def test_edits_give_both_versions_back():
    chance = random.Random(1)
    for _ in range(300):
        old, new = (chance.choices("abcdefg", k=chance.randrange(40)) for _ in range(2))
        rebuilt = list(old)
        for gap in reversed(differences(old, new)):
            rebuilt[gap.start : gap.end] = new[gap.new_start : gap.new_end]
        assert rebuilt == new


def test_a_document_s_text_stays_text():
    markup = "<script>alert(1)</script> <img src=x> [a](b) ![c](d) **e** ~~f~~ `g` &amp; $title \\"
    written = markup.replace("&", "&amp;").replace("<", "&lt;")
    old = parse(f"<h2>{written}</h2>{P}<p># {written} one</p><h2>Gone</h2><p>- {written}</p>")
    new = parse(f"<h2>{written}</h2>{P}<p># {written} two</p><p>1. {written} \x1b[31m</p>")
    result = doc2dict.diff(old, new)
    rendered = MarkdownIt("commonmark").enable("strikethrough").render(result.to_markdown(markup))
    for page in (result.to_html(markup), rendered):
        tree = LexborHTMLParser(page)
        assert not tree.css("script, img, code, ul, ol, em, a:not([href^='#s'])")
        assert tree.css_first("h1").text() == markup
        assert f"1. {markup}" in tree.body.text()
        assert "\x1b" not in page


@pytest.fixture
def versions(tmp_path):
    old = f"<h2>Sales</h2><p>They rose.</p><h2>Costs</h2>{P}"
    (tmp_path / "old.html").write_text(old)
    (tmp_path / "new.html").write_text(old.replace("rose", "fell") + "<h2>Debt</h2><p>None.</p>")
    return "old.html", "new.html"


def test_the_command_writes_each_format(cli, tmp_path, versions):
    counts = json.loads(cli("diff", *versions).stdout)["counts"]
    assert counts == {"added": 1, "removed": 0, "reworded": 1, "moved": 0, "unchanged": 1}
    markdown = cli("diff", *versions, "-s", "sales", "-f", "markdown").stdout
    assert "They ~~rose.~~ **fell.**" in markdown
    assert "Debt" not in markdown
    cli("diff", *versions, "-o", "red.html")
    assert "<del>rose.</del> <ins>fell.</ins>" in (tmp_path / "red.html").read_text(
        encoding="utf-8"
    )


def test_a_section_must_be_in_one_version_at_least(cli, versions):
    added = cli("diff", *versions, "-s", "debt")
    assert json.loads(added.stdout)["counts"]["added"] == 1
    assert 'old.html: no section "debt"' in added.stderr
    assert cli("diff", *versions, "-s", "taxes").returncode == 2


def test_an_input_is_not_overwritten(cli, versions):
    assert "is also an input" in cli("diff", *versions, "-o", "old.html").stderr


@pytest.mark.parametrize(
    ("old", "new"), [("☐ Yes", "☒ Yes"), ("10 %", "10"), ("10 €", "10 $"), ("1,5", "15")]
)
def test_a_lone_sign_or_a_decimal_comma_is_a_change(old, new):
    versions = [report(RISKS, f"<p>The answer is {own} for this year.</p>") for own in (old, new)]
    assert changes(*versions) == [("reworded", "Item 1. Business")]

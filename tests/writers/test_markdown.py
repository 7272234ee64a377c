"""Markdown, checked by what a CommonMark parser makes of it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from outlines import BREAK, PROSE

import doc2dict
from doc2dict.model.blocks import Block
from doc2dict.model.cells import grid_of
from doc2dict.model.lines import Image
from doc2dict.model.runs import Run, Style
from doc2dict.writers.markdown import to_markdown

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*'*_`~\\[]()<>!&#|-+=:;.@"$ ', "a", "b", "1", "é", "amp;", "1. ", "http:", "](", "  "]
TEXT = st.lists(st.sampled_from(PIECES), min_size=1, max_size=10).map("".join)
WORDS = TEXT.map(lambda text: " ".join(text.split())).filter(bool)


def markdown(html):
    return doc2dict.parse(f"<html>{html}".encode(), None).to_markdown()


def shown(blocks):
    """The kinds of block and of inline markup that the parser finds, and each stretch of text."""
    tokens = PARSER.parse(to_markdown(blocks))
    inlines = [token.children for token in tokens if token.type == "inline"]
    kinds = {token.type.removesuffix("_open") for token in tokens if token.nesting >= 0}
    kinds |= {child.type for children in inlines for child in children} - {"text"}
    return kinds - {"inline"}, ["".join(child.content for child in line) for line in inlines]


@settings(max_examples=400)
@given(WORDS)
def test_paragraphs_and_titles_come_back_as_text(text):
    assert shown([Block(0, "text", text, 1)]) == ({"paragraph"}, [text])
    assert shown([Block(0, "heading", text, 1)]) == ({"heading"}, [text])


@settings(max_examples=300)
@given(st.lists(WORDS, min_size=4, max_size=4))
def test_cells_come_back_as_text(cells):
    block = Block(0, "table", "", 1)
    block.table = grid_of([cells[:2], cells[2:]], 1)
    assert shown([block]) == ({"table", "thead", "tbody", "tr", "th", "td"}, cells)


@settings(max_examples=400)
@given(st.lists(st.tuples(TEXT, *[st.booleans()] * 4), max_size=5))
def test_styled_runs_come_back_as_their_text(parts):
    runs = [
        Run(text, Style(10, bold, slant, mono=mono), "a.html" * link)
        for text, bold, slant, mono, link in parts
    ]
    block = Block(0, "text", "".join(run.text for run in runs), 1)
    block.runs = runs
    kinds, texts = shown([block])
    assert "".join(texts) == block.text.strip()
    assert {kind.split("_")[0] for kind in kinds} <= {"paragraph", "strong", "em", "link", "code"}


@pytest.mark.parametrize(
    "text",
    [
        "Sales (net) rose 5%, to $1.2 [3].",
        "R&D < 5 * 3",
        "snake_case",
        "by ~5% to ~6%",
        r"C:\maps #2",
    ],
)
def test_ordinary_punctuation_is_not_escaped(text):
    assert to_markdown([Block(0, "text", text, 1)]) == text + "\n"


def test_headings_have_their_depth_and_a_section_starts_at_one():
    document = doc2dict.parse(b"<h1>Maps</h1><p>a</p><h3>Trails</h3><p>b</p>")
    assert document.to_markdown() == "# Maps\n\na\n\n## Trails\n\nb\n"
    assert document.find("trails").to_markdown() == "# Trails\n\nb\n"


def test_the_introduction_has_no_title_of_its_own():
    document = doc2dict.parse(b"<p>Cover words.</p><h1>PART I</h1><p>a</p>", "10-K")
    assert document.to_markdown() == "Cover words.\n\n# PART I\n\na\n"
    assert document.text == "Cover words.\n\nPART I\n\na\n"


def test_emphasis_and_links():
    html = '<p>We <b>sell </b>maps, <i>not</i> <a href="https://x.test/a (b)">globes</a>.</p>'
    assert markdown(html) == "We **sell** maps, *not* [globes](https://x.test/a%20%28b%29).\n"


def test_a_leading_link_is_not_taken_for_a_definition():
    assert (
        markdown('<p><a href="a.html">see</a> note [1]: none</p>')
        == "[see](a.html) note [1]: none\n"
    )


def test_emphasis_never_cuts_a_word():
    assert markdown("<p>we sell <b>m</b>aps here</p>") == "we sell maps here\n"


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", "JAVA\tSCRIPT:x", "data:text/html,x", "#a"]
)
def test_a_link_that_runs_or_leads_nowhere_is_left_as_text(link):
    assert markdown(f'<p>see <a href="{link}">this</a> now</p>') == "see this now\n"


def test_only_a_local_picture_is_embedded():
    html = '<img src="a.png" alt="Map"><p>x</p><img src="https://x.test/b.png" alt="Far">'
    assert markdown(html) == "![Map](a.png)\n\nx\n\n[Far](https://x.test/b.png)\n"


def test_lists_nest_and_keep_their_numbers():
    html = "<ol><li>one<ul><li>inner<li>more</ul><li>two<li value=7>seven</ol>"
    assert markdown(html) == "1. one\n   - inner\n   - more\n2. two\n\n- 7\\. seven\n"


def test_code_keeps_its_lines():
    html = "<p>Run this:</p><pre><code>if a:\n    b = '```'</code></pre>"
    assert markdown(html) == "Run this:\n\n````\nif a:\n    b = '```'\n````\n"


@pytest.mark.parametrize(
    "url", ["https://example.org/~jane/", "https://example.org/_a/b*c?d=1&amp;amp;e=2"]
)
def test_a_bare_address_still_works(url):
    (tokens,) = [
        t.children for t in PARSER.parse(markdown(f"<p>See {url}, now.</p>")) if t.children
    ]
    assert tokens[1].attrs["href"] == url.replace("&amp;", "&", 1)


def test_an_items_further_paragraphs_stay_in_it():
    html = "<ol><li><p>Rent.</p><p>It is due.</p><li>Fees.</ol>"
    assert markdown(html) == "1. Rent.\n\n   It is due.\n2. Fees.\n"


def test_paragraphs_whose_typed_numbers_count_up_are_a_list():
    steps = "<p>Do this, please:</p><p>1. close the gate, and</p><p>2. lift the ramp.</p>"
    assert markdown(steps).endswith(":\n\n1. close the gate, and\n2. lift the ramp.\n")


@pytest.mark.parametrize(
    ("html", "text", "written"),
    [
        ("10<sup>6</sup> t", "10⁶ t", "10⁶ t"),
        ("2 m s<sup>-1</sup>", "2 m s⁻¹", "2 m s⁻¹"),
        ("6<sup>1</sup>/<sub>2</sub>%", "6¹/₂%", "6¹/₂%"),
        ("the 4<sup>th</sup> one<sup>(1)</sup>", "the 4th one(1)", "the 4th one(1)"),
        ("e<sup>2kT</sup> is", "e2kT is", "e<sup>2kT</sup> is"),
    ],
)
def test_an_exponent_stays_an_exponent(html, text, written):
    document = doc2dict.parse(f"<html><p>We weigh {html} here.</p>".encode())
    assert document.text == f"We weigh {text} here.\n"
    assert document.to_markdown() == f"We weigh {written} here.\n"


def test_a_mark_is_tied_to_its_note_and_an_exponent_is_not():
    html = "<p>The report<sup>1</sup> gives 10<sup>2</sup> ships.</p>"
    notes = "<p><sup>1</sup> Pilot office.</p><p><sup>2</sup> Nothing refers to this.</p>"
    assert markdown(html + notes) == (
        "The report[^1] gives 10² ships.\n\n[^1]: Pilot office.\n\n² Nothing refers to this.\n"
    )


def test_typed_text_is_never_a_footnote():
    assert markdown("<p>See [^1] here.</p>") == "See \\[^1] here.\n"


def test_a_run_in_heading_opens_its_paragraph():
    html = "".join(f"<p><b>{title}.</b> {PROSE}</p>" for title in ("Rent", "Repairs", "Notice"))
    assert f"\n\n**Repairs.** {PROSE}\n\n" in markdown(html)


def test_a_picture_without_a_file_leaves_a_mark_with_its_caption():
    picture, caption = Block(0, "image", "", 1), Block(1, "text", "Figure 1: The mill", 1)
    picture.image, caption.hint = Image("", ""), "caption"
    assert to_markdown([picture, caption]) == "![Figure 1: The mill]()\n"


def test_page_markers_on_request():
    document = doc2dict.parse(f"<html><p>One.</p>{BREAK}<p>Two.</p><p>Three.</p>".encode())
    assert document.to_markdown(page_markers=True) == (
        "<!-- page 1 -->\n\nOne.\n\n<!-- page 2 -->\n\nTwo.\n\nThree.\n"
    )


def test_fixed_width_words_in_prose_are_code():
    html = (
        '<p>Call <code>__init__</code> or <a href="/x"><code>a*b</code></a>, not <tt>&lt;b></tt>.'
    )
    assert markdown(html) == "Call `__init__` or [`a*b`](/x), not \\<b>.\n"


def test_a_typewritten_paragraph_is_not_code():
    assert markdown("<p><tt>Sales <b>rose</b> in May.</tt>") == "Sales **rose** in May.\n"

"""The reader gives what a person sees, and only that."""

import pytest

import doc2dict
from doc2dict.readers.html import read_html

PROSE = "<p>The harbour board met on a wet morning, and agreed that the early boat should stay.</p>"


def texts(html):
    return [line.text for line in read_html(html).lines]


def parse(html):
    return doc2dict.parse(f"<!doctype html>{html}".encode())


@pytest.mark.parametrize(
    "struck",
    [
        "<del>shall</del>",
        "<s>sh<b>all</b></s>",
        "<strike>shall</strike>",
        '<del style="text-decoration:none">shall</del>',
        '<span style="text-decoration:underline line-through red">shall</span>',
        "<style>.msoDel{text-decoration-line:line-through}</style><span class=msoDel>shall</span>",
    ],
)
def test_struck_text_is_furniture(struck):
    doc = parse(f"<p>The Seller {struck}<ins>may</ins> deliver.")
    assert doc.text.strip() == "The Seller may deliver."
    assert [node["text"] for node in doc.to_dict()["furniture"]] == ["shall"]


def test_a_number_outlives_the_struck_words_after_it():
    assert parse("<ol><li><del>Rent</del> Fees are due.</ol>").text.strip() == "1. Fees are due."


def test_struck_text_in_pre_is_furniture():
    doc = parse("<pre>pay <strike>30</strike>45 days</pre>")
    assert (doc.text.split(), len(doc.to_dict()["furniture"])) == (["pay", "45", "days"], 1)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('1,2<span style="font-size:0">7</span>34', "1,234"),
        ('<p style="font:0/0 a">gone <b style="font-size:2em">too</b></p>kept', "kept"),
        (
            '<p style="font-size:0"><a style="font-size:9pt">a</a> <a style="font-size:1rem">b',
            "a b",
        ),
        ('<p style="font-size:0"><a style="font-size:var(--s)">kept', "kept"),
        ('<p style="font-size:0;font-size:clamp(1rem, 2vw, 2rem)">kept', "kept"),
        ('<p style="font-size:0"><button>kept', "kept"),
        ('<p style="font-size:0.01pt">kept', "kept"),
    ],
)
def test_text_of_no_size_is_left_out(html, expected):
    assert texts(html) == [expected]


@pytest.mark.parametrize(
    "css",
    [
        *(f"display:none;display:{value}" for value in ("initial", "inherit", "var(--d)", "ruby")),
        *(f"display:none;display:{value}" for value in ("block flex", "-webkit-box", "block")),
        "visibility:hidden;visibility:var(--v)",
        "position:absolute;left:-9999px;left:auto",
    ],
)
def test_text_stays_when_css_is_not_understood(css):
    assert texts(f'<p>one</p><p style="{css}">two</p><p>three</p>') == ["one", "two", "three"]


def test_a_fallback_stays_hidden_when_its_element_is_styled():
    assert texts("<style>video, iframe { display: block }</style>a<video>No</video>") == ["a"]


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ("display:flex", ["120 45"]),
        ("display:inline-flex", ["120 45"]),
        ("display:flex inline", ["120 45"]),
        ("display:flex;display:-ms-flexbox", ["120 45"]),
        ("display:grid", ["120", "45"]),
        ("display:flex;flex-direction:column", ["120", "45"]),
        ("display:flex;flex-flow:column wrap", ["120", "45"]),
        ("display:-webkit-box", ["12045"]),
    ],
)
@pytest.mark.parametrize("wrapper", ["{}", '<div style="display:contents">{}</div>'])
def test_grid_and_flex_children_stand_apart(css, wrapper, expected):
    children = wrapper.format("<span>120</span><span>45</span>")
    assert texts(f'<div style="{css}">{children}</div>') == expected


def test_a_stacked_heading_is_one_heading():
    assert texts('<h2 style="display:grid"><span>1</span><span>Scope</span></h2>') == ["1 Scope"]


@pytest.mark.parametrize(
    ("control", "expected"),
    [
        ('<input value="Ada Lovelace">', "Ada Lovelace"),
        ('<input type=HIDDEN value=a><input type=password value=b><input placeholder="c">', ""),
        ("<input type=checkbox checked>Yes<input type=radio>No", "☒ Yes ☐ No"),
        ("<select><option>Free<option selected>Pro</select>" * 3, "Pro Pro Pro"),
        ("<select><option disabled>Choose<optgroup><option>Free<option>Pro</select>", "Free"),
        ("<select multiple><option selected>a<option>b<option selected>c</select>", "a, c"),
        ("<textarea>Typed</textarea>", "Typed"),
    ],
)
def test_a_control_shows_its_value(control, expected):
    assert texts(f"<p>Field:{control}") == [f"Field: {expected}".strip()]


@pytest.mark.parametrize(
    ("math", "expected"),
    [
        (
            "<msup><mn>2</mn><mn>3</mn></msup><mo>+</mo><mfrac><mn>1</mn><mn>2</mn></mfrac>",
            "2³+1/2",
        ),
        ("<mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac>", "2 1/2"),
        ("<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mi>b</mi></mfrac>", "(a+1)/b"),
        ("<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup><mi>y</mi>", "xᵢ²y"),
        ("<msqrt><mn>4</mn><mi>x</mi></msqrt>", "√(4x)"),
        ("<semantics><mi>x</mi><annotation>\\x</annotation></semantics>", "x"),
        ("<mrow>" * 2000 + "<mi>x</mi>", "x"),
    ],
    ids=range(7),
)
def test_mathml_is_written_on_one_row(math, expected):
    assert texts(f"<p>So <math>{math}</math>.") == [f"So {expected}."]


def test_counters_number_what_they_stand_before():
    html = """<style>
        body { counter-reset: part 3 } h1 { counter-increment: part; counter-reset: clause }
        h1::before { content: "Part " counter(part, upper-roman) ": " }
        h2:before { counter-increment: clause; content: counter(part) "." counter(clause) }
        .plain::before { content: none }
        </style><h1>Rent</h1><h2>Due</h2><h2>Late</h2><h1>Repairs</h1><h2>Roof<h2 class=plain>End"""
    expected = ["Part IV: Rent", "4.1 Due", "4.2 Late", "Part V: Repairs", "5.1 Roof", "End"]
    assert texts(html) == expected


def test_nested_counters_end_with_their_lists():
    html = """<style>ol { counter-reset: n; list-style: none } li { counter-increment: n }
        li::before { content: counters(n, ".") }</style>
        <ol><li><p>a<ol><li>b<li>c</ol><li>d</ol><ol><li>e</ol>"""
    assert texts(html) == ["1 a", "1.1 b", "1.2 c", "2 d", "1 e"]


@pytest.mark.parametrize(
    "veil",
    [
        "<style>body { visibility: hidden }</style>",
        "<style>html { display: none !important }</style>",
        "<body hidden>",
        '<script></script><p>Loading</p><div style="display:none"><main style="visibility:hidden">',
        "<style>[v-cloak] { display: none }</style><script></script><div v-cloak>",
    ],
)
def test_a_body_that_waits_for_a_script_is_read(veil):
    text = parse(f"{veil}{PROSE * 4}<p hidden>secret</p>").text
    assert text.count("harbour") == 4 and "secret" not in text


def test_hidden_text_beside_a_shown_body_stays_hidden():
    html = f"<script></script>{PROSE * 4}<div hidden>{PROSE * 40}</div>"
    assert parse(html).text.count("harbour") == 4


@pytest.mark.parametrize(
    ("html", "code"),
    [
        ('<html><frameset><frame src="a.htm"><noframes>No frames</noframes>', "frameset"),
        ('<iframe src="a.htm"></iframe>', "frameset"),
        ("<div id=app></div><script src=app.js></script>", "empty_page"),
    ],
)
def test_a_page_without_text_says_why(html, code):
    assert [warning.code for warning in parse(html).warnings] == [code]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("She said <q>no</q>.", "She said “no”."),
        ("<ruby>港<rp>（</rp><rt>みなと</rt><rp>）</rp></ruby>へ", "港(みなと)へ"),
        ('So <img class="latex" alt="{\\displaystyle x^2}" src="a.png"> grows', "So x^2 grows"),
        ('Done <img class="emoji" alt="🙂" src="a.png">', "Done 🙂"),
        ('For <i><math><mi>z</mi></math></i><i aria-hidden="true">z</i> only', "For z only"),
    ],
)
def test_what_a_browser_draws_stays_in_its_sentence(html, expected):
    assert texts(f"<p>{html}") == [expected]


@pytest.mark.parametrize(
    "picture",
    [
        '<img src="data:image/gif;base64,R0lG" data-src="pier.jpg">',
        '<img src="wait.svg" data-lazy-src="pier.jpg"><noscript><img src="pier.jpg"></noscript>',
        '<img srcset="pier.jpg 1x, large.jpg 2x">',
    ],
)
def test_a_picture_that_loads_late_has_its_own_address(picture):
    assert [line.image.src for line in read_html(f"<div>{picture}</div>").lines] == ["pier.jpg"]


@pytest.mark.parametrize(
    "listing",
    [
        '<div style="white-space:pre;font-family:Menlo,monospace"><div>if a:</div><div>  b()',
        '<code style="display:block;white-space:pre">if a:\n  b()</code>',
        "<table><tr><td><pre>1\n2</pre><td><pre><code>if a:\n  b()</code></pre></table>",
    ],
)
def test_a_listing_keeps_its_indents_and_no_row_numbers(listing):
    assert parse(listing).to_markdown() == "```\nif a:\n  b()\n```\n"


def test_a_link_ties_a_note_to_its_marks():
    mark = '<sup><a href="#n1">[1]</a></sup>'
    html = f'<p>Boats{mark} and piers.{mark}</p><ol><li id="n1"><a href="#r">^</a> See the log.'
    assert parse(html).to_markdown() == "Boats[^1] and piers.[^1]\n\n[^1]: See the log.\n"


def test_a_page_that_hides_everything_says_so():
    [warning] = read_html("<div hidden>Gone</div>").warnings
    assert warning.code == "empty_page"

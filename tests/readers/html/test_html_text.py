"""The HTML reader's lines: text, styles, blocks, lists and pages."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from doc2dict.readers.html import read_html, read_node


def lines(html):
    return read_html(html).lines


def texts(html):
    return [line.text for line in lines(html)]


def style(html):
    return lines(html)[0].runs[0].style


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Bus<b>i</b><span>ness</span></p>", ["Business"]),
        ("<p><b>Net </b> <i> sales</i></p>", ["Net sales"]),
        ("<div>one<div>two</div>three</div>", ["one", "two", "three"]),
        ("<p>&nbsp; a&nbsp;&nbsp;b\r\n\tc&emsp;d </p><p>&nbsp;</p>", ["a b c d"]),
        ("<p>agree&shy;ment&#8203; made &#8203; here</p><p>&#8203;</p>", ["agreement made here"]),
        ("<p>می&zwnj;خواهم</p>", ["می\u200cخواهم"]),
        ("<p>a<!-- note -->b</p>", ["ab"]),
        ('<span>•</span><span style="padding-left:14pt">Oak</span>', ["• Oak"]),
        ('<span style="display:inline-block;width:.5in">1.</span>Terms', ["1. Terms"]),
        ('Ter<span style="display:inline-block;width:0.4px"></span>ms', ["Terms"]),
        ('<div style="display:flex"><div>(a)</div><div><p>pay</p></div></div>', ["(a) pay"]),
        ('<div style="float:left">(a)</div><div>pay</div>', ["(a) pay"]),
        ('<dl><dt style="margin-bottom:-11pt">(1)<dd>A note.</dl>', ["(1) A note."]),
        ('<p style="white-space:pre-wrap">one\ntwo</p>', ["one", "two"]),
        ('<p>one<span style="display:block">two</span></p>', ["one", "two"]),
        ('<div style="display:inline">one</div> two', ["one two"]),
    ],
)
def test_words_are_neither_glued_nor_split(html, expected):
    assert texts(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("1987<sup>1</sup>", "1987 1"),
        ("Sales<sup>2</sup> rose", "Sales 2 rose"),
        ('12.5<span style="position:relative;top:-3pt;font-size:6pt">3</span>', "12.5 3"),
        ('1987<font style="vertical-align:top;font-size:70%">1</font>', "1987 1"),
        ("<sup>1</sup>Restated", "1 Restated"),
        ("the 1<sup>st</sup> of 40 m<sup>2</sup>", "the 1st of 40 m2"),
        ("Maps<sup>®</sup> and H<sub>2</sub>O", "Maps® and H2O"),
        ("6<sup>1</sup>/<sub>2</sub>%", "6 1/2%"),
    ],
)
def test_a_raised_mark_is_not_part_of_a_number(html, expected):
    assert texts(html) == [expected]


@pytest.mark.parametrize(
    "hidden",
    [
        '<div style="DISPLAY: None">secret</div>',
        "<p hidden>secret</p>",
        '<span style="visibility:hidden">secret</span>',
        "<ix:header><ix:hidden>secret</ix:hidden></ix:header>",
        "<script>secret</script><template>secret</template>",
        '<p style="position:absolute;left:-9999px">secret</p>',
        "<style>.a > .b { display: none }</style><p class=a><i class=b>secret</i></p>",
        "<style>p { display: none !important }</style><p style='display:block'>secret</p>",
    ],
)
def test_hidden_text_is_left_out(hidden):
    assert texts(f"<div>shown</div>{hidden}") == ["shown"]


@pytest.mark.parametrize(
    ("html", "size"),
    [
        ("x", 12),
        ('<p style="font-size:13.33px">x', 10),
        ('<div style="font-size:10pt"><p style="font-size:150%"><i style="font-size:2em">x', 30),
        ('<div style="font-size:8pt"><p style="font-size:1.5rem">x', 18),
        ('<font size="5">x', 18),
        ('<font size="-1">x', 9.75),
        ('<font size="1" style="font-size:11pt">x', 11),
        ("<h1>x", 24),
        ('<p style="font: italic 700 9pt/1.2 Times New Roman, serif">x', 9),
        ('<p style="font-size:9pt;font-size:huge;color;:;font-size:-2pt">x', 9),
        ('<p style="font-size:9pt;/* ;font-size:20pt; */">x', 9),
    ],
)
def test_size(html, size):
    assert style(html).size == size


def test_styles_are_inherited_and_overridden():
    [line] = lines('<p style="font-weight:600"><u>a</u><i style="font-weight:normal">b</i></p>')
    first, second = (run.style for run in line.runs)
    assert (first.bold, first.underline, first.italic) == (True, True, False)
    assert (second.bold, second.underline, second.italic) == (False, False, True)


def test_font_shorthand_resets_the_weight():
    assert not style('<b><span style="font:10pt Courier New">x</span></b>').bold
    assert style('<span style="font:10pt Courier New">x</span>').mono


@pytest.mark.parametrize("color", ["#008080", "teal", "rgb(0, 128, 128)"])
def test_color(color):
    assert style(f'<p style="color:{color}">x').color == 0x008080
    assert style(f'<font color="{color}">x').color == 0x008080


def test_capitals_are_a_style_and_leave_the_text_alone():
    [line] = lines('<p style="text-transform:uppercase">Risks</p>')
    assert (line.text, line.runs[0].style.caps) == ("Risks", True)


def test_a_border_under_a_lone_line_underlines_it():
    assert style('<div style="border-bottom:1px solid"><b>Risks</b></div>').underline
    assert not style('<div style="border-bottom:0 solid"><b>Risks</b></div>').underline


def test_a_link_is_a_run_of_its_own_and_looks_like_its_neighbours():
    [line] = lines('<p>See <a href="#n1">Note <span>1</span></a>.</p>')
    assert [(run.text, run.link) for run in line.runs] == [
        ("See ", ""),
        ("Note 1", "#n1"),
        (".", ""),
    ]
    assert len({id(run.style) for run in line.runs}) == 1


def test_style_sheets_follow_specificity_then_order():
    html = """<style>
        #a { font-size: 20pt } p.big { font-size: 16pt } .big { font-size: 14pt }
        p:hover, p::before { font-size: 1pt } p:nonsense { font-size: 2pt } }
        </style><style>
        div p { font-size: 7pt } div p { font-size: 8pt } h2 + p { font-size: 9pt }
        @media print { p { display: none } } @media (max-width: 600px) { p { display: none } }
        @media screen and (min-width: 40em) { h2 { font-size: 30pt } }
        </style>
        <p id=a class=big>a<p class=big>b<div><p>c</div><h2>d</h2><p>e
        <p class=big style="font-size:5pt">f"""
    assert [line.runs[0].style.size for line in lines(html)] == [20, 16, 8, 30, 9, 5]


def test_a_page_saved_from_word():
    html = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>
        <!--[if gte mso 9]><xml><o:Author>Me</o:Author></xml><![endif]-->
        <style><!-- /* Style Definitions */ @page Section1 {size:8.5in 11.0in;}
        p.MsoTitle, li.MsoTitle {mso-style-parent:""; font-size:16.0pt; font-weight:bold} -->
        </style></head><body><p class=msotitle>Plan<o:p></o:p></p>
        <p><![if !supportLists]><span>1.<span style='font:7.0pt "Times"'>&nbsp;&nbsp; </span></span
        ><![endif]>Dig<o:p>&nbsp;</o:p></p>
        <br clear=all style='page-break-before:always'><p>End</p>"""
    found = lines(html)
    assert [(line.text, line.page) for line in found] == [("Plan", 1), ("1. Dig", 1), ("End", 2)]
    assert found[0].runs[0].style.size == 16


def test_a_break_makes_a_line_that_follows():
    found = lines("<p>ARTICLE I<br>TERMS<br></p><p>Text</p>")
    assert [(x.text, x.follows) for x in found] == [
        ("ARTICLE I", ""),
        ("TERMS", "break"),
        ("Text", ""),
    ]


def test_alignment_indent_and_gap():
    first, second, third = lines(
        '<div align=center style="margin-bottom:6pt">a</div>'
        '<div style="margin:10pt 0 0 1in"><div style="padding-left:8pt;text-indent:-20pt">b</div>'
        "</div><div>&nbsp;</div><div>&nbsp;&nbsp;c</div>"
    )
    assert (first.align, second.align) == ("center", "left")
    assert (second.indent, second.gap) == (60, 10)
    assert (third.indent, third.gap) == (6, pytest.approx(14.4))


def test_what_the_author_declared():
    found = lines(
        '<nav><a href="/">Home</a></nav><h3><span>a</span></h3><p role=heading aria-level=4>b</p>'
        '<figure><figcaption>c</figcaption></figure><p role="doc-footnote">d</p>'
    )
    assert [(line.hint, line.declared_level) for line in found] == [
        ("navigation", 0),
        ("", 3),
        ("", 4),
        ("caption", 0),
        ("footnote", 0),
    ]


def test_symbol_fonts_give_the_signs_that_they_draw():
    html = '<font face="Wingdings">x</font> Yes <font face="Wingdings">o</font> No x'
    assert texts(html) == ["☒ Yes ☐ No x"]


def test_a_headings_link_to_itself_is_left_out():
    assert texts('<h2>Usage<a href="#usage">¶</a></h2><p>¶ 3</p>') == ["Usage", "¶ 3"]


def test_lists_keep_their_markers():
    found = lines(
        "<ol start=3><li><p>a</p><ul><li>b</ul><li value=9>c<li></ol>"
        '<ol type=I start=4><li>d</ol><ol style="list-style:lower-alpha" reversed><li>e<li>f</ol>'
        '<ul style="list-style:none"><li>g</ul>'
    )
    assert [x.text for x in found] == ["3. a", "• b", "9. c", "IV. d", "b. e", "a. f", "g"]
    assert [x.list_level for x in found[:3]] == [1, 2, 1]


def test_anchors_go_to_the_next_line():
    found = lines('<p>a</p><a name="x"></a><div id="y"></div><p>b <a name="z">c</a></p><p>d</p>')
    assert [line.anchors for line in found] == [(), ("x", "y", "z"), ()]


def test_an_image_does_not_cut_its_sentence():
    found = lines('<p>Press <img src="go.png" alt="Go"> now.<img src="t.gif" width=1 height=1></p>')
    assert [line.text or line.image[:2] for line in found] == ["Press now.", ("go.png", "Go")]


def test_breaks_that_meet_make_one_page():
    reading = read_html(
        '<p style="page-break-before:always">a</p><hr style="page-break-after:always">'
        '<p style="break-before:page">b</p><p style="page-break-after:avoid">c</p><p>d</p>'
    )
    assert ([line.page for line in reading.lines], reading.pages) == ([1, 2, 2, 2], 2)


def test_without_styles_a_rule_under_a_page_number_ends_the_page():
    html = "<p>a<p>1<hr><p>b<hr><p>c<p>- 2 -<hr><p>d"
    assert [line.page for line in lines(html)] == [1, 1, 2, 2, 2, 3]


def test_code_stays_verbatim():
    [line] = lines("<pre>if (a) {\n    <b>go</b>();<br>}\n</pre>")
    assert (line.text, line.hint) == ("if (a) {\n    go();\n}", "code")


def test_a_plain_text_filing_in_pre_is_unwrapped():
    found = lines(
        "<pre>\n<b>Our business</b>\n\n"
        "     The company sells seeds by post to growers in eleven states, and it\n"
        "fills their orders from a single warehouse that it has leased since the\n"
        "spring of 1988.\n</pre>"
    )
    assert [line.runs[0].style.bold for line in found] == [True, False]
    assert "and it fills their orders" in found[1].text


def test_positioned_boxes_are_read_in_visual_order():
    html = """<p>before</p><div style="position:relative">
        <div style="position:absolute;top:40px;left:0">third</div>
        <div style="position:absolute;top:1px;left:200px">second</div>
        <div style="position:absolute;top:0;left:0">first</div></div><p>after</p>"""
    assert texts(html) == ["before", "first second", "third", "after"]


def test_placed_boxes_keep_their_places_among_text_that_flows():
    html = """<div style="position:relative"><p style="position:absolute;top:9pt;left:0">Head</p>
        <p style="position:relative"><b style="position:absolute;top:0;left:0">•</b>Text</p>
        <p style="position:absolute;bottom:0;left:0">Foot</p></div>"""
    assert texts(html) == ["Head", "• Text", "Foot"]


def test_page_breaks_in_blank_cells_all_count():
    page = '<p>a</p><table><tr><td><p style="page-break-after:always">&nbsp;</p></table>'
    assert [line.page for line in lines(page * 3)] == [1, 2, 3]


def test_a_page_converted_from_pdf_gets_its_paragraphs_back():
    rows = [
        (100, "The ferries sail from the north pier on every day of the year, and they"),
        (112, "call at each of the three islands before they turn for home again in the"),
        (124, "evening."),
        (150, "The crews live on the islands, and most of them have worked on the same"),
        (162, "boats since the company was founded by the parents of the present owner"),
        (174, "in 1950."),
    ]
    boxes = "".join(
        f'<p style="position:absolute;top:{top}pt;left:72pt;font-size:10pt">{text}</p>'
        for top, text in reversed(rows)
    )
    found = lines(f'<div style="position:relative">{boxes}</div>' * 2)
    assert [line.page for line in found] == [1, 1, 2, 2]
    assert found[0].text == " ".join(text for _, text in rows[:3])


def test_one_element_of_a_parsed_document():
    tree = LexborHTMLParser("<style>p { font-weight: bold }</style><p>a</p><p id=b>b</p><p>c</p>")
    [line] = read_node(tree.css_first("#b")).lines
    assert (line.text, line.runs[0].style.bold) == ("b", True)


@pytest.mark.parametrize("selector", ["td", "tr", "tbody", "table", "li"])
def test_an_element_is_read_without_its_parents(selector):
    tree = LexborHTMLParser("<table><tr><td><ul><li>a</ul></table>")
    assert [line.text for line in read_node(tree.css_first(selector)).lines] == ["• a"]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p><span><span>2.1.</span></span><span>The scope</span>", "2.1. The scope"),
        ("<p><span>(a)</span><b>Terms</b>", "(a) Terms"),
        ("<p><span>2.</span><span>5 million</span>", "2.5 million"),
        ("<p><span>1.</span><span>A. Risks</span>", "1.A. Risks"),
        ("<p><span>U.</span><span>SA</span>", "U.SA"),
        ("<style>li { display: inline }</style><ul><li>Chile</li><li>Peru</li></ul>", "Chile Peru"),
    ],
)
def test_labels_and_items_in_a_row_stand_apart(html, text):
    assert [line.text for line in read_html(html).lines] == [text]


def test_a_typed_title_keeps_the_emphasis_of_its_rows():
    prose = "The mill may lose its supply of grain in any year that has a poor harvest.\n" * 8
    rows = (
        "We depend on a few farms for all of the grain that we grind, and they may",
        "stop selling.",
    )
    title = "\n".join(f"<b>{row}</b>" for row in rows)
    lines = read_html(f"<pre>{prose}\n{title}\n\n{prose}</pre>").lines
    assert [line.text for line in lines if line.runs[0].style.bold] == [" ".join(rows)]

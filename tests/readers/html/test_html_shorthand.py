"""Shorthand changes how long a document takes to read, and nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from doc2dict.readers.html import read_html, read_node
from doc2dict.readers.html.guards import mend
from doc2dict.readers.html.shorthand import Shared


def summary(reading):
    return [
        (
            line.table.data if line.table else [(run.text, run.style.bold) for run in line.runs],
            (line.image, line.page, line.indent, line.align, line.anchors, line.hint),
        )
        for line in reading.lines
    ]


def assert_reads_as_written(html):
    assert summary(read_html(html)) == summary(read_node(LexborHTMLParser(html).root))


CELLS = st.tuples(
    st.sampled_from(
        [
            "<td>",
            "<TD>",
            "<th>",
            "<td colspan=2>",
            '<td colspan="3"/>',
            '<td rowspan="2">',
            "<td width='40'>",
            '<td style="display:none">',
            '<td style="font-weight:bold" title="a > b">',
        ]
    ),
    st.sampled_from(
        [
            "",
            "&nbsp;",
            "\n<p align=center><font size=1>&#160;</font></p>\n",
            "<b>&nbsp;",
            "&amp;",
            "Sales",
            "<p><b>1,200</b></p> ",
            "$",
            "<img src=a.png>",
            "<span id=here></span>",
            '<p style="page-break-after:always">&nbsp;</p>',
            "<table><td>in</td></table> out",
        ]
    ),
    st.sampled_from(["", "</td>", "</td>\n"]),
).map("".join)
ROWS = st.lists(CELLS, max_size=6).map(lambda cells: f"<tr>\n{''.join(cells)}</tr>\n")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(ROWS, max_size=5))
def test_a_table_reads_as_it_was_written(rows):
    assert_reads_as_written(f"<table>{''.join(rows)}</table><p>After")


@pytest.mark.parametrize(
    "html",
    [
        '<p align="center">a</p>' * 3 + "<style>p[align] { font-weight: bold }</style>",
        '<p id="same" align="right">a</p>' * 3,
        '<a href="?a=1&amp;b=2" name=top>a</a> ' * 3,
        '<div class="highlight"><pre>' + "so many words in a row of this page\n" * 20 + "</div>",
        '<p hidden>a</p><p hidden>b</p><p id="\x0199">c</p><p id="\x01x">d</p>',
        "<table><tr><td>a<svg></td><td>b</td></tr></table>",
        '<p>$<ix:nonFraction name="a">1,200</ix:nonFraction> and <ix:nonFraction/>more',
        '<p\x0blang="a">one</p><p a=b\x0bc="x><br>">two</p>',
        "<table><td>one<![if <td>two</ </td><td>three",
        '<plaintext><b class="a">a</b><b class="a">b</b>',
    ],
)
def test_repeated_attributes_keep_their_meaning(html):
    assert_reads_as_written(html * 2)


def test_a_table_is_parsed_as_one_text_and_each_tag_is_read_once():
    blank = '<td style="padding:0 1pt;width:1%"><font size="1">&nbsp;</font></td>\n'
    row = f'<tr>{blank * 3}<td style="padding:2px 1pt;text-align:right">1</td></tr>'
    html = f"<table>{row * 100}</table>".encode()
    mended = mend(html)
    assert b"<" not in mended.markup
    (steps,) = mended.folds
    assert len({step for step in steps if isinstance(step, Shared)}) == 5


SIGNS = "one two 1,200 < > & &amp p; = ' \" - --> <!-- <!--> --!> <! <? </ ]]> <![CDATA["
NAMES = (
    "table tr td TD th tbody caption col p div span b font pre li body "
    "script textarea title xmp iframe svg math select template"
)
# Pieces of markup, whole and broken. Left out is what the pass mends on purpose: an empty element
# other than <br/>, piles of unclosed formatting, an unclosed <s>, <ix:header> and XHTML.
PIECES = [
    *SIGNS.split(),
    *(" ", "\n", "\f", "\x0b", "&nbsp;", "<br/>", "<br />", "<a href=a/>"),
    *(f"<{slash}{name}>" for name in NAMES.split() for slash in ("", "/")),
    *("<ix:nonFraction>", "</ix:nonFraction>", "<ix:nonFraction hidden>", "</scripts>", "<option>"),
    *("<td class=k>", "<td hidden>", "<span hidden>", "<p class='k'>", '<b class="k">') * 3,
    *("<p title=", "<p title='", '<p title="', '<p title = "', '<p a"b=', "</p a='", "<p ='"),
    "<table><tr><td class=k></td><td class=k>",
    *("<svg>", "</svg>", "<path d=k>", "<path d=k/>", "<ix:nonFraction>1</ix:nonFraction>"),
]


def visible(reading):
    return [line.table.data if line.table else line.text for line in reading.lines]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_the_pass_over_the_tags_changes_no_visible_text(html):
    html *= 3
    assert visible(read_html(html)) == visible(read_node(LexborHTMLParser(html).root))


@pytest.mark.parametrize(
    "html",
    [
        """<a title="Rate<br /><span class='k'>one</span> <span class='k'>two</span>">Link</a>""",
        """<p onclick='if(a>b) w("<textarea>")'>One<style>.h{display:none}</style><p class=h>x""",
        "<math><![CDATA[a > <path d=k>",
        "<math><mi>x</mi><script>f()</script></math>",
        "<svg><text><![CDATA[a > b <i class=k>1</i> <i class=k>2</i><i/>]]></text></svg>",
        """<script><!-- <script></script><p class=k title=" --></script>a"><p class=k>b""",
    ],
)
def test_what_only_looks_like_a_tag_is_left_alone(html):
    assert_reads_as_written(html * 2)


@pytest.mark.parametrize("blank", ['<td class="gap"></td>', '<td class="gap"/>', "<td><b> "])
def test_blank_cells_are_not_parsed(blank):
    row = f'<tr>{blank * 5}<td class="sum">1</td></tr>'
    assert b"<td" not in mend(f"<table>{row * 20}</table>".encode()).markup


STYLED = ["b", "font size=1", "a href=#x", "span hidden", "span id=k", "p align=right", "div", "h2"]
STRAY = [*(f"<{tag}>" for tag in STYLED), *(f"</{tag.split()[0]}>" for tag in STYLED)]
LEAVES = [
    "one ",
    "Two",
    "&amp",
    "p;",
    "<br>",
    "<hr>",
    "<!-- -->",
    "<li>",
    "<table><td>",
    "</table>",
]


def wrapped(tag, inner):
    if tag == "table":
        return f"<table><tr><td>1</td><td>{inner}</td></tr></table>"
    return f"<{tag}>{inner}</{tag.split()[0]}>"


def trees(inner):
    content = st.lists(inner, max_size=3).map("".join)
    return st.builds(wrapped, st.sampled_from([*STYLED, "table"]), content)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.recursive(st.sampled_from(LEAVES * 2 + STRAY), trees, max_leaves=6), max_size=5))
def test_whole_elements_among_stray_tags_look_as_they_were_written(pieces):
    assert_reads_as_written("".join(pieces))


def test_the_links_of_a_filings_header_do_not_make_it_a_web_page():
    header = '<ix:header><link:schemaRef xlink:href="a.xsd"/></ix:header>'
    (line,) = read_html(f'{header}<p>$<ix:nonFraction id="f-1">5</ix:nonFraction></p>').lines
    assert (line.text, line.anchors) == ("$5", ())  # folded, a figure's tag leaves no anchor


@pytest.mark.parametrize("mark", ["\x8e0\x8e", "&#142;0&#x8e;"])
def test_text_cannot_pass_for_a_folded_tag(mark):
    assert_reads_as_written(f"<p hidden>a</p><p>b{mark}c</p>")


@pytest.mark.parametrize(
    "text", ["a\0b", "a\r\nb\rc", "é\n\nß", "a&b", "&nbsp;", "&#160;x", "\ufeffa"]
)
def test_folded_text_reads_as_the_parser_gives_it(text):
    assert_reads_as_written(f'<p style="white-space:pre-wrap">1<b>{text}</b>{text}<br>2</p>')

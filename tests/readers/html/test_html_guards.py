"""Markup that an HTML parser misreads, or is slow on."""

import pytest

from doc2dict.errors import LimitError
from doc2dict.limits import MAX_DEPTH, MAX_TABLE_CELLS
from doc2dict.readers.html import read_html
from doc2dict.readers.html.guards import mend


def texts(html):
    return [line.text for line in read_html(html).lines]


@pytest.mark.parametrize(
    "empty",
    [
        "<title/>",
        '<SCRIPT src="a.js" />',
        "<style/>",
        "<textarea/>",
        '<div style="display:none"/>',
        "<ix:header/>",
        '<b/><a href="#top"/>',
        '<div title="a > b" style="display:none"/>',
    ],
)
def test_a_self_closed_tag_swallows_nothing(empty):
    [line] = read_html(f"<html><head></head><body>{empty}<p>Text</p></body></html>").lines
    assert (line.text, line.runs[0].style.bold, line.runs[0].link) == ("Text", False, "")


@pytest.mark.parametrize(
    "html",
    [
        "<a href=docs/>Docs</a><br/><table><tr><td/></tr></table>",
        "<textarea>x = '<div/>'</textarea><!-- <div/> -->",
        "<table>" + "<tr><td><font size=2><b><div><span>a" * 50 + "</table>",
        "<p>a < b <",
    ],
)
def test_sound_markup_is_left_alone(html):
    assert mend(html.encode(), shortens=False).markup == html.encode()


def test_the_parser_is_spared_scripts_and_sheets():
    mended = mend(b"<script>x = '<div/>'</script><style>p{}</style><p>Text")
    assert mended.markup == b"<script></script><style>0</style><p>Text"
    assert mended.sheets == {"0": b"p{}"}


def test_thousands_of_unclosed_fonts():
    html = "".join(f'<p><font color="#{number:06}">{number}' for number in range(4000))
    found = read_html(html).lines
    assert [line.text for line in found] == [str(number) for number in range(4000)]
    assert found[-1].runs[0].style.color == 0x3999


@pytest.mark.parametrize("opening", ["<p><span>", "<li>", "<font>", "<p><a name=x>"])
def test_tags_that_the_parser_closes_do_not_count_as_depth(opening):
    assert texts(opening * (MAX_DEPTH + 1) + "end")[-1].endswith("end")


def test_deep_nesting_needs_no_recursion():
    assert texts("<div>" * 3000 + "deep") == ["deep"]
    assert texts("<table><tr><td>" * 1500 + "deep") == ["deep"]


@pytest.mark.parametrize("opening", ["<div>", "<span>", "<span><div></span>", "<table><td>"])
def test_nesting_past_the_limit_is_refused(opening):
    with pytest.raises(LimitError, match="nested"):
        read_html(opening * (MAX_DEPTH + 1))


def test_a_tag_with_endless_attributes_is_refused():
    with pytest.raises(LimitError, match="attributes"):
        read_html("<p " + " ".join(f"a{number}" for number in range(6000)) + ">")


def test_unclosed_brackets_in_css_cost_only_their_declaration():
    broken = "color:" + "(" * 3000
    html = f'<style>p {{ {broken} }}</style><p style="/**/font-weight:bold;{broken}">Text'
    assert read_html(html).lines[0].runs[0].style.bold


def test_many_open_elements_above_many_tags_are_refused():
    with pytest.raises(LimitError, match="left open"):
        read_html("<div>" * 19_000 + "<hr>" * 50_000)


def test_spans_that_expand_past_the_limit_are_refused():
    html = "<table><tr>" + "<td rowspan=0>1" * 2500 + "<tr><td>2" * 2500
    with pytest.raises(LimitError, match="cells"):
        read_html(html)


@pytest.mark.parametrize("element", ["<t@>a</t@>", '<p a@="1">', "<br b=c a@>"])
def test_endless_names_are_refused(element):
    with pytest.raises(LimitError, match="names"):
        read_html("".join(element.replace("@", str(number)) for number in range(60_000)))


def test_values_do_not_count_as_names():
    html = "".join(f"<p id=a{n} title='b c{n}' lang=\"d e{n}\" src=f/g{n}>" for n in range(40_000))
    assert texts(html + "end") == ["end"]


def test_the_tags_of_a_table_lose_no_text_in_an_unclosed_svg():
    html = '<svg><text style="display:table">one <tbody>two <tr>three <td>four'
    assert " ".join(texts(html)).split() == ["one", "two", "three", "four"]


@pytest.mark.parametrize("sign", ["<", "&"])
def test_a_bare_sign_before_a_tagged_figure_stays_text(sign):
    html = f'<p>Share {sign}<ix:nonFraction name="a">not</ix:nonFraction> of it</p>'
    assert [line.text for line in read_html(html).lines] == [f"Share {sign}not of it"]


def test_xhtml_has_cdata_and_prefixes():
    html = """<?xml version="1.0"?><h:html xmlns:h="http://www.w3.org/1999/xhtml"><h:head>
        <h:title>Tab</h:title><h:style><![CDATA[ .h { display: none } ]]></h:style></h:head>
        <h:body><h:p><![CDATA[Profit & <loss>]]></h:p><h:p class="h">No</h:p><h:p>End</h:p>"""
    assert texts(html) == ["Profit & <loss>", "End"]


def test_edgars_column_mark_strikes_nothing():
    lines = read_html("<PRE><S>   <C>\nSales 1\n</PRE><p>Live <s>gone</s>").lines
    assert [run.text for line in lines for run in line.runs if run.style.struck] == ["gone"]


def test_a_table_past_the_limit_is_refused_before_it_is_parsed():
    with pytest.raises(LimitError, match="cells"):
        mend(b"<table><tr>" + b"<th>1" * (MAX_TABLE_CELLS + 1))

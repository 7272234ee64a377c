"""The names that users of the other doc2dict package call."""

import json
import webbrowser
from pathlib import Path

import pytest
from samples import EXAMPLES
from selectolax.lexbor import LexborHTMLParser

import doc2dict

HTML = """<p>Cover words.</p><p><b>Chapter 1. Money</b></p><p><b>Rule 4B. Fees</b></p>
<p>Fees are due in May.</p>
<table><tr><th>Kind</th><th>Fee</th></tr><tr><td>Boat</td><td>$5</td></tr></table>
<p><b>Chapter 2</b></p><p>Nothing is here yet.</p>"""
MAPPING = {
    "levels": {
        0: [{"name": "chapter", "regex": r"chapter (\d+)"}],
        1: [{"name": "rule", "regex": r"rule (\d+)([a-z])?"}],
    },
    **doc2dict.STANDARD_CONFIG,
}
RULE = "# Rule 4B. Fees\n\nFees are due in May.\n\n| Kind | Fee |\n| --- | --- |\n| Boat | $5 |\n"


@pytest.fixture
def output():
    return doc2dict.html2dict(content=HTML, mapping_dict=MAPPING)


def test_content_may_be_text_or_bytes(output):
    assert doc2dict.html2dict(HTML.encode(), MAPPING) == output
    text = "CAFÉ RULES\r\n\r\nPay first.\r\n\r\nThen sit.\r\n"
    assert doc2dict.txt2dict(text) == doc2dict.txt2dict(text.encode("cp437"), encoding="cp437")
    assert doc2dict.flatten_dict(doc2dict.txt2dict(text), "text") == text.replace("\r", "")


def test_the_caller_decides_the_format():
    assert doc2dict.flatten_dict(doc2dict.html2dict(b"A &amp; B"), "text") == "A & B\n"
    assert doc2dict.flatten_dict(doc2dict.txt2dict(b"<p>A</p>"), "text") == "<p>A</p>\n"


def test_the_form_is_recognised_by_default():
    output = doc2dict.pdf2dict((EXAMPLES / "annual-report.pdf").read_bytes())
    assert len(doc2dict.get_title(output, title="item1a")) == 1


def test_an_unknown_option_is_an_error():
    with pytest.raises(doc2dict.MappingError, match="dct"):
        doc2dict.html2dict(HTML, {**MAPPING, "dct": {}})


@pytest.mark.parametrize(
    "query", [{"title": "RULE4B"}, {"title_regex": "rule 4"}, {"title_class": "rule"}]
)
def test_get_title(output, query):
    ((node_id, node),) = doc2dict.get_title(output, **query)
    assert (node_id, doc2dict.flatten_dict(node)) == (2, RULE)
    rows = doc2dict.get_title_from_tuples(doc2dict.unnest_dict(output), **query)
    assert doc2dict.flatten_dict(tuples_list=rows) == RULE


@pytest.mark.parametrize("query", [{}, {"title": "a", "title_regex": "b"}])
def test_get_title_needs_one_title_argument(output, query):
    with pytest.raises(ValueError, match="give title"):
        doc2dict.get_title(output, **query)


def test_tuples(output):
    ((_, node),) = doc2dict.get_title(output, "rule4b")
    assert doc2dict.unnest_dict(node) == [
        (None, "title", "Rule 4B. Fees", 0, "rule", "rule4b"),
        (3, "text", "Fees are due in May.", 1, None, None),
        (4, "table_data", [["Kind", "Fee"], ["Boat", "$5"]], 1, None, None),
    ]
    assert doc2dict.convert_dict_to_columnar(node)[0]["standardized_title"] == "rule4b"
    rows = doc2dict.unnest_dict(output)
    assert doc2dict.unnest_dict(doc2dict.convert_data_tuples_to_dict(rows)) == rows


def test_flatten_takes_an_output_that_went_through_json(output):
    expected = doc2dict.parse(HTML.encode(), MAPPING).text
    assert doc2dict.flatten_dict(json.loads(json.dumps(output)), "text") == expected
    with pytest.raises(ValueError, match="format"):
        doc2dict.flatten_dict(output, "rtf")


def test_the_two_stages_give_what_one_call_does():
    html = (EXAMPLES / "annual-report.html").read_text(encoding="utf-8")
    instructions = json.loads(json.dumps(doc2dict.convert_html_to_instructions(html)))
    assert doc2dict.convert_instructions_to_dict(instructions) == doc2dict.html2dict(html)


def test_instructions_from_a_node():
    body = LexborHTMLParser('<p align="center"><b>PART I</b> <a href="a.htm">next</a>').body
    ((first, *_, last),) = doc2dict.convert_html_to_instructions(body)
    assert first["text"].strip() == "PART I" and first["font-size"] == 16
    assert first["bold"] and first["all_caps"] and first["text-center"]
    assert last["href"] == "a.htm"


def test_instructions_that_a_user_made():
    instructions = [
        [{"text": "Fees", "bold": True, "font-size": 24.0}],
        [{"text": "They are due in May.", "left-indent": "12"}, {"image": {"src": "a.png"}}],
    ]
    output = doc2dict.convert_instructions_to_dict(instructions, None)
    assert doc2dict.flatten_dict(output) == "# Fees\n\nThey are due in May.\n\n![](a.png)\n"
    with pytest.raises(doc2dict.InputError, match="block 0"):
        doc2dict.convert_instructions_to_dict([[{"words": "x"}]])


def test_the_views_are_written_and_opened(output, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.chdir(tmp_path)
    tree = Path(doc2dict.visualize_dict(output, open_browser=False))
    lines = Path(doc2dict.visualize_instructions(doc2dict.convert_html_to_instructions(HTML)))
    assert tree == tmp_path / "document_visualization.html"
    assert opened == [lines.as_uri()]
    assert all("Fees are due" in page.read_text(encoding="utf-8") for page in (tree, lines))


def test_the_document_alone_reads_as_the_whole_output(output):
    contents = output["document"]
    assert doc2dict.get_title(contents, "rule4b") == doc2dict.get_title(output, "rule4b") != []
    assert doc2dict.unnest_dict(contents) == doc2dict.unnest_dict(output)
    assert doc2dict.flatten_dict(contents) == doc2dict.flatten_dict(output)


def test_a_section_and_a_dict_made_of_tuples_can_be_viewed(output, tmp_path):
    [(_, section)] = doc2dict.get_title(output, "rule4b")
    for dct in (section, doc2dict.convert_data_tuples_to_dict(doc2dict.unnest_dict(output))):
        page = doc2dict.visualize_dict(dct, tmp_path / "view.html", open_browser=False)
        assert "Fees are due in May." in Path(page).read_text(encoding="utf-8")


def test_a_dict_is_no_input(output):
    with pytest.raises(doc2dict.InputError, match="a path, bytes or a binary file, not dict"):
        doc2dict.load(output)


def test_a_later_match_that_lies_higher_is_still_a_heading(output):
    rows = doc2dict.get_title_from_tuples(doc2dict.unnest_dict(output), title_regex="Fees|r 2")
    markdown = doc2dict.flatten_dict(tuples_list=rows)
    assert markdown == RULE + "\n# Chapter 2\n\nNothing is here yet.\n"

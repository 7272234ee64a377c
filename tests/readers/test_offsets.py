"""With detail, the slice of the input at a node's offsets shows the node's text."""

import gzip
import re
from html import unescape
from itertools import count, pairwise

import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

import doc2dict
from doc2dict.errors import OptionError

TABLE = "<table><tr><th>@<th>2024<tr><td>@</td><td>$</td><td>(1</td><td>)<tr><td>@<td>1</table>"
BLOCKS = [
    "<h2>@</h2>",
    "<p>@ &amp; @,\r\n caf&eacute; — 日本 @.</p>",
    "<p>@<b>@</b> 1 <!-- <p>1</p> --> @ <script>'<p>'</script>@",
    '<p title="a > b">1</p>',
    "<p><b>@.</b> The rest of @ follows it.</p>",
    "<ol><li>@<li><p>1.</p></ol>",
    "<div hidden>Gone away</div>",
    "<p>Fee <input value='@'> @</p>",
    '<p><font face="Wingdings">x</font> @</p>',
    TABLE,
]
ROWS = [
    "@ @ and so on, with — 日本\nrunning @ on.",
    "# @",
    "<PAGE>",
    "<TABLE>\nName       2024     2023\n-----      ----     ----\n<S>        <C>      <C>\n"
    "@......  $  1      (1)\n@......     1        2\n</TABLE>",
]
WRAPPER = "<SEC-HEADER></SEC-HEADER>" + "<DOCUMENT><TYPE>EX-99\n<TEXT>\n{0}\n</TEXT></DOCUMENT>" * 2


def numbered(blocks):
    numbers = count(100)
    return re.sub("@", lambda _: f"W{next(numbers)}", "\n\n".join(blocks))


def texts_and_offsets(contents):
    for node in contents.values():
        if "table" in node:
            table = node["table"]
            for cell in table["cells"]:
                assert node["offsets"][0] <= cell["offsets"][0] < node["offsets"][1]
                yield table["data"][cell["row"]][cell["column"]], cell["offsets"]
        elif node["rule"] not in ("introduction", "submission_document"):
            text = node.get("title") or node.get("text") or node["textsmall"]
            yield re.sub(r"^\d\. ", "", text) if "list_level" in node else text, node["offsets"]
        yield from texts_and_offsets(node.get("contents", {}))


def shown(markup):
    markup = re.sub(r"<input value='(\w+)'>", r"\1", markup).replace('dings">x', 'dings">☒')
    return unescape(re.sub(r'<script.*?</script>|<!--.*?-->|<(?:[^>"]|"[^"]*")*>', "", markup))


def assert_slices_show_their_texts(data, encoding):
    found = list(texts_and_offsets(doc2dict.parse(data, detail=True).to_dict()["document"]))
    for text, (start, end) in found:
        assert "".join(shown(data[start:end].decode(encoding)).split()) == "".join(text.split())
    stretches = sorted(offsets for _, offsets in found)
    assert all(one[1] <= other[0] for one, other in pairwise(stretches))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(BLOCKS), max_size=8).map(numbered),
    st.sampled_from(["utf-8", "euc-jp", "gb18030", "utf-16-le", "utf-16-be"]),
    st.booleans(),
)
def test_a_slice_of_html_shows_its_node(body, encoding, is_wrapped):
    html = f"<html><meta charset={encoding}><title>Start</title><p>Start</p>{body}"
    if is_wrapped:
        html = WRAPPER.format(html)
    if encoding.startswith("utf-16"):
        html = "\ufeff" + html
    assert_slices_show_their_texts(html.replace("—", "→").encode(encoding), encoding)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(ROWS), max_size=6).map(numbered), st.booleans())
def test_a_slice_of_text_shows_its_node(body, is_wrapped):
    text = f"Start.\n\n{body}".replace("\n", "\r\n")
    assert_slices_show_their_texts((WRAPPER.format(text) if is_wrapped else text).encode(), "utf-8")


def slices(data):
    blocks = doc2dict.parse(gzip.compress(data), detail=True).blocks
    return [data[slice(*block.offsets)] for block in blocks]


def test_a_node_takes_in_the_elements_that_hold_nothing_else():
    table = b"<table><tr><td></td><td>Oak</td><td>1</td></tr><tr><td><td>Ash<td>2</table>"
    parts = [b"<div><p>One</p></div>", b"<p>Two</p>", b'<img src="a.png" alt="A">', table]
    assert slices(b"<html><body>" + b"<hr>".join(parts)) == parts


def test_bad_bytes_shift_nothing():
    data = b"<meta charset=utf-8><p>\xe2\x82 \xc3\xa9\xff</p><p>a\xe2<br>Two</p>"
    assert slices(data)[-1] == b"Two"


def test_boxes_that_were_put_in_order_keep_their_places():
    boxes = [f'<p style="position:absolute;left:0;top:{n * 50}pt">Row {n}</p>' for n in range(3)]
    assert slices("".join(reversed(boxes)).encode()) == [box.encode() for box in boxes]


def test_a_section_gives_its_markup():
    rent = "<h2>Rent</h2>\n<p>It is <i>£5</i>.</p>"
    data = f"<meta charset=latin1><h1>Lease</h1>{rent}<h2>Term</h2><p>A year.".encode("cp1252")
    doc = doc2dict.parse(data, detail=True)
    assert doc.find("Rent").markup == rent
    loaded = doc2dict.load(doc.to_json().encode())
    assert data[slice(*loaded.find("Rent").offsets)] == rent.encode("cp1252")
    for other in (loaded, doc2dict.parse(data)):
        with pytest.raises(OptionError, match="detail"):
            _ = other.find("Rent").markup


@pytest.mark.parametrize("name", ["annual-report.html", "quarterly-report.txt"])
def test_every_node_has_offsets_that_are_saved_and_loaded(name):
    doc = doc2dict.parse(ROOT / "examples" / name, detail=True)
    assert all(block.offsets for block in doc.blocks + doc.tree.furniture)
    assert doc2dict.load(doc.to_json().encode()).to_json() == doc.to_json()


def test_a_typed_header_of_two_rows_starts_in_the_first():
    data = (
        b"<TABLE>\n<CAPTION>\n                     Officer\n              Age    Since\n"
        b"<S>           <C>    <C>\nAnn Lee       51     1990\nBo Ray        47     1994\n</TABLE>"
    )
    found = dict(texts_and_offsets(doc2dict.parse(data, detail=True).to_dict()["document"]))
    assert found["Officer Since"] == [data.index(b"Officer"), data.index(b"Since") + len("Since")]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*BLOCKS, "<pre>\n@\n  @</pre>", "<q>@</q>", "<style>", "<xmp>", "<textarea>"]
        )
    ).map(numbered)
)
def test_asking_for_offsets_changes_no_text(body):
    data = f"<html><p>Start</p>{body}".encode()
    assert doc2dict.parse(data, detail=True).to_markdown() == doc2dict.parse(data).to_markdown()


def test_hidden_text_does_not_take_the_place_of_the_same_words():
    data = b"<html><div hidden><p>Due in May</p></div><p class=own>Due in May</p>"
    assert slices(data) == [b"<p class=own>Due in May</p>"]


def test_the_rows_of_one_text_have_their_own_offsets():
    data = b'<html><p style="white-space:pre-line">Oak &amp; ash\n\nElm &eacute;</p>'
    assert slices(data) == [b"Oak &amp; ash", b"Elm &eacute;"]

"""Bytes into text, and what the user is told of it."""

import pytest

import doc2dict
from doc2dict.readers.source import HEAD


def codes(doc):
    return [warning.code for warning in doc.warnings]


@pytest.mark.parametrize("data", ["Gelirler geçen yıla göre".encode("cp1254"), b"Caf\xc3\xa9 \x92"])
def test_a_guessed_encoding_is_named(data):
    [warning] = doc2dict.parse(data).warnings
    assert (warning.code, warning.message[-6:-1]) == ("guessed_encoding", "cp125")


@pytest.mark.parametrize(
    "data", [b"Caf\xc3\xa9", b"<meta charset=latin1><p>Caf\xe9", "Café".encode("utf-16")]
)
def test_a_known_encoding_gets_no_warning(data):
    doc = doc2dict.parse(data)
    assert (doc.text.strip(), codes(doc)) == ("Café", [])


@pytest.mark.parametrize("rest", [b"", b' name="author"><p>Text'])
def test_a_meta_tag_may_be_cut_after_its_name(rest):
    data = b"<html><p>Text".ljust(HEAD - len("<META")) + b"<META" + rest
    assert "Text" in doc2dict.parse(data).text


SUBMISSION = """<SEC-HEADER></SEC-HEADER>
<DOCUMENT><TYPE>8-K\n<TEXT><html><p>Café</p></html></TEXT></DOCUMENT>
<DOCUMENT><TYPE>EX-99\n<TEXT><html><meta charset=latin1><p>£5</p></html></TEXT></DOCUMENT>"""


@pytest.mark.parametrize(
    "data", [SUBMISSION.encode().replace("£".encode(), b"\xa3"), SUBMISSION.encode("utf-16")]
)
def test_each_document_of_a_submission_has_its_own_encoding(data):
    text = doc2dict.parse(data).text
    assert "Café" in text and "£5" in text


@pytest.mark.parametrize("opening", ['<p align="center"><img src="a.png"></p>', "<!-- badges -->"])
def test_markdown_may_open_with_a_tag(opening):
    doc = doc2dict.parse(f"{opening}\n\n# Tool\n\nUse `List<String>`.\n\n## Install\n".encode())
    assert "List<String>" in doc.text and doc.find("Install") is not None


@pytest.mark.parametrize("html", ["<p>Run</p><pre>a\n\n# note\n</pre>", "<html><p>Run\n\n# 1 of 2"])
def test_a_hash_sign_does_not_make_html_markdown(html):
    assert doc2dict.parse(html.encode()).metadata["format"] == "html"


@pytest.mark.parametrize(
    "head",
    [
        "<meta charset=iso-8859-1><p>",
        "<meta charset=us-ascii><p>",
        "<meta charset=windows-1251><p>",
        '<?xml version="1.0" encoding="ISO-8859-1"?><html><p>',
        "MIME-Version: 1.0\nContent-Type: text/plain; charset=iso-8859-1\n\n",
    ],
)
def test_valid_utf_8_outweighs_a_stale_declaration(head):
    doc = doc2dict.parse(f"{head}Café – €5".encode())
    assert (doc.text.strip(), codes(doc)) == ("Café – €5", [])

"""Chunks as Markdown, with overlap, and with boxes."""

import pytest
from markdown_it import MarkdownIt
from samples import EXAMPLES

import doc2dict

PARSER = MarkdownIt("commonmark").enable("table")
SENTENCES = [f"Barge {n} carries wheat down the river." for n in range(12)]


def parse(html):
    return doc2dict.parse(f"<html>{html}".encode(), None)


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("paragraph", [1, 3, 12])
def test_a_chunk_repeats_the_end_of_the_one_before_within_its_section(markdown, paragraph):
    prose = "".join(
        f"<p>{' '.join(SENTENCES[at : at + paragraph])}</p>" for at in range(0, 12, paragraph)
    )
    document = parse(f"<h1>Fleet</h1>{prose}<h1>Crew</h1><p>They are four.</p>")
    *texts, last = [chunk["text"] for chunk in document.chunks(200, markdown=markdown, overlap=50)]
    assert len(texts) > 2 and max(map(len, texts)) <= 200
    for before, after in zip(texts, texts[1:], strict=False):  # noqa: RUF007
        assert after.startswith(before[before.rindex("Barge") :])
    assert "Barge" not in last


def test_an_overlap_past_half_the_size_is_refused():
    with pytest.raises(doc2dict.OptionError, match="overlap"):
        parse("<p>Hi</p>").chunks(100, overlap=60)


def test_each_part_of_a_table_is_a_pipe_table():
    rows = "".join(f"<tr><td>Port {n}<td>{n}00" for n in range(1, 30))
    chunks = parse(f"<table><tr><th>Port<th>Calls{rows}</table>").chunks(150, markdown=True)
    assert len(chunks) > 2
    assert all(
        chunk["text"].startswith("| Port | Calls |\n| --- | --- |\n| Port ") for chunk in chunks
    )


@pytest.mark.parametrize("size", [12, 30, 70])
def test_no_cut_turns_text_into_markup(size):
    hostile = "Go. # one - two &lt;script&gt; *three* 1. [a](b) &gt; four. " * 4
    code = "x = 1\n# two\n&lt;script&gt;\n" * 5
    document = parse(f"<p>{hostile}</p><pre><code>{code}</code></pre>")
    for chunk in document.chunks(size, markdown=True, overlap=size // 4):
        tokens = PARSER.parse(chunk["text"])
        kinds = {t.type for t in tokens} | {c.type for t in tokens for c in t.children or ()}
        assert kinds <= {"paragraph_open", "paragraph_close", "inline", "text", "code_block"}


def test_a_chunk_of_a_pdf_has_a_box_for_each_node():
    document = doc2dict.parse(EXAMPLES / "annual-report.pdf", detail=True)
    (chunk, *_) = document.find("item1a").chunks()
    assert [place["page"] in chunk["pages"] for place in chunk["boxes"]] == [True] * len(
        chunk["ids"]
    )


def test_a_table_knows_the_sections_that_hold_it():
    table = "<table><tr><th>Port<th>Calls<tr><td>Ash<td>10<tr><td>Elm<td>20</table>"
    document = parse(f"<h1>Fleet</h1><p>It sails.</p><h2>Ports</h2>{table}")
    assert document.tables[0].path == ["Fleet", "Ports"]

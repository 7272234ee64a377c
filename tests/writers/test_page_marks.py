"""Each word is cited on the page where it is printed."""

import random
import re

import pytest
from markdown_it import MarkdownIt
from outlines import BREAK
from packages import cell, docx, table

import doc2dict

TOKEN = re.compile(r"<!-- page (\d+) -->|\b[wW]ord(\d+)x\d+")


def report(seed):
    """Paragraphs, list items and tables that run over pages. Each word names its page."""
    chance, count = random.Random(seed), iter(range(10**6))

    def words(page):
        own = [f"word{page}x{next(count)}" for _ in range(chance.randint(12, 60))]
        own[chance.randrange(1, 9)] += chance.choice(["", ". Then", " <b>bold</b>", " &lt;i&gt;"])
        return " ".join(own)

    def rows(page):
        own = "".join(f"<tr><td>Word{page}x{next(count)}<td>{n}.5" for n in range(4))
        return f"<table><tr><th>Farm<th>Rent{own}</table>"

    html, page = "", 1
    for _ in range(5):
        kind, pages = chance.choice(["p", "p", "table"]), range(page, page + chance.randint(1, 3))
        if kind == "table":
            html += "<h2>Rents</h2>" + BREAK.join(map(rows, pages))
        else:
            opening = chance.choice(["The", "• The"])
            html += f"<p>{opening} " + f"</p>{BREAK}<p>".join(map(words, pages)) + ".</p>"
        page = pages[-1]
    return doc2dict.parse(html.encode())


def miscited(text):
    page, wrong = None, []
    for marked, printed in TOKEN.findall(text):
        page = marked or page
        wrong += [(page, printed)] * (bool(printed) and printed != page)
    return wrong


@pytest.mark.parametrize("seed", range(20))
def test_markdown_marks_the_page_where_it_turns(seed):
    document = report(seed)
    marked = document.to_markdown(page_markers=True)
    assert not miscited(marked)
    assert doc2dict.load(document.to_json().encode()).to_dict() == document.to_dict()
    render = MarkdownIt().enable("table").render
    bare = re.sub(r"<!--.*?--> ?|</?ul>", "", render(marked))
    assert bare.split() == re.sub("</?ul>", "", render(document.to_markdown())).split()


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("markdown", [False, True])
def test_chunks_have_markers_within_their_size(seed, markdown):
    document, size = report(seed), random.Random(seed).choice([120, 300, 900])
    for chunk in document.chunks(size, markdown=markdown, overlap=seed % 2 * 40, page_markers=True):
        assert len(chunk["text"]) <= size and not miscited(chunk["text"])
        is_raw_html = re.search(r"(?m)^<!-- page \d+ -->.", chunk["text"])
        assert not (markdown and is_raw_html)


@pytest.mark.parametrize("seed", range(10))
def test_a_chunk_names_only_the_pages_that_it_has_text_of(seed):
    for chunk in report(seed).chunks(150):
        printed = {int(page) for _, page in TOKEN.findall(chunk["text"])}
        assert not printed or (
            printed <= set(chunk["pages"]) and len(chunk["pages"]) <= len(printed) + 1
        )


def test_the_json_says_where_a_paragraph_turns_its_page():
    first = "The mill stands on the river, and grinds the corn of nine farms in"
    [node] = (
        doc2dict.parse(f"<p>{first}{BREAK}<p>the valley.".encode()).to_dict()["document"].values()
    )
    assert node["text"][node["page_breaks"][0] :] == "the valley."


def test_word_pages_turn_within_paragraphs_and_tables():
    def words(page, turns=True):
        turn = "<w:lastRenderedPageBreak/>" * turns
        return f'<w:r>{turn}<w:t xml:space="preserve">word{page}x1 word{page}x2 </w:t></w:r>'

    rows = [
        [cell(f"<w:p>{words(page, turns)}</w:p>")] * 2 for page, turns in [(3, 0), (3, 0), (4, 1)]
    ]
    document = doc2dict.parse(docx(f"<w:p>{words(1)}{words(2)}{words(3)}</w:p>{table(*rows)}"))
    marked = document.to_markdown(page_markers=True)
    assert "word4x2" in marked and not miscited(marked)

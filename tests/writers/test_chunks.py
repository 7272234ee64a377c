"""Chunks follow the tree, keep to their size and lose nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import doc2dict

SENTENCE = "The survey of the U.S. coast found {} new shoals. "


def parse(html, mapping=None):
    return doc2dict.parse(f"<html>{html}".encode(), mapping)


def test_small_neighbours_are_packed_and_a_large_section_stands_apart():
    document = parse(
        "<h1>PART I</h1><h2>Item 1. Business</h2><p>We make maps.</p>"
        "<h2>Item 2. Properties</h2><p>We rent a shed.</p>"
        f"<h2>Item 3. Legal Proceedings</h2><p>{SENTENCE.format(1) * 6}</p>"
        "<h2>Item 4. Mine Safety</h2><p>None.</p>",
        "10-K",
    )
    first, *legal, last = document.chunks(200)
    assert first == {
        "text": "PART I\n\nItem 1. Business\n\nWe make maps.\n\n"
        "Item 2. Properties\n\nWe rent a shed.",
        "headings": ["PART I"],
        "standardized_titles": ["parti", "item1", "item2"],
        "pages": [1],
        "ids": [block.id for block in document.find("parti").blocks[:5]],
    }
    assert [chunk["headings"] for chunk in legal] == [["PART I", "Item 3. Legal Proceedings"]] * 2
    assert last["standardized_titles"] == ["parti", "item4"]
    assert document.find("item3").chunks(200) == legal


def test_a_long_paragraph_splits_at_sentences():
    chunks = parse(f"<p>{''.join(map(SENTENCE.format, range(20)))}</p>").chunks(140)
    assert len(chunks) == 10
    assert all(c["text"].startswith("The survey") and c["text"].endswith("shoals.") for c in chunks)


def test_a_title_stays_with_its_text():
    text = SENTENCE.format(1) * 2
    chunks = parse(f"<h1>Coastal surveys</h1><p>{text}</p>").chunks(len(text))
    assert chunks[0]["text"] == "Coastal surveys\n\n" + SENTENCE.format(1).strip()


def test_a_long_table_splits_by_rows_under_its_header():
    rows = "".join(f"<tr><td>Map {n}<td>${n}" for n in range(30))
    chunks = parse(f"<table><tr><th>Name<th>Price{rows}</table>").chunks(80)
    lines = [chunk["text"].split("\n") for chunk in chunks]
    assert len(chunks) > 1 and {header for header, *_ in lines} == {"Name | Price"}
    assert [row for _, *rest in lines for row in rest] == [f"Map {n} | ${n}" for n in range(30)]


MEASURES = {
    "characters": len,
    "bytes": lambda text: len(text.encode()),
    "tokens with marks": lambda text: len(text.split()) + 2,
    "more than its parts": lambda text: len(text) + text.count(" ") ** 2,
}
WORDS = st.lists(st.sampled_from(["map", "Sea.", "x" * 70, "地図。", "é"]), min_size=1, max_size=25)
ELEMENT = st.tuples(st.sampled_from(["h1", "h2", "h3", "p", "p"]), WORDS.map(" ".join))


@given(
    st.lists(ELEMENT, min_size=1, max_size=10), st.integers(3, 150), st.sampled_from([*MEASURES])
)
def test_no_chunk_is_too_large_and_no_text_is_lost(elements, max_size, measure):
    document = parse("".join(f"<{tag}>{text}</{tag}>" for tag, text in elements))
    texts = [chunk["text"] for chunk in document.chunks(max_size, MEASURES[measure])]
    assert all(text.strip() and MEASURES[measure](text) <= max_size for text in texts)
    assert "".join("".join(texts).split()) == "".join(document.text.split())


@given(st.lists(WORDS.map(" ".join), min_size=2, max_size=6), st.integers(5, 200))
def test_tables_keep_to_the_size_whatever_their_header(cells, max_size):
    rows = "".join(f"<tr><td>{cell}<td>{number}" for number, cell in enumerate(cells[1:]))
    document = parse(f"<table><tr><th>{cells[0]}<th>N{rows}</table>")
    texts = [chunk["text"] for chunk in document.chunks(max_size)]
    assert max(map(len, texts)) <= max_size
    remaining = iter("".join(texts))
    assert all(character in remaining for character in "".join(document.text.split()))


def test_a_size_that_nothing_fits_is_an_error():
    with pytest.raises(doc2dict.OptionError):
        parse("<p>map</p>").chunks(0)
    with pytest.raises(doc2dict.OptionError, match="single character"):
        parse("<p>map</p>").chunks(2, lambda text: len(text) + 2)

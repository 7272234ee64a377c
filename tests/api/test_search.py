"""Search, and the outline to steer by."""

import json
import random

import pytest
from outlines import BREAK

import doc2dict

MANUAL = f"""<h1>Mill</h1><p>Old.<h2>Wheel</h2><p>Grease the bearings weekly. The going is slow when
there is concern about frost, and the miller then has to open the sluice{BREAK}
<p>before sunrise. Then sweep the race.<h2>Rents</h2>
<table><tr><th>Farm<th>Rent<tr><td>Café Barn<td>1,200<tr><td>Field<td>45</table><h1>Audit</h1>
<p>There is doubt about the going concern.<p>会社の売上高は増加した。<p>利润下降了。"""


@pytest.fixture(scope="module")
def manual():
    return doc2dict.parse(MANUAL.encode())


def test_a_hit_says_where_it_is(manual):
    [hit] = manual.search("How often is a bearing greased?")
    assert hit == {
        "text": "Grease the bearings weekly.",
        "headings": ["Mill", "Wheel"],
        "page": 1,
        "printed_page": "1",
        "id": 3,
    }
    assert manual.section(hit["id"]) == manual.find("Wheel") == manual.section(2)
    assert manual.section(99) is None and manual.find("Audit").section(2) is None


@pytest.mark.parametrize(("query", "page"), [("sluice", 1), ("sunrise", 2), ("sweep", 2)])
def test_a_word_is_cited_on_its_own_page(manual, query, page):
    assert manual.search(query)[0]["page"] == page


def test_a_hit_in_a_table_has_its_row_and_header(manual):
    assert manual.search("cafe")[0]["text"] == "Farm | Rent\nCafé Barn | 1,200"
    assert manual.search("１,200")[0]["text"].endswith("1,200")


def test_a_phrase_comes_first_and_in_quotes_alone(manual):
    assert [hit["headings"][0] for hit in manual.search("going concern")] == ["Audit", "Mill"]
    assert [hit["headings"] for hit in manual.search("“going concern” frost")] == [["Audit"]]
    assert [hit["page"] for hit in manual.find("Mill").search("going concern")] == [1]


@pytest.mark.parametrize("seed", range(20))
def test_a_sentence_is_found_as_another_reader_copies_it(seed):
    chance = random.Random(seed)
    words = ["miller", "grinds", "well-dried", "barley", "before", "winter", "storms", "arrive"]
    sentences = list(dict.fromkeys(" ".join(chance.sample(words, 8)) for _ in range(30)))
    at = chance.randrange(len(sentences))
    wanted = sentences[at].replace("barley", f"{at + 100} barley")
    cut = wanted.replace(" ", chance.choice([" ", "<sup>4</sup> ", ":<li>"]), 1)
    paragraphs = [f"<p>Page {n + 1}: {cut if n == at else own}." for n, own in enumerate(sentences)]
    document = doc2dict.parse(BREAK.join(paragraphs).encode(), keep_furniture=True)
    copied = wanted.replace("ll", chance.choice(["l\xadl", "l- l", "ll"])).replace("-d", "d")
    for query in (copied, f'"{copied}"'):
        hit = document.search(query)[0]
        assert hit["page"] == at + 1 and all(word in hit["text"] for word in wanted.split())
    assert document.search(f'"{copied.replace(str(at + 100), "777")}"') == []


@pytest.mark.parametrize(
    ("query", "start"), [("売上", "会社"), ("利润", "利润"), ("为什么利润变化", "利润")]
)
def test_words_that_stand_between_no_spaces(manual, query, start):
    assert [hit["text"][:2] for hit in manual.search(query)] == [start]


@pytest.mark.parametrize("seed", range(5))
def test_any_text_is_a_query(manual, seed):
    chance = random.Random(seed)
    pieces = [
        *"\"'()*:^+-{},;\\\0\ud800“”²",
        "AND",
        "NOT",
        "NEAR(",
        "text:",
        " ",
        " ",
        "mill",
        "売",
    ]
    for _ in range(200):
        query = "".join(chance.choices(pieces, k=chance.randrange(9)))
        assert len(manual.search(query, limit=2)) <= 2
    assert len(manual.search("frost " + " ".join(map(str, range(2000, 9000))))) == 1


def test_an_outline_has_ids_and_sizes(manual):
    assert [(entry["title"], entry["level"]) for entry in manual.outline(1)] == [
        ("Mill", 1),
        ("Audit", 1),
    ]
    entry = manual.find("Wheel").outline()[0]
    assert (entry["id"], entry["level"], entry["page"], entry["last_page"]) == (2, 1, 1, 2)
    assert entry["size"] == len(manual.find("Wheel").text)


def test_the_commands(cli, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.html").write_text("<p>There is no concern about rain.")
    (tmp_path / "in/b.html").write_text(MANUAL, encoding="utf-8")
    (tmp_path / "in/c.pdf").write_text("%PDF-1.4 cut")
    result = cli("search", "in", "--query", "going concern", "-f", "json")
    sources = [hit["source"][-6:] for hit in json.loads(result.stdout)]
    assert result.returncode == 1 and sources == ["b.html", "b.html", "a.html"]
    shown = cli("search", "in/b.html", "--query", "weekly").stdout
    assert shown == "in/b.html, page 1, #3: Mill > Wheel\nGrease the bearings weekly.\n"
    entries = json.loads(cli("outline", "in/b.html", "--section", "#0", "-f", "json").stdout)
    assert [entry["title"] for entry in entries] == ["Mill", "Wheel", "Rents"]
    assert "#2" in cli("outline", "in/b.html", "--ids").stdout
    chunks = cli("parse", "in/b.html", "-s", "2", "-f", "chunks", "--page-markers").stdout
    assert "sluice <!-- page 2 --> before" in chunks


@pytest.mark.parametrize(
    ("text", "query"), [("Ελλάδα", "ΕΛΛΑΔΑ"), ("ёлка", "елка"), ("كَتَبَ", "كتب"), ("שָׁלוֹם", "שלום")]
)
def test_accents_and_vowel_marks_are_ignored_in_other_scripts_too(text, query):
    assert doc2dict.parse(f"<p>{text}</p>".encode()).search(query)

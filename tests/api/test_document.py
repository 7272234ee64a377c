"""Finding things in a document, and saving and restoring it."""

import io
import json
import pickle
import re
from importlib.resources import files

import jsonschema
import pytest
from samples import EXAMPLES

import doc2dict

SAMPLES = ["annual-report.html", "annual-report.pdf", "quarterly-report.txt", "handbook.html"]
QUARTERLY = b"""
<p>Cover words.</p>
<h1>PART I</h1>
<h2>Item 1. Financial Statements</h2>
<p>Sales by region were as follows:</p>
<table><tr><th>Region</th><th>Sales</th></tr><tr><td>East</td><td>$1,200</td></tr></table>
<h3>Debt</h3>
<table><tr><th>Loan</th><th>Due</th></tr><tr><td>Owner&rsquo;s note</td><td>2031</td></tr></table>
<h1>PART II</h1>
<h2>Item 1. Legal Proceedings</h2><p>None are pending.</p>
<h2 style="page-break-before: always">Items 2 and 3. Sales and Defaults</h2><p>There were none.</p>
"""


@pytest.fixture(scope="module")
def quarterly():
    return doc2dict.parse(QUARTERLY, "10-Q")


def titles(sections):
    return [section.title for section in sections]


def test_a_path_bytes_and_a_file_give_the_same_result(tmp_path):
    path = tmp_path / "report.html"
    path.write_bytes(QUARTERLY)
    sources = [path, str(path), QUARTERLY, io.BytesIO(QUARTERLY)]
    assert len({doc2dict.parse(source).to_json() for source in sources}) == 1


def test_a_string_is_always_a_path():
    with pytest.raises(doc2dict.InputError, match="pass it as bytes"):
        doc2dict.parse("<p>Hello</p>")


@pytest.mark.parametrize("name", ["item1", "ITEM 1.", "financial statements"])
def test_a_section_is_found_by_standardized_title_or_caption(quarterly, name):
    assert quarterly.find(name).title == "Item 1. Financial Statements"


def test_a_path_tells_repeated_numbers_apart(quarterly):
    assert len(quarterly.find_all("item1")) == 2
    assert quarterly.find("partii", "item1").title == "Item 1. Legal Proceedings"
    assert quarterly.find("parti", "debt").path == [
        "PART I",
        "Item 1. Financial Statements",
        "Debt",
    ]
    assert quarterly.find("partii", "debt") is None


def test_find_by_pattern_and_class(quarterly):
    assert titles(quarterly.find_all(regex="legal|debt")) == ["Debt", "Item 1. Legal Proceedings"]
    assert titles(quarterly.find_all(section_class="part")) == ["PART I", "PART II"]
    assert quarterly.find(re.compile("II$"), "item1") == quarterly.find("legal proceedings")
    with pytest.raises(doc2dict.OptionError, match="not a regular expression"):
        quarterly.find(regex="(")


def test_dots_between_digits_count():
    document = doc2dict.parse(b"<h1>1.1</h1><p>a</p><h1>Rule 1.1</h1><p>b</p>", None)
    assert document.find("rule 1.1") and not document.find("rule 11")


def test_a_combined_item_is_found_under_each_number_even_after_saving(quarterly):
    for document in (quarterly, doc2dict.load(quarterly.to_json().encode())):
        assert document.find("item3") == document.find("item2") is not None


def test_a_section_knows_its_parts(quarterly):
    assert titles(quarterly.sections) == ["introduction", "PART I", "PART II"]
    item = quarterly.find("item1")
    assert (titles(item.sections), len(item.tables), item.pages) == (["Debt"], 2, [1])
    assert quarterly.pages == [1, 2]
    assert item.to_dict() == quarterly.find("parti").to_dict()["contents"][item.id]
    legal = quarterly.find("partii", "item1")
    assert legal.text == "Item 1. Legal Proceedings\n\nNone are pending.\n"


def test_pages_include_the_one_that_the_last_paragraph_runs_onto():
    words = "The harbor survey went on through the winter and the spring, and it covered the"
    html = f'<h1>Survey</h1><p>{words}</p><p style="page-break-before:always">whole coast.</p>'
    document = doc2dict.parse(html.encode())
    assert len(document.blocks) == 2
    assert document.find("survey").pages == [1, 2]
    assert doc2dict.load(document.to_json().encode()).find("survey").pages == [1, 2]


def test_tables_are_found_by_caption_or_content(quarterly):
    sales, debt = (table.data for table in quarterly.tables)
    assert quarterly.find_table("sales by region").data == sales
    assert quarterly.find_table("debt").data == debt
    assert quarterly.find_table(containing="owner's note").data == debt
    assert quarterly.find_table(containing=re.compile(r"^\$")).data == sales
    assert quarterly.find_tables("debt", containing="East") == []


def test_editing_the_dict_leaves_the_document_alone(quarterly):
    quarterly.tables[0].to_dict()["data"][0][0] = "changed"
    assert quarterly.tables[0].data[0][0] == "Region"


def test_a_document_can_be_pickled(quarterly):
    assert pickle.loads(pickle.dumps(quarterly)).to_markdown() == quarterly.to_markdown()


def test_notebook_display_shows_text_as_text():
    document = doc2dict.parse(
        b"<h1>&lt;script&gt;</h1><p>&lt;img src=x&gt;</p><img src='http://x.test/a' alt='&lt;b'>"
        b"<table><tr><th>&lt;i&gt;<th>N<tr><td>a<td>1</table>"
    )
    for shown in (document, document.sections[0], document.tables[0]):
        html = shown._repr_html_()
        assert "<th>&lt;i&gt;</th>" in html
        assert not re.search("<script|<img|x.test", html)
        assert html.count("<details") == html.count("</details>")


@pytest.mark.parametrize("detail", [False, True])
@pytest.mark.parametrize("name", SAMPLES)
def test_output_fits_the_schema_and_is_restored_to_the_same_bytes(name, detail):
    document = doc2dict.parse(EXAMPLES / name, detail=detail)
    saved = document.to_json()
    schema = json.loads(files("doc2dict").joinpath("schema.json").read_text())
    jsonschema.validate(json.loads(saved), schema)
    restored = doc2dict.load(saved.encode())
    assert restored.to_json() == saved
    assert restored.chunks(500) == document.chunks(500)
    if detail:
        assert restored.to_markdown() == document.to_markdown()


def test_load_does_not_depend_on_the_order_of_keys():
    saved = doc2dict.parse(EXAMPLES / SAMPLES[0]).to_json()
    shuffled = json.dumps(json.loads(saved), sort_keys=True, indent=1).encode()
    assert doc2dict.parse(shuffled).to_json() == saved


def test_a_newer_schema_is_refused(quarterly):
    newer = quarterly.to_json().replace('"schema":1', '"schema":2')
    with pytest.raises(doc2dict.UnsupportedFormatError, match=r"schema 2.*upgrade"):
        doc2dict.load(newer.encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"page":1', '"page":"one"'),
        ('"page":1', '"page":99999999999'),
        ('"title":"Debt"', '"title":null'),
        ('"text":', '"words":'),
        ('["East","$1,200"]', '["East"]'),
        ('"header_rows":1', '"header_rows":1,"spans":[[0,0,9,9]]'),
        ('"-1":', '"first":'),
        ('"furniture":', '"furniture"'),
    ],
)
def test_a_damaged_file_is_refused(quarterly, old, new):
    with pytest.raises(doc2dict.DamagedFileError):
        doc2dict.load(quarterly.to_json().replace(old, new).encode())


def test_a_saved_document_takes_no_mapping(quarterly):
    with pytest.raises(doc2dict.OptionError, match="parsed already"):
        doc2dict.parse(quarterly.to_json().encode(), "10-K")


def test_the_authors_introduction_outranks_the_cover(quarterly):
    assert quarterly.find("introduction").id == -1
    doc = doc2dict.parse(QUARTERLY.replace(b"Debt", b"Introduction"), "10-Q")
    assert titles(doc.find_all("introduction")) == ["Introduction"]


def test_an_item_on_a_page_that_was_left_out_is_not_missing():
    doc = doc2dict.parse(EXAMPLES / "annual-report.pdf", "10-K", pages="3-")
    assert doc.find("item1") is None
    assert "missing_item" not in [warning.code for warning in doc.warnings]

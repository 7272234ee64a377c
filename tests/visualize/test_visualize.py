"""What the views are given to draw, and the command. test_views_in_browser.py uses the pages."""

import json
import re

import pytest
from samples import EXAMPLES

import doc2dict
from doc2dict.visualize import lines_view, tree_view
from doc2dict.visualize.node_calls import python_calls

PROSE = "<p>Some ordinary words stand here, and they make up a sentence of the usual kind.</p>"


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def test_each_call_reaches_its_node():
    table = "<table><tr><td>Year<td>Sum<tr><td>2025<td>{}</table>"
    item = f"<h2>Item {{}}</h2>{PROSE}<h3>Overview</h3>{PROSE}<h3>Overview</h3>{PROSE}"
    html = (
        f"<h1>PART I</h1>{item.format('1. Statements')}{table.format(1)}{PROSE}{table.format(2)}"
        f'<h1>PART II</h1>{item.format("1. Proceedings")}<h3>The "A\\B" plan</h3>{table.format(3)}'
    )
    doc = doc2dict.parse(html.encode(), "10-Q")
    calls = python_calls(doc.tree.blocks)
    assert 'doc.find("partii", "item1")' in calls
    for block, call in zip(doc.tree.blocks, calls, strict=True):
        if block.kind == "heading":
            section = eval(call, {"doc": doc})
            assert section.blocks[0] is block
        elif block.table:
            assert eval(f"section{call}", {"section": section}).data == block.table.data
        else:
            assert eval(f"section{call}", {"section": section}) == block.text


def test_exhibits_are_offered_no_rule_since_a_mapping_does_not_reach_them():
    part = (
        "<DOCUMENT>\n<TYPE>{}\n<TEXT>\n<html><h1>{}</h1>"
        + PROSE
        + "</html>\n</TEXT>\n</DOCUMENT>\n"
    )
    submission = (
        "<SEC-DOCUMENT>\n" + part.format("CORRESP", "News") + part.format("EX-99", "Release")
    )
    nodes = data_of(tree_view(submission.encode()))["nodes"]
    titles = {n["json"]["title"]: "advice" in n for n in nodes if n["kind"] == "heading"}
    assert (titles["News"], titles["Release"]) == (True, False)


def test_a_line_is_shown_as_it_was_before_its_sentence_was_joined():
    start, end = "The sentence that the end of the page cuts in two goes on", "on the next page."
    html = f"{PROSE}<p>{start}</p><p style='page-break-before: always'>{end}</p>{PROSE}"
    lines = [
        line for sheet in data_of(lines_view(html.encode()))["sheets"] for line in sheet["lines"]
    ]
    shown = [("".join(run[0] for run in line["runs"]), line["role"]) for line in lines]
    assert shown[1:3] == [(start, "text"), (end, "joined")]


@pytest.mark.parametrize(
    "name", ["annual-report.html", "annual-report.pdf", "quarterly-report.txt"]
)
def test_every_rule_is_explained(name):
    lines = data_of(lines_view(EXAMPLES / name))
    rules = {line["rule"] for sheet in lines["sheets"] for line in sheet["lines"]}
    assert rules == set(lines["explanations"])
    tree = data_of(tree_view(EXAMPLES / name))
    headings = [node for node in tree["nodes"] if node["kind"] == "heading"]
    assert headings
    assert {node["rule"] for node in headings} <= set(tree["explanations"])


def test_a_document_gives_the_same_nodes_as_its_file():
    path = EXAMPLES / "annual-report.html"
    assert data_of(tree_view(doc2dict.parse(path)))["nodes"] == data_of(tree_view(path))["nodes"]


def test_pages_limits_the_pictures(cli):
    page = cli("visualize", EXAMPLES / "annual-report.pdf", "--stage", "lines", "-p", "2-3").stdout
    sheets = data_of(page)["sheets"]
    assert [sheet["page"] for sheet in sheets] == [2, 3]
    assert all(len(sheet["picture"]["image"]) < 100_000 for sheet in sheets)


def test_the_same_input_gives_the_same_bytes(cli):
    arguments = ("visualize", EXAMPLES / "annual-report.html")
    first, second = (cli(*arguments, env={"PYTHONHASHSEED": seed}).stdout for seed in "12")
    assert first.startswith("<!doctype html>")
    assert first == second


def test_saved_json_has_a_tree_and_no_lines(cli):
    cli("parse", EXAMPLES / "annual-report.html", "--detail", "-o", "saved.json")
    nodes = data_of(cli("visualize", "saved.json").stdout)["nodes"]
    assert any(
        node["call"] == 'doc.find("item1a")' and node["rule"] for node in nodes if "call" in node
    )
    refusal = cli("visualize", "saved.json", "--stage", "lines")
    assert (refusal.returncode, refusal.stdout) == (2, "")
    assert "saved.json: a saved result has no lines" in refusal.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["-o", "page.html"], 7, "is also an input"),
        (["-t", EXAMPLES / "statement.toml"], 3, "page.html: not a PDF"),
        (["-t", EXAMPLES / "statement.toml", "--stage", "tree"], 2, "--stage lines"),
    ],
)
def test_refusals(cli, tmp_path, arguments, status, message):
    (tmp_path / "page.html").write_text(PROSE)
    result = cli("visualize", "page.html", *arguments)
    assert result.returncode == status
    assert message in result.stderr
    assert (tmp_path / "page.html").read_text() == PROSE


def test_open_hands_the_written_page_to_the_browser(monkeypatch, tmp_path):
    from doc2dict.cli import main

    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(SystemExit, match="0"):
        main(["visualize", str(EXAMPLES / "handbook.html"), "--open"])
    (page,) = tmp_path.glob("*/*.html")
    assert opened == [page.resolve().as_uri()]
    assert data_of(page.read_text(encoding="utf-8"))["name"] == "handbook.html"


def test_the_lines_view_shows_a_heading_that_was_freed_from_a_table():
    rows = ["| Site | Area |", "| Item 2. | Properties |", "| Plant | 1,200 |", "| Shop | 90 |"]
    text = "Item 1. Business\n\nWe make maps.\n\n" + "\n".join(rows)
    sheets = json.dumps(data_of(lines_view(text.encode(), "10-K"))["sheets"])
    assert "Item 2. Properties" in sheets
    assert "1,200" in sheets

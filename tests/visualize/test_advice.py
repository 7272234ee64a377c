"""What a view offers works as pasted: the line changes as promised, and no other heading moves."""

import json
import random
import re
import shlex

import pytest
from outlines import BREAK, PROSE
from samples import EXAMPLES

import doc2dict
from doc2dict.visualize import lines_view, tree_view

TITLES = ["Overview", "Overview", "Item", 'What\'s "new" [2] \\ *', "Übersicht", "Note 3. Leases"]
LOOKS = ["<h2>{}</h2>", "<h3>{}</h3>", "<h4>{}</h4>", "<p><b>{}</b></p>", "<p>{}</p>"]
OWN = {"levels": {0: [{"name": "part", "regex": r"part (\w+)"}]}, "options": {"join_tables": False}}


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def report(seed):
    chance = random.Random(seed)
    html = "<p>SECURITIES AND EXCHANGE COMMISSION</p><p>FORM 10-K</p><p><b>PART I</b></p>"
    for page, item in enumerate(["1. Business", "2. Properties", "3. Legal Proceedings"], 1):
        html += f"<p><b>Item {item}</b></p><p>{PROSE}</p>"
        for _ in range(3):
            html += chance.choice(LOOKS).format(chance.choice(TITLES))
            opening = chance.choice(["", "", "<i>Rent.</i> "])
            html += f"<p>{opening}{PROSE} {'Again. ' * chance.randrange(9)}</p>"
        html += f"<p align=center>Valley Mills | {page}</p>{BREAK}"
    return f"<html><body>{html}".encode()


def headings(document):
    return [
        (block.text, block.depth + 1, block.standardized_title)
        for block in document.tree.blocks
        if block.kind == "heading"
    ]


def words(document):
    return " ".join(block.text for block in document.tree.blocks).split()


def pasted(tmp_path, html, data, advice):
    path = tmp_path / "mine.toml"
    path.write_text((data["mapping_so_far"] + advice).strip(), encoding="utf-8")
    document = doc2dict.parse(html, path)
    assert "unused_correction" not in [warning.code for warning in document.warnings]
    return document


@pytest.mark.parametrize(("seed", "mapping"), list(enumerate(["auto", "10-K", None, OWN] * 2)))
def test_advice_for_a_heading_changes_only_its_own_section(tmp_path, seed, mapping):
    html = report(seed)
    original, data = doc2dict.parse(html, mapping), data_of(tree_view(html, mapping))
    before = headings(original)
    nodes = [node for node in data["nodes"] if node["kind"] == "heading"]
    assert sum("advice" in node for node in nodes) > 3
    for at, node in enumerate(nodes):
        title, level, name = before[at]
        end = next((n for n in range(at + 1, len(before)) if before[n][1] <= level), len(before))
        for label, advice in node.get("advice", {}).items():
            document = pasted(tmp_path, html, data, advice)
            after = headings(document)
            assert words(document) == words(original)
            assert (after[:at], after[len(after) - len(before[end:]) :]) == (
                before[:at],
                before[end:],
            )
            own = after[at : len(after) - len(before[end:])]
            if label == "Name it":
                assert own[0][:2] == (title, level) and own[1:] == before[at + 1 : end]
                assert own[0][2] and not name
            elif label == "Make it text":
                assert [each[0] for each in own] == [each[0] for each in before[at + 1 : end]]
            else:
                shift = 1 if label == "Move it in a level" else -1
                assert own == [(text, deep + shift, named) for text, deep, named in before[at:end]]


@pytest.mark.parametrize("seed", range(4))
def test_advice_for_a_line_makes_a_heading_or_keeps_furniture(tmp_path, seed):
    html = report(seed)
    original, data = doc2dict.parse(html), data_of(lines_view(html))
    tried = set()
    for line in [line for sheet in data["sheets"] for line in sheet["lines"]]:
        for label in {"Make it a heading", "Keep it as content"} & set(line.get("advice", ())):
            tried.add(label)
            document = pasted(tmp_path, html, data, line["advice"][label])
            (changed,) = [block for block in document.tree.blocks if block.rule == "corrected"]
            assert "".join(run[0] for run in line["runs"]).startswith(changed.text)
            assert (changed.page, changed.kind == "heading") == (line["page"], "heading" in label)
            document.tree.blocks.remove(changed)
            assert headings(document) == headings(original)
    assert len(tried) == 2


def test_advice_builds_on_the_corrections_in_use(tmp_path):
    html = f"<h1>Maps</h1><p>{PROSE}</p><h2>Hills</h2><p>{PROSE}</p>".encode()
    mapping = {"corrections": [{"title": "Maps", "name": "maps"}]}
    data = data_of(tree_view(html, mapping))
    document = pasted(tmp_path, html, data, data["nodes"][2]["advice"]["Name it"])
    assert headings(document) == [("Maps", 1, "maps"), ("Hills", 2, "hills")]


def test_a_correction_leaves_a_submissions_exhibits_alone():
    part = "<DOCUMENT>\n<TYPE>{}\n<TEXT>\n<html><h1>Maps</h1><p>{}</html>\n</TEXT>\n</DOCUMENT>\n"
    filing = "<SEC-DOCUMENT>\n" + part.format("8-K", PROSE) + part.format("EX-99", PROSE)
    filing += part.format("10-Q", PROSE)  # a part with a mapping of its own
    mapping = {"extends": "auto", "corrections": [{"title": "Maps", "name": "m"}]}
    document = doc2dict.parse(filing.encode(), mapping)
    assert len(document.find_all("m")) == 1
    assert "unused_correction" not in [warning.code for warning in document.warnings]


def test_a_correction_that_fits_no_line_is_warned_of():
    document = doc2dict.parse(b"<p>Hi</p>", {"corrections": [{"title": "Ho", "level": 1}]})
    assert [warning.code for warning in document.warnings] == ["unused_correction"]


@pytest.mark.parametrize("options", [{}, {"pages": "4-5"}, {"mapping": None}])
def test_the_python_for_each_node_gives_that_node(options):
    data = data_of(tree_view(EXAMPLES / "annual-report.pdf", **options))
    names = {}
    exec(data["parse_call"], names)
    sections = []
    for node in [node for node in data["nodes"] if "call" in node]:
        del sections[node["depth"] :]
        if node["kind"] == "heading":
            sections.append(node["call"])
            assert eval(node["call"], names).id == node["id"]
            continue
        got = eval(["doc", *sections][-1] + node["call"], names)
        assert (got.to_dict() if node["kind"] == "table" else got) == node["json"][node["kind"]]


def test_a_password_is_never_written_into_a_page():
    page = tree_view(EXAMPLES / "annual-report.pdf", password="open sesame")
    assert "sesame" not in page and "getpass()" in page


def test_the_command_for_a_tables_box_gives_that_table(cli):
    data = data_of(lines_view(EXAMPLES / "annual-report.pdf", pages="4"))
    line = next(line for line in data["sheets"][0]["lines"] if "table" in line)
    area = ",".join(map(str, line["box"]))
    command = shlex.split(f"{data['tables_command']} --pages 4 --area {area} -f json")
    assert json.dumps(line["table"]["data"], separators=(",", ":")) in json.dumps(
        json.loads(cli(*command[1:]).stdout), separators=(",", ":")
    )

"""What a view offers works as pasted: the line changes as promised, and no other heading moves."""

import json
import random
import re
import shlex
import tomllib

import pdfs
import pytest
from outlines import BREAK, PROSE, grid
from samples import EXAMPLES
from scanned import photograph, saved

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


def test_the_python_from_a_view_of_saved_json_runs(cli, tmp_path):
    cli("parse", EXAMPLES / "annual-report.html", "-o", tmp_path / "saved.json")
    data, names = data_of(cli("visualize", tmp_path / "saved.json").stdout), {}
    exec(data["parse_call"], names)
    assert names["doc"].find("item1a")
    assert not any("advice" in node for node in data["nodes"])


def test_a_view_that_keeps_furniture_offers_a_mapping_that_does(cli, tmp_path):
    (tmp_path / "report.html").write_bytes(report(0))
    data = data_of(cli("visualize", "report.html", "--keep-furniture").stdout)
    advice = next(node["advice"] for node in data["nodes"] if "advice" in node)
    assert "Valley Mills | 2" in pasted(tmp_path, report(0), data, advice.popitem()[1]).text


@pytest.mark.parametrize("caption", ["<u>Caps on U.S. Claims</u>.", "Caps on U.S. Claims."])
def test_a_clause_is_offered_its_number_and_caption(tmp_path, caption):
    html = f"<h1>Deed</h1><h2>8. Liability</h2><p>8.1 {caption} {PROSE} {PROSE}</p>".encode()
    mapping = {"corrections": [{"title": "8.1", "heading": False}]}
    data = data_of(tree_view(html, mapping))
    document = pasted(tmp_path, html, data, data["nodes"][2]["advice"]["Make it a heading"])
    assert headings(document)[-1] == ("8.1 Caps on U.S. Claims.", 3, "")


def test_moving_a_heading_in_undoes_moving_it_out(tmp_path):
    html = "<h1>Maps</h1>" + "".join(f"<h2>{name}</h2><p>{PROSE}</p>" for name in "ABCD")
    data = data_of(tree_view(html.encode()))
    label = "Move it out a level, and put the 2 later sections under it"
    moved = pasted(tmp_path, html.encode(), data, data["nodes"][3]["advice"][label])
    assert [level for _, level, _ in headings(moved)] == [1, 2, 1, 2, 2]
    data = data_of(tree_view(html.encode(), tmp_path / "mine.toml"))
    back = pasted(tmp_path, html.encode(), data, data["nodes"][3]["advice"]["Move it in a level"])
    assert headings(back) == headings(doc2dict.parse(html.encode()))


@pytest.mark.parametrize("seed", range(12))
def test_moves_out_are_undone_after_other_corrections_too(tmp_path, seed):
    chance, levels = random.Random(seed), [1, 2, 3]
    while len(levels) < 12:
        levels.append(chance.randint(2, min(levels[-1] + 1, 4)))
    html = "".join(f"<h{n}>Map {chr(65 + at)}</h{n}><p>{PROSE}</p>" for at, n in enumerate(levels))
    at = chance.randrange(1, len(levels))
    steps = chance.randrange(1, levels[at])
    mapping = "auto"
    for move in ["Move it out"] * steps + ["Name it"] + ["Move it in"] * steps:
        data = data_of(tree_view(html.encode(), mapping))
        advice = data["nodes"][2 * at]["advice"]
        label = next(label for label in advice if label.startswith(move))
        before = doc2dict.parse(html.encode(), mapping).find(f"Map {chr(65 + at)}")
        document = pasted(tmp_path, html.encode(), data, advice[label])
        mapping = tmp_path / "mine.toml"
        if move == "Move it out":
            gained = len(document.find(before.title).outline(2)) - len(before.outline(2))
            assert gained == int("".join(filter(str.isdigit, label)) or 0)
    assert [level for _, level, _ in headings(document)] == levels


def test_a_template_that_cannot_be_applied_says_so():
    template = tomllib.loads((EXAMPLES / "statement.toml").read_text(encoding="utf-8"))
    scan = saved("PDF", photograph(*pdfs.rows(72, 80, pdfs.prose("Harbor", 3, 60), 12), height=160))
    with pytest.raises(doc2dict.TemplateError, match="page 1: it is a scan"):
        lines_view(scan, template=template)


def test_a_title_that_a_rule_drops_names_that_rule():
    title = "<p><b>Consolidated Statements of Income</b></p>"
    table = grid("|2025|2024", "Revenue|1,210|1,100", "Costs|305|250", "Net income|905|850")
    html = f"<p><b>Item 8. Financial Statements</b></p>{title}{table}{BREAK}"
    html += title + table.replace("202", "201")
    data = data_of(lines_view(html.encode(), "10-K"))
    rules = [line["rule"] for sheet in data["sheets"] for line in sheet["lines"] if line["runs"]]
    assert rules[1:3] == ["financial_title", "repeated_title"]
    assert "repeated_title" in data["explanations"]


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

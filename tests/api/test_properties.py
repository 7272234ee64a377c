"""What holds for the result of any document, through every stage."""

import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from importlib.machinery import EXTENSION_SUFFIXES
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import EXAMPLES

import doc2dict

PACKAGE = Path(doc2dict.__file__).parent

# Each "@" becomes a word of its own, and each "#" a number.
PIECES = [
    "<h2>@</h2>",
    "<p><b>@ @</b></p>",
    "<p align=center style='font-size:16pt'>@</p>",
    "<p><b>PART I</b></p>",
    "<p><b>Item #. @</b></p>",
    "<p><b>Item #.</b></p>",
    "<p>Section #.01 @. (a) @ shall @ and @.</p>",
    "<p>(b) @ shall @;</p>",
    "<p>#.# @</p>",
    f"<p><i>@.</i> {'@ ' * 25}ends.</p>",
    f"<p>{'@ ' * 25}and the</p>",
    "<p>goes on @.</p>",
    "<p>@ ...... #</p>",
    "<p>(In thousands)</p>",
    "<p>(1) @ @.</p>",
    "<p align=center>#</p><hr style='page-break-after:always'>",
    "<table><tr><th>Name<th>Sum<tr><td>@ (1)<td>#<tr><td>@<td>#</table>",
    "<table><tr><td>@<td>$<td>#<tr><td>@<tr><td>@<td><td>#<td>%</table>",
    "<ul><li>@<li>@</ul><img src=a.png>",
]
MAPPINGS = ["auto", None, "10-K", "contract", "outline"]
WORD = re.compile(r"Word\d+")

templates = st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map("".join)
mappings = st.sampled_from(MAPPINGS)


def page(template, wrapper="{}"):
    words, numbers = count(), count()
    html = re.sub("@", lambda _: wrapper.format(f"Word{next(words)}"), template)
    return f"<html><body>{re.sub('#', lambda _: str(next(numbers) % 9 + 1), html)}".encode()


def nodes(contents):
    for id, node in contents.items():
        yield id, node
        yield from nodes(node.get("contents", {}))


def words_of(node):
    if table := node.get("table"):
        return WORD.findall(f"{table['data']} {table.get('footnotes')}")
    return WORD.findall(node.get("title") or node.get("text") or node.get("textsmall") or "")


@given(templates, mappings)
def test_every_word_comes_out_once_and_the_body_in_order(template, mapping):
    output = doc2dict.parse(page(template), mapping).to_dict()
    body = [word for _, node in nodes(output["document"]) for word in words_of(node)]
    furniture = [word for node in output["furniture"] for word in words_of(node)]
    written = WORD.findall(page(template).decode())
    assert Counter(body + furniture) == Counter(written)
    assert body == [word for word in written if word not in furniture]


@given(templates, mappings)
def test_ids_rise_and_tables_are_rectangular(template, mapping):
    found = list(nodes(doc2dict.parse(page(template), mapping).to_dict()["document"]))
    ids = [id for id, _ in found]
    assert ids == sorted(set(ids))
    for _, node in found:
        assert "table" not in node or len({len(row) for row in node["table"]["data"]}) == 1


@given(templates, mappings, st.booleans())
def test_json_comes_back_as_the_same_bytes(template, mapping, detail):
    saved = doc2dict.parse(page(template), mapping, detail=detail).to_json()
    assert doc2dict.load(saved.encode()).to_json() == saved


@given(templates, st.sampled_from(["<span>{}</span>", "<font><ix:a>{}</ix:a></font>"]))
def test_neutral_tags_change_nothing(template, wrapper):
    wrapped = doc2dict.parse(page(template, wrapper))
    assert wrapped.to_json() == doc2dict.parse(page(template)).to_json()


def test_the_compiled_and_plain_builds_write_the_same_bytes(tmp_path, cli):
    if "compiled" not in cli("--version").stdout:
        pytest.skip("this is the plain build, so there is nothing to compare it with")
    sources = shutil.ignore_patterns(*(f"*{suffix}" for suffix in EXTENSION_SUFFIXES))
    shutil.copytree(PACKAGE, tmp_path / "plain" / "doc2dict", ignore=sources)
    inputs = tmp_path / "inputs"
    shutil.copytree(EXAMPLES, inputs, ignore=shutil.ignore_patterns("*.toml", "*.py", "__*"))
    chance = random.Random(1)
    for number in range(60):
        (inputs / f"{number}.html").write_bytes(page("".join(chance.choices(PIECES, k=40))))

    def run(*arguments):
        command = [sys.executable, "-m", "doc2dict", *arguments]
        return subprocess.check_output(command, cwd=tmp_path / "plain", encoding="utf-8")

    assert "plain" in run("--version")
    compiled = cli("parse", inputs, "--detail", "--quiet")
    assert run("parse", inputs, "--detail", "--quiet") == compiled.stdout != ""

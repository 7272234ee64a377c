"""Reading a template, and naming the key of each mistake."""

import json

import pytest

from doc2dict.errors import TemplateError
from doc2dict.splitter.template import load_template

TOML = """\
region = [90, 36, 760, 560]  # la région
columns = [110, 380]

[method]
kind = "objects"
background = "#f0e"
"""
VALUES = {
    "region": [90, 36, 760, 560],
    "columns": [110, 380],
    "method": {"kind": "objects", "background": "#FF00EE"},
}
FIXED = {"method": {"kind": "fixed", "distance": 20}}


@pytest.mark.parametrize("text", [TOML, json.dumps(VALUES, indent=1)], ids=["toml", "json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it_is_the_same_as_the_dict(tmp_path, text, encoding, newline):
    path = tmp_path / "template.txt"
    path.write_bytes(text.replace("\n", newline).encode(encoding))
    assert load_template(path) == load_template(VALUES)


def test_choices_are_taken_in_any_case():
    assert load_template(method("Edges")) == load_template(method("edges"))


def method(kind, **settings):
    return {"method": {"kind": kind, **settings}}


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ({}, "'method.kind' is missing"),
        ({"method": "edges"}, "'method' must be a table"),
        (method("lines"), "'method.kind' must be 'edges' or 'objects' or 'fixed', not 'lines'"),
        (method("fixed"), "'method.distance' is missing"),
        (method("fixed", distance=0), "'method.distance' must be at least 1"),
        (method("fixed", distance="20pt"), "'method.distance' must be a number"),
        (method("fixed", distance=float("nan")), "'method.distance' must be a number"),
        (method("fixed", distance=9, edge="end"), "'method.edge' is not a valid key"),
        (method("edges", resolution=100), "'method.resolution' must be 72 or 144 or 288"),
        (method("edges", minimum_edge_length=101), "'method.minimum_edge_length' must be at most"),
        (method("edges", fill_gaps=-1), "'method.fill_gaps' must be at least 0"),
        (method("objects", background="white"), "'method.background' must be a colour"),
        (method("objects", tolerance=True), "'method.tolerance' must be a number"),
        (method("objects", edge=["start"]), "'method.edge' must be"),
        ({**FIXED, "skip_intial": 1}, "'skip_intial' is not a valid key; did you mean 'skip_init"),
        ({**FIXED, "skip_final": 1.5}, "'skip_final' must be a whole number"),
        ({**FIXED, "direction": "down"}, "'direction' must be"),
        ({**FIXED, "region": [1, 2, 3]}, "'region' must be four numbers"),
        ({**FIXED, "region": [700, 36, 90, 560]}, "'region' must be [top, left, bottom, right]"),
        ({**FIXED, "region": [0, 0, 9, 9], "search": [9, 9, 20, 20]}, "'search' lies outside"),
        ({**FIXED, "columns": [300, 100]}, "'columns' must be in rising order"),
        ({**FIXED, "columns": "100,200"}, "'columns' must be a list"),
        ({**FIXED, "region": [0, 0, 500, 90], "columns": [100]}, "'columns' must be within"),
        ({**FIXED, "columns": method("fixed")}, "'columns.method.distance' is missing"),
        ({**FIXED, "columns": {**FIXED, "columns": [1]}}, "'columns.columns' is not a valid key"),
        ({**FIXED, "columns": {**FIXED, "direction": "vertical"}}, "'columns.direction' must be"),
        ({**FIXED, "post_process": {"small_fragments": "x"}}, "'post_process.small_fragments'"),
    ],
)
def test_a_mistake_names_its_key(template, message):
    with pytest.raises(TemplateError) as caught:
        load_template(template)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"region = [1, 2\nx", r"t\.toml: not valid TOML.*line 2"),
        (b'{"region": }', r"t\.toml: not valid JSON"),
        (b'{"a":' * 100_000, r"t\.toml: not valid JSON"),
        (b"", r"t\.toml: has no settings"),
        (None, r"t\.toml: cannot be read"),
    ],
    ids=["toml", "json", "deep", "empty", "missing"],
)
def test_an_unreadable_file_is_named(tmp_path, content, message):
    if content is not None:
        (tmp_path / "t.toml").write_bytes(content)
    with pytest.raises(TemplateError, match=message):
        load_template(tmp_path / "t.toml")

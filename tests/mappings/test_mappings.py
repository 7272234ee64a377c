import json
import pickle
import re

import pytest
from outlines import P, bold, furniture, items, parse

from doc2dict.errors import MappingError
from doc2dict.mappings import STANDARD_CONFIG, builtin_names, builtin_source, load_mapping

BOOK = f"<p>Chapter 1</p><p>Rule 4B. Fees</p>{P}"
TREE = {"chapter1": {"rule4b": {}}}
CHAPTER = {"name": "chapter", "regex": r"chapter (\d+)"}
RULE = {"name": "rule", "regex": r"rule (\d+)([a-z])?"}
TOML = r"""
[[levels.0]]
name = "chapter"
regex = 'chapter (\d+)'

[[levels.1]]
name = "rule"
regex = 'rule (\d+)([a-z])?'
"""


@pytest.mark.parametrize(
    "mapping",
    [
        {"levels": {0: [CHAPTER], 1: [RULE]}, **STANDARD_CONFIG},
        {"levels": {"0": [CHAPTER], "1": [RULE]}},
        {("chapter", CHAPTER["regex"]): 0, ("rule", RULE["regex"]): 1},
    ],
)
def test_each_form_of_a_dict(mapping):
    assert items(BOOK, mapping) == TREE


@pytest.mark.parametrize(
    "text", [TOML, json.dumps({"levels": {0: [CHAPTER], 1: [RULE]}}, indent=1)]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_as_people_save_it(tmp_path, text, encoding, newline):
    path = tmp_path / "règles.TXT"
    path.write_text(text.replace(" ", "\xa0", 1), encoding=encoding, newline=newline)
    assert items(BOOK, path) == items(BOOK, str(path)) == TREE


def test_a_rule_for_a_bare_label_accepts_a_caption():
    mapping = {"levels": {0: [{"name": "part", "regex": r"^part\s*([ivx]+)$"}]}}
    assert items(bold("PART II - OTHER INFORMATION"), mapping) == {"partii": {}}


def test_a_rule_does_not_take_a_word_for_a_letter():
    mapping = {"levels": {0: [{"name": "letter", "regex": r"\d*\.?([a-z])"}]}}
    assert items(bold("A. History", "Business"), mapping) == {"lettera": {}}


@pytest.mark.parametrize(
    ("regex", "names"),
    [
        (r"(\w+) trade", ["topicwheat", "topicrye", "topic2"]),
        (r"(?:(\d)|\w+) trade", ["topic", "topic", "topic2"]),
    ],
)
def test_a_group_need_not_be_a_number(regex, names):
    mapping = {"levels": {0: [{"name": "topic", "regex": regex}]}}
    document = parse(bold("Wheat trade", "Rye trade", "2 trade"), mapping)
    assert [section.standardized_title for section in document.sections] == names


@pytest.mark.parametrize(
    "regex", ["rye|wheat", "r?wheat", "r[(]|wheat", r"r\(|wheat", "(?:w)heat", "W"]
)
def test_a_regex_need_not_begin_with_its_first_letter(regex):
    mapping = {"levels": {0: [{"name": "crop", "regex": regex + ".*"}]}}
    assert items(bold("Wheat"), mapping) == {"crop": {}}


def test_a_mapping_extends_a_built_in_one():
    mapping = {"extends": "10-K", "levels": {2: [{"name": "note", "regex": r"note (\d+)"}]}}
    html = bold("Item 8. Financial Statements", "Note 1. Debt")
    assert items(html, mapping) == {"item8": {"note1": {}}}


def test_a_rule_matches_on_style():
    rule = {"name": "topic", "style": {"color": "#AA0000", "min_size": 12}}
    red = '<p style="color:#a00;font-size:{}pt">{}</p>' + P
    document = parse(red.format(12, "Wheat") + red.format(10, "Rye"), {"levels": {0: [rule]}})
    assert [section.title for section in document.find_all("topic")] == ["Wheat"]


def test_a_rule_marks_furniture():
    document = parse(P + "<p>Printed on 3 May</p>" + P, {"furniture": [{"regex": "printed on"}]})
    assert furniture(document) == ["Printed on 3 May"]


@pytest.mark.parametrize(
    ("mapping", "key"),
    [
        ({"level": {}}, "level: unknown key"),
        ({"levels": []}, "levels: must be a table"),
        ({"levels": {"top": []}}, "levels.top"),
        ({"levels": {0: CHAPTER}}, "levels.0: must be a list"),
        ({"levels": {0: ["chapter"]}}, "levels.0[0]: must be a table"),
        ({"levels": {0: [{"regex": "a"}]}}, "levels.0[0].name"),
        ({"levels": {0: [{"name": "a"}]}}, "levels.0[0].regex"),
        ({"levels": {1: [CHAPTER, {"name": "a", "regex": "("}]}}, "levels.1[1].regex"),
        ({"levels": {0: [CHAPTER | {"scope": "wide"}]}}, "levels.0[0].scope: must be one of"),
        ({"levels": {0: [CHAPTER | {"style": {"bold": "yes"}}]}}, "levels.0[0].style.bold"),
        ({"furniture": [{"style": {"color": "red"}}]}, "furniture[0].style.color"),
        ({"options": {"join_table": False}}, "options.join_table"),
        ({"captions": {"item1": 3}}, "captions.item1"),
        ({"extends": "10-X"}, "extends"),
        ("10-X", "no such mapping"),
        (3, "not int"),
    ],
)
def test_a_fault_is_named_by_its_key(mapping, key):
    with pytest.raises(MappingError, match=re.escape(key)):
        load_mapping(mapping)


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_mapping_works_from_its_printed_source(name, tmp_path):
    path = tmp_path / "copy.toml"
    path.write_text(builtin_source(name), encoding="utf-8")
    mapping = load_mapping(name)
    assert mapping.rules
    assert load_mapping(path).rules == mapping.rules == pickle.loads(pickle.dumps(mapping)).rules


@pytest.mark.parametrize("spelling", ["10-k", "10K", "NT-10K", "sc 13g/a", "def14a"])
def test_a_name_is_known_however_it_is_spelled(spelling):
    assert load_mapping(spelling).rules


def test_an_escape_that_toml_took_for_its_own_is_an_error(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('[[levels.0]]\nname = "rule"\nregex = "rule\\b"\n')
    with pytest.raises(MappingError, match=r"levels.0\[0\].regex: contains the control"):
        parse("Rule", mapping=path)
    parse("Rule", mapping={("rule", "(?x) rule\n\t[ ] (1)"): 0})


@pytest.mark.parametrize("regex", ["", ".*", "draft|", "x?", r"\S", ".+$"])
def test_a_furniture_rule_that_matches_every_line_is_an_error(regex):
    with pytest.raises(MappingError, match=r"furniture\[0\].regex: matches every line"):
        parse("Mill", mapping={"furniture": [{"regex": regex}]})
    parse("Mill", mapping={"furniture": [{"regex": regex, "style": {"max_size": 6}}]})


@pytest.mark.parametrize(
    "regex",
    [
        r"(?:the )?rules? (\d)",
        r"law (\d)|rule (\d)",
        r"\x72ule (\d)",
        r"(?x) rule\ (\d) # numbered",
    ],
)
def test_the_quick_test_of_a_rule_passes_whatever_its_regex_matches(regex):
    html = "<p>Rule 1</p><p>Members pay their dues in March.</p>"
    assert parse(html, {("rule", regex): 0}).find("rule1") is not None

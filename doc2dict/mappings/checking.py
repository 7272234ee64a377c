"""Check a mapping as its author wrote it, and name the key of any fault."""

from __future__ import annotations

import re
from typing import Any, NoReturn

from doc2dict.errors import MappingError
from doc2dict.mappings.rules import (
    Correction,
    Mapping,
    Options,
    Patterns,
    Rule,
    Settings,
    StyleTest,
)
from doc2dict.patterns import lazy

NUMBER = (int, float)
MAPPING_KEYS: dict[str, Any] = {
    "name": str,
    "description": str,
    "extends": (str, list),
    "levels": dict,
    "furniture": list,
    "captions": dict,
    "expected": list,
    "corrections": list,
    "cover": bool,
    **dict.fromkeys(("options", "titles", "statements", "phrases", "holds"), dict),
}
HOLDS_KEYS: dict[str, Any] = dict.fromkeys(("statements", "discussion", "embedded", "risks"), list)
PATTERN_FLAGS = {
    **dict.fromkeys(("captions", "phrases"), re.IGNORECASE),
    **dict.fromkeys(("titles", "statements"), re.VERBOSE),
}
FURNITURE_KEYS: dict[str, Any] = {"regex": str, "style": dict}
RULE_CHOICES = {
    "numerals": ("roman", "arabic", "letters"),
    "sequence": ("restarting", "rising", "alike", "consecutive", "any"),
    "scope": ("all", "lesser", "page"),
    "caption": ("optional", "never", "rare"),
}
RULE_KEYS: dict[str, Any] = {"name": str, **FURNITURE_KEYS, **RULE_CHOICES}
CORRECTION_KEYS: dict[str, Any] = {
    **dict.fromkeys(("title", "name"), str),
    **dict.fromkeys(("page", "occurrence", "level"), int),
    **dict.fromkeys(("heading", "content"), bool),
}
STYLE_KEYS: dict[str, Any] = {
    **dict.fromkeys(("bold", "italic", "underline", "caps"), bool),
    "align": ("left", "center", "right"),
    "color": str,
    "min_size": NUMBER,
    "max_size": NUMBER,
}
# No line's text has one, so it can only be an escape that the file's format took for its own.
CONTROL = lazy(r"[\x00-\x1f\x7f]")
VERBOSE = lazy(r"\s*\(\?[a-z]*x")  # such a pattern may be laid out on several lines
UNLIKE_LINES = ("a", "Zq 7.", "9", "(é) " * 80)
KINDS = {
    str: "text",
    dict: "a table",
    list: "a list",
    bool: "true or false",
    NUMBER: "a number",
    int: "a whole number",
}
DEEPEST_LEVEL = 100


def fail(key: str, problem: str) -> NoReturn:
    raise MappingError(f"{key}: {problem}")


def check_table(table: object, allowed: dict[str, Any], where: str) -> Settings:
    """Check a table's keys and their values, against a type or a tuple of choices."""
    if not isinstance(table, dict):
        fail(where, "must be a table")
    for name, value in table.items():
        key = f"{where}.{name}" if where else str(name)
        if name not in allowed:
            fail(key, f"unknown key; the keys here are {', '.join(allowed)}")
        wanted = allowed[name]
        if isinstance(wanted, tuple) and isinstance(wanted[0], str):
            if value not in wanted:
                fail(key, f"must be one of {', '.join(wanted)}")
        elif not isinstance(value, wanted):
            fail(key, f"must be {KINDS.get(wanted, 'a name or a list of names')}")
    return table


def normalize(written: dict[Any, Any]) -> Settings:
    """Return a mapping's settings with whole-number levels, whichever form it was written in."""
    settings = {key: value for key, value in written.items() if not isinstance(key, tuple)}
    check_table(settings, MAPPING_KEYS, "")
    levels: dict[int, list[Any]] = {}
    for level, rules in settings.get("levels", {}).items():
        if not isinstance(rules, list | tuple):
            fail(f"levels.{level}", "must be a list of rules")
        levels.setdefault(level_number(level, f"levels.{level}"), []).extend(rules)
    for key, level in written.items():
        if isinstance(key, tuple):
            if len(key) != 2:
                fail(repr(key), "must be (name, regex)")
            rule = {"name": key[0], "regex": key[1]}
            levels.setdefault(level_number(level, repr(key)), []).append(rule)
    settings["levels"] = levels
    return settings


def check_mapping(settings: Settings) -> None:
    """Find any fault now, while a rule's place is still the one that its author sees."""
    for key, flags in PATTERN_FLAGS.items():
        for name, source in settings.get(key, {}).items():
            compile_regex(source, f"{key}.{name}", flags)
    compile_mapping(settings)


def level_number(level: object, key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", str(level)):
        fail(key, "a level must be a whole number, from 0 for the outermost")
    return int(str(level))


def compile_mapping(settings: Settings) -> Mapping:
    rules = tuple(
        compile_rule(rule, RULE_KEYS, level, f"levels.{level}[{index}]")
        for level, written in settings["levels"].items()
        for index, rule in enumerate(written)
    )
    furniture = tuple(
        compile_rule(rule, FURNITURE_KEYS, 0, f"furniture[{index}]")
        for index, rule in enumerate(settings.get("furniture", []))
    )
    captions = compile_patterns(settings, "captions")
    parts: dict[str, list[str]] = {}
    for path in [key for key in captions if "/" in key]:  # "parti/item2" is a caption of item2
        part, _, item = path.partition("/")
        parts.setdefault(item, []).append(part)
        either = [captions[key].pattern for key in (item, path) if key in captions]
        captions[item] = compile_regex("|".join(either), f"captions.{path}")
    holds = check_table(settings.get("holds", {}), HOLDS_KEYS, "holds")
    if not all(isinstance(name, str) for names in holds.values() for name in names):
        fail("holds", "each value must be a list of standardized titles")
    expected = tuple(settings.get("expected", []))
    if not all(isinstance(title, str) for title in expected):
        fail("expected", "must be a list of standardized titles")
    switches = dict.fromkeys(Options._fields, bool)
    options = Options(**check_table(settings.get("options", {}), switches, "options"))
    name = settings.get("name", "custom" if rules else None)
    return Mapping(
        name,
        rules,
        furniture,
        captions,
        expected,
        settings.get("cover", False),
        options,
        compile_patterns(settings, "titles"),
        compile_patterns(settings, "statements"),
        compile_patterns(settings, "phrases"),
        holds,
        parts,
        corrections=tuple(
            compile_correction(written, f"corrections[{index}]")
            for index, written in enumerate(settings.get("corrections", []))
        ),
    )


def compile_correction(written: object, where: str) -> Correction:
    keys = check_table(written, CORRECTION_KEYS, where)
    if not keys.get("title", "").strip():
        fail(f"{where}.title", "is missing")
    for key in ("page", "occurrence", "level"):
        if keys.get(key, 1) < 1:
            fail(f"{where}.{key}", "must be 1 or more")
    if keys.get("level", 1) > DEEPEST_LEVEL:
        fail(f"{where}.level", f"must be {DEEPEST_LEVEL} at most")
    if (keys.get("content") or not keys.get("heading", True)) and keys.keys() & {"level", "name"}:
        fail(where, "level and name apply only to a heading; set them in a separate correction")
    return Correction(**keys)


def compile_patterns(settings: Settings, key: str) -> Patterns:
    """A document needs few of these, so each is compiled on first use."""
    written = settings.get(key, {}).items()
    return {name: lazy(source, PATTERN_FLAGS[key]) for name, source in written}


def compile_rule(written: object, keys: dict[str, Any], level: int, where: str) -> Rule:
    rule = check_table(written, keys, where)
    if "name" in keys and not rule.get("name"):
        fail(f"{where}.name", "is missing")
    if "regex" not in rule and not rule.get("style"):
        fail(f"{where}.regex", "is missing; a rule needs a regex or a style")
    pattern = compile_regex(rule.get("regex", ""), f"{where}.regex")
    style = compile_style(rule["style"], f"{where}.style") if "style" in rule else None
    if (
        "name" not in keys
        and style in (None, StyleTest())
        and all(map(pattern.match, UNLIKE_LINES))
    ):
        fail(f"{where}.regex", "matches every line, which would leave the document empty")
    choices = {key: rule[key] for key in RULE_CHOICES if key in rule}
    return Rule(rule.get("name", "furniture"), level, pattern, style, **choices)


def compile_regex(source: object, key: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    if not isinstance(source, str):
        fail(key, "must be text")
    laid_out = flags & re.VERBOSE or VERBOSE.match(source)
    if control := CONTROL.search("".join(source.split()) if laid_out else source):
        advice = "write the pattern in single quotes in TOML, or double its backslashes"
        fail(key, f"contains the control character {control[0]!a}; {advice}")
    try:
        return re.compile(source, flags)
    except (re.error, OverflowError, RecursionError) as error:
        fail(key, f"not a regular expression: {error}")


def compile_style(written: object, where: str) -> StyleTest:
    style = dict(check_table(written, STYLE_KEYS, where))
    if "color" in style:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", style["color"]):
            fail(f"{where}.color", 'must look like "#1A2B3C"')
        style["color"] = int(style["color"][1:], 16)
    return StyleTest(**style)

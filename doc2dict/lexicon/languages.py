"""Load each language's words. Few documents declare a language, so most words are pooled."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any


@cache
def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


LANGUAGES = read_toml("languages.toml")


def words_of(kind: str, decimal: str = ".,") -> frozenset[str]:
    """Return the words of one kind, in the languages that have one of these decimal marks."""
    lists = [words.get(kind, "") for words in LANGUAGES.values() if words["decimal"] in decimal]
    return frozenset(" ".join(lists).split())


def either(words: Iterable[str]) -> str:
    """Return a pattern for any of these words, which tries the longest first."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))


def decimal_mark_of(language: str) -> str:
    """Return the decimal mark of a language such as "de-AT", or "" if it is not known."""
    name, *regions = language.lower().replace("_", "-").split("-")
    words = LANGUAGES.get(name, {})
    if set(regions) & set(words.get("point_in", "").split()):
        return "."
    if not words:
        return "," if name in read_toml("cldr.toml")["decimal_comma"].split() else ""
    mark: str = words["decimal"]
    return mark


MONTHS = {
    name: number
    for words in LANGUAGES.values()
    for number, names in enumerate(words.get("months", ()), 1)
    for name in names.split()
}
SCALES = {
    name: int(power)
    for words in LANGUAGES.values()
    for power, names in words.get("scales", {}).items()
    for name in names.split()
}


def any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])", re.MULTILINE)


def wording(key: str) -> re.Pattern[str]:
    """Compile one list of `accounts.toml`."""
    return any_of(read_toml("accounts.toml")[key])

"""The words of `numbers.toml`. Tables seldom declare a language, so most are pooled."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = tomllib.loads(Path(__file__).with_name("numbers.toml").read_text("utf-8"))


def words_of(kind: str, decimal: str = ".,") -> frozenset[str]:
    """Return the words of one kind, in the languages that have one of these decimal marks."""
    lists = [words[kind] for words in LANGUAGES.values() if words["decimal"] in decimal]
    return frozenset(" ".join(lists).split())


def decimal_mark_of(language: str) -> str:
    """Return the decimal mark of a language such as "de-AT", or "" if it is not known."""
    name, *regions = language.lower().replace("_", "-").split("-")
    words = LANGUAGES.get(name, {})
    if set(regions) & set(words.get("point_in", "").split()):
        return "."
    mark: str = words.get("decimal", "")
    return mark


MONTHS = {
    name: number
    for words in LANGUAGES.values()
    for number, names in enumerate(words["months"], 1)
    for name in names.split()
}
SCALES = {
    name: int(power)
    for words in LANGUAGES.values()
    for power, names in words["scales"].items()
    for name in names.split()
}


@cache
def accounts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("accounts.toml").read_text("utf-8"))


def any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])", re.MULTILINE)


def wording(key: str) -> re.Pattern[str]:
    """Compile one list of `accounts.toml`."""
    return any_of(accounts()[key])

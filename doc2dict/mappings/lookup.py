"""Tell which rules a title could match, far more quickly than by trying their patterns."""

from __future__ import annotations

import re
from functools import lru_cache

from doc2dict.mappings.rules import Rule
from doc2dict.patterns import lazy

ESCAPES_AND_SETS = lazy(r"\\(?:[xuU][\da-fA-F]+|N\{.*?\}|.)|\[\^?\]?(?:\\.|[^]\\])*\]", re.S)
INNER_GROUP = lazy(r"\([^()]*\)")
OPTIONAL_START = lazy(r"^\(\?:([a-z ]+)\)\?")
PLAIN_START = lazy(r"\^?([A-Za-z])(?![?*{])")
PLAIN_WORD = lazy(r"[A-Za-z]+(?![?*{])")


@lru_cache(maxsize=64)
def by_first_letter(rules: tuple[Rule, ...]) -> dict[str, list[tuple[str, Rule]]]:
    """Return the rules for a title by its first letter, or by "" for any other letter.

    Each comes with a word that the title must contain, which may be "".
    """
    firsts = {rule: first_letters(rule.pattern.pattern) for rule in rules}
    pairs = [(keyword_of(rule.pattern.pattern), rule) for rule in rules]
    return {
        letter: [(word, rule) for word, rule in pairs if letter in firsts[rule] or not firsts[rule]]
        for letter in ["", *set().union(*firsts.values())]
    }


def branches_of(regex: str) -> list[str]:
    """Return a pattern's outermost alternatives, with a dot for each group, set and escape."""
    outside, count = ESCAPES_AND_SETS.sub(".", regex), 1
    while count:
        outside, count = INNER_GROUP.subn(".", outside)
    return outside.split("|")


def first_letters(regex: str) -> set[str]:
    """Return the letters that a match can begin with, or none if that is not plain to see."""
    starts = [PLAIN_START.match(x) for x in branches_of(OPTIONAL_START.sub(r"\1|", regex))]
    return {start[1].lower() for start in starts if start} if all(starts) else set()


def keyword_of(regex: str) -> str:
    branch, *others = branches_of(regex)
    words: list[str] = [] if others or "#" in branch else PLAIN_WORD.findall(branch)
    return max(words, key=len, default="").lower()

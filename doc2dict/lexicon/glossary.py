"""Reduce a statement's label, in any language, to its concepts, and match those with a line.

"Summe kurzfristige Vermögenswerte" and "Total current assets" are both {total, current, assets}.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

from doc2dict.lexicon.languages import read_toml
from doc2dict.lexicon.translation import UNSPACED, folded

Concepts = frozenset[str]
UNKNOWN = "?"  # the concept of any word that the glossary lacks
LINES = read_toml("lines.toml")
BRACKETED = frozenset(LINES["bracketed"].split())
TELLING = ("assets", "liabilities", "equity", "profit", "cash", "revenue", "tax", "total")
FEWEST_TELLING = 3  # of those concepts, to take a text for another language than English

_NO_LETTERS = re.compile(r"(?:[^\w¢]|[\d_])+")
_GAP = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_WORD = re.compile(f"[^ {UNSPACED}]{{4}}|[{UNSPACED}]{{2}}")  # shorter ones are mostly particles


def _letters(text: str) -> str:
    text = _NO_LETTERS.sub(" ", folded(text)).strip()
    return text if text.isascii() else _GAP.sub("", text)


@cache
def _phrases(language: str, keys: tuple[str, ...] = ()) -> dict[str, list[str]]:
    return {
        _letters(phrase): key.strip("-").split()
        for key, phrases in read_toml("glossary.toml")[language].items()
        if not keys or key in keys
        for phrase in phrases.split(", ")
    }


def language_of(labels: set[str]) -> str:
    """Return the language other than English in which most of these labels are, or else "en"."""
    text = _letters(" ".join(labels))
    english = _phrases("en")

    def count(language: str) -> int:
        own = _phrases(language, TELLING).items()
        told = [(one, key) for one, key in own if _WORD.search(one) and one not in english]
        return len({key[0] for one, key in told if one in text})

    best = max(read_toml("glossary.toml"), key=count)
    return best if count(best) >= FEWEST_TELLING else "en"


@cache
def _scanner(language: str) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    phrases = _phrases("en") | _phrases(language)
    by_initial: dict[str, list[str]] = {}  # which spares the search most of the phrases
    for phrase in sorted(phrases, key=len, reverse=True):
        size = len(phrase) if phrase < "\u0e00" else 5
        starts, ends = r"(?<!\S.)" * (size <= 4), r"(?!\S)" * (size <= 3)
        by_initial.setdefault(phrase[0], []).append(starts + phrase[1:] + ends)
    choice = "|".join(f"{initial}(?:{'|'.join(rest)})" for initial, rest in by_initial.items())
    return re.compile(rf"({choice})(?:[^ {UNSPACED}]{{1,4}}(?!\S))?"), phrases


@lru_cache(maxsize=8192)
def concepts_of(label: str, language: str) -> Concepts:
    """A loss is a kind of profit, and "loss" stays only if any profit is in brackets."""
    pattern, phrases = _scanner(language)
    pieces = pattern.split(_letters(_BRACKETS.sub(" ", _BRACKETS.sub(" ", label))))
    found = {concept for phrase in pieces[1::2] for concept in phrases[phrase]}
    if _WORD.search(" ".join(pieces[::2])):
        found.add(UNKNOWN)
    is_profit = not found.isdisjoint(("profit", "income")) or "loss" not in found
    for phrase in pattern.findall(_letters(" ".join(_BRACKETS.findall(label)))):
        found |= BRACKETED.intersection(phrases[phrase])
    if "loss" in found:
        found = (found - {"loss"} if is_profit and found & {"profit", "income"} else found) | {
            "profit"
        }
    if found >= {"per", "stock"}:
        found.add("each")
    found -= {"per", "stock"}
    return frozenset(found)


class Pattern(NamedTuple):
    needed: list[Concepts]  # one of each
    allowed: Concepts | None  # None for anything
    barred: Concepts


@cache
def _pattern(text: str) -> Pattern:
    plain, _, optional = text.partition("[")
    needed = [frozenset(word.split("|")) for word in plain.split() if word[0] not in "-*"]
    allowed = frozenset(optional.rstrip("]").split()).union(*needed, ["loss"])
    barred = frozenset(word[1:] for word in plain.split() if word[0] == "-")
    return Pattern(needed, None if "*" in text else allowed, barred)


@lru_cache(maxsize=8192)
def names_of(concepts: Concepts, section: str = "lines") -> dict[str, int]:
    """Return the lines, or the titles, that these concepts may be. The surest has rank 0."""
    ranks: dict[str, int] = {}
    for name, patterns in LINES[section].items():
        for rank, (needed, allowed, barred) in enumerate(map(_pattern, patterns)):
            if concepts.isdisjoint(needed[0]) or (allowed and not concepts <= allowed):
                continue
            if concepts.isdisjoint(barred) and all(concepts & choice for choice in needed):
                ranks.setdefault(name, rank)
    return ranks

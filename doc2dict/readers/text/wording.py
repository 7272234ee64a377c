"""What the words of a row say about where it begins and ends."""

from __future__ import annotations

import re

import cython

from doc2dict.layout.words import is_unspaced_script

BULLET = r"[-*+•·●▪◦–]|--|o(?=  | [A-Z])|[\[|/][ _xX]{1,3}[\]|/]"
NUMBER = r"\d\d?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}"
LIST_MARKER = re.compile(rf"(?:{BULLET}|\(?(?:{NUMBER})\)|(?:\d{{1,3}}|[a-z])\.) +(?=\S)")
# Whatever may hang in the margin of a paragraph: also "10.5C", "IV." and "(3)(a)".
MARKER = re.compile(
    rf"(?:{BULLET}|(?:\(?(?:{NUMBER})\))+|(?:{NUMBER})\.|\*{{1,3}}|[A-Za-z]+:(?=  )"
    r"|\*?\d{1,3}(?:\.\d{1,3})+\.?[A-Za-z]?(?:\(\w{1,4}\))*\*?|\d{1,3}(?:\(\w{1,4}\))*(?=  )"
    r") +(?=[^\s$])"
)
# "Item 7A.", "Section 1.01", "NOTE 3 -" or "PART II:", before a title.
LABEL = re.compile(
    r"[A-Z][A-Za-z]{2,9}\.? {1,3}(?:\d{1,3}(?:\.\d{1,3})*[A-Za-z]?|[IVX]{1,5})(?: ?\(\w\))?"
    r"(?:[.:]| *--?| (?= )|(?<=\.\d\d)) *(?=[A-Z(\[]|$)"
)
NOTHING_TO_REPORT = re.compile(r"(?:none|n/a|(?:not |in)applicable|omitted)\.?", re.IGNORECASE)
CONNECTORS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to"}
    | {"with", "&", "about", "under", "upon", "per", "before", "after", "into"}
)


def is_titled(text: str) -> bool:
    """Is it in capitals, or in title case?"""
    start: cython.Py_ssize_t = 0
    while start < len(text):  # prose shows within a few words, so the rest is never split
        end: cython.Py_ssize_t = text.find(" ", start)
        end = len(text) if end < 0 else end
        if end - start > 3 and text[start].islower() and text[start:end] not in CONNECTORS:
            return False
        start = end + 1
    return not text[0].islower()


def is_unfinished(text: str) -> bool:
    """Does it end in a way that no sentence or title does?"""
    last: str = text[text.rfind(" ") + 1 :]
    if last.endswith((",", "-")):
        return not last.endswith("--")
    return last != "A" and last.lower() in CONNECTORS  # but "Exhibit A" is finished


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"')]”’").endswith((".", ":", ";", "?", "!", "。"))


def join_rows(texts: list[str], hyphen: str = "-") -> str:
    """Join wrapped rows, and put `hyphen` where a row broke at one between letters."""
    if len(texts) == 1 and "  " not in texts[0]:
        return texts[0]
    pieces: list[str] = []
    before: str = ""
    for text in texts:
        if before and not _runs_on(before, text):
            pieces.append(" ")
        elif before.endswith("-") and before[-2].isalpha() and text[0].isalpha():
            pieces[-1] = before[:-1] + hyphen
        pieces.append(text)
        before = text
    joined: str = "".join(pieces)
    parts: list[str] = joined.split("  ")
    return joined if len(parts) == 1 else " ".join([part.strip() for part in parts if part])


def _runs_on(before: str, after: str) -> bool:
    if before[-1] == "-":
        return before[-2:-1].isalnum() and not after.startswith(("and ", "or ", "to "))
    return is_unspaced_script(before[-1]) and is_unspaced_script(after[0])

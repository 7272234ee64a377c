"""Read a selector into steps, each of which says what one element must be."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

# https://www.w3.org/TR/selectors-4/#specificity-rules, as one number.
ID, CLASS = 1 << 20, 1 << 10
MOST_BRACKETS = 6  # within each other
COMBINATORS = (" ", ">", "+", "~")
MARKERS = (":before", "::before", "::marker")
OTHER_ELEMENTS = ("::", ":after", ":first-line", ":first-letter")

_NAME = r"(?:[-\w\x80-\U0010ffff]++|\\[0-9a-fA-F]{1,6}\s?|\\.)++"
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_BRACKETS = r"(?!)"
for _ in range(MOST_BRACKETS):
    _BRACKETS = rf"""\((?:[^()"'\\]++|\\.|{_STRING}|{_BRACKETS})*+\)"""
_PART = re.compile(
    rf"[.#]?{_NAME}|\s*[>+~,]\s*|\s+|::?{_NAME}(?:{_BRACKETS})?|\[(?:{_STRING}|[^]])*+]|.", re.ASCII
)
_KEY = re.compile(rf"[.#]?(?!-?\d){_NAME}", re.ASCII)
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))", re.DOTALL)
_ATTRIBUTE = re.compile(r"\[\s*([-\w]+)\s*[]=~^$*]")
# The states of a page in use are no part of the document.
_IN_USE = re.compile(r"(?i)(?<!\\):(?:hover|focus(?:-\w+)?|active|visited|target)(?![-\w])")


class Compound(NamedTuple):
    """What one element must be, and how it stands to the element of the step before."""

    combinator: str
    tag: str
    classes: tuple[str, ...]
    id: str
    is_first: bool  # among its siblings
    attribute: str  # one that it must have
    query: str  # all of it for Lexbor, if it asks for more than the above


class Selector(NamedTuple):
    compounds: list[Compound]  # outermost first
    specificity: int
    is_marker: bool  # it is for what stands before the element


@lru_cache(maxsize=4096)  # sites share their frameworks, and a site's pages their sheets
def read_selector(text: str, ignores_case: bool) -> Selector | None:
    """Return None for one that can match no element."""
    parts = _split(text)
    specificity = _specificity(parts)
    if is_marker := text.endswith(MARKERS):
        parts[-1] = "*"
    compounds, start, combinator = [], 0, " "
    for at, part in enumerate([*parts, " "]):
        if part in COMBINATORS:
            compound = _compound(combinator, tuple(parts[start:at]), ignores_case)
            if compound is None:
                return None
            compounds.append(compound)
            start, combinator = at + 1, part
    return Selector(compounds, specificity, is_marker)


@lru_cache(maxsize=4096)
def _compound(combinator: str, parts: tuple[str, ...], ignores_case: bool) -> Compound | None:
    tag = identifier = attribute = query = ""
    classes: tuple[str, ...] = ()
    for part in parts:
        key = "html" if part == ":root" else part
        if part.startswith((":is(", ":where(")):
            key = part[part.find("(") + 1 : -1].strip()
        if _KEY.fullmatch(key):
            name = _ESCAPE.sub(_unescape, key) if "\\" in key else key
            name = name.lower() if ignores_case or key[0] not in ".#" else name
            if key[0] == ".":
                classes += (name[1:],)
            elif key[0] == "#":
                identifier = name[1:]
            else:
                tag = name
        elif part.startswith(OTHER_ELEMENTS) or _IN_USE.match(part):
            return None
        elif part not in ("*", ":first-child"):
            query = "*"
            attribute = named[1].lower() if (named := _ATTRIBUTE.match(part)) else attribute
    if query or (identifier and classes):
        query = _IN_USE.sub(":not(*)", "".join([part for part in parts if part != "*"]))
        query = re.sub(r":lang\(([^(),]+)\)", r":is([lang|=\1 i],[lang|=\1 i] *)", query)
    is_first = ":first-child" in parts
    compound = Compound(combinator, tag, classes, identifier, is_first, attribute, query)
    return compound if parts else None


def _split(text: str) -> list[str]:
    """Return the simple selectors, and the combinators and commas as one character each."""
    return [part.strip() or " " for part in _PART.findall(text.strip())]


def _unescape(escape: re.Match[str]) -> str:
    return escape[2] or chr(min(int(escape[1], 16), 0x10FFFF))


def _specificity(parts: list[str]) -> int:
    """Of a list, that of the most specific."""
    most = total = 0
    for part in parts:
        first = part[0]
        if first == ":" and part.startswith((":is(", ":not(", ":has(")):
            total += _specificity(_split(part[part.find("(") + 1 : -1]))
        elif first in ".[:":
            total += 0 if part.startswith(":where(") else CLASS
        elif first == ",":
            most, total = max(most, total), 0
        elif first not in " >+~*":
            total += ID if first == "#" else 1
    return max(most, total)

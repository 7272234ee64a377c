"""Read a selector into steps, each of which says what one element must be."""

from __future__ import annotations

import re
from functools import lru_cache

import cython

# https://www.w3.org/TR/selectors-4/#specificity-rules, as one number.
ID, CLASS = 1 << 20, 1 << 10
MOST_BRACKETS = 6  # within each other
COMBINATORS = {" ", ">", "+", "~"}
MARKERS = (":before", "::before", "::marker")
OTHER_ELEMENTS = ("::", ":after", ":first-line", ":first-letter")

# Letters, digits, "-", "_" and all past ASCII. Said by what it leaves out, it compiles far sooner.
_NAME = r"(?:[^\x00-,./:-@\[-^`{-\x7f]++|\\[0-9a-fA-F]{1,6}\s?|\\.)++"
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_BRACKETS = r"(?!)"
for _ in range(MOST_BRACKETS):
    _BRACKETS = rf"""\((?:[^()"'\\]++|\\.|{_STRING}|{_BRACKETS})*+\)"""
_PART = re.compile(
    rf"[.#]?{_NAME}|\s*[>+~,]\s*|\s+|::?{_NAME}(?:{_BRACKETS})?|\[(?:{_STRING}|[^]])*+]|.", re.ASCII
)
_KEY = re.compile(rf"[.#]?(?!-?\d){_NAME}", re.ASCII)
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\[([-\w]+)(?:[~|^$*]?=["']?([-\w/.:]*)[^]\\]*)?]""")
_TAGS = re.compile(r"\s*[a-z][a-z0-9]*+\s*+(?:,\s*[a-z][a-z0-9]*+\s*+)+")
_LANGUAGE = re.compile(r":lang\(([^(),]+)\)")
# The states of a page in use are no part of the document.
_IN_USE = re.compile(r"(?i)(?<!\\):(?:hover|focus(?:-\w+)?|active|visited|target)(?![-\w])")


@cython.no_gc
@cython.cclass
class Compound:
    """What one element must be, and how it stands to the element of the step before."""

    def __init__(self, combinator: str) -> None:
        self.combinator = combinator
        self.text = combinator  # as written
        self.id = ""
        self.tags: list[str] = []  # it must have one of them, if there are any
        self.classes: list[str] = []
        self.is_first = self.is_last = False  # among its siblings
        self.attribute = self.value = ""  # one that it must have, and a part of its value
        self.is_plain = True  # it asks for no more than that, so Lexbor need not be asked

    def read(self, part: str, ignores_case: bool) -> bool:
        """Add a simple selector, and return False if no element can match it."""
        self.text += part
        if part[0] == ":":
            if part.startswith(OTHER_ELEMENTS) or _IN_USE.match(part):
                return False
            if part in (":first-child", ":last-child"):
                self.is_first |= part == ":first-child"
                self.is_last |= part == ":last-child"
                return True
            is_group = part.startswith((":is(", ":where("))
            part = part[part.find("(") + 1 : -1] if is_group else "html" if part == ":root" else ":"
        if _end_of_key(part, 0) == len(part) > 0 or _KEY.fullmatch(part):
            name = _ESCAPE.sub(_unescape, part) if "\\" in part else part
            name = name.lower() if ignores_case or part[0] not in ".#" else name
            if part[0] == ".":
                self.classes.append(name[1:])
            elif part[0] == "#":
                self.id = name[1:]
            else:
                self.is_plain &= not self.tags
                self.tags = [name]
        elif not self.tags and _TAGS.fullmatch(part):
            self.tags = sorted(set(part.replace(",", " ").split()))
        elif named := _ATTRIBUTE.fullmatch(part):
            self.is_plain &= not self.attribute and named[2] is None
            self.attribute, self.value = named[1].lower(), (named[2] or "").lower()
        elif part != "*":
            self.is_plain = False
        self.is_plain &= not (self.id and self.classes)  # it is filed under only one of them
        return True

    def query(self) -> str:
        """Return it as Lexbor understands it."""
        query = _IN_USE.sub(":not(*)", self.text[1:])
        return _LANGUAGE.sub(r":is([lang|=\1 i],[lang|=\1 i] *)", query)


@lru_cache(maxsize=4096)  # sites share their frameworks, and a site's pages their sheets
def read_selector(text: str, ignores_case: bool) -> tuple[list[Compound], int, bool] | None:
    """Return the compounds, the specificity, and whether it is for what stands before the element.

    Return None for a selector that can match no element.
    """
    parts = _split(text)
    specificity = _specificity(parts)
    is_marker = text.endswith(MARKERS)
    if is_marker:
        parts[-1:] = ["*"] if len(parts) == 1 or parts[-2] in COMBINATORS else []
    compound = Compound(" ")
    compounds = [compound]
    for part in parts:
        if part not in COMBINATORS:
            if not compound.read(part, ignores_case):
                return None
        elif len(compound.text) == 1:
            return None
        else:
            compound = Compound(part)
            compounds.append(compound)
    return (compounds, specificity, is_marker) if len(compound.text) > 1 else None


@cython.cfunc
def _split(text: str) -> list[str]:
    """Return the simple selectors, and the combinators and commas as one character each."""
    parts: list[str] = []
    text = text.strip()
    at: cython.Py_ssize_t = 0
    while at < len(text):
        end: cython.Py_ssize_t = _end_of_key(text, at)
        if end > at:
            parts.append(text[at:end])
        elif text[at] == " " and _end_of_key(text, at + 1) > at + 1:
            parts.append(" ")
        else:
            found = _PART.match(text, at)
            end = found.end() if found else at
            parts.append(text[at:end].strip() or " ")
        at = max(end, at + 1)
    return parts


@cython.cfunc
def _end_of_key(text: str, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Pass a tag, a class or an id that is plainly written, far sooner than a pattern does."""
    at: cython.Py_ssize_t = start + (start < len(text) and text[start] in ".#")
    if at == len(text) or not "a" <= text[at] <= "z":
        return start
    char: cython.Py_UCS4
    for char in text[at:]:
        if not ("a" <= char <= "z" or "A" <= char <= "Z" or char in "-_0123456789"):
            return start if char == "\\" or char > "~" else at
        at += 1
    return at


def _unescape(escape: re.Match[str]) -> str:
    return escape[2] or chr(min(int(escape[1], 16), 0x10FFFF))


@cython.cfunc
def _specificity(parts: list[str]) -> cython.longlong:
    """Of a list, that of the most specific."""
    most: cython.longlong = 0
    total: cython.longlong = 0
    for part in parts:
        first: cython.Py_UCS4 = part[0]
        if first == ":" and part.startswith((":is(", ":not(", ":has(")):
            total += _specificity(_split(part[part.find("(") + 1 : -1]))
        elif first in ".[:":
            total += 0 if part.startswith(":where(") else CLASS
        elif first == ",":
            most, total = max(most, total), 0
        elif first not in " >+~*":
            total += ID if first == "#" else 1
    return max(most, total)

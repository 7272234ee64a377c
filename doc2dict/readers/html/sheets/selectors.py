# cython: boundscheck=False
"""Read a selector into steps, each of which says what one element must be."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

import cython

from doc2dict.patterns import lazy
from doc2dict.readers.html.sheets.conditions import MOST_BRACKETS

# https://www.w3.org/TR/selectors-4/#specificity-rules, as one number.
ID, CLASS = 1 << 20, 1 << 10
COMBINATORS = {" ", ">", "+", "~"}
MARKERS = (":before", "::before", "::marker")
OTHER_ELEMENTS = ("::", ":after", ":first-line", ":first-letter")

# Letters, digits, "-", "_" and all past ASCII. Said by what it leaves out, it compiles far sooner.
_NAME = r"(?>(?:[^\x00-,./:-@\[-^`{-\x7f]++|\\[0-9a-fA-F]{1,6}\s?|\\.)+)"
_STRING = r""""(?>(?:[^"\\]|\\.)*)"|'(?>(?:[^'\\]|\\.)*)'"""
_BRACKETS = r"(?!)"
for _ in range(MOST_BRACKETS):
    _BRACKETS = rf"""\((?>(?:[^()"'\\]++|\\.|{_STRING}|{_BRACKETS})*)\)"""
_PART = lazy(
    rf"[.#]?{_NAME}|\s*[>+~,]\s*|\s+|::?{_NAME}(?:{_BRACKETS})?|\[(?>(?:{_STRING}|[^]])*)]|.",
    re.ASCII,
)
_KEY = lazy(rf"[.#]?(?!-?\d){_NAME}", re.ASCII)
_ESCAPE = lazy(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))", re.DOTALL)
_ATTRIBUTE = lazy(
    r"""\[([a-z][-a-z0-9_]*)(?:([~^$*]?=)(?:(["'])([^"'\\\n]+)\3|([a-zA-Z][-\w]*)))?]""", re.ASCII
)
# https://html.spec.whatwg.org/#case-sensitivity-of-selectors, for the elements that show.
CASELESS = ("type", "dir", "lang", "rel", "target", "align", "valign", "color", "face", "scope")
_LANGUAGE = lazy(r":lang\(([^(),]+)\)")
# The states of a page in use are no part of the document.
_IN_USE = lazy(r"(?i)(?<!\\):(?:hover|focus(?:-\w+)?|active|visited|target)(?![-\w])")


@cython.no_gc
@cython.cclass
class Compound:
    """What one element must be, and how it stands to the element of the step before."""

    def __init__(self, combinator: str, ignores_case: bool) -> None:
        self.combinator, self.ignores_case = combinator, ignores_case
        self.text = combinator  # as written
        self.tag = self.id = ""
        self.classes: tuple[str, ...] = ()
        # Each is a sign or a pseudo-class, an attribute's name, and a value or some compounds.
        self.conditions: tuple[tuple[str, str, Any], ...] = ()
        self.is_plain = True  # it asks for no more than that, so Lexbor need not be asked

    def read(self, part: str) -> bool:
        """Add a simple selector, and return False if no element can match it."""
        self.text += part
        part = "html" if part == ":root" else part
        if _end_of_key(part, 0) == len(part) or _KEY.fullmatch(part):
            name = _ESCAPE.sub(_unescape, part) if "\\" in part else part
            name = name.lower() if self.ignores_case or part[0] not in ".#" else name
            if part[0] == ".":
                self.classes += (name[1:],)
            elif part[0] == "#":
                self.is_plain &= not self.id
                self.id = name[1:]
            else:
                self.tag = name
        elif part in (":first-child", ":last-child"):
            self.conditions += ((part, "", None),)
        elif part.startswith((":is(", ":where(", ":not(")):
            return self._read_group(part)
        elif part.startswith(OTHER_ELEMENTS) or _IN_USE.match(part):
            return False
        elif named := _ATTRIBUTE.fullmatch(part):
            self.conditions += ((named[2] or "", named[1], named[4] or named[5]),)
        elif part != "*":
            self.is_plain = False
        return True

    def _read_group(self, part: str) -> bool:
        """The compounds in the brackets say what they can, where Lexbor has the last word."""
        choices = [Compound(" ", self.ignores_case)]
        last: Compound = choices[0]
        is_plain: cython.bint = True
        for piece in _split(part[part.find("(") + 1 : -1]):
            if piece == ",":
                choices.append(last := Compound(" ", self.ignores_case))
            elif piece in COMBINATORS:
                last = choices[-1] = Compound(" ", self.ignores_case)
                is_plain = False
            else:
                is_plain &= last.read(piece) and last.is_plain
        for last in choices:
            is_plain &= len(last.text) > 1
        self.is_plain &= is_plain
        if part.startswith(":not"):
            self.conditions += ((":not", "", choices),) if is_plain else ()
        elif len(choices) == 1 and not ((self.id and last.id) or (self.tag and last.tag)):
            self.tag, self.id = self.tag or last.tag, self.id or last.id  # to be filed under
            self.classes += last.classes
            self.conditions += last.conditions
        else:
            self.conditions += ((":is", "", choices),)
        return True

    def admits(self, node: Any, tag: str, attributes: dict[str, Any]) -> bool:
        """Has an element its names, and does it meet its conditions?"""
        if self.tag and self.tag != tag:
            return False
        if self.id and self.id != _folded(attributes.get("id"), self.ignores_case):
            return False
        for name in self.classes:
            if not _compare("~=", _folded(attributes.get("class"), self.ignores_case), name):
                return False
        return self.meets(node, tag, attributes)

    def meets(self, node: Any, tag: str, attributes: dict[str, Any]) -> bool:
        holds: cython.bint
        for sign, name, wanted in self.conditions:
            if name:
                holds = name in attributes
                if holds and sign:
                    is_caseless: cython.bint = name in CASELESS
                    value = _folded(attributes[name], is_caseless)
                    holds = _compare(sign, value, _folded(wanted, is_caseless))
            elif wanted is None:
                holds = _is_at_end(node, sign == ":last-child")
            else:
                choices: list[Compound] = wanted
                admitted = True in [choice.admits(node, tag, attributes) for choice in choices]
                holds = admitted == (sign == ":is")
            if not holds:
                return False
        return True

    def query(self) -> str:
        """Return it as Lexbor understands it."""
        query = _IN_USE.sub(":not(*)", self.text[1:])
        return _LANGUAGE.sub(r":is([lang|=\1 i],[lang|=\1 i] *)", query)


@cython.cfunc
def _folded(value: str | None, ignores_case: cython.bint) -> str:
    return "" if value is None else value.lower() if ignores_case else value


@cython.cfunc
def _compare(sign: str, value: str, wanted: str) -> cython.bint:
    if wanted not in value:
        return False
    if sign == "~=":
        return wanted in value.split()
    starts: cython.bint = sign in ("*=", "$=") or value.startswith(wanted)
    return starts and (sign != "$=" or value.endswith(wanted)) and (sign != "=" or value == wanted)


@cython.cfunc
def _is_at_end(node: Any, is_last: cython.bint) -> cython.bint:
    while (node := node.next if is_last else node.prev) is not None:
        if node.is_element_node:
            return False
    return True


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
    compound = Compound(" ", ignores_case)
    compounds = [compound]
    for part in parts:
        if part not in COMBINATORS:
            if not compound.read(part):
                return None
        elif len(compound.text) == 1:
            return None
        else:
            compound = Compound(part, ignores_case)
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
@cython.wraparound(False)
def _end_of_key(text: str, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Pass a tag, a class or an id that is plainly written, far sooner than a pattern does."""
    at: cython.Py_ssize_t = start + (start < len(text) and text[start] in ".#")
    if at == len(text) or not ("a" <= text[at] <= "z" or "A" <= text[at] <= "Z"):
        return start
    while at < len(text):
        char: cython.Py_UCS4 = text[at]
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

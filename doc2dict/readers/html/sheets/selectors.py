"""Read a selector into the names that an element and its ancestors must have.

A key is a tag, a ".class" or an "#id". A plain selector asks for nothing else, and what the others
ask beyond their keys is left to Lexbor.
"""

from __future__ import annotations

import re

import cython

from doc2dict.readers.html.css import PROPERTIES, read_declaration
from doc2dict.readers.html.sheets.rules import Rule, find_outside, split_selectors

# https://www.w3.org/TR/selectors-4/#specificity-rules, as one number.
ID = cython.declare(cython.longlong, 1 << 20)
CLASS = cython.declare(cython.longlong, 1 << 10)
MOST_BRACKETS = 16
# The states of a page in use are no part of the document.
_STATES = r":(?:hover|focus|focus-within|focus-visible|active|visited|target)(?![-\w])"
_IN_USE = re.compile(rf"(?<!\\){_STATES}", re.IGNORECASE)
# A browser drops a whole rule for one of these, which is how sheets tell browsers apart.
_OF_OTHER_BROWSERS = re.compile(r":-(?:ms|moz|o)-")
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))", re.DOTALL)
_ATTRIBUTE = re.compile(r"\[\s*([-\w]+)\s*[]=~^$*]")
MARKERS = (":before", "::before", "::marker")
OTHER_ELEMENTS = (":after", ":first-line", ":first-letter")


class Step:
    """What one element must have, and whether the next must be its very parent."""

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.language = ""
        self.is_child = False


class Selector:
    """One selector of a rule. It is of no use if it ends up with no `declarations`."""

    def __init__(self, text: str, rule: Rule, ignores_case: cython.bint) -> None:
        self.text = text
        self.steps: list[Step] = []  # from the element itself outwards
        self.is_plain = True
        self.has_siblings = False
        self.attribute = ""  # one that the element itself must have
        self.is_marker = text.endswith(MARKERS)  # it is for what stands before the element
        self.tries = 0
        self.found: set[int] | None = None  # every element that it matches, once that is known
        self.declarations = _of_marker(rule.body) if self.is_marker else _useful(rule)
        if text.count("(") > MOST_BRACKETS:
            self.declarations = ""
        if not self.declarations:
            return
        parts = _split(text)
        self.rank = (rule.layer, _specificity(parts), rule.order)
        if self.is_marker:
            parts[-1:] = ["*"] if len(parts) == 1 or parts[-2] in " >+~" else []
        self._read(parts, ignores_case)
        if not rule.is_certain:
            self.doubt()
        if not self.is_plain and self.declarations:
            self.text = _IN_USE.sub(":not(*)", "".join(parts))

    def doubt(self) -> None:
        """Keep only what shows text."""
        showing = [piece + ";" for piece in self.declarations.split(";") if _shows(piece)]
        self.declarations = "".join(showing)

    def _read(self, parts: list[str], ignores_case: cython.bint) -> None:
        step = Step()
        for part in parts:
            first: cython.Py_UCS4 = part[0]
            if first in " >+~":
                self.attribute = ""
                if first in "+~":  # a sibling is no ancestor, but it has the same ones
                    self.is_plain, self.has_siblings = False, True
                    step.keys.clear()
                    step.language = ""
                else:
                    self.steps.append(step)
                    step = Step()
                    step.is_child = first == ">"
            elif first == ":":
                self._read_pseudo(part, step, ignores_case)
            elif first == "[":
                match = _ATTRIBUTE.match(part)
                self.is_plain, self.attribute = False, match[1].lower() if match else ""
            elif _is_key(part):
                step.keys.append(_key(part, ignores_case))
            elif part != "*":
                self.is_plain = False
        self.steps.append(step)
        self.steps.reverse()
        if not parts or parts[0] in " >+~" or parts[-1] in " >+~":
            self.declarations = ""

    def _read_pseudo(self, part: str, step: Step, ignores_case: cython.bint) -> None:
        name, _, inside = part.partition("(")
        name, inside = name.lower(), inside[:-1].strip()
        if name == ":root":
            step.keys.append("html")
        elif name == ":lang" and "," not in inside:
            step.language = inside.strip("\"'").lower() + "-"
        elif name[1:2] == ":" or name in OTHER_ELEMENTS or _IN_USE.match(name):
            self.declarations = ""
        elif name in (":is", ":where") and inside and _is_one_key(inside):
            step.keys.append(_key(inside, ignores_case))
        else:
            self.is_plain = False


def first_missing(text: str, seen: set[str], ignores_case: cython.bint) -> str:
    """Return a key that a selector needs and that is not among those seen, or else ""."""
    start: cython.Py_ssize_t = 0
    while start < len(text):
        end: cython.Py_ssize_t = _end_of_part(text, start)
        if text[start] not in " >+~:[*":
            part = text[start:end]
            if _is_key(part) and (key := _key(part, ignores_case)) not in seen:
                return key
        start = end
    return ""


@cython.cfunc
def _split(text: str) -> list[str]:
    """Return the simple selectors, and the combinators as one character each."""
    parts: list[str] = []
    start: cython.Py_ssize_t = 0
    while start < len(text):
        end: cython.Py_ssize_t = _end_of_part(text, start)
        parts.append(text[start:end].strip() or " ")
        start = end
    return parts


@cython.cfunc
def _end_of_part(text: str, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    length: cython.Py_ssize_t = len(text)
    first: cython.Py_UCS4 = text[at]
    if first <= " " or first in ">+~":
        while at < length and text[at] <= " ":
            at += 1
        at += at < length and text[at] in ">+~"
        while at < length and text[at] <= " ":
            at += 1
        return at
    if first == "[":
        return _end_of_bracket(text, at)
    at += first != "\\"
    at += first == ":" and at < length and text[at] == ":"
    while at < length:
        char: cython.Py_UCS4 = text[at]
        if char == "\\":
            escape = _ESCAPE.match(text, at) if text[at + 1 : at + 2].isalnum() else None
            at = escape.end() if escape else at + 2
        elif _is_in_name(char):
            at += 1
        else:
            return _end_of_bracket(text, at) if char == "(" else at
    return length


@cython.cfunc
def _end_of_bracket(text: str, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    at = find_outside(text, at + 1, True)
    while at < len(text) and text[at] == ",":
        at = find_outside(text, at + 1, True)
    return min(at + 1, len(text))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_in_name(char: cython.Py_UCS4) -> cython.bint:
    return (
        "a" <= char <= "z" or char in "-_" or "0" <= char <= "9" or "A" <= char <= "Z" or char > "~"
    )


@cython.cfunc
def _is_key(part: str) -> cython.bint:
    """Is it a well-formed tag, class or id?"""
    at: cython.Py_ssize_t = part[0] in ".#"
    if at == len(part) or "0" <= part[at] <= "9":
        return False
    return _is_in_name(part[at]) or part[at] == "\\"


@cython.cfunc
def _is_one_key(text: str) -> cython.bint:
    return _is_key(text) and _end_of_part(text, 0) == len(text)


@cython.cfunc
def _key(part: str, ignores_case: cython.bint) -> str:
    if "\\" in part:
        part = _ESCAPE.sub(_unescape, part)
    return part.lower() if ignores_case or part[0] not in ".#" else part


def _unescape(escape: re.Match[str]) -> str:
    return escape[2] or chr(min(int(escape[1], 16), 0x10FFFF))


@cython.cfunc
def _specificity(parts: list[str]) -> cython.longlong:
    total: cython.longlong = 0
    for part in parts:
        first: cython.Py_UCS4 = part[0]
        if first == ":" and part.lower().startswith((":is(", ":not(", ":has(")):
            inside = split_selectors(part.partition("(")[2][:-1])
            total += max([0] + [_specificity(_split(selector)) for selector in inside])
        elif first in ".[:":
            total += 0 if first == ":" and part.lower().startswith(":where(") else CLASS
        elif first not in " >+~*":
            total += ID if first == "#" else 1
    return total


@cython.cfunc
def _useful(rule: Rule) -> str:
    """Return a rule's declarations of the properties that we read, each with its semicolon."""
    if rule.declarations is None:
        pieces = [] if _OF_OTHER_BROWSERS.search(rule.selectors) else _pieces(rule.body)
        rule.declarations = "".join([piece + ";" for piece in pieces if _name(piece) in PROPERTIES])
    return rule.declarations


@cython.cfunc
def _of_marker(body: str) -> str:
    """Return what a rule for ::before or ::marker says, as declarations of the element itself."""
    return "".join([f"before-{x};" for x in _pieces(body) if "before-" + _name(x) in PROPERTIES])


@cython.cfunc
def _pieces(body: str) -> list[str]:
    """Split declarations. One that leaves a bracket open would swallow the next rule's."""
    pieces: list[str] = []
    body += ";"
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t
    while (end := find_outside(body, start, False)) < len(body):
        piece = body[start:end]
        pieces.append((re.sub(r"(?s)/\*.*?\*/", "", piece) if "/*" in piece else piece).strip())
        start = end + 1
    return pieces


@cython.cfunc
def _name(declaration: str) -> str:
    return declaration[: declaration.find(":")].rstrip().lower()


@cython.cfunc
def _shows(declaration: str) -> cython.bint:
    values = read_declaration(declaration)
    return values.get("display", "none") != "none" or values.get("visible") is True

"""Cut style sheets into rules, without reading their selectors or declarations.

Only strings, comments, escapes and brackets matter to where a block ends:
https://www.w3.org/TR/css-syntax-3/#parsing. A full tokenizer takes a hundred times as long.
"""

from __future__ import annotations

import re
import sys

import cython

from doc2dict.readers.html.sheets.conditions import MAYBE, NO, YES, judge_media, judge_supports

LONGEST_SELECTOR = cython.declare(cython.int, 2000)  # characters: nesting can double it each time
MOST_NESTED = cython.declare(cython.int, 32)  # blocks
UNLAYERED = (sys.maxsize,)  # a layer's own rules come after those of the layers within it
_AT_RULE = re.compile(r"@([-\w]*)(.*)", re.DOTALL)
_IGNORED = re.compile(r"/\*.*?\*/|<!--|-->|<!\[CDATA\[|\]\]>", re.DOTALL)


@cython.no_gc
@cython.cclass
class Rule:
    """Selectors and their declarations, both as written."""

    def __init__(
        self, selectors: str, body: str, layer: tuple[int, ...], order: int, is_certain: bool
    ) -> None:
        self.selectors = selectors
        self.body = body
        self.layer = layer  # later layers sort later
        self.order = order
        self.is_certain = is_certain  # that the conditions around it hold
        self.declarations: str | None = None  # those of use, once they have been asked for


@cython.final
@cython.no_gc
@cython.cclass
class Scope:
    """What the blocks around a place in a sheet say of it."""

    selectors: str
    applies: cython.int  # NO, MAYBE or YES
    layer: tuple[int, ...]


@cython.final
@cython.cclass
class RuleReader:
    """Reads the sheets of one document, which share their layers, into a list of rules."""

    rules: list[Rule]
    layers: dict[tuple[tuple[int, ...], object], tuple[int, ...]]

    def __init__(self, rules: list[Rule]) -> None:
        self.rules, self.layers = rules, {}

    def read(self, css: str, applies: int) -> None:
        """Add the rules of a sheet, given whether its `media` attribute holds."""
        scope = _scope("", applies, UNLAYERED)
        outer: list[Scope] = []
        pending: cython.Py_ssize_t = 0  # where the declarations start that are in no rule yet
        start: cython.Py_ssize_t = 0  # of the statement
        while start <= len(css):
            end: cython.Py_ssize_t = find_outside(css, start, False)
            mark: cython.Py_UCS4 = css[end] if end < len(css) else "}"
            if mark == "{":
                self._add(scope, css, pending, start)
                outer.append(scope)
                if scope.applies == NO or len(outer) > MOST_NESTED:
                    scope = _scope("", NO, UNLAYERED)
                else:
                    scope = self._open(scope, _tidy(css[start:end]))
                pending = end + 1
            elif mark == "}":
                self._add(scope, css, pending, end)
                scope = outer.pop() if outer else scope
                pending = end + 1
            elif scope.applies != NO and not scope.selectors:
                keyword, names = _split_at_rule(_tidy(css[start:end]))
                for name in names.split(",") if keyword == "layer" else ():
                    self._layer(scope.layer, name.strip())
            start = end + 1

    @cython.cfunc
    def _add(
        self, scope: Scope, css: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> None:
        if start < end and scope.selectors and scope.applies != NO:
            order, is_certain = len(self.rules), scope.applies == YES
            self.rules.append(Rule(scope.selectors, css[start:end], scope.layer, order, is_certain))

    @cython.cfunc
    def _open(self, scope: Scope, prelude: str) -> Scope:
        if not prelude.startswith("@"):
            selectors = _nest(scope.selectors, prelude) if scope.selectors else prelude
            return _scope(selectors, scope.applies if selectors else NO, scope.layer)
        keyword, rest = _split_at_rule(prelude)
        if keyword == "layer":
            return _scope(scope.selectors, scope.applies, self._layer(scope.layer, rest))
        if keyword == "media":
            applies = judge_media(rest)
        elif keyword == "supports":
            applies = judge_supports(rest)
        else:
            applies = MAYBE if keyword in ("container", "scope") else NO
        return _scope(scope.selectors, min(scope.applies, applies), scope.layer)

    @cython.cfunc
    def _layer(self, layer: tuple[int, ...], name: str) -> tuple[int, ...]:
        """Layers sort in the order in which they were first named."""
        for part in name.split(".")[:MOST_NESTED]:
            key = (layer, part or len(self.layers))  # each layer without a name is a new one
            layer = self.layers.setdefault(key, (*layer[:-1], len(self.layers), *UNLAYERED))
        return layer


@cython.cfunc
def _scope(selectors: str, applies: cython.int, layer: tuple[int, ...]) -> Scope:
    scope: Scope = Scope.__new__(Scope)
    scope.selectors, scope.applies, scope.layer = selectors, applies, layer
    return scope


@cython.cfunc
def _tidy(prelude: str) -> str:
    char: cython.Py_UCS4
    for char in prelude:
        if char in "/<]":
            return _IGNORED.sub("", prelude).strip()
    return prelude.strip()


@cython.cfunc
def _split_at_rule(prelude: str) -> tuple[str, str]:
    match = _AT_RULE.match(prelude)
    return (match[1].lower(), match[2].strip()) if match else ("", "")


@cython.cfunc
def _nest(outer: str, selectors: str) -> str:
    """Write out a nested rule's selectors: https://www.w3.org/TR/css-nesting-1/#nest-selector."""
    inner = [part if "&" in part else "& " + part for part in split_selectors(selectors)]
    if len(outer) * sum([part.count("&") for part in inner]) > LONGEST_SELECTOR:
        return ""
    is_one = len(split_selectors(outer)) == 1
    for index, part in enumerate(inner):
        if is_one and part.startswith("&"):  # the same as :is(), and quicker to match
            inner[index] = outer + _wrap(outer, part[1:])
        else:
            inner[index] = _wrap(outer, part)
    return ",".join(inner)


@cython.cfunc
def _wrap(outer: str, selector: str) -> str:
    pieces = re.split(r"(?<!\\)&", selector)
    return f":is({outer})".join(pieces)


def split_selectors(selectors: str) -> list[str]:
    """Split a list at its commas."""
    found: list[str] = []
    start: cython.Py_ssize_t = 0
    while start < len(selectors):
        end: cython.Py_ssize_t = find_outside(selectors, start, True)
        if end - start <= LONGEST_SELECTOR:
            found.append(selectors[start:end].strip())
        start = end + 1
    return found


@cython.wraparound(False)
def find_outside(css: str, at: cython.Py_ssize_t, in_selector: cython.bint) -> cython.Py_ssize_t:
    """Return the place of the next mark outside brackets, strings and comments, or else the end.

    The marks are "{", "}" and ";" in a sheet, and a comma or a closing bracket in a selector.
    """
    length: cython.Py_ssize_t = len(css)
    depth: cython.Py_ssize_t = 0
    while at < length:
        char: cython.Py_UCS4 = css[at]
        at += 1
        if char not in "{};,()[]\"'/\\":
            continue
        if char == "\\":
            at += 1
        elif char in "\"'":
            at = _end_of_string(css, at, char)
        elif char == "/":
            if at < length and css[at] == "*":
                at = css.find("*/", at + 1) + 2
                if at == 1:
                    return length
        elif char == "(" and _is_bare_address(css, at):
            at = css.find(")", at) + 1 or length
        elif char == "(" or (char == "[" and in_selector):
            depth += 1
        elif depth:
            depth -= char == ")" or (char == "]" and in_selector)
        elif (char in ",)]") if in_selector else (char in "{};"):
            return at - 1
    return length


@cython.cfunc
@cython.wraparound(False)
def _end_of_string(css: str, at: cython.Py_ssize_t, quote: cython.Py_UCS4) -> cython.Py_ssize_t:
    while at < len(css):
        char: cython.Py_UCS4 = css[at]
        if char == quote or char == "\n":
            return at + 1
        at += 2 if char == "\\" else 1
    return at


@cython.cfunc
def _is_bare_address(css: str, at: cython.Py_ssize_t) -> cython.bint:
    """In a url() without quotes, nothing but the closing bracket has a meaning."""
    if not 4 <= at < len(css) or css[at - 2] not in "lL" or css[at - 3] not in "rR":
        return False
    while at + 1 < len(css) and css[at] <= " ":
        at += 1
    return css[at] not in "\"'"

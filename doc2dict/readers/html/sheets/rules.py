# cython: boundscheck=False, wraparound=False
"""Cut style sheets into the rules that may matter to a page. The others never become objects.

Only strings, comments, escapes and brackets matter to where a block ends:
https://www.w3.org/TR/css-syntax-3/#parsing. A full tokenizer takes a hundred times as long.
"""

from __future__ import annotations

import re
import sys
from html import unescape

import cython

from doc2dict.patterns import lazy
from doc2dict.readers.html.css import PROPERTIES
from doc2dict.readers.html.markup import Markup
from doc2dict.readers.html.sheets.conditions import NO, YES, judge_at_rule

# The selectors whose names the page has, their declarations, their layer, whether the conditions
# around them surely hold, and the whole lists of selectors that they are in, outermost first.
Rule = tuple[list[str], str, tuple[int, ...], bool, tuple[str, ...]]

LONGEST_SELECTOR = cython.declare(cython.int, 2000)  # characters: nesting can double it each time
MOST_NESTED = cython.declare(cython.int, 32)  # blocks
UNLAYERED = (sys.maxsize,)  # a layer's own rules come after those of the layers within it
USEFUL = cython.declare(bytearray, bytearray(1 << 16))  # by a property's hash: may we read it?
MARKS = cython.declare(bytes, bytes([byte in b"{};,()[]\"'/\\" for byte in range(256)]))
NO_ELEMENT = {b"hover", b"focus", b"active", b"after"}  # the commonest that `selectors` refuses
IMPLIED_TAGS = b"html head body tbody tr p br"
_IGNORED = lazy(rb"/\*.*?\*/|<!--|-->|<!\[CDATA\[|\]\]>", re.DOTALL)
_PARENT = lazy(r"(?<!\\)&")


@cython.final
@cython.cclass
class RuleReader:
    """Reads the sheets of one document, which share their layers."""

    names: bytearray  # for each hash, whether a tag, a class or an id of the page may have it
    layers: dict[tuple[tuple[int, ...], object], tuple[int, ...]]
    rules: list[Rule]

    def __init__(self, markup: bytes, rules: list[Rule]) -> None:
        self.names, self.layers, self.rules = bytearray(1 << 16), {}, rules
        self._note_words(IMPLIED_TAGS, 0, 0)
        self.names[0] = True  # which a combinator hashes to
        page = Markup(markup)
        at: cython.Py_ssize_t = 0
        while (at := page.find(ord("<"), at) + 1) < len(markup):
            if markup[at] != ord("/"):
                self._note_word(markup, at)
        at = -1
        while (at := page.find(ord("="), at + 1)) < len(markup):
            if _is_naming(markup, at):
                start: cython.Py_ssize_t = _skip_space(markup, at + 1)
                if start < len(markup) and markup[start] in b"\"'":
                    self._note_words(markup, start + 1, markup[start])
                else:
                    self._note_word(markup, start)

    @cython.cfunc
    def _note_word(self, data: bytes, start: cython.Py_ssize_t) -> None:
        end: cython.Py_ssize_t = start
        while end < len(data) and data[end] > ord(" ") and data[end] not in b"<=>":
            end += 1
        self.names[_hash(data, start, end)] = True

    @cython.cfunc
    def _note_words(self, data: bytes, first: cython.Py_ssize_t, closer: cython.int) -> None:
        has_reference: cython.bint = False
        start: cython.Py_ssize_t = first
        at: cython.Py_ssize_t = first
        while at < len(data) and data[at] != closer:
            has_reference |= data[at] == ord("&")
            if data[at] <= ord(" "):
                self.names[_hash(data, start, at)], start = True, at
            at += 1
        self.names[_hash(data, start, at)] = True
        if has_reference and closer:
            self._note_words(unescape(data[first:at].decode(errors="replace")).encode(), 0, 0)

    def read(self, css: bytes, applies: int) -> None:
        """Add the rules of a sheet, given whether its `media` attribute holds."""
        self._read_block(css, 0, ([], "", UNLAYERED, applies == YES, ()), 0)

    @cython.cfunc
    def _read_block(
        self, css: bytes, start: cython.Py_ssize_t, outer: Rule, depth: cython.int
    ) -> cython.Py_ssize_t:
        """Read statements up to the brace that closes their block, and return its place."""
        selectors: list[str] = outer[0]
        useful: list[bytes] = []
        is_spoilt: cython.bint = False  # after a stray ";" or "}", the next rule starts with it
        while True:
            start = _skip_space(css, start)
            end: cython.Py_ssize_t = _find_outside(css, start, False)
            mark: cython.int = css[end] if end < len(css) else 0
            if mark != ord("{") and selectors:
                _add_declaration(useful, css, start, end)
            if useful and mark != ord(";"):
                self.rules.append((selectors, _text(b";".join(useful)), *outer[2:]))
                useful.clear()
            inner: Rule | None = None
            if not is_spoilt and start < end and css[start] == ord("@"):
                inner = self._under(_text(_tidy(css[start + 1 : end])), outer)
            elif mark != ord("{"):
                is_spoilt = not selectors
            elif not is_spoilt and (own := self._selectors(css, start, end, selectors)):
                inner = own, "", outer[2], outer[3], (*outer[4], _text(_tidy(css[start:end])))
            if mark == ord("{"):
                is_spoilt = False
                if inner is None or depth >= MOST_NESTED:
                    end = _end_of_block(css, end)
                else:
                    end = self._read_block(css, end + 1, inner, depth + 1)
            elif mark == 0 or (mark == ord("}") and depth):
                return end
            start = end + 1

    @cython.cfunc
    def _under(self, prelude: str, outer: Rule) -> Rule | None:
        """Return what holds within an at-rule, or None if its rules do not apply."""
        selectors, _, layer, is_certain, lists = outer
        holds = judge_at_rule(prelude)
        if prelude[:5].lower() == "layer":
            layer = self._layer(layer, prelude[5:])
        return None if holds == NO else (selectors, "", layer, is_certain and holds == YES, lists)

    @cython.cfunc
    def _layer(self, outer: tuple[int, ...], names: str) -> tuple[int, ...]:
        """Layers sort in the order in which they were first named."""
        for name in names.split(","):
            layer = outer
            for part in name.strip().split(".")[:MOST_NESTED]:
                key = (layer, part or len(self.layers))  # each layer without a name is a new one
                new = (*layer[: len(layer) - 1], len(self.layers), *UNLAYERED)
                layer = self.layers.setdefault(key, new)
        return layer

    @cython.cfunc
    def _selectors(
        self, css: bytes, first: cython.Py_ssize_t, last: cython.Py_ssize_t, outer: list[str]
    ) -> list[str]:
        """Return those of a list whose names the page may have."""
        found: list[str] = []
        start: cython.Py_ssize_t = first
        while start < last:
            end: cython.Py_ssize_t = min(_find_outside(css, start, True), last)
            if end - start < LONGEST_SELECTOR and self._has_names(css, start, end):
                found.append(_text(_tidy(css[start:end])))
            start = end + 1
        return _nest(outer, found) if outer else found

    @cython.cfunc
    def _has_names(self, css: bytes, at: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
        """Names in brackets are needed only in an :is() or :where() that gives no choice."""
        depth: cython.int = 0  # of the other brackets
        while at < end:
            byte: cython.int = css[at]
            start: cython.Py_ssize_t = at + (byte in b".#:")
            at = max(_end_of_name(css, start), at + 1)
            if byte == ord("/") or (at < end and css[at] == ord("\\")):
                return True  # a comment, or a character by its number
            if byte in b"\"'":
                at = _end_of_string(css, at, byte)
            elif byte in b"([)]":
                depth = depth + 1 if byte in b"([" else max(depth - 1, 0)
            elif byte == ord(":"):
                if not depth and css[start:at] in NO_ELEMENT:
                    return False
                is_open = not depth and at < end and css[at] == ord("(") and css[start] in b"iw"
                at += is_open and b"," not in css[at:end]
            elif not depth and not self.names[_hash(css, start, at)]:
                return False
        return True


@cython.cfunc
def _add_declaration(
    useful: list[bytes], css: bytes, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> None:
    """Keep it if we read its property. One that the sheet cuts short would swallow the next."""
    if USEFUL[_hash(css, start, _end_of_name(css, start))] and css[start] != ord("-"):
        declaration = css[start:end]
        if end < len(css) or not re.search(rb"[(\"']", declaration):
            useful.append(_tidy(declaration))


@cython.cfunc
def _nest(outer: list[str], selectors: list[str]) -> list[str]:
    """Write out a nested rule's selectors: https://www.w3.org/TR/css-nesting-1/#nest-selector."""
    parent = f":is({','.join(outer)})"
    nested = []
    for selector in selectors:
        pieces = _PARENT.split(selector if "&" in selector else "& " + selector)
        if len(outer) == 1 and not pieces[0]:  # the same as :is(), and quicker to match
            pieces[:2] = [outer[0] + pieces[1]]
        if len(parent) * len(pieces) < LONGEST_SELECTOR:
            nested.append(parent.join(pieces))
    return nested


@cython.cfunc
def _text(data: bytes) -> str:
    return data.strip().decode("utf-8", "replace")


@cython.cfunc
def _tidy(data: bytes) -> bytes:
    byte: cython.int
    for byte in data:
        if byte in b"*<":
            return _IGNORED.sub(b"", data)
    return data


@cython.cfunc
def _is_naming(markup: bytes, at: cython.Py_ssize_t) -> cython.bint:
    """Does the name before this "=" end as "class" or "id" does?"""
    while at > 2 and markup[at - 1] <= ord(" "):
        at -= 1
    if at < 2:
        return False
    if markup[at - 1] in b"sS":
        return markup[at - 2] in b"sS"
    return markup[at - 1] in b"dD" and markup[at - 2] in b"iI"


@cython.cfunc
@cython.exceptval(check=False)
def _hash(data: bytes, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
    """Only letters and digits count, so that neither case nor an escape changes it."""
    code: cython.int = 0
    at: cython.Py_ssize_t
    for at in range(start, end):
        byte: cython.int = data[at] | 32
        if ord("a") <= byte <= ord("z") or ord("0") <= data[at] <= ord("9"):
            code = (code * 37 + byte) & 0xFFFF
    return code


@cython.cfunc
@cython.exceptval(check=False)
def _end_of_name(data: bytes, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    while at < len(data):
        byte: cython.int = data[at]
        if byte == ord("\\") and at + 1 < len(data) and data[at + 1] in b":/.[]()%!@#,&>*'=":
            at += 1
        elif not (ord("a") <= byte | 32 <= ord("z") or byte in b"-_0123456789" or byte > 127):
            break
        at += 1
    return at


@cython.cfunc
@cython.exceptval(check=False)
def _skip_space(css: bytes, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """And comments, and the marks that hide a sheet from an old browser or from XML."""
    while at < len(css):
        if css[at] <= ord(" "):
            at += 1
        elif css[at] == ord("/") and css.startswith(b"/*", at):
            at = _end_of_comment(css, at)
        elif css[at] in b"<-]" and css.startswith((b"<!--", b"<![CDATA[", b"-->", b"]]>"), at):
            at += 9 if css.startswith(b"<![CDATA[", at) else 3 + (css[at] == ord("<"))
        else:
            return at
    return len(css)


@cython.cfunc
@cython.exceptval(check=False)
def _end_of_block(css: bytes, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    depth: cython.Py_ssize_t = 1
    while depth and (at := _find_outside(css, at + 1, False)) < len(css):
        depth += (css[at] == ord("{")) - (css[at] == ord("}"))
    return at


@cython.cfunc
@cython.exceptval(check=False)
def _find_outside(css: bytes, at: cython.Py_ssize_t, in_list: cython.bint) -> cython.Py_ssize_t:
    """Return the place of the next "{", "}" or ";" outside brackets, strings and comments.

    In a list of selectors, a comma counts too.
    """
    length: cython.Py_ssize_t = len(css)
    depth: cython.Py_ssize_t = 0
    squares: cython.longlong = 0  # a bit for each open bracket, since only its own kind closes it
    marks: cython.p_char = MARKS
    while at < length:
        byte: cython.int = css[at]
        at += 1
        if not marks[byte]:
            continue
        if byte == ord("\\"):
            at += 1
        elif byte in b"\"'":
            at = _end_of_string(css, at, byte)
        elif byte == ord("/"):
            at = _end_of_comment(css, at - 1) if at < length and css[at] == ord("*") else at
        elif byte == ord("(") and _is_bare_address(css, at):
            at = _end_of_string(css, at, ord(")"))
        elif byte in b"([":
            depth += 1
            squares = (squares & 0xFFFFFFFF) << 1 | (byte == ord("["))
        elif byte in b")]":
            if depth and squares & 1 == (byte == ord("]")):
                depth, squares = depth - 1, squares >> 1
        elif not depth and (in_list or byte != ord(",")):
            return at - 1
    return length


@cython.cfunc
@cython.exceptval(check=False)
def _end_of_comment(css: bytes, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    end: cython.Py_ssize_t = css.find(b"*/", at + 2)
    return len(css) if end < 0 else end + 2


@cython.cfunc
@cython.exceptval(check=False)
def _end_of_string(css: bytes, at: cython.Py_ssize_t, closer: cython.int) -> cython.Py_ssize_t:
    while at < len(css) and css[at] != closer and (css[at] != ord("\n") or closer == ord(")")):
        at += 2 if css[at] == ord("\\") else 1
    return at + 1


@cython.cfunc
@cython.exceptval(check=False)
def _is_bare_address(css: bytes, at: cython.Py_ssize_t) -> cython.bint:
    """In a url() without quotes, nothing but the closing bracket has a meaning."""
    if at < 4 or css[at - 2] not in b"lL" or css[at - 3] not in b"rR":
        return False
    while at < len(css) and css[at] <= ord(" "):
        at += 1
    return at < len(css) and css[at] not in b"\"'"


for _name in map(str.encode, ["content", *PROPERTIES]):
    USEFUL[_hash(_name, 0, len(_name))] = True

"""Shrink the markup before it is parsed, since each node and attribute is paid for twice after.

Two thirds of a filing is the same few hundred tags, such as `<td style="..." colspan="3">`. The
attributes of each repeat are replaced by an `id` that holds a code, and are read only once. A
blank cell is left out altogether, and its code goes before that of the next cell.
"""

from __future__ import annotations

import re
from sys import intern
from typing import Any

import cython
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from doc2dict.readers.html.markup import Markup

MARK = cython.declare(cython.int, 1)  # the character that starts a code, and no author's id
MOST_KNOWN = cython.declare(cython.int, 100_000)  # tags, or fillers, that are remembered
GUESSES = cython.declare(cython.int, 4096)  # slots; a wrong guess costs only a look-up
LONGEST_FILLER = cython.declare(cython.int, 1000)  # bytes
CELL_CLOSER = cython.declare(cython.int, len("</td>"))
# Attributes that are well formed, and that make no anchor.
_VALUE = rb"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>=]++)"""
_PLAIN = rb"(?:[ \t\r\n]++(?!id\b)[-\w:]++(?:=%b)?)*+[ \t\r\n]*+" % _VALUE
PLAIN = re.compile(_PLAIN, re.IGNORECASE)
# No-break and zero-width spaces, in wrappers that show nothing of their own.
FILLER = re.compile(
    rb"(?:\s|\xc2\xa0|&(?:nbsp|#160|#xa0|#8203|#x200b);"
    rb"|</?(?:p|div|span|font|b|i|u|em|strong|sup|small|br)%b/?>)*+" % _PLAIN,
    re.IGNORECASE,
)
TELLING = re.compile(rb"break|title|label", re.IGNORECASE)  # a page break, or an icon's name


class Shared:
    """A tag that repeats, and its last box, since the next will be alike."""

    def __init__(self, written: bytes, name_length: int, number: int) -> None:
        self.written = written  # between its angle brackets
        self.name = written[:name_length]
        self.number = number
        self.code = f'{MARK:c}{number}"'.encode()
        self.tag = self.name.lower().decode()
        self.is_cell = self.tag == "td"
        self.attributes: dict[str, str | None] = {}  # once Lexbor has read them
        self.context: Any = None
        self.box: Any = None


class Shorthand:
    """Writes the shorthand of one document, and then reads it back."""

    def __init__(self) -> None:
        self.shared: list[Shared] = []
        self.known: dict[bytes, Shared | None] = {}  # None for a tag that has no code yet
        self.guesses: list[Shared | None] = [None] * GUESSES
        self.last = 0  # the number of the last code
        self.fillers: dict[bytes, bool] = {}  # and whether each is blank
        self.code_end = 0  # in the copy, of the last code
        self.coded = 0  # in the data, the end of its tag
        self.blank_end = -1  # in the data, of the last blank <td> with a code
        self.blanks: list[Shared] = []  # the cells that stood before the node last found

    def shorten(self, markup: Markup, end: cython.Py_ssize_t) -> None:
        """Replace the last tag's attributes, which stop at `end`, if it was seen before."""
        start: cython.Py_ssize_t = markup.start
        # Rows repeat, so the last tag and this one's length mostly tell it without a hash.
        slot: cython.Py_ssize_t = (self.last * 61 + end - start) & (GUESSES - 1)
        shared: Shared | None = self.guesses[slot]
        is_as_long: cython.bint = shared is not None and len(shared.written) == end - start - 1
        if shared is None or not (is_as_long and markup.holds(shared.written, start + 1)):
            shared = self._look_up(markup.cut(start + 1, end), markup.name_end - start - 1)
            if shared is None:
                return
            self.guesses[slot] = shared
        self.last = shared.number
        if start == self.blank_end and shared.is_cell:
            markup.take_back(self.code_end, end)
        else:
            markup.replace(markup.name_end, end, b' id="')
        markup.replace(end, end, shared.code)
        self.code_end = markup.size - 1  # before the closing quote
        self.coded = markup.end

    def _look_up(self, written: bytes, name_length: cython.Py_ssize_t) -> Shared | None:
        shared: Shared | None = self.known.get(written)
        if shared is None and len(self.known) < MOST_KNOWN:
            if written in self.known and PLAIN.fullmatch(written, name_length):
                shared = Shared(written, name_length, len(self.shared))
                self.shared.append(shared)
            self.known[written] = shared
        return shared

    def drop_filler(
        self, markup: Markup, start: cython.Py_ssize_t, is_data_cell: bool
    ) -> cython.Py_ssize_t:
        """Leave out the content of a cell, if it is blank. Return where to go on."""
        end: cython.Py_ssize_t = _end_of_filler(markup, start)
        if end < 0:
            return start
        following: cython.Py_ssize_t = end
        if markup.chars[end + 1] == ord("/") and markup.chars[end + 3] not in b"rR":
            following = markup.skip_space(end + CELL_CLOSER)
            if not _is_row_or_cell(markup, following):  # perhaps a stray end tag
                return start
        if end > start:
            if not self._is_blank(markup.cut(start, end)):
                return start
            markup.replace(start, end, b"")
        if self.coded == start and is_data_cell:
            self.blank_end = following
        return end

    def _is_blank(self, filler: bytes) -> bool:
        is_blank = self.fillers.get(filler)
        if is_blank is None:
            is_blank = bool(FILLER.fullmatch(filler)) and not TELLING.search(filler)
            if len(self.fillers) < MOST_KNOWN:
                self.fillers[filler] = is_blank
        return is_blank

    def finish(self) -> None:
        """Have Lexbor read the attributes that have a code."""
        self.known.clear()
        if not self.shared:
            return
        shared: Shared
        tags = [b"<br" + shared.written[len(shared.name) :] + b">" for shared in self.shared]
        document = LexborHTMLParser(b"".join(tags), options=LexborDocumentOptions.WO_EVENTS)
        for shared, node in zip(self.shared, document.tags("br"), strict=True):
            for name, value in node.attributes.items():
                shared.attributes[intern(name)] = value  # which is then the quicker to look up

    def find(self, node: Any) -> Shared | None:
        """Return what a node's code stands for, if it has one."""
        code: str | None = node.id if self.shared else None
        if not code or ord(code[0]) != MARK:
            return None
        if self.blanks:
            self.blanks.clear()
        number: cython.int = -1
        char: cython.Py_UCS4
        for char in code:
            if ord(char) == MARK:
                blank: Shared | None = self.shared[number] if number >= 0 else None
                if blank is not None and blank.is_cell:
                    self.blanks.append(blank)
                number = 0
            else:
                number = number * 10 + ord(char) - ord("0")
                if not 0 <= number < len(self.shared):
                    return None
        return self.shared[number]

    def attributes_of(self, node: Any) -> dict[str, str | None]:
        shared = self.find(node)
        return node.attributes if shared is None else shared.attributes


@cython.cfunc
def _end_of_filler(markup: Markup, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Return where a cell ends if it has only tags, references and spaces, or else -1."""
    at: cython.Py_ssize_t = start
    while at < min(start + LONGEST_FILLER, markup.length):
        byte: cython.int = markup.chars[at]
        if byte == ord("<"):
            if _is_row_or_cell(markup, at):
                return at
            at = markup.find(ord(">"), at) + 1
        elif byte == ord("&"):
            while at < start + LONGEST_FILLER and markup.byte(at) != ord(";"):
                at += 1
            at += 1
        elif byte <= ord(" ") or byte in b"\xc2\xa0":
            at += 1
        else:
            break
    return -1


@cython.cfunc
def _is_row_or_cell(markup: Markup, at: cython.Py_ssize_t) -> cython.bint:
    """Is there a start or end tag of <tr>, <td> or <th> here?"""
    data = markup.chars
    if at + 4 >= markup.length or data[at] != ord("<"):
        return False
    at += data[at + 1] == ord("/")
    return data[at + 1] in b"tT" and data[at + 2] in b"dhrDHR" and data[at + 3] in b"> \r\n"

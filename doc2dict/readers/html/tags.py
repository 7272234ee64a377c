"""Find where tags, comments and raw text end, by the tokenizer's own rules.

https://html.spec.whatwg.org/multipage/parsing.html#tokenization
"""

from __future__ import annotations

import re

import cython

from doc2dict.errors import LimitError
from doc2dict.readers.html.markup import Markup

MOST_ATTRIBUTES = cython.declare(cython.int, 5_000)  # of one tag: each is compared with the others
MOST_NAMES = cython.declare(cython.int, 20_000)  # the parser's tables of names never grow
OPEN = cython.declare(cython.int, ord("<"))
CLOSE = cython.declare(cython.int, ord(">"))
SLASH = cython.declare(cython.int, ord("/"))
EQUALS = cython.declare(cython.int, ord("="))
QUOTE = cython.declare(cython.int, ord('"'))
APOSTROPHE = cython.declare(cython.int, ord("'"))
BANG = cython.declare(cython.int, ord("!"))
QUERY = cython.declare(cython.int, ord("?"))
END = cython.declare(cython.int, -1)  # in place of a byte, past the last
LOWER_CASE = cython.declare(cython.int, 32)  # the bit that tells "a" from "A"
HASHES = 1 << 16
_COMMENT_END = re.compile(b"--!?>")
_SCRIPT_MARK = re.compile(rb"<!(?=--)|-->|</?script[ \t\n\f\r/>]", re.IGNORECASE)


class Tag:
    """The tag that was read last. Reading no name into a string keeps the pass cheap."""

    def __init__(self, markup: Markup) -> None:
        self.markup, self.data = markup, markup.data
        self.start = self.name_start = self.name_end = self.end = 0
        self.code = 0  # the hash of its name
        self.closes = False  # it is an end tag
        self.is_empty = False  # it ends in "/>", and the slash is no part of a value
        self.is_styled = False  # it may have a `style`, or be `hidden`
        self.seen = bytearray(HASHES)  # for each hash of a name, whether it was met
        self.names = 0

    def read(self, start: cython.Py_ssize_t) -> bool:
        """Read on from a "<", and say whether it opens a tag. In any case, go on from `end`."""
        self.start = start
        self.closes = self._byte(start + 1) == SLASH
        at: cython.Py_ssize_t = start + 1 + self.closes
        byte: cython.int = self._byte(at)
        if not ord("a") <= byte | LOWER_CASE <= ord("z"):
            self.end = self._end_of_comment() if self.closes or byte in (BANG, QUERY) else at
            return False
        self.name_start = at
        code: cython.int = 0
        while not _ends_name(byte):
            code = _hash(code, byte)
            at += 1
            byte = self._byte(at)
        self.code, self.name_end, self.is_empty, self.is_styled = code, at, False, False
        self._count_name(code)
        self.end = at + 1 if byte == CLOSE else self._end_of_attributes(at)
        return self.end <= len(self.data)  # a tag that the file cuts short is dropped

    def is_named(self, name: bytes) -> bool:
        """`name` is in lower case."""
        return self._spells(name, self.name_start)

    def _spells(self, name: bytes, at: cython.Py_ssize_t) -> bool:
        letter: cython.int
        for letter in name:
            byte: cython.int = self._byte(at)
            if letter != (byte | LOWER_CASE if ord("A") <= byte <= ord("Z") else byte):
                return False
            at += 1
        return _ends_name(self._byte(at))

    def end_of_raw_text(self, name: bytes) -> cython.Py_ssize_t:
        """Return where the end tag starts of an element whose content is not markup."""
        if name == b"plaintext":
            return len(self.data)
        at: cython.Py_ssize_t = self.end - 1
        while (at := self.markup.find(OPEN, at + 1, len(self.data))) >= 0:
            byte: cython.int = self._byte(at + 1)
            if byte == BANG and name == b"script":
                return self._end_of_script()
            if byte == SLASH and self._spells(name, at + 2):
                return at
        return len(self.data)

    def _end_of_script(self) -> cython.Py_ssize_t:
        escapes: cython.int = 0  # within "<!--", a script may write the tags of another
        for mark in _SCRIPT_MARK.finditer(self.data, self.end):
            if mark[0] == b"-->":
                escapes = 0
            elif mark[0] == b"<!":
                escapes = escapes or 1
            elif not mark[0].startswith(b"</"):
                escapes = 2 if escapes else 0
            elif escapes == 2:
                escapes = 1
            else:
                return mark.start()
        return len(self.data)

    @cython.wraparound(False)
    def _byte(self, at: cython.Py_ssize_t) -> cython.int:
        return self.data[at] if 0 <= at < len(self.data) else END

    def _skip_space(self, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        while _is_space(self._byte(at)):
            at += 1
        return at

    def _end_of_attributes(self, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        count: cython.int = 0
        while True:
            byte: cython.int = self._byte(at)
            at += 1
            if byte in (CLOSE, END):
                return at
            self.is_empty = byte == SLASH
            if self.is_empty or _is_space(byte):
                continue
            count += 1
            if count > MOST_ATTRIBUTES:
                raise LimitError(f"a tag has more than the limit of {MOST_ATTRIBUTES:,} attributes")
            code: cython.int = _hash(0, byte)
            byte = self._byte(at)
            while byte != EQUALS and not _ends_name(byte):
                code = _hash(code, byte)
                at += 1
                byte = self._byte(at)
            self._count_name(code)
            self.is_styled |= code in (STYLE, HIDDEN)
            at = self._skip_space(at)
            if self._byte(at) == EQUALS:
                at = self._end_of_value(self._skip_space(at + 1))

    def _end_of_value(self, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        byte: cython.int = self._byte(at)
        if byte in (QUOTE, APOSTROPHE):
            return self.markup.find(byte, at + 1, len(self.data)) + 1 or len(self.data)
        while byte == SLASH or not _ends_name(byte):
            at += 1
            byte = self._byte(at)
        return at

    def _end_of_comment(self) -> cython.Py_ssize_t:
        data, start = self.data, self.start
        if not data.startswith(b"<!--", start) or data.startswith((b">", b"->"), start + 4):
            return self.markup.find(CLOSE, start, len(data)) + 1 or len(data)  # as <!DOCTYPE> does
        match = _COMMENT_END.search(data, start + 4)
        return match.end() if match else len(data)

    def _count_name(self, code: cython.int) -> None:
        if not self.seen[code]:
            self.seen[code] = 1
            self.names += 1
            if self.names > MOST_NAMES:
                raise LimitError(
                    f"tags and attributes have more than the limit of {MOST_NAMES:,} names"
                )


def hash_of(name: bytes) -> int:
    code = 0
    for byte in name:
        code = _hash(code, byte)
    return code


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _hash(code: cython.int, byte: cython.int) -> cython.int:
    return (code * 37 + (byte | LOWER_CASE)) & 0xFFFF


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_space(byte: cython.int) -> cython.bint:
    return byte in (0x20, 0x09, 0x0A, 0x0C, 0x0D)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _ends_name(byte: cython.int) -> cython.bint:
    return byte <= CLOSE and (byte in (CLOSE, SLASH, END) or _is_space(byte))


STYLE = cython.declare(cython.int, hash_of(b"style"))
HIDDEN = cython.declare(cython.int, hash_of(b"hidden"))

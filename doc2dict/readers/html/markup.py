"""Read tags by the tokenizer's own rules, and write a copy in which parts are replaced.

Compiled, this needs no object for any offset, name or piece.
https://html.spec.whatwg.org/multipage/parsing.html#tokenization
"""

from __future__ import annotations

import re

import cython

from doc2dict.errors import LimitError
from doc2dict.patterns import lazy

if cython.compiled:
    from cython.cimports.cpython.bytearray import PyByteArray_Resize
    from cython.cimports.libc.string import memchr, memcmp, memcpy, strcspn

MOST_ATTRIBUTES = cython.declare(cython.int, 5_000)  # of one tag: each is compared with the others
MOST_NAMES = cython.declare(cython.int, 20_000)  # the parser's tables of names never grow
HASH_BITS = cython.declare(cython.longlong, 2**40 - 1)  # too many for two names to meet by chance
SLOTS = 0x10000  # for the last bits of a name's hash
# Where offsets are wanted, a comment of this and a number stands before each text: see `offsets`.
PLACE = "\x7f"
_PLACE_COMMENT: bytes = cython.declare(bytes, b"<!" + PLACE.encode())
_NOT_PLAIN = lazy(b"[&\r<\0]")
_COMMENT_END = lazy(b"--!?>")
_SCRIPT_MARK = lazy(rb"<!(?=--)|-->|</?script[ \t\n\f\r/>]", re.IGNORECASE)


class Markup:
    """A document's bytes, the tag that was read last, and the copy so far."""

    def __init__(self, data: bytes) -> None:
        self.data, self.length = data, len(data)
        self.chars = data  # compiled, a pointer
        self.start = self.name_end = self.end = 0
        self.code = 0  # the hash of the tag's name
        self.closes = False  # it is an end tag
        self.is_empty = False  # it ends in "/>", and the slash is no part of a value
        self.is_styled = False  # it may have a `style`, or be `hidden`
        self.has_class = False
        self.seen = bytearray(SLOTS)  # whether a name was met
        self.names = 0
        self.buffer = bytearray()
        self.size = 0  # of what is in the buffer
        self.copied = 0  # so much of the data is in the buffer, or was replaced

    def byte(self, at: cython.Py_ssize_t) -> cython.int:
        """Past the last, it is -1."""
        return self.chars[at] if 0 <= at < self.length else -1

    def find(self, byte: cython.int, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return where a byte next is, or else the end of the data."""
        if not 0 <= start < self.length:
            return self.length
        if not cython.compiled:
            return self.data.find(byte, start) % (self.length + 1)
        first: cython.p_char = self.data
        rest: cython.Py_ssize_t = self.length - start
        found: cython.p_char = cython.cast(cython.p_char, memchr(first + start, byte, rest))
        at: cython.Py_ssize_t = found - first if found else self.length
        return at

    def holds(self, piece: bytes, start: cython.Py_ssize_t) -> bool:
        if not cython.compiled:
            return self.data.startswith(piece, start)
        first: cython.p_char = self.data
        fits: cython.bint = 0 <= start <= self.length - len(piece)
        return fits and not memcmp(first + start, cython.cast(cython.p_char, piece), len(piece))

    def cut(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> bytes:
        return self.chars[start : min(end, self.length)] if 0 <= start < end else b""

    def plain_text(self, end: cython.Py_ssize_t) -> str | None:
        """Return the text from `copied` to `end`, or None if it needs the parser."""
        start: cython.Py_ssize_t = self.copied
        if end - start == 6 and (self.holds(b"&#160;", start) or self.holds(b"&nbsp;", start)):
            return "\xa0"  # as in most blank cells
        if cython.compiled:
            first: cython.p_char = self.data
            is_plain: cython.bint = strcspn(first + start, b"&\r<") + start >= end
        else:
            is_plain = not _NOT_PLAIN.search(self.data, start, end)
        return self.data[start:end].decode() if is_plain else None

    def skip_space(self, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        while _is_space(self.byte(at)):
            at += 1
        return at

    def read_tag(self, start: cython.Py_ssize_t) -> bool:
        """Read on from a "<", and say whether it opens a tag. In any case, go on from `end`."""
        self.start = start
        self.closes = self.byte(start + 1) == ord("/")
        at: cython.Py_ssize_t = start + 1 + self.closes
        byte: cython.int = self.byte(at)
        if not ord("a") <= _lower(byte) <= ord("z"):
            is_comment: cython.bint = self.closes or byte in (ord("!"), ord("?"))
            self.end = self._end_of_comment() if is_comment else at
            return False
        self.name_end = self._read_name(at, ord(">"))
        self.is_empty = self.is_styled = self.has_class = False
        code: cython.longlong = self.code
        self.end = self._end_of_attributes(self.name_end)
        self.code = code
        return self.end <= self.length  # a tag that the file cuts short is dropped

    def place(self) -> cython.Py_ssize_t:
        """Return the number in the comment that was read last, or -1 if it marks no place."""
        if self.end - self.start > len("<!.999999999>") or not self.holds(
            _PLACE_COMMENT, self.start
        ):
            return -1
        number: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        for at in range(self.start + len(_PLACE_COMMENT), self.end - 1):
            number = 10 * number + (self.byte(at) & 15)
        return min(number, 999_999_999)

    def _read_name(self, at: cython.Py_ssize_t, stop: cython.int) -> cython.Py_ssize_t:
        """Set `code` to the hash of a name, and return its end."""
        code: cython.longlong = _hash(0, self.byte(at))
        while True:
            at += 1
            byte: cython.int = self.byte(at)
            if byte == stop or _ends_name(byte):
                break
            code = _hash(code, byte)
        self.code = code
        seen: cython.p_char = self.seen
        if not seen[code & 0xFFFF]:
            seen[code & 0xFFFF] = 1
            self.names += 1
            if self.names > MOST_NAMES:
                raise LimitError(
                    f"tags and attributes have more than the limit of {MOST_NAMES:,} names"
                )
        return at

    def _end_of_attributes(self, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        count: cython.int = 0
        while True:
            byte: cython.int = self.byte(at)
            if byte in (ord(">"), -1):
                return at + 1
            self.is_empty = byte == ord("/")
            if self.is_empty or _is_space(byte):
                at += 1
                continue
            count += 1
            if count > MOST_ATTRIBUTES:
                raise LimitError(f"a tag has more than the limit of {MOST_ATTRIBUTES:,} attributes")
            at = self.skip_space(self._read_name(at, ord("=")))
            self.is_styled |= self.code in (STYLE, HIDDEN)
            self.has_class |= self.code == CLASS
            if self.byte(at) == ord("="):
                at = self._end_of_value(self.skip_space(at + 1))

    def _end_of_value(self, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        byte: cython.int = self.byte(at)
        if byte in (ord('"'), ord("'")):
            return self.find(byte, at + 1) + 1
        while byte == ord("/") or not _ends_name(byte):
            at += 1
            byte = self.byte(at)
        return at

    def _end_of_comment(self) -> cython.Py_ssize_t:
        start: cython.Py_ssize_t = self.start
        if not self.holds(b"<!--", start) or self.data.startswith((b">", b"->"), start + 4):
            return self.find(ord(">"), start) + 1  # as <!DOCTYPE> does
        match = _COMMENT_END.search(self.data, start + 4)
        return match.end() if match else self.length

    def end_of_raw_text(self, name: bytes) -> cython.Py_ssize_t:
        """Return where the end tag starts of an element whose content is not markup."""
        at: cython.Py_ssize_t = self.length if name == b"plaintext" else self.end - 1
        while (at := self.find(ord("<"), at + 1)) < self.length:
            byte: cython.int = self.byte(at + 1)
            if byte == ord("!") and name == b"script" and self.holds(b"<!--", at):
                return self._end_of_script()
            end: cython.Py_ssize_t = at + 2 + len(name)
            is_tag: cython.bint = byte == ord("/") and _ends_name(self.byte(end))
            if is_tag and self.cut(at + 2, end).lower() == name:
                break
        return at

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
        return self.length

    def replace(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, new: bytes) -> None:
        """Replacements go from first to last."""
        self._write(self.data, self.copied, start)
        self._write(new, 0, len(new))
        self.copied = end

    def take_back(self, size: cython.Py_ssize_t, start: cython.Py_ssize_t) -> None:
        """Keep only `size` bytes of the copy, and let it go on from `start` in the data."""
        self.size, self.copied = max(0, min(size, self.size)), start

    def rewritten(self) -> bytes:
        if not self.copied:
            return self.data
        self._write(self.data, self.copied, self.length)
        return bytes(memoryview(self.buffer)[: self.size])

    def _write(self, data: bytes, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        if not 0 <= start < end <= len(data):
            return
        size: cython.Py_ssize_t = self.size + end - start
        if cython.compiled:
            if size > len(self.buffer):
                PyByteArray_Resize(self.buffer, 2 * size)
            source: cython.p_char = data
            target: cython.p_char = self.buffer
            memcpy(target + self.size, source + start, end - start)
        else:
            self.buffer[self.size : size] = data[start:end]
        self.size = size


def hash_of(name: bytes) -> int:
    code = 0
    for byte in name:
        code = _hash(code, byte)
    return code


def _hash(code: cython.longlong, byte: cython.int) -> cython.longlong:
    return (code * 1_000_003 + _lower(byte)) & HASH_BITS


def _lower(byte: cython.int) -> cython.int:
    return byte + 32 if ord("A") <= byte <= ord("Z") else byte


def _is_space(byte: cython.int) -> cython.bint:
    return byte in (0x20, 0x09, 0x0A, 0x0C, 0x0D)


def _ends_name(byte: cython.int) -> cython.bint:
    return byte <= ord(">") and (byte in (ord(">"), ord("/"), -1) or _is_space(byte))


STYLE = cython.declare(cython.longlong, hash_of(b"style"))
CLASS = cython.declare(cython.longlong, hash_of(b"class"))
HIDDEN = cython.declare(cython.longlong, hash_of(b"hidden"))

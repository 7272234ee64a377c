"""Mend the markup that Lexbor would misread, and refuse what it would spend minutes on.

An HTML parser ignores the slash of XHTML's <title/> and <div/>, so that they swallow what follows.
It copies each unclosed <font> into every later paragraph, and searches the open elements at each
tag: both are quadratic. One pass over the tags, with a rough model of what is open, finds them.
The same pass hands each tag to `shorthand`, and puts Inline XBRL by.
"""

from __future__ import annotations

import re
from typing import NamedTuple

import cython

from doc2dict.errors import LimitError
from doc2dict.limits import MAX_DEPTH
from doc2dict.model.tagging import Tagging
from doc2dict.readers.html.markup import Markup
from doc2dict.readers.html.shorthand import Shorthand

TOO_DEEP = f"elements are nested more than the limit of {MAX_DEPTH:,} deep"
MOST_ATTRIBUTES = 5_000  # of one tag: each is compared with all those before it
LONG_TAG = cython.declare(cython.int, 10_000)  # characters: a shorter one has fewer attributes
MOST_NAMES = cython.declare(cython.int, 20_000)  # the parser's tables of names never grow
TOO_MANY_NAMES = f"tags and attributes have more than the limit of {MOST_NAMES:,} names"
MOST_ROOTS = cython.declare(cython.int, 100)  # <body> tags whose attributes are kept
# Open elements times tags. The parser makes this many steps in about three seconds.
MOST_STEPS = cython.declare(cython.longlong, 1_000_000_000)
# No author nests this many: they were left open, and all but the outermost can be closed.
MOST_FORMATTING = cython.declare(cython.int, 12)
KEPT_FORMATTING = cython.declare(cython.int, 3)

# The parser's classes of tag: https://html.spec.whatwg.org/multipage/parsing.html
INLINE = cython.declare(cython.int, 0)
VOID = cython.declare(cython.int, 1)  # never has content
RAW = cython.declare(cython.int, 2)  # its content is not markup, or is of no use
FORMATTING = cython.declare(cython.int, 3)  # reopened after the block that it was left open in
CELL = cython.declare(cython.int, 4)  # ends everything that is open in the cell before it
TABLE = cython.declare(cython.int, 5)
ITEM = cython.declare(cython.int, 6)  # ends the one before it
BLOCK = cython.declare(cython.int, 7)
ROOT = cython.declare(cython.int, 8)  # a repeat adds its attributes to the first
ROW = cython.declare(cython.int, 9)  # adds no more than a fixed depth
FOREIGN = cython.declare(cython.int, 10)  # within it, the tags of a table may be no such thing
_TAGS = {
    FOREIGN: "svg math select template",
    INLINE: "span",  # and every tag that is not named here
    ROOT: "html body",
    VOID: "area base br col embed hr img input link meta param source track wbr head colgroup",
    ROW: "tr thead tbody tfoot",
    RAW: "script style title textarea iframe xmp noembed noframes plaintext ix:header",
    FORMATTING: "a b big code em font i nobr s small strike strong tt u",
    CELL: "td th",
    TABLE: "table",
    ITEM: "p li dd dt option",
    BLOCK: "div ul ol dl blockquote center section article aside nav header footer main form pre "
    "h1 h2 h3 h4 h5 h6 address figure fieldset details menu dir",
}
NAMES = [b"", *(name.encode() for names in _TAGS.values() for name in names.split())]
CLASSES = cython.declare(bytes, bytes([INLINE, *(k for k in _TAGS for _ in _TAGS[k].split())]))
# From the hash of a name to its index in NAMES. Reading no name into a string keeps the pass cheap.
INDEXES = cython.declare(bytearray, bytearray(1 << 16))
DATA_CELL = cython.declare(cython.int, NAMES.index(b"td"))
XBRL_HEADER = b"ix:header"  # hidden, and a tenth of many filings: not worth parsing
XBRL_NUMBER = cython.declare(bytes, b"ix:nonFraction")  # around each figure, and shows nothing
XBRL_WORDS = cython.declare(bytes, b"ix:nonNumeric")
LONGEST_TAGGED = cython.declare(cython.int, 1500)  # bytes that are kept of a tagged element
_COMMENT_END = re.compile(b"--!?>")
_QUOTED = re.compile(rb""""[^"]*"|'[^']*'""")

OPEN = cython.declare(cython.int, ord("<"))
CLOSE = cython.declare(cython.int, ord(">"))
SLASH = cython.declare(cython.int, ord("/"))
QUOTE = cython.declare(cython.int, ord('"'))
SPACE = cython.declare(cython.int, ord(" "))
LOWER_CASE = cython.declare(cython.int, 32)  # the bit that tells "a" from "A"


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _hash(code: cython.int, byte: cython.int) -> cython.int:
    return (code * 37 + (byte | LOWER_CASE)) & 0xFFFF


def _index_names() -> None:
    for index, name in enumerate(NAMES):
        code = 0
        for byte in name:
            code = _hash(code, byte)
        INDEXES[code] = index


_index_names()


class Mended(NamedTuple):
    markup: bytes
    has_sheet: bool
    shorthand: Shorthand
    tagging: Tagging


def mend(data: bytes, shortens: bool = True) -> Mended:
    """Return UTF-8 markup with the end tags that it needs, and in shorthand if it can be."""
    markup = Markup(data)
    scan = Scan(markup, shortens)
    at: cython.Py_ssize_t = markup.find(OPEN, 0, len(data))
    while at >= 0:
        at = markup.find(OPEN, scan.read_tag(at), len(data))
        if scan.has_sheet and scan.shortens:  # its selectors need the elements as they are
            return mend(data, False)
    scan.shorthand.finish()
    return Mended(markup.rewritten(), scan.has_sheet, scan.shorthand, scan.tagging)


@cython.cfunc
def _end_of_tag(markup: Markup, at: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Move `end` on if the ">" before it is in a quoted value, or to 0 if there is no other."""
    data = markup.data
    while (at := markup.find(QUOTE, at, end) + 1) > 0:
        if data[at - 2] == ord("="):
            at = markup.find(QUOTE, at, len(data)) + 1
            if at == 0:
                return 0
            if at >= end:
                end = markup.find(CLOSE, at, len(data)) + 1
    return end


@cython.final
@cython.cclass
class Scan:
    markup: Markup
    data: bytes
    shorthand: Shorthand
    shortens: cython.bint
    trims: cython.bint  # cells, as long as it is certain what is one
    seen: bytearray  # for each hash of a name, whether it was met
    names: cython.int
    stack: bytearray  # the open elements, as indexes in NAMES
    depth: cython.int
    formatting: bytearray  # the open formatting elements
    formats: cython.int
    outer_formats: cython.int  # how many of them were opened outside the innermost table
    tables: list[tuple[int, int]]  # the depth and the `outer_formats` outside each open table
    floor: cython.int  # the depth of the innermost table, which an end tag does not reach past
    in_cell: cython.bint
    needless: cython.Py_ssize_t  # the last stretch of end tags and white space, and its end
    needless_end: cython.Py_ssize_t
    steps: cython.longlong
    roots: cython.int
    has_sheet: cython.bint
    has_data: cython.bint  # an <ix:header> may yet be closed
    tagging: Tagging
    numbers: list[bytes] | None  # the tagged ones of the open row
    number_start: cython.Py_ssize_t  # of the open one, or -1

    def __init__(self, markup: Markup, shortens: bool) -> None:
        self.markup, self.data = markup, markup.data
        self.shorthand = Shorthand()
        self.shortens = self.trims = shortens
        self.seen, self.names = bytearray(len(INDEXES)), 0
        self.tables = []
        self.tagging, self.numbers, self.number_start = Tagging(), None, -1
        self.in_cell, self.needless, self.needless_end = False, 0, 0
        self.has_sheet, self.has_data, self.roots = False, True, 0
        self.stack, self.formatting = bytearray(MAX_DEPTH), bytearray(MAX_DEPTH)
        self.depth = self.formats = self.outer_formats = self.floor = self.steps = 0

    @cython.cfunc
    @cython.wraparound(False)
    def read_tag(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Take note of the tag at `start`, and return where to look for the next."""
        data = self.data
        length: cython.Py_ssize_t = len(data)
        at: cython.Py_ssize_t = start + 1
        if at + 1 >= length:
            return length
        closes: cython.bint = data[at] == SLASH
        at += closes
        byte: cython.int = data[at]
        if not ord("a") <= byte | LOWER_CASE <= ord("z"):
            return self._skip_comment(start) if closes or byte in b"!?" else at
        code: cython.int = 0
        while byte > SPACE and byte != CLOSE and byte != SLASH:
            code = _hash(code, byte)
            at += 1
            if at == length:
                return length
            byte = data[at]
        end: cython.Py_ssize_t = at + 1
        if byte != CLOSE:
            end = self.markup.find(CLOSE, at, length) + 1
            if end > 0 and data[end - 2] != QUOTE and data[end - 2] != SLASH:
                end = _end_of_tag(self.markup, at, end)
            if end == 0:
                return length
        if self.markup.holds(XBRL_NUMBER, start + 1 + closes, at):
            self._keep_number(start, end, closes)
            if self.shortens:
                # A comment keeps a bare "<" or "&" from joining the text that follows.
                joins: cython.bint = start > 0 and self.data[start - 1] in b"<&"
                self.markup.replace(start, end, b"<!>" if joins else b"")
                return end
        elif self.markup.holds(XBRL_WORDS, start + 1, at) and b"dei:" in data[at:end]:
            self.tagging.cover.append(data[start : end + LONGEST_TAGGED])
        self.steps += self.depth - self.floor
        if self.steps > MOST_STEPS:
            raise LimitError(f"too many elements are left open ({self.depth:,}) to read the rest")
        self._count_name(code)
        index: cython.int = INDEXES[code]
        if CLASSES[index] == ROW:
            self.numbers = None
        trims: cython.bint = self.trims and len(self.tables) > 0
        if trims:
            self._trim_cell(index, closes, start, end)
        if closes:
            self._close(index)
            return end
        end = self._read_start_tag(index, start, at, end)
        if trims and CLASSES[index] == CELL:
            return self.shorthand.drop_filler(self.markup, end, index == DATA_CELL)
        return end

    @cython.cfunc
    def _keep_number(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, closes: cython.bint
    ) -> None:
        """Keep a table's tagged number. One mark in each row tells the walk whose they are."""
        if not closes:
            if self.number_start < 0 and self.data[end - 2] != SLASH:
                self.number_start = start
            return
        if self.tables and 0 <= self.number_start > start - LONGEST_TAGGED:
            if self.numbers is None:
                self.markup.replace(start, start, b"<wbr ix=%d>" % len(self.tagging.rows))
                self.numbers = []
                self.tagging.rows.append(self.numbers)
            self.numbers.append(self.markup.cut(self.number_start, start))
        self.number_start = -1

    @cython.cfunc
    def _trim_cell(
        self,
        index: cython.int,
        closes: cython.bint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
    ) -> None:
        """Leave out the end tags and white space that the next cell or row makes needless."""
        kind: cython.int = CLASSES[index]
        if start != self.needless_end:
            self.needless = start
        if kind == ROW or (kind == CELL and not closes):
            self.markup.replace(self.needless, start, b"")
            self.in_cell = kind == CELL
            self.needless = end
        elif kind == TABLE:
            self.trims = closes or self.in_cell  # or else it ends the open table, unseen
            self.in_cell = closes
            return
        elif not (closes and self.in_cell and index) or kind in (VOID, RAW, ROOT, FOREIGN):
            return
        elif kind == CELL:
            self.in_cell = False
        self.needless_end = self.markup.skip_space(end)

    @cython.cfunc
    def _count_name(self, code: cython.int) -> None:
        if not self.seen[code]:
            self.seen[code] = 1
            self.names += 1
            if self.names > MOST_NAMES:
                raise LimitError(TOO_MANY_NAMES)

    @cython.cfunc
    def _count_attributes(self, at: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        """Count the names of a tag's attributes, and pass over their values."""
        data = self.data
        if end - at > LONG_TAG:
            _check_attributes(data[at:end])
        code: cython.int = 0
        in_value: cython.bint = False
        while 0 < at < end:
            byte: cython.int = data[at]
            at += 1
            if byte in b"\"'":
                at, in_value = self.markup.find(byte, at, end) + 1, False
            elif byte <= SPACE or byte in b"=/>":
                self._count_name(code)
                code, in_value = 0, byte == ord("=") or (in_value and byte > SPACE)
            elif not in_value:
                code = _hash(code, byte)

    @cython.cfunc
    def _read_start_tag(
        self,
        index: cython.int,
        start: cython.Py_ssize_t,
        name_end: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        data = self.data
        kind: cython.int = CLASSES[index]
        if kind in (ROOT, RAW):
            self._count_attributes(name_end, end)
        if kind == ROOT:
            self.roots += 1
            if self.roots > MOST_ROOTS:
                self.markup.replace(name_end, end - 1, b"")
            return end
        # In <a href=docs/>, the slash is a part of the address.
        is_empty: cython.bint = data[end - 2] == SLASH and (
            end - 2 <= name_end or data[end - 3] in b"\"' \t\r\n"
        )
        closed: cython.bint = is_empty and kind not in (CELL, ROW, VOID)
        if kind == RAW and not closed:
            return self._skip_content(data[start + 1 : name_end].lower(), end)
        if kind not in (ROW, VOID) and not closed:
            self._open(index, kind, start)
        last: cython.Py_ssize_t = end - 1 - is_empty
        shortens: cython.bint = self.shortens and (name_end < last or kind == CELL)
        if not (shortens and self.shorthand.shorten(self.markup, start, name_end, last)):
            self._count_attributes(name_end, last + 1)
        if closed:
            self.markup.replace(end - 2, end - 1, b"></" + data[start + 1 : name_end])
        return end

    @cython.cfunc
    def _skip_comment(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        if not self.data.startswith(b"<!--", start):  # <!DOCTYPE>, <?xml?> and the like
            return self.markup.find(CLOSE, start, len(self.data)) + 1 or len(self.data)
        match = _COMMENT_END.search(self.data, start + 2)
        return match.end() if match else len(self.data)

    @cython.cfunc
    def _skip_content(self, name: bytes, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        if name not in NAMES or (name == XBRL_HEADER and not self.has_data):
            return start
        if name == XBRL_HEADER:
            closer: bytes = b"</" + name
            end: cython.Py_ssize_t = start
            while end >= 0 and not self.data.startswith(closer, end):
                end = self.markup.find(OPEN, end + 1, len(self.data))
            self.has_data = end >= 0
            self.tagging.header = self.tagging.header or self.markup.cut(start, end)
            self.markup.replace(start, max(start, end), b"")
            return max(start, end)
        self.has_sheet = self.has_sheet or name == b"style"
        match = re.compile(b"</" + name, re.IGNORECASE).search(self.data, start)
        return match.end() if match else len(self.data)

    @cython.cfunc
    def _open(self, index: cython.int, kind: cython.int, start: cython.Py_ssize_t) -> None:
        if kind == CELL:
            if self.tables:
                self.depth, self.formats = self.floor, self.outer_formats
            return
        if self.depth + self.formats >= len(self.stack):
            raise LimitError(TOO_DEEP)
        if kind == FORMATTING:
            if self.formats - self.outer_formats >= MOST_FORMATTING:
                while self.formats - self.outer_formats > KEPT_FORMATTING:
                    self.formats -= 1
                    name = NAMES[self.formatting[self.formats]]
                    self.markup.replace(start, start, b"</%b>" % name)
            self.formatting[self.formats] = index
            self.formats += 1
            return
        if kind == TABLE and not self.tables:
            self.in_cell = False
        elif kind == FOREIGN:
            self.trims = False
        elif kind == ITEM:
            self._close(index)
        self.stack[self.depth] = index
        self.depth += 1
        if kind == TABLE:
            self.tables.append((self.floor, self.outer_formats))
            self.floor, self.outer_formats = self.depth, self.formats

    @cython.cfunc
    def _close(self, index: cython.int) -> None:
        kind: cython.int = CLASSES[index]
        at: cython.int
        if kind == FORMATTING:
            for at in range(self.formats - 1, self.outer_formats - 1, -1):
                if self.formatting[at] == index:
                    self.formats -= 1
                    self.formatting[at] = self.formatting[self.formats]
                    return
        elif kind == TABLE:
            if self.tables:
                self.depth, self.formats = self.floor - 1, self.outer_formats
                self.floor, self.outer_formats = self.tables.pop()
        elif kind in (INLINE, ITEM, BLOCK, FOREIGN):
            for at in range(self.depth - 1, self.floor - 1, -1):
                if self.stack[at] == index:
                    self.depth = at
                    return
                if kind != BLOCK and CLASSES[self.stack[at]] == BLOCK:
                    return  # the end tag of a lesser element does not close a block


def _check_attributes(tag: bytes) -> None:
    if len(_QUOTED.sub(b" ", tag).replace(b"/", b" ").split()) > MOST_ATTRIBUTES:
        raise LimitError(f"a tag has more than the limit of {MOST_ATTRIBUTES:,} attributes")

"""Mend the markup that Lexbor would misread, and refuse what it would spend minutes on.

An HTML parser ignores the slash of XHTML's <title/> and <div/>, so that they swallow what follows.
It copies each unclosed <font> into every later paragraph, and searches the open elements at each
tag: both are quadratic. One pass over the tags, with a rough model of what is open, finds them.
The same pass offers each element to `shorthand`, and puts Inline XBRL by.
"""

from __future__ import annotations

import re
from typing import NamedTuple

import cython

from doc2dict.errors import LimitError
from doc2dict.grids.repair import TOO_MANY_CELLS
from doc2dict.limits import MAX_DEPTH, MAX_TABLE_CELLS
from doc2dict.model.tagging import Tagging
from doc2dict.patterns import lazy
from doc2dict.readers.html.markup import SLOTS, Markup, hash_of
from doc2dict.readers.html.shorthand import MARK, Shorthand, Step, Tagger

TOO_DEEP = f"elements are nested more than the limit of {MAX_DEPTH:,} deep"
MOST_CELLS = cython.declare(cython.int, MAX_TABLE_CELLS)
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
FOREIGN = cython.declare(cython.int, 10)  # within it, a tag may not be what it seems
NUMBER = cython.declare(cython.int, 11)  # Inline XBRL's, around each figure: it shows nothing
_TAGS = {
    NUMBER: "ix:nonfraction",
    FOREIGN: "svg math select template frameset",
    INLINE: "span ix:nonnumeric",  # and every tag that is not named here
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
NAMES: list[bytes] = cython.declare(list, [b"", *" ".join(_TAGS.values()).encode().split()])
_UNUSED = [0] * (128 - len(NAMES))  # compiled, these two are arrays of that length
CLASSES = [INLINE, *(kind for kind in _TAGS for _ in _TAGS[kind].split()), *_UNUSED]
CODES = [*map(hash_of, NAMES), *_UNUSED]
INDEXES = cython.declare(bytearray, bytearray(SLOTS))  # from a name's hash to its place in NAMES
for _index, _name in enumerate(NAMES):
    INDEXES[hash_of(_name) % SLOTS] = _index
PARAGRAPH = cython.declare(cython.int, NAMES.index(b"p"))
PRE = cython.declare(cython.int, NAMES.index(b"pre"))  # and after it, the six headings
UNSURE = cython.declare(cython.int, MAX_DEPTH + 1)
META = cython.declare(cython.int, NAMES.index(b"meta"))
STRIKE = cython.declare(cython.int, NAMES.index(b"s"))
XBRL_WORDS = cython.declare(cython.int, NAMES.index(b"ix:nonnumeric"))
XBRL_HEADER = b"ix:header"  # hidden, and a tenth of many filings: not worth parsing
CDATA = b"<![CDATA["
PATH = cython.declare(cython.longlong, hash_of(b"path"))
HEAD = 4096  # bytes, within which the outermost element starts
_IS_XML = lazy(rb"\s*<\?xml")
_XHTML = lazy(rb"""xmlns(?::\w+)?=["']http://www.w3.org/1999/xhtml""")
_PREFIXED_ROOT = lazy(rb"<([\w.-]+:)html\s[^<>]*/1999/xhtml")
_STRIKE = lazy(rb"<(/?)s[\s>]", re.IGNORECASE)


class Mended(NamedTuple):
    markup: bytes
    sheets: dict[str, bytes]  # the content of each <style>, under the number that is left in it
    linked_data: list[bytes]  # the content of each <script> of JSON-LD
    has_scripts: bool
    metas: int  # how many <meta> tags stand outside the folds
    folds: list[list[Step]] | None  # None in longhand
    tagging: Tagging


def mend(data: bytes, shortens: bool = True) -> Mended:
    """Return UTF-8 markup with the end tags that it needs, and in shorthand if it can be."""
    if root := _PREFIXED_ROOT.search(data, 0, HEAD):  # in XML, every "<" opens a tag
        data = data.replace(b"<" + root[1], b"<").replace(b"</" + root[1], b"</")
    if shortens and ord(MARK) in data and MARK.encode() in data:  # one byte is the quicker to seek
        shortens = False
    markup = Markup(data)
    scan = Scan(markup, shortens)
    at: cython.Py_ssize_t = 0
    while (at := markup.find(ord("<"), at)) < markup.length:
        at = scan.read_tag(at)
        if scan.needs_longhand and shortens:
            return mend(data, False)
    folds = scan.shorthand.finish() if shortens else None
    cut = scan.sheets, scan.linked_data, scan.has_scripts, scan.metas
    return Mended(markup.rewritten(), *cut, folds, scan.tagger.tagging)


@cython.final
@cython.cclass
class Scan:
    markup: Markup
    shorthand: Shorthand
    shortens: cython.bint
    # Selectors need the elements as they are, and in foreign content no tag is certain.
    needs_longhand: cython.bint
    is_xml: cython.bint
    has_foreign: cython.bint
    has_cdata: cython.bint  # each such section was closed, so that no tag can be text
    stack: bytearray  # the open elements, as indexes in NAMES
    depth: cython.int
    formatting: bytearray  # the open formatting elements
    formats: cython.int
    outer_formats: cython.int  # how many of them were opened outside the innermost table
    tables: list[tuple[int, int, int, bool]]  # `floor`, `outer_formats`, `cells`, `in_paragraph`
    cells: cython.int  # of the innermost table
    floor: cython.int  # the depth of the innermost table, which an end tag does not reach past
    in_cell: cython.bint
    in_paragraph: cython.bint  # one may be open, which a block would close
    # Open listings, which are read from the tree, and headings, which another would close.
    unfolded: cython.int
    format_depth: cython.int  # of the last formatting element, while none can have been cut short
    steps: cython.longlong
    roots: cython.int
    metas: cython.int
    sheets: dict[str, bytes]
    linked_data: list[bytes]
    has_scripts: cython.bint
    has_data: cython.bint  # an <ix:header> may yet be closed
    tagger: Tagger

    def __init__(self, markup: Markup, shortens: bool) -> None:
        self.markup, self.tagger = markup, Tagger()
        self.shorthand = Shorthand(markup, self.tagger)
        self.shortens, self.needs_longhand = shortens, False
        self.is_xml = bool(_IS_XML.match(markup.data) or _XHTML.search(markup.data, 0, HEAD))
        self.has_foreign, self.has_cdata = False, True
        self.tables = []
        self.in_cell = self.in_paragraph = False
        self.sheets, self.linked_data, self.has_scripts = {}, [], False
        self.has_data, self.roots, self.metas = True, 0, 0
        self.stack, self.formatting = bytearray(MAX_DEPTH), bytearray(MAX_DEPTH)
        self.depth = self.formats = self.outer_formats = self.floor = self.steps = 0
        self.cells = self.format_depth = self.unfolded = 0

    @cython.cfunc
    @cython.wraparound(False)
    def read_tag(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Take note of the tag at `start`, and return where to look for the next."""
        tag = self.markup
        self.steps += self.depth - self.floor
        if self.steps > MOST_STEPS:
            raise LimitError(f"too many elements are left open ({self.depth:,}) to read the rest")
        end: cython.Py_ssize_t = self._fold(start) if self.shortens else -1
        if end >= 0:
            return end
        if not tag.read_tag(start):
            return self._skip_cdata(start) if self.is_xml or self.has_foreign else tag.end
        index: cython.int = INDEXES[tag.code & 0xFFFF]
        if CODES[index] != tag.code:
            index = 0
        kind: cython.int = CLASSES[index]
        if kind == NUMBER:
            number: cython.Py_ssize_t = self.tagger.keep_number(tag)
            if number >= 0 and self.has_cdata:
                tag.replace(start, start, b"<wbr ix='%d'/>" % number)
        elif index == XBRL_WORDS:
            self.tagger.keep_words(tag, start, tag.end)
        if kind in (CELL, ROW, TABLE):
            self.in_cell = tag.closes if kind == TABLE else kind == CELL and not tag.closes
        elif PRE <= index <= PRE + 6:
            self.unfolded = max(self.unfolded + (-1 if tag.closes else 1), 0)
        if tag.closes:
            self._close(index)
        end = tag.end if tag.closes else self._read_start_tag(index)
        if self.depth < self.format_depth or (kind == FORMATTING and tag.closes):
            self.format_depth = UNSURE
        return end

    @cython.cfunc
    def _fold(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Fold an element, if text in its place would stay there. Return its end, or else -1."""
        in_table: cython.bint = self.floor > 0
        if self.unfolded or (in_table and not self.in_cell) or not self.has_cdata:
            return -1
        if self.markup.byte(start + 1) == ord("/"):
            return -1
        links: cython.bint = self.formats == self.outer_formats
        # Formatting that a block's end cut short is reopened around text, but within a block.
        blocks: cython.bint = not self.in_paragraph and (links or self.format_depth != UNSURE)
        return self.shorthand.fold(start, links, blocks)

    @cython.cfunc
    def _read_start_tag(self, index: cython.int) -> cython.Py_ssize_t:
        tag = self.markup
        kind: cython.int = CLASSES[index]
        if kind == ROOT:
            self.roots += 1
            if self.roots > MOST_ROOTS:
                self.markup.replace(tag.name_end, tag.end - 1, b"")
            return tag.end
        self.metas += index == META
        closed: cython.bint = tag.is_empty and kind not in (CELL, ROW, VOID)
        if kind == RAW and not closed:
            return self._skip_content(NAMES[index])
        if index == STRIKE and not self._is_strike():
            self.markup.replace(tag.start, tag.end, b"<!>")
            return tag.end
        if kind not in (ROW, VOID) and not closed:
            self._open(index, kind, tag.start)
        last: cython.Py_ssize_t = tag.end - 1 - tag.is_empty
        if tag.code == PATH and self.has_cdata:  # a drawing's outline, unless it may be text
            tag.replace(tag.name_end, last, b"")
        if closed and (index or self.is_xml or not self.has_foreign):  # <path/> is understood
            name = tag.cut(tag.start + 1, tag.name_end)
            self.markup.replace(last, last + 1, b"></" + name)
        return tag.end

    @cython.cfunc
    def _is_strike(self) -> cython.bint:
        """An <S> that is never closed is EDGAR's mark of a table's first column."""
        following = _STRIKE.search(self.markup.data, self.markup.end)
        return following is not None and bool(following[1])

    @cython.cfunc
    def _skip_cdata(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        if not (self.has_cdata and self.markup.holds(CDATA, start)):
            return self.markup.end
        end: cython.Py_ssize_t = self.markup.data.find(b"]]>", start)
        if end < 0:
            self.has_cdata = False
            return self.markup.end
        if self.is_xml:
            text = self.markup.cut(start + len(CDATA), end)
            self.markup.replace(start, end + 3, text.replace(b"&", b"&amp;").replace(b"<", b"&lt;"))
        return end + 3

    @cython.cfunc
    def _skip_content(self, name: bytes) -> cython.Py_ssize_t:
        start: cython.Py_ssize_t = self.markup.end
        if name == b"style" or name == b"script":
            return self._cut_code(name == b"style", start, self.markup.end_of_raw_text(name))
        if name != XBRL_HEADER:
            return self.markup.end_of_raw_text(name)
        end: cython.Py_ssize_t = self.markup.end_of_raw_text(name) if self.has_data else start
        if end == self.markup.length:
            self.has_data = False
            return start
        tagging = self.tagger.tagging
        tagging.header = tagging.header or self.markup.cut(start, end)
        self.markup.replace(start, end, b"")
        return end

    @cython.cfunc
    def _cut_code(
        self, is_sheet: cython.bint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Scripts and sheets are half of a web page, and the parser need not see them."""
        number, tag = "", self.markup.cut(self.markup.start, start)
        if is_sheet:
            number, self.needs_longhand = str(len(self.sheets)), True
            self.sheets[number] = self.markup.cut(start, end)
        elif b"application/ld" in tag:
            self.linked_data.append(self.markup.cut(start, end))
        else:
            self.has_scripts = True
            if b"math/tex" in tag:
                # MathJax 2 keeps a formula in a script. It goes back into the text.
                tex = self.markup.cut(start, end).decode(errors="replace").replace("<", "&lt;")
                tex = rf"\[{tex}\]" if b"display" in tag else rf"\({tex}\)"
                number = f"</script>{tex}<script>"
        if end < self.markup.length:  # or else, in a drawing, it may end with its parent
            self.markup.replace(start, end, number.encode())
        return end

    @cython.cfunc
    def _open(self, index: cython.int, kind: cython.int, start: cython.Py_ssize_t) -> None:
        if kind == CELL:
            if self.tables:
                self.depth, self.formats = self.floor, self.outer_formats
                self.in_paragraph = False
                self.cells += 1
                if self.cells > MOST_CELLS:
                    raise LimitError(TOO_MANY_CELLS)
            return
        if self.depth + self.formats >= len(self.stack):
            raise LimitError(TOO_DEEP)
        if kind == FORMATTING:
            if self.formats - self.outer_formats >= MOST_FORMATTING:
                while self.formats - self.outer_formats > KEPT_FORMATTING:
                    self.formats -= 1
                    name = NAMES[self.formatting[self.formats]]
                    self.markup.replace(start, start, b"</%b>" % name)
            self.format_depth = UNSURE if self.in_paragraph else self.depth
            self.formatting[self.formats] = index
            self.formats += 1
            return
        if kind == FOREIGN:
            self.needs_longhand = self.has_foreign = True
        elif kind == ITEM:
            self._close(index)
            if self.depth < self.format_depth:
                self.format_depth = UNSURE
        if index == PARAGRAPH or kind == BLOCK:
            self.in_paragraph = index == PARAGRAPH
        self.stack[self.depth] = index
        self.depth += 1
        if kind == TABLE:
            self.tables.append((self.floor, self.outer_formats, self.cells, self.in_paragraph))
            self.floor, self.outer_formats, self.cells = self.depth, self.formats, 0

    @cython.cfunc
    def _close(self, index: cython.int) -> None:
        kind: cython.int = CLASSES[index]
        at: cython.int
        if index == PARAGRAPH:
            self.in_paragraph = False
        if kind == FORMATTING:
            for at in range(self.formats - 1, self.outer_formats - 1, -1):
                if self.formatting[at] == index:
                    self.formats -= 1
                    self.formatting[at] = self.formatting[self.formats]
                    return
        elif kind == TABLE:
            if self.tables:
                self.depth, self.formats = self.floor - 1, self.outer_formats
                self.floor, self.outer_formats, self.cells, self.in_paragraph = self.tables.pop()
        elif kind in (INLINE, ITEM, BLOCK, FOREIGN, NUMBER):
            for at in range(self.depth - 1, self.floor - 1, -1):
                if self.stack[at] == index:
                    self.depth = at
                    return
                if kind != BLOCK and CLASSES[self.stack[at]] == BLOCK:
                    return  # the end tag of a lesser element does not close a block

"""Fold well-formed elements into text, since each node is paid for in the parser and in the walk.

Two thirds of a filing is the same few hundred tags, such as `<td style="..." colspan="3">`. A fold
keeps an element's tags as a list of steps, and the attributes of each are read only once. The
parser sees a paragraph or a whole table as one text. Only what it would nest just as it is written
is folded: at anything else the fold is undone, and tried again on the elements within.
"""

from __future__ import annotations

from typing import Any

import cython
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from doc2dict.limits import MAX_TABLE_CELLS
from doc2dict.model.tagging import Tagging
from doc2dict.readers.html.defaults import HIGHLIGHTED
from doc2dict.readers.html.markup import Markup, hash_of

# No reference can spell it. It stands around a fold's number, and after each of its texts.
MARK = "\x8e"
_MARK: bytes = cython.declare(bytes, MARK.encode())
NO_ATTRIBUTES: dict[str, Any] = {}
MOST_KNOWN = cython.declare(cython.int, 100_000)  # tags
MOST_CELLS = cython.declare(cython.int, MAX_TABLE_CELLS)
DEEPEST = cython.declare(cython.int, 64)  # compiled, the length of two arrays
GUESSES = cython.declare(cython.int, 8192)  # slots; a wrong guess costs only a look-up
WAYS = cython.declare(cython.int, 4)  # slots that are tried for each tag
LONGEST_TAGGED = cython.declare(cython.int, 1500)  # bytes that are kept of a tagged element

# The kinds of element, as bits, so that a sum of them says what may stand in some place.
PHRASE, LINK, BLOCK, GROUP, ROW, CELL, COLUMN = (1 << bit for bit in range(7))
IN_FOLDED_TABLE = 1 << 7  # this is handed down to all within
_FLOW = PHRASE | LINK | BLOCK
_RULES = {  # a tag's kind, the kinds that it may hold if its parent may, and those that it adds
    "span font b i u em strong sup sub small big tt strike": (PHRASE, _FLOW, 0),
    "ix:nonfraction ix:nonnumeric ix:continuation ix:footnote ix:exclude": (PHRASE, _FLOW, 0),
    "a": (LINK, PHRASE | BLOCK, 0),
    "p h1 h2 h3 h4 h5 h6": (BLOCK, PHRASE | LINK, 0),
    "div center blockquote": (BLOCK, _FLOW, 0),
    "table": (BLOCK, 0, GROUP | ROW | COLUMN | IN_FOLDED_TABLE),
    "thead tbody tfoot": (GROUP, 0, ROW),
    "tr": (ROW, 0, CELL),
    "td th": (CELL, 0, _FLOW),
    "colgroup": (COLUMN, 0, COLUMN),
    "br img wbr": (PHRASE, 0, 0),
    "hr": (BLOCK, 0, 0),
    "col": (COLUMN, 0, 0),
}
TABLE_CODES = {hash_of(tag) for tag in b"table thead tbody tfoot tr td th".split()}
XBRL_NUMBER = cython.declare(cython.longlong, hash_of(b"ix:nonfraction"))
XBRL_WORDS = cython.declare(cython.longlong, hash_of(b"ix:nonnumeric"))


class Name:
    """What the tags of one name have in common."""

    def __init__(self, tag: str, kind: int, keeps: int, adds: int) -> None:
        self.tag, self.kind, self.keeps, self.adds = tag, kind, keeps, adds
        self.code = hash_of(tag.encode())
        self.closers = f"</{tag}>".encode(), f"</{tag.upper()}>".encode()


_NAMES = [Name(tag, *rule) for tags, rule in _RULES.items() for tag in tags.split()]
NAMES: dict[int, Name] = cython.declare(dict, {hash_of(name.tag.encode()): name for name in _NAMES})


class Tagger:
    """Saves the Inline XBRL tags for `facts()`. It meets a tag again when a fold is undone."""

    def __init__(self) -> None:
        self.tagging = Tagging()
        self.numbers = self.tagging.numbers
        self.opened = -1  # where the open number starts
        self.indexes: dict[int, int] = {}  # of each number, by where its end tag starts
        self.done = 0

    def keep_number(self, tag: Markup) -> cython.Py_ssize_t:
        """Take a number's tag. If it is the end tag, return the number's index, or else -1."""
        if tag.start < self.done:
            return self.indexes.get(tag.start, -1)
        self.done = tag.end
        index: cython.Py_ssize_t = -1
        if tag.closes:
            if 0 <= self.opened > tag.start - LONGEST_TAGGED:
                index = self.indexes[tag.start] = len(self.numbers)
                self.numbers.append(tag.cut(self.opened, tag.start))
            self.opened = -1
        elif self.opened < 0 and not tag.is_empty:
            self.opened = tag.start
        return index

    def keep_words(self, markup: Markup, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        if start >= self.done and (b"dei:" in (tag := markup.cut(start, end)) or b"Entity" in tag):
            self.done = end
            self.tagging.cover.append(markup.cut(start, end + LONGEST_TAGGED))


@cython.no_gc
@cython.cclass
class Shared:
    """A start tag as it is written, and its last box, since the next will be alike."""

    def __init__(self, tag: Markup, written: bytes, number: int) -> None:
        self.written = written
        self.name: Name = NAMES[tag.code]
        self.closer = self.name.closers[tag.chars[tag.start + 1] < ord("a")]
        self.kind = self.name.kind
        self.is_empty = tag.is_empty or not (self.name.keeps or self.name.adds)
        self.number = number
        if tag.has_class and HIGHLIGHTED.search(written.decode()):
            self.kind = 0  # a listing is read with its neighbours in the tree
        self.attributes = NO_ATTRIBUTES  # until Lexbor has read them
        self.context: Any = None
        self.box: Any = None
        self.boxes: dict[Any, Any] | None = None  # in each context that it was met in


Step = Shared | str | int | None


class Shorthand:
    """Folds the elements of one document.

    A step is a tag that opens, None where one closes, a text, True for the parser's next text, the
    index of a tagged number that has just ended, or else the complement (~) of a text's place.
    """

    def __init__(self, markup: Markup, tagger: Tagger) -> None:
        self.markup, self.tagger = markup, tagger
        self.shared: list[Shared] = []
        self.known: dict[bytes, Shared] = {}
        self.guesses: list[Shared | None] = [None] * GUESSES
        self.last = 0  # the number of the last tag
        self.turn = 0  # which of the ways the next guess takes
        self.folds: list[list[Step]] = []
        self.steps: list[Step] = []  # of the open one
        self.marked = -1  # the size of the copy at the last mark
        # The open elements (None for a number), where each starts and what may stand beside it.
        self.open: list[Shared | None] = [None] * DEEPEST
        self.starts, self.outer = list(range(DEEPEST)), list(range(DEEPEST))
        self.depth = self.allowed = self.cells = 0
        self.failed: set[int] = set()  # where elements start that are known not to fold

    def fold(self, start: cython.Py_ssize_t, links: bool, blocks: bool) -> cython.Py_ssize_t:
        """Fold the element at `start` if all of it is in order, and return its end, or else -1.

        `links` and `blocks` say whether the parser would take those here without closing anything.
        """
        if self.failed and start in self.failed:
            self.failed.remove(start)
            return -1
        markup = self.markup
        markup.replace(start, start, b"")
        size: cython.Py_ssize_t = markup.size
        follows: cython.bint = size == self.marked  # the last fold ends here, and can go on
        if not follows:
            markup.replace(start, start, f"{MARK}{len(self.folds)}{MARK}".encode())
            self.steps, self.marked = [], markup.size
        count: cython.Py_ssize_t = len(self.steps)
        self.allowed = PHRASE | LINK * links | BLOCK * blocks
        self.depth = self.cells = 0
        at: cython.Py_ssize_t = start
        while at < markup.length and self.cells <= MOST_CELLS:
            closes: cython.bint = markup.byte(at + 1) == ord("/")
            end: cython.Py_ssize_t = self._close(at) if closes else self._open(at)
            if end < 0:
                break
            if not self.depth:
                if not follows:
                    self.folds.append(self.steps)
                return end
            at = end if markup.byte(end) == ord("<") else markup.find(ord("<"), end)
            if at > end and not self.allowed & PHRASE:
                if markup.skip_space(end) != at:
                    break  # the parser moves text out from between cells
                markup.copied = at
        markup.take_back(size, start)
        del self.steps[count:]
        self.marked = -1
        for at in range(1, self.depth):
            self.failed.add(self.starts[at])
        return -1

    def _open(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        markup = self.markup
        # Rows repeat, so the last tag and this one's length mostly tell it without a hash.
        end: cython.Py_ssize_t = markup.find(ord(">"), start) + 1
        slot: cython.Py_ssize_t = (self.last * 61 + end - start) * WAYS & (GUESSES - 1)
        shared: Shared | None = self._guess(slot, start)
        if shared is None:
            if not markup.read_tag(start):
                return self._drop_comment()
            if markup.code == XBRL_NUMBER:
                is_plain: cython.bint = self.allowed & PHRASE != 0 and not markup.is_styled
                if not is_plain or not (markup.is_empty or self._push(None, start)):
                    return -1
                return self._drop_number()
            shared = self._look_up()
            self.turn = (self.turn + 1) & (WAYS - 1)
            self.guesses[slot if self.guesses[slot] is None else slot + self.turn] = shared
        if shared is None:
            return -1
        while not shared.kind & self.allowed:
            is_part: cython.bint = shared.kind & (CELL | ROW | GROUP) != 0
            if not (is_part and self._close_unclosed(start)):
                return -1
        end, self.last = start + len(shared.written), shared.number
        if shared.kind == GROUP:  # a bare row after it would be in a group of the parser's own
            self.allowed &= ~ROW
        elif shared.name.code == XBRL_WORDS:
            self.tagger.keep_words(markup, start, end)
        self.cells += shared.kind == CELL
        self._end_text(start, end)
        self.steps.append(shared)
        if shared.is_empty:
            self.steps.append(None)
        elif self._push(shared, start):
            self.allowed &= shared.name.keeps | IN_FOLDED_TABLE
            self.allowed |= shared.name.adds
        else:
            return -1
        return end

    def _guess(self, slot: cython.Py_ssize_t, start: cython.Py_ssize_t) -> Shared | None:
        at: cython.Py_ssize_t
        for at in range(slot, slot + WAYS):
            shared: Shared | None = self.guesses[at]
            if shared is not None and self.markup.holds(shared.written, start):
                return shared
        return None

    def _push(self, shared: Shared | None, start: cython.Py_ssize_t) -> bool:
        if self.depth == DEEPEST:
            return False
        self.open[self.depth] = shared
        self.starts[self.depth], self.outer[self.depth] = start, self.allowed
        self.depth += 1
        return True

    def _close(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        markup = self.markup
        shared: Shared | None = self.open[self.depth - 1]
        if shared is not None and markup.holds(shared.closer, start):
            end: cython.Py_ssize_t = start + len(shared.closer)
        elif markup.read_tag(start):
            while markup.code != (XBRL_NUMBER if shared is None else shared.name.code):
                if markup.code not in TABLE_CODES or not self._close_unclosed(start):
                    return -1
                shared = self.open[self.depth - 1]
            end = markup.end
        else:
            return -1
        self.depth -= 1
        self.allowed = self.outer[self.depth]
        if shared is None:
            return self._drop_number()
        self._end_text(start, end)
        self.steps.append(None)
        return end

    def _close_unclosed(self, at: cython.Py_ssize_t) -> bool:
        """The tags of a table close what is left open within it. Close one, if there is one."""
        if not self.allowed & IN_FOLDED_TABLE:
            return False
        inner: Shared | None = self.open[self.depth - 1]
        if inner is None or inner.name.tag == "table":
            return False
        self.depth -= 1
        self.allowed = self.outer[self.depth]
        self._end_text(at, at)
        self.steps.append(None)
        return True

    def _end_text(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        """Leave out a tag. Any text before it is a step, or else has its end marked."""
        markup = self.markup
        is_whole: cython.bint = start > markup.copied and markup.size == self.marked
        if is_whole and (text := markup.plain_text(start)) is not None:
            self.steps.append(text)
        elif start > markup.copied or markup.size > self.marked:
            markup.replace(start, end, _MARK)
            self.marked = markup.size
            self.steps.append(True)
        markup.copied = end

    def _look_up(self) -> Shared | None:
        tag = self.markup
        written = tag.cut(tag.start, tag.end)
        shared: Shared | None = self.known.get(written)
        if shared is None and len(self.known) < MOST_KNOWN and tag.code in NAMES:
            shared = self.known[written] = Shared(tag, written, len(self.shared))
            self.shared.append(shared)
        return shared

    def _drop_comment(self) -> cython.Py_ssize_t:
        markup = self.markup
        place: cython.Py_ssize_t = markup.place()
        is_comment: cython.bint = place >= 0 or markup.holds(b"<!--", markup.start)
        if not (self.depth and is_comment and markup.end < markup.length):
            return -1
        self._end_text(markup.start, markup.end)
        if place >= 0:
            self.steps.append(~place)
        return markup.end

    def _drop_number(self) -> cython.Py_ssize_t:
        """Leave out a figure's tag, which shows nothing. A step says where it stood."""
        tag = self.markup
        index: cython.Py_ssize_t = self.tagger.keep_number(tag)
        # The texts around it are one, unless they might make a reference.
        joins: cython.bint = tag.byte(tag.start - 1) in (ord(" "), ord("$"), ord("("))
        if joins or tag.byte(tag.end) in (ord("&"), ord(" "), ord(")")):
            tag.replace(tag.start, tag.end, b"")
        else:
            self._end_text(tag.start, tag.end)
        if index >= 0:
            self.steps.append(index)
        return tag.end

    def finish(self) -> list[list[Step]]:
        """Have Lexbor read the attributes of the tags, and return the folds."""
        if self.shared:
            shared: Shared
            tags = [b"", *[shared.written[len(shared.name.tag) + 1 :] for shared in self.shared]]
            document = LexborHTMLParser(b"<br".join(tags), options=LexborDocumentOptions.WO_EVENTS)
            for shared, node in zip(self.shared, document.tags("br"), strict=True):
                shared.attributes = node.attributes
        return self.folds

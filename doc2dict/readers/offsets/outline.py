"""Note where the tokenizer meets each text, and number it in the markup for the reader to pass on.

All offsets here count the bytes of one document in UTF-8.
"""

from __future__ import annotations

import cython

from doc2dict.readers.html.markup import PLACE, Markup, hash_of

VOID, SHOWN, RAW, DRAWN, ITEM, FENCE, AROUND_CELLS, PRE = (1 << bit for bit in range(8))
_TAGS = {
    VOID: "br hr img input meta link col wbr html body",
    SHOWN: "img input q select textarea xmp plaintext math m:math mml:math",  # each is a text
    RAW: "script style title iframe noembed noframes ix:header textarea xmp plaintext",
    DRAWN: "select math m:math mml:math",  # read whole, so nothing within is numbered
    ITEM: "p li dt dd tr td th",  # ended by the next of its name
    FENCE: "table ul ol dl",  # but not from within one of these
    AROUND_CELLS: "tr thead tbody tfoot table",
    PRE: "pre listing",
}
KINDS: dict[int, int] = cython.declare(dict, {})
for _kind, _tags in _TAGS.items():
    for _code in map(hash_of, _tags.encode().split()):
        KINDS[_code] = KINDS.get(_code, 0) | _kind
BLANKS: tuple[bytes, ...] = cython.declare(
    tuple, (b"&#160;", b"&nbsp;", b"\xc2\xa0", b"&#xa0;", b"&#xA0;", b"&#8203;", b"\xe2\x80\x8b")
)
COMMENT: bytes = cython.declare(bytes, b"<!%b%%d>" % PLACE.encode())
DEEPEST = cython.declare(cython.int, 40)  # open elements that an end tag may close
MOST_OPEN = cython.declare(cython.int, 1000)  # deeper ones are passed over


@cython.no_gc
@cython.cclass
class Span:
    """A text or an element. An element that has no end tag has no `end`."""

    def __init__(self, start: cython.int, end: cython.int, parent: Span | None) -> None:
        self.start, self.end, self.parent = start, end, parent
        self.first = self.last = -1  # where an element's first text starts, and its last ends
        self.code = self.kind = 0
        self.depth: int = 0 if parent is None else parent.depth + 1


class Outline:
    """A document's texts, each with the element that it is in. Plain text is one text."""

    def __init__(self, data: bytes, is_markup: bool, base: int) -> None:
        self.markup, self.is_markup = Markup(data), is_markup
        self.base = base  # is added to each range that is given out
        self.texts: list[Span] = [] if is_markup else [Span(0, len(data), None)]
        self.open: Span | None = None
        self.reached = -1  # the end of the last text
        self.is_closed = (
            True  # each CDATA section and drawn element so far, so an end is worth seeking
        )
        at: cython.Py_ssize_t = 0 if is_markup else len(data)
        while at < len(data):
            at = self._read_next(at)
        self._close(None)

    def marked(self) -> bytes:
        """Return the markup with a comment before each text, which gives its place in `texts`."""
        return self.markup.rewritten()

    def _read_next(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Read a text, if there is one, and the tag after it. Return where that ends."""
        markup = self.markup
        end: cython.Py_ssize_t = markup.find(ord("<"), start)
        while not (is_tag := markup.read_tag(end)) and end < markup.length:
            if self.is_closed and markup.holds(b"<![CDATA[", end):
                last: cython.Py_ssize_t = markup.data.find(b"]]>", end)
                self.is_closed, markup.end = last >= 0, max(last + len("]]>"), markup.end)
            elif markup.end > end + 1:
                break  # a comment
            end = markup.find(ord("<"), markup.end)
        if end > start:
            self._add_words(start, end)
        return self._add_tag() if is_tag else markup.end

    def _add_words(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        first: cython.Py_ssize_t = start
        while first < end and (width := self._blank_at(first, False)):
            first += width
        while first < end and (width := self._blank_at(end - 1, True)):
            end -= width
        if first < end:  # the parser drops a line break only straight after <pre>
            is_pre: cython.bint = self.open is not None and self.open.kind & PRE != 0
            self._add_text(first if is_pre else start, first, end)

    def _blank_at(self, at: cython.Py_ssize_t, is_last: bool) -> cython.Py_ssize_t:
        """Return the length of the blank character that starts or ends here, or 0."""
        byte: cython.int = self.markup.byte(at)
        if byte > 127 or byte == ord(";" if is_last else "&"):
            blank: bytes
            for blank in BLANKS:
                if self.markup.holds(blank, at + 1 - len(blank) if is_last else at):
                    return len(blank)
        return byte <= ord(" ")

    def _add_text(self, mark: cython.int, start: cython.int, end: cython.int) -> None:
        self.markup.replace(mark, mark, COMMENT % len(self.texts))
        self.texts.append(Span(start, end, self.open))
        self.reached = end
        element = self.open
        while element is not None and element.first < 0:
            element.first, element = start, element.parent

    def _add_tag(self) -> cython.Py_ssize_t:
        tag = self.markup
        kind: cython.int = KINDS.get(tag.code, 0)
        if tag.closes or kind & ITEM:
            self._end(tag.code, tag.end if tag.closes else -1)
        if tag.closes:
            return tag.end
        end: cython.Py_ssize_t = tag.end
        if kind & (RAW | DRAWN * self.is_closed) and not tag.is_empty:
            last = tag.end_of_raw_text(tag.cut(tag.start + 1, tag.name_end).lower())
            self.is_closed &= last < tag.length
            end = tag.find(ord(">"), last) + 1 if self.is_closed or kind & RAW else end
        elif not (kind & VOID or tag.is_empty) and (
            self.open is None or self.open.depth < MOST_OPEN
        ):
            self.open = Span(tag.start, -1, self.open)
            self.open.code, self.open.kind = tag.code, kind
        if kind & SHOWN:
            self._add_text(tag.start, tag.start, min(end, tag.length))
        return end

    def _end(self, code: cython.longlong, end: cython.int) -> None:
        """Close the nearest element of this name."""
        element = self.open
        for _ in range(DEEPEST):
            if element is None or (end < 0 and element.kind & FENCE):
                return
            if element.code == code:
                element.end = end
                self._close(element.parent)
                return
            element = element.parent

    def _close(self, outer: Span | None) -> None:
        while self.open is not None and self.open is not outer:
            self.open.last, self.open = self.reached, self.open.parent

    def widen(self, first: Span, last: Span, is_cell: bool) -> tuple[int, int]:
        """Return the range of some texts, with the elements that hold nothing else."""
        start, end = first.start, last.end
        barred: cython.int = AROUND_CELLS * is_cell
        outer = first.parent
        while outer is not None and outer.first == first.start and outer.last <= last.end:
            start, outer = start if outer.kind & barred else outer.start, outer.parent
        outer = last.parent
        while outer is not None and outer.last == last.end and outer.first >= first.start:
            end, outer = end if outer.kind & barred else max(end, outer.end), outer.parent
        return self.base + start, self.base + end

"""A source's visible characters, without its tags and spaces, and the way back to its bytes."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_right
from html import unescape
from unicodedata import normalize
from zlib import crc32

from doc2dict.lexicon.fonts import SYMBOL_FONTS
from doc2dict.model.lines import Origin
from doc2dict.readers.html.defaults import SIGNS_AROUND
from doc2dict.readers.html.drawn import input_text, picture_source, picture_text
from doc2dict.readers.text.rows import TAG

Stretch = tuple[int, int]
Element = tuple[int, int, int, int, str]  # its start and end in the ink and in the source; its name

_UNSEEN = r"\s\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u2060\ufeff\ufffd"
_BLANK = re.compile(f"[{_UNSEEN}]+")
_RAISED = re.compile("[²³¹−\u02b0-\u02b8\u02e1-\u02e3\u1d2c-\u1dbf\u2070-\u209c]")
_WORD = re.compile(f"[^{_UNSEEN}]{{1,200}}")  # markup may have no space up to its end
LONGEST_PIECE = 200  # characters: a place within a piece of text is found by counting its words
_CHUNK = r".[^<\s]{0,40}+(?: [^<\s]{1,40}+){0,20}+"  # words with single spaces between
_PLAIN = re.compile(rf"(?i:{TAG.pattern})|\s+|(?P<text>{_CHUNK})")
_MARKUP = re.compile(
    f"(?P<text>[^<&]{{1,{LONGEST_PIECE}}})"
    r"""
    |<(?P<raw>(?i:script|style|title|ix:header))\b[^>]*+(?<!/)>(?:[^<]++|<(?!/(?i:(?P=raw))))*+
    |<(?P<closes>/?)(?P<name>[a-zA-Z][^\s/>]*+)(?P<tag>(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+>?)
    |<!--(?:-?>|.*?(?:--!?>|\Z))|<!\[CDATA\[|<[!?/][^>]*+>?
    |(?P<reference>&\#?\w{1,32};?|.)""",
    re.VERBOSE | re.DOTALL,
)
_SYMBOL_FONT = re.compile("|".join(sorted(SYMBOL_FONTS, reverse=True)), re.IGNORECASE | re.ASCII)
_ATTRIBUTE = re.compile(r"""([^\s=/>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
VOID = frozenset(("br", "hr", "img", "input", "meta", "link", "col", "wbr", "html", "body"))
ENDED_BY_NEXT = frozenset(("p", "li", "dt", "dd", "tr", "td", "th", "option"))
FENCES = frozenset(("table", "ul", "ol", "dl"))  # within these, such an element is not the next
AROUND_CELLS = frozenset(("tr", "thead", "tbody", "tfoot", "table"))
DEEPEST = 40  # open elements that an end tag may close
PRIVATE_USE = 0xF0000


def squeeze(text: str) -> str:
    text = "".join(text.split())
    if not text.isprintable() or "\ufffd" in text:
        text = _BLANK.sub("", text)
    return text if text.isascii() else _RAISED.sub(_lowered, text)


def _lowered(raised: re.Match[str]) -> str:
    """Structure writes raised text in the characters that Unicode has for it."""
    return normalize("NFKC", raised[0])[0].replace("−", "-")


def mark_of(address: str) -> str:
    """The one character that stands for a picture."""
    return chr(PRIVATE_USE + crc32(squeeze(address).encode(errors="ignore")) % 0xFFFD)


class SourceInk:
    """Places "in the source" count the characters of all its documents, one after the other."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.origins: list[Origin] = []
        self.texts: list[str] = []  # each document, decoded
        self.bounds: list[Stretch] = []  # each document's, in the ink
        self.source = self.text = self.last_tag = ""
        self.base = self.size = 0  # how much of the source, and of the ink, there is so far
        self.is_typed = False  # <pre> is open
        self.pieces: list[str] = []
        self.starts: list[int] = []  # of each piece, in the ink
        self.places: list[int] = []  # and in the source
        self.wholes: dict[int, int] = {}  # the end of the reference or tag that starts at a place
        self.open: list[tuple[str, int, int]] = []
        self.starting: dict[int, list[Element]] = {}
        self.ending: dict[int, list[Element]] = {}

    def add(self, origin: Origin, is_markup: bool) -> None:
        text = self.data[origin.start : origin.end].decode(origin.encoding, "replace")
        first, self.is_typed = self.size, False
        for token in (_MARKUP if is_markup else _PLAIN).finditer(text):
            kind = token.lastgroup
            if kind == "tag":
                self._add_tag(token)
            elif kind == "text" and self.is_typed:
                for chunk in _PLAIN.finditer(text, *token.span()):
                    self._add_piece(chunk[0], chunk, False)
            elif kind == "text":
                self._add_piece(token[0], token, False)
            elif kind == "reference":
                shown = unescape(token[0])
                self._add_piece(shown, token, shown != token[0])
        self._close(0, 0)
        self.origins.append(origin)
        self.texts.append(text)
        self.bounds.append((first, self.size))
        self.base += len(text) + 1  # so that one's end is not the next one's start

    def finish(self) -> None:
        self.source, self.text = "\n".join(self.texts), "".join(self.pieces)
        self.pieces.clear()

    def is_edge(self, at: int) -> bool:
        """May a word start or end here?"""
        if not (0 < at < self.size and self.text[at - 1 : at + 1].isalnum()):
            return True
        return self.is_break(at) or self._extent(at - 1)[1] < self._extent(at)[0]

    def is_break(self, at: int) -> bool:
        """Is there a tag, a new row or a gap between columns here?"""
        return self.starts[bisect_right(self.starts, at) - 1] == at or at == self.size

    def share_columns(self, upper: Stretch, lower: Stretch) -> bool:
        (left, right), (other_left, other_right) = self._columns(upper), self._columns(lower)
        return left < other_right and other_left < right

    def _columns(self, stretch: Stretch) -> Stretch:
        start, end = self._extent(stretch[0])[0], self._extent(stretch[1] - 1)[1]
        row = self.source.rfind("\n", max(start - LONGEST_PIECE, 0), start)
        return start - row, end - row

    def in_source(self, start: int, end: int, is_cell: bool = False) -> Stretch:
        """Return where a stretch of the ink is, with the elements that hold nothing else."""
        if start >= end:
            place = self._extent(min(start, self.size - 1))[0] if self.size else 0
            return place, place
        first, last = self._extent(start)[0], self._extent(end - 1)[1]
        for _, ink_end, place, _, name in self.starting.get(start, ()):
            if ink_end <= end and not (is_cell and name in AROUND_CELLS):
                first = min(first, place)
        for ink_start, _, _, place, name in self.ending.get(end, ()):
            if ink_start >= start and not (is_cell and name in AROUND_CELLS):
                last = max(last, place)
        return first, last

    def byte_offsets(self, stretches: list[Stretch]) -> dict[int, int]:
        """Return the offset in the input of each end of these stretches of the source."""
        places = sorted({place for stretch in stretches for place in stretch}, reverse=True)
        offsets: dict[int, int] = {}
        base = 0
        for (at, end, encoding), text in zip(self.origins, self.texts, strict=True):
            decode = codecs.getincrementaldecoder(encoding)("replace").decode
            is_narrow = len(text) == end - at  # each character is one byte
            done, base = base, base + len(text) + 1
            while places and places[-1] < base:
                place = places.pop()
                while done < place and at < end:  # no character is shorter than a byte
                    step = min(place - done, end - at)
                    done += step if is_narrow else len(decode(self.data[at : at + step]))
                    at += step
                offsets[place] = at - max(done - place, 0)  # a bad byte shows only after the next
        return offsets

    def _extent(self, at: int) -> Stretch:
        """Return what one character of the ink was written as."""
        piece = bisect_right(self.starts, at) - 1
        place, within = self.places[piece], at - self.starts[piece]
        if place in self.wholes:
            return place, self.wholes[place]
        for word in _WORD.finditer(self.source, place):
            start, end = word.span()
            if within < end - start:
                break
            within -= end - start
        return start + within, start + within + 1

    def _add_piece(self, text: str, token: re.Match[str], is_whole: bool) -> None:
        if piece := squeeze(text):
            if len(piece) == 1 and (font := _SYMBOL_FONT.search(self.last_tag)):
                piece = piece.translate(SYMBOL_FONTS[font[0].lower()])
            place = self.base + token.start()
            self.pieces.append(piece)
            self.starts.append(self.size)
            self.places.append(place)
            self.size += len(piece)
            if is_whole:
                self.wholes[place] = self.base + token.end()

    def _add_tag(self, token: re.Match[str]) -> None:
        name, self.last_tag = token["name"].lower(), token["tag"]
        if name == "pre":
            self.is_typed = not token["closes"]
        if name in SIGNS_AROUND:
            self._add_piece(SIGNS_AROUND[name][len(token["closes"])], token, True)
        if token["closes"]:
            self._end(name, self.base + token.end())
        elif name not in VOID:
            if name in ENDED_BY_NEXT:
                self._end(name, 0)
            if not token["tag"].endswith("/>"):
                self.open.append((name, self.size, self.base + token.start()))
        elif name in ("img", "input"):
            found = reversed(_ATTRIBUTE.findall(token["tag"]))
            own: dict[str, str | None] = {k.lower(): unescape("".join(v)) for k, *v in found}
            picture = picture_text(own) or mark_of(picture_source(own)) + (own.get("alt") or "")
            self._add_piece(picture if name == "img" else input_text(own), token, True)

    def _end(self, name: str, place: int) -> None:
        """Close the nearest element of this name. `place` is 0 if it has no end tag."""
        for depth in range(len(self.open) - 1, max(len(self.open) - DEEPEST, 0) - 1, -1):
            other = self.open[depth][0]
            if other == name:
                self._close(depth, place)
            if other == name or (other in FENCES and not place):
                return

    def _close(self, depth: int, end: int) -> None:
        while len(self.open) > depth:
            name, first, start = self.open.pop()
            if first < self.size:
                element = first, self.size, start, end if len(self.open) == depth else 0, name
                self.starting.setdefault(first, []).append(element)
                self.ending.setdefault(self.size, []).append(element)

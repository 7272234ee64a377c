"""Give lines and cells their offsets, from the places that they carry out of the reader."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from html import unescape
from typing import Any

import cython

from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.readers.offsets.outline import Outline, Span

NEAR = cython.declare(cython.int, 1500)  # bytes that may stand before a word: a few printed rows
FAR = cython.declare(cython.int, 20_000)  # and before a whole text, unless it is short
SHORT = cython.declare(cython.int, 12)
MOST_MISSED = cython.declare(cython.int, 20)  # words, before a text is given up
_REFERENCE = re.compile(rb"&#?\w{1,32};?")


def place_lines(lines: list[Line], outline: Outline) -> None:
    """Lines that share a text, such as those of <pre> or of plain text, are sought within it."""
    shared: list[Line] = []
    for line in lines:
        if not outline.is_markup:
            line.start = line.end = 0
        if not 0 <= line.start <= line.end < len(outline.texts):
            line.start = line.end = -1
            if line.table is not None:
                _place_table(line, line.table.cells, outline)
        elif line.image is not None and outline.is_markup:
            _place_shared([line], outline)
        else:
            if shared and shared[-1].end not in (line.start, line.end):
                _place_shared(shared, outline)
                shared = []
            shared.append(line)
    if shared:
        _place_shared(shared, outline)


@cython.cfunc
def _place_table(line: Line, cells: list[Cell], outline: Outline) -> None:
    texts = outline.texts
    first: cython.int = len(texts)
    last: cython.int = -1
    for cell in cells:
        if 0 <= cell.start <= cell.end < len(texts):
            first, last = min(first, cell.start), max(last, cell.end)
            cell.start, cell.end = outline.widen(texts[cell.start], texts[cell.end], True)
        else:
            cell.start = cell.end = -1
    if last >= 0:
        line.start, line.end = outline.widen(texts[first], texts[last], False)


@cython.cfunc
def _place_shared(lines: list[Line], outline: Outline) -> None:
    line = lines[0]
    if len(lines) == 1 and line.table is None and outline.is_markup:
        texts = outline.texts
        line.start, line.end = outline.widen(texts[line.start], texts[line.end], False)
        return
    finder = Finder(outline, line.start, lines[-1].end)
    for line in lines:
        if line.table is None:
            line.start, line.end = finder.find_line(line.text)
        else:
            line.start, line.end = finder.find_cells(line.table.rows, line.table.header_rows)


def cover_cells(cells: list[Cell], start: cython.int, end: cython.int) -> tuple[int, int]:
    """Widen a table's range to the rows that it gained. A cell that no source has is empty."""
    for cell in cells:
        if cell.start < 0:
            cell.start = cell.end = start
        start, end = min(start, cell.start), max(end, cell.end)
    return start, max(start, end)


class Finder:
    """Finds words among those of a few texts, whatever the spaces. Each is given out only once."""

    def __init__(self, outline: Outline, first: cython.int, last: cython.int) -> None:
        markup, texts = outline.markup, outline.texts[first : last + 1]
        text: Span
        size: cython.Py_ssize_t = sum([text.end - text.start for text in texts])
        size += size // 4 * outline.is_markup + 8  # a few references are shorter than their sign
        self.outline = outline
        self.starts = array("i", [0]) * size  # where each byte of `visible` is in the source
        self.owners: list[Span] = []  # the texts, and the references within them
        self.firsts: list[int] = []  # where each of those starts in `visible`
        visible: bytearray = bytearray(size)
        size = 0
        for text in texts:
            at: cython.int = text.start
            self._note(text, size)
            while at < text.end:
                byte: cython.int = markup.byte(at)
                is_coded: cython.bint = byte == ord("&") and outline.is_markup
                if is_coded and (found := _REFERENCE.match(markup.data, at, text.end)):
                    self._note(Span(at, found.end(), text.parent), size)
                    for byte in "".join(unescape(found[0].decode()).split()).encode():
                        visible[size], self.starts[size], size = byte & 0xFF, at, size + 1
                    self._note(text, size)
                    at = found.end()
                elif byte == 0xC2 and markup.byte(at + 1) == 0xA0:  # a no-break space
                    at += 2
                else:
                    visible[size], self.starts[size] = byte, at
                    at, size = at + 1, size + (byte > ord(" "))
        self.visible = bytes(visible[:size])  # the texts without their spaces
        self.taken = bytearray(size)
        self.floor = 0  # where the last line ended

    def _note(self, owner: Span, first: cython.Py_ssize_t) -> None:
        self.owners.append(owner)
        self.firsts.append(first)

    def find_line(self, text: str) -> tuple[int, int]:
        key: bytes = text.encode(errors="ignore").translate(None, b" \n\t")
        reach: cython.int = FAR if len(key) > SHORT else NEAR
        start: cython.Py_ssize_t = self._seek(key, self.floor, self.floor + reach)
        if start < 0:  # the reader may have moved it
            start = self._seek(key, max(self.floor - reach, 0), self.floor)
        end: cython.Py_ssize_t = self._take(start, len(key)) if start >= 0 else -1
        if start < 0:
            start, end = self._take_words(text, self.floor, False)
        self.floor = end
        self.floor = end
        return self._range(start, end)

    def find_cells(self, rows: list[Any], header_rows: cython.int) -> tuple[int, int]:
        """A cell may fill several printed rows, so each is sought from the row above."""
        floor: cython.Py_ssize_t = self.floor
        first: cython.Py_ssize_t = len(self.visible)
        cell: Cell
        for index, row in enumerate(rows):
            top: cython.Py_ssize_t = len(self.visible)
            self.floor = floor if row else self.floor
            for cell in row:
                start, end = self._take_words(cell.text, floor, True)
                cell.start, cell.end = self._range(start, end)
                top, self.floor = min(top, start) if start < end else top, max(self.floor, end)
            first = min(first, top)
            floor = top if top < len(self.visible) and index >= header_rows else floor
        return self._range(min(first, self.floor), self.floor)

    def _take_words(
        self, text: str, at: cython.Py_ssize_t, is_cell: cython.bint
    ) -> tuple[int, int]:
        first: cython.Py_ssize_t = -1
        missed: cython.int = 0
        word: bytes
        for word in text.encode(errors="ignore").split():
            start: cython.Py_ssize_t = self._seek(word, at, at + NEAR)
            if (
                is_cell
                and first >= 0
                and start >= 0
                and self.starts[start] > self.starts[at - 1] + 3
            ):
                start = self._below(first, at - 1, word, start)
            if start >= 0:
                first, at, missed = start if first < 0 else first, self._take(start, len(word)), 0
            elif (missed := missed + 1) > MOST_MISSED:
                break
        return at if first < 0 else first, at

    def _below(
        self, first: cython.int, last: cython.int, word: bytes, at: cython.int
    ) -> cython.int:
        """A cell goes on under itself, though its neighbour may have the same word sooner."""
        left, right = self._column(first) - SHORT, self._column(last)
        other: cython.int = at
        while other >= 0 and self.starts[other] < self.starts[last] + NEAR // 3:
            if left <= self._column(other) <= max(right, left + 2 * SHORT):
                return other
            other = self._seek(word, other + 1, last + NEAR)
        return at

    def _column(self, at: cython.int) -> cython.int:
        place: cython.int = self.starts[at]
        return place - self.outline.markup.data.rfind(b"\n", max(place - NEAR, 0), place)

    def _seek(self, key: bytes, at: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        while key and (at := self.visible.find(key, at, end + len(key))) >= 0:
            stop: cython.Py_ssize_t = at + len(key)
            is_free: cython.bint = not (self.taken[at] or self.taken[stop - 1])
            if is_free and self._is_edge(at) and self._is_edge(stop):
                return at
            at += 1
        return -1

    def _take(self, start: cython.Py_ssize_t, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
        for at in range(start, start + length):
            self.taken[at] = 1
        return start + length

    def _is_edge(self, at: cython.Py_ssize_t) -> cython.bint:
        """May a word start or end here? Not within a word, a number or a rule of dashes."""
        if not 0 < at < len(self.visible) or self.starts[at] > self.starts[at - 1] + 1:
            return True
        before: cython.Py_UCS4 = chr(self.visible[at - 1])
        after: cython.Py_UCS4 = chr(self.visible[at])
        is_word: cython.bint = before.isalnum() and after.isalnum() and after < "\x80"
        return not is_word and (before != after or before == ".")

    def _range(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> tuple[int, int]:
        if start >= end:
            place = self.outline.base + self.starts[max(min(start, len(self.visible) - 1), 0)]
            return place, place
        first: Span = self.owners[bisect_right(self.firsts, start) - 1]
        last: Span = self.owners[bisect_right(self.firsts, end - 1) - 1]
        stop: cython.int = self.starts[end - 1] + 1
        if self.outline.markup.byte(stop - 1) == ord("&") and last.start == stop - 1:
            stop = last.end
        first, last = Span(self.starts[start], 0, first.parent), Span(0, stop, last.parent)
        return self.outline.widen(first, last, False)

"""Find texts in the ink, in which they mostly follow each other without a gap.

The ink also has what the reader left out, such as hidden text and typed rules. It lacks what the
reader added, such as a list's numbers. And in a typed table, the rows of two cells alternate.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from doc2dict.readers.offsets.ink import SourceInk, Stretch, squeeze

# All these are in characters of the ink.
NEAR = 500  # gap before any word: a few printed rows
FARTHEST = 20_000  # gap before words that are seldom met by chance
TELLING = 12  # such words have so many
PROBE = 40
BEHIND = 1500  # how far back a text may be that the reader moved, such as a row of a header
GAP_COST = 1 / 32  # of each that is passed over, where each that matches is worth 1
SIGN_WORTH = 6
MOST_OF_IT = 0.8
MOST_TRIED = 24  # occurrences of a word
MOST_MISSED = 60  # words in a row, before a text is given up
MOST_SEARCHED = 2_000_000_000  # in all searches of a whole document: a few seconds' worth
_MARKER = re.compile(r"(?:\w{1,5}[.)]|\d[\d.]*|\W) ")
_TOKEN = re.compile(r"[^\W_]+|\S")


class Aligner:
    def __init__(self, ink: SourceInk) -> None:
        self.ink, self.text = ink, ink.text
        self.taken = bytearray(len(self.text))  # 1 for each character that is some text's
        self.searched = 0

    def align(self, texts: list[str], are_cells: list[bool], bounds: Stretch) -> list[Stretch]:
        """Return each text's place. Those that are not found take what their neighbours leave."""
        at, end = bounds
        found: list[list[Stretch]] = []
        floors: list[int] = []
        for text, is_cell in zip(texts, are_cells, strict=True):
            parts = self._next(text, at, end) or self._seek(text, at, bounds)
            floors.append(at)
            found.append(self._take(parts))
            if parts and (is_cell or parts[0][0] >= at or len(text) >= TELLING):
                free = self.taken.find(0, parts[0 if is_cell else -1][1], end)
                at = end if free < 0 else free
        places: list[Stretch] = []
        for text, parts, floor in zip(texts[::-1], found[::-1], floors[::-1], strict=True):
            parts = parts or self._leftover(text, floor, max(floor, end), bounds)
            end = parts[0][0]
            places.append((end, parts[-1][1]))
        return places[::-1]

    def release(self) -> None:
        """From now on, a text may stand where another does."""
        self.taken = bytearray()

    def narrow(self, text: str, start: int, end: int, after: int) -> Stretch:
        """Return the place of what is left of a line. One that has no place comes `after`."""
        key = squeeze(text)
        own = start, end
        if start < 0 or end < start:
            start = after if start < 0 else start
            own, end = (start, start), min(start + len(key) + FARTHEST, len(self.text))
        if self.text.startswith(key, start, end):
            return start, start + len(key)
        parts = self._match(text, start, end, start) if end - start > len(key) else []
        is_whole = parts and (own[0] == own[1] or _length(parts) == len(key))
        return (parts[0][0], parts[-1][1]) if is_whole else own

    def _stands_at(self, key: str, at: int, end: int) -> bool:
        return self.text.startswith(key, at, end) and self.taken.find(1, at, at + len(key)) < 0

    def _next(self, text: str, at: int, end: int) -> list[Stretch]:
        """Nearly every text comes straight after the last, with or without a drawn marker."""
        key = squeeze(text)
        if not self._stands_at(key, at, end):
            key = squeeze(_unmarked(text))
            if not key or not self._stands_at(key, at, end):
                return []
        return [(at, at + len(key))] if self.ink.is_edge(at + len(key)) else []

    def _seek(self, text: str, at: int, bounds: Stretch) -> list[Stretch]:
        key = squeeze(text)
        best: list[Stretch] = []
        for start, edge in self._starts(key, at, bounds):
            parts = self._match(text, start, bounds[1], edge)
            if _length(parts) == len(key):
                return parts
            if rest := _unmarked(text):
                unmarked = self._match(rest, start, bounds[1], edge)
                if _length(unmarked) == len(squeeze(rest)):
                    return unmarked
            best = max(best, parts, key=_length)
        return best if _length(best) > max(TELLING, len(key) * MOST_OF_IT) else []

    def _leftover(self, text: str, start: int, end: int, bounds: Stretch) -> list[Stretch]:
        """Seek between the neighbours, then all around, and then in what others have taken."""
        key = squeeze(text)
        best = self._match(text, max(start, end - len(key) - NEAR), end, end)
        if _length(best) < len(squeeze(_unmarked(text)) or key):
            first, last = max(start - FARTHEST, bounds[0]), min(start + FARTHEST, bounds[1])
            if places := list(filter(self.ink.is_edge, self._occurrences(key, first, last))):
                found = min(places, key=lambda place: abs(place - start))
                return self._take([(found, found + len(key))])
            taken, self.taken = self.taken, bytearray()
            again = self._match(text, max(start - NEAR, first), last, start)
            self.taken, best = taken, max(best, again, key=_length)
        return self._take(best) or [(start, start)]

    def _starts(self, key: str, at: int, bounds: Stretch) -> Iterator[Stretch]:
        """Yield the places to seek from, each with the edge from which a gap is measured."""
        first, last = bounds
        yield at, at
        yield max(at - BEHIND, first), at
        middle = max((len(key) - PROBE) // 2, len(key) // 4)
        probe = key[middle : middle + PROBE]
        for start, end in ((at, last), (first, at)):
            if len(key) >= TELLING and self.searched < MOST_SEARCHED:
                found = next(self._occurrences(probe, start, end), -1)
                self.searched += (end if found < 0 else found) - start
                if found >= 0:
                    yield max(found - middle - NEAR, first), max(found - middle, first)

    def _match(self, text: str, start: int, end: int, edge: int) -> list[Stretch]:
        """Match as many of a text's words as can be, in order, each near the last."""
        words = [word for word in map(squeeze, _TOKEN.findall(text)) if word]
        parts: list[Stretch] = []
        index = missed = 0
        while index < len(words) and missed < MOST_MISSED:
            above = parts[-1] if parts else None
            first, last, count = self._best_run(words, index, (start, end), edge, above)
            if count and last - first < TELLING and first > start:  # perhaps met by chance
                other = self._best_run(words, index + count, (start, end), edge, above)
                count *= not (other[0] < first and other[1] - other[0] > last - first)
            if count:
                parts.append((first, last))
                start = edge = last
            index, missed = index + max(count, 1), 0 if count else missed + 1
        return parts

    def _best_run(
        self, words: list[str], index: int, within: Stretch, edge: int, above: Stretch | None
    ) -> tuple[int, int, int]:
        """Return the place of the words from `index` on that stand together, and their number."""
        start, end = within
        probe = "".join(words[index : index + TELLING])[:PROBE]
        near = min(edge + NEAR + len(probe), end)
        places = list(self._occurrences(words[index], start, near)) if probe else []
        if len(probe) >= TELLING:
            places += list(self._occurrences(probe, start, min(edge + FARTHEST, end)))[:1]
        best, most = (0, 0, 0), -float(FARTHEST)
        for first in filter(self.ink.is_edge, places):
            last, following = first, index
            while following < len(words) and self._stands_at(words[following], last, end):
                last, following = last + len(words[following]), following + 1
            while following > index and not self.ink.is_edge(last):
                last, following = last - len(words[following - 1]), following - 1
            if following > index and (worth := self._worth((first, last), edge, above)) > most:
                best, most = (first, last, following - index), worth
        return best

    def _worth(self, run: Stretch, edge: int, above: Stretch | None) -> float:
        """Words are the likelier for being many, near, set apart, and under the words before."""
        first, last = run
        signs = self.ink.is_break(first) + self.ink.is_break(last)
        signs += above is not None and self.ink.share_columns(above, run)
        gap = min(abs(first - edge), 2 * NEAR)
        return min(last - first, TELLING) + signs * SIGN_WORTH - gap * GAP_COST

    def _occurrences(self, key: str, start: int, end: int) -> Iterator[int]:
        for _ in range(MOST_TRIED):
            found = self.text.find(key, start, end) if start >= 0 else -1
            if found < 0:
                return
            if self.taken.find(1, found, found + len(key)) < 0:
                yield found
            start = self.taken.find(0, found + 1, end) if self.taken else found + 1

    def _take(self, parts: list[Stretch]) -> list[Stretch]:
        for start, end in parts:
            self.taken[start:end] = b"\x01" * (end - start)
        return parts


def _unmarked(text: str) -> str:
    """Return what follows a bullet or a number, or "" if there is none."""
    return text.partition(" ")[2] if _MARKER.match(text) else ""


def _length(parts: list[Stretch]) -> int:
    return sum(end - start for start, end in parts)

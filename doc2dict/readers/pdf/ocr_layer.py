"""Tidy the invisible text that another program's OCR laid over a scan.

Such a program guesses each word's size and baseline, often from the box of its ink. Where the
word starts and ends is the only measure that can be trusted.
"""

from __future__ import annotations

import re
from bisect import bisect
from itertools import pairwise
from operator import attrgetter

import cython

from doc2dict.layout.styles import make_style, restyle
from doc2dict.layout.words import is_unspaced_script
from doc2dict.model.geometry import Word
from doc2dict.readers.scan.order import in_neutral_order

# In ems.
SPACE = cython.declare(cython.double, 0.4)
GUTTER = cython.declare(cython.double, 0.7)  # the narrowest
WIDEST_SPACE = cython.declare(cython.double, 2.5)
WIDEST_LOOSE_SPACE = cython.declare(cython.double, 3.5)
NEXT_ROW = cython.declare(cython.double, 1.8)  # the furthest, within a paragraph
STRAY = cython.declare(cython.double, 0.5)  # of a word's baseline from that of its neighbour
SAME_ROW = cython.declare(cython.double, 0.3)  # for the baselines of phrases that stand apart
IDEOGRAPH_GAP = cython.declare(cython.double, 1.5)  # a wider one parts two cells
WIDEST_LETTERS = 0.6  # on average, as on a typewriter

FONT = "ocr"  # the fonts that a layer names are guesses too
LOOSE = cython.declare(cython.double, 1.25)  # times the usual space; a wider gap may be a gutter
SIZE_NOISE = 1.25  # a size that differs from the usual one by a smaller factor is that one
LONG_PHRASE = 6  # words, which show the slope of the rows
MOST_WORDS = 10_000  # on a page; each is held against every phrase
NEARBY_ROWS = cython.declare(cython.int, 5)  # above and below
_LEFT = attrgetter("left")
_SPLIT_AMOUNT = re.compile(
    r"(?<![\d,.])\d{1,3}(?:, \d{3})+\. \d\d\b|(?<=[$£€] )\d{1,3}(?:, \d{3})+\b"
)


def level_layer(words: list[Word]) -> list[Word]:
    """Give each row one baseline and each phrase one style, and mend what spaces have split."""
    word: Word
    marks = {before: word for before, word in pairwise(words) if _is_raised(before, word)}
    raised = set(marks.values())
    upright: list[Word] = [word for word in words if not word.angle and word not in raised]
    if not 0 < len(upright) <= MOST_WORDS:
        return words
    stated, pitch = _stated_size(upright), _pitch(upright)
    usual: float = max(round(max(stated, pitch / WIDEST_LETTERS)), 1)
    phrases: list[list[Word]] = _phrases(upright, usual)
    gutter: float = max(LOOSE * _usual_space(phrases) / usual, GUTTER)
    for phrase in phrases:
        # Type is larger or smaller only as far as its stated size and its width both say so.
        ratio: float = _median([_stated_size(phrase) / stated, _pitch(phrase) / pitch, 1.0])
        size: float = usual if 1 / SIZE_NOISE < ratio < SIZE_NOISE else max(round(usual * ratio), 1)
        bold = 2 * sum([word.style.bold for word in phrase]) > len(phrase)
        style = make_style(size, bold, False, False, False, False, 0, 0, FONT, False)
        for word in phrase:
            word.style = style
        _close_gaps(phrase, gutter * usual)
        _join_amounts(phrase)
    _level(phrases, usual)
    _close_loose_rows([word for word in upright if word.text], gutter)
    levelled: list[Word] = []
    for word in in_neutral_order([[word for word in own if word.text] for own in phrases]):
        levelled += (word, _raised(marks[word], word)) if word in marks else (word,)
    kept = set(levelled)
    return levelled + [word for word in words if word.text and word not in kept]


@cython.cfunc
def _is_raised(before: Word, word: Word) -> cython.bint:
    """Tell a true exponent or a note's mark: a small figure that touches the top of a word."""
    size: float = before.style.size
    touches: cython.bint = abs(word.left - before.right) < 0.2 * size and not word.angle
    is_high: cython.bint = 0.2 * size < before.baseline - word.baseline < 0.7 * size
    return touches and is_high and word.style.size < 0.8 * size and word.text.isdigit()


@cython.cfunc
def _raised(mark: Word, host: Word) -> Word:
    size: float = host.style.size
    mark.style, mark.chunk = restyle(host.style, 0.65 * size, False, False, 0), host.chunk
    mark.top, mark.baseline = host.top - 0.1 * size, host.baseline - 0.35 * size
    mark.bottom, host.right = mark.top + mark.style.size, mark.left
    return mark


@cython.cfunc
def _median(values: list[float]) -> float:
    return sorted(values)[len(values) // 2]


@cython.cfunc
def _stated_size(words: list[Word]) -> float:
    word: Word
    return _median([word.style.size for word in words])


@cython.cfunc
def _pitch(words: list[Word]) -> float:
    """Return the usual width of a letter. An ideograph counts as two."""
    word: Word
    widths: list[float] = [
        (word.right - word.left) / (len(word.text) << is_unspaced_script(word.text[0]))
        for word in words
    ]
    return max(_median(widths), 0.1)


@cython.cfunc
def _phrases(words: list[Word], em: float) -> list[list[Word]]:
    """Follow each row from left to right, as far as a wide gap."""
    word: Word
    phrase: list[Word]
    phrases: list[list[Word]] = []
    for word in sorted(words, key=_LEFT):
        best: list[Word] | None = None
        least: float = STRAY * em
        for phrase in phrases:
            last: Word = phrase[-1]
            stray: float = abs(word.baseline - last.baseline)
            if stray < least and word.left - last.right < WIDEST_SPACE * max(em, word.style.size):
                best, least = phrase, stray
        if best is None:
            phrases.append([word])
        else:
            best.append(word)
    return phrases


@cython.cfunc
def _usual_space(phrases: list[list[Word]]) -> float:
    """Return the gap between words of running text, or 0 if there is too little of that."""
    before: Word
    word: Word
    gaps: list[float] = []
    for phrase in phrases:
        for before, word in pairwise(phrase):
            if before.text[-1].islower() and word.text[0].islower():
                gaps.append(word.left - before.right)
    return _median(gaps) if len(gaps) > LONG_PHRASE else 0.0


@cython.cfunc
def _close_gaps(phrase: list[Word], gutter: float) -> None:
    """Words that are drawn too narrow would leave false gutters, and Chinese has no spaces."""
    before: Word
    word: Word
    for before, word in pairwise(phrase):
        gap: float = word.left - before.right
        size: float = word.style.size
        if is_unspaced_script(before.text[-1]) and is_unspaced_script(word.text[0]):
            if gap < IDEOGRAPH_GAP * size:
                before.right, word.spaced = word.left, False
        elif SPACE * size < gap < gutter:
            before.right = word.left - SPACE * size
        elif len(before.text) > 1 and len(word.text) > 1 and word.chunk != before.chunk:
            word.spaced |= before.text[-1].isalpha() and word.text[0].isalpha()


@cython.cfunc
def _join_amounts(phrase: list[Word]) -> None:
    """Some programs end a word at each comma and stop. The pieces are left with no text."""
    before: Word
    word: Word
    for found in _SPLIT_AMOUNT.finditer(" ".join([word.text.replace(" ", "") for word in phrase])):
        first: cython.Py_ssize_t = found.string.count(" ", 0, found.start())
        before = phrase[first]
        for word in phrase[first + 1 : first + 1 + found[0].count(" ")]:
            before.text, before.right, word.text = before.text + word.text, word.right, ""


@cython.cfunc
def _level(phrases: list[list[Word]], em: float) -> None:
    """Take out the scan's skew, and set the phrases of each row on one baseline."""
    word: Word
    phrase: list[Word]
    slopes: list[float] = [
        (phrase[-1].baseline - phrase[0].baseline) / max(phrase[-1].left - phrase[0].left, 1.0)
        for phrase in phrases
        if len(phrase) >= LONG_PHRASE
    ]
    slope: float = _median(slopes) if len(slopes) > 2 else 0.0
    middle: float = _median([word.left for phrase in phrases for word in phrase])
    baselines: list[float] = [
        _median([word.baseline - slope * (word.left - middle) for word in phrase])
        for phrase in phrases
    ]
    row: float = -1e30
    for at in sorted(range(len(phrases)), key=baselines.__getitem__):
        if baselines[at] - row > SAME_ROW * em:
            row = baselines[at]
        for word in phrases[at]:
            size: float = word.style.size
            word.top, word.baseline, word.bottom = row - 0.8 * size, row, row + 0.2 * size


@cython.cfunc
def _close_loose_rows(words: list[Word], gutter: float) -> None:
    """Narrow the wide spaces of justified rows, which would pass for gutters.

    A space is no gutter if a row next to it runs across it, and none nearby is parted there.
    `gutter` is the narrowest, in ems.
    """
    word: Word
    before: Word
    rows: list[list[Word]] = []
    for word in sorted(words, key=attrgetter("baseline")):
        if not rows or word.baseline - rows[-1][0].baseline > SAME_ROW * word.style.size:
            rows.append([])
        rows[-1].append(word)
    for row in rows:
        row.sort(key=_LEFT)
    for at, row in enumerate(rows):
        for before, word in pairwise(row):
            size: float = word.style.size
            if gutter * size < word.left - before.right < WIDEST_LOOSE_SPACE * size:
                crossed = parted = False
                for other in rows[max(at - NEARBY_ROWS, 0) : at + NEARBY_ROWS + 1]:
                    away: float = abs(other[0].baseline - word.baseline) / size
                    if other is not row and away < NEARBY_ROWS:
                        clear: float = _clear_width(other, before.right, word.left)
                        crossed |= 0 <= clear < gutter and away < NEXT_ROW
                        parted |= clear >= gutter
                if crossed and not parted:
                    before.right = word.left - SPACE * size


@cython.cfunc
def _clear_width(row: list[Word], left: float, right: float) -> float:
    """Return a row's widest gap between two places, in ems, or -1 if it does not reach both."""
    first: cython.Py_ssize_t = max(bisect(row, left, key=_LEFT) - 1, 0)
    near: list[Word] = row[first : bisect(row, right, key=_LEFT) + 1]
    if near[0].left > left or near[-1].right < right:
        return -1
    clear = [min(word.left, right) - max(before.right, left) for before, word in pairwise(near)]
    return max(max(clear, default=0.0), 0.0) / near[0].style.size

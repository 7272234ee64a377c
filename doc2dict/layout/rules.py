"""Find the words that a rule is drawn under, or through."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate

import cython

from doc2dict.layout.rows import Phrase, sort_by
from doc2dict.layout.styles import restyle, strike
from doc2dict.model.geometry import Page, Shape, Word, turn_word

RULE = cython.declare(cython.double, 2.0)  # points; the thickest

# As shares of the type's size.
LOWEST = cython.declare(cython.double, 0.14)  # above the baseline; lower is an underline
HIGHEST = cython.declare(cython.double, 0.48)  # higher is a bar over a small letter
THICKEST = cython.declare(cython.double, 0.2)
OVERHANG = cython.declare(cython.double, 1.0)  # a longer rule is a table's or a chart's

FILLED = cython.declare(cython.double, 0.5)  # the least share of a stroke that crosses words
GROUND = cython.declare(cython.double, 5.0)  # points; the least height of a box behind text
SIGNS = '$€£%&§,.;:()[]“”’"'  # that may be struck alone; a rule by any other is a part of it
MOST_NEARBY = cython.declare(cython.int, 100)  # rules level with one word that are looked at


def level_rules(page: Page) -> list[Shape]:
    """Return the page's level rules, from the top down."""
    shape: Shape
    rules: list[Shape] = [
        shape
        for shape in page.shapes
        if shape.bottom - shape.top <= RULE and shape.right - shape.left > 2 * RULE
    ]
    ordered: list[Shape] = sort_by(rules, [shape.top for shape in rules])
    return ordered


def mark_underlines(rules: list[Shape], phrases: list[Phrase]) -> None:
    """Underline the words that have a rule just below them, and no wider than their phrase."""
    phrase: Phrase
    rule: Shape
    word: Word
    tops = [rule.top for rule in rules]
    for phrase in phrases:
        first: cython.Py_ssize_t = bisect_left(tops, phrase.baseline - 0.05 * phrase.size)
        for index in range(first, min(first + MOST_NEARBY, len(rules))):
            rule = rules[index]
            if rule.top > phrase.baseline + 0.33 * phrase.size:
                break
            if (
                rule.right > phrase.right + 1.5 * phrase.size
                or rule.left < phrase.left - 4 * phrase.size
            ):
                continue
            for word in phrase.words:
                covered: float = min(rule.right, word.right) - max(rule.left, word.left)
                if covered > 0.6 * (word.right - word.left):
                    style = word.style
                    word.style = restyle(style, style.size, True, style.caps, style.script)


def mark_struck(page: Page, rules: list[Shape]) -> None:
    """Restyle struck words, and take their strokes off the page. `rules` go from the top down."""
    rule: Shape
    word: Word
    strokes: dict[Word, list[Shape]] = {}
    taken: set[Shape] = set()
    crossed = _crossings(page.words, rules)
    if not crossed:
        return
    order = {rule: index for index, rule in enumerate(page.shapes)}
    grounds = [
        rule for rule in page.shapes if rule.kind == "fill" and rule.bottom - rule.top > GROUND
    ]
    for rule, words in crossed.items():
        if _is_stroke(rule, words) and not _is_buried(rule, grounds, order):
            taken.add(rule)
            for word in words:
                strokes.setdefault(word, []).append(rule)
    if not taken:
        return
    page.words = [
        part
        for word in page.words
        for part in (_parts(word, strokes[word]) if word in strokes else (word,))
    ]
    page.shapes = [rule for rule in page.shapes if rule not in taken]
    rules[:] = [rule for rule in rules if rule not in taken]


@cython.cfunc
def _crossings(words: list[Word], rules: list[Shape]) -> dict[Shape, list[Word]]:
    """Return the words that each rule passes through, at the height of their small letters."""
    word: Word
    rule: Shape
    tops = [rule.top for rule in rules]
    crossed: dict[Shape, list[Word]] = {}
    baseline: float = -1.0
    size: float = 0.0
    first: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    for word in words:
        if word.baseline != baseline or word.style.size != size:
            baseline, size = word.baseline, word.style.size
            first = bisect_left(tops, baseline - (HIGHEST + THICKEST) * size)
        for index in range(first, min(first + MOST_NEARBY, len(rules))):
            rule = rules[index]
            if rule.top > baseline - LOWEST * size or word.angle:
                break
            rise: float = baseline - (rule.top + rule.bottom) / 2
            across: float = min(rule.right, word.right) - max(rule.left, word.left)
            if LOWEST * size < rise < HIGHEST * size and rule.bottom - rule.top < THICKEST * size:  # noqa: SIM102
                if across > min(0.4 * size, 0.6 * (word.right - word.left)):
                    crossed.setdefault(rule, []).append(word)
    return crossed


@cython.cfunc
def _is_stroke(rule: Shape, words: list[Word]) -> cython.bint:
    """A stroke is as long as its words, and either in their ink or in a colour for corrections."""
    word: Word
    left: float = 1e30
    right: float = -1e30
    covered: float = 0.0
    lettered: cython.bint = False
    for word in words:
        left, right = min(left, word.left), max(right, word.right)
        covered += min(rule.right, word.right) - max(rule.left, word.left)
        lettered = lettered or any(map(str.isalnum, word.text))
    reach: float = OVERHANG * word.style.size
    if left - rule.left > reach or rule.right - right > reach:
        return False
    if rule.color == word.style.color:
        return lettered or word.text in SIGNS
    pale: cython.bint = min(rule.color >> 16, rule.color >> 8 & 255, rule.color & 255) > 160
    return covered > FILLED * max(rule.right - rule.left, word.style.size) and lettered and not pale


@cython.cfunc
def _is_buried(rule: Shape, grounds: list[Shape], order: dict[Shape, int]) -> cython.bint:
    """Tell a line of a diagram that passes behind the box of its label."""
    ground: Shape
    middle: float = (rule.left + rule.right) / 2
    for ground in grounds[-MOST_NEARBY:]:
        if ground.top < rule.top < ground.bottom and ground.left < middle < ground.right:  # noqa: SIM102
            if order[ground] > order[rule]:
                return True
    return False


def _parts(word: Word, strokes: list[Shape]) -> list[Word]:
    """Return a word as its struck part and the rest, by the usual widths of its letters."""
    rule: Shape
    ends = [0.0, *accumulate([1.0 if word.style.mono else _width(char) for char in word.text])]
    edges = [word.left + (word.right - word.left) * end / ends[-1] for end in ends]
    start, end = [
        min([(abs(edge - x), at) for at, edge in enumerate(edges)])[1]
        for x in (min([rule.left for rule in strokes]), max([rule.right for rule in strokes]))
    ]
    parts: list[Word] = []
    for first, last in ((0, start), (start, end), (end, len(word.text))):
        if first < last:
            part: Word = turn_word(word, 0)
            part.text, part.baseline = word.text[first:last], word.baseline
            part.left, part.right = edges[first], edges[last]
            part.spaced = word.spaced and not first
            if (first, last) == (start, end):
                part.style = strike(word.style)
            parts.append(part)
    return parts


def _width(char: str) -> float:
    if char in "ijlI.,;:!'’|":
        return 0.5
    return 0.65 if char in "ftr()[]-" else 1.55 if char in "mwMW%" else 1 + char.isupper() / 3

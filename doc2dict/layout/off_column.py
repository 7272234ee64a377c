"""Take out the text that is no part of any column: line numbers, watermarks and specks."""

from __future__ import annotations

import cython

from doc2dict.layout.strips import Strip
from doc2dict.model.geometry import Word
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run

SPECK = cython.declare(cython.double, 1.6)  # points; smaller text is there for programs to find
WATERMARK = cython.declare(cython.double, 2.5)  # times the usual size
MOST_WATERMARKS = cython.declare(cython.int, 50)  # each is held against every strip
FEWEST_LINE_NUMBERS = 12


def take_strays(strips: list[Strip], body: float, page: int) -> tuple[list[Strip], list[Line]]:
    """Return the strips that are left, and the others as lines."""
    strip: Strip
    strips, numbers = _take_line_numbers(strips)
    lines: list[Line] = [_loose_line(numbers, "furniture", page)] if numbers else []
    left: list[Strip] = []
    large: cython.int = 0
    for strip in strips:
        if strip.letters and strip.size < min(SPECK, body / 4):
            lines.append(_loose_line(strip.words, "furniture", page))
            continue
        if strip.size > WATERMARK * body and large < MOST_WATERMARKS:
            large += 1
            if _overprints(strip, strips):
                lines.append(_loose_line(strip.words, "aside", page))
                continue
        left.append(strip)
    return left, lines


@cython.cfunc
def _overprints(large: Strip, strips: list[Strip]) -> cython.bint:
    strip: Strip
    covered: cython.int = 0
    for strip in strips:
        across: float = min(strip.right, large.right) - max(strip.left, large.left)
        if strip.size < large.size / 2 and across > large.size:
            covered += large.top + 0.15 * large.size < strip.baseline < large.baseline
    return covered >= 2


def _take_line_numbers(strips: list[Strip]) -> tuple[list[Strip], list[Word]]:
    """Return the strips without the numbers that count the rows in the left margin, and those."""
    strip: Strip
    word: Word
    numbers: list[Strip] = []
    for strip in strips:
        if 0 < strip.letters <= 4 and len(strip.words) == 1:
            word = strip.words[0]
            if word.text.isdecimal():
                numbers.append(strip)
    if len(numbers) < FEWEST_LINE_NUMBERS:
        return strips, []
    edge: float = min([strip.left for strip in strips if strip.letters > 4], default=0.0)
    numbers = [strip for strip in numbers if strip.right < edge]
    counted = sorted([(strip.baseline, int(strip.words[0].text)) for strip in numbers])
    if len(counted) < FEWEST_LINE_NUMBERS:
        return strips, []
    steps = [counted[at][0] - counted[at - 1][0] for at in range(1, len(counted))]
    usual = sorted(steps)[len(steps) // 2]
    rising = counted[-1][1] - counted[0][1] == len(steps)
    if not rising or 3 * sum([abs(step - usual) < 1 for step in steps]) < 2 * len(steps):
        return strips, []
    # Numbered entries of a list open with capitals. Rows of prose mostly do not.
    if 4 * sum([strip.words[0].text[0].islower() for strip in strips if strip.words]) < len(steps):
        return strips, []
    taken = set(numbers)
    return [strip for strip in strips if strip not in taken], [strip.words[0] for strip in numbers]


def slanted_lines(words: list[Word], page: int) -> list[Line]:
    """Read text that runs at a slant in the order it was drawn, a line for each stretch."""
    word: Word
    last: Word = words[0]
    groups: list[list[Word]] = [[]]
    for word in words:
        across: float = max(word.left - last.right, last.left - word.right)
        down: float = max(word.top - last.bottom, last.top - word.bottom)
        if max(across, down) > word.style.size:
            groups.append([])
        groups[-1].append(word)
        last = word
    return [_loose_line(group, "aside", page) for group in groups]


def _loose_line(words: list[Word], hint: str, page: int) -> Line:
    word: Word
    text = " ".join([word.text for word in words])
    line: Line = Line(text, [Run(text, words[0].style)], page)
    line.box = (
        min([word.top for word in words]),
        min([word.left for word in words]),
        max([word.bottom for word in words]),
        max([word.right for word in words]),
    )
    line.rows = 1
    line.hint = "furniture" if words[0].tag == "Artifact" else hint
    return line

"""Take out the text that is no part of any column: line numbers, watermarks and specks."""

from __future__ import annotations

from doc2dict.layout.strips import Strip
from doc2dict.model.geometry import Word, extent_of
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run

SPECK = 1.6  # points; smaller text is there for programs to find
WATERMARK = 2.5  # times the usual size
MOST_WATERMARKS = 50  # each is held against every strip
FEWEST_LINE_NUMBERS = 12


def take_strays(strips: list[Strip], body: float, page: int) -> tuple[list[Strip], list[Line]]:
    """Return the strips that are left, and the others as lines."""
    strips, numbers = _take_line_numbers(strips)
    lines: list[Line] = [_loose_line(numbers, "furniture", page)] if numbers else []
    tiny, huge = min(SPECK, body / 4), WATERMARK * body
    odd = [strip for strip in strips if not tiny <= strip.size <= huge and strip.letters]
    large = [strip for strip in odd if strip.size > huge][:MOST_WATERMARKS]
    strays = {strip: "furniture" for strip in odd if strip.size < tiny}
    strays |= {strip: "aside" for strip in large if _overprints(strip, strips)}
    lines += [_loose_line(strip.words, hint, page) for strip, hint in strays.items()]
    return [strip for strip in strips if strip not in strays] if strays else strips, lines


def _overprints(large: Strip, strips: list[Strip]) -> bool:
    covered = 0
    for strip in strips:
        across = min(strip.right, large.right) - max(strip.left, large.left)
        if strip.size < large.size / 2 and across > large.size:
            covered += large.top + 0.15 * large.size < strip.baseline < large.baseline
    return covered >= 2


def _take_line_numbers(strips: list[Strip]) -> tuple[list[Strip], list[Word]]:
    """Return the strips without the numbers that count the rows in the left margin, and those."""
    short = [strip for strip in strips if 0 < strip.letters <= 4]
    numbers = [one for one in short if len(one.words) == 1 and one.words[0].text.isdecimal()]
    if len(numbers) < FEWEST_LINE_NUMBERS:
        return strips, []
    edge = min([strip.left for strip in strips if strip.letters > 4], default=0.0)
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
    last = words[0]
    groups: list[list[Word]] = [[]]
    for word in words:
        across = max(word.left - last.right, last.left - word.right)
        down = max(word.top - last.bottom, last.top - word.bottom)
        if max(across, down) > word.style.size:
            groups.append([])
        groups[-1].append(word)
        last = word
    return [_loose_line(group, "aside", page) for group in groups]


def _loose_line(words: list[Word], hint: str, page: int) -> Line:
    text = " ".join([word.text for word in words])
    line = Line(text, [Run(text, words[0].style)], page)
    line.box, line.rows = extent_of(words), 1
    line.hint = "furniture" if words[0].tag == "Artifact" else hint
    return line

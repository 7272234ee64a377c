"""Take out the text that is no part of any column: line numbers, watermarks and specks."""

from __future__ import annotations

from doc2dict.layout.rows import Phrase, Row, make_rows, usual_size
from doc2dict.model.geometry import Word, extent_of
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run

SPECK = 1.6  # points; smaller text is there for programs to find
WATERMARK = 2.5  # times the usual size
MOST_WATERMARKS = 50  # each is held against every phrase
FEWEST_LINE_NUMBERS = 12
MENU_DEPTH = 0.12  # the share of a page in which a navigation strip stands
FEWEST_LINKS = 3
LONGEST_LINK = 40  # letters


def take_strays(phrases: list[Phrase], body: float, page: int) -> tuple[list[Phrase], list[Line]]:
    """Return the phrases that are left, and the others as lines."""
    phrases, numbers = _take_line_numbers(phrases)
    lines: list[Line] = [_loose_line(numbers, "furniture", page)] if numbers else []
    tiny, huge = min(SPECK, body / 4), WATERMARK * body
    odd = [phrase for phrase in phrases if not tiny <= phrase.size <= huge and phrase.letters]
    large = [phrase for phrase in odd if phrase.size > huge][:MOST_WATERMARKS]
    strays = {phrase: "furniture" for phrase in odd if phrase.size < tiny}
    strays |= {phrase: "aside" for phrase in large if _overprints(phrase, phrases)}
    lines += [_loose_line(phrase.words, hint, page) for phrase, hint in strays.items()]
    return [phrase for phrase in phrases if phrase not in strays] if strays else phrases, lines


def find_menu(phrases: list[Phrase], height: float) -> list[Phrase]:
    """Return the links of a navigation strip: short names in a row, apart at the head of a page."""
    phrase: Phrase
    depth: float = MENU_DEPTH * height
    top = [phrase for phrase in phrases if phrase.bottom < depth]
    if len(top) < FEWEST_LINKS:
        return []
    rows: list[Row] = make_rows(top)[:2]
    strip: Row = rows[0] if len(rows[0].phrases) >= len(rows[-1].phrases) else rows[-1]
    links = [phrase for phrase in top if abs(phrase.baseline - strip.baseline) < 1.6 * strip.size]
    names = [phrase for phrase in strip.phrases if phrase.kind == "text"]
    if len(names) < max(FEWEST_LINKS, len(strip.phrases) - 1):
        return []
    if any(
        phrase.letters > LONGEST_LINK or phrase.ending()[-1] in ":.0123456789" for phrase in names
    ):
        return []
    # A table's header has its first row under it, and not a title or a paragraph.
    bottom = max([phrase.bottom for phrase in links])
    below = make_rows(
        [phrase for phrase in phrases if bottom < phrase.baseline and phrase not in links]
    )
    if not below or below[0].top - bottom < strip.size or strip.size > usual_size(phrases) + 0.5:
        return []
    is_header = len(below[0].phrases) > 2 or (
        len(below[0].phrases) > 1 and below[0].size < 1.2 * strip.size
    )
    return [] if is_header or (len(below) > 1 and below[1].has_figures()) else links


def _overprints(large: Phrase, phrases: list[Phrase]) -> bool:
    covered = 0
    for phrase in phrases:
        across = min(phrase.right, large.right) - max(phrase.left, large.left)
        if phrase.size < large.size / 2 and across > large.size:
            covered += large.top + 0.15 * large.size < phrase.baseline < large.baseline
    return covered >= 2


def _take_line_numbers(phrases: list[Phrase]) -> tuple[list[Phrase], list[Word]]:
    """Return the phrases without the numbers that count the rows in the left margin, and those."""
    short = [phrase for phrase in phrases if 0 < phrase.letters <= 4]
    numbers = [one for one in short if len(one.words) == 1 and one.words[0].text.isdecimal()]
    if len(numbers) < FEWEST_LINE_NUMBERS:
        return phrases, []
    edge = min([phrase.left for phrase in phrases if phrase.letters > 4], default=0.0)
    numbers = [phrase for phrase in numbers if phrase.right < edge]
    counted = sorted([(phrase.baseline, int(phrase.words[0].text)) for phrase in numbers])
    if len(counted) < FEWEST_LINE_NUMBERS:
        return phrases, []
    steps = [counted[at][0] - counted[at - 1][0] for at in range(1, len(counted))]
    usual = sorted(steps)[len(steps) // 2]
    rising = counted[-1][1] - counted[0][1] == len(steps)
    if not rising or 3 * sum([abs(step - usual) < 1 for step in steps]) < 2 * len(steps):
        return phrases, []
    # Numbered entries of a list open with capitals. Rows of prose mostly do not.
    if 4 * sum([phrase.words[0].text[0].islower() for phrase in phrases if phrase.words]) < len(
        steps
    ):
        return phrases, []
    taken = set(numbers)
    return [phrase for phrase in phrases if phrase not in taken], [
        phrase.words[0] for phrase in numbers
    ]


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

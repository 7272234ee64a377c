"""Read absolutely positioned boxes in the order in which they are seen.

HTML that was converted from PDF has a box for each row, or even each word. Those are put back on a
page and laid out as a PDF's words are, which finds their columns, paragraphs and tables.
"""

from __future__ import annotations

import re
from itertools import groupby
from typing import NamedTuple

from doc2dict.layout.rows import Phrase, text_rows
from doc2dict.model.geometry import Page, Word
from doc2dict.model.lines import Line
from doc2dict.model.runs import Style
from doc2dict.readers.html.flow import can_join, join

FEWEST_ON_A_PAGE = 6  # boxes: fewer are labels or ornaments on an ordinary web page
LONGEST_ROW = 200  # characters: a box with more wraps its text, and we cannot tell where
LONGEST_MARKER = 8
SAME_ROW = 3.0  # points
CORNER = Style(6.0)  # the smallest type that is read, so that no two rows are taken for one
FARTHEST = 1e7  # points: nothing that is meant to be seen lies beyond
# The markup does not say how wide text is. These widths, in ems, are about those of Times.
_WIDTHS = {" ,.:;'’|!ijlt/": 0.27, "()[]-frIJs": 0.35, "mw%&MW—": 0.85, "ABCDGHKNOQRUVXY": 0.71}
CHARACTER_WIDTHS = {char: width for chars, width in _WIDTHS.items() for char in chars}
USUAL_WIDTH = 0.49
MONOSPACED_WIDTH = 0.6
SANS_SERIF = re.compile(r"arial|helvet|sans|verdana|tahoma")
SANS_SERIF_SCALE = 1.1


class Placed(NamedTuple):
    at: int  # how many of the other lines come before it in the markup
    y: float
    x: float
    lines: list[Line]
    tags: object  # the Inline XBRL of the numbers in it


def put_back(
    placed: list[tuple[int, float, float, list[Line], object]], lines: list[Line], start: int
) -> bool:
    """Insert the boxes among the lines from `start` on. Return whether they make a printed page.

    Boxes change places only with their neighbours, so a header stays above the text that flows.
    """
    flowing = lines[start:]
    del lines[start:]
    taken, printed = 0, False
    for at, group in groupby(map(Placed._make, placed), key=lambda box: box.at - start):
        boxes = list(group)
        lines += flowing[taken:at]
        taken = max(taken, at)
        if _is_page(boxes):
            lines += _read_page(boxes, boxes[0].lines[0].page)
            printed = True
        else:
            lines += _in_visual_order(boxes)
            if taken < len(flowing) and _is_marker(boxes) and can_join(lines[-1], flowing[taken]):
                join(lines[-1], flowing[taken])
                taken += 1
    lines += flowing[taken:]
    return printed and not any(line.text for line in flowing)


def _is_marker(boxes: list[Placed]) -> bool:
    """Is it a bullet or a number that hangs beside the first row of a paragraph?"""
    box = boxes[0]
    alone = len(boxes) == len(box.lines) == 1
    return alone and abs(box.y) <= SAME_ROW and len(box.lines[0].text) <= LONGEST_MARKER


def _is_page(boxes: list[Placed]) -> bool:
    """Are these the rows of a printed page?"""
    lines = [line for box in boxes for line in box.lines]
    return len(boxes) >= FEWEST_ON_A_PAGE and not any(
        line.table or line.declared_level or len(line.text) > LONGEST_ROW for line in lines
    )


def _in_visual_order(boxes: list[Placed]) -> list[Line]:
    """Order whole boxes from top to bottom, and join the single lines that share a row."""
    result: list[Line] = []
    for row in _rows(boxes):
        open_line = None
        for box in row:
            first = box.lines[0]
            first.indent += box.x
            if open_line and len(box.lines) == 1 and can_join(open_line, first):
                join(open_line, first)
            else:
                result += box.lines
                open_line = first if len(box.lines) == 1 else None
            if open_line and len(open_line.text) > LONGEST_ROW:
                open_line = None
    return result


def _read_page(boxes: list[Placed], number: int) -> list[Line]:
    """Lay out the boxes of one printed page."""
    from doc2dict.layout.hyphens import resolve_hyphens
    from doc2dict.layout.page import lay_out

    rows = _rows(boxes)
    page = Page(number, 0.0, 0.0)
    top, left = min(box.y for box in boxes), min(box.x for box in boxes)
    tags: dict[tuple[int, int], object] = {}  # by the top corners of each word in a tagged box
    for row in rows:
        for box, end in zip(row, [*(box.x for box in row[1:]), FARTHEST], strict=True):
            y, x = min(box.y - top, FARTHEST), box.x - min(left, 0.0)
            count = len(page.words)
            _add_words(page, box.lines, y, x, end - box.x)
            for word in page.words[count:] if box.tags else ():
                tags |= {(round(word.top), round(x)): box.tags for x in (word.left, word.right)}
    page.width = max((word.right for word in page.words), default=0.0) + max(left, 0.0)
    page.height = max((word.bottom for word in page.words), default=0.0)
    lines = lay_out(page) if page.words else []
    resolve_hyphens(lines)
    for line in lines:
        line.box = None  # it rests on guessed widths
        for cell in line.table.cells if line.table and tags else ():
            top, left, _, right = map(round, cell.box or (0, 0, 0, 0))
            cell.tags = tags.get((top, right)) or tags.get((top, left))
    sources = [line for box in boxes for line in box.lines]
    first, last = min(line.start for line in sources), max(line.end for line in sources)
    for line in lines:
        line.start, line.end = first, last
    result = [line for line in sources if line.image] + lines
    result[0].anchors = tuple(anchor for line in sources for anchor in line.anchors)
    return result


def _rows(boxes: list[Placed]) -> list[list[Placed]]:
    """Have the layout make rows of the boxes' corners, each as a word of no width."""
    corners = [Word("box", CORNER, box.y, box.x, box.y, box.x, box.y, 0, True) for box in boxes]
    rows = text_rows([Phrase(word, index) for index, word in enumerate(corners)])
    return [[boxes[phrase.order] for phrase in row.phrases] for row in rows]


def _add_words(page: Page, lines: list[Line], top: float, left: float, room: float) -> None:
    """Add a box's words, narrowed if need be to end before the next box in the row."""
    for line in lines:
        if not line.runs:
            continue
        size = max(max(run.style.size for run in line.runs), 1.0)
        width = sum(_width(run.text, run.style) for run in line.runs)
        fits = room - size / 4
        scale = fits / width if width / 2 < fits < width else 1.0
        x, spaced, chunk = min(left + line.indent, FARTHEST), True, len(page.words)
        baseline = top + 0.8 * size
        for run in line.runs:
            style = run.style
            for index, text in enumerate(run.text.split(" ")):
                if index:
                    x, spaced = x + _width(" ", style) * scale, True
                if text:
                    right = x + _width(text, style) * scale
                    above, below = baseline - 0.8 * style.size, baseline + 0.2 * style.size
                    word = Word(text, style, above, x, below, right, baseline, chunk, spaced)
                    word.link = run.link
                    page.words.append(word)
                    x, spaced = right, False
        top += 1.2 * size


def _width(text: str, style: Style) -> float:
    if style.mono:
        return len(text) * MONOSPACED_WIDTH * style.size
    ems = sum(CHARACTER_WIDTHS.get(char, USUAL_WIDTH) for char in text)
    return ems * style.size * (SANS_SERIF_SCALE if SANS_SERIF.search(style.font) else 1.0)

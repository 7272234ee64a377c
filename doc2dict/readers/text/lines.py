"""Make styled lines of a text's paragraphs and tables."""

from __future__ import annotations

import cython

from doc2dict.layout.hyphens import UNDECIDED, join_rows
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, Style
from doc2dict.readers.text.paragraphs import Margins, Paragraph, group_rows, is_centred
from doc2dict.readers.text.rows import Row
from doc2dict.readers.text.wording import is_item

CHARACTER_WIDTH = cython.declare(cython.double, 0.6)  # of a typewriter face, as shares of its size
ROW_HEIGHT = cython.declare(cython.double, 1.2)


@cython.final
@cython.cclass
class Typesetter:
    """Collects the lines of one text."""

    lines: list[Line]
    margins: Margins
    style: Style
    underlined: Style
    double_underlined: Style
    list_lefts: list[int]  # where the markers of the open lists stand

    def __init__(self, lines: list[Line], style: Style, margins: Margins) -> None:
        self.lines = lines
        self.margins = margins
        self.style = style
        self.underlined = _underlined(style, style.bold)
        self.double_underlined = _underlined(style, True)  # "====" outranks "----"
        self.list_lefts = []

    def add_prose(self, rows: list[Row]) -> None:
        before: Paragraph | None = None
        paragraph: Paragraph
        row: Row
        for paragraph in group_rows(rows, self.margins):
            first: Row = paragraph.rows[0]
            text = join_rows([_single_spaced(row) for row in paragraph.rows], UNDECIDED)
            line: Line = self.add(text, paragraph.rows)
            if any(paragraph.underlines):
                line.runs = self.underlined_runs(paragraph, text)
            line.align = _alignment(paragraph, self.margins)
            if line.align == "left":
                line.list_level = self.list_level(first)
            if before is not None and not first.blanks and _is_same_block(before, paragraph):
                line.follows = "break"
            before = paragraph

    def add_table(self, grid: Grid, rows: list[Row]) -> None:
        self.add("", rows).table = grid

    @cython.ccall
    def add(self, text: str, rows: list[Row]) -> Line:
        first: Row = rows[0]
        last: Row = rows[-1]
        margins, style = self.margins, self.style
        line: Line = Line(text, [Run(text, style)] if text else [], first.page)
        line.indent = max(first.left - margins.left, 0) * CHARACTER_WIDTH * style.size
        line.gap = first.blanks * ROW_HEIGHT * style.size
        line.rows = len(rows)
        line.ends_early = 4 * (last.right - margins.left) < 3 * (margins.right - margins.left)
        self.lines.append(line)
        return line

    @cython.cfunc
    def list_level(self, row: Row) -> int:
        while self.list_lefts and self.list_lefts[-1] >= row.left - 1:
            self.list_lefts.pop()
        if not is_item(row.text):
            return 0
        self.list_lefts.append(row.left)
        return len(self.list_lefts)

    @cython.cfunc
    def underlined_runs(self, paragraph: Paragraph, text: str) -> list[Run]:
        """Underline each word that has a stroke below it."""
        runs: list[Run] = []
        style = self.style
        start: cython.Py_ssize_t = 0
        position: cython.Py_ssize_t = 0
        row: Row
        word: str
        for row, rule in zip(paragraph.rows, paragraph.underlines, strict=True):
            for word, word_style in self.styled_words(row, rule):
                found: cython.Py_ssize_t = position + (text[position] == " ")
                if word_style is not style and position:
                    runs.append(Run(text[start:position], style))
                    start = position
                style, position = word_style, found + len(word)
        # Typists underlined only the last row of a title that has several.
        if paragraph.is_title and style is not self.style:
            return [Run(text, style)]
        return [*runs, Run(text[start:], style)]

    @cython.cfunc
    def styled_words(self, row: Row, rule: Row | None) -> list[tuple[str, Style]]:
        if rule is None:
            return [(_single_spaced(row), self.style)]
        marked = self.double_underlined if rule.text[0] in "=═" else self.underlined
        label = row.label  # underlined with its title, whether or not the stroke is
        reach = label if abs(rule.left - row.left - label) <= 1 else 0
        words = []
        word: str
        start: cython.Py_ssize_t = 0
        for word in row.text.split(" "):
            end: cython.Py_ssize_t = start + len(word)
            if word:
                offset = row.left - rule.left
                below = rule.text[max(start + offset, 0) : max(end + offset, 0)]
                is_marked = 2 * (len(below) - below.count(" ")) >= len(word) or end <= reach
                words.append((word, marked if is_marked else self.style))
            start = end + 1
        return words


@cython.cfunc
def _single_spaced(row: Row) -> str:
    text: str = row.text
    gap: cython.Py_ssize_t = row.gap
    while gap > 1:
        text, gap = text.replace("  ", " "), (gap + 1) // 2
    return text


def _underlined(style: Style, bold: bool) -> Style:
    return Style(
        style.size, bold, style.italic, True, style.caps, style.mono, 0, style.color, style.font
    )


@cython.cfunc
def _alignment(paragraph: Paragraph, margins: Margins) -> str:
    first: Row = paragraph.rows[0]
    last: Row = paragraph.rows[-1]
    if first.left <= margins.left + 2:
        return "left"
    if is_centred(first, margins) and (first is last or first.left != last.left):
        is_balanced = abs(first.left + first.right - last.left - last.right) <= 4
        return "center" if is_balanced else "left"
    return "right" if first.left > margins.middle and first.right >= margins.right - 3 else "left"


@cython.cfunc
def _is_same_block(above: Paragraph, below: Paragraph) -> cython.bint:
    """Are they rows of one address or title, and not a heading and its text?"""
    upper: Row = above.rows[-1]
    lower: Row = below.rows[0]
    if len(above.rows) > 1 or len(below.rows) > 1 or above.underlines[0] is not None:
        return False
    is_aligned = upper.left == lower.left
    is_balanced = abs(upper.left + upper.right - lower.left - lower.right) <= 4
    return upper.page == lower.page and (is_aligned or is_balanced)

"""Read <pre>, which holds either a program or a part of a plain-text document."""

from __future__ import annotations

import re
from itertools import groupby, pairwise

from selectolax.lexbor import LexborNode

from doc2dict.lexicon.code import looks_like_code
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, Style
from doc2dict.readers.html.defaults import HIGHLIGHTED

FIGURE_IN_COLUMN = re.compile(r"\S {3}[ $(]{0,80}\d")
BLANK_ROW = re.compile(r"\n[ \xa0]*\n")
INK = re.compile(r"\S")
FEWEST_ROWS = 15  # of a document that has neither sentences nor figures
WORDS_IN_PROSE = 9  # on one row


class Preformatted:
    """Reads the <pre> elements of one document, which may have one for each of its pages."""

    def __init__(self) -> None:
        self.found_document = False

    def read(self, node: LexborNode, pieces: list[Run], page: int) -> list[Line]:
        """Struck text leaves blanks, so that the columns hold, and follows as a line by itself."""
        struck = [piece for piece in pieces if piece.style.struck]
        lines = self._read_live(node, pieces, page)
        if words := " ".join(" ".join([piece.text for piece in struck]).split()):
            lines.append(
                Line(words, [Run(words, struck[0].style)], lines[-1].page if lines else page)
            )
        return lines

    def _read_live(self, node: LexborNode, pieces: list[Run], page: int) -> list[Line]:
        texts = [INK.sub(" ", run.text) if run.style.struck else run.text for run in pieces]
        text = "".join(texts).replace("\xa0", " ")
        pieces = [piece for piece in pieces if not piece.style.struck]
        if not text or text.isspace() or _numbers_rows(node, text):
            return []
        style = min(dict.fromkeys([piece.style for piece in pieces]), key=_emphasis)
        if _is_marked_as_code(node) or not self._is_document(text):
            code = text.rstrip().lstrip("\n")
            line = Line(code, [Run(code, style)], page)
            line.hint = "code"
            return [line]
        from doc2dict.readers.text import preformatted_lines

        self.found_document = True
        lines = preformatted_lines(text, style, page)
        _restore_emphasis(lines, pieces, style)
        return lines

    def _is_document(self, text: str) -> bool:
        rows = [row for row in map(str.strip, text.split("\n")) if row]
        if len(rows) == 1 and not self.found_document:
            return False
        sample = [row[:200] for row in rows[:: len(rows) // 20 + 1]]
        if looks_like_code(sample):
            return False
        if self.found_document or len(rows) >= FEWEST_ROWS:
            return True
        telling = (len(r.split()) >= WORDS_IN_PROSE or FIGURE_IN_COLUMN.search(r) for r in sample)
        return sum(map(bool, telling)) >= 2


def _numbers_rows(node: LexborNode, text: str) -> bool:
    """Is it the 1, 2, 3 in the cell beside a listing?"""
    numbers = text.split() if text.lstrip().startswith("1\n") else []
    if not numbers or numbers != [str(number + 1) for number in range(len(numbers))]:
        return False
    cell = node.parent if node.parent is None or node.parent.tag == "td" else node.parent.parent
    row = cell.parent if cell is not None and cell.tag == "td" else None
    return row is not None and len(row.css("pre")) == 2


def _emphasis(style: Style) -> int:
    return style.bold + style.italic + style.underline + (style.color != 0)


def _is_marked_as_code(node: LexborNode) -> bool:
    child = next((child for child in node.iter() if child.is_element_node), None)
    if child is not None and child.tag in ("code", "samp", "kbd"):
        return True
    holders = (node, node.parent or node)
    return any(HIGHLIGHTED.search(holder.attributes.get("class") or "") for holder in holders)


def _restore_emphasis(lines: list[Line], pieces: list[Run], plain: Style) -> None:
    """Give a line back its <b>, <i> or <u>, where that covers the whole line."""
    styles: dict[str, Style] = {}
    for before, piece in pairwise(pieces):
        if piece.text.isspace():  # as between the rows of a title, each in tags of its own
            piece.style = before.style
    for style, group in groupby(pieces, key=lambda piece: piece.style):
        if style is not plain:
            text = "".join(piece.text for piece in group)
            for part in {text, *BLANK_ROW.split(text), *text.split("\n")}:
                styles[" ".join(part.split())] = style
    for line in lines:
        if line.runs and line.text in styles:
            line.runs = [Run(line.text, styles[line.text])]

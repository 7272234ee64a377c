"""Read the text out of a table's cells, and make its grid."""

from __future__ import annotations

import re
from itertools import groupby
from operator import attrgetter

import cython

from doc2dict.grids.repair import build_grid
from doc2dict.layout.hyphens import join_rows
from doc2dict.layout.phrases import join_words, rows_of
from doc2dict.layout.rows import Phrase, bounds_of
from doc2dict.layout.runs import mark_small_type
from doc2dict.layout.tables.records import PageCell, PageTable
from doc2dict.layout.words import is_right_to_left
from doc2dict.lexicon.amounts import SIGN_APART, SIGNS, part_figures
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.geometry import Word
from doc2dict.model.runs import Box, Run, Style, fit_runs

SAMPLE = 6  # cells that show where a column stands
_LEADER = re.compile(r"(?:[.·] ?){4}|… ?…|\. \.")


def cell_words(cell: PageCell) -> list[Word]:
    phrase: Phrase
    words: list[Word] = []
    for phrase in cell.phrases:
        words += phrase.words
    return words


def cell_lines(cell: PageCell) -> str:
    """Return a cell's text as it is printed, with a line feed between its lines."""
    return join_words(cell_words(cell), "\n") if cell.phrases else ""


def cell_box(cell: PageCell) -> Box:
    """Return the rules around a cell, or else the bounds of its text."""
    return bounds_of(cell.phrases) if cell.frame is None else cell.frame


@cython.cfunc
def _runs(words: list[Word], text: str) -> list[Run]:
    first: Word = words[0]
    for word in words:
        if word.style is not first.style or word.link != first.link:
            break
    else:
        return [Run(text, first.style, first.link)]
    if not first.angle:
        for row in rows_of(words):
            mark_small_type(row)
    stretches = groupby(words, attrgetter("style", "link"))
    runs = [Run("".join([word.text for word in same]), *look) for look, same in stretches]
    return fit_runs(runs, text)


def unwrap(text: str) -> str:
    """Join a cell's lines. No space goes after a word's hyphen, or between ideographs."""
    return join_rows(part_figures(text).split("\n"), "-") if "\n" in text else text


def fill_grid(table: PageTable) -> None:
    """Give a table its words, and the same repaired grid that HTML would give."""
    filled: list[PageCell] = [cell for cell in table.cells if cell.phrases]
    cells: list[Cell] = []
    word: Word
    margins: dict[int, float] = _margins(filled)
    for cell in filled:
        words: list[Word] = cell_words(cell)
        table.words += words
        text = _tidy(unwrap(join_words(words, "\n")))
        style: Style = words[0].style
        bold = style.bold and words[-1].style.bold
        if cell.row == filled[0].row and not bold:  # a header may stand out in other ways
            plain: Style = filled[-1].phrases[0].words[0].style
            bold = style.color != plain.color or style.size > plain.size + 0.5
        placed = Cell(text, cell.row, cell.column, cell.rowspan, cell.colspan, cell.header, bold)
        placed.runs, placed.box = _runs(words, text), bounds_of(cell.phrases)
        placed.confidence = min([word.confidence for word in words])
        if cell.column in margins:
            placed.indent = max(0.0, round(words[0].left - margins[cell.column], 1))
        cells.append(placed)
    initials = [placed.text[0] for placed in cells if placed.text[0].isalpha()]
    if 2 * sum(map(is_right_to_left, initials)) > len(initials):
        width = max([placed.column + placed.colspan for placed in cells])
        for placed in cells:  # its first column is on the right
            placed.column, placed.indent = width - placed.column - placed.colspan, 0.0
    table.grid = build_grid(cells, ruled=bool(filled) and filled[0].frame is not None)
    table.grid.extents = _extents(table.grid)


@cython.cfunc
def _margins(cells: list[PageCell]) -> dict[int, float]:
    """Return where the text of each column starts, below the header."""
    margins: dict[int, float] = {}
    for cell in cells:
        if not cell.header:
            phrase: Phrase = cell.phrases[0]
            margins[cell.column] = min(phrase.left, margins.get(cell.column, phrase.left))
    return margins


@cython.cfunc
def _extents(grid: Grid) -> list[tuple[float, float]]:
    """Return where each column's text stands, going by its last few cells."""
    extents = [(0.0, 0.0)] * grid.width
    seen = [0] * grid.width
    cell: Cell
    for row in reversed(grid.rows):
        for cell in row:
            if cell.box is not None and cell.first == cell.last and seen[cell.first] < SAMPLE:
                left, right = extents[cell.first] if seen[cell.first] else cell.box[1::2]
                extents[cell.first] = min(left, cell.box[1]), max(right, cell.box[3])
                seen[cell.first] += 1
    return extents


@cython.cfunc
def _tidy(text: str) -> str:
    """Drop the dots that lead to the next cell, and close up the signs of an amount."""
    last: cython.Py_UCS4 = text[-1]
    if last in ".…·":
        label: str = text.rstrip(".…· ")
        if label and _LEADER.match(text[len(label) :].lstrip()):
            return label
    if (text[0] in SIGNS or last in "%)") and " " in text:
        return SIGN_APART.sub("", text)
    return text

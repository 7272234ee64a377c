"""Turn the rows of a fixed-width table into a grid, by setting them as a page would have them."""

from __future__ import annotations

import re
from operator import attrgetter

import cython

from doc2dict.grids.repair import build_grid
from doc2dict.layout.hyphens import join_rows
from doc2dict.layout.rows import Phrase
from doc2dict.layout.rows import Row as PrintedRow
from doc2dict.layout.tables.assembly import assemble, find_header_and_columns
from doc2dict.layout.tables.records import PageCell, Ruling, Rulings
from doc2dict.layout.tables.row_joining import group_rows
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.geometry import Word
from doc2dict.model.runs import Style
from doc2dict.readers.text.rows import YEAR, Chunk, Row

PIPE = re.compile(r"(?<!\\)\|")
PLACE = attrgetter("row", "column")
# In points.
WIDTH = cython.declare(cython.double, 6.0)  # of a character
HEIGHT = cython.declare(cython.double, 12.0)  # of a row
TYPE = cython.declare(Style, Style(10.0, mono=True))


def read_table(rows: list[Row]) -> Grid | None:
    """Return the table, or None if the rows prove to have no columns in common."""
    lines, level = _set(rows)
    if not lines:
        return None
    count, columns = find_header_and_columns(lines, level)
    if len(columns) < 2:
        return None
    table = assemble(lines[:count], group_rows(lines[count:], columns, level), columns, level)
    cell: PageCell
    placed: list[PageCell] = table.cells
    heads = [cell for cell in placed if cell.header]
    placed[: len(heads)] = sorted(heads, key=PLACE)  # or the grid would have to sort them all
    cells: list[Cell] = []
    for cell in placed:
        text: str = cell.phrases[0].text(" ")
        if len(cell.phrases) > 1:
            text = join_rows([phrase.text(" ") for phrase in cell.phrases], "-")
        cells.append(Cell(text, cell.row, cell.column, cell.rowspan, cell.colspan, cell.header))
    grid = build_grid(cells)
    grid.header_rows = len({cell.row for cell in heads}) or grid.header_rows
    return grid


@cython.cfunc
def _set(rows: list[Row]) -> tuple[list[PrintedRow], Rulings]:
    """Return the printed lines, and the rules that are typed with dashes or marked by <S>."""
    lines: list[PrintedRow] = []
    rules: list[Ruling] = []
    y: float = 0.0
    chunk: Chunk
    other: Row
    for row in rows:
        y += HEIGHT * row.blanks
        if row.opens_body and lines:
            rules.append(Ruling(y + 3, 0.0, WIDTH * max([other.right for other in rows])))
        y += 3 if row.is_rule else HEIGHT
        line: PrintedRow | None = None
        for chunk in row.chunks():
            if row.is_rule or chunk.is_stroke:
                rules.append(
                    Ruling(y - 3 * (not row.is_rule), WIDTH * chunk.left, WIDTH * chunk.right)
                )
            elif line is None:
                line = PrintedRow(_phrase(chunk, y))
                lines.append(line)
            else:
                _add(line, _phrase(chunk, y))
    return lines, Rulings(rules)


@cython.cfunc
def _add(line: PrintedRow, phrase: Phrase) -> None:
    """Two spaces between words may follow a stop. The columns will tell if they part cells."""
    before: Phrase = line.at(-1)
    if phrase.left - before.right < 3 * WIDTH and before.kind == phrase.kind == "text":
        for word in phrase.words:
            before.add(word)
        line.right = before.right
    else:
        line.add(phrase)


@cython.cfunc
def _phrase(chunk: Chunk, y: float) -> Phrase:
    text: str
    if chunk.is_amount or " " not in chunk.text:
        phrase: Phrase = Phrase(_word(chunk.text, chunk.left, chunk.right, y), 0)
    else:
        left: cython.Py_ssize_t = chunk.left
        for text in chunk.text.split(" "):
            word: Word = _word(text, left, left + len(text), y)
            # As if drawn apart, a figure can be cut from a label that left it only one space.
            word.chunk = text[0] in "$(0123456789"
            if left == chunk.left:
                phrase = Phrase(word, 0)
            else:
                phrase.add(word)
            left += len(text) + 1
    if chunk.is_amount:
        phrase.kind = "nil" if chunk.text[-1] == "-" else "figure"
    elif chunk.text[0] in "12" and YEAR.fullmatch(chunk.text):
        phrase.kind = "year"
    return phrase


@cython.cfunc
def _word(text: str, left: cython.Py_ssize_t, right: cython.Py_ssize_t, y: float) -> Word:
    word: Word = Word.__new__(Word)  # several times as fast as passing it nine objects
    word.text, word.style, word.left, word.right = text, TYPE, WIDTH * left, WIDTH * right
    word.top, word.bottom, word.baseline, word.spaced = y - 8, y + 2, y, True
    word.chunk, word.angle, word.tag, word.link, word.confidence = 0, 0, "", "", 1.0
    return word


def read_piped_table(rows: list[Row]) -> Grid:
    """Read a table whose cells are parted by "|", as in Markdown."""
    cells = []
    has_header = len(rows) > 2 and any(row.is_rule for row in rows[1:3]) and not rows[-1].is_rule
    for number, row in enumerate(row for row in rows if not row.is_rule):
        for column, text in enumerate(PIPE.split(row.text.removeprefix("|"))):
            text = " ".join(text.replace("\\|", "|").split())
            cells.append(Cell(text, number, column, header=has_header and number == 0))
    return build_grid(cells)

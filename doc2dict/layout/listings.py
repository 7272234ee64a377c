"""Keep the rows and the indents of a program's text."""

from __future__ import annotations

import textwrap
from itertools import pairwise

from doc2dict.layout.rows import Row
from doc2dict.layout.words import join_row
from doc2dict.lexicon.code import looks_like_code
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run

WIDEST_PITCH = 4.0  # ems between two rows of one listing: two blank rows
LETTER = 0.6  # ems; the width of one, in nearly every monospaced font
MOST_BETWEEN = 4  # lines from one part of a listing to the next: a footer and a running head
MOST_BLANKS = 120  # spaces in a row


def listing_end(rows: list[Row], start: int, typewritten: bool) -> int:
    """Return where the listing that begins at a row ends, or `start` if none begins there.

    On a `typewritten` page the type says nothing, so the rows must look like code.
    """
    if start and _is_typed(rows[start - 1]) and _is_close(rows[start - 1], rows[start]):
        return start
    end = start
    while end < len(rows) and _is_typed(rows[end]):
        if end > start and not _is_close(rows[end - 1], rows[end]):
            break
        end += 1
    if end - start < 2 or _are_centred(rows[start:end]):
        return start
    if typewritten and not looks_like_code([join_row(row.words) for row in rows[start:end]]):
        return start
    return end


def _is_typed(row: Row) -> bool:
    return row.letters > 0 and all(word.style.mono and not word.style.struck for word in row.words)


def _are_centred(rows: list[Row]) -> bool:
    middles = [(row.left + row.right) / 2 for row in rows]
    lefts = [row.left for row in rows]
    return max(middles) - min(middles) < rows[0].size / 2 < max(lefts) - min(lefts)


def _is_close(above: Row, row: Row) -> bool:
    return row.size == above.size and row.baseline - above.baseline < WIDEST_PITCH * row.size


def make_listing(rows: list[Row], page: int) -> Line:
    """Return one line, whose text has a row of the listing in each of its own."""
    left = min(row.left for row in rows)
    longest = max((word for row in rows for word in row.words), key=lambda word: len(word.text))
    step = max((longest.right - longest.left) / len(longest.text), 0.1)
    pitches = [row.baseline - above.baseline for above, row in pairwise(rows)]
    leading = max(min(pitches), rows[0].size)
    pieces: list[str] = []
    for row, pitch in zip(rows, [0.0, *pitches], strict=True):
        pieces.append("\n" * max(round(pitch / leading), bool(pieces)))
        pieces.append(" " * min(round((row.left - left) / step), MOST_BLANKS) + row.words[0].text)
        for before, word in pairwise(row.words):
            gap = (word.left - before.right) / step
            blanks = max(round(gap), word.spaced and gap > 0.3)
            pieces.append(" " * min(blanks, MOST_BLANKS) + word.text)
    text = "".join(pieces)
    line = Line(text, [Run(text, longest.style)], page)
    line.hint = "code"
    return line


def keep_indents(lines: list[Line]) -> None:
    """Where a page cuts a listing within an indented block, the rest keeps that indent."""
    listings = [(at, line) for at, line in enumerate(lines) if line.hint == "code"]
    for (before, last), (at, line) in pairwise(listings):
        if line.page == last.page + 1 and at - before <= MOST_BETWEEN and len(line.runs) == 1:
            blanks = " " * min(round(_margin(line) - _margin(last)), MOST_BLANKS)
            line.text = line.runs[0].text = textwrap.indent(line.text, blanks)


def _margin(line: Line) -> float:
    """Return how many letters from the edge of its column a listing's own margin is."""
    blanks = len(line.text) - len(line.text.lstrip(" "))
    return line.indent / (LETTER * line.runs[0].style.size) - blanks


def mark_code(lines: list[Line]) -> None:
    """Mark the other monospaced lines of a document, unless it is all typewritten."""
    typed = [line for line in lines if line.runs and line.runs[0].style.mono and not line.hint]
    typed = [line for line in typed if all(run.style.mono for run in line.runs)]
    if typed:
        # On a page that is all typewritten, such as a receipt, the type says nothing.
        mixed = {
            line.page
            for line in lines
            if line.hint == "code"
            or (line.table is None and line.runs and not line.runs[0].style.mono)
        }
        typed = [line for line in typed if line.page in mixed or looks_like_code([line.text])]
    if typed and 2 * sum(len(line.text) for line in typed) < sum(len(line.text) for line in lines):
        for line in typed:
            line.hint, line.list_level = "code", 0

"""Give each table its caption, its units line and its footnotes."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon import units
from doc2dict.lexicon.captions import CAPTION, TABLE_WORDS, is_caption
from doc2dict.lexicon.markers import NOTE_MARK
from doc2dict.lexicon.scripts import SUPERSCRIPTS
from doc2dict.lexicon.sentences import ends_sentence
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.patterns import lazy
from doc2dict.structure.roles import give_role, mark_caption
from doc2dict.structure.typography import main_style

MARKER = lazy(rf"{NOTE_MARK}|[{SUPERSCRIPTS[:10]}]{{1,2}}|(\d{{1,2}})(?= [A-Z])")
NOTES_OPENER = lazy(r"[_\-—– ]+|(?:foot)?notes?:?", re.IGNORECASE)
MOST_FOOTNOTES = 40
LONGEST_MARKER = 5
LONGEST_WORD = max(map(len, TABLE_WORDS))
LONGEST_UNITS = 160


def attach_captions(lines: list[Line]) -> None:
    tables: list[tuple[Grid, list[Line], list[Line]]] = []  # each with the captions on its sides
    at: cython.Py_ssize_t
    for at in range(len(lines)):
        line = lines[at]
        if line.table is not None and line.role != "contents":
            above = caption_above(lines, attach_units(lines, at, line.table))
            below = [after for after in lines[at + 1 : at + 2] if names_table(after)]
            tables.append((line.table, above, below))
            attach_footnotes(lines, at, line.table, above)
    choose_captions(tables)


def choose_captions(tables: list[tuple[Grid, list[Line], list[Line]]]) -> None:
    """A caption between two tables is on the side where the document puts the others."""
    beneath = sum([bool(below) - bool(above) for _, above, below in tables]) > 0
    taken: set[Line] = set()
    for take_below in (beneath, not beneath):
        for table, above, below in tables:
            caption = below if take_below else above
            if caption and not table.title and taken.isdisjoint(caption):
                table.title = " ".join([line.text for line in caption])
                taken.update(caption)
    for line in taken:
        mark_caption(line)


def attach_units(lines: list[Line], at: cython.Py_ssize_t, table: Grid) -> cython.Py_ssize_t:
    """Take the units lines above a table, and return the index of the line above those."""
    found: list[str] = []
    at -= 1
    while at >= 0 and not lines[at].role and units.is_units(lines[at].text):
        give_role(lines[at], "joined", "table_units")
        found.insert(0, lines[at].text)
        at -= 1
    table.preamble = " ".join(found)
    return at


def caption_above(lines: list[Line], at: cython.Py_ssize_t) -> list[Line]:
    """Return the caption that ends at a line: that line, or a bare "Table 4" and its title."""
    if at < 0 or lines[at].role or not lines[at].runs:
        return []
    line, before = lines[at], lines[max(at - 1, 0)]
    if line.hint == "caption" or is_caption(line.text):
        under_picture = before.image is not None or before.hint == "figure"
        return [line] if names_table(line) or not under_picture else []
    titled = len(line.text) < LONGEST_UNITS and not line.declared_level
    labelled = names_table(before) and CAPTION.fullmatch(before.text)
    return [before, line] if labelled and titled else []


@cython.cfunc
def names_table(line: Line) -> cython.bint:
    if line.role or line.declared_level:
        return False
    return line.text[:LONGEST_WORD].lower().startswith(TABLE_WORDS) and is_caption(line.text)


def is_units(text: str) -> cython.bint:
    """The same as `units.is_units`, but quick enough to ask of every line."""
    if not 0 < len(text) < LONGEST_UNITS:
        return False
    opening: cython.Py_UCS4 = text[0]
    likely = opening in "($€£¥IiUu" or " in " in text or " IN " in text or "ions of" in text
    return likely and units.is_units(text)


def marker_of(line: Line) -> tuple[str, str]:
    """Return the marker that a line opens with, and how a table would refer to it."""
    opening: Run = line.runs[0]
    if opening.style.script and len(opening.text) <= LONGEST_MARKER:
        return opening.text.strip(), opening.text.strip()
    match = MARKER.match(line.text)
    if match is None:
        return "", ""
    if main_style(line).bold and not ends_sentence(line.text):
        return "", ""  # "(2) Debt" opens the next note
    # A bare number is a marker only where it ends a cell, after other text.
    return match[0], f" {match[1]}\n" if match[1] else match[0]


def attach_footnotes(
    lines: list[Line], at: cython.Py_ssize_t, table: Grid, caption: list[Line]
) -> None:
    """Take the lines below a table that open with a marker which the table uses."""
    cells = ""
    for line in lines[at + 1 : at + MOST_FOOTNOTES]:
        if line.role or not line.runs:
            return
        marker, reference = marker_of(line)
        if not marker:
            if not table.footnotes and NOTES_OPENER.fullmatch(line.text):
                continue
            return
        if not cells:
            titles = [table.title, table.preamble, *[title.text for title in caption]]
            cells = "\n".join([*titles, *["\n".join(row) for row in table.data], ""])
        text = line.text[len(marker) :].lstrip(" .")
        if not text or reference not in cells or marker in dict(table.footnotes):
            return
        table.footnotes.append((marker, text))
        give_role(line, "joined", "table_footnote")
        lines[at].last_page = max(lines[at].last_page, line.last_page)

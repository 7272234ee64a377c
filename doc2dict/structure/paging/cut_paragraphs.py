"""Rejoin the sentences that a page or a column cut in two."""

from __future__ import annotations

import cython

from doc2dict.layout.hyphens import resolve_hyphens
from doc2dict.lexicon.numbering import read_number
from doc2dict.lexicon.sentences import (
    dangles,
    ends_sentence,
    is_abbreviation,
    is_bulleted,
    starts_lower,
    width,
)
from doc2dict.model.lines import Line
from doc2dict.patterns import lazy
from doc2dict.structure.cutting import absorb
from doc2dict.structure.typography import main_style

FULL_ROW = 60  # characters: a shorter line that has no full stop is a title or a list item
SAME_SIZE = 0.6  # points
FLOATS = frozenset(("footnote", "figure", "caption", "aside"))
AMOUNT = lazy(r"\d+(?:\.\d+)? [a-z]{2}")  # "5.2 percent", which is no section's number


def join_paragraphs(lines: list[Line], typeset: bool) -> None:
    """Join across each break. Notes and floats in between stay, after the whole paragraph."""
    pieces: list[Line] = []  # of the paragraph that may go on
    broken: cython.bint = False
    for line in lines:
        if line.role == "furniture":
            broken = broken or not line.set_aside  # only a page's own furniture shows a break
            continue
        if pieces:
            last = pieces[-1]
            broken = broken or line.page != last.page or line.follows == "column"
            if floats_past(line, last, typeset):
                continue
            if line.runs and goes_on(last, line, broken, typeset):
                pieces.append(line)
                broken = False
                continue
            if len(pieces) > 1:
                absorb(pieces[0], pieces[1:], "cut_paragraph", typeset)
            pieces.clear()
        if line.runs and not line.role:
            pieces.append(line)
        broken = False
    if len(pieces) > 1:
        absorb(pieces[0], pieces[1:], "cut_paragraph", typeset)
    if typeset:
        resolve_hyphens(lines)


@cython.cfunc
def floats_past(line: Line, paragraph: Line, typeset: cython.bint) -> cython.bint:
    """Tell whether a line is a note, or a table or picture that a typesetter placed at will."""
    if not line.runs:
        return typeset
    return line.hint != paragraph.hint and line.hint in FLOATS


@cython.cfunc
def goes_on(before: Line, after: Line, broken: cython.bint, typeset: cython.bint) -> cython.bint:
    if not (broken or after.follows == "break" or typeset):
        return False
    if before.hint == "code":  # on one page, the layout has joined what belongs together
        cut: cython.bint = typeset and after.page == before.page + 1
        return cut and after.hint == "code" and not after.role
    if after.role or is_bulleted(after.text):
        return False
    if after.list_level and not (typeset and is_rest_of_item(after)):
        return False
    if ends_sentence(before.text) and not (broken and only_pauses(before, after)):
        return False
    if after.hint != before.hint or after.hint == "formula":
        return False
    if before.declared_level or after.declared_level:
        return False
    full: cython.bint = width(before.text) >= FULL_ROW
    if not broken and (not full or before.ends_early):
        return False
    ending, opening = main_style(before), main_style(after)
    if abs(ending.size - opening.size) > SAME_SIZE:
        return False
    if read_number(after.text) and not (dangles(before.text) or AMOUNT.match(after.text)):
        return False
    if starts_lower(after.text):
        return full or not (ending.bold and not opening.bold)
    unfinished = full or (before.text[-1].islower() and dangles(before.text))  # "sold to"
    return broken and unfinished and goes_on_with_capital(before, after)


@cython.cfunc
def is_rest_of_item(line: Line) -> cython.bint:
    """Tell what a layout took for an item's further paragraph from an item, such as "b) rent"."""
    return starts_lower(line.text) and line.text.partition(" ")[0].rstrip(",").isalpha()


@cython.cfunc
def only_pauses(before: Line, after: Line) -> cython.bint:
    """Tell whether a semicolon, or the stop of "U.S.", is in the middle of a sentence."""
    text = before.text
    if before.ends_early or not starts_lower(after.text) or read_number(after.text):
        return False
    if text.endswith(";"):
        return width(text) >= FULL_ROW
    return text.endswith(".") and is_abbreviation(text[text.rfind(" ") + 1 : -1])


@cython.cfunc
def goes_on_with_capital(before: Line, after: Line) -> cython.bint:
    """A capital may open a new paragraph, so everything else has to agree."""
    if before.ends_early or before.align != "left" or after.align != "left":
        return False
    ending, opening = main_style(before), main_style(after)
    if ending.bold != opening.bold or ending.italic != opening.italic:
        return False
    if dangles(before.text):
        return before.text.isupper() == after.text.isupper()
    if is_bulleted(before.text) or after.text.isupper():
        return False
    return ends_sentence(after.text) or (width(after.text) >= FULL_ROW and not ending.bold)

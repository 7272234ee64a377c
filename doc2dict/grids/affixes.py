"""Put the signs that stand in cells of their own back on their amounts."""

from __future__ import annotations

import cython

from doc2dict.model.cells import Cell
from doc2dict.model.runs import fit_runs, slice_runs

LONGEST_AMOUNT = cython.declare(cython.int, 32)
LONGEST_STAND_IN = cython.declare(cython.int, 5)  # characters of a word in an amount's place
BLANKS = (
    "N/A",
    "n/a",
    "NA",
    "Nil",
    "nil",
    "NIL",
    "NM",
    "nm",
    "n/m",
    "N/M",
    "*",
    "[",
    "_",
    "•",
    "●",
    "<",
)
UNITS = frozenset({"pts", "pt", "bps", "bp", "pp", "ppt", "ppts"})


def join_affixes(row: list[Cell]) -> list[Cell]:
    """Put "$", "(", ")" and "%" that stand in cells of their own back on their amounts."""
    joined: list[Cell] = []
    cell: Cell
    before: Cell | None = None
    figures: cython.bint = False  # so far: in a header, "$" and "%" name columns
    for cell in row:
        if before is not None and before.kind == "opener" and _opens(before, cell, figures):
            before = _join(before, cell, cell, "")
            joined[-1] = before
        elif before is not None and _closes(cell, before, figures):
            sign, note = _split_note(cell)
            before = _join(before, sign, before, " " if sign.text in UNITS else "")
            joined[-1] = before
            if note is not None:
                before = note
                joined.append(note)
        else:
            before = cell
            joined.append(cell)
        figures = figures or (len(joined) > 1 and before.kind == "amount")
    return joined


@cython.cfunc
def _opens(sign: Cell, cell: Cell, figures: cython.bint) -> cython.bint:
    if cell.kind == "text":  # such as "1.2 billion", "N/A" or a blank to fill in
        if cell.text.lstrip("(.")[:1].isdigit() or cell.text.startswith(BLANKS):
            return True
        return figures and len(cell.text) <= LONGEST_STAND_IN
    if cell.kind == "opener":  # "$" and "(", but not two columns that are each headed "$"
        return cell.text == "(" and sign.text != "("
    return cell.kind != "closer"


@cython.cfunc
def _closes(sign: Cell, cell: Cell, figures: cython.bint) -> cython.bint:
    first: cython.Py_UCS4 = sign.text[0]
    if first == ")":  # perhaps with a footnote's mark after it
        return len(cell.text) <= LONGEST_AMOUNT
    if sign.kind == "closer" or (first == "%" and sign.kind == "amount" and "(" in sign.text):
        if cell.kind == "text":
            short: cython.bint = len(cell.text) <= LONGEST_STAND_IN
            return (figures and short) or cell.text.startswith(BLANKS) or _ends_in_figure(cell.text)
        return cell.kind == "amount" or cell.kind == "nil"
    if len(sign.text) > 4 or cell.column + cell.colspan != sign.column or cell.kind != "amount":
        return False
    return sign.text in UNITS or (sign.text == "x" and "." in cell.text)  # a multiple, not a tick


@cython.cfunc
def _split_note(sign: Cell) -> tuple[Cell, Cell | None]:
    """Part ")(2)" into a bracket and a footnote's mark, which is no part of the amount."""
    signs, bracket, mark = sign.text.partition("(")
    if not bracket or not signs:
        return sign, None
    note = Cell(bracket + mark, sign.row, sign.column, sign.rowspan, sign.colspan)
    closer = Cell(signs.rstrip(), sign.row, sign.column)
    closer.runs = slice_runs(sign.runs, 0, len(closer.text))
    note.runs = slice_runs(sign.runs, len(signs), len(sign.text))
    closer.start, closer.end = sign.start, sign.end
    note.box, note.start, note.end = sign.box, sign.start, sign.end
    return closer, note


@cython.cfunc
def _ends_in_figure(text: str) -> cython.bint:
    """Is it like "up to 5", and not like "June 2024"?"""
    return text[-1].isdigit() and not text[-4:].isdigit()


@cython.cfunc
def _join(left: Cell, right: Cell, amount: Cell, space: str) -> Cell:
    """The signs take no room: the result stands where the amount does."""
    cell = Cell(left.text + space + right.text, amount.row, amount.column)
    cell.rowspan, cell.colspan = amount.rowspan, amount.colspan
    cell.header, cell.bold, cell.link = amount.header, amount.bold, amount.link
    cell.box, cell.indent, cell.tags = amount.box, amount.indent, amount.tags
    cell.start, cell.end = left.start, max(right.end, amount.end)
    cell.confidence = min(left.confidence, right.confidence)
    cell.runs = left.runs + right.runs
    if space:
        cell.runs = fit_runs(cell.runs, cell.text)
    if amount.kind == "amount":
        cell.kind = "amount"
    return cell

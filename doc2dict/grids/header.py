"""Decide where a table's header ends, whatever format the table came from.

On a page or in plain text, each printed line is one of the rows given here.
"""

from __future__ import annotations

import cython

from doc2dict.lexicon.amounts import MONEY, SIGNS
from doc2dict.model.cells import Cell

# What lies under a printed line.
NOTHING, UNDERLINE, RULE = 0, 1, 2

MOST_ROWS = cython.declare(cython.int, 10)
MOST_LINES = 24  # printed ones, where the headings wrap and are out of step with each other
TALLEST_LABEL = cython.declare(cython.int, 4)  # rows of the first column's heading


def amount_balance(rows: list[list[Cell]], width: int) -> list[int]:
    """Weigh each column's amounts against its words. Above zero, it is a column of amounts."""
    cell: Cell
    balance = [0] * width
    for row in rows:
        for cell in row:
            if cell.kind == "amount" or cell.kind == "nil":
                balance[cell.last] += 2
            elif cell.kind == "text" and cell.first == cell.last:
                balance[cell.last] -= 1
    return balance


def count_header_rows(rows: list[list[Cell]], numeric: list[bool], under: list[int]) -> int:
    """Return the number of rows down to the last, above the figures, that names a column.

    `numeric` tells the columns of amounts. `under` is empty unless the rows are printed lines.
    """
    drawn: cython.Py_ssize_t = _ruled_off(rows, numeric, under)
    count: cython.Py_ssize_t = drawn
    labels: cython.int = 0
    index: cython.Py_ssize_t
    for index in range(drawn, min(len(rows) - 1, MOST_LINES if under else MOST_ROWS)):
        row: list[Cell] = rows[index]
        cell: Cell = row[0]
        above = RULE if drawn else under[index - 1] if under else NOTHING
        if len(row) == 1 and 0 < count == index and _is_remark(cell, rows[index - 1][-1], under):
            count += 1  # the units
        elif (
            under and 0 < count == index and not drawn and len(row) == 1 and cell.text[0].islower()
        ):
            count += 1  # the last line of a heading
        elif len(row) == 1 and cell.first == 0 and not (cell.header and index == count):
            if drawn:
                break
            continue  # a title if a header follows, and otherwise the label of a group of rows
        elif count and under and not _adds_to_header(rows, index, numeric, above):
            break
        elif _names_columns(rows, index, numeric, count == 0):
            count = index + 1
            labels += cell.first == 0 and not cell.header and not cell.text[0].islower()
        else:
            break
    else:
        if count > 1 and not drawn and (count > 3 or _is_bold(rows[-1])) and True not in numeric:
            return 1  # bold sets no row apart where every row has it
    if labels > 1 and not drawn and len(numeric) == 2 and False not in map(_is_bold, rows):
        return 0  # labels and their values
    return int(_is_bold(rows[0])) if labels > TALLEST_LABEL else count


@cython.cfunc
def _ruled_off(rows: list[list[Cell]], numeric: list[bool], under: list[int]) -> cython.Py_ssize_t:
    """Count the rows above the first rule across the table, if they can all be headings."""
    widest: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    for index in range(min(len(under), len(rows) - 1, MOST_LINES)):
        row: list[Cell] = rows[index]
        cell: Cell = row[-1]
        if _is_record(row) and not _ends_headings(rows, index):
            # Figures can be headings too, if nothing above names their columns.
            named: cython.bint = under[index] != RULE or len(row) <= widest
            return 0 if named or not _stands_apart(rows, index, under) else index + 1
        if _is_key(row) and _is_key(rows[index + 1]):
            return 0
        if widest > 1 and _turns_plain(rows[index - 1], row, numeric):
            return 0
        if (
            widest > 1
            and cell.first == 0
            and (under[index - 1] == UNDERLINE or cell.text[-1] == ":")
        ):
            return 0  # the label of the first group of rows
        widest = max(widest, len(row))
        if under[index] == RULE and widest > max(1, len(numeric) // 3):  # or it is under a title
            return index + 1
    return 0


@cython.cfunc
def _stands_apart(rows: list[list[Cell]], index: cython.Py_ssize_t, under: list[int]) -> bool:
    """Tell whether a row differs from those below it, by its bold type or by its rule."""
    if len(rows) <= index + 2 or (_is_bold(rows[index]) and not _is_bold(rows[index + 2])):
        return len(rows) > index + 2
    records: cython.int = 0
    for below in range(index + 1, len(rows)):
        records += _is_record(rows[below])
        if records == 2 or under[below] == RULE:
            break
    return records == 2


@cython.cfunc
def _adds_to_header(rows: list[list[Cell]], at: int, numeric: list[bool], above: int) -> bool:
    """Tell whether a printed line may be more of the header, given what lies above it."""
    row: list[Cell] = rows[at]
    if above == RULE:  # which may be under the headings of groups of columns
        unnamed = max(map(len, rows[:at])) < len(numeric) - 1 + (row[0].first > rows[0][0].first)
        return len(row) > 1 and (unnamed or row[-1].kind == "year")
    if len(row) == 1 and above != NOTHING and len(rows[at - 1]) > 1 and _is_record(rows[at + 1]):
        return False  # a subheading among the rows
    return not _turns_plain(rows[at - 1], row, numeric)


@cython.cfunc
def _names_columns(
    rows: list[list[Cell]], index: cython.Py_ssize_t, numeric: list[bool], topmost: cython.bint
) -> cython.bint:
    row: list[Cell] = rows[index]
    declared: cython.bint = True
    over_amounts: cython.bint = False
    for cell in row:
        declared = declared and cell.header
        if cell.first > 0 or len(row) == 1:
            over_amounts |= cell.kind == "year" or (cell.kind != "amount" and numeric[cell.last])
    if declared or _is_record(row):
        return declared or _ends_headings(rows, index)
    if _is_key(row) and _is_key(rows[index + 1]):
        return False
    return over_amounts or _is_bold(row) or (topmost and row[0].first > 0)


@cython.cfunc
def _is_record(row: list[Cell]) -> cython.bint:
    """Tell a row of figures from a row of headings, of which a few may be figures."""
    kinds = [cell.kind for cell in row if cell.first > 0]
    years, dashes = kinds.count("year"), kinds.count("nil")
    figures: cython.int = kinds.count("amount") + (dashes if 3 * dashes >= len(kinds) else 0)
    if row[-1].bold and not (figures and MONEY.search(row[-1].text.rstrip(SIGNS + " "))):
        return figures > 0 and figures >= years and 2 * figures >= len(row) - 1
    return figures > 0 and (figures >= years or (years < 3 and row[0].first == 0))


@cython.cfunc
def _ends_headings(rows: list[list[Cell]], index: cython.Py_ssize_t) -> cython.bint:
    """Tell figures that are headings, as days are: they stand over years, or are bold alone."""
    row: list[Cell] = rows[index]
    below: list[Cell] = rows[index + 1]
    if [cell.kind for cell in below if cell.first > 0].count("year") > 1:
        return row[0].first > 0 or row[-1].text.rstrip(",").isdigit()
    return (
        row[0].first > 0
        and row[-1].text.rstrip("%").isalnum()
        and _is_bold(row)
        and not _is_bold(below)
    )


@cython.cfunc
def _is_bold(row: list[Cell]) -> cython.bint:
    """The first column may be bold in every row, or plain in the header."""
    for cell in row:  # noqa: SIM110 (a generator is slow when compiled)
        if not cell.bold and (cell.first > 0 or len(row) == 1):
            return False
    return True


@cython.cfunc
def _turns_plain(above: list[Cell], row: list[Cell], numeric: list[bool]) -> cython.bint:
    """Tell plain words under bold ones, unless they are over figures, as units are."""
    first: Cell = row[0]
    last: Cell = row[-1]
    is_plain: cython.bint = not last.bold and last.kind == "text" and last.text[0] != "("
    is_unit: cython.bint = first.first > 0 and numeric[first.first] and first.text.count(" ") < 4
    return is_plain and not is_unit and _is_bold(above)


@cython.cfunc
def _is_key(row: list[Cell]) -> cython.bint:
    """Tell a label that names the value beside it, as in a form."""
    if len(row) != 2 or row[1].kind == "year" or row[1].bold:
        return False
    return row[0].first == 0 and (row[0].bold or row[0].text.endswith(":"))


@cython.cfunc
def _is_remark(cell: Cell, above: Cell, under: list[int]) -> cython.bint:
    """Tell words in brackets. Over the figures, they may be printed on several lines."""
    if cell.kind != "text" or cell.first == 0:
        return cell.kind == "text" and cell.text.startswith("(") and cell.text.endswith(")")
    return bool(under) and (cell.text[0] == "(" or above.text.count("(") > above.text.count(")"))

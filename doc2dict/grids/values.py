"""Say which cells of a table are numbers, and what numbers.

A cell is read in the light of its column, its header and the document's language. They show the
decimal mark, and whether digits are amounts or labels. A cell with two readings gets neither.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any

import cython

from doc2dict.grids.parts import NO_VALUE, Part
from doc2dict.lexicon import dates
from doc2dict.lexicon.amounts import Amount, decimal_marks, number_of, read_amount
from doc2dict.lexicon.languages import decimal_mark_of, words_of
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.runs import Run

# A cell's row in the grid, the cell, its amount and its value. A dash that is no zero has None.
Figure = tuple[int, Cell, Amount, int | float | None]

MOST_DIGITS = cython.declare(cython.int, 15)  # a float holds no more
LEAST_CONFIDENCE = 0.8  # of OCR
LONGEST_MARK = cython.declare(cython.int, 3)  # characters of a raised cell that is only a mark
OUTVOTING = cython.declare(cython.int, 4)  # cells such as "1,200", against one such as "7,10"
IDENTIFIERS = words_of("identifiers")
TOTALS, QUANTITIES, MEASURES = words_of("totals"), words_of("quantities"), words_of("measures")
COMMA_WORDS = words_of("quantities", ",") | words_of("measures", ",")
WORD = re.compile(r"[^\W\d_]+°?|[€%]")
YEAR = re.compile(r"(?:1[89]|2[01])\d\d")
_MONTH = "(?:0[1-9]|1[0-2])"
DATE = re.compile(rf"{dates.YEAR}(?:\.{_MONTH}|{_MONTH}(?:[0-3]\d)?)|{_MONTH}\.{dates.YEAR}")
TELEPHONE = re.compile(r"\+\d(?: ?\d){9,}")
NOTE_MARK = re.compile(r"\(\d\d?\)")
GROUPED = re.compile(r"\d[.,'’ ]\d{3}\b")


@cython.final
@cython.cclass
class ColumnTally:
    """What the cells of one column look like, under one header."""

    name: str
    words: list[str]  # of the name
    found: list[Any]  # each cell that has digits: its row, itself, its amount and decimal marks
    dashes: list[Any]
    others: cython.int  # cells of words
    points: cython.int  # amounts that make sense only with a decimal point
    commas: cython.int
    either: cython.int  # amounts such as "1,234", which make different sense with each
    spaced: cython.int  # amounts with a space among their digits
    pairs: cython.int  # and cells where such a space can only part two figures
    grouped: cython.bint  # it groups thousands, so four digits without a separator are a year
    bracketed: cython.bint  # it writes a minus as accounts do
    currencies: set[str]
    signed: cython.int  # amounts that have anything beside their digits

    def __init__(self, name: str) -> None:
        self.name, self.words = name, WORD.findall(name.lower())
        self.found, self.dashes, self.currencies = [], [], set()
        self.others = self.points = self.commas = self.either = 0
        self.spaced = self.pairs = self.signed = 0
        self.grouped = self.bracketed = False

    @cython.cfunc
    def add(self, row: object, cell: Cell) -> None:
        amount = _amount_in(cell)
        if amount is None:
            self.others += cell.kind != "text" or cell.text.lower() not in NO_VALUE
            return
        digits: str = amount.digits
        signs = amount.signs
        if signs.currency:
            self.currencies.add(signs.currency)
        if not digits:
            self.dashes.append((row, cell, amount))
            return
        marks: str = decimal_marks(digits)
        if not marks or not signs.whole:
            self.others += 1
            self.pairs += " " in digits
            return
        self.points += marks == "."
        self.commas += marks == ","
        self.either += marks == ".," and ("." in digits or "," in digits)
        self.spaced += " " in digits
        self.grouped = self.grouped or (len(digits) > 4 and GROUPED.search(digits) is not None)
        self.bracketed = self.bracketed or (signs.negative and "(" in cell.text)
        self.signed += not signs.bare
        self.found.append((row, cell, amount, marks))


@cython.final
@cython.cclass
class TableTally:
    """What the whole table and its language show."""

    mark: str  # the language's, or ""
    is_sure: cython.bint  # the document has shown that mark
    points: cython.int
    commas: cython.int
    spaced: cython.int
    columns: cython.int  # that have amounts
    adds_up: cython.bint
    doubts_points: cython.bint  # "3.597" could be thousands

    def __init__(self, grid: Grid, columns: list[ColumnTally], language: str) -> None:
        self.is_sure = language in (".", ",")
        self.mark = language if self.is_sure or not language else decimal_mark_of(language)
        self.points = self.commas = self.spaced = self.columns = 0
        self.adds_up = self.doubts_points = False
        column: ColumnTally
        for column in columns:
            self.points += column.points
            self.commas += column.commas
            self.spaced += column.spaced
            self.columns += len(column.found) > 0
            self.adds_up = self.adds_up or len(column.currencies) > 0 or column.bracketed
        if not self.points:
            self.doubts_points = any(map(_may_group_by_points, columns))
        if not self.adds_up:
            labels = [row[0].partition(" ")[0].rstrip(":").lower() for row in grid.data if row]
            self.adds_up = bool(grid.preamble) or not TOTALS.isdisjoint(labels)


def read_figures(grid: Grid, part: Part, names: list[str], language: str) -> list[list[Figure]]:
    """Return the figures of each column, in a part of a table whose columns have these names.

    `language` may also be the decimal mark itself, where the whole document has shown it.
    """
    columns: list[ColumnTally] = [ColumnTally(name) for name in names]
    cell: Cell
    for row in range(part.start, part.end):
        for cell in grid.rows[row]:
            column: ColumnTally = columns[cell.first]
            column.add(row, cell)
    setting = TableTally(grid, columns, language)
    return [
        _figures(column, setting) if column.found or column.dashes else [] for column in columns
    ]


@cython.cfunc
def _amount_in(cell: Cell) -> Any:
    """Read a cell without its raised marks, which the bare text would pass off as digits."""
    text: str = cell.text
    if not text or (cell.confidence < 1 and round(cell.confidence, 2) < LEAST_CONFIDENCE):
        return None
    if cell.kind == "text" and text[:4].isalpha() and len(text) > 3:
        return None
    run: Run
    for run in cell.runs:
        if _is_mark(run):
            break
    else:
        return read_amount(text)
    level = "".join([run.text for run in cell.runs if not _is_mark(run)]).strip()
    if not level:  # a whole amount may be set a little high
        return read_amount(text) if len(text) > LONGEST_MARK and "(" not in text else None
    amount = read_amount(level)
    if amount is None or _completes(cell.runs[-1], amount):
        return None
    amount.noted = True
    return amount


@cython.cfunc
def _completes(last: Run, amount: Any) -> cython.bint:
    """Whether raised digits may be a power of ten, or cents."""
    raised = last.text.strip(" -−⁻")
    if not (last.style.script and raised.isdigit() and amount.digits.isdigit()):
        return False
    return bool(amount.digits == "10" or (amount.signs.currency and len(raised) == 2))


@cython.cfunc
def _is_mark(run: Run) -> cython.bint:
    return run.style.script != 0 and len(run.text.strip(" $€£¥%()")) > 0


@cython.cfunc
def _figures(column: ColumnTally, setting: TableTally) -> list[Figure]:
    among_words: cython.bint = column.others > len(column.found) + len(column.dashes)
    choosy: cython.bint = among_words or _are_labels(column, setting)
    mark: str = _decimal_mark(column, setting)
    odd: str = _odd_mark(column, setting)
    spaces_group: cython.bint = column.spaced > 0 and _spaces_group(column, setting)
    figures: list[Figure] = []
    cell: Cell
    marks: str
    for row, cell, amount, marks in column.found:
        digits: str = amount.digits
        signs = amount.signs
        if marks == odd or _is_identifier(cell.text, digits):
            continue
        # Among words and labels, an amount needs a currency, a percent sign or grouped thousands.
        if choosy and not (signs.currency or signs.unit == "%" or _has_thousands(digits)):
            continue
        if " " in digits and not spaces_group:
            continue
        if column.grouped and cell.kind == "year" and len(digits) == 4:
            continue
        if len(marks) > 1:
            marks = mark if "." in digits or "," in digits else "."
        if marks:
            value = number_of(digits, marks)
            figures.append((row, cell, amount, -value if signs.negative and value else value))
    if column.dashes and not choosy:
        adds_up = _adds_up(column, setting)
        for row, cell, amount in column.dashes:
            figures.append((row, cell, amount, 0 if adds_up or not amount.signs.bare else None))
    return figures


@cython.cfunc
def _decimal_mark(column: ColumnTally, setting: TableTally) -> str:
    """Return the mark by which to read "1,234" or "3.597", or "" if both could be meant."""
    if not column.either:
        return "."
    if setting.is_sure and (column.points if setting.mark == "," else column.commas) < 2:
        return setting.mark
    if column.commas > 1 or (column.commas and setting.mark == ","):
        return "" if column.points > 1 else ","
    if column.points:
        return "." if not column.commas or column.points > 1 else ""
    by_point = [one for one in column.found if "." in one[2].digits]
    is_english = setting.mark == "." or not column.currencies.isdisjoint(("$", "GBP", "USD"))
    if setting.commas > column.commas or setting.mark == ",":
        by_commas = column.commas > 0 and len(by_point) == column.either and not is_english
        if (setting.mark == "," or (by_commas and setting.commas > 1)) and not setting.points:
            return ","
        if setting.commas - column.commas > 1 or not (is_english or setting.points > 1):
            return ""
    if by_point:
        # A file's declared language is often only the default of the program that wrote it.
        if setting.commas > 1 and not setting.points:
            return ""
        return "" if setting.doubts_points or (column.commas and not is_english) else "."
    rates = all(one[2].signs.unit == "%" and "," in one[2].digits for one in column.found)
    is_few: cython.bint = column.commas > 0 and column.either < OUTVOTING
    doubtful = is_few or not COMMA_WORDS.isdisjoint(column.words)
    return "" if (rates and not setting.points) or (doubtful and not is_english) else "."


@cython.cfunc
def _odd_mark(column: ColumnTally, setting: TableTally) -> str:
    """A table's only decimal comma, among whole numbers, is a slip or a list: "7,10"."""
    if setting.commas != 1 or column.commas != 1 or column.points or setting.mark == ",":
        return ""
    for _, _, amount, marks in column.found:
        if marks == "," and (" " in amount.digits or "." in amount.digits):
            return ""
        if marks == "," and (amount.signs.unit == "%" or amount.signs.currency == "EUR"):
            return "," if column.either else ""
    return ","


def _may_group_by_points(column: ColumnTally) -> bool:
    """Whether 3.597 could be thousands: it is in euros, or it stands among whole numbers."""
    amounts = [one[2] for one in column.found] if column.either else []
    if not any("." in one.digits and one.signs.unit != "%" for one in amounts):
        return False
    if "EUR" in column.currencies or not (COMMA_WORDS | {"eur", "€"}).isdisjoint(column.words):
        return True
    return any(one.digits.isdigit() and one.digits != "0" for one in amounts)


@cython.cfunc
def _spaces_group(column: ColumnTally, setting: TableTally) -> cython.bint:
    """Whether "120 450" is one number. It is not where commas group, nor if it is the only one."""
    if column.pairs or any(_has_thousands(one[2].digits) for one in column.found):
        return False
    return setting.spaced > 1 or setting.commas > 0 or setting.mark == ","


@cython.cfunc
def _are_labels(column: ColumnTally, setting: TableTally) -> cython.bint:
    """Whether a column's figures name things, as years, codes and footnote marks do."""
    if not column.found or column.currencies:
        return False
    is_named: cython.bint = _names_identifiers(column.words)
    first: Cell = column.found[0][1]
    if NOTE_MARK.fullmatch(first.text) and not column.dashes:
        marks = all(NOTE_MARK.fullmatch(one[1].text) for one in column.found)
        if marks and (is_named or not column.name or setting.columns == 1):
            return True
    digits = [one[2].digits for one in column.found]
    if all(map(YEAR.fullmatch, digits)) and all(not one[2].signs.unit for one in column.found):
        return True
    if is_named and not column.grouped and not any(one[2].signs.unit for one in column.found):
        return True
    if column.signed:
        return False
    if all(map(DATE.fullmatch, digits)) or any(_is_identifier("", one) for one in digits):
        return True
    return _is_numbering(digits)


@cython.cfunc
def _names_identifiers(words: list[str]) -> cython.bint:
    if words and words[-1] == "number":
        words = words[:-1]
    if len(words) > 1 and words[-1] in ("date", "month", "year", "notes"):  # "Year to date"
        return False
    return len(words) > 0 and words[-1] in IDENTIFIERS


@cython.cfunc
def _is_numbering(digits: list[str]) -> cython.bint:
    """Whether the figures count clauses, so that 4.10 comes after 4.9 and is not 4.1."""
    return any(one.endswith(".9") and then == one[:-1] + "10" for one, then in pairwise(digits))


@cython.cfunc
def _is_identifier(text: str, digits: str) -> cython.bint:
    if text.startswith("+") and TELEPHONE.fullmatch(text):
        return True
    if len(digits) > MOST_DIGITS:
        return digits.isdigit()
    return len(digits) > 1 and digits[0] == "0" and digits[1].isdigit()


@cython.cfunc
def _has_thousands(digits: str) -> cython.bint:
    whole: str = digits.partition(".")[0]
    return len(whole) > 4 and whole[len(whole) - 4] == ","


@cython.cfunc
def _adds_up(column: ColumnTally, setting: TableTally) -> cython.bint:
    """A dash is zero among sums of money and counts. Among prices and measures it is a gap."""
    if not MEASURES.isdisjoint(column.words):
        return False
    return setting.adds_up or not QUANTITIES.isdisjoint(column.words)

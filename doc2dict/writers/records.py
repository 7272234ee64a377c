"""A table as data: a name for each column, and amounts as numbers.

A cell is read in the light of its column, which shows the decimal mark, and whether bare digits
are amounts, years or identifiers. What stays doubtful stays as printed.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from doc2dict.model.cells import Grid
from doc2dict.writers.tables import body_rows, header_names

Value = str | int | float | None

_CURRENCY = r"(?:[A-Z]{0,3}[$€£¥₹₩]|USD|EUR|GBP|CHF|JPY)"
_AMOUNT = re.compile(
    rf"(?P<before>(?:(?:[-−–+(]|{_CURRENCY}) ?){{0,3}})"
    r"(?P<digits>[0-9](?:[0-9.,'’ ]{0,30}[0-9])?|\.[0-9]{1,15})"
    rf"(?P<after>(?: ?(?:[)%]|{_CURRENCY})){{0,3}})"
)
_NIL = re.compile(rf"{_CURRENCY}? ?(?:[-−–—‒―]{{1,3}}|-0-) ?%?")
# For each decimal mark, the digits that it can explain. India groups by twos above a thousand.
_NOTATIONS = {
    ".": re.compile(
        r"(?:\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?",
    ),
    ",": re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,\d+)?"),
}
_NO_VALUE = frozenset(["", "n/a", "na", "n.a.", "nm", "n/m", "n.m.", "*", "**"])
_PLAINLY_AN_AMOUNT = re.compile(r"[^-−–+()\d.,'’ ]|\d,\d{3}\b")
_GROUPED = re.compile(r"\d[.,'’ ]\d{3}\b")
_YEAR = re.compile(r"(?:1[89]|2[01])\d\d")
_FOOTNOTE_MARK = re.compile(r"\(\d\)")
_IDENTIFIER_NAME = re.compile(
    r"\b(?:id|code|zip|cusip|cik|exhibit|item|note|section|version|phone|account|invoice|file|no)"
    r"\.?(?: (?:no\.?|number|#))?$",
    re.IGNORECASE,
)
MOST_DIGITS = 15  # a float holds no more, and a longer run of digits is an identifier


class _Amount:
    __slots__ = ("digits", "negative", "bare", "marks")

    def __init__(self, digits: str, negative: bool, bare: bool, marks: str) -> None:
        self.digits = digits
        self.negative = negative
        self.bare = bare  # it has no sign, currency or percent sign
        self.marks = marks  # the decimal marks under which its digits make sense


def column_names(grid: Grid) -> list[str]:
    """A distinct name for each column: its headers joined, or else `column_1` and so on."""
    names: dict[str, int] = {}  # each with the last number that was put after it
    for position, header in enumerate(header_names(grid), 1):
        name = base = header or f"column_{position}"
        while name in names:
            names[base] += 1
            name = f"{base}_{names[base]}"
        names[name] = 1
    return list(names)


def to_columns(grid: Grid, numbers: bool) -> dict[str, list[Value]]:
    """The cells under the header, column by column."""
    names = column_names(grid)
    columns = list(zip(*body_rows(grid), strict=True)) or [() for _ in names]
    if not numbers:
        return {name: list(cells) for name, cells in zip(names, columns, strict=True)}
    amounts = [[_amount(cell) if cell else None for cell in cells] for cells in columns]
    shown = [{one.marks for one in column if one and len(one.marks) == 1} for column in amounts]
    # A column that shows no mark has the point, unless the table casts doubt on that.
    has_commas = any("," in marks for marks in shown)
    points_in_doubt = not any(shown) and any(map(_may_group_by_points, columns, amounts))
    values = {}
    for name, cells, parsed, marks in zip(names, columns, amounts, shown, strict=True):
        in_doubt = has_commas or (points_in_doubt and any("." in cell for cell in cells))
        values[name] = _values(name, cells, parsed, marks or (set() if in_doubt else {"."}))
    return values


def _may_group_by_points(cells: Sequence[str], amounts: list[_Amount | None]) -> bool:
    """Whether 3.597 could be thousands: it is in euros, or it stands among whole numbers."""
    pointed = [
        cell
        for cell, amount in zip(cells, amounts, strict=True)
        if amount and "." in amount.digits and "%" not in cell
    ]
    if not pointed:
        return False
    whole = any(one and one.digits.isdigit() and one.digits != "0" for one in amounts)
    return whole or any("€" in cell or "EUR" in cell for cell in pointed)


def to_records(grid: Grid, numbers: bool) -> list[dict[str, Value]]:
    columns = to_columns(grid, numbers)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _amount(cell: str) -> _Amount | None:
    match = _AMOUNT.fullmatch(cell)
    if not match:
        return None
    before, digits, after = match.groups()
    if ("(" in before) != (")" in after) or ("+" in before and "-" in before):
        return None
    marks = "." if _NOTATIONS["."].fullmatch(digits) else ""
    marks += "," if _NOTATIONS[","].fullmatch(digits) else ""
    negative = "(" in before or "-" in before or "−" in before or "–" in before
    return _Amount(digits, negative, not (before or after), marks) if marks else None


def _values(
    name: str, cells: Sequence[str], amounts: list[_Amount | None], marks: set[str]
) -> list[Value]:
    found = [amount for amount in amounts if amount]
    others = {cell for cell, amount in zip(cells, amounts, strict=True) if not amount}
    nils = {cell for cell in others if _NIL.fullmatch(cell)}
    blanks = {cell for cell in others if cell.lower() in _NO_VALUE}
    filled = [cell for cell in cells if cell not in blanks]
    is_prose = (len(found) + sum([cell in nils for cell in filled])) * 2 < len(filled)
    if is_prose or _are_labels(name, filled, found):
        # Among words and labels, an amount needs a currency, a percent sign or grouped thousands.
        return [
            _number(cell, amount, marks) if amount and _PLAINLY_AN_AMOUNT.search(cell) else cell
            for cell, amount in zip(cells, amounts, strict=True)
        ]
    # Where thousands are grouped, four digits without a separator are a year.
    grouped = any(_GROUPED.search(amount.digits) for amount in found)
    # Where commas group them, a space parts two figures.
    by_commas = marks == {"."} and any("," in amount.digits for amount in found)
    values: list[Value] = []
    for cell, amount in zip(cells, amounts, strict=True):
        if amount is None:
            values.append(0 if cell in nils else cell or None)
        else:
            is_year = grouped and len(cell) == 4 and _YEAR.fullmatch(cell)
            is_pair = by_commas and " " in amount.digits
            values.append(cell if is_year or is_pair else _number(cell, amount, marks))
    return values


def _are_labels(name: str, filled: list[str], found: list[_Amount]) -> bool:
    """Whether a column's figures name things, as years, codes and footnote marks do."""
    if not found:
        return not filled
    if all(_FOOTNOTE_MARK.fullmatch(cell) for cell in filled):
        return True
    if not all(amount.bare for amount in found):
        return False
    digits = [amount.digits for amount in found]
    return (
        all(map(_YEAR.fullmatch, digits))
        or any(map(_is_identifier, digits))
        or _is_numbering(digits)
        or (bool(_IDENTIFIER_NAME.search(name)) and not any("," in one for one in digits))
    )


def _is_numbering(digits: list[str]) -> bool:
    """Whether the figures count clauses, so that 4.10 comes after 4.9 and is not 4.1."""
    return any(
        one.endswith(".9") and following == one[:-1] + "10" for one, following in pairwise(digits)
    )


def _is_identifier(digits: str) -> bool:
    return (digits[0] == "0" and digits[1:2].isdigit()) or (
        len(digits) > MOST_DIGITS and digits.isdigit()
    )


def _number(cell: str, amount: _Amount, marks: set[str]) -> Value:
    """The amount's value, or the cell as printed if the column leaves two readings."""
    possible = amount.marks if len(amount.marks) == 1 or len(marks) != 1 else marks
    readings = {_for_python(amount.digits, mark) for mark in possible}
    if len(readings) > 1 or _is_identifier(amount.digits):
        return cell
    digits = readings.pop()
    value = float(digits) if "." in digits else int(digits)
    return -value if amount.negative and value else value


def _for_python(digits: str, mark: str) -> str:
    for separator in ",'’ " if mark == "." else ".'’ ":
        digits = digits.replace(separator, "")
    return digits.replace(",", ".")

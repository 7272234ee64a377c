"""Read an amount as it is printed, whatever the format: its digits, and the signs around them.

One cell seldom says which mark is the decimal one, or whether its digits count anything at all.
`grids.values` settles that from the cell's column.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

import cython

from doc2dict.lexicon.markers import CLOSING_MARKS
from doc2dict.patterns import lazy

LONGEST_AMOUNT = cython.declare(cython.int, 32)
EXACT_DIGITS = cython.declare(cython.int, 15)  # a float holds no more
CODES = (
    "USD EUR GBP CHF JPY CNY CAD AUD NZD HKD SGD TWD INR KRW BRL MXN SEK NOK DKK PLN CZK HUF ZAR "
    "ILS RUB TRY IDR MYR THB PHP VND ARS CLP AED SAR"
)
SIGNS = "$€£¥₹₩₪"
# What each sign stands for. Several currencies share "$" and "¥", so the document must say.
CURRENCIES = {
    **{"$": "$", "¥": "¥", "€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₪": "ILS"},
    **{"US$": "USD", "U.S.$": "USD", "C$": "CAD", "CA$": "CAD", "CAD$": "CAD", "Cdn$": "CAD"},
    **{"CDN$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD"},
    **{"NT$": "TWD", "R$": "BRL", "Ps.": "MXN", "Rs.": "INR", "RMB": "CNY", "NIS": "ILS"},
    **{code: code for code in CODES.split()},
}
CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
# One figure of several in a row of words, where no space can be a part of it.
FIGURE = rf"[-+−]?[{SIGNS}]?\(?[{SIGNS}]?-?(?:\d(?:[\d,]*\d)?(?:\.\d+)?|\.\d+)%?\)?%?"
YEAR = lazy(r"\d{4}(?![.,]?\d| ?[%)])")  # "2024", "2024(1)", "2024-2025"
MONEY = lazy(r"\d[.,]\d\d$")  # it ends with cents
NILS = frozenset({"NA", "N/A", "n/a", "n.a.", "N.A.", "na", "nm", "NM", "N/M", "(X)"})  # no figure
CREDIT_MARKS = ("cr", "dr")  # after a ledger's balance
# A space between an amount and its sign, bracket or "%".
SIGN_APART = lazy(rf"(?<=[{SIGNS}(]) (?=[-–—−\d(.])|(?<=[\d)—%-]) (?=[%)]+$)")
# A whole date that looks like a figure: "31/12/2024", "2024-12-31", "31 Dec 24".
DATE = lazy(r"\d\d?[./]\d\d?[./](?:\d\d){1,2}|\d{4}-\d\d-\d\d|\d\d?[ -][^\W\d]+[ -]\d{2,4}")

_BARE_UNITS = ("", "%", *CREDIT_MARKS)
_SIGN = rf"[A-Za-z.]{{0,4}}[{SIGNS}]|[A-Z]{{3}}|[PR]s\."
_BEFORE = lazy(rf"([-−–+(△]?) ?({_SIGN})? ?([-−–+(△]?) ?(-?)")  # △ is Japan's minus
_AFTER = lazy(rf" ?(\)?) ?(?:({_SIGN})|(%+|¢|:1|\d\d?/\d\d?|[A-Za-z]+\.?))? ?(\)?)")
_DASH = lazy(r"[-−–—‒―]{1,3}")
_NOTES = lazy(rf"(?<=[\d)%—–x-]){CLOSING_MARKS}")
_LEADING_NOTES = lazy(r"^(?:※ ?\d{0,2}[,，、 ]*)+(?<= )")  # as in "※1 1,200"
_TRAILING_MINUS = lazy(r"\d[.,]\d\d-$")  # as ledgers print it
_DOTTED_DATE = lazy(r"\d\d?\.\d\d?\.(?:\d\d){1,2}")
_STACKED = lazy(r"(?<=\d)(?<![.,]\d{3})\n(?=\d{3}(?!\d| ?[^\W\d]))")
_POWER = lazy(r"(?<![\d,.])10 ?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]")
# India groups by twos above a thousand.
_INDIAN = lazy(r"[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d+)?")


class Signs(NamedTuple):
    """What stands before and after an amount's digits."""

    negative: bool
    currency: str  # a value of CURRENCIES
    unit: str  # such as "%", "x" or "million", in lower case
    whole: bool  # its brackets are closed, and it has no two signs that contradict each other
    bare: bool  # there is nothing


BARE = Signs(False, "", "", True, True)


class Amount:
    __slots__ = ("digits", "signs", "noted")

    def __init__(self, digits: str, signs: Signs, noted: bool) -> None:
        self.digits = digits  # with their separators; empty for a dash
        self.signs = signs
        self.noted = noted  # the mark of a footnote goes with it


def read_amount(text: str) -> Amount | None:
    """Take apart what looks like an amount, or like a dash in the place of one."""
    if not 0 < len(text) <= LONGEST_AMOUNT:
        return None
    noted: cython.bint = False
    char: cython.Py_UCS4 = text[len(text) - 1]
    if char in "]*" or char > "~" or (char == ")" and text.rfind("(") > 0):
        notes = _NOTES.search(text)
        if notes is not None and not _POWER.search(text):
            text, noted = text[: notes.start()], True
    if text[0] == "※":
        text, noted = _LEADING_NOTES.sub("", text), True
    if "-0-" in text:
        text = text.replace("-0-", "-")
    if char == "-" and _TRAILING_MINUS.search(text):
        text = "-" + text[:-1]
    start: cython.Py_ssize_t = -1
    end: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t
    for at in range(len(text)):
        char = text[at]
        if "0" <= char <= "9":
            start, end = (at if start < 0 else start), at + 1
        elif start >= 0 and char not in ".,'’ ":
            break
    if start < 0:
        dash = _DASH.search(text)
        if dash is None:
            return None
        signs = _read_signs(text[: dash.start()], text[dash.end() :])
        return None if signs is None else Amount("", signs, noted)
    if start == 0 and end == len(text):
        return Amount(text, BARE, noted)
    if start > 0 and text[start - 1] == "." and not text[: start - 1][-1:].isalpha():
        start -= 1
    if text.startswith("/", end) and " " in text[start:end]:  # a fraction, as in "12 1/2"
        end = text.rfind(" ", start, end)
    signs = _read_signs(text[:start], text[end:])
    return None if signs is None else Amount(text[start:end], signs, noted)


@lru_cache(maxsize=1024)
def _read_signs(before: str, after: str) -> Signs | None:
    if "cent" in after and "$" not in before:  # "HK1.5 cents"
        before = before.removeprefix("HK").removeprefix("US")
    opening, closing = _BEFORE.fullmatch(before), _AFTER.fullmatch(after)
    if opening is None or closing is None:
        return None
    currency = opening[2] or closing[2] or ""
    if currency and currency not in CURRENCIES:
        return None
    signs = opening[1] + opening[3] + opening[4]
    whole = len(signs) < 2 and (signs == "(") == (closing[1] + closing[4] == ")")
    unit = (closing[3] or "").lower().replace("%%", "%")
    bare = not before and not after
    return Signs(signs not in ("", "+"), CURRENCIES.get(currency, ""), unit, whole, bare)


def part_figures(lines: str) -> str:
    """Put two spaces between a cell's stacked figures, or "120" over "300" would be 120 300."""
    return _STACKED.sub("  ", lines) if len(lines) <= LONGEST_AMOUNT else lines


def decimal_marks(digits: str) -> str:
    """Return the decimal marks under which these digits make sense: ".", ",", both or neither."""
    point: cython.bint = _fits(digits, ".")
    if _fits(digits, ","):
        return ".," if point else ","
    return "." if point or _INDIAN.fullmatch(digits) else ""


@cython.cfunc
def _fits(digits: str, mark: cython.Py_UCS4) -> cython.bint:
    """One separator groups a number throughout, by threes, and only before its decimal mark."""
    separator: cython.Py_UCS4 = mark  # until another is met
    count: cython.int = 0  # digits since the last of either
    is_fraction: cython.bint = False
    char: cython.Py_UCS4
    for char in digits:
        if "0" <= char <= "9":
            count += 1
            continue
        if is_fraction or (separator != mark and (count != 3 or char not in (mark, separator))):
            return False
        if char == mark:
            is_fraction = True
        elif separator == mark and (not 0 < count <= 3 or digits[0] == "0"):
            return False
        else:
            separator = char
        count = 0
    return count == 3 if separator != mark and not is_fraction else count > 0


def number_of(digits: str, mark: str) -> int | float:
    """Return the value of digits that make sense under this decimal mark."""
    if len(digits) > EXACT_DIGITS:
        plain = "".join([sign for sign in digits if sign.isdigit() or sign == mark])
        return float(plain.replace(",", ".")) if mark in plain else int(plain)
    whole: cython.longlong = 0
    divisor: cython.longlong = 0
    point: cython.Py_UCS4 = mark[0]
    char: cython.Py_UCS4
    for char in digits:
        if "0" <= char <= "9":
            whole, divisor = whole * 10 + (ord(char) - 48), divisor * 10
        elif char == point:
            divisor = 1
    return whole / divisor if divisor else whole


def kind_of(text: str) -> str:
    """Return "text", "amount", "year" (an amount or a header, as its place decides), "nil" (a
    dash), or "opener" or "closer" for a sign that belongs to the amount after or before it.

    This is what layout needs, quickly. "1-5" stands in a column as an amount does, but is none.
    """
    if len(text) > LONGEST_AMOUNT:
        return "text"
    digits: cython.int = 0
    dashes: cython.int = 0
    openers: cython.int = 0
    closers: cython.int = 0
    char: cython.Py_UCS4
    for char in text:
        if char in "0123456789":
            digits += 1
        elif char in "-–—−‒―":
            dashes += 1
        elif char in "$€£¥₹₩₪([△":
            openers += 1
        elif char in ")%]¢":
            closers += 1
        elif char not in ",. +*'’":
            return _kind_with_letters(text, digits)
    if digits >= 4 and text.startswith(("19", "20")) and YEAR.match(text):
        return "year"
    if digits >= 6 and text.count(".") == 2 and _DOTTED_DATE.fullmatch(text):
        return "text"
    if digits == 3 and text.endswith(("000", "000)")) and "." not in text:
        return "text" if not text[0].isdigit() else "amount"  # a unit
    if digits:
        return "amount"
    if dashes:
        return "nil"
    if openers and not closers:
        return "opener"
    return "closer" if closers and not openers else "text"


@cython.cfunc
def _kind_with_letters(text: str, leading_digits: cython.int) -> str:
    """Letters may be a currency, as in "US$5", or a footnote's mark, as in "1,200(a)"."""
    if not leading_digits:
        if len(text) <= 5 and text in CURRENCIES:
            return "text" if CURRENCIES[text] == text else "opener"  # "USD" may head a column
        if ("$" not in text and text[0] != "※") or not text[len(text) - 1].isdigit():
            return "text"
    amount = read_amount(text)
    if (
        amount is None
        or amount.signs.unit.rstrip(".") not in _BARE_UNITS
        or amount.digits.startswith("00")
    ):
        return "text"
    return "text" if amount.signs.bare and amount.digits.isdigit() else "amount"  # "401(k)"

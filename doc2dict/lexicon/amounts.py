"""Tell amounts from other text."""

from __future__ import annotations

import re

import cython

LONGEST_AMOUNT = cython.declare(cython.int, 32)
CURRENCIES = frozenset(
    {"US$", "U.S.$", "C$", "CA$", "CAD$", "Cdn$", "CDN$", "A$", "AU$", "NZ$", "HK$", "S$", "NT$"}
    | {"R$", "Ps.", "Rs.", "RMB"}
)
YEAR = re.compile(r"\d{4}(?![.,]?\d| ?[%)])")  # "2024", "2024(1)", "2024-2025"


def kind_of(text: str) -> str:
    """Return "text", "amount", "year" (an amount or a header, as its place decides), "nil" (a
    dash), or "opener" or "closer" for a sign that belongs to the amount after or before it.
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
        elif char in "$€£¥₹₩([":
            openers += 1
        elif char in ")%]¢":
            closers += 1
        elif char not in ",. +*":
            return "opener" if len(text) <= 5 and text in CURRENCIES else "text"
    if digits >= 4 and text.startswith(("19", "20")) and YEAR.match(text):
        return "year"
    if digits == 3 and text.endswith(("$000", "$000)")):
        return "text"  # a unit
    if digits:
        return "amount"
    if dashes:
        return "nil"
    if openers and not closers:
        return "opener"
    return "closer" if closers and not openers else "text"

"""The bullets and numbers that a browser draws before the items of a list."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from doc2dict.lexicon.numerals import roman
from doc2dict.readers.html.defaults import integer


class Numbering:
    """Counts the items of one list."""

    def __init__(self, node: LexborNode, attributes: dict[str, str | None]) -> None:
        self.step = -1 if "reversed" in attributes else 1
        first = 1 if self.step > 0 else sum(child.tag == "li" for child in node.iter())
        self.number = integer(attributes.get("start"), first)
        self.last = 0

    def next(self, style: str, value: str | None) -> str:
        """Return the next item's marker, for its `list-style-type` and its `value` attribute."""
        number = self.last = integer(value, self.number)
        self.number = number + self.step
        if style.startswith(("decimal", "lower-", "upper-")):
            return numeral(number, style) + "."
        return "" if style == "none" else "•"


def numeral(number: int, style: str) -> str:
    """Write a number in a `list-style-type`."""
    if style.endswith(("-alpha", "-latin")) and number > 0:
        label = _letters(number)
    elif style.endswith("-roman") and 0 < number < 4000:
        label = roman(number)
    else:
        label = f"{number:02}" if style == "decimal-leading-zero" else str(number)
    return label.upper() if style.startswith("upper-") else label


def _letters(number: int) -> str:
    letters = ""
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return letters

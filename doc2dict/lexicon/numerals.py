"""Write a number as a list does: "iv", "C", "Twelve", "十二"."""

from __future__ import annotations

from functools import cache

from doc2dict.lexicon.languages import LANGUAGES, read_toml

ROMAN_DIGITS = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)
LARGEST = 3999  # past it, every format falls back on plain digits


def roman(number: int) -> str:
    digits = ""
    for worth, digit in ROMAN_DIGITS:
        count, number = divmod(number, worth)
        digits += digit * count
    return digits


def numeral(number: int, format: str) -> str:
    """Write a number in a format that has one of Word's names. An unknown one gives digits."""
    if format in ("none", "bullet"):
        return ""
    if format == "decimalZero":
        return f"{number:02}"
    if format == "decimal" or not 0 < number <= LARGEST:
        return str(number)
    if format in ("lowerRoman", "upperRoman"):
        return roman(number) if format == "lowerRoman" else roman(number).upper()
    if format == "ordinal":
        last = 0 if 10 < number % 100 < 14 else number % 10
        return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    if alphabet := _systems()["alphabets"].get(format):
        rounds, place = divmod(number - 1, len(alphabet))
        return alphabet[place] * (rounds + 1)  # after "z" come "aa" and "bb"
    if digits := _systems()["digits"].get(format):
        return _in_digits(number, digits)
    if format in ("cardinalText", "ordinalText") and number < 100:
        return in_words(number, format == "ordinalText").capitalize()
    return str(number)


def _in_digits(number: int, digits: str) -> str:
    zero, powers = digits[0], ["", *digits[10:]]
    signs = [digits[int(digit)] for digit in str(number)]
    if len(powers) == 1:
        return "".join(signs)
    places = zip(signs, reversed(powers[: len(signs)]), strict=True)
    text = "".join(sign if sign == zero else sign + power for sign, power in places)
    return text.rstrip(zero).replace(zero * 2, zero)[10 <= number < 20 :]


def in_words(number: int, ordinal: bool = False) -> str:
    """Spell a number from 1 to 99 in English."""
    words: list[str] = LANGUAGES["en"]["ordinals" if ordinal else "cardinals"].split()
    tens, units = divmod(number, 10)
    if number <= 20 or not units:
        return words[number - 1 if number <= 20 else 17 + tens]
    return f"{in_words(tens * 10)}-{words[units - 1]}"


@cache
def _systems() -> dict[str, dict[str, str]]:
    return read_toml("numerals.toml")

"""Read the number that a line opens with: "3.1", "IV.", "(a)", "Chapter 2"."""

from __future__ import annotations

import cython

from doc2dict.lexicon.languages import LANGUAGES
from doc2dict.lexicon.numerals import in_words, roman
from doc2dict.lexicon.sentences import is_letter
from doc2dict.patterns import lazy

SPELLED = {in_words(value): value for value in range(1, 21)} | {"ier": 1}
ROMAN = [roman(value) for value in range(40)]
ROMAN_VALUES = {numeral: value for value, numeral in enumerate(ROMAN) if value}
SUFFIXES = "abcdefghijklmnopqrstuvwxyz"  # "Item 1A"
HAN_DIGITS = "一二三四五六七八九"

# Words that name a division of a document, and how far out such a division usually is.
DIVISIONS = {
    word: rank
    for language in LANGUAGES.values()
    for rank, words in enumerate(language.get("divisions", ()))
    for word in words.split()
}
SHORT_FORMS = {"art.": "article", "sec.": "section"}

# What follows such a word: "3", "No. 3", "1er", "4 bis", "2.01", "7A", "IV", "Nine".
LABEL = lazy(
    r" ?(?:N[Oo]\. ?)?(\d{1,3}(?:\.\d{1,3})*[A-Za-z]?|(?<= )[A-Za-z]{1,9})"
    r"(?:er| bis| ter)?\b(?![,(]\w|, [a-z])[.:]?"
)
CITED = lazy(r"§ ?[\d.]+[,)]")
DECIMAL = lazy(
    r"((?:[A-Z]\.)?\d{1,3}(?:(?<=\.\d\d)\.\d{3}|\.\d{1,2}|\. \d{1,2}(?= |\.)){0,8})"
    r"([.)．、]?)(?![\d,%/-])"
)
LETTERED = lazy(r"([(（]?)([A-Za-z]|[ivx]{2,6}|[IVX]{2,6}|\d{1,2})([.)）])(?= |$)")
HAN_NUMERAL = r"([一二三四五六七八九十\d]{1,3})"
HAN = lazy(rf"第 ?{HAN_NUMERAL} ?([部编編篇章节節条])|(（?){HAN_NUMERAL}[、）]")
HAN_APPENDIX = lazy(r"附[录錄件] ?([A-Z]|\d{1,2})")
LONGEST_DIVISION = 10


@cython.no_gc
@cython.cclass
class Number:
    """A leading number. Its kind is how the first would be written ("1", "(a)") or its word."""

    def __init__(self, kind: str, parts: tuple[int, ...], end: int) -> None:
        self.kind = kind
        self.parts = parts
        self.end = end  # where it stops in the line's text


def read_number(text: str) -> Number | None:
    first: cython.Py_UCS4 = text[0]
    if first.isdigit():
        return decimal(text)
    if first == "§":
        return None if CITED.match(text) else named(text, "§", 1)
    if first == "附" and (appendix := HAN_APPENDIX.match(text)):
        return Number("appendix", (numeral_value(appendix[1], "letters"),), appendix.end())
    if first in "第（一二三四五六七八九十" and (han := HAN.match(text)):
        value = numeral_value(han[1] or han[4])
        return Number(han[2] or f"{han[3]}一", (value,), han.end())
    # Most lines open with an ordinary word: find its end, and try no pattern in vain.
    end: cython.Py_ssize_t = 1
    limit: cython.Py_ssize_t = min(len(text), LONGEST_DIVISION + 1)
    char: cython.Py_UCS4 = " "
    while end < limit:
        char = text[end]
        if not is_letter(char):
            break
        end += 1
    if char == "." and first.isupper() and (full := SHORT_FORMS.get(text[: end + 1].lower())):
        return named(text, full, end + 1)
    if first == "(" or char in ".)":
        return lettered(text) or (decimal(text) if end == 1 else None)
    label: cython.Py_UCS4 = text[end + 1] if char == " " and end + 1 < len(text) else char
    if (
        end >= 4
        and first.isupper()
        and (label.isdigit() or label.isupper())
        and (word := text[:end].lower()) in DIVISIONS
    ):
        return named(text, word, end)
    return None


def decimal(text: str) -> Number | None:
    match = DECIMAL.match(text)
    if match is None:
        return None
    parts = tuple([numeral_value(part.strip(), "letters") for part in match[1].split(".")])
    after = text[match.end() : match.end() + 1]
    if after.isascii() and after.strip() and not (after.isupper() and (match[2] or len(parts) > 1)):
        return None  # "3D", "10-K"
    return Number("1)" if match[2] == ")" else "1", parts, match.end())


def lettered(text: str) -> Number | None:
    match = LETTERED.match(text)
    if match is None:
        return None
    opener, label, closer = match.groups()
    # A lone I, V or X is taken as Roman here; the sequence around it can say otherwise.
    first = "1" if label.isdigit() else "i" if label.lower() in ROMAN_VALUES else "a"
    kind = opener + (first.upper() if label.isupper() else first) + closer
    return Number(kind, (numeral_value(label.lower()),), match.end())


def named(text: str, word: str, start: int) -> Number | None:
    match = LABEL.match(text, start)
    if match is None:
        return None
    label = match[1].lower()
    if label[0].isdigit():
        parts = tuple([numeral_value(part.rstrip(SUFFIXES)) for part in label.split(".")])
    elif label in SPELLED or (match[1].isupper() and (len(label) == 1 or label in ROMAN_VALUES)):
        parts = (numeral_value(label),)
    else:
        return None
    return Number(word, parts, match.end())


def numeral_value(numeral: str, system: str = "") -> int:
    """Return the value of digits, a Roman or Chinese numeral, a number word or a letter; else 0."""
    if numeral.isdecimal():
        return int(numeral[:9])
    numeral = numeral.lower()
    if system != "letters" and (known := ROMAN_VALUES.get(numeral) or SPELLED.get(numeral)):
        return known
    if numeral.isascii():
        repeated = numeral.isalpha() and numeral == numeral[0] * len(numeral)  # (z), (aa), (bb)
        return ord(numeral[0]) - ord("a") + 1 + 26 * (len(numeral) - 1) if repeated else 0
    tens, ten, units = numeral.rpartition("十")
    value = HAN_DIGITS.find(units) + 1 if units else 0
    return value + 10 * (HAN_DIGITS.find(tens) + 1) if ten else value

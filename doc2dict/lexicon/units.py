"""Find and read the words that give a table's units, such as "(in millions, except per share)"."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from doc2dict.lexicon.amounts import CURRENCIES, CURRENCY
from doc2dict.lexicon.languages import LANGUAGES, SCALES, words_of

LONGEST_UNITS = 200  # characters
NAMED_CURRENCIES = {
    name: code for words in LANGUAGES.values() for name, code in words.get("currencies", {}).items()
}
LETTERS = {"k": 3, "t": 3, "m": 6, "b": 9}

_NAMED = "|".join(sorted(NAMED_CURRENCIES, key=len, reverse=True))
_MONEY = rf"(?:(?<![a-z])(?-i:{CURRENCY})|\b(?:{_NAMED})s?\b)"
_WORD = "|".join(sorted(SCALES, key=len, reverse=True))
_WITHIN = "|".join(sorted(words_of("within")))
SCALE = re.compile(
    rf"(?:\b(?:{_WITHIN}) (?:{_MONEY} ?)?|(?:^|(?<=[(\[])|(?<=, )|(?<=; )|(?<=shares )))"
    rf"(?P<word>{_WORD})\b"
    rf"|(?<![\d.]){_MONEY}[ ,]?(?:(?P<after>{_WORD})\b|(?P<letter>[kmb])(?![\w-]))"
    r"|(?<![\d,.])(?P<zeros>['’]?000(?:,000)?)(?:['’]?s\b|(?![\d,.%]))"
    r"|\b(?-i:(?P<prefix>[TkM]))(?:EUR\b|CHF\b|SEK\b|USD\b|€)",
    re.IGNORECASE,
)
MONEY = re.compile(_MONEY, re.IGNORECASE)
# Most texts give no scale, and this tells it in a fraction of the time.
MAY_SCALE = re.compile(
    r"[Mm][Ii][LlOoGg]|[Tt][Hh][Oo][Uu]|ILLI|illi|000|[$€£¥(] ?[kKmMbB]|[A-Z]{3} ?[kmb]"
    r"|[TkM](?:EUR|CHF|SEK|USD|€)"
    r"|[Tt](?:sd|ausend)|Mrd|[Ll]akh|[Cc]rore|uizend"
)
CROWD = re.compile(rf" (?:of|de) (?!{_MONEY}|shares|units|options)[a-z]", re.IGNORECASE)
SHARES = re.compile(
    r"(?<!per )(?<!per-)(?<!per common )\b(?:shares?|options|units|rsus)\b(?! price)"
)
AMOUNTS = re.compile(r"\bamounts\b|\bvalues?\b")
EXCEPT = re.compile(r"\b(?:except|excluding|other than)\b")
PERCENT = re.compile(r"\b(?:in|as a) percent|\(%\)|in %|^\(?percent(?:age)?s?\)?$")
_FILLER = r"(?:[\w$€£¥.,'’&]+ ){0,6}"
LINE = re.compile(
    # In brackets, a word for a unit is enough. Without them, the whole line has to fit.
    r"(?:\([^()]{1,160}\),? ?){1,3}:?"
    rf"|{_FILLER}?(?:{_WITHIN}) (?:{_MONEY} ?)?(?:{_WORD}|percent|['’]?000['’]?s?)\b\.?"
    rf"(?:[,;]? (?:except|unless|of|and|{_MONEY})(?:[^.]|U\.S\.){{0,120}})?(?: \(unaudited\))?[:.]?"
    rf"|(?:{_MONEY} ?)?(?:{_WORD}|['’]?000['’]?s?|[kmb])\b(?:,? (?:of|except) [^.]{{0,100}})?",
    re.IGNORECASE,
)
UNSCALED = re.compile(r"unaudited|\bin (?:\S+ ){0,2}(?:dollars|percent)", re.IGNORECASE)


class Units(NamedTuple):
    """Powers of ten, each None where the words leave it open."""

    money: int | None = None
    shares: int | None = None
    other: int | None = None  # of whatever else is counted
    currency: str = ""
    percent: bool = False
    but_per_share: bool = False  # amounts per share are said to be among the figures


UNSTATED = Units()


def find_scales(text: str) -> list[tuple[int, int, int]]:
    """Return the start, the end and the power of each scale. "$5 million" is an amount, not one."""
    if not MAY_SCALE.search(text):
        return []
    found = []
    for match in SCALE.finditer(text):
        if word := match["word"] or match["after"]:
            power = SCALES.get(word.lower(), 0)
        elif match["zeros"]:
            power = match["zeros"].count("0")
        else:
            power = LETTERS.get((match["letter"] or match["prefix"]).lower(), 0)
        if power and not (match["word"] in ("mm", "miles") and not MONEY.search(text)):
            found.append((match.start(), match.end(), power))
    return found


@lru_cache(maxsize=4096)
def read_units(text: str) -> Units:
    """Read a line, a header or a label. "Dollars in millions" says nothing of shares."""
    scales = find_scales(text)
    lower = text.lower()
    if not scales:
        if not ("(" in text or "in " in lower or len(text) <= 4):
            return UNSTATED
        currency = _currency(text) if _names_only_currency(text) else ""
        whole = (
            0
            if currency and re.search(r"\bin (?:whole |actual )?(?:\S+ ){0,2}dollars", lower)
            else None
        )
        units = Units(whole, None, None, currency, PERCENT.search(lower) is not None)
        return UNSTATED if units == UNSTATED else units
    money = shares = other = None
    clause = 0
    for _start, end, power in scales:
        subject = lower[clause:end] + (
            lower[end : end + 24] if lower.startswith(" of ", end) else ""
        )
        subject = EXCEPT.split(subject)[-1] if clause else EXCEPT.split(subject)[0] or subject
        of_shares, of_money = (
            SHARES.search(subject),
            MONEY.search(text, clause, clause + len(subject)),
        )
        if of_shares:
            shares = power
        if CROWD.match(text, end):
            other = power
        elif money is None and (of_money or not of_shares or AMOUNTS.search(subject)):
            money = power
            other = other if of_money else power
        clause = end
    exceptions = EXCEPT.split(lower, maxsplit=1)[1:]
    if shares is None:
        shares = 0 if exceptions and SHARES.search(exceptions[0]) else other if money else None
    return Units(
        money, shares, other, _currency(text), False, bool(exceptions) and "share" in exceptions[0]
    )


def _names_only_currency(text: str) -> bool:
    return (
        re.search(rf"(?:^|\(|\bin )(?:whole )?{_MONEY}(?:$|[),])", text, re.IGNORECASE) is not None
    )


def _currency(text: str) -> str:
    """The one currency that a text names, if it names only one."""
    found = set()
    for name in MONEY.findall(text):
        lower = name.lower()
        found.add(
            CURRENCIES.get(name)
            or NAMED_CURRENCIES.get(lower)
            or NAMED_CURRENCIES.get(lower[:-1], "")
        )
    if len(found) > 1:
        found -= {"$", "¥"}
    return found.pop() if len(found) == 1 else ""


def is_units(text: str) -> bool:
    """Whether a whole line or cell does nothing but give units, or say "Unaudited"."""
    if not 0 < len(text) < LONGEST_UNITS:
        return False
    if not find_scales(text):
        lower = text.lower()
        bracketed = text[0] == "(" or lower.startswith("in ")
        return lower == "unaudited" or bool(
            bracketed and UNSCALED.search(text) and LINE.fullmatch(text)
        )
    return LINE.fullmatch(text) is not None


def units_within(sentence: str) -> str:
    """Return the words of a sentence that give units: a bracket, or the rest of a clause."""
    for start, end, _ in find_scales(sentence):
        opening, closing = sentence.rfind("(", 0, start + 1), sentence.find(")", end)
        if opening > sentence.rfind(")", 0, start) and 0 < closing - opening < LONGEST_UNITS:
            return sentence[opening : closing + 1]
        if sentence[start:end].lower().startswith("in ") and not CROWD.match(sentence, end):
            subject = re.search(
                r"(?i)\b(?:dollars?|shares?|amounts)\b[\w ]{0,40}$",
                sentence[max(0, start - 60) : start],
            )
            rest = re.match(
                r"(?i)(?:(?: of|,? except| and)(?:[^.:;]|(?<=U)\.S\.){0,120})?", sentence[end:]
            )
            return (subject[0] if subject else "") + sentence[start:end] + (rest[0] if rest else "")
    return ""

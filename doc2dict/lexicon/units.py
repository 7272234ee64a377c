"""Find and read the words that give a table's units, such as "(in millions, except per share)"."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from doc2dict.lexicon.amounts import CODES, CURRENCIES, CURRENCY, SIGNS
from doc2dict.lexicon.languages import LANGUAGES, SCALES, either, words_of
from doc2dict.patterns import lazy

LONGEST_UNITS = 200  # characters
NAMED_CURRENCIES = {
    name: code for words in LANGUAGES.values() for name, code in words.get("currencies", {}).items()
}
LETTERS = {"k": 3, "t": 3, "m": 6, "b": 9}  # beside a currency: "£m", "TEUR"
DOUBTFUL = words_of("doubtful")
DEBITS = ("dr", "od")  # a bank's minus, or a ledger's plus

MONEY = lazy(
    rf"(?:(?<![A-Za-z])|(?<=\b[TkKMm]))(?:{CURRENCY})|\b(?i:(?:{either(NAMED_CURRENCIES)})s?)\b"
    r"|\bR(?=(?:m|bn|['’]000)\b)"  # the rand, whose sign is a mere letter without a scale
)
WORD = lazy(r"[^\W\d_]+")
UNSPACED = either(word for word in SCALES if word > "\u2e80")

# These patterns are for a masked text, which has "¤" for a currency and "∑" for a scale's name.
# They are strings, since most documents never need them compiled.
_WITHIN = either(words_of("within"))
_OPENING = r"(?:^|(?<=[(\[])|(?<=[,;] )|(?<=shares ))"
_ZEROS = r"['’]?000['’]?s?"
SCALE = (
    rf"(?i)(?:\b(?:{_WITHIN}) (?:¤+ ?)?|{_OPENING})(?P<word>∑+)"
    r"|(?<![\d.¤])¤+\.? ?[,'’‘]?(?P<after>∑+|[kmb](?![\w-]))"
    rf"|(?<![\d,.])(?<![\d,.] )(?P<unspaced>{UNSPACED})"
    r"|(?:\b(?:in?|x) |× ?|(?:^|\()(?=¤+ 1|1[ .,]?000 ¤+\)?$))"
    r"(?:¤+ ?)?1(?P<ones>[ .,]?000)(?=$|\)| ?¤)"
    r"|(?<![\d,])(?<!\d[. ])(?<!^\.)(?P<zeros>['’]?000(?:,000)?)(?:['’]?s\b|(?![\d,.%]))"
    r"|(?<![\d.])(?<!\d )\b(?P<prefix>[tkm])¤+"
)
LINE = (
    # In brackets, a word for a unit is enough. Without them, the whole line has to fit.
    r"(?i)(?:[(（](?:[^()]|\([^()]{1,20}\)){1,200}[)）],? ?){1,3}:?"
    rf"|(?:[\w¤∑.,'’&]+ ){{0,6}}?(?:{_WITHIN}) (?:¤+ ?)?(?:∑+|percent|{_ZEROS})\.?"
    r"(?:[,;]? (?:except|unless|of|de|di|d['’]|and|¤)(?:[^.]|U\.S\.){0,120})?"
    r"(?: \((?:unaudited|except [^()]{1,80})\))?[:.]?"
    rf"|(?:¤+ ?['’]?)?(?:∑+|{_ZEROS}|[kmb])\.?(?: ?¤+)?(?:,? (?:of|except) [^.]{{0,100}})?"
    rf"|(?:(?:{_WITHIN}) )?[tkm]¤+|\w{{0,4}}[:：] ?\w{{0,4}}(?:{UNSPACED})"
)
# After a scale, this makes a crowd of it: "thousands of customers".
CROWD = r"(?i) (?:of|de|di) (?!shares|units|options|pesos)[a-z]"
ONLY_CURRENCY = (
    rf"(?i)(?:^|\(|: ?|\b(?:{_WITHIN}|\d{{4}}) )(?:whole )?¤+(?:$| ?[),]| ?(?-i:[^\0-\u2e7f]))"
)
SUBJECT = r"(?i)(?:\b(?:shares?|amounts)\b|(?<!¤)¤{6,})[\w ]{0,40}$"
REST = r"(?i)(?: of| de| d['’]|,? except| and)(?:[^.:;]|(?<=U)\.S\.){0,120}|\.? ?¤+"
UNSCALED = lazy(r"unaudited|\bin (?:\S+ ){0,2}(?:dollars|percent)", re.IGNORECASE)
WHOLE = lazy(r"\bin (?:whole |actual )?(?:\S+ ){0,2}(?:dollars|\$)")
SHARES = lazy(r"(?<!per )(?<!per-)(?<!per common )\b(?:shares?|options|units|rsus)\b(?! price)")
AMOUNTS = lazy(r"\bamounts\b|\bvalues?\b")
EXCEPT = lazy(r"\b(?:except|excluding|other than)\b")
PERCENT = lazy(r"\b(?:in|as a) percent|\(%\)|in %|^\(?percent(?:age)?s?\)?$")

# A text with none of these words has no scale, which takes a fraction of the time to tell.
_SPACED = bytes(code if code > 127 or chr(code).isalpha() else 32 for code in range(256))
_HINTS = frozenset(
    form.encode()
    for sign in ("", "r", *SIGNS, *CODES.lower().split(), "rmb")
    for word in (SCALES | LETTERS if sign in SIGNS else ("bn", "mn", *LETTERS))
    for form in (sign + word, word + sign, f"{sign}’{word}")
)


class Units(NamedTuple):
    """Powers of ten, each None where the words leave it open."""

    money: int | None = None
    shares: int | None = None
    other: int | None = None  # of whatever else is counted
    currency: str = ""
    percent: bool = False
    but_per_share: bool = False  # amounts per share are said to be among the figures


UNSTATED = Units()


def may_scale(text: str) -> bool:
    if "000" in text or not _HINTS.isdisjoint(text.lower().encode().translate(_SPACED).split()):
        return True
    return not text.isascii() and re.search(UNSPACED, text) is not None


@lru_cache(maxsize=4096)
def find_scales(text: str) -> tuple[tuple[int, int, int], ...]:
    """Return the start, the end and the power of each scale. "$5 million" is an amount, not one."""
    if not may_scale(text):
        return ()
    found = [(*match.span(), _power(match, text)) for match in re.finditer(SCALE, _masked(text))]
    return tuple(scale for scale in found if scale[2])


@lru_cache(maxsize=256)
def _masked(text: str) -> str:
    """Each character keeps its place. A script without spaces is left as it is."""

    def mask_scale(word: re.Match[str]) -> str:
        return "∑" * len(word[0]) if word[0].lower() in SCALES and word[0] < "\u2e80" else word[0]

    return WORD.sub(mask_scale, MONEY.sub(lambda name: "¤" * len(name[0]), text))


def _power(match: re.Match[str], text: str) -> int:
    said = text[slice(*match.span(match.lastgroup or 0))].lower()
    if said in DOUBTFUL and "¤" not in match.string:
        return 0
    return SCALES.get(said) or LETTERS.get(said) or said.count("0")


def power_after(word: str, is_priced: bool) -> int | None:
    """The scale that a word gives the figure before it. "5m" may be millions or metres."""
    word = word.rstrip(".")
    if word in LETTERS:
        return LETTERS[word] if is_priced else None
    return None if word in DOUBTFUL or word in DEBITS else SCALES.get(word, 0)


@lru_cache(maxsize=4096)
def read_units(text: str) -> Units:
    """Read a line, a header or a label. "Dollars in millions" says nothing of shares."""
    scales, lower = find_scales(text), text.lower()
    if not scales:
        may_name = "(" in text or "in " in lower or "$" in text or len(text) <= 4
        return _unscaled(text) if may_name else UNSTATED
    money = shares = other = None
    clause = 0
    for _, end, power in scales:
        subject = lower[clause : end + 24 * lower.startswith(" of ", end)]
        subject = EXCEPT.split(subject)[-1] if clause else EXCEPT.split(subject)[0] or subject
        of_shares = SHARES.search(subject)
        of_money = "¤" in _masked(text)[clause : clause + len(subject)]
        if of_shares:
            shares = power
        if re.match(CROWD, _masked(text)[end:]):
            other = power
        elif money is None and (of_money or not of_shares or AMOUNTS.search(subject)):
            money = power
            other = other if of_money else power
        clause = end
    exceptions = "".join(EXCEPT.split(lower, maxsplit=1)[1:])
    if shares is None:
        shares = 0 if SHARES.search(exceptions) else other if money else None
    return Units(money, shares, other, currency_in(text), False, "share" in exceptions)


def _unscaled(text: str) -> Units:
    lower = text.lower()
    currency = currency_in(text)
    currency = currency if currency and re.search(ONLY_CURRENCY, _masked(text)) else ""
    whole = 0 if currency and WHOLE.search(lower) else None
    units = Units(whole, None, None, currency, PERCENT.search(lower) is not None)
    return UNSTATED if units == UNSTATED else units


def currency_in(text: str) -> str:
    """The one currency that a text names, if it names only one."""
    found = set()
    for name in MONEY.findall(text):
        named = NAMED_CURRENCIES.get(name.lower()) or NAMED_CURRENCIES.get(name.lower()[:-1], "")
        found.add("ZAR" if name == "R" else CURRENCIES.get(name, named))
    if len(found) > 1:
        found -= {"$", "¥"}
    return found.pop() if len(found) == 1 else ""


@lru_cache(maxsize=4096)
def is_units(text: str) -> bool:
    """Whether a whole line or cell does nothing but give units, or say "Unaudited"."""
    if not 0 < len(text) < LONGEST_UNITS:
        return False
    lower = text.lower()
    if find_scales(text) or (lower.startswith(("(", "in ")) and UNSCALED.search(text)):
        return re.fullmatch(LINE, _masked(text)) is not None
    return lower == "unaudited"


@lru_cache(maxsize=1024)
def units_within(sentence: str) -> str:
    """Return the words of a sentence that give units: a bracket, or the rest of a clause."""
    for start, end, _ in find_scales(sentence):
        opening, closing = sentence.rfind("(", 0, start + 1), sentence.find(")", end)
        if opening > sentence.rfind(")", 0, start) and 0 < closing - opening < LONGEST_UNITS:
            return sentence[opening : closing + 1]
        masked = _masked(sentence)
        if re.match(rf"(?i)(?:{_WITHIN}) ", masked[start:]) and not re.match(CROWD, masked[end:]):
            subject = re.search(SUBJECT, masked[max(0, start - 60) : start])
            rest = re.match(REST, masked[end:])
            start -= len(subject[0]) if subject else 0
            return sentence[start : end + (rest.end() if rest else 0)]
    return ""

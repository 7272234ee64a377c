"""Read the currency and the scale that a header or a caption names, in any country's words.

They are put into plain English, such as "$ in thousands", for `units.py` to read.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache

from doc2dict.lexicon.amounts import CURRENCIES
from doc2dict.lexicon.languages import LANGUAGES, SCALES, either, read_toml
from doc2dict.lexicon.translation import UNSPACED, Phrasebook, folded, listed
from doc2dict.lexicon.units import NAMED_CURRENCIES, UNSTATED, Units, read_units

MONEY, CLDR = read_toml("money.toml"), read_toml("cldr.toml")
SHARED = {sign: tuple(codes.split()) for sign, codes in MONEY["shared"].items()}
SIGNS = CURRENCIES | listed(MONEY["signs"]) | {code: code for code in CLDR["codes"].split()}
# A letter for the scale may be joined to the sign, as in "TEUR", "Mkr" and "NOKm".
SIGN = re.compile(
    rf"(?<![A-Za-z])(Th|MM|Md|[TtKkMmB]|t\.|en|in)??"
    rf"({either(SIGNS)}|[RN](?=['’]?(?:m\b|bn|000| ?million)))"
    r"(?:(?![A-Za-z])|(?=(?:m|mm|mn|k|K|bn|M|MM|Mn|million)\b))"
)
LETTERS = {"R": "ZAR", "N": "NGN"}  # signs only before a scale
PREFIXES = {"th": 3, "t": 3, "k": 3, "m": 6, "mm": 6, "md": 9, "b": 9}
ENGLISH_SCALES = {int(key): names.split()[0] for key, names in LANGUAGES["en"]["scales"].items()}
ENGLISH_SCALES |= {4: "万元", 8: "亿元"}  # English has no word for these
# After a number, a scale is part of an amount. After a year, it is the column's.
AMOUNT = re.compile(r"(?<!\d)(?!(?:19|20)\d\d\b|000)\d+\W{0,2}∑\d+")
# "Unit: Thousand Baht" and "(` Crores)", whose sign is in a font of its own, lack the "in".
BARE_SCALE = re.compile(r"(: ?|^\(?` ?)(?=(?:thousand|million|billion|lakh|crore)s?(?: ?\$|\)?$))")
PER_SCALE = re.compile(r"(?<=\$)\.?/(?=∑|lakh|crore)")  # as in "Rs./Lakhs"
TWO_SCALES = re.compile(r"(?:000|thousand) (?:crore|million|billion)")  # neither is the whole
MULTIPLES = {
    power: re.compile(rf"\(?(?:(?:unit:|amounts? in|in|v) )?(?:{pattern})\)?")
    for power, pattern in MONEY["multiples"].items()
}
# Elsewhere, "100 million" and "10,000" are amounts.
IN_MYRIADS = frozenset({"¥", "元", "JPY", "CNY", "KRW", "TWD"})


@cache
def _names() -> Phrasebook:
    return Phrasebook(NAMED_CURRENCIES | listed(CLDR["currencies"]) | listed(MONEY["names"]))


@cache
def _scales(is_priced: bool) -> Phrasebook:
    """Those that English lacks."""
    english = " ".join(LANGUAGES["en"]["scales"].values()).split()
    known = {word: str(power) for word, power in SCALES.items() if word < "\u0e00"}
    words = listed(CLDR["scales"]) | known | listed(MONEY["scales"])
    left_out = english + ([] if is_priced else MONEY["doubtful"].split(", "))
    return Phrasebook({word: power for word, power in words.items() if word not in left_out})


@lru_cache(maxsize=8192)
def _in_dollars(text: str) -> tuple[str, str]:
    """Return a text with "$" for any currency and an English scale, and its one currency."""
    found: set[str] = set()

    def name(currency: str) -> str:
        found.add(currency)
        return "$"

    def sign(match: re.Match[str]) -> str:
        power = PREFIXES.get((match[1] or "").lower().rstrip("."))
        return name(SIGNS.get(match[2]) or LETTERS[match[2]]) + (f" ∑{power} " if power else "")

    text = text.replace("000%", "000")  # the header of the next column, run into this one
    plain = _names().replace(folded(SIGN.sub(sign, text)), name)
    plain = _scales(bool(found)).replace(plain, "∑{}".format)
    for power, pattern in MULTIPLES.items() if found else ():
        if pattern.fullmatch(plain) and (power not in "48" or found <= IN_MYRIADS):
            plain = f"$ ∑{power}"
    plain = AMOUNT.sub("", PER_SCALE.sub(" ", plain))
    if "∑" in plain and re.search(f"[{UNSPACED}]", text):  # there, a currency follows its scale
        plain = re.sub(r"∑\d+\b(?! *\$)", "", plain)
    if "BRL" in found or "EUR" in found:  # Portuguese for a thousand
        plain = re.sub(r"\bmil\b(?!\. \$)", "∑3", plain)
    plain = re.sub(r"∑(\d+)\.?", lambda power: f"in {ENGLISH_SCALES[int(power[1])]}", plain)
    plain = BARE_SCALE.sub(r"\1in ", plain)
    found -= {shared for shared in SHARED if not found.isdisjoint(SHARED[shared])}
    found -= {"$"} if len(found) > 1 else set()
    return " ".join(plain.split()), found.pop() if len(found) == 1 else ""


def currency_of(text: str) -> str:
    """Return the one currency that a text names: its code, or a key of SHARED."""
    return _in_dollars(text)[1]


@lru_cache(maxsize=8192)
def units_of(text: str) -> Units:
    plain, currency = _in_dollars(text)
    units = UNSTATED if TWO_SCALES.search(plain) else read_units(plain)
    if units is UNSTATED or not (units.currency or currency):
        return units
    return units._replace(currency=currency)

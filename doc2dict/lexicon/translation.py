"""Put the terms and dates of other languages into English, for which the grammars are written.

The words are loaded on first use, so a parse that asks for no facts does not pay for them.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from doc2dict.lexicon.languages import LANGUAGES, MONTHS, either, read_toml
from doc2dict.lexicon.scripts import SUPERSCRIPTS
from doc2dict.patterns import lazy

UNSPACED = "\u0e00-\u0e7f\u2e80-\ud7af"  # Thai, Chinese, Japanese and Korean
UNCOUNTED = "[\u0300-\u036f\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]"  # accents, and Thai's marks
WORD = re.compile(r"[^\W\d_]+")
HEADER = lazy(r"(?=.{1,120}$)\D*\d.*")  # a short text with a digit
LONGEST_PHRASE = 5  # words
ERAS = {"令和": 2018, "平成": 1988, "": 1911}  # a bare year of three digits is Taiwan's
BUDDHIST_ERA = 543
NUMERALS = str.maketrans("〇○零一二三四五六七八九元", "0001234567891")


def folded(text: str) -> str:
    """Return a text in lower case, without accents, footnote marks or full-width forms."""
    if text.isascii():
        return text.lower()
    plain = unicodedata.normalize("NFKD", re.sub(f"[{SUPERSCRIPTS}]", " ", text)).lower()
    return unicodedata.normalize("NFC", re.sub(UNCOUNTED, "", plain)).replace("ı", "i")


def listed(table: dict[str, str]) -> dict[str, str]:
    """Turn `meaning = "phrase, phrase"` into the meaning of each phrase."""
    return {phrase: key for key, phrases in table.items() for phrase in phrases.split(", ")}


class Phrasebook:
    """Replaces phrases in a folded text. A look-up is quicker to set up than a long pattern."""

    def __init__(self, meanings: dict[str, str]) -> None:
        plain = {folded(phrase): meaning for phrase, meaning in meanings.items()}
        self.unspaced = {
            one: plain.pop(one) for one in list(plain) if re.search(f"[{UNSPACED}]", one)
        }
        self.spaced = {tuple(WORD.findall(one)): meaning for one, meaning in plain.items()}
        self.starts = {words[0] for words in self.spaced if words}
        self.pattern = either(self.unspaced)

    def replace(self, text: str, put: Callable[[str], str] = str) -> str:
        if not text.isascii() and re.search(f"[{UNSPACED}]", text):
            text = re.sub(self.pattern, lambda found: f" {put(self.unspaced[found[0]])} ", text)
        if self.starts.isdisjoint(WORD.findall(text)):
            return text
        words, pieces, done = list(WORD.finditer(text)), [], 0
        for at, first in enumerate(words):
            phrase = words[at : at + LONGEST_PHRASE] if first.start() >= done else []
            while phrase and (key := tuple([word[0] for word in phrase])) not in self.spaced:
                phrase.pop()
            if phrase:
                pieces += [text[done : first.start()], put(self.spaced[key])]
                done = phrase[-1].end()
        return "".join(pieces) + text[done:]


@cache
def _terms() -> Phrasebook:
    months = {
        name: int(number) for name, number in listed(read_toml("cldr.toml")["months"]).items()
    }
    english = " ".join(LANGUAGES["en"]["months"]).split()
    meanings = {name: _month(number) for name, number in (months | MONTHS).items()}
    meanings = {name: month for name, month in meanings.items() if name not in english}
    for terms in read_toml("terms.toml").values():
        meanings |= listed(terms)
    return Phrasebook(meanings)


def _month(number: int | str) -> str:
    names: list[str] = LANGUAGES["en"]["months"]
    return names[int(number) - 1].split()[0] if 0 < int(number) <= len(names) else ""


@lru_cache(maxsize=8192)
def in_english(text: str) -> str:
    """Return a header or a label in lower case, with the terms of other languages translated."""
    text = folded(text)
    if not text.isascii() and re.search(f"[{UNSPACED}]", text):
        text = _asian_dates(text)
    text = " ".join(_terms().replace(text).split())
    for short, plain in read_toml("periods.toml").items() if HEADER.fullmatch(text) else ():
        text = re.sub(short, plain, text)
    if "/" in text or "." in text:
        text = re.sub(r"(?<![\d.,])1[01]\d(?=([./])[01]?\d\1[0-3]?\d\b)", _western_year, text)
        months = r"(?<![\d./])(\d\d?) ?[-–] ?(\d\d?)/(?=20\d\d)"
        text = re.sub(months, lambda m: f"{_month(m[1])} to {_month(m[2])} ", text)
    return text


def _asian_dates(text: str) -> str:
    """Make "december 31, 2024" of "2024年12月31日", "民國一一三年十二月三十一日" and the like."""
    text = re.sub(r"[〇○零一二三四五六七八九十]+(?= ?[年月日])|(?<=令和)元", _in_digits, text)
    text = re.sub(r"(?<=\d) (?=(?:\d )*\d? ?[年月日년월일])|(?<=[年月년월]) (?=\d)", "", text)
    text = re.sub(r"(?:(令和|平成) ?\d\d?|(?<!\d)1[0-3]\d)(?=年)", _western_year, text)
    text = re.sub(r"(?<=[\u0e00-\u0e7f] )25[4-9]\d", lambda y: str(int(y[0]) - BUDDHIST_ERA), text)
    text = re.sub(r"(\d{4}年)及(?:民國)?(\d{4}年)([\d月日至]+)", r"\1\3 \2\3", text)
    text = re.sub(r"(\d{4})年(\d\d?)月?[-–—~至](\d\d?)月", r" \2-\3/\1 ", text)
    year = r"(\d{4})年(\d\d?)月期(?![ |]*(?:第|中間))"  # and not a quarter of that year
    text = re.sub(year, lambda m: f" year ended {_month(m[2])} {m[1]} ", text)
    day = r"(?:(\d{4})[年년])?(\d\d?)[月월](\d\d?)[日일]"
    text = re.sub(day, lambda m: f" {_month(m[2])} {m[3]}, {m[1] or ''} ", text)
    return re.sub(r"(?<=\d{4})[年년]度?", " ", text)


def _in_digits(numeral: re.Match[str]) -> str:
    tens, ten, units = numeral[0].translate(NUMERALS).partition("十")
    return (tens or "1") + (units or "0") if ten else tens


def _western_year(year: re.Match[str]) -> str:
    era = year[0].rstrip("0123456789 ")
    return str(int(year[0].removeprefix(era)) + ERAS[era])

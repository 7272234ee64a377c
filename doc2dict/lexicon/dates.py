"""Read the dates and the lengths of time that a header, a label or a caption names."""

from __future__ import annotations

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from doc2dict.lexicon.languages import MONTHS

TO_DATE = -1  # a length: as much of the year as has passed
ANOTHER_CLAUSE = 40  # characters: a date so far from the last is of something else
WEEKS_IN_MONTH = 4.345
_NAMES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
COUNTS = {name: count for count, name in enumerate(_NAMES.split(), 1)} | {
    **{"sixteen": 16, "twenty-four": 24, "twenty-six": 26, "twenty-seven": 27},
    **{"twenty-eight": 28, "thirty-six": 36, "thirty-nine": 39, "forty": 40},
    **{"fifty-two": 52, "fifty-three": 53},
}
ORDINALS = {
    "first": 1,
    "second": 2,
    "third": 3,
    "fourth": 4,
    "1st": 1,
    "2nd": 2,
    "3rd": 3,
    "4th": 4,
}

# Stacked headers are read as one text, with "|" between them.
_GAP = r"[ |]+"
_YEAR = r"(?:19|20)\d\d(?![,.]?\d{2}|%)"
_MONTH = "|".join(sorted(MONTHS, key=len, reverse=True))
_COUNT = "|".join([r"\d\d?", *sorted(COUNTS, key=len, reverse=True)])
_ORDINAL = "|".join(ORDINALS)
_ENDED = rf"(?:{_GAP}periods?)?(?:[ |,]+(?:then )?end(?:ed|ing)?\b| to (?=\d))"
_ALONE = r"(?:^|(?<=\| )|(?<=for the )|(?<=first )|(?<=fiscal ))"
_TERMS = {
    "date": rf"(?:(?P<before>\d\d?)(?:st|nd|rd|th|\.)? (?:de )?)?(?P<month>{_MONTH})\b\.?"
    rf"(?:[ |]*(?P<day>\d\d?)(?:st|nd|rd|th)?\b)?(?:[ |,.]*(?:de )?(?P<year>{_YEAR}))?",
    "numeric": r"(?P<one>\d{1,4})(?P<by>[-/.])(?P<two>\d\d?)(?P=by)(?P<three>\d{4}|\d\d)\b",
    "span": rf"(?P<counts>(?:{_COUNT})(?:(?:-| months?)?(?:,? and|,| or) (?:{_COUNT}))*)[- |]+"
    rf"(?:fiscal )?(?P<of>month|week|quarter)s?"
    rf"(?:{_ENDED}|(?P<open>(?: periods?)?(?= \||$| of| \d)))",
    "part": rf"(?P<nth>{_ORDINAL})(?:{_GAP}fiscal)?[- |]+(?P<share>quarter|qtr|half)s?\b"
    r"|(?P<letter>[qh])(?P<number>[1-4])\b|(?P<leading>[1-4])q(?![a-z])",
    "half": rf"half[- ]years?{_ENDED}",
    "quarter": rf"quarter(?:s|ly)?{_ENDED}|{_ALONE}quarter(?= \||$)",
    "to_date": r"year[- ]to[- ]date|ytd\b",
    "point": r"(?:at |as of )(?:the )?(?:fiscal )?(?:year[- ]end|end of)|year[- ]end\b(?! \w+ \d)"
    rf"|(?:as[ |]+(?:of|at)|at|balances?(?: on)?)(?=[ |,:]+(?:{_MONTH}|\d\d?\b)|[ |]+{_YEAR})",
    "annual": rf"(?<!prior )(?<!one )years?{_ENDED}"
    rf"|(?:for the|full)(?: fiscal)? years?\b|annual period"
    rf"|{_ALONE}years?(?= \| \d| \d{{4}})",
    "bare": rf"(?<![$,.])(?:fiscal (?:years? )?|fy ?)?(?P<whole>{_YEAR})"
    r"|fy ?'?(?P<short>\d\d)\b",
}
TERM = re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{x})" for name, x in _TERMS.items()) + ")")
# Most labels name no time, and this tells it in a fraction of the time.
MAY_NAME_TIME = re.compile(r"\d|month|week|quarter|year|half|ytd")
NAMES_A_THING = re.compile(r" (?:\w+ ){0,3}(?:plan|notes?|program|act|facility|initiative)s?\b")
FALLS_DUE = re.compile(
    r"\b(?:due|matur\w+|expir\w+|through|after|before|since|until)(?: in| on)? $"
)


class Day(NamedTuple):
    """A date, with 0 for whatever is not printed."""

    year: int = 0
    month: int = 0
    day: int = 0

    def whole(self) -> date | None:
        try:
            return date(*self)
        except ValueError:
            return None


class When(NamedTuple):
    """What a text says of time, each kind in the order of its words."""

    days: tuple[Day, ...] = ()
    years: tuple[int, ...] = ()  # those that are no part of a date
    lengths: tuple[int, ...] = ()  # in months; 0 for "as of"
    closes: int = 0  # the month of the fiscal year that ends a named quarter or half
    start: int = 0  # of these words in the text
    end: int = 0

    @property
    def times(self) -> int:
        """How many different times it names. A lone "June 30" goes with a year that it names."""
        years = {*self.years} - {day.year for day in self.days}
        return len({*self.days}) + max(0, len(years) - any(not day.year for day in self.days))


NEVER = When()


@lru_cache(maxsize=4096)
def read_when(text: str) -> When:
    """Read "Three Months Ended | June 30, | 2025" and the like. A day of maturity is left out."""
    text = text.lower()
    if not MAY_NAME_TIME.search(text):
        return NEVER
    days: list[Day] = []
    years: list[int] = []
    lengths: list[int] = []
    closes = end = 0
    start = -1
    for term in TERM.finditer(text):
        kind, counted = term.lastgroup, len(days) + len(years) + len(lengths)
        if kind in ("date", "numeric", "bare"):
            if days and term.start() - end > ANOTHER_CLAUSE and "|" not in text:
                continue
            if FALLS_DUE.search(text, max(0, term.start() - 16), term.start()):
                continue
            if kind != "bare":
                days += _days(term)
            elif not NAMES_A_THING.match(text, term.end()):
                years.append(int(term["whole"] or "20" + term["short"]))
        elif kind == "span":
            lengths += _lengths(term)
        elif kind == "part":
            size = 6 if (term["share"] or term["letter"] or "q")[0] == "h" else 3
            nth = ORDINALS[term["nth"]] if term["nth"] else int(term["number"] or term["leading"])
            lengths.append(size)
            closes = size * nth if size * nth <= 12 else 0
        else:
            lengths.append(LENGTHS[kind or ""])
        if len(days) + len(years) + len(lengths) > counted:
            start, end = (term.start() if start < 0 else start), term.end()
    return When(tuple(days), tuple(years), tuple(lengths), closes, start, end) if end else NEVER


LENGTHS = {"half": 6, "quarter": 3, "to_date": TO_DATE, "point": 0, "annual": 12}


def _days(term: re.Match[str]) -> list[Day]:
    if term["month"]:
        day, year = int(term["day"] or term["before"] or 0), int(term["year"] or 0)
        return [Day(year, MONTHS[term["month"]], day)] if (day or year) and day <= 31 else []
    one, two, three = int(term["one"]), int(term["two"]), int(term["three"])
    if one > 31:
        found = Day(one, two, three)
    else:
        if len(term["three"]) == 2:
            if term["by"] == ".":
                return []  # a clause's number
            three += 2000 if three < 50 else 1900
        if term["by"] != "." and one != two and max(one, two) <= 12:
            return []  # either may be the month
        found = Day(three, two, one) if one > 12 or term["by"] == "." else Day(three, one, two)
    return [found] if found.year >= 1900 and found.whole() else []


def _lengths(term: re.Match[str]) -> list[int]:
    """ "Less than 12 months" is no period. Without "ended", the words must stand by themselves."""
    before = term.string[: term.start()]
    if (
        term["open"] is not None
        and before
        and not before.endswith(("| ", "the ", "first ", "fiscal "))
    ):
        return []
    if before.endswith(("than | ", "within | ", "over | ", "next ", "to | ")):
        return []
    months = {"month": 1.0, "week": 1 / WEEKS_IN_MONTH, "quarter": 3.0}[term["of"]]
    words = re.findall(rf"\b(?:{_COUNT})\b", term["counts"])
    return [max(1, round((COUNTS.get(word) or int(word)) * months)) for word in words]


def read_date(text: str) -> date | None:
    """Return the first whole date in a text."""
    return next(filter(None, map(Day.whole, read_when(text).days)), None)

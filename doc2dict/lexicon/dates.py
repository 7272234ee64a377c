"""Read the dates and the lengths of time that a header, a label or a caption names.

The grammar is English. Other languages come to it through `translation.py`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from doc2dict.lexicon.languages import MONTHS, either
from doc2dict.lexicon.numerals import in_words
from doc2dict.lexicon.translation import in_english
from doc2dict.patterns import lazy

TO_DATE = -1  # a length: as much of the year as has passed
ANOTHER_CLAUSE = 40  # characters: a date so far from the last is of something else
DAYS_IN_MONTH = 30.4375
COUNTS = {in_words(count): count for count in (*range(1, 29), 36, 39, 40, 52, 53)}
ORDINALS = {in_words(nth, ordinal=True): nth for nth in range(1, 5)}
LENGTHS = {"half": 6, "quarter": 3, "to_date": TO_DATE, "point": 0, "annual": 12}
MONTHS_IN = {"month": 1.0, "week": 7 / DAYS_IN_MONTH, "quarter": 3.0}

YEAR = r"(?:19|20)\d\d"
MONTH = f"(?:{either(MONTHS)})"  # in lower case

# Stacked headers are read as one text, with "|" between them.
_GAP = r"[ |]+"
_YEAR = rf"{YEAR}(?![,.]?\d{{2}}|%)"
_NTH = r"(?:st|nd|rd|th|er|º|o)"
_COUNT = rf"\d\d?|{either(COUNTS)}"
_ENDED = rf"(?:{_GAP}periods?)?(?:[ |,]+(?:then )?end(?:ed|ing)?\b|[ |]+to(?=[ |]+(?:\d|{MONTH})))"
_ALONE = r"(?:^|(?<=\| )|(?<=for the )|(?<=first )|(?<=fiscal ))"
_DATES = {
    "date": rf"(?:(?P<before>\d\d?)(?:{_NTH}|\.)?[ /-](?:de |of )?)?(?P<month>{MONTH})\b\.?"
    rf"(?:[ |]*(?P<day>\d\d?){_NTH}?\b(?: ?[-–] ?(?P<last>\d\d)\b(?! ?{MONTH}))?)?"
    rf"(?:[ |,.-]*(?:de )?(?P<year>{_YEAR})|(?:[-/]| ?['’])(?P<brief>\d\d)\b)?",
    "numeric": r"(?P<one>\d{1,4})(?P<by>[-/.])(?P<two>\d\d?)(?P=by)"
    r"(?:(?P<three>\d{4}|\d\d)\b|(?<=\.)(?!\d))",
}
_TERMS = {
    **_DATES,
    "span": rf"(?P<counts>(?:{_COUNT})(?:(?:-| months?)?(?:,? and|,| or) (?:{_COUNT}))*)[- |]+"
    rf"(?:fiscal )?(?P<of>month|week|quarter)s?"
    rf"(?:{_ENDED}|(?P<open>(?: periods?)?(?= \||$| of| \d)))",
    "part": rf"(?:(?:(?P<nth>{either(ORDINALS)})|(?P<digit>[1-4])(?:{_NTH}|\.|e|eme))"
    rf"(?:{_GAP}fiscal)?[- |]+(?P<share>quarter|qtr|half)s?\b"
    rf"|(?P<code>[qh][1-4]|[1-4][qh]|[369]m|12m|"
    r"(?:[1-4]t|[12]s|s[12]|hy)(?= ?\d\d))"
    r"(?: ?['’/-]?(?P<of_year>\d\d))?(?![a-z]|\d\b)"
    r"(?:\b|(?=\d{4})))",
    "half": rf"half[- ]years?{_ENDED}|half{_ENDED}",
    "quarter": rf"quarter(?:s|ly)?{_ENDED}|{_ALONE}quarter(?= \||$)|individual quarter",
    "to_date": r"year[- ]to[- ]date|ytd\b",
    "point": r"(?:at |as of )(?:the )?(?:fiscal )?(?:year[- ]end|end of)|year[- ]end\b(?! \w+ \d)"
    rf"|(?:as[ |]+(?:of|at)|at|balances?(?: on| to)?)(?=[ |,:]+(?:{MONTH}|\d\d?\b)|[ |]+{_YEAR})",
    "annual": rf"(?<!prior )(?<!one )years?{_ENDED}"
    rf"|(?:for the|full)(?: fiscal)? years?\b|annual period|[lt]tm\b"
    rf"|{_ALONE}years?(?= \| \d| \d{{4}})",
    "bare": rf"(?:(?<![$,.])(?<!fy\d/)(?:fiscal (?:years? )?|fy ?)?(?P<whole>{_YEAR})"
    r"|fy ?['’]?(?P<short>\d\d)\b)(?:(?:[-–/]|/20)(?P<next>\d\d)\b)?",
}
# Most labels name no time, and this tells it in a fraction of the time.
MAY_NAME_TIME = lazy(r"\d|month|week|quarter|year|half|ytd")
UNTIL = lazy(r"[ |,]*(?:[-–—~]|to|through|thru|until)[ |]*")
JOINING = ("", "a", "do", "po", "til", "till")
NAMES_A_THING = lazy(
    r" (?:\w+ ){0,3}(?:plan|note|program|act|facility|initiative|report|meeting)s?\b"
)
FALLS_DUE = lazy(r"\b(?:due|matur\w+|expir\w+|through|after|before|since|until)(?: in| on)? $")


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


def whole_days(days: Iterable[Day]) -> list[date]:
    """Return those that are printed in full."""
    return list(filter(None, map(Day.whole, days)))


def months_between(start: date, end: date) -> int:
    return round((end - start).days / DAYS_IN_MONTH)


class When(NamedTuple):
    """What a text says of time, each kind in the order of its words."""

    days: tuple[Day, ...] = ()
    years: tuple[int, ...] = ()  # those that are no part of a date
    lengths: tuple[int, ...] = ()  # in months; 0 for "as of"
    closes: int = 0  # the month of the fiscal year that ends a named quarter or half
    start: int = 0  # of these words, in the text as `in_english` gives it
    end: int = 0
    doubtful: bool = False  # it has a date that could be read two ways

    @property
    def times(self) -> int:
        """How many different times it names. A lone "June 30" goes with a year that it names."""
        years = {*self.years} - {day.year for day in self.days}
        return len({*self.days}) + max(0, len(years) - any(not day.year for day in self.days))


NEVER = When()


@cache
def _grammar(dates_only: bool) -> re.Pattern[str]:
    """It is slow to compile, and a parse needs at most its dates."""
    terms = _DATES if dates_only else _TERMS
    return re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{x})" for name, x in terms.items()) + ")")


def read_date(text: str) -> date | None:
    """Return the first whole date in a text."""
    for term in _grammar(dates_only=True).finditer(text.lower()):
        if len(days := _readings(term)) == 1 and (found := days[0].whole()):
            return found
    return None


@lru_cache(maxsize=4096)
def read_when(text: str) -> When:
    """Read "Three Months Ended | June 30, | 2025" and the like. A day of maturity is left out."""
    text = in_english(text)
    if not MAY_NAME_TIME.search(text):
        return NEVER
    when, before = NEVER, None
    for term in _grammar(dates_only=False).finditer(text):
        is_date = term.lastgroup in _DATES
        if is_date and before and _is_range(before, term):
            said = _range(before, term)
            if when.end == before.end():  # its first day was taken for a time of its own
                when = when._replace(days=when.days[: -1 if not when.doubtful else None])
            when = when._replace(doubtful=False)
            start = before.start()
        elif (is_date or term.lastgroup == "bare") and _is_aside(term, when):
            continue
        else:
            said, start = _said(term), term.start()
        before = term if is_date else None
        if said != NEVER:
            when = When(
                when.days + said.days,
                when.years + said.years,
                when.lengths + said.lengths,
                said.closes or when.closes,
                when.start if when.end else start,
                term.end(),
                when.doubtful or said.doubtful,
            )
    return when if when.end else NEVER


def _is_range(first: re.Match[str], last: re.Match[str]) -> bool:
    """After the first of a month, another language's "to" will do, or no word at all."""
    between = first.string[first.end() : last.start()]
    is_start = between.strip(" |") in JOINING and any(day.day == 1 for day in _readings(first))
    return is_start or UNTIL.fullmatch(between) is not None


def _is_aside(term: re.Match[str], earlier: When) -> bool:
    text, start = term.string, term.start()
    if earlier.days and start - earlier.end > ANOTHER_CLAUSE and "|" not in text:
        return True
    if term.lastgroup == "bare" and NAMES_A_THING.match(text, term.end()):
        return True
    return FALLS_DUE.search(text, max(0, start - 16), start) is not None


def _said(term: re.Match[str]) -> When:
    kind = term.lastgroup or ""
    if kind in _DATES:
        days = [day for day in _readings(term) if day.year or (day.day and kind == "date")]
        if len(days) > 1:
            return When(doubtful=True)
        return When(tuple(days), lengths=(1,) if term["last"] else ())
    if kind == "bare":
        return _years(_year(term["whole"] or term["short"]), term["next"])
    if kind == "part":
        return _part(term)
    return When(lengths=_lengths(term) if kind == "span" else (LENGTHS[kind],))


def _year(digits: str | None) -> int:
    year = int(digits or 0)
    return year if not digits or len(digits) > 2 else year + (2000 if year < 50 else 1900)


def _years(year: int, after: str | None) -> When:
    """ "2024/25" is one fiscal year, "2025-03" a month, and "2026-28" several years."""
    if after is None:
        return When(years=(year,))
    if int(after) == (year + 1) % 100:
        return When(years=(year + 1,))
    if 0 < int(after) <= 12:
        return When((Day(year, int(after)),))
    return When(years=(year, _year(after)))


def _readings(term: re.Match[str]) -> list[Day]:
    """The days that a date may stand for. In "03/04/2025", either figure may be the month."""
    if term["month"]:
        day, year = term["last"] or term["day"] or term["before"], term["year"] or term["brief"]
        if term["before"] and term["day"] and not year:  # "31 Dec 25"
            day, year = term["before"], term["day"]
        found = Day(_year(year), MONTHS[term["month"]], int(day or 0))
        return [found] if found.day <= 31 else []
    one, two, three = int(term["one"]), int(term["two"]), term["three"]
    if one > 31:
        days = {Day(one, two, int(three or 0))} if one >= 1900 else set()
    elif term["by"] != ".":
        days = {Day(_year(three), one, two), Day(_year(three), two, one)}
    elif len(three or "") == 2 and len(term[0]) < len("31.12.25"):
        days = set()  # a clause's number
    else:
        days = {Day(_year(three), two, one)}
    return sorted(day for day in days if day._replace(year=day.year or 2000).whole())


def _range(first: re.Match[str], last: re.Match[str]) -> When:
    """ "January 1 to March 31, 2025" is three months that end on that day."""
    starts, ends = _readings(first), _readings(last)
    starts = starts if len(starts) == 1 else [day for day in starts if day.day == 1]
    if len(starts) != 1 or len(ends) != 1:
        return When(doubtful=True)
    (start,), (end,) = starts, ends
    years = end.year - start.year if start.year and end.year else int(start.month > end.month)
    days = (end.day or DAYS_IN_MONTH) - (start.day or 1)
    months = round(12 * years + end.month - start.month + days / DAYS_IN_MONTH)
    if start.year and not end.year:
        end = end._replace(year=start.year + years)
    return When((end,), lengths=(months,)) if months > 0 else When(doubtful=True)


def _part(term: re.Match[str]) -> When:
    """ "Third quarter", "H1", "4Q25" or "9M"."""
    code = term["code"] or f"{term['share'][0]}{term['digit'] or ORDINALS[term['nth']]}"
    digit, letter = code.strip("qthsym") or "1", code.strip("1234569")
    size = {"q": 3, "t": 3, "m": int(digit)}.get(letter, 6)  # "3T24" is a trimestre
    closes = size if letter == "m" else size * int(digit)
    years = (_year(term["of_year"]),) if term["of_year"] else ()
    if letter == "m" and not years and not re.match(rf"[ |]*{YEAR}", term.string[term.end() :]):
        return NEVER  # millions, or metres
    return When((), years, (size,), closes if closes <= 12 else 0)


def _lengths(term: re.Match[str]) -> tuple[int, ...]:
    """ "Less than 12 months" is no period. Without "ended", the words must stand by themselves."""
    before = term.string[: term.start()]
    is_alone = not before or before.endswith(("| ", "the ", "first ", "fiscal ", "cumulative "))
    if term["open"] is not None and not is_alone:
        return ()
    if before.endswith(("than | ", "within | ", "over | ", "next ", "to | ")):
        return ()
    counts = [
        COUNTS.get(word) or int(word) for word in re.findall(rf"\b(?:{_COUNT})\b", term["counts"])
    ]
    return tuple(max(1, round(count * MONTHS_IN[term["of"]])) for count in counts)

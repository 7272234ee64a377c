"""Date a table's figures, from its headers, its rows, its captions and the document's calendar.

Each of these gives a clue, which may be only a year or a length. The nearest clue to a figure
counts first, and the others fill in what it leaves open.
"""

from __future__ import annotations

from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from doc2dict.facts.calendar import DRIFT, HALF_A_MONTH, Calendar, months_between
from doc2dict.facts.fact import Place
from doc2dict.lexicon.dates import NEVER, TO_DATE, Day, When, read_when
from doc2dict.lexicon.languages import accounts, any_of

OPENING, CLOSING, BALANCE = (any_of(accounts()[key]) for key in ("opening", "closing", "balance"))
COMPARISON, SCHEDULE = any_of(accounts()["comparison"]), any_of(accounts()["schedule"])
FLOW, STOCK = any_of(accounts()["flow"]), any_of(accounts()["stock"])
ALWAYS_STOCK, CASH_HELD = any_of(accounts()["always_stock"]), any_of(accounts()["cash_held"])
MOST_OTHER_LETTERS = 14  # in a label that is there to name a period, such as "Total 2024 activity"


class Clue(NamedTuple):
    day: Day = Day()
    year: int = 0  # a fiscal year's name
    months: int | None = None
    closes: int = 0  # the month of the fiscal year that ends a named quarter or half
    edge: str = ""  # "opening" or "closing", for the balance at one end of a period
    places: tuple[Place, ...] = ()


class Period(NamedTuple):
    end: date | None = None
    months: int | None = None
    places: tuple[Place, ...] = ()


NO_CLUE, UNDATED = Clue(), Period()
SEVERAL = Clue(edge="several")  # a column that compares periods is of none


def _clue(when: When, words: str) -> Clue:
    edge = "opening" if OPENING.search(words) else "closing" if CLOSING.search(words) else ""
    if when is NEVER:
        return Clue(edge=edge) if edge else NO_CLUE
    day = when.days[-1] if when.days else Day()
    year = when.years[-1] if when.years else 0
    if day.month and not day.year:
        day = day._replace(year=year)
    months = when.lengths[-1] if when.lengths else None
    if day.month and edge:
        months, edge = 0, ""
    return Clue(day, 0 if day.month else year, months, when.closes, edge)


@lru_cache(maxsize=4096)
def header_clue(path: tuple[str, ...]) -> Clue:
    text = " | ".join(path)
    when = read_when(text)
    lowest = read_when(path[-1]) if path else NEVER
    if len(set(lowest.years)) > 1 or (len(set(when.years)) > 1 and not lowest.years):
        return SEVERAL
    if len(when.days) == 1 and when.years and when.days[0].year and COMPARISON.search(text.lower()):
        return SEVERAL
    if len(set(when.days)) > 1 and len(lowest.days) != 1:
        return SEVERAL
    return _clue(when, path[-1].lower() if path else "")


@lru_cache(maxsize=4096)
def label_clue(label: str) -> Clue:
    """A label's date is its row's only if it is there to give it: not "Notes issued 2019"."""
    words, when = label.lower(), read_when(label)
    if when is NEVER:
        return (
            _clue(when, words)
            if "end" in words or "ning" in words or "clos" in words or "start" in words
            else NO_CLUE
        )
    if len(when.days) + len(when.years) > 1 and not (
        len(when.days) == 1 == len(when.years) and not when.days[0].year
    ):
        return NO_CLUE
    clue = _clue(when, words)
    others = sum(map(str.isalpha, words[: when.start] + words[when.end :].partition("(")[0]))
    if clue.edge or (
        others == 0
        and not any(map(str.isdigit, words[: when.start] + words[when.end :].partition("(")[0]))
    ):
        return clue
    if ";" in words or "$" in words or "%" in words:
        return NO_CLUE
    if (
        clue.months is None
        and BALANCE.search(words)
        and (clue.day.month or words.startswith("balance"))
    ):
        return clue._replace(months=0)
    if clue.months is not None and (clue.day.month or clue.year or others <= MOST_OTHER_LETTERS):
        return clue
    if clue.day.day and words[: when.start].rstrip().endswith((",", "-", "–", "—")):
        return clue._replace(months=0)
    return (
        clue
        if clue.year
        and others <= MOST_OTHER_LETTERS
        and (words.startswith("fiscal") or "activity" in words)
        else NO_CLUE
    )


def over(near: Clue, far: Clue) -> Clue:
    """Fill in one clue from another."""
    if near is NO_CLUE or far is NO_CLUE:
        return far if near is NO_CLUE else near
    day, year = near.day, near.year
    if not day.month and not (near.closes and (year or far.year)):
        day = far.day._replace(year=year) if year and far.day.month else far.day
    if not day.year:
        year = year or far.year or far.day.year
    months = far.months if near.months is None else near.months
    return Clue(
        day,
        year,
        months,
        near.closes or far.closes,
        near.edge or far.edge,
        near.places + far.places,
    )


class Dating:
    """The periods of one part of a table."""

    def __init__(
        self, calendar: Calendar, captions: list[tuple[When, Place]], nature: int | None
    ) -> None:
        self.calendar = calendar
        self.captions = captions
        self.nature = nature  # 0 if the table is one of balances, 12 if of flows, or None
        self.known: dict[Clue, Period] = {}

    def period(self, clue: Clue) -> Period:
        period = self.known.get(clue)
        if period is None:
            period = self.known[clue] = self._period(clue)
        return period

    def _period(self, clue: Clue) -> Period:
        if clue.edge == "several":
            return UNDATED
        end, months, places = None, clue.months, clue.places
        closes = clue.closes
        for when, place in self.captions if months is None else ():
            if when.lengths:
                lengths = set(when.lengths)
                if len(lengths) > 1 and self.nature is not None:
                    lengths = {one for one in lengths if bool(one) == bool(self.nature)}
                if len(lengths) == 1:
                    months, closes, places = lengths.pop(), when.closes, (*places, place)
                break
        if clue.day.year:
            end = self._day(clue.day)
        elif clue.day.month and clue.year:
            end = self._day(clue.day._replace(year=clue.year))
        elif closes and clue.year:
            end = self.calendar.end_of(clue.year, closes)
        else:
            end, source = self._from_captions(clue, months)
            places += source
        if months is None:
            months = self._usual_length(clue, end)
        if months == TO_DATE:
            months = None if end is None else self.calendar.months_into_year(end)
        if clue.edge == "opening":
            length = months or (12 if self.calendar.annual else None)
            end = self.calendar.shift(end, -length) if end and length else None
        return Period(end, 0 if clue.edge else months, tuple(dict.fromkeys(places)))

    def _day(self, day: Day) -> date | None:
        """A month without a day ends when the document's periods do."""
        if day.day:
            return day.whole()
        return self.calendar.shift(date(day.year, 1, 31), day.month - 1)

    def _from_captions(
        self, clue: Clue, months: int | None
    ) -> tuple[date | None, tuple[Place, ...]]:
        calendar = self.calendar
        for when, place in self.captions:
            days = [day for day in when.days if day.day]
            if clue.year and days and not clue.day.month:
                end = self._in_year(days, clue.year)
            elif clue.year or not (days or when.years):
                continue
            elif len({*days}) + len({*when.years} - {day.year for day in days}) > 1 and not (
                len(days) == len(when.years) == 1 and not days[0].year
            ):
                end = None
            elif days:
                day = clue.day if clue.day.month else days[0]
                end = day._replace(year=days[0].year or sum(when.years)).whole()
            elif clue.day.month:
                end = clue.day._replace(year=when.years[0]).whole()
            elif clue.closes or when.closes or calendar.annual or months == 12:
                end = calendar.end_of(when.years[0], clue.closes or when.closes or 12)
            else:
                end = None
            return end, (place,)
        if not clue.year:
            return None, ()
        if months == 12 or (not months and (calendar.annual or calendar.period is None)):
            end = calendar.end_of(clue.year)
            return (end if end and calendar.latest and end <= calendar.latest + DRIFT else None), ()
        return self._like_the_period(clue.year, months), ()

    def _like_the_period(self, year: int, months: int | None) -> date | None:
        """In a quarterly report, "Three months" of a year end as the report's own do."""
        calendar = self.calendar
        if not months or calendar.annual or calendar.period is None:
            return None
        into = calendar.months_into_year(calendar.period)
        return calendar.end_of(year, into) if into and months in (3, into, TO_DATE) else None

    def _in_year(self, days: list[Day], year: int) -> date | None:
        """Pick, from the days that a caption names, that of a column's year."""
        calendar = self.calendar
        whole = list(filter(None, map(Day.whole, days)))
        if not whole:
            return days[0]._replace(year=year).whole() if len(set(days)) == 1 else None
        if all(calendar.months_into_year(day) == 12 for day in whole) and (
            end := calendar.end_of(year)
        ):
            return next((day for day in whole if abs(day - end) <= DRIFT), end)
        same = {day for day in whole if day.year == year}
        if same:
            return same.pop() if len(same) == 1 else None
        if len({(day - HALF_A_MONTH).month for day in whole}) > 1:
            return None
        return calendar.shift(whole[0], 12 * (year - whole[0].year))

    def _usual_length(self, clue: Clue, end: date | None) -> int | None:
        """A bare date is a point in time, unless the table is of flows. A year may be either."""
        at_year_end = end is not None and self.calendar.months_into_year(end) == 12
        if clue.day.month:
            return 0 if not self.nature else 12 if at_year_end and self.calendar.annual else None
        if self.nature == 0:
            return 0 if end else None
        return 12 if self.nature and at_year_end else None

    def at(self, row: Clue, column: Clue) -> Period:
        """A row's "January 1" is the last before the end of its column."""
        if row.day.month and not row.day.year and column is not SEVERAL:
            outer = self.period(column)
            if outer.end is not None and row.months in (0, None):
                days = [row.day._replace(year=outer.end.year - back).whole() for back in (-1, 0, 1)]
                end = next((day for day in days if day and day <= outer.end + DRIFT), None)
                if end and row.day.day == 1 and end > outer.end:
                    end = end.replace(year=end.year - 1)
                if outer.months is not None and not (
                    column.year and not column.day.month and not self.calendar.annual
                ):
                    return Period(end, 0, row.places + outer.places)
                return Period(end, 0, row.places + outer.places)
        if row.day.year and row.months is None:
            row = row._replace(months=column.months)
        return self.period(
            over(row, column._replace(edge="") if row.day.year and column is SEVERAL else column)
        )


def between(first: Period, last: Period) -> Period | None:
    """The period of what moved a balance from one day to another."""
    if first.end is None or last.end is None or first.end >= last.end:
        return None
    return Period(last.end, months_between(first.end, last.end) or None, first.places + last.places)


def is_balance(clue: Clue) -> bool:
    return (
        clue.edge in ("opening", "closing")
        or (clue.day.day > 0 and not clue.months)
        or (clue.months == 0 and clue.year > 0)
    )


def spans_of(clues: dict[int, Clue]) -> dict[int, tuple[int, int]]:
    """For each row or column between two balances, those two."""
    balances = [at for at, clue in clues.items() if is_balance(clue)]
    return {at: pair for pair in pairwise(balances) for at in range(pair[0] + 1, pair[1])}


def nature_of(words: str, years: int, annual: bool) -> int | None:
    """Tell from a table's words whether it holds balances, 0, or flows, 12.

    An annual report gives two years of balances, and most give three of flows.
    """
    flows, stocks = len(FLOW.findall(words)), len(STOCK.findall(words))
    if annual and years == 3:
        flows = 2 * flows + 2
    elif annual and years == 2:
        stocks += stocks // 2 + 1
    if flows > 1.5 * stocks:
        return 12
    return 0 if stocks > 1.5 * flows else None

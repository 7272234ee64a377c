"""A document's own calendar: when its years end, and what it calls them."""

from __future__ import annotations

import re
from calendar import monthrange
from collections import Counter
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from doc2dict.grids.parts import header_paths
from doc2dict.lexicon.dates import (
    DAYS_IN_MONTH,
    Day,
    When,
    months_between,
    read_date,
    read_when,
    whole_days,
)
from doc2dict.model.blocks import Block

DRIFT = timedelta(days=10)  # of a year of 52 or 53 weeks, from the end of its month
HALF_A_MONTH = timedelta(days=14)
_DAY = r"(?:\w+ \d\d?,|\d\d? \w+) \d{4}"
ENDED = re.compile(rf"(ears?|onths|eeks|uarter) ended ({_DAY}(?:,? (?:and )?{_DAY})*)")
SLASHED = re.compile(r"(?<![\d/])(\d\d?)/(\d\d?)/((?:\d\d){1,2})\b")
TWO_YEARS = re.compile(r"\b(20\d\d) ?[-–] ?20(?=\d\d$)")
ANNUAL_FORMS = ("10-K", "20-F", "40-F", "11-K")
Times = dict[str, list[When]]  # what each primary statement says in its headers and captions
SURELY_NAMED_BY_END = 6  # a year that ends before this month may be named for the year before


def is_month_end(day: date) -> bool:
    return day.day == monthrange(day.year, day.month)[1]


def _bare_years(times: list[When]) -> list[int]:
    return [year for when in times if not when.days for year in when.years]


class Calendar:
    def __init__(self, blocks: list[Block], filing: dict[str, Any], times: Times) -> None:
        self.blocks, self.times = blocks, times
        self.grids = [block.table for block in blocks if block.table is not None]
        form = str(filing.get("form", ""))
        self.is_filed = bool(form)
        self.annual = form.startswith(ANNUAL_FORMS)
        # The end of what the document reports on, if its cover says.
        is_periodic = self.annual or form.startswith("10-Q")
        self.period = read_date(str(filing.get("period"))) if is_periodic else None
        if self.period is None and (days := self._days("balance") or self._days("income")):
            self.period = max(days)
            self.annual = self.annual or self.months_into_year(self.period) == 12

    def _days(self, kind: str, months: int | None = None) -> list[date]:
        """The days that a primary statement names. An opening balance is left out."""
        said = [when for when in self.times.get(kind, ()) if months in (None, *when.lengths)]
        year = max([year for when in said for year in when.years], default=0)
        days = [day._replace(year=day.year or year) for when in said for day in when.days]
        days = [day for day in days if day.year and day.day != 1]
        return whole_days(
            day if day.day else day._replace(day=monthrange(*day[:2])[1]) for day in days
        )

    def whole(self, day: Day) -> date | None:
        """A month without a day ends when the document's periods do."""
        return day.whole() if day.day else self.shift(date(day.year, 1, 31), day.month - 1)

    @cached_property
    def headers(self) -> list[When]:
        """What the columns of its tables say."""
        tables = [header_paths(grid, range(grid.header_rows)) for grid in self.grids]
        return [read_when(" | ".join(path)) for paths in tables for path in paths[1:]]

    def in_order(self, path: tuple[str, ...]) -> tuple[str, ...]:
        """Write a header's "03/04/2025" as "day.month.year", if its other dates show the order.

        "2023-2024" becomes "2023/24".
        """
        if not self.is_filed:  # in a filing, such a header is mostly of debts that fall due
            path = tuple([TWO_YEARS.sub(r"\1/", text) for text in path])
        if not any("/" in text for text in path) or not self._slash_order:
            return path
        return tuple([SLASHED.sub(self._slash_order, text) for text in path])

    @cached_property
    def _slash_order(self) -> str:
        dates = SLASHED.findall(str([grid.data[: grid.header_rows] for grid in self.grids]))
        orders = {int(one) > 12 for one, two, _ in dates if max(int(one), int(two)) > 12}
        return "" if len(orders) != 1 else r"\g<1>.\2.\3" if orders.pop() else r"\g<2>.\1.\3"

    @cached_property
    def printed(self) -> set[date]:
        days = {day for when in self.headers for day in when.days}
        return {*whole_days(days), *self.ended, *filter(None, [self.period])}

    @cached_property
    def ended(self) -> dict[date, bool]:
        """The days on which the text says that a period ended, and whether it was a year."""
        days: dict[date, bool] = {}
        for text in [block.text for block in self.blocks if " ended " in block.text]:
            if found := ENDED.search(text):
                for day in whole_days(read_when(found[2]).days):
                    days[day] = days.get(day) or found[1].startswith("ear")
        return days

    @cached_property
    def year_end(self) -> date | None:
        """The last day of one of its fiscal years."""
        if self.annual and self.period is not None:
            return self.period
        ends = self._years_in_statements() or [day for day in self.ended if self.ended[day]]
        if not ends:
            ends = whole_days(d for when in self.headers if 12 in when.lengths for d in when.days)
        if not ends and not self._is_interim():
            ends = self._days("balance")
        if not ends:
            return None
        month, count = Counter((end - HALF_A_MONTH).month for end in ends).most_common(1)[0]
        if count * 2 <= len(ends):
            return None
        return max(end for end in ends if (end - HALF_A_MONTH).month == month)

    def _years_in_statements(self) -> list[date]:
        """An interim balance sheet is compared with that of the last year's end."""
        balances = self._days("balance")
        others = [day for day in balances if 0 < months_between(day, max(balances)) < 12]
        if not self._is_interim() and (years := self._days("income", 12)):
            return years
        starts = [self.shift(day, -span) for span in (9, 6) for day in self._days("income", span)]
        # The balance sheet is of the last day of the latest quarter that has a name, such as "Q4".
        named = [(one.years, one.closes) for one in self.times.get("income", ()) if one.closes]
        starts += [self.shift(max(balances), -(max(named)[1] % 12))] if named and balances else []
        return [min(others)] if others else starts[:1]

    def _is_interim(self) -> bool:
        flows = [*self.times.get("income", ()), *self.times.get("cash_flow", ())]
        return any(months not in (0, 12) for when in flows for months in when.lengths)

    @cached_property
    def latest(self) -> date | None:
        return self.period or max(self.printed, default=None)

    @cached_property
    def lag(self) -> int | None:
        """1 where "fiscal 2024" ends early in 2025, and 0 where it ends in 2024."""
        if self.year_end is None or self.latest is None:
            return None
        if (self.year_end - HALF_A_MONTH).month >= SURELY_NAMED_BY_END:
            return 0
        ahead = -months_between(self.year_end, self.latest) % 12
        current = (self.shift(self.latest, ahead) - HALF_A_MONTH).year
        years = _bare_years(self.times.get("income", []))
        if current - max(years, default=0) in (0, 1):
            return current - max(years)
        named = Counter(_bare_years(self.headers))
        if named[current] * 3 > named[current - 1]:
            return 0
        return 1 if named[current - 1] else None

    def end_of(self, year: int, months: int = 12) -> date | None:
        """The day that ends so many months of the fiscal year of this name."""
        if self.year_end is None or self.lag is None:
            return None
        years = year + self.lag - (self.year_end - HALF_A_MONTH).year
        return self.shift(self.year_end, 12 * years + months - 12)

    def months_into_year(self, day: date) -> int | None:
        return None if self.year_end is None else months_between(self.year_end, day) % 12 or 12

    def shift(self, day: date, months: int) -> date:
        """Move by months. Where periods end on a weekday, the printed date is preferred."""
        if not months:
            return day
        middle = day - HALF_A_MONTH
        year, month = divmod(middle.year * 12 + middle.month - 1 + months, 12)
        if not date.min.year < year < date.max.year:
            return day
        last = date(year, month + 1, monthrange(year, month + 1)[1])
        if is_month_end(day) and not self.by_weeks:
            said = [other for other in self.ended if abs(other - last) <= DRIFT]
            return last if last in said or not said else said[0]
        near = sorted(other for other in self.printed if abs(other - last) <= DRIFT)
        near.sort(key=lambda other: (other.weekday() != day.weekday(), abs(other - last)))
        return near[0] if near else day + timedelta(weeks=round(months * DAYS_IN_MONTH / 7))

    @cached_property
    def by_weeks(self) -> bool:
        """Whether its periods end on a day of the week, and not with a month."""
        days = whole_days(day for when in self.headers for day in when.days)
        return sum(not is_month_end(day) and day.day != 1 for day in days) * 4 > len(days)

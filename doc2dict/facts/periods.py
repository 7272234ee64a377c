"""Make a period of a clue, with the help of the table's captions and the document's calendar."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from doc2dict.facts.calendar import DRIFT, HALF_A_MONTH, SURELY_NAMED_BY_END, Calendar
from doc2dict.facts.clues import NO_PERIOD, Clue, over
from doc2dict.facts.fact import Place
from doc2dict.lexicon.dates import TO_DATE, Day, When, months_between, whole_days


class Period(NamedTuple):
    end: date | None = None
    months: int | None = None
    places: tuple[Place, ...] = ()


UNDATED = Period()


class Dating:
    """Dates the figures under these captions, of which the nearest comes first."""

    def __init__(self, calendar: Calendar, captions: list[tuple[When, Place]]) -> None:
        self.calendar = calendar
        self.captions = captions
        self.known: dict[Clue, Period] = {NO_PERIOD: UNDATED}

    def at(self, row: Clue, column: Clue) -> Period:
        """The row's clue counts first. Its "January 1" is the last before its column's end."""
        if row.day.day and not row.day.year and not row.months:
            outer = self._period(column)
            if outer.end is not None:
                last = outer.end if row.day.day == 1 else outer.end + DRIFT
                days = [row.day._replace(year=last.year - back).whole() for back in (0, 1)]
                end = next((day for day in days if day and day <= last), None)
                return Period(end, 0, row.places + outer.places)
        return self._period(over(row, column))

    def _period(self, clue: Clue) -> Period:
        if clue not in self.known:
            self.known[clue] = self._work_out(self._with_length(clue))
        return self.known[clue]

    def _with_length(self, clue: Clue) -> Clue:
        """A caption that names both a period and a day leaves the choice to the table's words."""
        when, place = next((one for one in self.captions if one[0].lengths), (None, None))
        if clue.months is not None or when is None or place is None:
            return clue
        lengths = set(when.lengths)
        if len(lengths) > 1 and clue.accrues is not None:
            lengths = {months for months in lengths if bool(months) == clue.accrues}
        if len(lengths) != 1:
            return clue._replace(accrues=None) if 0 not in when.lengths else clue
        # "Six months ended June 30" does not speak for the last whole year, beside those.
        gaps = [(day.month - clue.day.month) % 12 for day in when.days if clue.day.month]
        if lengths <= {6, 9} and gaps and all(1 < gap < 11 for gap in gaps):
            return clue
        return clue._replace(months=lengths.pop(), closes=when.closes, places=(*clue.places, place))

    def _work_out(self, clue: Clue) -> Period:
        calendar = self.calendar
        end, sources = self._end(clue)
        months = self._usual_length(clue, end) if clue.months is None else clue.months
        if months == TO_DATE:
            months = None if end is None else calendar.months_into_year(end)
        if clue.edge == "opening":
            length = months or (12 if calendar.annual else None)
            end = calendar.shift(end, -length) if end and length else None
        return Period(end, 0 if clue.edge else months, tuple(dict.fromkeys(clue.places + sources)))

    def _end(self, clue: Clue) -> tuple[date | None, tuple[Place, ...]]:
        if clue.day.month and clue.is_dated:
            return self.calendar.whole(clue.day._replace(year=clue.day.year or clue.year)), ()
        if clue.closes and clue.year:
            return self.calendar.end_of(clue.year, clue.closes), ()
        for when, place in self.captions:
            days = [day for day in when.days if day.day]
            if clue.year and days:
                return self._in_year(days, clue.year), (place,)
            if when.doubtful:
                break
            if not clue.year and (days or when.years):
                return self._captioned(clue, when), (place,)
        return (self._year_end(clue.year, clue.months) if clue.year else None), ()

    def _captioned(self, clue: Clue, when: When) -> date | None:
        """A caption dates a whole table only if it names one time."""
        if when.times > 1:
            return None
        day = clue.day if clue.day.month else when.days[0] if when.days else Day()
        year = max([*when.years, *[one.year for one in when.days]])
        if year and day.month:
            return self.calendar.whole(day._replace(year=year))
        if year and (closes := clue.closes or when.closes):
            return self.calendar.end_of(year, closes)
        return self._year_end(year, clue.months) if year else None

    def _year_end(self, year: int, months: int | None) -> date | None:
        """In a quarterly report, "Three months" of a bare year end as the report's own do."""
        calendar = self.calendar
        if months == 12 or (not months and (calendar.annual or calendar.period is None)):
            end = calendar.end_of(year)
            return end if end and calendar.latest and end <= calendar.latest + DRIFT else None
        if not months or calendar.annual or calendar.period is None:
            return None
        into = calendar.months_into_year(calendar.period)
        return calendar.end_of(year, into) if into and months in (3, into, TO_DATE) else None

    def _in_year(self, days: list[Day], year: int) -> date | None:
        """Pick, from the days that a caption names, that of a column's year."""
        calendar = self.calendar
        whole = whole_days(days)
        if not whole:
            year += (calendar.lag or 0) * (days[0].month < SURELY_NAMED_BY_END and calendar.annual)
            return days[0]._replace(year=year).whole() if len(set(days)) == 1 else None
        end = calendar.end_of(year)
        if end and all(calendar.months_into_year(day) == 12 for day in whole):
            return next((day for day in whole if abs(day - end) <= DRIFT), end)
        if same := {day for day in whole if day.year == year}:
            return same.pop() if len(same) == 1 else None
        if len({(day - HALF_A_MONTH).month for day in whole}) > 1:
            return None
        return calendar.shift(whole[0], 12 * (year - whole[0].year))

    def _usual_length(self, clue: Clue, end: date | None) -> int | None:
        """A bare date is a point in time, unless it heads flows. A bare year may be either."""
        if end is None:
            return None
        if not clue.accrues:
            return 0 if clue.day.month or clue.accrues is False else None
        is_yearly = self.calendar.annual or not clue.day.month
        return 12 if is_yearly and self.calendar.months_into_year(end) == 12 else None


def moved(first: Period, last: Period, stated: Period) -> Period:
    """Between two balances stand flows. Their length is that of the gap, where both are dated."""
    if first.end is None or last.end is None:
        return stated if stated.months else Period(last.end, None, last.places)
    if first.end >= last.end:
        return stated
    return Period(last.end, months_between(first.end, last.end) or None, first.places + last.places)

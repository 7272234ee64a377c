"""Work out the period of each figure in one part of a table, from its columns and its rows."""

from __future__ import annotations

from collections.abc import Container
from itertools import islice, pairwise

from doc2dict.facts.calendar import Calendar
from doc2dict.facts.clues import COMPARISON, NO_CLUE, NO_PERIOD, Clue, header_clue, label_clue, over
from doc2dict.facts.fact import Fact, Place
from doc2dict.facts.flows import QUARTERS, judge_columns, leaning, leaning_of, surely_accrues
from doc2dict.facts.periods import Dating, Period, moved
from doc2dict.facts.sheet import Sheet
from doc2dict.facts.sums import family
from doc2dict.lexicon.dates import NEVER, When, read_when
from doc2dict.lexicon.languages import wording
from doc2dict.lexicon.translation import in_english

SCHEDULE, WHOLE_YEAR = wording("schedule"), wording("whole_year")
CASH_HELD, EVENT, EITHER = wording("cash_held"), wording("event"), wording("either")
# A table that leans less lets each row speak, and one that leans more speaks for them all.
DECIDED, SURE, SUREST = 0.35, 0.6, 3.0
MOST_REPEATS = 200  # figures of one table, as each is followed through all its sums


class Timing:
    def __init__(self, sheet: Sheet, calendar: Calendar, kind: str) -> None:
        """`kind` is that of the primary statement that the table is in, if any."""
        self.sheet = sheet
        self.columns = _column_clues(sheet, calendar)
        self.columns |= _shared_lengths(self.columns) if kind in ("income", "cash_flow") else {}
        self.columns |= _whole_years(self.columns, calendar) if kind else {}
        self.lean = 0.0
        if any(clue.months is None for clue in self.columns.values()):
            self.lean = (-SUREST if kind == "balance" else SUREST) if kind else leaning_of(sheet)
            judge_columns(self.columns, sheet, self.lean, calendar)
        self.rows, self.groups = _row_clues(sheet, calendar, self.columns)
        captions = _captions(sheet, self.columns)
        self.dating = Dating(calendar, captions)
        is_said = any(len({*when.lengths}) == 1 for when, _ in captions)
        self.guessed = [] if is_said else [at for at, c in self.columns.items() if c.months is None]
        if any(EITHER.search(" ".join(path).lower()) for path in sheet.headers):
            self.guessed, self.lean = list(self.columns), 0.0
        self.row_spans = _roll_forwards(self.rows, sheet.filled)
        self.column_spans = _roll_forwards(self.columns, sheet.columns)
        self.last_balance = max([at for at in self.rows if self.rows[at].is_balance], default=-1)
        self.known: dict[Clue, dict[int, Period]] = {}

    def of_row(self, row: int) -> dict[int, Period]:
        """Return the period of each column, in one row."""
        periods = self._stated(row)
        if row in self.rows:
            return periods
        if span := self.row_spans.get(row):
            first, last = map(self._stated, span)
            return {at: moved(first[at], last[at], period) for at, period in periods.items()}
        accrues = self._surely_accrues(row)
        if accrues is not None:
            return {at: self._as(accrues, at, period) for at, period in periods.items()}
        lean = self.lean if abs(self.lean) >= SURE else 0
        lean = lean or (leaning(self.sheet.words[row]) if abs(self.lean) < DECIDED else 0)
        if not lean or not self.guessed or row in self.groups or self.column_spans:
            return periods
        periods = dict(periods)
        for at in self.guessed:  # a guess that the words contradict is dropped
            if bool(periods[at].months) != (lean > 0):
                periods[at] = periods[at]._replace(months=None)
        return periods

    def correct(
        self, periods: dict[int, dict[int, Period]], same: dict[tuple[int, int], Fact]
    ) -> None:
        """A figure that a statement has too is of its period, and so is the sum that it is in."""
        for (row, column), fact in islice(same.items(), MOST_REPEATS):
            if row in self.rows or row in self.row_spans or self.columns[column].months is not None:
                continue
            period = Period(fact.end, fact.months, (Place(fact.table, fact.row, fact.column),))
            for member in family(self.sheet.sums, row) & periods.keys():
                own = periods[member][column]
                is_plain = member not in self.rows and member not in self.row_spans
                if is_plain and own.end in (None, fact.end) and own[:2] != period[:2]:
                    periods[member] = periods[member] | {column: period}

    def _surely_accrues(self, row: int) -> bool | None:
        """The group "Assets" is no guide, since it also heads the changes in them."""
        label = self.sheet.words[row]
        if 0 <= self.last_balance < row and CASH_HELD.search(label):
            return False
        groups = [in_english(group) for group in self.sheet.paths[row][-2:-1]]
        for words in (label, *[group for group in groups if " " in group]):
            if (accrues := surely_accrues(words)) is not None:
                return accrues
        return None

    def _as(self, accrues: bool, column: int, period: Period) -> Period:
        """Total assets are a balance even under "Year ended", and sales are never one."""
        if column in self.column_spans or period.end is None:
            return period
        if not accrues:
            return period._replace(months=0)
        if period.months or self.column_spans or self.columns[column].months == 0:
            return period
        calendar = self.dating.calendar
        is_yearly = calendar.annual and calendar.months_into_year(period.end) == 12
        return period._replace(months=12 if is_yearly else None)

    def _stated(self, row: int) -> dict[int, Period]:
        clue = over(self.rows.get(row, NO_CLUE), self.groups.get(row, NO_CLUE))
        periods = self.known.get(clue)
        if periods is None:
            periods = {at: self.dating.at(clue, column) for at, column in self.columns.items()}
            for at, (first, last) in self.column_spans.items():
                periods[at] = moved(periods[first], periods[last], periods[at])
            self.known[clue] = periods
        return periods


def _roll_forwards(clues: dict[int, Clue], filled: Container[int]) -> dict[int, tuple[int, int]]:
    """For each undated row or column between two balances, give those two.

    A bare date is shown to be a balance by what it encloses, and its clue is changed to say so.
    """
    spans = {}
    balances = [at for at, clue in clues.items() if clue.is_balance]
    for pair in pairwise(balances):
        for at in range(pair[0] + 1, pair[1]):
            clue = clues.get(at, NO_CLUE)
            if at in filled and clue is not NO_PERIOD and not clue.day.month:
                spans[at] = pair
    for at in {at for pair in spans.values() for at in pair}:
        if not clues[at].edge:
            clues[at] = clues[at]._replace(months=0)
    return spans


def _captions(sheet: Sheet, columns: dict[int, Clue]) -> list[tuple[When, Place]]:
    """An index or other bare list of figures has no time. Nor does a passing mention give one."""
    if not (sheet.stack or sheet.priced or sheet.grid.preamble):
        return []
    years = {clue.year for clue in columns.values() if clue.year}
    said = [(read_when(words), place) for words, place in sheet.captions]
    return [
        (when, place)
        for when, place in said
        if when is not NEVER and not (when.closes and when.years and years - {*when.years})
    ]


def _column_clues(sheet: Sheet, calendar: Calendar) -> dict[int, Clue]:
    clues = {at: header_clue(calendar.in_order(sheet.headers[at])) for at in sheet.columns}
    names = {column: in_english(" ".join(sheet.headers[column][-2:])) for column in clues}
    if SCHEDULE.search("\n".join(names.values())):  # its years sort the amounts of one day
        clues = {at: clue if clue.day.month else NO_CLUE for at, clue in clues.items()}
    dated = [column for column, clue in clues.items() if clue.is_dated]
    parts = {(clue.day.month, clue.closes) for clue in clues.values()} - {(0, 0)}
    corner = NO_CLUE if 0 in clues else header_clue(sheet.headers[0])
    if corner is NO_PERIOD:
        corner = NO_CLUE
    elif corner is not NO_CLUE:
        corner = corner._replace(edge="", places=sheet.places_of(0))
    for column, clue in clues.items():
        follows_two = len(dated) > 1 and column > dated[1] and not clue.is_dated
        is_total = not (clue.day.month or clue.closes) and WHOLE_YEAR.search(names[column])
        if clue is NO_PERIOD or (follows_two and COMPARISON.search(names[column])):
            clues[column] = NO_PERIOD
        elif is_total and len(parts) > 1:
            whole = clue._replace(months=12, places=sheet.places_of(column))
            clues[column] = whole if len(parts) == QUARTERS or clue.months == 12 else NO_PERIOD
        elif clue is NO_CLUE:
            clues[column] = corner
        else:
            clues[column] = over(clue._replace(places=sheet.places_of(column)), corner)
    return clues


def _shared_lengths(clues: dict[int, Clue]) -> dict[int, Clue]:
    """A header such as "Quarter ended" holds for its neighbours too, until a date comes again."""
    runs: list[dict[tuple[int, int], int]] = [{}]
    for at, clue in [(at, clue) for at, clue in clues.items() if clue.is_dated]:
        time = clue.year or clue.day.year, clue.day.month
        runs += [{}] * (time in runs[-1])
        runs[-1][time] = at
    found = {}
    for run in runs:
        said = [clues[at] for at in run.values() if clues[at].months]
        for at in [at for at in run.values() if clues[at].months is None]:
            alike = [one for one in said if one.day.month == clues[at].day.month]
            for other in (alike or [one for one in said if one.months == 3 and one.day.month])[:1]:
                found[at] = clues[at]._replace(months=other.months, closes=other.closes)
    known = {clue[:4] for clue in clues.values()}
    return {at: clue for at, clue in found.items() if clue[:4] not in known}


def _whole_years(clues: dict[int, Clue], calendar: Calendar) -> dict[int, Clue]:
    """Beside a statement's quarters or halves, bare years are whole years if they are all over."""
    has_parts = any(clue.months and clue.is_dated for clue in clues.values())
    bare = {at: clue for at, clue in clues.items() if clue.year and clue.months is None}
    ends = [calendar.end_of(clue.year) for clue in bare.values()]
    if has_parts and all(end and end <= (calendar.latest or end) for end in ends):
        return {at: clue._replace(months=12, closes=12) for at, clue in bare.items()}
    return {}


def _row_clues(
    sheet: Sheet, calendar: Calendar, columns: dict[int, Clue]
) -> tuple[dict[int, Clue], dict[int, Clue]]:
    """Return what the rows with figures say themselves, and what a label above says of them."""
    rows: dict[int, Clue] = {}
    groups: dict[int, Clue] = {}
    group, is_passing = NO_CLUE, False
    for row, label in sheet.labels.items():
        clue = label_clue(label)
        if clue is not NO_CLUE:
            column = next(at for at, text in enumerate(sheet.grid.data[row]) if text)
            is_event = not clue.edge and EVENT.search(" ".join(sheet.headers[column]).lower())
            clue = NO_CLUE if is_event else clue._replace(places=(Place(sheet.id, row, column),))
        if row in sheet.filled:
            rows.update({} if clue is NO_CLUE else {row: clue})
            groups.update({} if group is NO_CLUE else {row: group})
        elif clue.edge and len(sheet.grid.rows[row]) > 1:
            continue  # a field and its value
        elif clue is not NO_CLUE or is_passing:
            is_new = is_passing or clue.edge or (clue.year and group.day.year and not group.months)
            group = clue if is_new else over(clue, group._replace(places=()))
            # "Assets at June 30" speaks for one group, and "June 30, 2025" until the next date.
            has_subject = clue is not NO_CLUE and not clue.is_dated and leaning(sheet.words[row])
            is_passing = bool(clue.edge or has_subject)
    for row, cell in sheet.years.items():
        place = Place(sheet.id, row, cell.first)
        rows[row] = Clue(year=int(cell.text[:4]), months=12, places=(place,))
    plain = {at: c for at, c in rows.items() if c.is_dated and not c.edge and c.months != 0}
    if plain and not sheet.years and _is_schedule(sheet, calendar, columns, plain):
        rows = {row: clue for row, clue in rows.items() if row not in plain}
        groups = {row: clue for row, clue in groups.items() if clue.is_dated}
    return rows, groups


def _is_schedule(
    sheet: Sheet, calendar: Calendar, columns: dict[int, Clue], rows: dict[int, Clue]
) -> bool:
    """Whether dated rows sort amounts by when they fall due, in a table that is of one day."""
    latest = max(clue.year or clue.day.year for clue in rows.values())
    if calendar.period is not None and latest > calendar.period.year + (not calendar.annual):
        return True
    said = [day.year for words, _ in sheet.captions[:1] for day in read_when(words).days]
    if latest > max(said, default=latest) > 0:
        return True
    if all(clue.is_dated for clue in columns.values()) and all(clue.year for clue in rows.values()):
        return True
    return SCHEDULE.search("\n".join(sheet.words.values())) is not None

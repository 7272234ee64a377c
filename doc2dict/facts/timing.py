"""Work out the period of each figure in one part of a table."""

from __future__ import annotations

from doc2dict.facts.calendar import Calendar
from doc2dict.facts.fact import Place
from doc2dict.facts.periods import (
    ALWAYS_STOCK,
    CASH_HELD,
    COMPARISON,
    NO_CLUE,
    SCHEDULE,
    SEVERAL,
    Clue,
    Dating,
    Period,
    between,
    header_clue,
    is_balance,
    label_clue,
    nature_of,
    over,
    spans_of,
)
from doc2dict.facts.sheet import Sheet
from doc2dict.lexicon.dates import NEVER, read_when


class Timing:
    def __init__(self, sheet: Sheet, calendar: Calendar) -> None:
        self.sheet = sheet
        self.columns = _column_clues(sheet)
        self.rows, self.groups = _row_clues(sheet, calendar, self.columns)
        captions = [(read_when(words), place) for words, place in sheet.captions]
        captions = [caption for caption in captions if caption[0] is not NEVER]
        nature = None
        if any(clue.months is None for clue in self.columns.values()):
            labels = [path[-1] for path in sheet.labels.values() if path]
            words = "\n".join(
                [
                    *labels[:40],
                    *[words for words, _ in sheet.captions[:2]] * 2,
                    *{path[-1] for path in sheet.headers if path},
                ]
            ).lower()
            years = {clue.year or clue.day.year for clue in self.columns.values()} - {0}
            nature = nature_of(words, len(years), calendar.annual)
        self.dating = Dating(calendar, captions, nature)
        self.row_spans, self.column_spans = spans_of(self.rows), spans_of(self.columns)
        self.last_balance = max(
            [at for at, clue in self.rows.items() if is_balance(clue)], default=-1
        )
        self.usual: dict[Clue, dict[int, Period]] = {}

    def of_row(self, row: int) -> dict[int, Period]:
        """Return the period of each column, in one row."""
        group, own = self.groups.get(row, NO_CLUE), self.rows.get(row, NO_CLUE)
        periods = self._under(over(own, group))
        if own is not NO_CLUE:
            return periods
        if span := self.row_spans.get(row):
            first, last = (
                self._under(over(self.rows[at], self.groups.get(at, NO_CLUE))) for at in span
            )
            return {
                column: _moved(first[column], last[column], period)
                for column, period in periods.items()
            }
        label = self.sheet.words.get(row, "")
        if ALWAYS_STOCK.search(label) or (0 <= self.last_balance < row and CASH_HELD.search(label)):
            return {column: period._replace(months=0) for column, period in periods.items()}
        return periods

    def _under(self, row: Clue) -> dict[int, Period]:
        periods = self.usual.get(row)
        if periods is None:
            periods = {column: self.dating.at(row, clue) for column, clue in self.columns.items()}
            for column, (first, last) in self.column_spans.items():
                if column in periods and not is_balance(self.columns[column]):
                    periods[column] = _moved(periods[first], periods[last], periods[column])
            self.usual[row] = periods
        return periods


def _moved(first: Period, last: Period, stated: Period) -> Period:
    """Between two balances stand flows. Their length is that of the gap, where both are dated."""
    period = between(first, last)
    if period is not None:
        return period
    return (
        stated
        if stated.months or first.end == last.end or (first.end and last.end)
        else Period(last.end, None, last.places)
    )


def _column_clues(sheet: Sheet) -> dict[int, Clue]:
    clues = {column: header_clue(sheet.headers[column]) for column in sheet.columns}
    names = {column: " ".join(sheet.headers[column][-2:]).lower() for column in clues}
    if any(SCHEDULE.search(name) for name in names.values()):
        clues = {column: clue._replace(year=0) for column, clue in clues.items()}
    dated = {clue.year or clue.day for clue in clues.values() if clue.year or clue.day.year}
    corner = NO_CLUE if 0 in clues else _corner_clue(sheet)
    for column, clue in clues.items():
        if (
            len(dated) > 1
            and not (clue.year or clue.day.year)
            and COMPARISON.search(names[column])
            and not any(map(is_balance, [c for c in clues.values() if c.months == 0]))
        ):
            clues[column] = SEVERAL
        elif clue is not SEVERAL:
            if clue is not NO_CLUE:
                clue = clue._replace(places=sheet.places_of(column))
            clues[column] = over(clue, corner)
    return clues


def _corner_clue(sheet: Sheet) -> Clue:
    clue = header_clue(sheet.headers[0])
    if clue is NO_CLUE or clue is SEVERAL:
        return NO_CLUE
    return clue._replace(edge="", places=sheet.places_of(0))


def _row_clues(
    sheet: Sheet, calendar: Calendar, columns: dict[int, Clue]
) -> tuple[dict[int, Clue], dict[int, Clue]]:
    """Return what the rows with figures say themselves, and what a label above says of them."""
    rows: dict[int, Clue] = {}
    groups: dict[int, Clue] = {}
    group = NO_CLUE
    for row, label in sheet.own_labels.items():
        clue = label_clue(label)
        if clue is not NO_CLUE:
            clue = clue._replace(places=(Place(sheet.id, row, 0),))
        if row not in sheet.filled:
            if clue is not NO_CLUE:
                group = clue if clue.edge or group.edge else over(clue, group._replace(places=()))
            elif group.edge:
                group = NO_CLUE
            continue
        if clue is not NO_CLUE:
            rows[row] = clue
        if group is not NO_CLUE:
            groups[row] = group
    years = [
        clue.year or clue.day.year for clue in rows.values() if not clue.edge and clue.months != 0
    ]
    if years:
        ahead = calendar.period is not None and max(years) > calendar.period.year
        dated = all(clue.year or clue.day.year for clue in columns.values())
        if ahead or dated or SCHEDULE.search("\n".join(sheet.words.values())):
            # Such rows sort amounts by when they fall due, and the table is of one day.
            rows = {
                row: clue
                for row, clue in rows.items()
                if clue.edge or clue.months == 0 or not (clue.year or (ahead and clue.day.year))
            }
    return rows, groups

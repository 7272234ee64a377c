"""Lay out a primary statement as rows, each with one figure for each period.

That takes a choice among columns: the group's and not the parent's, the total and not its parts,
the reporting currency and not a translation. Columns without a date get one from the captions.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from doc2dict.facts.calendar import Calendar
from doc2dict.facts.clues import CURRENT, PRIOR, header_clue
from doc2dict.facts.fact import Fact, Place
from doc2dict.facts.kinds import column_kind
from doc2dict.facts.measures import Measure
from doc2dict.facts.sums import (
    MOST_ADDENDS,
    count_addends,
    find_sums,
    first_addends,
    fits,
    last_digit,
)
from doc2dict.lexicon.dates import When
from doc2dict.lexicon.glossary import UNKNOWN, Concepts, concepts_of, names_of
from doc2dict.lexicon.languages import wording
from doc2dict.lexicon.money import currency_of, units_of
from doc2dict.lexicon.translation import in_english
from doc2dict.model.cells import Cell, Grid

Span = tuple[date | None, int | None]  # a period's end, and its months
Column = tuple[int, int, tuple[str, ...]]  # a table's id, a column of it and its headers
PART_OF_YEAR, CUT_SHORT = wording("part_of_year"), wording("cut_short")
PLANNED, SUPERSEDED = wording("planned"), wording("superseded")
NOTHING: Concepts = frozenset()
NEW_SENTENCE = re.compile(r"(?<=[a-zà-ÿ]{4})(?<!from) (?=[A-ZÀ-Þ])|(?<=.)(?=其他|その他|기타)")
LOWER_CASE = re.compile(r"\b[a-zà-ÿ]{4}|[\u2e80-\ud7af]")  # or a script without capitals
QUALIFYING = frozenset({"before", "after", "less", "total", "minority", "continuing"})
LONGEST_HEADING = 4  # words
WORST = (True,) * 9  # a rank that no column has
UNDATED: Span = (None, None)


@dataclass(eq=False)
class Entry:
    """A figure of a statement. The checks put a better `fact` in the place of the first."""

    fact: Fact
    number: float  # as printed
    money: Measure  # the unit and scale of its column's sums of money
    span: Span = UNDATED  # its column's
    is_before_label: bool = False  # as a code is, or a parent company's figure

    @property
    def place(self) -> Place:
        return Place(self.fact.table, self.fact.row, self.fact.column)

    @property
    def column(self) -> Column:
        return self.fact.table, self.fact.column, self.fact.headers


@dataclass(eq=False)
class Row:
    text: str  # all of its words
    concepts: Concepts  # of its label
    headings: list[Row]  # the rows without figures that stand right above it
    heading: Concepts = NOTHING  # of the last such rows, however far above
    entries: list[Entry] = field(default_factory=list)
    figures: dict[Span, Entry] = field(default_factory=dict)  # the entry chosen for each period
    addends: list[Row] = field(default_factory=list)

    @property
    def names(self) -> dict[str, int]:
        return names_of(self.concepts)

    @property
    def said(self) -> Concepts:
        return self.concepts | self.heading

    @property
    def size(self) -> float:
        return sum([abs(entry.number) for entry in self.figures.values()])

    def number(self, span: Span) -> float:
        return self.figures[span].number if span in self.figures else 0


def adds_up(total: Row, *terms: tuple[int, Row]) -> bool:
    """Whether these rows, each with its sign, make the total in most of its periods."""
    unit = last_digit(entry.number for _, row in terms for entry in row.figures.values())
    fitting = [
        fits(entry.number, sum([sign * row.number(span) for sign, row in terms]), len(terms), unit)
        for span, entry in total.figures.items()
    ]
    return sum(fitting) * 2 > len(fitting)


def rows_of(grid: Grid, entries: list[Entry], above: list[str], language: str) -> list[Row]:
    """Return a table's rows. Where two lists stand side by side, the left one comes first."""
    at_place = {(entry.fact.row, entry.fact.column): entry for entry in entries}
    first = min([entry.fact.column for entry in entries if entry.fact.column], default=0)
    last = max([entry.fact.column for entry in entries], default=0)
    words = Counter(cell.first for cell in grid.cells if _is_label(cell, language))
    has_left = any(count * 4 > len(grid.rows) for at, count in words.items() if at < first)
    middle = [at for at, count in words.items() if first < at < last and count * 4 > len(grid.rows)]
    edges = [0, min(middle), grid.width] if has_left and middle else [0, grid.width]
    rows = [Row(text, concepts_of(text, language), []) for text in above]
    for left, right in pairwise(edges):
        for at, cells in enumerate(grid.rows):
            own = [cell for cell in cells if left <= cell.first < right]
            if at < grid.header_rows:
                own = own[:1] if own and own[0].first == left else []
            cells_of_words = [cell for cell in own if (at, cell.first) not in at_place]
            texts = [cell.text for cell in cells_of_words]
            labels = [concepts_of(text, language) for text in texts]
            label = max(labels, key=lambda one: (bool(one - {UNKNOWN}), bool(one)), default=NOTHING)
            found = [at_place[at, cell.first] for cell in own if (at, cell.first) in at_place]
            start = cells_of_words[labels.index(label)].first if label else 0
            for entry in found:
                entry.is_before_label = entry.fact.column < start
            # Neither "except per share" nor the statement's own title heads the rows below.
            is_units = "each" in label and units_of(texts[0]).but_per_share
            is_title = names_of(label, "titles") or "(" in str(texts) or currency_of("".join(texts))
            if found or (texts and not is_units and not (is_title and at < grid.header_rows)):
                rows.append(Row(" ".join(texts), label, [], entries=found))
    return rows


def _is_label(cell: Cell, language: str) -> bool:
    return cell.kind == "text" and bool(concepts_of(cell.text, language) - {UNKNOWN})


class Ledger:
    """The rows of one statement that have figures."""

    def __init__(self, kind: str, rows: list[Row], language: str) -> None:
        self.kind, self.language = kind, language
        self.is_in_order = False  # its headers say nothing, so a row's figures are read in order
        self.rows: list[Row] = []
        headings: list[Row] = []
        for row in rows:
            if not row.entries:
                headings.append(row)
                continue
            row.headings, headings = headings, _take_heading(row, language)
            before = self.rows[-1].heading if self.rows else NOTHING
            row.heading = NOTHING.union(*[one.concepts for one in row.headings[-2:]]) or before
            self.rows.append(row)
            if row.headings and _runs_on(row.headings[-1], row):
                row.concepts |= row.headings[-1].concepts
        self.entries = [entry for row in self.rows for entry in row.entries]
        self.columns: dict[Column, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self.columns[entry.column].append(entry)

    def find_periods(self, captions: list[When], calendar: Calendar) -> None:
        """Give each entry the period of its column."""
        spans = {column: self._usual_span(own, calendar) for column, own in self.columns.items()}
        clues = {column: header_clue(calendar.in_order(column[2])) for column in spans}
        dated = {one: span for one, span in spans.items() if span[0] and clues[one].is_dated}
        named = self._named(captions, calendar)
        report = self._completed(calendar.period, None, calendar)
        latest = max(dated.values(), key=str) if dated else named[0] if named else report
        for column in spans.keys() - dated.keys():
            words = in_english(" | ".join(column[2]))
            if PRIOR.search(words) and latest[0]:
                is_flow = self.kind != "balance"
                back = 12 if is_flow else calendar.months_into_year(latest[0])
                dated[column] = (calendar.shift(latest[0], -back), latest[1]) if back else UNDATED
                # This year's column may be headed by nothing but its currency.
                before = [one for one in spans if one[0] == column[0] and one[1] == column[1] - 1]
                dated = dict.fromkeys(before, latest) | dated
            elif CURRENT.search(words):
                dated[column] = latest
        dated |= {one: UNDATED for one in spans if PLANNED.search(in_english(" | ".join(one[2])))}
        if self._is_misaligned(dated):
            return
        is_single = len({column[1] for column in spans}) == 1
        has_rates = "%" in in_english(str([*spans]))
        self.is_in_order = not dated and not is_single
        for row in self.rows:
            in_order = _in_order(row.entries, named, has_rates) if self.is_in_order else {}
            for entry in row.entries:
                own = spans[entry.column] if is_single else in_order.get(entry, UNDATED)
                entry.span = dated.get(entry.column, own)

    def _is_misaligned(self, dated: dict[Column, Span]) -> bool:
        """A full last column with no header shows that the others' headers are one column off."""
        last = max(self.columns, default=None, key=lambda one: (-one[0], one[1]))
        most = max([len(self.columns[one]) for one in dated if last and one[0] == last[0]] or [0])
        return last is not None and not last[2] and 0 < most <= len(self.columns[last])

    def _usual_span(self, entries: list[Entry], calendar: Calendar) -> Span:
        spans = Counter((entry.fact.end, entry.fact.months) for entry in entries)
        return self._completed(*spans.most_common(1)[0][0], calendar)

    def _completed(self, end: date | None, months: int | None, calendar: Calendar) -> Span:
        """A statement of flows that gives no length runs from the start of the year."""
        if self.kind == "balance" or end is None:
            return end, 0 if self.kind == "balance" else months or None
        to_date = calendar.months_into_year(end)
        said = {
            header_clue(path).months
            or (None if PART_OF_YEAR.search(str(path).lower()) else to_date)
            for _, _, path in self.columns
        }
        is_plain = said <= {to_date} or (self.kind == "cash_flow" and 3 not in said)
        return end, months or (to_date if is_plain else None)

    def _named(self, captions: list[When], calendar: Calendar) -> list[Span]:
        """Return the periods that the captions name, in their order."""
        spans: list[Span] = []
        for when in reversed(captions):
            # "December 31, 2024 and 2023". A distant year is of another calendar.
            years = [y for day in when.days[:1] for y in when.years if abs(y - (day.year or y)) < 5]
            days = [*when.days, *[when.days[0]._replace(year=year) for year in years]]
            months = when.lengths[0] if len(set(when.lengths)) == 1 else None
            ends = [calendar.whole(day) for day in days if day.year]
            ends = ends or [calendar.end_of(year) for year in when.years if calendar.annual]
            spans += [self._completed(end, months, calendar) for end in ends]
        return list(dict.fromkeys(spans[::-1]))[::-1]  # the last lines may be the header

    def choose(self) -> None:
        """Give each row its figure for each period, and its addends."""
        units = Counter(entry.money.unit for entry in self.entries)
        ranks = {column: self._rank(column, own, units) for column, own in self.columns.items()}
        # Among equals, the group's or the total is the others' sum, or else has the fewest gaps.
        full = {at: sum([bool(one.number) for one in own]) for at, own in self.columns.items()}
        order = {at: (ranks[at], not self._is_sum(at), -full[at]) for at in ranks}
        has_group = any(rank[2:3] == (False,) for rank in ranks.values())
        best: dict[tuple[int, Span], tuple[bool, ...]] = {}
        for entry in self.entries:
            key, rank = (entry.fact.table, entry.span), ranks[entry.column]
            is_parents = rank[2:4] == (True, True) and has_group
            best[key] = min(best.get(key, WORST), WORST if is_parents else rank)
        tied = self._tied(order)
        for row in self.rows:
            if "each" not in row.concepts and all("%" in one.fact.text for one in row.entries):
                continue  # a margin or a rate, whatever its label
            for entry in sorted(row.entries, key=lambda one: order[one.column]):
                rank, least = ranks[entry.column], best[entry.fact.table, entry.span]
                # An amount per share may stand among percentages, or only in the parent's column.
                if entry.column in tied:
                    continue
                if entry.span[0] and (rank == least or ("each" in row.concepts and not rank[1])):
                    row.figures.setdefault(entry.span, entry)
        self._take_inner_figures()
        self._find_totals()

    def _is_sum(self, column: Column) -> bool:
        """Whether a column's largest figure is the sum of the others of its row and period."""
        entry = max(self.columns[column], key=lambda one: abs(one.number))
        row = next(row for row in self.rows if entry in row.entries)
        others = [one.number for one in row.entries if one.span == entry.span and one is not entry]
        return len(others) > 1 and fits(entry.number, sum(others), len(others), last_digit(others))

    def _tied(self, order: dict[Column, tuple[tuple[bool, ...], bool, int]]) -> set[Column]:
        """Return the columns of one period that differ, with nothing to choose between them."""
        alike: dict[object, dict[Column, list[float]]] = defaultdict(dict)
        for column, own in self.columns.items() if not self.is_in_order else ():
            currency = currency_of(" ".join(column[2]))  # a translation follows its original
            key = column[0], own[0].span, order[column], currency
            alike[key][column] = [one.number for one in own]
        groups = [own for own in alike.values() if len({*map(tuple, own.values())}) > 1]
        return {column for own in groups for column in own}

    def _take_inner_figures(self) -> None:
        """German and British accounts may list items in an inner column, and print their sum in
        the outer one, beside the last item. That sum is not the item's own figure.
        """
        items: dict[Column, list[tuple[Row, Entry]]] = defaultdict(list)
        for row in self.rows:
            chosen = list(row.figures.values())
            for inner in [entry for entry in row.entries if entry not in chosen]:
                items[inner.column].append((row, inner))
            for inner, outer in pairwise(row.entries):
                if outer in chosen and inner not in chosen:
                    _share_out(outer, items[inner.column][-MOST_ADDENDS:])

    def _rank(
        self, column: Column, own: list[Entry], units: Counter[str | None]
    ) -> tuple[bool, ...]:
        """Of the columns of one period, the one with the lowest rank is the statement's."""
        if self.is_in_order:
            return False, False
        header = NOTHING.union(*[concepts_of(text, self.language) for text in column[2]])
        lowest = concepts_of("".join(column[2][-1:]), self.language)
        return (
            column_kind(column[2]) == "percent",
            units[own[0].money.unit] * 2 < max(units.values()) + 1,
            "group" not in header,
            bool(header & {"separate", "company"}) and "group" not in header,
            "total" not in header and "net" not in lowest,
            SUPERSEDED.search(in_english(" | ".join(column[2]))) is not None,
            bool(header & {"adjusted", "before"}),
            any(entry.is_before_label for entry in own),
        )

    def _find_totals(self) -> None:
        """A total without a label of its own takes that of the heading over its addends."""
        numbers = [{span: one.number for span, one in row.figures.items()} for row in self.rows]
        sums = find_sums(dict(enumerate(numbers)))
        tops = first_addends(sums)
        unused = [list(row.headings) for row in self.rows]
        for at, row in enumerate(self.rows):
            row.addends = [self.rows[addend] for addend, _ in sums.get(at, ())]
            top = tops.get(at, at)
            if len(row.addends) == 2 and "discontinued" in row.addends[1].concepts:
                # A subtotal gives way to the total that adds what is held for sale.
                if row.concepts <= {"total"}:
                    row.concepts = row.addends[0].concepts - {"continuing"}
                if row.names.keys() & row.addends[0].names:
                    row.addends[0].concepts |= {UNKNOWN}
            elif top < at and unused[top]:
                heading = unused[top].pop().concepts
                if heading == {"current"}:  # under "Assets" or "Liabilities", as in Canada
                    heading |= self.rows[top].heading & {"assets", "liabilities"}
                if row.concepts <= {"total"}:
                    row.concepts = heading | {"total"}
            elif not row.concepts and any(one.headings for one in self.rows[at + 1 : at + 2]):
                row.concepts = row.heading | {UNKNOWN}  # less sure, as it does not add up


def _share_out(total: Entry, items: list[tuple[Row, Entry]]) -> None:
    """If the last items make this total, each is its row's figure for the total's period."""
    start = len(items) - 1
    while start and total.span not in items[start - 1][0].figures:
        start -= 1
    count = count_addends(total.number, [entry.number for _, entry in items[start:]])
    for row, entry in items[-count:] if count > 1 else ():
        entry.span, entry.money = total.span, total.money
        row.figures[total.span] = entry


def _take_heading(row: Row, language: str) -> list[Row]:
    """Part a line from the next heading, where they were run together: "Total assets Equity".

    A capital letter shows the place, except in German. In Asian scripts, "other" may. Where all
    the words have capitals, the heading has to be a known one.
    """
    if 0 in row.names.values() or language == "de":
        return []
    has_capitals = LOWER_CASE.search(row.text) is None
    for gap in NEW_SENTENCE.finditer(row.text):
        label, rest = row.text[: gap.start()], row.text[gap.end() :]
        own, below = concepts_of(label, language), concepts_of(rest, language)
        is_line = min(names_of(own).values(), default=2) < 2
        is_heading = 1 in names_of(below).values() if has_capitals else below - {UNKNOWN}
        if is_line and is_heading and below.isdisjoint(QUALIFYING):
            row.concepts = own
            return [Row(rest, below, [])]
    return []


def _runs_on(above: Row, row: Row) -> bool:
    """Whether a row without figures is the first line of the next row's label."""
    if CUT_SHORT.search(above.text) or ("dividends_paid" in above.names and "owners" in row.names):
        return True
    is_heading = above.text.endswith(":") or 0 in above.names.values() or row.names
    return not is_heading and (row.text[:1].islower() or above.text.count(" ") > LONGEST_HEADING)


def _in_order(entries: list[Entry], spans: list[Span], has_rates: bool) -> dict[Entry, Span]:
    """Match a row's figures with the caption's periods. Each may have a rate, or its quarter."""
    figures = [entry for entry in entries if not entry.is_before_label]
    if len(spans) < 2:
        return {}
    if len(figures) == 2 * len(spans) and header_clue(figures[0].fact.headers).months == 3:
        spans = [one for end, months in spans for one in ((end, 3), (end, months))]
    elif len(figures) == 2 * len(spans) and has_rates:
        figures = figures[::2]
    elif len(figures) == len(spans) + 1 and figures[0].number in range(1, 100):  # a note's number
        figures = figures[1:]
    return dict(zip(figures, spans, strict=True)) if len(figures) == len(spans) else {}

"""Tell flows, which accrue over a period, from balances, where no header gives a length."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from doc2dict.facts.calendar import Calendar
from doc2dict.facts.clues import NO_PERIOD, Clue
from doc2dict.facts.sheet import Sheet
from doc2dict.lexicon.dates import NEVER, read_when
from doc2dict.lexicon.languages import wording
from doc2dict.lexicon.translation import in_english
from doc2dict.lexicon.units import find_scales

FLOW, STOCK = wording("flow"), wording("stock")
ALWAYS_FLOW, ALWAYS_STOCK = wording("always_flow"), wording("always_stock")
QUARTERS = 4
# What adds to a column's leaning. An annual report gives three years of flows and two of balances.
BY_YEARS, BY_BARE_DATE = {3: 1.0, 2: -0.3}, -0.4
LEAST_LEANING = 0.25


@lru_cache(maxsize=8192)
def leaning(words: str) -> int:
    """1 if the words are those of a flow, -1 if of a balance."""
    difference = len(FLOW.findall(words)) - len(STOCK.findall(words))
    return (difference > 0) - (difference < 0)


@lru_cache(maxsize=8192)
def surely_accrues(label: str) -> bool | None:
    subject, bracket, rest = label.rpartition(" (")
    if bracket and find_scales("(" + rest):
        label = subject
    return False if ALWAYS_STOCK.match(label) else True if ALWAYS_FLOW.match(label) else None


def leaning_of(sheet: Sheet) -> float:
    """From 1, if a table's words are all of flows, to -1, if of balances."""
    words = [*sheet.words.values(), *[in_english(words) for words, _ in sheet.captions[:2]]]
    leanings = [lean for lean in map(leaning, words) if lean]
    return sum(leanings) / (len(leanings) + 1)


def judge_columns(clues: dict[int, Clue], sheet: Sheet, lean: float, calendar: Calendar) -> None:
    """Say in each column's clue whether it accrues. Flows at four quarters' ends are quarterly."""
    undecided = {
        column: clue
        for column, clue in clues.items()
        if clue.months is None and clue.accrues is None and clue is not NO_PERIOD
    }
    ends = {clue.day.month - (clue.day.day < 15) for clue in undecided.values() if clue.day.day}
    is_quarterly = lean > 0 and len(ends) == QUARTERS and len({month % 3 for month in ends}) == 1
    # An interim report compares its balances with the last year's end, and never its flows.
    days = {clue.day.whole() for clue in undecided.values()}
    are_balances = len(days - {None}) == 2 and days == {calendar.period, calendar.year_end}
    subjects: dict[int, str] = {}
    years: dict[str, set[int]] = defaultdict(set)
    for column, clue in undecided.items():
        words = [text for text in sheet.headers[column] if read_when(text) is NEVER]
        subjects[column] = in_english(" ".join(words))
        years[subjects[column]].add(clue.year or clue.day.year)
    for column, clue in undecided.items():
        own = lean + leaning(subjects[column]) + BY_BARE_DATE * bool(clue.day.month)
        own += BY_YEARS.get(len(years[subjects[column]] - {0}), 0) * calendar.annual
        if are_balances or (is_quarterly and clue.day.day):
            clues[column] = clue._replace(months=0 if are_balances else 3)
        elif abs(own) >= LEAST_LEANING:
            clues[column] = clue._replace(accrues=own > 0)

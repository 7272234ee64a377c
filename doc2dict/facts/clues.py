"""What one header or one row label says of its figures' period, which may be only a part of it."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from doc2dict.facts.fact import Place
from doc2dict.lexicon.dates import NEVER, Day, When, read_when
from doc2dict.lexicon.languages import wording
from doc2dict.lexicon.translation import in_english
from doc2dict.lexicon.units import is_units

OPENING, CLOSING, BALANCE = wording("opening"), wording("closing"), wording("balance")
COMPARISON, ELSEWHEN = wording("comparison"), wording("elsewhen")
CURRENT, PRIOR = wording("current_period"), wording("prior_period")
MOST_OTHER_LETTERS = 14  # in a label that is there to name a period, such as "2024 activity"


class Clue(NamedTuple):
    day: Day = Day()
    year: int = 0  # a fiscal year's name
    months: int | None = None
    closes: int = 0  # the month of the fiscal year that ends a named quarter or half
    edge: str = ""  # "opening" or "closing", for the balance at one end of a period
    accrues: bool | None = None  # whether the words are of flows, as opposed to balances
    places: tuple[Place, ...] = ()

    @property
    def is_dated(self) -> bool:
        return bool(self.year or self.day.year)

    @property
    def is_balance(self) -> bool:
        if self.edge:
            return self is not NO_PERIOD
        return not self.months if self.day.day else self.months == 0 and self.year > 0


NO_CLUE = Clue()
NO_PERIOD = Clue(edge="none")  # of a column that compares periods, or adds up several


def _clue(when: When, words: str) -> Clue:
    edge = ""
    if "end" in words or "ning" in words or "clos" in words or "start" in words:
        edge = "opening" if OPENING.search(words) else "closing" if CLOSING.search(words) else ""
    if when is NEVER:
        return Clue(edge=edge) if edge else NO_CLUE
    day = when.days[-1] if when.days else Day()
    year = when.years[-1] if when.years else 0
    months = when.lengths[-1] if when.lengths else None
    if not day.month:
        return Clue(day, year, months, when.closes, edge)
    return Clue(day._replace(year=day.year or year), 0, 0 if edge else months, when.closes)


@lru_cache(maxsize=4096)
def header_clue(path: tuple[str, ...]) -> Clue:
    """Where stacked headers name several times, the lowest is the column's own."""
    if len(path) > 1 and is_units(path[-1]):
        return header_clue(path[:-1])
    if not path:
        return NO_CLUE
    text = in_english(" | ".join(path))
    when, lowest = read_when(text), read_when(path[-1])
    if when.doubtful or ELSEWHEN.search(text):
        return NO_PERIOD
    if len(set(when.years)) > 1 and len(set(lowest.years)) != 1:
        return NO_PERIOD
    if len(set(when.days)) > 1 and len(set(lowest.days)) != 1:
        return NO_PERIOD
    if when.times > 1 and COMPARISON.search(text):
        return NO_PERIOD
    clue = _clue(when, in_english(path[-1]))
    return clue._replace(accrues=True) if clue.day.month and "period end" in text else clue


@lru_cache(maxsize=4096)
def label_clue(label: str) -> Clue:
    """A label's date is its row's only if it is there to give it: not "Notes issued 2019"."""
    words, when = in_english(label), read_when(label)
    clue = _clue(when, words)
    if when is NEVER or clue.edge:
        return clue
    if when.times > 1 or when.doubtful:
        return NO_CLUE
    before = words[: when.start].rstrip()
    rest = before + words[when.end :].partition("(")[0]
    if not any(map(str.isalnum, rest)):
        return clue
    if ";" in rest or "$" in rest or "%" in rest:
        return NO_CLUE
    is_brief = sum(map(str.isalpha, rest)) <= MOST_OTHER_LETTERS
    if clue.months is not None:
        return clue if clue.day.month or clue.year or is_brief else NO_CLUE
    if clue.day.month and (BALANCE.search(words) or before.endswith((",", "-", "–", "—"))):
        return clue._replace(months=0)
    if words.startswith("balance"):
        return clue._replace(months=0)
    return clue if (clue.year or clue.day.whole()) and is_brief and not before else NO_CLUE


def over(near: Clue, far: Clue) -> Clue:
    """Fill in one clue from another."""
    if near is NO_CLUE or far is NO_CLUE:
        return far if near is NO_CLUE else near
    if near is NO_PERIOD or far is NO_PERIOD:
        return near if near.day.year else NO_PERIOD
    day = near.day
    if not day.month and not near.closes:
        day = far.day._replace(year=near.year) if near.year and far.day.month else far.day
    return Clue(
        day,
        0 if day.year else near.year or far.year or far.day.year,
        far.months if near.months is None else near.months,
        near.closes or far.closes,
        near.edge or far.edge,
        far.accrues if near.accrues is None else near.accrues,
        near.places + far.places,
    )

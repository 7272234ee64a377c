"""Settle the figures of the primary statements against each other, and name the standard lines."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from doc2dict.facts.fact import Fact, Facts, Place
from doc2dict.facts.ledger import Entry, Ledger, Span
from doc2dict.facts.measures import Measure, scaled
from doc2dict.facts.standard_lines import Line, Lines, per_share_rows, standard_lines
from doc2dict.lexicon.languages import read_toml, wording
from doc2dict.lexicon.money import SHARED, currency_of
from doc2dict.lexicon.translation import in_english

MINOR_UNIT = wording("minor_unit")
IN_THOUSANDTHS = read_toml("money.toml")["in_thousandths"].split()
SIGNS = dict.fromkeys(("cost_of_revenue", "current_liabilities", "total_liabilities"), 1)
SIGNS |= {"capital_expenditure": -1, "dividends_paid": -1}
NEAR_ENOUGH = 0.03  # of earnings per share to profit over shares, which have their adjustments
LEAST_WHOLE = 1e7  # so large a figure, of shares or of money, is seldom in thousands
Value = TypeVar("Value")
ShareCounts = Callable[[], Iterable[dict[Place, float]]]


def settle(
    ledgers: list[Ledger], repeats: dict[Entry, list[Entry]], share_counts: ShareCounts
) -> Facts:
    """Correct the facts of the statements' entries, and return those of the standard lines."""
    lines = {ledger: standard_lines(ledger) for ledger in ledgers}
    _share_measures(ledgers, repeats)
    standard: dict[tuple[str, Span], Fact] = {}
    for ledger, own in lines.items():
        per_share = per_share_rows(ledger.rows) if ledger.kind == "income" else {}
        is_minor = _check_earnings(own, share_counts)
        named = {line.row for line in own.values()}
        said = ""  # of the amounts per share so far
        for row in ledger.rows:
            said = " ".join([said, *[one.text for one in [*row.headings, row]]])
            # "Cents" may have been joined to the figures of the row above them.
            said = said if row in per_share else row.entries[-1].fact.text
            is_sure = row in named or ledger.is_in_order  # then the first reading may be misled
            for entry in row.entries:
                _date(entry, ledger.kind, row in named)
                if row in per_share and "shares" in per_share[row]:
                    _as_shares(entry)
                elif row in per_share:
                    _as_per_share(entry, is_minor or _names_minor(said), currency_of(said))
                elif entry in row.figures.values() and (is_sure or entry.fact.value is None):
                    _as_money(entry)
        for name, line in own.items():
            for span in [span for span in line.row.figures if (name, span) not in standard]:
                standard[name, span] = _standard(name, line, span, repeats)
    return Facts(fact for fact in standard.values() if fact.unit != "%")


def _share_measures(ledgers: list[Ledger], repeats: dict[Entry, list[Entry]]) -> None:
    """Statements that print the same figures have the same currency and scale.

    One that names none takes that of the others. If they conflict, two outvote one.
    """
    chosen = [[one for row in ledger.rows for one in row.figures.values()] for ledger in ledgers]
    is_scaled = any(one.money.power for own in chosen for one in own)
    # Small figures with no currency, or beside a scaled statement, have likely lost their units.
    for own in chosen:
        is_bare = all(abs(one.number) < LEAST_WHOLE and one.money[1:] == (0, ()) for one in own)
        for entry in [one for one in own if is_bare and (is_scaled or not one.money.unit)]:
            entry.money = Measure(entry.money.unit, None)
    chosen = [own for own in chosen if any(map(repeats.get, own))]
    usual = list(map(_latest_measure, chosen))
    unit = _agreed([money.unit for money in usual if money.unit])
    stated = [money for money in usual if money.places and money.power is not None]
    power = _agreed([money.power for money in stated or usual if money.power is not None])
    places = next((money.places for money in stated if money.power == power), ())
    # A column in other units, as last year's may be, keeps them unless it has such a figure.
    for own, money in zip(chosen, usual, strict=True):
        powers = {one: [other.money.power for other in repeats.get(one, ())] for one in own}
        tied = {one.column for one in own if one.money == money or power in powers[one]}
        for entry in [one for one in own if one.column in tied and one.money[:2] != (unit, power)]:
            was, entry.money = entry.money, Measure(unit, power, places)
            if (entry.fact.unit, entry.fact.value) == (was.unit, scaled(entry.number, was.power)):
                _as_money(entry)


def _latest_measure(entries: list[Entry]) -> Measure:
    """Earlier years may be in other units, so statements are compared by their latest."""
    end = max([str(one.span[0]) for one in entries])
    return Counter(one.money for one in entries if str(one.span[0]) == end).most_common(1)[0][0]


def _agreed(votes: list[Value]) -> Value | None:
    return next((one for one in votes if votes.count(one) * 2 > len(votes)), None)


def _check_earnings(lines: Lines, share_counts: ShareCounts) -> bool:
    """Hold earnings per share against profit over shares. Return whether they are in cents.

    Shares may be in thousands or millions, so the check leaves a factor of 1,000 open.
    """
    if "net_income" not in lines or "eps_basic" not in lines:
        return False
    profit, earnings = lines["net_income"], lines["eps_basic"]
    spans = [at for at in profit.row.figures if profit.row.number(at) * earnings.row.number(at)]
    pairs = [(profit.row.figures[span], earnings.row.figures[span]) for span in spans]
    if pairs and all(profit.sign * a.number * earnings.sign * b.number < 0 for a, b in pairs):
        for name in lines.keys() & {"eps_basic", "eps_diluted"}:  # a loss without its minus
            lines[name] = lines[name]._replace(sign=-lines[name].sign)
    # One number may fit by chance, so a row of them has to fit every period.
    for row in share_counts() if len(pairs) > 1 else ():
        fitting = [_fitting(total, each, row) for total, each in pairs]
        if all(fitting) and len(powers := {found[0][0] for found in fitting}) == 1:
            for (total, each), found in zip(pairs, fitting, strict=True):
                each.fact = each.fact._replace(confirmed_by=(total.place, found[0][1]))
            return powers == {1}
    return False


def _fitting(profit: Entry, each: Entry, counts: dict[Place, float]) -> list[tuple[int, Place]]:
    """Return the counts of shares that fit, each with 1 if it makes the earnings cents, or 0."""
    found = []
    for place, count in counts.items():
        power = math.log10(abs(profit.number / count / each.number)) + (profit.money.power or 0)
        if abs(10 ** (power - round(power)) - 1) <= NEAR_ENOUGH and round(power) % 3 < 2:
            found.append((round(power) % 3, place))
    return found


def _names_minor(text: str) -> bool:
    return MINOR_UNIT.search(in_english(text)) is not None


def _date(entry: Entry, kind: str, is_named: bool) -> None:
    """Other rows keep a period of their own, as the opening balance of cash does."""
    fact, (end, months) = entry.fact, entry.span
    if fact.concept is None and (is_named or kind != "cash_flow" or fact.months != 0) and end:
        entry.fact = fact._replace(end=end, months=months)


def _as_money(entry: Entry) -> None:
    if entry.fact.concept is None:
        unit, power, places = entry.money
        value = scaled(entry.number, power)
        entry.fact = entry.fact._replace(value=value, unit=unit, scale_from=places)


def _as_shares(entry: Entry) -> None:
    if entry.fact.concept is None and entry.fact.unit not in ("shares", "%"):
        is_whole = not entry.money.power or abs(entry.number) >= LEAST_WHOLE
        entry.fact = entry.fact._replace(value=entry.number if is_whole else None, unit="shares")


def _as_per_share(entry: Entry, is_minor: bool, named: str) -> None:
    fact, currency = entry.fact, named if named and named not in SHARED else entry.money.unit
    if fact.concept is None and (fact.unit != "%" or "%" not in fact.text):
        is_minor = is_minor or _names_minor(" ".join([*fact.headers, fact.text]))
        power = -is_minor * (3 if currency in IN_THOUSANDTHS else 2)
        value, unit = scaled(entry.number, power), currency and f"{currency}/share"
        entry.fact = fact._replace(value=value, unit=unit, scale_from=())


def _standard(name: str, line: Line, span: Span, repeats: dict[Entry, list[Entry]]) -> Fact:
    """The entry keeps its printed sign, and the standard line gets that of its meaning."""
    entry = line.row.figures[span]
    others = [row.figures[span] for row in line.checked_by if span in row.figures]
    places = [*entry.fact.confirmed_by, *[one.place for one in others + repeats.get(entry, [])]]
    fact = entry.fact._replace(standardized_label=name, confirmed_by=tuple(dict.fromkeys(places)))
    if entry.fact.standardized_label is None:
        entry.fact = fact
    if not fact.value:
        return fact
    sign = SIGNS.get(name)
    return fact._replace(value=sign * abs(fact.value) if sign else line.sign * fact.value)

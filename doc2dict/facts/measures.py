"""Give each figure of a table its unit and its scale, from the nearest words that speak of them."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from doc2dict.facts.fact import Place
from doc2dict.facts.habits import Habits
from doc2dict.facts.kinds import PRICES, Kinds
from doc2dict.facts.sheet import Sheet
from doc2dict.lexicon.money import SHARED, currency_of, units_of
from doc2dict.lexicon.units import UNSTATED, Units, is_units, power_after

# Words about a whole table are not meant of a figure that they would make absurd.
MOST_SHARES = 5e10
MOST_MONEY = 2e13  # in dollars, euros or pounds
WHOLE_COUNT = 1e6  # so many of anything have no scale
WHOLE_SHARES = 100_000  # where only money has a scale, so many shares are not in thousands


class Stated(NamedTuple):
    """Units, and where they are printed."""

    units: Units = UNSTATED
    places: tuple[Place, ...] = ()

    def over(self, far: Stated) -> Stated:
        """Fill in what these leave open from others."""
        one, other = self.units, far.units
        is_vague = not one.currency or other.currency in SHARED.get(one.currency, ())
        units = Units(
            other.money if one.money is None else one.money,
            other.shares if one.shares is None else one.shares,
            one.other,
            other.currency if is_vague else one.currency,
            one.percent,
            one.but_per_share or other.but_per_share,
        )
        has_scale = one.money is not None or one.shares or one.other
        return Stated(units, self.places if has_scale else far.places)


class Measure(NamedTuple):
    unit: str | None
    power: int | None
    places: tuple[Place, ...] = ()


PERCENTAGE, PLAIN, UNKNOWN = Measure("%", 0), Measure(None, 0), Measure(None, None)


class Measuring:
    """The measures of one part of a table."""

    def __init__(self, sheet: Sheet, stated: Stated, habits: Habits) -> None:
        self.sheet, self.stated, self.habits = sheet, stated, habits
        self.among_scaled = habits.scales or sheet.block.page in habits.scaled_sheets
        self.kinds = Kinds(sheet)
        self.kinds_of = {column: self.kinds.of_column(column) for column in sheet.columns}
        # The sign of a price per share says nothing of the counts around it.
        self.signs: dict[tuple[int | None, bool], set[str]] = defaultdict(set)
        for column, figures in sheet.columns.items():
            for (_, _, amount, _), kind in zip(figures, self.kinds_of[column], strict=True):
                if sign := amount.signs.currency:
                    for is_price in {True, kind in PRICES}:
                        self.signs[column, is_price].add(sign)
                        self.signs[None, is_price].add(sign)
        self.rows = self._row_units()
        # Rows that have a scale of their own and no sign count things: "Connections ('000)".
        priced = {self.rows.get(row) for row in self.kinds.priced}
        own = {one for one in self.rows.values() if one.units.other and not one.units.currency}
        self.counting = own - priced if stated.units.money else set()

    def _usual_sign(self, column: int, is_price: bool) -> str:
        """The one currency sign of a column, or else of the table."""
        signs = self.signs[column, is_price] or self.signs[None, is_price]
        return min(signs) if len(signs) == 1 else ""

    def _row_units(self) -> dict[int, Stated]:
        """A group's units hold for its rows, and a row of units until the next."""
        found: dict[int, Stated] = {}
        above: Stated | None = None
        lasting = False
        for row, label in self.sheet.labels.items():
            units = units_of(label)
            if label == "MULTIPLIER" and row in self.sheet.filled:  # of a financial data schedule
                power = len(str(self.sheet.filled[row].size)) - 1
                above = Stated(Units(power, but_per_share=True), (Place(self.sheet.id, row, 0),))
                found[row], lasting = Stated(Units(0)), True
                continue
            own = None if units is UNSTATED else Stated(units, (Place(self.sheet.id, row, 0),))
            if row not in self.sheet.filled:
                if own or not lasting:
                    above, lasting = own, own is not None and is_units(label)
            elif stated := own or above:
                found[row] = stated
        return found

    def _column_units(self, column: int) -> Stated:
        """The lowest header counts first. Chile's "M$" is thousands, as its captions say."""
        stated = self.stated
        for text, place in self.sheet.header_cells(column):
            is_chilean = stated.units.money == 3 and text.endswith(("M$", "MUS$"))
            is_other = currency_of(text) not in ("", stated.units.currency)  # a caption names two
            if (is_other or text not in self.sheet.grid.preamble) and not is_chilean:
                units = self.habits.units(text)
                stated = stated if units is UNSTATED else Stated(units, (place,)).over(stated)
        return stated

    def of_money(self, column: int) -> Measure:
        """Return the measure of a column's sums of money."""
        sign = self._usual_sign(column, False)
        return self._measure("money", sign, "", self._column_units(column))

    def of_column(self, column: int) -> list[Measure]:
        """Return the measure of each figure in a column."""
        figures = self.sheet.columns[column]
        stated = self._column_units(column)
        of_sums, of_prices = self._usual_sign(column, False), self._usual_sign(column, True)
        known: dict[tuple[object, ...], Measure] = {}
        measures = []
        for (row, _, amount, value), kind in zip(figures, self.kinds_of[column], strict=True):
            sign = amount.signs.currency or (of_prices if kind in PRICES else of_sums)
            word, near = amount.signs.unit, self.rows.get(row)
            if kind == "fraction" and units_of(self.sheet.labels.get(row, "")).money:
                kind = "money"  # its own row says "in billions"
            measure = known.get(key := (kind, sign, word, near))
            if measure is None:
                said = near.over(stated) if near else stated
                kind = "count" if kind == "money" and near in self.counting else kind
                measure = known[key] = self._measure(kind, sign, word, said)
            if value and (kind == "shares" or abs(value) >= 1e6):
                measure = _plausible(measure, abs(value))
            measures.append(measure)
        return measures

    def _measure(self, kind: str, sign: str, word: str, stated: Stated) -> Measure:
        units, places = stated
        currency = self._currency(sign, units.currency)
        if kind == "percent" or (units.percent and not sign and not word):
            return PERCENTAGE
        if word == "¢":
            return Measure(self._currency("$", units.currency), -2)
        if word == "shares":
            return Measure("shares", 0)
        if word:  # such as "$1.2 billion" or "5 years"
            is_priced = kind == "money"
            return Measure(currency if is_priced else None, power_after(word, is_priced))
        if kind == "per_share":
            return Measure(currency and f"{currency}/share", 0)
        if kind == "shares":
            if units.shares is None:
                return Measure("shares", None if units.money else 0)
            return Measure("shares", units.shares, places)
        if kind in ("count", "per_other", "unknown"):
            if units.other and places != self.stated.places:
                return Measure(None, units.other, places)
            in_doubt = kind != "count" and (units.money or units.shares)
            return UNKNOWN if units.other or in_doubt else PLAIN
        return self._money(kind, sign, currency, stated)

    def _money(self, kind: str, sign: str, currency: str | None, stated: Stated) -> Measure:
        units, places = stated
        if kind == "fraction" and (units.money or self.among_scaled):
            is_per_share = units.but_per_share and sign
            return Measure(currency and f"{currency}/share", 0) if is_per_share else UNKNOWN
        if units.money is not None:
            return Measure(currency, units.money, places)
        if not sign and (units.shares or units.other):
            return Measure("shares" if units.shares else None, units.shares or units.other, places)
        in_doubt = self.among_scaled and not self.kinds.in_cents
        return Measure(currency, None if in_doubt else 0)

    def _currency(self, sign: str, named: str) -> str | None:
        return self.habits.currency(named if not sign or named in SHARED.get(sign, ()) else sign)


def scaled(value: int | float, power: int | None) -> int | float | None:
    if not power:
        return None if power is None and value else value
    if power < 0:
        return round(value * 10.0**power, 12)
    product: int | float = value * 10**power
    return round(product) if abs(product - round(product)) < 1e-3 else product


def _plausible(measure: Measure, size: float) -> Measure:
    whole = size * 10 ** (measure.power or 0)
    if measure.unit == "shares":
        if whole > MOST_SHARES or (measure.power is None and size >= WHOLE_SHARES):
            return Measure("shares", 0)
    elif measure == UNKNOWN and size >= WHOLE_COUNT:
        return PLAIN
    elif measure.unit in ("USD", "EUR", "GBP") and whole > MOST_MONEY:
        return Measure(measure.unit, None)
    return measure

"""Tell what each figure of a table measures, and so which scale it takes.

"In millions" is said of a whole table and meant of its money. Percentages, amounts per share,
shares and counts stand among the money, and are told by their signs, their headers and their rows.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from doc2dict.facts.fact import Place
from doc2dict.facts.sheet import Sheet
from doc2dict.grids.values import Figure
from doc2dict.lexicon.languages import SCALES, accounts, any_of
from doc2dict.lexicon.units import UNSTATED, Units, is_units, read_units

PER_SHARE, MONEY, PERCENT, RATE, COUNT, SHARE_ROW, SHARE_COLUMN = (
    any_of(accounts()[key])
    for key in ("per_share", "money", "percent", "rate", "count", "share_row", "share_column")
)
MOST_SHARES = 5e10  # more than any company has: a figure that would pass it is not scaled
MOST_MONEY = 2e13  # in dollars, euros or pounds
WHOLE_SHARES = 100_000  # where only money has a scale, so many shares are not in thousands
CENTS = 2  # decimals


class Stated(NamedTuple):
    units: Units = UNSTATED
    places: tuple[Place, ...] = ()


class Habits(NamedTuple):
    """What holds for a document as a whole."""

    dollar: str | None  # what its "$" stands for
    yen: str | None
    scales: bool  # most of its tables of money are scaled, so one that names no scale is in doubt


class Measure(NamedTuple):
    unit: str | None
    power: int | None
    places: tuple[Place, ...] = ()


PERCENTAGE, PLAIN, UNKNOWN = Measure("%", 0), Measure(None, 0), Measure(None, None)


@lru_cache(maxsize=4096)
def _column_kind(path: tuple[str, ...]) -> str:
    """The lowest header that says anything counts. Stacked words may be one name."""
    for words in [*[text.lower() for text in reversed(path)], " ".join(path).lower()]:
        if is_units(words):
            words = words.partition("except")[0] if "per" in words else words
            if "shares" in words and "dollars" in words:
                continue
        words = words.partition("except")[0]
        if "%" in words.replace("% ", "", words[:1].isdigit()) or PERCENT.search(words):
            return "percent"
        if PER_SHARE.search(words) and "aggregate" not in words and "total" not in words:
            return "per_share"
        if MONEY.search(words) or words == "$":
            return "money"
        if SHARE_COLUMN.search(words):
            return "shares"
        if (
            COUNT.search(words)
            and "ended" not in words
            and "than" not in words
            and not any(map(str.isdigit, words))
            and words not in ("years", "fiscal years")
        ):
            return "count"
    return ""


@lru_cache(maxsize=8192)
def _row_kind(words: str) -> str:
    words = words.partition("except")[0]
    if (
        "share" in words or "dilut" in words or "denom" in words or "conver" in words
    ) and SHARE_ROW.search(words):
        return (
            "per_share"
            if "per share" in words and "shares" not in words and "denominator" not in words
            else "shares"
        )
    if (
        "per" in words or "eps" in words or "price" in words or "fair" in words
    ) and PER_SHARE.search(words):
        return "per_share"
    if (
        "(%)" in words
        or words.startswith("%")
        or words.endswith(" %")
        or " % " in words
        or ("percent" in words and PERCENT.search(words))
    ):
        return "percent"
    return "count" if COUNT.search(words) and not any(map(str.isdigit, words)) else ""


def _decimals(digits: str) -> int:
    _, point, fraction = digits.rpartition(".")
    return len(fraction) if point else 0


class Measuring:
    """The measures of one part of a table."""

    def __init__(self, sheet: Sheet, stated: Stated, habits: Habits) -> None:
        self.sheet, self.stated, self.habits = sheet, stated, habits
        figures = [figure for own in sheet.columns.values() for figure in own]
        self.currencies = {figure[2].signs.currency for figure in figures} - {""}
        self.priced = {figure[0] for figure in figures if figure[2].signs.currency}
        sums = [figure[2].digits for figure in figures if figure[3] and not figure[2].signs.unit]
        # Money is given in cents, or else cents set an amount per share apart.
        self.in_cents = sum([_decimals(digits) >= CENTS for digits in sums]) * 10 > len(sums) * 8
        self.kinds = {column: self._kind_of_column(column) for column in sheet.columns}
        self.rated = {
            figure[0]
            for column, own in sheet.columns.items()
            if self.kinds[column] != "percent"
            for figure in own
            if figure[2].signs.unit == "%"
        }
        self.row_kinds: dict[int, str] = {}
        self.row_units: dict[int, Stated] = {}
        self._read_rows()
        self.known: dict[tuple[object, ...], Measure] = {}

    def _kind_of_column(self, column: int) -> str:
        signs = [figure[2].signs for figure in self.sheet.columns[column]]
        kind = _column_kind(self.sheet.headers[column])
        if any(one.currency for one in signs):
            return kind if kind in ("per_share", "money") else ""
        rates = sum([one.unit == "%" for one in signs])
        if rates and (
            rates == len(signs)
            or (
                signs[0].unit == "%"
                and (signs[-1].unit == "%" or self.currencies or rates == 1)
                and not any("," in figure[2].digits for figure in self.sheet.columns[column])
            )
        ):
            return "percent"
        return "" if rates and kind != "percent" else kind

    def _read_rows(self) -> None:
        """A group's label, or a row of units, holds for the rows under it."""
        sheet = self.sheet
        below = Stated()
        corner = _column_kind(sheet.headers[0]) if 0 not in sheet.columns else ""
        before = ""
        for row, label in sheet.own_labels.items():
            units = read_units(label)
            own = Stated() if units is UNSTATED else Stated(units, (Place(sheet.id, row, 0),))
            if row not in sheet.filled:
                if units is not UNSTATED or not (
                    below.places and is_units(sheet.own_labels[below.places[0].row or 0])
                ):
                    below = own
                before = ""
                continue
            if own.places or below.places:
                self.row_units[row] = own if own.places else below
            kind = "percent" if units.percent else _row_kind(sheet.words[row])
            if not kind or (kind == "per_share" and before == "shares" and row not in self.priced):
                groups = [_row_kind(group.lower()) for group in sheet.labels[row][-2::-1]]
                inherited = next(filter(None, groups), "")
                if before == "shares" and row not in self.priced:
                    inherited = "shares"
                kind = inherited or kind or (corner if corner in ("per_share", "shares") else "")
            if row in self.priced and kind != "per_share":
                kind = ""
            self.row_kinds[row] = before = kind

    def of_column(self, column: int) -> list[Measure]:
        """Return the measure of each figure in a column."""
        sheet = self.sheet
        stated = self._column_units(column)
        figures = sheet.columns[column]
        own = {figure[2].signs.currency for figure in figures} - {""} or self.currencies
        currency = next(iter(own)) if len(own) == 1 else ""
        measures = []
        above = ""  # the kind of the last figure with a sign
        for figure in figures:
            row, _, amount, value = figure
            signs = amount.signs
            kind = self._kind(figure, self.kinds[column], above)
            if signs.currency or signs.unit:
                above = kind
            if kind == "percent":
                measures.append(PERCENTAGE)
                continue
            key = kind, signs.currency or currency, signs.unit, self.row_units.get(row), stated
            measure = self.known.get(key)
            if measure is None:
                measure = self.known[key] = self._measure(*key)
            measures.append(
                measure
                if not value or (kind != "shares" and abs(value) < 1e6)
                else _plausible(measure, kind, abs(value))
            )
        return measures

    def _column_units(self, column: int) -> Stated:
        block, part = self.sheet.head
        assert block.table is not None
        for row in reversed(part.headers):
            units = read_units(block.table.data[row][column])
            if units is not UNSTATED and not units.percent:
                return _over(Stated(units, (Place(block.id, row, column),)), self.stated)
        return self.stated

    def _kind(self, figure: Figure, column: str, above: str) -> str:
        row, _, amount, _ = figure
        signs = amount.signs
        if signs.unit:
            return (
                "percent"
                if signs.unit == "%"
                else "money"
                if signs.currency or signs.unit == "¢"
                else "count"
            )
        if column and column != "money" and not (signs.currency and column != "per_share"):
            return column
        kind = self.row_kinds.get(row, "")
        decimals = _decimals(amount.digits) if "." in amount.digits else 0
        if kind == "per_share":
            if decimals >= CENTS or (not amount.digits and above == "per_share"):
                return kind
            kind = ""
        if not signs.currency:
            if row in self.rated and row not in self.priced:
                return "percent"
            if kind and column != "money":
                return kind
            if above == "percent" and decimals and row not in self.priced:
                return "percent"
        if decimals >= CENTS and not self.in_cents:
            return "per_share" if above == "per_share" else "fraction"
        return "money"

    def _measure(
        self, kind: str, sign: str, word: str, row: Stated | None, column: Stated
    ) -> Measure:
        units, places = column if row is None else _over(row, column)
        currency = self._currency(sign, units.currency)
        if word:
            if word == "¢":
                return Measure(self.habits.dollar, -2)
            return Measure(
                currency if kind == "money" else None,
                SCALES.get(word.rstrip("."), 0 if len(word) > 1 or word == "x" else None),
            )
        if kind == "per_share":
            return Measure(f"{currency or self.habits.dollar}/share" if currency else None, 0)
        if kind == "shares":
            if units.shares is None:
                return Measure("shares", None if units.money else 0)
            return Measure("shares", units.shares, places)
        if kind == "count":
            own = (row is not None and row.units.other) or (
                column is not self.stated and column.units.other
            )
            return (
                Measure(None, units.other, places) if own else PLAIN if not units.other else UNKNOWN
            )
        if units.percent and not sign:
            return PERCENTAGE
        if kind == "fraction" and units.money:
            return UNKNOWN
        if units.money is not None:
            return Measure(currency, units.money, places)
        if not sign and (units.shares or units.other):
            return Measure("shares" if units.shares else None, units.shares or units.other, places)
        return Measure(
            currency,
            None if self.habits.scales and kind == "money" and not self.in_cents and sign else 0,
        )

    def _currency(self, sign: str, named: str) -> str | None:
        if sign in ("", "$", "¥") and named:
            fits = (
                not sign or named.endswith("D") or named == "MXN"
                if sign != "¥"
                else named in ("JPY", "CNY")
            )
            sign = named if fits else sign
        return (
            self.habits.dollar if sign == "$" else self.habits.yen if sign == "¥" else sign or None
        )


def _over(near: Stated, far: Stated) -> Stated:
    one, other = near.units, far.units
    money, shares, rest = [
        far_ if own is None else own for own, far_ in zip(one[:3], other[:3], strict=True)
    ]
    places = near.places if one[:3] != UNSTATED[:3] else far.places
    return Stated(Units(money, shares, rest, one.currency or other.currency, one.percent), places)


def _plausible(measure: Measure, kind: str, size: float) -> Measure:
    """Words about a whole table are not meant of a figure that they would make absurd."""
    if kind == "shares":
        if size * 10 ** (measure.power or 0) > MOST_SHARES or (
            measure.power is None and size >= WHOLE_SHARES
        ):
            return Measure("shares", 0)
    elif measure.unit in ("USD", "EUR", "GBP") and size * 10 ** (measure.power or 0) > MOST_MONEY:
        return measure._replace(power=None, places=())
    return measure

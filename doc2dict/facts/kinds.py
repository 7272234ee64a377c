"""Tell what each figure of a table measures.

"In millions" is said of a whole table and meant of its money. Percentages, amounts per share,
shares and counts stand among the money, and are told by their signs, their headers and their rows.
A kind is "money", "percent", "per_share", "shares" or "count"; "per_other" for a price that is not
surely a share's; "fraction" for a figure with cents among sums that have none; or "unknown" for a
row below the last currency sign that is in no sum, and whose words are not those of money.
"""

from __future__ import annotations

import re
from functools import lru_cache

from doc2dict.facts.clues import COMPARISON
from doc2dict.facts.flows import leaning
from doc2dict.facts.sheet import Sheet
from doc2dict.grids.values import Figure
from doc2dict.lexicon.dates import read_when
from doc2dict.lexicon.glossary import UNKNOWN, concepts_of
from doc2dict.lexicon.languages import wording
from doc2dict.lexicon.money import units_of
from doc2dict.lexicon.translation import in_english
from doc2dict.lexicon.units import is_units

PER_SHARE, MONEY, PERCENT = wording("per_share"), wording("money"), wording("percent")
COUNT_ROW, COUNT_COLUMN = wording("count_row"), wording("count_column")
SHARE_ROW, SHARE_COLUMN = wording("share_row"), wording("share_column")
FOR_PER_SHARE, PER_OTHER = wording("for_per_share"), wording("per_other")
QUANTITY = re.compile(r"\([^()]*\d[^()]*\)|\$?\d[\d,.]* ?(?:%|percent|(?:[\w.]+ ){0,2}shares?)")
PRICE = re.compile(r"\$ ?\.?\d(?!.*\bpar\b)")
# Most labels have none of these, and so match none of the wordings.
HINTS = re.compile(
    r"[%(]|share|dilut|denom|conver|per|eps|price|fair|num|no\.|year|month|day|life|head|employ"
    r"|ratio|point|squ|in |of [tbog]|stores|restau|subscr|units|users|custom|staff|rate|^ro|arp|/"
)
PRICES = ("per_share", "per_other")
CENTS = 2  # decimals
MOST_PER_SHARE = 1000  # of a figure without cents
MOST_PERCENT = 100  # of a figure that has no sign, and is a percentage only by its neighbours


@lru_cache(maxsize=4096)
def column_kind(path: tuple[str, ...]) -> str:
    """The lowest header that says anything counts. Stacked words may also be one name."""
    for text in (*reversed(path), " ".join(path)):
        words = QUANTITY.sub("", in_english(text)).partition("except")[0]
        if units_of(text).money:  # "Dollars in millions" is said of its money, not of all of it
            words = "" if is_units(text) else words.partition("(")[0]
        if "%" in words or PERCENT.search(words):
            return "percent"
        if PER_SHARE.search(words) and "aggregate" not in words and "total" not in words:
            return "per_share"
        if PER_OTHER.search(words):
            return "per_other"
        if MONEY.search(words) or words == "$":
            return "money"
        if SHARE_COLUMN.search(words):
            return "shares"
        if COUNT_COLUMN.search(words):
            return "count"
    return ""


@lru_cache(maxsize=8192)
def label_kind(words: str) -> str:
    """A quantity within a label, as in "Dividends ($0.24 per share)", is not its row's."""
    if not HINTS.search(words):
        return ""
    is_priced = PRICE.search(words)
    words = QUANTITY.sub("", words).partition("except")[0].strip()
    per_share = PER_SHARE.search(words)
    if SHARE_ROW.search(words) and (not per_share or "shares" in words or "denominator" in words):
        return "shares"
    if per_share:
        return "" if is_priced or FOR_PER_SHARE.search(words) else "per_share"
    if "%" in words or PERCENT.search(words):
        return "percent"
    if PER_OTHER.search(words) and not is_priced:
        return "per_other"
    return "count" if COUNT_ROW.search(words) else ""


def _speaks_of_money(words: str, path: tuple[str, ...]) -> bool:
    said = in_english(" ".join(path))
    return bool(MONEY.search(said) or leaning(said) or concepts_of(words, "en") - {UNKNOWN})


def _decimals(figure: Figure) -> int:
    if not isinstance(figure[3], float):
        return 0
    digits = figure[2].digits
    return len(digits) - 1 - max(digits.rfind("."), digits.rfind(","))


def _may_be_rate(figure: Figure) -> bool:
    return not figure[3] or (abs(figure[3]) <= MOST_PERCENT and _decimals(figure) > 0)


class Kinds:
    """The kinds of the figures in one part of a table."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.priced = sheet, sheet.priced
        self.signed = {cell.first for _, cell, amount, _ in sheet.figures if amount.signs.currency}
        self.columns = {column: self._of_whole_column(column) for column in sheet.columns}
        mixed = [one for one in sheet.figures if self.columns[one[1].first] in ("", "money")]
        own = {column for column in sheet.columns if self._has_own_rates(column)}
        rates = [(row, cell.first) for row, cell, amount, _ in mixed if amount.signs.unit == "%"]
        self.rated = {row for row, column in rates if column not in own} - self.priced
        decimals = [_decimals(one) for one in mixed if one[3] and one[0] not in self.rated]
        self.in_cents = sum([count >= CENTS for count in decimals]) * 10 > len(decimals) * 8
        self.rows = self._of_rows(mixed)

    def _of_whole_column(self, column: int) -> str:
        figures = self.sheet.columns[column]
        kind = column_kind(self.sheet.headers[column])
        if column in self.signed:
            lowest = column_kind(self.sheet.headers[column][-1:])
            is_named = lowest == kind or any(map(_decimals, figures))
            return kind if kind == "money" or (kind in PRICES and is_named) else ""
        rated = [amount.signs.unit == "%" for _, _, amount, _ in figures]
        if not any(rated) and not kind and self._is_second_change(column):
            return "per_other"
        if not any(rated) or kind == "percent":
            return kind
        # Typesetters print the sign only in the first row, and in totals.
        is_small = all(abs(value or 0) < 10 * MOST_PERCENT for _, _, _, value in figures)
        signed_once = rated[0] and (rated[-1] or sum(rated) == 1 or figures[0][0] in self.priced)
        return "percent" if all(rated) or (signed_once and is_small) else ""

    def _is_second_change(self, column: int) -> bool:
        """Two columns under one "Change" are a sum and, most likely, a percentage."""
        headers = self.sheet.headers
        is_second = column > 1 and headers[column] == headers[column - 1]
        return is_second and self._is_change(column)

    def _has_own_rates(self, column: int) -> bool:
        """A change or a margin beside the figures of a period says nothing of what they measure."""
        headers = self.sheet.headers
        is_dated = any(read_when(" | ".join(path)).times for path in {*headers[1:3]})
        is_beside = is_dated and not read_when(" | ".join(headers[column])).end
        return is_beside or self._is_change(column)

    def _is_change(self, column: int) -> bool:
        return COMPARISON.search(in_english(" ".join(self.sheet.headers[column]))) is not None

    def _of_rows(self, mixed: list[Figure]) -> dict[int, str]:
        """A row without a kind has its group's. Shares and rates run on until a currency sign."""
        sheet = self.sheet
        unlike_rates = {one[0] for one in mixed if self.rated and not _may_be_rate(one)}
        whole_money = all(not _decimals(one) for one in mixed if one[2].signs.currency)
        last_priced = max(self.priced) if len(self.priced) > 1 else -1
        last_rated = max(self.rated, default=-1)
        # Only figures of one kind are added together.
        added = [{total, *dict(terms)} for total, terms in sheet.sums.items() if len(terms) > 1]
        in_sums = {row for rows in added for row in rows}
        in_money = {row for rows in added if rows & self.priced for row in rows}
        in_rates = {row for rows in added if rows & self.rated for row in rows} - in_money
        kinds: dict[int, str] = {}
        before = ""
        for row, words in sheet.words.items():
            if row not in sheet.filled:
                before = ""
                continue
            kind = "percent" if row in self.rated else label_kind(words)
            if before == "shares" and not kind:
                kind = before
            elif before == "percent" and not kind and row not in unlike_rates:
                kind = before if whole_money or row < last_rated else ""
            for group in () if kind else reversed(sheet.paths[row][:-1]):
                kind = kind or label_kind(in_english(group))
            if row in in_rates and row not in self.priced:
                kind = "percent"
            elif (row in in_money and row not in self.rated and kind != "per_share") or (
                kind not in PRICES and row in self.priced
            ):
                kind = ""
            if kind == "shares" and "shares" in self.columns.values():
                kind = ""
            before = kind
            is_stray = row > last_priced >= 0 and row not in in_sums
            if is_stray and not kind and words and not _speaks_of_money(words, sheet.paths[row]):
                kind = "unknown"
            kinds[row] = kind
        return kinds

    def of_column(self, column: int) -> list[str]:
        whole = self.columns[column]
        return [self._of_figure(figure, whole) for figure in self.sheet.columns[column]]

    def _of_figure(self, figure: Figure, column: str) -> str:
        row, cell, amount, value = figure
        signs, size = amount.signs, abs(value or 0)
        if signs.unit == "%":
            return "percent"
        if signs.unit:
            return "money" if signs.currency or signs.unit == "¢" else "count"
        has_cents = _decimals(figure) >= CENTS
        kind = self.rows.get(row, "")
        if column == "per_share" and not has_cents and size >= MOST_PER_SHARE:
            return "per_other"
        if column and column != "money":
            return column
        if kind == "per_share":
            words = self.sheet.words[row]
            if has_cents or not value or (words.endswith("share") and not SHARE_ROW.search(words)):
                return kind
            if column != "money" and label_kind(words) == kind:
                return "per_other"
        elif kind == "percent" and size > MOST_PERCENT and cell.first in self.signed:
            return "money"
        elif kind and (kind == "percent" or column != "money"):
            return kind
        return "fraction" if has_cents and not self.in_cents else "money"

"""What holds for all the money of a document: whose dollars they are, and whether it is scaled."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain

from doc2dict.lexicon.amounts import SIGNS
from doc2dict.lexicon.units import currency_in, read_units
from doc2dict.model.blocks import Block

SHARED_SIGNS = {"$": ("USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN"), "¥": ("JPY", "CNY")}
REPORTED_IN = re.compile(
    r"\b(?:presented|expressed|stated|reported|amounts are) in [^;]{0,40}?(?:ollars|yen|enminbi)"
)
AMERICAN = ("", "en", "en-us")  # the languages in which a bare "$" is the United States'
SIGN = re.compile(f"[{SIGNS}]")
PRICED_ROWS = 8  # at the top of a table, where money shows its sign
FEWEST_SCALED, LEAST_SCALED = 2, 0.25  # in tables, and as a share of those with money


class Habits:
    def __init__(self, blocks: list[Block], form: str, language: str) -> None:
        grids = [block.table for block in blocks if block.table is not None]
        units = [read_units(grid.preamble) for grid in grids]
        scaled = [one for one in units if one.money]
        is_domestic = form.startswith(("10-", "8-K"))
        # If it makes a habit of scaling, a table that names no scale is in doubt. A few scaled
        # tables are a habit in a financial report, but not in a proxy statement.
        priced = sum(bool(SIGN.search("".join(chain(*grid.data[:PRICED_ROWS])))) for grid in grids)
        least = 0 if form.startswith(("10-", "20-F", "40-F")) else priced * LEAST_SCALED
        self.scales = len(scaled) >= max(FEWEST_SCALED, least)

        named = Counter[str]() if is_domestic else _said_to_be_reported(blocks)
        self.signs: dict[str, str] = {}  # what its "$" and its "¥" stand for
        if is_domestic or language.lower() in AMERICAN:
            self.signs["$"] = "USD"
        for sign, codes in SHARED_SIGNS.items():
            votes = Counter({code: named[code] for code in codes if named[code]})
            if not votes:  # one table in another dollar does not speak for those that name none
                votes.update(one.currency for one in units if one.currency in codes)
                votes[self.signs.get(sign, "")] += sum(one.currency in ("", sign) for one in scaled)
            if votes.total():
                self.signs[sign] = votes.most_common(1)[0][0]


def _said_to_be_reported(blocks: list[Block]) -> Counter[str]:
    return Counter(
        currency_in(words)
        for block in blocks
        if "ollars" in block.text or "yen" in block.text or "enminbi" in block.text
        for words in REPORTED_IN.findall(block.text)
    )

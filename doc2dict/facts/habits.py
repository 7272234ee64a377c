"""What holds for all the money of a document: its currency, its decimal mark, and its scale."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from itertools import chain

from doc2dict.lexicon.amounts import SIGNS
from doc2dict.lexicon.money import MONEY, SHARED, currency_of, units_of
from doc2dict.lexicon.units import UNSTATED, Units
from doc2dict.model.blocks import Block

REPORTED_IN = re.compile("|".join(MONEY["reported_in"]))
ROUNDED = re.compile("|".join(MONEY["rounded"]))
ONE_M, CHILEAN = re.compile(r"\bM(?:US)?\$"), re.compile(r"Chile|chilen|[Mm]iles de \w+\W+M")
SIGN = re.compile(f"[{SIGNS}]")
# Only one decimal mark makes sense of these: "1,234,567", "1,234.5" and "12.5", or their mirrors.
BY_POINT = re.compile(r"\d,\d{3}[,.]\d|(?<![\d.])\d+\.\d\d?\)?$", re.MULTILINE)
BY_COMMA = re.compile(r"\d\.\d{3}[.,]\d|(?<![\d,])\d+,\d\d?\)?$", re.MULTILINE)
AMERICAN = ("", "en", "en-us")  # the languages in which a bare "$" is the United States'
OUTVOTING = 3  # times as many of one kind of sign as of any other
PRICED_ROWS = 8  # at the top of a table, where money shows its sign
FEWEST_SCALED, LEAST_SCALED = 2, 0.25  # in tables, and as a share of those with money
LONGEST_MENTION = 60  # characters: a currency in a longer line is seldom the report's
FEWEST_MENTIONS = 2  # of a country


class Habits:
    def __init__(self, blocks: list[Block], form: str, language: str, declared: str) -> None:
        """`language` is that of its statements, and `declared` the one that its file names."""
        self.blocks, self.form, self.language, self.declared = blocks, form, language, declared
        self.grids = [block.table for block in blocks if block.table is not None]
        self.is_domestic = form.startswith(("10-", "8-K"))
        self.known: dict[str, str | None] = {"$": "USD"} if self.is_domestic else {}

    @cached_property
    def scales(self) -> bool:
        """If it makes a habit of scaling, a table that names no scale is in doubt.

        A few scaled tables are a habit in a financial report, but not in a proxy statement.
        """
        scaled = sum(bool(units_of(grid.preamble).money) for grid in self.grids)
        if self.form.startswith(("10-", "20-F", "40-F")):
            return scaled >= FEWEST_SCALED
        lines = chain([one.text for one in self.blocks], [grid.preamble for grid in self.grids])
        if not self.form and (ROUNDED.search(self.text) or any(map(_is_unread, lines))):
            return True
        tops = ["".join(chain(*grid.data[:PRICED_ROWS])) for grid in self.grids]
        return scaled >= max(FEWEST_SCALED, sum(map(bool, map(SIGN.search, tops))) * LEAST_SCALED)

    @cached_property
    def scaled_sheets(self) -> set[int]:
        """The worksheets, as pages, on which the units of one table may be meant of the others."""
        tables = [(one.page, one.table) for one in self.blocks if one.hint == "sheet" and one.table]
        return {page for page, grid in tables if units_of(grid.preamble).money}

    @cached_property
    def decimal_mark(self) -> str:
        """The mark that its tables plainly use, whatever language the file declares, or ""."""
        grids = [] if self.is_domestic else self.grids
        # References to notes, such as "5.1" and "4,5", are not in the last column.
        figures = "\n".join([row[-1] for grid in grids for row in grid.data if row])
        points, commas = len(BY_POINT.findall(figures)), len(BY_COMMA.findall(figures))
        return "," if commas > points * OUTVOTING else "." if points > commas * OUTVOTING else ""

    @property
    def spelling(self) -> str:
        """Its decimal mark if that is plain, or else its language."""
        return self.decimal_mark or (self.declared if self.language == "en" else self.language)

    def units(self, words: str) -> Units:
        """In Chile, "M$" is thousands, and "MM$" millions."""
        units = units_of(words)
        is_spanish = units.money == 6 and self.language == "es" and ONE_M.search(words)
        return units._replace(money=3) if is_spanish and CHILEAN.search(self.text) else units

    @cached_property
    def usual_currency(self) -> str:
        """That of a statement which names none."""
        if self.reported_in or self.is_domestic:
            return _winner(self.reported_in)
        cells = [text for grid in self.grids for row in grid.data for text in row if text[:1] > "9"]
        lines = {text for text in [*self.text.split("\n"), *cells] if len(text) < LONGEST_MENTION}
        return _winner(Counter(filter(None, map(currency_of, lines))))

    @cached_property
    def text(self) -> str:
        headers = [chain(*grid.data[: grid.header_rows]) for grid in self.grids]
        preambles = [grid.preamble for grid in self.grids]
        return "\n".join(chain([block.text for block in self.blocks], preambles, *headers))

    @cached_property
    def reported_in(self) -> Counter[str]:
        """The currencies in which it says that its statements are."""
        said = REPORTED_IN.findall(self.text) if not self.is_domestic else []
        return Counter(filter(None, map(currency_of, said)))

    def currency(self, sign: str) -> str | None:
        """Return the code of a sign. Which dollar or rupee it is, the whole report has to say."""
        if sign not in self.known:
            self.known[sign] = self._which(sign) if sign in SHARED else sign or None
        return self.known[sign]

    def _which(self, sign: str) -> str | None:
        codes = SHARED[sign]
        said = Counter({code: self.reported_in[code] for code in codes})
        cues = {code: MONEY["countries"][code].split(", ") for code in codes}
        mentions = Counter({code: sum(map(self.text.count, cues[code])) for code in codes})
        # One table in another dollar does not speak for those that name none.
        named = Counter(units_of(grid.preamble).currency for grid in self.grids if grid.preamble)
        least = FEWEST_MENTIONS if sign == "$" else 1
        for code in (_winner(said), _winner(named), _winner(mentions, least)):
            if code in codes:
                return code
        is_american = self.language == "en" and self.declared.lower() in AMERICAN
        is_unopposed = mentions.total() - mentions["USD"] < FEWEST_MENTIONS
        return "USD" if sign == "$" and is_american and is_unopposed else None


def _is_unread(text: str) -> bool:
    """Tell a caption such as "(EUR in myriads)", whose other words may be an unknown scale."""
    is_caption = text.startswith("(") and text.endswith(")") and text.count(" ") < 5
    return is_caption and bool(currency_of(text)) and units_of(text) is UNSTATED


def _winner(votes: Counter[str], least: int = 1) -> str:
    """Return the currency that has twice the votes of any other, or ""."""
    (code, most), (_, second) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    return code if most >= max(least, second * 2) else ""

"""Read the printed pages that a pointer or an index names: "3, 23 - 34", "F-1 through F-26"."""

from __future__ import annotations

import re
from typing import NamedTuple

from doc2dict.model.blocks import Block

PAGE = r"(?:([A-Z]{1,2}) ?[-–] ?)?(\d{1,3})\b"
ONE_PAGE = re.compile(PAGE)
RANGE = re.compile(rf"\b{PAGE}(?: ?(?:[-–—]|through|to) ?{PAGE})?")


class Pages(NamedTuple):
    series: str  # "F", or "" for plain numbers
    first: int
    last: int

    def holds(self, block: Block) -> bool:
        series, number = printed_page(block)
        return series == self.series and self.first <= number <= self.last


def printed_page(block: Block) -> tuple[str, int]:
    page = ONE_PAGE.fullmatch(block.printed_page or str(block.page))
    return (page[1] or "", int(page[2])) if page else ("", 0)


def page_ranges(text: str) -> list[Pages]:
    return [
        Pages(series, int(first), int(last or first))
        for series, first, _, last in RANGE.findall(text)
    ]

"""Read the printed pages that a pointer or an index names: "3, 23 - 34", "F-1 through F-26"."""

from __future__ import annotations

import re
from typing import NamedTuple

from doc2dict.model.lines import Line

Folio = tuple[str, int]  # a series such as "F", or "" for plain numbers, and a number

PAGE = r"(?:([A-Z]{1,2}) ?[-–] ?)?(\d{1,3})\b"
ONE_PAGE = re.compile(PAGE)
RANGE = re.compile(rf"\b{PAGE}(?: ?(?:[-–—]|through|to) ?{PAGE})?")


class Pages(NamedTuple):
    first: Folio
    last: Folio

    def holds(self, folio: Folio | None) -> bool:
        return folio is not None and self.first <= folio <= self.last


def read_folio(printed: str) -> Folio | None:
    page = ONE_PAGE.fullmatch(printed)
    return (page[1] or "", int(page[2])) if page else None


def page_ranges(text: str) -> list[Pages]:
    return [
        Pages((series, int(first)), (series, int(last or first)))
        for series, first, _, last in RANGE.findall(text)
    ]


def folios_of(lines: list[Line]) -> dict[int, Folio]:
    """Return each page's printed number. A page that shows none counts on from the one before."""
    folios: dict[int, Folio] = {}
    series, offset = "", 0
    for page, printed in {line.page: line.printed_page for line in lines}.items():
        if folio := read_folio(printed):
            series, offset = folio[0], folio[1] - page
        folios[page] = series, page + offset
    return folios

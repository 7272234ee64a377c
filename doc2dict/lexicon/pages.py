"""Page numbers, as a page prints its own and as a list or a pointer cites them."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from doc2dict.patterns import lazy

Folio = tuple[str, int]  # a series such as "F", or "" for plain numbers, and a number

# A line that is nothing but a page number: "12", "- 12 -", "F-3", "iv", "Page 3 of 9".
PAGE_NUMBER = lazy(
    r"[-–—(\[|] ?(?:\d{1,4}|[ivxl]{1,6}) ?[-–—)\]|]"
    r"|(?:page |p\. ?)?(?:(?:[a-z]|[ivx]{1,4}|\d\d?) ?[-–] ?|[a-z])?(?:\d{1,3}|[ivx]{1,6})\.?"
    r"(?: ?(?:of|/) ?\d{1,4})?|\d{4}",
    re.IGNORECASE,
)
# The forms that are believed beside a rule or a blank row, which may end a page.
BARE_PAGE_NUMBER = lazy(
    r"(?:Page +|[-(] ?)?(?:[A-Z]{1,3}-)?(?:\d{1,3}|[ivx]{1,5})(?: ?[-)]| of \d{1,3})?"
)
# The few forms that are believed with no other page to compare.
LONE_PAGE_NUMBER = lazy(r"(?:[-–—] ?|Page )?\d{1,3}(?: ?[-–—]| of \d{1,3})?")
# A number in a running head, with its series: "12", "F-3", "A-I-2", "iv".
PAGE_IN_HEAD = lazy(
    r"(?=[\dA-Zivx])(?<![\w.,/-])((?:[A-Z]{1,4} ?[-–] ?){0,2})"
    r"(\d{1,4}|[ivx]{1,6})(?![\w/]|[.,-]\w)"
)
# The page of an entry in a contents list, alone and after a title and its leader dots.
LISTED_PAGE = lazy(r"(?:[A-Z]{1,2} ?[-–] ?|[A-Z])?(\d{1,4})(?: ?[-–] ?\d{1,4})?|[ivx]{1,5}")
ENTRY_END = lazy(rf"(?:((?: ?[.·…_]){{3}}) ?| )(?:{LISTED_PAGE.pattern})$")

_FOLIO = r"(?:([A-Z]{1,2}) ?[-–] ?)?(\d{1,3})\b"
_RANGE = lazy(rf"\b{_FOLIO}(?: ?(?:[-–—]|through|to) ?{_FOLIO})?")
# The pages that end a row of an index: "Pages 3, 23 - 34 (a)".
PAGE_LIST = lazy(
    rf"(?:\b(?i:pages?) )?(?<![\w(-]){_FOLIO}(?:(?:[-–—,; ]|and|through|to|(?i:pages?))+{_FOLIO})*"
    r"(?:,? ?\(\w\)|\*)*$"
)


class Pages(NamedTuple):
    first: Folio
    last: Folio

    def holds(self, folio: Folio | None) -> bool:
        return folio is not None and self.first <= folio <= self.last


# Running heads repeat from page to page, and page numbers from document to document.
@lru_cache(maxsize=1024)
def is_page_number(text: str) -> bool:
    return PAGE_NUMBER.fullmatch(text) is not None


@lru_cache(maxsize=1024)
def read_folio(printed: str) -> Folio | None:
    page = re.fullmatch(_FOLIO, printed)
    return (page[1] or "", int(page[2])) if page else None


@lru_cache(maxsize=1024)
def page_ranges(text: str) -> tuple[Pages, ...]:
    """Read the pages that a text cites: "3, 23 - 34", "F-1 through F-26"."""
    return tuple(
        Pages((series, int(first)), (series, int(last or first)))
        for series, first, _, last in _RANGE.findall(text)
    )


@lru_cache(maxsize=1024)
def listed_pages(cell: str) -> tuple[Pages, ...]:
    """Read a cell that has pages and nothing else."""
    return page_ranges(cell) if PAGE_LIST.match(cell) else ()

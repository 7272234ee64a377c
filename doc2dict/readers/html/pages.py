"""Settle the lines' pages. Older filings have no page-break styles, only numbers and rules."""

from __future__ import annotations

import re

from doc2dict.model.lines import Line

PAGE_NUMBER = re.compile(r"(?:- ?|Page )?(?:[A-Z]{1,3}-)?(?:\d{1,3}|[ivx]{1,5})(?: ?-)?")


def number_pages(lines: list[Line], rules: list[int]) -> None:
    """A page ends at a rule under a lone page number. `rules` counts the lines before each."""
    ends = {at for at in rules if 0 < at < len(lines) and PAGE_NUMBER.fullmatch(lines[at - 1].text)}
    if len(ends) < 2:
        ends.clear()
    page = 1
    for at, line in enumerate(lines):
        # Pages never fall, though a caption or a placed box may have moved across a break.
        if at in ends or line.page > page:
            page = max(page + 1, line.page)
        line.page = page

"""Read the lists that say where a form's items are: a cross-reference index, or the contents."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from doc2dict.mappings.rules import Mapping
from doc2dict.structure.cutting import row_text
from doc2dict.structure.headings.titles import SEPARATORS
from doc2dict.structure.mapped.matching import standardize
from doc2dict.structure.mapped.pages import PAGE, Pages, page_ranges
from doc2dict.structure.mapped.parts import part_by_caption
from doc2dict.structure.mapped.survey import Survey

FEWEST_ITEMS = 3
LONGEST_ROW = 400  # characters
MOST_BETWEEN = 12  # rows from one item to the next
PAGE_LIST = re.compile(
    rf"(?:\b(?i:pages?) )?(?<![\w(-]){PAGE}(?:(?:[-–—,; ]|and|through|to|(?i:pages?))+{PAGE})*"
    r"(?:,? ?\(\w\)|\*)*$"
)
BARE_LABEL = re.compile(r"\d{1,2}[A-C]?\.? ")


class Entry(NamedTuple):
    row: int  # the index of its line
    item: str
    part: str
    caption: str
    pages: tuple[Pages, ...]
    link: str


def rows_of(survey: Survey) -> Iterator[tuple[int, str, str]]:
    """Yield the index, the text and the link of each line and each row of a table."""
    labelled = {heading.index for heading in survey.items}
    for index, line in enumerate(survey.lines):
        if line.table is not None:
            links = line.table.row_links
            for at, row in enumerate(line.table.data):
                yield index, row_text([row]), links.get(at, "")
        elif index in labelled or len(line.text) > LONGEST_ROW:
            yield index, "", ""
        else:
            yield index, line.text, next((r.link for r in line.runs if r.link[:1] == "#"), "")


def read_label(text: str, mapping: Mapping) -> tuple[str, str, str]:
    """Return the class, the standardized title and the rest of a row that opens with a label."""
    bare = BARE_LABEL.match(text) is not None
    words = f"item {text}" if bare else text
    for rule in mapping.rules:
        if match := rule.pattern.match(words.lower()):
            name, rest = standardize(rule, match)[0], words[match.end() :].lstrip(SEPARATORS)
            if not bare or mapping.has_caption(name, rest):
                return rule.name, name, rest
    return "", "", text


def read_indexes(survey: Survey) -> list[list[Entry]]:
    """Return each list of items. A row without a label is one more entry of the item above it."""
    indexes: list[list[Entry]] = [[]]
    item = part = ""
    since = 0
    for index, text, link in rows_of(survey):
        kind, name, rest = read_label(text, survey.mapping)
        pages = PAGE_LIST.search(rest[:LONGEST_ROW]) if item or kind == "item" else None
        caption = rest[: pages.start() if pages else None].rstrip(SEPARATORS)
        since = 0 if kind else since + 1
        if kind == "item":
            item, part = name, part_by_caption(survey.mapping, name, caption) or part
        elif kind or not text or since > MOST_BETWEEN or read_label(caption, survey.mapping)[0]:
            item, part = "", name if kind == "part" else part
        if since == MOST_BETWEEN + 1:
            indexes.append([])
            part = ""
        if item and (kind or pages or link):
            spans = tuple(page_ranges(pages[0])) if pages else ()
            indexes[-1].append(Entry(index, item, part, caption, spans, link))
    return [index for index in indexes if len({entry.item for entry in index}) >= FEWEST_ITEMS]

"""Read the lists that say where a form's items are: a cross-reference index, or the contents."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from doc2dict.lexicon.pages import PAGE_LIST, page_ranges
from doc2dict.mappings.rules import Mapping
from doc2dict.patterns import lazy
from doc2dict.structure.contents import MOST_COLUMNS, Entry
from doc2dict.structure.cutting import row_text
from doc2dict.structure.headings.titles import SEPARATORS
from doc2dict.structure.mapped.matching import standardize
from doc2dict.structure.mapped.parts import part_by_caption
from doc2dict.structure.mapped.survey import Survey

FEWEST_ITEMS = 3
LONGEST_ROW = 400  # characters
MOST_BETWEEN = 12  # rows from one item to the next
BARE_LABEL = lazy(r"\d{1,2}[A-C]?\.? ")
OPENINGS = tuple("IPV123456789")  # of a row that has a label, unless that is in a later column
PART_COLUMN = lazy(r"(?:PART |Part )?[IV]{1,3}\.? (?=I(?:tem|TEM) |\d)")
LABEL_IN_COLUMN = lazy(r"(\D{5,}?) (?:[IV]{1,3} )?(\d{1,2}[A-C]?) (\d{1,3})")  # and then a page


class Listing(NamedTuple):
    row: int  # the index of its line
    item: str
    part: str
    entry: Entry


def rows_of(survey: Survey) -> Iterator[tuple[int, str, str]]:
    """Yield the index, the text and the link of each line and each row of a table."""
    labelled = {heading.index for heading in survey.items}
    for index, line in enumerate(survey.lines):
        if line.table is not None and line.table.width <= MOST_COLUMNS:
            links = line.table.row_links
            for at, row in enumerate(line.table.data):
                yield index, row_text([row]), links.get(at, "")
        elif index in labelled or len(line.text) > LONGEST_ROW:
            yield index, "", ""
        else:
            yield index, line.text, next((r.link for r in line.runs if r.link[:1] == "#"), "")


def read_label(text: str, mapping: Mapping) -> tuple[str, str, str]:
    """Return the class, the standardized title and the rest of a row that opens with a label."""
    words = text = text[part.end() :] if (part := PART_COLUMN.match(text)) else text
    if BARE_LABEL.match(text):
        words = f"item {text}"
    elif text[-1:].isdigit() and (row := LABEL_IN_COLUMN.fullmatch(text)):
        words = f"item {row[2]} {row[1]} {row[3]}"
    for rule in mapping.rules:
        if match := rule.pattern.match(words.lower()):
            name, rest = standardize(rule, match)[0], words[match.end() :].lstrip(SEPARATORS)
            if words is text or mapping.has_caption(name, rest):
                return rule.name, name, rest
    return "", "", text


def read_indexes(survey: Survey) -> list[list[Listing]]:
    """Return each list of items. The rows under an item that gives no pages are its entries."""
    mapping = survey.mapping
    indexes: list[list[Listing]] = [[]]
    item = part = ""
    since, has_pages = 0, False
    for index, text, link in rows_of(survey):
        may_open = text.startswith(OPENINGS) or text[-1:].isdigit()
        kind, name, rest = read_label(text, mapping) if item or may_open else ("", "", text)
        since = 0 if kind else since + 1
        if since == MOST_BETWEEN + 1:
            indexes.append([])
            item = part = ""
        if kind != "item" and (kind or not text or not item):
            item, part = "", name if kind == "part" else part
            continue
        pages = PAGE_LIST.search(rest[:LONGEST_ROW])
        caption = rest[: pages.start() if pages else None].rstrip(SEPARATORS)
        if kind:
            item, part = name, part_by_caption(mapping, name, caption) or part
            has_pages = pages is not None
        elif (has_pages and caption) or read_label(caption, mapping)[0]:
            continue
        if kind or pages or link:
            entry = Entry(caption, page_ranges(pages[0]) if pages else (), link)
            indexes[-1].append(Listing(index, item, part, entry))
    return [index for index in indexes if len({listing.item for listing in index}) >= FEWEST_ITEMS]

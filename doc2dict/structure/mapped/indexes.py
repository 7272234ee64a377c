"""Place the items that have no label by the index that lists them, or by the contents list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from doc2dict.lexicon.sentences import letters
from doc2dict.mappings.rules import Mapping
from doc2dict.model.blocks import Block
from doc2dict.structure.cutting import row_text
from doc2dict.structure.headings.titles import SEPARATORS
from doc2dict.structure.mapped.matching import standardize
from doc2dict.structure.mapped.pages import PAGE, Pages, page_ranges, printed_page
from doc2dict.structure.mapped.parts import part_by_caption
from doc2dict.structure.mapped.pointers import CORE, Filing

FEWEST_ITEMS = 3
LONGEST_ROW = 400  # characters
MOST_BETWEEN = 12  # rows from one item to the next
SHORTEST_CAPTION = 8  # letters: less must be the whole title
PAGE_LIST = re.compile(
    rf"(?:\b(?i:pages?) )?(?<![\w(.-]){PAGE}(?:(?:[-–—,; ]|and|through|to|(?i:pages?))+{PAGE})*"
    r"(?:,? ?\(\w\)|\*)*$"
)
BARE_LABEL = re.compile(r"\d{1,2}[A-C]?\.? ")


class Entry(NamedTuple):
    item: str
    part: str
    caption: str
    pages: list[Pages]
    link: str


def rows_of(blocks: list[Block], scope: range) -> Iterator[tuple[str, str]]:
    """Yield the text and the link of each short line and of each row of a narrow table."""
    for block in blocks[scope.start : scope.stop]:
        if block.table is not None:
            links = block.table.row_links
            for at, row in enumerate(block.table.data):
                yield row_text([row]), links.get(at, "")
        elif block.section_class != "item":
            links_in = [run.link for run in block.runs or [] if run.link.startswith("#")]
            yield (
                block.text if len(block.text) < LONGEST_ROW else "",
                links_in[0] if links_in else "",
            )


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


def read_indexes(blocks: list[Block], scope: range, mapping: Mapping) -> list[list[Entry]]:
    """Return each list of items. A row under an item that has no label is one more entry of it."""
    indexes: list[list[Entry]] = [[]]
    item = part = ""
    since = 0
    for text, link in rows_of(blocks, scope):
        kind, name, rest = (
            read_label(text, mapping) if text[:1] in "IiPpSs123456789" else ("", "", text)
        )
        pages = PAGE_LIST.search(rest) if item or kind == "item" else None
        caption = rest[: pages.start() if pages else None].rstrip(SEPARATORS)
        since = 0 if kind else since + 1
        if kind == "item":
            item = name
            part = part_by_caption(mapping, name, caption) or part
        elif kind or since > MOST_BETWEEN or not text:
            item, part = "", name if kind == "part" else part
        if since == MOST_BETWEEN + 1:
            indexes.append([])
            part = ""
        if item and (kind or pages or link):
            indexes[-1].append(
                Entry(item, part, caption, page_ranges(pages[0]) if pages else [], link)
            )
    return [index for index in indexes if len({entry.item for entry in index}) >= FEWEST_ITEMS]


class Resolver:
    def __init__(self, filing: Filing, index: list[Entry]) -> None:
        self.filing = filing
        self.blocks = blocks = filing.blocks
        self.index = index
        labels = {rule.name for rule in filing.mapping.rules}
        self.titles = {
            at: letters(blocks[at].text)
            for at in filing.headings
            if at in filing.scope and blocks[at].id >= 0 and blocks[at].section_class not in labels
        }
        self.anchors = {f"#{blocks[at].anchor}": at for at in filing.scope if blocks[at].anchor}
        self.captioned = {
            (id(e), span): self.by_caption(e, span) for e in index for span in e.pages
        }
        # Page numbers are believed once a caption has been found on the page that it should be on.
        self.paged = any(at is not None for at in self.captioned.values())
        self.starts_only = all(span.first == span.last for e in index for span in e.pages)

    def name(self, entry: Entry) -> str:
        qualified = entry.part and self.filing.mapping.parts_of(entry.item)
        return f"{entry.part}/{entry.item}" if qualified else entry.item

    def fits(self, entry: Entry, at: int) -> int:
        """Return 2 if a heading is the entry's caption, 1 if it is like it, or 0."""
        title, caption = self.titles[at], letters(entry.caption)
        if title == caption:
            return 2
        shorter, longer = sorted((title, caption), key=len)
        if len(shorter) >= SHORTEST_CAPTION and shorter in longer:
            return 1
        return self.filing.mapping.has_caption(self.name(entry), self.blocks[at].text)

    def on_page(self, series: str, number: int) -> list[int]:
        return [at for at in self.titles if printed_page(self.blocks[at]) == (series, number)]

    def by_caption(self, entry: Entry, span: Pages) -> int | None:
        fitting = [at for at in self.on_page(span.series, span.first) if self.fits(entry, at)]
        return max(fitting, key=lambda at: self.fits(entry, at), default=None)

    def by_link(self, entry: Entry) -> int | None:
        target = self.anchors.get(entry.link, -3)
        return next((at for at in range(target, target + 3) if at in self.titles), None)

    def by_page(self, entry: Entry, span: Pages) -> int | None:
        """Return the outermost heading on the first page, unless that could be another item's."""
        taken = set(self.captioned.values())
        rivals = [
            other
            for other in self.index
            for pages in other.pages
            if other.item != entry.item
            and pages[:2] == span[:2]
            and self.captioned[id(other), pages] is None
        ]
        free = [at for at in self.on_page(span.series, span.first) if at not in taken]
        if rivals or not self.paged:
            return None
        return min(free, key=lambda at: self.blocks[at].depth, default=None)

    def starts(self, entry: Entry) -> Iterator[tuple[int, Pages | None]]:
        """Yield the heading at which each of an entry's stretches begins, and its pages."""
        found = False
        for position, span in enumerate(entry.pages):
            at = self.captioned[id(entry), span]
            at = at or (self.by_link(entry) if position == 0 else None) or self.by_page(entry, span)
            if at is not None:
                found = True
                yield at, span
        same = [at for at, title in self.titles.items() if title == letters(entry.caption)]
        at = self.by_link(entry) or (same[0] if len(same) == 1 else None)
        if at is not None and not found:
            yield at, None

    def sections(self, start: int, span: Pages | None, stops: set[int]) -> Iterator[int]:
        """Yield the section at `start`, and those after it up to the last page or another item."""
        blocks, scope = self.blocks, self.filing.scope
        end = min([at for at in stops if at >= blocks[start].end], default=scope.stop)
        if span is None or not (self.starts_only or span.last > span.first):
            end = blocks[start].end
        elif not self.starts_only:
            last = max([at for at in range(start, end) if span.holds(blocks[at])], default=start)
            beyond = next((at for at in range(last + 1, end) if at in self.titles), end)
            end = beyond if beyond < blocks[start].end else max(beyond, blocks[start].end)
        return (
            self.filing.outermost(start, end) if end >= blocks[start].end else self.cut(start, end)
        )

    def cut(self, start: int, end: int) -> Iterator[int]:
        """A section that runs past its pages is taken whole, unless most of it lies there."""
        inside = list(self.filing.outermost(start, end))
        overrun = self.blocks[start].end - end > end - start
        return iter(inside if overrun and inside else [start])

    def resolve(self) -> None:
        filing = self.filing
        starts = [(entry, at, span) for entry in self.index for at, span in self.starts(entry)]
        fixed = {*filing.places.values(), *filing.of_class(*CORE, "discussion", "auditor report")}
        pieces: dict[tuple[str, str], list[int]] = {}
        for entry, at, span in starts:
            name = self.name(entry)
            if name not in filing.places and name not in filing.placed:
                stops = {other for rival, other, _ in starts if self.name(rival) != name} | fixed
                pieces.setdefault((name, entry.part), []).extend(self.sections(at, span, stops))
        for entry in self.index:
            if self.name(entry) in filing.placed and self.name(entry) not in filing.places:
                named = [at for at in filing.headings if entry.item in self.blocks[at].aliases]
                if not filing.mapping.parts_of(entry.item):
                    filing.give(entry.item, named, entry.part)
        for (name, part), sections in pieces.items():
            filing.give(name, sections, part)


def resolve_indexes(filing: Filing) -> None:
    """Search a filing for an index only if it lacks the label of an expected item."""
    mapping = filing.mapping
    if any(name not in filing.places for name in mapping.expected):
        for index in sorted(
            read_indexes(filing.blocks, filing.scope, mapping), key=len, reverse=True
        ):
            Resolver(filing, index).resolve()

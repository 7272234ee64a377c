"""Place the items that have no label where an index says they are, by page, caption or link."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from doc2dict.lexicon.sentences import letters
from doc2dict.structure.mapped.claims import Claim, is_firm, outranks
from doc2dict.structure.mapped.financial import AUDITOR, DISCUSSION, NOTES, STATEMENT
from doc2dict.structure.mapped.index_rows import Entry, read_indexes
from doc2dict.structure.mapped.pages import Folio, Pages, folios_of, read_folio
from doc2dict.structure.mapped.parts import part_of
from doc2dict.structure.mapped.survey import Survey
from doc2dict.structure.records import Heading

WORD = re.compile(r"[^\W\d]{4,}")
LONGEST_TITLE = 200  # characters
# How like a caption a title is, from 0 to 1.
USUAL_CAPTION = 0.9  # it is what the form calls the item
ALIKE = 0.4
LINK_REACH = 3  # lines from a link's target to the title that is meant


class Stretch(NamedTuple):
    entry: Entry
    start: Heading
    pages: Pages | None
    is_sure: bool  # its caption or its link agrees


@lru_cache(maxsize=1024)
def words_of(title: str) -> frozenset[str]:
    return frozenset([word.rstrip("s") for word in WORD.findall(title.lower())])


def place_indexed_items(survey: Survey, claims: list[Claim]) -> list[Claim]:
    """Return the claims with those of the items that an index places, whose titles get aliases."""
    mapping = survey.mapping
    labelled = {name for h in survey.items for name in (h.standardized, *h.aliases)}
    labelled.update([f"{part_of(h, mapping)}/{h.standardized}" for h in survey.items])
    if labelled.issuperset(mapping.expected):
        return claims
    for index in sorted(read_indexes(survey), key=len, reverse=True):
        wanted = [
            entry for entry in index if mapping.name_of(entry.part, entry.item) not in labelled
        ]
        stretches = list(Locator(survey, index).stretches(wanted))
        claims = Placer(survey, claims, stretches, index[0].row).claims()
        labelled.update(
            [mapping.name_of(found.entry.part, found.entry.item) for found in stretches]
        )
    return claims


class Locator:
    """Finds the title at which each stretch of an item begins."""

    def __init__(self, survey: Survey, index: list[Entry]) -> None:
        self.survey = survey
        self.index = index
        folios, rows = folios_of(survey.lines), range(index[0].row, index[-1].row + 1)
        short = [t for t in survey.titles if t.cut < LONGEST_TITLE and t.index not in rows]
        self.titles = [title for title in short if survey.stands_out(title)]
        # Exhibits count from 1 again, so a number means the first page that shows it.
        shown = {read_folio(line.printed_page): line.page for line in reversed(survey.lines)}
        self.on_page: dict[Folio, list[Heading]] = {}
        for title in short:
            folio = folios[title.line.page]
            if shown.get(folio, title.line.page) == title.line.page:
                self.on_page.setdefault(folio, []).append(title)
        self.captioned = {
            (entry, span): self.likest(entry, self.on_page.get(span.first, []))
            for entry in index
            for span in entry.pages
        }
        self.targets = {
            f"#{name}": at for at, line in enumerate(survey.lines) for name in line.anchors
        }

    def likeness(self, entry: Entry, title: Heading) -> float:
        if letters(title.title) == letters(entry.caption):
            return 1.0
        mapping = self.survey.mapping
        if not self.survey.stands_out(title):
            return 0.0
        if mapping.has_caption(mapping.name_of(entry.part, entry.item), title.title):
            return USUAL_CAPTION
        own, other = words_of(entry.caption), words_of(title.title)
        return 2 * len(own & other) / (len(own) + len(other) or 1)

    def likest(self, entry: Entry, titles: list[Heading]) -> Heading | None:
        best = max(titles, key=lambda title: self.likeness(entry, title), default=None)
        return best if best and self.likeness(entry, best) >= ALIKE else None

    def linked(self, entry: Entry) -> Heading | None:
        at = self.targets.get(entry.link)
        near = [] if at is None else self.survey.titles_in(at, at + LINK_REACH)
        return next((title for title in near if self.survey.stands_out(title)), None)

    def by_page(self, entry: Entry, span: Pages) -> Heading | None:
        """Return the page's most prominent heading, unless that could as well be another item's."""
        taken = set(self.captioned.values())
        shared = any(
            start is None and other.item != entry.item and pages.first == span.first
            for (other, pages), start in self.captioned.items()
        )
        # Page numbers are believed once a caption has been found on the page that it should be on.
        if shared or taken == {None}:
            return None
        best: Heading | None = None
        for title in self.on_page.get(span.first, []):
            free = title not in taken and title.index in self.survey.heading_at
            if free and (best is None or outranks(title.look, best.look)):
                best = title
        return best

    def stretches(self, entries: list[Entry]) -> Iterator[Stretch]:
        for entry in entries:
            found: list[Stretch] = []
            for at, span in enumerate(entry.pages):
                sure = self.captioned[entry, span] or (None if at else self.linked(entry))
                if start := sure or self.by_page(entry, span):
                    found.append(Stretch(entry, start, span, sure is not None))
            if not found:
                same = [t for t in self.titles if letters(t.title) == letters(entry.caption)]
                if start := self.linked(entry) or (same[0] if len(same) == 1 else None):
                    found.append(Stretch(entry, start, None, True))
            yield from (stretch for stretch in found if not is_firm(stretch.start))


class Placer:
    """Gives each stretch its sections, among the divisions that have been claimed already."""

    def __init__(
        self, survey: Survey, claims: list[Claim], stretches: list[Stretch], index_row: int
    ) -> None:
        self.survey = survey
        self.folios = folios_of(survey.lines)
        self.stretches = stretches
        self.gives_ranges = any(s.pages and s.pages.first != s.pages.last for s in stretches)
        inner = survey.mapping.holders("within_discussion") + survey.mapping.holders(DISCUSSION)
        firsts = {self.name(stretch): stretch for stretch in reversed(stretches)}
        # An item's first stretch ends whatever came before it.
        self.stops = {s.start.index for name, s in firsts.items() if name not in inner}
        self.claimed = {claim.heading.index: self.cut_short(claim) for claim in claims}
        self.divisions = [claim for claim in self.claimed.values() if claim.lifted]
        self.stops.update([claim.heading.index for claim in self.divisions])
        if all(claim.kind != DISCUSSION for claim in claims):
            names = survey.mapping.holders(DISCUSSION)
            self.stops.update([firsts[name].start.index for name in names if name in firsts])
        self.stops.update([h.index for h in survey.headings_in(index_row - 2, index_row)])
        self.covered: dict[str, list[range]] = {}

    def name(self, stretch: Stretch) -> str:
        return self.survey.mapping.name_of(stretch.entry.part, stretch.entry.item)

    def cut_short(self, claim: Claim) -> Claim:
        if claim.kind != DISCUSSION:
            return claim
        return claim._replace(end=self.next_stop(claim.heading.index, claim.end))

    def next_stop(self, start: int, end: int) -> int:
        return min([end, *(stop for stop in self.stops if stop > start)])

    def claims(self) -> list[Claim]:
        # The statements are found by what they are, which is surer than any page.
        has_statements = any(claim.kind in (STATEMENT, NOTES) for claim in self.divisions)
        settled = self.survey.mapping.holders("statements") if has_statements else []
        for stretch in sorted(self.stretches, key=lambda stretch: stretch.start.index):
            if self.name(stretch) not in settled:
                self.place(stretch)
        return list(self.claimed.values())

    def place(self, stretch: Stretch) -> None:
        survey, start = self.survey, stretch.start
        around = [c for c in self.divisions if c.heading.index < start.index < c.end]
        item = survey.item_around(start.index)
        ranged = stretch.pages is not None and stretch.pages.first != stretch.pages.last
        if not stretch.is_sure and (item or (around and not ranged)):
            return
        nested = bool(around) or (item is not None and outranks(item.look, start.look))
        if item is not None and not nested:
            earlier = self.claimed.get(item.index, Claim(item, start.index, lifted=False))
            self.claimed[item.index] = earlier
        end = self.next_stop(
            start.index, min([survey.limit(start.index), *(c.end for c in around)])
        )
        if stretch.pages is not None and self.gives_ranges:
            later = survey.headings_in(start.index + 1, end)
            beyond = [h.index for h in later if self.folios[h.line.page] > stretch.pages.last]
            end = beyond[0] if beyond else end
        # An index of first pages leaves an item all that comes before the next.
        runs_on = stretch.pages is not None and not (nested or self.gives_ranges)
        heading: Heading | None = start
        while heading is not None:
            stop = self.add_piece(stretch, heading, end, nested)
            heading = next(iter(survey.headings_in(stop, end)), None)
            if heading is not None and stretch.is_sure and not runs_on:
                folio = self.folios[heading.line.page]
                if stretch.pages is None or not ranged or (nested and folio == stretch.pages.last):
                    break

    def add_piece(self, stretch: Stretch, heading: Heading, end: int, nested: bool) -> int:
        """Make a section a piece of an item, and return where it ends."""
        if heading.index not in self.claimed:
            for other in self.survey.headings_in(heading.index + 1, end):
                if other.look is heading.look or outranks(other.look, heading.look):
                    end = other.index
                    break
            if heading.index not in self.survey.heading_at:
                heading.rule, heading.line.verdict = "indexed_heading", None
            self.claimed[heading.index] = Claim(heading, end, lifted=not nested)
        claim, entry = self.claimed[heading.index], stretch.entry
        covered = self.covered.setdefault(self.name(stretch), [])
        is_other = claim.kind in (STATEMENT, NOTES, AUDITOR) and heading is not stretch.start
        if not is_other and not any(heading.index in lines for lines in covered):
            covered.append(range(heading.index, claim.end))
            claim.heading.aliases += (entry.item, f"{entry.part}/{entry.item}")[
                : 1 + bool(entry.part)
            ]
        return claim.end

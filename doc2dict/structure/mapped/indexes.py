"""Place the items that have no label where an index says they are, by page, caption or link."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from doc2dict.lexicon.sentences import letters
from doc2dict.structure.mapped.claims import Claim, is_firm, is_peer_of, outranks
from doc2dict.structure.mapped.financial import DISCUSSION, NOTES, STATEMENT
from doc2dict.structure.mapped.index_rows import Entry, read_indexes
from doc2dict.structure.mapped.pages import Folio, Pages, folios_of, read_folio
from doc2dict.structure.mapped.parts import name_of
from doc2dict.structure.mapped.selection import index_of
from doc2dict.structure.mapped.survey import LONGEST_TITLE, Survey, between
from doc2dict.structure.records import Heading

WORD = re.compile(r"[^\W\d]{4,}")
# How like a caption a title is, from 0 to 1.
USUAL_CAPTION = 0.9  # it is what the form calls the item
ALIKE = 0.4
LINK_REACH = 3  # lines from a link's target to the title that is meant


class Stretch(NamedTuple):
    entry: Entry
    name: str  # of its item, such as "item7" or "parti/item2"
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
    labelled.update([name_of(item, mapping) for item in survey.items])
    if labelled.issuperset(mapping.expected):
        return claims
    for index in sorted(read_indexes(survey), key=len, reverse=True):
        wanted = [
            entry for entry in index if mapping.name_of(entry.part, entry.item) not in labelled
        ]
        if wanted:
            locator = Locator(survey, index)
            stretches = [stretch for entry in wanted for stretch in locator.stretches(entry)]
            claims = Placer(locator, claims, stretches).claims()
            labelled.update([stretch.name for stretch in stretches])
    return claims


class Locator:
    """Finds the title at which each stretch of an item begins."""

    def __init__(self, survey: Survey, index: list[Entry]) -> None:
        self.survey = survey
        self.index = index
        self.folios = folios_of(survey.lines)
        rows = range(index[0].row, index[-1].row + 1)
        short = [t for t in survey.titles if t.cut < LONGEST_TITLE and t.index not in rows]
        self.by_title: dict[str, list[Heading]] = {}
        # Exhibits count from 1 again, so a number means the first page that shows it.
        shown = {read_folio(line.printed_page): line.page for line in reversed(survey.lines)}
        self.on_page: dict[Folio, list[Heading]] = {}
        for title in short:
            if survey.stands_out(title):
                self.by_title.setdefault(letters(title.title), []).append(title)
            folio = self.folios[title.line.page]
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

    def stretches(self, entry: Entry) -> list[Stretch]:
        name, linked = self.survey.mapping.name_of(entry.part, entry.item), self.linked(entry)
        found: list[Stretch] = []
        for at, span in enumerate(entry.pages):
            sure = self.captioned[entry, span]
            if (
                at == 0
                and linked
                and self.likeness(entry, linked) > (self.likeness(entry, sure) if sure else -1)
            ):
                sure = linked
            if start := sure or self.by_page(entry, span):
                found.append(Stretch(entry, name, start, span, sure is not None))
        same = self.by_title.get(letters(entry.caption), [])
        if not found and (start := linked or (same[0] if len(same) == 1 else None)):
            found.append(Stretch(entry, name, start, None, True))
        return [stretch for stretch in found if not is_firm(stretch.start)]


class Placer:
    """Gives each stretch its sections, among the divisions that have been claimed already.

    A stretch is a peer, which ends whatever came before it, or else a part of what is around it.
    """

    def __init__(self, locator: Locator, claims: list[Claim], stretches: list[Stretch]) -> None:
        self.survey, self.folios = locator.survey, locator.folios
        self.claimed = {claim.heading.index: claim for claim in claims}
        self.divisions = sorted([claim.heading for claim in claims if claim.lifted], key=index_of)
        self.stretches = sorted(stretches, key=lambda stretch: stretch.start.index)
        self.ranges = [s.pages for s in stretches if s.pages and s.pages.first != s.pages.last]
        self.covered: dict[str, list[range]] = {}
        self.peers: list[Stretch] = []
        for stretch in self.stretches:
            if self.is_peer(stretch):
                self.peers.append(stretch)
                self.close_before(stretch.start)
        row = locator.index[0].row
        self.stops = [peer.start.index for peer in self.peers]
        self.stops += [title.index for title in self.survey.headings_in(row - 2, row)]
        self.stops += [c.heading.index for c in claims if c.kind == DISCUSSION]

    def within(self, start: int, end: int) -> list[Claim]:
        """Return the divisions that begin in these lines."""
        return [self.claimed[title.index] for title in between(self.divisions, start, end)]

    def around(self, title: Heading) -> list[Claim]:
        """Return the divisions that hold a title, outermost first."""
        return [claim for claim in self.within(0, title.index) if title.index < claim.end]

    def is_peer(self, stretch: Stretch) -> bool:
        mapping, start, pages = self.survey.mapping, stretch.start, stretch.pages
        around, last = self.around(start), self.peers[-1] if self.peers else None
        usual = mapping.has_caption(stretch.name, start.title)
        inner = pages and any(r.first < pages.first and pages.last < r.last for r in self.ranges)
        if (inner and not usual) or (last and last.name == stretch.name):
            return False
        holder = around[-1].heading if around else self.survey.item_around(start.index)
        if holder is None and last and last.name in mapping.holders(DISCUSSION):
            holder = last.start
        if holder is None:
            return True
        if not stretch.is_sure or self.own_division(stretch):
            return False
        lesser = outranks(holder.look, start.look)
        in_notes = bool(around) and around[0].kind in (NOTES, "note")
        if stretch.name in mapping.holders("embedded"):
            return usual and not lesser and not in_notes
        return usual or not (lesser or in_notes)

    def own_division(self, stretch: Stretch) -> Heading | None:
        """Return the division that a stretch starts in, if its item has the whole of that."""
        for claim in self.around(stretch.start)[:1]:
            content = DISCUSSION if claim.kind == DISCUSSION else "statements"
            if stretch.name in self.survey.mapping.holders(content):
                return claim.heading
        return None

    def close_before(self, title: Heading) -> None:
        for claim in self.around(title):
            self.claimed[claim.heading.index] = claim._replace(end=title.index)
        if item := self.survey.item_around(title.index):
            self.claimed.setdefault(item.index, Claim(item, title.index, lifted=False))

    def claims(self) -> list[Claim]:
        # The statements are found by what they are, which is surer than a page alone.
        found = any(claim.kind in (STATEMENT, NOTES) for claim in self.claimed.values())
        settled = self.survey.mapping.holders("statements") if found else []
        for stretch in self.stretches:
            is_labelled = self.survey.item_around(stretch.start.index) is not None
            if stretch.is_sure or not (stretch.name in settled or is_labelled):
                self.place(stretch)
        return list(self.claimed.values())

    def end_of(self, stretch: Stretch) -> int:
        survey, start = self.survey, stretch.start
        ends = [survey.limit(start.index), *(claim.end for claim in self.around(start))]
        end = min([*ends, *(stop for stop in self.stops if stop > start.index)])
        divisions = self.within(start.index + 1, end)
        has_statements = any(claim.kind in (STATEMENT, NOTES) for claim in divisions)
        if has_statements and stretch.name not in survey.mapping.holders("statements"):
            end = divisions[0].heading.index
        if stretch.pages and self.ranges:
            later = survey.headings_in(start.index + 1, end)
            beyond = [h.index for h in later if self.folios[h.line.page] > stretch.pages.last]
            return min([end, *beyond])
        return end

    def place(self, stretch: Stretch) -> None:
        """Take the sections from a stretch's start to its end, or the first if no more is known."""
        end, is_peer, pages = self.end_of(stretch), stretch in self.peers, stretch.pages
        # An index of first pages, or of links, leaves an item all that comes before the next.
        runs_on = is_peer and bool(pages or stretch.entry.link)
        heading: Heading | None = self.own_division(stretch) or stretch.start
        while heading is not None:
            stop = self.add_piece(stretch, heading, end, is_peer)
            heading = next(iter(self.survey.headings_in(stop, end)), None)
            goes_on = heading and pages and self.folios[heading.line.page] < pages.last
            if stretch.is_sure and not (runs_on or goes_on):
                break

    def add_piece(self, stretch: Stretch, heading: Heading, end: int, lifted: bool) -> int:
        """Make a section a piece of an item, and return where it ends."""
        if heading.index not in self.claimed:
            after = heading.index + 1
            for other in self.survey.headings_in(after, end):
                after = max([after, *(c.end for c in self.within(after, other.index + 1))])
                if is_peer_of(other, heading) and other.index >= after:
                    end = other.index
                    break
            if heading.index not in self.survey.heading_at:
                heading.rule, heading.line.verdict = "indexed_heading", None
            self.claimed[heading.index] = Claim(heading, end, lifted)
        claim, entry = self.claimed[heading.index], stretch.entry
        covered = self.covered.setdefault(stretch.name, [])
        if not any(heading.index in lines for lines in covered):
            covered.append(range(heading.index, claim.end))
            claim.heading.aliases += (entry.item,)
            claim.heading.aliases += (f"{entry.part}/{entry.item}",) if entry.part else ()
        return claim.end

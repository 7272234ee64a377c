"""Place the items that have no label where an index says they are, by page, caption or link."""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

from doc2dict.lexicon.pages import Pages
from doc2dict.structure.listed.locating import ALIKE, SAME, Locator, likeness
from doc2dict.structure.mapped.claims import Claim
from doc2dict.structure.mapped.financial import DISCUSSION, NOTES, STATEMENT
from doc2dict.structure.mapped.index_rows import Listing, read_indexes
from doc2dict.structure.mapped.parts import name_of
from doc2dict.structure.mapped.survey import Survey
from doc2dict.structure.prominence import is_peer_of, outranks
from doc2dict.structure.records import Extent, Heading, between, index_of, is_firm

USUAL_CAPTION = 0.9  # the likeness of a title that is what the form calls the item


class Stretch(NamedTuple):
    listing: Listing
    name: str  # of its item, such as "item7" or "parti/item2"
    start: Heading
    pages: Pages | None
    is_sure: bool  # its caption or its link agrees


def place_indexed_items(survey: Survey, claims: list[Claim]) -> list[Claim]:
    """Return the claims with those of the items that an index places, whose titles get aliases."""
    mapping = survey.mapping
    labelled = {name for h in survey.items for name in (h.standardized, *h.aliases)}
    labelled.update([name_of(item, mapping) for item in survey.items])
    if labelled.issuperset(mapping.expected):
        return claims
    for index in sorted(read_indexes(survey), key=len, reverse=True):
        if any(mapping.name_of(row.part, row.item) not in labelled for row in index):
            rows = range(index[0].row, index[-1].row + 1)
            titles = [title for title in survey.titles if title.index not in rows]
            locator = Locator(survey.draft.reading.lines, survey.lines, titles)
            stretches = find_stretches(survey, locator, index)
            stretches = [s for s in stretches if s.name not in labelled and not is_firm(s.start)]
            claims = Placer(survey, locator, claims, stretches).place(rows[0])
            labelled.update([stretch.name for stretch in stretches])
    return claims


def find_stretches(survey: Survey, locator: Locator, index: list[Listing]) -> list[Stretch]:
    """Find where each range of pages begins: at a title like its caption, or at its link."""
    namesakes = {row.entry: locator.namesakes(row.entry) for row in index}
    locator.align_pages(namesakes)
    found: list[Stretch] = []
    unsure: list[tuple[Listing, str, Pages]] = []
    for row in index:
        name, entry = survey.mapping.name_of(row.part, row.item), row.entry
        spans = [Pages(*map(locator.shifted, span)) for span in entry.pages]
        linked = [title for title in locator.linked(entry) if survey.stands_out(title)][:1]
        same = [title for title in namesakes[entry] if survey.stands_out(title)]
        for span in [*spans] or (None,):
            titles = [*(locator.on_page.get(span.first, []) if span else []), *linked]
            fits = {title: fitness(survey, row, title) for title in titles}
            starts = [
                t for t in sorted(fits, key=fits.__getitem__, reverse=True) if fits[t] >= ALIKE
            ]
            starts += linked + (same if len(same) == 1 and len(spans) < 2 else [])
            linked = []  # it is for the first range
            if starts:
                found.append(Stretch(row, name, starts[0], span, True))
            elif span:
                unsure.append((row, name, span))
    # Page numbers are believed once a caption has been found on the page that it should be on.
    taken = {s.start for s in found if s.pages and s.pages.holds(locator.folios[s.start.line.page])}
    for row, name, span in unsure if taken else []:
        titles = locator.on_page.get(span.first, [])
        free = [t for t in titles if t.index in survey.heading_at and t not in taken]
        if free and not any(other != name and at.first == span.first for _, other, at in unsure):
            best = reduce(lambda a, b: b if outranks(b.look, a.look) else a, free)
            found.append(Stretch(row, name, best, span, False))
    return found


def fitness(survey: Survey, row: Listing, title: Heading) -> float:
    like = likeness(row.entry, title) if row.entry.title else 0.0
    if like == SAME or not survey.stands_out(title):
        return like * (like == SAME)
    usual = survey.mapping.has_caption(survey.mapping.name_of(row.part, row.item), title.title)
    return USUAL_CAPTION if usual else like


class Placer:
    """Gives each stretch its sections, among the divisions that have been claimed already.

    A stretch is a peer, which ends whatever came before it, or else a part of what is around it.
    """

    def __init__(
        self, survey: Survey, locator: Locator, claims: list[Claim], stretches: list[Stretch]
    ) -> None:
        self.survey, self.mapping, self.folios = survey, survey.mapping, locator.folios
        self.claimed = {claim.heading.index: claim for claim in claims}
        self.divisions = sorted([claim.heading for claim in claims if claim.lifted], key=index_of)
        self.covered: dict[str, int] = {}  # where the pieces of each item end so far
        self.stretches = sorted(stretches, key=lambda stretch: stretch.start.index)
        self.ranges = [s.pages for s in stretches if s.pages and s.pages.first != s.pages.last]
        self.peers: list[Stretch] = []
        self.stops: list[int] = []  # the lines that no stretch runs past

    def within(self, start: int, end: int) -> list[Claim]:
        """Return the divisions that begin in these lines."""
        return [self.claimed[title.index] for title in between(self.divisions, start, end)]

    def around(self, title: Heading) -> list[Claim]:
        """Return the divisions that hold a title, outermost first."""
        return [claim for claim in self.within(0, title.index) if title.index < claim.end]

    def place(self, row: int) -> list[Claim]:
        """Place the stretches of the index that begins on this line, and return all claims."""
        for stretch in self.stretches:
            if self.is_peer(stretch):
                self.peers.append(stretch)
                self.close_before(stretch.start)
        self.stops += [title.index for title in self.survey.headings_in(row - 2, row)]
        self.stops += [peer.start.index for peer in self.peers]
        self.stops += [at for at, claim in self.claimed.items() if claim.kind == DISCUSSION]
        # The statements are found by what they are, which is surer than a page alone.
        found = any(claim.kind in (STATEMENT, NOTES) for claim in self.claimed.values())
        settled = self.mapping.holders("statements") if found else []
        for stretch in self.stretches:
            is_labelled = self.survey.item_around(stretch.start.index) is not None
            if stretch.is_sure or not (stretch.name in settled or is_labelled):
                self.add_pieces(stretch, stretch in self.peers)
                self.resume(stretch)
        return list(self.claimed.values())

    def resume(self, stretch: Stretch) -> None:
        """An item whose pages go on after the risk factors that interrupt it goes on too."""
        for risks in [peer for peer in self.peers if peer.name in self.mapping.holders("risks")]:
            is_inside = risks.pages and stretch.pages and risks.pages.last < stretch.pages.last
            if is_inside and risks.start.index == self.end_of(stretch):
                rest = self.survey.heading_at.get(self.end_of(risks))
                if rest is not None and rest.index not in self.stops:
                    self.add_pieces(stretch._replace(start=rest, is_sure=False), True)

    def is_peer(self, stretch: Stretch) -> bool:
        mapping, start, pages, ranges = self.mapping, stretch.start, stretch.pages, self.ranges
        around, last = self.around(start), self.peers[-1] if self.peers else None
        usual = mapping.has_caption(stretch.name, start.title)
        inner = pages and any(r.first < pages.first and pages.last < r.last for r in ranges)
        if (inner and not usual) or (last and last.name == stretch.name):
            return False
        holder = around[-1].heading if around else self.survey.item_around(start.index)
        if holder is None and last and last.name in mapping.holders(DISCUSSION):
            holder = last.start
        if holder is None:
            return True
        if not stretch.is_sure or self.own_division(stretch):
            return False
        in_notes = bool(around) and around[0].kind in (NOTES, "note")
        # Risk factors are no part of the item that they are printed in, if their end is known.
        is_apart = stretch.name in mapping.holders("risks") and pages in ranges
        is_apart = is_apart or (start.extent is not None and start.depth <= holder.depth)
        lesser = in_notes or (outranks(holder.look, start.look) and not is_apart)
        if stretch.name in mapping.holders("embedded"):
            return usual and not lesser
        return usual or not lesser

    def own_division(self, stretch: Stretch) -> Heading | None:
        """Return the division that a stretch starts in, if its item has the whole of that."""
        for claim in self.around(stretch.start)[:1]:
            content = DISCUSSION if claim.kind == DISCUSSION else "statements"
            if stretch.name in self.mapping.holders(content):
                return claim.heading
        return None

    def close_before(self, title: Heading) -> None:
        for claim in self.around(title):
            self.claimed[claim.heading.index] = claim._replace(end=title.index)
        if item := self.survey.item_around(title.index):
            self.claimed.setdefault(item.index, Claim(item, title.index, lifted=False))

    def end_of(self, stretch: Stretch) -> int:
        survey, start = self.survey, stretch.start
        ends = [survey.limit(start.index), *(claim.end for claim in self.around(start))]
        if (
            start.extent
            and start.extent.end >= 0
            and stretch.name in self.mapping.holders(DISCUSSION)
        ):
            ends += [] if self.ranges else [start.extent.end]
        end = min([*ends, *(stop for stop in self.stops if stop > start.index)])
        divisions = self.within(start.index + 1, end)
        has_statements = any(claim.kind in (STATEMENT, NOTES) for claim in divisions)
        if has_statements and stretch.name not in self.mapping.holders("statements"):
            end = divisions[0].heading.index
        for heading in survey.headings_in(start.index + 1, end) if self.ranges else []:
            if stretch.pages and self.folios[heading.line.page] > stretch.pages.last:
                return heading.index
        return end

    def add_pieces(self, stretch: Stretch, is_peer: bool) -> None:
        """Take the sections from a stretch's start to its end, or the first if no more is known."""
        pages, listing, end = stretch.pages, stretch.listing, self.end_of(stretch)
        # An index of first pages, or of links, leaves an item all that comes before the next.
        runs_on = is_peer and bool(pages or listing.entry.link)
        # An item such as the risk factors is one section, however its sub-headings are set.
        is_whole = runs_on or bool(pages and pages.first < pages.last)
        is_whole &= stretch.name in self.mapping.holders("embedded")
        is_whole &= self.mapping.has_caption(stretch.name, stretch.start.title)
        heading: Heading | None = self.own_division(stretch) or stretch.start
        while heading is not None:
            if heading.index not in self.claimed:
                if heading.index not in self.survey.heading_at:
                    heading.rule, heading.line.verdict = "indexed_heading", None
                stop = self.section_end(heading, end, is_whole and heading is stretch.start)
                self.claimed[heading.index] = Claim(heading, stop, is_peer)
                heading.extent = Extent(stop, False)
            claim = self.claimed[heading.index]
            if heading.index >= self.covered.get(stretch.name, 0):
                self.covered[stretch.name] = claim.end
                claim.heading.aliases += (listing.item,)
                claim.heading.aliases += (f"{listing.part}/{listing.item}",) if listing.part else ()
            heading = next(iter(self.survey.headings_in(claim.end, end)), None)
            goes_on = heading and pages and self.folios[heading.line.page] < pages.last
            if stretch.is_sure and not (runs_on or goes_on):
                break

    def section_end(self, heading: Heading, end: int, is_whole: bool) -> int:
        """A section ends where the contents list says, or else at its next peer."""
        after = heading.extent.reach if heading.extent else heading.index + 1
        for other in self.survey.headings_in(after, end):
            after = max([after, *(claim.end for claim in self.within(after, other.index + 1))])
            is_next = heading.extent is not None and other.index == heading.extent.end
            if other.index >= after and (is_next or (not is_whole and is_peer_of(other, heading))):
                return other.index
        return end

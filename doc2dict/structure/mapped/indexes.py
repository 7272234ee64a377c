"""Place the items that have no label where an index says they are, by page, caption or link."""

from __future__ import annotations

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
            stretches = [
                s for s in find_stretches(survey, locator, index) if s.name not in labelled
            ]
            claims = Placer(survey, locator, claims).place(stretches, rows[0])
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
            scores = {title: fitness(survey, row, title) for title in titles}
            starts = [t for t in scores if scores[t] >= ALIKE] or linked
            starts = starts or (same if len(same) == 1 and len(spans) < 2 else [])
            linked = []  # it is for the first range
            if starts:
                found.append(
                    Stretch(row, name, max(starts, key=lambda t: scores.get(t, 0)), span, True)
                )
            elif span:
                unsure.append((row, name, span))
    # Page numbers are believed once a caption has been found on the page that it should be on.
    taken = {s.start for s in found if s.pages and s.pages.holds(locator.folios[s.start.line.page])}
    for row, name, span in unsure if taken else []:
        free = [
            t
            for t in locator.on_page.get(span.first, [])
            if t.index in survey.heading_at and t not in taken
        ]
        if free and not any(other != name and at.first == span.first for _, other, at in unsure):
            best = next(
                (a for a in free if not any(outranks(b.look, a.look) for b in free)), free[0]
            )
            found.append(Stretch(row, name, best, span, False))
    return [stretch for stretch in found if not is_firm(stretch.start)]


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

    def __init__(self, survey: Survey, locator: Locator, claims: list[Claim]) -> None:
        self.survey, self.mapping, self.folios = survey, survey.mapping, locator.folios
        self.claimed = {claim.heading.index: claim for claim in claims}
        self.divisions = sorted([claim.heading for claim in claims if claim.lifted], key=index_of)
        self.covered: dict[str, int] = {}  # where the pieces of each item end so far

    def within(self, start: int, end: int) -> list[Claim]:
        """Return the divisions that begin in these lines."""
        return [self.claimed[title.index] for title in between(self.divisions, start, end)]

    def around(self, title: Heading) -> list[Claim]:
        """Return the divisions that hold a title, outermost first."""
        return [claim for claim in self.within(0, title.index) if title.index < claim.end]

    def place(self, stretches: list[Stretch], row: int) -> list[Claim]:
        """Place the stretches of the index that begins on this line, and return all claims."""
        survey = self.survey
        stretches = sorted(stretches, key=lambda stretch: stretch.start.index)
        ranges = [s.pages for s in stretches if s.pages and s.pages.first != s.pages.last]
        peers: list[Stretch] = []
        for stretch in stretches:
            if self.is_peer(stretch, peers[-1] if peers else None, ranges):
                peers.append(stretch)
                self.close_before(stretch.start)
        stops = [title.index for title in survey.headings_in(row - 2, row)]
        stops += [peer.start.index for peer in peers]
        stops += [at for at, claim in self.claimed.items() if claim.kind == DISCUSSION]
        # The statements are found by what they are, which is surer than a page alone.
        found = any(claim.kind in (STATEMENT, NOTES) for claim in self.claimed.values())
        settled = self.mapping.holders("statements") if found else []
        for stretch in stretches:
            start = stretch.start
            if stretch.is_sure or not (stretch.name in settled or survey.item_around(start.index)):
                end = self.end_of(stretch, stops, bool(ranges))
                self.add_pieces(stretch, end, stretch in peers)
                # A discussion that the risk factors interrupt goes on after them.
                risks = [
                    p
                    for p in peers
                    if p.start.index == end and p.name in self.mapping.holders("risks")
                ]
                if (
                    risks
                    and stretch.pages
                    and risks[0].pages
                    and risks[0].pages.last < stretch.pages.last
                ):
                    for rest in survey.headings_in(
                        self.end_of(risks[0], stops, True), len(survey.lines)
                    )[:1]:
                        if rest.index not in stops:
                            resumed = stretch._replace(start=rest, is_sure=False)
                            self.add_pieces(resumed, self.end_of(resumed, stops, True), True)
        return list(self.claimed.values())

    def is_peer(self, stretch: Stretch, last: Stretch | None, ranges: list[Pages]) -> bool:
        mapping, start, pages = self.mapping, stretch.start, stretch.pages
        around = self.around(start)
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
        return (
            usual and not lesser
            if stretch.name in mapping.holders("embedded")
            else usual or not lesser
        )

    def own_division(self, stretch: Stretch) -> Heading | None:
        """Return the division that a stretch starts in, if its item has the whole of that."""
        for claim in self.around(stretch.start)[:1]:
            if stretch.name in self.mapping.holders(
                DISCUSSION if claim.kind == DISCUSSION else "statements"
            ):
                return claim.heading
        return None

    def close_before(self, title: Heading) -> None:
        for claim in self.around(title):
            self.claimed[claim.heading.index] = claim._replace(end=title.index)
        if item := self.survey.item_around(title.index):
            self.claimed.setdefault(item.index, Claim(item, title.index, lifted=False))

    def end_of(self, stretch: Stretch, stops: list[int], has_ranges: bool) -> int:
        survey, start = self.survey, stretch.start
        ends = [survey.limit(start.index), *(claim.end for claim in self.around(start))]
        end = min([*ends, *(stop for stop in stops if stop > start.index)])
        divisions = self.within(start.index + 1, end)
        has_statements = any(claim.kind in (STATEMENT, NOTES) for claim in divisions)
        if has_statements and stretch.name not in self.mapping.holders("statements"):
            end = divisions[0].heading.index
        if stretch.pages and has_ranges:
            later = survey.headings_in(start.index + 1, end)
            return min(
                [end, *(h.index for h in later if self.folios[h.line.page] > stretch.pages.last)]
            )
        return end

    def add_pieces(self, stretch: Stretch, end: int, is_peer: bool) -> None:
        """Take the sections from a stretch's start to its end, or the first if no more is known."""
        pages, listing = stretch.pages, stretch.listing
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
                claim.heading.aliases += (listing.item, f"{listing.part}/{listing.item}")[
                    : 1 + bool(listing.part)
                ]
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

"""Settle the sections that a prospectus's or a proxy's mapping names by their title alone."""

from __future__ import annotations

from collections import Counter
from itertools import product

from doc2dict.lexicon.sentences import letters
from doc2dict.mappings.rules import Mapping
from doc2dict.structure.contents import MOST_BETWEEN
from doc2dict.structure.draft import Draft
from doc2dict.structure.mapped.claims import classify
from doc2dict.structure.mapped.matching import standardize
from doc2dict.structure.mapped.survey import page_start
from doc2dict.structure.prominence import is_displayed_like, is_peer_of, outranks
from doc2dict.structure.records import Extent, Heading, between, index_of, is_firm, is_named

LONGEST_COVER_TITLE = 25  # characters
COVER = 1.3  # a cover's display is this much larger than the main sections' titles
FEWEST_NAMED = 3  # of one look, to show how the main sections are set


def settle_named(draft: Draft) -> None:
    if "main_section" in draft.mapping.titles:
        name_listed(draft)
        if named := list(filter(is_named, draft.headings)):
            add_covers(draft, named[0].index)
            extend_named(draft, named)


def name_listed(draft: Draft) -> None:
    """A name goes to the section that the contents list has under it, and to no namesake inside."""
    rules = [rule for rule in draft.mapping.rules if rule.scope == "lesser"]
    listed = {row.start: row.entry for rows in draft.lists for row in rows if row.start}
    for start, entry in listed.items():
        titles = [] if start.mapped else dict.fromkeys([start.title.lower(), entry.title.lower()])
        for title, rule in product(titles, rules):
            if match := rule.pattern.match(title):
                classify(start, rule.name, "mapped_heading", standardize(rule, match)[0])
                break
        start.order = start.order if is_firm(start) else ()  # the list gives its level
    names = {start.standardized for start in listed}
    # A namesake on the cover, or in the list itself, is none either.
    ends = [rows[-1].index + MOST_BETWEEN for rows in draft.lists if rows]
    reach = min([*ends, *map(index_of, listed)], default=0)
    mains = {start.standardized for start in listed if start.extent and start.extent.top}
    for heading in draft.headings:
        if extent := heading.extent:
            reach = max(reach, extent.reach)
        taken = names if extent is None else () if extent.top else mains
        if heading.index < reach and is_named(heading) and heading.standardized in taken:
            heading.mapped, heading.standardized, heading.rule = None, "", "styled_heading"


def add_covers(draft: Draft, start: int) -> None:
    """The cover of a base prospectus follows its supplement, and is no part of that."""
    headings = {heading.index: heading for heading in draft.headings}
    short = [
        t for t in between(draft.titles, start, len(draft.body)) if t.cut < LONGEST_COVER_TITLE
    ]
    for title in [t for t in short if draft.mapping.is_titled("cover", letters(t.title))]:
        stands_out = title.look.emphatic or title.look.caps or title.index in headings
        if stands_out and page_start(draft.body, title.index) is not None:
            headings[title.index] = classify(title, "cover", "mapped_heading")
            title.extent = Extent(title.index + 1, True)
    draft.headings = sorted(headings.values(), key=index_of)


def extend_named(draft: Draft, named: list[Heading]) -> None:
    """Where no contents list says more, a named section runs to the next main section.

    That is a named one which is set like most, or a peer that has a usual title or opens a page.
    """
    counts = Counter([heading.look for heading in named])
    common = [look for look in counts if counts[look] >= min(FEWEST_NAMED, max(counts.values()))]
    best = [a for a in common if not any(outranks(b, a) for b in common)]
    tops = [look for look in counts if any(is_displayed_like(look, other) for other in best)]
    opening = [page_start(draft.body, h.index) is not None for h in named if h.look in tops]
    on_new_pages = sum(opening) * 2 > len(opening) > 1
    last: Heading | None = None
    for heading in draft.headings:
        extent = last.extent if last else None
        if heading.extent or is_firm(heading) or (extent and heading.index < extent.reach):
            is_main = is_firm(heading) or (heading.extent is not None and heading.extent.top)
        elif last and is_peer_of(heading, last) and not heading.mapped:
            may_open = on_new_pages or all(heading.look.size > COVER * top.size for top in best)
            is_main = may_open and page_start(draft.body, heading.index) == heading.index
            is_main |= bool(extent and extent.end < 0) and is_apart(heading, last, draft.mapping)
        else:
            is_peer = heading.look in tops or (last is not None and is_peer_of(heading, last))
            is_main = is_named(heading) and (is_peer or bool(heading.order))
        if is_main:
            if extent and last and (last.standardized or extent.end >= 0):
                extent.reach = heading.index
            last = None if is_firm(heading) else heading
            if last and not last.extent:
                last.extent = Extent(heading.index + 1, True)


def is_apart(heading: Heading, named: Heading, mapping: Mapping) -> bool:
    """Tell by their wording that a heading is no sub-heading of a named section."""
    title = letters(heading.title)
    if mapping.is_titled("undivided", letters(named.standardized)):
        return not (heading.sentence or "risk" in title)
    return mapping.is_titled("main_section", title)

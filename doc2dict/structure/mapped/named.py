"""Settle the sections that a prospectus's or a proxy's mapping names by their title alone."""

from __future__ import annotations

from collections import Counter

from doc2dict.lexicon.sentences import letters
from doc2dict.mappings.rules import Mapping
from doc2dict.structure.contents import MOST_BETWEEN
from doc2dict.structure.draft import Draft
from doc2dict.structure.mapped.claims import classify
from doc2dict.structure.mapped.matching import standardize
from doc2dict.structure.mapped.survey import page_start
from doc2dict.structure.prominence import is_peer_of, is_set_like, outranks
from doc2dict.structure.records import Extent, Heading, between, index_of, is_firm

LONGEST_COVER_TITLE = 25  # characters
COVER = 1.3  # times that of the main sections' titles
FEWEST_NAMED = 3  # of one look, to show how the main sections are set


def settle_named(draft: Draft) -> None:
    if "main_section" in draft.mapping.titles:
        name_listed(draft)
        if named := [h for h in draft.headings if h.mapped and not is_firm(h)]:
            add_covers(draft, named[0].index)
            extend_named(draft, named)


def name_listed(draft: Draft) -> None:
    """A name goes to the section that the contents list has under it, and to no namesake inside."""
    rules = [rule for rule in draft.mapping.rules if rule.scope == "lesser"]
    listed = [(row.entry, row.start) for rows in draft.lists for row in rows if row.start]
    for entry, start in listed:
        for rule in [] if start.mapped else rules:
            if match := rule.pattern.match(start.title.lower()) or rule.pattern.match(
                entry.title.lower()
            ):
                start.mapped, start.rule = rule, "mapped_heading"
                start.standardized = standardize(rule, match)[0]
                break
        if not is_firm(start):
            start.order = ()  # the list gives its level
    names = {start.standardized for _, start in listed}
    front = min([rows[-1].index + MOST_BETWEEN for rows in draft.lists if rows], default=0)
    front = min([front, *(start.index for _, start in listed)])  # the cover, and the list itself
    reach = 0
    for heading in draft.headings:
        if heading.extent:
            reach = max(reach, heading.extent.reach)
        elif heading.mapped and heading.standardized in names and not is_firm(heading):
            if heading.index >= max(reach, front):
                continue
            heading.mapped, heading.standardized, heading.rule = None, "", "styled_heading"


def add_covers(draft: Draft, start: int) -> None:
    """The cover of a base prospectus follows its supplement, and is no part of that."""
    headings = {heading.index: heading for heading in draft.headings}
    for title in between(draft.titles, start, len(draft.body)):
        if title.cut < LONGEST_COVER_TITLE and draft.mapping.is_titled(
            "cover", letters(title.title)
        ):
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
    tops = [a for a in common if not any(outranks(b, a) and not is_set_like(b, a) for b in common)]
    opening = [page_start(draft.body, h.index) is not None for h in named if h.look in tops]
    on_new_pages = sum(opening) * 2 > len(opening) > 1
    last: Heading | None = None
    for heading in draft.headings:
        extent = last.extent if last else None
        if heading.extent or is_firm(heading) or (extent and heading.index < extent.reach):
            is_main = is_firm(heading) or (heading.extent is not None and heading.extent.top)
        elif heading.mapped:
            is_main = heading.look in tops or bool(
                heading.order or (last and is_peer_of(heading, last))
            )
        else:
            may_open = on_new_pages or all(heading.look.size > COVER * top.size for top in tops)
            opens_page = may_open and page_start(draft.body, heading.index) == heading.index
            is_main = (
                last is not None
                and is_peer_of(heading, last)
                and (opens_page or is_apart(heading, last, draft.mapping))
            )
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
        return not (
            heading.sentence
            or mapping.is_titled("risk_category", title)
            or mapping.is_titled("risk_kind", title)
        )
    return mapping.is_titled("main_section", title)

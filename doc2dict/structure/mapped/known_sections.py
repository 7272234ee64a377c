"""The pass that gives the sections of a financial report their classes and their places."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter

from doc2dict.structure.draft import Draft
from doc2dict.structure.mapped.claims import Claim, classify, is_firm, outranks, regroup
from doc2dict.structure.mapped.financial import FinancialSection
from doc2dict.structure.mapped.indexes import place_indexed_items
from doc2dict.structure.mapped.risks import claim_risks, risks_named
from doc2dict.structure.mapped.selection import is_set_like
from doc2dict.structure.mapped.survey import Survey

LONGEST_COVER_TITLE = 25  # characters
FEWEST_NAMED = 3


def place_known_sections(draft: Draft) -> None:
    if "cue" not in draft.mapping.titles or "note" not in draft.mapping.phrases:
        return
    survey = Survey(draft)
    section = FinancialSection(survey)
    survey.headings = [h for h in survey.headings if h.index not in section.dropped]
    claims = place_indexed_items(survey, section.claims)
    claims += claim_named_sections(survey, claims)
    survey.headings = regroup(draft.headings, claims, survey.may_hold, section.dropped)
    # Risk factors come last, since it may take an index to find their section.
    draft.headings = regroup(survey.headings, claim_risks(survey), survey.may_hold)


def claim_named_sections(survey: Survey, taken: list[Claim]) -> list[Claim]:
    """A prospectus's main sections are those set like most that its mapping names.

    They are peers at the top, however large the lines on a cover before them are.
    """
    named = [h for h in survey.headings if h.rule == "mapped_heading" and not is_firm(h)]
    common = [
        look for look, count in Counter([h.look for h in named]).items() if count >= FEWEST_NAMED
    ]
    tops = [a for a in common if not any(outranks(b, a) and not is_set_like(b, a) for b in common)]
    if not tops:
        return []
    inside = {h for c in taken for h in survey.headings_in(c.heading.index, c.end)}
    free = [h for h in survey.headings_in(named[0].index, len(survey.lines)) if h not in inside]
    main = [
        h
        for h in free
        if h.look in tops and not is_firm(h) and (h.mapped or not risks_named(survey, h))
    ]
    main += [  # the cover of a base prospectus, which follows its supplement
        classify(title, "cover", "mapped_heading")
        for title in survey.titles_in(named[0].index, len(survey.lines))
        if title.cut < LONGEST_COVER_TITLE and survey.is_titled("cover", title)
        if survey.stands_out(title) and survey.page_start(title.index) is not None
    ]
    looks = {a for a in {h.look for h in free} if all(outranks(a, top) for top in tops)}
    greater = [heading for heading in free if heading.look in looks]
    main += [heading for heading in greater if heading in named]
    greater = [heading for heading in greater if survey.page_start(heading.index) is not None]
    others = (*main, *greater, *survey.firm, *(claim.heading for claim in taken))
    stops = sorted({len(survey.lines), *(heading.index for heading in others)})
    return [Claim(heading, stops[bisect_right(stops, heading.index)]) for heading in main]

"""The pass that gives the sections of a financial report their classes and their places."""

from __future__ import annotations

from doc2dict.structure.draft import Draft
from doc2dict.structure.mapped.claims import regroup
from doc2dict.structure.mapped.financial import FinancialSection
from doc2dict.structure.mapped.indexes import place_indexed_items
from doc2dict.structure.mapped.risks import claim_risks
from doc2dict.structure.mapped.survey import Survey


def place_known_sections(draft: Draft) -> None:
    if "cue" not in draft.mapping.titles or "note" not in draft.mapping.phrases:
        return
    survey = Survey(draft)
    section = FinancialSection(survey)
    for heading in survey.headings:
        heading.line.rule = section.dropped.get(heading.index, heading.line.rule)
    survey.headings = [h for h in survey.headings if h.index not in section.dropped]
    claims = place_indexed_items(survey, section.claims)
    survey.headings = regroup(draft.headings, claims, survey.may_hold, section.dropped)
    # Risk factors come last, since it may take an index to find their section.
    draft.headings = regroup(survey.headings, claim_risks(survey), survey.may_hold)

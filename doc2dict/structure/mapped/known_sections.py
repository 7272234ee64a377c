"""The pass that gives the sections of a financial report their classes and their places."""

from __future__ import annotations

from doc2dict.structure.draft import Draft
from doc2dict.structure.mapped.claims import Claim, regroup
from doc2dict.structure.mapped.financial import DISCUSSION, FinancialSection
from doc2dict.structure.mapped.risks import claim_risks
from doc2dict.structure.mapped.survey import Survey

LONGEST_HOLDER = 70  # characters


def place_known_sections(draft: Draft) -> None:
    if "cue" not in draft.mapping.titles or "note" not in draft.mapping.phrases:
        return
    survey = Survey(draft)
    holders = {h.index for h in survey.firm if h.mapped and h.mapped.scope == "all"}
    risks = claim_risks(survey)
    section = FinancialSection(survey)
    for title, kind in section.kinds.items():
        # A discussion whose label is missing is no part of the item before it.
        if kind == DISCUSSION and not section.has_stub:
            around = [h for h in survey.firm if h.index < title.index][-1:]
            section.claims += [
                Claim(h, title.index, False) for h in around if h.mapped and h.mapped.level
            ]
    holders.update(
        heading.index
        for heading in survey.headings
        if heading.cut < LONGEST_HOLDER and survey.is_titled("financial_section", heading)
    )
    if claims := risks + section.claims:
        draft.headings = regroup(draft.headings, claims, holders, section.dropped)

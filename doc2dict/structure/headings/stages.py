"""The two passes that find the headings which no mapping names, and give all their levels."""

from __future__ import annotations

from doc2dict.structure.draft import Draft
from doc2dict.structure.headings.decoding import weigh_titles
from doc2dict.structure.headings.levels import assign_levels
from doc2dict.structure.headings.merging import merge, without_form_cover
from doc2dict.structure.headings.ranking import link_entries, settle_looks


def choose_styled(draft: Draft) -> None:
    if not draft.titles:
        return
    settle_looks(draft.titles, draft.typography)
    weighed = weigh_titles(draft.titles, draft.body, draft.contents, draft.typography)
    draft.headings = merge(draft.headings, weighed)
    if draft.mapping.cover:
        draft.headings = without_form_cover(draft.headings, draft.body)


def give_levels(draft: Draft) -> None:
    link_entries(draft.headings, draft.contents)
    assign_levels(draft.headings)

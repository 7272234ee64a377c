"""The two passes that find the headings which no mapping names, and give all their levels."""

from __future__ import annotations

from doc2dict.structure.draft import Draft
from doc2dict.structure.headings.covers import without_cover, without_form_cover
from doc2dict.structure.headings.levels import assign_levels
from doc2dict.structure.headings.ranking import link_entries, settle_looks
from doc2dict.structure.headings.styled import judge_titles
from doc2dict.structure.headings.vetting import vet
from doc2dict.structure.mapped.selection import index_of


def choose_styled(draft: Draft) -> None:
    if not draft.titles:
        return
    taken = {heading.index for heading in draft.headings}
    free = [title for title in draft.titles if title.index not in taken]
    styled = judge_titles(free, draft.body, draft.contents, draft.typography)
    headings = vet(sorted(draft.headings + styled, key=index_of), draft.body, draft.typography)
    uncover = without_form_cover if draft.mapping.cover else without_cover
    draft.headings = uncover(headings, draft.body)


def give_levels(draft: Draft) -> None:
    link_entries(draft.headings, draft.contents)
    settle_looks(draft.headings, draft.typography)
    assign_levels(draft.headings)

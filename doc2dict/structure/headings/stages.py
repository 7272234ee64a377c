"""The two passes that find the headings which no mapping names, and give all their levels."""

from __future__ import annotations

from doc2dict.model.lines import Line
from doc2dict.structure.draft import Draft
from doc2dict.structure.headings.decoding import weigh_titles
from doc2dict.structure.headings.levels import assign_levels
from doc2dict.structure.headings.ranking import settle_looks
from doc2dict.structure.headings.survey import LONGEST_COVER
from doc2dict.structure.records import Heading
from doc2dict.structure.roles import give_role
from doc2dict.structure.typography import PARAGRAPH

FORM_PARAGRAPH = 300  # characters: a form's cover has long lines of its own
REACH = 4  # lines from a title to the text that it heads


def choose_styled(draft: Draft) -> None:
    if not draft.titles:
        return
    settle_looks(draft.titles, draft.typography)
    weighed = weigh_titles(draft.titles, draft.body, draft.contents, draft.typography)
    draft.headings = merge(draft.headings, weighed)
    if draft.mapping.cover:
        draft.headings = without_form_cover(draft.headings, draft.body)


def give_levels(draft: Draft) -> None:
    assign_levels(draft.headings, draft.body)


def merge(mapped: list[Heading], weighed: list[Heading]) -> list[Heading]:
    """A mapping has the last word on its lines. A title that repeats one is a running head."""
    by_index = {heading.index: heading for heading in (*weighed, *mapped)}
    current: dict[int, str] = {}  # the line of each open section, by the mapping's level
    kept: list[Heading] = []
    for _, heading in sorted(by_index.items()):
        line = heading.line
        if heading.mapped is not None:
            current[heading.mapped.level] = line.text
        elif line.role:
            continue  # the mapping found it to be an entry of a list
        elif heading.number and not heading.look.run_in and line.text in current.values():
            give_role(line, "furniture", "running_head")
            continue
        kept.append(heading)
    return kept


def without_form_cover(headings: list[Heading], lines: list[Line]) -> list[Heading]:
    """Before a form's first mapped heading, keep only titles over real text or the contents."""
    first = next((heading.index for heading in headings if heading.mapped), len(lines))
    if not any(heading.order for heading in headings):
        first = min(first, LONGEST_COVER)  # with no items, the body may begin anywhere
    recurring = {heading.look for heading in headings if heading.index >= first}
    paged = lines[-1].page > lines[0].page
    kept = []
    for heading in headings:
        if heading.index < first:
            below = lines[heading.index + 1 : min(heading.index + 1 + REACH, first)]
            on_cover = paged and heading.line.page == lines[0].page
            over_text = any(len(line.text) >= FORM_PARAGRAPH for line in below) or (
                paged and heading.look.bold and bool(below) and len(below[0].text) >= PARAGRAPH
            )
            recurs = heading.look in recurring and heading.look.emphatic and not heading.number
            inside = paged and not on_cover and recurs
            over_contents = bool(below) and below[0].role == "contents"
            if not (over_contents or inside or (over_text and not on_cover)):
                heading.line.rule = "form_cover"
                continue
        kept.append(heading)
    return kept

"""Keep the fragments of a cover page out of the outline."""

from __future__ import annotations

from doc2dict.lexicon.sentences import is_statement, title_cased, width
from doc2dict.model.lines import Line
from doc2dict.structure.headings.titles import SHORT
from doc2dict.structure.records import Heading
from doc2dict.structure.typography import PARAGRAPH

LONGEST_COVER = 80  # lines, where no page break ends it sooner
FORM_PARAGRAPH = 300  # characters: a form's cover has long lines of its own
CLEAR_ABOVE = 3  # times the type size: more than a title leaves over its text
REACH = 4  # lines from a title to the text that it heads


def without_cover(headings: list[Heading], lines: list[Line]) -> list[Heading]:
    """Keep, of a cover's titles, the largest, which names the document, and any over its text."""
    end = cover_end(lines)
    cover = [h for h in headings if h.index < end and not (h.mapped or h.line.declared_level)]
    if len(cover) < 2:
        return headings
    # Authors side by side are read column by column, so some of them come after the first text.
    cover += [h for h in headings if h.index >= end and is_beside(h, cover, lines[end])]
    on_cover = set(cover)
    recurring = {heading.look for heading in headings if heading not in on_cover}
    title = max(cover, key=lambda heading: heading.look.size)
    for heading in cover:
        look = heading.look
        # An affiliation stands straight over the abstract, but only a title is bold or flush left.
        strong = look.bold or look.caps or not look.centered
        reach = 2 * REACH if look in recurring else int(strong)
        heads_text = lines[end].page == heading.line.page and 0 < end - heading.index <= reach
        if heading is title or heads_text:
            on_cover.remove(heading)
    return [heading for heading in headings if heading not in on_cover]


def is_beside(heading: Heading, cover: list[Heading], prose: Line) -> bool:
    """Tell whether a title is set like one of the cover's, and well above the page's first text."""
    line = heading.line
    if line.box is None or prose.box is None or line.page != prose.page or line.declared_level:
        return False
    above = line.box[2] < prose.box[0] - CLEAR_ABOVE * heading.look.size
    return above and heading.number is None and any(heading.look is h.look for h in cover)


def cover_end(lines: list[Line]) -> int:
    """Return where the first page or the cover's display ends, or 0 if there is no cover."""
    for at, line in enumerate(lines[:LONGEST_COVER]):
        if line.page != lines[0].page or line.role == "contents" or is_content(line):
            return at
    return 0


def is_content(line: Line) -> bool:
    if line.table is not None:
        return line.table.header_rows > 0
    if line.align != "left" or not line.runs:
        return False
    return not title_cased(line.text) if width(line.text) >= SHORT else is_statement(line.text)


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
                continue
        kept.append(heading)
    return kept

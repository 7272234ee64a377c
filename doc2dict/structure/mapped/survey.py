"""A document's lines, titles and headings, as the searches for known sections look through them."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

from doc2dict.lexicon.sentences import LOWER_CASE, ends_sentence, letters, title_cased
from doc2dict.mappings.rules import Mapping
from doc2dict.model.lines import Line
from doc2dict.structure.draft import Draft
from doc2dict.structure.records import Heading, between, index_of, is_firm
from doc2dict.structure.typography import PARAGRAPH

LONGEST_TITLE = 200  # characters
PAGE_TOP = 4  # lines: a company's name and the like may stand over a title


class Survey:
    def __init__(self, draft: Draft) -> None:
        self.mapping = draft.mapping
        self.draft = draft
        self.lines = draft.body
        headings: list[Heading] = draft.headings
        titles: list[Heading] = draft.titles
        self.headings = headings
        self.heading_at = {heading.index: heading for heading in headings}
        others = [title for title in titles if title.index not in self.heading_at]
        self.titles = sorted(headings + others, key=index_of)
        self.firm = [heading for heading in headings if is_firm(heading)]
        self.items = [
            heading for heading in self.firm if heading.mapped and heading.mapped.name == "item"
        ]
        titles = self.titles
        short = [title for title in titles if title.cut < LONGEST_TITLE and is_alone(title)]
        cued = with_cues(self.mapping, [title.title for title in short])
        self.cued = [short[at] for at in cued if not is_firm(short[at])]

    def is_titled(self, kind: str, title: Heading) -> bool:
        return self.mapping.is_titled(kind, letters(title.title))

    def stands_out(self, title: Heading) -> bool:
        return title.look.emphatic or title.look.caps or title.index in self.heading_at

    def may_hold(self, heading: Heading) -> bool:
        """Tell a heading under which a financial report's divisions may stand."""
        if heading.mapped is not None and heading.mapped.scope == "all":
            return True
        return self.is_titled("financial_section", heading)

    def item_around(self, index: int) -> Heading | None:
        before = between(self.firm, 0, index)[-1:]
        return before[0] if before and before[0] in self.items else None

    def titles_in(self, start: int, end: int) -> list[Heading]:
        return between(self.titles, start, end)

    def headings_in(self, start: int, end: int) -> list[Heading]:
        return between(self.headings, start, end)

    def limit(self, index: int) -> int:
        """Return where the first of the form's own divisions after a line begins."""
        at = bisect_right(self.firm, index, key=index_of)
        return self.firm[at].index if at < len(self.firm) else len(self.lines)

    def paragraphs(self, start: int, end: int) -> int:
        lines: list[Line] = self.lines[start:end]
        return len([line for line in lines if len(line.text) >= PARAGRAPH])


def is_alone(title: Heading) -> bool:
    """Tell a title that is no sentence, and that has its line to itself but for a bracket."""
    if ends_sentence(title.title) and not title_cased(title.title):
        return False
    return not title.look.run_in or title.line.text.startswith(("(", " ("), title.cut)


def page_start(lines: list[Line], index: int) -> int | None:
    """Return the first line of a line's page, if only a few short lines stand between."""
    page = lines[index].page
    for at in range(index, max(index - PAGE_TOP, -1), -1):
        if at == 0 or lines[at - 1].last_page != page:
            return at
        if lines[at - 1].table is not None or len(lines[at - 1].text) >= PARAGRAPH:
            break
    return None


def with_cues(mapping: Mapping, texts: list[str]) -> list[int]:
    """Return the indexes of the few texts that are worth trying against the patterns of titles."""
    joined = "\0".join(texts).encode(errors="ignore").translate(LOWER_CASE, b" ")
    ends = list(accumulate([len(text) + 1 for text in joined.split(b"\0")]))
    found: set[int] = set()
    for cue in mapping.titles["cue"].pattern.encode().split(b"|"):
        at = joined.find(cue)
        while at >= 0:
            found.add(bisect_right(ends, at))
            at = joined.find(cue, at + 1)
    return sorted(found)

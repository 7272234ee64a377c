"""Give an item's name to the sections elsewhere in the file that hold its content."""

from __future__ import annotations

import re
from collections.abc import Iterable

from doc2dict.lexicon.pages import Pages, page_ranges, read_folio
from doc2dict.lexicon.sentences import NIL_ANSWER, letters
from doc2dict.mappings.rules import Mapping
from doc2dict.model.blocks import Block
from doc2dict.patterns import lazy
from doc2dict.structure.blocks import headings_in
from doc2dict.structure.mapped import financial

LONGEST_POINTER = 900  # characters: a section with more says something of its own
LONGEST_REMARK = 400  # characters of its own that a pointer may have
MOST_PARAGRAPHS = 4
LAST_PAGE = ("F", 999)
SHORTEST_CAPTION = 8  # letters
LAST_ITEMS = 2  # the exhibits and the summary, after which a filer may put anything
MOST_BETWEEN = 40  # blocks between two divisions of one financial section
CORE = (financial.STATEMENT, financial.NOTES, "note")
FINANCIAL = (*CORE, financial.AUDITOR, financial.INDEX, financial.SUPPLEMENT, financial.MANAGEMENT)
AFTER_MDA = ("other_section", financial.STATEMENT, financial.NOTES, financial.AUDITOR)
FORMS_OWN = ("part", "item", "signatures", "document", financial.EXHIBIT)
OF_REPORT = ("", "13", "99")  # the exhibits that an annual report is filed as
SENTENCE_END = lazy(r"(?<=[a-z]{3}\.) (?=[A-Z])")
EXHIBIT_NUMBER = lazy(r"\d+")
QUOTED = lazy(r'["“]([^"“”]{1,200})["”]')
NAMED_EXHIBIT = lazy(r"exhibit 99\b(\.\d+)?", re.IGNORECASE)
PAGES = lazy(r"\bpages? ((?:[A-Z]{1,2}-)?\d[\w\-–, ]*)")


def pointer_text(blocks: list[Block], at: int, mapping: Mapping) -> str:
    """Return a section's words if they only refer to some other place, and else ""."""
    body = blocks[at + 1 : min(blocks[at].end, at + 2 + MOST_PARAGRAPHS)]
    if len(body) > MOST_PARAGRAPHS or any(block.kind == "heading" for block in body):
        return ""
    if any(block.table is not None and block.rule != "contents_table" for block in body):
        return ""
    text = " ".join([block.text for block in body])
    return text if len(text) <= LONGEST_POINTER and mapping.says("pointer", text) else ""


def only_points(text: str, mapping: Mapping) -> bool:
    """Tell a pointer from a short answer that ends by saying where there is more."""
    if len(text) <= LONGEST_REMARK:
        return True
    own = [part for part in SENTENCE_END.split(text) if not mapping.says("pointer", part)]
    return sum(map(len, own)) <= LONGEST_REMARK


class Filing:
    """A form's blocks, which `scope` covers, and those of its exhibits, which follow."""

    def __init__(
        self, blocks: list[Block], scope: range, mapping: Mapping, places: dict[str, int]
    ) -> None:
        self.blocks = blocks
        self.scope = scope
        self.mapping = mapping
        self.places = places  # of the labelled sections, by name
        self.followed: set[int] = set()  # the labels whose content has been found elsewhere
        self.headings = headings_in(blocks, range(scope.start, len(blocks)))
        self.by_class: dict[str, list[int]] = {}
        for at in self.headings:
            self.by_class.setdefault(blocks[at].section_class, []).append(at)
        self.items = [at for at in self.of_class("item") if at in scope]
        # The names that sections have without a label, at first from an index.
        self.placed = {name for at in self.headings for name in blocks[at].aliases}
        self.exhibits = self.of_class("document", financial.EXHIBIT)
        known = {*mapping.expected, *mapping.captions}
        named = {at for name, at in places.items() if name in known}
        self.pointers = {
            at: text for at in sorted(named) if (text := pointer_text(blocks, at, mapping))
        }
        self.open: dict[bool, list[int]] = {}

    def give(self, path: str, sections: list[int]) -> None:
        """Make these sections pieces of an item, other than those in it or in one another."""
        part, _, item = path.rpartition("/")
        name = self.mapping.name_of(part, item)
        label = self.places.get(name)
        if not sections:
            return
        aliases = dict.fromkeys([item, path if label is None else name])
        taken = [at for at in self.headings if at == label or name in self.blocks[at].aliases]
        for at in sorted(sections):
            block = self.blocks[at]
            if not any(
                other < block.end and at < self.blocks[other].end for other in reversed(taken)
            ):
                block.aliases += tuple([alias for alias in aliases if alias not in block.aliases])
                taken.append(at)
                self.placed.add(name)
                self.followed.update([] if label is None else [label])

    def of_class(self, *classes: str) -> list[int]:
        return sorted([at for name in classes for at in self.by_class.get(name, ())])

    def is_within(self, at: int, sections: Iterable[int]) -> bool:
        return any(outer <= at < self.blocks[outer].end for outer in sections)

    def exhibit_of(self, at: int) -> str:
        """Return the number of the exhibit that a block is in, or "" if it is in the form."""
        around = [self.blocks[other] for other in self.exhibits if self.is_within(at, [other])]
        number = EXHIBIT_NUMBER.search(around[0].standardized_title) if around else None
        return number[0] if number else "?" * len(around)

    def follow_pointers(self) -> None:
        mapping = self.mapping
        for path in mapping.holds.get("discussion", []):
            found = self.of_class(financial.DISCUSSION)
            self.give(path, [at for at in found if self.exhibit_of(at) in OF_REPORT][:1])
        self.follow_statements(mapping.holds.get("statements", []))
        self.give_first_item()
        for name, at in self.places.items():
            text = self.pointers.get(at) if at in self.items and at not in self.followed else None
            if text and name not in mapping.parts and not mapping.says("other_filing", text):
                self.give(name, self.pointed_at(text, name) or self.named_exhibit(text))

    def give_first_item(self) -> None:
        """Where Item 1 has no label, what Part I has before its next item is that item."""
        part, first = self.places.get("parti"), self.items[0] if self.items else 0
        is_next = first in (self.places.get("item1a"), self.places.get("item2"))
        is_wanted = "item1" in self.mapping.expected and "item1" not in self.placed
        if part is not None and is_next and is_wanted and first - part > MOST_BETWEEN:
            self.give("parti/item1", [at for at in self.headings if part < at < first])

    def follow_statements(self, paths: list[str]) -> None:
        """The statements are an item's wherever they stand, unless it has some of its own."""
        labels = [self.places.get(name) for name in self.mapping.holders("statements")]
        present = [at for at in labels if at is not None]
        if any(self.is_within(at, present) for at in self.of_class(*CORE)):
            return
        for path, at in zip(paths, labels, strict=True):
            answer = [] if at is None else self.blocks[at + 1 : at + 2]
            if not any(NIL_ANSWER.fullmatch(block.text) for block in answer):
                self.give(path, self.statements())
                return

    def statements(self) -> list[int]:
        """Return the divisions of the filer's own financial section."""
        blocks = self.blocks
        others = self.of_class(financial.SCHEDULE)
        others += [at for at in self.headings if blocks[at].aliases and at not in self.items]
        runs: list[list[int]] = []
        for at in self.of_class(*FINANCIAL):
            if (runs and at < blocks[runs[-1][-1]].end) or self.is_within(at, others):
                continue
            gap = range(blocks[runs[-1][-1]].end, at) if runs else range(MOST_BETWEEN + 1)
            if len(gap) > MOST_BETWEEN or any(item in gap for item in self.items):
                runs.append([])
            runs[-1].append(at)
        runs = [run for run in runs if any(blocks[at].section_class in CORE for at in run)]
        # Where the filer's are in the file too, those in an Exhibit 99 are another company's.
        own = [run for run in runs if self.exhibit_of(run[0]) in ("", "13")] or runs[:1]
        # A statement or a note whose title was not understood stands among the others, or on
        # the pages that are numbered apart for them.
        spans = [range(run[0], blocks[run[-1]].end + 1) for run in own]
        among = [at for at in self.headings for x in spans if at in x and blocks[at].end in x]
        if own and blocks[own[-1][-1]].printed_page.startswith("F-"):
            around = [blocks[at].end for at in self.exhibits if self.is_within(own[-1][-1], [at])]
            later = range(own[-1][-1], min(around, default=self.scope.stop))
            among += [
                at for at in self.headings if at in later and blocks[at].printed_page[:2] == "F-"
            ]
        among = [at for at in among if blocks[at].section_class not in FORMS_OWN]
        return [at for at in among if not self.is_within(at, others)]

    def pointed_at(self, text: str, name: str) -> list[int]:
        """Return the sections at the back that a pointer names, by their caption or their pages."""
        blocks, mapping = self.blocks, self.mapping
        pages = [span for listed in PAGES.findall(text) for span in page_ranges(listed)]
        # "Beginning on page F-1" means all the pages of that series.
        pages = [Pages(a, LAST_PAGE if a == b == ("F", 1) else b) for a, b in pages]
        words, quoted = letters(text), {letters(caption) for caption in QUOTED.findall(text)}
        named = [letters(text[cue.end() :]) for cue in mapping.phrases["caption"].finditer(text)]
        back = blocks[self.items[-1]].end
        has_report = any(at >= back for at in self.of_class(*CORE))
        sections = self.open_sections(name in mapping.holders("risks"))
        by_caption: dict[str, int] = {}
        by_page: list[int] = []
        for at in sections:
            block, title = blocks[at], letters(blocks[at].text)
            folio = read_folio(block.printed_page or str(block.page))
            spans = [span for span in pages if span.holds(folio)]
            usual = (title in words or spans) and mapping.has_caption(name, block.text)
            if len(title) >= SHORTEST_CAPTION and (
                usual or title in quoted or any(rest.startswith(title) for rest in named)
            ):
                by_caption.setdefault(title, at)
            # Pages alone will do if they are a range, from a section's page that shows its number.
            ranged = any(a < b and (by_page or a == folio) for a, b in spans)
            if ranged and (block.printed_page or has_report) and at >= back:
                by_page.append(at)
        found = list(by_caption.values()) or by_page
        is_discussion = name in mapping.holders(financial.DISCUSSION)
        if found and (is_discussion or (by_page and name in mapping.holders("risks"))):
            # Its sub-headings may be set as its title is, so it runs to the next known section.
            for at in by_page or sections:
                ends = any(mapping.is_titled(kind, letters(blocks[at].text)) for kind in AFTER_MDA)
                if at == blocks[found[-1]].end and not (ends or blocks[at].aliases):
                    found.append(at)
        return found

    def open_sections(self, with_discussion: bool) -> list[int]:
        """Return the sections that neither are nor hold another item's.

        Risk factors are often printed within the discussion, and yet are no part of it.
        """
        if with_discussion not in self.open:
            closed = {*self.items[:-LAST_ITEMS], *self.of_class(*CORE, financial.AUDITOR)}
            closed.update([] if with_discussion else self.of_class(financial.DISCUSSION))
            closed.update([at for at in self.exhibits if self.exhibit_of(at) not in OF_REPORT])
            found: list[int] = []
            end = self.items[0]
            for at in self.headings:
                if at in closed and at >= end:
                    found = [other for other in found if self.blocks[other].end <= at]
                    end = self.blocks[at].end
                elif at >= end and self.blocks[at].section_class not in FORMS_OWN:
                    found.append(at)
            self.open[with_discussion] = found
        return self.open[with_discussion]

    def named_exhibit(self, text: str) -> list[int]:
        exhibit = NAMED_EXHIBIT.search(text)
        titles = ("exhibit99", f"ex-99{exhibit[1] or ''}") if exhibit else ()
        found = [at for at in self.exhibits if self.blocks[at].standardized_title in titles]
        return found if len(found) == 1 else []

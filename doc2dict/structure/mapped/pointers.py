"""Give an item's name to the sections elsewhere in the file that hold its content."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from doc2dict.lexicon.sentences import NIL_ANSWER, letters
from doc2dict.mappings.rules import Mapping
from doc2dict.model.blocks import Block
from doc2dict.structure.mapped import financial
from doc2dict.structure.mapped.pages import Pages, page_ranges

LONGEST_POINTER = 900  # characters: a section with more says something of its own
MOST_PARAGRAPHS = 4
SHORTEST_CAPTION = 8  # letters
LAST_ITEMS = 2  # the exhibits and the summary, after which a filer may put anything
MOST_BETWEEN = 40  # blocks between two divisions of one financial section
CORE = (financial.STATEMENT, financial.NOTES, "note")
FINANCIAL = (*CORE, financial.AUDITOR, financial.INDEX, financial.SUPPLEMENT, financial.MANAGEMENT)
REPORT_EXHIBIT = re.compile(r"(?:ex-|exhibit)(13|99)")
NAMED_EXHIBIT = re.compile(r"exhibit (99)\b(\.\d+)?", re.IGNORECASE)
PAGES = re.compile(r"\bpages? ((?:[A-Z]{1,2}-)?\d[\w\-–, ]*)")


def pointer_text(blocks: list[Block], at: int, mapping: Mapping) -> str:
    """Return a section's words if they only refer to some other place, and else ""."""
    body = blocks[at + 1 : min(blocks[at].end, at + 2 + MOST_PARAGRAPHS)]
    if len(body) > MOST_PARAGRAPHS or any(block.kind == "heading" for block in body):
        return ""
    if any(block.table is not None and block.rule != "contents_table" for block in body):
        return ""
    text = " ".join([block.text for block in body])
    return text if len(text) <= LONGEST_POINTER and mapping.says("pointer", text) else ""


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
        self.placed: set[str] = set()  # the names that have been given
        self.headings = [at for at, block in enumerate(blocks) if block.kind == "heading"]
        self.items = [
            at for at in self.headings if blocks[at].section_class == "item" and at in scope
        ]

    def give(self, name: str, sections: Iterable[int], part: str = "") -> None:
        """Make these sections pieces of an item, other than those in it or in one another."""
        label = self.places.get(name)
        item = name.rpartition("/")[2]
        names = dict.fromkeys([item, f"{part}/{item}" if part else name])
        end = 0
        for at in sorted(sections):
            block = self.blocks[at]
            overlaps = label is not None and label < block.end and at < self.blocks[label].end
            if at >= end and not overlaps:
                block.aliases += tuple([name for name in names if name not in block.aliases])
                end = block.end
                self.placed.add(name)
                self.followed.update([] if label is None else [label])

    def outermost(self, start: int, end: int) -> Iterator[int]:
        """Yield the sections that lie wholly in these blocks, and in no other that does."""
        while start < end:
            block = self.blocks[start]
            whole = block.kind == "heading" and block.end <= end and block.id >= 0
            if whole:
                yield start
            start = block.end if whole else start + 1

    def of_class(self, *classes: str) -> list[int]:
        return [at for at in self.headings if self.blocks[at].section_class in classes]

    def is_within(self, at: int, sections: Iterable[int]) -> bool:
        return any(outer < at < self.blocks[outer].end for outer in sections)

    def is_of_report(self, at: int) -> bool:
        """Tell whether a block is in the form or its annual report, and not in another exhibit."""
        exhibits = self.of_class("document", financial.EXHIBIT)
        around = [self.blocks[e] for e in exhibits if e <= at < self.blocks[e].end]
        names = [
            block.standardized_title
            for block in around
            if block.end != self.scope.stop or block.depth or block.section_class != "document"
        ]
        return all(map(REPORT_EXHIBIT.match, names))

    def statements(self) -> list[int]:
        """Return the divisions of the filer's own financial section."""
        blocks = self.blocks
        schedules = self.of_class(financial.SCHEDULE)
        runs: list[list[int]] = []
        for at in self.of_class(*FINANCIAL):
            if (runs and at < blocks[runs[-1][-1]].end) or self.is_within(at, schedules):
                continue
            gap = range(blocks[runs[-1][-1]].end, at) if runs else range(MOST_BETWEEN + 1)
            if len(gap) > MOST_BETWEEN or any(item in gap for item in self.items):
                runs.append([])
            runs[-1].append(at)
        # Statements in an Exhibit 99 are more often another company's.
        others = [at for at in self.headings if blocks[at].standardized_title.endswith("99", 0, 9)]
        others += [at for at in self.headings if blocks[at].standardized_title.startswith("ex-99")]
        runs = [run for run in runs if any(blocks[at].section_class in CORE for at in run)]
        own = [run for run in runs if not self.is_within(run[0], others)] or runs[:1]
        return [at for run in own for at in run if blocks[at].section_class != financial.MANAGEMENT]

    def follow_pointers(self) -> None:
        holds = self.mapping.holds
        self.follow_statements(holds.get("statements", []))
        for name in holds.get("discussion", []):
            found = [at for at in self.of_class(financial.DISCUSSION) if self.is_of_report(at)]
            self.give(name, found[:1])
        for name, at in self.places.items():
            known = name in self.mapping.captions and not self.mapping.parts_of(name)
            if known and at in self.items and at not in self.followed:
                text = pointer_text(self.blocks, at, self.mapping)
                if text and not self.mapping.says("other_filing", text):
                    self.give(name, self.named_in(text, name))

    def follow_statements(self, names: list[str]) -> None:
        """The statements are an item's wherever they stand, unless it has some of its own."""
        labels = [self.places[name] for name in names if name in self.places]
        if any(self.is_within(at, labels) for at in self.of_class(*CORE)):
            return
        for name in names:
            at = self.places.get(name)
            if at is None or not NIL_ANSWER.fullmatch(
                self.blocks[min(at + 1, len(self.blocks) - 1)].text
            ):
                self.give(name, self.statements())
                return

    def named_in(self, text: str, name: str) -> list[int]:
        """Return the sections at the back that a pointer names by caption, exhibit or page."""
        blocks, words = self.blocks, letters(text)
        closed = self.items[:-LAST_ITEMS] + self.of_class(*CORE, financial.AUDITOR)
        # Risk factors are often printed within the discussion, and yet are no part of it.
        if name not in self.mapping.holds.get("risks", []):
            closed += self.of_class(financial.DISCUSSION)
        free = [
            at for at in self.headings if at > self.items[0] and at not in self.places_of_form()
        ]
        named = [
            at
            for at in free
            if len(title := letters(blocks[at].text)) >= SHORTEST_CAPTION
            and (title in words or PAGES.search(text))
            and (
                self.mapping.has_caption(name, blocks[at].text) or is_quoted(blocks[at].text, text)
            )
        ]
        named = [at for at in named if at not in closed and not self.is_within(at, closed)]
        named = [at for at in named if self.is_of_report(at)]
        if pages := PAGES.search(text):
            ranges = page_ranges(pages[1])
            named = [
                at for at in named if any(Pages.holds(span, blocks[at]) for span in ranges)
            ] or [at for at in named if letters(blocks[at].text) in words]
        if named:
            return list({letters(blocks[at].text): at for at in reversed(named)}.values())
        if exhibit := NAMED_EXHIBIT.search(text):
            titles = (f"exhibit{exhibit[1]}", f"ex-{exhibit[1]}{exhibit[2] or ''}")
            found = [at for at in self.headings if blocks[at].standardized_title in titles]
            return found if len(found) == 1 else []
        return []

    def places_of_form(self) -> list[int]:
        return self.items


def is_quoted(title: str, text: str) -> bool:
    return re.search(rf"[\"“]{re.escape(title)}[.,]?[\"”]", text, re.IGNORECASE) is not None

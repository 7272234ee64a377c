"""Find the divisions of a financial section, which are peers however each of them is set.

A title only proposes one. An auditor's report must give an opinion, a statement must have figures
and stand with others, and the notes' title must be followed by the first note.
"""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise

from doc2dict.lexicon.dates import YEAR
from doc2dict.lexicon.sentences import ends_sentence, is_continued, letters, title_cased
from doc2dict.mappings.rules import Mapping
from doc2dict.patterns import lazy
from doc2dict.structure.mapped.claims import Claim, classify
from doc2dict.structure.mapped.notes import claim_notes, find_notes, unnumbered_notes
from doc2dict.structure.mapped.parts import name_of
from doc2dict.structure.mapped.survey import Survey, page_start
from doc2dict.structure.prominence import is_peer_of
from doc2dict.structure.records import Extent, Heading, between, index_of
from doc2dict.structure.typography import PARAGRAPH

AUDITOR, MANAGEMENT = "auditor report", "management report"
STATEMENT, NOTES, DISCUSSION = "statement", "notes", "discussion"
INDEX, SUPPLEMENT, SCHEDULE, EXHIBIT = "index", "supplement", "schedule", "exhibit"
KINDS = (EXHIBIT, INDEX, NOTES, AUDITOR, MANAGEMENT, DISCUSSION, SCHEDULE, STATEMENT, SUPPLEMENT)
NAMES = {AUDITOR: AUDITOR, NOTES: "notes to financial statements"}

HEAD_LINES = 10  # from a title to its table or its opinion, or from a signature to its date
NEAR_PAGES = 3  # from one division to the next
STATEMENT_PARAGRAPHS = 6  # of footnotes, between two statements
FEWEST_NOTES = 2
FULL_SET = 3  # kinds of statement
STUB_PARAGRAPHS = 6  # a discussion with no more only says where the real one is
FIGURES = lazy(r"\d,\d{3}\)? [$( ]*[\d,]{3}")  # a row that no table took in
DATED = lazy(rf"\b{YEAR}\b")
LABEL_NUMBER = lazy(r"\d+")


def statement_name(mapping: Mapping, title: str) -> str:
    return next((name for name, words in mapping.statements.items() if words.search(title)), "")


def kind_of_title(mapping: Mapping, text: str) -> str:
    """Return the kind of division that a title names, or ""."""
    if ends_sentence(text) and not title_cased(text):
        return ""
    title = letters(text)
    if is_continued(text) or mapping.is_titled("mention", title):
        return ""
    for kind in KINDS:
        if mapping.titles[kind].match(title):
            return "" if kind == STATEMENT and not statement_name(mapping, title) else kind
    return ""


class FinancialSection:
    """`claims` are the divisions and the notes. `dropped` says why some lines are no headings."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.claims: list[Claim] = []
        self.dropped: dict[int, str] = {}
        self.proposed: dict[str, list[Heading]] = {kind: [] for kind in KINDS}
        for title in survey.cued:
            if kind := kind_of_title(survey.mapping, title.title):
                self.proposed[kind].append(title)
        self.kinds: dict[Heading, str] = {}  # the divisions that have been accepted
        self.notes: dict[Heading, list[Heading]] = {}  # by their title, or by the first of them
        self.tables = {t: at for t in self.proposed[STATEMENT] if (at := self.table_under(t))}

        self.accept(AUDITOR, [title for title in self.proposed[AUDITOR] if self.has_opinion(title)])
        self.accept_notes()
        self.accept_statements()
        self.accept_discussion()
        self.accept_surroundings()
        self.claim_divisions()

    def accept(self, kind: str, titles: list[Heading]) -> None:
        self.kinds.update({title: kind for title in titles if not self.is_in_notes(title)})

    def is_in_notes(self, title: Heading) -> bool:
        return any(head.index < title.index < notes[-1].index for head, notes in self.notes.items())

    def has_opinion(self, title: Heading) -> bool:
        end = min(title.index + HEAD_LINES, self.survey.limit(title.index))
        rivals = between(self.proposed[AUDITOR], title.index + 1, end)
        lines = self.survey.lines[title.index + 1 : rivals[0].index if rivals else end]
        return any(self.survey.mapping.says("opinion", line.text) for line in lines)

    def table_under(self, title: Heading) -> int:
        """Return the index of the figures that follow a statement's title, or 0."""
        lines = self.survey.lines
        for at in range(title.index + 1, min(title.index + HEAD_LINES, len(lines))):
            line = lines[at]
            if line.role == "contents" or line.page != title.line.page:
                break
            if (line.table is not None and line.table.width > 1) or FIGURES.search(line.text):
                rivals = [self.proposed[kind] for kind in (STATEMENT, NOTES, AUDITOR)]
                listed = sum([len(between(titles, title.index - 1, at)) for titles in rivals]) > 1
                return 0 if listed else at
            if len(line.text) >= 2 * PARAGRAPH:
                break
        return 0

    def accept_notes(self) -> None:
        """A title opens notes if the first follows. They end where the next set's begin."""
        survey, openings = self.survey, self.proposed[NOTES]
        after_statements = [title for title in openings if self.follows_statement(title)]
        for title in openings:
            if self.is_in_notes(title):
                continue
            start, end = title.index + 1, survey.limit(title.index)
            for later in between(after_statements, start, end):
                if find_notes(survey, later.index + 1, later.index + 2 * HEAD_LINES):
                    end = later.index
                    break
            notes = find_notes(survey, start, end)
            if len(notes) < FEWEST_NOTES and title in after_statements:
                reports = [
                    t for kind in (AUDITOR, MANAGEMENT, DISCUSSION) for t in self.proposed[kind]
                ]
                end = min([end, *(report.index for report in reports if report.index >= start)])
                notes = unnumbered_notes(survey, start, end) or notes
            is_first = title in after_statements and not self.notes
            if len(notes) >= FEWEST_NOTES or is_first:
                self.notes[title], self.kinds[title] = notes or [title], NOTES
        for title in [title for title in self.kinds if self.is_in_notes(title)]:
            del self.kinds[title]

    def follows_statement(self, title: Heading) -> bool:
        before = between(list(self.tables), 0, title.index)
        return bool(before) and self.adjoins(before[-1], title)

    def adjoins(self, first: Heading, second: Heading) -> bool:
        survey = self.survey
        return (
            survey.limit(first.index) > second.index
            and survey.paragraphs(first.index, second.index) <= STATEMENT_PARAGRAPHS
        )

    def accept_statements(self) -> None:
        """Take each run that leads to notes, or is a full set after a report; else the fullest."""
        runs: list[list[Heading]] = []
        for title in [title for title in self.tables if not self.is_in_notes(title)]:
            if runs and self.adjoins(runs[-1][-1], title):
                runs[-1].append(title)
            else:
                runs.append([title])
        sure = [run for run in runs if self.leads_to_notes(run) or self.is_audited(run)]
        if runs and not any(map(self.leads_to_notes, sure)):
            fullest = max(runs, key=self.variety)
            sure += [fullest] if self.variety(fullest) >= FULL_SET or not self.notes else []
        for run in sure:
            self.accept(STATEMENT, run[:1])
            for before, title in pairwise(run):
                if letters(before.title) == letters(title.title):  # its second page
                    self.dropped[title.index] = "repeated_title"
                else:
                    self.kinds[title] = STATEMENT
            for title in run:
                below = range(title.index + 1, self.tables[title])
                self.dropped |= dict.fromkeys(below, "statement_subtitle")
            if not self.leads_to_notes(run):
                self.accept_untitled_notes(run[-1])

    def variety(self, run: list[Heading]) -> int:
        return len({statement_name(self.survey.mapping, letters(title.title)) for title in run})

    def leads_to_notes(self, run: list[Heading]) -> bool:
        return any(t.index > run[-1].index and self.adjoins(run[-1], t) for t in self.notes)

    def is_audited(self, run: list[Heading]) -> bool:
        reports = [title for title, kind in self.kinds.items() if kind == AUDITOR]
        pages = [run[0].line.page - title.line.page for title in reports]
        return self.variety(run) > 1 and any(0 <= gap <= NEAR_PAGES for gap in pages)

    def accept_untitled_notes(self, statement: Heading) -> None:
        start = self.tables[statement] + 1
        later = [title.index for title in self.notes if title.index > start]
        notes = find_notes(self.survey, start, min([self.survey.limit(start - 1), *later]))
        if len(notes) > 1:
            self.notes[notes[0]], self.kinds[notes[0]] = notes, NOTES

    def accept_discussion(self) -> None:
        """Take the discussion that stands outside its item, because that is missing or a stub."""
        survey, mapping = self.survey, self.survey.mapping
        names = mapping.holders(DISCUSSION)
        stubs = [item for item in survey.items if name_of(item, mapping) in names]
        sizes = [survey.paragraphs(item.index, survey.limit(item.index)) for item in stubs]
        if not names or max(sizes, default=0) > STUB_PARAGRAPHS:
            return
        titles = [
            title
            for title in self.proposed[DISCUSSION]
            if survey.stands_out(title) and not self.is_in_notes(title)
            if survey.item_around(title.index) not in stubs
        ]
        # An entry of a contents list has no text near it, but neither has a title over such a list.
        opening = [title for title in titles if self.text_under(title, HEAD_LINES)]
        long = [t for t in titles if self.text_under(t, len(survey.lines)) > 2 * STUB_PARAGRAPHS]
        for title in opening[:1] or long[-1:]:
            self.kinds[title] = DISCUSSION
            if not stubs and (item := survey.item_around(title.index)):  # it lacks only a label
                self.claims.append(Claim(item, title.index, lifted=False))

    def text_under(self, title: Heading, most_lines: int) -> int:
        later = [other.index for other in self.kinds if other.index > title.index]
        end = min([self.survey.limit(title.index), title.index + most_lines, *later])
        return self.survey.paragraphs(title.index, end)

    def accept_surroundings(self) -> None:
        """Take the lesser divisions, which count only beside the others or at the top of a page."""
        survey, lines = self.survey, self.survey.lines
        if survey.firm:  # exhibits follow the form
            last = survey.firm[-1].index
            exhibits = [title for title in self.proposed[EXHIBIT] if title.index > last]
            self.accept(EXHIBIT, [t for t in exhibits if page_start(lines, t.index) == t.index])
        main = sorted((t for t, kind in self.kinds.items() if kind != EXHIBIT), key=index_of)
        for kind in (MANAGEMENT, INDEX, SCHEDULE, SUPPLEMENT):
            for title in self.proposed[kind]:
                if title.index in survey.heading_at and self.stands_apart(title, kind, main):
                    self.accept(kind, [title])

    def stands_apart(self, title: Heading, kind: str, main: list[Heading]) -> bool:
        """Tell a lesser division from a sub-heading of the one before it."""
        at = bisect_right(main, title.index, key=index_of)
        if kind in (INDEX, MANAGEMENT) and at < len(main):
            near = main[at].line.page - title.line.page <= NEAR_PAGES
            if near and self.survey.limit(title.index) > main[at].index:
                return at == 0 or self.kinds[main[at - 1]] != AUDITOR or self.is_on_top(title)
        if at == 0 or self.survey.limit(main[at - 1].index) < title.index:
            return False
        before = main[at - 1]
        peer = self.notes.get(before, [before])[-1]
        if kind == SUPPLEMENT:
            alike = title.look is before.look or is_peer_of(title, peer)
            return alike and title.index > peer.index + 1
        return self.is_on_top(title) or title.look in (before.look, peer.look)

    def is_on_top(self, title: Heading) -> bool:
        return page_start(self.survey.lines, title.index) is not None

    def claim_divisions(self) -> None:
        survey, kinds = self.survey, self.kinds
        divisions = sorted(kinds, key=index_of)
        holders = [title for title in divisions if survey.is_titled("holder", title)]
        for at, title in enumerate(divisions):
            kind, later = kinds[title], divisions[at + 1 :]
            if title in holders:
                later = [other for other in later if self.closes(other, title)]
            end = min([survey.limit(title.index), *(other.index for other in later[:1])])
            end = end if title in holders else self.own_end(title, end)
            self.drop_banner(title)
            notes = self.notes.get(title, [])
            if notes and notes[-1] is not title:
                self.claims += claim_notes(notes, end)
                repeats = between(self.proposed[NOTES], title.index + 1, end)
                self.dropped |= {other.index: "repeated_title" for other in repeats}
                if notes[0] is title:
                    continue
            heading = classify(title, kind, "financial_title", self.name(title))
            self.claims.append(Claim(heading, end))

    def closes(self, title: Heading, holder: Heading) -> bool:
        """Only an exhibit, or a schedule with another number, ends a schedule or an exhibit."""
        numbers = [h.number.parts if h.number else None for h in (title, holder)]
        alike = self.kinds[title] == self.kinds[holder]
        return numbers[0] != numbers[1] if alike else self.kinds[title] == EXHIBIT

    def name(self, title: Heading) -> str:
        kind = self.kinds[title]
        if kind == STATEMENT:
            return statement_name(self.survey.mapping, letters(title.title))
        if kind == EXHIBIT and (number := LABEL_NUMBER.search(title.title)):
            return f"exhibit{number[0]}"
        return NAMES.get(kind, "")

    def drop_banner(self, title: Heading) -> None:
        """The company's name over a title heads nothing."""
        start = page_start(self.survey.lines, title.index)
        if start is not None and self.kinds[title] in (STATEMENT, NOTES):
            for above in self.survey.headings_in(start, title.index):
                if not (above.mapped or self.survey.is_titled("financial_section", above)):
                    self.dropped[above.index] = "above_statement"

    def own_end(self, title: Heading, end: int) -> int:
        """Return where a division ends, which is at `end` unless some other section comes first."""
        survey, kind = self.survey, self.kinds[title]
        if kind == AUDITOR:
            return self.report_end(title, end)
        if kind == DISCUSSION:  # its sub-headings may be set in any way
            listed = title.extent or Extent(title.index + 1, False)
            if survey.paragraphs(title.index, max(listed.end, 0)) > 2 * STUB_PARAGRAPHS:
                end = min(end, listed.end)
            peers = [h for h in survey.headings_in(listed.reach, end) if is_peer_of(h, title)]
            return next((h.index for h in peers if survey.is_titled("other_section", h)), end)
        if kind == EXHIBIT or (kind == STATEMENT and end < survey.limit(title.index)):
            return end
        last = self.notes.get(title, [title])[-1]
        inner = {heading.look for heading in survey.headings_in(title.index + 1, last.index)}
        if not last.order:  # a numbered note's sub-headings are often set just as it is
            inner.discard(last.look)
        for heading in survey.headings_in(last.index + 1, end):
            is_own = heading.index in self.dropped or heading.look in inner
            alike = kind == STATEMENT or heading.look is title.look or is_peer_of(heading, last)
            if alike and not is_own and (kind != NOTES or self.is_on_top(heading)):
                return heading.index
        return end

    def report_end(self, title: Heading, end: int) -> int:
        """An auditor's report ends with a signature, a place and a date."""
        lines, mapping = self.survey.lines, self.survey.mapping
        opened = False
        for at in range(title.index + 1, end):
            if len(lines[at].text) >= PARAGRAPH:
                opened = True
            elif opened and mapping.says("signature", lines[at].text):
                last = at
                for line in lines[at : min(at + HEAD_LINES, end)]:
                    if len(line.text) >= PARAGRAPH or line.page != lines[at].page:
                        break
                    last += 1
                    if DATED.search(line.text) and not mapping.says("signature", line.text):
                        self.dropped |= dict.fromkeys(range(at, last), "report_signature")
                        return last
                return at + 1
        return end

"""Keep the accepted titles that behave as headings: they head something, as their like do."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.sentences import ends_sentence, is_bulleted, is_statement, width
from doc2dict.model.lines import Line
from doc2dict.structure.headings.sequences import INDENT
from doc2dict.structure.records import Heading, Look
from doc2dict.structure.typography import LARGE, PARAGRAPH, Typography, main_style

PROSE = 70  # characters: a line this long, or any sentence, is running text
LOOK_AHEAD = 6  # lines searched for what a title heads
LONGEST_INSET = 60  # lines, such as a chart's labels
TRUSTED = 0.6  # if this share of a look's titles head something, the rest are believed too
MOST = 0.8
CAPTIONS = 0.75  # if this share stand over tables or pictures, the look is a caption's
SERIES = 3  # whole sentences are headings only where they come in numbers
DIRECTORY = 4  # this many titles in a row, each over a few words, are a list
FIELD = 5  # the same words and a colon, this often, label a field: "Syntax:"
DECLARED = 0.25  # an author who marked up this share of the titles marked all but the odd one
STRAY = 0.15  # one who marked up fewer than this used the tags for their looks
FRONT_PAGES = 12  # where a document's own contents list stands

# What a title heads. An exhibit is a table or a picture.
NOTHING, TEXT, EXHIBIT = 0, 1, 2

SIGNING = re.compile(r"by\b ?[:/_]|/s/|name:|title:", re.IGNORECASE)
OFFICE = re.compile(
    r"\b(?:officer|president|director|secretary|treasurer|chair\w*)\b", re.IGNORECASE
)
COMPANY = re.compile(
    r"\b(?:inc|corp(?:oration)?|co(?:mpany)?|ltd|limited|l\.?l\.?c|l\.?p|plc|n\.v|s\.a"
    r"|subsidiar(?:y|ies))\.?$",
    re.IGNORECASE,
)


def vet(headings: list[Heading], lines: list[Line], typography: Typography) -> list[Heading]:
    if typography.typeset:
        headings = without_repeats(headings, lines)
    headings = without_echoes(headings)
    context = Context(headings, lines, typography)
    kinds: dict[tuple[Look, bool], list[Heading]] = {}
    run_in_looks = {heading.look for heading in headings if heading.rule == "run_in_heading"}
    declared: cython.Py_ssize_t = 0
    for heading in headings:
        if heading.rule == "declared_heading":
            declared += 1
        elif heading.mapped is None:
            sentence = heading.rule == "sentence_heading" and heading.look not in run_in_looks
            kinds.setdefault((heading.look, sentence), []).append(heading)
    marked_up = declared >= max(SERIES, DECLARED * len(headings)) and not typography.typeset
    for (_, sentences), alike in kinds.items():
        kept = set(context.vet_sentences(alike) if sentences else context.vet_titles(alike))
        for heading in alike:
            if heading not in kept or (marked_up and not context.is_unmistakable(heading)):
                heading.rule = ""
    headings = [heading for heading in headings if heading.rule]
    if declared < STRAY * len(headings) and not typography.typeset:
        for heading in headings:
            heading.declared = 0
    return headings


def without_echoes(headings: list[Heading]) -> list[Heading]:
    """A numbered title that repeats that of its own section is a running head."""
    current: dict[int, Heading] = {}  # by the mapping's level
    kept: list[Heading] = []
    for heading in headings:
        if heading.mapped is not None:
            current[heading.mapped.level] = heading
        elif heading.number is not None and not heading.look.run_in:
            line = heading.line
            if any(section.line.text == line.text for section in current.values()):
                line.role, line.rule = "furniture", "running_head"
                continue
        kept.append(heading)
    return kept


def without_repeats(headings: list[Heading], lines: list[Line]) -> list[Heading]:
    """A title that opens a page and repeats the last one of its look is a running head."""
    last: dict[Look, Heading] = {}
    kept: list[Heading] = []
    for heading in headings:
        before = last.get(heading.look)
        line = heading.line
        if (
            before is not None
            and before.title == heading.title
            and not heading.look.run_in
            and lines[heading.index - 1].page < line.page <= before.line.page + 2
            and lines[before.index - 1].page != before.line.page
        ):
            line.role, line.rule = "furniture", "running_head"
        else:
            kept.append(heading)
        last[heading.look] = heading
    return kept


@cython.final
@cython.cclass
class Context:
    """The titles among their lines, and what each of them heads."""

    lines: list[Line]
    starts: dict[int, Heading]
    heads: dict[Heading, int]
    typography: Typography

    def __init__(self, headings: list[Heading], lines: list[Line], typography: Typography) -> None:
        self.lines = lines
        self.starts = {heading.index: heading for heading in headings}
        self.typography = typography
        self.heads = {}
        for heading in reversed(headings):
            self.heads[heading] = self.what_it_heads(heading)

    @cython.cfunc
    def after(self, heading: Heading) -> Line:
        return self.lines[min(heading.index + 1, len(self.lines) - 1)]

    @cython.cfunc
    def is_small(self, line: Line) -> cython.bint:
        return self.typography.is_small(main_style(line))

    @cython.cfunc
    def what_it_heads(self, heading: Heading) -> cython.int:
        if heading.look.run_in or heading.mapped is not None:
            return TEXT
        found: cython.int = NOTHING
        at: cython.Py_ssize_t
        for at in range(heading.index + 1, min(heading.index + 1 + LOOK_AHEAD, len(self.lines))):
            line = self.lines[at]
            below: Heading | None = self.starts.get(at)
            if below is not None and not found:
                if not may_hold(heading, below) or self.opens_row(heading, below):
                    return NOTHING
                if self.heads[below]:
                    return self.heads[below] if self.is_small(line) else TEXT
            elif line.role == "contents":
                heading.childless = is_list_title(heading)
                return TEXT
            elif line.table is not None:
                return EXHIBIT
            elif line.image is not None or line.hint in ("figure", "caption"):
                found = EXHIBIT
            elif found or is_signing(line):
                return found
            elif is_running_text(line):
                # Small print under a small title is a chart's key or source.
                key = self.typography.typeset and self.is_small(line) and not heading.look.caps
                return EXHIBIT if key and self.is_small(heading.line) else TEXT
            elif at > heading.index + 1 and not heading.look.large:
                return NOTHING
        return found

    @cython.cfunc
    def opens_row(self, heading: Heading, below: Heading) -> cython.bint:
        """Tell whether three titles alike stand in a row, as the lines of an address do."""
        third: Heading | None = self.starts.get(below.index + 1)
        return (
            heading.number is None
            and third is not None
            and third.look is below.look is heading.look
        )

    @cython.cfunc
    def vet_sentences(self, alike: list[Heading]) -> list[Heading]:
        """A sentence in bold or italics is emphasis, unless many like it each open a passage."""
        if sum([self.is_standfirst(heading) for heading in alike]) >= max(
            SERIES, MOST * len(alike)
        ):
            return []
        # Two are enough where they divide up a section from its very start.
        divide = len(alike) > 1 and alike[0].index - 1 in self.starts
        opening: cython.Py_ssize_t = 0
        weighty: cython.Py_ssize_t = 0  # italics over a few words may be a quotation or a note
        for heading in alike:
            look, after = heading.look, self.after(heading)
            over_text = is_running_text(after) and not is_listed(after)
            if look.run_in or (over_text and heading.index + 1 not in self.starts):
                opening += 1
                weighty += look.run_in or look.bold or width(after.text) >= 2 * PROSE
        if weighty < max(SERIES, TRUSTED * len(alike)) and not (divide and opening == len(alike)):
            return []
        return [heading for heading in alike if self.heads[heading]]

    @cython.cfunc
    def is_standfirst(self, heading: Heading) -> cython.bint:
        """Tell a sentence straight under a heading. If most of a look are so, they sum it up."""
        return not heading.look.bold and heading.index - 1 in self.starts

    @cython.cfunc
    def vet_titles(self, alike: list[Heading]) -> list[Heading]:
        """Return the headings among the titles of one look, and mark the captions among them."""
        look = alike[0].look
        if look.run_in and not look.emphatic and len(alike) < SERIES:
            return [heading for heading in alike if heading.number is not None]
        verdicts = [self.heads[heading] for heading in alike]
        trusted = look.emphatic and verdicts.count(NOTHING) <= (1 - TRUSTED) * len(alike)
        for_captions = verdicts.count(EXHIBIT) >= max(2, CAPTIONS * len(alike))
        labels: dict[str, int] = {}
        for heading in alike:
            if heading.title.endswith((":", "：")) and not look.large:
                labels[heading.title] = labels.get(heading.title, 0) + 1
        kept: list[Heading] = []
        for heading in alike if look.large or look.run_in else self.outside_directories(alike):
            if labels.get(heading.title, 0) >= FIELD or self.is_column_head(heading):
                continue
            if not look.large and self.is_name(heading):
                continue
            if self.heads[heading] == NOTHING:
                numbered = heading.number is not None
                likely = look.large or numbered or heading.index + 1 not in self.starts
                if (look.large and numbered) or (trusted and likely):
                    kept.append(heading)
            elif self.heads[heading] == EXHIBIT and self.is_caption(heading, for_captions):
                heading.line.hint = "caption"
                if (table := self.after(heading).table) is not None:
                    table.title = heading.title
            else:
                kept.append(heading)
        return kept

    @cython.cfunc
    def is_column_head(self, heading: Heading) -> cython.bint:
        """Small type over a scrap of text, on a typeset page, is of a table that was not found."""
        if not self.typography.typeset or heading.number is not None or heading.look.run_in:
            return False
        after = self.after(heading)
        if not after.runs or after.role or after.hint or heading.index + 1 in self.starts:
            return False
        smaller: cython.bint = self.is_small(heading.line) and not self.is_small(after)
        return smaller and not is_running_text(after)

    @cython.cfunc
    def is_name(self, heading: Heading) -> cython.bint:
        """Tell the name or office of a signer, or of a company over the title of its statement."""
        if is_signing(self.after(heading)):
            return True
        if heading.index and is_signing(self.lines[heading.index - 1]):
            return True
        if heading.index > 1 and is_signing(self.lines[heading.index - 2]):
            return OFFICE.search(heading.title) is not None
        return heading.index + 1 in self.starts and is_company(heading)

    @cython.cfunc
    def is_caption(self, heading: Heading, for_captions: cython.bint) -> cython.bint:
        """Tell whether a title names a table or a chart that interrupts a section's text."""
        look = heading.look
        if look.large or heading.number is not None or not heading.index:
            return False
        caption_type: cython.bint = for_captions or self.is_small(heading.line)
        if not (caption_type or look.centered):
            return False
        opens_page = self.lines[heading.index - 1].page != heading.line.page
        at: cython.Py_ssize_t
        for at in range(heading.index + 1, min(heading.index + LONGEST_INSET, len(self.lines))):
            line = self.lines[at]
            if opens_page and line.page > self.after(heading).last_page:
                heading.childless = at in self.starts  # a statement on a page of its own
                return False
            if at in self.starts:
                if self.starts[at].look is not look:
                    return True
                return caption_type and line.page == heading.line.page
            if not line.hint and width(line.text) >= 2 * PROSE:
                return True
        return False

    @cython.cfunc
    def outside_directories(self, alike: list[Heading]) -> list[Heading]:
        kept: list[Heading] = []
        start: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        for at in range(len(alike)):
            if at + 1 == len(alike) or not self.is_mere_entry(alike[at], alike[at + 1]):
                if at - start < DIRECTORY:
                    kept += alike[start : at + 1]
                start = at + 1
        return kept

    @cython.cfunc
    def is_mere_entry(self, heading: Heading, following: Heading) -> cython.bint:
        if heading.number is not None or following.index - heading.index > LOOK_AHEAD:
            return False
        if following.line.page != heading.line.page and heading.look.centered:
            return False  # the end of a title page
        for line in self.lines[heading.index + 1 : following.index]:
            if line.table is not None or line.list_level or len(line.text) > PARAGRAPH:
                return False
            if line.runs and is_statement(line.text):
                return False
        return True

    @cython.cfunc
    def is_unmistakable(self, heading: Heading) -> cython.bint:
        """Tell whether an undeclared title is bold, alone, and over a paragraph."""
        if heading.rule != "styled_heading" or not heading.look.bold or heading.line.list_level:
            return False
        if heading.line.runs[0].link or ends_sentence(heading.title):
            return False
        return width(self.after(heading).text) >= PROSE


@cython.cfunc
def may_hold(above: Heading, below: Heading) -> cython.bint:
    """Tell whether a title could be the parent of the one that follows it."""
    if below.look is not above.look:
        return below.look.run_in or below.look.size <= above.look.size * LARGE
    if below.rule == "sentence_heading" != above.rule:
        return True
    first, second = above.number, below.number
    if first is not None and second is not None:
        return second.kind != first.kind or len(second.parts) > len(first.parts)
    if first is not second or below.line.indent > above.line.indent + INDENT:
        return True
    return below.line.gap > 0 and below.line.follows != "break"


@cython.cfunc
def is_list_title(heading: Heading) -> cython.bint:
    """Tell "Contents", in any language, from a chapter that opens with a list of its sections."""
    line = heading.line
    brief = heading.number is None and heading.title.count(" ") < 3
    return brief and line.page <= FRONT_PAGES and not line.declared_level


@cython.cfunc
def is_running_text(line: Line) -> cython.bint:
    if width(line.text) >= PROSE or line.hint == "code":
        return True
    return is_listed(line) or is_statement(line.text)


@cython.cfunc
def is_listed(line: Line) -> cython.bint:
    return line.list_level > 0 or is_bulleted(line.text)


@cython.cfunc
def is_signing(line: Line) -> cython.bint:
    return len(line.text) < PARAGRAPH and SIGNING.match(line.text) is not None


@cython.cfunc
def is_company(heading: Heading) -> cython.bint:
    return COMPANY.search(heading.title, max(len(heading.title) - 14, 0)) is not None

"""Turn lines whose roles are known into the flat list of blocks."""

from __future__ import annotations

import cython

from doc2dict.lexicon.sentences import starts_lower
from doc2dict.model.blocks import Block
from doc2dict.model.lines import Line
from doc2dict.model.runs import slice_runs
from doc2dict.structure.cutting import row_text
from doc2dict.structure.records import Heading
from doc2dict.structure.roles import give_role
from doc2dict.structure.typography import Typography, main_style

CLAUSE_ENDS = (".", ",", ";")
UNMAPPED = "predicted header"  # the class of a heading that no rule names
BODY_RULES = {"text": "body", "small": "small_print", "table": "table", "image": "image"}


@cython.final
@cython.cclass
class Builder:
    """Appends blocks, and closes each section when a heading of its depth or less arrives."""

    blocks: list[Block]
    sections: list[Block]

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.sections = []

    def open_section(self, block: Block, depth: cython.Py_ssize_t) -> None:
        self.close_sections(depth)
        self.append(block)
        self.sections.append(block)

    def close_sections(self, depth: cython.Py_ssize_t) -> None:
        while len(self.sections) > depth:
            section: Block = self.sections.pop()
            section.end = len(self.blocks)

    @cython.cfunc
    def append(self, block: Block) -> None:
        if block.id >= 0:
            last: Block | None = self.blocks[-1] if self.blocks else None
            block.id = 0 if last is None else last.id + 1
        block.depth = len(self.sections)
        self.blocks.append(block)
        block.end = len(self.blocks)

    def add_document(
        self, lines: list[Line], headings: list[Heading], typography: Typography, depth: cython.int
    ) -> None:
        """Add one document's body lines, below `depth` open sections."""
        starts: list[Heading | None] = [None] * len(lines)
        for start in headings:
            starts[start.index] = start
        first_mapped = introduction_end(headings)
        # Only one section can have the id -1, so the parts of a submission do without.
        introduced: cython.bint = first_mapped > 0 and depth == 0
        if introduced:
            introduction = Block(-1, "heading", "introduction", lines[0].page)
            introduction.section_class = introduction.rule = "introduction"
            self.open_section(introduction, 0)
        listed = list_items(headings)
        at: cython.Py_ssize_t
        for at in range(len(lines)):
            line = lines[at]
            heading: Heading | None = starts[at]
            if heading is not None:
                self.add_heading(
                    heading, depth + heading.depth + (introduced and at < first_mapped), typography
                )
                if at in listed:
                    self.close_sections(len(self.sections) - 1)
            elif line.role != "joined" and line.role != "furniture":
                self.add_body(line, typography)

    @cython.cfunc
    def add_heading(self, heading: Heading, depth: cython.int, typography: Typography) -> None:
        line = heading.line
        give_role(line, "heading", heading.rule)
        line.level = depth + 1
        block = block_of(line, "heading")
        block.section_class = UNMAPPED if heading.mapped is None else heading.mapped.name
        block.standardized_title, block.aliases = heading.standardized, heading.aliases
        block.level_rule = heading.level_rule
        block.list_level = 0
        self.open_section(block, depth)
        rest = line.text[heading.cut :].lstrip()
        if rest:
            block.run_in = True
            block.text, block.last_page = heading.title.rstrip(" -–—") or heading.title, line.page
            block.runs = slice_runs(line.runs, 0, len(block.text))
            body = block_of(line, "textsmall" if typography.is_small(main_style(line)) else "text")
            body.text, body.rule, body.anchor, body.list_level = rest, "after_run_in", "", 0
            body.runs = slice_runs(line.runs, len(line.text) - len(rest), len(line.text))
            body.verdict = None
            self.append(body)

    @cython.cfunc
    def add_body(self, line: Line, typography: Typography) -> None:
        if line.table is not None:
            kind = role = "table"
            above: Block | None = self.blocks[-1] if self.blocks else None
            if (
                not line.table.title
                and above is not None
                and above.kind == "heading"
                and above.id >= 0
            ):
                line.table.title = above.text
        elif line.image is not None:
            kind = role = "image"
        elif typography.is_small(main_style(line)):
            kind, role = "textsmall", "small"
        else:
            kind = role = "text"
        if not line.role:
            give_role(line, role, line.rule or BODY_RULES[role])
        self.append(block_of(line, kind))


def list_items(headings: list[Heading]) -> set[int]:
    """Return the indexes of the clauses that are only part of a sentence, and end with their line.

    What follows "(a) deliver the goods; and (b) insure them." belongs to the section around both.
    """
    found: set[int] = set()
    at: cython.Py_ssize_t
    for at in range(len(headings)):
        heading = headings[at]
        if heading.mapped is not None and heading.mapped.caption == "rare":
            text = heading.line.text
            holds_more = at + 1 < len(headings) and headings[at + 1].depth > heading.depth
            fragment = starts_lower(text[heading.cut :].lstrip()) and text.endswith(CLAUSE_ENDS)
            if fragment and not holds_more:
                found.add(heading.index)
    return found


def introduction_end(headings: list[Heading]) -> int:
    """Return the index of the first mapped heading, or of the outermost section around it."""
    outermost = 0
    for heading in headings:
        if heading.depth == 0:
            outermost = heading.index
        if heading.mapped is not None or heading.aliases:
            return outermost
    return 0


@cython.cfunc
def block_of(line: Line, kind: str) -> Block:
    block = Block(0, kind, line.text, line.page)
    block.last_page, block.overleaf = line.last_page, line.overleaf
    block.table, block.image = line.table, line.image
    block.runs = line.runs or None
    block.list_level = line.list_level
    block.box = line.box
    block.rule, block.hint = line.rule, line.hint
    block.confidence, block.verdict = line.confidence, line.verdict
    if line.printed_page and not is_number(line.printed_page, line.page):
        block.printed_page = line.printed_page
    if line.start >= 0:
        block.offsets = line.start, line.end
    if line.anchors:
        block.anchor = line.anchors[0]
    return block


@cython.cfunc
def is_number(text: str, number: cython.int) -> cython.bint:
    """The same as `text == str(number)`, with no new string for each line."""
    value: cython.Py_ssize_t = 0
    char: cython.Py_UCS4
    for char in text:
        value = value * 10 + ord(char) - ord("0") if "0" <= char <= "9" and value >= 0 else -1
    return value == number


def headings_in(blocks: list[Block], scope: range) -> list[int]:
    at: cython.Py_ssize_t
    return [at for at in range(scope.start, scope.stop) if blocks[at].kind == "heading"]


def body_of(lines: list[Line]) -> list[Line]:
    """Return the lines that are neither furniture nor part of a neighbour."""
    return [line for line in lines if not line.role or line.role == "contents"]


def furniture_of(lines: list[Line]) -> list[Block]:
    """Return the furniture that has words, the repeated headers of joined tables included."""
    blocks: list[Block] = []
    for line in lines:
        if line.role == "furniture" or line.rule == "cut_table":
            block = block_of(line, "text")
            if line.table is not None and line.role == "furniture":
                block.text = row_text(line.table.data)
            block.table = None
            if block.text:
                blocks.append(block)
    return blocks

"""Apply a mapping's corrections: each changes one line, after everything else has been decided."""

from __future__ import annotations

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise

from doc2dict.lexicon.scripts import LEVELLED
from doc2dict.mappings.rules import Correction
from doc2dict.model.blocks import Block
from doc2dict.model.lines import Line, Notice
from doc2dict.model.runs import fit_runs, slice_runs
from doc2dict.structure.blocks import UNMAPPED, body_of
from doc2dict.structure.cutting import line_text
from doc2dict.structure.draft import Draft
from doc2dict.structure.roles import give_role

INNERMOST = 1 << 20  # a depth that puts a block in the last section to have opened
RULE = "corrected"


def opening_length(text: str, title: str) -> int:
    """Return how many characters of a text spell a title, or 0. Spaces and raising do not count."""
    at = 0
    for wanted in "".join(title.translate(LEVELLED).split()):
        while text[at : at + 1].isspace():
            at += 1
        if text[at : at + 1].translate(LEVELLED) != wanted:
            return 0
        at += 1
    return at


def _letters(text: str) -> str:
    return "".join(text.translate(LEVELLED).split())


class _Finder:
    """Finds the line that a correction means. Sorted texts keep that quick for any number."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.keys = sorted([(_letters(text), at) for at, text in enumerate(texts)])

    def find(self, correction: Correction, place: Callable[[int], tuple[int, str]]) -> int | None:
        """`place` gives a line's page and its text, which an earlier correction may have cut."""
        title = _letters(correction.title)
        start, end = (bisect_left(self.keys, (key,)) for key in (title, title + "\U0010ffff"))
        places = ((at, *place(at)) for at in sorted([at for _, at in self.keys[start:end]]))
        found = (
            at
            for at, page, text in places
            if correction.page in (None, page) and opening_length(text, correction.title)
        )
        return next(islice(found, min(correction.occurrence - 1, end), None), None)


def _unused(correction: Correction) -> Notice:
    message = f'no line matches the correction for "{correction.title}"'
    return Notice("unused_correction", message, correction.page)


def restore_content(draft: Draft) -> None:
    """Put back in the body the furniture that a correction calls content."""
    corrections = [correction for correction in draft.mapping.corrections if correction.content]
    if not corrections:
        return
    lines = [line for line in draft.reading.lines if line.role == "furniture"]
    texts = [line_text(line) for line in lines]
    finder = _Finder(texts)
    for correction in corrections:
        at = finder.find(correction, lambda at: (lines[at].page, texts[at]))
        if at is None:
            draft.warnings.append(_unused(correction))
        else:
            give_role(lines[at], "", RULE)
            texts[at] = ""
    draft.body = body_of(draft.reading.lines)
    indexes = {line: index for index, line in enumerate(draft.body)}
    for heading in draft.headings:
        heading.index = indexes[heading.line]


def blocks_by_line(lines: list[Line], blocks: list[Block]) -> Iterator[tuple[Line, Block]]:
    """Pair the lines of one document's body with the first block that each became."""
    body = (line for line in lines if line.role not in ("joined", "furniture"))
    made = (block for block in blocks if block.rule not in ("introduction", "after_run_in"))
    return zip(body, made, strict=False)


def correct_headings(draft: Draft, blocks: list[Block], start: int) -> None:
    """Correct the last document of `blocks`, which begins at `start`."""
    corrections = [own for own in draft.mapping.corrections if not own.content]
    if not corrections:
        return
    outline = _Outline(blocks[start:])
    pairs = list(blocks_by_line(draft.reading.lines, blocks[start:]))
    rests = outline.rests
    finder = _Finder(own.text + (rests[own].text if own in rests else "") for _, own in pairs)
    for correction in corrections:
        at = finder.find(correction, lambda at: (pairs[at][1].page, pairs[at][1].text))
        if at is None:
            draft.warnings.append(_unused(correction))
            continue
        line, block = pairs[at]
        if correction.heading:
            outline.make(block, correction)
        elif block.kind == "heading":
            outline.unmake(block)
        give_role(line, "heading" if correction.heading else "text", block.rule)
    blocks[start:] = outline.corrected()
    _renumber(blocks, start)
    for line, block in pairs:
        line.level = block.depth + 1 if block.kind == "heading" else 0


class _Outline:
    """The blocks that open or close a section. A correction changes only those near it."""

    def __init__(self, blocks: list[Block]) -> None:
        self.rests = {own: rest for own, rest in pairwise(blocks) if own.run_in}  # of paragraphs
        taken = set(self.rests.values())
        self.places = {block: at for at, block in enumerate(blocks) if block not in taken}
        self.outer = blocks[0].depth if blocks else 0
        self.marks: list[Block] = []
        self.ends: dict[tuple[Block, int], int] = {}  # where a section ended at a depth it has left
        depth = self.outer
        for block in blocks:
            if block.kind == "heading" or block.depth < depth:
                self.marks.append(block)
            depth = _inner_depth(block)

    def make(self, block: Block, correction: Correction) -> None:
        at = bisect_left(self.marks, self.places[block], key=self.places.__getitem__)
        end = at + 1
        if block.kind != "heading":
            if rest := _cut_title(block, opening_length(block.text, correction.title)):
                self.rests[block] = rest
            if not (is_mark := self.marks[at:end] == [block]):
                block.depth = self._depth_before(at)
            block.kind, block.section_class, block.list_level = "heading", UNMAPPED, 0
            block.rule = block.level_rule = RULE
            block.depth = block.depth if correction.level is None else correction.level - 1
            self.marks[at : self._next_heading(at + is_mark)] = [block]
        elif correction.level is not None:
            # Moved back, a heading gives up the later sections that came under it when it left.
            last = self.ends.pop((block, correction.level - 1), sys.maxsize)
            while end < len(self.marks) and self.marks[end].depth > block.depth:
                if self.places[self.marks[end]] >= last:
                    break
                end += 1
            shift = correction.level - 1 - block.depth
            if shift < 0 and end < len(self.marks):
                self.ends[block, block.depth] = self.places[self.marks[end]]
            for member in self.marks[at:end]:  # its subsections go with it
                member.depth += shift
            block.level_rule = RULE
        if correction.name:
            block.section_class = block.standardized_title = correction.name
        self._close_up(at, end)

    def unmake(self, block: Block) -> None:
        if rest := self.rests.pop(block, None):
            block.text, block.last_page = f"{block.text} {rest.text}", rest.last_page
            block.runs = fit_runs((block.runs or []) + (rest.runs or []), block.text)
        block.kind, block.rule, block.run_in, block.aliases = "text", RULE, False, ()
        block.section_class = block.standardized_title = block.level_rule = ""
        at = bisect_left(self.marks, self.places[block], key=self.places.__getitem__)
        del self.marks[at : self._next_heading(at)]
        self._close_up(at, at)

    def corrected(self) -> list[Block]:
        blocks = [own for block in self.places for own in (block, self.rests.get(block)) if own]
        for block in set(blocks).difference(self.marks):
            block.depth = INNERMOST
        return blocks

    def _depth_before(self, at: int) -> int:
        return _inner_depth(self.marks[at - 1]) if at else self.outer

    def _next_heading(self, at: int) -> int:
        while at < len(self.marks) and self.marks[at].kind != "heading":
            at += 1
        return at

    def _close_up(self, start: int, end: int) -> None:
        """Close up depths that skip a level, from `start` until nothing after `end` is affected."""
        wanted = list(range(self.outer, self._depth_before(start)))  # by each open section
        for at in range(start, len(self.marks)):
            block = self.marks[at]
            del wanted[bisect_left(wanted, block.depth) :]
            asked, block.depth = block.depth, self.outer + len(wanted)
            if block.kind == "heading":
                wanted.append(asked)
                if at >= end and wanted == list(range(self.outer, block.depth + 1)):
                    return


def _inner_depth(block: Block) -> int:
    return block.depth + (block.kind == "heading")


def _cut_title(block: Block, length: int) -> Block | None:
    """If the title is only the start of its paragraph, return the rest as a block of its own."""
    text, runs = block.text, block.runs or []
    words = text[length:].lstrip()
    if not words:
        return None
    rest = Block(0, block.kind, words, block.page)
    rest.runs = slice_runs(runs, len(text) - len(words), len(text))
    rest.last_page, rest.printed_page, rest.box = block.last_page, block.printed_page, block.box
    rest.rule, rest.overleaf = "after_run_in", block.overleaf
    block.text, block.runs = text[:length], slice_runs(runs, 0, length)
    block.run_in, block.last_page = True, block.page
    return rest


def _renumber(blocks: list[Block], start: int) -> None:
    """Settle the ids, depths and ends. A depth that skips a level closes up."""
    outer = 1 if start else 0  # in a submission, the document's own section stays around it
    sections: list[tuple[int, Block]] = []  # each with the depth that was asked for
    next_id = blocks[start - 1].id + 1 if start else 0
    for index in range(start, len(blocks)):
        block = blocks[index]
        while sections and sections[-1][0] >= block.depth:
            sections.pop()[1].end = index
        wanted, block.depth, block.end = block.depth, outer + len(sections), index + 1
        if block.kind == "heading":
            sections.append((wanted, block))
        if block.id >= 0:
            block.id, next_id = next_id, next_id + 1
    for _, block in sections:
        block.end = len(blocks)

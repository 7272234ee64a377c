"""Apply a mapping's corrections: each changes one line, after everything else has been decided."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from doc2dict.lexicon.scripts import LEVELLED
from doc2dict.mappings.rules import Correction
from doc2dict.model.blocks import Block
from doc2dict.model.lines import Line, Notice
from doc2dict.model.runs import fit_runs, slice_runs
from doc2dict.structure.blocks import UNMAPPED, body_of
from doc2dict.structure.cutting import line_text
from doc2dict.structure.draft import Draft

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


def _chosen(correction: Correction, places: Iterable[tuple[int, str]]) -> int | None:
    """Return which of these pages and texts a correction means."""
    found = [
        at
        for at, (page, text) in enumerate(places)
        if correction.page in (None, page) and opening_length(text, correction.title)
    ]
    return found[correction.occurrence - 1] if correction.occurrence <= len(found) else None


def _unused(correction: Correction) -> Notice:
    message = f'no line fits the correction for "{correction.title}"'
    return Notice("unused_correction", message, correction.page)


def restore_content(draft: Draft) -> None:
    """Put back in the body the furniture that a correction calls content."""
    for correction in draft.mapping.corrections:
        if correction.content:
            furniture = [line for line in draft.reading.lines if line.role == "furniture"]
            at = _chosen(correction, [(line.page, line_text(line)) for line in furniture])
            if at is None:
                draft.warnings.append(_unused(correction))
                continue
            furniture[at].role, furniture[at].rule = "", RULE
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
    for correction in draft.mapping.corrections:
        if correction.content:
            continue
        pairs = list(blocks_by_line(draft.reading.lines, blocks[start:]))
        at = _chosen(correction, [(block.page, block.text) for _, block in pairs])
        if at is None:
            draft.warnings.append(_unused(correction))
            continue
        line, block = pairs[at]
        index = blocks.index(block, start)
        if correction.heading:
            _make(blocks, index, correction)
        elif block.kind == "heading":
            _unmake(blocks, index)
        _renumber(blocks, start)
        line.role, line.rule = "heading" if correction.heading else "text", block.rule
        for line, block in pairs:
            line.level = block.depth + 1 if block.kind == "heading" else 0


def _make(blocks: list[Block], index: int, correction: Correction) -> None:
    block = blocks[index]
    if block.kind != "heading":
        _cut_title(blocks, index, opening_length(block.text, correction.title))
        block.kind, block.section_class, block.list_level = "heading", UNMAPPED, 0
        block.rule = block.level_rule = RULE
        block.depth = block.depth if correction.level is None else correction.level - 1
        _enclose_text(blocks, index + 1)
    elif correction.level is not None:
        shift = correction.level - 1 - block.depth
        for member in blocks[index : block.end]:  # its subsections go with it
            member.depth += shift
        block.level_rule = RULE
    if correction.name:
        block.section_class = block.standardized_title = correction.name


def _cut_title(blocks: list[Block], index: int, length: int) -> None:
    """If the title is only the start of its paragraph, the rest becomes a block of its own."""
    block = blocks[index]
    text, runs = block.text, block.runs or []
    if words := text[length:].lstrip():
        rest = Block(0, block.kind, words, block.page)
        rest.runs = slice_runs(runs, len(text) - len(words), len(text))
        rest.last_page, rest.printed_page, rest.box = block.last_page, block.printed_page, block.box
        rest.rule = "after_run_in"
        blocks.insert(index + 1, rest)
        block.text, block.runs = text[:length], slice_runs(runs, 0, length)
        block.run_in, block.last_page = True, block.page


def _unmake(blocks: list[Block], index: int) -> None:
    block = blocks[index]
    if block.run_in:
        rest = blocks.pop(index + 1)
        block.text, block.last_page = f"{block.text} {rest.text}", rest.last_page
        block.runs = fit_runs((block.runs or []) + (rest.runs or []), block.text)
    block.kind, block.rule, block.run_in, block.aliases = "text", RULE, False, ()
    block.section_class = block.standardized_title = block.level_rule = ""
    _enclose_text(blocks, index)


def _enclose_text(blocks: list[Block], start: int) -> None:
    for block in blocks[start:]:
        if block.kind == "heading":
            break
        block.depth = INNERMOST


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

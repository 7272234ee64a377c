"""Mark the place where a page turns, also within a paragraph or a table."""

from __future__ import annotations

from bisect import bisect_right
from copy import copy
from itertools import pairwise
from textwrap import dedent

from doc2dict.model.blocks import Block
from doc2dict.model.runs import slice_runs

LONGEST_WORD = 40  # characters: text with no space for longer is in a script that has none


def marker(page: int) -> str:
    return f"<!-- page {page} -->"


def turns(block: Block) -> list[int]:
    """Return its page breaks. A word or a formula that a page cut stays with the first page."""
    if block.table is not None or not block.overleaf:
        return block.page_breaks
    text, moved = block.text, []
    for at in block.page_breaks:
        if at and not text[at - 1].isspace():
            space = text.find(" ", at, at + LONGEST_WORD) + 1
            at = space or (len(text) if text[at:].isascii() else at)
        end = 0
        for run in block.runs or ():
            start, end = end, end + len(run.text)
            at = end if run.style.latex and start < at < end else at
        moved.append(at)
    return moved


def by_page(block: Block) -> list[Block]:
    """Cut a paragraph into the parts that stand on each of its pages."""
    parts = []
    for page, (start, end) in enumerate(pairwise([0, *turns(block), len(block.text)]), block.page):
        if text := block.text[start:end].rstrip():
            part = copy(block)
            part.text, part.page, part.last_page, part.overleaf = text, page, page, ()
            part.runs = slice_runs(block.runs or [], start, start + len(text)) or None
            parts.append(part)
    return parts or [block]


def row_pages(block: Block) -> list[int]:
    """Return the page of each row under a table's header."""
    assert block.table is not None
    breaks, rows = block.page_breaks, range(block.table.header_rows, len(block.table.data))
    return [block.page + bisect_right(breaks, row) for row in rows]


def marked_rows(block: Block, rows: list[str]) -> list[str]:
    """Within its first cell, a marker leaves a pipe table whole."""
    marked = []
    for row, (before, page) in zip(rows, pairwise([block.page, *row_pages(block)]), strict=True):
        pipe = "| " * row.startswith("| ")
        marked.append(row if page == before else f"{pipe}{marker(page)} {row[len(pipe) :]}")
    return marked


def between_blocks(blocks: list[Block], parts: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Given each block's gap and text, put a marker in the gap wherever the page changes."""
    marked, page = [], 0
    for block, (gap, text) in zip(blocks, parts, strict=True):
        if text and block.page != page and gap.startswith("\n"):
            gap, text = f"\n\n{marker(block.page)}\n\n", dedent(text)  # it ends any list
        page = _last_marked(block) if text else page
        marked.append((gap, text))
    return marked


def _last_marked(block: Block) -> int:
    if not block.overleaf or block.kind == "heading":
        return block.page
    return by_page(block)[-1].page if block.table is None else [block.page, *row_pages(block)][-1]

"""What a chunk's text is written in: plain text or Markdown."""

from __future__ import annotations

from collections.abc import Callable
from textwrap import dedent

from doc2dict.model.blocks import Block
from doc2dict.model.cells import Grid
from doc2dict.model.runs import Run
from doc2dict.writers import text as plain
from doc2dict.writers.markdown import blocks as markdown
from doc2dict.writers.markdown import pipe_tables
from doc2dict.writers.markdown.dollars import escape_dollars, formula, has_formula
from doc2dict.writers.markdown.escapes import markdown_line, markdown_text
from doc2dict.writers.markdown.footnotes import Footnotes
from doc2dict.writers.page_marks import between_blocks, by_page, marked_rows, marker

Escape = Callable[[str], str]


class ChunkFormat:
    """Plain text."""

    def __init__(self, page_markers: bool) -> None:
        self.page_markers = page_markers

    def written(self, blocks: list[Block]) -> list[tuple[str, str]]:
        """Return each block's text, with the gap that goes before it."""
        write = _marked_text if self.page_markers else plain.block_text
        parts = [(plain.BETWEEN_BLOCKS, write(block)) for block in blocks]
        return between_blocks(blocks, parts) if self.page_markers else parts

    def turn(self, block: Block, page: int, gap: str = " ") -> str:
        """Return a gap at which the page turns. A marker that opened a line would make it HTML."""
        if not self.page_markers:
            return gap
        return (
            f"\n\n{marker(page)}\n\n" if markdown.is_code(block) else f" {marker(page)}{gap or ' '}"
        )

    def table_lines(self, grid: Grid) -> tuple[list[str], list[str], list[str]]:
        return plain.table_lines(grid)

    def escape_for(self, block: Block) -> Escape:
        """Return what writes a part of a block that is too long for one chunk."""
        return str

    def formula(self, run: Run) -> str:
        return run.text.strip()

    def as_opening(self, text: str, block: Block) -> str:
        return text

    def as_line(self, text: str) -> str:
        return text

    def is_prose(self, block: Block) -> bool:
        return block.kind in ("text", "textsmall") and not markdown.is_code(block)


def _marked_text(block: Block) -> str:
    if not block.overleaf:
        return plain.block_text(block)
    if block.table is not None:
        head, rows, notes = plain.table_lines(block.table)
        return "\n".join(head + marked_rows(block, rows) + notes)
    first, *overleaf = by_page(block)
    return " ".join([first.text, *[f"{marker(part.page)} {part.text}" for part in overleaf]])


class Markdown(ChunkFormat):
    """A paragraph that has to be cut does without emphasis. Notes keep their raised marks."""

    has_formulas = False

    def written(self, blocks: list[Block]) -> list[tuple[str, str]]:
        self.has_formulas = any(has_formula(block.runs) for block in blocks)
        return markdown.written(blocks, Footnotes([]), self.page_markers)

    def table_lines(self, grid: Grid) -> tuple[list[str], list[str], list[str]]:
        head, rows, notes = (
            [escape_dollars(line, self.has_formulas) for line in lines]
            for lines in pipe_tables.table_lines(grid)
        )
        return head, rows, notes

    def escape_for(self, block: Block) -> Escape:
        if markdown.is_code(block):  # unlike a fence, an indent holds wherever the cuts fall
            return lambda text: "\n".join(["    " + line for line in text.splitlines()])
        every = self.has_formulas or escape_dollars(block.text) != block.text
        return lambda text: escape_dollars(markdown_line(markdown_text(text.strip(), "<")), every)

    def formula(self, run: Run) -> str:
        return formula(run.style)

    def as_opening(self, text: str, block: Block) -> str:
        """With no item above it, an inner item's indent would make code of it."""
        cut_code = markdown.is_code(block) and not text.lstrip().startswith("```")
        return text if cut_code or not text.startswith(" ") else dedent(text)

    def as_line(self, text: str) -> str:
        return markdown_line(text)

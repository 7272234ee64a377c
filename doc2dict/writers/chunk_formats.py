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

Escape = Callable[[str], str]


class ChunkFormat:
    """Plain text."""

    def written(self, blocks: list[Block]) -> list[tuple[str, str]]:
        """Return each block's text, with the gap that goes before it."""
        return [(plain.BETWEEN_BLOCKS, plain.block_text(block)) for block in blocks]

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


class Markdown(ChunkFormat):
    """A paragraph that has to be cut does without emphasis. Notes keep their raised marks."""

    has_formulas = False

    def written(self, blocks: list[Block]) -> list[tuple[str, str]]:
        self.has_formulas = any(map(has_formula, blocks))
        return markdown.written(blocks, Footnotes([]))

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

"""Write blocks as plain text."""

from __future__ import annotations

from doc2dict.model.blocks import Block
from doc2dict.model.cells import Grid
from doc2dict.writers.escaping import without_controls
from doc2dict.writers.table_rows import body_rows, footnote_lines

BETWEEN_BLOCKS = "\n\n"
INTRODUCTION_ID = -1  # its title is ours, not the document's, so no writer of text prints it


def to_text(blocks: list[Block]) -> str:
    """Paragraphs with an empty line between them. A table has a line for each row."""
    paragraphs = [text for text in map(block_text, blocks) if text]
    return without_controls(BETWEEN_BLOCKS.join(paragraphs) + "\n") if paragraphs else ""


def block_text(block: Block) -> str:
    if block.table is not None:
        head, rows, notes = table_lines(block.table)
        return "\n".join(head + rows + notes)
    if block.image is not None:
        return f"[{block.image.alt}]" if block.image.alt and block.hint != "illustration" else ""
    return "" if block.id == INTRODUCTION_ID else block.text


def table_lines(grid: Grid) -> tuple[list[str], list[str], list[str]]:
    """A table's units line and header, its other rows, and its footnotes."""
    head = [grid.preamble] if grid.preamble else []
    head += [" | ".join(row).strip() for row in grid.data[: grid.header_rows]]
    rows = [" | ".join(row).strip() for row in body_rows(grid)]
    return head, rows, footnote_lines(grid)

"""Write blocks as a fragment of HTML for a notebook, with sections that fold."""

from __future__ import annotations

from html import escape

from doc2dict.model.blocks import Block
from doc2dict.writers import tables
from doc2dict.writers.table_rows import footnote_lines
from doc2dict.writers.text import block_text

MOST_CHARACTERS = 1_000_000  # a notebook stores what it shows, and slows down with more
# These classes stop a notebook from setting what lies between two dollar signs as mathematics.
_FRAME = '<div class="tex2jax_ignore mathjax_ignore" style="max-height:40em;overflow:auto">'
_CONTENTS = '<div style="margin-left:1.2em">'
_SECTION_END = "</div></details>"


def to_html(blocks: list[Block], caption: str = "") -> str:
    """The outermost sections are unfolded."""
    parts = [_FRAME, f"<p><small>{escape(caption)}</small></p>" if caption else ""]
    depths: list[int] = []
    size = 0
    for index, block in enumerate(blocks):
        while depths and (depths[-1] >= block.depth or size > MOST_CHARACTERS):
            depths.pop()
            parts.append(_SECTION_END)
        if size > MOST_CHARACTERS:
            parts.append(f"<p><i>{len(blocks) - index:,} more blocks are not shown.</i></p>")
            break
        parts.append(_element(block, unfolded=not depths and block.id >= 0))
        size += len(parts[-1])
        if block.kind == "heading":
            depths.append(block.depth)
    return "".join(parts) + _SECTION_END * len(depths) + "</div>"


def _element(block: Block, unfolded: bool) -> str:
    if block.kind == "heading":
        name = block.standardized_title and f" <code>{escape(block.standardized_title)}</code>"
        summary = f"<summary><b>{escape(block.text)}</b>{name}</summary>"
        return f"<details{' open' * unfolded}>{summary}{_CONTENTS}"
    if (grid := block.table) is not None:
        notes = "".join(map(_small_print, footnote_lines(grid)))
        return _small_print(grid.preamble) + tables.to_html(grid) + notes
    if block.kind == "text":
        return f'<p style="white-space:pre-wrap">{escape(block.text)}</p>'
    return _small_print(block_text(block))


def _small_print(text: str) -> str:
    return f"<p><small>{escape(text)}</small></p>" if text else ""

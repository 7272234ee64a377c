"""Write each kind of block as Markdown."""

from __future__ import annotations

import re

from doc2dict.model.blocks import Block
from doc2dict.model.lines import Image
from doc2dict.model.runs import slice_runs
from doc2dict.writers.escaping import without_controls
from doc2dict.writers.markdown.dollars import escape_dollars, has_formula
from doc2dict.writers.markdown.escapes import markdown_text
from doc2dict.writers.markdown.footnotes import Footnotes
from doc2dict.writers.markdown.inline import destination, paragraph, with_formulas
from doc2dict.writers.markdown.lists import OpenLists
from doc2dict.writers.markdown.pipe_tables import table_lines
from doc2dict.writers.page_marks import between_blocks, by_page, marked_rows, marker
from doc2dict.writers.text import BETWEEN_BLOCKS, INTRODUCTION_ID

DEEPEST_HEADING = 6
_CLOSING_HASHES = re.compile(r"(?:^|(?<=\s))(?=#+$)")
_BACKTICKS = re.compile("`+")
_LOCAL_FILE = re.compile(r"[\w.][^:\\]*")


def to_markdown(blocks: list[Block], page_markers: bool = False) -> str:
    parts = written(blocks, Footnotes(blocks), page_markers)
    text = "".join([gap + text for gap, text in parts if text]).lstrip("\n")
    return without_controls(text + "\n") if text else ""


def written(
    blocks: list[Block], notes: Footnotes, page_markers: bool = False
) -> list[tuple[str, str]]:
    """Return each block's Markdown, which may be empty, with the gap that goes before it.

    The least depth so far is level one, so a section reads as a document of its own.
    """
    parts: list[tuple[str, str]] = []
    lists = OpenLists(notes.marks)
    top = blocks[0].depth if blocks else 0
    in_introduction = False
    before: Block | None = None
    with_maths = {block for block in blocks if has_formula(block.runs)}
    for block, after in zip(blocks, [*blocks[1:], None], strict=False):
        if block.depth <= top:
            top, in_introduction = block.depth, block.id == INTRODUCTION_ID
        is_cut = (
            page_markers and block.overleaf and block.table is None and block not in notes.notes
        )
        first, *overleaf = by_page(block) if is_cut and block.kind != "heading" else [block]
        if block.id == INTRODUCTION_ID or (before and _captions(block, before)):
            part = "", ""
        elif block.kind == "heading":
            lists.close()
            level = block.depth - top + (0 if in_introduction else 1)
            part = (
                BETWEEN_BLOCKS,
                _run_in(block) if _runs_into(block, after) else _title(block, level),
            )
        elif before and _runs_into(before, block):
            part = " ", paragraph(first.text, first.runs, notes.marks)
        else:
            part = _body(first, after, lists, notes, page_markers)
        for own in overleaf:
            part = part[0], part[1] + _overleaf(own, notes)
        if "$" in part[1] and block not in with_maths and not is_code(block):
            # Text that runs in after a title could pair with a dollar sign there.
            every = bool(with_maths) or (part[0] == " " and "$" in parts[-1][1])
            rows = part[1].split("\n") if block.table is not None else [part[1]]
            part = part[0], "\n".join([escape_dollars(row, every) for row in rows])
        parts.append(part)
        before = block
    return between_blocks(blocks, parts) if page_markers else parts


def _body(
    block: Block, after: Block | None, lists: OpenLists, notes: Footnotes, page_markers: bool
) -> tuple[str, str]:
    inset = lists.indent_for(block) if block.list_level else ""
    if block.table is not None:
        head, rows, footnotes = table_lines(block.table)
        text = "\n".join(head + (marked_rows(block, rows) if page_markers else rows) + footnotes)
    elif block.image is not None:
        text = _image(block.image, after.text if after and _captions(after, block) else "")
    elif block in notes.notes:
        label, start = notes.notes[block]
        runs = slice_runs(block.runs or [], start, len(block.text))
        text = f"{label}: {paragraph(block.text[start:], runs)}"
    elif is_code(block):
        text = _fenced(block.text)
    elif block.text and not inset and (item := lists.item(block, after)):
        return item
    else:
        text = paragraph(block.text, block.runs, notes.marks)
    if inset:
        return BETWEEN_BLOCKS, inset + re.sub("(\r\n?|\n)", rf"\1{inset}", text)
    if text:
        lists.close()
    return BETWEEN_BLOCKS, text


def _fenced(code: str) -> str:
    fence = "`" * max([3] + [len(ticks) + 1 for ticks in _BACKTICKS.findall(code)])
    return f"{fence}\n{code}\n{fence}"


def _overleaf(part: Block, notes: Footnotes) -> str:
    """Write the part of a paragraph that is on a later page. In a fence, a marker would be code."""
    if is_code(part):
        return BETWEEN_BLOCKS.join(["", marker(part.page), _fenced(part.text)])
    return f" {marker(part.page)} {paragraph(part.text, part.runs, notes.marks)}"


def _title(block: Block, level: int) -> str:
    title = _words(block)
    if title.endswith("#"):
        title = _CLOSING_HASHES.sub("\\\\", title, count=1)
    return "#" * min(level, DEEPEST_HEADING) + " " + title


def _words(heading: Block, also: str = "") -> str:
    if has_formula(heading.runs):
        return with_formulas(heading.runs or [], None)
    return markdown_text(" ".join(heading.text.split()), also)


def _runs_into(heading: Block, after: Block | None) -> bool:
    if not heading.run_in or after is None:
        return False
    return after.kind in ("text", "textsmall") and after.id == heading.id + 1 and not is_code(after)


def _run_in(heading: Block) -> str:
    slanted = all(run.style.italic and not run.style.bold for run in heading.runs or ())
    marker = "*" if heading.runs and slanted else "**"
    return marker + _words(heading, also="<") + marker


def is_code(block: Block) -> bool:
    """Whether the block's line breaks and spacing are part of its meaning."""
    if block.hint == "code":
        return True
    return "\n" in block.text and all(run.style.mono for run in block.runs or [])


def _captions(block: Block, before: Block) -> bool:
    """A picture that has no file is shown as its words, so its caption can be those."""
    if block.hint != "caption" or before.image is None or before.image.src:
        return False
    return before.image.alt in ("", block.text)


def _image(image: Image, caption: str) -> str:
    """A picture from elsewhere becomes a link, so that viewing the file fetches nothing."""
    alt = markdown_text(" ".join((caption or image.alt).split()), also="[]")
    if _LOCAL_FILE.fullmatch(image.src):
        return f"![{alt}]({destination(image.src)})"
    if target := destination(image.src):
        return f"[{alt or 'image'}]({target})"
    return f"![{alt}]()"

"""Find the lines above a table that speak of it: its titles, and the sentence that leads to it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from doc2dict.lexicon.markers import NOTE_MARK
from doc2dict.lexicon.scripts import SUPERSCRIPTS
from doc2dict.lexicon.sentences import sentences_of
from doc2dict.model.blocks import Block
from doc2dict.model.cells import Grid
from doc2dict.patterns import lazy

LONGEST_TITLE = 150  # characters
LONGEST_SUBTITLE = 210  # with the periods and the units
MOST_TITLES = 7  # lines above a table
FEWEST_AMOUNTS = 4
FARTHEST = 32  # blocks
LONGEST_LEAD = 1200  # characters
FOOTNOTE = lazy(rf"{NOTE_MARK}|[{SUPERSCRIPTS}_]|\d\d? ?[A-Z]|[a-z]\. [A-Z]")
POINTS_ON = lazy(r"\b(?:tables?|follow(?:s|ing)|below|summar(?:y|izes?))\b")


def grid_of(block: Block) -> Grid:
    assert block.table is not None
    return block.table


def captions_of(blocks: list[Block], index: int) -> Iterator[tuple[Block, str]]:
    """Give each such line with its words, nearest first.

    A table that follows another of its shape shares that one's lines. The other is then given too,
    with its units for words. On a worksheet, it has to follow directly and repeat the header.
    """
    grid, titles = grid_of(blocks[index]), 0
    alike, past_heading = True, False
    for at in range(index - 1, max(index - FARTHEST, -1), -1):
        block = blocks[at]
        text = block.text
        if block.table is not None:
            if block.hint == "sheet" and (
                titles > 0 or column_names(block.table) != column_names(grid)
            ):
                return
            if not past_heading:
                yield block, block.table.preamble
            alike = alike and abs(block.table.width - grid.width) <= 1
            titles = -1
        elif not text or (block.kind != "heading" and FOOTNOTE.match(text)):
            continue
        elif block.kind == "heading" or _is_title(text):
            if titles >= 0 or (alike and not past_heading and not _has_digit(text)):
                yield block, text
            past_heading = past_heading or (block.kind == "heading" and not _has_digit(text))
            titles += titles >= 0
            is_top = block.section_class in ("item", "note", "document") or block.hint == "sheet"
            if titles >= MOST_TITLES or is_top:
                return
        else:
            lead = lead_of(text)
            near = alike and not past_heading
            if lead and (near or "tables" in lead or (titles >= 0 and lead.endswith(":"))):
                yield block, lead
            return


def column_names(grid: Grid) -> list[list[str]]:
    return [row[1:] for row in grid.data[: grid.header_rows] if any(row[1:])]


def _is_title(text: str) -> bool:
    return len(text) < LONGEST_TITLE and (text[-1] not in ".:" or text.count(" ") < 4)


def _is_prose(block: Block) -> bool:
    leads_on = block.kind != "heading" and block.text.endswith(":") and block.text.count(" ") > 8
    return leads_on or len(block.text) > LONGEST_SUBTITLE


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text[-6:]))


def lead_of(paragraph: str) -> str:
    """Return the end of a paragraph, from the sentence that announces a table."""
    sentences = sentences_of(paragraph[-LONGEST_LEAD:])
    if paragraph.endswith(":"):
        return sentences[-1]
    for at in range(len(sentences) - 1, -1, -1):
        if POINTS_ON.search(sentences[at]):
            return " ".join(sentences[at:])
    return sentences[-1] if paragraph.endswith((")", ").")) or paragraph[-1] != "." else ""


def has_amounts(grid: Grid, fewest: int = FEWEST_AMOUNTS) -> bool:
    figures = (cell for row in grid.rows for cell in row[1:] if cell.kind in ("amount", "nil"))
    return len(list(islice(figures, fewest))) == fewest


def titles_of(blocks: list[Block], index: int) -> list[str]:
    """The lines that may be a table's title: in its first rows, and the short ones above it."""
    grid = grid_of(blocks[index])
    rows = enumerate(grid.rows[: max(grid.header_rows, 1) + 1])
    titles = [row[0].text for at, row in rows if row and (len(row) == 1 or at < grid.header_rows)]
    titles.append(grid.title)
    for block in reversed(blocks[max(0, index - MOST_TITLES) : index]):
        if block.table is not None:
            if has_amounts(block.table):
                break
            titles += [row[0] for row in block.table.data[-4:] if row]
        elif _is_prose(block):
            break
        titles.append(block.text)
    return [title for title in titles if title]

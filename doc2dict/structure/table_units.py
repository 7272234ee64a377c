"""Give a table the units that are printed elsewhere than on the line above it.

They may be in its header, in the sentence that leads to it, at the edge of its page, or said once
for a whole run of notes. The words stay where they are as well.
"""

from __future__ import annotations

import re

import cython

from doc2dict.facts.surroundings import captions_of
from doc2dict.lexicon.amounts import SIGNS
from doc2dict.lexicon.sentences import sentences_of
from doc2dict.lexicon.units import find_scales, is_units, read_units, units_within
from doc2dict.model.blocks import Block
from doc2dict.model.cells import Cell, Grid
from doc2dict.patterns import lazy

SPEAKS_OF_ALL = lazy(
    r"\b(?:tabular|unless (?:otherwise|noted|stated|indicated)"
    r"|(?:as|where) otherwise|except (?:as|where) noted"
    r"|all (?:\w+ ){0,2}(?:amounts|figures|tables)|(?:amounts|figures|statements|dollars) "
    r"(?:[\w-]+ ){0,9}(?:are|is) (?:stated|presented|expressed|reported|shown) in)\b",
    re.IGNORECASE,
)
WHOLE_REPORT = lazy(r"\b(?:this|the) (?:\w+ )?(?:report|form|document)\b", re.IGNORECASE)
MOST_LEADING_ROWS = 3  # below the header, that may still hold the units
PRICED = lazy(rf"[{SIGNS}](?: ?\(?[-\d.]|(?<=\d.)|(?<=\d .))")
# "$10,000,000" is not in millions, whatever was said pages ago.
IN_FULL = lazy(r"\$\(?[\d,]{10,}\)?$", re.MULTILINE)
BILLIONS_IN_FULL = lazy(r"\$\(?[\d,]{14,}\)?$", re.MULTILINE)


def give_units(blocks: list[Block], furniture: list[Block]) -> None:
    """`blocks` and `furniture` are those of one document."""
    running = {block.page: block.text for block in furniture if block.rule == "running_units"}
    standing = lasting = ""  # until the next item, and to the end
    index: cython.Py_ssize_t
    for index in range(len(blocks)):
        block = blocks[index]
        grid, text = block.table, block.text
        if grid is not None:
            if not find_scales(grid.preamble) and _has_amount(grid):
                units = _in_header(grid) or _above(blocks, index) or _centred(grid)
                if not units and (general := running.get(block.page) or standing or lasting):
                    units = general if _applies(general, grid) else ""
                grid.preamble = f"{units} {grid.preamble}".strip()
        elif block.section_class == "item":
            standing = ""
        elif _names_scale(text) or (text.startswith("(") and is_units(text)):
            if is_units(text) and find_scales(text) and not _heads_one_table(blocks, index):
                standing = text
            elif (sentence := _said_of_all(text)) and (units := units_within(sentence)):
                standing = units
                lasting = units if WHOLE_REPORT.search(sentence) else lasting


@cython.cfunc
def _names_scale(text: str) -> cython.bint:
    return "illions" in text or "housands" in text


def _has_amount(grid: Grid) -> bool:
    row: list[Cell]
    for row in reversed(grid.rows):  # a generator would not compile to a loop
        if [cell for cell in row if cell.kind == "amount" and cell.first]:
            return True
    return False


def _in_header(grid: Grid) -> str:
    """Units for one column only are that column's business."""
    row: list[Cell]
    for at, row in enumerate(grid.rows[: grid.header_rows + MOST_LEADING_ROWS]):
        if at >= grid.header_rows and "amount" in [cell.kind for cell in row]:
            break
        for cell in row:
            is_wide = len(row) == 1 or cell.last - cell.first + 2 >= grid.width
            if (cell.first == 0 or is_wide) and find_scales(cell.text):
                if is_units(cell.text):
                    return cell.text
                if at < max(grid.header_rows, 1) and (units := units_within(cell.text)):
                    return units
    return ""


def _centred(grid: Grid) -> str:
    """Units that are centred over all the columns may have been joined to a middle one's name."""
    named = [cell for row in grid.rows[: grid.header_rows] for cell in row if "(" in cell.text]
    named = [cell for cell in named if find_scales(cell.text)]
    if len(named) != 1 or not 1 < named[0].first < grid.width - 1:
        return ""
    rows = (row for row in grid.data[grid.header_rows :] if all(row[1:]))
    first = next(rows, ["", ""])[1:]
    are_sums = all(text.lstrip("(")[:1] in tuple(SIGNS) and text[-3:-2] != "." for text in first)
    return units_within(named[0].text) if are_sums else ""


def _above(blocks: list[Block], index: int) -> str:
    for block, words in captions_of(blocks, index):
        if find_scales(words):
            units = words if block.table is not None or is_units(words) else units_within(words)
            if units:
                return units
    return ""


def _heads_one_table(blocks: list[Block], index: int) -> bool:
    """Whether units are a subtitle of the next table, or of the notes, as a sentence would say."""
    for block in blocks[index + 1 : index + 3]:
        if block.table is not None:
            return "otherwise" not in blocks[index].text
        if block.text.endswith((":", ".")):
            break
    return False


def _said_of_all(paragraph: str) -> str:
    """Return the sentence, if any, that gives the units of every table."""
    if paragraph.endswith(":") and ". " not in paragraph:
        return ""
    for sentence in sentences_of(paragraph):
        if "follow" in sentence or "below" in sentence or sentence.endswith(":"):
            continue
        if _names_scale(sentence) and SPEAKS_OF_ALL.search(sentence):
            return sentence
    return ""


def _applies(units: str, grid: Grid) -> bool:
    """Words that were said of many tables hold for those with sums of money, or with shares."""
    said, figures = read_units(units), "\n".join(["\n".join(row[1:]) for row in grid.data])
    if not PRICED.search(figures):
        return bool(said.shares) and any("hares" in row[0] for row in grid.data)
    return not (IN_FULL if (said.money or 0) > 3 else BILLIONS_IN_FULL).search(figures)

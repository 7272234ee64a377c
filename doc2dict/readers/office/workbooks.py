"""Read a workbook: each visible sheet is a section, and a page."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

import anydoc

from doc2dict.model.cells import Cell
from doc2dict.model.lines import UNCUT, Notice, Reading, ReadOptions
from doc2dict.readers.building import check_cells, text_line
from doc2dict.readers.office.adapter import convert
from doc2dict.readers.office.number_formats import mend_formats
from doc2dict.readers.office.sheet_lists import RULER, Sheet, in_batches, lacks_results, list_sheets
from doc2dict.readers.sheets.regions import STYLE, Rows, sheet_lines

INDENT = 3.0  # points for each space before a label


def _read(format: anydoc.Format, label: str, data: bytes, options: ReadOptions) -> Reading:
    listed = list_sheets(data, label)
    visible = {sheet.name: sheet for sheet in listed if not sheet.is_hidden}
    hidden = {sheet.name for sheet in listed} - visible.keys()
    sheets: dict[str, Rows] = {}
    count = 0
    mended = mend_formats(data, label)
    for batch in in_batches(mended, listed) if label == "xlsx" else [mended]:
        name = next(iter(visible), "Sheet")  # anydoc does not name a workbook's only sheet
        for block in convert(batch, format).blocks:
            if block.table is None:
                name = _text([block]) if block.kind == "heading" else name
            elif name not in hidden:
                rows = sheets.setdefault(name, [])
                for row in _rows(block.table, visible.get(name) or Sheet(name), rows):
                    rows.append(row)
                    count += len(row)
                check_cells(count, "the workbook")
    boxes = {name: [box for box in own.boxes if box.strip()] for name, own in visible.items()}
    filled = [name for name in {**visible, **sheets} if sheets.get(name) or boxes.get(name)]
    reading = Reading(label, [], len(filled) or 1, UNCUT)
    for page, name in enumerate(filled, 1):
        heading = text_line(" ".join(name.split()), STYLE, page, "sheet")
        heading.declared_level = 1
        reading.lines += [heading, *sheet_lines(sheets.get(name, []), page)]
        for box in boxes.get(name, ()):
            reading.lines.append(text_line(" ".join(box.split()), STYLE, page, "aside"))
    if hidden:
        message = f"hidden sheets were left out: {len(hidden)}"
        reading.warnings.append(Notice("hidden_sheet", message))
    if label == "xlsx" and lacks_results(data, listed):
        message = "some formulas have no saved result, and are empty or 0; save the file in Excel"
        reading.warnings.append(Notice("uncalculated_formula", message))
    return reading


read_xlsx, read_xls = partial(_read, "xlsx", "xlsx"), partial(_read, "xlsx", "xls")
read_ods = partial(_read, "ods", "ods")


def _rows(table: anydoc.Table, sheet: Sheet, before: Rows) -> Iterator[list[Cell]]:
    """Yield the rows that have text, numbered on from those `before` as if nothing were hidden."""
    grid = table.grid
    first = before[-1][0].row + 1 if before else 0
    down = _places(len(grid), sheet.hidden_rows)
    across = _places(max(map(len, grid), default=0), sheet.hidden_columns)
    for top, slots in enumerate(grid):
        row = []
        for left, slot in enumerate(slots):
            held = slot.cell
            if held is None or not (blocks := held.blocks):
                continue
            typed = _text(blocks)
            height = down[min(top + held.row_span, len(grid))] - down[top]
            width = across[min(left + held.col_span, len(across) - 1)] - across[left]
            if height and width and (text := " ".join(typed.split())) and text != RULER:
                row.append(Cell(text, first + down[top], across[left], height, width))
                if typed[0] == " " and len(row) == 1:
                    row[0].indent = INDENT * (len(typed) - len(typed.lstrip()))
        if row:
            yield row


def _places(count: int, hidden: list[range]) -> list[int]:
    """Return how many rows or columns show before each one, and before the end."""
    shows = [1] * count
    for stretch in hidden:
        shows[stretch.start : stretch.stop] = [0] * len(shows[stretch.start : stretch.stop])
    return list(accumulate(shows, initial=0))


def _text(blocks: list[anydoc.Block]) -> str:
    return " ".join([_words(block.content) if block.content else _inner(block) for block in blocks])


def _inner(block: anydoc.Block) -> str:
    return " ".join([_text(item.blocks) for item in block.list.items]) if block.list else ""


def _words(content: list[anydoc.Inline]) -> str:
    return "".join([inline.text or _words(inline.content or []) or " " for inline in content])

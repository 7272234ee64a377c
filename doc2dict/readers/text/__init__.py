"""Read plain text, as it was typed for a fixed-width page.

`rows` cuts the text into printed rows, and `regions` finds those that are set in columns. `tables`
makes grids of them, as `layout` does on a page. `paragraphs` joins the rest, and `lines` styles it.
"""

from __future__ import annotations

from doc2dict.layout.hyphens import resolve_hyphens
from doc2dict.model.lines import Line, Reading
from doc2dict.model.runs import Style
from doc2dict.readers.text.lines import Typesetter
from doc2dict.readers.text.markdown import add_block, find_blocks
from doc2dict.readers.text.paragraphs import Margins
from doc2dict.readers.text.regions import find_regions
from doc2dict.readers.text.rows import Row, cut_rows
from doc2dict.readers.text.tables import read_table

TYPEWRITER = Style(10.0)


def read_text(text: str) -> Reading:
    lines = preformatted_lines(text, TYPEWRITER, 1)
    return Reading("text", lines, lines[-1].page if lines else 1)


def preformatted_lines(text: str, style: Style, page: int) -> list[Line]:
    """Read typed text, which may be that of a <pre> element."""
    rows = cut_rows(text, page)
    lines: list[Line] = []
    margins = Margins(rows)
    typesetter = Typesetter(lines, style, margins)
    done = 0
    for start, end in find_blocks(rows) if "|" in text or "```" in text else ():
        _add_typed(rows[done:start], typesetter, margins)
        add_block(rows[start:end], typesetter)
        done = end
    _add_typed(rows[done:], typesetter, margins)
    resolve_hyphens(lines, is_typed=True)
    return lines


def _add_typed(rows: list[Row], typesetter: Typesetter, margins: Margins) -> None:
    done = 0
    for start, end in find_regions(rows, margins.middle):
        table = rows[start:end]
        if grid := read_table(table):
            typesetter.add_prose(rows[done:start])
            typesetter.add_table(grid, table)
            done = end
    typesetter.add_prose(rows[done:])

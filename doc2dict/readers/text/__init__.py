"""Read plain text, as it was typed for a fixed-width page.

rows cuts the text into printed rows. regions finds those that are set in columns, and tables makes
grids of them. paragraphs joins the rest, and lines gives them their styles.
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
    lines = _read(cut_rows(text, 1), TYPEWRITER, has_headings=True)
    return Reading("text", lines, lines[-1].page if lines else 1)


def preformatted_lines(text: str, style: Style, page: int) -> list[Line]:
    """Read the text of a <pre> element, where "#" starts a comment and not a heading."""
    return _read(cut_rows(text, page), style, has_headings=False)


def _read(rows: list[Row], style: Style, has_headings: bool) -> list[Line]:
    typesetter = Typesetter(style, Margins(rows))
    done = 0
    for start, end in find_blocks(rows, has_headings):
        _add_typed(rows[done:start], typesetter)
        add_block(rows[start:end], typesetter)
        done = end
    _add_typed(rows[done:], typesetter)
    resolve_hyphens(typesetter.lines, is_typed=True)
    return typesetter.lines


def _add_typed(rows: list[Row], typesetter: Typesetter) -> None:
    done = 0
    for start, end in find_regions(rows, typesetter.margins.middle):
        table = rows[start:end]
        if grid := read_table(table):
            typesetter.add_prose(rows[done:start])
            typesetter.add_table(grid, table)
            done = end
    typesetter.add_prose(rows[done:])

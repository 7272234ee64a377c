"""Rejoin tables that a page break cut."""

from __future__ import annotations

import re

from doc2dict.grids.continuation import carry_on, in_places_of
from doc2dict.lexicon.sentences import ends_sentence, is_continued
from doc2dict.model.lines import Line
from doc2dict.structure.captions import is_units
from doc2dict.structure.cutting import row_text
from doc2dict.structure.roles import give_role

MOST_REPEATED = 3  # lines over the rest of a table: its title, "(continued)" and its units
MOST_STRAYS = 16  # lines of a footer and a running head that were not known as such
SHORTEST_LETTERHEAD = 3  # lines; fewer may be the like titles of two different tables
AROUND = 60  # lines of a letterhead and the footer before it; the bound keeps time linear
LONGEST_STRAY = 80  # characters
FEWEST_COLUMNS = 3  # fewer may stand in the same places by chance
TOP = 150.0  # points from the top of a page within which the rest of a table starts


def join_tables(lines: list[Line]) -> None:
    """Join a table that ends a page to one that opens the next, if it reads as the same table.

    The header that it repeats is left as the joined line's text, to be kept as furniture.
    """
    above: Line | None = None
    titles: list[Line] = []
    strays = 0
    announced = False  # by a "(continued)" since the table above
    for line in lines:
        if line.role in ("furniture", "joined"):
            announced = announced or line.rule == "continued_heading"
        elif line.table is not None:
            may_join = above is not None and (not strays or _stands_under(above, line))
            if above is not None and may_join and _join(above, line, announced):
                for repeated in titles:
                    give_role(repeated, "furniture", "continued_heading")
            else:
                above = line
            titles, strays, announced = [], 0, False
        elif above is not None and line.hint != "footnote":
            continued = is_continued(line.text)
            if len(titles) < MOST_REPEATED and (continued or is_units(line.text)):
                titles.append(line)
                announced = announced or continued
            elif strays < MOST_STRAYS and _may_be_furniture(line):
                strays += 1
            else:
                above = None


def join_past_letterheads(lines: list[Line]) -> None:
    """Join tables under the same header, if only what both pages print stands between them.

    A letterhead is too tall to be taken for a running head, and may have a table of its own.
    """
    latest: dict[str, tuple[Line, int]] = {}  # by header: a table, and where its last part is
    for at, line in enumerate(lines):
        if line.table is None or not line.table.header_rows or line.table.width < FEWEST_COLUMNS:
            continue
        header = row_text(line.table.data[:1])
        above, end = latest.get(header, (line, at))
        latest[header] = line, at
        if above.last_page + 1 != line.page or not SHORTEST_LETTERHEAD < at - end < AROUND:
            continue
        around = lines[max(end - AROUND, 0) : end] + lines[at + 1 : at + AROUND]
        between = lines[end + 1 : at]
        reprinted = all(_is_reprinted(own, around, line.page) for own in between)
        if reprinted and _join(above, line, False):
            latest[header] = above, at
            for own in between:
                give_role(own, "furniture", "running_head")


def _is_reprinted(line: Line, around: list[Line], later: int) -> bool:
    """Tell a line that the other of two pages has at the same height, but for the page's number."""
    if line.box is None or line.hint == "caption":
        return False
    page, (top, _, bottom, _) = later - (line.page == later), line.box
    level = [own for own in around if own.page == page and own.box and own.box[0] < bottom]
    printed = " ".join([_text_of(own) for own in level if own.box and own.box[2] > top])
    text = _text_of(line)
    return text in printed or re.sub(rf"\b{line.page}\b", str(page), text, count=1) in printed


def _text_of(line: Line) -> str:
    return line.text if line.table is None else row_text(line.table.data)


def _may_be_furniture(line: Line) -> bool:
    """A footer or running head that a document has only once is not known by its repeats."""
    if line.box is None or line.hint == "caption" or line.declared_level:
        return False
    return len(line.text) < LONGEST_STRAY and not (len(line.text) > 30 and ends_sentence(line.text))


def _stands_under(above: Line, below: Line) -> bool:
    """Tell rows with no header, at the top of a page, in the columns of a table that has one."""
    first, second = above.table, below.table
    assert first is not None and second is not None
    if below.box is None or below.box[0] > TOP or second.header_rows or not first.header_rows:
        return False
    return second.width >= FEWEST_COLUMNS and in_places_of(first, second) is not None


def _join(above: Line, below: Line, announced: bool) -> bool:
    assert above.table is not None and below.table is not None
    if below.page != above.last_page + 1 or above.role != below.role:
        return False
    before = len(above.table.rows)
    repeated = carry_on(above.table, below.table, announced)
    if repeated is None:
        return False
    added = len(above.table.rows) - before
    above.overleaf = tuple([rest + added for rest in (*above.overleaf, 0)])
    above.last_page = below.last_page
    below.text = row_text(repeated)
    give_role(below, "joined", "cut_table")
    return True

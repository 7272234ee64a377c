"""Rejoin tables that a page break cut."""

from __future__ import annotations

from doc2dict.grids.continuation import carry_on, in_places_of
from doc2dict.lexicon.sentences import ends_sentence, is_continued
from doc2dict.model.lines import Line
from doc2dict.structure.captions import is_units
from doc2dict.structure.cutting import row_text
from doc2dict.structure.roles import give_role

MOST_REPEATED = 3  # lines over the rest of a table: its title, "(continued)" and its units
MOST_STRAYS = 16  # lines of a footer and a running head that were not known as such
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

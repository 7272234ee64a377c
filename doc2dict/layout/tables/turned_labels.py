"""Give an unruled table its turned text: labels of groups of rows, and headings of columns."""

from __future__ import annotations

from itertools import pairwise

from doc2dict.layout.rows import Phrase, bounds_of
from doc2dict.layout.tables.records import PageCell, PageTable, Rulings
from doc2dict.model.geometry import enclosing

REACH = 3.0  # type sizes from the table's other text


def adopt_turned(table: PageTable, turned: list[Phrase], level: Rulings) -> list[Phrase]:
    """Make cells of the turned phrases that belong to a table, and return the others."""
    body = [cell for cell in table.cells if not cell.header]
    if not body:
        return turned
    taken = _add_headings(table, body, turned) + _add_labels(table, body, turned, level)
    table.box = enclosing([table.box, *[bounds_of([phrase]) for phrase in taken]])
    table.cells.sort(key=lambda cell: (cell.row, cell.column))
    return [phrase for phrase in turned if phrase not in taken]


def _add_headings(table: PageTable, body: list[PageCell], turned: list[Phrase]) -> list[Phrase]:
    """Add a last row to the header, of what stands on end over the columns."""
    row, top = body[0].row, body[0].phrases[0].top
    headings: dict[int, PageCell] = {}
    for phrase in turned:
        if top - REACH * phrase.size < phrase.bottom < top + 1:
            under = min(body, key=lambda cell: _distance(cell.phrases[0], phrase))
            if _distance(under.phrases[0], phrase) < phrase.size:
                headings.setdefault(under.column, PageCell(row, under.column)).phrases += [phrase]
    if len(headings) < 2:
        return []
    for cell in table.cells:
        if not cell.header:
            cell.row += 1
        elif cell.row + cell.rowspan == row and cell.colspan == 1 and cell.column not in headings:
            cell.rowspan += 1
    for cell in headings.values():
        cell.header = True
        table.cells.append(cell)
    return [phrase for cell in headings.values() for phrase in cell.phrases]


def _distance(text: Phrase, heading: Phrase) -> float:
    return max(0.0, text.left - heading.right, heading.left - text.right)


def _add_labels(
    table: PageTable, body: list[PageCell], turned: list[Phrase], level: Rulings
) -> list[Phrase]:
    """Add a first column, of what stands on end beside the rows."""
    left = min([cell.phrases[0].left for cell in body])
    top, bottom = body[0].phrases[0].top, table.box[2]
    beside = [
        phrase
        for phrase in turned
        if left - REACH * phrase.size < phrase.right < left
        and top - phrase.size < phrase.top
        and phrase.bottom < bottom + phrase.size
    ]
    labels: list[list[Phrase]] = []  # the lines of each
    for phrase in sorted(beside, key=lambda phrase: phrase.top):
        if not labels or phrase.top > labels[-1][0].bottom:
            labels.append([])
        labels[-1].append(phrase)
    if not labels:
        return []
    if any(cell.column == 0 for cell in body):
        for cell in table.cells:
            cell.column += 1
    middles = {cell.row: _middle(cell.phrases[0]) for cell in body}
    taken: list[Phrase] = []
    for lines, (start, end) in zip(
        labels, pairwise(_cuts(labels, top, bottom, level)), strict=True
    ):
        rows = [row for row, middle in middles.items() if start <= middle < end]
        if rows:
            cell = PageCell(rows[0], 0, rows[-1] - rows[0] + 1)
            cell.phrases = sorted(lines, key=lambda phrase: phrase.order)
            table.cells.append(cell)
            taken += lines
    return taken


def _cuts(labels: list[list[Phrase]], top: float, bottom: float, level: Rulings) -> list[float]:
    """Return where each group starts: at a rule, or so that the label above is in its middle."""
    cuts = [top]
    for (upper, *_), (lower, *_) in pairwise(labels):
        rules = level.between(upper.bottom, lower.top)
        ruled = [rule.position for rule in rules if rule.start < upper.centre() < rule.end]
        mirrored = min(max(2 * _middle(upper) - cuts[-1], upper.bottom), lower.top)
        cuts.append(ruled[0] if ruled else mirrored)
    return [*cuts, bottom]


def _middle(phrase: Phrase) -> float:
    return (phrase.top + phrase.bottom) / 2

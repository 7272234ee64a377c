"""Make cells of an unruled table's header, and find the columns that each heading spans."""

from __future__ import annotations

from itertools import pairwise
from math import inf

import cython

from doc2dict.grids.header import MOST_LINES, NOTHING, RULE, UNDERLINE, count_header_rows
from doc2dict.grids.wrapping import reads_on
from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.columns import find_columns, place
from doc2dict.layout.tables.records import PageCell, Ruling, Rulings, TableColumn
from doc2dict.lexicon.amounts import DATE
from doc2dict.model.cells import Cell

# In type sizes.
WRAPPED = 1.4  # between the lines of one heading
LOOSELY_WRAPPED = 1.75
BESIDE = 0.8  # between lines that stand side by side
OFF_CENTRE = 1.5  # how far a centred heading may stray

REACH = 300.0  # points from a heading to the rule at the side of its cell
KINDS = {"figure": "amount", "year": "year", "text": "text"}  # of a phrase, and of its cell


def count_header_lines(lines: list[Row], level: Rulings) -> int:
    """Return how many of the lines at the top name the columns, as `grids` decides it."""
    line: Row
    below: Row
    column: TableColumn
    end = records = 0
    while end < min(len(lines), MOST_LINES + 3) and records < 3:
        records += lines[end].has_figures()
        end += 1
    lines = lines[: end + 1]
    columns = find_columns(lines, [])
    if len(columns) < 2:
        return 0
    rows = [[_cell(phrase, columns) for phrase in line.phrases] for line in lines]
    left: float = columns[0].left
    right: float = columns[-1].right
    under = [NOTHING] * len(lines)
    for index, (line, below) in enumerate(pairwise(lines)):
        low, high = line.middle(), below.middle()
        if level.crosses(low, high, left + line.size) and level.run_across(low, high, left, right):
            under[index] = RULE
        elif level.crosses(low, high, line.at(-1).centre()):
            each = [level.crosses(low, high, phrase.centre()) for phrase in line.phrases]
            whole = line.at(0).first == 0 and len(each) == len(columns) and False not in each
            under[index] = RULE if whole else UNDERLINE
    numeric = [column.figures > column.texts / 4 for column in columns]
    for line in lines:  # a long description may open with a date or a code
        lone: Phrase = line.at(0)
        if len(line.phrases) == 1 and abs(lone.left - columns[lone.first].left) < 0.5:
            numeric[lone.first] &= lone.right < columns[lone.first].right + lone.size
    return count_header_rows(rows, numeric, under)


@cython.cfunc
def _cell(phrase: Phrase, columns: list[TableColumn]) -> Cell:
    cell: Cell = Cell(phrase.text(" "), 0, 0)
    cell.bold, kind = phrase.bold, KINDS.get(phrase.kind, cell.kind)
    if kind != cell.kind and not (cell.kind == "text" and DATE.fullmatch(cell.text)):
        cell.kind = kind
    place(phrase, columns)
    cell.first, cell.last = phrase.first, phrase.last
    return cell


def lowest_headings(header: list[Row], level: Rulings) -> list[Phrase]:
    """Return the header's phrases that have none below them: each names one column."""
    lowest: list[Phrase] = []
    below: list[Phrase] = []
    phrase: Phrase
    line: Row
    for line in reversed(header[: _units_start(header)]):
        # The few headings of groups may stand between those of their columns.
        sparse: cython.bint = 2 * (len(line.phrases) - 1) < len(lowest) > 1
        for phrase in line.phrases:
            rule: Ruling | None = _underline(phrase, line, header, level)
            left: float = phrase.left if rule is None else rule.start
            right: float = phrase.right if rule is None else rule.end
            covers = [other.left < right and left < other.right for other in below]
            if True not in covers and not (sparse and _is_between(phrase, below)):
                lowest.append(phrase)
        below += line.phrases
    return lowest


@cython.cfunc
def _is_between(phrase: Phrase, others: list[Phrase]) -> cython.bint:
    """Tell whether headings that are well below a phrase stand on both sides of it."""
    lower = [other.centre() for other in others if other.top > phrase.bottom - 1]
    return bool(lower) and min(lower) < phrase.centre() < max(lower)


@cython.cfunc
def _units_start(header: list[Row]) -> cython.Py_ssize_t:
    """Return the first of the last lines, such as the units, that stand across the headings."""
    index: cython.Py_ssize_t
    for index in range(max(1, len(header) - 3), len(header)):
        above: list[Phrase] = max(
            [line.phrases for line in header[max(index - 3, 0) : index]], key=len
        )
        names = [p for p in header[index].phrases if above[0].left < p.centre() < above[-1].right]
        if not names or 2 * len(names) > len(above):
            continue
        bracketed: cython.bint = names[0].opening()[0] == "(" and len(names) == 1
        others = [p for line in header[:index] for p in line.phrases]
        slack: float = 1.0 if bracketed else names[0].size / 2
        aligned = [
            name.offset(other) < slack
            for name in names
            for other in others
            if names[0].opening()[0] != "(" or other in above
        ]
        wide: cython.bint = bracketed and len(above) > 2 and len(names[0].words) > 2
        alone = max([len(line.phrases) for line in header[index:]]) <= len(names) + 1
        if alone and (wide or (True not in aligned and (bracketed or len(names) > 1))):
            return index
    return len(header)


def header_cells(
    header: list[Row], columns: list[TableColumn], level: Rulings, upright: Rulings
) -> list[PageCell]:
    """Stack the header's phrases into cells, with a row for each tier of spanning headings."""
    units: cython.Py_ssize_t = _units_start(header)
    phrase: Phrase
    cell: PageCell
    for line in header[units:]:
        names = [phrase for phrase in line.phrases if phrase.last > 0]
        if len(names) == 1 and line is not header[units]:
            names[0].first, names[0].last = header[units].at(-1).first, header[units].at(-1).last
        else:
            _centre(names, header, columns)
    for index in range(units - 2, -1, -1):
        _find_spans(header[index], header[:units], columns, level, upright)
    cells: list[PageCell] = []
    latest: list[PageCell | None] = [None] * len(columns)  # the lowest cell so far in each column
    for line in header:
        for phrase in line.phrases:
            above: PageCell | None = latest[phrase.first]
            if above is not None and _continues(above, phrase, level):
                above.phrases.append(phrase)
                continue
            cell = PageCell(0, phrase.first, 1, phrase.last - phrase.first + 1)
            cell.header, cell.phrases = True, [phrase]
            cells.append(cell)
            for column in range(phrase.first, phrase.last + 1):
                above = latest[column]
                if above is not None:
                    cell.row = max(cell.row, above.row + 1)
                latest[column] = cell
    depth: cython.int = max([cell.row + 1 for cell in cells], default=0)
    for cell in cells:
        if latest[cell.column : cell.column + cell.colspan].count(cell) == cell.colspan:
            cell.rowspan = depth - cell.row
    return cells


@cython.cfunc
def _continues(cell: PageCell, phrase: Phrase, level: Rulings) -> cython.bint:
    above: Phrase = cell.phrases[-1]
    if cell.column != phrase.first or cell.column + cell.colspan - 1 != phrase.last:
        return above.baseline == phrase.baseline and phrase.last < cell.column + cell.colspan
    return cell.colspan == 1 or not level.crosses(above.baseline, phrase.top + 1, phrase.centre())


@cython.cfunc
def _find_spans(
    line: Row, header: list[Row], columns: list[TableColumn], level: Rulings, upright: Rulings
) -> None:
    """Give a line's headings their columns: by rules, repeats, the line below, or centring."""
    lower: list[Phrase] = [p for other in header[header.index(line) + 1 :] for p in other.phrases]
    names: list[Phrase] = []
    phrase: Phrase
    column: TableColumn
    for phrase in line.phrases:
        rule = _between_walls(phrase, line, upright)
        if rule and (columns[phrase.first].heading is phrase or _next_line(phrase, lower, level)):
            middle: float = (rule.start + min(rule.end, columns[-1].right)) / 2
            # Off the middle, it is a line of one column's tall heading.
            rule = rule if abs(phrase.centre() - middle) < OFF_CENTRE * phrase.size else None
        rule = _underline(phrase, line, header, level) or rule
        covered = (
            []
            if rule is None
            else [
                at
                for at, column in enumerate(columns)
                if rule.start < (column.left + column.right) / 2 < rule.end
            ]
        )
        if covered and len(covered) < len(columns):
            phrase.first, phrase.last = covered[0], covered[-1]
        elif phrase.last > 0 and columns[phrase.first].heading is not phrase:
            names.append(phrase)
    if _span_repeats(names, columns):
        return
    centred: list[Phrase] = []
    for phrase in names:
        below: Phrase | None = _next_line(phrase, lower, level)
        if below is not None:
            phrase.first, phrase.last = below.first, below.last
        elif not phrase.opening().islower():
            centred.append(phrase)
    if 2 * len(centred) >= len(names) or True in [p.last > p.first for p in centred]:
        _centre(centred, header, columns)


@cython.cfunc
def _underline(phrase: Phrase, line: Row, header: list[Row], level: Rulings) -> Ruling | None:
    """Return the rule under a heading and no other of its line, above more of the header."""
    rule: Ruling
    other: Phrase
    low: float = min(header[-1].middle(), phrase.baseline + 2 * phrase.size)
    for rule in level.between(phrase.baseline, low):
        if rule.start < phrase.centre() < rule.end:
            for above in header:
                if (
                    above is line
                    or phrase.bottom < above.baseline < rule.position + 0.3 * above.size
                ):
                    for other in above.phrases:
                        if other is not phrase and rule.start < other.centre() < rule.end:
                            return None
            return rule
    return None


@cython.cfunc
def _between_walls(phrase: Phrase, line: Row, upright: Rulings) -> Ruling | None:
    """Return the stretch between the upright rules around a heading, if it has that to itself."""
    start, end = -inf, inf
    wall: Ruling
    for wall in upright.between(line.left - REACH, line.right + REACH):
        if wall.drawn and wall.start < line.middle() < wall.end:
            if wall.position < phrase.left + 1:
                start = wall.position
            else:
                end = min(end, wall.position)
    alone = sum([start < other.centre() < end for other in line.phrases]) == 1
    return Ruling(0.0, start, end) if alone and start > -inf else None


@cython.cfunc
def _next_line(phrase: Phrase, lower: list[Phrase], level: Rulings) -> Phrase | None:
    """Return the phrase in which a wrapped heading goes on: close below it, and in line."""
    for below in lower:
        step: float = (below.baseline - phrase.baseline) / phrase.size
        if below.offset(phrase) > phrase.size / (2 if below.opening()[0].islower() else 3):
            continue
        # The heading of three columns may be centred over the middle one.
        centred: cython.bint = abs(below.centre() - phrase.centre()) < phrase.size / 3
        doubtful: cython.bint = centred and reads_on(phrase.ending(), below.opening()) <= 0
        covers: cython.bint = (
            sum([other.overlaps(phrase) for other in lower if other.baseline == below.baseline]) > 1
        )
        if step < (WRAPPED if doubtful else LOOSELY_WRAPPED) and not covers:
            ruled = level.crosses(
                phrase.baseline + 0.25 * phrase.size, below.top + 1, phrase.centre()
            )
            return None if ruled else below
    return None


@cython.cfunc
def _span_repeats(names: list[Phrase], columns: list[TableColumn]) -> cython.bint:
    """Let each name span a group of columns, if the groups repeat the same lower headings."""
    count: cython.Py_ssize_t = len(names)
    if count < 2 or len({name.text("") for name in names}) < count:
        return False
    labels = [column.heading.text("") if column.heading else "" for column in columns]
    for size in range((len(columns) - 1) // count, 1, -1):
        for start in range(max(1, names[0].last - size + 1), names[0].last + 1):
            group = labels[start : start + size]
            places = [(name.last - start) // size for name in names]
            if (
                labels[start : start + size * count] == group * count
                and places == list(range(count))
                and any(group)
            ):
                for name in names:
                    name.first = name.last - (name.last - start) % size
                    name.last = name.first + size - 1
                return True
    return False


@cython.cfunc
def _centre(names: list[Phrase], header: list[Row], columns: list[TableColumn]) -> None:
    """Widen a line's headings to columns that they are centred on, so as to cover the most."""
    best: dict[int, tuple[float, list[tuple[int, int]]]] = {-1: (0.0, [])}  # by last column taken
    for name in names:
        reached: dict[int, tuple[float, list[tuple[int, int]]]] = {}
        for first, last, offset in _centred_spans(name, header, columns):
            open_to = [so_far for taken, so_far in best.items() if taken < first]
            score, spans = max(open_to or [min(best.values())])
            score += last - first - offset / 2 if open_to else -len(columns)
            reached[last] = max(reached.get(last, (-inf, [])), (score, [*spans, (first, last)]))
        best = reached
    for name, span in zip(names, max(best.values())[1], strict=True):
        name.first, name.last = span


@cython.cfunc
def _centred_spans(
    phrase: Phrase, header: list[Row], columns: list[TableColumn]
) -> list[tuple[int, int, float]]:
    """Return the spans that suit a heading and that its neighbours leave free, with offsets."""
    first: cython.int = max(phrase.first, 1)
    last: cython.int = phrase.last
    low: cython.int = 1
    high: cython.int = len(columns)
    other: Phrase
    for line in header:
        for other in (
            line.phrases if abs(line.baseline - phrase.baseline) < BESIDE * phrase.size else []
        ):
            if other.right <= phrase.left:
                low = max(low, other.last + 1)
            elif other.left >= phrase.right:
                high = min(high, other.first)
    spans = [(first, last, abs(_offset(phrase, first, last, columns)))]
    while first >= low and last < high:
        offset: float = _offset(phrase, first, last, columns)
        if abs(offset) < OFF_CENTRE:
            spans.append((first, last, abs(offset)))
        if offset > 0:
            first -= 1
        else:
            last += 1
    return spans


@cython.cfunc
def _offset(
    phrase: Phrase, start: cython.int, end: cython.int, columns: list[TableColumn]
) -> float:
    """Return how many type sizes to the right of a phrase's middle that of some columns is."""
    first: TableColumn = columns[start]
    last: TableColumn = columns[end]
    middles = [(first.left + last.right) / 2]
    if start < end and first.heading is not None and last.heading is not None:
        # Figures keep to one side of their cells, which may be much wider than they are.
        middles.append((first.heading.centre() + last.heading.centre()) / 2)
    return min([middle - phrase.centre() for middle in middles], key=abs) / phrase.size

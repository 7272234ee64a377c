"""Build ruled tables: rules that cross make a frame, and its crossings give the cells."""

from __future__ import annotations

from bisect import bisect_right
from operator import attrgetter

import cython

from doc2dict.layout.rows import Phrase
from doc2dict.layout.tables.records import PageCell, PageTable, Ruling, Rulings
from doc2dict.model.geometry import Page
from doc2dict.model.runs import Box

# In points.
TOUCH = cython.declare(cython.double, 3.2)  # rules this near each other meet
NARROWEST_CELL = 3.6  # anything less is a double rule
OVERHANG = cython.declare(cython.double, 8.0)  # rules that go on so far close an open cell

MOST_RULES = cython.declare(cython.int, 5000)  # in each direction; more make a drawing
MOST_CELLS = cython.declare(cython.int, 250_000)

_ORDER = attrgetter("order")


class Frame:
    """The places of a ruled table's rules. Outer ones may be implied."""

    def __init__(self, xs: list[float], ys: list[float], level: Rulings, upright: Rulings) -> None:
        self.xs = xs
        self.ys = ys
        self.level = level
        self.upright = upright

    @property
    def box(self) -> Box:
        return self.ys[0], self.xs[0], self.ys[-1], self.xs[-1]

    @property
    def slots(self) -> int:
        return (len(self.xs) - 1) * (len(self.ys) - 1)

    def is_edge_of(self, page: Page) -> bool:
        """Tell the edges of a page, or of two that face each other."""
        return len(self.ys) < 4 and _area(self) > 0.9 * page.height * page.width


def find_frames(level: Rulings, upright: Rulings) -> list[Frame]:
    """Return a frame for each set of connected rules, the smallest first."""
    count: cython.Py_ssize_t = len(level.items)
    if not count or not upright.items or min(count, len(upright.items)) > MOST_RULES:
        return []
    parents: list[int] = list(range(count))
    anchors: list[int] = []  # for each upright rule, a level one that it meets
    rule: Ruling
    wall: Ruling
    index: cython.Py_ssize_t
    for wall in upright.items:
        anchor: cython.Py_ssize_t = -1
        for index in range(level.index(wall.start - TOUCH), level.index(wall.end + TOUCH)):
            rule = level.items[index]
            if rule.start - TOUCH <= wall.position <= rule.end + TOUCH:
                if anchor < 0:
                    anchor = _root(parents, index)
                else:
                    parents[_root(parents, index)] = anchor
        anchors.append(anchor)
    groups: dict[int, tuple[list[Ruling], list[Ruling]]] = {}
    for wall, anchor in zip(upright.items, anchors, strict=True):
        if anchor >= 0:
            groups.setdefault(_root(parents, anchor), ([], []))[1].append(wall)
    for index in range(count):
        group = groups.get(_root(parents, index))
        if group is not None:
            group[0].append(level.items[index])
    frames = [
        Frame(_places(walls, floors), _places(floors, walls), Rulings(floors), Rulings(walls))
        for floors, walls in groups.values()
    ]
    return sorted([frame for frame in frames if 0 < frame.slots <= MOST_CELLS], key=_area)


def _area(frame: Frame) -> float:
    return (frame.xs[-1] - frame.xs[0]) * (frame.ys[-1] - frame.ys[0])


@cython.cfunc
def _root(parents: list[int], index: cython.Py_ssize_t) -> cython.Py_ssize_t:
    while parents[index] != index:
        parents[index] = parents[parents[index]]
        index = parents[index]
    return index


@cython.cfunc
def _places(rules: list[Ruling], crossing: list[Ruling]) -> list[float]:
    """Return where the rules stand, and where those that cross them end, if that is beyond."""
    places: list[float] = []
    for rule in rules:
        if not places or rule.position - places[-1] > NARROWEST_CELL:
            places.append(rule.position)
    start: float = min([rule.start for rule in crossing])
    end: float = max([rule.end for rule in crossing])
    if places[0] - start > OVERHANG:
        places.insert(0, start)
    if end - places[-1] > OVERHANG:
        places.append(end)
    return places


def anchor_of(phrase: Phrase) -> tuple[float, float]:
    """Return the point, x and y, whose cell a phrase belongs to: just inside its start."""
    inset: float = min((phrase.right - phrase.left) / 2, 0.6 * phrase.size)
    return phrase.left + inset, (phrase.top + phrase.bottom) / 2


def phrases_in(box: Box, phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    """Return the phrases that start in a box, and the others."""
    top: float
    left: float
    bottom: float
    right: float
    top, left, bottom, right = box
    inside: list[Phrase] = []
    outside: list[Phrase] = []
    for phrase in phrases:
        y: float = (phrase.top + phrase.bottom) / 2
        if top <= y < bottom and left <= anchor_of(phrase)[0] < right:
            inside.append(phrase)
        else:
            outside.append(phrase)
    return inside, outside


def fill_slots(frame: Frame, phrases: list[Phrase]) -> list[list[list[Phrase]]]:
    """Sort a frame's phrases into the slots between its rules, by row and column."""
    slots: list[list[list[Phrase]]] = [[[] for _ in frame.xs[1:]] for _ in frame.ys[1:]]
    for phrase in phrases:
        x, y = anchor_of(phrase)
        phrase.first = phrase.last = bisect_right(frame.xs, x) - 1
        slots[bisect_right(frame.ys, y) - 1][phrase.first].append(phrase)
    return slots


def ruled_table(frame: Frame, phrases: list[Phrase]) -> PageTable:
    """Return the frame's cells, blank ones too. Slots that nothing parts make a merged cell."""
    slots = fill_slots(frame, phrases)
    height: cython.int = len(slots)
    width: cython.int = len(frame.xs) - 1
    taken = [[False] * width for _ in range(height)]
    walls = [_walls(frame, slots[band], band) for band in range(height)]
    cells: list[PageCell] = []
    row: cython.int
    column: cython.int
    for row in range(height):
        for column in range(width):
            if taken[row][column]:
                continue
            right: cython.int = column + 1
            while right < width and not walls[row][right] and not taken[row][right]:
                right += 1
            cell = PageCell(row, column, 0, right - column)
            bottom: cython.int = row
            while bottom == row or (
                bottom < height and _is_open(frame, cell, bottom, walls[bottom], slots[bottom])
            ):
                for index in range(column, right):
                    taken[bottom][index] = True
                    cell.phrases += slots[bottom][index]
                bottom += 1
            cell.phrases.sort(key=_ORDER)
            cell.rowspan = bottom - row
            if cell.colspan * cell.rowspan > 1 and len(cell.phrases) == 1:
                _keep_to_slot(cell, frame)
            left, end = frame.xs[cell.column], frame.xs[cell.column + cell.colspan]
            cell.frame = (frame.ys[cell.row], left, frame.ys[cell.row + cell.rowspan], end)
            cells.append(cell)
    return PageTable(frame.box, cells, "lattice")


@cython.cfunc
def _keep_to_slot(cell: PageCell, frame: Frame) -> None:
    """Where a rule is merely missing, a figure must not be repeated in other columns or rows."""
    figure: Phrase = cell.phrases[0]
    left: float = frame.xs[cell.column]
    right: float = frame.xs[cell.column + cell.colspan]
    centred: cython.bint = abs(figure.centre() - (left + right) / 2) < figure.size
    if figure.kind == "figure" and not centred and figure.right < frame.xs[figure.first + 1]:
        cell.column, cell.colspan = figure.first, 1
    middle: float = (frame.ys[cell.row] + frame.ys[cell.row + cell.rowspan]) / 2
    band: cython.int = bisect_right(frame.ys, figure.baseline) - 1
    if figure.kind == "figure" and band > cell.row and figure.top > max(middle, frame.ys[band]):
        cell.row, cell.rowspan = band, 1


@cython.cfunc
def _walls(frame: Frame, slots: list[list[Phrase]], band: cython.int) -> list[bool]:
    """Tell for each slot of a band whether a rule, or a gap in the text, parts it on the left."""
    y: float = (frame.ys[band] + frame.ys[band + 1]) / 2
    upright: Rulings = frame.upright
    walls: list[bool] = []
    reach: float = 0.0  # of the text since the last wall
    filled: cython.bint = False
    phrase: Phrase
    index: cython.int
    for index in range(len(slots)):
        x: float = frame.xs[index]
        wall: cython.bint = upright.crosses(x - 0.1, x + NARROWEST_CELL, y)
        if not wall and filled and slots[index] and reach < x + TOUCH:
            wall = True
        walls.append(wall)
        if wall:
            filled, reach = False, x
        for phrase in slots[index]:
            filled, reach = True, max(reach, phrase.right)
    return walls


@cython.cfunc
def _is_open(
    frame: Frame, cell: PageCell, band: cython.int, walls: list[bool], slots: list[list[Phrase]]
) -> cython.bint:
    """Tell whether a cell goes on down into a band."""
    level: Rulings = frame.level
    y: float = frame.ys[band]
    end: cython.int = cell.column + cell.colspan
    if level.cover(y - 0.1, y + NARROWEST_CELL, frame.xs[cell.column], frame.xs[end]) > 0.5:
        return False
    if True in walls[cell.column + 1 : end]:
        return False
    lower = [phrase for slot in slots[cell.column : end] for phrase in slot]
    if not lower or not cell.phrases:
        return True
    # With text on both sides of a missing rule, only a wrapped line makes one cell.
    above: Phrase = cell.phrases[-1]
    below: Phrase = lower[0]
    if above.bottom > y + TOUCH or below.top < y - TOUCH:
        return True
    if above.is_value() or below.is_value() or below.top - above.bottom > 0.7 * below.size:
        return False
    return below.order == above.order + len(above.words) or below.opening()[0].islower()

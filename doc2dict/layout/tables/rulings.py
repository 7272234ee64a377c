"""Turn a page's shapes into rules: lines, thin rectangles, dots, dashes and edges of shading."""

from __future__ import annotations

from operator import attrgetter

import cython

from doc2dict.layout.tables.records import Ruling, Rulings
from doc2dict.model.geometry import Page, Shape

# In points.
THICKEST_RULE = cython.declare(cython.double, 3.0)
SHORTEST_RULE = cython.declare(cython.double, 4.0)
IN_LINE = cython.declare(cython.double, 1.0)  # pieces of one rule stray this far sideways
JOINT = cython.declare(cython.double, 1.6)  # the gap that a crossing rule leaves
LONGEST_DASH = cython.declare(cython.double, 7.0)
DASH_GAP = cython.declare(cython.double, 4.5)
# A cell's shading is often painted again behind each of its lines, straight afterwards.
RECENT_SHADES = cython.declare(cython.int, 4)
WHITE = cython.declare(cython.int, 0xFFFFFF)

_POSITION = attrgetter("position")
_START = attrgetter("start")


def find_rules(page: Page) -> tuple[Rulings, Rulings]:
    """Return the level rules and the upright ones."""
    level: list[Ruling] = []
    upright: list[Ruling] = []
    shades: list[Shape] = []
    area: Shape | None = None  # the shape before, if it was no line
    shape: Shape
    for shape in page.shapes + _thin_pictures(page):
        width: float = shape.right - shape.left
        height: float = shape.bottom - shape.top
        wide: cython.bint = width > THICKEST_RULE or (area is not None and _widens(shape, area))
        area = shape if wide and height > THICKEST_RULE else None
        if area is not None:
            if shape.kind == "fill" and shape.color != WHITE and not _repaints(shape, shades):
                shades.append(shape)
        elif shape.color != WHITE or shades:  # white lines show only against shading
            if height <= THICKEST_RULE and width > 0:
                level.append(Ruling(shape.top + height / 2, shape.left, shape.right))
            if width <= THICKEST_RULE and height > 0:
                upright.append(Ruling(shape.left + width / 2, shape.top, shape.bottom))
    if shades:
        level += _shade_edges(shades, True)
        upright += _shade_edges(shades, False)
    return join_rules(level), join_rules(upright)


@cython.cfunc
def _thin_pictures(page: Page) -> list[Shape]:
    """TeX's dvips paints each rule as an image. The strips of a cut-up picture touch each other."""
    tops = {(round(top), left) for top, left, _, _ in page.pictures}
    return [
        Shape("fill", top, left, bottom, right, 0)
        for top, left, bottom, right in page.pictures
        if min(bottom - top, right - left) < IN_LINE and (round(bottom + 1), left) not in tops
    ]


@cython.cfunc
def _widens(shape: Shape, area: Shape) -> cython.bint:
    """Tell the shading of a narrow cell, as for a closing bracket, from an upright rule."""
    return (
        shape.kind == area.kind == "fill"
        and shape.color == area.color
        and abs(shape.left - area.right) + abs(shape.top - area.top) < IN_LINE
        and abs(shape.bottom - area.bottom) < IN_LINE
    )


@cython.cfunc
def _repaints(shape: Shape, shades: list[Shape]) -> cython.bint:
    index: cython.Py_ssize_t
    for index in range(max(0, len(shades) - RECENT_SHADES), len(shades)):
        under: Shape = shades[index]
        if (
            under.color == shape.color
            and under.top - IN_LINE <= shape.top
            and under.left - IN_LINE <= shape.left
            and shape.bottom <= under.bottom + IN_LINE
            and shape.right <= under.right + IN_LINE
        ):
            return True
    return False


@cython.cfunc
def _shade_edges(shades: list[Shape], level: cython.bint) -> list[Ruling]:
    """Return the edges that show: where two areas of one colour meet, nothing does."""
    by_color: dict[int, list[Ruling]] = {}
    for shape in shades:
        # Until they are paired off, `drawn` tells an area's near edge from its far one.
        sides: list[Ruling] = by_color.setdefault(shape.color, [])
        if level:
            sides.append(Ruling(shape.top, shape.left, shape.right, True))
            sides.append(Ruling(shape.bottom, shape.left, shape.right, False))
        else:
            sides.append(Ruling(shape.left, shape.top, shape.bottom, True))
            sides.append(Ruling(shape.right, shape.top, shape.bottom, False))
    edges: list[Ruling] = []
    for sides in by_color.values():
        for line in _lines(sides, IN_LINE / 3):
            _add_unpaired(line, edges)
    return edges


@cython.cfunc
def _add_unpaired(sides: list[Ruling], edges: list[Ruling]) -> None:
    """Add the stretches of a line that have shading on one side only."""
    side: Ruling
    position: float = sides[0].position
    reach: float = sides[0].start
    open_side: Ruling | None = None
    for side in sides:
        if open_side is None:
            open_side = side
        elif side.drawn == open_side.drawn and side.start <= open_side.end + IN_LINE:
            open_side.end = max(open_side.end, side.end)
            continue
        else:
            if min(open_side.end, side.start) - reach > IN_LINE:
                edges.append(Ruling(position, reach, min(open_side.end, side.start), False))
            reach = max(reach, side.start, min(open_side.end, side.end))
            if side.end > open_side.end:
                open_side = side
    if open_side is not None and open_side.end - reach > IN_LINE:
        edges.append(Ruling(position, reach, open_side.end, False))


@cython.cfunc
def _lines(pieces: list[Ruling], tolerance: float) -> list[list[Ruling]]:
    """Group the pieces that are in line with each other, each group in order along its line."""
    pieces.sort(key=_POSITION)
    lines: list[list[Ruling]] = []
    line: list[Ruling] = []
    position: float = 0.0
    for piece in pieces:
        if not lines or piece.position - position > tolerance:
            line = []
            lines.append(line)
            position = piece.position
        line.append(piece)
    for line in lines:
        if len(line) > 1:
            line.sort(key=_START)
    return lines


def join_rules(pieces: list[Ruling]) -> Rulings:
    """Join the pieces that continue each other, and drop what is too short to be a rule."""
    rules: list[Ruling] = []
    piece: Ruling
    for line in _lines(pieces, IN_LINE):
        piece = line[0]
        rule: Ruling = Ruling(piece.position, piece.start, piece.end, piece.drawn)
        dashed: cython.bint = False
        for piece in line:
            is_dash: cython.bint = piece.end - piece.start <= LONGEST_DASH
            if piece.start - rule.end > (DASH_GAP if dashed and is_dash else JOINT):
                if rule.end - rule.start >= SHORTEST_RULE:
                    rules.append(rule)
                rule = Ruling(rule.position, piece.start, piece.end, piece.drawn)
            rule.end = max(rule.end, piece.end)
            rule.drawn = rule.drawn or piece.drawn
            dashed = is_dash
        if rule.end - rule.start >= SHORTEST_RULE:
            rules.append(rule)
    return Rulings(rules)

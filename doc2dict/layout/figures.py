"""Find a page's pictures and charts, and the text that labels them."""

from __future__ import annotations

import cython

from doc2dict.layout.row_traits import is_bullet, is_number
from doc2dict.layout.strips import Strip, sort_by
from doc2dict.model.geometry import Page, Shape, Word
from doc2dict.model.runs import Box

# In points.
RULE = cython.declare(cython.double, 2.0)  # the thickest rule
ORNAMENT = cython.declare(cython.double, 28.0)  # a smaller picture is an icon or a border
SMALLEST_FIGURE = cython.declare(cython.double, 40.0)
NEAR = cython.declare(cython.double, 24.0)  # between the parts of one figure

BACKGROUND = cython.declare(cython.double, 0.6)  # the share of a page that a backdrop covers
MOST_AREAS = cython.declare(cython.int, 200)  # on a page; they are compared in pairs
MOST_SHAPES = cython.declare(cython.int, 5000)  # that are held against each drawing
FEWEST_PARTS = cython.declare(cython.int, 4)  # of a drawing
MOST_NEARBY = cython.declare(cython.int, 60)  # labels or obstacles that are held against one row
WHITE = cython.declare(cython.int, 0xFFFFFF)


@cython.final
@cython.cclass
class _Area:
    """Shapes or pictures that lie close together."""

    top: float
    left: float
    bottom: float
    right: float
    parts: cython.int  # none for a picture
    curved: cython.bint

    def __init__(self, top: float, left: float, bottom: float, right: float) -> None:
        self.top, self.left, self.bottom, self.right = top, left, bottom, right
        self.parts, self.curved = 1, False

    @cython.cfunc
    def take(
        self, top: float, left: float, bottom: float, right: float, reach: float
    ) -> cython.bint:
        """Grow to hold a box, if it is within reach."""
        if max(top - self.bottom, self.top - bottom, left - self.right, self.left - right) > reach:
            return False
        self.top, self.bottom = min(self.top, top), max(self.bottom, bottom)
        self.left, self.right = min(self.left, left), max(self.right, right)
        self.parts += 1
        return True

    @cython.cfunc
    def holds(self, strip: Strip, reach: float) -> cython.bint:
        x: float = (strip.left + strip.right) / 2
        y: float = (strip.top + strip.bottom) / 2
        return self.top - reach < y < self.bottom + reach and (
            self.left - reach < x < self.right + reach
            or (reach > 0 and strip.right > self.left - reach and strip.left < self.right + reach)
        )


@cython.cfunc
def _gathered(areas: list[_Area], reach: float) -> list[_Area]:
    area: _Area
    other: _Area
    if len(areas) > MOST_AREAS:
        return areas
    merged: list[_Area] = []
    for area in areas:
        apart: list[_Area] = []
        for other in merged:
            if area.take(other.top, other.left, other.bottom, other.right, reach):
                area.parts += other.parts - 1
                area.curved = area.curved or other.curved
            else:
                apart.append(other)
        merged = [*apart, area]
    return merged


def find_pictures(page: Page, strips: list[Strip]) -> list[Box]:
    """Return the pictures that a reader would point to. Tiles that touch are one picture."""
    strip: Strip
    area: _Area
    areas: list[_Area] = []
    backdrops: list[_Area] = []
    backdrop: float = BACKGROUND * page.width * page.height
    for top, left, bottom, right in page.pictures:
        if (bottom - top) * (right - left) > backdrop:
            backdrops.append(_Area(top, left, bottom, right))
        elif not areas or not areas[-1].take(top, left, bottom, right, 1.0):
            areas.append(_Area(top, left, bottom, right))
    boxes: list[Box] = []
    looked: cython.int = 0
    for area in backdrops[:1] + _gathered(areas, 1.0):
        width: float = area.right - area.left
        height: float = area.bottom - area.top
        if min(width, height) < ORNAMENT:
            continue
        looked += 1
        if looked > MOST_AREAS:
            break
        prose: cython.int = 0
        held: cython.int = 0
        for strip in strips:
            if area.holds(strip, 0):
                held += 1
                prose += _is_long(strip)
        if prose < 3 and not (held and width * height > backdrop):
            boxes.append((area.top, area.left, area.bottom, area.right))
    return boxes


@cython.cfunc
def _is_long(strip: Strip) -> cython.bint:
    return strip.letters > 32 or (strip.letters > 12 and strip.right - strip.left > 16 * strip.size)


@cython.cfunc
def _drawings(page: Page) -> list[_Area]:
    """Return the areas whose curves and coloured patches may be a chart or a diagram."""
    shape: Shape
    area: _Area | None = None
    areas: list[_Area] = []
    largest: float = 0.5 * BACKGROUND * page.width * page.height
    for shape in page.shapes:
        width: float = shape.right - shape.left
        height: float = shape.bottom - shape.top
        if shape.kind != "curve" and (min(width, height) <= RULE or shape.color == WHITE):
            continue
        if width * height > largest:
            continue
        if area is None or not area.take(shape.top, shape.left, shape.bottom, shape.right, NEAR):
            area = _Area(shape.top, shape.left, shape.bottom, shape.right)
            areas.append(area)
        area.curved = area.curved or shape.kind == "curve"
    found: list[_Area] = []
    for area in _gathered(areas, NEAR):
        large = min(area.right - area.left, area.bottom - area.top) > SMALLEST_FIGURE
        if large and (area.parts >= FEWEST_PARTS or area.curved) and len(found) < MOST_AREAS:
            if area.curved:
                _take_axes(area, page.shapes[:MOST_SHAPES])
            found.append(area)
    return found


@cython.cfunc
def _take_axes(area: _Area, shapes: list[Shape]) -> None:
    """Grow a drawing to its axes and grid, along which the labels stand."""
    shape: Shape
    longest: float = 1.5 * max(area.right - area.left, area.bottom - area.top)
    parts: cython.int = area.parts
    for shape in shapes:
        length: float = shape.right - shape.left + shape.bottom - shape.top
        if shape.kind == "stroke" and length < longest:
            area.take(shape.top, shape.left, shape.bottom, shape.right, RULE)
    area.parts = parts


def take_labels(
    page: Page, pictures: list[Box], strips: list[Strip], body: float
) -> tuple[list[Strip], list[list[Strip]]]:
    """Return the strips that are not labels, and the labels of each figure."""
    strip: Strip
    area: _Area
    figures: list[list[Strip]] = []
    areas: list[_Area] = _drawings(page)
    for box in pictures:
        areas.append(_Area(*box))
        areas[-1].parts = 0
    for area in areas:
        labels: list[Strip] = []
        others: list[Strip] = []
        balance: cython.int = 0  # shaded paragraphs and boxed notes are mostly long rows
        before: Strip | None = None
        for strip in strips:
            inside: cython.bint = area.holds(strip, 0)
            if _is_label(strip, before, body) and (
                inside
                or (area.parts > 0 and _is_minor(strip, body) and area.holds(strip, 2 * body))
            ):
                labels.append(strip)
                balance += strip.letters * inside
                before = None
            else:
                others.append(strip)
                balance -= strip.letters * inside
                before = strip
        # A curve or two may be a frame with round corners, unless numbers make it a line chart.
        numbers = [strip for strip in labels if strip.words[0].text[0].isdigit()]
        drawn = not 0 < area.parts < FEWEST_PARTS or len(numbers) > max(4, len(labels) / 2)
        items = [strip for strip in labels if is_bullet(strip.words[0])]  # of lists under banners
        if drawn and len(labels) >= max(3, 2.5 * len(items)) and balance >= 0:
            figures.append(labels)
            strips = others
    return strips, figures


@cython.cfunc
def _is_minor(strip: Strip, body: float) -> cython.bint:
    """Beside a figure, only small type or the name of a variable is taken for a label."""
    return strip.size < body or (strip.letters <= 3 and strip.words[0].style.italic)


@cython.cfunc
def _is_label(strip: Strip, before: Strip | None, body: float) -> cython.bint:
    if not strip.letters or _is_long(strip) or strip.size > 1.1 * body:
        return False
    if strip.words[0].style.mono:
        return False
    # The short last row of a paragraph or caption is no label.
    return before is None or not (
        before.size == strip.size
        and _is_long(before)
        and -0.1 < strip.baseline - before.baseline < 1.6 * strip.size
        and before.left - 3 * strip.size < strip.left < before.right + 3 * strip.size
    )


def find_obstacles(page: Page, pictures: list[Box]) -> list[Box]:
    """Return the pictures and the larger shapes, which text may be set beside."""
    shape: Shape
    panels = [
        (shape.top, shape.left, shape.bottom, shape.right)
        for shape in page.shapes
        if shape.bottom - shape.top > SMALLEST_FIGURE and shape.left > SMALLEST_FIGURE
        if shape.right - shape.left > SMALLEST_FIGURE and shape.color != WHITE
    ]
    return (pictures + panels)[:MOST_NEARBY]


def stack_labels(labels: list[Strip]) -> list[list[Strip]]:
    """Return the rows of each label, from the top down. Only the numbers of an axis share one."""
    strip: Strip
    stacks: list[list[Strip]] = []
    for strip in sort_by(labels, [(round(strip.baseline), strip.left) for strip in labels]):
        for stack in stacks[:-MOST_NEARBY:-1]:
            if _goes_with(stack[-1], strip):
                stack.append(strip)
                break
        else:
            stacks.append([strip])
    return stacks


@cython.cfunc
def _goes_with(last: Strip, strip: Strip) -> cython.bint:
    one: Word = last.words[-1]
    other: Word = strip.words[0]
    pitch: float = strip.baseline - last.baseline
    numbers: cython.int = is_number(last) + is_number(strip)
    if abs(pitch) < 0.5 * strip.size:
        gap: float = max(strip.left - last.right, last.left - strip.right) / strip.size
        if gap < 1 or (gap < 3 and not one.text[-1].isalnum() and len(one.text) == 1):
            return True
        return numbers == 2 and one.style is other.style and abs(pitch) < 1
    if numbers or last.size != strip.size or pitch > 1.5 * strip.size:
        return False
    # The entries of a legend are flush, and open with capitals.
    centred: cython.bint = abs(last.left + last.right - strip.left - strip.right) < strip.size
    flush: cython.bint = min(abs(last.left - strip.left), abs(last.right - strip.right)) < 1
    return (centred and not flush) or ((centred or flush) and other.text[0].islower())

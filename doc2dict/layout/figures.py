"""Find a page's pictures and charts, and the text that labels them."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

import cython

from doc2dict.layout.row_traits import is_bullet, is_number
from doc2dict.layout.rows import Phrase, sort_by, usual_size
from doc2dict.layout.tables.records import Ruling
from doc2dict.model.geometry import Page, Shape, Word, extent_of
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
FEWEST_BARS = cython.declare(cython.int, 3)
FEWEST_IN_GALLERY = cython.declare(cython.int, 3)  # two may be the figures of two columns
MOST_NEARBY = cython.declare(cython.int, 60)  # labels or obstacles that are held against one row
WHITE = cython.declare(cython.int, 0xFFFFFF)

Labelled = tuple[list[Phrase], list[list[Phrase]]]  # what is left, and the labels of each figure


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
    def holds(self, phrase: Phrase, reach: float) -> cython.bint:
        x: float = (phrase.left + phrase.right) / 2
        y: float = (phrase.top + phrase.bottom) / 2
        return self.top - reach < y < self.bottom + reach and (
            self.left - reach < x < self.right + reach
            or (reach > 0 and phrase.right > self.left - reach and phrase.left < self.right + reach)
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


def find_pictures(page: Page, phrases: list[Phrase]) -> list[Box]:
    """Return the pictures that a reader would point to. Tiles that touch are one picture."""
    phrase: Phrase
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
        for phrase in phrases:
            if area.holds(phrase, 0):
                held += 1
                prose += _is_long(phrase)
        if prose < 3 and not (held and width * height > backdrop):
            boxes.append((area.top, area.left, area.bottom, area.right))
    return boxes


def galleries(pictures: list[Box]) -> list[Ruling]:
    """Return a rule over each row of pictures, such as portraits, since it is read across."""
    rules: list[Ruling] = []
    for top, left, bottom, _ in pictures:
        row = [box for box in pictures if abs(box[0] - top) + abs(box[2] - bottom) < 2 * RULE]
        if len(row) >= FEWEST_IN_GALLERY:
            rules.append(Ruling(top, left, max([box[3] for box in row])))
    return rules


@cython.cfunc
def _is_long(phrase: Phrase) -> cython.bint:
    wide: cython.bint = phrase.right - phrase.left > 16 * phrase.size
    return phrase.letters > (12 if wide else 32)


@cython.cfunc
def _drawings(page: Page, panels: list[Box]) -> list[_Area]:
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
        if width * height > largest or _is_panel(shape, panels):
            continue
        if area is None or not area.take(shape.top, shape.left, shape.bottom, shape.right, NEAR):
            area = _Area(shape.top, shape.left, shape.bottom, shape.right)
            areas.append(area)
        area.curved = area.curved or shape.kind == "curve"
    found: list[_Area] = []
    strokes: list[Shape] = []
    for area in _gathered(areas, NEAR):
        large = min(area.right - area.left, area.bottom - area.top) > SMALLEST_FIGURE
        if large and (area.parts >= FEWEST_PARTS or area.curved) and len(found) < MOST_AREAS:
            if area.curved:
                _take_axes(area, strokes := strokes or _strokes(page))
            found.append(area)
    return found


@cython.cfunc
def _is_panel(shape: Shape, panels: list[Box]) -> cython.bint:
    box: tuple[float, float, float, float]
    for box in panels:
        corners = abs(box[0] - shape.top) + abs(box[1] - shape.left) + abs(box[2] - shape.bottom)
        if corners + abs(box[3] - shape.right) < 4 * RULE:
            return True
    return False


@cython.cfunc
def _strokes(page: Page) -> list[Shape]:
    shape: Shape
    return [shape for shape in page.shapes[:MOST_SHAPES] if shape.kind == "stroke"]


@cython.cfunc
def _take_axes(area: _Area, strokes: list[Shape]) -> None:
    """Grow a drawing to its axes and grid, along which the labels stand."""
    shape: Shape
    longest: float = 1.5 * max(area.right - area.left, area.bottom - area.top)
    parts: cython.int = area.parts
    for shape in strokes:
        if shape.right - shape.left + shape.bottom - shape.top < longest:
            area.take(shape.top, shape.left, shape.bottom, shape.right, RULE)
    area.parts = parts


def find_bars(fills: list[Shape]) -> list[list[Shape]]:
    """Return each series of bars: they have one base and thickness, stand apart and differ."""
    fill: Shape
    groups: dict[tuple[bool, int, int, int], list[Shape]] = {}  # WHITE stands for any colour
    if len({int(fill.right - fill.left + fill.bottom - fill.top) for fill in fills}) < FEWEST_BARS:
        return []
    # Cells that are shaded one by one make a band together, and none of them is a bar.
    fills = [fill for fill in fills if fill.color != WHITE]
    starts = [(fill.color, round(fill.top), round(fill.left)) for fill in fills]
    ends = [(fill.color, round(fill.top), round(fill.right)) for fill in fills]
    edges = Counter(starts + ends)
    for fill, start, end in zip(fills, starts, ends, strict=True):
        if edges[start] == edges[end] == 1:
            width, height = round(fill.right - fill.left), round(fill.bottom - fill.top)
            for color in fill.color, WHITE:
                groups.setdefault((True, color, start[2], height), []).append(fill)
                groups.setdefault((False, color, round(fill.bottom), width), []).append(fill)
    series: list[list[Shape]] = []
    for (level, _, _, thickness), bars in groups.items():
        if len(bars) >= FEWEST_BARS:
            places = sorted({fill.top if level else fill.left for fill in bars})
            lengths = {(fill.right - fill.left + fill.bottom - fill.top) // 2 for fill in bars}
            steps = [after - before for before, after in pairwise(places)]
            varied = min(len(lengths), len(places)) >= max(FEWEST_BARS, 0.6 * len(bars))
            if varied and thickness + 1 < min(steps):
                series.append(bars)
    return series


@cython.cfunc
def _charts(page: Page, phrases: list[Phrase], body: float) -> list[_Area]:
    """Return bars, and large curves with little text on them, which no table has."""
    shape: Shape
    phrase: Phrase
    area: _Area
    areas: list[_Area] = []
    fills: list[Shape] = []
    strokes: list[Shape] = []
    for shape in page.shapes[:MOST_SHAPES]:
        least: float = min(shape.right - shape.left, shape.bottom - shape.top)
        if shape.kind == "fill" and least > 2 * RULE:
            fills.append(shape)
        elif shape.kind == "curve" and least > SMALLEST_FIGURE and len(areas) < MOST_NEARBY:
            area = _Area(shape.top, shape.left, shape.bottom, shape.right)
            if len([phrase for phrase in phrases if area.holds(phrase, 0)]) < FEWEST_PARTS:
                _take_axes(area, strokes := strokes or _strokes(page))
                areas.append(area)
    for bars in find_bars(fills)[:MOST_NEARBY]:
        area = _Area(*extent_of(bars))
        area.parts = FEWEST_PARTS
        if abs(bars[0].bottom - bars[1].bottom) > 1:  # level bars have their names on the left
            area.left -= 7 * body
        if len([phrase for phrase in phrases if area.holds(phrase, 0)]) <= 2.5 * len(bars):
            areas.append(area)
    return areas


def take_chart_labels(page: Page, phrases: list[Phrase]) -> Labelled:
    """Take only the labels of sure charts, since the tables are still among the phrases."""
    if not page.shapes:
        return phrases, []
    body: float = usual_size(phrases)
    return _take_labels(_charts(page, phrases, body), phrases, body)


def take_figure_labels(
    page: Page, pictures: list[Box], panels: list[Box], phrases: list[Phrase], body: float
) -> Labelled:
    """Take the labels of any drawing or picture, once the tables are gone."""
    areas: list[_Area] = _drawings(page, panels)
    for box in pictures:
        areas.append(_Area(*box))
        areas[-1].parts = 0
    return _take_labels(areas, phrases, body)


def _take_labels(areas: list[_Area], phrases: list[Phrase], body: float) -> Labelled:
    phrase: Phrase
    area: _Area
    figures: list[list[Phrase]] = []
    for area in areas:
        labels: list[Phrase] = []
        others: list[Phrase] = []
        balance: cython.int = 0  # shaded paragraphs and boxed notes are mostly long rows
        before: Phrase | None = None
        for phrase in phrases:
            inside: cython.bint = area.holds(phrase, 0)
            near: cython.bint = area.parts > 0 and area.holds(phrase, 2 * body)
            if (inside or (near and _is_minor(phrase, body))) and _is_label(phrase, before, body):
                labels.append(phrase)
                balance += phrase.letters * inside
                before = None
            else:
                others.append(phrase)
                balance -= phrase.letters * inside
                before = phrase
        # A curve or two may be a frame with round corners, unless numbers make it a line chart.
        numbers = [phrase for phrase in labels if phrase.words[0].text[0].isdigit()]
        drawn = not 0 < area.parts < FEWEST_PARTS or len(numbers) > max(4, len(labels) / 2)
        items = [one for one in labels if is_bullet(one.words[0])]  # of lists under banners
        if drawn and len(labels) >= max(3, 2.5 * len(items)) and balance >= 0:
            figures.append(labels)
            phrases = others
    return phrases, figures


@cython.cfunc
def _is_minor(phrase: Phrase, body: float) -> cython.bint:
    """Beside a figure, only small type or the name of a variable is taken for a label."""
    return phrase.size < body or (phrase.letters <= 3 and phrase.words[0].style.italic)


@cython.cfunc
def _is_label(phrase: Phrase, before: Phrase | None, body: float) -> cython.bint:
    if not phrase.letters or phrase.words[0].angle or _is_long(phrase) or phrase.size > 1.1 * body:
        return False
    if phrase.words[0].style.mono or phrase.paragraph >= 0:
        return False
    # The short last row of a paragraph or caption is no label.
    return before is None or not (
        before.size == phrase.size
        and _is_long(before)
        and -0.1 < phrase.baseline - before.baseline < 1.6 * phrase.size
        and before.left - 3 * phrase.size < phrase.left < before.right + 3 * phrase.size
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


def stack_labels(labels: list[Phrase]) -> list[list[Phrase]]:
    """Return the rows of each label, from the top down. Only the numbers of an axis share one."""
    phrase: Phrase
    stacks: list[list[Phrase]] = []
    for phrase in sort_by(labels, [(round(phrase.baseline), phrase.left) for phrase in labels]):
        for stack in stacks[:-MOST_NEARBY:-1]:
            if _goes_with(stack[-1], phrase):
                stack.append(phrase)
                break
        else:
            stacks.append([phrase])
    return stacks


@cython.cfunc
def _goes_with(last: Phrase, phrase: Phrase) -> cython.bint:
    one: Word = last.words[-1]
    other: Word = phrase.words[0]
    pitch: float = phrase.baseline - last.baseline
    if abs(pitch) < 0.5 * phrase.size:
        gap: float = max(phrase.left - last.right, last.left - phrase.right) / phrase.size
        if gap < 1 or (gap < 3 and not one.text[-1].isalnum() and len(one.text) == 1):
            return True
        return one.style is other.style and abs(pitch) < 1 and is_number(last) and is_number(phrase)
    if last.size != phrase.size or pitch > 1.5 * phrase.size:
        return False
    # The entries of a legend are flush, and open with capitals.
    centred: cython.bint = abs(last.left + last.right - phrase.left - phrase.right) < phrase.size
    flush: cython.bint = min(abs(last.left - phrase.left), abs(last.right - phrase.right)) < 1
    is_stacked = (centred and not flush) or ((centred or flush) and other.text[0].islower())
    return is_stacked and not (is_number(last) or is_number(phrase))

"""Make words of the marks that are drawn and not printed: bullets, and a form's boxes and ticks."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter

import cython

from doc2dict.layout.additions import add_words
from doc2dict.layout.row_traits import is_number
from doc2dict.layout.rows import Phrase, sort_by
from doc2dict.layout.styles import plain_style
from doc2dict.model.geometry import Page, Shape, Word, extent_of

# In points.
SMALLEST = cython.declare(cython.double, 6.0)
LARGEST = cython.declare(cython.double, 18.0)
SMALLEST_BULLET = cython.declare(cython.double, 2.0)
LARGEST_BULLET = cython.declare(cython.double, 7.0)
BORDER = cython.declare(cython.double, 1.6)  # the thickest

REACH = 2.0  # widths of a box, from it to its answer
MOST_SMALL = 2000  # shapes on a page; more are a map or a plot
MOST_NEARBY = 60  # dots level with one phrase that are looked at
PALE = 225  # the least of red, green and blue in the ground of an empty box
BLACK = 80  # the most of each in a box that is filled in
WHITE = cython.declare(cython.int, 0xFFFFFF)
EMPTY_BOXES = ("☐", "□", "❑", "❏")
TICKS = ("X", "x", "✓", "✔", "✗", "✘", "✕", "✖", "√", "×")


class _Frame:
    """A small square or ring, and the shapes or the glyph that draw it."""

    def __init__(self, top: float, left: float, bottom: float, right: float) -> None:
        self.top, self.left, self.bottom, self.right = top, left, bottom, right
        self.parts: list[Shape] = []
        self.glyph: Word | None = None
        self.round = False  # or round at its corners
        self.tick: Shape | Word | None = None
        self.answer: Word | None = None

    def holds(self, other: Shape | Word) -> bool:
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left < x < self.right and self.top < y < self.bottom

    def is_like(self, other: _Frame) -> bool:
        return self.round == other.round and abs(self.width() - other.width()) < 0.5

    def width(self) -> float:
        return self.right - self.left


def read_ticks(page: Page) -> None:
    """Put ☐ or ☒ among the page's words for each such box, and take its shapes away."""
    shape: Shape
    word: Word
    small: list[Shape] = [
        shape
        for shape in page.shapes
        if shape.right - shape.left < LARGEST and shape.bottom - shape.top < LARGEST
    ]
    small = _without_sides(small)
    frames = _drawn_frames(small) if len(small) < MOST_SMALL else []
    for word in page.words:
        if len(word.text) == 1 and ord(word.text[0]) > 0xFF and word.text in EMPTY_BOXES:
            frames.append(_Frame(word.top, word.left, word.bottom, word.right))
            frames[-1].glyph = word
    if not frames or len(frames) + len(small) > MOST_SMALL:
        return
    frames += _filled_frames(frames, small)
    words = sorted(page.words, key=_middle)
    middles = [_middle(word) for word in words]
    frames = [
        frame
        for frame in frames
        if _look_inside(
            frame,
            small,
            words[bisect_left(middles, frame.top) : bisect_left(middles, frame.bottom)],
        )
    ]
    _write(page, [frame for frame in frames if _is_box(frame, frames)])


def _middle(word: Word) -> float:
    return (word.top + word.bottom) / 2


@cython.cfunc
def _without_sides(small: list[Shape]) -> list[Shape]:
    """An outline with round corners comes as four straight sides and then a curve. Keep that."""
    shape: Shape
    side: Shape
    kept: list[Shape] = []
    for shape in small:
        if shape.kind == "curve" and len(kept) >= 4:
            short: cython.int = 0
            for side in kept[-4:]:
                across = shape.left < side.left < side.right < shape.right
                down = shape.top < side.top < side.bottom < shape.bottom
                short += side.kind == "stroke" and (across or down)
            if short == 4:
                del kept[-4:]
        kept.append(shape)
    return kept


@cython.cfunc
def _drawn_frames(small: list[Shape]) -> list[_Frame]:
    """A frame is four sides, a square with a slightly smaller one cut out of it, or a curve."""
    frames: list[_Frame] = []
    index: cython.Py_ssize_t = 0
    while index < len(small):
        shape: Shape = small[index]
        count: cython.Py_ssize_t = 0
        if _is_square(shape.top, shape.left, shape.bottom, shape.right):
            count = 1
            while index + count < len(small) and _coincide(shape, small[index + count]):
                count += 1
            if shape.kind == "curve":  # a letter that is drawn in outline is never quite square
                count *= abs(shape.right - shape.left - shape.bottom + shape.top) < 0.1
            else:
                count *= count > 1 and _is_hollow(shape, small[index + 1])
        elif _are_sides(small, index):
            count = 4
        if count:
            parts = small[index : index + count]
            frames.append(_Frame(*extent_of(parts)))
            frames[-1].parts, frames[-1].round = parts, shape.kind == "curve"
        index += max(count, 1)
    return frames


def _filled_frames(frames: list[_Frame], small: list[Shape]) -> list[_Frame]:
    """Tick each frame that is filled black, and return a like square with no frame as one."""
    shape: Shape
    alone: list[_Frame] = []
    taken = {part for frame in frames for part in frame.parts}
    for shape in small:
        if not _is_square(shape.top, shape.left, shape.bottom, shape.right) or shape in taken:
            continue
        if shape.kind == "fill" and max(int(shape.color).to_bytes(3)) < BLACK:
            filled = _Frame(shape.top, shape.left, shape.bottom, shape.right)
            alike = [own for own in frames if abs(own.width() - filled.width()) < BORDER]
            box = next((own for own in alike if own.holds(shape)), filled)
            box.tick = shape
            box.parts.append(shape)
            alone += [box] if alike and box is filled else []
    return alone


@cython.cfunc
def _is_square(top: float, left: float, bottom: float, right: float) -> cython.bint:
    width: float = right - left
    return SMALLEST <= width < LARGEST and abs(bottom - top - width) < 0.25 * width


@cython.cfunc
def _coincide(one: Shape, other: Shape) -> cython.bint:
    return (
        max(abs(one.top - other.top), abs(one.left - other.left)) < BORDER
        and max(abs(one.bottom - other.bottom), abs(one.right - other.right)) < BORDER
    )


@cython.cfunc
def _is_hollow(outer: Shape, inner: Shape) -> cython.bint:
    return inner.color in (outer.color, WHITE) and abs(inner.left - outer.left) > 0.1


@cython.cfunc
def _are_sides(small: list[Shape], index: cython.Py_ssize_t) -> cython.bint:
    first: Shape = small[index]
    side: Shape
    sides: list[Shape] = small[index : index + 4]
    for side in sides:
        length: float = side.right - side.left + side.bottom - side.top
        away: float = max(abs(side.top - first.top), abs(side.left - first.left))
        if length < SMALLEST - 2 * BORDER or away > LARGEST:
            return False
    top, left, bottom, right = extent_of(sides)
    found: cython.int = 0
    for side in sides:
        if side.right - side.left > 0.7 * (right - left):
            found |= (side.bottom - top < BORDER) | (bottom - side.top < BORDER) << 1
        elif side.bottom - side.top > 0.7 * (bottom - top):
            found |= (side.right - left < BORDER) << 2 | (right - side.left < BORDER) << 3
    return found == 15 and _is_square(top, left, bottom, right)


def _look_inside(frame: _Frame, small: list[Shape], level: list[Word]) -> bool:
    """Find a frame's tick and its answer. Return False if it holds anything else."""
    shape: Shape
    word: Word
    width: float = frame.width()
    left: float = frame.left
    right: float = frame.right
    for word in level:
        if word is frame.glyph:
            continue
        if min(word.right, right) - max(word.left, left) > 0.3 * min(width, word.right - word.left):
            if word.text not in TICKS:
                return False
            frame.tick = word
        elif max(word.left - right, left - word.right) < REACH * width:
            frame.answer = word
    for shape in small:
        if left < shape.right and shape.left < right and frame.holds(shape):
            size: float = max(shape.right - shape.left, shape.bottom - shape.top)
            if shape in frame.parts or size < 0.25 * width:
                continue
            if shape.kind == "curve" or (shape.color != WHITE and size < 0.85 * width):
                frame.tick = shape
            elif shape.kind == "fill" and min(int(shape.color).to_bytes(3)) < PALE:
                return False  # the key of a chart
    return True


def _is_box(frame: _Frame, frames: list[_Frame]) -> bool:
    """Icons and the marks of a plot are round too, so a round box needs a contrary twin."""
    if frame.glyph is not None:
        return frame.tick is not None
    peers = [other for other in frames if other.glyph is None and other.is_like(frame)]
    if any(abs(other.top - frame.top) < 1 and _abut(frame, other) for other in peers):
        return False  # a comb, for one letter in each
    if frame.tick in frame.parts:  # a chart's key may be black too
        return frame.answer is not None and any(
            other.tick is None and other.answer and abs(other.width() - frame.width()) < BORDER
            for other in frames
        )
    states = {other.tick is None for other in peers if other.answer or not frame.round}
    if frame.round:
        return len(states) == 2 and frame.answer is not None
    return frame.answer is not None or len(states) == 2


def _abut(one: _Frame, other: _Frame) -> bool:
    return min(abs(one.right - other.left), abs(other.right - one.left)) < 2 * BORDER


def _write(page: Page, boxes: list[_Frame]) -> None:
    word: Word
    shape: Shape
    marks: list[list[Word]] = []
    for box in boxes:
        if box.glyph is not None:
            box.glyph.text = "☒"
            continue
        size = float(round(box.width()))
        like = box.answer or Word(
            "", plain_style(size), box.top, 0, box.bottom, 0, box.bottom, 0, True
        )
        place = like.top, box.left, like.bottom, box.right, like.baseline
        marks.append([Word("☐" if box.tick is None else "☒", like.style, *place, 0, True)])
    taken = {part for box in boxes for part in (*box.parts, box.tick)}
    if taken:
        page.words = [word for word in page.words if word not in taken]
        page.shapes = [shape for shape in page.shapes if shape not in taken]
        add_words(page, marks)


def add_drawn_bullets(page: Page, phrases: list[Phrase], lone: bool) -> bool:
    """Browsers draw bullets as small discs and squares. Give each to its phrase as a word.

    A chart has such marks too, so until its labels are gone, a `lone` one is left.
    Return whether there were any.
    """
    shape: Shape
    phrase: Phrase
    dots = [
        shape
        for shape in page.shapes
        if SMALLEST_BULLET <= shape.right - shape.left <= LARGEST_BULLET
        and abs(shape.right - shape.left - shape.bottom + shape.top) < 1
    ]
    if not dots:
        return False
    dots = sort_by(dots, [shape.top for shape in dots])
    tops = [shape.top for shape in dots]
    led: list[tuple[Shape, Phrase]] = []
    for phrase in phrases:
        first: cython.Py_ssize_t = bisect_left(tops, phrase.top + 0.1 * phrase.size)
        for shape in dots[first : first + MOST_NEARBY]:
            if shape.bottom > phrase.baseline + 0.05 * phrase.size:
                break
            if phrase.words and 0.15 * phrase.size < phrase.left - shape.right < 1.5 * phrase.size:
                led.append((shape, phrase))
                break
    taken: set[Shape] = set()
    bullets: dict[Word, Word] = {}
    stacked = Counter([(round(shape.left), shape.color) for shape, _ in led])
    for shape, phrase in led:
        word: Word = phrase.words[0]
        listed = stacked[round(shape.left), shape.color] > 1 and not is_number(phrase)
        if listed or (lone and phrase.left - shape.right > 0.25 * phrase.size):  # no legend's key
            place = word.top, shape.left, word.bottom, shape.right, word.baseline
            bullets[word] = Word("•", word.style, *place, word.chunk, False)
            phrase.words.insert(0, bullets[word])
            phrase.left = shape.left
            taken.add(shape)
    if taken:
        page.shapes = [shape for shape in page.shapes if shape not in taken]
        page.words = [each for word in page.words for each in (bullets.get(word), word) if each]
    return bool(taken)

# cython: auto_pickle=True
"""What is drawn on a page, as plain records: the input to layout and to the table engine.

Lengths are points from the top left of the page as it is displayed, after rotation and cropping.
"""

from __future__ import annotations

from collections.abc import Iterable

import cython

from doc2dict.model.runs import Box, Style


@cython.no_gc
@cython.cclass
class Word:
    """Characters of one style, drawn in one go, with no space or wide gap among them.

    The box is as high as the type's size, whatever the letters. `strips.join_words` makes text.
    """

    def __init__(
        self,
        text: str,
        style: Style,
        top: float,
        left: float,
        bottom: float,
        right: float,
        baseline: float,
        chunk: int,
        spaced: bool,
    ) -> None:
        self.text = text
        self.style = style
        self.top = top
        self.left = left
        self.bottom = bottom
        self.right = right
        self.baseline = baseline
        self.chunk = chunk  # the number of its text object, rising in drawing order
        self.spaced = spaced  # a space parts it from the word drawn before it
        self.angle = 0  # degrees clockwise: 90 reads down the page, 270 up
        self.tag = ""  # what the author's tags call it, such as "H2", "Note" or "Artifact"
        self.link = ""
        self.confidence = 1.0  # below 1 where OCR read it


@cython.no_gc
@cython.cclass
class Shape:
    """A straight stroke, a filled rectangle or the bounds of a curved path.

    `kind` is "stroke" (level or upright, given as its centre line), "fill" or "curve" (slanted
    lines too).
    """

    def __init__(
        self, kind: str, top: float, left: float, bottom: float, right: float, color: int
    ) -> None:
        self.kind = kind
        self.top = top
        self.left = left
        self.bottom = bottom
        self.right = right
        self.color = color  # 0xRRGGBB


class Page:
    """One page's words, shapes and pictures, in drawing order."""

    __slots__ = ("number", "width", "height", "words", "shapes", "pictures", "garbled")

    def __init__(self, number: int, width: float, height: float) -> None:
        self.number = number  # from 1
        self.width = width
        self.height = height
        self.words: list[Word] = []
        self.shapes: list[Shape] = []
        self.pictures: list[Box] = []
        self.garbled = False  # its fonts do not say which characters they draw


def enclosing(boxes: Iterable[Box]) -> Box:
    rest = iter(boxes)
    top, left, bottom, right = next(rest)
    for box in rest:
        top, left = min(top, box[0]), min(left, box[1])
        bottom, right = max(bottom, box[2]), max(right, box[3])
    return top, left, bottom, right


def extent_of(things: Iterable[Word | Shape]) -> Box:
    return enclosing([(thing.top, thing.left, thing.bottom, thing.right) for thing in things])


def overlap(a: Box, b: Box) -> Box | None:
    """Return the part that two boxes share."""
    top, left, bottom, right = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return (top, left, bottom, right) if top < bottom and left < right else None


def turn_box(box: Box, angle: int, width: float = 0.0, height: float = 0.0) -> Box:
    """Return where a box lies once its page is turned so that text at `angle` is upright."""
    top, left, bottom, right = box
    if angle == 90:
        return width - right, top, width - left, bottom
    if angle == 180:
        return height - bottom, width - right, height - top, width - left
    if angle == 270:
        return left, height - bottom, right, height - top
    return box


def turn_word(word: Word, angle: int, width: float = 0.0, height: float = 0.0) -> Word:
    """Return a copy of a word, moved as `turn_box` moves its box."""
    box = word.top, word.left, word.bottom, word.right
    top, left, bottom, right = turn_box(box, angle, width, height)
    baseline = bottom - 0.2 * (bottom - top)
    copy = Word(word.text, word.style, top, left, bottom, right, baseline, word.chunk, word.spaced)
    copy.angle, copy.tag, copy.link = (word.angle - angle) % 360, word.tag, word.link
    copy.confidence = word.confidence
    return copy


def main_angle(page: Page) -> int:
    """Return the quarter turn at which most of a page's text runs."""
    word: Word
    for word in page.words:
        if word.angle:
            break
    else:
        return 0
    letters = {0: 0, 90: 0, 180: 0, 270: 0}
    level: cython.Py_ssize_t = 0
    for word in page.words:
        if not word.angle:
            level += len(word.text)
        elif word.angle in letters:
            letters[word.angle] += len(word.text)
    letters[0] = level
    return max(letters, key=letters.__getitem__)


def turned(page: Page, angle: int) -> Page:
    """Return the page as a reader would hold it to read text at `angle`.

    `turn_box(box, 360 - angle, new.width, new.height)` takes a box back to the page as displayed.
    """
    if not angle:
        return page
    size = page.width, page.height
    new = Page(page.number, *(size if angle == 180 else size[::-1]))
    new.words = [turn_word(word, angle, *size) for word in page.words]
    new.pictures = [turn_box(box, angle, *size) for box in page.pictures]
    for shape in page.shapes:
        box = turn_box((shape.top, shape.left, shape.bottom, shape.right), angle, *size)
        new.shapes.append(Shape(shape.kind, *box, shape.color))
    return new

"""Find the boxes that are drawn round text: cards, side panels and boxed notes."""

from __future__ import annotations

import cython

from doc2dict.layout.rows import Phrase
from doc2dict.layout.tables.lattice import phrases_in
from doc2dict.layout.tables.records import Ruling, Rulings
from doc2dict.model.geometry import Page, Shape
from doc2dict.model.runs import Box

# In points.
SMALLEST = cython.declare(cython.double, 24.0)
SLACK = cython.declare(cython.double, 2.5)  # at a corner

BACKGROUND = cython.declare(cython.double, 0.5)  # the share of a page that a backdrop covers
FEWEST_LETTERS = cython.declare(cython.int, 25)  # less, all in one size, is a box of a diagram
MOST_BOXES = cython.declare(cython.int, 60)  # each is held against every phrase
MOST_NEARBY = cython.declare(cython.int, 40)  # rules that are searched for a box's other side


def find_panels(page: Page, phrases: list[Phrase], level: Rulings, upright: Rulings) -> list[Box]:
    """Return the boxes that stand free, and hold some text whole."""
    shape: Shape
    boxes: list[Box] = _frames(level, upright)
    for shape in page.shapes:
        if (
            shape.kind == "curve"
            and min(shape.right - shape.left, shape.bottom - shape.top) > SMALLEST
        ):
            boxes.append((shape.top, shape.left, shape.bottom, shape.right))  # round corners
    largest: float = BACKGROUND * page.width * page.height
    return [
        box
        for box in boxes[:MOST_BOXES]
        if (box[2] - box[0]) * (box[3] - box[1]) < largest and _holds_text(box, phrases)
    ]


def take_cards(phrases: list[Phrase], panels: list[Box]) -> tuple[list[Phrase], list[list[Phrase]]]:
    """Return the phrases in no card, and those of each. Cards are panels that stand in a row."""
    cards: list[list[Phrase]] = []
    for top, left, bottom, right in panels:
        gaps = [max(box[1] - right, left - box[3]) for box in panels if abs(box[0] - top) < SLACK]
        if max(gaps) > 2 * SLACK:
            card, phrases = phrases_in((top, left, bottom, right), phrases)
            cards.append(card)
    return phrases, [card for card in cards if card]


@cython.cfunc
def _frames(level: Rulings, upright: Rulings) -> list[Box]:
    """Pair the upright rules, or edges of shading, that two level ones join and end at."""
    boxes: list[Box] = []
    other: Ruling
    index: cython.Py_ssize_t
    for index in range(len(upright.items)):
        side: Ruling = upright.items[index]
        if side.end - side.start < SMALLEST or len(boxes) > MOST_BOXES:
            continue
        for other in upright.items[index + 1 : index + MOST_NEARBY]:
            left: float = side.position
            right: float = other.position
            if (
                abs(other.start - side.start) + abs(other.end - side.end) < 2 * SLACK
                and right > left + SMALLEST
            ):
                if _joins(level, side.start, left, right) and _joins(level, side.end, left, right):
                    boxes.append((side.start, left, side.end, right))
                break
    return boxes


@cython.cfunc
def _joins(level: Rulings, y: float, left: float, right: float) -> cython.bint:
    rule: Ruling
    for rule in level.between(y - SLACK, y + SLACK)[:MOST_NEARBY]:
        if abs(rule.start - left) < SLACK and abs(rule.end - right) < SLACK:
            return True
    return False


@cython.cfunc
def _holds_text(box: tuple[float, float, float, float], phrases: list[Phrase]) -> cython.bint:
    letters: cython.int = 0  # in longer phrases, less those in labels
    count: cython.int = 0
    smallest: float = 1e30
    largest: float = 0.0
    for phrase in phrases:
        if box[0] < phrase.baseline < box[2] and phrase.left < box[3] and box[1] < phrase.right:
            if phrase.left < box[1] - SLACK or phrase.right > box[3] + SLACK:
                return False
            letters += phrase.letters if len(phrase.words) > 2 else -phrase.letters
            count += 1
            smallest, largest = min(smallest, phrase.size), max(largest, phrase.size)
    return letters >= FEWEST_LETTERS or (largest > 1.5 * smallest and count < 6)

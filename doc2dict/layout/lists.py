"""Give the items of a column's lists their levels, and their further paragraphs too."""

from __future__ import annotations

from typing import NamedTuple

from doc2dict.layout.row_traits import is_bullet, is_counted, is_entry, is_numbered
from doc2dict.layout.rows import Row
from doc2dict.lexicon.markers import DASHES, ITEM_LABEL, TICK_BOXES, next_label
from doc2dict.model.lines import Line

DEEPER = 3.0  # points by which an inner list is indented, at least
FLUSH = 1.5  # points


class _Item(NamedTuple):
    label: str
    left: float
    start: float  # of its text
    size: float


def mark_lists(lines: list[Line], openings: list[Row], body: float) -> None:
    """`openings` are the first rows of the lines, and `body` is the usual size of type."""
    items: list[_Item] = []  # the latest of each list that is open
    for index, (line, row) in enumerate(zip(lines, openings, strict=True)):
        if not row.letters or line.hint == "code":
            continue
        first = row.words[0]
        if is_bullet(first):
            is_item = not _is_choice(row)
        elif first.tag == "LI" and not row.words[-1].style.bold:  # authors number headings so too
            is_item = True
        elif is_counted(row, body):
            is_item = _is_counted_item(lines, openings, index, items)
        else:
            is_item = is_numbered(row) and _is_numbered_item(lines, openings, index, items)
        if not (is_item or items):
            continue
        # Numbers are set flush right, so that "10." starts further left than "9.".
        slack = 0.6 * row.size if first.text[0].isdigit() else 0.0
        while items and items[-1].left > row.left - DEEPER - slack:
            items.pop()
        if is_item:
            text = row.words[min(1, len(row.words) - 1)]
            start = row.left + abs(text.left - first.left)
            items.append(_Item(first.text, row.left, start, row.size))
            line.list_level = len(items)
        elif items and _goes_on(items[-1], line, row):
            line.list_level = len(items)


def _is_choice(row: Row) -> bool:
    """Tell a row of tick boxes, of which the first is no bullet for the rest."""
    boxes = [word.text[0] in TICK_BOXES for word in row.words]
    return boxes[0] and sum(boxes) > 1


def _is_counted_item(
    lines: list[Line], openings: list[Row], index: int, items: list[_Item]
) -> bool:
    """A bare figure numbers an item only in a series from 1, with all else set in from it."""
    row = openings[index]
    number = int(row.words[0].text)
    if number > 1:
        return str(number - 1) in [item.label for item in items]
    for later in openings[index + 1 : index + 12]:
        if later.letters and later.left < row.left + DEEPER:
            # A heading has its text below it, where an item has the next item or is a sentence.
            follows = later is openings[index + 1] or _is_sentence(lines[index])
            return number == 1 and follows and later.words[0].text == "2"
    return False


def _is_numbered_item(
    lines: list[Line], openings: list[Row], index: int, items: list[_Item]
) -> bool:
    """Headings have numbers too. An item is a sentence, or has the next number right after it."""
    line = lines[index]
    row = openings[index]
    label = row.words[0]
    text = row.words[1]
    if label.text in DASHES:
        return not label.style.bold
    if not label.style.bold and ITEM_LABEL.fullmatch(label.text) and _is_sentence(line):
        return True
    if text.style.bold and (
        (line.rows == 1 and row.words[-1].style.bold) or not _is_sentence(line)
    ):
        return False
    following = next_label(label.text)
    if not following or is_entry(row) or line.text.isupper():
        return False
    if label.text in [next_label(item.label) for item in items]:
        return _is_sentence(line) or lines[index - 1].list_level > 0
    adjacent = True  # but for the items of an inner list
    for later in openings[index + 1 : index + 12]:
        if later.letters and later.left < row.left + DEEPER:
            return later.words[0].text == following and (adjacent or _is_sentence(line))
        adjacent &= later.letters > 0 and (is_bullet(later.words[0]) or is_numbered(later))
    return False


def _is_sentence(line: Line) -> bool:
    return line.text[-1] in ".;,:?" or line.rows > 2


def _goes_on(item: _Item, line: Line, row: Row) -> bool:
    """An item's further paragraph starts where the item's text does, in every row."""
    assert line.box is not None
    first = row.words[0]
    if abs(row.left - item.start) > FLUSH or line.box[1] < row.left - FLUSH:
        return False
    return row.size == item.size and not first.style.bold and _is_sentence(line) and not line.hint

"""Tell two blocks that stand side by side, such as an invoice's totals and payments, from one."""

from __future__ import annotations

from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.records import Rulings, TableColumn

RIVER = 2.0  # type sizes


def part_neighbours(
    strips: list[Row], columns: list[TableColumn], level: Rulings
) -> list[list[Phrase]]:
    """Return the phrases of the left block and of the right one, or nothing if there is one."""
    for index in range(1, len(columns) - 1):
        before, column = columns[index - 1], columns[index]
        if column.is_numeric() or column.left - before.right < RIVER * strips[0].size:
            continue
        phrases = [phrase for strip in strips for phrase in strip.phrases]
        if not (
            _holds_keys(phrases, index)
            or _keep_own_lines(strips, columns, index)
            or _have_own_heads(columns, index)
        ):
            continue
        joined = level.crosses(
            strips[1].middle(), strips[-1].middle(), column.left - strips[0].size
        )
        if joined and level.crosses(strips[1].middle(), strips[-1].middle(), before.right):
            continue
        if not any(phrase.first < index <= phrase.last for phrase in phrases):
            return [
                [p for p in phrases if p.first < index],
                [p for p in phrases if p.first >= index],
            ]
    return []


def _holds_keys(phrases: list[Phrase], index: int) -> bool:
    """Tell a later column that names the values after it, as "Date:" does, and no row's label."""
    keys = [phrase for phrase in phrases if phrase.first == index]
    if len(keys) < 2 or sum(phrase.first == index - 1 for phrase in phrases) < 2:
        return False
    if 3 * sum(phrase.ending().endswith(":") for phrase in keys) > 2 * len(keys):
        return index > 1 or not any(p.first == 0 and p.kind != "text" for p in phrases)
    labels = [phrase for phrase in phrases if phrase.first in (0, index)]
    values = [phrase for phrase in phrases if phrase.first in (1, index + 1)]
    return (
        index == 2 and all(p.bold for p in labels) and 4 * sum(p.bold for p in values) < len(values)
    )


def _are_lists(columns: list[TableColumn], index: int) -> bool:
    """Tell whether both sides run from labels to amounts."""
    return (
        not columns[0].is_numeric() and columns[index - 1].is_numeric() and columns[-1].is_numeric()
    )


def _have_own_heads(columns: list[TableColumn], index: int) -> bool:
    """Tell two lists of unequal length, whose headers end alike."""
    first, before, column, last = columns[0], columns[index - 1], columns[index], columns[-1]
    if not _are_lists(columns, index) or min(first.texts, column.texts) < 2:
        return False
    if not (before.heading and last.heading and first.heading and column.heading):
        return False
    ends_alike = before.heading.text(" ") == last.heading.text(" ")
    if not ends_alike or first.heading.text(" ") == column.heading.text(" "):
        return False  # a long table that is folded repeats all its headings
    return max(first.lines) != max(column.lines)


def _keep_own_lines(strips: list[Row], columns: list[TableColumn], index: int) -> bool:
    """Tell two lists of labels and amounts that each fill lines which the other leaves empty."""
    if not _are_lists(columns, index):
        return False
    left: list[int] = []
    right: list[int] = []
    for number, strip in enumerate(strips):
        places = {phrase.first for phrase in strip.phrases}
        if {0, index - 1} <= places:
            left.append(number)
        if {index, len(columns) - 1} <= places:
            right.append(number)
    if min(len(left), len(right)) < 2 or len(set(left) ^ set(right)) < 2:
        return False
    beside = [phrase for strip in strips[1 : left[-1] + 1] for phrase in strip.phrases]
    if not any(phrase.first == index and phrase.kind == "text" for phrase in beside):
        return False  # the labels of a table's totals, under its last columns
    # A group's label and total stand on the first of its rows, so they are never on adjacent lines.
    return not set(left) <= set(right) or left[-1] - left[0] == len(left) - 1

"""Find where the header of an unruled table ends."""

from __future__ import annotations

from doc2dict.layout.rows import Row
from doc2dict.layout.tables.blocks import is_key
from doc2dict.layout.tables.records import Rulings

MOST_HEADER_LINES = 12
TALLEST_HEADER = 14.0  # type sizes; staggered lines may be more
TALLEST_HEADING = 4  # lines, in every column at once


def count_header_lines(strips: list[Row], level: Rulings) -> int:
    """Return how many of the lines at the top name the columns."""
    if False not in [len(strip.phrases) == 2 and is_key(strip) for strip in strips[:3]]:
        return 0  # a form
    left = min(strip.left for strip in strips)
    right = max(strip.right for strip in strips)
    named = 0  # lines down to the last that may name columns
    for index in range(len(strips)):
        strip = strips[index]
        if index >= MOST_HEADER_LINES and strip.top - strips[0].top > TALLEST_HEADER * strip.size:
            break
        closed = _is_ruled_off(strips, index, level, left, right)
        if _is_record(strip) and not _ends_headings(strips, index, left):
            # Figures can be headings too, above the one rule that sets the header off.
            if (
                closed
                and len(strips) > index + 2
                and _stands_apart(strips, index, level, left, right)
            ):
                return index + 1
            if _are_rows(strips[:named], strip):
                break
            return _with_last_lines(strips, named, index)
        if len(strip.phrases) > 1:
            if named and strips[named - 1].is_bold() and _is_plain_row(strips, index):
                return named
            named = index + 1
        if index == named > 0 and _labels_rows(strips, index, level):
            return named
        if closed and named and _closes_header(strips, index):
            return index + 1
    return 1 if strips[0].is_bold() and not strips[-1].is_bold() else 0


def _is_record(strip: Row) -> bool:
    """Tell a line of figures from a line of headings, of which a few may be figures."""
    figures = 0
    years = 0
    for phrase in strip.phrases[1:]:
        figures += phrase.kind == "figure"
        years += phrase.kind == "year"
    if not figures or years > figures:
        return False
    return (2 if strip.is_bold() else 4) * figures >= len(strip.phrases) - 1


def _are_rows(lines: list[Row], record: Row) -> bool:
    """Tell rows whose values happen to be words from a header: their labels are like the rest."""
    label = record.at(0)
    keyed = 0
    labelled = 0
    for strip in lines:
        own = strip.at(0)
        if len(strip.phrases) == len(record.phrases) and own.offset(label) < 1:
            labelled += own.bold == label.bold and not own.opening()[0].islower()
            keyed += is_key(strip) and is_key(record)
    return 2 * keyed > len(lines) or labelled > TALLEST_HEADING


def _stands_apart(strips: list[Row], index: int, level: Rulings, left: float, right: float) -> bool:
    """Tell whether a line differs from the rows below it, by bold type or by its rule."""
    if strips[index].is_bold() and not strips[index + 2].is_bold():
        return True
    records = 0
    for below in range(index + 1, len(strips)):
        records += _is_record(strips[below])
        if records == 2 or _is_ruled_off(strips, below, level, left, right):
            break
    return records == 2


def _ends_headings(strips: list[Row], index: int, left: float) -> bool:
    """Tell figures that finish headings, as days of the month do: above years, or with no label."""
    if index + 1 == len(strips):
        return False
    strip = strips[index]
    below = strips[index + 1]
    if len(below.phrases) > 1 and below.at(-1).kind == below.at(-2).kind == "year":
        return True
    unlabelled = strip.left > left + (strip.right - left) / 4
    return unlabelled and (strip.is_bold() or not _is_record(below))


def _labels_rows(strips: list[Row], index: int, level: Rulings) -> bool:
    """Tell the label of the first group of rows from a last line of the first heading."""
    strip = strips[index]
    above = strips[index - 1]
    last = above.at(-1)
    if strip.right > above.at(1).left or index + 1 == len(strips):
        return False
    below = strips[index + 1]
    if len(below.phrases) > 1 and not _is_record(below):
        return False
    for record in strips[index + 1 : MOST_HEADER_LINES]:
        if _is_record(record):
            if strip.left > record.at(0).right and strip.right > record.at(1).left:
                return False
            break
    underlined = level.crosses(above.middle(), strip.middle(), (last.left + last.right) / 2)
    return underlined or strip.at(0).ending().endswith(":")


def _is_plain_row(strips: list[Row], index: int) -> bool:
    strip = strips[index]
    return (
        not strip.at(-1).bold and strip.at(-1).kind == "text" and strip.left <= strips[-1].left + 1
    )


def _closes_header(strips: list[Row], index: int) -> bool:
    """Tell a rule under the whole header from one under its spanning headings."""
    below = strips[index + 1]
    widest = max(len(strip.phrases) for strip in strips[: index + 1])
    if _is_record(below):
        return True
    for record in strips[index + 2 : index + 2 + TALLEST_HEADING]:
        if _is_record(record):
            unlabelled = below.left > record.at(0).right
            if unlabelled and len(record.phrases) > widest:
                return False
            break
    return len(below.phrases) <= widest + 1


def _is_ruled_off(strips: list[Row], index: int, level: Rulings, left: float, right: float) -> bool:
    if index + 1 >= len(strips):
        return False
    low = strips[index].middle()
    high = strips[index + 1].middle()
    starts_left = level.crosses(low, high, left + strips[index].size)
    return starts_left and level.run_across(low, high, left, right)


def _with_last_lines(strips: list[Row], named: int, record: int) -> int:
    """Count in the lone last lines of headings, which stand over figures."""
    row = strips[record]
    for index in range(named, record):
        lone = strips[index].at(0)
        for phrase in row.phrases[1:]:
            if phrase.is_value() and lone.overlaps(phrase) and lone.left > row.at(0).right:
                named = index + 1
    return named

"""Find the runs of lines that may be unruled tables."""

from __future__ import annotations

import re

import cython

from doc2dict.layout.phrases import join_words
from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.records import Rulings
from doc2dict.lexicon.captions import LABEL, NUMBER

# Blank space between two lines, in type sizes.
GAP = cython.declare(cython.double, 0.9)  # more than rows are usually padded by
WIDE_GAP = cython.declare(cython.double, 2.6)  # ends a table, unless the columns go on below it
WIDEST_GAP = cython.declare(cython.double, 5.0)
NARROW = cython.declare(cython.double, 0.7)  # between two headings
HEADER_REACH = cython.declare(cython.double, 9.0)
TITLE_GAP = cython.declare(cython.double, 1.4)
TALLEST_FAR_HEADER = cython.declare(cython.int, 3)  # lines
RECENT = 12  # lines that show a block's columns
LARGER = cython.declare(cython.double, 1.2)  # type this much larger than a table's is a heading
LARGER_IN_BOLD = cython.declare(cython.double, 1.08)
ALIGNED = cython.declare(cython.double, 1.0)  # points
MOST_COLUMNS = cython.declare(cython.int, 300)  # lines are compared phrase by phrase

_CAPTION = re.compile(rf"{LABEL}|exhibit ?{NUMBER}|(?:sources?|notes?) ?:", re.IGNORECASE)
_MARKER = re.compile(
    r"[(\[]?(?:\d{1,3}|[A-Za-z]|[ivxIVX]{1,5})(?:\.\d{1,3}){0,5}[.)\]]?|[^\w\s]{1,3}"
)


def is_caption(phrase: Phrase) -> bool:
    """Tell the start of a table's or figure's title, or of the notes below one."""
    opening: str = phrase.opening()
    if opening[0] not in "TtFfEeCcSsNn表图圖図":
        return False
    return _CAPTION.match(join_words(phrase.words[:5], " ")) is not None  # kerning cuts words up


def is_marker(phrase: Phrase) -> bool:
    """Tell what may be the number or bullet of a list's item, a footnote or a heading."""
    if phrase.right - phrase.left > 4 * phrase.size:
        return False
    return _MARKER.fullmatch("".join([word.text for word in phrase.words])) is not None


def is_remark(phrase: Phrase) -> bool:
    """Tell a line in brackets, which gives the units of the whole table."""
    return phrase.opening().startswith(("(", "[")) and phrase.ending().endswith((")", "]"))


def is_key(strip: Row) -> bool:
    """Tell a divided line whose label names the value after it, as in a form."""
    label: Phrase = strip.at(0)
    if strip.at(1).kind == "year":
        return False
    return label.ending().endswith(":") or (label.bold and not strip.at(1).bold)


def find_blocks(strips: list[Row], level: Rulings) -> list[tuple[int, int]]:
    """Return the start and end of each run of lines that opens and closes with a divided line."""
    blocks: list[tuple[int, int]] = []
    start: cython.Py_ssize_t = -1
    last: cython.Py_ssize_t = -1  # the latest divided line
    index: cython.Py_ssize_t
    for index in range(len(strips)):
        if not _is_divided(strips, index):
            continue
        if start < 0:
            start = index
        elif not _goes_on(strips, start, last, index, level):
            blocks.append((start, last + 1))
            start = index
        last = index
    if start >= 0:
        blocks.append((start, last + 1))
    return blocks


@cython.cfunc
def _is_divided(strips: list[Row], index: cython.Py_ssize_t) -> cython.bint:
    strip: Row = strips[index]
    if not 1 < len(strip.phrases) <= MOST_COLUMNS or is_caption(strip.at(0)):
        return False
    second: Phrase = strip.at(1)
    if len(strip.phrases) > 2 or second.kind != "text":
        return True
    if is_marker(strip.at(0)):
        return False
    gap: float = abs(second.left - strip.at(0).right) / second.size
    if gap > 1 or (gap > NARROW and second.bold and strip.at(0).bold):
        return True
    # A column's longest text may come close to the next column, which its neighbours show.
    for other in strips[max(index - 1, 0) : index + 2]:
        if other is not strip and len(other.phrases) == 2:
            return abs(other.at(1).left - second.left) < ALIGNED / 2
    return False


@cython.cfunc
def _goes_on(
    strips: list[Row],
    start: cython.Py_ssize_t,
    last: cython.Py_ssize_t,
    index: cython.Py_ssize_t,
    level: Rulings,
) -> cython.bint:
    """Tell whether the divided line at `index` belongs with those from `start` to `last`."""
    upper: Row = strips[last]
    lower: Row = strips[index]
    # A title in larger type may stand in the header's corner, so the last phrases say more.
    size: float = max(upper.at(-1).size, lower.at(-1).size)
    gap: float = 0.0
    between: cython.Py_ssize_t
    for between in range(last + 1, index + 1):
        strip: Row = strips[between]
        gap = max(gap, (strip.top - strips[between - 1].bottom) / size)
        if between < index and _interrupts(strip, upper, lower):
            return False
    if _is_blank_line(lower, level) and upper.has_figures() and not _is_blank_line(upper, level):
        return False
    small_header: cython.bint = upper.size < lower.size and lower.has_figures()
    if size > (LARGER if small_header else 1.0) * LARGER * LARGER * min(upper.size, lower.size):
        return False
    if index > last + 1 and _is_titled(strips[index - 2], strips[index - 1], lower, level):
        return False
    if last > start + 1 and _heads_more_columns(upper, lower, gap, level):
        widest: cython.int = max([len(row.phrases) for row in strips[start:last][-RECENT:]])
        if len(lower.phrases) > widest or lower.is_bold():
            return False
    if GAP < gap < HEADER_REACH and _is_header_of(strips[start : last + 1], lower, level):
        return True
    apart: cython.bint = gap > GAP or index > last + 1
    if gap > WIDEST_GAP or (apart and _opens_table(strips, start, last, index, level)):
        return False
    if not apart or _is_aligned(upper, lower):
        return True
    for between in range(last + 1, index):
        strip = strips[between]
        crosses: cython.bint = strip.left < lower.at(0).right and strip.right > lower.at(1).left
        stops: cython.bint = strip.at(-1).ending().endswith(".")
        sentence: cython.bint = stops and len(strip.at(0).words) > 3
        if (crosses and stops) or ((crosses or sentence) and gap > GAP):
            return False
    if gap > GAP and _has_own_columns(strips[start : last + 1], strips[index : index + 2]):
        return False
    half_row: cython.bint = index + 1 < len(strips) and lower.is_staggered(strips[index + 1])
    if gap > WIDE_GAP or (not half_row and (upper.right < lower.left or lower.right < upper.left)):
        return False
    if not upper.has_figures():
        return True
    if gap > GAP and last > start and lower.size < upper.size and lower.at(-1).kind != "figure":
        return False  # the small print under it
    return not (_straddles(upper, lower) or _straddles(lower, upper))


@cython.cfunc
def _is_blank_line(strip: Row, level: Rulings) -> cython.bint:
    """Tell a line with nothing but labels and the blanks after them, as for a signature."""
    phrase: Phrase
    for phrase in strip.phrases:
        if phrase.kind != "text":
            return False
        if not phrase.ending().endswith("___"):
            low: float = strip.middle()
            high: float = strip.bottom + strip.size / 3
            if not phrase.ending().endswith(":") or level.crosses(low, high, phrase.centre()):
                return False
            if not level.crosses(low, high, phrase.right + 2 * phrase.size):
                return False
    return True


@cython.cfunc
def _is_titled(above: Row, title: Row, row: Row, level: Rulings) -> bool:
    """Tell a line that stands clear of the rows above, and of the rule that opens those below."""
    if min(title.top - above.bottom, row.top - title.bottom) < TITLE_GAP * title.size:
        return False
    roof: float = max((title.bottom + row.top) / 2, row.top - row.size)
    closes: cython.bint = level.run_across(above.middle(), title.middle(), row.left, row.right)
    return not closes and level.run_across(roof, row.middle(), row.left, row.right)


@cython.cfunc
def _heads_more_columns(upper: Row, lower: Row, gap: float, level: Rulings) -> cython.bint:
    """Tell a bold or ruled header from the plain blocks above it, such as addresses."""
    if len(lower.phrases) <= len(upper.phrases) or upper.at(0).bold or lower.has_figures():
        return False
    if upper.has_figures() or not upper.at(0).overlaps(lower.at(0)):
        return False
    y, left, right = lower.middle(), lower.left, lower.right
    if gap > GAP and level.run_across(y, lower.bottom + lower.size, left, right):
        return not level.run_across(upper.middle(), upper.bottom + upper.size, left, right)
    return lower.is_bold() and (gap > GAP or level.run_across(upper.middle(), y, left, right))


@cython.cfunc
def _has_own_columns(rows: list[Row], lines: list[Row]) -> cython.bint:
    """Tell two lines of words that line up with each other, and with none of the rows above."""
    if len(rows) < 3 or len(lines) < 2 or len(lines[1].phrases) != len(lines[0].phrases):
        return False
    if lines[0].has_figures() or not _is_aligned(lines[0], lines[1]):
        return False
    if not rows[-1].has_figures() and abs(rows[-1].left - lines[0].left) > ALIGNED:
        return False  # they may be tiers of one header
    return True not in [_is_aligned(row, lines[0]) for row in rows[:3] + rows[-3:]]


@cython.cfunc
def _is_header_of(lines: list[Row], row: Row, level: Rulings) -> cython.bint:
    """Tell bold or ruled headings, which a form may print well above its first row."""
    if len(lines) > TALLEST_FAR_HEADER or not row.has_figures():
        return False
    strip: Row
    for strip in lines:
        if strip.has_figures():
            return False
    strip = lines[-1]
    over = [[p for p in row.phrases if p.overlaps(heading)] for heading in strip.phrases]
    filled: cython.int = sum([len(found) == 1 for found in over])
    if filled < 3 or not over[-1] or max([len(found) for found in over]) > 1:
        return False
    return strip.is_bold() or level.run_across(strip.middle(), row.top, strip.left, strip.right)


@cython.cfunc
def _interrupts(strip: Row, upper: Row, lower: Row) -> cython.bint:
    """Tell a paragraph, heading or caption from a label or wrapped text between two rows."""
    first: Phrase = strip.at(0)
    # Over a new header, a bold line need be only a little larger to be a heading.
    is_title: cython.bint = first.bold and (lower.is_bold() or not lower.has_figures())
    larger: float = LARGER_IN_BOLD if is_title else LARGER
    if first.kind == "prose" or strip.size > larger * max(upper.size, lower.size):
        return True
    if is_caption(first):
        return True
    row: Row = upper if len(upper.phrases) >= len(lower.phrases) else lower
    if (
        strip.left > row.at(1).left - row.size
        or strip.left > min(upper.at(0).right, lower.at(0).right) + row.size
    ):
        return False
    final: Phrase = row.at(-1)
    return strip.right > final.left + (final.size if final.kind == "text" else 0.0)


@cython.cfunc
def _opens_table(
    strips: list[Row],
    start: cython.Py_ssize_t,
    last: cython.Py_ssize_t,
    index: cython.Py_ssize_t,
    level: Rulings,
) -> cython.bint:
    """Tell a new header below rows of figures."""
    upper: Row = strips[last]
    lower: Row = strips[index]
    if lower.has_figures() or not upper.has_figures():
        return False
    if len(upper.phrases) == len(lower.phrases) == 2 and is_key(upper) and is_key(lower):
        return False
    unlabelled: cython.bint = lower.left > upper.at(0).right and len(lower.phrases) > 2
    if unlabelled and last > start and lower.is_bold() and not upper.is_bold():
        return True
    heading: Phrase
    figure: Phrase
    for heading in lower.phrases:
        for figure in upper.phrases[1:]:
            if figure.kind == "figure" and heading.overlaps(figure) and not heading.is_value():
                centre: float = heading.centre()
                underlined = level.crosses(lower.baseline, lower.bottom + 2 * lower.size, centre)
                if heading.left > upper.at(0).right and (heading.bold or underlined):
                    return True
    return False


@cython.cfunc
def _is_aligned(upper: Row, lower: Row) -> cython.bint:
    """Tell whether most of the phrases after the label line up with those of the other line."""
    count: cython.int = 0
    above: Phrase
    below: Phrase
    for below in lower.phrases[1:]:
        for above in upper.phrases:
            if above.offset(below) < ALIGNED:
                count += 1
                break
    return 2 * count > min(len(upper.phrases), len(lower.phrases)) - 1


@cython.cfunc
def _straddles(strip: Row, other: Row) -> cython.bint:
    """Tell whether a phrase of one line stands over two of the other."""
    phrase: Phrase
    index: cython.Py_ssize_t
    for phrase in strip.phrases:
        for index in range(1, len(other.phrases)):
            if phrase.overlaps(other.at(index - 1)) and phrase.overlaps(other.at(index)):
                return True
    return False

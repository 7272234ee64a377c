"""Find the runs of lines that may be unruled tables."""

from __future__ import annotations

import cython

from doc2dict.layout.phrases import join_words
from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.records import Ruling, Rulings
from doc2dict.lexicon.captions import INITIALS, OPENING
from doc2dict.lexicon.markers import HANGING

# Blank space between two lines, in type sizes.
GAP = cython.declare(cython.double, 0.9)  # more than rows are usually padded by
WIDE_GAP = cython.declare(cython.double, 2.6)  # ends a table, unless the columns go on below it
WIDEST_GAP = cython.declare(cython.double, 5.0)
NARROW = cython.declare(cython.double, 0.7)  # between two headings
HEADER_REACH = cython.declare(cython.double, 9.0)
TALLEST_ROW = cython.declare(cython.double, 16.0)
TITLE_GAP = cython.declare(cython.double, 1.4)
TALLEST_FAR_HEADER = cython.declare(cython.int, 3)  # lines
TALLEST_TITLE = cython.declare(cython.int, 6)
RECENT = 12  # lines that show a block's columns
LARGER = cython.declare(cython.double, 1.2)  # type this much larger than a table's is a heading
LARGER_IN_BOLD = cython.declare(cython.double, 1.08)
ALIGNED = cython.declare(cython.double, 1.0)  # points
MOST_COLUMNS = cython.declare(cython.int, 300)  # lines are compared phrase by phrase


def is_caption(phrase: Phrase) -> bool:
    """Tell the start of a table's or figure's title, or of the notes below one."""
    if phrase.opening()[0].lower() not in INITIALS:
        return False
    return OPENING.match(join_words(phrase.words[:5], " ")) is not None  # kerning cuts words up


def is_marker(phrase: Phrase) -> bool:
    """Tell what may be the number or bullet of a list's item, a footnote or a heading."""
    if phrase.right - phrase.left > 4 * phrase.size:
        return False
    text = phrase.text("")
    return (text.isdigit() and len(text) < 4) or HANGING.fullmatch(text) is not None


def is_remark(phrase: Phrase) -> bool:
    """Tell a line in brackets, which gives the units of the whole table."""
    return phrase.opening().startswith(("(", "[")) and phrase.ending().endswith((")", "]"))


def is_key(strip: Row) -> bool:
    """Tell a divided line whose label names the value after it, as in a form."""
    label: Phrase = strip.at(0)
    return label.ending().endswith(":") or (label.bold and not strip.at(1).bold)


def may_have_table(lines: list[Row]) -> bool:
    """Tell quickly whether two divided lines are near each other, or one may do by itself."""
    last: float = -1e9
    phrase: Phrase
    index: cython.Py_ssize_t
    for index in range(len(lines)):
        line: Row = lines[index]
        if _is_divided(lines, index) and sum([not phrase.wrapped for phrase in line.phrases]) > 1:
            if line.top - last < TALLEST_ROW * line.size or is_enough(line):
                return True
            last = line.bottom
    return False


def is_enough(line: Row) -> bool:
    """Tell a line that may be a table's only divided one: a record, or a header over blanks."""
    if line.has_figures():
        return len(line.phrases) > 2
    return line.is_bold()


def find_blocks(lines: list[Row], level: Rulings) -> list[tuple[int, int]]:
    """Return the start and end of each run of lines that opens and closes with a divided line."""
    blocks: list[Block] = []
    index: cython.Py_ssize_t
    for index in range(len(lines)):
        if _is_divided(lines, index):
            if not blocks or not blocks[-1].goes_on(index):
                blocks.append(Block(lines, index, level))
            blocks[-1].take(index)
    return [(block.start, block.last + 1) for block in blocks]


def past_title(lines: list[Row], start: int, end: int) -> int:
    """Return where the header starts, below a title in larger type or a printout's dated head."""
    near = range(start, min(start + TALLEST_TITLE + 1, end - 1))
    full: cython.Py_ssize_t = min([at for at in near if len(lines[at].phrases) > 3], default=start)
    headings: Row = lines[full]
    if headings.has_figures() or not headings.at(0).overlaps(lines[start].at(0)):
        return start
    for index in range(full, start, -1):
        title: list[Row] = lines[start:index]
        large = min([p.size for line in title for p in line.phrases]) > LARGER * headings.size
        clear: cython.bint = lines[index].top - title[-1].bottom > GAP * headings.size
        if large or (clear and sum([line.has_figures() for line in title]) == 1):
            return index if True in [line.has_figures() for line in lines[full:end]] else start
    return start


def up_to_year(lines: list[Row], start: int, free: int) -> int:
    """Return the line of the year that heads a lone column of figures, above any labels."""
    row: Row = lines[start]
    for index in range(start - 1, max(free, start - TALLEST_FAR_HEADER - 1) - 1, -1):
        line: Row = lines[index]
        if len(row.phrases) != 2 or lines[index + 1].top - line.bottom > WIDE_GAP * row.size:
            break
        if line.right > row.at(1).left or line.size > LARGER * row.size:
            heads: cython.bint = line.at(0).kind == "year" and line.at(0).overlaps(row.at(1))
            return index if heads and row.has_figures() else start
    return start


@cython.cfunc
def _is_divided(strips: list[Row], index: cython.Py_ssize_t) -> cython.bint:
    strip: Row = strips[index]
    if not 1 < len(strip.phrases) <= MOST_COLUMNS or is_caption(strip.at(0)):
        return False
    second: Phrase = strip.at(1)
    gap: float = abs(second.left - strip.at(0).right) / second.size
    if len(strip.phrases) > 2 or (second.kind != "text" and gap > NARROW / 2):
        return True
    if is_marker(strip.at(0)):
        return False
    if gap > 1 or (gap > NARROW and second.bold and strip.at(0).bold):
        return True
    # A column's longest text may come close to the next column, which its neighbours show.
    for other in strips[max(index - 1, 0) : index + 2]:
        if other is not strip and len(other.phrases) == 2:
            return abs(other.at(1).left - second.left) < ALIGNED / 2
    return False


@cython.final
@cython.cclass
class Block:
    """A run of lines, as it grows down the page."""

    lines: list[Row]
    level: Rulings
    start: cython.Py_ssize_t
    last: cython.Py_ssize_t  # its latest divided line
    shown: list[Row]  # its first and latest divided lines, which show its columns
    fullest: Row
    has_figures: cython.bint

    def __init__(self, lines: list[Row], start: int, level: Rulings) -> None:
        self.lines, self.level, self.start, self.last = lines, level, start, start
        self.shown, self.fullest, self.has_figures = [], lines[start], False

    @cython.cfunc
    def take(self, index: cython.Py_ssize_t) -> None:
        line: Row = self.lines[index]
        self.last = index
        self.has_figures = self.has_figures or line.has_figures()
        nested: cython.bint = line.left > self.fullest.at(0).right and not line.has_figures()
        if len(line.phrases) >= len(self.fullest.phrases) + nested:
            self.fullest = line
        self.shown.append(line)
        for below in self.lines[index + 1 : index + 2]:
            if len(below.phrases) == 1 and line.is_staggered(below):
                self.shown.append(below)  # the end of a cell that is centred on the line
        while len(self.shown) > RECENT:
            del self.shown[RECENT // 3]

    @cython.cfunc
    def goes_on(self, index: cython.Py_ssize_t) -> cython.bint:
        """Tell whether the divided line at `index` belongs to the block."""
        upper: Row = self.lines[self.last]
        lower: Row = self.lines[index]
        # A title in larger type may stand in the header's corner, so the last phrases say more.
        size: float = max(upper.at(-1).size, lower.at(-1).size)
        gap: float = 0.0
        between: cython.Py_ssize_t
        for between in range(self.last + 1, index + 1):
            line: Row = self.lines[between]
            gap = max(gap, (line.top - self.lines[between - 1].bottom) / size)
            if between < index and self.interrupts(line, lower):
                return False
        small_header: cython.bint = upper.size < lower.size and lower.has_figures()
        if size > (LARGER if small_header else 1.0) * LARGER * LARGER * min(upper.size, lower.size):
            return False
        if GAP < gap < HEADER_REACH and self.is_header_of(lower):
            return True
        if gap > WIDEST_GAP or self.is_titled(index) or self.is_beneath(lower, gap):
            return False
        apart: cython.bint = gap > GAP or index > self.last + 1
        ruled_off: cython.bint = self.is_ruled(upper.middle(), lower.middle(), lower)
        if not (apart or ruled_off) or (not ruled_off and self.is_enclosed(lower)):
            return True
        if self.opens_table(index, gap):
            return False
        aligned = sum([_is_aligned(phrase, self.shown) for phrase in lower.phrases[1:]])
        pitch: float = upper.baseline - self.lines[max(self.last - 1, self.start)].baseline
        if gap > WIDE_GAP and lower.baseline - upper.baseline > pitch + size / 2:  # as a footer is
            return aligned == len(lower.phrases) - 1
        if ruled_off and gap > GAP and self.has_figures and not (aligned or lower.has_figures()):
            return False  # prose below the closing rule, with a wide space after a stop
        fits: cython.bint = 2 * aligned >= min(len(self.fullest.phrases), len(lower.phrases))
        return not apart or fits or self.may_stray(index, gap)

    @cython.cfunc
    def interrupts(self, line: Row, lower: Row) -> cython.bint:
        """Tell a paragraph, heading or caption from a label or wrapped text between two rows."""
        first: Phrase = line.at(0)
        # Over a new header, a bold line need be only a little larger to be a heading.
        is_title: cython.bint = first.bold and (lower.is_bold() or not lower.has_figures())
        size: float = max(self.lines[self.last].size, lower.size)
        if first.kind == "prose" or line.size > (LARGER_IN_BOLD if is_title else LARGER) * size:
            return True
        if is_caption(first):
            return True
        row: Row = self.fullest if len(self.fullest.phrases) >= len(lower.phrases) else lower
        if line.left > min(row.at(1).left - row.size, row.at(0).right + row.size):
            return False
        final: Phrase = row.at(-1)
        return line.right > final.left + (final.size if final.kind == "text" else 0.0)

    @cython.cfunc
    def is_header_of(self, row: Row) -> cython.bint:
        """Tell bold or ruled headings, which a form may print well above its first row."""
        if self.has_figures or not row.has_figures():
            return False
        line: Row = self.lines[self.last]
        over = [[p for p in row.phrases if p.overlaps(heading)] for heading in line.phrases]
        filled: cython.int = sum([len(found) == 1 for found in over])
        doubtful: cython.bint = not over[-1] or self.last - self.start >= TALLEST_FAR_HEADER
        if filled < (5 if doubtful else 3) or max([len(found) for found in over]) > 1:
            return False
        return line.is_bold() or self.is_ruled(line.middle(), row.top, line)

    @cython.cfunc
    def is_enclosed(self, line: Row) -> cython.bint:
        """Tell a line of words between the rule under the header and a closing rule like it."""
        head: Row = self.lines[self.start]
        if self.has_figures or line.has_figures():
            return False
        rule: Ruling
        near = self.level.between(head.top - head.size, self.lines[-1].bottom + head.size)
        own = [rule for rule in near if rule.start < head.left + 1 and head.right < rule.end][:3]
        if len(own) < 3 or abs(own[0].end - own[2].end) + abs(own[0].start - own[2].start) > 2:
            return False
        headed = own[0].position < head.middle() < own[1].position < head.bottom + 2 * head.size
        return headed and line.baseline < own[2].position

    @cython.cfunc
    def is_titled(self, index: cython.Py_ssize_t) -> cython.bint:
        """Tell a line that stands clear of the rows above, and of the rule over those below."""
        if index == self.last + 1:
            return False
        above: Row = self.lines[index - 2]
        title: Row = self.lines[index - 1]
        row: Row = self.lines[index]
        roof: float = max((title.bottom + row.top) / 2, row.top - row.size)
        if not self.is_ruled(roof, row.middle(), row):
            return False
        if self.is_ruled(above.middle(), title.middle(), row):  # or else it is a band of the table
            return self.has_figures and not row.has_figures() and row.left > title.left + row.size
        return min(title.top - above.bottom, row.top - title.bottom) >= TITLE_GAP * title.size

    @cython.cfunc
    def is_beneath(self, line: Row, gap: float) -> cython.bint:
        """Tell what follows a table of figures: small print, a form, or lines to sign on."""
        upper: Row = self.lines[self.last]
        if not self.has_figures or len(self.fullest.phrases) < 3 or _is_blank(upper, self.level):
            return False
        small: cython.bint = line.size < upper.size and line.at(-1).kind != "figure"
        if (small and gap > GAP) or _is_blank(line, self.level):
            return True
        value: Phrase = line.at(1)
        if gap < GAP / 2 or value.right > self.fullest.at(-2).left:
            return False
        label: Phrase = line.at(-2)
        beside_total = len(line.phrases) == 4 and label.kind == line.at(0).kind == "text"
        if beside_total and True in [
            p.is_value() and p.left < label.right for p in self.fullest.phrases[2:]
        ]:
            return line.at(-1).kind == "figure"
        return is_key(line) and not _is_aligned(value, self.shown)

    @cython.cfunc
    def opens_table(self, index: cython.Py_ssize_t, gap: float) -> cython.bint:
        """Tell a new header: below rows of figures, or below blocks such as addresses."""
        upper: Row = self.lines[self.last]
        lower: Row = self.lines[index]
        if lower.has_figures() or (len(lower.phrases) == 2 and is_key(lower) and is_key(upper)):
            return False
        apart: cython.bint = gap > GAP or index > self.last + 1
        low: float = lower.bottom + 2 * lower.size
        if index + 1 < len(self.lines) and self.lines[index + 1].has_figures():
            low = min(low, self.lines[index + 1].middle())
        heading: Phrase
        figures = [phrase for phrase in upper.phrases[1:] if phrase.kind == "figure"]
        for heading in lower.phrases if apart else []:
            over = heading.left > upper.at(0).right and any(map(heading.overlaps, figures))
            underlined = self.level.crosses(lower.baseline, low, heading.centre())
            if over and not heading.is_value() and (heading.bold or underlined):
                return True
        if index < self.start + 3 - self.has_figures:
            return False  # these may be the upper lines of its header
        strays = False in [_is_aligned(phrase, self.shown) for phrase in lower.phrases]
        if lower.is_bold() and not upper.is_bold():
            return strays or (apart and lower.left > upper.at(0).right)
        ruled = self.is_ruled(lower.middle(), low, lower) and len(lower.phrases) > 2
        return (
            gap > GAP and ruled and strays and (self.has_figures or upper.left < lower.at(1).left)
        )

    @cython.cfunc
    def may_stray(self, index: cython.Py_ssize_t, gap: float) -> cython.bint:
        """Tell whether a line that is out of line with the block may yet be one of its rows."""
        upper: Row = self.lines[self.last]
        lower: Row = self.lines[index]
        line: Row
        for line in self.lines[self.last + 1 : index]:
            crosses = line.left < lower.at(0).right and line.right > lower.at(1).left
            stops = line.at(-1).ending().endswith(".") and line.left < self.fullest.at(0).right
            if crosses + (stops and len(line.at(0).words) > 3) + (gap > GAP) > 1:
                return False
        below: Row = self.lines[min(index + 1, len(self.lines) - 1)]
        beside: cython.bint = upper.right < lower.left or lower.right < upper.left
        if beside and (below is lower or not lower.is_staggered(below)):
            return False
        if gap > TITLE_GAP and self.has_figures and self.last == self.start:
            return False  # a running head
        if gap > GAP and self.last > self.start + 1 and below is not lower:
            own = False not in [_is_aligned(phrase, [below]) for phrase in lower.phrases]
            tiers = not upper.has_figures() and abs(upper.left - lower.left) > ALIGNED
            if own and not tiers and not lower.has_figures():
                return False  # two lines of words with columns of their own
        return not upper.has_figures() or not (_straddles(upper, lower) or _straddles(lower, upper))

    @cython.cfunc
    def is_ruled(self, low: float, high: float, line: Row) -> cython.bint:
        return self.level.run_across(low, high, line.left, line.right)


@cython.cfunc
def _is_blank(strip: Row, level: Rulings) -> cython.bint:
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
def _is_aligned(phrase: Phrase, lines: list[Row]) -> cython.bint:
    other: Phrase
    for line in reversed(lines):
        for other in line.phrases:
            if other.offset(phrase) < ALIGNED:
                return True
    return False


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

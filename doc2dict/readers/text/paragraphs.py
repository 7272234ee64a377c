"""Join wrapped rows into paragraphs, and keep headings and list items apart."""

from __future__ import annotations

import cython

from doc2dict.lexicon.pages import BARE_PAGE_NUMBER
from doc2dict.lexicon.sentences import NIL_ANSWER, ends_sentence
from doc2dict.readers.text.rows import Row
from doc2dict.readers.text.wording import is_item, is_titled, is_unfinished

# In characters.
TYPED_WIDTH = cython.declare(cython.int, 80)  # assumed of a text too short to show its own
WIDEST_WRAPPED = cython.declare(cython.int, 140)  # longer rows were never wrapped
RAGGED = cython.declare(cython.int, 12)  # how far short of the margin a wrapped row may stop
WIDE_GAP = cython.declare(cython.int, 8)


class Margins:
    """The columns between which a text's prose runs."""

    __slots__ = ("left", "right", "middle")

    def __init__(self, rows: list[Row]) -> None:
        row: Row
        prose = [row for row in rows if not (row.is_rule or row.table or row.gap > 3)]
        long = [row for row in prose if row.right - row.left > TYPED_WIDTH // 2]
        rights = sorted([row.right for row in long if row.right <= WIDEST_WRAPPED])
        lefts = sorted([row.left for row in long or rows])
        self.left = lefts[len(lefts) // 10] if len(long) > 2 else min(lefts, default=0)
        self.right = rights[len(rights) * 9 // 10] if rights else TYPED_WIDTH
        if len(rights) < 5:
            self.right = max(self.right, TYPED_WIDTH - RAGGED)
        self.middle = (self.left + self.right) / 2


@cython.no_gc
@cython.cclass
class Paragraph:
    __slots__ = ("rows", "underlines", "is_title", "is_double_spaced", "right")

    def __init__(self, row: Row, underline: Row | None) -> None:
        self.rows = [row]
        self.underlines = [underline]  # the rule below each row
        self.is_title = is_titled(row.text)  # all of it
        self.is_double_spaced = False
        self.right = row.right


def group_rows(rows: list[Row], margins: Margins) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    paragraph: Paragraph | None = None
    index: cython.Py_ssize_t
    for index in range(len(rows)):
        row: Row = rows[index]
        if row.is_rule:
            if paragraph is not None and paragraph.underlines[-1] is not row:
                paragraph = None
            continue
        below: Row | None = rows[index + 1] if index + 1 < len(rows) else None
        underline = below if below is not None and _underlines(below, row) else None
        if paragraph is not None and _continues(paragraph, row, underline, below, margins):
            paragraph.rows.append(row)
            paragraph.underlines.append(underline)
            paragraph.is_title = paragraph.is_title and is_titled("A " + row.text)
            paragraph.is_double_spaced = row.blanks > 0
            paragraph.right = max(paragraph.right, row.right)
        else:
            paragraph = Paragraph(row, underline)
            paragraphs.append(paragraph)
    return paragraphs


@cython.cfunc
def _underlines(rule: Row, row: Row) -> cython.bint:
    """A rule much longer than the words above it is a border, or a blank in a form."""
    if not rule.is_rule or rule.blanks or rule.page != row.page:
        return False
    return rule.left >= row.left - 3 and rule.right <= row.right + 3 and rule.left < row.right


def is_centred(row: Row, margins: Margins) -> cython.bint:
    inset: cython.Py_ssize_t = row.left - margins.left
    middle: float = (row.left + row.right) / 2
    offset: float = min(abs(middle - margins.middle), abs(middle - TYPED_WIDTH / 2))
    if inset < 3 or offset > 2 + min(inset, 30) / 6:  # short titles were centred by eye
        return False
    # An indented row of prose may chance to end as far from the other margin.
    if inset > RAGGED + 3 or (row.text[0] == "(" and row.text[-1] == ")"):
        return True
    return is_titled(row.text) and not row.marker()


@cython.cfunc
def _continues(
    paragraph: Paragraph, row: Row, underline: Row | None, below: Row | None, margins: Margins
) -> cython.bint:
    above: Row = paragraph.rows[-1]
    if row.page != above.page or row.blanks > 1 or above.right > WIDEST_WRAPPED:
        return False
    text: str = row.text
    if text[0] == ">" and (above.text[0] == ">" or above.text.endswith(":")):
        return False  # each row of a quoted mail has its own mark
    margin: cython.Py_ssize_t = margins.right
    if len(paragraph.rows) > 1 and not paragraph.is_title:
        margin = min(margin, max(paragraph.right, row.right))  # a quotation is set narrower
    room: cython.Py_ssize_t = margin - above.right
    char: cython.Py_UCS4
    for char in text:  # less the first word
        if char == " ":
            break
        room -= 1
    if row.blanks:
        return room <= RAGGED and _is_double_spaced(paragraph, row)
    if text[0].islower() and not is_item(text):
        is_wrapped = 2 * (above.right - above.left) > margin - above.left or row.left > above.left
        return room <= RAGGED or is_unfinished(above.text) or is_wrapped
    if _stands_apart(above, row, below) or _opens_item(paragraph, row, room):
        return False
    if paragraph.is_title:
        return _continues_title(paragraph, row, underline, room, margins)
    if is_unfinished(above.text):
        return True
    if len(paragraph.rows) == 1:
        return _continues_first(paragraph, row, room)
    if ends_sentence(above.text):
        is_title = underline is not None or (text.isupper() and not above.text.isupper())
        return row.left <= above.left + 1 and room <= RAGGED // 2 and not (is_title and room > 0)
    return room <= 2 * RAGGED


@cython.cfunc
def _is_double_spaced(paragraph: Paragraph, row: Row) -> cython.bint:
    above: Row = paragraph.rows[-1]
    if len(paragraph.rows) > 1:
        if not paragraph.is_double_spaced or row.left != above.left:
            return False
        return row.left != paragraph.rows[0].left or not ends_sentence(above.text)
    if ends_sentence(above.text) or is_item(row.text):
        return False
    if paragraph.is_title:
        is_cut = is_unfinished(above.text) or row.text.lower().startswith(("and ", "of "))
        return is_cut and is_titled("A " + row.text)
    return row.text[0].islower() or (is_unfinished(above.text) and row.left <= above.left)


@cython.cfunc
def _stands_apart(above: Row, row: Row, below: Row | None) -> cython.bint:
    """Page numbers and the fields of a form wrap into nothing."""
    is_last = below is None or below.page != row.page
    if is_last and row.left != above.left and BARE_PAGE_NUMBER.fullmatch(row.text):
        return True
    if above.gap >= WIDE_GAP and not (above.label or above.marker()):
        return True
    return len(above.text) <= 10 and bool(BARE_PAGE_NUMBER.fullmatch(above.text))


@cython.cfunc
def _opens_item(paragraph: Paragraph, row: Row, room: cython.Py_ssize_t) -> cython.bint:
    """A marker starts an item, unless a sentence merely wrapped before its "(b)"."""
    above: Row = paragraph.rows[-1]
    first: Row = paragraph.rows[0]
    if row.label:
        if is_unfinished(above.text):
            return False
        return paragraph.is_title or ends_sentence(above.text) or room > RAGGED
    if not row.marker():
        return False
    if row.left == first.left and first.marker():
        return True if row.left != above.left or len(paragraph.rows) == 1 else room > 0
    if room > RAGGED or (row.left != above.left and len(paragraph.rows) > 1):
        return True
    return above.text.endswith(":") and (room > 0 or row.left > above.left or row.text[0] != "(")


@cython.cfunc
def _continues_title(
    paragraph: Paragraph, row: Row, underline: Row | None, room: cython.Py_ssize_t, margins: Margins
) -> cython.bint:
    """After rows in capitals or title case: more of the title, or the text under it?"""
    above: Row = paragraph.rows[-1]
    if is_unfinished(above.text) or (room <= 0 and _ends_run_in(above, row)):
        return True
    if is_centred(above, margins) or NIL_ANSWER.fullmatch(row.text):
        return False
    first: Row = paragraph.rows[0]
    label: cython.Py_ssize_t = first.label or first.marker()
    is_alike = row.text.isupper() if above.text.isupper() else is_titled(row.text)
    if not is_alike or (paragraph.underlines[-1] is not None and underline is None):
        # A sentence may open with a whole row of names.
        if paragraph.underlines[-1] is not None:
            return room <= RAGGED and _is_run_in(above, paragraph.underlines[-1])
        if above.text.isupper() or above.label:
            return room <= 0 and _has_run_in(above)
        return room <= (RAGGED // 2 if not label or row.left > above.left else 0)
    if label and row.left > first.left:
        hangs = abs(row.left - first.left - label) <= 1
        return room <= RAGGED or (hangs and room <= 2 * RAGGED and not ends_sentence(above.text))
    if above.left > margins.middle:
        return False  # set to the right, and not run up to the margin
    return room <= (0 if ends_sentence(above.text) else RAGGED // 2)


@cython.cfunc
def _has_run_in(row: Row) -> cython.bint:
    """Has a sentence begun after the title, on its own row?"""
    return ". " in row.text[row.label :] and not ends_sentence(row.text)


@cython.cfunc
def _ends_run_in(above: Row, row: Row) -> cython.bint:
    """Does a row open with the last words of the title above it, before its first sentence?"""
    rest, stop, _ = row.text.partition(". ")
    if not stop or row.left >= above.left or ends_sentence(above.text):
        return False
    return is_titled(rest) and not row.marker()


@cython.cfunc
def _is_run_in(row: Row, underline: Row | None) -> cython.bint:
    return underline is not None and underline.right < row.right - 3


@cython.cfunc
def _continues_first(paragraph: Paragraph, row: Row, room: cython.Py_ssize_t) -> cython.bint:
    """After one row in sentence case, which may be a heading too."""
    above: Row = paragraph.rows[0]
    underline: Row | None = paragraph.underlines[0]
    if underline is not None and not _is_run_in(above, underline):
        return False
    if ends_sentence(above.text):
        hangs = bool(above.marker() or above.label)
        return room <= RAGGED // 2 and (row.left <= above.left or hangs or room <= 0)
    if row.left > above.left and above.label:
        return room <= 0 and not NIL_ANSWER.fullmatch(row.text)
    # Against its neighbour, in case both are set narrower than the rest.
    return room <= RAGGED or (above.right >= row.right - RAGGED and len(above.text) > 45)

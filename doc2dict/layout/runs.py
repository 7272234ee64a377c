"""Turn rows of words into a line of styled runs."""

from __future__ import annotations

import re

import cython

from doc2dict.layout.hyphens import UNDECIDED
from doc2dict.layout.rows import Row
from doc2dict.layout.styles import restyle
from doc2dict.layout.words import is_unspaced_script, parted, would_glue
from doc2dict.model.geometry import Word
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, Style

# As shares of the row's size.
SCRIPT_SIZE = cython.declare(cython.double, 0.92)
RAISED = cython.declare(cython.double, 0.15)
LOWERED = cython.declare(cython.double, 0.08)
SMALLEST_CAPS = cython.declare(cython.double, 0.6)

LONGEST_HEADING = 200  # characters
_LEADER = ". . . . ."  # an ellipsis has fewer
_SPACED_DOTS = re.compile(r"\.(?: \.){4,}")
_HINTS = {
    "Artifact": "artifact",  # layout decides whether that makes it furniture
    "Caption": "caption",
    "Code": "code",
    "FENote": "footnote",
    "Note": "footnote",
    "Title": "title",
}


def mark_small_type(row: Row) -> None:
    """Restyle the superscripts, subscripts and faked small capitals of a row."""
    word: Word
    capitals: cython.bint = False
    before: Word | None = None
    index: cython.Py_ssize_t
    for index, word in enumerate(row.words):
        style: Style = word.style
        if style.size < SCRIPT_SIZE * row.size:
            rise: float = (row.baseline - word.baseline) / row.size
            if (rise > RAISED or rise < -LOWERED) and _is_attached(row, index):
                script = 1 if rise > 0 else -1
                word.style = restyle(style, style.size, style.underline, style.caps, script)
            elif before is not None and _goes_on_in_small_capitals(before, word):
                capitals = True
        before = word
    if capitals:
        _mark_small_capitals(row)


@cython.cfunc
def _is_attached(row: Row, index: cython.Py_ssize_t) -> cython.bint:
    """A script stands close to larger text. Small text elsewhere in a row is only out of line."""
    word: Word = row.words[index]
    other: Word
    if index == 0 and len(word.text) <= 3:  # a footnote's mark may have a tab after it
        return True
    for other in row.words[max(index - 1, 0) : index + 3]:
        larger: cython.bint = other.style.script != 0 or other.style.size > word.style.size
        if larger and max(other.left - word.right, word.left - other.right) < 2 * row.size:
            return True
    return False


@cython.cfunc
def _goes_on_in_small_capitals(initial: Word, rest: Word) -> cython.bint:
    size: float = initial.style.size
    return (
        SMALLEST_CAPS * size < rest.style.size < SCRIPT_SIZE * size
        and initial.text[-1].isupper()
        and rest.text.isupper()
        and not parted(initial, rest)
    )


@cython.cfunc
def _mark_small_capitals(row: Row) -> None:
    """Give one style to each stretch without lower case that has some of the smaller type."""
    word: Word
    stretches: list[list[Word]] = [[]]
    for word in row.words:
        if word.style.script or word.text != word.text.upper():
            stretches.append([])
        else:
            stretches[-1].append(word)
    for stretch in stretches:
        if min([word.style.size for word in stretch], default=row.size) < SCRIPT_SIZE * row.size:
            for word in stretch:
                word.style = restyle(word.style, row.size, word.style.underline, True, 0)


def make_line(rows: list[Row], page: int) -> Line:
    """Join rows, whose words are in logical order. A space goes with the run before it."""
    row: Row
    word: Word
    before: Word = rows[0].words[0]
    runs: list[Run] = []
    pieces: list[str] = []  # of the run that is open, with a space between each two
    for row in rows:
        wrapped: cython.bint = True
        for word in row.words:
            spaced: cython.bint = True
            if pieces:
                if wrapped:
                    spaced = _wrap(pieces, before.text, word.text)
                else:
                    spaced = parted(before, word) or would_glue(before, word)
                if word.style is not before.style or word.link != before.link:
                    if spaced:
                        pieces.append("")
                    runs.append(Run(" ".join(pieces), before.style, before.link))
                    pieces = []
            if spaced or not pieces:
                pieces.append(word.text)
            else:
                pieces[-1] += word.text
            before, wrapped = word, False
    text: str = " ".join(pieces)
    runs.append(Run(text, before.style, before.link))
    if len(runs) > 1:
        text = "".join([run.text for run in runs])
    if _LEADER in text:
        for run in runs:
            run.text = _SPACED_DOTS.sub(_closed_up, run.text)
        text = "".join([run.text for run in runs])
    line: Line = Line(text, runs, page)
    if before.style.display and len(runs) == 1:
        line.hint = "formula"
    elif before.tag:
        _declare(line, before.tag, rows)
    return line


def _closed_up(leader: re.Match[str]) -> str:
    """A leader is one mark, and not forty words."""
    return leader[0].replace(" ", "")


@cython.cfunc
def _declare(line: Line, tag: str, rows: list[Row]) -> None:
    """Pass on the author's tag, if the whole line has it and, for a heading, is short."""
    row: Row = rows[0]
    # A number or bullet before the text may be tagged as a label.
    word: Word = row.words[min(1, len(row.words) - 1)]
    if word.tag != tag:
        return
    if tag in _HINTS:
        line.hint = _HINTS[tag]
    elif tag[0] == "H" and len(line.text) <= LONGEST_HEADING:
        line.declared_level = int(tag[1])


@cython.cfunc
def _wrap(pieces: list[str], end: str, start: str) -> cython.bint:
    """Tell whether a space follows a row's last word, and mark a hyphen that may break a word."""
    last: cython.Py_UCS4 = end[-1]
    if last in "-\u2010":
        if len(pieces[-1]) == 1:
            return True
        if start[0].isalpha() and (end[-2].isalpha() if len(end) > 1 else True):
            pieces[-1] = pieces[-1][:-1] + UNDECIDED
        return False
    if last in "—–/" and len(end) > 1:
        return False
    return not is_unspaced_script(last) and not is_unspaced_script(start[0])

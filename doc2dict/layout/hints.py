"""Say what a line is, where its place or its type tells: footnote, footer or caption."""

from __future__ import annotations

import re

from doc2dict.layout.floats import box_of
from doc2dict.lexicon.captions import CAPTION
from doc2dict.lexicon.markers import NOTE_MARK
from doc2dict.model.geometry import Shape
from doc2dict.model.lines import Line
from doc2dict.model.runs import Box

MARGIN = 0.13  # the share of a page where running heads may stand
SMALLER = 0.4  # points by which small print is smaller

_NOTE_MARK = re.compile(rf"(?:\d{{1,3}}\.?|{NOTE_MARK})\s*[^\W\d]")


def _size(line: Line) -> float:
    """Return the size of a line's longest run."""
    longest, size = 0, 0.0
    for run in line.runs:
        if len(run.text) > longest:
            longest, size = len(run.text), run.style.size
    return size


def mark_captions(lines: list[Line], pictures: list[Box], body: float) -> None:
    """A caption opens as one does, or is a short line in lesser type just below a picture."""
    for line in lines:
        if not line.text or line.hint or line.list_level:
            continue
        # A sentence may open "Figure 2 (a) shows" or "Table 3, which".
        label = None if line.text[0].islower() else CAPTION.match(line.text)
        if label and (line.rows == 1 or label[0][-1] not in ",("):
            line.hint = "caption"
        elif pictures and line.rows <= 3 and not _is_bold_row(line):
            run = line.runs[0]
            lesser = _size(line) < body - SMALLER or (run.style.italic and _size(line) <= body)
            if lesser and _is_under_any(box_of(line), pictures, body):
                line.hint = "caption"


def _is_under_any(box: Box, pictures: list[Box], em: float) -> bool:
    return any(
        -1 < box[0] - bottom < 1.5 * em and left - em < box[1] < box[3] < right + em
        for _, left, bottom, right in pictures
    )


def footer_start(lines: list[Line], rules: list[Shape], height: float, body: float) -> int:
    """Return the index of the first of the short lines that stand apart at the foot of a page."""
    for index in range(len(lines) - 1, -1, -1):
        line = lines[index]
        if not line.text or line.rows > 3 or box_of(line)[0] < (1 - _margin(line)) * height:
            break
        noted = _NOTE_MARK.match(line.text) and _is_ruled_off(line, None, rules)
        if noted or line.runs[0].style.script:
            break
        if line.gap > 0.6 * min(body, _size(line)) or (index == 0 and line.follows != "column"):
            return index
    return len(lines)


def _margin(line: Line) -> float:
    """A bare page number may stand higher than other footers, as in TeX's wide margins."""
    return 2 * MARGIN if len(line.text) < 5 else MARGIN


def footnote_start(lines: list[Line], rules: list[Shape], body: float) -> int:
    """Return the index of a column's first footnote, or its length if it has none.

    Footnotes end a column. They show two of: smaller type, a mark, and a short rule above.
    """
    start = len(lines)
    largest = 0.0
    for index in range(len(lines) - 1, -1, -1):
        line = lines[index]
        size = _size(line)
        if not line.text or (largest and size > largest + SMALLER and size >= body):
            break
        if _is_bold_row(line):  # a heading: what stands above it is not at the foot
            break
        largest = max(largest, size)
        raised = line.runs[0].style.script > 0 and len(line.runs) > 1
        # Where notes fill the page, theirs is its usual size.
        if not (raised or start < len(lines) or largest < body - SMALLER):
            continue
        above = lines[index - 1] if index else None
        if above is not None and line.gap < 4 * body and (not above.text or _is_bold_row(above)):
            continue  # notes to a table, or a list under its heading
        smaller = largest < (_size(above) if above and above.text else body) - SMALLER
        if not raised and not smaller:
            continue
        marked = raised or _NOTE_MARK.match(line.text) is not None
        plain = not line.runs[0].style.bold
        if (smaller and marked and plain) or _is_ruled_off(line, above, rules):
            start = index
    return start


def _is_bold_row(line: Line) -> bool:
    first = line.runs[0]
    last = line.runs[-1]
    return line.rows == 1 and first.style.bold and last.style.bold


def _is_ruled_off(line: Line, above: Line | None, rules: list[Shape]) -> bool:
    top = box_of(line)[0]
    left = box_of(line)[1] - line.indent
    floor = top - 30 if above is None else max(top - 30, box_of(above)[2] + 1)
    for rule in rules[-50:]:
        if floor < rule.top < top + 2 and abs(rule.left - left) < 40:  # noqa: SIM102
            if 25 < rule.right - rule.left < 200:
                return True
    return False

"""Group a document's lines by page, and list those at the top and bottom of each."""

from __future__ import annotations

from functools import lru_cache

import cython

from doc2dict.lexicon.pages import LONE_PAGE_NUMBER
from doc2dict.lexicon.sentences import without_continued
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Line
from doc2dict.structure.cutting import line_text, row_text
from doc2dict.structure.paging.page_numbers import counting_lines
from doc2dict.structure.typography import main_style

EDGE_LINES = 5  # how deep into a page a running head or foot may reach
LONGEST = 200  # characters
LONGEST_NOTICE = 800  # a legal notice, at the very edge of a typeset page
BANNER_ROWS = 3


@cython.no_gc
@cython.cclass
class Edge:
    """A line near the top or bottom of its page."""

    __slots__ = ("line", "sheet", "depth", "top", "size", "text", "key")

    def __init__(self, line: Line, sheet: int, depth: int, top: bool) -> None:
        self.line = line
        self.sheet = sheet  # its page, counting only pages that have lines
        self.depth = depth  # how many lines are between it and the edge
        self.top = top
        self.size = int(main_style(line).size + 0.5) if line.runs else 0
        self.text = line_text(line)
        text = without_continued(self.text) if line.image is None else line.image.src
        self.key = (
            without_numbers(text),
            2 * self.size + top,
        )  # the same where only numbers differ


@lru_cache(maxsize=1024)
def without_numbers(text: str) -> bytes:
    return text.strip("ivx").encode(errors="replace").translate(None, b"0123456789").lower()


def split_pages(lines: list[Line], typeset: bool) -> list[list[Line]]:
    """Group lines by page. Where no breaks were declared, printed page numbers show them."""
    pages: list[list[Line]] = []
    page: list[Line] = []
    number: cython.int = -1
    for line in lines:
        if line.page != number:
            number = line.page
            page = []
            pages.append(page)
        page.append(line)
    if len(pages) == 1 and not typeset:
        ends = counting_lines(lines)
        return [
            lines[start:end] for start, end in zip([0, *ends], [*ends, len(lines)], strict=True)
        ]
    return pages


def top_of(line: Line) -> float:
    return 0.0 if line.box is None else line.box[0]


def bottom_of(line: Line) -> float:
    return 0.0 if line.box is None else line.box[2]


def edges(page: list[Line], sheet: int, top: bool, typeset: bool) -> list[Edge]:
    """Return the lines at one edge of a page, from the outside in, up to a long one or a table."""
    found: list[Edge] = []
    line: Line
    for line in outermost(page, top, typeset):
        longest: cython.Py_ssize_t = LONGEST_NOTICE if typeset and not found else LONGEST
        if len(line.text) > longest or (line.table is not None and not is_banner(line.table)):
            break
        found.append(Edge(line, sheet, len(found), top))
        if line.table is not None:
            break
    return found


@cython.cfunc
def is_banner(table: Grid) -> cython.bint:
    """Tell whether a table is small enough to be a running head that was set in cells."""
    return len(table.data) <= BANNER_ROWS and len(row_text(table.data)) <= LONGEST


@cython.cfunc
def outermost(page: list[Line], top: cython.bint, typeset: cython.bint) -> list[Line]:
    if not typeset:
        return page[:EDGE_LINES] if top else page[: -EDGE_LINES - 1 : -1]
    nearest: list[Line] = []  # by insertion, since few lines get in
    for line in page if top else page[::-1]:
        at: cython.Py_ssize_t = len(nearest)
        while at and (
            top_of(line) < top_of(nearest[at - 1])
            if top
            else bottom_of(line) > bottom_of(nearest[at - 1])
        ):
            at -= 1
        if at < EDGE_LINES:
            nearest.insert(at, line)
            del nearest[EDGE_LINES:]
    for line in () if top else (page[0], page[-1]):
        if len(line.text) < 20 and line not in nearest[:1] and is_turned_number(line, page):
            nearest = [line] + [other for other in nearest if other is not line]
    return nearest


@cython.cfunc
def is_turned_number(line: Line, page: list[Line]) -> cython.bint:
    """Tell the number of a page that is shown on its side, which stands at the left or right."""
    if line.box is None or not LONE_PAGE_NUMBER.fullmatch(line.text):
        return False
    is_turned: cython.bint = line.hint == "aside"
    for other in page:
        if other is not line and other.box is not None:
            top, left, bottom, right = other.box
            if left < line.box[3] and line.box[1] < right:
                return False
            is_turned |= bool(other.runs) and bottom - top > 4 * other.rows * main_style(other).size
    return is_turned


def side_by_side(a: Line, b: Line) -> bool:
    return top_of(a) < bottom_of(b) and top_of(b) < bottom_of(a)

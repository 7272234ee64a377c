"""Find page numbers, running heads and watermarks, by their repetition from page to page."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.numbering import DIVISIONS, read_number
from doc2dict.lexicon.sentences import NIL_ANSWER, is_continued, without_continued
from doc2dict.mappings.rules import Mapping
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Style
from doc2dict.structure.cutting import row_text
from doc2dict.structure.typography import Typography, main_style, passes

EDGE_LINES = 5  # how deep into a page a running head or foot may reach
LONGEST = 200  # characters
LONGEST_NOTICE = 800  # a legal notice, at the very edge of a typeset page
LARGEST_PAGE_NUMBER = 14  # points
SAME_HEIGHT = 6  # points
SLOT_SHARE = 0.2  # of all pages
GRAIN = 4  # points: places this near are the same
MOST = 0.6  # of all pages
MOST_MARKS = 4  # watermarks on a page
MOSTLY = 4  # times as much repeated text as other text
BANNER_ROWS = 3
FEWEST_REPEATS = 2  # after the first sighting
LEEWAY = 8  # characters by which a changing head may outgrow those that repeat
FEW_PAGES = 4
LONGEST_PAGE_NUMBER = 20  # characters: "Page 112 of 240"
NEAR = 2  # pages: left and right pages may have different heads

PAGE_NUMBER = re.compile(
    r"[-–—(\[|] ?(?:\d{1,4}|[ivxl]{1,6}) ?[-–—)\]|]"
    r"|(?:page |p\. ?)?(?:(?:[a-z]|[ivx]{1,4}|\d\d?) ?[-–] ?|[a-z])?(?:\d{1,3}|[ivx]{1,6})\.?"
    r"(?: ?(?:of|/) ?\d{1,4})?|\d{4}",
    re.IGNORECASE,
)
LONE_PAGE_NUMBER = re.compile(r"(?:[-–—] ?|Page )?\d{1,3}(?: ?[-–—]| of \d{1,3})?")
DIGITS = re.compile(r"\d{1,9}")
COUNTED = re.compile(r"(?!page)(?:[^\W\d]+ ){1,2}\d[\d .]*", re.IGNORECASE)  # "Exhibit 31.1"


@cython.final
@cython.cclass
class Edge:
    """A line near the top or bottom of its page."""

    line: Line
    text: str
    sheet: cython.int  # its page, counting only pages that have lines
    depth: cython.int  # how many lines are between it and the edge
    top: cython.bint
    size: cython.int
    key: object  # the same for lines that differ only in their numbers

    def __init__(self, line: Line, sheet: cython.int, depth: cython.int, top: cython.bint) -> None:
        self.line = line
        self.sheet = sheet
        self.depth = depth
        self.top = top
        self.size = int(main_style(line).size + 0.5) if line.runs else 0
        self.text = line.text if line.table is None else row_text(line.table.data)
        text = without_continued(self.text) if line.image is None else line.image.src
        words = text.strip("ivx").encode(errors="replace").translate(None, b"0123456789")
        self.key = (words.lower(), 2 * self.size + top)


@cython.cfunc
def slot_of(edge: Edge, style: Style) -> object:
    line = edge.line
    place: cython.int = edge.depth if line.box is None else int(top_of(line) / GRAIN + 0.5)
    return edge.top, place, edge.size, line.align == "center", style.bold, style.italic


def mark(line: Line, rule: str) -> None:
    line.role = "furniture"
    line.rule = rule


def mark_declared(lines: list[Line], mapping: Mapping) -> None:
    """Mark what the reader, the file itself or the mapping says is no content."""
    rules = mapping.furniture
    keeps_site: cython.bint = not mapping.options.find_furniture
    for line in lines:
        if line.set_aside and keeps_site and line.set_aside.startswith("site_"):
            line.set_aside = ""
        if line.set_aside:
            mark(line, line.set_aside)
        elif line.hint == "furniture":
            mark(line, "declared_furniture")
        elif rules and line.runs:
            for rule in rules:
                if rule.pattern.match(line.text) and (
                    rule.style is None
                    or passes(rule.style, line, main_style(line), line.text.isupper())
                ):
                    mark(line, "mapped_furniture")


def mark_furniture(lines: list[Line], typography: Typography) -> None:
    lines = [line for line in lines if not line.set_aside]
    if not lines:
        return
    pages = split_pages(lines)
    if len(pages) < 2:
        foot: Line = outermost(lines, False)[0]
        if foot.align != "left" and LONE_PAGE_NUMBER.fullmatch(foot.text):
            mark(foot, "page_number")
        return
    sides: list[list[Edge]] = []
    for sheet, page in enumerate(pages):
        sides += [edges(page, sheet, True), edges(page, sheet, False)]
    groups: dict[object, list[Edge]] = {}
    edge: Edge
    for side in sides:
        for edge in side:
            groups.setdefault(edge.key, []).append(edge)
    running = {key for key, group in groups.items() if runs_on(group, len(pages))}
    for side in sides:
        peel(side, running)
    mark_slots(sides, typography)
    mark_second_rows(sides, typography)
    for key in groups:
        if key in running:
            restore_opening(groups[key], len(pages), typography)
    if typography.typeset:
        mark_watermarks(pages)
    restore_copies(lines)


def split_pages(lines: list[Line]) -> list[list[Line]]:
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
    if len(pages) == 1 and lines[0].box is None:
        ends = counting_lines(lines)
        return [
            lines[start:end] for start, end in zip([0, *ends], [*ends, len(lines)], strict=True)
        ]
    return pages


def counting_lines(lines: list[Line]) -> list[int]:
    """Return the index after each of a series of lone numbers that count up, far apart."""
    ends: list[int] = []
    pending: dict[int, int] = {}  # a number, and the index after its line
    for at, line in enumerate(lines, 1):
        if line.align != "left" and PAGE_NUMBER.fullmatch(line.text):
            for digits in DIGITS.findall(line.text)[:1]:
                before = pending.pop(int(digits) - 1, None)
                if before is not None and at - before > 1:
                    ends += [before, at]
                pending[int(digits)] = at
    return sorted(set(ends)) if len(ends) >= 2 * FEWEST_REPEATS else []


@cython.cfunc
def top_of(line: Line) -> float:
    return 0.0 if line.box is None else line.box[0]


@cython.cfunc
def bottom_of(line: Line) -> float:
    return 0.0 if line.box is None else line.box[2]


def edges(page: list[Line], sheet: cython.int, top: cython.bint) -> list[Edge]:
    """Return the lines at one edge of a page, from the outside in, up to a long one or a table."""
    found: list[Edge] = []
    line: Line
    for line in outermost(page, top):
        longest: cython.Py_ssize_t = (
            LONGEST_NOTICE if line.box is not None and not found else LONGEST
        )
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
def outermost(page: list[Line], top: cython.bint) -> list[Line]:
    if not page or page[0].box is None:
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
    return nearest


def runs_on(group: list[Edge], pages: cython.int) -> bool:
    """Tell whether like lines recur on neighbouring pages."""
    close: cython.int = 0
    before: Edge = group[0]
    edge: Edge
    for edge in group[1:]:
        close += repeats(before, edge)
        if close >= FEWEST_REPEATS:
            return True
        before = edge
    # In a document of a few pages once must do, so the line has to be unmistakable.
    first: Edge = group[0]
    text = before.text
    if close != 1 or pages > FEW_PAGES or before.depth > 1 or len(text) >= LONGEST / 2:
        return False
    if before.line.table is not None:
        return False
    return before.depth == first.depth or not (text and opens_division(text))


@cython.cfunc
def repeats(before: Edge, edge: Edge) -> cython.bint:
    """Tell whether a line is the last one again, but for a number that counts the pages."""
    distance: cython.int = edge.sheet - before.sheet
    if not 0 < distance <= NEAR:
        return False
    first, second = before.text, edge.text
    level: cython.bint = abs(top_of(edge.line) - top_of(before.line)) < SAME_HEIGHT
    if first == second:
        return level
    if edge.top and (COUNTED.fullmatch(second) or opens_division(second)):
        return False  # one-page sections count up with their pages too
    pairs = zip(DIGITS.findall(first), DIGITS.findall(second), strict=False)
    steps = [int(b) - int(a) for a, b in pairs if a != b]
    if not steps:
        return level
    if edge.line.table is not None and len(steps) > 1:
        return False  # other figures under the same headers
    # A foot that follows the text of a short page is higher, but it is still the last line.
    return (level or edge.depth == 0) and (distance in steps or (1 in steps and not edge.top))


@cython.cfunc
def opens_division(text: str) -> cython.bint:
    """Tell whether a line's only number is that of the section which it opens."""
    number = read_number(text)
    return number is not None and number.kind in DIVISIONS and not DIGITS.search(text, number.end)


def peel(side: list[Edge], running: set[object]) -> None:
    """Take furniture off one edge of a page, until a line of the body is met."""
    edge: Edge
    blocker: Line | None = None
    for edge in side:
        line = edge.line
        # Parts of one head stand side by side, and any of them may come first.
        if blocker is not None and not side_by_side(blocker, line):
            return
        if line.role == "furniture":
            continue
        if len(line.text) < LONGEST_PAGE_NUMBER and is_page_number(edge):
            mark(line, "page_number")
        elif edge.key in running and not NIL_ANSWER.fullmatch(line.text):
            mark(line, "running_head")
        elif is_continued(line.text) and (edge.top or not without_continued(line.text)):
            mark(line, "continued_heading")
        elif line.image is None and blocker is None:
            blocker = line


@cython.cfunc
def is_page_number(edge: Edge) -> cython.bint:
    text = edge.line.text
    # At the top, a large number opens a chapter and a year heads a column.
    if edge.top and (edge.size > LARGEST_PAGE_NUMBER or (len(text) == 4 and text.isdigit())):
        return False
    return PAGE_NUMBER.fullmatch(text) is not None


@cython.cfunc
def side_by_side(a: Line, b: Line) -> cython.bint:
    return a.box is not None and top_of(a) < bottom_of(b) and top_of(b) < bottom_of(a)


def mark_slots(sides: list[list[Edge]], typography: Typography) -> None:
    """A place that holds a running head on many pages holds one also where the words change."""
    slots: dict[object, list[Edge]] = {}
    edge: Edge
    for side in sides:
        for edge in side:
            line = edge.line
            if line.runs:
                style = main_style(line)
                small = typography.is_small(style)
                if (small or edge.depth == 0) if typography.typeset else (small and edge.top):
                    slots.setdefault(slot_of(edge, style), []).append(edge)
    for slot in slots.values():
        marked = [len(edge.line.text) for edge in slot if edge.line.role == "furniture"]
        if len(marked) >= max(2, len(slot) / 2, SLOT_SHARE * len(sides) / 2):
            longest = LONGEST if typography.typeset else max(marked) + LEEWAY
            for edge in slot:
                if not edge.line.role and edge.line.rows <= 1 and len(edge.line.text) < longest:
                    mark(edge.line, "running_head")


def mark_second_rows(sides: list[list[Edge]], typography: Typography) -> None:
    """Mark the small print that a line break ties to a running head."""
    edge: Edge
    for side in sides:
        marked: cython.bint = False
        for edge in side:
            line = edge.line
            tied = marked and edge.top and line.follows == "break" and not line.role
            if tied and line.runs and typography.is_small(main_style(line)):
                mark(line, "running_head")
            marked = line.role == "furniture"


def restore_opening(group: list[Edge], pages: cython.int, typography: Typography) -> None:
    """A title that is repeated on each page of its section is a heading on the first of them."""
    first: Edge = group[0]
    line = first.line
    if line.rule != "running_head" or not line.runs or not first.top:
        return
    style = main_style(line)
    second: Edge = group[1]
    if is_continued(second.line.text):
        opens = not typography.is_small(style)
    elif line.box is not None:
        opens = typography.is_large(style) and line.text == second.line.text
    else:
        opens = not line.runs[0].link and not typography.is_small(style)
        opens = opens and (typography.is_emphatic(style) or line.text.isupper())
    local = len(group) < MOST * pages or opens_division(line.text)
    if opens and local and not is_continued(line.text):
        line.role = line.rule = ""


def mark_watermarks(pages: list[list[Line]]) -> None:
    """Mark what stands at the same spot on most pages, unless those pages are copies of a form."""
    texts: dict[str, list[Line]] = {}
    line: Line
    for page in pages:
        for line in page:
            if line.table is None and not line.role and line.rows <= 2:
                texts.setdefault(line.text, []).append(line)
    fewest = max(3, MOST * len(pages))
    spots: dict[object, list[Line]] = {}
    for alike in texts.values():
        for line in alike if len(alike) >= fewest else []:
            top, left, _, _ = line.box or (0, 0, 0, 0)
            spots.setdefault((line.text, round(top / GRAIN), round(left / GRAIN)), []).append(line)
    marks = [spot for spot in spots.values() if len(spot) >= fewest]
    for spot in marks if len(marks) <= MOST_MARKS else []:
        for line in spot:
            mark(line, "watermark")


def restore_copies(lines: list[Line]) -> None:
    """Where the pages are alike in most of their text, that text is the document itself."""
    balance: cython.Py_ssize_t = 0
    for line in lines:
        if line.rule in ("running_head", "watermark"):
            balance += len(line.text)
        else:
            balance -= MOSTLY * (len(line.text) if line.table is None else LONGEST)
    for line in lines if balance > 0 else []:
        if line.rule in ("running_head", "watermark"):
            line.role = line.rule = ""

"""Mark page numbers, running heads and watermarks, and what a reader or a mapping sets aside."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.pages import LONE_PAGE_NUMBER, is_page_number
from doc2dict.lexicon.sentences import is_continued, letters, without_continued
from doc2dict.mappings.rules import Mapping
from doc2dict.model.lines import Line
from doc2dict.model.runs import Style
from doc2dict.patterns import lazy
from doc2dict.structure.captions import is_units
from doc2dict.structure.paging.edges import LONGEST, Edge, edges, side_by_side, split_pages, top_of
from doc2dict.structure.paging.page_numbers import LONGEST_PAGE_NUMBER, NEAR, read_page_numbers
from doc2dict.structure.paging.repetition import MONEY, is_display, opens_division, running_groups
from doc2dict.structure.roles import give_role
from doc2dict.structure.typography import Typography, main_style, passes

LARGEST_PAGE_NUMBER = 14  # points
SLOT_SHARE = 0.2  # of all pages
GRAIN = 4  # points: places this near are the same
MOST = 0.6  # of all pages
MOST_MARKS = 4  # watermarks on a page
MOSTLY = 4  # times as much repeated text as other text
LEEWAY = 8  # characters by which a changing head may outgrow those that repeat
LOCATOR = lazy(r"(?:items?|parts?)(?:[ ,&–-]+(?:and )?(?:\d\d?[a-c]?|[ivx]{1,4}))+", re.IGNORECASE)


@cython.cfunc
def mark(line: Line, rule: str) -> None:
    give_role(line, "furniture", rule)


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
    typeset = typography.typeset
    pages = split_pages(lines, typeset)
    sides = [
        edges(page, sheet, top, typeset)
        for sheet, page in enumerate(pages)
        for top in (True, False)
    ]
    edge: Edge
    if len(pages) == 1:
        for edge in sides[1][:1]:
            if edge.line.align != "left" and LONE_PAGE_NUMBER.fullmatch(edge.line.text):
                mark(edge.line, "page_number")
    else:
        running = running_groups(sides, lines, typography)
        for side in sides:
            peel(side, running)
        mark_slots(sides, typography)
        mark_second_rows(sides, typography)
        for group in running.values():
            restore_openings(group, pages, typography)
        if typeset:
            mark_watermarks(pages)
        restore_copies(lines)
    furniture = [
        [edge.line for edge in bottom + top if edge.line.role == "furniture"]
        for top, bottom in zip(sides[::2], sides[1::2], strict=True)
    ]
    read_page_numbers(pages, furniture)


def peel(side: list[Edge], running: dict[object, list[Edge]]) -> None:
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
        if len(line.text) < LONGEST_PAGE_NUMBER and numbers_page(edge):
            mark(line, "page_number")
        elif edge.key in running:
            mark(line, "running_units" if is_units(line.text) else "running_head")
        elif is_continued(line.text) and (edge.top or not without_continued(line.text)):
            mark(line, "continued_heading")
        elif line.image is None and blocker is None:
            blocker = line


@cython.cfunc
def numbers_page(edge: Edge) -> cython.bint:
    text = edge.line.text
    # At the top, a large number opens a chapter and a year heads a column.
    if edge.top and (edge.size > LARGEST_PAGE_NUMBER or (len(text) == 4 and text.isdigit())):
        return False
    return is_page_number(text)


def mark_slots(sides: list[list[Edge]], typography: Typography) -> None:
    """A place that holds a running head on many pages holds one also where the words change."""
    slots: dict[object, list[Edge]] = {}
    edge: Edge
    for side in sides:
        for edge in side:
            line = edge.line
            if line.runs and not is_display(edge, typography):
                style = main_style(line)
                small = typography.is_small(style)
                if (small or edge.depth == 0) if typography.typeset else (small and edge.top):
                    slots.setdefault(slot_of(edge, style, typography.typeset), []).append(edge)
    for slot in slots.values():
        marked = [len(edge.text) for edge in slot if edge.line.role or is_locator(edge, typography)]
        if len(marked) >= max(2, len(slot) / 2, SLOT_SHARE * len(sides) / 2):
            longest = LONGEST if typography.typeset else max(marked) + LEEWAY
            for edge in slot:
                fits = edge.line.rows <= 1 and len(edge.text) < longest
                if fits and not edge.line.role and not MONEY.search(edge.text):
                    mark(edge.line, "running_head")


@cython.cfunc
def is_locator(edge: Edge, typography: Typography) -> cython.bint:
    """Tell small print that only says which items a page has: "Item 1, 1A"."""
    return typography.is_small(main_style(edge.line)) and LOCATOR.fullmatch(edge.text) is not None


@cython.cfunc
def slot_of(edge: Edge, style: Style, typeset: cython.bint) -> object:
    line = edge.line
    place: cython.int = int(top_of(line) / GRAIN + 0.5) if typeset else edge.depth
    return edge.top, place, edge.size, line.align == "center", style.bold, style.italic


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


def restore_openings(group: list[Edge], pages: list[list[Line]], typography: Typography) -> None:
    """A line that is repeated on each page of its section is content on the first of them."""
    edge: Edge = group[0]
    throughout = edge.sheet <= NEAR + 1 and len(group) >= MOST * len(pages) / NEAR
    before: cython.int = -NEAR - 1
    for at, edge in enumerate(group):
        line = edge.line
        opens = edge.top and edge.sheet - before > NEAR
        before = edge.sheet
        if line.rule == "running_units":
            if opens or stands_over_table(line, pages[edge.sheet]):
                give_role(line, "", "")
        elif opens and line.rule == "running_head" and may_be_title(line, typography):
            after: Edge = group[at + 1 if at + 1 < len(group) else at - 1]
            alone = not 0 < after.sheet - edge.sheet <= NEAR
            is_title = opens_division(line.text) or is_display(edge, typography)
            if throughout and not (is_title or (alone and at == 0)):
                continue
            # A typesetter's heads name the chapter, whose title the page has printed already.
            may_echo = typography.typeset and not alone
            recent = pages[max(edge.sheet - NEAR, 0) : edge.sheet + 1]
            if is_continued(after.text) or (
                after.text == edge.text
                and stands_out(line, typography)
                and not (may_echo and is_echo(line, recent))
            ):
                give_role(line, "", "")


def stands_over_table(line: Line, page: list[Line]) -> bool:
    at = page.index(line)
    return any(below.table is not None for below in page[at + 1 : at + 3])


def may_be_title(line: Line, typography: Typography) -> bool:
    if not line.runs or is_continued(line.text):
        return False
    style = main_style(line)
    is_link = line.runs[0].link or (style.underline and style.color)
    return not (is_link or typography.is_small(style))


def stands_out(line: Line, typography: Typography) -> bool:
    return typography.typed or line.text.isupper() or typography.is_emphatic(main_style(line))


def is_echo(head: Line, pages: list[list[Line]]) -> bool:
    """Tell whether a head only repeats a title that the body of these pages has."""
    words = letters(head.text)
    return any(
        not line.role and len(line.text) < LONGEST and letters(line.text).endswith(words)
        for page in pages
        for line in page
    )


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
    marks = [
        spot for spot in spots.values() if len(spot) >= fewest and not MONEY.search(spot[0].text)
    ]
    for spot in marks if len(marks) <= MOST_MARKS else []:
        for line in spot:
            mark(line, "watermark")


def restore_copies(lines: list[Line]) -> None:
    """Where the pages are alike in most of their text, that text is the document itself."""
    repeated = [line for line in lines if line.rule in ("running_head", "watermark")]
    balance: cython.Py_ssize_t = sum([len(line.text) for line in repeated])
    for line in lines:
        if balance <= 0:
            return
        if line.rule not in ("running_head", "watermark"):
            balance -= MOSTLY * (len(line.text) if line.table is None else LONGEST)
    for line in repeated if balance > 0 else []:
        give_role(line, "", "")

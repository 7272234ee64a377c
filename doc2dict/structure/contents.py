"""Find the printed contents lists. Their entries are no headings, but they name the headings."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import cython

from doc2dict.lexicon.numbering import read_number
from doc2dict.lexicon.pages import ENTRY_END, LISTED_PAGE, Pages, listed_pages, page_ranges
from doc2dict.lexicon.sentences import (
    count_letters,
    ends_sentence,
    has_letter,
    is_statement,
    letters,
)
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.patterns import lazy
from doc2dict.structure.roles import give_role
from doc2dict.structure.typography import Typography, main_style

FEWEST_ENTRIES = 3
FEWEST_PAGES = 4  # numbers that rise, if no leaders or links show them to be pages
RISING = 0.8  # the share of page numbers that do not fall back
EARLIEST_YEAR = 1900
MOST_COLUMNS = 5
LONGEST_OPENER = 60  # characters
LONGEST_ENTRY = 300
DISPLAY = 1.2  # times the size of the largest entry
LONGEST_PAGE = 9  # characters: "F-12", "101 - 104"
LONGEST_ENDING = 16  # three leaders and a page
MOST_BETWEEN = 3  # lines without a page number: a part's label, an entry that wraps
LOOKAHEAD = 200  # lines after a list in which to expect one of its titles
COLUMN_INDENT = 100.0  # points: an entry that starts in a later column is further in
LEADERS = " .·…_"
GROUPS = ("part", "article")  # divisions that a list names without a page

PAGE_WORD = lazy(r"p[aá]g|seite|页|頁|^[ivx]+$", re.IGNORECASE)
COLUMN_HEAD = lazy(r"\bpages?(?: no\.?| numbers?)?$", re.IGNORECASE)


class Entry(NamedTuple):
    """A row of a contents list or of an index."""

    title: str
    pages: tuple[Pages, ...]
    link: str
    sheet: int = 0  # what its indent is measured on: its page, or minus that in a table
    indent: float = 0.0
    type: tuple[int, bool, bool] = (0, False, False)  # size or 0, bold, capitals

    @property
    def is_placed(self) -> bool:
        """It says where its section is, as a group's label does not."""
        return bool(self.pages or self.link)


class Contents:
    """What the contents lists say: their entries, and the anchors that those link to."""

    def __init__(self, keeps_titles: bool) -> None:
        self.keeps_titles = keeps_titles
        self.entries: dict[Line, list[Entry]] = {}
        self.titles: dict[str, str] = {}  # by title_key
        self.targets: set[str] = set()

    def add(self, line: Line, entry: Entry) -> None:
        self.entries.setdefault(line, []).append(entry)
        self.add_title(entry.title)
        if entry.link:
            self.targets.add(entry.link[1:])

    def add_title(self, title: str) -> None:
        if self.keeps_titles and title:
            self.titles[title_key(title)] = title


def title_key(title: str) -> str:
    """Return a title's letters without its number, which a list may write another way."""
    number = read_number(title)
    return letters(title[number.end :] if number else title) or letters(title)


def mark_contents(lines: list[Line], typography: Typography) -> Contents:
    # Where markup sets headings off, their titles in a list add nothing.
    contents = Contents(typography.typeset or typography.typed)
    entries: list[Line] = []
    start: cython.Py_ssize_t = 0
    last: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t
    for at in range(len(lines)):
        line = lines[at]
        if line.table is not None:
            read_table(line, line.table, contents)
        elif line.runs and is_entry(line, contents):
            if not entries:
                start = at
            entries.append(line)
            last = at
            continue
        if entries and (at - last > MOST_BETWEEN or len(line.text) >= LONGEST_ENTRY):
            read_list(lines, start, last + 1, entries, contents)
            entries = []
    if entries:
        read_list(lines, start, last + 1, entries, contents)
    mark_gaps(lines, contents)
    return contents


def mark_gaps(lines: list[Line], contents: Contents) -> None:
    """A numbered title between two pieces of a contents list, with no sentence, is of the list."""
    last: cython.Py_ssize_t = -MOST_BETWEEN - 2
    at: cython.Py_ssize_t
    for at in range(len(lines)):
        if lines[at].role == "contents":
            between = lines[last + 1 : at] if 1 < at - last <= MOST_BETWEEN + 1 else []
            if between and is_group_title(between):
                for line in between:
                    read_entry(line, contents)
            last = at


def is_group_title(lines: list[Line]) -> bool:
    if any(not line.runs or line.declared_level or is_statement(line.text) for line in lines):
        return False
    number = read_number(lines[0].text)
    return number is not None and number.kind in GROUPS


@cython.cfunc
def is_entry(line: Line, contents: Contents) -> cython.bint:
    text = line.text
    if len(text) >= LONGEST_ENTRY and len(entry_title(text)) >= LONGEST_ENTRY:
        return False  # leaders are exempt: a page may type more than fit, and clip them
    if line.declared_level or line.hint in ("code", "figure", "footnote"):
        return False
    if entry_end(text):
        number = read_number(text)
        return has_letter(text) and (number is None or number.end < len(text))
    # A heading that the list links to may link back.
    return bool(inward_link(line)) and contents.targets.isdisjoint(line.anchors)


@cython.cfunc
def entry_end(text: str) -> Any:
    """Match the leaders and the page number that an entry ends with."""
    last: cython.Py_UCS4 = text[len(text) - 1]
    if not ("0" <= last <= "9" or last in "ivx"):
        return None
    return ENTRY_END.search(text, max(len(text) - LONGEST_ENDING, 0))


@cython.cfunc
def entry_title(text: str) -> str:
    match = entry_end(text)
    return text[: match.start()].rstrip(LEADERS) if match else text


@cython.cfunc
def inward_link(line: Line) -> str:
    """Return the link within the document that covers most of a line's title, if there is one."""
    linked: cython.Py_ssize_t = 0
    link = ""
    run: Run
    for run in line.runs:
        if run.link and run.link.startswith("#"):
            linked += len(run.text)
            link = link or run.link
    return link if link and linked * 2 > len(entry_title(line.text)) else ""


def read_list(
    lines: list[Line], start: int, end: int, entries: list[Line], contents: Contents
) -> None:
    start, end = trim(lines, start, end, entries)
    if len(entries) < FEWEST_ENTRIES or len(entries) * 2 < end - start:
        return
    if sum([is_led(line) for line in entries]) * 2 < len(entries):
        endings = [entry_end(line.text) for line in entries]
        pages = [int(match[2]) for match in endings if match and match[2]]
        # "Example 4" is a label, but "Safety 4" is an entry if "Safety" is a line further on.
        later = (line.text.lower() for line in lines[end : end + LOOKAHEAD])
        words = [entry_title(line.text).lower() for line in entries if line.text.count(" ") == 1]
        if not are_pages(pages) or (len(words) * 2 > len(entries) and {*words}.isdisjoint(later)):
            return
    links = [link for line in entries if (link := inward_link(line)) and not entry_end(line.text)]
    prose = sum([line.text.endswith(".") for line in lines[start:end] if not inward_link(line)])
    if len(links) * 2 > len(entries) and (
        len(set(links)) * 2 <= len(links) or prose * 3 > len(links)
    ):
        return  # short sections whose headings link to the top
    while start and opens_list(lines[start - 1]):
        start -= 1
    # The list's own title, or the next page's, may lie between two entries.
    largest = DISPLAY * max([main_style(line).size for line in entries]) + 1
    wrapped = ""
    for line in lines[start:end]:
        if line.runs and not line.declared_level and main_style(line).size < largest:
            entry = read_entry(line, contents)
            if wrapped:
                contents.add_title(f"{wrapped} {entry.title}")
            wrapped = "" if entry_end(line.text) or ends_sentence(line.text) else entry.title


def read_entry(line: Line, contents: Contents) -> Entry:
    give_role(line, "contents", "contents_entry")
    match, style = entry_end(line.text), main_style(line)
    title = entry_title(line.text).rstrip(LEADERS)
    pages = page_ranges(match[0].lstrip(LEADERS)) if match else ()
    type = round(style.size), style.bold, title.isupper()
    entry = Entry(title, pages, inward_link(line), line.page, line.indent, type)
    contents.add(line, entry)
    return entry


def trim(lines: list[Line], start: int, end: int, entries: list[Line]) -> tuple[int, int]:
    """Drop a lone line at either end that only happens to end in a number, such as a title."""
    while len(entries) > 1 and lines[start + 1] is not entries[1] and not is_led(entries[0]):
        del entries[0]
        start = lines.index(entries[0], start)
    while len(entries) > 1 and lines[end - 2] is not entries[-2] and not is_led(entries[-1]):
        if entries[-1].page == entries[-2].page:
            break
        del entries[-1]
        end = lines.index(entries[-1], start) + 1
    return start, end


def is_led(line: Line) -> bool:
    """Tell whether an entry has leader dots or a link, which nothing else has."""
    match = entry_end(line.text)
    return bool((match and match[1]) or inward_link(line))


def opens_list(line: Line) -> bool:
    """Tell whether the line above a list's first page number is of the list: "PART I", "Page"."""
    if not line.runs or line.role or line.declared_level or len(line.text) > LONGEST_OPENER:
        return False
    number = read_number(line.text)
    if number is not None and number.kind in GROUPS:
        return True
    return COLUMN_HEAD.search(line.text) is not None


def are_pages(numbers: list[int]) -> bool:
    """Tell whether numbers mostly rise, as page numbers do and amounts and years do not."""
    if len(numbers) < FEWEST_PAGES:
        return False
    rising = sum([a <= b for a, b in zip(numbers, numbers[1:], strict=False)])  # noqa: RUF007
    return rising >= RISING * (len(numbers) - 1) and numbers[0] < max(numbers) < EARLIEST_YEAR


def may_head_pages(row: list[str]) -> bool:
    """Tell whether a table's first row leaves it open that its last column is of pages."""
    head = row[-1]
    is_blank = count_letters(head) < 3 or row.count(head) > 1
    return is_blank or bool(PAGE_WORD.search(head) or listed_pages(head))


def read_table(line: Line, table: Grid, contents: Contents) -> None:
    rows: list[list[str]] = table.data
    if table.width > MOST_COLUMNS or len(rows) < FEWEST_ENTRIES:
        return
    links = table.row_links
    ends = [row[-1] for row in rows if 0 < len(row[-1]) <= LONGEST_PAGE and "," not in row[-1]]
    if len(ends) * 2 <= len(rows) and not links:
        return
    pages = [int(match[1]) for end in ends if (match := LISTED_PAGE.fullmatch(end)) and match[1]]
    linked = len(links) * 2 > len(rows)
    paged = len(pages) * 2 > len(rows) and are_pages(pages) and may_head_pages(rows[0])
    if not (linked or paged):
        return
    titles = [" ".join(dict.fromkeys(row[:-1] if pages else row)).strip() for row in rows]
    if sum([count_letters(title) * 2 > len(title) for title in titles]) * 2 < len(titles):
        return
    give_role(line, "contents", "contents_table")
    cell: Cell
    # A list in two columns has a page in the middle of its rows too.
    middle = [row[1] for row in rows if len(row) == 4 and LISTED_PAGE.fullmatch(row[1])]
    sides = [range(2), range(2, 4)] if len(middle) * 2 > len(rows) else [range(table.width)]
    for columns in sides:
        for own in table.rows:
            if cells := [cell for cell in own if cell.first in columns]:
                contents.add(line, row_entry(cells, columns[0], -line.page))


@cython.cfunc
def row_entry(cells: list[Cell], left: cython.int, sheet: cython.int) -> Entry:
    cell: Cell
    link = "".join([cell.link for cell in cells if cell.link][:1])
    cell = cells[-1]
    pages = listed_pages(cell.text) if len(cells) > 1 else ()
    words = cells[:-1] if pages or LISTED_PAGE.fullmatch(cell.text) else cells
    title = " ".join([cell.text for cell in words]).rstrip(LEADERS)
    cell = cells[0]
    indent = cell.indent + COLUMN_INDENT * (cell.first - left)
    return Entry(title, pages, link, sheet, indent, (0, cell.bold, title.isupper()))

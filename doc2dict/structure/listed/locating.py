"""Find the title that each entry of a contents list stands for, by its words, page and link."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import cython

from doc2dict.lexicon.captions import is_caption
from doc2dict.lexicon.numbering import DIVISIONS, Number, read_number
from doc2dict.lexicon.pages import Folio, read_folio
from doc2dict.lexicon.sentences import is_letter, letters
from doc2dict.model.lines import Line
from doc2dict.patterns import lazy
from doc2dict.structure.chains import heaviest_chain
from doc2dict.structure.contents import COLUMN_HEAD, FEWEST_ENTRIES, MOST_BETWEEN, Contents, Entry
from doc2dict.structure.records import Heading, Look, between

WORD = lazy(r"[^\W\d]{4,}")
ITEM_NUMBER = lazy(r"\d\d?[A-C]\.? ")
OPENING = 6  # letters by which titles are looked up
SHORTEST_PREFIX = 12  # letters
LINK_REACH = 3  # lines from a link's target to the title that is meant
MOST_NAMESAKES = 12
# How like an entry a title is, from 0 to 1.
SAME, SAME_START, SAME_WORDS, ALIKE = 1.0, 0.8, 0.7, 0.4
# What each sign adds to a candidate, beside twice its likeness.
LINKED, ON_PAGE, STANDS_OUT, RUN_IN, PER_POINT = 3.0, 2.0, 1.0, -0.75, 0.02
BEFORE_LIST = -1.5  # most sections follow their list
OPENS_PAGE = 0.5  # in HTML with few page breaks, those are before the main sections
BELIEVED = 2.5  # the least weight of a candidate
TIED = 0.25  # candidates whose weights differ by less fit equally well
MOSTLY_FOUND = 0.8  # of a list's entries: with fewer, the file has only a part of the document


class Row(NamedTuple):
    entry: Entry
    index: int  # type: ignore[assignment]  # of the body line that it is printed on
    start: Heading | None  # of its section, if that was found
    rival: Heading | None = None  # a later title that fits the entry as well
    lines: int = 1  # how many lines the entry wraps over; `index` is that of the last


class Wording(NamedTuple):
    """A title's parts, as they are compared."""

    number: Number | None
    label: str  # the letters of one such as "Part I"
    caption: str  # the letters of the rest
    words: frozenset[str]


@lru_cache(maxsize=4096)
def wording_of(title: str) -> Wording:
    number = read_number(title)
    label = letters(title[: number.end]) if number and number.kind in DIVISIONS else ""
    words = frozenset([word.rstrip("s") for word in WORD.findall(title.lower())])
    return Wording(number, label, letters(title[caption_start(title, number) :]), words)


@cython.cfunc
def caption_start(title: str, number: Number | None) -> cython.Py_ssize_t:
    if number is not None:
        return number.end if number.end < len(title) else 0
    return label.end() if "0" <= title[0] <= "9" and (label := ITEM_NUMBER.match(title)) else 0


@cython.cfunc
def opening_of(title: str, number: Number | None) -> cython.Py_ssize_t:
    """Return a code for the first letters of a title's caption, whatever their case."""
    code: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t
    for at in range(caption_start(title, number), len(title)):
        char: cython.Py_UCS4 = title[at]
        if is_letter(char):
            code = code * 32 + ord(char) % 32
            if code >> 5 * (OPENING - 1):
                break
    return code


def likeness(entry: Entry, title: Heading) -> float:
    if entry.title == title.title:
        return SAME
    number, label, own, words = wording_of(entry.title)
    other_number, other_label, other, other_words = wording_of(title.title)
    if number and other_number and number.parts != other_number.parts:
        return ALIKE * (own == other)
    if own == other:
        return SAME
    is_prefix = own.startswith(other) or other.startswith(own)
    if (is_prefix and min(len(own), len(other)) >= SHORTEST_PREFIX) or label == other_label != "":
        return SAME_START
    return min(2 * len(words & other_words) / (len(words) + len(other_words) or 1), SAME_WORDS)


@cython.cclass
class Locator:
    """A document's possible titles, by their words, their printed page and the links to them."""

    def __init__(self, lines: list[Line], body: list[Line], titles: list[Heading]) -> None:
        self.body, self.titles = body, titles
        self.by_key: dict[object, list[Heading]] = {}
        self.folios: dict[int, Folio] = {}  # by page
        self.on_page: dict[Folio, list[Heading]] = {}
        self.targets: dict[str, int] = {}
        self.shifts: dict[str, Folio] = {}
        self.is_paged = False  # the listed pages can be trusted, as in HTML they often cannot
        at: cython.Py_ssize_t = 0
        page: cython.int = -1
        series, offset = "", 0
        for line in lines:
            if line.page != page:  # one that shows no number counts on from the one before
                page = line.page
                if folio := read_folio(line.printed_page):
                    series, offset, self.is_paged = folio[0], folio[1] - page, True
                self.folios[page] = series, page + offset
            for name in line.anchors:  # those of a running head are for the line after it
                self.targets.setdefault(name, at)
            if at < len(body) and line is body[at]:
                at += 1
        on_page: list[Heading] = []
        page = -1
        for title in titles:
            if title.line.page != page:
                page = title.line.page
                on_page = self.on_page.setdefault(self.folios[page], [])
            on_page.append(title)
            self.by_key.setdefault(opening_of(title.title, title.number), []).append(title)
            if title.number is not None and title.number.kind in DIVISIONS:
                self.by_key.setdefault(letters(title.title[: title.number.end]), []).append(title)

    def namesakes(self, entry: Entry) -> list[Heading]:
        """Return the titles that read as an entry does, unless they are too many to tell much."""
        if not entry.title:
            return []
        number, label, _, _ = wording_of(entry.title)
        near = self.by_key.get(opening_of(entry.title, number), [])
        near = list(dict.fromkeys(near + self.by_key.get(label, []))) if label else near
        if len(near) > MOST_NAMESAKES**2:
            return []
        return [title for title in near if likeness(entry, title) >= SAME_START]

    def align_pages(self, namesakes: dict[Entry, list[Heading]]) -> None:
        """Learn how far the list's page numbers are from those of the pages, in each series."""
        votes: list[tuple[str, str, int]] = []
        for entry, titles in namesakes.items():
            for (series, number), _ in entry.pages[:1]:
                folios = dict.fromkeys([self.folios[title.line.page] for title in titles])
                votes += [(series, other, shown - number) for other, shown in folios]
        self.shifts = {}
        voters = sum([bool(entry.pages and titles) for entry, titles in namesakes.items()])
        tally = sorted(Counter(votes).items(), key=lambda v: (v[1], not v[0][2]))
        for (series, other, shift), count in tally:
            if count >= FEWEST_ENTRIES:
                self.shifts[series] = other, shift
                self.is_paged |= count >= MOSTLY_FOUND * voters

    def shifted(self, listed: Folio) -> Folio:
        """Return the number that a page shows, given the one that the list has for it."""
        series, shift = self.shifts.get(listed[0], (listed[0], 0))
        return series, listed[1] + shift

    def parts_of(self, entry: Entry) -> list[Entry]:
        """Split rows that were read as one, if their words are one title for each page."""
        if len(entry.pages) < 2:
            return [entry]
        parts, rest = [], letters(entry.title)
        for span in entry.pages:
            near = self.on_page.get(self.shifted(span.first), [])
            near = near + (self.by_key.get(opening_of(rest, None), []) if rest else [])
            titles = [one.title for one in near if rest.startswith(letters(one.title))]
            title = max(titles, key=len, default="")
            parts.append(entry._replace(title=title, pages=(span,)))
            rest = rest.removeprefix(letters(title))
        return parts if all(part.title for part in parts) and not rest else [entry]

    def linked(self, entry: Entry) -> list[Heading]:
        at = self.targets.get(entry.link[1:]) if entry.link else None
        return [] if at is None else between(self.titles, at, at + LINK_REACH)

    def candidates(self, entry: Entry, namesakes: list[Heading], looks: set[Look]) -> list[Heading]:
        """Return a weighed copy of each title that an entry may stand for.

        One that is worded otherwise must be at its page or link, and have one of these looks.
        """
        linked = self.linked(entry)
        has_page = entry.pages and (self.is_paged or len(namesakes) < 2)
        on_page = self.on_page.get(self.shifted(entry.pages[0].first), []) if has_page else []
        titles = [title for title in namesakes if title in linked or title in on_page]
        found: list[Heading] = []
        title: Heading
        for title in titles or dict.fromkeys([*linked, *on_page, *namesakes[:MOST_NAMESAKES]]):
            look = title.look
            stands_out = look.emphatic or look.caps or title.number is not None
            like = likeness(entry, title)
            weight = 2 * like + LINKED * (title in linked) + ON_PAGE * (title in on_page)
            weight += STANDS_OUT * stands_out + RUN_IN * look.run_in
            fits = like >= SAME_START or (look in looks and like >= ALIKE)
            if fits and weight >= BELIEVED and (stands_out or like == SAME):
                found.append(Heading(title.index, title.line, title.cut, look, title.number))
                is_first = self.body[title.index - 1].last_page < title.line.page
                weight += OPENS_PAGE * (is_first and not self.is_paged)
                found[-1].weight = weight + PER_POINT * (look.size + look.centered - len(found))
        return found


def locate_lists(locator: Locator, body: list[Line], contents: Contents) -> list[list[Row]]:
    """Return the lists that the text bears out. A later one may only refine the earlier ones."""
    printed: list[list[Row]] = []
    last = -MOST_BETWEEN - 2
    at: cython.Py_ssize_t
    for at in range(len(body)):
        if body[at].role == "contents":
            if at - last > MOST_BETWEEN + 1:
                printed.append([])
            entries, last = contents.entries.get(body[at], ()), at
            printed[-1] += [Row(entry, at, None) for entry in entries if names_section(entry)]
    lists: list[list[Row]] = []
    taken: set[int] = set()
    for rows in filter(None, printed):
        rows = locate(locator, rows)
        starts = {row.start.index for row in rows if row.start}
        if len(starts) >= max(FEWEST_ENTRIES, sum([row.entry.is_placed for row in rows]) / 2):
            span = range(min(rows[0].index, *starts), max(starts))
            if (taken - starts).isdisjoint(span):
                lists.append(rows)
                taken |= starts
    return lists


def names_section(entry: Entry) -> bool:
    is_head = not entry.pages and COLUMN_HEAD.search(entry.title) is not None
    return bool(entry.title) and not is_head and not is_caption(entry.title)


def locate(locator: Locator, rows: list[Row]) -> list[Row]:
    """Give the rows their starts: the heaviest chain of candidates that is in the list's order."""
    namesakes = {row.entry: locator.namesakes(row.entry) for row in rows}
    locator.align_pages(namesakes)
    rows = [Row(part, row.index, None) for row in rows for part in locator.parts_of(row.entry)]
    namesakes |= {r.entry: locator.namesakes(r.entry) for r in rows if r.entry not in namesakes}
    looks = {title.look for titles in namesakes.values() for title in titles if len(titles) == 1}
    looks = {look for look in looks if look.emphatic or look.caps}
    candidates: list[Heading] = []
    for at, row in enumerate(rows):
        for candidate in locator.candidates(row.entry, namesakes[row.entry], looks):
            if not rows[0].index - MOST_BETWEEN <= candidate.index <= rows[-1].index:
                candidate.order = (at,)
                candidate.weight += BEFORE_LIST * (candidate.index < rows[0].index)
                candidates.append(candidate)
    # Falling order keeps two entries from taking one title.
    candidates.sort(key=lambda candidate: (candidate.index, -candidate.order[0]))
    chain = heaviest_chain(candidates, False) if candidates else []
    starts = {start.order[0]: start for start in chain}
    near = [(a, b) for a, c in pairwise(chain) for b in between(candidates, a.index + 1, c.index)]
    alike = [(a, b) for a, b in near if a.order == b.order and a.look is b.look]
    rivals = {a.order[0]: b for a, b in alike if b.weight > a.weight - TIED}
    located: list[Row] = []
    for at, (entry, index, _, _, _) in enumerate(rows):
        if located and is_wrapped(above := located[-1], entry, starts.get(at)):
            title = f"{above.entry.title} {entry.title}"
            entry = above.entry._replace(title=title, pages=above.entry.pages or entry.pages)
            located[-1] = above._replace(entry=entry, index=index, lines=above.lines + 1)
        else:
            located.append(Row(entry, index, starts.get(at), rivals.get(at)))
    return located


def is_wrapped(above: Row, entry: Entry, start: Heading | None) -> bool:
    """Tell whether an entry is only a further row of the one above, or a page centred beside it."""
    if above.start is None or (above.entry.pages and entry.pages):
        return False
    both = letters(above.entry.title + entry.title)
    if entry.title.isdigit() or letters(above.start.title).startswith(both):
        return True
    if above.entry.pages or above.entry.link not in ("", entry.link) or read_number(entry.title):
        return False
    return not start or (start.index == above.start.index + 1 and start.look is above.start.look)

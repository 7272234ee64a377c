"""Describe a stretch of a page by numbers. Each function gives those that are listed above it.

A feature's last field says whether more of it speaks only for content (1), only against (-1), or
either way (0). Training holds the weights to that, which spares them many examples.
"""

from __future__ import annotations

from array import array

import cython

from doc2dict.readers.html.site import names
from doc2dict.readers.html.site.page import Page, Stretch
from doc2dict.readers.html.site.parts import Part, Tally

Described = list[tuple[str, str, str, int]]  # a name, what much and little of it say, and its lean

FURNITURE = cython.declare(cython.longlong, names.FURNITURE)
TRIMMINGS = cython.declare(cython.longlong, names.TRIMMINGS)
PROSE_TAGS: dict[str, int] = cython.declare(dict, {"p": 3, "li": 3, "td": 3, "blockquote": 3})
PROSE_TAGS.update({"h1": 2, "h2": 2, "h3": 2, "h4": 2, "div": 1})
NOWHERE = cython.declare(cython.double, 2.0)  # the share of an element that is not there


class Row:
    """Fills an array with one value after another."""

    def __init__(self, values: array[float]) -> None:
        self.values, self.size = values, 0

    def add(self, value: float) -> None:
        self.values[self.size] = value
        self.size += 1


def describe(page: Page) -> list[array[float]]:
    """Return the features of each stretch."""
    rows = []
    values = array("d", bytes(8 * len(DESCRIBED)))
    row = Row(values)
    stretch: Stretch
    for stretch in page.stretches:
        row.size = 0
        _own(row, stretch)
        _named(row, stretch, page)
        _repeated(row, stretch, page)
        _surrounded(row, stretch, page)
        _placed(row, stretch, page)
        _whole(row, page)
        rows.append(values[:])
    return rows


@cython.cfunc
def _count(kinds: cython.longlong) -> cython.int:
    return 1 + _count(kinds & (kinds - 1)) if kinds else 0  # `bit_count` would make an object


OWN: Described = [
    ("line_length", "its lines are long", "its lines are short", 1),
    ("links", "it is mostly links", "it has few links", 0),
    ("sentences", "it is in sentences", "it is not in sentences", 1),
    ("prose_tag", "its tag is typical of body text", "its tag is not typical of body text", 1),
    ("opening", "it starts with a boilerplate phrase", "it starts with no boilerplate phrase", -1),
    ("section", "its heading is a boilerplate phrase", "its heading is not boilerplate", -1),
]


@cython.cfunc
def _own(row: Row, stretch: Stretch) -> None:
    lines: cython.int = stretch.end - stretch.start
    row.add(stretch.length / lines)
    row.add(stretch.linked / stretch.length)
    row.add(stretch.sentences / lines)
    row.add(PROSE_TAGS.get(stretch.text.part.tag, 0))
    row.add(_count(stretch.text.opening) + (stretch.text.opening & FURNITURE != 0))
    row.add(_count(stretch.section) + (stretch.section & FURNITURE != 0))


# For each of these, the share of the page that the nearest element of that kind holds. A "sidebar"
# that holds the whole page is only a wrapper.
AGAINST = "navigation footer control unseen"
EITHER = "slider card product panel section main landmark article post prose content"
SHARED: list[int] = cython.declare(list, [names.KINDS[x] for x in f"{AGAINST} {EITHER}".split()])
NAMED: Described = [
    ("furniture_names", "its markup suggests boilerplate", "no markup suggests boilerplate", -1),
    ("trimming_names", "it is marked as a byline, button or similar", "it is not a byline", -1),
    ("named_alone", "its markup differs from nearby text", "nearby markup is the same", -1),
    (
        "unlike_title",
        "it has boilerplate markup, unlike the title",
        "it is marked like the title",
        -1,
    ),
    ("outside_main", "it is outside the <main> element", "it is not outside any <main>", -1),
    ("furniture", "it is not in a small boilerplate block", "it is in a boilerplate block", 1),
    *[
        (f"in_{kind}", f'it is not in a small "{kind}" block', f'it is in a "{kind}" block', lean)
        for kinds, lean in ((AGAINST, 1), (EITHER, 0))
        for kind in kinds.split()
    ],
]


@cython.cfunc
def _named(row: Row, stretch: Stretch, page: Page) -> None:
    kinds: cython.longlong = stretch.text.part.kinds
    row.add(_count(kinds & FURNITURE))
    row.add(_count(kinds & TRIMMINGS))
    row.add(kinds & ~stretch.holder.kinds & (FURNITURE | TRIMMINGS) != 0)
    row.add(_count(kinds & ~page.texts[page.title].part.kinds & FURNITURE))
    start: cython.Py_ssize_t = row.size + 2
    for _ in range(2 + len(SHARED)):
        row.add(NOWHERE)
    met: cython.longlong = 0
    part: Part | None = stretch.text.part
    while part is not None:
        new: cython.longlong = part.named & ~met
        if new:
            share: float = (part.length + 2 * part.prose) / (page.root.length + 2 * page.root.prose)
            if new & FURNITURE and not met & FURNITURE:
                row.values[start - 1] = share
            at: cython.Py_ssize_t
            for at in range(len(SHARED)):
                kind: cython.longlong = SHARED[at]
                if new & kind:
                    row.values[start + at] = share
            met |= new
        part = part.parent
    row.values[start - 2] = page.main is not None and not page.main.holds(stretch.text.part)


REPEATED: Described = [
    ("repeats", "it is repeated on the page", "it appears once on the page", -1),
    ("path_share", "most text has its tag and class", "little text has its tag and class", 1),
    ("path_first", "its tag and class first appear late", "its tag and class appear early", 0),
    ("cards_share", "similar blocks fill the page", "similar blocks do not fill the page", 1),
]


@cython.cfunc
def _repeated(row: Row, stretch: Stretch, page: Page) -> None:
    same: Tally | None = stretch.text.same
    path: Tally | None = stretch.text.path
    cards: Tally | None = stretch.text.part.cards
    assert same is not None and path is not None
    row.add(same.count)
    row.add(path.length / page.root.length)
    row.add(path.first - page.title)
    row.add(0.0 if cards is None else cards.length / page.root.length)


# Its holder, and the branches of the tree by which it leaves the densest prose and the title.
SURROUNDED: Described = [
    *[
        (f"{name}_{measure}", f"{words} {high}", f"{words} {low}", lean)
        for name, words in (
            ("holder", "the element around it"),
            ("core_branch", "its block next to the main text"),
            ("title_branch", "its block next to the title"),
        )
        for measure, high, low, lean in (
            ("length", "is long", "is short", 0),
            ("links", "is mostly links", "has few links", 0),
            ("prose", "is mostly prose", "has little prose", 1),
            ("line_length", "has long lines", "has short lines", 1),
            ("headings", "has many headings", "has few headings", 0),
            ("images", "has many pictures", "has few pictures", 0),
            ("phrases", "has many boilerplate phrases", "has few boilerplate phrases", -1),
            ("repeats", "has many repeated lines", "has few repeated lines", -1),
            ("free", "has much of the page's own text", "has little of the page's own text", 1),
            ("start", "starts well after the title", "starts before or near the title", 0),
            ("before", "has much text before it", "has little text before it", 0),
        )
    ],
    ("from_core", "it is far from the main text", "it is in or near the main text", -1),
    ("in_story", "it is with the title and the text", "it is apart from the title and the text", 1),
]


@cython.cfunc
def _surrounded(row: Row, stretch: Stretch, page: Page) -> None:
    part = stretch.text.part
    from_core = _branch(part, page.core)
    _add_part(row, stretch.holder, stretch, page)
    _add_part(row, from_core, stretch, page)
    _add_part(row, _branch(part, page.texts[page.title].part), stretch, page)
    fork = from_core if from_core.holder is None or from_core.holds(page.core) else from_core.holder
    row.add(fork.length / page.core.length)  # the least element that holds it and the core
    row.add(page.story.holds(part))


@cython.cfunc
def _branch(part: Part, landmark: Part) -> Part:
    """Return the largest element around a part that does not hold the landmark too."""
    while part.holder is not None and not part.holder.holds(landmark):
        part = part.holder
    return part


@cython.cfunc
def _add_part(row: Row, part: Part, stretch: Stretch, page: Page) -> None:
    row.add(part.length)
    row.add(part.linked / part.length)
    row.add(part.prose / part.length)
    row.add(part.length / part.lines)
    row.add(part.headings / part.lines)
    row.add(part.images / part.lines)
    row.add(part.phrases / part.lines)
    row.add(part.repeats / part.lines)
    row.add(part.free / (page.root.free + 1))
    row.add(page.free_before[part.first] - page.free_before[page.title])
    row.add(page.free_before[stretch.start] - page.free_before[part.first])


PLACED: Described = [
    ("text_before", "most of the text is before it", "little text is before it", 0),
    ("text_after", "most of the text is after it", "little text is after it", 0),
    ("title_text", "much text lies between it and the title", "it is close to the title", 0),
    ("heading_lines", "it is far below a heading", "it is just below a heading", 0),
    ("heading_level", "it is under a minor heading", "it is under a major heading or none", 0),
    ("core_lines", "it is after the main text", "it is not after the main text", 0),
]


@cython.cfunc
def _placed(row: Row, stretch: Stretch, page: Page) -> None:
    start: cython.int = stretch.start
    core = page.core
    total: float = page.free_before[len(page.texts)] + 1
    row.add(page.free_before[start] / total)
    row.add(1 - page.free_before[stretch.end] / total)
    row.add(page.free_before[start] - page.free_before[page.title])
    row.add(start - stretch.heading if stretch.heading >= 0 else len(page.texts))
    row.add(page.texts[stretch.heading].line.declared_level if stretch.heading >= 0 else 0)
    row.add(start - core.last if start > core.last else min(start - core.first, 0))


WHOLE: Described = [
    ("page_prose", "the page is mostly prose", "the page has little prose", 0),
    ("page_length", "the page is long", "the page is short", 0),
    ("page_free", "much of the page is not boilerplate", "the page is mostly boilerplate", 0),
    ("page_links", "the page is mostly links", "the page has few links", 0),
    ("has_price", "the page has a price of its own", "the page has no price of its own", 0),
    ("core_share", "the prose is in one place", "the prose is spread out", 0),
    ("is_article", "the page says it is an article", "the page does not say it is an article", 0),
    ("is_product", "the page says it is a product", "the page does not say it is a product", 0),
]


@cython.cfunc
def _whole(row: Row, page: Page) -> None:
    row.add(page.root.prose / page.root.length)
    row.add(page.root.length)
    row.add(page.root.free)
    row.add(page.root.linked / page.root.length)
    row.add(page.price >= 0)
    row.add(page.core.prose / (page.root.prose + 1))
    row.add(page.is_article)
    row.add(page.is_product)


DESCRIBED = [*OWN, *NAMED, *REPEATED, *SURROUNDED, *PLACED, *WHOLE]

"""Measure the elements that hold a page's text. All lengths are in characters."""

from __future__ import annotations

from typing import Any

import cython

from doc2dict.model.cells import Cell, Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.readers.html.site import names
from doc2dict.readers.html.site.names import kinds_named, kinds_opened
from doc2dict.readers.html.trail import Trail

LENGTH_OF_PROSE = 80  # a line with so much that is no link is running text
PROSE = cython.declare(cython.int, LENGTH_OF_PROSE)
LONGEST_PHRASE = cython.declare(cython.int, 200)  # a longer line is not judged by how it opens
FEWEST_CARDS = cython.declare(cython.int, 3)
FURNITURE = cython.declare(cython.longlong, names.FURNITURE)
UNSEEN = cython.declare(cython.longlong, names.bits("unseen"))
BANNER = cython.declare(cython.longlong, names.bits("banner"))
LANDMARK = cython.declare(cython.longlong, names.bits("landmark"))
NAMING: tuple[str, ...] = cython.declare(tuple, ("id", "role", "itemprop", "data-testid"))
HEADINGS: set[str] = cython.declare(set, {"h1", "h2", "h3", "h4", "h5", "h6"})
INLINE: set[str] = cython.declare(
    set, {"a", "span", "b", "i", "em", "strong", "u", "small", "sup", "code", "time", "label"}
)


@cython.no_gc
@cython.cclass
class Tally:
    """How many there are of something, and how much text they have together."""

    def __init__(self) -> None:
        self.count = 0
        self.length = self.free = 0.0


@cython.no_gc
@cython.cclass
class Part:
    """An element that holds lines."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.name = ""  # its first class
        self.parent: Part | None = None
        self.holder: Part | None = None  # the nearest ancestor that has more lines
        self.cards: Tally | None = None  # the nearest series that it is or is within
        self.series: Tally | None = None  # of it and the siblings that are like it
        self.path: Tally | None = None  # of the lines whose ancestors are all like its own
        self.named = 0  # the kinds that its own names give
        self.kinds = 0  # and its ancestors', but for those that hold most of the page
        self.length = self.linked = self.prose = 0.0
        self.free = 0.0  # of the text that is neither named as furniture nor a repeat
        self.weight = 0.0  # of the running text that stands close within it
        self.lines = self.headings = self.images = 0
        self.first = self.last = -1  # its texts

    def holds(self, other: Part) -> bool:
        return self.first <= other.first and other.last <= self.last


@cython.no_gc
@cython.cclass
class Text:
    """A line that has words: a paragraph or a table."""

    def __init__(self, line: Line, part: Part) -> None:
        self.line = line
        self.part = part
        self.text = line.text
        self.linked = self.free = 0.0
        self.is_repeat = False  # an earlier line says the same
        self.same: Tally | None = None  # of all the lines that do
        grid: Grid | None = line.table
        if grid is None:
            _count_links(self, line.runs)
        else:
            cell: Cell
            cells = [cell for row in grid.rows for cell in row]
            self.text = " ".join([cell.text for cell in cells])
            _count_links(self, [run for cell in cells for run in cell.runs])
        self.length = max(len(self.text), self.linked, 1)
        self.prose = self.length - self.linked if self.length - self.linked >= PROSE else 0.0
        self.opening = kinds_opened(self.text) if self.length < LONGEST_PHRASE else 0


Picture = tuple[Line, Part, int]  # with how many texts come before it


@cython.cfunc
def _count_links(text: Text, runs: list[Run]) -> None:
    for run in runs:
        if run.link:
            text.linked += len(run.text)


def measure(lines: list[Line], trail: Trail) -> tuple[list[Text], list[Picture], list[Part]]:
    """Return the lines that have words, the pictures, and the elements of words, parents first."""
    elements = trail.elements
    made: list[Part | None] = [None] * len(elements)
    known: dict[str, tuple[int, str]] = {}
    texts: list[Text] = []
    images: list[Picture] = []
    part: Part | None
    for line in lines:
        at: cython.Py_ssize_t = trail.origins.get(line, 0)
        if len(line.runs) > 1 and len(line.text) >= PROSE:  # it only starts in a link or the like
            while at > 0 and elements[at][0] in INLINE:
                at = elements[at][2]
        part = _part_at(max(at, 0), elements, made, known)
        if line.image is not None:
            part.images += 1
            images.append((line, part, len(texts)))
        else:
            _add_text(Text(line, part), texts)
    parts = [part for part in made if part is not None]
    for part in reversed(parts):
        if part.parent is not None:
            _add_child(part.parent, part)
    return texts, images, [part for part in parts if part.lines]


@cython.cfunc
def _part_at(
    at: cython.Py_ssize_t,
    elements: list[Any],
    made: list[Part | None],
    known: dict[str, tuple[int, str]],
) -> Part:
    """Return an element's part, and make those of its ancestors that have none yet."""
    first: cython.Py_ssize_t = at
    child: Part | None = None
    while at >= 0:
        part: Part | None = made[at]
        is_new: cython.bint = part is None
        if part is None:
            element: tuple[Any, ...] = elements[at]
            part = made[at] = _named_part(element[0], element[1], known)
            at = element[2]
        if child is not None:
            child.parent = part
        if not is_new:
            break
        child = part
    found: Part | None = made[first]
    assert found is not None
    return found


@cython.cfunc
def _named_part(tag: str, attributes: dict[str, Any], known: dict[str, tuple[int, str]]) -> Part:
    part = Part(tag)
    if tag == "html" or tag == "body":  # whose classes tell of the whole page
        return part
    named: cython.longlong = kinds_named(tag) if len(tag) > 2 and tag != "div" else 0
    classes: str | None = attributes.get("class")
    if classes:
        read: tuple[int, str] | None = known.get(classes)
        if read is None:
            read = known[classes] = kinds_named(classes), classes.partition(" ")[0]
        named |= read[0]
        part.name = read[1]
    if len(attributes) > (classes is not None):
        for attribute in NAMING:
            if value := attributes.get(attribute):
                named |= kinds_named(value)
        if attributes.get("aria-hidden") == "true":
            named |= UNSEEN
    if tag == "main" or attributes.get("role") == "main":
        named |= LANDMARK
    part.named = named & ~BANNER if tag in HEADINGS else named  # a "header" there is no banner
    return part


@cython.cfunc
def _add_text(text: Text, texts: list[Text]) -> None:
    part = text.part
    part.length += text.length
    part.linked += text.linked
    part.prose += text.prose
    part.headings += text.line.declared_level > 0
    part.last = len(texts)
    if not part.lines:
        part.first = part.last
    part.lines += 1
    texts.append(text)


@cython.cfunc
def _add_child(parent: Part, child: Part) -> None:
    parent.images += child.images
    if child.lines:
        parent.length += child.length
        parent.linked += child.linked
        parent.prose += child.prose
        parent.headings += child.headings
        parent.first = min(parent.first, child.first) if parent.lines else child.first
        parent.last = max(parent.last, child.last)
        parent.lines += child.lines


def relate(texts: list[Text], parts: list[Part]) -> None:
    """Hand the kinds down, and find what repeats: texts, paths and siblings."""
    root = parts[0]
    part: Part
    paths: dict[tuple[Any, ...], Tally] = {}
    series: dict[tuple[Any, ...], Tally] = {}
    for part in parts:
        parent = part.parent
        if parent is None:
            part.path = Tally()
            continue
        part.holder = parent if parent.lines > part.lines else parent.holder
        is_minor: cython.bint = 2 * (part.length + 2 * part.prose) < root.length + 2 * root.prose
        part.kinds = parent.kinds | (part.named if is_minor else 0)
        part.path = _tally(paths, (parent.path, part.tag, part.name))
        if part.lines > 1:
            part.series = _tally(series, (parent, part.path))
            part.series.count += 1
            part.series.length += part.length
    _count_texts(texts)
    for part in reversed(parts):
        if part.parent is not None:
            part.parent.free += part.free
        if part.series is not None:
            part.series.free += part.free
    for part in parts:
        if part.series is not None and part.series.count >= FEWEST_CARDS:
            part.cards = part.series
        elif part.parent is not None:
            part.cards = part.parent.cards


@cython.cfunc
def _count_texts(texts: list[Text]) -> None:
    said: dict[Any, Tally] = {}
    for text in texts:
        part = text.part
        text.same = _tally(said, text.text)
        text.is_repeat = text.same.count > 0
        text.same.count += 1
        text.free = 0.0 if text.is_repeat or part.kinds & FURNITURE else text.length
        part.free += text.free
        assert part.path is not None
        part.path.count += 1
        part.path.length += text.length


@cython.cfunc
def _tally(tallies: dict[Any, Tally], key: object) -> Tally:
    tally = tallies.get(key)
    if tally is None:
        tally = tallies[key] = Tally()
    return tally

"""Measure the elements that hold a page's text. All lengths are in characters."""

from __future__ import annotations

from typing import Any

import cython

from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.readers.html.site import names
from doc2dict.readers.html.site.names import kinds_named, kinds_opened

PROSE = cython.declare(cython.int, 80)  # a line with so much that is no link is running text
LONGEST_PHRASE = cython.declare(cython.int, 200)  # a longer line is not judged by how it opens
DENSER = cython.declare(cython.double, 1.5)  # an ideograph stands for two or three letters
FEWEST_CARDS = cython.declare(cython.int, 3)
LOOK_BITS = cython.declare(cython.longlong, (1 << 56) - 1)
FURNITURE = cython.declare(cython.longlong, names.FURNITURE)
LENGTHY = cython.declare(cython.longlong, names.bits("comments review notice footer teaser"))
UNSEEN = cython.declare(cython.longlong, names.bits("unseen"))
BANNER = cython.declare(cython.longlong, names.bits("banner"))
LANDMARK = cython.declare(cython.longlong, names.bits("landmark"))
NAMING: set[str] = cython.declare(set, {"id", "role", "itemprop", "data-testid", "aria-hidden"})
ROOTS: set[str] = cython.declare(set, {"html", "body"})  # whose classes tell of the whole page
HEADINGS: set[str] = cython.declare(set, {"h1", "h2", "h3", "h4", "h5", "h6"})
INLINE: set[str] = cython.declare(
    set, {"a", "span", "b", "i", "em", "strong", "u", "small", "sup", "code", "time", "label"}
)


@cython.no_gc
@cython.cclass
class Tally:
    """How many there are of something, and how much text they have together."""

    def __init__(self, first: cython.int) -> None:
        self.count, self.first = 0, first  # the text that the first of them starts at
        self.length = 0.0


@cython.no_gc
@cython.cclass
class Name:
    """What a tag or a `class` attribute says."""

    def __init__(self, written: str) -> None:
        self.kinds = kinds_named(written)
        space: cython.Py_ssize_t = written.find(" ")
        self.look = hash(written if space < 0 else written[:space])
        self.is_inline = written in INLINE
        self.is_root = written in ROOTS


@cython.no_gc
@cython.cclass
class Part:
    """An element, and the lines that it holds."""

    def __init__(self, tag: str, parent: Part | None, named: cython.longlong) -> None:
        self.tag = tag
        self.parent = parent
        self.holder: Part | None = None  # the nearest ancestor that has more lines
        self.menu = 0  # numbers the outermost list of links that it is or is within, if any
        self.cards: Tally | None = None  # the nearest series of siblings that it is or is within
        self.named = named  # the kinds that its own names give
        self.kinds = 0  # and its ancestors', but for the wrappers of the page
        self.look = 0  # a hash of its and its ancestors' tags and first classes
        self.length = self.linked = self.prose = 0.0
        self.free = 0.0  # of the text that is neither named as furniture nor a repeat
        self.weight = 0.0  # of the running text that stands close within it
        self.lines = self.headings = self.images = 0
        self.phrases = self.repeats = 0  # lines that open as boilerplate does, or occur twice
        self.first = self.last = -1  # its texts

    def holds(self, other: Part) -> bool:
        return self.first <= other.first and other.last <= self.last

    def take(self, other: Part) -> None:
        """Count what a child holds."""
        self.images += other.images
        if other.lines:
            self.length += other.length
            self.linked += other.linked
            self.prose += other.prose
            self.headings += other.headings
            self.phrases += other.phrases
            self.first = min(self.first, other.first) if self.lines else other.first
            self.last = max(self.last, other.last)
            self.lines += other.lines


@cython.no_gc
@cython.cclass
class Text:
    """A line that has words: a paragraph or a table."""

    def __init__(self, line: Line, part: Part, at: cython.int) -> None:
        self.line, self.part, self.text = line, part, line.text
        self.same: Tally | None = None  # of the lines that say the same
        self.path: Tally | None = None  # of the lines whose elements have the same look
        runs: list[Run] = line.runs
        if line.table is not None:
            cells: list[Cell] = [cell for row in line.table.rows for cell in row]
            self.text = " ".join([cell.text for cell in cells])
            runs = [run for cell in cells for run in cell.runs]
        self.linked = 0.0
        run: Run
        for run in runs:
            self.linked += len(run.text) if run.link else 0
        worth: float = 1.0 if self.text.isascii() else _worth(self.text)
        self.length = max(len(self.text), self.linked, 1) * worth
        self.linked *= worth
        self.prose = self.length - self.linked if self.length - self.linked >= PROSE else 0.0
        self.is_price = self.length < PROSE and _has_price(self.text)
        self.opening = kinds_opened(self.text) if self.length < LONGEST_PHRASE else 0
        part.length += self.length
        part.linked += self.linked
        part.prose += self.prose
        part.headings += line.declared_level > 0
        part.phrases += self.opening != 0
        part.first, part.last = part.first if part.lines else at, at
        part.lines += 1


@cython.cclass
class Trail:
    """What the walk leaves behind. An element is known by its place in `parts`."""

    def __init__(self) -> None:
        self.parts = [Part("", None, 0)]
        self.origins: dict[Line, int] = {}  # the element that each line starts in
        self.hidden: list[Any] = []  # the nodes of the blocks that do not show
        self.known: dict[str, Name] = {}
        self.texts: list[Text] = []
        self.images: list[tuple[Line, Part, int]] = []  # with how many texts come before each

    def enter(self, tag: str, attributes: dict[str, Any], outer: cython.int) -> cython.int:
        """Return the place of an element that opens, or its parent's if it tells nothing."""
        name = self._name(tag)
        if name.is_root:
            return 0
        named: cython.longlong = name.kinds
        look: cython.longlong = name.look
        classes: str | None = attributes.get("class")
        if classes:
            own = self._name(classes)
            named, look = named | own.kinds, look ^ own.look
        if len(attributes) > (classes is not None):
            named |= _named_otherwise(tag, classes or "", attributes)
        if not named and name.is_inline:
            return outer
        if named & BANNER and tag in HEADINGS:  # a "header" there is no banner
            named &= ~BANNER
        parent: Part = self.parts[outer]
        part = Part(tag, parent, named | LANDMARK if tag == "main" else named)
        part.look = (parent.look * 31 + (look & LOOK_BITS)) & LOOK_BITS
        self.parts.append(part)
        return len(self.parts) - 1

    def _name(self, written: str) -> Name:
        name: Name | None = self.known.get(written)
        if name is None:
            name = self.known[written] = Name(written)
        return name

    def measure(self, lines: list[Line]) -> None:
        """Give each element its lines, and keep only those that have words."""
        part: Part
        for line in lines:
            origin: cython.Py_ssize_t = self.origins.get(line, 0)
            part = self.parts[origin]
            if len(line.runs) > 1 and len(line.text) >= PROSE:  # it only starts in a link or so
                while part.tag in INLINE and part.parent is not None:
                    part = part.parent
            if line.image is not None:
                part.images += 1
                self.images.append((line, part, len(self.texts)))
            else:
                self.texts.append(Text(line, part, len(self.texts)))
        for part in reversed(self.parts):
            if part.parent is not None:
                part.parent.take(part)
        self.parts = [part for part in self.parts if part.lines]

    def hand_down(self, title: Part | None) -> None:
        """Give each element its ancestors' kinds. One with most of the page is only a wrapper."""
        root: Part = self.parts[0]
        part: Part
        for part in self.parts[1:]:
            parent: Part = part.parent or root
            part.holder = parent if parent.lines > part.lines else parent.holder
            is_minor = 2 * (part.length + 2 * part.prose) < root.length + 2 * root.prose
            part.kinds = parent.kinds | (part.named if is_minor else 0)
            if title is not None and not part.holds(title):  # comments may outgrow their article
                part.kinds |= part.named & LENGTHY

    def relate(self) -> None:
        """Find what repeats: texts, looks and siblings. Find the menus too."""
        tallies: dict[object, Tally] = {}
        part: Part
        text: Text
        for text in self.texts:
            text.path = _count(tallies, text.part.look, text.part, text.length)
            text.same = _count(tallies, text.text, text.part, 0.0)
            if text.same.count == 1 and not text.part.kinds & FURNITURE:
                text.part.free += text.length
        for text in self.texts:
            text.part.repeats += text.same is not None and text.same.count > 1
        for part in reversed(self.parts):
            if part.parent is not None:
                part.parent.repeats += part.repeats
                part.parent.free += part.free
                if part.lines > 1:
                    part.cards = _count(tallies, (part.parent, part.look), part, part.length)
        for part in self.parts:
            parent: Part = part.parent or part
            if part.cards is None or part.cards.count < FEWEST_CARDS:
                part.cards = parent.cards
            is_menu = part.kinds & FURNITURE and not part.prose and 2 * part.linked > part.length
            part.menu = parent.menu or (part.first + 1 if is_menu else 0)


@cython.cfunc
def _worth(text: str) -> float:
    """Return what a character of this text says, on average, where a Latin letter says 1."""
    dense: cython.Py_ssize_t = 0
    char: cython.Py_UCS4
    for char in text:
        dense += "\u2e80" <= char <= "\ud7a3"  # Chinese, Japanese or Korean
    return 1 + DENSER * dense / max(len(text), 1)


@cython.cfunc
def _has_price(text: str) -> cython.bint:
    has_sign: cython.bint = False
    has_digit: cython.bint = False
    char: cython.Py_UCS4
    for char in text:
        has_sign |= char in "$€£¥₹"
        has_digit |= "0" <= char <= "9"
    return has_sign and has_digit


@cython.cfunc
def _named_otherwise(tag: str, classes: str, attributes: dict[str, Any]) -> cython.longlong:
    named: cython.longlong = 0
    for name, value in attributes.items():
        if value and name in NAMING and not (name == "id" and _is_titled(tag, classes)):
            named |= UNSEEN if value == "true" else kinds_named(value)
            named |= LANDMARK if name == "role" and value == "main" else 0
    return named


@cython.cfunc
def _is_titled(tag: str, classes: str) -> cython.bint:
    """A manual makes these ids of its titles, so that one on "Cookies" would pass for a notice."""
    if tag in HEADINGS or tag == "dt" or tag == "a":
        return True
    return classes.startswith(("sect", "level")) if classes else tag == "section"


@cython.cfunc
def _count(tallies: dict[object, Tally], key: object, part: Part, length: float) -> Tally:
    tally: Tally | None = tallies.get(key)
    if tally is None:
        tally = tallies[key] = Tally(part.first)
    tally.count += 1
    tally.length += length
    return tally

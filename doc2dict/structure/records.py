"""What structure knows about a line that may be a heading."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter

import cython

from doc2dict.lexicon.numbering import Number
from doc2dict.mappings.rules import Rule
from doc2dict.model.lines import Line


class Extent:
    """How far a section runs, by the contents list. The numbers are indexes of body lines."""

    def __init__(self, reach: int, top: bool) -> None:
        self.reach = reach  # it holds every heading before this line
        self.end = -1  # the heading here is its peer, or outranks it
        self.top = top  # it is one of a form's main sections, which no cover line may hold


@cython.no_gc
@cython.cclass
class Look:
    """The way that a title is set. Titles that look alike share one of these."""

    def __init__(
        self,
        size: float,
        bold: bool,
        italic: bool,
        underline: bool,
        caps: bool,
        color: int,
        font: str,
        centered: bool,
        run_in: bool,
        emphatic: bool,
        large: bool,
    ) -> None:
        self.size = size
        self.bold = bold
        self.italic = italic
        self.underline = underline
        self.caps = caps
        self.color = color
        self.font = font
        self.centered = centered
        self.run_in = run_in  # its paragraph goes on after it
        self.emphatic = emphatic  # its type differs from that of the running text
        self.large = large  # clearly larger than the running text


@cython.no_gc
@cython.cclass
class Heading:
    """A line whose first `cut` characters are, or may be, a title."""

    def __init__(self, index: int, line: Line, cut: int, look: Look, number: Number | None) -> None:
        self.index = index  # in the list of body lines
        self.line = line
        self.cut = cut
        self.title = line.text[:cut].strip()
        self.look = look
        self.number = number
        self.declared = line.declared_level  # 0 if the document's markup is not to be trusted
        self.rule = ""
        self.mapped: Rule | None = None
        self.standardized = ""
        self.aliases: tuple[str, ...] = ()
        self.order: tuple[int, ...] = ()  # its place in its rule's sequence: item 1A is (1, 1)
        self.weight = 0.0  # how sure we are of it, against rivals for the same place
        self.extent: Extent | None = None
        self.sentence = False  # it is worded as one
        self.childless = False  # it heads some text, but no other heading
        self.forerunner = -1  # the index of the heading that has the number before
        self.has_sequel = False
        self.step = 0  # its indent, where that marks a level
        self.depth = 0
        self.level_rule = ""


index_of = attrgetter("index")


def between(titles: list[Heading], start: int, end: int) -> list[Heading]:
    """Return the titles on lines `start` to `end`, from a list that is in reading order."""
    return titles[bisect_left(titles, start, key=index_of) : bisect_left(titles, end, key=index_of)]


def is_firm(heading: Heading) -> bool:
    """Tell one of the form's own divisions, such as an item, which no section reaches past."""
    return heading.mapped is not None and heading.mapped.scope != "lesser"


def is_named(heading: Heading) -> bool:
    """Tell a section that a mapping names and does not place, such as a prospectus's "Dilution"."""
    return heading.mapped is not None and heading.mapped.scope == "lesser"

"""What structure knows about a line that may be a heading."""

from __future__ import annotations

from typing import NamedTuple

import cython

from doc2dict.lexicon.numbering import Number
from doc2dict.mappings.rules import Rule
from doc2dict.model.lines import Line


class Entry(NamedTuple):
    """How a contents list sets an entry. Entries that are set alike are of one level."""

    page: int  # facing pages have different margins
    indent: float
    type: tuple[int, bool, bool]  # size, bold, capitals


@cython.no_gc
@cython.cclass
class Look:
    """The way that a title is set. Titles that look alike share one of these."""

    __slots__ = (
        "size",
        "bold",
        "italic",
        "underline",
        "caps",
        "color",
        "font",
        "centered",
        "run_in",
        "emphatic",
        "large",
    )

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

    __slots__ = (
        "index",
        "line",
        "cut",
        "title",
        "look",
        "number",
        "declared",
        "rule",
        "mapped",
        "standardized",
        "aliases",
        "order",
        "weight",
        "entry",
        "sentence",
        "childless",
        "forerunner",
        "has_sequel",
        "step",
        "depth",
        "level_rule",
    )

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
        self.entry: Entry | None = None  # how the contents list sets it
        self.sentence = False  # it is worded as one
        self.childless = False  # it heads some text, but no other heading
        self.forerunner = -1  # the index of the heading that has the number before
        self.has_sequel = False
        self.step = 0  # its indent, where that marks a level
        self.depth = 0
        self.level_rule = ""

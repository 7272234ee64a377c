"""Count automatically numbered paragraphs, and give each the label that Word shows.

A paragraph names a list (`w:num`), which names a definition of nine levels (`w:abstractNum`) and
may override some. Lists with one definition share their counts, unless one of them restarts.
"""

from __future__ import annotations

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from doc2dict.lexicon.markers import TICK_BOXES
from doc2dict.lexicon.numerals import numeral
from doc2dict.readers.word.package import VAL, W, integer, is_on, value
from doc2dict.readers.word.styles import Properties, Styles, read_properties

LEVELS = 9
LONGEST_PATTERN = 255  # characters
PLACEHOLDER = re.compile(r"%([1-9])")


class ListLevel(NamedTuple):
    depth: int  # from 0
    format: str
    pattern: str  # such as "Section %1.%2"
    start: int
    restarts_within: int  # it starts again after a paragraph at any of this many outer levels
    legal: bool  # it shows every outer level in digits
    spaced: bool  # from the text after it
    style: str  # of the paragraphs that have this level without naming it
    paragraph: Properties
    run: Properties


def read_level(node: Element) -> ListLevel:
    depth = integer(node.get(W + "ilvl"))
    formats = [found.get(VAL, "") for found in node.iter(W + "numFmt")]  # the last is a fallback
    return ListLevel(
        depth,
        formats[-1] if formats else "decimal",
        value(node, "lvlText")[:LONGEST_PATTERN],
        integer(value(node, "start")),
        min(depth, integer(value(node, "lvlRestart"), depth)),
        is_on(node.find(W + "isLgl")),
        value(node, "suff") != "nothing",
        value(node, "pStyle"),
        read_properties(node.find(W + "pPr")),
        read_properties(node.find(W + "rPr")),
    )


class NumberedList:
    """One `w:num`."""

    def __init__(self, node: Element, definition: Element, counts: dict[int, int]) -> None:
        self.counts = counts  # the last number at each level
        self.restarts: dict[int, int] = {}  # each holds for the list's first use of that level
        levels = map(read_level, [*definition.findall(W + "lvl"), *node.iter(W + "lvl")])
        self.levels = {level.depth: level for level in levels if 0 <= level.depth < LEVELS}
        for override in node.findall(W + "lvlOverride"):
            depth, start = integer(override.get(W + "ilvl")), value(override, "startOverride")
            if start and depth in self.levels:
                self.restarts[depth] = integer(start)
                self.levels[depth] = self.levels[depth]._replace(start=integer(start))

    def level(self, depth: str | None, style: str) -> ListLevel | None:
        if depth is not None:
            return self.levels.get(integer(depth))
        linked = (level for level in self.levels.values() if level.style == style)
        return next(linked, self.levels.get(0))

    def next_label(self, level: ListLevel) -> str:
        """Count a paragraph at this level."""
        counts, depth = self.counts, level.depth
        counts[depth] = self.restarts.pop(depth, counts.get(depth, level.start - 1) + 1)
        for other in self.levels.values():
            if other.depth < depth:
                counts.setdefault(other.depth, other.start)  # a level that was skipped is used up
            elif depth < other.restarts_within:
                counts.pop(other.depth, None)
        if level.format == "bullet":
            is_box = level.pattern in list(TICK_BOXES)  # a bullet that says something
            return level.pattern if is_box else "•" * bool(level.pattern.strip())
        return PLACEHOLDER.sub(lambda found: self._number(int(found[1]) - 1, level), level.pattern)

    def _number(self, depth: int, within: ListLevel) -> str:
        level = self.levels.get(depth)
        if level is None or depth > within.depth:
            return ""
        in_digits = within.legal and level.format not in ("decimalZero", "none")
        return numeral(self.counts[depth], "decimal" if in_digits else level.format)


class NumberedLists:
    """A file's lists, each read when it is first used."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self.styles = styles
        self.nodes = {node.get(W + "numId"): node for node in root.findall(W + "num")}
        self.definitions = {
            node.get(W + "abstractNumId"): node for node in root.findall(W + "abstractNum")
        }
        self.counts: dict[Element, dict[int, int]] = {}
        self.lists: dict[str, NumberedList | None] = {
            "0": None
        }  # which takes a style's numbering off

    def get(self, id: str) -> NumberedList | None:
        if id not in self.lists:
            self.lists[id] = None
            definition = self._definition(id)
            if name := value(definition, "numStyleLink"):  # a list style has the real one
                definition = self._definition(self.styles.paragraph(name).paragraph.get("numId"))
            if definition is not None:
                counts = self.counts.setdefault(definition, {})
                self.lists[id] = NumberedList(self.nodes[id], definition, counts)
        return self.lists[id]

    def _definition(self, id: str | None) -> Element | None:
        return self.definitions.get(value(self.nodes.get(id), "abstractNumId"))

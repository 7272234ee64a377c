"""Count automatically numbered paragraphs, and give each the label that Word shows.

A paragraph names a list (`w:num`), which names a definition of nine levels (`w:abstractNum`) and
may override some. Lists with one definition share their counts, unless one of them restarts.
"""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from doc2dict.lexicon.markers import TICK_BOXES
from doc2dict.lexicon.numerals import numeral
from doc2dict.readers.ooxml.package import FilePart, integer, is_on, value
from doc2dict.readers.ooxml.tree import Element
from doc2dict.readers.word.styles import Properties, Styles, read_properties

LEVELS = 9
LONGEST_PATTERN = 255  # characters
COUNTING_FIELD = re.compile(r"\s*(?:(AUTONUM)|LISTNUM\b(?:.*?\\l\s*([1-9]))?)")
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
    depth = integer(node.get("w:ilvl"))
    formats = [
        found.get("w:val") for found in node.findall(".//w:numFmt")
    ]  # the last is a fallback
    return ListLevel(
        depth,
        formats[-1] if formats else "decimal",
        value(node, "w:lvlText")[:LONGEST_PATTERN],
        integer(value(node, "w:start")),
        min(depth, integer(value(node, "w:lvlRestart"), depth)),
        is_on(node.find("w:isLgl")),
        value(node, "w:suff") != "nothing",
        value(node, "w:pStyle"),
        read_properties(node.find("w:pPr")),
        read_properties(node.find("w:rPr")),
    )


class NumberedList:
    """One `w:num`."""

    def __init__(self, node: Element, definition: Element, counts: dict[int, int]) -> None:
        self.counts = counts  # the last number at each level
        self.restarts: dict[int, int] = {}  # each holds for the list's first use of that level
        levels = map(read_level, [*definition.findall("w:lvl"), *node.findall(".//w:lvl")])
        self.levels = {level.depth: level for level in levels if 0 <= level.depth < LEVELS}
        for override in node.findall("w:lvlOverride"):
            depth, start = integer(override.get("w:ilvl")), value(override, "w:startOverride")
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


Item = tuple[NumberedList, ListLevel]


class NumberedLists:
    """A file's lists, each read when it is first used."""

    def __init__(self, document: FilePart, styles: Styles) -> None:
        self.document, self.styles = document, styles
        self.counts: dict[Element, dict[int, int]] = {}
        self.lists: dict[str, NumberedList | None] = {"0": None}  # 0 takes a style's numbering off
        self.autonumber = 0

    @cached_property
    def nodes(self) -> dict[tuple[str, str], Element]:
        """The lists and their definitions, by tag and id."""
        root = self.document.root_of_kind("numbering")
        return {(node.tag, node.get(node.tag + "Id")): node for node in root}

    def count_field(self, code: str, last_item: Item | None) -> str:
        """Number a clause within a paragraph. The file keeps no result for such a field."""
        field = COUNTING_FIELD.match(code)
        if field and field[1]:
            self.autonumber += 1
            return f"{self.autonumber}."
        if field is None or last_item is None:
            return ""
        found, outer = last_item
        level = found.levels.get(int(field[2]) - 1 if field[2] else outer.depth + 1)
        return found.next_label(level) if level else ""

    def get(self, id: str) -> NumberedList | None:
        if id not in self.lists:
            self.lists[id] = None
            definition = self._definition(id)
            if name := value(definition, "w:numStyleLink"):  # a list style has the real one
                definition = self._definition(
                    self.styles.paragraph(name).paragraph.get("numId", "")
                )
            if definition is not None:
                counts = self.counts.setdefault(definition, {})
                self.lists[id] = NumberedList(self.nodes["w:num", id], definition, counts)
        return self.lists[id]

    def _definition(self, id: str) -> Element | None:
        name = value(self.nodes.get(("w:num", id)), "w:abstractNumId")
        return self.nodes.get(("w:abstractNum", name))

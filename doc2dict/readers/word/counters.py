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
from doc2dict.readers.ooxml.package import FilePart, integer
from doc2dict.readers.ooxml.tree import Element, is_on, value
from doc2dict.readers.word.styles import Properties, Styles, read_properties

LEVELS = 9
LONGEST_PATTERN = 255  # characters
COUNTING_FIELD = re.compile(r"\s*(?:(AUTONUM)|LISTNUM\b(?:.*?\\l\s*([1-9]))?)")
PADDED = re.compile(r"0{1,8}1(?=,)")  # a custom format, such as "001, 002, 003, ..."
PLACEHOLDER = re.compile(r"%([1-9])")


class ListLevel(NamedTuple):
    depth: int  # from 0
    format: str  # Word's name for it, or the first number if that has leading zeros
    pattern: list[str]  # "Section %1.%2" is split into "Section ", "1", ".", "2" and ""
    start: int
    restarts_within: int  # it starts again after a paragraph at any of this many outer levels
    legal: bool  # it shows every outer level in digits
    spaced: bool  # from the text after it
    paragraph: Properties
    run: Properties


def read_level(node: Element, start: int | None) -> ListLevel:
    depth = integer(node.get("w:ilvl"))
    format = value(node.at("mc:AlternateContent/mc:Fallback") or node, "w:numFmt", "decimal")
    own = node.at("mc:AlternateContent/mc:Choice/w:numFmt") or node.find("w:numFmt")
    if own is not None and (padded := PADDED.match(own.get("w:format"))):
        format = padded[0]
    pattern = value(node, "w:lvlText")[:LONGEST_PATTERN]
    return ListLevel(
        depth,
        format,
        [_bullet(pattern)] if format == "bullet" else PLACEHOLDER.split(pattern),
        integer(value(node, "w:start")) if start is None else start,
        min(depth, integer(value(node, "w:lvlRestart"), depth)),
        is_on(node.find("w:isLgl")),
        value(node, "w:suff") != "nothing",
        read_properties(node.find("w:pPr")),
        read_properties(node.find("w:rPr")),
    )


def _bullet(sign: str) -> str:
    return sign if sign in list(TICK_BOXES) else "•" * bool(sign.strip())  # a box says something


class NumberedList:
    """One `w:num`. Each of its levels is read when it is first used, as most never are."""

    def __init__(self, node: Element, definition: Element, counts: dict[int, int]) -> None:
        self.counts = counts  # by depth
        self.nodes = [definition]  # in which levels are defined; the last one counts
        self.levels: dict[int, ListLevel | None] = {}
        self.starts: dict[int, int] = {}
        for override in node:
            if override.tag == "w:lvlOverride":
                self.nodes.append(override)
                if start := value(override, "w:startOverride"):
                    self.starts[integer(override.get("w:ilvl"))] = integer(start)
        self.restarts = dict(self.starts)  # each holds for the list's first use of that level

    def at(self, depth: int) -> ListLevel | None:
        if depth not in self.levels and 0 <= depth < LEVELS:
            found = (own.with_attribute("w:lvl", "w:ilvl", str(depth)) for own in self.nodes[::-1])
            node = next(filter(None, found), None)
            self.levels[depth] = read_level(node, self.starts.get(depth)) if node else None
        return self.levels.get(depth)

    def level(self, depth: str | None, style: str) -> ListLevel | None:
        """Return the level that a paragraph names, or else the one that names its style."""
        if depth is not None:
            return self.at(integer(depth))
        links = [link for own in self.nodes for link in own.findall("w:lvl/w:pStyle")]
        levels = [link.at("..") for link in links if link.get("w:val") == style]
        return self.at(integer(levels[0].get("w:ilvl")) if levels and levels[0] else 0)

    def next_label(self, level: ListLevel) -> str:
        """Count a paragraph at this level."""
        counts, depth = self.counts, level.depth
        counts[depth] = self.restarts.pop(depth, counts.get(depth, level.start - 1) + 1)
        for other in range(depth):
            if other not in counts and (skipped := self.at(other)):
                counts[other] = skipped.start  # a level that was skipped is used up
        for other in tuple(counts):
            if other > depth and (inner := self.at(other)) and depth < inner.restarts_within:
                del counts[other]
        label = level.pattern[0]
        for at in range(1, len(level.pattern), 2):
            label += self._number(int(level.pattern[at]) - 1, level) + level.pattern[at + 1]
        return label

    def _number(self, depth: int, within: ListLevel) -> str:
        level = self.at(depth) if depth <= within.depth else None
        if level is None:
            return ""
        if level.format.isdigit():
            return str(self.counts[depth]).zfill(len(level.format))
        in_digits = within.legal and level.format not in ("decimalZero", "none")
        return numeral(self.counts[depth], "decimal" if in_digits else level.format)


Item = tuple[NumberedList, ListLevel]


class NumberedLists:
    """A file's lists, each read when it is first used."""

    def __init__(self, document: FilePart, styles: Styles) -> None:
        self.document, self.styles = document, styles
        self.counts: dict[str, dict[int, int]] = {}  # by definition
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
        level = found.at(int(field[2]) - 1 if field[2] else outer.depth + 1)
        return found.next_label(level) if level else ""

    def get(self, id: str) -> NumberedList | None:
        if id not in self.lists:
            self.lists[id] = None
            node, definition = self._nodes(id)
            if name := value(definition, "w:numStyleLink"):  # a list style has the real one
                _, definition = self._nodes(self.styles.paragraph(name).paragraph.get("numId", ""))
            if node is not None and definition is not None:
                counts = self.counts.setdefault(definition.get("w:abstractNumId"), {})
                self.lists[id] = NumberedList(node, definition, counts)
        return self.lists[id]

    def _nodes(self, id: str) -> tuple[Element | None, Element | None]:
        """Return a list and its definition."""
        node = self.nodes.get(("w:num", id))
        return node, self.nodes.get(("w:abstractNum", value(node, "w:abstractNumId")))

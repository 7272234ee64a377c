"""One document on its way through the passes."""

from __future__ import annotations

from doc2dict.mappings import Mapping
from doc2dict.model.lines import Line, Notice, Reading
from doc2dict.structure.contents import Contents
from doc2dict.structure.listed.locating import Row
from doc2dict.structure.records import Heading
from doc2dict.structure.typography import Typography


class Draft:
    """What the passes have found out so far."""

    def __init__(self, reading: Reading, mapping: Mapping) -> None:
        self.reading = reading
        self.mapping = mapping
        self.typography = Typography(reading.lines, reading.traits)
        self.contents = Contents(False)
        self.warnings: list[Notice] = []
        self.body: list[Line] = []  # the lines that a title's `index` counts
        self.titles: list[Heading] = []  # every possible one
        self.lists: list[list[Row]] = []  # the contents lists that the text bears out
        self.headings: list[Heading] = []

"""Read the Inline XBRL that the HTML reader saved with each cell."""

from __future__ import annotations

import re
from datetime import date
from functools import lru_cache
from html import unescape
from typing import Any, NamedTuple

from doc2dict.lexicon.dates import months_between
from doc2dict.model.cells import Cell
from doc2dict.model.tagging import Tagging

LONGEST_FIGURE = 24  # characters: a longer cell is a label, and its numbers are part of its words
LARGEST_SCALE = 15
ATTRIBUTE = re.compile(r"""\s(name|context|unit|scale|format)(?:[rR]ef)?\s*=\s*["']([^"']*)""")
ELEMENT = re.compile(r"<[^>]*>")
DEFINITION = re.compile(r"""<(?:[\w.-]+:)?(?:context|unit)\s[^>]*?\bid=["']([^"']*)""")
DATE = re.compile(r"(?:Date|instant)>\s*(\d{4}-\d\d-\d\d)")
MEMBER = re.compile(r"""dimension=["']([^"']*)["'][^>]*>\s*(?:<[^/>]*>)?([^<]*)""")
MEASURE = re.compile(r"measure[^>]*>\s*(?:[\w.-]+:)?(\w+)")
CODE = re.compile("[A-Z]{3}")
DIGITS = re.compile(r"\.?\d(?:[\d.,'’ ]*\d)?")
# The formats with a decimal comma, in each version of the Transformation Registry.
DECIMAL_COMMA = re.compile(r"comma-?decimal|num(?:dot|space)?comma$")
Dimensions = tuple[tuple[str, str], ...]


class Tag(NamedTuple):
    concept: str
    scale: int  # a power of ten; 0 for a percentage, which keeps its printed number
    unit: str | None
    end: date | None
    months: int | None
    dimensions: Dimensions
    decimal: str = "."  # the decimal mark of its printed number

    def to_dict(self) -> dict[str, Any]:
        """Its fields as a saved document has them, without those that are unknown."""
        fields = self._asdict() | {"end": self.end and self.end.isoformat()}
        fields["dimensions"] = dict(self.dimensions) or None
        fields["decimal"] = None if self.decimal == "." else self.decimal
        return {name: value for name, value in fields.items() if value is not None}


class Definitions:
    """The contexts and units of one document, each read when it is first asked for."""

    def __init__(self, header: bytes) -> None:
        pieces = DEFINITION.split(header.decode(errors="ignore"))
        self.markup = dict(zip(pieces[1::2], pieces[2::2], strict=True))
        self.contexts: dict[str, tuple[date | None, int | None, Dimensions]] = {}
        self.units: dict[str, str | None] = {}

    def tag(self, attributes: dict[str, str]) -> Tag:
        context, unit = attributes.get("context", ""), attributes.get("unit", "")
        if context not in self.contexts:
            self.contexts[context] = _context(self.markup.get(context, ""))
        if unit not in self.units:
            self.units[unit] = _unit(self.markup.get(unit, "").partition("unit>")[0])
        scale, name = _scale(attributes.get("scale", "0")), self.units[unit]
        if name == "pure":
            scale, name = (0, "%") if scale == -2 else (max(scale, 0), None)
        decimal = "," if DECIMAL_COMMA.search(attributes.get("format", "")) else "."
        return Tag(attributes.get("name", ""), scale, name, *self.contexts[context], decimal)


@lru_cache(maxsize=64)
def _scale(text: str) -> int:
    return int(text) if re.fullmatch(r"-?\d\d?", text) and abs(int(text)) <= LARGEST_SCALE else 0


def _context(markup: str) -> tuple[date | None, int | None, Dimensions]:
    axes = {axis: member.strip() for axis, member in MEMBER.findall(markup)}
    members = tuple(sorted(axes.items()))
    try:
        days = [date.fromisoformat(day) for day in DATE.findall(markup)]
    except ValueError:
        days = []
    if not days:
        return None, None, members
    months = months_between(days[0], days[-1])
    return days[-1], months if months > 0 or len(days) == 1 else None, members


def _unit(markup: str) -> str | None:
    names = [name if CODE.fullmatch(name) else name.lower() for name in MEASURE.findall(markup)]
    if len(names) == 2 and names[0].isupper() and names[1] == "shares":
        return f"{names[0]}/share"
    is_known = len(names) == 1 and (names[0].isupper() or names[0] in ("shares", "pure"))
    return names[0] if is_known else None


def tags_of(row: list[Cell]) -> dict[int, Tag]:
    """Return the tag of each column of a row whose figure has one."""
    tags = {}
    taken: set[int] = set()  # a positioned box may have held the figures of several cells
    for cell in row:
        source: Any = cell.tags
        if isinstance(source, Tag):  # the document was loaded
            tags[cell.first] = source
        elif source is not None and (cell.kind != "text" or len(cell.text) < LONGEST_FIGURE):
            tagging: Tagging = source[0]
            tagging.definitions = tagging.definitions or Definitions(tagging.header)
            last = min(source[2], len(tagging.numbers) - 1)
            for index in [one for one in range(source[1], last + 1) if one not in taken]:
                markup = tagging.numbers[index].decode(errors="ignore")
                start_tag, _, text = markup.partition(">")
                if _is_figure_of(unescape(ELEMENT.sub("", text)), cell):
                    taken.add(index)
                    tag = tagging.definitions.tag(dict(ATTRIBUTE.findall(start_tag)))
                    if tag.end is not None:  # without its context, the page is the better guide
                        tags[cell.first] = tag
                    break
    return tags


def _is_figure_of(text: str, cell: Cell) -> bool:
    """Whether tagged text is a cell's figure, and not a number within its words."""
    text = " ".join(text.split())
    if cell.text.strip("$()% ") == text:
        return bool(text)
    figure = DIGITS.search(" ".join(cell.text.split()))
    if figure is None or not cell.first:
        return False
    return text in (figure[0], figure[0].partition(" ")[0])

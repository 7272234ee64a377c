"""Read the Inline XBRL that the HTML reader put by, and match it with a row's cells."""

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
ATTRIBUTE = re.compile(r"""\s(name|contextRef|unitRef|scale)\s*=\s*["']([^"']*)""")
ELEMENT = re.compile(r"<[^>]*>")
DEFINITION = re.compile(r""":(?:context|unit)\s[^>]*?id=["']([^"']*)""")
DATE = re.compile(r"(?:Date|instant)>\s*(\d{4}-\d\d-\d\d)")
MEMBER = re.compile(r"""dimension=["']([^"']*)["'][^>]*>\s*(?:<[^/>]*>)?([^<]*)""")
MEASURE = re.compile(r"measure[^>]*>\s*(?:([\w-]+):)?(\w+)")
DIGITS = re.compile(r"\.?\d(?:[\d.,' ]*\d)?")
Dimensions = tuple[tuple[str, str], ...]


class Tag(NamedTuple):
    concept: str
    scale: int  # a power of ten; 0 for a percentage, which keeps its printed number
    unit: str | None
    end: date | None
    months: int | None
    dimensions: Dimensions

    def to_dict(self) -> dict[str, Any]:
        """Its fields as a saved document has them, without those that are unknown."""
        fields = self._asdict() | {"end": self.end and self.end.isoformat()}
        fields["dimensions"] = dict(self.dimensions) or None
        return {name: value for name, value in fields.items() if value is not None}


class Definitions:
    """The contexts and units of one document, each read when it is first asked for."""

    def __init__(self, header: bytes) -> None:
        pieces = DEFINITION.split(header.decode(errors="ignore"))
        self.markup = dict(zip(pieces[1::2], pieces[2::2], strict=True))
        self.contexts: dict[str, tuple[date | None, int | None, Dimensions]] = {}
        self.units: dict[str, str | None] = {}

    def tag(self, attributes: dict[str, str]) -> Tag:
        context, unit = attributes.get("contextRef", ""), attributes.get("unitRef", "")
        if context not in self.contexts:
            self.contexts[context] = _context(self.markup.get(context, ""))
        if unit not in self.units:
            self.units[unit] = _unit(self.markup.get(unit, "").partition("unit>")[0])
        scale, name = _scale(attributes.get("scale", "0")), self.units[unit]
        if name == "pure":
            scale, name = (0, "%") if scale == -2 else (max(scale, 0), None)
        return Tag(attributes.get("name", ""), scale, name, *self.contexts[context])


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
    names = [
        name if prefix == "iso4217" else name.lower() for prefix, name in MEASURE.findall(markup)
    ]
    if len(names) == 2 and names[0].isupper() and names[1] == "shares":
        return f"{names[0]}/share"
    is_known = len(names) == 1 and (names[0].isupper() or names[0] in ("shares", "pure"))
    return names[0] if is_known else None


def tags_of(row: list[Cell]) -> dict[int, Tag]:
    """Return the tag of each column of a row that has one."""
    source: Any = next((cell.tags for cell in row if cell.tags is not None), None)
    if source is None:
        return {}
    if isinstance(source, Tag):  # the document was loaded
        return {cell.first: cell.tags for cell in row if isinstance(cell.tags, Tag)}
    tagging: Tagging = source[0]
    number: int = source[1]
    if not 0 <= number < len(tagging.rows):
        return {}
    if tagging.definitions is None:
        tagging.definitions = Definitions(tagging.header)
    tags = {}
    free = [cell for cell in row if cell.kind != "text" or len(cell.text) < LONGEST_FIGURE]
    for element in tagging.rows[number]:
        markup = element.decode(errors="ignore")
        start_tag, _, text = markup.partition(">")
        if "<" in text or "&" in text:
            text = unescape(ELEMENT.sub("", text))
        text = text.strip()
        for at, cell in enumerate(free):
            if text in cell.text and _is_all_of(text, cell):
                tag = tagging.definitions.tag(dict(ATTRIBUTE.findall(start_tag)))
                if tag.end is not None:  # without its context, the page is the better guide
                    tags[cell.first] = tag
                del free[at]
                break
    return tags


def _is_all_of(text: str, cell: Cell) -> bool:
    """Whether tagged text is a cell's figure, and not a part of another one."""
    if cell.text.strip("$()%") == text:
        return True
    figure = DIGITS.search(cell.text)
    if figure is None or not cell.first:
        return False
    return text in (figure[0], figure[0].partition(" ")[0])

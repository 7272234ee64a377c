"""A checked mapping, as structure uses it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

Settings = dict[str, Any]
Patterns = dict[str, re.Pattern[str]]


class Options(NamedTuple):
    """Which steps of structure run."""

    find_furniture: bool = True
    join_paragraphs: bool = True
    join_tables: bool = True
    attach_captions: bool = True
    styled_headings: bool = True


class StyleTest(NamedTuple):
    """What a line must look like. None accepts anything."""

    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    caps: bool | None = None
    align: str | None = None
    color: int | None = None
    min_size: float | None = None
    max_size: float | None = None


class Rule(NamedTuple):
    """One kind of heading or furniture. docs/mappings.md explains each field."""

    name: str
    level: int
    pattern: re.Pattern[str]
    style: StyleTest | None = None
    numerals: str = ""
    sequence: str = "restarting"
    scope: str = "all"
    caption: str = "optional"


class Correction(NamedTuple):
    """A change to one line. docs/mappings.md explains each field."""

    title: str
    page: int | None = None
    occurrence: int = 1
    level: int | None = None
    name: str = ""
    heading: bool = True
    content: bool = False


class Mapping(NamedTuple):
    name: str | None
    rules: tuple[Rule, ...] = ()
    furniture: tuple[Rule, ...] = ()
    captions: Patterns = {}  # noqa: RUF012  # never changed
    expected: tuple[str, ...] = ()
    cover: bool = False
    options: Options = Options()
    # The vocabulary of a financial report: see financial-report.toml.
    titles: Patterns = {}  # noqa: RUF012
    statements: Patterns = {}  # noqa: RUF012
    phrases: Patterns = {}  # noqa: RUF012
    holds: dict[str, list[str]] = {}  # noqa: RUF012  # the items that hold each kind of content
    # The parts that have an item of each name, where the captions tell them apart.
    parts: dict[str, list[str]] = {}  # noqa: RUF012
    # Set when the mapping extends "auto": its settings wait for the form to be recognised.
    pending: Settings | None = None
    corrections: tuple[Correction, ...] = ()
    written: Settings = {}  # noqa: RUF012  # settings that give this mapping

    def has_caption(self, standardized_title: str, caption: str) -> bool:
        """Tell whether a caption is the one that this kind of document gives that title."""
        pattern = self.captions.get(standardized_title)
        return pattern is not None and pattern.match(caption[:120]) is not None

    def is_titled(self, kind: str, letters: str) -> bool:
        """Tell whether a title, given as its letters and digits, is of this kind."""
        return kind in self.titles and self.titles[kind].match(letters) is not None

    def says(self, phrase: str, text: str) -> bool:
        pattern = self.phrases.get(phrase)
        if pattern is not None and (quick := _for_lower_case(pattern)):
            pattern, text = quick, text.lower()
        return pattern is not None and pattern.search(text) is not None

    def name_of(self, part: str, item: str) -> str:
        """Return what tells an item from all others: "item7", but "parti/item2" in a 10-Q."""
        return f"{part}/{item}" if part and item in self.parts else item

    def holders(self, content: str) -> list[str]:
        """Return the names of the items that hold a kind of content."""
        return [self.name_of(*name.rpartition("/")[::2]) for name in self.holds.get(content, [])]


@lru_cache(maxsize=64)
def _for_lower_case(pattern: re.Pattern[str]) -> re.Pattern[str] | None:
    """A search that need not ignore case is several times quicker."""
    is_lower = pattern.pattern.islower() and "-i" not in pattern.pattern
    return re.compile(pattern.pattern, pattern.flags & ~re.IGNORECASE) if is_lower else None

"""A filing's Inline XBRL as its reader saves it, unread until someone asks for facts."""

from __future__ import annotations

from typing import Any


class Tagging:
    """One document's tags. A cell's `tags` are this, and its first and last number."""

    __slots__ = ("header", "numbers", "cover", "definitions")

    def __init__(self) -> None:
        self.header = b""  # what <ix:header> holds: contexts, units and hidden facts
        self.numbers: list[bytes] = []  # the start tag and the text of each
        self.cover: list[bytes] = []  # the start of each element that describes the filing
        self.definitions: Any = None  # the header, once `facts` has read it

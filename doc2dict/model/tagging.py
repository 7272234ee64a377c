"""A filing's Inline XBRL, as its reader puts it by: unread until someone asks for facts."""

from __future__ import annotations

from typing import Any


class Tagging:
    """The markup of one document's tags. A cell's `tags` are this and the number of its row."""

    __slots__ = ("header", "rows", "cover", "definitions")

    def __init__(self) -> None:
        self.header = b""  # what <ix:header> holds: contexts, units and hidden facts
        self.rows: list[list[bytes]] = []  # each number of a table's row: its start tag and text
        self.cover: list[bytes] = []  # the start of each element that describes the filing
        self.definitions: Any = None  # the header, once `facts` has read it

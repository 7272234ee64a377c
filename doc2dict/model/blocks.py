# cython: auto_pickle=True
"""What structure returns and writers take: a document as a flat list of blocks."""

from __future__ import annotations

from typing import Any

import cython

from doc2dict.model.cells import Grid
from doc2dict.model.lines import Image, Notice, Origin
from doc2dict.model.runs import Box, Run
from doc2dict.weighing import Verdict


@cython.no_gc
@cython.cclass
class Block:
    """One node of the result. A heading's section is the blocks after it, up to index `end`."""

    def __init__(self, id: int, kind: str, text: str, page: int) -> None:
        self.id = id
        self.kind = kind  # "heading", "text", "textsmall", "table" or "image"
        self.text = text  # a heading's title; empty for a table or an image
        self.page = page
        self.last_page = page
        self.overleaf: tuple[int, ...] = ()  # its line's; see `page_breaks`
        self.depth = 0  # how many sections enclose it
        self.end = 0  # an index into the document's whole list of blocks
        self.section_class = ""
        self.standardized_title = ""
        self.aliases: tuple[str, ...] = ()  # "Items 1 and 2" is also "item2"
        self.table: Grid | None = None
        self.image: Image | None = None
        self.runs: list[Run] | None = None  # their texts join to `text`
        self.list_level = 0
        self.box: Box | None = None
        self.anchor = ""
        self.rule = ""  # why it is of this kind
        self.level_rule = ""  # why a heading is at this depth
        self.run_in = False  # it is a heading that opens its paragraph
        self.hint = ""  # its line's
        self.printed_page = ""  # the number that its page shows, where that is not `page`
        self.offsets: tuple[int, int] | None = None  # its place in the input's bytes
        self.confidence = 1.0  # of its least certain word, where OCR read it
        self.verdict: Verdict | None = None  # how it fared, if it was weighed as a candidate

    @property
    def page_breaks(self) -> list[int]:
        """Where each later page starts: an offset in the text, or the index of a table's row."""
        size = len(self.text) if self.table is None else len(self.table.data)
        return [max(size - rest, 0) for rest in self.overleaf[: self.last_page - self.page]]


class Tree:
    """A document's blocks, with what is known of the whole."""

    def __init__(self, format: str, mapping: str | None, pages: int) -> None:
        self.format = format
        self.mapping = mapping  # the name of the mapping that was used
        self.pages = pages
        self.warnings: list[Notice] = []
        self.metadata: dict[str, Any] = {}  # what the document says of itself, such as its "title"
        self.blocks: list[Block] = []
        self.furniture: list[Block] = []
        self.data = b""  # the input, and its documents, where the blocks have `offsets` in it
        self.origins: list[Origin] = []
        self.reader: Any = None  # of its facts, once some are asked for

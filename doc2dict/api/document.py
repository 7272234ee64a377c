"""What `parse` returns: a document, and its sections as views of its blocks.

Each writer is imported by the method that uses it, which keeps a cold start short.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from doc2dict.api import query
from doc2dict.api.query import Name
from doc2dict.api.table import Table
from doc2dict.errors import OptionError
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.lines import Notice
from doc2dict.system.collector import pauses_collector
from doc2dict.version import VERSION
from doc2dict.writers import DEFAULT_CHUNK_SIZE, nested

if TYPE_CHECKING:
    from doc2dict.api.outline import Entry
    from doc2dict.api.search import Hit
    from doc2dict.facts.fact import Facts
    from doc2dict.writers.chunks import Chunk


class _Part:
    """What a document and a section share: stretches of blocks to search and to write."""

    def __init__(self, tree: Tree, detail: bool, stretches: list[range], own: int) -> None:
        self.tree = tree
        self.detail = detail
        self._stretches = stretches  # an item has one more for each section that it points to
        self._own = own  # how many blocks its own heading takes

    def _indexes(self) -> Iterator[int]:
        return chain.from_iterable(self._stretches)

    def _contents(self) -> Iterator[int]:
        return islice(self._indexes(), self._own, None)

    def _pieces(self) -> list[list[Block]]:
        return [self.tree.blocks[stretch.start : stretch.stop] for stretch in self._stretches]

    @property
    def blocks(self) -> list[Block]:
        """Every node in reading order. A section's heading comes first."""
        return list(chain.from_iterable(self._pieces()))

    @property
    def text(self) -> str:
        """The content as plain text, including headings and tables."""
        from doc2dict.writers.text import to_text

        return to_text(self.blocks)

    @property
    def pages(self) -> list[int]:
        """The numbers of the pages that the content is on."""
        from doc2dict.writers.chunks import pages_of

        return pages_of(self.blocks)

    @property
    def sections(self) -> list[Section]:
        """The direct subsections."""
        headings = query.find_sections(self.tree.blocks, self._contents(), ())
        return self._sections(query.outermost(self.tree.blocks, headings))

    @property
    def tables(self) -> list[Table]:
        """All tables, including those in subsections."""
        return [Table(block, self.tree) for block in self.blocks if block.table is not None]

    def find(
        self, *path: Name, regex: Name | None = None, section_class: str | None = None
    ) -> Section | None:
        """The first match of `find_all`, or None. An SEC item includes sections it refers to."""
        blocks = self.tree.blocks
        found = self._find(path, regex, section_class)
        if not found or not path or regex is not None or section_class is not None:
            return Section(self.tree, self.detail, found[0]) if found else None
        first, name = found[0], path[-1]
        # An item's label leads, even where what it points to is printed before it.
        labels = (index for index in found if not query.is_piece(blocks[index], name))
        label = next(labels, first)
        if label != first and first in query.pieces_of(blocks, label, name):
            first = label
        return Section(self.tree, self.detail, first, query.pieces_of(blocks, first, name))

    def find_all(
        self, *path: Name, regex: Name | None = None, section_class: str | None = None
    ) -> list[Section]:
        """The sections at any depth that match every argument, in reading order.

        Each name in `path` is a standardized title, a title or a compiled pattern, and is looked up
        inside the previous one: `find_all("partii", "item1")`. `regex` is searched for in titles
        and standardized titles, ignoring case.
        """
        return self._sections(self._find(path, regex, section_class))

    def _find(self, path: Sequence[Name], regex: Name | None, kind: str | None) -> list[int]:
        blocks = self.tree.blocks
        found = query.find_sections(blocks, self._contents(), path, regex, kind)
        if len(path) == 1 and regex is None and kind is None:
            return query.with_pieces(blocks, found, path[0])
        return found

    def find_table(
        self, caption: Name | None = None, *, containing: Name | None = None
    ) -> Table | None:
        """The first table that `find_tables` gives, or None."""
        found = self.find_tables(caption, containing=containing)
        return found[0] if found else None

    def find_tables(
        self, caption: Name | None = None, *, containing: Name | None = None
    ) -> list[Table]:
        """The tables whose caption matches `caption` and that have `containing` in a cell."""
        blocks = self.tree.blocks
        found = query.find_tables(blocks, self._indexes(), caption, containing)
        return [Table(blocks[index], self.tree) for index in found]

    def section(self, id: int) -> Section | None:
        """The section with this id or, given the id of a paragraph or table, the one it is in."""
        blocks = self.tree.blocks
        index = bisect_left(blocks, id, key=attrgetter("id"))
        if not any(index in stretch for stretch in self._stretches) or blocks[index].id != id:
            return None
        holders = [index] if blocks[index].kind == "heading" else query.enclosing(blocks, index)
        return Section(self.tree, self.detail, holders[-1]) if holders else None

    def outline(self, depth: int | None = None) -> list[Entry]:
        """The headings in order, down to `depth` levels, each with its id, pages and size."""
        from doc2dict.api.outline import outline

        return [entry for own in self._stretches for entry in outline(self.tree.blocks, own, depth)]

    def search(self, query: str, limit: int = 10) -> list[Hit]:
        """The passages and table rows that best match `query`. Quote a phrase to require it."""
        from doc2dict.api.search import search

        return search(self.tree, self._stretches, query, limit)

    @pauses_collector
    def facts(self) -> Facts:
        """Each number in the tables, with its value, unit, period, row labels and headers."""
        from doc2dict.facts.reading import facts_of

        return facts_of(self.tree, [block for block in self.blocks if block.table is not None])

    def statement(self, kind: str) -> Table | None:
        """A primary financial statement as one table, joined across pages, or None.

        `kind` is "balance", "income", "comprehensive_income", "cash_flow" or "equity".
        """
        from doc2dict.facts.reading import reader_of

        block = reader_of(self.tree).statement(kind, list(self._indexes()))
        return None if block is None else Table(block, self.tree)

    def to_markdown(self, page_markers: bool = False) -> str:
        """The content as Markdown. `page_markers` adds `<!-- page 3 -->` where page 3 starts."""
        from doc2dict.writers.markdown import to_markdown

        return "\n".join([to_markdown(blocks, page_markers) for blocks in self._pieces()])

    def chunks(
        self,
        max_size: int = DEFAULT_CHUNK_SIZE,
        length: Callable[[str], int] = len,
        *,
        markdown: bool = False,
        overlap: int = 0,
        page_markers: bool = False,
    ) -> list[Chunk]:
        """Split the text at section boundaries, so that `length(chunk["text"]) <= max_size`.

        A chunk that continues a section's text repeats up to `overlap` of the previous chunk.
        `page_markers` adds `<!-- page N -->` at the start of each chunk and at each page break.
        """
        from doc2dict.writers.chunks import add_boxes, to_chunks

        chunks = [
            chunk
            for stretch, blocks in zip(self._stretches, self._pieces(), strict=True)
            for chunk in to_chunks(
                blocks,
                self._above(stretch.start),
                max_size,
                length,
                markdown,
                overlap,
                page_markers,
            )
        ]
        if self.detail:
            add_boxes(chunks, self.blocks)
        return chunks

    def _above(self, start: int) -> list[Block]:
        blocks = self.tree.blocks
        return [blocks[index] for index in query.enclosing(blocks, start)] if blocks else []

    def _sections(self, indexes: list[int]) -> list[Section]:
        return [Section(self.tree, self.detail, index) for index in indexes]


class Section(_Part):
    """A heading and everything under it, followed by any sections it refers to (`pieces`)."""

    def __init__(self, tree: Tree, detail: bool, index: int, pieces: Sequence[int] = ()) -> None:
        self.block = tree.blocks[index]
        stretches = [range(start, tree.blocks[start].end) for start in (index, *pieces)]
        super().__init__(tree, detail, stretches, 1)

    @property
    def id(self) -> int:
        return self.block.id

    @property
    def title(self) -> str:
        return self.block.text

    @property
    def standardized_title(self) -> str:
        """The name that a mapping gave the section, such as "item1a", or else ""."""
        return self.block.standardized_title

    @property
    def section_class(self) -> str:
        return self.block.section_class

    @property
    def path(self) -> list[str]:
        """The titles from the outermost section down to its own."""
        return [block.text for block in (*self._above(self._stretches[0].start), self.block)]

    @property
    def offsets(self) -> tuple[int, int] | None:
        """The section's start and end, as byte offsets in HTML or text input. Needs `detail`."""
        return _offsets_of(self._pieces()[0])

    @property
    def markup(self) -> str:
        """The section's original HTML or text. Needs `detail`."""
        if not self.tree.origins:
            raise OptionError("markup needs the original HTML or text, parsed with detail=True")
        pieces = []
        for start, end in filter(None, map(_offsets_of, self._pieces())):
            origin = next(origin for origin in self.tree.origins if start <= origin.end)
            pieces.append(self.tree.data[start:end].decode(origin.encoding, "replace"))
        return "\n".join(pieces)

    def to_dict(self) -> dict[str, Any]:
        """The section's node in the output format. Sections it refers to end its `contents`."""
        own, *others = [nested.nest(blocks, self.detail) for blocks in self._pieces()]
        node: dict[str, Any] = own[self.id]
        for piece in others:
            node["contents"].update(piece)
        return node

    def to_json(self, indent: bool = False) -> str:
        return nested.to_json(self.to_dict(), indent)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Section) and other.block is self.block

    def __hash__(self) -> int:
        return hash(self.block)

    def __repr__(self) -> str:
        return f"<Section {self.title!r}, page {self.block.page}>"

    def _repr_html_(self) -> str:
        from doc2dict.writers.notebook import to_html

        return to_html(self.blocks)


def _offsets_of(blocks: list[Block]) -> tuple[int, int] | None:
    known = [block.offsets for block in blocks if block.offsets is not None]
    return (min(start for start, _ in known), max(end for _, end in known)) if known else None


class Document(_Part):
    """A parsed document. With `detail`, its dict also has styles, positions and rule names."""

    def __init__(self, tree: Tree, detail: bool = False, version: str = VERSION) -> None:
        super().__init__(tree, detail, [range(len(tree.blocks))], 0)
        self._version = version  # of the package that parsed it

    @property
    def metadata(self) -> dict[str, Any]:
        return nested.metadata_dict(self.tree, self._version)

    @property
    def warnings(self) -> list[Notice]:
        """Problems found in the input, such as a scanned page that was not read."""
        return list(self.tree.warnings)

    @property
    def furniture(self) -> list[dict[str, Any]]:
        """Text left out of the sections: page numbers, headers, footers and website menus."""
        return nested.furniture_dicts(self.tree.furniture, self.detail)

    @pauses_collector
    def financials(self) -> Facts:
        """Revenue, profit, assets and other standard figures: one fact per figure and period."""
        from doc2dict.facts.reading import financials_of

        return financials_of(self.tree)

    @pauses_collector
    def to_dict(self) -> dict[str, Any]:
        contents = nested.nest(self.tree.blocks, self.detail)
        return {"metadata": self.metadata, "document": contents, "furniture": self.furniture}

    def to_json(self, indent: bool = False) -> str:
        return nested.to_json(self.to_dict(), indent)

    def _summary(self) -> str:
        kind = " ".join(filter(None, [self.tree.format, self.tree.mapping]))
        counts = {
            "page": self.tree.pages,
            "section": len(self.find_all()),
            "table": len(self.tables),
        }
        return ", ".join([kind, *(f"{n} {noun}{'s' * (n != 1)}" for noun, n in counts.items())])

    def __repr__(self) -> str:
        return f"<Document {self._summary()}>"

    def _repr_html_(self) -> str:
        from doc2dict.writers.notebook import to_html

        return to_html(self.blocks, self._summary())

"""Cut blocks into chunks of a bounded size that follow the tree.

A section that fits is kept whole, and packed with its neighbours. One that does not fit gets
chunks of its own. Below that, cuts fall between paragraphs, then rows or sentences, then words.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TypedDict

from doc2dict.errors import OptionError
from doc2dict.model.blocks import Block
from doc2dict.writers.escaping import without_controls
from doc2dict.writers.text import INTRODUCTION_ID, block_text, table_lines

BETWEEN_BLOCKS = "\n\n"
# Each pattern's group is the gap at which text may be cut, from the best place to the worst.
# A full stop after a capital or a short capitalized word is taken for an abbreviation's.
_CUTS = (
    re.compile(r"(\n)"),
    re.compile(
        r"[.!?](?<![A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z][a-z]\.)[\"'”’)]{0,3}( +)(?=[^a-z])"
    ),
    re.compile(r"[。！？;；]( *)"),
    re.compile(r"(\s+)"),
)


class Chunk(TypedDict):
    text: str
    headings: list[str]  # the titles of the sections that enclose all of it, outermost first
    standardized_titles: list[str]  # of every section that it has a part of
    pages: list[int]
    ids: list[int]


class _Piece(NamedTuple):
    """Text that is never cut. It fits a chunk by itself, `header` included."""

    gap: str  # what stands between it and the piece before
    text: str
    block: int
    header: str = ""  # what must come first if it opens a chunk


def to_chunks(
    blocks: list[Block], above: Sequence[Block], max_size: int, length: Callable[[str], int]
) -> list[Chunk]:
    """`above` holds the headings that enclose all of `blocks`."""
    if max_size < 1:
        raise OptionError(f"max_size must be at least 1, not {max_size}")
    return _Chunker(blocks, above, max_size, length).run()


def pages_of(blocks: Sequence[Block]) -> list[int]:
    return sorted({page for block in blocks for page in range(block.page, block.last_page + 1)})


class _Chunker:
    def __init__(
        self,
        blocks: list[Block],
        above: Sequence[Block],
        max_size: int,
        length: Callable[[str], int],
    ) -> None:
        self.blocks = blocks
        self.max_size = max_size
        self.length = length
        self.overhead = length("")  # a tokenizer may add marks of its own to every text
        self.paths = _heading_paths(blocks, above)
        self.chunks: list[Chunk] = []
        self.pieces: list[_Piece] = []
        self.size = self.overhead

    def run(self) -> list[Chunk]:
        texts = [block_text(block) for block in self.blocks]
        sizes = [self.cost(BETWEEN_BLOCKS + text) if text else 0 for text in texts]
        totals = [0, *accumulate(sizes)]
        ends = _section_ends(self.blocks)
        gap = self.cost(BETWEEN_BLOCKS)
        cut_sections: list[int] = []  # the ends of the open sections that are too large
        for index, block in enumerate(self.blocks):
            while cut_sections and cut_sections[-1] == index:
                cut_sections.pop()
                self.flush()
            whole = totals[ends[index]] - totals[index] - gap
            fits_here = self.size + whole + (gap if self.pieces else 0) <= self.max_size
            if not fits_here and not self.has_only_headings_of(index):
                self.flush()
                fits_here = self.overhead + whole <= self.max_size
            if not fits_here and block.kind == "heading":
                cut_sections.append(ends[index])
            if not texts[index]:
                continue
            if fits_here:
                self.size += sizes[index] - (0 if self.pieces else gap)
                self.pieces.append(_Piece(BETWEEN_BLOCKS, texts[index], index))
            else:
                for piece in self.cut_block(index, texts[index]):
                    self.add(piece)
        self.flush()
        return self.chunks

    def cost(self, text: str) -> int:
        return self.length(text) - self.overhead

    def fits(self, text: str) -> bool:
        return self.length(text) <= self.max_size

    def has_only_headings_of(self, index: int) -> bool:
        """Whether the open chunk is just titles that lead to this block, and so should wait."""
        return all(self.blocks[piece.block] in self.paths[index] for piece in self.pieces)

    def cut_block(self, index: int, text: str) -> Iterator[_Piece]:
        grid = self.blocks[index].table
        if grid is None:
            yield from self.cut(_Piece(BETWEEN_BLOCKS, text, index), 0, force=True)
            return
        head, rows, notes = table_lines(grid)
        header = "".join(line + "\n" for line in head)
        # The header travels with the first row, so that it is never left at a chunk's end.
        first = _Piece(BETWEEN_BLOCKS, (header + "".join(rows[:1])).rstrip(), index)
        yield from self.cut(first, 0)
        roomy = self.length(header) * 2 <= self.max_size
        for row in rows[1:]:
            repeated = header if roomy or self.fits(header + row) else ""
            yield from self.cut(_Piece("\n", row, index, repeated), 0)
        for note in notes:
            yield from self.cut(_Piece("\n", note, index), 0)

    def cut(self, piece: _Piece, level: int, force: bool = False) -> Iterator[_Piece]:
        """Cut a piece at ever worse places until its parts fit, or with `force` into sentences."""
        if not (force and level < 2) and self.fits(piece.header + piece.text):
            yield piece
            return
        for gap, text in self.parts(piece, level):
            if text:
                yield from self.cut(_Piece(gap, text, piece.block, piece.header), level + 1, force)

    def parts(self, piece: _Piece, level: int) -> Iterator[tuple[str, str]]:
        gap, text, start = piece.gap, piece.text, 0
        if level < len(_CUTS):
            for match in _CUTS[level].finditer(text):
                if match.start(1) > start:
                    yield gap, text[start : match.start(1)]
                    gap = match[1]
                start = match.end()
        elif len(text) > 1:
            start = len(text) // 2
            yield gap, text[:start]
            gap = ""
        else:
            raise OptionError(f"max_size {self.max_size} is too small for a single character")
        yield gap, text[start:]

    def add(self, piece: _Piece) -> None:
        size = self.size + self.cost(piece.gap + piece.text)
        if not self.pieces or size > self.max_size:
            self.flush()
            size = self.length(piece.header + piece.text)
        self.pieces.append(piece)
        self.size = size

    def flush(self) -> None:
        if self.pieces:
            self.emit(self.pieces)
        self.pieces, self.size = [], self.overhead

    def emit(self, pieces: list[_Piece]) -> None:
        first = pieces[0]
        rest = [piece.gap + piece.text for piece in pieces[1:]]
        text = without_controls("".join([first.header, first.text, *rest]))
        if self.fits(text):
            indexes = dict.fromkeys([piece.block for piece in pieces])
            self.chunks.append(self.describe(text, list(indexes)))
        elif rest:  # the caller's measure of the whole is more than the sum of the parts
            self.emit(pieces[: len(pieces) // 2])
            self.emit(pieces[len(pieces) // 2 :])
        else:
            for part in list(self.cut(first._replace(text=without_controls(first.text)), 0)):
                self.emit([part])

    def describe(self, text: str, indexes: list[int]) -> Chunk:
        blocks = [self.blocks[index] for index in indexes]
        paths = [self.paths[index] for index in indexes]
        # Titles that only lead in to the chunk's first section do not widen its path.
        lead = 0
        while lead + 1 < len(blocks) and blocks[lead] in paths[lead + 1]:
            lead += 1
        common = [one for one, other in zip(paths[lead], paths[-1], strict=False) if one is other]
        names = [
            name
            for heading in (*paths[0], *blocks)
            for name in (heading.standardized_title, *heading.aliases)
            if name
        ]
        return Chunk(
            text=text,
            headings=[heading.text for heading in common if heading.id != INTRODUCTION_ID],
            standardized_titles=list(dict.fromkeys(names)),
            pages=pages_of(blocks),
            ids=[block.id for block in blocks],
        )


def _heading_paths(blocks: list[Block], above: Sequence[Block]) -> list[tuple[Block, ...]]:
    """For each block, the headings over it. A heading is the last of its own."""
    paths = []
    path = tuple(above)
    for block in blocks:
        while path and path[-1].depth >= block.depth:
            path = path[:-1]
        if block.kind == "heading":
            path = (*path, block)
        paths.append(path)
    return paths


def _section_ends(blocks: list[Block]) -> list[int]:
    """For each block, the index past it and all that it holds."""
    ends = list(range(1, len(blocks) + 1))
    for index in reversed(range(len(blocks))):
        while ends[index] < len(blocks) and blocks[ends[index]].depth > blocks[index].depth:
            ends[index] = ends[ends[index]]
    return ends

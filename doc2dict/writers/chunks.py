"""Cut blocks into chunks of a bounded size that follow the tree.

A section that fits is kept whole, and packed with its neighbours. One that does not fit gets
chunks of its own. Below that, cuts fall between paragraphs, then rows or sentences, then words.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple, NotRequired, TypedDict

from doc2dict.errors import OptionError
from doc2dict.lexicon.sentences import SENTENCE_BREAK
from doc2dict.model.blocks import Block
from doc2dict.model.runs import slice_runs
from doc2dict.writers import check_chunk_size
from doc2dict.writers.chunk_formats import ChunkFormat, Escape, Markdown
from doc2dict.writers.escaping import without_controls
from doc2dict.writers.markdown.dollars import has_formula
from doc2dict.writers.page_marks import marked_rows, marker, row_pages, turns
from doc2dict.writers.text import BETWEEN_BLOCKS, INTRODUCTION_ID, block_text

# Each pattern's group is the gap at which text may be cut, from the best place to the worst.
_CUTS = (
    re.compile(r"(\n)"),
    SENTENCE_BREAK,
    re.compile(r"[。！？;；]( *)"),
    re.compile(r"(\s+)"),
)
_STAND_INS = range(0xD800, 0xE000)  # for formulas: surrogates, which no text has


class NodeBox(TypedDict):
    page: int
    box: list[float]  # top, left, bottom, right


class Chunk(TypedDict):
    text: str
    headings: list[str]  # the titles of the sections that enclose all of it, outermost first
    standardized_titles: list[str]  # of every section that it has a part of
    pages: list[int]
    ids: list[int]
    boxes: NotRequired[list[NodeBox]]  # with detail: where its nodes start


class _Piece(NamedTuple):
    """Text that is never cut. It fits a chunk by itself, `header` included."""

    gap: str  # what stands between it and the piece before
    text: str
    block: int
    header: str = ""  # what must come first if it opens a chunk
    whole: bool = False  # it is all of its block
    page: int = 0  # on which it starts, if its block runs over several and is known to turn there
    breaks: tuple[int, ...] = ()  # the offsets in its text at which later pages start


def to_chunks(
    blocks: list[Block],
    above: Sequence[Block],
    max_size: int,
    length: Callable[[str], int],
    markdown: bool = False,
    overlap: int = 0,
    page_markers: bool = False,
) -> list[Chunk]:
    """`above` holds the headings that enclose all of `blocks`."""
    check_chunk_size(max_size, overlap)
    format = (Markdown if markdown else ChunkFormat)(page_markers)
    return _Chunker(blocks, above, max_size, length, format, overlap).run()


def add_boxes(chunks: list[Chunk], blocks: list[Block]) -> None:
    places = {
        block.id: NodeBox(page=block.page, box=[round(edge, 2) for edge in block.box])
        for block in blocks
        if block.box is not None
    }
    for chunk in chunks:
        chunk["boxes"] = [places[id] for id in chunk["ids"] if id in places]


def pages_of(blocks: Sequence[Block]) -> list[int]:
    return sorted({page for block in blocks for page in range(block.page, block.last_page + 1)})


class _Chunker:
    def __init__(
        self,
        blocks: list[Block],
        above: Sequence[Block],
        max_size: int,
        length: Callable[[str], int],
        format: ChunkFormat,
        overlap: int,
    ) -> None:
        self.blocks = blocks
        self.max_size = max_size - overlap  # for a chunk's own text
        self.format = format
        self.overlap = overlap
        self.previous: list[_Piece] = []  # of the last chunk
        self.length = length
        self.overhead = length("")  # a tokenizer may add marks of its own to every text
        if format.page_markers:  # each chunk opens with one
            last = max([block.last_page for block in blocks], default=1)
            self.max_size -= self.cost(marker(last) + BETWEEN_BLOCKS)
        self.paths = _heading_paths(blocks, above)
        self.chunks: list[Chunk] = []
        self.pieces: list[_Piece] = []
        self.size = self.overhead

    def run(self) -> list[Chunk]:
        parts = self.format.written(self.blocks)
        texts = [text for _, text in parts]
        sizes = [self.cost(gap.rjust(2, "\n") + text) if text else 0 for gap, text in parts]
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
                self.pieces.append(_Piece(*parts[index], index, whole=True))
            else:
                for piece in self.cut_block(index, *parts[index]):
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

    def cut_block(self, index: int, gap: str, written: str = "") -> Iterator[_Piece]:
        block = self.blocks[index]
        grid = block.table
        if grid is None and written and not self.format.is_prose(block) and self.fits(written):
            yield _Piece(gap, written, index)
            return
        if grid is None:
            text, escape = self.shield_formulas(block)
            piece = _Piece(gap, text, index)
            if block.overleaf:
                starts = [len(self.shield_formulas(_head(block, at))[0]) for at in turns(block)]
                piece = piece._replace(page=block.page, breaks=tuple(starts))
            yield from self.cut(piece, 0, escape, self.format.is_prose(block))
            return
        head, rows, notes = self.format.table_lines(grid)
        header = "".join(line + "\n" for line in head)
        marked = marked_rows(block, rows) if self.format.page_markers else rows
        pages = row_pages(block) if block.overleaf else [0] * len(rows)
        # The header travels with the first row, so that it is never left at a chunk's end.
        first = _Piece(gap, (header + "".join(marked[:1])).rstrip(), index, page=sum(pages[:1]))
        yield from self.cut(first, 0)
        roomy = self.length(header) * 2 <= self.max_size
        for bare, row, page in zip(rows[1:], marked[1:], pages[1:], strict=True):
            repeated = header if roomy or self.fits(header + row) else ""
            gap = "\n"
            if row != bare and not self.fits(repeated + row):  # no cut may fall within a marker
                gap, row = BETWEEN_BLOCKS.join(["", marker(page), ""]), bare
            yield from self.cut(_Piece(gap, row, index, repeated, page=page), 0)
        for note in notes:
            yield from self.cut(_Piece("\n", note, index, page=block.last_page), 0)

    def shield_formulas(self, block: Block) -> tuple[str, Escape]:
        """Return a block's text with one character for each formula that fits a chunk.

        So no cut falls within one. The function that writes a part puts its formulas back.
        """
        escape = self.format.escape_for(block)
        if not has_formula(block.runs):
            return block_text(block), escape
        formulas: dict[int, str] = {}
        pieces: list[str] = []
        for run in block.runs or ():
            written = self.format.formula(run) if run.style.latex else ""
            if written and self.fits(written) and len(formulas) < len(_STAND_INS):
                pieces.append(chr(_STAND_INS[len(formulas)]) + " " * run.text.endswith(" "))
                formulas[_STAND_INS[len(formulas)]] = written
            else:
                pieces.append(run.text)
        return "".join(pieces), lambda text: escape(text).translate(formulas)

    def cut(
        self, piece: _Piece, level: int, escape: Escape = str, force: bool = False
    ) -> Iterator[_Piece]:
        """Cut a piece at ever worse places until its parts fit, or with `force` into sentences.

        Each part is escaped by itself, so that no cut turns text into markup.
        """
        if not (force and level < 2) and self.fits(
            piece.header + (text := self.write(piece, escape))
        ):
            yield piece._replace(text=text)
            return
        page, breaks = piece.page, piece.breaks
        for gap, start, text in self.parts(piece, level):
            if not text:
                continue
            part = _Piece(gap, text, piece.block, piece.header, False, page)
            if breaks:
                own = piece.page + bisect_right(breaks, start)
                gap = gap if own == page else self.format.turn(self.blocks[piece.block], own, gap)
                inner = tuple([at - start for at in breaks if start < at < start + len(text)])
                part, page = part._replace(gap=gap, page=own, breaks=inner), own + len(inner)
            yield from self.cut(part, level + 1, escape, force)

    def write(self, piece: _Piece, escape: Escape) -> str:
        if not (piece.breaks and self.format.page_markers):
            return escape(piece.text)
        edges = pairwise([0, *piece.breaks, len(piece.text)])
        first, *overleaf = [escape(piece.text[start:end].rstrip()) for start, end in edges]
        turn = partial(self.format.turn, self.blocks[piece.block])
        return first + "".join([turn(n) + own for n, own in enumerate(overleaf, piece.page + 1)])

    def parts(self, piece: _Piece, level: int) -> Iterator[tuple[str, int, str]]:
        """Yield each part with the gap before it and its offset."""
        gap, text, start = piece.gap, piece.text, 0
        if level < len(_CUTS):
            for match in _CUTS[level].finditer(text):
                if match.start(1) > start:
                    yield gap, start, text[start : match.start(1)]
                    gap = match[1]
                start = match.end()
        elif len(text) > 1:
            start = len(text) // 2
            yield gap, 0, text[:start]
            gap = ""
        else:
            raise OptionError(f"max_size {self.max_size} is too small for a single character")
        yield gap, start, text[start:]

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
        opening = self.format.as_opening(first.text, self.blocks[first.block])
        text = without_controls("".join([first.header, opening, *rest]))
        if self.fits(text):
            lead = self.lead_in(first, text) if self.overlap else []
            text = without_controls("".join([piece.text + piece.gap for piece in lead])) + text
            self.chunks.append(self.describe(text, lead + pieces))
            self.previous = pieces
        elif rest:  # the caller's measure of the whole is more than the sum of the parts
            self.emit(pieces[: len(pieces) // 2])
            self.emit(pieces[len(pieces) // 2 :])
        else:
            for part in list(
                self.cut(first._replace(text=without_controls(first.text), breaks=()), 0)
            ):
                self.emit([part])

    def lead_in(self, first: _Piece, text: str) -> list[_Piece]:
        """Return the end of the last chunk's prose, if this one goes on with the same section.

        It is whole sentences if one fits, and else words. Here each gap follows its piece.
        """
        lead: list[_Piece] = []
        size, gap = 0, first.gap
        for piece in self.last_sentences(first):
            if size + self.cost(piece.text + gap) > self.overlap:
                if lead or "<!--" in piece.text or has_formula(self.blocks[piece.block].runs):
                    break
                words = piece.text.split(" ")[-self.overlap :]
                while words and self.cost(" ".join(words) + gap) > self.overlap:
                    del words[: len(words) // 8 + 1]
                opening = self.format.as_line(" ".join(words))
                lead += [piece._replace(gap=gap, text=opening)] if words else []
                break
            lead.insert(0, piece._replace(gap=gap))
            size, gap = size + self.cost(piece.text + gap), piece.gap
        whole = "".join([piece.text + piece.gap for piece in lead]) + text
        return lead if self.length(whole) <= self.max_size + self.overlap else []

    def last_sentences(self, first: _Piece) -> Iterator[_Piece]:
        """Yield the last chunk's sentences backwards, while they are that section's prose."""
        if not self.format.is_prose(self.blocks[first.block]):
            return
        for piece in reversed(self.previous):
            block = self.blocks[piece.block]
            if (
                not self.format.is_prose(block)
                or self.paths[piece.block] != self.paths[first.block]
            ):
                return
            if piece.whole:
                yield from reversed(list(self.cut_block(piece.block, BETWEEN_BLOCKS)))
            else:
                yield piece

    def pages_of(self, piece: _Piece) -> range:
        block = self.blocks[piece.block]
        if piece.page:
            return range(piece.page, piece.page + len(piece.breaks) + 1)
        return range(block.page, block.last_page + 1)

    def describe(self, text: str, pieces: list[_Piece]) -> Chunk:
        if self.format.page_markers:
            text = marker(self.pages_of(pieces[0]).start) + BETWEEN_BLOCKS + text
        indexes = list(dict.fromkeys([piece.block for piece in pieces]))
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
            pages=sorted({page for piece in pieces for page in self.pages_of(piece)}),
            ids=[block.id for block in blocks],
        )


def _head(block: Block, end: int) -> Block:
    head = copy(block)
    head.text, head.runs = block.text[:end], slice_runs(block.runs or [], 0, end)
    return head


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

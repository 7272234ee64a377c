"""Find where each node and cell of an HTML or text document stands in the input's bytes.

No reader keeps places, so a parse that wants none pays nothing. Instead, `ink` takes the source's
visible characters, and `aligning` finds the lines among them, while they are still in the source's
order. Once structure has cut and joined those lines, each block is sought within its line's place.
"""

from __future__ import annotations

from doc2dict.model.blocks import Block, Tree
from doc2dict.model.cells import Cell
from doc2dict.model.lines import Image, Line, Reading
from doc2dict.readers.offsets.aligning import Aligner
from doc2dict.readers.offsets.ink import SourceInk, Stretch, mark_of

# Headings that are ours and not the document's. Each gets an empty place before its contents.
MADE_UP = ("introduction", "submission_document")


class Offsets:
    """Made before structure runs, and applied to its tree. Until then, places are in the ink."""

    def __init__(self, data: bytes, reading: Reading) -> None:
        parts = reading.parts or [reading]
        self.ink = SourceInk(data)
        for part in parts:
            if part.origin is not None:
                self.ink.add(part.origin, is_markup=part.format == "html")
        self.ink.finish()
        self.aligner = Aligner(self.ink)
        placed = [part for part in parts if part.origin is not None]
        for part, bounds in zip(placed, self.ink.bounds, strict=True):
            self._place_lines(part.lines, bounds)
        self.aligner.release()

    def _place_lines(self, lines: list[Line], bounds: Stretch) -> None:
        items: list[Line | Cell] = []
        for line in lines:
            items += _cells_of(line) or (line,)
        places = self.aligner.align(
            list(map(_text_of, items)), [type(i) is Cell for i in items], bounds
        )
        for item, place in zip(items, places, strict=True):
            item.start, item.end = place
        for line in lines:
            if cells := _cells_of(line):
                line.start = min(cell.start for cell in cells)
                line.end = max(cell.end for cell in cells)

    def apply(self, tree: Tree) -> None:
        """Give the blocks and cells their offsets in bytes."""
        if not self.ink.bounds:
            return
        cells: dict[Cell, Stretch] = {}
        blocks: dict[Block, Stretch] = {}
        for sequence in (tree.blocks, tree.furniture):
            at = 0
            for block in sequence:
                if block.rule not in MADE_UP:
                    start, at = self._settle(block, at, cells)
                    blocks[block] = self.ink.in_source(start, at)
        byte = self.ink.byte_offsets([*blocks.values(), *cells.values()])
        for cell, (start, end) in cells.items():
            cell.start, cell.end = byte[start], byte[end]
        following = self.ink.origins[-1].end
        for block in reversed([*tree.furniture, *tree.blocks]):
            start, end = blocks.get(block, (-1, -1))
            block.offsets = (byte[start], byte[end]) if start >= 0 else (following, following)
            following = block.offsets[0]
        tree.data, tree.origins = self.ink.data, self.ink.origins

    def _settle(self, block: Block, at: int, cells: dict[Cell, Stretch]) -> Stretch:
        """Return a block's place, and note its cells'. `at` is where the block before it ended."""
        start, end = block.offsets or (-1, -1)
        own = _cells_of(block)
        if not own:
            is_rest = block.rule == "after_run_in"
            return self.aligner.narrow(
                _text_of(block), max(start, at) if is_rest else start, end, at
            )
        places = []
        for cell in own:
            first, at = self.aligner.narrow(cell.text, cell.start, cell.end, at)
            places.append((first, at))
            cells[cell] = self.ink.in_source(first, at, is_cell=True)
        return min(first for first, _ in places), max(last for _, last in places)


def _cells_of(holder: Line | Block) -> list[Cell]:
    return [] if holder.table is None else holder.table.cells


def _text_of(item: Line | Block | Cell) -> str:
    image: Image | None = getattr(item, "image", None)
    return item.text if image is None else mark_of(image.src) + image.alt

"""Find where each node and cell of an HTML or text document stands in the input's bytes.

`outline` has the tokenizer note each text's place, and numbers the text in the markup. The reader
passes those numbers on to its lines, and `placing` turns them into offsets. A parse that wants no
offsets has no numbers, and pays nothing.
"""

from __future__ import annotations

import codecs
from collections import defaultdict
from collections.abc import Callable

from doc2dict.lexicon.scripts import LEVELLED
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line, Origin, Reading
from doc2dict.readers.offsets.outline import Outline
from doc2dict.readers.offsets.placing import Finder, cover_cells, place_lines


class Offsets:
    """Reads the documents of one input, and then finishes the tree that structure made of them."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.origins: dict[Origin, bool] = {}  # and whether each is markup

    def read(
        self, read: Callable[[str | bytes], Reading], text: str | bytes, is_markup: bool, at: Origin
    ) -> Reading:
        narrow = text.encode(errors="ignore") if isinstance(text, str) else text
        is_as_written = self.data.startswith(narrow, at.start)
        outline = Outline(narrow, is_markup, at.start * is_as_written)
        reading = read(outline.marked() if is_markup else text)
        place_lines(reading.lines, outline)
        self.origins[at] = is_markup
        if not is_as_written:
            items: list[Line | Cell] = [*reading.lines]
            items += [cell for line in reading.lines if line.table for cell in line.table.cells]
            byte = self._in_input({x for item in items for x in (item.start, item.end)}, narrow, at)
            for item in items:
                item.start, item.end = byte(item.start), byte(item.end)
        return reading

    def _in_input(self, places: set[int], narrow: bytes, origin: Origin) -> Callable[[int], int]:
        """Return what turns these offsets in a document's UTF-8 into those in the input."""
        at, end, encoding = origin
        if self.data.startswith(narrow, at):
            return lambda place: place + at if place >= 0 else place
        decode = codecs.getincrementaldecoder(encoding)("replace").decode
        has_mark = self.data[at : at + 4].decode(encoding, "ignore").startswith("\ufeff")
        due, done = int(has_mark and not narrow.startswith(codecs.BOM_UTF8)), 0  # in characters
        offsets = {-1: -1}
        for place in sorted(places - {-1}):
            due, done = due + len(narrow[done:place].decode(errors="ignore")), place
            while due > 0 and at < end:  # no character is shorter than a byte
                due, at = due - len(decode(self.data[at : at + due])), min(at + due, end)
            offsets[place] = at + min(due, 0)  # a bad byte shows only after the next
        return offsets.__getitem__

    def apply(self, tree: Tree) -> None:
        """What has no place, such as a heading of ours, gets an empty one before the next block."""
        if not self.origins:
            return
        blocks = [*tree.furniture, *tree.blocks]
        sharing: dict[int, list[Block]] = defaultdict(list)
        following = max(self.origins).end
        for block in reversed(blocks):
            if block.table is not None:
                block.offsets = cover_cells(block.table.cells, *block.offsets or (following, 0))
            elif block.offsets is not None and block.text:
                sharing[block.offsets[0]].append(block)
            block.offsets = block.offsets or (following, following)
            following = block.offsets[0]
        for start, parts in sharing.items():
            if len(parts) > 1 or parts[0].rule == "cut_table":  # the header that it repeats
                self._part(parts[::-1], start)
        tree.data, tree.origins = self.data, list(self.origins)

    def _part(self, blocks: list[Block], start: int) -> None:
        """Give each part of a line that was cut, such as a run-in heading, its own offsets."""
        origin = next(origin for origin in self.origins if start <= origin.end)
        own = Origin(start, max(block.offsets[1] for block in blocks if block.offsets), origin[2])
        narrow = self.data[start : own.end].decode(own.encoding, "replace").encode()
        finder = Finder(Outline(narrow, self.origins[origin], 0), 0, len(narrow))
        blocks.sort(key=lambda block: block.rule == "struck")
        ranges = [finder.find_line(block.text.translate(LEVELLED)) for block in blocks]
        byte = self._in_input({place for pair in ranges for place in pair}, narrow, own)
        for block, (first, last) in zip(blocks, ranges, strict=True):
            if first < last:
                block.offsets = byte(first), byte(last)

"""Put together the tables of a .ppt file, whose cells anydoc gives as paragraphs."""

from __future__ import annotations

import struct
from bisect import bisect_left
from collections.abc import Iterator

from doc2dict.model.cells import Cell
from doc2dict.model.lines import Line
from doc2dict.readers.compound import open_compound
from doc2dict.readers.office.exponents import Exponents
from doc2dict.readers.office.unseen import ENCODINGS, ppt_records
from doc2dict.readers.word.cells import table_lines

# Records of [MS-ODRAW]. A table is a group with this property, and has a shape for each cell.
GROUP, PROPERTIES, ANCHOR, IS_TABLE = 0xF003, 0xF122, 0xF00F, b"\x9f\x03"
Shapes = list[tuple[tuple[int, ...], list[str]]]  # each one's left, top, right, bottom and lines


def with_tables(lines: list[Line], data: bytes, exponents: Exponents) -> list[Line]:
    """A table takes the place of the first run of lines that has its cells' text."""
    with open_compound(data) as file:
        stream = file.openstream("PowerPoint Document").read()
    texts = "".join([f"\n{line.text}" for line in lines]) + "\n"
    for shapes in _tables(stream):
        wanted = [exponents.restored(text) for _, own in shapes for text in own]
        if wanted and (found := texts.find("\n".join(["", *wanted, ""]))) >= 0:
            at = texts.count("\n", 0, found)
            own = iter(lines[at : at + len(wanted)])
            cells = zip(_places(shapes), [[next(own) for _ in s[1]] for s in shapes], strict=True)
            lines[at : at + len(wanted)] = table = table_lines(list(cells), True, None)
            texts = texts.replace("\n".join(["", *wanted, ""]), "\n" * (len(table) + 1), 1)
    return lines


def _tables(stream: bytes) -> Iterator[Shapes]:
    shapes: Shapes = []
    group_end = table_end = 0
    for _, kind, at, end in ppt_records(stream):
        if kind == GROUP:
            group_end = end
        elif kind == PROPERTIES and stream.startswith(IS_TABLE, at):
            table_end, shapes = group_end, []
        elif at < table_end and kind == ANCHOR and end == at + 16:
            shapes.append((struct.unpack_from("<4i", stream, at), []))
        elif at < table_end and kind in ENCODINGS and shapes:
            text = stream[at:end].decode(ENCODINGS[kind], "replace")
            shapes[-1][1].extend(filter(None, [" ".join(own.split()) for own in text.splitlines()]))
        if end == table_end and stream[at - 8] & 15 != 15:  # its last record
            yield [own for own in shapes if own[0][0] < own[0][2] and own[0][1] < own[0][3]]


def _places(shapes: Shapes) -> Iterator[Cell]:
    lefts, tops = (sorted({box[side] for box, _ in shapes}) for side in (0, 1))
    for (left, top, right, bottom), _ in shapes:
        row, column = bisect_left(tops, top), bisect_left(lefts, left)
        yield Cell(
            "", row, column, bisect_left(tops, bottom) - row, bisect_left(lefts, right) - column
        )

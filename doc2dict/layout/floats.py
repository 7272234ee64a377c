"""Put what stands outside the flow of text (pictures, labels, sidebars) between its paragraphs."""

from __future__ import annotations

from typing import NamedTuple

import cython

from doc2dict.model.lines import Line
from doc2dict.model.runs import Box

HEAD = 0.1  # the share of a page's height in which a running head stays first
BESIDE = cython.declare(cython.double, 100.0)  # points added for standing in another column
MOST_COMPARED = 300  # lines of a column that are held against each float


class Float(NamedTuple):
    lines: list[Line]
    box: Box
    depth: float  # it is read after the paragraphs that start above this
    in_margin: bool  # it belongs with the text beside it, not that above or below


def bounds(lines: list[Line]) -> Box:
    line: Line
    top = left = 1e30
    bottom = right = -1e30
    for line in lines:
        box: tuple[float, float, float, float] = box_of(line)
        top, left = min(top, box[0]), min(left, box[1])
        bottom, right = max(bottom, box[2]), max(right, box[3])
    return top, left, bottom, right


def box_of(line: Line) -> Box:
    """Every line of a PDF has a box."""
    assert line.box is not None
    return line.box


def place_floats(columns: list[list[Line]], floats: list[Float], height: float) -> list[Line]:
    """Return the lines of the columns, with each float in the column nearest to it."""
    line: Line
    columns = [lines for lines in columns if lines] or [[]]
    if not floats:
        return [line for lines in columns for line in lines]
    waiting: list[list[tuple[float, int]]] = [[] for _ in columns]
    for index, item in enumerate(floats):
        distances = [_distance(item.box, lines, item.in_margin) for lines in columns]
        waiting[distances.index(min(distances))].append((item.depth, index))
    placed: list[Line] = []
    for lines, queue in zip(columns, waiting, strict=True):
        queue.sort(reverse=True)
        for line in lines:
            top, _, bottom, _ = box_of(line)
            while queue and queue[-1][0] < top and (placed or bottom > HEAD * height):
                placed += floats[queue.pop()[1]].lines
            placed.append(line)
        for _, index in reversed(queue):
            placed += floats[index].lines
    return placed


@cython.cfunc
def _distance(box: Box, lines: list[Line], in_margin: cython.bint) -> float:
    line: Line
    one: tuple[float, float, float, float] = box
    least: float = 1e30
    for line in lines[:: len(lines) // MOST_COMPARED + 1]:
        other: tuple[float, float, float, float] = box_of(line)
        across: float = max(one[1] - other[3], other[1] - one[3], 0.0)
        down: float = max(one[0] - other[2], other[0] - one[2], 0.0)
        if in_margin:
            least = min(least, across + down + (BESIDE if down else 0.0))
        else:
            least = min(least, across + down + (BESIDE if across else 0.0))
    return least

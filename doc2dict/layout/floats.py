"""Put what stands outside the flow of text (pictures, labels, sidebars) between its paragraphs."""

from __future__ import annotations

from typing import NamedTuple

from doc2dict.model.geometry import enclosing
from doc2dict.model.lines import Line
from doc2dict.model.runs import Box

HEAD = 0.1  # the share of a page's height in which a running head stays first
BESIDE = 100.0  # points added for standing in another column
MOST_COMPARED = 300  # lines of a column that are held against each float


class Float(NamedTuple):
    lines: list[Line]
    box: Box
    depth: float  # it is read after the paragraphs that start above this
    in_margin: bool  # it belongs with the text beside it, not that above or below


def bounds(lines: list[Line]) -> Box:
    return enclosing(map(box_of, lines))


def box_of(line: Line) -> Box:
    """Every line of a PDF has a box."""
    assert line.box is not None
    return line.box


def place_floats(columns: list[list[Line]], floats: list[Float], height: float) -> list[Line]:
    """Return the lines of the columns, with each float in the column nearest to it."""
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


def _distance(box: Box, lines: list[Line], in_margin: bool) -> float:
    top, left, bottom, right = box
    least = 1e30
    for line in lines[:: len(lines) // MOST_COMPARED + 1]:
        other = box_of(line)
        across = max(left - other[3], other[1] - right, 0.0)
        down = max(top - other[2], other[0] - bottom, 0.0)
        astray = down if in_margin else across
        least = min(least, across + down + (BESIDE if astray else 0.0))
    return least

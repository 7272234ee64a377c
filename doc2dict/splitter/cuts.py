"""The three ways of finding cuts.

The pixel methods search down the rows of a picture; a horizontal search turns the picture first.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable

from PIL import ImageChops
from PIL.Image import Image, Transpose

from doc2dict.errors import LimitError
from doc2dict.model.geometry import Word
from doc2dict.model.runs import Box
from doc2dict.splitter.pieces import along
from doc2dict.splitter.template import ByDistance, ByEdges, ByObjects, Template

Stretch = tuple[int, int]  # of marked pixels: the first, and the one after the last
Render = Callable[[int, Box], Image]  # a part of the page, at so many pixels an inch

MARKED = re.compile(rb"[^\0]+")
MOST_CUTS = 20_000  # more than one a point on the largest page that the PDF standard advises
OBJECT_RESOLUTION = 144  # places a cut to half a point
EDGE_CONTRAST = 10  # of 255: the palest shading of alternate rows is about this far from white
SHORTEST_STROKE = 6.0  # points; anything shorter is a dot, a dash or a part of a letter
THICKEST_RULE = 3.0  # points; its two sides are one cut, and where it crosses an edge is no gap
LARGEST_DENSE_TEXT = 20.0  # points; larger letters stand too far apart to pass for a line


def find_cuts(template: Template, search: Box, words: list[Word], render: Render) -> list[float]:
    """Where the template's method cuts within `search`, in points from the page's edge."""
    method = template.method
    if isinstance(method, ByDistance):
        start, end = along(search, template.direction)
        steps = math.floor((end - start) / method.distance + 1e-9)
        if steps > MOST_CUTS:
            raise LimitError(f"a page would have {steps:,} cuts; the limit is {MOST_CUTS:,}")
        return [start + step * method.distance for step in range(steps + 1)]

    resolution = method.resolution if isinstance(method, ByEdges) else OBJECT_RESOLUTION
    scale = resolution / 72
    top, left = round(search[0] * scale), round(search[1] * scale)
    pixels = render(resolution, search)
    if not pixels.width or not pixels.height:
        return []
    vertical = template.direction == "vertical"
    if not vertical:
        pixels = pixels.transpose(Transpose.TRANSPOSE)
    if isinstance(method, ByObjects):
        cuts = _object_cuts(pixels, method, scale)
    else:
        contrast = _contrast(pixels)
        if vertical:
            _blank_out(contrast, words, scale, top, left)
        cuts = _edge_cuts(contrast, method, scale)
    return [((top if vertical else left) + cut) / scale for cut in cuts]


def _stretches(marks: Iterable[int]) -> list[Stretch]:
    return [found.span() for found in MARKED.finditer(bytes(marks))]


def _bridged(stretches: list[Stretch], gap: float, shortest: float = 0) -> list[Stretch]:
    """Join neighbours that are at most `gap` apart, and keep what is then long enough."""
    joined: list[Stretch] = []
    for start, end in stretches:
        is_near = joined and start - joined[-1][1] <= gap
        joined.append((joined.pop()[0] if is_near else start, end))
    return [(start, end) for start, end in joined if end - start >= shortest]


def _marks(pixels: Image, tables: list[list[bool]]) -> Image:
    """Mark each pixel of which any channel has a value that its table marks."""
    return pixels.point([255 * is_marked for table in tables for is_marked in table]).convert("L")


def _object_cuts(pixels: Image, method: ByObjects, scale: float) -> list[float]:
    slack = method.tolerance * 255 / 100
    inks = [[abs(value - paper) > slack for value in range(256)] for paper in method.background]
    bands = _stretches(_marks(pixels, inks).getprojection()[1])
    cuts = []
    for start, end in _bridged(bands, method.fill_gaps * scale, method.minimum_extent * scale):
        if method.edge != "end":
            cuts.append(start)
        if method.edge != "start":
            cuts.append(end)
    return [cut + method.displace * scale for cut in cuts]


def _contrast(pixels: Image) -> Image:
    """Mark each pixel that is unlike the one above it."""
    above = pixels.copy()
    above.paste(pixels, (0, 1))
    unlike = [value >= EDGE_CONTRAST for value in range(256)]
    return _marks(ImageChops.difference(pixels, above), [unlike] * 3)


def _blank_out(contrast: Image, words: list[Word], scale: float, top: int, left: int) -> None:
    """Unmark the letters, since with its gaps filled a row of text looks like a dotted line."""
    for word in words:
        size = word.style.size
        if size <= LARGEST_DENSE_TEXT and any(map(str.isalnum, word.text)):
            first = word.left * scale - left, (word.baseline - 0.8 * size) * scale - top
            last = word.right * scale - left + 1, word.baseline * scale - top + 2
            x0, y0, x1, y1 = (int(min(max(side, 0), 1e9)) for side in (*first, *last))
            contrast.paste(0, (x0, y0, x1, y1))


def _edge_cuts(contrast: Image, method: ByEdges, scale: float) -> list[float]:
    width, marks = contrast.width, contrast.tobytes()
    needed = math.floor(width * method.minimum_edge_length / 100)
    has_edge = bytearray(contrast.getprojection()[1])
    for row in [row for row, is_marked in enumerate(has_edge) if is_marked]:
        strokes = _stretches(marks[row * width : (row + 1) * width])
        strokes = _bridged(strokes, method.fill_gaps * scale, min(SHORTEST_STROKE * scale, needed))
        has_edge[row] = bool(_bridged(strokes, THICKEST_RULE * scale, needed))
    rules = _bridged(_stretches(has_edge), THICKEST_RULE * scale)
    return [(first + after_last - 1) / 2 for first, after_last in rules]

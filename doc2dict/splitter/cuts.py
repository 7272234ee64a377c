"""The three ways of finding cuts.

The pixel methods search down the rows of an array; a horizontal search turns the array first.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from doc2dict.errors import LimitError
from doc2dict.model.geometry import Word
from doc2dict.model.runs import Box
from doc2dict.splitter.pieces import along
from doc2dict.splitter.template import ByDistance, ByEdges, ByObjects, Template

Pixels = NDArray[np.uint8]  # rows, columns, and red, green, blue
Render = Callable[[int, Box], Image]  # a part of the page, at so many pixels an inch

MOST_CUTS = 20_000  # more than one a point on the largest page that the PDF standard advises
OBJECT_RESOLUTION = 144  # places a cut to half a point
EDGE_CONTRAST = 10  # of 255: the palest shading of alternate rows is about this far from white
SHORTEST_STROKE = 6.0  # points; anything shorter is a dot, a dash or a part of a letter
THICKEST_RULE = 3.0  # points; its two sides are one cut, and where it crosses an edge is no gap
LARGEST_DENSE_TEXT = 20.0  # points; larger letters stand too far apart to pass for a line


class Stretches(NamedTuple):
    """Unbroken stretches of marked pixels, by row and then from the left."""

    row: NDArray[np.intp]
    start: NDArray[np.intp]
    end: NDArray[np.intp]

    @staticmethod
    def of(marks: NDArray[np.bool_]) -> Stretches:
        padded = np.pad(np.atleast_2d(marks), ((0, 0), (1, 1)))
        rows, changes = np.nonzero(padded[:, 1:] != padded[:, :-1])
        return Stretches(rows[::2], changes[::2], changes[1::2])

    def bridged(self, gap: float) -> Stretches:
        """Join neighbours in a row that are at most `gap` apart."""
        if not len(self.row):
            return self
        apart = (self.row[1:] != self.row[:-1]) | (self.start[1:] - self.end[:-1] > gap)
        opens, closes = np.r_[True, apart], np.r_[apart, True]
        return Stretches(self.row[opens], self.start[opens], self.end[closes])

    def at_least(self, length: float) -> Stretches:
        long = self.end - self.start >= length
        return Stretches(self.row[long], self.start[long], self.end[long])

    def pairs(self) -> list[tuple[int, int]]:
        return list(zip(self.start.tolist(), self.end.tolist(), strict=True))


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
    pixels = np.asarray(render(resolution, search))
    if not pixels.size:
        return []
    vertical = template.direction == "vertical"
    if not vertical:
        pixels = pixels.swapaxes(0, 1)
    if isinstance(method, ByObjects):
        cuts = _object_cuts(pixels, method, scale)
    else:
        contrast = _contrast(pixels)
        if vertical:
            _blank_out(contrast, words, scale, top, left)
        cuts = _edge_cuts(contrast, method, scale)
    return [((top if vertical else left) + cut) / scale for cut in cuts]


def _any_channel(marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    # Many times as fast as any(axis=2), whose inner loop would be three long.
    return marks[..., 0] | marks[..., 1] | marks[..., 2]


def _object_cuts(pixels: Pixels, method: ByObjects, scale: float) -> list[float]:
    background = np.array(method.background)
    slack = method.tolerance * 255 / 100
    lightest = np.minimum(background + slack, 255).astype(np.uint8)
    darkest = np.ceil(np.maximum(background - slack, 0)).astype(np.uint8)
    # Whole rows at a time, since NumPy is slow on an inner loop that is three channels long.
    height, width, _ = pixels.shape
    rows = pixels.reshape(height, -1)
    inked = (rows < np.tile(darkest, width)) | (rows > np.tile(lightest, width))
    bands = Stretches.of(np.asarray(inked.any(axis=1))).bridged(method.fill_gaps * scale)
    cuts = []
    for start, end in bands.at_least(method.minimum_extent * scale).pairs():
        if method.edge != "end":
            cuts.append(start)
        if method.edge != "start":
            cuts.append(end)
    return [cut + method.displace * scale for cut in cuts]


def _contrast(pixels: Pixels) -> NDArray[np.bool_]:
    """Mark each pixel that is unlike the one above it."""
    above, below = pixels[:-1], pixels[1:]
    unlike = np.maximum(above, below) - np.minimum(above, below) >= EDGE_CONTRAST
    return np.pad(_any_channel(unlike), ((1, 0), (0, 0)))


def _blank_out(
    contrast: NDArray[np.bool_], words: list[Word], scale: float, top: int, left: int
) -> None:
    """Unmark the letters, since with its gaps filled a row of text looks like a dotted line."""
    for word in words:
        size = word.style.size
        if size <= LARGEST_DENSE_TEXT and any(map(str.isalnum, word.text)):
            rows = (word.baseline - 0.8 * size) * scale - top, word.baseline * scale - top + 2
            columns = word.left * scale - left, word.right * scale - left + 1
            contrast[_slice(*rows), _slice(*columns)] = False


def _slice(start: float, end: float) -> slice:
    return slice(max(int(start), 0), max(int(end), 0))


def _edge_cuts(contrast: NDArray[np.bool_], method: ByEdges, scale: float) -> list[float]:
    height, width = contrast.shape
    needed = math.floor(width * method.minimum_edge_length / 100)
    strokes = Stretches.of(contrast).bridged(method.fill_gaps * scale)
    strokes = strokes.at_least(min(SHORTEST_STROKE * scale, needed))
    edges = strokes.bridged(THICKEST_RULE * scale).at_least(needed)
    has_edge = np.zeros(height, dtype=np.bool_)
    has_edge[edges.row] = True
    rules = Stretches.of(has_edge).bridged(THICKEST_RULE * scale)
    return [(first + after_last - 1) / 2 for first, after_last in rules.pairs()]

"""Tell ink from paper, and find the blobs that it forms.

Lengths in this package are pixels, or multiples of `unit`: the height of a page's usual letter.
"""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]  # rows of shades, from 0 for black to 255; or a mask of 0 and 1
Numbers = NDArray[Any]

THRESHOLDS = (130, 190)  # between which ink parts from paper, once the paper is white
SMALLEST_LETTER = 5  # pixels
FEWEST_LETTERS = 3
ROUGH_STROKE = 0.02  # of the page's longer side: wider than any stroke of its usual type


class Blobs:
    """The connected stretches of a mask. Blob 0 is the paper, and has no size."""

    def __init__(self, mask: Pixels) -> None:
        count, labels = cv2.connectedComponents(mask, connectivity=8)
        self.labels: Numbers = labels
        # OpenCV would measure them pixel by pixel. Going by runs of ink takes a fifth of the time.
        padded = cv2.copyMakeBorder(mask, 0, 0, 1, 1, cv2.BORDER_CONSTANT).ravel() > 0
        rows, edges = np.divmod(np.flatnonzero(padded[1:] != padded[:-1]), mask.shape[1] + 2)
        rows, starts, ends = rows[::2], edges[::2], edges[1::2]
        owners = labels[rows, starts].astype(np.intp)
        self.left, self.top = np.full((2, count), max(mask.shape))
        self.right, self.bottom, self.area = np.zeros((3, count), int)
        self.left[0] = self.top[0] = 0
        np.minimum.at(self.left, owners, starts)
        np.minimum.at(self.top, owners, rows)
        np.maximum.at(self.right, owners, ends)
        np.maximum.at(self.bottom, owners, rows + 1)
        np.add.at(self.area, owners, ends - starts)
        self.width, self.height = self.right - self.left, self.bottom - self.top
        self._boxes = np.array([self.top, self.left, self.bottom, self.right]).T.tolist()

    def box(self, blobs: int | list[int]) -> tuple[int, int, int, int]:
        boxes = map(self._boxes.__getitem__, blobs if isinstance(blobs, list) else [blobs])
        tops, lefts, bottoms, rights = zip(*boxes, strict=True)
        return min(tops), min(lefts), max(bottoms), max(rights)

    def window(self, blob: int) -> tuple[slice, slice]:
        top, left, bottom, right = self._boxes[blob]
        return slice(top, bottom), slice(left, right)

    def painted(self, chosen: Numbers) -> Pixels:
        """Return a page on which each chosen blob's box has its number."""
        page = np.zeros(self.labels.shape, np.min_scalar_type(-len(self.area)))
        for blob in chosen[np.argsort(-self.area[chosen], kind="stable")].tolist():
            page[self.window(blob)] = blob
        return page


def kernel(height: float, width: float) -> Pixels:
    """Its sides are odd, so that what it finds does not shift."""
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def closed(pixels: Pixels, height: float, width: float) -> Pixels:
    """Fill the dark stretches, or a mask's gaps, that are smaller than this."""
    return cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, kernel(height, width))


def opened(mask: Pixels, height: float, width: float) -> Pixels:
    """Keep the stretches of a mask that are at least so large."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, kernel(height, width))


def below(pixels: Pixels, shade: float) -> Pixels:
    return (pixels < int(shade)).view(np.uint8)


def usual_shade(pixels: Pixels) -> float:
    """Return the median."""
    counts = cv2.calcHist([np.ascontiguousarray(pixels[::4, ::4])], [0], None, [256], [0, 256])
    return float(np.searchsorted(np.cumsum(counts), counts.sum() / 2))


def background(pixels: Pixels, stroke: float) -> Pixels:
    """Return the page without its strokes: its light, its stains and its shading."""
    return closed(cv2.blur(pixels, (3, 3)), stroke, stroke)


def whitened(pixels: Pixels, ground: Pixels) -> Pixels:
    """Return the ink as it would show on white paper."""
    even = cv2.divide(pixels, cv2.max(ground, 1), scale=255)
    return cv2.convertScaleAbs(even, alpha=255 / max(usual_shade(even), 128))


def ink_threshold(white: Pixels) -> float:
    best, _ = cv2.threshold(white[::2, ::2].copy(), 0, 1, cv2.THRESH_OTSU)
    return float(np.clip(best, *THRESHOLDS))


def rough_ink(pixels: Pixels) -> Pixels:
    """Return a mask that is good enough to measure the type by."""
    white = whitened(pixels, background(pixels, max(ROUGH_STROKE * max(pixels.shape), 15)))
    return below(white, ink_threshold(white))


def letter_height(blobs: Blobs) -> float:
    """Return the height of the usual letter, or 0 if there are none. Specks count for little."""
    heights, widths = blobs.height, blobs.width
    likely = (heights >= SMALLEST_LETTER) & (widths < 5 * heights) & (heights < 8 * widths)
    if likely.sum() < FEWEST_LETTERS:
        return 0.0
    ordered = np.sort(heights[likely])
    weights = np.cumsum(np.minimum(ordered, 4 * np.median(ordered)))
    return float(ordered[np.searchsorted(weights, weights[-1] / 2)])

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
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
        self.labels: Numbers = labels
        stats[0] = 0
        self.left, self.top, self.width, self.height, self.area = stats.T
        self.right, self.bottom = self.left + self.width, self.top + self.height

    def box(self, blobs: int | list[int]) -> tuple[int, int, int, int]:
        top, left = int(self.top[blobs].min()), int(self.left[blobs].min())
        return top, left, int(self.bottom[blobs].max()), int(self.right[blobs].max())

    def window(self, blob: int) -> tuple[slice, slice]:
        return slice(self.top[blob], self.bottom[blob]), slice(self.left[blob], self.right[blob])

    def painted(self, chosen: Numbers) -> Pixels:
        """Return a page on which each chosen blob's box has its number."""
        page = np.zeros(self.labels.shape, np.int32)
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
    return float(np.median(pixels[::4, ::4]))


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

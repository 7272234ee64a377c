"""Turn, straighten and scale a page, so that its rows are level and its letters of a good size.

Letters line up in rows, and the ends of rows line up in columns. The right view of a page is the
one in which they pile up most sharply. That also undoes the slant of a photograph.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from doc2dict.readers.scan.ink import Blobs, Numbers, Pixels, closed, letter_height, rough_ink

GOOD_HEIGHTS = (17, 30)  # pixels, of the usual letter
MOST_PIXELS = 40_000_000  # that scaling up may give
SURVEYED_PIXELS = 4_000_000  # a larger page is measured at half its size
SPECKLED = 0.001  # of the pixels
STEEPEST = 0.27  # the slope of a row: 15 degrees
MOST_POINTS = 3000
FEWEST_POINTS = 12
STRIPS = 4  # columns of text need not share their baselines, so rows are also judged in strips
CLEAR_GAIN = 1.08  # by which a slant must sharpen the rows
CLEAR_COLUMN_GAIN = 1.25


class View(NamedTuple):
    """A straightened page."""

    pixels: Pixels
    unit: float  # the height of its usual letter
    scale: float  # its pixels for each of the original's
    matrix: Numbers  # takes a point of the original to it

    def upside_down(self) -> View:
        height, width = self.pixels.shape
        turn = np.array([[-1, 0, width - 1], [0, -1, height - 1], [0, 0, 1]])
        pixels = cv2.rotate(self.pixels, cv2.ROTATE_180)
        return self._replace(pixels=pixels, matrix=turn @ self.matrix)


def straighten(pixels: Pixels) -> View | None:
    """Return None for a page without letters. Only reading tells whether it is upside down."""
    if _is_speckled(pixels):
        pixels = cv2.medianBlur(pixels, 3)
    step = 2 if pixels.size > SURVEYED_PIXELS and min(pixels.shape) > 1 else 1
    small = cv2.resize(pixels, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    mask = rough_ink(small)
    blobs = Blobs(mask)
    unit = letter_height(blobs)
    turn = np.eye(3)
    if unit and _count(closed(mask, 0.5 * unit, 1)) < _count(closed(mask, 1, 0.5 * unit)):
        turn = np.array([[0, -1, len(pixels) - 1], [1, 0, 0], [0, 0, 1]])
        pixels, mask = (cv2.rotate(own, cv2.ROTATE_90_CLOCKWISE) for own in (pixels, mask))
        blobs = Blobs(mask)
        unit = letter_height(blobs)
    if not unit:
        return None
    middle = np.array(mask.shape[::-1]) / 2
    level = _level_rows(blobs, unit, middle)
    level = _upright_columns(mask, unit, middle, level) @ level
    scale = float(np.clip(unit * step, *GOOD_HEIGHTS)) / (unit * step)
    scale = min(scale, (MOST_PIXELS / pixels.size) ** 0.5)
    straight, matrix = _warp(pixels, np.diag([step, step, 1]) @ level / [step, step, 1], scale)
    return View(straight, unit * step * scale, scale, matrix @ turn)


def _is_speckled(pixels: Pixels) -> bool:
    """A bad line or a dithered tint leaves lone dark pixels, which would pass for stops."""
    around = cv2.erode(pixels, np.array([(1, 1, 1), (1, 0, 1), (1, 1, 1)], np.uint8))
    return bool(np.count_nonzero(cv2.subtract(around, pixels) > 128) > SPECKLED * pixels.size)


def _count(mask: Pixels) -> int:
    """Letters stand closer to their neighbours in a row than to the next row, so fuse that way."""
    return int(cv2.connectedComponents(mask)[0])


def _sharpness(places: Numbers, grain: float, groups: Numbers | int = 0) -> float:
    """Measure how well the places pile up, within each of their groups."""
    steps = ((places - places.min()) * (3 / grain)).astype(np.int64)
    piles = np.bincount(steps + groups * (steps.max() + 6)).astype(float)
    piles = np.convolve(piles, (1, 2, 3, 2, 1))
    return float(piles @ piles)


def _climb(
    score: Callable[[float, float], float], start: tuple[float, float], steps: tuple[float, float]
) -> tuple[float, float]:
    """Find the best pair of values near the start, on a grid that grows finer."""
    best = start
    for reach, fineness in ((4, 1.0), (2, 1 / 3), (2, 1 / 9)):
        moves = sorted(range(-reach, reach + 1), key=abs)  # so that a tie moves nothing
        first, second = (
            dict.fromkeys(value + move * step * fineness for move in moves)
            for value, step in zip(best, steps, strict=True)
        )
        best = max(product(first, second), key=lambda pair: score(*pair))
    return best


def _level_rows(blobs: Blobs, unit: float, middle: Numbers) -> Numbers:
    """Return the transform, about the page's middle, that makes the rows level."""
    letters = np.flatnonzero((blobs.height > 0.6 * unit) & (blobs.height < 3 * unit))
    letters = letters[:: len(letters) // MOST_POINTS + 1]
    if len(letters) < FEWEST_POINTS:
        return np.eye(3)
    x = (blobs.left + blobs.right)[letters] / 2 - middle[0]
    y = blobs.bottom[letters] - middle[1]
    span = max(float(np.ptp(x)), unit)
    strips = ((x - x.min()) * (STRIPS / (span + 1))).astype(np.int64)

    def score(slope: float, taper: float, grain: float = 0.25 * unit) -> float:
        rows = (y - slope * x) / (1 + taper * x)
        return _sharpness(rows, grain, strips) + _sharpness(rows, grain) / (2 * STRIPS)

    coarse = sorted(np.arange(-STEEPEST, STEEPEST, 0.01).round(2).tolist(), key=abs)
    rough = max(coarse, key=lambda slope: score(slope, 0, 0.6 * unit))
    flat = _climb(score, (rough, 0), (0.003, 0))
    slanted = _climb(score, flat, (0.003, 0.02 / middle.max()))
    slope, taper = slanted if score(*slanted) > CLEAR_GAIN * score(*flat) else flat
    cosine = (1 + slope**2) ** -0.5
    return np.array([[cosine, slope * cosine, 0], [-slope * cosine, cosine, 0], [taper, 0, 1]])


def _upright_columns(mask: Pixels, unit: float, middle: Numbers, level: Numbers) -> Numbers:
    """Return the transform that makes the edges of the text upright, once its rows are level."""
    rows = Blobs(closed(mask, 1, 1.5 * unit))
    chosen = (rows.height > 0.6 * unit) & (rows.width > 2 * unit)
    chosen &= rows.height < 3 * unit + STEEPEST / 4 * rows.width
    ends: list[tuple[float, float]] = []
    for row in np.flatnonzero(chosen).tolist():
        for edge in (rows.left[row], rows.right[row] - 1):
            inked = np.flatnonzero(rows.labels[rows.window(row)[0], edge] == row)
            ends.append((edge, rows.top[row] + inked.mean()))
    if len(ends) < 2 * FEWEST_POINTS:
        return np.eye(3)
    x, y = cv2.perspectiveTransform((np.array(ends[:MOST_POINTS]) - middle)[None], level)[0].T
    sides = np.arange(len(x)) % 2

    def score(lean: float, taper: float) -> float:
        return _sharpness((x - lean * y) / (1 + taper * y), 0.3 * unit, sides)

    lean, taper = _climb(score, (0, 0), (0.008, 0.015 / middle.max()))
    if score(lean, taper) < CLEAR_COLUMN_GAIN * score(0, 0):
        return np.eye(3)
    return np.array([[1, -lean, 0], [0, 1, 0], [0, taper, 1]])


def _warp(pixels: Pixels, about_middle: Numbers, scale: float) -> tuple[Pixels, Numbers]:
    """Apply a transform, on a sheet that is large enough to lose no corner."""
    height, width = pixels.shape
    matrix = np.diag([scale, scale, 1]) @ about_middle
    matrix = matrix @ np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    corners = np.array([[(0, 0), (width, 0), (0, height), (width, height)]], float)
    moved = cv2.perspectiveTransform(corners, matrix)[0]
    (left, top), size = moved.min(axis=0), np.maximum(np.ptp(moved, axis=0).round(), 1)
    matrix = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
    if scale < 0.7:  # sampling alone would skip thin strokes
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.4 / scale)
    sheet, method = (int(size[0]), int(size[1])), cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR
    edges = cv2.BORDER_REPLICATE
    return cv2.warpPerspective(pixels, matrix, sheet, flags=method, borderMode=edges), matrix

"""Take coloured stamps off a page, and find where a mark that is left stands over the text."""

from __future__ import annotations

import cv2
import numpy as np

from doc2dict.model.runs import Box
from doc2dict.readers.scan.ink import Blobs, Pixels, below, closed, kernel, opened
from doc2dict.readers.scan.sheet import LONE_LETTER, InkSheet

# Shades, from 0 to 255.
COLOURED = 60  # between a pixel's brightest and darkest channel
BLACK = 100
# Shares of the page's longer side.
SMALLEST, LARGEST = 0.03, 0.45  # a larger one is a form that is printed in colour
STROKE_GAP = 0.01
FILLED = 0.45  # the share of its box from which colour is a band or a picture, and not strokes
FEWEST_CROSSED = 5  # letters
NEAR = 1.5  # units between a mark and a row that it cuts


def without_stamps(pixels: Pixels) -> tuple[Pixels, bool]:
    """Return the page in shades of grey, and whether a stamp was taken off it.

    A stamp is strokes of colour that cross black letters. It is faint in the channel of its own
    colour, where the letters under it are still black.
    """
    if pixels.ndim == 2:
        return pixels, False
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    if not (_chroma(np.ascontiguousarray(pixels[::3, ::3]))[0] > COLOURED).any():
        return grey, False
    chroma, brightest = _chroma(pixels)
    colour = opened((chroma > COLOURED).view(np.uint8), 3, 3)  # a scanner gives letters a fringe
    if not colour.any():
        return grey, False
    side, is_stamped = max(grey.shape), False
    patches = Blobs(closed(colour, STROKE_GAP * side, STROKE_GAP * side))
    fits = (patches.height > SMALLEST * side) & (patches.width > SMALLEST * side)
    fits &= np.maximum(patches.height, patches.width) < LARGEST * side
    for window in map(patches.window, np.flatnonzero(fits).tolist()):
        strokes = cv2.dilate(colour[window], kernel(3, 3)).view(bool)
        letters = Blobs(opened(below(brightest[window], BLACK), 1, 3))
        crossed = np.unique(letters.labels[strokes])
        if colour[window].mean() < FILLED and len(crossed) > FEWEST_CROSSED:
            ink = float(np.median(brightest[window][colour[window] > 0]))
            share = np.clip(chroma[window] / np.median(chroma[window][strokes]), 0, 1)
            grey[window] = (brightest[window] / (1 - share * (1 - ink / 255))).clip(0, 255)
            is_stamped = True
    return grey, is_stamped


def _chroma(pixels: Pixels) -> tuple[Pixels, Pixels]:
    """Return how coloured each pixel is, and its brightest channel."""
    red, green, blue = cv2.split(pixels)
    brightest = cv2.max(cv2.max(red, green), blue)
    return brightest - cv2.min(cv2.min(red, green), blue), brightest


def marks_over_text(sheet: InkSheet) -> list[Box]:
    """Return the box of each tall blob that rows of text run into from both sides."""
    blobs, reach = sheet.blobs, round(NEAR * sheet.unit)
    is_tall = blobs.height > LONE_LETTER * sheet.unit
    before: set[int] = set()
    after: set[int] = set()
    for phrase in sheet.phrases if is_tall.any() else ():
        if phrase.height < 2 * sheet.unit and len(phrase.letters) > 1:
            row = blobs.labels[max(round(phrase.baseline - phrase.height / 2), 0)]
            before.update(row[max(int(phrase.left) - reach, 0) : int(phrase.left)].tolist())
            after.update(row[int(phrase.right) : int(phrase.right) + reach].tolist())
    return [blobs.box(blob) for blob in sorted(before & after) if is_tall[blob]]

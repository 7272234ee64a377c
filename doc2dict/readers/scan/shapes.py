"""Find a straight page's rules and shading, and leave its text alone on white paper."""

from __future__ import annotations

import cv2
import numpy as np

from doc2dict.model.geometry import Shape
from doc2dict.readers.scan.ink import (
    Blobs,
    Pixels,
    background,
    below,
    closed,
    ink_threshold,
    kernel,
    opened,
    usual_shade,
    whitened,
)

# In units.
WIDEST_STROKE = 1.5
SHORTEST_RULE = 3.0  # a dash is shorter
LONG_RULE = 8.0  # no letter has such a stroke
THICKEST_RULE = 0.5
COARSE = 4  # pixels to a unit, in the small copy in which areas are found

# As shades, where the paper is 255.
FAINT_RULE = 215
SHADED = 244
DARK = 185  # light letters may stand on this
SOLID = 100  # this is ink, however wide
SHADE_STEP = 7  # at the edge of a shaded area

CROWDED = 0.3  # the share of a stroke's side that has ink, past which it is a part of letters
RECTANGULAR = 0.85  # the share of its box that a shaded area fills


def lift_drawing(pixels: Pixels, unit: float) -> tuple[Pixels, list[Shape]]:
    """Return the text in dark on white, and the shapes that were taken from around it."""
    step = max(round(unit / COARSE), 1)
    size = pixels.shape[::-1]
    reduced = [max(side // step, 1) for side in size]
    small = cv2.resize(pixels, reduced, interpolation=cv2.INTER_AREA)
    light = background(small, max(small.shape) / 4)
    paper = cv2.resize(light, size)
    pixels = pixels.copy()
    shapes = _reverse_banners(pixels, paper, whitened(small, light), step)
    ground = background(pixels, WIDEST_STROKE * unit)
    tints = whitened(cv2.resize(ground, reduced, interpolation=cv2.INTER_AREA), light)
    shapes += _shading(tints, step)
    solid = cv2.compare(ground, cv2.convertScaleAbs(paper, alpha=SOLID / 255), cv2.CMP_LT)
    white = whitened(pixels, cv2.copyTo(paper, solid, ground))
    return white, shapes + _take_rules(white, unit)


def _fill(box: tuple[int, int, int, int], step: int, shade: float) -> Shape:
    top, left, bottom, right = (side * step for side in box)
    return Shape("fill", top, left, bottom, right, int(shade) // 16 * 0x101010)


def _reverse_banners(pixels: Pixels, paper: Pixels, small: Pixels, step: int) -> list[Shape]:
    """Redraw light letters on a dark band as dark letters on paper."""
    areas = Blobs(opened(closed(below(small, DARK), 3, 3), 1.2 * COARSE, 3 * COARSE))
    shapes = []
    for area in range(1, len(areas.area)):
        top, left, bottom, right = (side * step for side in areas.box(area))
        band, sheet = pixels[top:bottom, left:right], paper[top:bottom, left:right]
        inner = band[step:-step, step:-step]
        if not inner.size:
            continue
        tone, white = usual_shade(inner), usual_shade(sheet)
        contrast = white - tone
        is_even = np.mean(np.abs(inner[::2, ::2] - tone) < 0.15 * contrast) > 0.5
        lighter = np.mean(inner > tone + 0.6 * contrast)
        if tone > white * DARK / 255 or not is_even or not 0.005 < lighter < 0.4:
            continue
        if np.mean(inner < 0.5 * tone - 10) > lighter:
            continue  # dark letters on a dark shade
        letters = np.clip((band - np.float32(tone)) / contrast, 0, 1)
        # What is light and reaches the edge is the paper around the band, or a line between cells.
        around = Blobs(np.pad(letters > 0.3, 1, constant_values=True).view(np.uint8)).labels
        letters[cv2.dilate((around == 1).view(np.uint8), kernel(3, 3))[1:-1, 1:-1] > 0] = 0
        wider = np.s_[max(top - step, 0) : bottom + step, max(left - step, 0) : right + step]
        pixels[wider] = paper[wider]
        band[:] = sheet * (1 - letters)
        shapes.append(_fill(areas.box(area), step, 255 * tone / white))
    return shapes


def _shading(tints: Pixels, step: int) -> list[Shape]:
    """Shading has sharp edges and square corners, which a shadow or a stain has not."""
    edges = cv2.morphologyEx(tints, cv2.MORPH_GRADIENT, kernel(3, 3))
    areas = Blobs(below(edges, SHADE_STEP * 2) & below(tints, SHADED))
    is_square = areas.area > RECTANGULAR * areas.width * areas.height
    shapes = []
    is_large = (areas.height >= COARSE) & (areas.width > 2 * COARSE)
    for area in np.flatnonzero(is_square & is_large).tolist():
        top, left, bottom, right = areas.box(area)
        shade = float(np.median(tints[areas.window(area)]))
        if shade > SOLID and top and left and bottom < len(tints) and right < tints.shape[1]:
            shapes.append(_fill((top - 1, left - 1, bottom + 1, right + 1), step, shade))
    return shapes


def _take_rules(white: Pixels, unit: float) -> list[Shape]:
    """Erase the rules, and return them."""
    faint, ink = below(white, FAINT_RULE), below(white, ink_threshold(white))
    level, level_mask = _level_rules(faint, ink, unit, None)
    crossing = cv2.dilate(level_mask, kernel(0.4 * unit, 0.4 * unit))
    upright, upright_mask = _level_rules(cv2.transpose(faint), cv2.transpose(ink), unit, crossing.T)
    along, across = (cv2.dilate(m, kernel(3, 3)) for m in (level_mask, cv2.transpose(upright_mask)))
    # Letters may stand on an underline, or hang through it.
    letters = cv2.subtract(ink, cv2.max(along, across))
    touching = cv2.subtract(cv2.dilate(letters, kernel(0.5 * unit, 3)), opened(ink, 1, 2 * unit))
    spared = cv2.max(touching, closed(letters, THICKEST_RULE * unit, 1))
    white[cv2.max(cv2.subtract(along, spared), across).view(bool)] = 255
    return [
        *(Shape("stroke", at, start, at, end, 0) for at, start, end in level),
        *(Shape("stroke", start, at, end, at, 0) for at, start, end in upright),
    ]


def _level_rules(
    faint: Pixels, ink: Pixels, unit: float, crossing: Pixels | None
) -> tuple[list[tuple[float, float, float]], Pixels]:
    """Return each rule's place, start and end, and a mask of them all.

    With `crossing`, a short rule must meet that mask: alone it is the stem of a large letter.
    """
    mask = opened(faint, 1, (SHORTEST_RULE if crossing is None else 2) * unit)
    rules: list[tuple[float, float, float]] = []
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for outline in outlines:
        left, top, length, height = cv2.boundingRect(outline)
        window = np.s_[top : top + height, left : left + length]
        own = mask[window]
        is_long = length > LONG_RULE * unit
        is_rule = np.median(own.sum(axis=0)) <= THICKEST_RULE * unit * (1 + is_long)
        if is_rule and not is_long:
            sides = ink[[max(top - 2, 0), min(top + height + 1, len(ink) - 1)], window[1]]
            is_rule = sides.mean(axis=1).max() < CROWDED
            if crossing is not None:
                is_rule = is_rule and crossing[window][:, [0, -1]].any(axis=0).all()
        if is_rule:
            weights = own.sum(axis=1)
            place = top + 0.5 + float(weights @ np.arange(height)) / max(float(weights.sum()), 1)
            rules.append((place, left, left + length))
        else:
            cv2.drawContours(mask, [outline], 0, (0,), cv2.FILLED)
    return rules, mask

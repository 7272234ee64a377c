"""Estimate from the ink how text is set: its size, its weight, its slant and its pitch."""

from __future__ import annotations

import re
from collections import Counter

import cv2
import numpy as np

from doc2dict.readers.scan.ink import Blobs, Numbers, Pixels
from doc2dict.readers.scan.phrases import InkPhrase

# As shares of the type's size.
TALL_LETTER = 0.69
SHORT_LETTER = 0.48
SHORT_LETTERS = re.compile(r"[acegmnopqrsuvwxyzа-яα-ω\W_]*")
TALL_LETTERS = re.compile(r"[^acegijmnopqrstuvwxyz\W_]")

SAME_SIZE = 0.075  # sizes that differ by a smaller share are one, as measuring is no finer
BOLD = 1.24  # times the usual stroke
GROWTH = 0.75  # strokes grow more slowly than the type does, as blur adds the same to all
SLANT = 0.22  # of italics
WEIGHT_CHANGE = 0.45  # the evidence that it takes to change the style within a phrase
SLANT_CHANGE = 1.2
FIXED_PITCH = 0.3  # the most, in characters, that a word may stand off its place
FEWEST_WORDS = 5  # in a row that shows its pitch

Span = tuple[int, int]  # a word's columns in the picture of its phrase


def type_size(phrase: InkPhrase, text: str, page: Blobs) -> float:
    letters = phrase.letters
    rises = np.sort(phrase.baseline_at(page.left[letters]) - page.top[letters])[::-1]
    is_short = SHORT_LETTERS.fullmatch(text) is not None and any(map(str.isalpha, text))
    count = len(rises) if is_short else len(TALL_LETTERS.findall(text))
    rise = max(float(rises[min(count // 3, len(rises) // 2)]), 1.0)
    alike = rises[np.abs(rises - rise) <= 0.1 * rise + 1]
    height = float(alike.mean()) if len(alike) else rise
    return height / (SHORT_LETTER if is_short else TALL_LETTER)


def common_sizes(letters: Counter[float]) -> dict[float, float]:
    """Give each measured size the value of the crowd that it belongs to."""
    sizes, counts = np.array(list(letters)), np.array(list(letters.values()), float)
    settled: dict[float, float] = {}
    while len(sizes):
        apart = np.abs(np.log(sizes[:, None] / sizes))
        peak = apart[np.argmax(np.maximum(1 - apart / SAME_SIZE, 0) @ counts)]
        core, crowd = peak <= SAME_SIZE / 2, peak <= SAME_SIZE
        size = round(float(np.average(sizes[core], weights=counts[core])), 1)
        settled |= dict.fromkeys(sizes[crowd].tolist(), size)
        sizes, counts = sizes[~crowd], counts[~crowd]
    return settled


def strokes(row: Pixels, spans: list[Span], threshold: float) -> tuple[Numbers, float]:
    """Return each word's ink for the length of its outline, and the darkness of the row's ink."""
    darkness = np.where(row < 235, 255 - row, 0)
    ink = row < threshold
    outline = (ink[1:] != ink[:-1]).sum(axis=0)
    outline[1:] += (ink[:, 1:] != ink[:, :-1]).sum(axis=0)
    widths = _sums(darkness.sum(axis=0), spans) / np.maximum(_sums(outline, spans), 1)
    return widths, float(np.percentile(darkness[ink], 90)) if ink.any() else 255.0


def bold(weights: Numbers, lengths: Numbers) -> list[bool]:
    """Tell which words are bold, from their strokes as multiples of the usual one."""
    return _stretches(np.minimum(weights - BOLD, 0.3) * lengths, WEIGHT_CHANGE)


def slanted(row: Pixels, spans: list[Span], lengths: Numbers) -> list[bool]:
    """Tell which words are in italics: their stems stand upright once the row is leant back."""
    darkness = 255 - row
    shear = np.array([[1, SLANT, -SLANT * len(row) * 0.55], [0, 1, 0]])
    leant = cv2.warpAffine(darkness, shear, row.shape[::-1])
    upright, italic = (
        _sums(np.diff(own.sum(axis=0, dtype=float), prepend=0) ** 2, spans) + 1
        for own in (darkness, leant)
    )
    return _stretches((np.log(italic / upright) - 0.1) * lengths, SLANT_CHANGE)


def _sums(columns: Numbers, spans: list[Span]) -> Numbers:
    return np.array([columns[max(start - 1, 0) : end + 2].sum() for start, end in spans], float)


def _stretches(evidence: Numbers, change: float) -> list[bool]:
    """Choose the words that have a style, from the evidence of each and a cost for every change."""
    leads = []  # how much better it is to have the style at this word, given those before it
    lead = -change / 2
    for own in evidence.tolist():
        lead = own + min(max(lead, -change), change)
        leads.append(lead)
    chosen = [lead > 0]
    for lead in reversed(leads[:-1]):
        chosen.append(lead > (-change if chosen[-1] else change))
    return chosen[::-1]


def has_fixed_pitch(texts: list[str], spans: list[Span]) -> bool | None:
    """Tell whether words stand on a typewriter's grid. Return None if they are too few to tell."""
    if len(texts) < FEWEST_WORDS:
        return None
    starts, ends = np.array(spans, float).T
    lengths = np.array([len(text) for text in texts])
    pitch = float(np.median(np.diff(starts) / (lengths[:-1] + 1)))
    if pitch <= 0:
        return False
    return bool(np.mean(np.abs((ends - starts) / pitch + 0.2 - lengths) < FIXED_PITCH) >= 0.8)

"""Find which ink each word of a phrase is. Tesseract's own places are often a word or two out."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from doc2dict.readers.scan.ink import Blobs, Numbers
from doc2dict.readers.scan.phrases import InkPhrase
from doc2dict.readers.scan.tesseract import Guess

CLEARLY_WIDER = 1.5  # a space than the widest gap within a word
SPARE_GAPS = 8  # that may be spaces, beyond the widest ones
MISFIT = 0.15  # the cost of a word that is too long or short for its place, against a gap's width
# The widths of characters, where most have 1.
WIDTHS = dict.fromkeys("iljtfrI.,;:!'‘’|()[]-", 0.55) | dict.fromkeys("mwMW%—", 1.6)
CAPITAL = 1.35


class Token(NamedTuple):
    """A word as it was read, and its ink."""

    text: str
    confidence: float
    blobs: list[int]


def with_ink(guesses: list[Guess], phrase: InkPhrase, page: Blobs) -> list[Token]:
    """Part a phrase's blobs into its words."""
    if not guesses:
        return []
    blobs = phrase.blobs
    starts, ends = page.left[blobs], np.maximum.accumulate(page.right[blobs])
    gaps, count = starts[1:] - ends[:-1], len(guesses) - 1
    if not count or count > len(gaps):
        texts, confidences = zip(*guesses, strict=True)
        return [Token(" ".join(texts), min(confidences), blobs)]
    widest = np.argsort(-gaps, kind="stable")
    spaces = np.sort(widest[:count])
    if count < len(gaps) and gaps[widest[count - 1]] < CLEARLY_WIDER * gaps[widest[count]]:
        widths = np.array([_width(guess.text) for guess in guesses])
        spaces = _best_spaces(np.sort(widest[: count + SPARE_GAPS]), starts, ends, widths)
    spans = pairwise([0, *(spaces + 1), len(blobs)])
    return [Token(*guess, blobs[a:b]) for guess, (a, b) in zip(guesses, spans, strict=True)]


def _width(text: str) -> float:
    return sum(WIDTHS.get(char) or (CAPITAL if char.isupper() else 1.0) for char in text)


def _best_spaces(choices: Numbers, starts: Numbers, ends: Numbers, widths: Numbers) -> Numbers:
    """Choose the gaps that are wide, and that leave each word the room that its letters need."""
    gaps = starts[choices + 1] - ends[choices]
    spaces = np.sort(gaps)[1 - len(widths) :]
    pitch = max(float(ends[-1] - starts[0] - spaces.sum()) / widths.sum(), 1.0)
    lefts, rights = starts[[0, *(choices + 1)]], ends[[*choices, -1]]
    rooms = (rights - lefts[:, None]) / pitch  # from each start to each end
    rewards = np.append(np.minimum(gaps / pitch, 0.8), 0)
    backwards = np.tril(np.full(rooms.shape, np.inf), -1)
    costs = np.append(0, np.full(len(choices), np.inf))  # of the words before each start
    steps = []
    for width in widths:
        totals = costs[:, None] + MISFIT * np.abs(rooms - width) / width**0.5 - rewards + backwards
        steps.append(totals.argmin(axis=0))
        costs = np.append(np.inf, totals.min(axis=0)[:-1])
    chosen = [len(choices)]
    for step in reversed(steps[1:]):
        chosen.append(int(step[chosen[-1]]) - 1)
    return choices[chosen[:0:-1]]

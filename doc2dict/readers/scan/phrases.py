"""Gather the blobs of a page into phrases: stretches of one row, with no wide gap in them.

Tesseract's own search for text drops lone figures and mixes columns. So it is given one phrase at
a time, and the layout engine decides how they belong together.
"""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from doc2dict.model.geometry import Shape
from doc2dict.readers.scan.ink import Blobs, Numbers, Pixels

# In units.
SMALLEST_LETTER = 0.55
MARK = 0.8  # one or two blobs that are smaller are punctuation or dust
# In the heights of the letters concerned.
LETTER_GAP = 1.0
WORD_GAP = 1.7
SAME_BASELINE = 0.25
MARK_GAP = 0.5

MOST_UNEQUAL = 2.6  # the heights of neighbouring letters
PROBES = 16  # places at which a neighbour is looked for
BARRIER = -1
FEWEST_FOR_CURVE = 20  # letters


class InkPhrase:
    """Its `letters` settle where it stands. `blobs` has its punctuation too, from left to right."""

    def __init__(self, letters: list[int], page: Blobs, host: InkPhrase | None = None) -> None:
        self.host = host  # the phrase in which it is a raised mark
        self.letters = letters
        self.blobs = list(letters)
        _, self.left, _, self.right = page.box(letters)
        middles = page.left[letters] + page.width[letters] / 2
        self.curve = _fit_baseline(middles, page.bottom[letters], page.height[letters])
        self.baseline = float(self.baseline_at((self.left + self.right) / 2))
        rises = np.sort(self.baseline_at(page.left[letters]) - page.top[letters])
        self.height = max(float(rises[len(rises) * 9 // 10]), 2.0)  # of its tall letters

    def keep(self, blobs: list[int], page: Blobs) -> None:
        """Consist of these blobs from now on."""
        self.blobs = sorted(blobs, key=page.left.__getitem__)
        _, self.left, _, self.right = page.box(blobs)
        self.letters = sorted({*self.letters} & {*blobs}) or self.blobs

    def baseline_at(self, x: Numbers | float) -> Numbers:
        return _at(self.curve, x)


def _at(curve: tuple[float, ...], x: Numbers | float) -> Numbers:
    return np.asarray((curve[2] * x + curve[1]) * x + curve[0])


def _fit_baseline(x: Numbers, bottoms: Numbers, heights: Numbers) -> tuple[float, ...]:
    """A long row may bend, as near a book's spine. Letters that hang below it do not count."""
    curve: tuple[float, ...] = float(np.sort(bottoms)[(len(bottoms) - 1) * 2 // 5]), 0.0, 0.0
    if len(x) >= FEWEST_FOR_CURVE:
        usual = float(np.median(heights))
        powers = np.vander(x, 3 if len(x) > 2 * FEWEST_FOR_CURVE else 2, increasing=True)
        for leeway in (0.6, 0.2, 0.12):
            near = np.abs(bottoms - _at(curve, x)) <= leeway * usual + 1
            if len(set(x[near].tolist())) >= FEWEST_FOR_CURVE // 2:
                own = powers[near]  # least squares
                curve = *np.linalg.solve(own.T @ own, own.T @ bottoms[near]).tolist(), 0.0
    return curve


def find_phrases(
    page: Blobs, chosen: Numbers, unit: float, barriers: list[Shape]
) -> tuple[list[InkPhrase], list[int]]:
    """Return the phrases that the chosen blobs form, and the small blobs that are in none."""
    is_letter = page.height[chosen] >= SMALLEST_LETTER * unit
    letters, marks = chosen[is_letter], chosen[~is_letter].tolist()
    painted = page.painted(letters)
    for rule in barriers:
        painted[int(rule.top) : int(rule.bottom), int(rule.left) - 1 : int(rule.left) + 2] = BARRIER
    chains, bridges = _chain(page, letters, painted, unit)
    pieces = []
    for chain in chains:
        if len(chain) <= 2 and page.height[chain].max() < MARK * unit:
            marks += chain
        else:
            pieces.append(InkPhrase(chain, page))
    unshared = _share_bridges(pieces, bridges, page)
    phrases = _join(pieces, page, painted) + [InkPhrase([blob], page) for blob in unshared]
    loose = _attach_marks(phrases, np.array(marks, int), page, unit)
    for phrase in phrases:
        phrase.keep(phrase.blobs, page)
    return phrases, loose


def _chain(
    page: Blobs, letters: Numbers, painted: Pixels, unit: float
) -> tuple[list[list[int]], list[int]]:
    """Link each letter to its neighbours. Also return the blobs that reach into two rows."""
    links: list[tuple[int, int]] = []
    bridges: set[int] = set()
    heights, tops, bottoms = page.height, page.top.tolist(), page.bottom.tolist()
    reach = np.maximum(heights[letters], unit)[:, None] * np.linspace(0, LETTER_GAP, PROBES)
    rows = (page.top + heights // 2)[letters, None]
    for columns in (page.right[letters, None] + reach, page.left[letters, None] - 1 - reach):
        seen = painted[rows, np.clip(columns.astype(int), 0, painted.shape[1] - 1)]
        seen[seen == letters[:, None]] = 0
        nearest = seen[np.arange(len(letters)), (seen != 0).argmax(axis=1)]
        first_seen_by: dict[int, int] = {}
        for letter, other in zip(letters.tolist(), nearest.tolist(), strict=True):
            if other > 0:
                rival = first_seen_by.setdefault(other, letter)
                stacked = tops[letter] >= bottoms[rival] or tops[rival] >= bottoms[letter]
                if stacked and min(heights[letter], heights[rival]) >= MARK * unit:
                    bridges.add(other)
                links.append((letter, other))
    leader = {letter: letter for letter in letters.tolist() if letter not in bridges}

    def find(letter: int) -> int:
        while leader[letter] != letter:
            leader[letter] = leader[leader[letter]]
            letter = leader[letter]
        return letter

    for one, other in links:
        low, high = sorted((bottoms[one] - tops[one], bottoms[other] - tops[other]))
        shared = min(bottoms[one], bottoms[other]) - max(tops[one], tops[other])
        if one in leader and other in leader and high <= MOST_UNEQUAL * low and shared > 0.6 * low:
            leader[find(one)] = find(other)
    chains = defaultdict(list)
    for letter in leader:
        chains[find(letter)].append(letter)
    return list(chains.values()), sorted(bridges)


def _join(pieces: list[InkPhrase], page: Blobs, painted: Pixels) -> list[InkPhrase]:
    """Join the pieces that follow each other on one baseline."""
    pieces.sort(key=lambda piece: piece.left)
    rows: list[list[InkPhrase]] = []
    ends = np.zeros((len(pieces), 3))  # each row's right, its baseline there, and its height
    for piece in pieces:
        right, baseline, height = ends[: len(rows)].T
        taller = np.maximum(height, piece.height)
        is_short = len(piece.letters) <= 2  # its baseline may be the foot of a "y" or a bracket
        leeway = SAME_BASELINE * (1 + is_short) * taller
        fits = (np.abs(baseline - piece.baseline_at(piece.left)) <= leeway) & (
            (piece.left - right <= WORD_GAP * taller)
            & (taller < 2 * np.minimum(height, piece.height))
        )
        row = int(np.argmax(np.where(fits, right, -1))) if fits.any() else len(rows)
        across = painted[min(max(int(piece.baseline - piece.height / 2), 0), len(painted) - 1)]
        if row == len(rows) or BARRIER in across[int(right[row]) : piece.left]:
            row, is_short = len(rows), False
            rows.append([])
        rows[row].append(piece)
        ends[row, 0] = max(ends[row, 0], piece.right)
        if not is_short:
            ends[row, 1:] = piece.baseline_at(piece.right), max(piece.height, ends[row, 2])
    return [row[0] if len(row) == 1 else _joined(row, page) for row in rows]


def _joined(pieces: list[InkPhrase], page: Blobs) -> InkPhrase:
    phrase = InkPhrase([letter for piece in pieces for letter in piece.letters], page)
    phrase.keep(sorted({blob for piece in pieces for blob in piece.blobs}), page)
    return phrase


def _share_bridges(phrases: list[InkPhrase], bridges: list[int], page: Blobs) -> list[int]:
    """Letters that touch across rows belong to both. Return the rest, such as a large initial."""
    unshared = set(bridges)
    blobs = np.array(bridges, int)
    for phrase in phrases if bridges else ():
        middle, gap = phrase.baseline - phrase.height / 3, LETTER_GAP * phrase.height
        near = (page.top[blobs] < middle) & (page.bottom[blobs] > middle)
        near &= (page.right[blobs] > phrase.left - gap) & (page.left[blobs] < phrase.right + gap)
        own = blobs[near & (page.height[blobs] < 3.2 * phrase.height)].tolist()
        phrase.keep(phrase.blobs + own, page)
        unshared.difference_update(own)
    return sorted(unshared)


def _attach_marks(phrases: list[InkPhrase], marks: Numbers, page: Blobs, unit: float) -> list[int]:
    """Give each stop, accent and dash to the row that it is nearest to. Return those left over."""
    marks = marks[np.argsort(page.top[marks], kind="stable")]
    tops, lefts, rights = page.top[marks], page.left[marks], page.right[marks]
    middles = tops + page.height[marks] / 2
    owners, distances = np.full(len(marks), -1), np.full(len(marks), np.inf)
    for index, phrase in enumerate(phrases):
        height = max(phrase.height, unit)
        start, end = np.searchsorted(tops, (phrase.baseline - 2 * height, phrase.baseline + height))
        own = slice(start, end)
        rise = (phrase.baseline_at(lefts[own]) - middles[own]) / height
        left, right = phrase.left, phrase.right
        within = np.zeros(end - start, bool)
        in_row = (rise > -0.3) & (rise < 1.35)
        for _ in range(3):  # a stop may be followed by a quote
            gap = MARK_GAP * height
            within = in_row & (rights[own] > left - gap) & (lefts[own] < right + gap)
            left = lefts[own][within].min(initial=left)
            right = rights[own][within].max(initial=right)
        distance = np.abs(rise - 0.5)
        nearer = within & (distance < distances[own])
        owners[own][nearer], distances[own][nearer] = index, distance[nearer]
    for mark, owner in zip(marks.tolist(), owners.tolist(), strict=True):
        if owner >= 0:
            phrases[owner].blobs.append(mark)
    loose: list[int] = marks[owners < 0].tolist()
    return loose

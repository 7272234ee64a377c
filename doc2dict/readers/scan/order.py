"""Put a scan's words in an order that does not mislead the layout engine.

The engine learns from the order of drawing, and a scan was drawn in none. So its phrases are cut
at every gutter, and numbered from left to right, lest columns be read across. They are given row by
row, as a table's cells are, but each row from its end, so that no text seems to run on.
"""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from doc2dict.model.geometry import Word

# In ems.
NARROWEST_GUTTER = 0.7
FLUSH = 0.3
NEARBY = 6.0  # above or below
FEWEST_FLUSH = 4  # words that start at a gutter's edge


def in_neutral_order(phrases: list[list[Word]]) -> list[Word]:
    """Return the words, with a `chunk` for each stretch that crosses no gutter."""
    places = [(word.left, word.right, word.baseline) for phrase in phrases for word in phrase]
    lefts, rights, baselines = np.array(places).T

    def is_gutter(before: Word, word: Word) -> bool:
        em = word.style.size
        if word.left - before.right < NARROWEST_GUTTER * em * (1 + word.style.mono):
            return False
        crosses = (lefts < word.left - FLUSH * em) & (rights > word.left - NARROWEST_GUTTER * em)
        is_flush = np.abs(lefts - word.left) < FLUSH * em
        above = baselines[crosses & (baselines < word.baseline)].max(initial=-np.inf)
        below = baselines[crosses & (baselines > word.baseline)].min(initial=np.inf)
        is_near = (above < baselines) & (baselines < below)
        is_near &= np.abs(baselines - word.baseline) < NEARBY * em
        return bool(np.count_nonzero(is_flush & is_near) >= FEWEST_FLUSH)

    chunks: list[list[Word]] = []
    for phrase in phrases:
        phrase.sort(key=lambda word: word.left)
        chunks.append(phrase[:1])
        for before, word in pairwise(phrase):
            if is_gutter(before, word):
                chunks.append([])
            chunks[-1].append(word)
    chunks.sort(key=lambda chunk: (chunk[0].left, chunk[0].baseline))
    for number, chunk in enumerate(chunks):
        for word in chunk:
            word.chunk = number
    rows: list[list[list[Word]]] = []
    for chunk in sorted(chunks, key=lambda chunk: chunk[0].baseline):
        if not rows or chunk[0].baseline - rows[-1][0][0].baseline > FLUSH * chunk[0].style.size:
            rows.append([])
        rows[-1].append(chunk)
    backwards = (sorted(row, key=lambda chunk: -chunk[0].left) for row in rows)
    return [word for row in backwards for chunk in row for word in chunk]

"""Put a scan's words in an order that does not mislead the layout engine.

The engine takes words that follow each other in a row for one text, and a page that is drawn row
by row for one column. A scan was drawn in no order. So its phrases are cut at every gutter and
given from left to right, which leaves the reading order to their places alone.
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
    return [word for chunk in chunks for word in chunk]

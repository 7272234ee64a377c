"""Put a scan's words in rows. It was drawn in no order, so layout goes by their places alone."""

from __future__ import annotations

from doc2dict.model.geometry import Word

SAME_ROW = 0.3  # ems between two baselines


def in_neutral_order(phrases: list[list[Word]]) -> list[Word]:
    """Return the words row by row, all as one `chunk`, so that none seems drawn before another."""
    rows: list[list[Word]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase[0].baseline):
        if not rows or phrase[0].baseline - rows[-1][0].baseline > SAME_ROW * phrase[0].style.size:
            rows.append([])
        rows[-1] += phrase
    words = [word for row in rows for word in sorted(row, key=lambda word: word.left)]
    for word in words:
        word.chunk = 0
    return words

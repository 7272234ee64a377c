"""Put a scan's words in an order that does not mislead the layout engine.

The engine learns from the order of drawing, and a scan was drawn in none. So its rows are cut at
every gutter, and the pieces numbered from left to right, lest columns be read across. They are
given row by row, as a table's cells are, but each row from its end, so no text seems to run on.
"""

from __future__ import annotations

from bisect import bisect
from itertools import pairwise
from math import inf

from doc2dict.model.geometry import Word

# In ems.
NARROWEST_GUTTER = 0.7
WIDEST_SPACE = 3.0  # as after a sentence, in old print
SAME_ROW = 0.3
NEARBY = 6.0  # above or below
FEWEST_ROWS = 3  # others, that a gutter parts
SPECKS = {*".,:;'‘’"}  # as dust in a gutter is read


def in_neutral_order(phrases: list[list[Word]]) -> list[Word]:
    """Return the words, with a `chunk` for each stretch that crosses no gutter."""
    rows = _rows(phrases)
    solid = [[word for word in row if word.text not in SPECKS] or row for row in rows]
    chunks: list[list[Word]] = []
    for index, row in enumerate(rows):
        pieces = [row[:1]]
        pairs = pairwise(solid[index])
        openers = {word for before, word in pairs if _is_gutter(before, word, solid, index)}
        for word in row[1:]:
            if word in openers:
                pieces.append([])
            pieces[-1].append(word)
        pieces.reverse()
        # A row that is all but level with the last must not seem to continue it either.
        if chunks and _continues(chunks[-1][-1], pieces[0][0]):
            pieces.append(chunks.pop())
        chunks += pieces
    for number, chunk in enumerate(sorted(chunks, key=lambda chunk: chunk[0].left)):
        for word in chunk:
            word.chunk = number
    return [word for chunk in chunks for word in chunk]


def _continues(before: Word, word: Word) -> bool:
    level = word.baseline - before.baseline < SAME_ROW * word.style.size
    return level and word.left - before.right >= NARROWEST_GUTTER * word.style.size


def _rows(phrases: list[list[Word]]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase[0].baseline):
        if not rows or phrase[0].baseline - rows[-1][0].baseline > SAME_ROW * phrase[0].style.size:
            rows.append([])
        rows[-1] += phrase
    return [sorted(row, key=lambda word: word.left) for row in rows]


def _is_gutter(before: Word, word: Word, rows: list[list[Word]], index: int) -> bool:
    """Follow a gap up and down the page, for as long as enough of it stays clear."""
    em = max(word.style.size, before.style.size)
    least = NARROWEST_GUTTER * em * (1 + word.style.mono)
    if not least <= word.left - before.right <= WIDEST_SPACE * em:
        return word.left - before.right >= least
    parted = 0
    for step in (-1, 1):
        left, right = before.right, word.left
        for at in range(index + step, len(rows) if step > 0 else -1, step):
            row = rows[at]
            after = bisect(row, (left + right) / 2, key=lambda own: own.left)
            end = row[after - 1].right if after else -inf
            start = row[after].left if after < len(row) else inf
            left, right = max(left, end), min(right, start)
            if right - left < least or abs(row[0].baseline - word.baseline) > NEARBY * em:
                break
            parted += min(left - end, start - right) < WIDEST_SPACE * em
    return parted >= FEWEST_ROWS

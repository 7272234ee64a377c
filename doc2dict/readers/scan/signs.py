"""Tell by their shapes what Tesseract misreads: bullets, dashes, raised marks, lone strokes."""

from __future__ import annotations

import re

import numpy as np

from doc2dict.readers.scan.ink import Blobs
from doc2dict.readers.scan.phrases import InkPhrase
from doc2dict.readers.scan.spacing import Token

# In the heights of the tall letters nearby.
BULLET_SIZES = (0.3, 1.1)
BULLET_GAP = 0.5  # the least, before its text
FARTHEST_TEXT = 5.0
DASHES = ((1.1, "—"), (0.6, "–"), (0.3, "-"))  # by their least widths
RAISED_HEIGHTS = (0.45, 0.85)  # a quote is smaller
RAISED_BY = 0.3

SQUARE = 0.91  # the share of its box within its outline; that of an "o" is about 0.8
STROKE = re.compile(r"[|l\[\]](?=[.,:;)]?$)")
ROMAN = re.compile(r"(?=.*I)[IVXl|]{2,4}\.")
AMONG_DIGITS = re.compile(r"(?<=\d)[lO](?=[.,]?\d)|(?<![^\W\d])l(?=[.,]?\d)")
AFTER_SMALL_LETTERS = re.compile(r"\b([a-z]+)O\b")  # as in "r0"


def is_bullet(page: Blobs, blob: int, height: float) -> bool:
    """A disc, or a square that is full or hollow. No letter is."""
    width, tall = int(page.width[blob]), int(page.height[blob])
    if not BULLET_SIZES[0] * height <= tall <= BULLET_SIZES[1] * height:
        return False
    ink = page.labels[page.window(blob)] == blob
    if 0.8 < width / tall < 1.25 and ink[tall // 4 : -tall // 4, width // 4 : -width // 4].all():
        return bool(ink.mean() > 0.7)
    outlined = width - ink.argmax(axis=1) - ink[:, ::-1].argmax(axis=1)  # in each row
    is_hollow = not ink[tall // 3 : -tall // 3, width // 3 : -width // 3].any()
    is_closed = ink[:, width // 2][: tall // 3].any() and ink[:, width // 2][-tall // 3 :].any()
    is_square = 0.8 < width / tall < 1.25 and outlined.mean() > SQUARE * width
    return bool(is_square and is_hollow and is_closed)


def take_bullet(phrase: InkPhrase, page: Blobs) -> int | None:
    """Take a bullet off the start of a phrase, and return it."""
    first, *rest = phrase.blobs
    if len(rest) < 2 or page.left[rest[0]] - page.right[first] < BULLET_GAP * phrase.height:
        return None
    if page.top[first] > phrase.baseline - 0.45 * phrase.height:
        return None
    if not is_bullet(page, first, phrase.height):
        return None
    phrase.keep(rest, page)
    return first


def loose_sign(page: Blobs, blob: int, phrases: list[InkPhrase]) -> tuple[str, InkPhrase] | None:
    """Return the sign that a blob is, with a phrase of its row. Dust has no shape, or no row."""
    middle, width = page.top[blob] + page.height[blob] / 2, page.width[blob]
    row = [p for p in phrases if 0.15 < (p.baseline - middle) / p.height < 0.7]
    if not row:
        return None
    near = min(row, key=lambda phrase: abs(phrase.left - page.right[blob]))
    if width >= 2.2 * page.height[blob] and page.area[blob] > 0.6 * width * page.height[blob]:
        top, left, bottom, right = page.box(blob)
        column, reach = page.labels[:, (left + right) // 2], round(near.height / 3)
        if column[bottom : bottom + reach].any():
            return "=", near
        if column[top - reach : top].any():  # its other bar
            return None
        return next(((dash, near) for least, dash in DASHES if width >= least * near.height), None)
    opens = 0 < near.left - page.right[blob] < FARTHEST_TEXT * near.height and len(near.letters) > 2
    opens = opens and not any(0 < page.left[blob] - p.right < p.height for p in row)  # a stop
    return ("•", near) if opens and is_bullet(page, blob, near.height) else None


def take_raised(phrase: InkPhrase, page: Blobs) -> list[InkPhrase]:
    """Take the marks of notes out of a phrase. Read with it, they would pass for more digits."""
    blobs, height = np.array(phrase.blobs), phrase.height
    feet = phrase.baseline_at(page.left[blobs]) - page.bottom[blobs]
    sizes = page.height[blobs] / height
    is_small = (RAISED_HEIGHTS[0] < sizes) & (sizes < RAISED_HEIGHTS[1])
    is_raised = is_small & (feet > RAISED_BY * height)
    is_raised &= feet + page.height[blobs] > 0.98 * height
    is_raised &= (page.width[blobs] < 0.85 * page.height[blobs]) | (sizes > 0.55)  # unlike "°"
    groups: list[list[int]] = []
    others = blobs[~is_raised]
    for blob in blobs[is_raised].tolist():
        middle = (page.left[blob] + page.right[blob]) / 2
        if np.any((page.left[others] < page.right[blob] - 2) & (page.right[others] > middle)):
            continue  # a ring of "%", or the top of a broken letter
        if groups and page.left[blob] - page.right[groups[-1][-1]] < 0.4 * height:
            groups[-1].append(blob)
        else:
            groups.append([blob])
    taken = {blob for group in groups for blob in group}
    if not taken or len(taken) == len(blobs):
        return []
    phrase.keep([blob for blob in phrase.blobs if blob not in taken], page)
    return [InkPhrase(group, page, phrase) for group in groups]


def respelled(token: Token, page: Blobs) -> Token:
    """Settle whether a plain stroke is "1", "I" or "l", where the word or the shape shows it."""
    text = token.text
    if ROMAN.fullmatch(text):
        text = re.sub("[l|]", "I", text)
    elif STROKE.match(text):
        text = _stroke(page, token.blobs[0], text[0]) + text[1:]
    elif token.confidence < 0.9:
        text = AMONG_DIGITS.sub(lambda found: "1" if found[0] == "l" else "0", text)
    return token._replace(text=AFTER_SMALL_LETTERS.sub(r"\g<1>0", text))


def _stroke(page: Blobs, blob: int, read_as: str) -> str:
    """A "1" has a flag on its left alone, an "I" is alike on both sides, and a bar is taller."""
    ink = page.labels[page.window(blob)] == blob
    height, width = ink.shape
    stem = np.flatnonzero(ink[height // 2])
    if not len(stem) or height > 9 * width:
        return read_as
    head, foot = ink[: height // 3], ink[-height // 5 :]
    left, right = (int(side.sum()) for side in (head[:, : stem[0]], head[:, stem[-1] + 1 :]))
    if left > 2 * right + len(stem):
        is_bracket = read_as == "]" and not foot[:, stem[-1] + 2 :].any() and foot[:, 0].any()
        return read_as if is_bracket else "1"
    return "I" if read_as != "[" and right <= 2 * left + len(stem) else read_as

"""Undo the tricks with which words are drawn: spaced-out letters, overprinting, visual order."""

from __future__ import annotations

from operator import attrgetter
from unicodedata import combining

import cython

from doc2dict.layout.styles import embolden
from doc2dict.layout.words import is_right_to_left
from doc2dict.model.geometry import Page, Word

# As shares of the type's size.
SPACE = cython.declare(cython.double, 0.14)
WIDEST_TRACKING = cython.declare(cython.double, 0.6)
WIDEST_MONO_TRACKING = cython.declare(cython.double, 0.4)  # more is a blank column
OVERPRINT = cython.declare(cython.double, 0.1)

FAR = cython.declare(cython.double, 1e6)  # points; the largest page has 14,400
NO_SIZE = cython.declare(cython.double, 0.3)  # points
BAND = cython.declare(cython.double, 4.0)  # points; words are looked up by bands of this height
BANDS = cython.declare(cython.int, 256)  # on a taller page they wrap round
MOST_COMPARED = cython.declare(cython.int, 200)  # words in one place
_BASELINE = attrgetter("baseline")
_OPENING, _CLOSING = "([{«", ")]}»"


@cython.cfunc
def _extend(word: Word, other: Word) -> None:
    word.text += other.text
    word.left, word.right = min(word.left, other.left), max(word.right, other.right)


def on_page(words: list[Word], texts: list[str], page: Page) -> list[Word]:
    """Give the words their texts. One that starts on the page stays whole, though it runs off."""
    word: Word
    shown: list[Word] = []
    chunk: cython.int = -1
    right: float = 0.0
    at: cython.Py_ssize_t = 0
    for word in words:
        word.text = texts[at]
        at += 1
        # Written so that a coordinate which is not a number fails too.
        level: cython.bint = 0 < word.bottom < FAR and -FAR < word.top < page.height
        if not (word.text and level and 0 < word.right < FAR and word.style.size > NO_SIZE):
            continue
        if -FAR < word.left < page.width or (
            word.chunk == chunk and 0 <= word.left - right < word.style.size
        ):
            shown.append(word)
            chunk, right = word.chunk, word.right
    return shown


def close_up_letters(words: list[Word]) -> list[Word]:
    """Join the letters of words that are s p a c e d evenly, with no space characters."""
    word: Word
    joined: list[Word] = []
    count: cython.Py_ssize_t = len(words)
    start: cython.Py_ssize_t = 0
    copied: cython.Py_ssize_t = 0
    while start < count:
        word = words[start]
        end: cython.Py_ssize_t = start + 1
        if len(word.text) <= 2:
            while end < count and _is_next_letter(words[end - 1], words[end]):
                end += 1
        if end - start < 4:
            start += 1
        else:
            joined += words[copied:start] + _closed_up(words[start:end])
            start = copied = end
    return joined + words[copied:] if copied else words


@cython.cfunc
def _is_next_letter(before: Word, word: Word) -> cython.bint:
    return (
        len(word.text) <= 2  # a kerned pair
        and word.style is before.style
        and word.baseline == before.baseline
        and 0 < word.left - before.right < 2 * WIDEST_TRACKING * word.style.size
    )


@cython.cfunc
def _closed_up(letters: list[Word]) -> list[Word]:
    word: Word
    last: Word = letters[0]
    size: float = last.style.size
    gaps = [letters[at].left - letters[at - 1].right for at in range(1, len(letters))]
    tracking: float = sorted(gaps)[len(gaps) // 2]
    singles: cython.int = 0
    for word in letters:
        singles += len(word.text) == 1 and word.text.isalpha() and not word.spaced
    widest: float = WIDEST_MONO_TRACKING if last.style.mono else WIDEST_TRACKING
    # Italic letters with room around them are a formula.
    if tracking > widest * size or singles < 0.6 * len(letters) or last.style.italic:
        return letters
    joined: list[Word] = [last]
    for word in letters[1:]:
        if word.spaced or word.left - last.right > tracking + 1.2 * SPACE * size:
            last = word
            joined.append(word)
        else:
            _extend(last, word)
    return joined


def drop_repeats(words: list[Word]) -> list[Word]:
    """Keep one of the texts that are drawn twice in one place, for a shadow or to look bold."""
    word: Word
    bands: list[list[Word] | None] = [None] * BANDS  # each from left to right
    repeats: set[Word] = set()
    hosts: list[Word] = []  # words whose start is drawn again
    for word in words:
        original: Word | None = _original(word, bands)
        if original is not None and original.text == word.text:
            _thicken(original, word)
            repeats.add(word)
            continue
        if original is not None:
            hosts.append(word if len(word.text) > len(original.text) else original)
        at: cython.uint = _band(word.top) % BANDS
        band: list[Word] | None = bands[at]
        if band is None:
            bands[at] = [word]
        elif band[-1].left <= word.left:
            band.append(word)
        else:
            band.insert(_place(band, word.left), word)
    for word in hosts:
        repeats.update(_pieces(word, bands))
    return [word for word in words if word not in repeats] if repeats else words


@cython.cfunc
def _pieces(host: Word, bands: list[list[Word] | None]) -> list[Word]:
    """Return the words that draw a word again bit by bit, if they make up half of it."""
    reach: float = _reach(host)
    pieces: list[Word] = []
    for at in range(_band(host.top - reach), _band(host.top + reach) + 1):
        band: list[Word] = bands[at % BANDS] or []
        first: cython.Py_ssize_t = _place(band, host.left - reach)
        pieces += [
            word
            for word in band[first : min(_place(band, host.right), first + MOST_COMPARED)]
            if abs(word.top - host.top) < reach and word.right < host.right + 2 * reach
            if len(word.text) < len(host.text) and word.text in host.text
        ]
    return pieces if 2 * sum([len(word.text) for word in pieces]) >= len(host.text) else []


@cython.cfunc
def _place(band: list[Word], left: float) -> cython.Py_ssize_t:
    """Return how many words of a band start no further right than `left`. Mostly, all do."""
    low: cython.Py_ssize_t = 0
    high: cython.Py_ssize_t = len(band)
    middle: cython.Py_ssize_t = high - 1
    while low < high:
        if band[middle].left > left:
            high = middle
        else:
            low = middle + 1
        middle = (low + high) // 2
    return low


@cython.cfunc
@cython.exceptval(check=False)
def _band(top: float) -> cython.uint:
    band: cython.uint = cython.cast(cython.uint, min(max(top, 0.0), 1e6) / BAND)
    return band


@cython.cfunc
@cython.exceptval(check=False)
def _reach(word: Word) -> float:
    """Return how far from a word its repeat may be."""
    return min(OVERPRINT * word.style.size, 2 * BAND)


@cython.cfunc
def _original(word: Word, bands: list[list[Word] | None]) -> Word | None:
    """Return the earlier word that this one repeats, or else one that starts as it does."""
    reach: float = _reach(word)
    alike: Word | None = None
    at: cython.uint
    index: cython.Py_ssize_t
    for at in range(_band(word.top - reach), _band(word.top + reach) + 1):
        band: list[Word] | None = bands[at % BANDS]
        if band is None:
            continue
        first: cython.Py_ssize_t = _place(band, word.left - reach)
        for index in range(first, min(first + MOST_COMPARED, len(band))):
            other: Word = band[index]
            if other.left >= word.left + reach:
                break
            if abs(word.top - other.top) < reach and other.text[0] == word.text[0]:
                if other.text == word.text:
                    return other
                alike = other
    return alike


@cython.cfunc
def _thicken(word: Word, repeat: Word) -> None:
    style = repeat.style
    if style is word.style and (word.left != repeat.left or word.top != repeat.top):
        style = embolden(style)
    word.style = style


def unmirror(page: Page) -> None:
    """Flip a page that is drawn as its mirror image. That leaves it upright or upside down."""
    word: Word
    for word in page.words:
        baseline: float = word.top + (0.2 if word.angle else 0.8) * (word.bottom - word.top)
        down: float = page.height - 2 * baseline
        word.top, word.bottom = word.top + down, word.bottom + down
        word.baseline += down
    for shape in page.shapes:
        shape.top, shape.bottom = page.height - shape.bottom, page.height - shape.top
    page.pictures = [(page.height - b, x, page.height - t, r) for t, x, b, r in page.pictures]


def spell_by_position(glyphs: list[Word]) -> list[Word]:
    """Make words of a page's single glyphs, where some read from right to left.

    Files draw such text in either order and PDFium guesses which, so only position is sure.
    """
    glyph: Word
    rows: list[list[Word]] = []
    baseline: float = -1e30
    for glyph in sorted([glyph for glyph in glyphs if not glyph.angle], key=_BASELINE):
        # Vowel marks are often set a little above or below their row.
        if glyph.baseline - baseline > 0.35 * glyph.style.size:
            rows.append([])
            baseline = glyph.baseline
        elif not combining(glyph.text[0]):
            baseline = glyph.baseline
        rows[-1].append(glyph)
    words = [word for row in rows for word in _spell_row(sorted(row, key=_reading_place))]
    return words + [glyph for glyph in glyphs if glyph.angle]


def _reading_place(glyph: Word) -> float:
    """A mark is read after the letter that it stands on, so it sorts just to the left."""
    if combining(glyph.text[0]):
        return glyph.left - 0.05 * glyph.style.size
    return (glyph.left + glyph.right) / 2


@cython.cfunc
def _spell_row(row: list[Word]) -> list[Word]:
    glyph: Word
    at: cython.Py_ssize_t
    kinds = [_kind(glyph) for glyph in row]
    touches = [False, *[_touch(row[at - 1], row[at]) for at in range(1, len(row))], False]
    backwards: cython.bint = "R" in kinds
    words: list[Word] = []
    for at, glyph in enumerate(row):
        inside = touches[at] and touches[at + 1] and kinds[at - 1] == kinds[at + 1] == "L"
        if not kinds[at] and (inside or not backwards):
            kinds[at] = "L"
        if touches[at] and kinds[at] and kinds[at] == kinds[at - 1]:
            word: Word = words[-1]
            if kinds[at] == "R":
                word.text, glyph.text = glyph.text, word.text
            _extend(word, glyph)
            continue
        if not kinds[at] and touches[at] != touches[at + 1]:
            _face_bracket(glyph, touches[at])
        glyph.spaced = False
        words.append(glyph)
    return words


@cython.cfunc
def _kind(glyph: Word) -> str:
    return "R" if is_right_to_left(glyph.text[0]) else "L" if glyph.text[0].isalnum() else ""


@cython.cfunc
def _touch(left: Word, right: Word) -> cython.bint:
    size: float = right.style.size
    return right.left - left.right < SPACE * size and abs(left.style.size - size) < 0.2 * size


@cython.cfunc
def _face_bracket(glyph: Word, opens: cython.bint) -> None:
    """Files disagree on mirroring, but a bracket opens if it touches what follows it."""
    at = max(_OPENING.find(glyph.text), _CLOSING.find(glyph.text))
    if at >= 0:
        glyph.text = (_OPENING if opens else _CLOSING)[at]

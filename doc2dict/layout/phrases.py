"""Gather words into phrases, and read the text of any small area.

Phrases follow the order of drawing and not the position, so that a text which runs on under its
neighbours stays whole.
"""

from __future__ import annotations

import cython

from doc2dict.layout.rows import Phrase, Row, join_close, row_reach, text_rows
from doc2dict.layout.tables.records import Rulings
from doc2dict.layout.words import is_right_to_left, join_row
from doc2dict.lexicon.amounts import CURRENCIES, NILS, SIGNS
from doc2dict.lexicon.markers import CELL_BULLETS
from doc2dict.model.geometry import Word, turn_word

# As shares of the type's size.
SAME_LINE = cython.declare(cython.double, 0.45)
RAISED = cython.declare(cython.double, 0.6)
DROP_CAP = cython.declare(cython.double, 1.9)
LARGE_BULLET = cython.declare(cython.double, 1.3)
SMALL = cython.declare(cython.double, 0.8)
FIGURE_GAP = cython.declare(cython.double, 0.4)  # wider than the space in "10 000"
WIDE_SPACE = cython.declare(cython.double, 0.55)  # parts cells, unless a sentence goes on
GUTTER = cython.declare(cython.double, 1.0)  # parts cells, unless the line is justified
NARROW_GUTTER = cython.declare(cython.double, 0.75)  # the same, unless a clause ends there
WIDEST_SPACE = cython.declare(cython.double, 3.0)
MONO_SPACE = cython.declare(cython.double, 0.35)  # how much wider a typewriter's space is
OVERPRINT = cython.declare(cython.double, 0.3)  # kerning and accents step back less far
SEAM = cython.declare(cython.double, 0.1)  # between two pieces of one word

SAME_GAP = cython.declare(cython.double, 0.02)  # as a share of the gap
SAME_GAP_OF_INK = cython.declare(cython.double, 0.25)  # OCR measures between the letters' edges
INSET = cython.declare(cython.double, 2.5)  # points from a spreadsheet's rule to its text
WATERMARK = cython.declare(cython.double, 20.0)  # points; slanted headings are smaller
SHORTEST_LEADER = cython.declare(cython.int, 4)
LONG_LEADER = cython.declare(cython.int, 16)  # dots; it may start a tab away from its label

NO_RULES = Rulings([])
_CODES = cython.declare(set, {code.rstrip(".") for code in CURRENCIES if code[0].isalpha()})


def make_phrases(words: list[Word], upright: Rulings = NO_RULES) -> list[Phrase]:
    """Return the phrases in drawing order. An upright rule between two texts parts them."""
    phrases: list[Phrase] = []
    phrase: Phrase | None = None
    overrun: Phrase | None = None  # the latest on this line that runs on under another
    before: Word | None = None
    dots: cython.int = 0
    index: cython.Py_ssize_t
    for index in range(len(words)):
        word: Word = words[index]
        if word.angle % 90 and word.style.size > WATERMARK:
            continue
        if phrase is not None and phrase.letters == 1 and _shrinks_initial(phrase, word):
            phrase = phrases[-1] = Phrase(phrase.words[0], phrase.order)
        count: cython.int = _count_dots(word.text)
        if phrase is None or before is None or not _in_line(phrase, before, word):
            phrase = overrun = None
        elif overrun is not None and _completes(word, overrun):
            overrun.add(word)
            continue
        elif count and _leads_from(words, index, before, phrase.size):
            phrase.words.append(word)
            dots += count
            phrase.leads = dots >= SHORTEST_LEADER
            before = word
            continue
        elif (phrase.leads and not is_right_to_left(word.text[0])) or _parts(
            words, index, before, phrase, upright
        ):
            if phrase.left < word.left and word.right < phrase.right:
                overrun = phrase
            phrase = None
        if phrase is None:
            phrase = Phrase(word, index)
            phrases.append(phrase)
        else:
            phrase.add(word)
            phrase.leads = False  # a leader that runs from right to left is within its phrase
        before, dots = word, 0
    for phrase in phrases:
        phrase.kind = kind_of(phrase.words)
    return phrases


@cython.cfunc
def _shrinks_initial(phrase: Phrase, word: Word) -> cython.bint:
    """Give a drop cap or a large bullet the size of `word`, so that it is in one line only."""
    initial: Word = phrase.words[0]
    size: float = word.style.size
    bullet: cython.bint = phrase.size > LARGE_BULLET * size and initial.text in CELL_BULLETS
    sunk: cython.bint = phrase.size > DROP_CAP * size and initial.text.isupper()
    lowest: float = phrase.baseline + (SAME_LINE if bullet else -0.5) * size
    beside: cython.bint = -size < word.left - phrase.right < 1.5 * size
    if not ((bullet or sunk) and beside and phrase.top < word.baseline < lowest):
        return False
    initial.style, initial.baseline = word.style, word.baseline
    initial.top, initial.bottom = word.top, word.bottom
    initial.right = word.left if sunk else initial.right
    return True


@cython.cfunc
def _count_dots(text: str) -> cython.int:
    """Return how many dots a word has, if it has nothing else."""
    count: cython.int = 0
    letter: cython.Py_UCS4
    for letter in text:
        if letter not in ".…·":
            return 0
        count += 3 if letter == "…" else 1
    return count


@cython.cfunc
def _leads_from(
    words: list[Word], index: cython.Py_ssize_t, before: Word, size: float
) -> cython.bint:
    """Tell dots that follow a label from a few that stand in a cell for a missing figure."""
    gap: float = abs(words[index].left - before.right) / size
    if gap < GUTTER:
        return True
    dots: cython.int = 0
    for word in words[index : index + LONG_LEADER]:
        if not _count_dots(word.text) or word.left < before.right:
            break
        dots += _count_dots(word.text)
    if gap < WIDEST_SPACE:
        return dots > 1 or _count_dots(before.text) > 0
    return dots >= LONG_LEADER and not before.text[-1].isdigit()


@cython.cfunc
def _in_line(phrase: Phrase, before: Word, word: Word) -> cython.bint:
    size: float = max(phrase.size, word.style.size)
    if word.angle != before.angle:
        return False
    if word.angle:
        return abs(word.left - before.left) < SAME_LINE * size
    rise: float = phrase.baseline - word.baseline
    if word.style.size < phrase.size and abs(word.left - before.right) < SEAM * size:
        return abs(rise) < RAISED * size  # it touches, so it is a script even if not much smaller
    return -word.style.size < rise and abs(rise) < row_reach(phrase.size, word.style.size)


@cython.cfunc
def _parts(
    words: list[Word], index: cython.Py_ssize_t, before: Word, phrase: Phrase, upright: Rulings
) -> cython.bint:
    """Tell whether the word at `index` opens a new phrase on the same line."""
    word: Word = words[index]
    size: float = max(phrase.size, word.style.size)
    if word.angle:
        return max(word.top - before.bottom, before.top - word.bottom) > GUTTER * size
    gap: float = max(word.left - before.right, phrase.left - word.right) / size
    if gap < -OVERPRINT:
        return word.chunk != before.chunk and not (_is_accent(word) or _is_accent(before))
    if before.style.mono and word.style.mono and gap < GUTTER:
        gap -= MONO_SPACE
    if gap > FIGURE_GAP or word.chunk != before.chunk:
        last: cython.Py_UCS4 = before.text[-1]
        first: cython.Py_UCS4 = word.text[0]
        ends_figure: cython.bint = last.isdigit() or last in ")%"
        if ends_figure and first == "$":  # unless it follows its amount, as in "12,50 $"
            return gap > FIGURE_GAP or word.text != "$" or before.text.rstrip(")")[-3:-2] != ","
        if ends_figure and gap > FIGURE_GAP and (first.isdigit() or first == "("):
            return True
        if word.right < phrase.left and not (is_right_to_left(first) or is_right_to_left(last)):
            return True
        if gap * size > WIDEST_SPACE * min(phrase.size, word.style.size):
            return True
        if gap > GUTTER or (gap > NARROW_GUTTER and last not in ".,:;"):
            return not (first.islower() and _is_justified(words, index))
        # Where the spaces beside it are characters, a gap with none is between two cells.
        typed: cython.bint = before.spaced or words[min(index + 1, len(words) - 1)].spaced
        if typed and not word.spaced and gap > FIGURE_GAP and last.isalnum() and first.isupper():
            return True
        if word.spaced and word.chunk == before.chunk and not first.isdigit():
            gap = min(gap, WIDE_SPACE)  # two spaces were typed
        if gap > WIDE_SPACE and not (first.islower() or last in ".,:;" or word.style.script):
            return not _is_justified(words, index)
    if not upright.items:
        return False
    # A text that overflows its cell crosses the rule too, but in one go and with plain spaces.
    y: float = word.top + size / 2
    if word.chunk != before.chunk:
        start: float = min(phrase.left + size, before.right - 1)
        return upright.crosses(start, word.left + 1, y) and not _completes(word, phrase)
    if not word.spaced and word.style is before.style:  # a clipped cell's text, and the next's
        return upright.crosses(min(before.right, word.left - INSET), word.left + 1, y)
    return upright.crosses(before.right - 1, word.left + 1, y) and (
        gap > FIGURE_GAP or kind_of(phrase.words) == "figure"
    )


@cython.cfunc
def _is_accent(word: Word) -> cython.bint:
    return len(word.text) == 1 and not (word.text.isascii() and word.text.isalnum())


@cython.cfunc
def _completes(word: Word, phrase: Phrase) -> cython.bint:
    """Tell the rest of a phrase's last word, drawn apart, from an amount that starts just there."""
    gap: float = abs(word.left - phrase.right) / phrase.size
    if len(word.text) == 1:
        return gap < SEAM
    return gap < SEAM / 4 and word.text[0].islower()


@cython.cfunc
def _is_justified(words: list[Word], index: cython.Py_ssize_t) -> cython.bint:
    """Tell whether the gap before a word is just as wide as a gap next to it."""
    before: Word = words[index - 1]
    word: Word = words[index]
    gap: float = word.left - before.right
    slack: float = gap * (SAME_GAP if word.confidence == 1 else SAME_GAP_OF_INK)
    other: Word
    if index + 1 < len(words):
        other = words[index + 1]
        if abs(other.left - word.right - gap) < slack and other.text[0].islower():
            return True
    if index > 1:
        other = words[index - 2]
        return abs(before.left - other.right - gap) < slack and before.text[0].islower()
    return False


def kind_of(words: list[Word]) -> str:
    """Tell what a phrase of these words holds. Raised marks of footnotes do not count."""
    letters: cython.int = 0
    digits: cython.int = 0
    others: cython.int = 0
    letter: cython.Py_UCS4
    text: str = ""
    for word in words:
        if text and (word.style.script > 0 or word.style.size < SMALL * words[0].style.size):
            continue
        if word.text in _CODES and _is_priced(words):
            return "figure"
        text = text or word.text
        for letter in word.text:
            if letter.isalpha():
                letters += 1
            elif letter.isdigit():
                digits += 1
            else:
                others += 1
        if letters > 3:
            return "text"
    if letters and (letters > digits or (letters == digits and text[0].isalpha())):
        return "nil" if len(words) == 1 and text in NILS else "text"
    if letters and text[0].isalpha() and _is_year(words[-1].text):
        return "year"
    if digits:
        is_period = digits == 4 or (digits in (6, 8) and len(text) > 4 and text[4] in "-–/")
        dated = is_period and others <= 1 and _is_year(text[:4])
        return "year" if dated else "figure"
    letter = text[0]
    if others == 1 and text[0] in SIGNS:
        return "sign"
    if others == 1 and (text[0] in CELL_BULLETS or 0xE000 <= ord(letter) <= 0xF8FF):
        return "bullet"
    if others > SHORTEST_LEADER and letter in "-_=─═":
        return "rule"
    return "text" if letter in "%#" and others == 1 else "nil"


@cython.cfunc
def _is_priced(words: list[Word]) -> cython.bint:
    """Tell an amount with a currency in letters, as "8 EUR". "EUR 000" and "2024 EUR" head one."""
    rest = [word for word in words if word.text not in _CODES]
    if len(rest) != 1 or _is_year(words[0].text) or rest[0].text.strip("'’‘()s") == "000":
        return False
    return kind_of(rest) in ("figure", "year")


@cython.cfunc
def _is_year(text: str) -> cython.bint:
    return len(text) == 4 and text.isdigit() and text.startswith(("19", "20"))


def phrase_of(words: list[Word], order: cython.int) -> Phrase:
    phrase = Phrase(words[0], order)
    for word in words[1:]:
        phrase.add(word)
    phrase.kind = kind_of(words)
    return phrase


def rows_of(words: list[Word]) -> list[Row]:
    """Return the rows of some upright words, given in drawing order."""
    return text_rows(join_close(make_phrases(words)))


@cython.cfunc
def _is_one_row(words: list[Word]) -> cython.bint:
    """Tell upright words that were drawn along one baseline from the left, as most cells are."""
    word: Word
    before: Word | None = None
    for word in words:
        if word.angle:
            return False
        if before is not None and (word.baseline != before.baseline or word.left < before.left):
            return False
        before = word
    return True


def join_words(words: list[Word], separator: str = " ") -> str:
    """Return the text of a cell or any small area, with `separator` between its rows.

    The words come in drawing order, and may be turned, overlap or read from right to left.
    """
    word: Word
    if len(words) == 1:
        word = words[0]
        return word.text
    if _is_one_row(words):
        return join_row(words)
    by_angle: dict[int, list[Word]] = {}
    for word in words:
        by_angle.setdefault(word.angle, []).append(
            turn_word(word, word.angle) if word.angle else word
        )
    rows = [row for same in by_angle.values() for row in rows_of(same)]
    return separator.join([join_row(row.words) for row in rows])

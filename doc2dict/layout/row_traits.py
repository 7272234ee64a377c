"""Questions about one printed row: how it starts, how it ends and how it looks."""

from __future__ import annotations

import cython

from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.words import is_unspaced_script, parted
from doc2dict.lexicon.amounts import read_amount
from doc2dict.lexicon.captions import CAPTION_WORDS
from doc2dict.lexicon.markers import DASHES, ENUMERATOR, opens_with_bullet
from doc2dict.lexicon.numbering import DIVISIONS
from doc2dict.model.geometry import Word
from doc2dict.model.runs import Style

TAB = cython.declare(cython.double, 2.0)  # ems; no justified space is this wide
SPACE = cython.declare(cython.double, 0.14)  # ems
ADDRESS_WIDTH = cython.declare(cython.double, 20.0)  # ems

LABEL_WORDS = cython.declare(cython.int, 5)
_LABELS = frozenset({*DIVISIONS, *CAPTION_WORDS})


def is_bullet(word: Word) -> bool:
    return ord(word.text[0]) > 0xB6 and opens_with_bullet(word.text)


def is_numbered(row: Row) -> bool:
    first: Word = row.words[0]
    if len(row.words) < 2 or len(first.text) > 12:
        return False
    last: cython.Py_UCS4 = first.text[-1]
    if last == "," or (last.isalpha() and first.text != "o"):
        return False
    marked = (len(first.text) == 1 and last in DASHES) or ENUMERATOR.fullmatch(first.text)
    return bool(marked) and parted(first, row.words[1])


def has_marker(row: Row) -> bool:
    """Tell a character or two that hang before the text: a note's number, or a symbol's glyph."""
    first: Word = row.words[0]
    if len(first.text) > 2 or len(row.words) < 3:
        return False
    text: Word = row.words[1]
    gap: float = text.left - first.right
    if len(first.text) == 1 and first.style.font != text.style.font and not first.style.italic:
        unspaced = is_unspaced_script(first.text[0]) or is_unspaced_script(text.text[0])
        return gap > (0.7 if unspaced else SPACE) * row.size
    tabbed: cython.bint = gap > 0.7 * row.size and gap > 2 * (row.words[2].left - text.right)
    return tabbed and not first.text.isalpha()


def is_counted(row: Row, body: float) -> bool:
    """Tell plain text that opens with a bare figure and a tab, unlike a heading or note."""
    first: Word = row.words[0]
    if len(first.text) > 2 or len(row.words) < 2 or not first.text.isdecimal():
        return False
    text: Word = row.words[1]
    if text.style.bold or text.style.italic or abs(row.size - body) > 0.5 or first.style.script:
        return False
    return not text.spaced and text.left - first.right > 0.5 * row.size and not is_entry(row)


def is_labelled(row: Row) -> bool:
    """Tell a row that opens like "Item 7" or "Part II"."""
    if len(row.words) < 2:
        return False
    first: Word = row.words[0]
    second: Word = row.words[1]
    if not first.text[0].isupper() or not (second.text[0].isdigit() or second.text.isupper()):
        return False
    if second.text.count(")") > second.text.count("("):  # it ends a reference in brackets
        return False
    return len(second.text) < 8 and first.text.lower() in _LABELS


def is_label_of(label: Phrase, value: Phrase) -> bool:
    """Tell a few words that end with a colon, or that name the figure or date level with them."""
    last: Word = label.words[-1]
    if len(label.words) > LABEL_WORDS or value.words[-1].text[-1] == ":":
        return False
    if last.text[-1] == ":":
        return True
    if any(word.text[-1] == ":" for word in value.words):  # it has a label of its own
        return False
    if len(value.words) > LABEL_WORDS or not label.words[0].text[0].isupper():
        return False
    return has_digit(value.words) and not has_digit(label.words)


def has_digit(words: list[Word]) -> bool:
    return any(word.text[0].isdigit() or word.text[-1].isdigit() for word in words)


def is_entry(row: Row) -> bool:
    """Tell a row that ends as a contents entry does, with leaders or a tab and then a number."""
    last: Word = row.words[-1]
    if not last.text[-1].isdigit() and last.text[-1] not in "ivx":
        return False
    if len(row.words) < 2:  # "Dilution......7"
        return "...." in last.text
    before: Word = row.words[-2]
    if ".." in last.text or before.text == "." or before.text.endswith(("..", "…")):
        return True
    return len(last.text) < 6 and last.left - before.right > TAB * row.size


def is_statement(above: Row, row: Row) -> bool:
    """Tell a monospaced row that ends as code does, and not as typewritten prose."""
    first: Word = above.words[0]
    last: Word = above.words[-1]
    return (
        first.style.mono
        and last.style.mono
        and last.text[-1] in ");:{}]>"
        and not (last.text[-1] in ");" and row.words[0].text.isalpha() and len(above.words) > 7)
    )


def is_indexed(row: Row) -> bool:
    """Tell a short row that ends as an entry of an index does, with a comma and a number."""
    last: Word = row.words[-1]
    if not 1 < len(row.words) < 12 or len(last.text) > 3 or not last.text.isdigit():
        return False
    before: Word = row.words[-2]
    return before.text[-1] == ","


def is_particular(row: Row) -> bool:
    """Tell a short row that opens with a capital or a digit, or is a mail address."""
    if not row.letters or row.right - row.left > ADDRESS_WIDTH * row.size:
        return False
    first: Word = row.words[0]
    return first.text[0].isupper() or first.text[0] in "+0123456789" or "@" in first.text


def is_tabbed(row: Row) -> bool:
    """Tell a row with one gap far wider than its spaces."""
    word: Word
    before: Word = row.words[0]
    widest: float = 0.0
    narrowest: float = 1e30
    for word in row.words:
        gap: float = word.left - before.right
        if gap > 0.1 * row.size:
            widest, narrowest = max(widest, gap), min(narrowest, gap)
        before = word
    return widest > TAB * row.size and (widest > 2 * narrowest or widest > 3 * TAB * row.size)


def first_width(row: Row) -> float:
    """Return the width of what would have had to fit on the row above."""
    word: Word
    first: Word = row.words[0]
    before: Word = first
    if is_unspaced_script(first.text[0]):
        return 2 * row.size
    for word in row.words:
        if word is not first and parted(before, word):
            break
        before = word
    return max(before.right - first.left, first.right - before.left)


def last_on_baseline(row: Row) -> Word:
    word: Word
    for word in reversed(row.words):
        if not word.style.script:
            break
    return word


def looks_alike(one: Style, other: Style) -> bool:
    return one is other or (
        one.bold == other.bold
        and one.italic == other.italic
        and one.underline == other.underline
        and one.caps == other.caps
        and one.color == other.color
        and one.font == other.font
    )


def emphasis(style: Style) -> cython.int:
    return 2 * style.bold + style.italic + style.underline + style.caps + (style.color != 0)


def is_uniform(row: Row) -> bool:
    """Tell a row whose words all look alike, but for numbers and marks."""
    word: Word
    style: Style | None = None
    for word in row.words:
        if word.style is not style and word.text[0].isalpha() and not word.style.script:
            if style is not None and not looks_alike(style, word.style):
                return False
            style = word.style
    return True


def is_number(phrase: Phrase) -> bool:
    return all(read_amount(word.text) for word in phrase.words[:3])

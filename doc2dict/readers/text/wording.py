"""What the words of a row say about where it begins and ends."""

from __future__ import annotations

import re

import cython

from doc2dict.lexicon.markers import TYPED_ITEM, TYPED_MARKER
from doc2dict.lexicon.sentences import dangles

# "Item 7A.", "Section 1.01", "NOTE 3 -" or "PART II:", before a title.
LABEL = re.compile(
    r"[A-Z][A-Za-z]{2,9}\.? {1,3}(?:\d{1,3}(?:\.\d{1,3})*[A-Za-z]?|[IVX]{1,5})(?: ?\(\w\))?"
    r"(?:[.:]| *--?| (?= )|(?<=\.\d\d)) *(?=[A-Z(\[]|$)"
)
CONNECTORS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to"}
    | {"with", "&", "about", "under", "upon", "per", "before", "after", "into"}
)


def label_end(text: str) -> cython.Py_ssize_t:
    """Return where a row's label and the spaces after it end, or 0 if it has none."""
    at: cython.Py_ssize_t = _count_first_letters(text)
    if not 3 <= at <= 10 or text[0] > "Z":  # these checks spare most rows the pattern
        return 0
    stop: cython.Py_ssize_t = min(at + 4, len(text))
    while at < stop and text[at] in ". ":
        at += 1
    label = LABEL.match(text) if at < len(text) and text[at] in "0123456789IVX" else None
    return label.end() if label else 0


def marker_end(text: str) -> cython.Py_ssize_t:
    """Return where the marker that hangs before a row and its spaces end, or 0."""
    marker = None if _opens_with_word(text) else TYPED_MARKER.match(text)
    return marker.end() if marker else 0


def is_item(text: str) -> cython.bint:
    return not _opens_with_word(text) and TYPED_ITEM.match(text) is not None


@cython.cfunc
def _opens_with_word(text: str) -> cython.bint:
    count: cython.Py_ssize_t = _count_first_letters(text)
    return count > 1 and (count == len(text) or text[count] not in ".):")


@cython.cfunc
def _count_first_letters(text: str) -> cython.Py_ssize_t:
    count: cython.Py_ssize_t = 0
    char: cython.Py_UCS4
    for char in text:
        if not ("a" <= char <= "z" or "A" <= char <= "Z"):
            break
        count += 1
    return count


def is_titled(text: str) -> cython.bint:
    """Is it in capitals, or in title case?"""
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = 0
    char: cython.Py_UCS4
    for char in text:  # prose shows within a few words, so the rest is never read
        if char == " ":
            if end - start > 3 and _is_small_word(text, start, end):
                return False
            start = end + 1
        end += 1
    if end - start > 3 and _is_small_word(text, start, end):
        return False
    return not text[0].islower()


@cython.cfunc
def _is_small_word(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    first: cython.Py_UCS4 = text[start]
    return first.islower() and text[start:end] not in CONNECTORS


def is_unfinished(text: str) -> cython.bint:
    """Does it end in a way that no sentence or title does?"""
    last: cython.Py_UCS4 = text[-1]
    if last == "-":
        return not text.endswith("--")
    # A row of one word can dangle too, though a title of one cannot.
    return last not in ".:;)0123456789" and dangles(text if " " in text else " " + text)

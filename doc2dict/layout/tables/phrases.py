"""Sort, join and cut a page's phrases as a table needs them."""

from __future__ import annotations

import cython

from doc2dict.layout.phrases import phrase_of
from doc2dict.layout.rows import Phrase, Row
from doc2dict.lexicon.amounts import CREDIT_MARKS
from doc2dict.lexicon.markers import DASHES
from doc2dict.model.geometry import Word

SMALL = cython.declare(cython.double, 0.8)  # of its neighbour's size, for a footnote's mark
# Gaps, as shares of the type's size.
OVERPRINT = cython.declare(cython.double, 0.3)
WIDE_SPACE = cython.declare(cython.double, 0.55)
GUTTER = cython.declare(cython.double, 1.0)
DASH_SPACE = cython.declare(cython.double, 1.5)
WIDEST_SPACE = cython.declare(cython.double, 3.0)


def sort_phrases(phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase], list[Phrase]]:
    """Return the text that runs across the page, that which stands on end, and typed rules."""
    texts: list[Phrase] = []
    turned: list[Phrase] = []
    typed: list[Phrase] = []
    for phrase in phrases:
        word: Word = phrase.words[0]
        if not word.angle:
            (typed if phrase.kind == "rule" else texts).append(phrase)
        elif word.angle % 180 == 90:
            turned.append(phrase)
    return texts, turned, typed


def attach_signs(rows: list[Row]) -> None:
    """Join a currency sign to its amount and a bullet to its item, however far apart they are."""
    phrase: Phrase
    for row in rows:
        if len(row.phrases) < 2:
            continue
        joined: list[Phrase] = []
        before: Phrase | None = None
        for phrase in row.phrases:
            if before is not None and _belongs_to(before, phrase):
                whole: Phrase = phrase_of(before.words + phrase.words, before.order)
                whole.right, whole.leads = max(before.right, phrase.right), before.leads
                if before.is_value() and (phrase.size < SMALL * whole.size or _is_credit(phrase)):
                    whole.right, whole.kind = before.right, before.kind  # the mark hangs outside
                joined[-1] = before = whole
            else:
                joined.append(phrase)
                before = phrase
        row.phrases = joined


@cython.cfunc
def _belongs_to(before: Phrase, phrase: Phrase) -> cython.bint:
    if before.kind == "sign":
        return phrase.is_value() or phrase.kind == "year"
    gap: float = (phrase.left - before.right) / max(phrase.size, before.size)
    if before.kind == "bullet":
        return phrase.kind == "text" and gap < WIDEST_SPACE
    if before.kind == "nil" and before.letters == 1 and phrase.kind == "text":  # a dash as a bullet
        return gap < DASH_SPACE and len(phrase.words) > 1 and before.opening() in DASHES
    if (
        before.is_value()
        and phrase.size < SMALL * before.size
        and phrase.baseline < before.baseline
    ):
        return gap < GUTTER  # the mark of a footnote
    if before.kind == "figure" and _is_credit(phrase):
        return gap < WIDEST_SPACE
    last: Word = before.words[-1]
    if min(phrase.size, last.style.size) < SMALL * max(phrase.size, before.size):
        return -OVERPRINT < gap < WIDE_SPACE  # a raised mark that was drawn apart
    closes = phrase.letters < 3 and phrase.ending() in ("%", ")", ")%")
    return closes and before.kind == "figure" and gap < GUTTER


@cython.cfunc
def _is_credit(phrase: Phrase) -> cython.bint:
    return phrase.letters <= 3 and phrase.opening().rstrip(".").lower() in CREDIT_MARKS


def split_phrase(phrase: Phrase, index: int) -> tuple[Phrase, Phrase]:
    """Cut a phrase in two before the word at `index`."""
    head, tail = phrase.words[:index], phrase.words[index:]
    return phrase_of(head, phrase.order), phrase_of(tail, phrase.order + index)

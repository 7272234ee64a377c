"""What the wording of a line says about it, whatever its style."""

from __future__ import annotations

import re
from itertools import pairwise

import cython

from doc2dict.lexicon.languages import words_of
from doc2dict.lexicon.markers import BULLETS
from doc2dict.patterns import lazy

DANGLING, ABBREVIATIONS = words_of("dangling"), words_of("abbreviations")
# The space between two sentences, in the one group. A short word with a capital may be "Inc.".
SENTENCE_BREAK = lazy(
    r"[.!?](?<![A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z][a-z]\.)[\"'”’)]{0,3}( +)(?=[^a-z])"
)
CONTINUED = lazy(
    r"[(\[](?:cont(?:inued|'d|’d|\.)?|concluded)(?: (?:on|from) [a-z ]{4,14} page)?[)\]]$"
    r"|(?:^|[-–—,] ?)continued$",
    re.IGNORECASE,
)
LONGEST_CONTINUED = 40
# The whole answer to an item that does not apply.
NIL = r"(?:none|not applicable|inapplicable|n/a|omitted)\.?"
NIL_ANSWER = lazy(NIL, re.IGNORECASE)
FINITE_VERB = lazy(
    r" (?:is|are|was|were|has|have|shall|must|may|will|should|could|means?|recommends) (?!\d)",
    re.IGNORECASE,
)
LONGEST_ACRONYM = 8
LOWER_CASE = bytes(range(256)).lower()
PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())


# The Unicode tables are slow, and most text does not need them.
def is_letter(char: cython.Py_UCS4) -> cython.bint:
    return "a" <= char <= "z" or "A" <= char <= "Z" or (char > "~" and char.isalpha())


@cython.cfunc
def is_capital(char: cython.Py_UCS4) -> cython.bint:
    return "A" <= char <= "Z" or (char > "~" and char.isupper())


@cython.cfunc
def is_small(char: cython.Py_UCS4) -> cython.bint:
    return "a" <= char <= "z" or (char > "~" and char.islower())


def has_letter(text: str) -> cython.bint:
    char: cython.Py_UCS4
    for char in text:  # noqa: SIM110  # a generator would not compile to a loop
        if is_letter(char):
            return True
    return False


def final_mark(text: str) -> cython.Py_UCS4:
    """Return the last character, looking through closing quotes and brackets."""
    at: cython.Py_ssize_t = len(text) - 1
    char: cython.Py_UCS4 = " "
    while at >= 0:
        char = text[at]
        if char not in "\"'”’»)]*†‡ ¹²³⁴⁵⁶⁷⁸⁹⁰":
            break
        at -= 1
    return char


def ends_sentence(text: str) -> cython.bint:
    return final_mark(text) in ".!?:;。！？：；؟"


def sentences_of(text: str) -> list[str]:
    starts = [0, *[found.end() for found in SENTENCE_BREAK.finditer(text)], len(text)]
    return [text[start:end].rstrip() for start, end in pairwise(starts)]


def dangles(text: str) -> cython.bint:
    """Tell whether a text stops where no title or sentence could."""
    char: cython.Py_UCS4 = text[len(text) - 1]
    if char in ",，、":
        return True
    last = text[text.rfind(" ") + 1 :]
    return len(last) < len(text) and last != "A" and last.lower() in DANGLING


def count_letters(text: str) -> cython.Py_ssize_t:
    count: cython.Py_ssize_t = 0
    char: cython.Py_UCS4
    for char in text:
        if is_letter(char):
            count += 1
    return count


def starts_lower(text: str) -> cython.bint:
    """Tell whether a text opens in mid-sentence. A name such as "eBook" does not."""
    char: cython.Py_UCS4
    if not text or not is_small(text[0]):
        return False
    for char in text:
        if is_capital(char) or char.isdigit():
            return False
        if char == " ":
            break
    return True


def title_cased(text: str) -> cython.bint:
    """Tell whether nearly all words of four letters or more begin with a capital."""
    capital: cython.int = 0
    small: cython.int = 0
    length: cython.int = 0
    first: cython.Py_UCS4 = " "
    char: cython.Py_UCS4
    for char in text:
        if char == " ":
            length = 0
        elif is_letter(char):
            if length == 0:
                first = char
                capital += is_capital(char)
            length += 1
            small += length == 4 and is_small(first)
    return capital > 0 and capital >= 3 * small


def is_statement(text: str) -> cython.bint:
    """Tell a sentence from a title that ends in a stop."""
    if not ends_sentence(text):
        return False
    return " " not in text or not title_cased(text)


def has_verb(text: str) -> cython.bint:
    """Find the kind of verb that makes a sentence, for where capitals are no guide."""
    return FINITE_VERB.search(text) is not None


def is_abbreviation(word: str) -> cython.bint:
    """Tell whether the stop after a word belongs to it: "J", "U.S", "Inc"."""
    initial: cython.bint = word[-1:].isupper() and len(word) == 1
    return initial or (word[-2:-1] == "." and is_letter(word[-1])) or word in ABBREVIATIONS


def in_capitals(text: str) -> cython.bint:
    """Tell whether a title is in capitals, at least as far as a dash, a colon or a bracket.

    A script that has no small letters is not.
    """
    capitals: cython.Py_ssize_t = 0
    char: cython.Py_UCS4
    for char in text:
        if is_capital(char):
            capitals += 1
        elif is_letter(char):
            return False
        elif capitals > LONGEST_ACRONYM and char in "–—:(":
            break
    return capitals > 0


def is_bulleted(text: str) -> cython.bint:
    char: cython.Py_UCS4 = text[0] if text else " "
    if char > "~" and (text[0] in BULLETS or char == "→" or "\ue000" <= char <= "\uf8ff"):
        return True
    return char in "-–—+*o§Ø" and text[1:2] == " " and not text[2:3].isdigit()


def width(text: str) -> cython.Py_ssize_t:
    """Return a text's length as it counts against limits: a Chinese character is a short word."""
    char: cython.Py_UCS4 = text[len(text) // 2] if text else " "
    return len(text) * (3 if "\u2e80" <= char <= "\ud7af" or "\uff00" <= char <= "\uffef" else 1)


def letters(text: str) -> str:
    """Return a title's letters and digits in lower case, to compare it with another."""
    if text.isascii():
        return text.encode().translate(LOWER_CASE, PUNCTUATION).decode()
    char: cython.Py_UCS4
    return "".join([char for char in text.lower() if char.isalnum()])


def without_continued(text: str) -> str:
    """Return a title without a closing "(continued)"."""
    last: cython.Py_UCS4 = text[len(text) - 1] if text else " "
    if last in ")]dD" and (match := CONTINUED.search(text, max(len(text) - LONGEST_CONTINUED, 0))):
        return text[: match.start()].rstrip()
    return text


def is_continued(text: str) -> cython.bint:
    return len(without_continued(text)) < len(text)

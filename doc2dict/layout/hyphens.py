"""Decide which hyphens at the ends of rows are real, from how the document spells elsewhere."""

from __future__ import annotations

import re

import cython

from doc2dict.layout.words import is_unspaced_script
from doc2dict.lexicon.languages import words_of
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run

UNDECIDED = "\xad"  # stands for such a hyphen until the whole document has been read

MESH = 64  # places in the sieve for each word that is sought
_HEAD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LONGEST_WORD = 60
_COMPOUND_STARTS, _LINKS = words_of("compound_starts"), words_of("compound_links")
_SUSPENDING = words_of("suspending")


def join_rows(texts: list[str], hyphen: str) -> str:
    """Join wrapped rows, and put `hyphen` where a row broke at one between letters."""
    if len(texts) == 1:
        return texts[0]
    pieces: list[str] = []
    before: str = ""
    for text in texts:
        if before and not _runs_on(before, text):
            pieces.append(" ")
        elif before and before[-1] == "-" and before[-2].isalpha() and text[0].isalpha():
            pieces[-1] = before[:-1] + hyphen
        pieces.append(text)
        before = text
    return "".join(pieces)


@cython.cfunc
def _runs_on(before: str, after: str) -> cython.bint:
    if before[-1] == "-":
        return before[-2:-1].isalnum() and not after.startswith(("and ", "or ", "to "))
    return is_unspaced_script(before[-1]) and is_unspaced_script(after[0])


def resolve_hyphens(lines: list[Line], is_typed: bool = False) -> None:
    """Replace each undecided hyphen with a real one or with nothing.

    Where the document gives no evidence, a typesetter breaks words and a typist does not.
    """
    line: Line
    run: Run
    broken = [line for line in lines if UNDECIDED in line.text]
    if not broken:
        return
    breaks = [_breaks(line.text) for line in broken]
    halves = [(head.lower(), tail.lower()) for found in breaks for head, tail in found]
    wanted = {
        form
        for head, tail in halves
        for form in (head + tail, f"{head}-{tail}", head.rpartition("-")[2], tail.partition("-")[0])
    }
    known = _spelled(wanted, lines)
    closed = sum([head + tail in known for head, tail in halves])
    hyphenated = sum([f"{head}-{tail}" in known for head, tail in halves])
    # Word processors and browsers seldom break words, so there every hyphen is the author's.
    breaks_words = closed >= hyphenated + is_typed or 4 * closed > len(halves)
    for line, found in zip(broken, breaks, strict=True):
        marks = iter([_mark(head, tail, known, breaks_words) for head, tail in found])
        for run in line.runs:
            if UNDECIDED in run.text:
                first, *rest = run.text.split(UNDECIDED)
                run.text = first + "".join([next(marks) + piece for piece in rest])
        line.runs = [run for run in line.runs if run.text]
        line.text = "".join([run.text for run in line.runs])


def _spelled(wanted: set[str], lines: list[Line]) -> set[str]:
    """Return those of the wanted words that the lines have, in any case.

    Cutting a document into words costs as much as laying it out, so a sieve goes first.
    """
    line: Line
    sieve = bytearray(1 << (MESH * len(wanted)).bit_length())
    for word in wanted:
        _sift(word, sieve, None)
    found: set[str] = set()
    for line in lines:
        _sift(line.text, sieve, found)
    return {word.lower() for word in found} & wanted


@cython.cfunc
def _sift(text: str, sieve: bytearray, found: set[str] | None) -> None:
    """Add to `found` the words that pass the sieve. Without it, open the sieve to them."""
    letter: cython.Py_UCS4
    code: cython.uint = 0
    mask: cython.uint = len(sieve) - 1
    start: cython.Py_ssize_t = 0
    at: cython.Py_ssize_t
    for at, letter in enumerate(text + " "):
        number: cython.uint = ord(letter) | 0x20
        if 0x61 <= number <= 0x7A:
            code = (code * 31 + number) & mask
        elif not (letter == "-" or letter == "\xad" or (number > 0x7F and letter.isalpha())):
            if at - start > 2:
                if found is None:
                    sieve[code] = 1
                elif sieve[code]:
                    found.add(text[start:at])
            start, code = at + 1, 0


def _breaks(text: str) -> list[tuple[str, str]]:
    """Return the letters before and after each undecided hyphen."""
    pieces = text.split(UNDECIDED)
    found = []
    for before, after in zip(pieces, pieces[1:], strict=False):  # noqa: RUF007
        head = _HEAD.match(before[: -_LONGEST_WORD - 1 : -1])
        tail = _HEAD.match(after, 0, _LONGEST_WORD)
        found.append((head[0][::-1] if head else "", tail[0] if tail else ""))
    return found


def _mark(head: str, tail: str, known: set[str], breaks_words: bool) -> str:
    capital = tail[:1].isupper() and not (head.isupper() and tail.isupper())
    acronym = head.isupper() and tail.islower()
    head, tail = head.lower(), tail.lower()
    if f"{head}-{tail}" in known:
        return "-"
    if head + tail in known:
        return ""
    if tail in _SUSPENDING and len(head) > 2 and (head in known or tail not in ("or", "et", "og")):
        return "- "  # as in "pre- and post-war"
    if capital or acronym or not breaks_words or len(head) < 2 or head in _COMPOUND_STARTS:
        return "-"
    before, _, head = head.rpartition("-")
    tail, _, after = tail.partition("-")
    if (before and head in _LINKS) or (after and tail in _LINKS and head in known):
        return "-"  # as in "day-to-day"
    return "-" if min(len(head), len(tail)) > 3 and head in known and tail in known else ""

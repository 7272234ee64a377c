"""Join words into text: the one place that decides their order in a row and the spaces between."""

from __future__ import annotations

import unicodedata

import cython

from doc2dict.model.geometry import Word

# As shares of the type's size.
SPACE = cython.declare(cython.double, 0.14)  # wider than kerning, narrower than a tight space
THIN_SPACE = cython.declare(cython.double, 0.1)  # between a number and its unit
F_OVERHANG = cython.declare(cython.double, 0.06)  # its box holds a hook that reaches into the space
IDEOGRAPH_SPACE = cython.declare(cython.double, 0.7)  # justification spreads ideographs this far


def is_unspaced_script(letter: cython.Py_UCS4) -> bool:
    """Tell Chinese and Japanese characters, which are written without spaces."""
    code: cython.int = ord(letter)
    return code >= 0x2E80 and (
        code <= 0x312F
        or 0x31A0 <= code <= 0x9FFF
        or 0xF900 <= code <= 0xFAFF
        or 0xFF00 <= code <= 0xFF9F
        or 0x20000 <= code <= 0x3FFFF
    )


def is_right_to_left(letter: cython.Py_UCS4) -> bool:
    """Tell the letters of Hebrew, Arabic and their kin. Their digits run left to right."""
    code: cython.int = ord(letter)
    if code < 0x590 or 0x660 <= code <= 0x66C or 0x6F0 <= code <= 0x6F9:
        return False
    return code <= 0x8FF or 0xFB1D <= code <= 0xFDFF or 0xFE70 <= code <= 0xFEFC


def parted(before: Word, after: Word) -> bool:
    """Tell whether a space belongs between two neighbours in a row."""
    size: float = max(before.style.size, after.style.size)
    gap: float = max(after.left - before.right, before.left - after.right)
    if gap > IDEOGRAPH_SPACE * size:
        return True
    if after.spaced and after.chunk >= before.chunk:
        return True
    if is_unspaced_script(before.text[-1]) or is_unspaced_script(after.text[0]):
        return False
    if gap < -0.5 * size and before.chunk != after.chunk:  # one text runs on under another
        return len(before.text) > 1 and len(after.text) > 1
    if gap < 0.3 * size and before.text[-1] == "." and before.chunk != after.chunk:
        # Chinese typesetting gives a decimal point half an em.
        return gap > SPACE * size and not (after.text[0].isdigit() and before.text[-2:-1].isdigit())
    if gap > 0 and before.text[-1] == "f" and before.style is after.style:
        gap += F_OVERHANG * size * (before.chunk != after.chunk and after.text[0].isalpha())
    if THIN_SPACE * size < gap <= SPACE * size and before.style is after.style:
        return before.text[-1].isdigit() and len(after.text) > 1 and after.text[0].isalpha()
    return gap > SPACE * size


def logical_order(row: list[Word], backwards: bool = False) -> list[Word]:
    """Put a row, given from left to right, in the order in which it is read.

    `backwards` says that the text around it reads from right to left.
    """
    word: Word
    for word in row:
        if is_right_to_left(word.text[0]):
            break
    else:
        return row
    directions = [_direction(word.text) for word in row]
    # Right-to-left text often quotes Latin names, and the reverse is rare.
    base = "R" if backwards or 2 * directions.count("R") > directions.count("L") else "L"
    return _reorder(row, directions, base)


def _direction(text: str) -> str:
    """Return "L" or "R" for a word with letters, "N" for a number, and "" for punctuation."""
    kinds: list[str] = []
    for kind in map(unicodedata.bidirectional, text):
        if kind in ("R", "AL"):
            return "R"
        kinds.append(kind)
    return "L" if "L" in kinds else "N" if "EN" in kinds or "AN" in kinds else ""


def _reorder(row: list[Word], directions: list[str], base: str) -> list[Word]:
    """Undo the bidirectional algorithm: stretches against the row's direction are turned round."""
    if base == "R":
        row, directions = row[::-1], directions[::-1]
    ordered: list[Word] = []
    start: cython.Py_ssize_t = 0
    while start < len(row):
        end: cython.Py_ssize_t = start + 1
        if directions[start] not in (base, ""):
            lettered = directions[start] != "N"
            for scan in range(start + 1, min(start + 100, len(row))):
                if directions[scan] == base:
                    break
                if directions[scan] in ("L", "R"):
                    lettered, end = True, scan + 1
                elif (
                    directions[scan]
                    and lettered
                    and (scan == end or not parted(row[scan - 1], row[scan]))
                ):
                    end = scan + 1
                elif not lettered and (base == "L" or scan > start + 1):
                    break
        ordered += row[start:end][::-1]
        start = end
    return ordered


def join_row(row: list[Word]) -> str:
    """Return the text of one row of upright words, given from left to right."""
    word: Word
    before: Word | None = None
    pieces: list[str] = []
    for word in logical_order(row):
        if before is not None and (parted(before, word) or would_glue(before, word)):
            pieces.append(" ")
        pieces.append(word.text)
        before = word
    return "".join(pieces)


def would_glue(before: Word, after: Word) -> bool:
    """Tell a raised or lowered number that would read as more digits of its neighbour."""
    if abs(before.baseline - after.baseline) < 0.1 * after.style.size:
        return False
    return after.text[0].isdigit() and before.text.rstrip(".,")[-1:].isdigit()

"""Keep the raised digits of .doc and .ppt files, which anydoc would set on the line: 10⁶ as 106.

They are rewritten in place. Text with one byte for each character can hold only ¹, ² and ³, so
rare signs stand in for the others until anydoc has read them.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator

from doc2dict.lexicon.scripts import RAISED

EXPONENT = re.compile(r"\s*[-+−–]?\d+\s*")
WIDE, STAND_INS = "⁰⁴⁵⁶⁷⁸⁹⁺⁻", "¤¦¨¬¯¸ÐÞþ"
NARROWED, WIDENED = str.maketrans(WIDE, STAND_INS), str.maketrans(STAND_INS, WIDE)

# The formatting of a .ppt text ([MS-PPT]): the bits of a mask that each call for two bytes.
BEFORE_TABS: tuple[int, ...] = (0xF, 0x10, 0x20, 0x20, 0x40, 0x80, 0x100, 0x400, 0x800)
BEFORE_TABS += (0x1000, 0x2000, 0x4000, 0x8000)
TABS, AFTER_TABS = 0x100000, (0x10000, 0xE0000, 0x200000)
BEFORE_SHIFT = (0xFFFF, 0x10000, 0x20000, 0x40000, 0x40000, 0x200000, 0x400000, 0x800000)
SHIFT = 0x80000


class Exponents:
    """Rewrites the exponents of one file, and restores them in what anydoc returns."""

    def __init__(self) -> None:
        self.may_stand_in = False

    def meet(self, text: str) -> None:
        """Take the file's whole text, first of all. It may use those signs itself."""
        self.may_stand_in = not any(sign in text for sign in STAND_INS)

    def raised(self, data: bytes, encoding: str) -> bytes:
        """Return as many bytes, in which a number is in superscript."""
        text = data.decode("cp1252" if encoding == "latin-1" else encoding, "replace")
        if not EXPONENT.fullmatch(text):
            return data
        text = text.translate(RAISED).translate(NARROWED if self.may_stand_in else {})
        changed = text.encode(encoding, "ignore")
        return changed if len(changed) == len(data) else data

    def restored(self, text: str) -> str:
        return text.translate(WIDENED) if self.may_stand_in and not text.isascii() else text


def raised_runs(formatting: bytes, length: int) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each raised run in a .ppt text of so many characters."""
    at = done = 0
    while done <= length and at + 12 <= len(formatting):  # the paragraphs come first
        count, mask = struct.unpack_from("<I2xI", formatting, at)
        at += 10 + _size(mask, BEFORE_TABS)
        if mask & TABS:
            at += 2 + 4 * int.from_bytes(formatting[at : at + 2], "little")
        at, done = at + _size(mask, AFTER_TABS), done + count
    done = 0
    while done < length and at + 8 <= len(formatting):
        count, mask = struct.unpack_from("<II", formatting, at)
        at += 8 + _size(mask, BEFORE_SHIFT)
        if mask & SHIFT and int.from_bytes(formatting[at : at + 2], "little", signed=True) > 0:
            yield done, min(done + count, length)
        at, done = at + _size(mask, (SHIFT,)), done + count


def _size(mask: int, fields: tuple[int, ...]) -> int:
    return 2 * len([bits for bits in fields if mask & bits])

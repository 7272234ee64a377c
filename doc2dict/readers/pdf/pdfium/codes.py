"""Tell kinds of characters by their codes, as the scan of a page does for each one."""

from __future__ import annotations

import cython

from doc2dict.readers.pdf.spelling import ACCENTS


def is_space(code: cython.uint) -> bool:
    if code <= 0x20:
        return code == 0x20 or 9 <= code <= 13
    return code == 0xA0 or (code >= 0x2000 and (code <= 0x200A or code in (0x202F, 0x3000)))


def is_seam(before: cython.uint, after: cython.uint) -> bool:
    """Tell a small letter before a capital, a letter and a digit, or an amount and a sign."""
    if 0x61 <= before <= 0x7A and 0x41 <= after <= 0x5A:
        return True
    if after == 0x24:  # the dollar sign of the next column
        return 0x30 <= before <= 0x39 or before == 0x29
    if 0x30 <= after <= 0x39:
        return 0x61 <= before | 0x20 <= 0x7A
    return 0x30 <= before <= 0x39 and 0x61 <= after | 0x20 <= 0x7A


def is_accent(code: cython.uint) -> bool:
    return 0x300 <= code <= 0x36F or code in ACCENTS


def is_common(code: cython.uint) -> bool:
    """Tell punctuation and the letters of the larger scripts, which need no tidying."""
    return (
        0x2010 < code < 0x2028
        or 0x391 <= code <= 0x45F
        or 0x621 <= code <= 0x64A
        or 0x3001 <= code <= 0x3020
        or 0x4E00 <= code <= 0x9FFF
        or 0xFF01 <= code <= 0xFF5E
    )

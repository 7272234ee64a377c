"""Turn bytes into text."""

from __future__ import annotations

import codecs
from typing import NamedTuple

# The guess at an undeclared encoding leans on where a page is from. With no such hint, a lone "£"
# in windows-1252 reads as a Polish "Ł". Nothing is fetched.
WESTERN_SITE = "https://example.us"
ESCAPE = b"\x1b"  # with it, ISO-2022-JP writes Japanese in ASCII
REPLACEMENT = "\ufffd"
PIECE = 8192  # bytes
CUT_TAG = b"<meta"  # the detector reads past the end of bytes that stop here


class Decoded(NamedTuple):
    text: str
    encoding: str  # as Python's codecs name it
    is_guess: bool  # the bytes are not valid UTF-8, and do not say what they are
    lost: int  # characters whose bytes mean nothing in this encoding


def decode(data: bytes, content_type: str | None = None) -> str:
    """Turn bytes into text as a browser would, given the header that came with them, if any."""
    return decoded(data, content_type).text


def is_utf_8(data: bytes) -> bool:
    """Is it valid UTF-8 with no byte order mark? Then it is that, whatever it declares.

    Programs that save a page as UTF-8 leave its old declaration in place.
    """
    if ESCAPE in data or data.startswith(codecs.BOM_UTF8):
        return False
    if data.isascii():
        return True
    # In pieces, since one emoji makes every character of a str take four bytes.
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), PIECE):
            decoder.decode(data[start : start + PIECE], start + PIECE >= len(data))
    except UnicodeDecodeError:
        return False
    return True


def decoded(data: bytes, content_type: str | None = None) -> Decoded:
    if content_type is None and is_utf_8(data):  # most is, and importing w3lib slows a cold start
        return Decoded(data.decode(), "utf-8", False, 0)
    from w3lib.encoding import (
        html_body_declared_encoding,
        html_to_unicode,
        http_content_type_encoding,
    )

    if data[-len(CUT_TAG) :].lower() == CUT_TAG:
        data += b" "
    # A header is believed unless it names the default, since it may be of a mere word or two.
    if http_content_type_encoding(content_type) in (None, "cp1252") and is_utf_8(data):
        content_type = "text/html; charset=utf-8"
    encoding, text = html_to_unicode(content_type, data, url=WESTERN_SITE)
    is_guess = not encoding.startswith("utf") and not html_body_declared_encoding(data)
    lost = text.count(REPLACEMENT) if REPLACEMENT in text else 0
    if lost:  # some may have been lost before the file was written
        lost -= data.count(REPLACEMENT.encode(encoding, "ignore") or REPLACEMENT.encode())
    return Decoded(text, encoding, is_guess, max(lost, 0))

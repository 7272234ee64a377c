"""The formats that are read, how each is recognised, and its reader.

A new format is a folder of `readers` and a row of this table. HTML and text have no signature, so
`source` tells them by their content once nothing here has matched.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any, NamedTuple


class Format(NamedTuple):
    """A reader takes bytes and `ReadOptions`, or else a str if it is for `characters`."""

    label: str  # for messages
    reader: str  # "module:function", within `readers`
    signature: bytes = b""  # a pattern that the file starts with
    member: str = ""  # or the start of the name of a part of a zip archive
    characters: bool = False
    paged: bool = False  # its reader reads only the pages that are chosen


_FIELDS = rb"(?:From \S.*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)*?"  # of a MIME header
_SAVED_PAGE = (
    rb"(?i)MIME-Version: 1\.0\s+Content-Type: multipart/related"
    rb'|%b(?:Snapshot-Content-Location:|From: "?<?Saved by|X-Document-Type:)' % _FIELDS
)
# A typed memo has "From:" and "Subject:" too, but none of these.
_MAIL = (
    rb"(?i)%b(?:(?:MIME-Version|Message-ID|Return-Path|Content-Transfer-Encoding):"
    rb"|Content-Type: multipart/|Received: (?:from|by) \S+\.)" % _FIELDS
)
_PICTURE = rb"\x89PNG\r\n|\xff\xd8\xff|II[*+]\0|MM\0[*+]"  # PNG, JPEG or TIFF

FORMATS = {
    "html": Format("HTML", "html:read_html", characters=True),
    "pdf": Format("PDF", "pdf:read_pdf", rb"%PDF-", paged=True),
    "docx": Format("DOCX", "word:read_word", member="word/"),
    "epub": Format("EPUB", "containers.book:read_book", member="meta-inf/container.xml"),
    "mhtml": Format("MHTML", "containers.mime:read_saved_page", _SAVED_PAGE),
    "eml": Format("mail", "containers.mime:read_mail", _MAIL),
    "image": Format("PNG, JPEG, TIFF", "scan:read_picture", _PICTURE, paged=True),
    "text": Format("text", "text:read_text", characters=True),
}
_LABELS = [format.label for format in FORMATS.values()]
READABLE = f"{', '.join(_LABELS[:-1])} or {_LABELS[-1]}"


def reader_of(format: str) -> Any:
    """Import a reader when it is first used, so that a cold start pays for one format only."""
    module, _, function = FORMATS[format].reader.partition(":")
    return getattr(import_module(f"doc2dict.readers.{module}"), function)

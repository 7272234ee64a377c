"""The formats that are read, how each is recognised, and its reader.

A new format is a folder of `readers` and a row of this table. HTML, XML, CSV and text have no
signature, so `source` tells them by their content once nothing here has matched.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any, NamedTuple


class Format(NamedTuple):
    """A reader takes bytes and `ReadOptions`, or else a str if it is for `characters`."""

    reader: str  # "module:function", within `readers`
    signature: bytes = b""  # a pattern that the file starts with
    member: str = ""  # or the start of the name of a part of a zip archive
    media_type: bytes = b""  # or the end of what an OpenDocument archive says that it is
    stream: str = ""  # or the name of a stream of a compound file
    characters: bool = False
    paged: bool = False  # its reader reads only the pages that are chosen


_START = rb"(?i)(?:\xef\xbb\xbf)?\s*"
_FIELDS = rb"(?:From \S.*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)*?"  # of a MIME header
_SAVED_PAGE = _START + (
    rb"(?!%b(?:To|Cc|Message-ID|Received):)(?:MIME-Version: 1\.0\s+Content-Type: multipart/related"
    rb'|%b(?:Snapshot-Content-Location:|From: "?<?Saved by|X-Document-Type:))' % (_FIELDS, _FIELDS)
)
# A typed memo has "From:" and "Subject:" too, but none of these.
_MAIL = _START + (
    rb"(?:From \S+ [^\n]*\d:\d\d.*\n[!-9;-~]+:"
    rb"|(?:\d+ *\n)?%b(?:(?:MIME-Version|Message-ID|Return-Path|Delivered-To"
    rb"|Content-Transfer-Encoding|X-Mailer):|Content-Type: (?:multipart/|text/\w+;)"
    rb"|Received: (?:from|by) \S+\.|Date: .*\d:\d\d (?:[-+]\d{4}|GMT|UTC)|Bcc:.*@))" % _FIELDS
)
_PICTURE = rb"\x89PNG\r\n|\xff\xd8\xff|II[*+]\0|MM\0[*+]"  # PNG, JPEG or TIFF

FORMATS = {
    "html": Format("html:read_html", characters=True),
    "text": Format("text:read_text", characters=True),
    "csv": Format("sheets.delimited:read_delimited", characters=True),
    "xml": Format("xml:read_xml", characters=True),
    "pdf": Format("pdf:read_pdf", rb"%PDF-", paged=True),
    "image": Format("scan:read_picture", _PICTURE, paged=True),
    "docx": Format("word:read_word", member="word/"),
    "pptx": Format("slides:read_slides", member="ppt/"),
    "doc": Format("office.documents:read_doc", stream="WordDocument"),
    "rtf": Format("office.documents:read_rtf", rb"\s*\{\\rtf"),
    "odt": Format("office.documents:read_odt", media_type=b"text"),
    "ppt": Format("office.documents:read_ppt", stream="PowerPoint Document"),
    "odp": Format("office.documents:read_odp", media_type=b"presentation"),
    "xlsx": Format("office.workbooks:read_xlsx", member="xl/"),
    "xls": Format("office.workbooks:read_xls", stream="Workbook"),
    "ods": Format("office.workbooks:read_ods", media_type=b"spreadsheet"),
    "epub": Format("containers.book:read_book", member="meta-inf/container.xml"),
    "mhtml": Format("containers.mime:read_saved_page", _SAVED_PAGE),
    "eml": Format("containers.mail:read_mail", _MAIL, paged=True),
    "msg": Format("containers.outlook:read_outlook", stream="__properties_version1.0"),
    "zip": Format("containers.attachments:read_zip"),
}


def reader_of(format: str) -> Any:
    """Import a reader when it is first used, so that a cold start pays for one format only."""
    module, _, function = FORMATS[format].reader.partition(":")
    return getattr(import_module(f"doc2dict.readers.{module}"), function)

"""Read EDGAR's SGML wrapper: one document in it, or a complete submission of many."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doc2dict.errors import DamagedFileError, InputError, UnsupportedFormatError
from doc2dict.model.lines import Notice, Reading
from doc2dict.patterns import lazy
from doc2dict.readers.source import HEAD, is_csv, is_xbrl, markup_format
from doc2dict.system.decoding import decode

VALUE = rb"(?>(?:[^<]++|<(?!/?[A-Z!?-]))*)"  # "LEASE < 5 YEARS" holds no tag
# Its fields come one to a row, and a broken filing may lack any of them.
DOCUMENT = lazy(
    rb"<DOCUMENT>\s*((?:<(?!TEXT>|DOCUMENT>)[A-Z-]+>" + VALUE + rb"){1,20})(?:<TEXT>)?", re.I
)
FIELD = lazy(r"<([A-Z-]+)>((?:[^<\r\n]|<(?![A-Z-]+>))*)", re.IGNORECASE)
ENCODED = lazy(r"\s*(?:<PDF>|begin [0-7]{3} \S)", re.IGNORECASE)
# The tagged data of a filing, and the pages that EDGAR renders from it, repeat what it says.
MACHINE_TYPES = ("EX-100.", "EX-101.", "GRAPHIC", "ZIP", "EXCEL", "JSON")
RENDERED_NAME = lazy(r"R\d+\.(?:htm|xml)|FilingSummary\.xml|.*\.(?:css|js|json|xsd)")
OPENING = lazy(rb"\s*<(?:XBRL|XML)>\s*", re.IGNORECASE)
CLOSING = lazy(rb"(?:</(?:TEXT|XBRL|XML)>\s*)+\Z", re.IGNORECASE)
HEADER_FIELDS = {
    "COMPANY CONFORMED NAME": "company",
    "CONFORMED SUBMISSION TYPE": "form",
    "CONFORMED PERIOD OF REPORT": "period",
    "CENTRAL INDEX KEY": "cik",
    "ACCESSION NUMBER": "accession",
    "FILED AS OF DATE": "filed",
}


class Enclosure(NamedTuple):
    fields: dict[str, str]
    start: int
    end: int
    is_closed: bool


def read_submission(data: bytes, read_document: Callable[[int, int, str], Reading]) -> Reading:
    """Read each document with `read_document(start, end, format)`. A lone one is returned as it is.

    The whole is never decoded: most of it may be attachments, and each part has its own encoding.
    """
    parts: list[Reading] = []
    unread: list[str] = []
    enclosures = list(_enclosures(data))
    for fields, start, end, _ in enclosures:
        form, name = fields.get("TYPE", ""), fields.get("FILENAME", "")
        if form.upper().startswith(MACHINE_TYPES) or RENDERED_NAME.fullmatch(name):
            continue
        head = decode(data[start : min(start + HEAD, end)])
        format = "an encoded attachment" if ENCODED.match(head) else markup_format(head)
        format = "text" if format != "text" and is_csv(head) else format  # EDGAR takes no CSV
        if format == "xml" and is_xbrl(head):
            continue
        if format not in ("html", "text", "xml"):
            unread.append(f"{name or form} is {format}")
            continue
        try:
            part = read_document(*_body(data, start, end), format)
        except (DamagedFileError, UnsupportedFormatError):
            unread.append(f"{name or form} is XML that cannot be read")
            continue
        part.form, part.title = form, fields.get("DESCRIPTION", "")
        if part.lines:
            parts.append(part)
    if not parts and unread:
        raise UnsupportedFormatError(f"the submission has no HTML, text or XML: {unread[0]}")
    if not parts:
        raise InputError("the submission has no document with any text")
    if len(enclosures) == 1 and b"-HEADER>" not in data[: enclosures[0].start]:
        return parts[0]
    reading = Reading("submission", [], sum(part.pages for part in parts))
    reading.parts = parts
    reading.metadata["filing"] = _read_header(decode(data[: min(enclosures[0].start, HEAD)]))
    reading.warnings = [Notice("unread_attachment", f"{what}, and was left out") for what in unread]
    if not enclosures[-1].is_closed:
        reading.warnings.append(Notice("truncated", "the submission ends in mid-document"))
    return reading


def _read_header(header: str) -> dict[str, str]:
    """The first company that a header names is the filer, or the subject of the filing."""
    filing: dict[str, str] = {}
    for line in header.splitlines():
        name, _, value = (piece.strip() for piece in line.partition(":"))
        if value and (field := HEADER_FIELDS.get(name)):
            is_date = field in ("period", "filed")
            filing.setdefault(field, f"{value[:4]}-{value[4:6]}-{value[6:]}" if is_date else value)
    return filing


def _enclosures(data: bytes) -> Iterator[Enclosure]:
    """Each runs to its closing tag or, in a file that was cut short, as far as it can."""
    opener = re.search(b"<DOCUMENT>", data, re.IGNORECASE)
    if opener is None:
        return
    tag = opener[0]  # a plain search is many times faster than one that ignores case
    closer = b"</" + tag[1:]
    position = opener.start()
    while position >= 0:
        following = data.find(tag, position + 1)
        while following >= 0 and not DOCUMENT.match(data, following):
            following = data.find(tag, following + 1)
        end = following if following >= 0 else len(data)
        if header := DOCUMENT.match(data, position, end):
            fields = {key.upper(): value.strip() for key, value in FIELD.findall(decode(header[1]))}
            closed = data.rfind(closer, header.end(), end)
            yield Enclosure(fields, header.end(), closed if closed >= 0 else end, closed >= 0)
        position = following


def _body(data: bytes, start: int, end: int) -> tuple[int, int]:
    """Return where a document starts and ends, without the tags that enclose it."""
    opening = OPENING.match(data, start, end)
    tail = data[max(start, end - 200) : end]
    closing = CLOSING.search(tail)
    return opening.end() if opening else start, end - len(closing[0]) if closing else end

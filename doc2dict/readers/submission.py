"""Read EDGAR's SGML wrapper: one document in it, or a complete submission of many."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doc2dict.errors import InputError, UnsupportedFormatError
from doc2dict.model.lines import Notice, Reading
from doc2dict.readers.source import HEAD, markup_format

# Its fields come one to a row, and a broken filing may lack any of them.
DOCUMENT = re.compile(
    r"<DOCUMENT>\s*((?:<(?!TEXT>|DOCUMENT>)[A-Z-]+>[^<]*){1,20})(?:<TEXT>)?", re.I
)
FIELD = re.compile(r"<([A-Z-]+)>([^<\r\n]*)", re.IGNORECASE)
ENCODED = re.compile(r"\s*(?:<PDF>|begin [0-7]{3} \S)", re.IGNORECASE)
# The tagged data of a filing, and the pages that EDGAR renders from it, repeat what it says.
MACHINE_TYPES = ("EX-100.", "EX-101.", "GRAPHIC", "ZIP", "EXCEL", "JSON")
RENDERED_NAME = re.compile(r"R\d+\.(?:htm|xml)|FilingSummary\.xml|.*\.(?:css|js|json|xsd)")
OPENING = re.compile(r"\s*<(?:XBRL|XML)>\s*", re.IGNORECASE)
CLOSING = re.compile(r"(?:</(?:TEXT|XBRL|XML)>\s*)+\Z", re.IGNORECASE)


class Enclosure(NamedTuple):
    fields: dict[str, str]
    start: int
    end: int
    is_closed: bool


def read_submission(text: str, read_document: Callable[[str, str], Reading]) -> Reading:
    """Read each document with `read_document(text, format)`. A lone one is returned as it is."""
    parts: list[Reading] = []
    unread: list[str] = []
    enclosures = list(_enclosures(text))
    for fields, start, end, _ in enclosures:
        form, name = fields.get("TYPE", ""), fields.get("FILENAME", "")
        if form.upper().startswith(MACHINE_TYPES) or RENDERED_NAME.fullmatch(name):
            continue
        head = text[start : min(start + HEAD, end)]
        format = "an encoded attachment" if ENCODED.match(head) else markup_format(head)
        if format not in ("html", "text"):
            unread.append(f"{name or form} is {format}")
            continue
        part = read_document(_body(text, start, end), format)
        part.form, part.title = form, fields.get("DESCRIPTION", "")
        if part.lines:
            parts.append(part)
    if not parts and unread:
        raise UnsupportedFormatError(f"the submission has no HTML or text: {unread[0]}")
    if not parts:
        raise InputError("the submission has no document with any text")
    if len(enclosures) == 1 and "-HEADER>" not in text[: enclosures[0].start]:
        return parts[0]
    reading = Reading("submission", [], sum(part.pages for part in parts))
    reading.parts = parts
    reading.warnings = [Notice("unread_attachment", f"{what}, and was left out") for what in unread]
    if not enclosures[-1].is_closed:
        reading.warnings.append(Notice("truncated", "the submission ends within a document"))
    return reading


def _enclosures(text: str) -> Iterator[Enclosure]:
    """Each runs to its closing tag or, in a file that was cut short, as far as it can."""
    opener = re.search("<DOCUMENT>", text, re.IGNORECASE)
    if opener is None:
        return
    tag = opener[0]  # a plain search is many times faster than one that ignores case
    closer = "</" + tag[1:]
    position = opener.start()
    while position >= 0:
        following = text.find(tag, position + 1)
        while following >= 0 and not DOCUMENT.match(text, following):
            following = text.find(tag, following + 1)
        end = following if following >= 0 else len(text)
        if header := DOCUMENT.match(text, position, end):
            fields = {key.upper(): value.strip() for key, value in FIELD.findall(header[1])}
            closed = text.rfind(closer, header.end(), end)
            yield Enclosure(fields, header.end(), closed if closed >= 0 else end, closed >= 0)
        position = following


def _body(text: str, start: int, end: int) -> str:
    """Leave out the tags that enclose a document, with one copy of what may be a long text."""
    opening = OPENING.match(text, start, end)
    tail = text[max(start, end - 200) : end]
    closing = CLOSING.search(tail)
    return text[opening.end() if opening else start : end - len(closing[0]) if closing else end]

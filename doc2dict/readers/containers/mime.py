"""Read MIME: a page that a browser saved as MHTML, or a mail message."""

from __future__ import annotations

import re
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime
from urllib.parse import urljoin

from doc2dict.errors import DamagedFileError, InputError, LimitError
from doc2dict.model.lines import Line, Notice, Reading, ReadOptions, Traits
from doc2dict.model.runs import Run, Style
from doc2dict.readers import read_string
from doc2dict.readers.containers.pieces import append, read_page
from doc2dict.readers.source import identify
from doc2dict.system.decoding import decode

HTML = ("text/html", "application/xhtml+xml")
SHOWN_FIELDS = ("From", "To", "Cc", "Date", "Subject")
FIELD_STYLE = Style(12.0)
NEXT_MESSAGE = re.compile(rb"\n(?=From \S.*\n[!-9;-~]+:)")  # in a mailbox
SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature")
TOO_DEEP = "its parts are nested too deeply"


def read_saved_page(data: bytes, options: ReadOptions) -> Reading:
    message = _parse(data)
    parts = [part for part in message.walk() if not part.is_multipart()]
    pages = [part for part in parts if part.get_content_type() in HTML]
    if not pages:
        raise DamagedFileError("the MHTML file holds no page")
    start = message.get_param("start")
    pages.sort(key=lambda page: page["Content-ID"] != start if start else False)
    sheets = _sheets(parts)
    reading = _read_html(pages[0], sheets)
    is_frameset = not reading.lines  # as a saved workbook is
    for frame in pages[1:]:
        if is_frameset:
            append(reading, _read_html(frame, sheets), reading.pages + bool(reading.lines))
        else:
            reading.warnings.append(_left_out(f"a frame {_location(frame)}".strip()))
    reading.format = "mhtml"
    if title := _field(message, "Subject"):
        reading.metadata.setdefault("title", title)
    return _noting_a_cut(message, reading)


def read_mail(data: bytes, options: ReadOptions) -> Reading:
    reading = Reading("eml", [], 1)
    reading.traits = Traits(uncut=True)
    for text in NEXT_MESSAGE.split(data) if data.startswith(b"From ") else [data]:
        message = _parse(text)
        reading.pages += bool(reading.lines)
        reading.metadata = reading.metadata or _metadata(message)
        _add_message(message, reading)
        _noting_a_cut(message, reading)
    return reading


def read_embedded(data: bytes) -> Reading | None:
    """Read a page or a text that another file holds. Return None for anything else."""
    try:
        format = identify("", data).format
    except InputError:
        return None
    if format not in ("html", "text", "mhtml", "eml"):
        return None
    reading = Reading(format, [], 1)
    is_mime = format in ("mhtml", "eml")
    piece = read_saved_page(data, ReadOptions()) if is_mime else read_string(decode(data), format)
    append(reading, piece, 1)
    return reading


def _parse(data: bytes) -> Message:
    try:
        return message_from_bytes(data)
    except RecursionError:
        raise LimitError(TOO_DEEP) from None


def _noting_a_cut(message: Message, reading: Reading) -> Reading:
    if any("Boundary" in type(defect).__name__ for defect in message.defects):
        reading.warnings.append(Notice("truncated", "the file ends within one of its parts"))
    return reading


def _metadata(message: Message) -> dict[str, str]:
    found = {"title": _field(message, "Subject"), "author": _field(message, "From")}
    with suppress(ValueError, OverflowError):
        found["date"] = parsedate_to_datetime(_field(message, "Date")).date().isoformat()
    return {key: value for key, value in found.items() if value}


def _add_message(message: Message, reading: Reading) -> None:
    for name in SHOWN_FIELDS:
        if value := _field(message, name):
            text = f"{name}: {value}"
            line = Line(text, [Run(text, FIELD_STYLE)], reading.pages)
            line.hint = "caption"  # it describes the message, and heads no part of it
            reading.lines.append(line)
    _add_part(message, reading, _sheets(list(message.walk())))


def _add_part(part: Message, reading: Reading, sheets: dict[str, Message]) -> None:
    kind = part.get_content_type()
    payload = part.get_payload() if part.is_multipart() else None
    inner = [own for own in payload if isinstance(own, Message)] if payload else []
    if kind == "message/rfc822" and inner:
        _add_message(inner[0], reading)
    elif kind == "multipart/alternative" and inner:
        _add_part(max(reversed(inner), key=_richness), reading, sheets)
    elif inner:
        for own in inner:
            # The pictures and sheets of a message's own page are no attachments.
            is_asset = own.get_content_maintype() == "image" or own.get_content_type() == "text/css"
            if not (kind == "multipart/related" and is_asset):
                _add_part(own, reading, sheets)
    elif part.get_content_disposition() == "attachment" or kind not in (*HTML, "text/plain"):
        if part.get_content_maintype() == "multipart":  # whose boundary never comes
            raise DamagedFileError("the message is damaged: its parts cannot be told apart")
        if kind not in SIGNATURES:
            name = _words(part.get_filename() or kind)
            reading.warnings.append(_left_out(f"the attachment {name!r}"))
    elif kind in HTML:
        append(reading, _read_html(part, sheets), reading.pages)
    else:
        append(reading, read_string(_text(part), "text"), reading.pages)


def _richness(part: Message) -> int:
    """Rank the forms in which one message was sent."""
    kinds = {own.get_content_type() for own in part.walk() if own.get_payload()}
    return 2 if kinds.intersection(HTML) else "text/plain" in kinds


def _left_out(what: str) -> Notice:
    return Notice("unread_attachment", f"{what} was left out")


def _sheets(parts: list[Message]) -> dict[str, Message]:
    """Return the style sheets by each name under which a page may ask for them."""
    sheets = {}
    for part in parts:
        if part.get_content_type() == "text/css":
            sheets[_location(part)] = sheets["cid:" + _field(part, "Content-ID").strip("<>")] = part
    return sheets


def _read_html(page: Message, sheets: dict[str, Message]) -> Reading:
    def find_sheet(reference: str, base: str) -> tuple[str, str] | None:
        with suppress(ValueError):  # of an address that is none
            for name in (reference, urljoin(base, reference), urljoin(_location(page), reference)):
                if name in sheets:
                    return name, _text(sheets[name])
        return None

    return read_page(_text(page), _location(page), find_sheet)


def _location(part: Message) -> str:
    return _field(part, "Content-Location").replace(" ", "")


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    charset = part.get_content_charset()
    # Mail programs say "us-ascii" of whatever they have not looked at.
    header = f"text/html; charset={charset}" if charset not in (None, "us-ascii") else None
    return decode(data, header) if isinstance(data, bytes) else ""


def _field(message: Message, name: str) -> str:
    return _words(message.get(name, ""))


def _words(value: str) -> str:
    """Decode a field's value, whose stretches may each have their own encoding."""
    try:
        pieces = decode_header(value)
    except HeaderParseError:
        return " ".join(str(value).split())
    texts = [
        piece if isinstance(piece, str) else decode(piece, f"text/plain; charset={charset}")
        for piece, charset in pieces
    ]
    return " ".join("".join(texts).encode(errors="ignore").decode().split())

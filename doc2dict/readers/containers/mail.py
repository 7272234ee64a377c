"""Read a mail message, or a mailbox of them: a few fields, the body, and the attachments."""

from __future__ import annotations

import quopri
import re
from contextlib import suppress
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial

from doc2dict.errors import DamagedFileError, InputError, LimitError
from doc2dict.model.lines import UNCUT, Notice, Reading, ReadOptions
from doc2dict.model.runs import Style
from doc2dict.readers import read_string
from doc2dict.readers.building import text_line
from doc2dict.readers.containers import mime
from doc2dict.readers.containers.attachments import Attachments, holding_files, under_name
from doc2dict.readers.containers.pieces import append
from doc2dict.readers.page_ranges import select_pages

SHOWN_FIELDS = ("From", "To", "Cc", "Date", "Subject")  # never Bcc
FIELD_STYLE = Style(12.0)
# The `mailbox` module splits at every row that starts with "From ", which prose has too.
NEXT_MESSAGE = re.compile(rb"\n(?=From \S+(?: [^\n]{0,60}\d:\d\d[^\n]{0,40})? ?\r?\n[!-9;-~]+:)")
SIGNATURES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")


@holding_files()
def read_mail(data: bytes, options: ReadOptions) -> Reading:
    data = mime.as_sent(data)
    texts = NEXT_MESSAGE.split(data) if data.startswith(b"From ") else [data]
    messages: list[Reading] = []
    warnings: list[Notice] = []
    for page in select_pages(options.pages, len(texts)):
        try:
            messages.append(read_message(mime.parse_message(texts[page - 1]), options, page))
        except InputError as error:
            if len(texts) == 1:
                raise
            warnings.append(Notice("unread_attachment", f"a message was left out: {error}", page))
    if len(texts) == 1:
        return messages[0]
    return _mailbox(messages, len(texts), warnings)


def _mailbox(messages: list[Reading], count: int, warnings: list[Notice]) -> Reading:
    """Where there are attachments, each message is a section that holds its own."""
    reading = Reading("eml", [], count, UNCUT)
    reading.warnings = warnings
    reading.metadata = messages[0].metadata if messages else {}
    has_attachments = any(message.parts for message in messages)
    for message in messages:
        if has_attachments:
            reading.parts += under_name(message.metadata.get("title", "Message"), message)
        else:
            reading.lines += message.lines
            reading.warnings += message.warnings
    return reading


def read_message(message: Message, options: ReadOptions, page: int = 1) -> Reading:
    body = Reading("eml", [], 1, UNCUT)
    files = Attachments(options)
    try:
        _Walk(body, files).add_message(message)
    except RecursionError:
        raise LimitError("its parts are nested too deeply") from None
    for line in body.lines:
        line.page = line.last_page = page
    reading = body
    if files.parts:
        reading = Reading("eml", [], 1)
        reading.parts, body.depth = [body, *files.parts], 0
    reading.pages, reading.metadata = 1, _metadata(message)
    body.warnings, reading.warnings = [], body.warnings + files.warnings + mime.cut_short(message)
    return reading


def _metadata(message: Message) -> dict[str, str]:
    found = {"title": mime.field(message, "Subject"), "author": mime.field(message, "From")}
    with suppress(ValueError, OverflowError):
        found["date"] = parsedate_to_datetime(mime.field(message, "Date")).date().isoformat()
    return {key: value for key, value in found.items() if value}


class _Walk:
    """What a mail program shows of a message goes to `body`, and the rest to `files`."""

    def __init__(self, body: Reading, files: Attachments) -> None:
        self.body, self.files = body, files
        self.named: dict[str, Message] = {}

    def add_message(self, message: Message) -> None:
        for name in SHOWN_FIELDS:
            if value := mime.field(message, name):
                # A caption describes the message, and heads no part of it.
                self.body.lines.append(text_line(f"{name}: {value}", FIELD_STYLE, 1, "caption"))
        outer, self.named = self.named, mime.by_name(_own_parts(message))
        self.add_part(message)
        self.named = outer

    def add_part(self, part: Message) -> None:
        kind, inner = part.get_content_type(), _children(part)
        name = mime.decode_words(part.get_filename() or "")
        if kind in ("message/rfc822", "message/global") and inner:
            self.add_forwarded(_forwarded(part, inner[0]), name)
        elif kind.startswith("message/") or kind == "text/rfc822-headers":  # of a bounce
            rows = [f"{key}: {mime.field(own, key)}\n" for own in inner for key in own]
            header = ("".join(rows) or mime.text_of(part)[0] + "\n").encode()
            append(self.body, read_string(mime.without_bcc(header).decode(), "text"), 1)
        elif kind == "multipart/alternative" and inner:
            self.add_richest(inner)
        elif inner:
            for own in inner:
                self.add_part(own)
        elif kind.startswith("multipart/"):  # whose boundary never comes
            raise DamagedFileError("the message is damaged: its MIME boundaries cannot be found")
        elif kind in (*mime.HTML, "text/plain") and part.get_content_disposition() != "attachment":
            self.add_body(part)
        elif kind in ("text/plain", "text/csv") and part.get_content_charset():
            self.files.add(name or kind, lambda: mime.text_of(part)[0].encode())
        elif part.get_content_subtype() not in SIGNATURES and not self.is_asset(part):
            self.files.add(name or kind, partial(mime.content, part))

    def add_forwarded(self, message: Message, name: str) -> None:
        """A message that is attached under a name is a section, and any other follows the body."""
        if not name:
            self.add_message(message)
            return
        self.files.parts += under_name(name, read_message(message, self.files.options))

    def add_richest(self, forms: list[Message]) -> None:
        """Read the best form of the message that shows anything."""
        count, warned = len(self.body.lines), len(self.body.warnings)
        for form in sorted(forms, key=_richness)[::-1]:
            del self.body.warnings[warned:]  # that a richer one shows nothing
            self.add_part(form)
            if any(line.runs or line.table for line in self.body.lines[count:]):
                break

    def add_body(self, part: Message) -> None:
        if part.get_content_type() in mime.HTML:
            append(self.body, mime.read_html_part(part, self.named), 1)
            return
        text, warnings = mime.text_of(part)
        self.body.warnings += warnings
        if str(part.get_param("format")).lower() == "flowed":
            text = _unflowed(text, str(part.get_param("delsp")).lower() == "yes")
        append(self.body, read_string(text, "text"), 1)

    def is_asset(self, part: Message) -> bool:
        """The pictures and style sheets of a message's own page are no attachments."""
        is_kind = part.get_content_maintype() == "image" or part.get_content_type() == "text/css"
        is_named = "Content-ID" in part or "Content-Location" in part
        return is_kind and is_named and part.get_content_disposition() != "attachment"


def _children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [own for own in payload if isinstance(own, Message)]


def _own_parts(part: Message) -> list[Message]:
    """Leave out those of a forwarded message, which may use the same names."""
    is_holder = part.get_content_maintype() == "multipart"
    return [leaf for own in _children(part) for leaf in _own_parts(own)] if is_holder else [part]


def _forwarded(part: Message, parsed: Message) -> Message:
    """A forwarded message must not be encoded, so the library has taken any encoding for text."""
    encoding = mime.field(part, "Content-Transfer-Encoding").lower()
    if encoding == "base64":
        return mime.parse_message(mime.from_base64(str(parsed.get_payload())))
    if encoding == "quoted-printable":
        return mime.parse_message(quopri.decodestring(parsed.as_bytes()))
    return parsed


def _richness(part: Message) -> int:
    kinds = {own.get_content_type() for own in part.walk()}
    return 2 if kinds.intersection(mime.HTML) else "text/plain" in kinds


def _unflowed(text: str, drops_space: bool) -> str:
    """Join each row that ends in a space to the next, if that is quoted as deeply (RFC 3676)."""
    pieces: list[str] = []
    open_quotes = None  # of the row before, if it goes on
    for row in text.splitlines():
        words = row.lstrip(">")
        quotes, words = row[: len(row) - len(words)], words.removeprefix(" ")
        if quotes != open_quotes or not words:
            pieces.append(f"\n{quotes} " if quotes else "\n")
        open_quotes = quotes if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if drops_space and open_quotes is not None else words)
    return "".join(pieces)

"""Read an Outlook message (.msg), by turning it into the MIME message that it stands for.

The file is a tree of streams, each named for a MAPI property ([MS-OXMSG]).
"""

from __future__ import annotations

import codecs
import struct
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import format_datetime

import compressed_rtf
from olefile import OleFileIO

from doc2dict.model.lines import Reading, ReadOptions
from doc2dict.readers.compound import open_compound
from doc2dict.readers.containers.attachments import holding_files
from doc2dict.readers.containers.mail import read_message
from doc2dict.readers.containers.mime import field, parse_message
from doc2dict.readers.office.unseen import RTF_TOKEN

SUBJECT, BODY, RTF_BODY, HTML_BODY = 0x0037, 0x1000, 0x1009, 0x1013
HEADER = 0x007D  # as it came, if the message came from outside
SENT, DELIVERED, CODE_PAGE, HTML_CODE_PAGE = 0x0039, 0x0E06, 0x3FFD, 0x3FDE
# Where several properties may hold a value, the best comes first.
SENDER_NAME, SENDER_ADDRESS = (0x0042, 0x0C1A), (0x5D02, 0x5D01, 0x0065, 0x0C1F)
NAME, ADDRESS, ROLE = (0x3001,), (0x39FE, 0x3003), 0x0C15
FILE_NAME, FILE_DATA, CONTENT_ID = (0x3707, 0x3704, 0x3001), 0x3701, 0x3712
ROLES = {"To": (1, 0x0E04), "Cc": (2, 0x0E03)}  # and the property that only lists the names
EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
# The bytes before the fixed-size properties of the top message, an attached one, and the rest.
TOP, ATTACHED, OTHER = 32, 24, 8

RTF_SIGNS = {b"par": "\n", b"line": "\n", b"tab": "\t", b"emdash": "—", b"endash": "–"}
RTF_SIGNS |= {b"lquote": "‘", b"rquote": "’", b"ldblquote": "“", b"rdblquote": "”", b"bullet": "•"}
RTF_TABLES = (b"fonttbl", b"colortbl", b"stylesheet", b"pntext")


@holding_files()
def read_outlook(data: bytes, options: ReadOptions) -> Reading:
    with open_compound(data) as file:
        message = _message(Storage(file, [], TOP, "cp1252"))
    reading = read_message(message, options)
    reading.format = "msg"
    return reading


class Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(self, file: OleFileIO, path: list[str], start: int, encoding: str) -> None:
        self.file, self.path = file, path
        rows = self.stream("__properties_version1.0")[start:]
        fixed = struct.iter_unpack("<2xH4xQ", rows[: len(rows) - len(rows) % 16])
        self.numbers: dict[int, int] = dict(fixed)
        self.encoding = self.code_page(CODE_PAGE) or self.code_page(HTML_CODE_PAGE) or encoding

    def stream(self, name: str) -> bytes:
        path = [*self.path, name]
        return self.file.openstream(path).read() if self.file.exists(path) else b""

    def data(self, tag: int, type: int = 0x0102) -> bytes:
        return self.stream(f"__substg1.0_{tag:04X}{type:04X}")

    def text(self, *tags: int) -> str:
        for tag in tags:
            wide, narrow = self.data(tag, 0x001F), self.data(tag, 0x001E)
            text = wide.decode("utf-16-le", "replace") or narrow.decode(self.encoding, "replace")
            if text := text.strip("\0"):
                return text
        return ""

    def code_page(self, tag: int) -> str:
        return _codec(self.numbers.get(tag, 0) & 0xFFFFFFFF)

    def children(self, kind: str) -> list[Storage]:
        found: list[Storage] = []
        while self.file.exists(path := [*self.path, f"__{kind}_version1.0_#{len(found):08X}"]):
            found.append(Storage(self.file, path, OTHER, self.encoding))
        return found

    def person(self, names: tuple[int, ...], addresses: tuple[int, ...]) -> str:
        """An address within Exchange, such as "/O=FIRM/CN=…", means nothing to a reader."""
        name = self.text(*names)
        address = next((text for tag in addresses if "@" in (text := self.text(tag))), "")
        return f"{name} <{address}>" if name and address and name != address else name or address


def _codec(code_page: int) -> str:
    """Return Python's name for one of Windows's code pages, or "" if it has none."""
    iso = f"iso8859-{code_page - 28590}"
    name = {20866: "koi8-r", 50220: "iso2022-jp", 51932: "euc-jp", 54936: "gb18030"}.get(code_page)
    with suppress(LookupError):
        return codecs.lookup(name or (iso if 28590 < code_page < 28606 else f"cp{code_page}")).name
    return ""


def _message(storage: Storage) -> Message:
    message = Message()
    message["From"] = storage.person(SENDER_NAME, SENDER_ADDRESS)
    people = storage.children("recip")
    for name, (role, names) in ROLES.items():
        own = [one.person(NAME, ADDRESS) for one in people if one.numbers.get(ROLE, 0) & 3 == role]
        message[name] = ", ".join(own) or storage.text(names)
    if ticks := storage.numbers.get(SENT) or storage.numbers.get(DELIVERED):
        with suppress(OverflowError):
            message["Date"] = format_datetime(EPOCH + timedelta(microseconds=ticks // 10))
    header = parse_message(storage.text(HEADER).encode())
    for name in ("From", "To", "Cc", "Date"):
        if value := field(header, name):
            del message[name]
            message[name] = value
    message["Subject"] = storage.text(SUBJECT)
    message["Content-Type"] = "multipart/mixed"
    encoding = storage.code_page(HTML_CODE_PAGE) or "cp1252"
    markup = storage.data(HTML_BODY).decode(encoding, "replace")
    plain, rtf = storage.text(BODY), _decompressed(storage.data(RTF_BODY))
    markup = markup or storage.text(HTML_BODY) or _html_in_rtf(rtf)
    forms = _part("multipart/alternative")
    forms.attach(_part("text/plain; charset=utf-8", plain.encode()))
    forms.attach(_part("text/html; charset=utf-8", markup.encode()))
    message.attach(forms if plain or markup or not rtf else _part("text/rtf", rtf, "Message"))
    for attachment in storage.children("attach"):
        message.attach(_attachment(attachment, markup))
    return message


def _attachment(storage: Storage, markup: str) -> Message:
    name = storage.text(*FILE_NAME) or "Attachment"
    inner = [*storage.path, f"__substg1.0_{FILE_DATA:04X}000D"]
    if storage.file.exists([*inner, "__properties_version1.0"]):
        part = _part("message/rfc822", name=name)
        part.attach(_message(Storage(storage.file, inner, ATTACHED, storage.encoding)))
        return part
    content_id = storage.text(CONTENT_ID)
    if content_id and f"cid:{content_id}" in markup:
        part = _part("image/unknown", storage.data(FILE_DATA))
        part["Content-ID"] = content_id
        return part
    return _part("application/octet-stream", storage.data(FILE_DATA), name)


def _part(kind: str, data: bytes | None = None, name: str = "") -> Message:
    part = Message()
    part["Content-Type"] = kind
    if name:
        part.add_header("Content-Disposition", "attachment", filename=name)
    if data is not None:
        part.set_payload(data)
    return part


def _decompressed(data: bytes) -> bytes:
    try:
        return compressed_rtf.decompress(data) if data else b""
    except Exception:  # it raises nothing narrower, and the plain text is there to fall back on
        return b""


def _html_in_rtf(rtf: bytes) -> str:
    """Outlook keeps an HTML body as RTF, with each tag in a group of its own ([MS-OXRTFEX])."""
    if b"\\fromhtml" not in rtf[:200]:
        return ""
    pieces: list[str] = []
    pending = bytearray()  # a character may take several bytes, each with its own escape
    encoding, skip = "cp1252", 0
    is_ignored = is_rtf_only = is_starred = False
    groups: list[tuple[bool, bool]] = []
    for word, number, code, sign, brace, text in RTF_TOKEN.findall(rtf):
        shows = not (is_ignored or is_rtf_only)
        if brace == b"{":
            groups.append((is_ignored, is_rtf_only))
        elif brace and groups:
            is_ignored, is_rtf_only = groups.pop()
        elif word == b"htmlrtf":
            is_rtf_only = number != b"0"
        elif word == b"ansicpg":
            encoding = _codec(int(number or 0)) or encoding
        elif is_starred or word in RTF_TABLES:
            is_ignored, is_rtf_only = word != b"htmltag", False
        elif shows and (word in RTF_SIGNS or (word == b"u" and number)):
            char = RTF_SIGNS.get(word) or chr(int(number) & 0xFFFF)
            pieces += pending.decode(encoding, "replace"), char
            pending.clear()
            skip = word == b"u"  # the character after it is a stand-in
        elif shows and (code or text or sign in (b"\\", b"{", b"}")):
            pending += (bytes([int(code, 16)]) if code else text or sign)[skip:]
            skip = 0
        is_starred = sign == b"*"
    markup = "".join(pieces) + pending.decode(encoding, "replace")
    return markup.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

"""Decode the parts of a MIME file, and read a page that a browser saved as one (MHTML)."""

from __future__ import annotations

import binascii
import codecs
import re
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import Message
from urllib.parse import urljoin

from doc2dict.errors import DamagedFileError, LimitError
from doc2dict.model.lines import Holder, Notice, Reading, ReadOptions
from doc2dict.readers.containers.pieces import append, read_page
from doc2dict.system.decoding import decode, decoded

HTML = ("text/html", "application/xhtml+xml")
BASE64_ROWS = re.compile(r"\s*((?:[A-Za-z0-9+/]+=*[ \t]*(?:\r?\n|\Z))*)")
MAIL_ONLY_CHARSETS = ("utf-7", "iso-2022-kr", "hz-gb-2312")  # browsers have dropped them
BLANK_ROW = re.compile(rb"\n\r?\n")
BARE_RETURN = re.compile(rb"\r(?!\n)")


def read_saved_page(data: bytes, options: ReadOptions) -> Reading:
    message = parse_message(as_sent(data))
    parts = [part for part in message.walk() if not part.is_multipart()]
    pages = [part for part in parts if part.get_content_type() in HTML]
    if not pages:
        raise DamagedFileError("the MHTML file holds no page")
    start = message.get_param("start")
    pages.sort(key=lambda page: page["Content-ID"] != start if start else False)
    named = by_name(parts)
    reading = read_html_part(pages[0], named)
    is_frameset = not reading.lines  # as a saved workbook is
    for frame in pages[1:]:
        if is_frameset:
            append(reading, read_html_part(frame, named), reading.pages + bool(reading.lines))
        else:
            what = f"a frame {_location(frame)}".strip()
            reading.warnings.append(Notice("unread_attachment", f"{what} was left out"))
    reading.format = "mhtml"
    if title := field(message, "Subject"):
        reading.metadata.setdefault("title", title)
    reading.warnings += cut_short(message)
    return reading


def as_sent(data: bytes) -> bytes:
    """Undo what an editor adds in saving: a byte order mark, UTF-16, spaces or old line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data).encode()
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if length := re.match(
        rb"\d+ *\n", data
    ):  # an .emlx file has its length first, and a plist last
        end = data.rfind(b"<?xml") if data.rstrip().endswith(b"</plist>") else len(data)
        data = data[length.end() : end]
    if re.match(rb"[^\n]*[ \t]\r?\n", data):  # then the blank row under the header is not blank
        data = re.sub(rb"(?<![ \t])[ \t]+(?=\r?\n)", b"", data)
    return data if b"\n" in data[:1000] else BARE_RETURN.sub(b"\n", data)


def parse_message(data: bytes) -> Message:
    """Fields are decoded only by `field`: `policy.default` would parse each on every look-up."""
    blank = BLANK_ROW.search(data)
    end = blank.end() if blank else len(data)
    try:  # the fields after a broken one become the body, so those never to be shown go first
        return message_from_bytes(without_bcc(data[:end]) + data[end:])
    except RecursionError:
        raise LimitError("its parts are nested too deeply") from None


def without_bcc(header: bytes) -> bytes:
    return re.sub(rb"(?im)^(?:Resent-)?Bcc:.*\n(?:[ \t].*\n)*", b"", header)


def field(message: Message, name: str) -> str:
    """Return a field as text. An address stays as its sender wrote it, even if it is not valid."""
    values = [value for key, value in message.raw_items() if key.lower() == name.lower()]
    return ", ".join(filter(None, map(decode_words, values)))


def decode_words(value: str) -> str:
    value = " ".join(decode(value.encode(errors="surrogateescape")).split())
    if "=?" in value:
        value = policy.default.header_factory("Comments", value)
    return " ".join(value.encode(errors="ignore").decode().split())


def cut_short(message: Message) -> list[Notice]:
    is_cut = any("Boundary" in type(defect).__name__ for defect in message.defects)
    return [Notice("truncated", "a message is truncated inside a MIME part")] if is_cut else []


def content(part: Message) -> bytes:
    """Return a part's bytes. Base64 is decoded as far as it goes, and a footer after it is kept."""
    encoding = field(part, "Content-Transfer-Encoding").lower().strip('";')
    if encoding:  # the library knows it only with no space around it
        part.replace_header("Content-Transfer-Encoding", encoding)
    if encoding != "base64" or part.get_content_maintype() not in ("text", "message"):
        data = part.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""
    text = str(part.get_payload())
    rows = BASE64_ROWS.match(text)
    assert rows is not None  # it matches the empty string
    return from_base64(rows[1]) + text[rows.end() :].encode(errors="ignore")


def from_base64(text: str) -> bytes:
    """Some programs pad each row, and a message that is cut short has no padding at all."""
    pieces = re.findall(r"[^=]+", re.sub(r"[^A-Za-z0-9+/=]+", "", text))
    return b"".join(binascii.a2b_base64(p[: len(p) - (len(p) % 4 == 1)] + "==") for p in pieces)


def text_of(part: Message) -> tuple[str, list[Notice]]:
    data, charset = content(part), part.get_content_charset()
    # Mail programs say "us-ascii" of whatever they have not looked at.
    if charset in (None, "us-ascii"):
        return decode(data), []
    found = decoded(data, f"text/html; charset={charset}")
    if found.lost or charset in MAIL_ONLY_CHARSETS:
        with suppress(LookupError, ValueError):
            return data.decode(charset), []
    message = f"{found.lost:,} characters are not valid {charset}, which the message declares"
    return found.text, [Notice("unreadable_text", message)] if found.lost else []


def by_name(parts: list[Message]) -> dict[str, Message]:
    """Return the parts by each name under which a page may ask for them."""
    named = {}
    for part in parts:
        named[_location(part)] = named["cid:" + field(part, "Content-ID").strip("<>")] = part
    return named


def read_html_part(page: Message, named: dict[str, Message]) -> Reading:
    """Read a page with the style sheets and the pictures that came with it."""

    def find(reference: str, base: str) -> str | None:
        with suppress(ValueError):  # of an address that is none
            for name in (reference, urljoin(base, reference), urljoin(_location(page), reference)):
                if name and name in named:
                    return name
        return None

    def find_sheet(reference: str, base: str) -> tuple[str, str] | None:
        name = find(reference, base)
        is_sheet = name and named[name].get_content_type() == "text/css"
        return (name, text_of(named[name])[0]) if name and is_sheet else None

    markup, warnings = text_of(page)
    reading = read_page(markup, _location(page), find_sheet)
    reading.warnings += warnings
    pictures: dict[str, Holder] = {}
    for line in reading.lines:
        if line.image is not None and (name := find(line.image.src, "")):
            if name not in pictures:
                pictures[name] = Holder(content(named[name]), "image")
            line.image = line.image._replace(holder=pictures[name])
    return reading


def _location(part: Message) -> str:
    return field(part, "Content-Location").replace(" ", "")

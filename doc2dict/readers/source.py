"""Take a path, bytes or a file, and tell from the content alone what it is."""

from __future__ import annotations

import io
import os
import re
from typing import BinaryIO, NamedTuple

from doc2dict.errors import DamagedFileError, InputError, LimitError, UnsupportedFormatError, naming
from doc2dict.limits import MAX_INPUT_BYTES
from doc2dict.readers.formats import FORMATS, READABLE
from doc2dict.system.decoding import decode

Input = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

HEAD = 8192  # the format shows within this many bytes of the start
CHUNK = 1 << 24
GZIP = b"\x1f\x8b\x08"
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also holds any Office file that has a password
MOST_HEADER_BYTES = 1 << 16  # mail servers add pages of fields
# Past the first byte, only the object that follows tells a header from a mention of one.
PDF_HEADER = re.compile(rb"\A\s*%PDF-|%PDF-\d\.\d\s(?=(?s:.){0,200}?\d \d+ obj)")
TEXT_SIGNATURES = (b"{\\rtf", b"%!PS")  # other formats that consist of printable characters
NO_CONTROLS = b"\t\n\v\f\r\x1a\x1b" + bytes(range(0x20, 0x100))
MAX_CONTROL_SHARE = 0.05  # random bytes have twice this, and text has a stray one at most
CONTENT = re.compile(r"\s*[<{]|.*\n")  # how a document looks, and hardly any path

WRAPPER = re.compile(
    r"\s*(?:-----BEGIN PRIVACY-ENHANCED|<(?:SEC|IMS)-(?:DOCUMENT|HEADER)>|<SUBMISSION>"
    r"|<DOCUMENT>\s*<TYPE>)",
    re.IGNORECASE,
)
# EDGAR's plain text has <TABLE>, <CAPTION>, <ARTICLE> and <S> too, so those prove nothing.
HTML_TAG = re.compile(
    r"<(?:!doctype\s+html|/?(?:html|head|body|meta|title|link|style|script|div|p|span|font|br|hr"
    r"|h[1-6]|tr|td|th|[uod]l|li|a|b|i|u|em|strong|img|pre|center|blockquote)"
    r"|/(?:section|article|main))(?:\s|/?>)",
    re.IGNORECASE,
)
OPENS_WITH_MARKUP = re.compile(r"\s*<(?!PAGE>)[a-z!?]", re.IGNORECASE)
OPENS_WITH_PROLOGUE = re.compile(r"\s*<(?:!--|\?xml|xbrl>|xml>)", re.IGNORECASE)
LATE_START = re.compile(r"<html[^<>]*>\s*<(?:head|body)", re.IGNORECASE)  # after a stray header
FIRST_ELEMENT = re.compile(r"<(?!xbrl>|xml>)([a-z][\w:.-]*)|<!--.*?(?:-->|\Z)", re.I | re.DOTALL)
WHOLE_PAGE = re.compile(r"<(?:!doctype|\?xml|html|head|body)\b", re.IGNORECASE)
# A heading, a fence or a link after a blank row, or else an element that may hold a program.
MARKDOWN_BLOCK = re.compile(
    r"\n\r?\n(?P<block>(?i:#{1,6} (?!of\b)\S|```|[a-z][^<\n]*+\n={3,}\r?\n|[^<\n]*\]\(https?:))"
    r"|<(?i:(pre|code|script|style|textarea)\b.*?(?:</\2|\Z))",
    re.DOTALL,  # with IGNORECASE for the whole, a match would be tried at every character
)


class Source(NamedTuple):
    """An input that can be read. `data` is decompressed, and `name` is for messages."""

    name: str
    data: bytes
    format: str  # a key of `FORMATS`, or "submission" for anything in EDGAR's wrapper


def load_source(origin: Input, name: str | None = None) -> Source:
    """Read and identify an input. Every error starts with its name."""
    if isinstance(origin, str) and CONTENT.match(origin) and not os.path.exists(origin):  # noqa: PTH110
        raise InputError("a str is a path; to parse a document in memory, pass it as bytes")
    name = name or name_of(origin)
    with naming(name):
        data = read_bytes(origin)
        if data.startswith(GZIP):
            data = decompress(data)
        return identify(name, data)


def name_of(origin: Input) -> str:
    path = origin if isinstance(origin, str | os.PathLike) else getattr(origin, "name", None)
    return os.fsdecode(path) if isinstance(path, str | os.PathLike) else "<input>"


def read_bytes(origin: Input) -> bytes:
    if isinstance(origin, bytes | bytearray | memoryview):
        check_size(len(origin))
        return bytes(origin)
    if not (isinstance(origin, str | os.PathLike) or hasattr(origin, "read")):
        raise InputError(f"expected a path, bytes or a binary file, not {type(origin).__name__}")
    try:
        if not isinstance(origin, str | os.PathLike):
            return read_stream(origin)
        with open(origin, "rb") as file:  # noqa: PTH123 (importing pathlib slows a cold start)
            size = os.fstat(file.fileno()).st_size
            check_size(size)
            return file.read() if size else read_stream(file)  # a pipe has no size
    except OSError as error:
        raise InputError((error.strerror or str(error)).lower()) from None
    except ValueError as error:  # a closed file, or a path with a null character
        raise InputError(str(error)) from None


def read_stream(stream: BinaryIO | io.BufferedIOBase) -> bytes:
    """Read to the end, but give up at the limit: a stream may be endless."""
    buffer = io.BytesIO()
    while chunk := stream.read(CHUNK):
        if isinstance(chunk, str):
            raise InputError("the file is open as text; open it in binary mode, with 'rb'")
        buffer.write(chunk)
        check_size(buffer.tell())
    return buffer.getvalue()


def check_size(size: int) -> None:
    if size > MAX_INPUT_BYTES:
        raise LimitError(f"larger than the limit of {MAX_INPUT_BYTES // 10**6} MB")


def decompress(data: bytes) -> bytes:
    import gzip
    import zlib

    try:
        return read_stream(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise DamagedFileError("the gzip file is truncated or damaged") from None
    except LimitError as error:
        raise LimitError(f"{error} once decompressed") from None


def identify(name: str, data: bytes) -> Source:
    if signed := signed_format(data):
        return Source(name, data, signed)
    head = data[:HEAD]
    if b"%PDF-" in head and (header := PDF_HEADER.search(head)):
        if header.start():
            refuse_known_binary(head)  # an archive may hold a PDF uncompressed
        return Source(name, data[head.index(b"%PDF-", header.start()) :], "pdf")
    text = decode(head)
    controls = len(text.encode(errors="ignore").translate(None, NO_CONTROLS))
    if controls > 1 or head.startswith(TEXT_SIGNATURES):
        refuse_known_binary(head)
    if controls > max(1, MAX_CONTROL_SHARE * len(text)):
        raise UnsupportedFormatError(
            f"binary data, or UTF-16 text without a byte order mark; expected {READABLE}"
        )
    if len(text.strip()) < len(text) / 2 or not text:  # what tells may lie further on
        text = decode(data).lstrip()[:HEAD]
        if not text:
            raise InputError("the file is empty")
    format = "submission" if WRAPPER.match(text) else markup_format(text)
    if format not in ("submission", "html", "text"):
        raise UnsupportedFormatError(f"{format}, not {READABLE}")
    return Source(name, data, format)


def signed_format(data: bytes) -> str | None:
    """Return the format whose signature, or whose part of an archive, the data has."""
    if data.startswith(ZIP):
        from doc2dict.readers.archive import Archive

        parts = Archive(data).parts
        for name, format in FORMATS.items():
            if format.member and any(part.startswith(format.member) for part in parts):
                return name
    elif not data.startswith(b"<"):  # which spares HTML the time that patterns take to compile
        head = data[:MOST_HEADER_BYTES]
        for name, format in FORMATS.items():
            if format.signature and re.match(format.signature, head):
                return name
    return None


def refuse_known_binary(head: bytes) -> None:
    import filetype

    if kind := filetype.guess(head):
        raise UnsupportedFormatError(f"{describe(kind.extension, kind.mime)}, not {READABLE}")
    if head.startswith(OLD_OFFICE):
        raise UnsupportedFormatError(f"an old or password-protected Office file, not {READABLE}")


def describe(extension: str, mime: str) -> str:
    programs = {"doc": "an old Word", "xls": "an Excel", "ppt": "a PowerPoint"}
    if program := programs.get(extension.removesuffix("x")):
        return f"{program} file (.{extension})"
    if mime.startswith("image/"):
        return f"a picture ({extension.upper()})"
    return "a zip archive" if extension == "zip" else f"a file of type {extension.upper()}"


def is_markdown(head: str) -> bool:
    """Markdown may hold HTML, and often opens with a logo or a badge."""
    end = page.start() if (page := WHOLE_PAGE.search(head)) else len(head)
    return any(found["block"] for found in MARKDOWN_BLOCK.finditer(head, 0, end))


def markup_format(text: str) -> str:
    """Return "html" or "text", or else words for what the text is."""
    head = text[:HEAD]
    if is_markdown(head):
        return "text"
    if OPENS_WITH_PROLOGUE.match(head):
        root = next((m[1].lower() for m in FIRST_ELEMENT.finditer(head) if m[1]), "html")
        if root == "svg":
            return "a picture (SVG)"
        is_html = root.endswith("html") or root == "table" or HTML_TAG.match(f"<{root}>")
        return "html" if is_html or "xml" not in head[:80].lower() else "XML data"
    if head.lstrip().startswith("<svg") and not HTML_TAG.search(head.replace("title>", "")):
        return "a picture (SVG)"
    if OPENS_WITH_MARKUP.match(head) or LATE_START.search(head):
        return "html" if HTML_TAG.search(head) else "text"
    # Prose may mention a tag or two, while a fragment of HTML has them on most of its lines.
    tags = len(HTML_TAG.findall(head))
    return "html" if tags > max(1, head.count("\n") // 2) else "text"

"""Take a path, bytes or a file, and tell from the content alone what it is."""

from __future__ import annotations

import io
import os
import re
from typing import BinaryIO, NamedTuple

from doc2dict.errors import (
    DamagedFileError,
    InputError,
    LimitError,
    PasswordError,
    UnsupportedFormatError,
    naming,
)
from doc2dict.limits import MAX_INPUT_BYTES
from doc2dict.patterns import lazy
from doc2dict.readers.formats import FORMATS
from doc2dict.system.decoding import decode

Input = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

HEAD = 8192  # the format shows within this many bytes of the start
CHUNK = 1 << 24
GZIP = b"\x1f\x8b\x08"
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also holds any Office file that has a password
MOST_HEADER_BYTES = 1 << 16  # mail servers add pages of fields
# Past the first byte, only the object that follows tells a header from a mention of one.
PDF_HEADER = lazy(rb"\A\s*%PDF-|%PDF-\d\.\d\s(?=(?s:.){0,200}?\d \d+ obj)")
POSTSCRIPT = b"%!PS"  # which consists of printable characters, and is no text
UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
NO_CONTROLS = b"\t\n\v\f\r\x1a\x1b" + bytes(range(0x20, 0x100))
MAX_CONTROL_SHARE = 0.05  # random bytes have twice this, and text has a stray one at most
CONTENT = lazy(r"\s*[<{]|.*\n")  # how a document looks, and hardly any path

WRAPPER = lazy(
    r"\s*(?:-----BEGIN PRIVACY-ENHANCED|<(?:SEC|IMS)-(?:DOCUMENT|HEADER)>|<SUBMISSION>"
    r"|<DOCUMENT>\s*<TYPE>)",
    re.IGNORECASE,
)
# EDGAR's plain text has <TABLE>, <CAPTION>, <ARTICLE> and <S> too, so those prove nothing.
HTML_TAG = lazy(
    r"<(?:!doctype\s+html|/?(?:html|head|body|meta|title|link|style|script|div|p|span|font|br|hr"
    r"|h[1-6]|tr|td|th|[uod]l|li|a|b|i|u|em|strong|img|pre|center|blockquote)"
    r"|/(?:section|article|main))(?:\s|/?>)",
    re.IGNORECASE,
)
OPENS_WITH_MARKUP = lazy(r"\s*<(?!PAGE>)[a-z!?]", re.IGNORECASE)
OPENS_WITH_PROLOGUE = lazy(r"\s*<(?:!--|\?xml|xbrl>|xml>)", re.IGNORECASE)
LATE_START = lazy(r"<html[^<>]*>\s*<(?:head|body)", re.IGNORECASE)  # after a stray header
FIRST_ELEMENT = lazy(r"<(?!xbrl>|xml>)([a-z][\w:.-]*)|<!--.*?(?:-->|\Z)", re.I | re.DOTALL)
WHOLE_PAGE = lazy(r"<(?:!doctype|\?xml|html|head|body)\b", re.IGNORECASE)
# A heading, fence, table or link after a blank row, or else an element that may hold a program.
MARKDOWN_BLOCK = lazy(
    r"\n\r?\n(?P<block>(?i:#{1,6} (?!of\b)\S|```|\|[^\n]*\n[|: ]*-{3}"
    r"|[a-z][^<\n]*+\n={3,}\r?\n|[^<\n]*\]\(https?:))"
    r"|<(?i:(pre|code|script|style|textarea)\b.*?(?:</\2|\Z))",
    re.DOTALL,  # with IGNORECASE for the whole, a match would be tried at every character
)
MARKDOWN_SAMPLE = 1 << 15  # characters
# Each sign that speaks for Markdown has one of these, which are sought ten times as fast.
MARKDOWN_MARK = r"#(?<!.#)#* |`|\]\(|\| *:?-|\*\*\w|~~~|\$\$|\+\+\+"
MARKDOWN_SIGN = (
    r"(?m)(?P<sure>^(?P<fence>```|~~~(?!~)|\$\$|\+\+\+(?=\s*\n))[^`\n]*\n(?s:.)*?^(?P=fence)"
    r"|\]\([^\s()]{1,500}[./][^\s()]{1,500}\)|^\|? *:?-+:? *\| *:?-)"
    # A directive, a comment of several lines, a definition, an assignment or the end of a block.
    r"|(?P<code>^(?:#(?:!|include|define|if|endif)|# .*\n(?=# |#\r?\n)|(?:def|class) \w+[(:]"
    r"|import [\w.]+\r?$|from [\w.]+ import |[\w.-]{4,} ?= ?\S|/\*|\"{3}|(?:[})\]];?|fi|done)\r?$))"
    r"|(?P<heading>^#{1,6} +(?!of\b|\d+ [a-z])[^\s#])"
    r"|(?P<weak>\*\*\w[^*\n]{0,200}\S\*\*|`[^`'\n]{1,200}`)"
    r"|(?P<typed>^ {5,}\S|[^\s|] {4,}[^\s|])"
)
# What lies beside documents without being one: a page's assets, a filing's data, our own output.
COMPANIONS = (
    *(".css", ".js", ".gif", ".ico", ".svg", ".webp", ".woff", ".woff2"),
    *(".xsd", ".json", ".jsonl"),
)
XBRL_ROOT = lazy(r"(?:\w+:)?(?:xbrl|linkbase|schema|filingsummary|instancereport)")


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
    if controls > 1 or head.startswith(POSTSCRIPT):
        refuse_known_binary(head)
    if controls > max(1, MAX_CONTROL_SHARE * len(text)):
        raise UnsupportedFormatError("binary data, or UTF-16 text without a byte order mark")
    if len(text.strip()) < len(text) / 2 or not text:  # what tells may lie further on
        text = decode(data).lstrip()[:HEAD]
        if not text:
            raise InputError("the file is empty")
    format = "submission" if WRAPPER.match(text) else "csv" if is_csv(text) else markup_format(text)
    if format not in FORMATS and format != "submission":
        raise UnsupportedFormatError(f"{format}, which is not a supported format")
    return Source(name, data, format)


def signed_format(data: bytes) -> str | None:
    """Return the format whose signature, or whose part of an archive, the data has."""
    if data.startswith(b"<"):  # which spares HTML the time that patterns take to compile
        return None
    if data.startswith(ZIP):
        return archive_format(data)
    if data.startswith(OLD_OFFICE):
        return compound_format(data)
    head = data[:MOST_HEADER_BYTES]
    if head.startswith(UTF_16_MARKS):
        head = decode(head).encode()
    head = head if b"\n" in head[:1000] else head.replace(b"\r", b"\n")
    signed = (
        name for name, own in FORMATS.items() if own.signature and re.match(own.signature, head)
    )
    return next(signed, None)


def archive_format(data: bytes) -> str:
    from doc2dict.readers.archive import Archive

    archive = Archive(data)
    is_office = "[Content_Types].xml" in archive or "_rels/.rels" in archive
    media_type = archive.read("mimetype").strip() if "mimetype" in archive else b""
    for name, format in FORMATS.items():
        if format.media_type and b"opendocument." + format.media_type in media_type:
            return name
        may_be = format.member and (is_office or name == "epub")  # any zip may have a folder "word"
        if may_be and any(part.startswith(format.member) for part in archive.parts):
            return name
    if is_office or media_type:
        raise UnsupportedFormatError("an unsupported kind of Office file, such as a drawing")
    return "zip"


def compound_format(data: bytes) -> str:
    from doc2dict.readers.compound import TOO_OLD, open_compound

    with open_compound(data) as file:
        if file.exists("EncryptedPackage"):
            raise PasswordError("the Office file has a password; save a copy without one")
        if file.exists("PersistentStorage Directory"):
            raise UnsupportedFormatError(TOO_OLD.format("PowerPoint", ".pptx"))
        for name, format in FORMATS.items():
            if format.stream and file.exists(format.stream):
                return name
        if file.exists("Book"):
            raise UnsupportedFormatError(TOO_OLD.format("Excel", ".xlsx"))
    raise UnsupportedFormatError("an unsupported kind of legacy Office file")


def refuse_known_binary(head: bytes) -> None:
    import filetype

    if kind := filetype.guess(head):
        extension = kind.extension.upper()
        is_picture = kind.mime.startswith("image/")
        what = f"a picture ({extension})" if is_picture else f"a file of type {extension}"
        raise UnsupportedFormatError(f"{what}, which is not a supported format")


def is_companion(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(COMPANIONS)


def root_name(head: str) -> str:
    return next((found[1].lower() for found in FIRST_ELEMENT.finditer(head) if found[1]), "html")


def is_xbrl(head: str) -> bool:
    """Tell whether XML is a filing's tagged data, which only repeats the filing."""
    return XBRL_ROOT.fullmatch(root_name(head)) is not None


def is_markdown(head: str) -> bool:
    """Markdown may hold HTML, and often opens with a logo or a badge."""
    head = head[: page.start()] if (page := WHOLE_PAGE.search(head)) else f"\n\n{head}"
    return any(found["block"] for found in MARKDOWN_BLOCK.finditer(head))


def is_written_in_markdown(text: str) -> bool:
    """A typed page may have a "#" or two, but also many indents. A program's are its comments."""
    head = text[:MARKDOWN_SAMPLE]
    if "<PAGE>" in head or "\f" in head or not any(mark in head for mark in "#`]|*"):
        return False
    found = re.finditer(MARKDOWN_SIGN, head) if re.search(MARKDOWN_MARK, head) else ()
    signs = [sign.lastgroup for sign in found]
    sure, headings, typed = map(signs.count, ("sure", "heading", "typed"))
    if signs.count("code") > max(1, 2 * sure, headings / 2):
        return False
    sure += headings
    return (sure > 0 or signs.count("weak") > 1) and (sure > 2 or typed <= 10 * sure)


def is_csv(head: str) -> bool:
    """This outranks `markup_format`, since a field may hold Markdown or HTML."""
    if OPENS_WITH_MARKUP.match(head):
        return False
    from doc2dict.readers.sheets.separators import separator_of

    return bool(separator_of(head))


def markup_format(head: str) -> str:
    """Return "html", "xml" or "text", or else words for what the text is."""
    format = format_by_tags(head)
    return "text" if format == "text" or is_markdown(head) else format


def format_by_tags(head: str) -> str:
    if OPENS_WITH_PROLOGUE.match(head):
        root = root_name(head)
        if root == "svg":
            return "a picture (SVG)"
        # Data may name its root <table> or <body> too, but has no other HTML tag inside.
        may_be_html = root == "table" or HTML_TAG.match(f"<{root}>")
        names = {tag.strip("</> \t\r\n").lower() for tag in HTML_TAG.findall(head)}
        is_html = root.endswith("html") or (may_be_html and names - {root})
        return "html" if is_html or "xml" not in head[:80].lower() else "xml"
    if head.lstrip().startswith("<svg") and not HTML_TAG.search(head.replace("title>", "")):
        return "a picture (SVG)"
    if is_bare_xml(head):
        return "xml"
    if OPENS_WITH_MARKUP.match(head) or LATE_START.search(head):
        return "html" if HTML_TAG.search(head) else "text"
    # Prose may mention a tag or two, while a fragment of HTML has them on most of its lines.
    tags = len(HTML_TAG.findall(head))
    return "html" if tags > max(1, head.count("\n") // 2) else "text"


def is_bare_xml(head: str) -> bool:
    """Tell XML that has no declaration from HTML, and from the tags in EDGAR's plain text."""
    root = root_name(head) if OPENS_WITH_MARKUP.match(head) else "html"
    if root.endswith("html") or HTML_TAG.match(f"<{root}>"):
        return False
    is_data = not HTML_TAG.search(head.replace("title>", "")) and root not in ("table", "page")
    is_known = root in ("rss", "feed") or "<article-meta" in head
    return is_known or (is_data and 3 * head.count("</") > head.count("<") > 3)

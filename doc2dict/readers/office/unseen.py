"""Take out of a file what its program does not show, before anydoc reads it.

anydoc gives hidden text, tracked deletions and comments as if they were the text, and sets raised
digits on the line, so that 10³ becomes 103.
"""

from __future__ import annotations

import io
import re
import struct
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

from olefile import OleFileIO

from doc2dict.lexicon.scripts import RAISED
from doc2dict.readers.archive import Archive
from doc2dict.readers.compound import open_compound
from doc2dict.readers.office.adapter import zipped

EXPONENT = re.compile(r"\s*[-+−–]?\d+\s*")

# A control word and its number, a byte in hex, a control sign, a brace, or plain text.
RTF_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,9})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL
)
RTF_SWITCH = re.compile(rb"\\(?:v|deleted|super)(?![a-z])")
RTF_CHARACTERS = re.compile(rb"u|tab|line|bullet|e[mn]dash|[lr](?:dbl)?quote")

ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
OFFICE, STYLE, TEXT, DRAW, SHOW = (
    ODF % own for own in ("office", "style", "text", "drawing", "presentation")
)

# Of a Word 97 file ([MS-DOC]): where its header lists the formatting and the pieces of its text.
FORMATTING, PIECES, PAGE = 0xFA, 0x1A2, 512
HIDDEN, DELETED, SCRIPT = 0x083C, 0x0800, 0x2A48
OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)  # by a property's top bits; 0 if it states its own
IS_NARROW = 1 << 30  # a piece has one byte for each character
NOTHING = "\x1f"  # an optional hyphen, which keeps the stream's length and does not show


def clean_rtf(data: bytes) -> bytes:
    if not RTF_SWITCH.search(data) or re.search(rb"\\bin\d", data):
        return data
    groups: list[frozenset[bytes]] = [frozenset()]  # the switches that are on in each

    def cleaned(token: re.Match[bytes]) -> bytes:
        word, number, code, sign, brace, text = token.groups()
        on = groups[-1]
        if brace:
            groups[-1:] = [on, on] if brace == b"{" else [] if len(groups) > 1 else [on]
        elif word in (b"v", b"deleted", b"super"):
            groups[-1] = on - {word} if number == b"0" else on | {word}
        elif word in (b"plain", b"nosupersub", b"sub"):
            groups[-1] = frozenset() if word == b"plain" else on - {b"super"}
        elif on - {b"super"}:
            is_sign = sign not in (None, b"*") or RTF_CHARACTERS.fullmatch(word or b"")
            return b"" if code or text or is_sign else token[0]
        elif on and text and EXPONENT.fullmatch(typed := text.decode("latin-1")):
            return b"{\\uc0%b}" % b"".join(b"\\u%d " % ord(c) for c in typed.translate(RAISED))
        return token[0]

    return RTF_TOKEN.sub(cleaned, data)


def clean_opendocument(data: bytes) -> bytes:
    archive = Archive(data)
    root = archive.xml("content.xml")
    named = archive.xml("styles.xml").iter(STYLE + "style") if "styles.xml" in archive else ()
    hiding, raising = set(), set()
    for style in (*named, *root.iter(STYLE + "style")):
        looks = {key: value for own in style for key, value in own.items()}
        if looks.get(TEXT + "display") == "none" or looks.get(SHOW + "visibility") == "hidden":
            hiding.add(style.get(STYLE + "name"))
        if re.match(r"super|[1-9]", looks.get(STYLE + "text-position", "")):
            raising.add(style.get(STYLE + "name"))
    for node in list(root.iter()):
        style_name = node.get(TEXT + "style-name") or node.get(DRAW + "style-name") or ""
        is_hidden = style_name in hiding or node.get(TEXT + "display") == "none"
        if is_hidden or node.tag in (OFFICE + "annotation", TEXT + "page-number"):
            _empty(node)
        elif style_name in raising and node.text and EXPONENT.fullmatch(node.text):
            node.text = node.text.translate(RAISED)
    parts = {part.filename: archive.expand(part) for part in archive.parts.values()}
    return zipped(parts | {"content.xml": tostring(root, "utf-8")})


def _empty(node: Element) -> None:
    node.text = None
    del node[:]


def clean_doc(data: bytes) -> bytes:
    with open_compound(data) as file:
        text = bytearray(file.openstream("WordDocument").read())
        version, flags = struct.unpack_from("<H6xH", text, 2)
        if version < 0xC1 or flags & 0x100:  # older than Word 97, or encrypted
            return data
        table = file.openstream("1Table" if flags & 0x200 else "0Table").read()
        pieces = list(_pieces(_listed(text, table, PIECES)))
        for start, end, is_unseen in list(_marked(text, _listed(text, table, FORMATTING))):
            for first, last, encoding in pieces:
                if (own := slice(max(start, first), min(end, last))).start < own.stop:
                    text[own] = _rewritten(bytes(text[own]), encoding, is_unseen)
        copy = io.BytesIO(data)
        OleFileIO(copy, write_mode=True).write_stream("WordDocument", bytes(text))
        return copy.getvalue()


def _rewritten(data: bytes, encoding: str, is_unseen: bool) -> bytes:
    """The marks of paragraphs, cells and fields stay."""
    text = data.decode(encoding, "replace")
    if is_unseen or EXPONENT.fullmatch(text):
        text = re.sub(r"[^\0-\x1f]", NOTHING, text) if is_unseen else text.translate(RAISED)
    changed = text.encode(encoding, "ignore")  # one byte can only hold ¹, ² and ³
    return changed if len(changed) == len(data) else data


def _listed(header: bytearray, table: bytes, at: int) -> bytes:
    start, size = struct.unpack_from("<II", header, at)
    return table[start : start + size]


def _pieces(listed: bytes) -> Iterator[tuple[int, int, str]]:
    """Yield where each piece of the text starts and ends in its stream, and its encoding."""
    at = 0
    while listed[at] == 1:
        at += 3 + struct.unpack_from("<H", listed, at + 1)[0]
    count = (len(listed) - at - 9) // 12
    places = struct.unpack_from(f"<{count + 1}I", listed, at + 5)
    for index in range(count):
        (start,) = struct.unpack_from("<I", listed, at + 11 + 4 * count + 8 * index)
        length = places[index + 1] - places[index]
        if start & IS_NARROW:
            yield (start := (start - IS_NARROW) // 2), start + length, "latin-1"
        else:
            yield start, start + 2 * length, "utf-16-le"


def _marked(stream: bytearray, listed: bytes) -> Iterator[tuple[int, int, bool]]:
    """Yield the stretches that are unseen or raised, and which of the two."""
    count = len(listed) // 8
    for number in set(struct.unpack_from(f"<{count}I", listed, 4 * count + 4)):
        page = stream[number * PAGE : (number + 1) * PAGE]
        edges = struct.unpack_from(f"<{page[-1] + 1}I", page)
        for index in range(page[-1]):
            at = 2 * page[4 * len(edges) + index]
            found = dict(_properties(page[at + 1 : at + 1 + page[at]])) if at else {}
            is_unseen = bool((found.get(HIDDEN, 0) | found.get(DELETED, 0)) & 1)
            if is_unseen or found.get(SCRIPT) == 1:
                yield edges[index], edges[index + 1], is_unseen


def _properties(data: bytearray) -> Iterator[tuple[int, int]]:
    """Yield each property's code, and the first byte of its value."""
    at = 0
    while at + 2 < len(data):
        code = data[at] | data[at + 1] << 8
        yield code, data[at + 2]
        at += 2 + (OPERAND_SIZES[code >> 13] or 1 + data[at + 2])

"""Take out of a file what its program does not show, before anydoc reads it.

anydoc gives hidden text, tracked deletions and comments as if they were the text, and sets raised
digits on the line, so that 10³ becomes 103.
"""

from __future__ import annotations

import re
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

from olefile import OleFileIO

from doc2dict.errors import UnsupportedFormatError
from doc2dict.lexicon.fonts import SIGN_FONTS, spell_typed
from doc2dict.lexicon.scripts import RAISED
from doc2dict.readers.archive import Archive, open_opendocument
from doc2dict.readers.compound import TOO_OLD, open_compound, with_stream
from doc2dict.readers.office.adapter import zipped
from doc2dict.readers.office.exponents import EXPONENT, Exponents, raised_runs

MOST_BASES = 12  # styles that one style inherits from
# anydoc drops headers and footers, so each becomes a footnote that opens with this mark.
RUNNING = "\ue000"

# A control word and its number, a byte in hex, a control sign, a brace, or plain text.
RTF_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,9})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL
)
RTF_SWITCH = re.compile(rb"\\(?:v|deleted|super)(?![a-z])")
RTF_CHARACTERS = re.compile(rb"u|tab|line|bullet|e[mn]dash|[lr](?:dbl)?quote")
RTF_IDLE = rb"(?:\\(?!v|deleted|su|plain|nosuper|%b)[a-zA-Z]+-?\d* ?){2,40}|"  # skipped at once
RTF_BINARY = re.compile(rb"\\bin(?<!\\\\bin)(\d{1,9}) ?")
RTF_FALLBACK = re.compile(rb"(\\mmathPict ?\{)\\\*\\shppict")  # a picture of an equation
RTF_RUNNING = re.compile(rb"\{\\(?:head|foot)er[lrf]?\b ?")
RTF_FONT = re.compile(rb"(?i)\{\\f(\d+)[^;]{0,200}?[ }](symbol|w[a-z]+dings(?: \d)?)[;{]")
# After a font's number: more formatting, and a few characters that end their run.
RTF_SIGNS = (
    rb"\\f(%b)(?!\d)((?:\s*\\(?!plain|[uf]-?\d)[a-z]+(?:-?\d+|(?![a-z-]))(?!\d)){0,40}(?: |(?! )))"
    rb"\r?\n?((?:(?:\\u(?:-[34]|61)\d{3} ?)?(?:\\'\w\w|[^\\{};\r\n])){1,3})(?=\s*(?:\}|\\[a-tv-z]))"
)
# Fields that save no result: a symbol, and ruby, as in "EQ \o\ad(\s\up 9(reading),word)".
RTF_NO_RESULT = rb"[^{}]{0,200}[\s}]*\{\\fldrslt(?:\\[a-z]+\d*)* ?)(?=\{?\})"
RTF_SYMBOL = re.compile(rb"(SYMBOL (\d{2,3}) " + RTF_NO_RESULT)
RTF_RUBY = re.compile(rb"(\\\\s\\\\up ?\d+\([^()]+\)[,;]([^()]+)\)" + RTF_NO_RESULT)

ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
OFFICE, STYLE, TEXT, DRAW, SHOW = (
    ODF % own for own in ("office", "style", "text", "drawing", "presentation")
)
HREF = "{http://www.w3.org/1999/xlink}href"
UNSEEN = {OFFICE + "annotation", TEXT + "page-number", TEXT + "ruby-text"}
HIDING = {(TEXT + "display", "none"), (TEXT + "is-hidden", "true"), (DRAW + "display", "none")}
HIDING.add(("{http://openoffice.org/2010/draw}display", "none"))

# Of a Word 97 file ([MS-DOC]): where its header lists the formatting and the pieces of its text.
STYLES, FORMATTING, PARAGRAPHS, PIECES, PAGE = 0xA2, 0xFA, 0x102, 0x1A2, 512
LENGTHS, NOTE_LISTS = 0x4C, (0xAA, 0x20A)  # of each kind of text; of footnotes and endnotes
HEADERS, BOXES = 2, 6  # their places among those kinds
WORD_97, EMPTY_STORY = 0xC1, 2  # a version; characters
HIDDEN, DELETED, SCRIPT, RUN_STYLE = 0x083C, 0x0800, 0x2A48, 0x4A30
AS_STYLE = 0x80  # of a switch, which with its lowest bit is the opposite of the style
OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)  # by a property's top bits; 0 if it states its own
IS_NARROW = 1 << 30  # a piece has one byte for each character
NOTHING = "\x1f"  # an optional hyphen, which keeps the stream's length and does not show

# Records of a PowerPoint 97 file ([MS-PPT]).
NOTES_OF, SHOW_INFO, SLIDE_LIST, LISTED_SLIDE, DIRECTORY = 0x03F1, 0x03F9, 0x0FF0, 0x03F3, 0x1772
ENCODINGS = {0x0FA0: "utf-16-le", 0x0FA8: "latin-1"}  # by the kind of a record of text
TEXT_FORMATTING = 0x0FA1
Record = tuple[int, int, int, int]


def clean_rtf(data: bytes) -> bytes:
    pieces, at = [], 0
    while found := RTF_BINARY.search(data, at):  # as hex, its bytes cannot pass for markup
        start, at = at, found.end() + int(found[1])
        pieces += [data[start : found.start()], b" ", data[found.end() : at].hex().encode()]
    data = RTF_FALLBACK.sub(rb"\1\\nonshppict", b"".join([*pieces, data[at:]]))
    data = RTF_RUNNING.sub(lambda _: rb"{\footnote%b\par " % _escaped(RUNNING), data)
    data = RTF_RUBY.sub(lambda own: b"%b{%b}" % (own[1], own[2].translate(None, b"{}")), data)
    if fonts := dict(RTF_FONT.findall(data)):
        data = RTF_SYMBOL.sub(lambda own: rb"%b\'%x" % (own[1], int(own[2]) % 256), data)
        data = re.sub(RTF_SIGNS % b"|".join(fonts), partial(_rtf_signs, fonts), data)
    if not RTF_SWITCH.search(data):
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
            return _escaped(typed.translate(RAISED))
        return token[0]

    return re.sub(RTF_IDLE % RTF_CHARACTERS.pattern + RTF_TOKEN.pattern, cleaned, data, flags=re.S)


def _rtf_signs(fonts: dict[bytes, bytes], run: re.Match[bytes]) -> bytes:
    codes = re.sub(rb"\\u(-?\d+) ?(\\'..|.)", lambda own: rb"\x%02x" % (int(own[1]) % 256), run[3])
    typed = codes.replace(rb"\'", rb"\x").decode("unicode_escape", "ignore")
    return rb"\f" + run[1] + run[2] + _escaped(spell_typed(typed, fonts[run[1]].decode().lower()))


def _escaped(text: str) -> bytes:
    units = struct.iter_unpack("<h", text.encode("utf-16-le"))
    return rb"{\uc0%b}" % b"".join(rb"\u%d " % unit for (unit,) in units)


def clean_opendocument(data: bytes) -> bytes:
    archive = open_opendocument(data)
    root = archive.xml("content.xml")
    shared = archive.xml("styles.xml") if "styles.xml" in archive else Element("")
    every = [*shared.iter(STYLE + "style"), *root.iter(STYLE + "style")]
    styles = {style.get(STYLE + "name", ""): style for style in every}
    for body in root.iterfind(f"{{*}}body/{OFFICE}text"):
        body.extend(map(_as_note, shared.iterfind(f".//{STYLE}master-page/*")))
    hiding, raising, fonts = set(), set(), {}
    for name, style in styles.items():
        looks: dict[str, str] = {}
        for _ in range(MOST_BASES):
            looks = {key: value for own in style for key, value in own.items()} | looks
            if (base := style.get(STYLE + "parent-style-name")) is None or base not in styles:
                break
            style = styles[base]
        if looks.get(TEXT + "display") == "none" or looks.get(SHOW + "visibility") == "hidden":
            hiding.add(name)
        if re.match(r"super|[1-9]", looks.get(STYLE + "text-position", "")):
            raising.add(name)
        if (font := looks.get(STYLE + "font-name", "").lower()) in SIGN_FONTS:
            fonts[name] = font
    for node in list(root.iter()):
        style_name = node.get(TEXT + "style-name") or node.get(DRAW + "style-name") or ""
        if style_name in hiding or _is_unseen(node):
            node.text, node[:] = None, []
        elif style_name in fonts and node.text:
            node.text = spell_typed(node.text, fonts[style_name])
        elif style_name in raising and node.text and EXPONENT.fullmatch(node.text):
            node.text = node.text.translate(RAISED)
        elif node.tag == DRAW + "frame" and (table := _table_in(node, archive)) is not None:
            node[:] = [table]  # without the picture that stands in for it
    parts = {part.filename: archive.expand(part) for part in archive.parts.values()}
    return zipped(parts | {"content.xml": tostring(root, "unicode").encode()})


def _table_in(frame: Element, archive: Archive) -> Element | None:
    """Return a frame's table, or the data of its chart."""
    for link in frame.iterfind(DRAW + "object"):
        part = link.get(HREF, "").removeprefix("./") + "/content.xml"
        if part in archive:
            return archive.xml(part).find("{*}body/{*}chart/{*}chart/{*}table")
    return frame.find("{*}table")


def _is_unseen(node: Element) -> bool:
    """A field within a paragraph may hide all of it."""
    field = node.find(TEXT + "hidden-paragraph") if len(node) else None
    return node.tag in UNSEEN or not HIDING.isdisjoint((node if field is None else field).items())


def _as_note(running: Element) -> Element:
    paragraph = Element(TEXT + "p")
    body = SubElement(SubElement(paragraph, TEXT + "note"), TEXT + "note-body")
    SubElement(body, TEXT + "p").text = RUNNING
    body.extend(() if running.get(STYLE + "display") == "false" else running)
    return paragraph


def clean_doc(data: bytes, exponents: Exponents) -> bytes:
    with open_compound(data) as file:
        text = bytearray(file.openstream("WordDocument").read())
        version, flags = struct.unpack_from("<H6xH", text, 2)
        if version < WORD_97:
            raise UnsupportedFormatError(TOO_OLD.format("Word", ".docx"))
        if flags & 0x100:  # encrypted
            return data
        table = _table_stream(file, text)
        pieces = list(_pieces(_listed(text, table, PIECES)))
        exponents.meet("".join([text[a:b].decode(encoding, "ignore") for a, b, encoding in pieces]))
        for start, end, is_unseen in list(_marked(text, table)):
            rewrite = _blanked if is_unseen else exponents.raised
            for first, last, encoding in pieces:
                if (own := slice(max(start, first), min(end, last))).start < own.stop:
                    text[own] = rewrite(bytes(text[own]), encoding)
        return with_stream(data, "WordDocument", text)


def doc_story(data: bytes, story: int) -> bytes | None:
    """Return a copy that has only the text of its HEADERS or its BOXES, which anydoc leaves out."""
    with open_compound(data) as file:
        text = bytearray(file.openstream("WordDocument").read())
        lengths = struct.unpack_from("<7I", text, LENGTHS)
        if lengths[story] <= EMPTY_STORY:
            return None
        blank = sum(lengths[:story])  # characters
        struct.pack_into("<7I", text, LENGTHS, blank + lengths[story], *[0] * 6)
        for at in NOTE_LISTS:
            struct.pack_into("<4I", text, at, 0, 0, 0, 0)
        for first, last, encoding in _pieces(_listed(text, _table_stream(file, text), PIECES)):
            width = len(NOTHING.encode(encoding))
            count = min(blank, (min(last, len(text)) - first) // width)
            blank -= max(count, 0)
            if count > 0:
                filler = NOTHING * (count - 1) + (NOTHING if blank else "\r")
                text[first : first + count * width] = filler.encode(encoding)
        return with_stream(data, "WordDocument", text)


def _table_stream(file: OleFileIO, header: bytearray) -> bytes:
    return bytes(file.openstream("1Table" if header[11] & 2 else "0Table").read())


def _blanked(data: bytes, encoding: str) -> bytes:
    """The marks of paragraphs, cells and fields stay."""
    changed = re.sub(r"[^\0-\x1f]", NOTHING, data.decode(encoding, "replace")).encode(encoding)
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


def _marked(stream: bytearray, table: bytes) -> Iterator[tuple[int, int, bool]]:
    """Yield the stretches that are unseen or raised, and which of the two."""
    hiding = _hiding_styles(_listed(stream, table, STYLES))
    paragraphs = _formatted(stream, _listed(stream, table, PARAGRAPHS), 13) if hiding else ()
    turns = sorted(  # where each hidden paragraph starts and ends
        edge
        for *edges, own in paragraphs
        if own and struct.unpack_from("<H", own, 1 if own[0] else 2)[0] in hiding
        for edge in edges
    )
    for start, end, own in _formatted(stream, _listed(stream, table, FORMATTING), 1):
        found = dict(_properties(own[1 : 1 + own[0]])) if own else {}
        within = turns[bisect_right(turns, start) : bisect_left(turns, end)]
        for first, last in pairwise([start, *within, end]):
            by_style = found.get(RUN_STYLE) in hiding or bisect_right(turns, first) % 2 == 1
            is_unseen = _is_hidden(found, by_style) or bool(found.get(DELETED, 0) & 1)
            if is_unseen or found.get(SCRIPT) == 1:
                yield first, last, is_unseen


def _is_hidden(found: dict[int, int], by_style: bool) -> bool:
    switch = found.get(HIDDEN, AS_STYLE)
    return bool(switch & 1) != (switch >= AS_STYLE and by_style)


def _formatted(stream: bytearray, listed: bytes, step: int) -> Iterator[tuple[int, int, bytes]]:
    """Yield the start and end of each run or paragraph, and the bytes from its properties on."""
    count = len(listed) // 8
    for number in set(struct.unpack_from(f"<{count}I", listed, 4 * count + 4)):
        page = bytes(stream[number * PAGE : (number + 1) * PAGE])
        edges = struct.unpack_from(f"<{page[-1] + 1}I", page)
        for index in range(page[-1]):
            at = 2 * page[4 * len(edges) + step * index]
            yield edges[index], edges[index + 1], page[at:] if at else b""


def _hiding_styles(sheet: bytes) -> set[int]:
    """Return the numbers of the styles whose text is hidden, by themselves or by their base."""
    start, count, fixed = struct.unpack_from("<3H", sheet)
    styles = {}
    for number in range(count):
        (size,) = struct.unpack_from("<H", sheet, start + 2)
        style, start = sheet[start + 4 : start + 4 + size], start + 2 + size
        if style and (kind := style[2] & 15) in (1, 2):  # of paragraphs, or of characters
            at = fixed + 4 + 2 * style[fixed]  # past its name
            if kind == 1:
                at += (3 + int.from_bytes(style[at : at + 2], "little")) // 2 * 2
            found = dict(_properties(style[at + 2 :]))
            styles[number] = int.from_bytes(style[2:4], "little") >> 4, found
    hiding: set[int] = set()
    for _ in range(MOST_BASES):
        hiding = {own for own, (base, found) in styles.items() if _is_hidden(found, base in hiding)}
    return hiding


def _properties(data: bytes) -> Iterator[tuple[int, int]]:
    """Yield each property's code, and the first two bytes of its value at most."""
    at = 0
    while at + 2 < len(data):
        code = data[at] | data[at + 1] << 8
        size = OPERAND_SIZES[code >> 13] or 1 + data[at + 2]
        yield code, int.from_bytes(data[at + 2 : at + 2 + min(size, 2)], "little")
        at += 2 + size


def clean_ppt(data: bytes, exponents: Exponents) -> bytes:
    with open_compound(data) as file:
        original = file.openstream("PowerPoint Document").read()
        stream, records = bytearray(original), list(ppt_records(original))
        _raise_exponents(stream, records, exponents)
        _blank_hidden_slides(stream, records)
        return data if stream == original else with_stream(data, "PowerPoint Document", stream)


def _raise_exponents(stream: bytearray, records: list[Record], exponents: Exponents) -> None:
    texts = [(at, end, ENCODINGS[kind]) for _, kind, at, end in records if kind in ENCODINGS]
    exponents.meet("".join([stream[a:b].decode(encoding, "ignore") for a, b, encoding in texts]))
    for (_, kind, at, end), (_, following, first, last) in pairwise(records):
        if kind in ENCODINGS and following == TEXT_FORMATTING:
            width = len(" ".encode(ENCODINGS[kind]))
            for start, stop in raised_runs(bytes(stream[first:last]), (end - at) // width):
                own = slice(at + width * start, at + width * stop)
                stream[own] = exponents.raised(bytes(stream[own]), ENCODINGS[kind])


def _blank_hidden_slides(stream: bytearray, records: list[Record]) -> None:
    """A slide's text is in its shapes, in the list of slides and in its notes."""
    hidden = {top for top, kind, at, _ in records if kind == SHOW_INFO and stream[at + 10] & 4}
    if not hidden:
        return
    places: dict[int, int] = {}  # of the outermost records, by their numbers
    for at, end in [record[2:] for record in records if record[1] == DIRECTORY]:
        words = (word for (word,) in struct.iter_unpack("<I", stream[at:end]))
        for word in words:
            first = word & 0xFFFFF
            places.update(zip(range(first, first + (word >> 20)), words, strict=False))
    listed = [struct.unpack_from("<I8xI", stream, r[2]) for r in records if r[1] == LISTED_SLIDE]
    slides = {slide for number, slide in listed if places.get(number) in hidden}
    is_hidden = False
    for top, kind, at, end in records:
        (number,) = struct.unpack_from("<I", stream, at) if end >= at + 4 else (0,)
        if at == top + 8 or kind == SLIDE_LIST:
            is_hidden = top in hidden
        elif kind in (LISTED_SLIDE, NOTES_OF):
            is_hidden = number in slides if kind == NOTES_OF else places.get(number) in hidden
        elif is_hidden and kind in ENCODINGS:
            stream[at:end] = (" " * (end - at)).encode(ENCODINGS[kind])[: end - at]


def ppt_records(stream: bytes | bytearray) -> Iterator[Record]:
    """Yield each record's outermost container, its kind, and where its content starts and ends."""
    at = top = top_end = 0
    while at + 8 <= len(stream):
        version, kind, size = struct.unpack_from("<HHI", stream, at)
        end = min(at + 8 + size, len(stream))
        if at >= top_end:
            top, top_end = at, end
        yield top, kind, at + 8, end
        at = at + 8 if version & 15 == 15 else end  # a container holds further records

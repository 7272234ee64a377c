"""Find the characters of glyphs for which PDFium has none, from what their fonts say.

PDFium has no call for a font's dictionary. It is read from a copy of the page, which PDFium
saves with no encryption and no object streams.
"""

from __future__ import annotations

import ctypes
import re
import tomllib
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from typing import Any

from pypdfium2 import raw

from doc2dict.readers.pdf.pdfium.handles import font_name, font_program, saved, unescaped
from doc2dict.readers.pdf.pdfium.maths_fonts import face_of

LONGEST_STREAM = 2_000_000  # bytes that are read of a map or a program
LONGEST_DICTIONARY = 20_000  # bytes of an object that are searched for fonts
LONGEST_IMAGE_HEAD = 400  # bytes
MOST_CODES = 0x20000  # that one ToUnicode stream maps; a font has half as many at most
MOST_COPIES = 20  # times the file's size; pages that share all their resources copy them all
IDENTITY = b"beginbfrange <0020> <D7FF> <0020> endbfrange"

_OBJECT = re.compile(rb"\n(\d+) 0 obj\s*")
_IMAGE = re.compile(rb"<<.*/Length (\d{1,9})/.*Subtype/Image")
_BASE_FONT = re.compile(rb"/BaseFont/([^\s/>]+)")
_BRACKET = re.compile(rb"<<|>>")
_BLOCK = re.compile(rb"beginbf(char|range)([\s<>\[\]0-9A-Fa-f]*)endbf")
_PAIR = re.compile(rb"<(\w{1,8})>\s*<([\w\s]{0,128})>")
_RANGE = re.compile(rb"<(\w{1,8})>\s*<(\w{1,8})>\s*(?:<(\w{1,32})>|\[([^\[\]]*)\])")
_BUILT_IN = re.compile(rb"dup (\d{1,3}) ?/(\S+) put")  # the encoding of a Type 1 program
_LIGATURE = re.compile(r"(?:[A-Za-z]_)+[A-Za-z](?:\..*)?")  # as `f_f_i`
_SIZE = re.compile(r"(?:[Bb]ig+|text|display|wide(?:r|st)?)\d*$|\..*")  # as in `parenleftBigg`


class Glyphs:
    """Reads the fonts of one open document, whose file has `size` bytes."""

    def __init__(self, document: Any, size: int) -> None:
        self._document = document
        self._allowance = MOST_COPIES * size
        self._page = 0
        self._objects: dict[bytes, bytes] = {}  # of that page, by number
        self._fonts: dict[str, list[bytes]] = {}  # their dictionaries, by name

    def characters(self, handle: int, page: int) -> dict[int, str]:
        """Return the text of each code of a font that is used on a page, where it is known."""
        font = ctypes.cast(handle, raw.FPDF_FONT)
        name, program = font_name(font), font_program(font)
        # A font for formulas has one encoding throughout, so the last copy may do.
        if not (program and face_of(name) and program in self._programs(name)):
            self._copy(page)
        built_in = _BUILT_IN.findall(program.partition(b"eexec")[0])
        names = {int(code): unescaped(glyph) for code, glyph in built_in}
        mapped: dict[int, str] = {}
        for body in self._dictionaries(name, program):
            encoding = self._entry(body, b"Encoding") or body
            names |= _differences(self._entry(encoding, b"Differences"), encoding)
            mapped |= _to_unicode(_inflated(self._entry(body, b"ToUnicode")))
            if b"/ToUnicode/Identity" in body:  # a name in place of a map: its codes are Unicode
                mapped |= _to_unicode(IDENTITY)
        named = {code: text for code, glyph in names.items() if (text := _character(glyph))}
        # A font whose glyphs are named may be in another order than its usual one.
        return (named or _usual_encoding(name)) | mapped

    def _copy(self, page: int) -> None:
        if page == self._page or self._allowance < 0:
            return
        copy = raw.FPDF_CreateNewDocument()
        raw.FPDF_ImportPagesByIndex(copy, self._document, ctypes.c_int(page - 1), 1, 0)
        data = saved(copy)
        raw.FPDF_CloseDocument(copy)
        self._allowance -= len(data)
        self._page, self._objects, self._fonts, end = page, {}, defaultdict(list), 0
        while head := _OBJECT.search(data, end):
            if image := _IMAGE.match(data, head.end(), head.end() + LONGEST_IMAGE_HEAD):
                end = image.end() + int(image[1])  # it may be most of the copy
                continue
            end = max(data.find(b"\r\nendobj", head.end()), head.end())
            body = self._objects[head[1]] = data[head.end() : end]
            entries = body[:LONGEST_DICTIONARY].partition(b"stream\r\n")[0]
            for found in _BASE_FONT.finditer(entries):
                for name in {found[1], found[1].rpartition(b"+")[2]}:
                    self._fonts[unescaped(name)].append(_rest_of_dictionary(entries, found.end()))

    def _dictionaries(self, name: str, program: bytes) -> list[bytes]:
        """Return those of a font. PDFium may leave off a subset's tag, so its program decides."""
        named = self._fonts.get(name, [])
        if len(named) < 2:
            return named
        programs = self._programs(name)
        return [body for body, own in zip(named, programs, strict=True) if program.startswith(own)]

    def _programs(self, name: str) -> list[bytes]:
        return [
            _inflated(self._entry(self._entry(body, b"FontDescriptor"), b"FontFile[23]?"))
            for body in self._fonts.get(name, [])
        ]

    def _entry(self, dictionary: bytes, key: bytes) -> bytes:
        """Return the object that an entry refers to, if it is a reference."""
        found = re.search(rb"/%b (\d+) 0 R" % key, dictionary)
        return self._objects.get(found[1], b"") if found else b""


def _rest_of_dictionary(body: bytes, start: int) -> bytes:
    """PDFium writes keys in the order of the alphabet, so all that we need follow BaseFont."""
    depth = 1
    for bracket in _BRACKET.finditer(body, start):
        depth += 1 if bracket[0] == b"<<" else -1
        if not depth:
            return body[start : bracket.start()]
    return body[start:]


def _differences(array: bytes, encoding: bytes) -> dict[int, str]:
    """Return the names in a Differences array, which is given or stands within the encoding."""
    array = array or encoding.partition(b"/Differences")[2]
    names, code = {}, 0
    for name, number in re.findall(rb"/([^\s/]+)|(\d{1,3})", array.partition(b"]")[0]):
        if name:
            names[code] = unescaped(name)
        code = code + 1 if name else int(number)
    return names


def _inflated(stream: bytes) -> bytes:
    entries, _, data = stream.partition(b"stream\r\n")
    try:
        return zlib.decompressobj().decompress(data, LONGEST_STREAM) if b"/Fl" in entries else data
    except zlib.error:
        return b""


@lru_cache(maxsize=4)  # every page of an OCR layer may bring the same one
def _to_unicode(cmap: bytes) -> dict[int, str]:
    """Read a ToUnicode map. PDFium drops each block with a range that crosses a multiple of 256."""
    try:
        texts = dict(islice(_mappings(cmap), MOST_CODES))
    except ValueError:
        return {}
    return {code: text for code, text in texts.items() if text.strip("\0\ufffd")}


def _mappings(cmap: bytes) -> Iterator[tuple[int, str]]:
    for kind, block in _BLOCK.findall(cmap):
        if kind == b"char":
            yield from ((int(code, 16), _text(digits)) for code, digits in _PAIR.findall(block))
            continue
        for low, high, first, listed in _RANGE.findall(block):
            if start := _text(first):  # its last character counts up
                texts = map(start[:-1].__add__, map(chr, range(ord(start[-1]), 0x110000)))
            else:
                texts = map(_text, re.findall(rb"<(\w{1,32})>", listed))
            yield from zip(range(int(low, 16), int(high, 16) + 1), texts, strict=False)


def _text(digits: bytes) -> str:
    return bytes.fromhex(digits.decode()).decode("utf-16-be", "replace")


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((files("doc2dict.lexicon") / "glyphs.toml").read_text("utf-8"))


def _character(name: str) -> str:
    """PDFium knows Adobe's names of glyphs. These are the others."""
    names: dict[str, str] = _tables()["names"]
    if _LIGATURE.fullmatch(name):
        return name.partition(".")[0].replace("_", "")
    return names.get(name) or names.get(_SIZE.sub("", name), "")


def _usual_encoding(font: str) -> dict[int, str]:
    for encoding in _tables()["encodings"]:
        if re.search(encoding["fonts"], font, re.IGNORECASE):
            return dict(enumerate(encoding["characters"]))
    return {}

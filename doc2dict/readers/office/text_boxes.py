"""Read the text boxes that are drawn on a workbook's sheets, which anydoc leaves out."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from doc2dict.readers.archive import Archive
from doc2dict.readers.ooxml.charts import words_of
from doc2dict.readers.ooxml.package import FilePart

SHOWN = ".//*[local-name()='sp'][not(*/*/@hidden[.='1' or .='true'])]//a:p"
# Of an .xls file ([MS-XLS]): the start of a drawn object, and of its text with the text's length.
OBJECT = b"\x15\x00\x12\x00"
OBJECT_TEXT = re.compile(rb"\xb6\x01\x12\x00.{10}(..).{6}(?=\x3c\x00)", re.DOTALL)
SHAPES = (0x02, 0x03, 0x06, 0x1E)  # kinds of object, unlike a comment or a button
LONGEST_OBJECT = 1000  # bytes


def xlsx_boxes(archive: Archive, sheet: str) -> list[str]:
    drawing = FilePart(archive, sheet).part_of_kind("drawing")
    return [words_of(paragraph) for paragraph in drawing.root().findall(SHOWN)] if drawing else []


def ods_boxes(table: Element) -> list[str]:
    boxes = [*table.iterfind(".//{*}custom-shape"), *table.iterfind(".//{*}text-box")]
    return ["".join(own.itertext()) for box in boxes for own in box.iterfind(".//{*}p")]


def xls_boxes(sheet: bytes) -> Iterator[str]:
    for found in OBJECT_TEXT.finditer(sheet):
        start = sheet.rfind(OBJECT, max(found.start() - LONGEST_OBJECT, 0), found.start())
        if start < 0 or sheet[start + len(OBJECT)] not in SHAPES:
            continue
        at, length, text = found.end(), int.from_bytes(found[1], "little"), ""
        while len(text) < length and sheet.startswith(b"\x3c\x00", at):  # it goes on in this record
            size, is_wide = struct.unpack_from("<HB", sheet, at + 2)
            piece, at = sheet[at + 5 : at + 4 + size], at + 4 + size
            text += piece.decode("utf-16-le" if is_wide & 1 else "latin-1", "replace")
        yield from text[:length].splitlines()

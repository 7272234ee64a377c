"""Find in a workbook what anydoc does not tell, and cut a large one into pieces that it accepts.

It leaves out the name of a lone sheet, shows what OpenDocument hides, and refuses a sheet of more
than about 600,000 cells.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from xml.etree.ElementTree import Element

from doc2dict.limits import MAX_DOCUMENT_BYTES
from doc2dict.readers.archive import Archive, open_opendocument, resolve
from doc2dict.readers.compound import open_compound
from doc2dict.readers.office.adapter import zipped
from doc2dict.readers.office.text_boxes import ods_boxes, xls_boxes, xlsx_boxes

WORKBOOK, STRINGS = "xl/workbook.xml", "xl/sharedStrings.xml"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
SHEET_RECORD, END_RECORD = 0x85, 0x0A  # of an .xls file ([MS-XLS])
BATCH = 4_000_000  # bytes of a sheet's XML, which take about fifty times that in memory
ROW = re.compile(rb"<(\w+:|)row[\s>]")
STRING_START = re.compile(rb"<(?:\w{1,20}:)?si\b")
STRING_USE = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s{0,200}<(?:\w{1,20}:)?v>(\d{1,9})""")
SHORTEST_CELL = len('<c t="s"><v>0</v></c>')
NO_RESULT = re.compile(rb"</f>(?:<v ?/>|<v>0?</v>|</c>)")
# anydoc drops the blank columns on the left, so each batch gets a last row that fills them.
RULER = "\ue000ruler"
RULER_CELL = b'<%bc t="str"><%bv>' + RULER.encode() + b"</%bv></%bc>"
RULER_WIDTH = 16


@dataclass
class Sheet:
    name: str
    is_hidden: bool = False
    part: str = ""  # in an .xlsx file
    hidden_rows: list[range] = field(default_factory=list)  # in an .ods file
    hidden_columns: list[range] = field(default_factory=list)
    boxes: list[str] = field(default_factory=list)  # the paragraphs of its text boxes


def list_sheets(data: bytes, format: str) -> list[Sheet]:
    if format == "xls":
        return list(_xls_sheets(data))
    if format == "ods":
        return _ods_sheets(open_opendocument(data).xml("content.xml"))
    return _xlsx_sheets(Archive(data))


def _xlsx_sheets(archive: Archive) -> list[Sheet]:
    if WORKBOOK not in archive:  # as in a binary workbook
        return []
    links = archive.xml("xl/_rels/workbook.xml.rels")
    parts = {link.get("Id"): resolve(WORKBOOK, link.get("Target", "")) for link in links}
    sheets = []
    for node in archive.xml(WORKBOOK).iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in node.items() if key.endswith("}id")), "")
        is_hidden = node.get("state", "visible") != "visible"
        sheets.append(Sheet(node.get("name", ""), is_hidden, parts.get(link, "")))
    shown = {own.part: own for own in sheets if not own.is_hidden and own.part in archive}
    _check_repeats(archive, list(shown))
    if any(name.startswith("xl/drawings/") for name in archive.parts):
        for part, sheet in shown.items():
            sheet.boxes = xlsx_boxes(archive, part)
    return sheets


def _check_repeats(archive: Archive, parts: list[str]) -> None:
    """Many cells may share one long text, and anydoc would copy it for each."""
    most_cells = sum(map(archive.size, parts)) // SHORTEST_CELL
    if STRINGS not in archive or archive.size(STRINGS) * most_cells < MAX_DOCUMENT_BYTES:
        return
    sizes = [len(text) for text in STRING_START.split(archive.read(STRINGS))[1:]]
    if max(sizes, default=0) * most_cells >= MAX_DOCUMENT_BYTES:
        used = (int(number) for part in parts for number in STRING_USE.findall(archive.read(part)))
        archive.count(sum(sizes[number] for number in used if number < len(sizes)))


def _xls_sheets(data: bytes) -> Iterator[Sheet]:
    with open_compound(data) as file:
        stream = file.openstream("Workbook").read() if file.exists("Workbook") else b""
        records = [record for kind, _, record in xls_settings(stream) if kind == SHEET_RECORD]
        starts = [struct.unpack_from("<I", record)[0] for record in records]
        ends = dict(pairwise([*sorted(set(starts)), len(stream)]))
        for record, start in zip(records, starts, strict=True):
            boxes = list(xls_boxes(stream[start : ends.pop(start, start)]))
            yield Sheet(xls_text(record[7:]), bool(record[4] & 3), boxes=boxes)


def xls_settings(stream: bytes | bytearray) -> Iterator[tuple[int, int, bytes]]:
    """Yield the kind, the place and the content of each record before the first sheet's."""
    at = kind = 0
    while at + 4 < len(stream) and kind != END_RECORD:
        kind, size = struct.unpack_from("<HH", stream, at)
        yield kind, at + 4, bytes(stream[at + 4 : at + 4 + size])
        at += 4 + size


def xls_text(data: bytes) -> str:
    """Its first byte says how wide the characters are."""
    return data[1:].decode("utf-16-le" if data[0] & 1 else "latin-1", "replace")


def _ods_sheets(root: Element) -> list[Sheet]:
    styles = root.iterfind(f".//{STYLE}style/{STYLE}table-properties[@{TABLE}display='false']/..")
    hiding = {style.get(STYLE + "name") for style in styles}
    return [
        Sheet(
            table.get(TABLE + "name", ""),
            table.get(TABLE + "style-name") in hiding or table.get(TABLE + "display") == "false",
            hidden_rows=_hidden(table, "row"),
            hidden_columns=_hidden(table, "column"),
            boxes=ods_boxes(table),
        )
        for table in root.iterfind(f"{{*}}body/{{*}}spreadsheet/{TABLE}table")
    ]


def _hidden(table: Element, kind: str) -> list[range]:
    found, at = [], 0
    for node in table.iter(f"{TABLE}table-{kind}"):
        repeats = node.get(f"{TABLE}number-{kind}s-repeated", "")
        stretch = range(at, at := at + (int(repeats[:9]) if repeats.isdecimal() else 1))
        if node.get(TABLE + "visibility", "visible") != "visible":
            found.append(stretch)
    return found


def lacks_results(data: bytes, sheets: list[Sheet]) -> bool:
    """A library that writes formulas saves nothing or 0 for each, and asks Excel to calculate."""
    archive = Archive(data)
    if not sheets or b"fullCalcOnLoad" not in archive.read(WORKBOOK):
        return False
    parts = (own.part for own in sheets if not own.is_hidden and own.part in archive)
    return any(NO_RESULT.search(archive.read(part)) for part in parts)


def in_batches(data: bytes, sheets: list[Sheet]) -> Iterator[bytes]:
    """Yield an .xlsx file as several, which between them have each row of each sheet once."""
    archive = Archive(data)
    sizes = {s.part: archive.size(s.part) for s in sheets if not s.is_hidden and s.part in archive}
    if sum(sizes.values()) <= BATCH:
        yield data
        return
    needed = ("rels", "[content_types].xml", "workbook.xml", "styles.xml", "sharedstrings.xml")
    shared = {
        part.filename: archive.read(name)
        for name, part in archive.parts.items()
        if name.endswith(needed)
    }
    empty = dict.fromkeys(sizes, b"<worksheet/>")
    waiting: dict[str, bytes] = {}
    for part in sizes:
        for piece in _pieces(archive.read(part)):
            if waiting and (part in waiting or sum(map(len, waiting.values())) > BATCH / 2):
                yield zipped(shared | empty | waiting)
                waiting = {}
            waiting[part] = piece
    yield zipped(shared | empty | waiting)


def _pieces(sheet: bytes) -> Iterator[bytes]:
    first, end = ROW.search(sheet), sheet.rfind(b"</", 0, sheet.rfind(b"sheetData>"))
    if first is None or len(sheet) <= BATCH:
        yield sheet
        return
    start, prefix = first.start(), first[1]
    ruler = b"<%brow>%b</%brow>" % (prefix, RULER_CELL % ((prefix,) * 4) * RULER_WIDTH, prefix)
    while start < end:
        following = ROW.search(sheet, start + BATCH, end)
        stop = following.start() if following else end
        yield b"".join((sheet[: first.start()], sheet[start:stop], ruler, sheet[end:]))
        start = stop

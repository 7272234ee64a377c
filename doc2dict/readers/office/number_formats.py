"""Rewrite the number formats and raised digits of a workbook, which anydoc misreads.

With no digit before the point, as in ".00", it drops the whole part, so that 1.07 shows as ".07".
It also ignores a format in which "€" or the "x" of "2.5x" is not in quotes. And a negative number
that only its colour marks needs a minus.
"""

from __future__ import annotations

import re
from html import escape, unescape

from doc2dict.lexicon.scripts import RAISED
from doc2dict.readers.archive import Archive
from doc2dict.readers.compound import open_compound, with_stream
from doc2dict.readers.office.adapter import zipped
from doc2dict.readers.office.sheet_lists import xls_settings, xls_text

STYLES, STRINGS = "xl/styles.xml", "xl/sharedstrings.xml"  # as keys of `Archive.parts`
FORMAT_RECORD = 0x41E  # of an .xls file ([MS-XLS])
FORMAT_CODE = re.compile(rb'(?<=formatCode=")[^"]{1,2000}')
# A literal or a bracket; a whole part or seconds, with any point; a bare point; or a bare sign.
TOKEN = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|[0#?sS][0#?,\]]*\.?|(\.(?=[0#?]))|([x€£¥₹₩])')
# The format of positive numbers, and then that of negative ones if it has a colour and no sign.
ONLY_RED = re.compile(r"(?i)^[^;<>=]*;\[red](?=(?:\[\$[^]]*]|_.|[^-−–(△▲;a-z])*(?:;|$))")
RAISED_RUN = re.compile(rb'("superscript"/>(?:<[^t/][^<>]*>)*</rPr><t[^<>]*>)( ?-?\d+ ?)(?=<)')


def mend_formats(data: bytes, format: str) -> bytes:
    return _mend_xlsx(data) if format == "xlsx" else _mend_xls(data) if format == "xls" else data


def _mended(code: str) -> str:
    code = ONLY_RED.sub(r"\g<0>-", code)
    return TOKEN.sub(lambda own: "#." if own[1] else f"\\{own[2]}" if own[2] else own[0], code)


def _changes_values(code: str) -> bool:
    return bool(ONLY_RED.match(code)) or any(own[1] for own in TOKEN.finditer(code))


def _mend_xlsx(data: bytes) -> bytes:
    def mend(found: re.Match[bytes]) -> bytes:
        code = unescape(found[0].decode(errors="replace"))
        return found[0] if _mended(code) == code else escape(_mended(code)).encode()

    archive = Archive(data)
    mended = {}
    for name, pattern, rewrite in ((STYLES, FORMAT_CODE, mend), (STRINGS, RAISED_RUN, _raised)):
        if name in archive and (new := pattern.sub(rewrite, old := archive.read(name))) != old:
            mended[name] = new
    names = [name for name in archive.parts if mended and name.endswith((".xml", ".rels"))]
    parts = {archive.parts[name].filename: mended.get(name) or archive.read(name) for name in names}
    return zipped(parts) if mended else data


def _raised(run: re.Match[bytes]) -> bytes:
    """On the line, a footnote's mark would turn 2019¹ into 20191."""
    return run[1] + run[2].decode().translate(RAISED).encode()


def _mend_xls(data: bytes) -> bytes:
    """A record cannot grow, so such a format is taken away, and its numbers show in full."""
    with open_compound(data) as file:
        stream = bytearray(file.openstream("Workbook").read() if file.exists("Workbook") else b"")
        faulty = [
            at
            for kind, at, record in xls_settings(stream)
            if kind == FORMAT_RECORD and _changes_values(xls_text(record[4:]))
        ]
        for at in faulty:
            stream[at : at + 2] = b"\xff\xff"  # a number that no cell refers to
        return with_stream(data, "Workbook", stream) if faulty else data

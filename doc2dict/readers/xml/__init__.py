"""Read XML: `jats` for a journal's article, and `records` for any other data."""

from __future__ import annotations

import re
from html.entities import html5

from doc2dict.errors import UnsupportedFormatError
from doc2dict.model.lines import UNCUT, Reading
from doc2dict.readers.archive import parse_xml
from doc2dict.readers.xml.records import record_lines

# Their markup is all formatting, which would come out as data.
OFFICE = re.compile(r"\{[^}]*(?:opendocument:xmlns:office|microsoft[.-]com[:/]office)")
ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;|apos;)(\w+;)")


def read_xml(text: str) -> Reading:
    # Names such as &alpha; are defined in a DTD, which is never fetched.
    text = ENTITY.sub(
        lambda name: "".join(map(_reference, html5.get(name[1], ""))) or name[0], text
    )
    root = parse_xml(re.sub(r"\A\s*(?:<\?xml[^>]*>)?", "", text).encode(errors="ignore"), "")
    if OFFICE.match(root.tag):
        raise UnsupportedFormatError("an Office file in flat XML; save it as .docx, .xlsx or .odt")
    if root.find(".//{*}article-meta") is not None:
        from doc2dict.readers.xml.jats import read_article

        return read_article(root)
    return Reading("xml", record_lines(root), 1, UNCUT)


def _reference(char: str) -> str:
    return f"&#{ord(char)};"

"""Open a zip archive of XML parts, such as a Word file or a book, within the stated limits."""

from __future__ import annotations

import io
import posixpath
import zipfile
import zlib
from contextlib import suppress
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from doc2dict.errors import DamagedFileError, LimitError, UnsupportedFormatError
from doc2dict.limits import MAX_DOCUMENT_BYTES

# What zipfile raises for a broken header, an unknown version or a broken stream.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
# The formats allow no others, and only these expand no further than they are asked to.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"


class Archive:
    """Its parts, by names in which case does not count. Only those that are read are expanded."""

    def __init__(self, data: bytes) -> None:
        try:
            self.file = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_FAULTS:
            raise DamagedFileError("the zip archive is truncated or damaged") from None
        self.parts = {_key(part.filename): part for part in self.file.infolist()}
        self.expanded = 0

    def __contains__(self, name: str) -> bool:
        return _key(name) in self.parts

    def read(self, name: str) -> bytes:
        part = self.parts.get(_key(name))
        if part is None:
            raise DamagedFileError(f"the archive lacks its part {name!r}")
        if part.compress_type not in METHODS:
            raise DamagedFileError(f"the part {name!r} is compressed in an unknown way")
        self.expanded += part.file_size
        if self.expanded > MAX_DOCUMENT_BYTES:
            limit = MAX_DOCUMENT_BYTES // 10**6
            raise LimitError(f"its text expands past the limit of {limit} MB for one document")
        try:
            with self.file.open(part) as stream:
                return stream.read(part.file_size)  # the stated size may be a lie
        except ZIP_FAULTS:
            raise DamagedFileError(f"the part {name!r} is truncated or damaged") from None

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name), name)


def _key(name: str) -> str:
    return name.replace("\\", "/").lower()


def resolve(base: str, target: str) -> str:
    """Return the name of the part that the part `base` refers to as `target`."""
    path = posixpath.join("/", posixpath.dirname(base), unquote(target.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


class _PrologueEnded(Exception):
    """The first element is reached, and no entity can be declared after that."""


def parse_xml(data: bytes, name: str) -> Element:
    """Parse XML that declares no entities: they can expand without end, or name other files."""

    def refuse(*_: object) -> None:
        raise UnsupportedFormatError(f"the part {name!r} declares XML entities, which are not read")

    def stop(*_: object) -> None:
        raise _PrologueEnded

    prologue = expat.ParserCreate()
    prologue.EntityDeclHandler, prologue.StartElementHandler = refuse, stop
    try:
        with suppress(_PrologueEnded):
            prologue.Parse(data, True)
        return ElementTree.fromstring(data)
    except (expat.ExpatError, ElementTree.ParseError, LookupError, ValueError) as error:
        raise DamagedFileError(f"the part {name!r} is not valid XML: {error}") from None


def dublin_core(root: Element, date_tag: str = DUBLIN_CORE + "date") -> dict[str, str]:
    """Return what a package says of itself, under the keys of a document's metadata."""

    def values(tag: str) -> list[str]:
        return [text for node in root.iter(tag) if (text := " ".join((node.text or "").split()))]

    found = {
        "title": "".join(values(DUBLIN_CORE + "title")[:1]),
        "author": ", ".join(values(DUBLIN_CORE + "creator")),
        "date": "".join(values(date_tag)[:1]).partition("T")[0],
        "language": "".join(values(DUBLIN_CORE + "language")[:1]),
    }
    return {key: value for key, value in found.items() if value}

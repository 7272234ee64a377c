"""Open a zip archive of XML parts, such as a Word file or a book, within the stated limits."""

from __future__ import annotations

import io
import posixpath
import zipfile
import zlib
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from doc2dict.errors import DamagedFileError, LimitError, PasswordError, UnsupportedFormatError
from doc2dict.limits import MAX_DOCUMENT_BYTES, MAX_INPUT_BYTES, MAX_XML_ELEMENTS

# What zipfile raises for a broken header, an unknown version or a broken stream.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
# The formats allow no others, and only these expand no further than they are asked to.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ENCRYPTED, UTF_8_NAME = 0x1, 0x800  # among the flags of a part
MANIFEST = "META-INF/manifest.xml"
DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"


class Archive:
    """Its parts, by names in which case does not count. Only those that are read are expanded."""

    def __init__(self, data: bytes) -> None:
        try:
            self.file = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_FAULTS:
            raise DamagedFileError("the zip archive is truncated or damaged") from None
        self.parts = {_key(self.name_of(part)): part for part in self.file.infolist()}
        self.expanded = self.pictures = 0  # bytes

    def __contains__(self, name: str) -> bool:
        return _key(name) in self.parts

    @staticmethod
    def name_of(part: zipfile.ZipInfo) -> str:
        """Many programs write names in UTF-8 without setting the flag that says so."""
        if not (part.filename.isascii() or part.flag_bits & UTF_8_NAME):
            with suppress(UnicodeError):
                return part.filename.encode("cp437").decode()
        return part.filename

    def size(self, name: str) -> int:
        return self.parts[_key(name)].file_size

    def read(self, name: str) -> bytes:
        """Return a part that is text, and count it against the limit for one document."""
        part = self.parts.get(_key(name))
        if part is None:
            raise DamagedFileError(f"the archive lacks its part {name!r}")
        self.count(part.file_size)
        return self.expand(part)

    def count(self, size: int) -> None:
        """Count text against the limit: a part's, or what a merged cell repeats."""
        self.expanded += size
        if self.expanded > MAX_DOCUMENT_BYTES:
            limit = MAX_DOCUMENT_BYTES // 10**6
            raise LimitError(f"its text expands past the limit of {limit} MB for one document")

    def read_picture(self, name: str) -> bytes:
        """Pictures are no text, and have the larger limit of a whole file."""
        self.pictures += self.size(name)
        if self.pictures > MAX_INPUT_BYTES:
            raise LimitError(f"its pictures expand past the limit of {MAX_INPUT_BYTES // 10**6} MB")
        return self.expand(self.parts[_key(name)])

    def expand(self, part: zipfile.ZipInfo) -> bytes:
        name = self.name_of(part)
        if part.flag_bits & ENCRYPTED:
            raise PasswordError("the archive has a password; save a copy without one")
        if part.compress_type not in METHODS:
            raise DamagedFileError(f"the part {name!r} uses an unsupported compression method")
        try:
            with self.file.open(part) as stream:
                return stream.read(part.file_size)  # the stated size may be a lie
        except ZIP_FAULTS:
            raise DamagedFileError(f"the part {name!r} is truncated or damaged") from None

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name), name)


def open_opendocument(data: bytes) -> Archive:
    """A password encrypts its parts one by one, as only their list tells."""
    archive = Archive(data)
    if MANIFEST in archive and b"encryption-data" in archive.read(MANIFEST):
        raise PasswordError("it has a password; save a copy without one")
    return archive


def _key(name: str) -> str:
    return name.replace("\\", "/").lower()


@lru_cache(maxsize=256)
def resolve(base: str, target: str) -> str:
    """Return the name of the part that the part `base` refers to as `target`."""
    path = posixpath.join("/", posixpath.dirname(base), unquote(target.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


class _PrologueEnded(Exception):
    """The first element is reached, and no entity can be declared after that."""


def parse_xml(data: bytes, name: str) -> Element:
    """Parse XML that declares no entities: they can expand without end, or name other files."""

    what = f"the part {name!r}" if name else "it"

    def refuse(*_: object) -> None:
        raise UnsupportedFormatError(f"{what} declares XML entities, which are not supported")

    def stop(*_: object) -> None:
        raise _PrologueEnded

    if data.count(b"<") - data.count(b"</") > MAX_XML_ELEMENTS:
        raise LimitError(f"{what} has more than the limit of {MAX_XML_ELEMENTS:,} XML elements")
    prologue = expat.ParserCreate()
    prologue.EntityDeclHandler, prologue.StartElementHandler = refuse, stop
    try:
        with suppress(_PrologueEnded):
            prologue.Parse(data, True)
        return ElementTree.fromstring(data)
    except (expat.ExpatError, ElementTree.ParseError, LookupError, ValueError) as error:
        raise DamagedFileError(f"{what} is not valid XML: {error}") from None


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

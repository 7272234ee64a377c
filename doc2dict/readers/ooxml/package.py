"""Find the parts of an Office file, and read the values of their elements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

from doc2dict.errors import DamagedFileError, LimitError
from doc2dict.readers.archive import Archive, dublin_core, resolve
from doc2dict.readers.ooxml.tree import Element, parse_tree

TRUE = ("1", "true", "on")  # of an attribute
REMOVED = ("w:del", "w:moveFrom")  # what accepting the tracked changes takes away
CREATED = "{http://purl.org/dc/terms/}created"
NUMBER = re.compile(r"(-?\d{1,10}(?:\.\d+)?)(pt)?")


class FilePart:
    """A part of the file, with its links to others. The part "" is the package itself."""

    def __init__(self, archive: Archive, name: str) -> None:
        self.archive = archive
        self.name = name

    @cached_property
    def links(self) -> dict[str, Element]:
        folder, _, file = self.name.rpartition("/")
        listing = f"{folder}/_rels/{file}.rels".lstrip("/")
        links = parse_tree(self.archive.read(listing), listing) if listing in self.archive else ()
        return {link.get("Id"): link for link in links}

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The id of the first link of each kind, such as "styles" or "slideLayout"."""
        return {
            link.get("Type").rpartition("/")[2]: id for id, link in reversed(self.links.items())
        }

    def root(self) -> Element:
        return parse_tree(self.archive.read(self.name), self.name)

    def target(self, id: str) -> str:
        """Return a part's name, or an address outside the file, which is never opened."""
        link = self.links.get(id)
        if link is None:
            return ""
        return link.get("Target") if _is_external(link) else resolve(self.name, link.get("Target"))

    def part(self, id: str) -> FilePart | None:
        """Return the part that a link names, if the file holds it."""
        name = self.target(id)
        if not name or name not in self.archive or _is_external(self.links[id]):
            return None
        return FilePart(self.archive, name)

    def part_of_kind(self, kind: str) -> FilePart | None:
        return self.part(self.kinds[kind]) if kind in self.kinds else None

    def root_of_kind(self, kind: str) -> Element:
        """Return the root of a part that a file may do without, or an empty one."""
        part = self.part_of_kind(kind)
        return parse_tree(b"<none/>", kind) if part is None else part.root()

    def metadata(self) -> dict[str, str]:
        """Return the title, author and so on that the package states."""
        part = self.part_of_kind("core-properties")
        return {} if part is None else dublin_core(self.archive.xml(part.name), CREATED)


def _is_external(link: Element) -> bool:
    return link.get("TargetMode") == "External"


@contextmanager
def opened(data: bytes) -> Iterator[FilePart]:
    """Give the package. Its text is decoded only as it is read, so errors can come late."""
    try:
        yield FilePart(Archive(data), "")
    except UnicodeDecodeError:
        raise DamagedFileError("the file is damaged: its XML has an invalid character") from None
    except RecursionError:
        raise LimitError("its tables or other elements are nested too deeply") from None


@lru_cache(maxsize=1024)
def integer(text: str | None, default: int = 0) -> int:
    found = NUMBER.fullmatch(text or "")
    return int(float(found[1])) if found else default


@lru_cache(maxsize=1024)
def points(text: str | None, per_point: int = 20) -> float:
    """Read a length, which is in twentieths of a point unless it says "pt"."""
    found = NUMBER.fullmatch(text or "")
    return float(found[1]) / (1 if found[2] else per_point) if found else 0.0

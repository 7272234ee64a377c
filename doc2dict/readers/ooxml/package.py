"""Find the parts of an Office file, and read the values of their elements."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from doc2dict.errors import DamagedFileError, LimitError
from doc2dict.readers.archive import Archive, dublin_core, resolve
from doc2dict.readers.ooxml.tree import Element, parse_tree

TRUE = ("1", "true", "on")  # of an attribute
REMOVED = ("w:del", "w:moveFrom")  # what accepting the tracked changes takes away
CREATED = "{http://purl.org/dc/terms/}created"
NUMBER = re.compile(r"(-?\d{1,10}(?:\.\d+)?)(pt)?")


class Link(NamedTuple):
    kind: str  # such as "styles", "header" or "hyperlink"
    target: str  # a part's name, or an address outside the file, which is never opened
    external: bool


class FilePart:
    """A part of the file, with its links to others. The part "" is the package itself."""

    def __init__(self, archive: Archive, name: str) -> None:
        self.archive = archive
        self.name = name
        self.links: dict[str, Link] = {}
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        for link in parse_tree(archive.read(listing), listing) if listing in archive else ():
            target, external = link.get("Target"), link.get("TargetMode") == "External"
            kind = link.get("Type").rpartition("/")[2]
            place = target if external else resolve(name, target)
            self.links[link.get("Id")] = Link(kind, place, external)

    def root(self) -> Element:
        return parse_tree(self.archive.read(self.name), self.name)

    def target(self, id: str) -> str:
        link = self.links.get(id)
        return link.target if link else ""

    def part(self, id: str) -> FilePart | None:
        """Return the part that a link names, if the file holds it."""
        link = self.links.get(id)
        if link is None or link.external or link.target not in self.archive:
            return None
        return FilePart(self.archive, link.target)

    def part_of_kind(self, kind: str) -> FilePart | None:
        return self.part(next((id for id, link in self.links.items() if link.kind == kind), ""))

    def root_of_kind(self, kind: str) -> Element:
        """Return the root of a part that a file may do without, or an empty one."""
        part = self.part_of_kind(kind)
        return parse_tree(b"<none/>", kind) if part is None else part.root()

    def metadata(self) -> dict[str, str]:
        """Return the title, author and so on that the package states."""
        part = self.part_of_kind("core-properties")
        return {} if part is None else dublin_core(self.archive.xml(part.name), CREATED)


@contextmanager
def opened(data: bytes) -> Iterator[FilePart]:
    """Give the package. Its text is decoded only as it is read, so errors can come late."""
    try:
        yield FilePart(Archive(data), "")
    except UnicodeDecodeError:
        raise DamagedFileError("the file is damaged: its XML has an invalid character") from None
    except RecursionError:
        raise LimitError("its tables or other elements are nested too deeply") from None


def value(parent: Element | None, name: str, default: str = "") -> str:
    """Return the `w:val` of a child."""
    child = None if parent is None else parent.find(name)
    return default if child is None else child.get("w:val", default)


def is_on(element: Element | None) -> bool:
    return element is not None and element.get("w:val") not in ("0", "false", "off", "none", "nil")


@lru_cache(maxsize=1024)
def integer(text: str | None, default: int = 0) -> int:
    found = NUMBER.fullmatch(text or "")
    return int(float(found[1])) if found else default


@lru_cache(maxsize=1024)
def points(text: str | None, per_point: int = 20) -> float:
    """Read a length, which is in twentieths of a point unless it says "pt"."""
    found = NUMBER.fullmatch(text or "")
    return float(found[1]) / (1 if found[2] else per_point) if found else 0.0

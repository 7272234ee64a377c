"""Find the parts of an Office file, and read the values of their elements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

from doc2dict.errors import DamagedFileError
from doc2dict.readers.archive import Archive, dublin_core, resolve
from doc2dict.readers.ooxml.tree import Element, parse_tree

TRUE = ("1", "true", "on")  # of an attribute
REMOVED = ("w:del", "w:moveFrom")  # what accepting the tracked changes takes away
EMPTY = b"<none/>"
CREATED = "{http://purl.org/dc/terms/}created"
NUMBER = re.compile(r"(-?\d{1,10}(?:\.\d+)?)(pt)?")


class FilePart:
    """A part of the file, with its links to others. The part "" is the package itself."""

    def __init__(self, archive: Archive, name: str) -> None:
        self.archive = archive
        self.name = name
        self.targets: dict[str, str] = {}  # by the id of their link

    @cached_property
    def listing(self) -> Element:
        folder, _, file = self.name.rpartition("/")
        name = f"{folder}/_rels/{file}.rels".lstrip("/")
        return parse_tree(self.archive.read(name) if name in self.archive else EMPTY, name)

    @cached_property
    def links(self) -> dict[str, Element]:
        return {link.get("Id"): link for link in self.listing}

    def root(self) -> Element:
        return parse_tree(self.archive.read(self.name), self.name)

    def target(self, id: str) -> str:
        """Return a part's name, or an address outside the file, which is never opened."""
        if id not in self.targets and (link := self.links.get(id)) is not None:
            own = link.get("Target")
            self.targets[id] = own if _is_external(link) else resolve(self.name, own)
        return self.targets.get(id, "")

    def part(self, id: str) -> FilePart | None:
        """Return the part that a link names, if the file holds it."""
        return self._linked(self.links.get(id))

    def part_of_kind(self, kind: str) -> FilePart | None:
        """Return the first linked part of a kind, such as "styles" or "slideLayout"."""
        ending = f"substring(@Type, string-length(@Type) - {len(kind)})"
        return self._linked(next(iter(self.listing.findall(f"*[{ending} = '/{kind}']")), None))

    def _linked(self, link: Element | None) -> FilePart | None:
        if link is None or _is_external(link):
            return None
        name = resolve(self.name, link.get("Target"))
        return FilePart(self.archive, name) if name in self.archive else None

    def root_of_kind(self, kind: str) -> Element:
        """Return the root of a part that a file may do without, or an empty one."""
        part = self.part_of_kind(kind)
        return parse_tree(EMPTY, kind) if part is None else part.root()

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


@lru_cache(maxsize=1024)
def integer(text: str | None, default: int = 0) -> int:
    found = NUMBER.fullmatch(text or "")
    return int(float(found[1])) if found else default


@lru_cache(maxsize=1024)
def points(text: str | None, per_point: int = 20) -> float:
    """Read a length, which is in twentieths of a point unless it says "pt"."""
    found = NUMBER.fullmatch(text or "")
    return float(found[1]) / (1 if found[2] else per_point) if found else 0.0

"""Find the parts of a Word file, and read the values of their elements."""

from __future__ import annotations

import os
import posixpath
import re
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from doc2dict.readers.archive import Archive, parse_xml, resolve

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
VAL = W + "val"
TRUE = ("1", "true", "on")  # of an attribute
REMOVED = (W + "del", W + "moveFrom")  # what accepting the tracked changes takes away
# Holds the same content twice: for new programs first, and then for old ones.
ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
# "Strict" files differ in little but the names of their namespaces.
STRICT = re.compile(rb'(?<==")http://purl\.oclc\.org/ooxml/(\w+)/(\w+)')
TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/\2"
STRICT_WITHIN = 4096  # bytes from the start of a part
REPEATED = ("rPr", "pPr", "tcPr")
SAME = "s" + os.urandom(4).hex()  # an attribute that no file has of its own
NUMBER = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(pt)?")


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
        for link in archive.xml(listing) if listing in archive else ():
            target, external = link.get("Target", ""), link.get("TargetMode") == "External"
            kind = link.get("Type", "").rpartition("/")[2]
            place = target if external else resolve(name, target)
            self.links[link.get("Id", "")] = Link(kind, place, external)

    def root(self) -> Element:
        data = self.archive.read(self.name)
        if STRICT.search(data, 0, STRICT_WITHIN):
            data = STRICT.sub(TRANSITIONAL, data)
        before, _, rest = data.partition(b"<w:latentStyles ")  # half of most files' styles
        if after := rest.partition(b"</w:latentStyles>")[2]:
            data = before + after
        return _parse_sharing(data, self.name)

    def target(self, id: str | None) -> str:
        link = self.links.get(id or "")
        return link.target if link else ""

    def part(self, id: str | None) -> FilePart | None:
        """Return the part that a link names, if the file holds it."""
        link = self.links.get(id or "")
        if link is None or link.external or link.target not in self.archive:
            return None
        return FilePart(self.archive, link.target)

    def part_of_kind(self, kind: str) -> FilePart | None:
        return self.part(next((id for id, link in self.links.items() if link.kind == kind), None))

    def root_of_kind(self, kind: str) -> Element:
        """Return the root of a part that a file may do without, or an empty one."""
        part = self.part_of_kind(kind)
        return Element(kind) if part is None else part.root()


def _parse_sharing(data: bytes, name: str) -> Element:
    """Parse each list of properties once. They are most of a file, and a few repeat throughout.

    Equal lists get the same attribute `SAME`, and share their children.
    """
    if b"<!" in data:  # a comment or CDATA may hold what only looks like a list
        return parse_xml(data, name)
    for tag in REPEATED:
        start, end = f"<w:{tag}>".encode(), f"</w:{tag}>".encode()
        openings: dict[bytes, bytes] = {}
        pieces = data.split(start)
        for index in range(1, len(pieces)):
            inner, closing, rest = pieces[index].partition(end)
            if closing and inner in openings:
                pieces[index] = openings[inner] + closing + rest
            else:
                opening = f'<w:{tag} {SAME}="{tag}{index}">'.encode()
                if closing:  # or else it holds another, as a record of a change
                    openings[inner] = opening
                pieces[index] = opening + pieces[index]
        data = b"".join(pieces)
    root = parse_xml(data, name)
    first: dict[str | None, Element] = {}
    for tag in REPEATED:
        for node in root.iter(W + tag):
            if len(node):
                first[node.get(SAME)] = node
            elif (same := node.get(SAME)) and same in first:
                node.extend(first[same])
    return root


def value(parent: Element | None, name: str, default: str = "") -> str:
    """Return the `w:val` of a child."""
    child = None if parent is None else parent.find(W + name)
    return default if child is None else child.get(VAL, default)


def is_on(element: Element | None) -> bool:
    return element is not None and element.get(VAL) not in ("0", "false", "off", "none", "nil")


@lru_cache(maxsize=1024)
def integer(text: str | None, default: int = 0) -> int:
    found = NUMBER.fullmatch(text or "")
    return int(float(found[1])) if found else default


@lru_cache(maxsize=1024)
def points(text: str | None, per_point: int = 20) -> float:
    """Read a length, which is in twentieths of a point unless it says "pt"."""
    found = NUMBER.fullmatch(text or "")
    return float(found[1]) / (1 if found[2] else per_point) if found else 0.0

"""Parse XML with pugixml, and walk its tree in place. Only the elements that are visited cost time.

Names have the prefixes that Office writes, as in "w:p", whichever the file itself uses.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import cython
from pugixml import pugi

from doc2dict.errors import DamagedFileError, LimitError
from doc2dict.limits import MAX_XML_DEPTH, MAX_XML_ELEMENTS
from doc2dict.readers.archive import parse_xml

_STANDARD = {
    "w": "wordprocessingml/main",
    "p": "presentationml/main",
    "a": "drawingml/main",
    "c": "drawingml/chart",
    "dgm": "drawingml/diagram",
    "m": "officeDocument/math",
    "r": "officeDocument/relationships",
}
PREFIXES = {
    **{
        "http://schemas.openxmlformats.org/" + path.replace("/", "/2006/"): prefix
        for prefix, path in _STANDARD.items()
    },
    **{
        "http://purl.oclc.org/ooxml/" + path: prefix for prefix, path in _STANDARD.items()
    },  # Strict
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    "http://schemas.microsoft.com/office/word/2015/wordml/symex": "w16se",
    "http://schemas.microsoft.com/office/drawing/2014/chartex": "cx",
    "urn:schemas-microsoft-com:vml": "v",
}
RESERVED = frozenset(PREFIXES.values())
DECLARATION = re.compile(rb"""xmlns:?([^\s=<>]{0,99})\s*=\s*["']([^"'<]*)""")
# UTF-8, with no document type that could declare entities.
PLAIN_START = re.compile(
    rb"(?i)(?:\xef\xbb\xbf)?(?:<\?xml(?![^>]*encoding(?!=.utf-8))[^>]*>)?\s*<[a-z]+[^\0]"
)
# Holds the same content twice: for new programs first, and then for old ones.
ALTERNATIVES = "mc:AlternateContent"
OPTIONS = pugi.PARSE_DEFAULT | pugi.PARSE_WS_PCDATA_SINGLE | pugi.PARSE_MERGE_PCDATA
SHORTEST_ELEMENT = len("<a/>")


@cython.cclass
class Element:
    """An element of a part. Iterating over it gives its child elements."""

    tag: str
    node: Any
    following: Any  # its next sibling node, which may be null
    document: Any  # owns the memory of the nodes
    data: bytes
    depth: cython.int

    def __iter__(self) -> Iterator[Element]:
        child = self.first()
        while child is not None:
            yield child
            child = child.next()

    def first(self) -> Element | None:
        """Return the first child."""
        return self._element(self.node.first_child(), self.depth + 1)

    def content(self) -> Element | None:
        """Return the first child, or the first child of the first of its alternatives."""
        child = self.first()
        return child.first() if child is not None and self.tag == ALTERNATIVES else child

    def next(self) -> Element | None:
        """Return the next sibling."""
        return self._element(self.following, self.depth)

    def find(self, tag: str) -> Element | None:
        """Return the first child with this name."""
        return self._element(self.node.child(tag), self.depth + 1)

    def at(self, path: str) -> Element | None:
        """Return the element at a path of names, such as "w:tblPr/w:tblLook"."""
        return self._element(self.node.first_element_by_path(path), self.depth + 1)

    def findall(self, xpath: str) -> list[Element]:
        """Return the elements that an XPath selects, such as "w:lvl" or ".//a:t", in order."""
        found = self.node.select_nodes(xpath)
        found.sort()
        nodes = [found[index].node() for index in range(len(found))]
        elements: list[Any] = [self._element(node, self.depth + 1) for node in nodes]
        return elements

    def has(self, xpath: str) -> bool:
        return bool(self.node.select_node(xpath))

    def get(self, name: str, default: str = "") -> str:
        """Return an attribute's value."""
        attribute = self.node.attribute(name)
        found: str = attribute.value()
        return found if found or not default or attribute else default

    def read_text(self) -> str:
        """Return the text directly within it."""
        found: str = self.node.child_value()
        return found

    def markup(self) -> bytes:
        """Return its source, up to the next node. Formatting repeats, and is cached by this."""
        node, end = self.node, self.following.offset_debug()
        while end < 0 and (node := node.parent()):
            end = node.next_sibling().offset_debug()
        return self.data[self.node.offset_debug() : end]

    def rename(self, tag: str) -> None:
        self.node.set_name(tag)

    def _element(self, node: Any, depth: cython.int) -> Element | None:
        tag: str = node.name()
        while not tag:  # text, or the end
            if not node:
                return None
            node = node.next_sibling()
            tag = node.name()
        if depth > MAX_XML_DEPTH:  # the readers recurse, and compiled code has no guard of its own
            raise LimitError(f"its elements are nested more than {MAX_XML_DEPTH} deep")
        element: Element = Element.__new__(Element)
        element.tag, element.node, element.following = tag, node, node.next_sibling()
        element.document, element.data, element.depth = self.document, self.data, depth
        return element


def parse_tree(data: bytes, name: str) -> Element:
    """Return the root element of the part with this name."""
    is_large = len(data) > SHORTEST_ELEMENT * MAX_XML_ELEMENTS
    if is_large and data.count(b"<") - data.count(b"</") > MAX_XML_ELEMENTS:
        raise LimitError(f"the part {name!r} has more than {MAX_XML_ELEMENTS:,} elements")
    if not PLAIN_START.match(data) or b"CDATA[" in data or not _has_usual_prefixes(data):
        data = _normalized(data, name)
    document = pugi.XMLDocument()
    result = document.load_buffer(data, len(data), OPTIONS, pugi.ENCODING_UTF8)
    if result.status == pugi.STATUS_OUT_OF_MEMORY:
        raise MemoryError
    if not result:
        cause = result.description().lower()
        raise DamagedFileError(f"the part {name!r} is not valid XML: {cause}")
    top: Element = Element.__new__(Element)
    top.document, top.data = document, data
    root = top._element(document.first_child(), 0)
    assert root is not None
    return root


def _has_usual_prefixes(data: bytes) -> bool:
    for prefix, namespace in set(DECLARATION.findall(data)):
        own, usual = prefix.decode("latin-1"), PREFIXES.get(namespace.decode("latin-1"))
        if own != usual and (usual or own in RESERVED):
            return False
    return True


def _normalized(data: bytes, name: str) -> bytes:
    """Rewrite a part in UTF-8, with the usual prefixes and no CDATA. pugixml has no namespaces."""
    from xml.etree.ElementTree import tostring

    root = parse_xml(data, name)
    for node in root.iter():
        node.tag = _prefixed(node.tag)
        node.attrib = {_prefixed(key): text for key, text in node.attrib.items()}
    return tostring(root, "unicode").encode()


def _prefixed(name: str) -> str:
    namespace, _, local = name.rpartition("}")
    prefix = PREFIXES.get(namespace[1:])
    return f"{prefix}:{local}" if prefix else local

"""Parse XML with pugixml, and walk its tree in place. Only the elements that are visited cost time.

Names have the prefixes that Office writes, as in "w:p", whichever the file itself uses.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import cython
from pugixml import pugi

from doc2dict.errors import DamagedFileError, LimitError
from doc2dict.limits import MAX_XML_DEPTH, MAX_XML_ELEMENTS
from doc2dict.readers.archive import parse_xml

_TRANSITIONAL, _STRICT = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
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
    address: prefix
    for prefix, path in _STANDARD.items()
    for address in (_TRANSITIONAL + path.replace("/", "/2006/"), _STRICT + path)
} | {
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    "http://schemas.microsoft.com/office/word/2015/wordml/symex": "w16se",
    "http://schemas.microsoft.com/office/drawing/2014/chartex": "cx",
    "urn:schemas-microsoft-com:vml": "v",
}
RESERVED = frozenset(PREFIXES.values())
DECLARATION = re.compile(r"""xmlns:?([^\s=<>]{0,200})\s*=\s*["']([^"']{0,200})""")
LONGEST_TAG = 20_000  # bytes; Word declares some forty namespaces in one
# UTF-8, with no document type that could declare entities.
PLAIN_START = re.compile(
    rb"(?i)(?:\xef\xbb\xbf)?(?:<\?xml(?![^>]*encoding(?!=.utf-8))[^>]*>)?\s*<[a-z]+[^\0]"
)
# Holds the same content twice: for new programs first, and then for old ones.
ALTERNATIVES = "mc:AlternateContent"
OPTIONS = pugi.PARSE_DEFAULT | pugi.PARSE_WS_PCDATA_SINGLE | pugi.PARSE_MERGE_PCDATA
DEEPEST = cython.declare(cython.int, MAX_XML_DEPTH)
STYLES_START = 8192  # bytes
SHORTEST_ELEMENT = len("<a/>")
# Calls into pugixml are most of a walk's time. They are quickest through plain functions.
_first_child, _next_sibling = pugi.XMLNode.first_child, pugi.XMLNode.next_sibling
_child, _child_value = pugi.XMLNode.child, pugi.XMLNode.child_value
_attribute, _attribute_value = pugi.XMLNode.attribute, pugi.XMLAttribute.value
_query = lru_cache(maxsize=256)(pugi.XPathQuery)
_offset = pugi.XMLNode.offset_debug  # of an element's name in the source; -1 for a null node


@cython.cclass
class Element:
    """An element of a part. Iterating over it gives its child elements."""

    tag: str
    node: Any
    following: Any  # its next sibling node, which may be null
    document: Any  # owns the memory of the nodes
    data: bytes
    start: cython.Py_ssize_t  # this and the next two are offsets in `data`
    next_start: cython.Py_ssize_t
    parent_end: cython.Py_ssize_t
    depth: cython.int

    def __iter__(self) -> Iterator[Element]:
        child = self.first()
        while child is not None:
            yield child
            child = child.next()

    def first(self) -> Element | None:
        """Return the first child."""
        return self._within(_first_child(self.node))

    def content(self) -> Element | None:
        """Return the first child, or the first child of the first of its alternatives."""
        child = self.first()
        return child.first() if child is not None and self.tag == ALTERNATIVES else child

    def next(self) -> Element | None:
        """Return the next sibling."""
        return self._element(self.following, self.next_start, self.parent_end, self.depth)

    def find(self, tag: str) -> Element | None:
        """Return the first child with this name."""
        return self._within(_child(self.node, tag))

    def at(self, path: str) -> Element | None:
        """Return the element at a path of names, such as "w:tblPr/w:tblLook"."""
        return self._within(self.node.first_element_by_path(path))

    def findall(self, xpath: str) -> list[Element]:
        """Return the elements that an XPath selects, such as "w:lvl" or ".//a:t", in order."""
        found = self.node.select_nodes(_query(xpath))
        found.sort()
        elements: list[Any] = [self._within(found[index].node()) for index in range(len(found))]
        return elements

    def has(self, xpath: str) -> bool:
        return bool(self.node.select_node(_query(xpath)))

    def with_attribute(self, tag: str, name: str, text: str) -> Element | None:
        """Return the first child with this name whose attribute has this value."""
        return self._within(self.node.find_child_by_attribute(tag, name, text))

    def get(self, name: str, default: str = "") -> str:
        """Return an attribute's value."""
        attribute = _attribute(self.node, name)
        found: str = _attribute_value(attribute)
        return found if found or not default or attribute else default

    def read_text(self, child: str = "") -> str:
        """Return the text directly within it, or within its first child of that name."""
        found: str = _child_value(self.node, child) if child else _child_value(self.node)
        return found

    def markup(self) -> bytes:
        """Return its source, up to the next element.

        Formatting repeats throughout a file, and what it comes to is cached under this key.
        """
        source: cython.p_char = self.data  # quicker to slice than bytes
        markup: bytes = source[self.start - 1 : max(self._end(), self.start) - 1]
        return markup

    def remove(self) -> None:
        """Take it out of the tree. It and its children must not be used again."""
        self.node.parent().remove_child(self.node)

    def _end(self) -> cython.Py_ssize_t:
        return self.parent_end if self.next_start < 0 else self.next_start

    def _within(self, node: Any) -> Element | None:
        return self._element(node, _offset(node), self._end(), self.depth + 1)

    def _element(
        self, node: Any, start: cython.Py_ssize_t, parent_end: cython.Py_ssize_t, depth: cython.int
    ) -> Element | None:
        data = self.data
        while start >= 0 and data[start - 1] != ord("<"):  # text
            node = _next_sibling(node)
            start = _offset(node)
        if start < 0:
            return None
        if depth > DEEPEST:  # the readers recurse, and compiled code has no guard of its own
            raise LimitError(f"its elements are nested more than {MAX_XML_DEPTH} deep")
        stop: cython.Py_ssize_t = start
        while data[stop] > ord(" ") and data[stop] != ord("/") and data[stop] != ord(">"):
            stop += 1
        element: Element = Element.__new__(Element)
        element.tag, element.node = data[start:stop].decode("utf-8"), node
        element.following = _next_sibling(node)
        element.start, element.next_start = start, _offset(element.following)
        element.parent_end, element.depth = parent_end, depth
        element.document, element.data = self.document, data
        return element


def value(parent: Element | None, name: str, default: str = "") -> str:
    """Return the `w:val` of a child."""
    if parent is None:
        return default
    attribute = _attribute(_child(parent.node, name), "w:val")
    found: str = _attribute_value(attribute)
    return found if found or not default or attribute else default


def is_on(element: Element | None) -> bool:
    return element is not None and element.get("w:val") not in ("0", "false", "off", "none", "nil")


def parse_tree(data: bytes, name: str) -> Element:
    """Return the root element of the part with this name."""
    is_large = len(data) > SHORTEST_ELEMENT * MAX_XML_ELEMENTS
    if is_large and data.count(b"<") - data.count(b"</") > MAX_XML_ELEMENTS:
        raise LimitError(f"the part {name!r} has more than {MAX_XML_ELEMENTS:,} elements")
    before, _, rest = data[:STYLES_START].partition(b"<w:latentStyles ")  # half of most styles
    if rest and (after := data.partition(b"</w:latentStyles>")[2]):
        data = before + after
    if not PLAIN_START.match(data) or _has_cdata(data) or not _has_usual_prefixes(data):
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
    top.next_start, top.depth = len(data), 0
    root = top._within(document.first_child())
    assert root is not None
    return root


def _has_cdata(data: bytes) -> bool:
    return b"!" in data and b"<![CDATA[" in data  # one byte is much quicker to look for


def _has_usual_prefixes(data: bytes) -> bool:
    end = 0
    while (start := data.find(b"xmlns", end)) >= 0:
        end = data.find(b"<", start) % (len(data) + 1)  # the last tag ends with the data
        if end - start > LONGEST_TAG or not _are_usual(data[start:end]):
            return False
    return True


@lru_cache(maxsize=256)
def _are_usual(declarations: bytes) -> bool:
    return all(
        prefix == PREFIXES[address] if address in PREFIXES else prefix not in RESERVED
        for prefix, address in DECLARATION.findall(declarations.decode("latin-1"))
    )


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

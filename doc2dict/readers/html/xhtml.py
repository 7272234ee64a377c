"""Rewrite what only an XML parser would understand."""

from __future__ import annotations

import re

HEAD = 4096  # bytes, within which the outermost element starts
_IS_XML = re.compile(rb"""\A\s*<\?xml|xmlns(?::\w+)?=["']http://www.w3.org/1999/xhtml""")
_PREFIXED_ROOT = re.compile(rb"<([\w.-]+:)html\s[^<>]*/1999/xhtml")


def is_xhtml(data: bytes) -> bool:
    return _IS_XML.search(data, 0, HEAD) is not None


def without_prefix(data: bytes) -> bytes:
    """Make <p> of <xhtml:p>. In XML, a "<" is never a part of text or of a value."""
    root = _PREFIXED_ROOT.search(data, 0, HEAD)
    return data.replace(b"<" + root[1], b"<").replace(b"</" + root[1], b"</") if root else data


def escaped(text: bytes) -> bytes:
    return text.replace(b"&", b"&amp;").replace(b"<", b"&lt;")

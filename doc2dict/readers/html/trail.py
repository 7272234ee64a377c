"""Where each line stood in the page's tree, for telling a site's furniture from its content."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from doc2dict.model.lines import Line
from doc2dict.readers.html.defaults import Attributes

START = 16_384  # bytes
SIGNS = (b"<nav", b"<script", b"navigation", b"menu")


class Trail:
    """What the walk leaves behind when asked to. An element is known by its place in `elements`."""

    def __init__(self) -> None:
        # Each shown element's tag, attributes and parent, in the order in which they open.
        self.elements: list[tuple[str, Attributes, int]] = []
        # The element that each line starts in, even if it then became part of a table or a line.
        self.origins: dict[Line, int] = {}


def may_have_site(markup: bytes, head: LexborNode) -> bool:
    """Is a trail worth leaving? A filing or a letter starts with nothing that a site needs."""
    start = markup[:START].lower()
    return any(sign in start for sign in SIGNS) or head.css_first("link,script") is not None

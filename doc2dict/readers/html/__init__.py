"""Read HTML into lines, as a browser would show it.

`guards` mends the markup, `shorthand` folds it and Lexbor parses it. `walk` then visits each node
once: `cascade` says how an element looks, `flow` makes lines of its text, and `tables`,
`positioned` and `preformatted` rearrange the lines that fall within them. `site` tells a web
page's content from the site around it.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError

from doc2dict.model.lines import Reading
from doc2dict.model.tagging import Tagging
from doc2dict.patterns import lazy
from doc2dict.readers.html.frameworks import framework_sheets
from doc2dict.readers.html.guards import mend
from doc2dict.readers.html.metadata import Description
from doc2dict.readers.html.shorthand import MARK, Step
from doc2dict.readers.html.site import START, may_have_site, starts_as_site
from doc2dict.readers.html.veils import explain_blank, shows_little, unveil
from doc2dict.readers.html.walk import read_lines
from doc2dict.readers.source import HTML_TAG

if TYPE_CHECKING:
    from doc2dict.readers.html.site.parts import Trail

__all__ = ["read_html", "read_node"]

WRAPPER = lazy(
    rb"(?:\s*(?:</?(?:!doctype|html|head|meta|body|div|p|font|span)\b[^<>]*>"
    rb"|<title>[^<>]*</title>)){1,20}",
    re.IGNORECASE,
)
CLOSING = lazy(rb"(?:</\w+>\s*)+")
FEWEST_TYPED_PARAGRAPHS = 5


def read_html(text: str | bytes) -> Reading:
    """Read a whole document, and set aside any site around it. Bytes must be valid UTF-8."""
    data = text.encode(errors="ignore") if isinstance(text, str) else text
    is_for_web = b"<link " in data[:START] or starts_as_site(data)  # and read from its whole tree
    reading, trail, description = read_with_trail(keep_typing(data), not is_for_web)
    if trail is not None:
        from doc2dict.readers.html.site.choosing import set_site_aside

        if set_site_aside(reading.lines, trail, description) and reading.pages == 1:
            reading.traits = reading.traits._replace(uncut=True)
    shown = "\n".join([line.text for line in reading.lines]) if description.is_served else ""
    if "\\" in shown or "$$" in shown:
        from doc2dict.readers.html.typed_tex import read_typed_tex

        reading.lines = read_typed_tex(reading.lines, shown, data)
    return reading


def keep_typing(data: bytes) -> bytes:
    """Put <pre> around a typewritten document whose only tags are a bare wrapper."""
    opening = WRAPPER.match(data)
    if opening is None:
        return data
    tag = re.compile(HTML_TAG.pattern.encode(), re.IGNORECASE).search(data, opening.end())
    if tag and not CLOSING.fullmatch(data, tag.start()):
        return data
    if data.count(b"\n\n") + data.count(b"\n\r\n") < FEWEST_TYPED_PARAGRAPHS:
        return data
    return opening[0] + b"<pre>" + data[opening.end() :]


def read_with_trail(data: bytes, shortens: bool) -> tuple[Reading, Trail | None, Description]:
    """Read a whole document. Only one that may have a site around it leaves a trail."""
    mended = mend(data, shortens)
    markup, folds, tagging = mended.markup, mended.folds, mended.tagging
    try:
        root = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS).root
    except SelectolaxError:  # to an HTML parser, no markup is faulty
        raise MemoryError from None
    assert root is not None  # the parser supplies <html> where it is missing
    head = root.parser.head or root
    styles = framework_sheets(head) + (_styles(root, mended.sheets) if mended.sheets else [])
    trail = None
    if folds is None:
        trail = _new_trail() if may_have_site(markup, head) else None
    elif may_have_site(markup[: markup.find(MARK.encode())], head):
        return read_with_trail(data, shortens=False)  # a site is told by its whole tree
    reading = _read(root, styles, folds, tagging, trail)
    if folds is not None and mended.has_scripts and shows_little(reading.lines):
        return read_with_trail(data, shortens=False)  # and so is a body that waits for a script
    if unveil(root, reading.lines, trail.hidden if trail else []):
        trail = trail and _new_trail()
        reading = _read(root, styles, folds, tagging, trail)
    if styles and not reading.lines and mended.has_scripts:  # each part waits for its script
        trail = trail and _new_trail()
        bare = _read(root, [], folds, tagging, trail)
        reading = reading if shows_little(bare.lines) else bare
    description = Description(root, trail is not None, mended)
    reading.metadata |= description.metadata()
    if not reading.lines:
        reading.warnings += explain_blank(root)
    if tagging.cover:
        from doc2dict.readers.html.tagged_cover import read_tagged_cover

        reading.metadata["filing"] = read_tagged_cover(tagging)
    return reading, trail, description


def read_node(node: LexborNode) -> Reading:
    """Read one element of a parsed document, with that document's style sheets."""
    return _read(node, _styles(node, {}), None, Tagging(), None)


def _new_trail() -> Trail:
    from doc2dict.readers.html.site.parts import Trail

    return Trail()


def _styles(node: LexborNode, cut_out: dict[str, bytes]) -> list[tuple[LexborNode, bytes]]:
    styles = (node.parser.head or node).css("style")
    if not cut_out or len(styles) < len(cut_out):  # searching the whole page takes far longer
        styles = node.parser.tags("style")
    texts = [(style, style.text()) for style in styles]
    return [(style, cut_out.get(text) or text.encode()) for style, text in texts]


def _read(
    node: LexborNode,
    styles: list[tuple[LexborNode, bytes]],
    folds: list[list[Step]] | None,
    tagging: Tagging,
    trail: Trail | None,
) -> Reading:
    sheets = None
    if styles:
        from doc2dict.readers.html.sheets import Sheets

        sheets = Sheets(styles, node)
    return read_lines(node, sheets, folds, trail, tagging)

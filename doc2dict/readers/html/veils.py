"""Show the text that a web page hides only until a script runs or a visitor clicks."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from doc2dict.model.lines import Line, Notice
from doc2dict.patterns import lazy
from doc2dict.readers.html.defaults import Attributes

FEWEST_SHOWN = 300  # characters: a page with more is not just "Loading" and a menu
FEWEST_VEILED = 200  # characters of paragraphs: fewer are a notice, and no body
MOST_SHOWN = 0.25  # the share of the paragraphs' text
MOST_WRAPPERS = 12
SHOWN = ";display:block!important;visibility:visible!important"
PANEL = lazy(r"tab[-_]*(?:pane|content)|accordion|collaps|faq|toggle[-_]*content")
TOGGLE = 'button, [role="button"], [aria-expanded]'
CONTROLS = "input, select, nav"
LONGEST_TOGGLE = 200  # characters
SENTENCE = lazy(r"(?: [^\s.]{1,20}){8}\.(?!\w)")
SLOTS = 'template:is([id^="B:"],[id^="P:"])'
MENU = lazy(r"nav|menu|filter|mobile")


def is_panel(node: LexborNode, attributes: Attributes) -> bool:
    """Is it a closed tab or section of an accordion, which a click would open?"""
    names = f"{attributes.get('role')} {attributes.get('class')} {attributes.get('id')}".lower()
    is_labelled = "aria-labelledby" in attributes and attributes.get("role") in (None, "region")
    return bool(is_labelled or PANEL.search(names) or _is_answer(node)) and not MENU.search(names)


def _is_answer(node: LexborNode) -> bool:
    """Where class names are generated, a panel is known as sentences just under a button."""
    toggle = _element_before(node) or _element_before(node.parent or node)
    if toggle is None or not 0 < len(toggle.text(strip=True)) <= LONGEST_TOGGLE:
        return False
    is_plain = toggle.css_first(TOGGLE) is not None and node.css_first(CONTROLS) is None
    return is_plain and SENTENCE.search(node.text()) is not None


def _element_before(node: LexborNode) -> LexborNode | None:
    before = node.prev
    while before is not None and (not before.is_element_node or before.tag == "style"):
        before = before.prev
    return before


def _place_streamed(root: LexborNode) -> None:
    """React sends the slow parts of a page last, hidden, for a script to put in their places."""
    slots = {(slot.id or "")[1:]: slot for slot in root.css(SLOTS)}
    for part in root.css('div[hidden][id^="S:"]'):
        if (slot := slots.pop((part.id or "")[1:], None)) is None:
            continue
        for node in _stand_in(slot):
            node.remove(recursive=False)
        part.attrs["style"] = "display:contents!important"
        slot.insert_after(part)
        part.remove(recursive=False)
        copy = slot.next or slot  # which is what was inserted, and may have slots of its own
        slots |= {(inner.id or "")[1:]: inner for inner in copy.css(SLOTS)}


def _stand_in(slot: LexborNode) -> list[LexborNode]:
    """Return what shows until the part arrives, such as "Loading". A comment ends it."""
    nodes: list[LexborNode] = []
    node = slot.next if (slot.id or "").startswith("B") else None
    while node is not None and node.tag != "template":
        if node.comment_content == "/$":
            return nodes
        nodes.append(node)
        node = node.next
    return []


def shows_little(lines: list[Line]) -> bool:
    shown = 0
    for line in lines:
        shown += len(line.text)
        if shown >= FEWEST_SHOWN or line.table is not None:
            return False
    return True


def unveil(root: LexborNode, lines: list[Line], hidden: list[LexborNode]) -> bool:
    """Show the elements around the main heading or most of the text. Return whether we did.

    `hidden` has the blocks that a web page hides.
    """
    if any((block.id or "").startswith("S:") for block in hidden):
        _place_streamed(root)
        return True
    if hidden and 1 not in [line.declared_level for line in lines]:
        for block in hidden:
            node = block.css_first("h1")
            if node is not None and len(block.text(strip=True)) >= FEWEST_VEILED:
                while node.parent is not None and node.tag != "body":
                    _show(node := node.parent)
                return True
    if not shows_little(lines) or root.css_first("script") is None:
        return False
    total = _prose_in(root)
    if total < FEWEST_VEILED or sum(len(line.text) for line in lines) > MOST_SHOWN * total:
        return False
    for _ in range(MOST_WRAPPERS):
        holders = (child for child in root.iter() if _prose_in(child) * 2 > total)
        wrapper = next(holders, None)
        if wrapper is None or wrapper.tag == "p":
            break
        root = wrapper
        _show(root)
    return True


def _show(node: LexborNode) -> None:
    node.attrs["style"] = (node.attributes.get("style") or "") + SHOWN


def _prose_in(node: LexborNode) -> int:
    paragraphs = node.css("p:not(:has(script, style))") if node.is_element_node else []
    return sum(len(paragraph.text(strip=True)) for paragraph in paragraphs)


def explain_blank(root: LexborNode) -> list[Notice]:
    """Say why a page has no text."""
    if frames := root.css("frame, iframe"):
        message = f"the page has only frames ({len(frames)}), whose content is in other files"
        return [Notice("frameset", message)]
    until = " until its scripts run" if root.css_first("script") is not None else ""
    return [Notice("empty_page", f"the page shows no text{until}")]

"""Pages that show next to nothing: read a body that waits for a script, or else say why."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from doc2dict.model.lines import Line, Notice

FEWEST_SHOWN = 300  # characters: a page with more is not just "Loading" and a menu
FEWEST_VEILED = 200  # characters of paragraphs: fewer are a notice, and no body
MOST_SHOWN = 0.25  # the share of the paragraphs' text
MOST_WRAPPERS = 12
SHOWN = ";display:block!important;visibility:visible!important"


def shows_little(lines: list[Line]) -> bool:
    shown = 0
    for line in lines:
        shown += len(line.text)
        if shown >= FEWEST_SHOWN or line.table is not None:
            return False
    return True


def unveil(root: LexborNode, lines: list[Line]) -> bool:
    """Show the elements around most of the text, if only a script could. Return whether we did."""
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
        root.attrs["style"] = (root.attributes.get("style") or "") + SHOWN
    return True


def _prose_in(node: LexborNode) -> int:
    paragraphs = node.css("p:not(:has(script, style))") if node.is_element_node else []
    return sum(len(paragraph.text(strip=True)) for paragraph in paragraphs)


def explain_blank(root: LexborNode) -> list[Notice]:
    """Say why a page has no text."""
    if frames := root.css("frame, iframe"):
        message = f"the page only frames other files ({len(frames)}), which hold its content"
        return [Notice("frameset", message)]
    until = " until its scripts run" if root.css_first("script") is not None else ""
    return [Notice("empty_page", f"the page shows no text{until}")]

"""The text of what a browser draws from attributes: a control's value, a formula or an icon."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from doc2dict.model.runs import Run, Style
from doc2dict.patterns import lazy
from doc2dict.readers.html.defaults import Attributes, integer

TICKED = ("checkbox", "radio")
SHOW_NO_VALUE = ("hidden", "password", "file", "range", "color")
BUTTONS = ("submit", "reset", "button", "image")
# Where a picture's address waits for a script, while `src` holds a stand-in.
LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original")
SPELLED_OUT = lazy(r"math|latex|emoji|smiley")  # the class of a picture of its own `alt`


def drawn_text(tag: str, node: LexborNode, attributes: Attributes) -> str:
    if tag == "input":
        return f" {input_text(attributes)} "
    return f" {_select_text(node, attributes)} " if tag == "select" else ""


def drawn_formula(tag: str, node: LexborNode, attributes: Attributes, style: Style) -> Run | None:
    classes = attributes.get("class") or ""
    if not (tag.endswith("math") or (tag == "img" and ("math" in classes or "latex" in classes))):
        return None
    from doc2dict.readers.html.mathml import read_math, read_picture

    if tag == "img":
        return read_picture(node, attributes.get("alt") or "", classes, style)
    twin = node.parent.next if node.parent is not None and node.next is None else None
    if twin is not None and twin.is_element_node and twin.attrs.get("aria-hidden") == "true":
        twin.attrs["hidden"] = ""  # the same formula, typeset for the eye
    return read_math(node, style)


def picture_text(attributes: Attributes) -> str:
    """Return the emoji or the signs that a picture shows, which belong in its sentence."""
    return attributes.get("alt") or "" if SPELLED_OUT.search(attributes.get("class") or "") else ""


def picture_source(attributes: Attributes) -> str:
    for name in (*LAZY_SOURCES, "src"):
        if source := attributes.get(name):
            return source
    return (attributes.get("srcset") or "").lstrip().partition(" ")[0].rstrip(",")


def icon_name(node: LexborNode, attributes: Attributes) -> str:
    title = node.css_first("title") if node.tag == "svg" else None
    return (
        attributes.get("aria-label") or attributes.get("title") or (title.text() if title else "")
    )


def input_text(attributes: Attributes) -> str:
    kind = (attributes.get("type") or "").lower()
    if kind in BUTTONS or attributes.get("role") == "button":  # it is pressed, and not filled in
        return ""
    if kind in TICKED:
        return "☒" if "checked" in attributes else "☐"
    return "" if kind in SHOW_NO_VALUE else attributes.get("value") or ""


def _select_text(node: LexborNode, attributes: Attributes) -> str:
    """Return the chosen options. A closed menu with none chosen shows its first."""
    options = [(option, option.attributes) for option in node.css("option")]
    chosen = [(option, own) for option, own in options if "selected" in own]
    if "multiple" not in attributes:
        is_closed = integer(attributes.get("size"), 1) <= 1
        enabled = [(option, own) for option, own in options if is_closed and "disabled" not in own]
        chosen = chosen[-1:] or enabled[:1]
    return ", ".join(own.get("label") or option.text().strip() for option, own in chosen)

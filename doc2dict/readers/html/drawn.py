"""The text of what a browser draws from attributes: a control's value, a formula or an icon."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborNode

from doc2dict.readers.html.defaults import Attributes, integer
from doc2dict.readers.html.mathml import linear

TICKED = ("checkbox", "radio")
SHOW_NO_VALUE = ("hidden", "password", "file", "range", "color")
BUTTONS = ("submit", "reset", "button", "image")
# Where a picture's address waits for a script, while `src` holds a stand-in.
LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original")
SPELLED_OUT = re.compile(r"math|latex|emoji|smiley")  # the class of a picture of its own `alt`
TEX_WRAPPER = re.compile(r"\{\\(?:display|text)style (.*)\}")


def drawn_text(tag: str, node: LexborNode, attributes: Attributes) -> str:
    if tag == "input":
        return f" {input_text(attributes)} "
    if tag == "select":
        return f" {_select_text(node, attributes)} "
    twin = node.parent.next if node.parent is not None and node.next is None else None
    if twin is not None and twin.is_element_node and twin.attrs.get("aria-hidden") == "true":
        twin.attrs["hidden"] = ""  # the same formula, typeset for the eye
    return f" {linear(node)} " if attributes.get("display") == "block" else linear(node)


def picture_text(attributes: Attributes) -> str:
    """Return the formula or the emoji that a picture shows, which belongs in its sentence."""
    if not SPELLED_OUT.search(attributes.get("class") or ""):
        return ""
    alt = attributes.get("alt") or ""
    return formula[1] if (formula := TEX_WRAPPER.fullmatch(alt)) else alt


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

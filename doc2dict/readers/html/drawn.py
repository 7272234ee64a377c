"""The text of what a browser draws from attributes: a control's value, a formula or an icon."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from doc2dict.readers.html.defaults import Attributes, integer
from doc2dict.readers.html.mathml import linear
from doc2dict.readers.html.shorthand import Shorthand

TICKED = ("checkbox", "radio")
SHOW_NO_VALUE = ("hidden", "password", "file", "range", "color")
BUTTONS = ("submit", "reset", "button", "image")


def drawn_text(tag: str, node: LexborNode, attributes: Attributes, shorthand: Shorthand) -> str:
    if tag == "input":
        return f" {input_text(attributes)} "
    if tag == "select":
        return f" {_select_text(node, attributes, shorthand)} "
    return f" {linear(node)} " if attributes.get("display") == "block" else linear(node)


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


def _select_text(node: LexborNode, attributes: Attributes, shorthand: Shorthand) -> str:
    """Return the chosen options. A closed menu with none chosen shows its first."""
    options = [(option, shorthand.attributes_of(option)) for option in node.css("option")]
    chosen = [(option, own) for option, own in options if "selected" in own]
    if "multiple" not in attributes:
        is_closed = integer(attributes.get("size"), 1) <= 1
        enabled = [(option, own) for option, own in options if is_closed and "disabled" not in own]
        chosen = chosen[-1:] or enabled[:1]
    return ", ".join(own.get("label") or option.text().strip() for option, own in chosen)

"""What tags and attributes mean, written as CSS, and the units that CSS is measured in.

The values follow https://html.spec.whatwg.org/multipage/rendering.html. Properties that start with
"-read-" are our own: they carry what a tag declares about its content.
"""

from __future__ import annotations

import re

from doc2dict.patterns import lazy

Attributes = dict[str, str | None]

BASE_SIZE = 12.0  # points: a browser's 16px
PAGE_WIDTH = 540.0  # what a margin in percent is a share of: US Letter less half-inch margins

# https://www.w3.org/TR/css-values-4/#lengths
POINTS_PER_UNIT = {
    "pt": 1.0,
    "px": 0.75,
    "": 0.75,  # pages without a doctype may leave the unit out
    "in": 72.0,
    "cm": 72 / 2.54,
    "mm": 72 / 25.4,
    "pc": 12.0,
    "rem": BASE_SIZE,
    "vw": PAGE_WIDTH / 100,
}
EMS_PER_UNIT = {"em": 1.0, "ex": 0.5, "ch": 0.5}

# https://www.w3.org/TR/css-fonts-4/#absolute-size-mapping
NAMED_SIZES = {
    "xx-small": "9px",
    "x-small": "10px",
    "small": "13px",
    "medium": "16px",
    "large": "18px",
    "x-large": "24px",
    "xx-large": "32px",
    "xxx-large": "48px",
    "smaller": "83%",
    "larger": "120%",
}
FONT_TAG_SIZES = ("x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")


def _spread(groups: dict[str, str]) -> dict[str, str]:
    """Give each name of a group the group's value."""
    return {name: value for names, value in groups.items() for name in names.split()}


_BLOCK = "display:block;"
_SPACED = _BLOCK + "margin-top:1em;margin-bottom:1em;"
_CONTROL = "padding:0 6px;font-size:revert;"
_LIST = _BLOCK + "padding-left:40px;"
_HEADING = _BLOCK + "font-weight:bold;font-size:{}em;margin:{}em 0;-read-level:{};"
_TAG_GROUPS = {
    "dialog": "display:none;",
    "html body div article section main header footer hgroup form fieldset legend details summary "
    "dt search foreignobject": _BLOCK,
    "p dl": _SPACED,
    "blockquote figure": _SPACED + "margin-left:40px;",
    "dd": _BLOCK + "margin-left:40px;",
    "address": _BLOCK + "font-style:italic;",
    "center": _BLOCK + "text-align:center;",
    "hr": _BLOCK + "margin:0.5em 0;",
    "page": _BLOCK + "break-before:page;",  # EDGAR's mark
    "nav": _BLOCK + "-read-hint:navigation;",
    "aside": _BLOCK + "-read-hint:aside;",
    "figcaption": _BLOCK + "-read-hint:caption;",
    "caption": _BLOCK + "text-align:center;-read-hint:caption;",
    "svg": "-read-hint:figure;",
    "text": "padding:0 6px;",
    "button input select": _CONTROL,
    "textarea": _CONTROL + "white-space:pre-wrap;",
    "pre listing xmp plaintext": _SPACED + "font-family:monospace;",
    "ul menu dir": _LIST + "list-style-type:disc;",
    "ol": _LIST + "list-style-type:decimal;",
    "li": "display:list-item;",
    "h1": _HEADING.format(2, 0.67, 1),
    "h2": _HEADING.format(1.5, 0.83, 2),
    "h3": _HEADING.format(1.17, 1, 3),
    "h4": _HEADING.format(1, 1.33, 4),
    "h5": _HEADING.format(0.83, 1.67, 5),
    "h6": _HEADING.format(0.67, 2.33, 6),
    "table": "text-align:left;text-indent:0;font-size:revert;",
    "th": "font-weight:bold;text-align:center;",
    "b strong": "font-weight:bold;",
    "i em cite dfn var": "font-style:italic;",
    "u ins": "text-decoration:underline;",
    "s strike": "text-decoration:line-through;",
    "del": "-read-deleted:yes;",
    "code kbd samp tt": "font-family:monospace;",
    "big": "font-size:larger;",
    "small": "font-size:smaller;",
    "sup": "vertical-align:super;font-size:smaller;",
    "sub": "vertical-align:sub;font-size:smaller;",
}
TAG_CSS = _spread(_TAG_GROUPS)

# Tags that the walk treats in a way of their own, whatever CSS says short of hiding them.
_KIND_GROUPS = {
    "head title script style template meta link base datalist noembed noframes rp param source "
    "track area iframe audio video canvas desc defs metadata annotation annotation-xml colgroup "
    "col xml ix:header ix:hidden -comment": "none",
    "br": "break",
    "img": "image",
    "input select math m:math mml:math": "drawn",
    "ul ol menu dir": "list",
    "pre listing xmp plaintext": "pre",
}
TAG_KINDS = _spread(_KIND_GROUPS)
# A browser draws quotation marks, and sets a reading above its word, where one row has no room.
SIGNS_AROUND = {"q": "“”", "rt": "()"}
TABLE_TAGS = {"table": "table", "thead": "head", "tbody": "group", "tfoot": "foot", "tr": "row"}
TABLE_TAGS |= {"td": "cell", "th": "cell"}

# The values of `display` that matter to reading, as kinds of box.
_DISPLAY_GROUPS = {
    "none": "none",
    "inline initial unset inline-flow": "inline",
    "contents": "contents",
    "inline-block inline-box inline-flow-root": "inline-block",
    "inline-flex inline-flexbox inline-grid": "inline-flex",
    "block flow-root flow box table-caption": "block",
    "grid": "grid",
    "flex flexbox": "flex",
    "list-item": "list-item",
    "table inline-table": "table",
    "table-header-group": "head",
    "table-row-group": "group",
    "table-footer-group": "foot",
    "table-row": "row",
    "table-cell": "cell",
}
DISPLAY_KINDS = _spread(_DISPLAY_GROUPS)

# In the order in which they apply: those of an element, and then those of its ::before.
COUNTING = [f"{of}counter-{to}" for of in ("", "before-") for to in ("reset", "increment", "set")]

# https://www.w3.org/TR/wai-aria-1.2/#landmark_roles and https://www.w3.org/TR/dpub-aria-1.1/
_ROLE_GROUPS = {
    "heading": "-read-level:2;",
    "navigation search menu menubar doc-toc": "-read-hint:navigation;",
    "complementary": "-read-hint:aside;",
    "contentinfo doc-pageheader doc-pagefooter": "-read-hint:furniture;",
    "doc-footnote doc-endnote": "-read-hint:footnote;",
    "doc-pagebreak": "break-before:page;",
}
ROLE_CSS = _spread(_ROLE_GROUPS)
LIST_TYPES = {
    "1": "decimal",
    "a": "lower-alpha",
    "A": "upper-alpha",
    "i": "lower-roman",
    "I": "upper-roman",
}

# The attributes that can change how an element looks, besides `style`.
PRESENTATIONAL = {"align", "size", "face", "color", "hidden", "role", "aria-level", "type", "open"}
# In the class of a listing, or of what holds one.
HIGHLIGHTED = lazy(r"code|highlight|lang|source|syntax|literal|prettyprint|brush")
_INTEGER = lazy(r"\s*([-+]?)(\d{1,9})", re.ASCII)


def integer(value: str | None, default: int) -> int:
    """Read an attribute as browsers do: "2.0" is 2, and "100%" is 100."""
    match = _INTEGER.match(value) if value else None
    return int(match[1] + match[2]) if match else default


def attribute_css(tag: str, attributes: Attributes) -> str:
    """Translate an element's presentational attributes."""
    css = ""
    if (align := attributes.get("align")) and tag not in ("table", "img", "hr"):
        css += f"text-align:{align};"
    if tag == "font":
        if size := _INTEGER.match(attributes.get("size") or ""):
            step = int(size[1] + size[2]) + (3 if size[1] else 0)
            css += f"font-size:{FONT_TAG_SIZES[min(max(step, 1), 7) - 1]};"
        if face := attributes.get("face"):
            css += f"font-family:{face};"
        if color := attributes.get("color"):
            css += f"color:#{color};color:{color};"  # its "#" is optional
    if tag in ("ol", "ul", "li") and (marker := attributes.get("type")):
        css += f"list-style-type:{LIST_TYPES.get(marker, marker)};"
    if role := attributes.get("role"):
        css += ROLE_CSS.get(role, "")
    if (level := attributes.get("aria-level")) and "-read-level" in css + TAG_CSS.get(tag, ""):
        css += f"-read-level:{level};"
    if tag == "dialog" and "open" in attributes:
        css += _BLOCK
    if "hidden" in attributes and attributes["hidden"] != "until-found":
        css += "display:none;"
    return css

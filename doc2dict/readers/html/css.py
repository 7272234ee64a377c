"""Turn one CSS declaration into the few values that reading needs.

A declaration that is broken, or that says nothing of use, gives no values and harms no other.
One that could hide text, and is not understood, shows it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from doc2dict.lexicon.fonts import MONOSPACED
from doc2dict.patterns import lazy
from doc2dict.readers.html.defaults import (
    COUNTING,
    DISPLAY_KINDS,
    EMS_PER_UNIT,
    NAMED_SIZES,
    PAGE_WIDTH,
    POINTS_PER_UNIT,
    integer,
)

Length = tuple[float, float]  # so many points, plus so many ems
Values = dict[str, Any]  # None means "as the parent has it"

_LENGTH = lazy(r"([-+]?(?:\d{1,9}(?:\.\d+)?|\.\d+))([a-z%]*)", re.ASCII)
_FONT = lazy(
    r"((?:(?:normal|italic|oblique|small-caps|bold|bolder|lighter|[1-9]00) +){0,4})"
    r"([^ /]+)(?: ?/ ?[^ ]+)? (.+)"
)
_SCALE = lazy(r"(?:matrix|scale)\( ?(\d{0,3}\.?\d+)", re.ASCII)
_HEX_COLOR = lazy(r"#(?:([0-9a-f]{6})|([0-9a-f]{3}))")
_RGB_COLOR = lazy(r"rgba?\( ?(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})[,/ )]")
_COMMON_COLORS = {"black": 0, "windowtext": 0, "white": 0xFFFFFF, "blue": 0xFF, "red": 0xFF0000}
_ALIGNMENTS = {"left": "left", "justify": "left", "start": "left", "right": "right", "end": "right"}
_ALIGNMENTS |= dict.fromkeys(("center", "middle", "-webkit-center", "-moz-center"), "center")
_VENDOR = lazy(r"-(?:webkit|moz|ms)-")
_COUNTER_STEP = lazy(r"([^\s\d]\S*)(?: ([-+]?\d{1,9})\b)?")
_HINTS = ("navigation", "aside", "furniture", "footnote", "caption", "figure")


def read_declaration(declaration: str) -> Values:
    """Return the values that "name: value" sets."""
    name, _, value = declaration.partition(":")
    name = name.strip(" \t\r\n\f").lower()
    value, mark, priority = value.partition("!")
    if name not in PROPERTIES or (mark and priority.strip().lower() != "important"):
        return {}
    key, read = PROPERTIES[name]
    value = " ".join(value.split())
    if key != "before-content":
        value = value.lower()
    if not value:
        return {}
    if value in ("inherit", "unset") and key and key != "display":
        return {key: None}
    result = read(value)
    if result is None:
        return IF_NOT_UNDERSTOOD.get(name, {})
    return {key: result} if key else result


def split_declarations(css: str) -> list[str]:
    """Return each well-formed declaration as "name:value", without comments."""
    from tinycss2 import parse_blocks_contents, serialize

    pieces = []
    for node in parse_blocks_contents(css, skip_comments=True, skip_whitespace=True):
        if node.type == "declaration":
            with suppress(RecursionError):  # brackets that were never closed
                value = serialize([token for token in node.value if token.type != "comment"])
                pieces.append(f"{node.lower_name}:{value}{'!important' * node.important}")
    return pieces


def points_of(value: str, em: float) -> float:
    points, ems = _length(value) or (0.0, 0.0)
    return points + ems * em


def _length(value: str) -> Length | None:
    if not (match := _LENGTH.fullmatch(value)):
        return (0.0, 0.0) if value == "auto" else None
    number, unit = float(match[1]), match[2]
    if unit in POINTS_PER_UNIT:
        return number * POINTS_PER_UNIT[unit], 0.0
    if unit in EMS_PER_UNIT:
        return 0.0, number * EMS_PER_UNIT[unit]
    return (number * PAGE_WIDTH / 100, 0.0) if unit == "%" else None


def _offset(value: str) -> Length | None:
    return None if value == "auto" else _length(value)


def _place(value: str) -> Length | None:
    """Most pages may not leave the unit out, so a bare number moves nothing off the screen."""
    return None if value.startswith("-") and value[-1].isdigit() else _offset(value)


def _font_size(value: str) -> Length | None:
    value = NAMED_SIZES.get(value, value)
    size = _offset(value)
    if size is None or min(size) < 0:
        return None
    return (0.0, size[0] / PAGE_WIDTH) if value.endswith("%") else size


def _bold(value: str) -> bool | None:
    if weight := integer(value, 0):
        return weight >= 600
    return {"bold": True, "bolder": True, "normal": False, "lighter": False}.get(value)


def _family(value: str) -> tuple[str, bool]:
    """Return the first family, and whether the text is monospaced."""
    first = value.partition(",")[0].strip("'\" ")
    return first, bool(MONOSPACED.search(first)) or value.endswith("monospace")


def _font(value: str) -> Values | None:
    match = _FONT.fullmatch(value)
    if not match or not (size := _font_size(match[2])):
        return None
    words = match[1].split()
    return {
        "size": size,
        "family": _family(match[3]),
        "bold": any(map(_bold, words)),
        "italic": "italic" in words or "oblique" in words,
        "small-caps": "small-caps" in words,
    }


def _color(value: str) -> int | None:
    if match := _HEX_COLOR.fullmatch(value):
        return int(match[1] or "".join(digit * 2 for digit in match[2]), 16)
    if match := _RGB_COLOR.match(value):
        return int.from_bytes(min(int(channel), 255) for channel in match.groups())
    if value in _COMMON_COLORS or not value.isalpha():
        return _COMMON_COLORS.get(value)
    from tinycss2.color3 import RGBA, parse_color

    color = parse_color(value)
    if not isinstance(color, RGBA):
        return None
    return int.from_bytes(round(channel * 255) for channel in color[:3])


def _script(value: str) -> int | None:
    if shift := _offset(value):
        return (sum(shift) > 0) - (sum(shift) < 0)
    return {"super": 1, "sub": -1, "baseline": 0, "top": 2, "text-top": 2}.get(value)


def _sides(name: str) -> Callable[[str], Values | None]:
    def read(value: str) -> Values | None:
        lengths = [_length(part) for part in value.split()]
        if len(lengths) > 4 or None in lengths:
            return None
        order = ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 2, 1), (0, 1, 2, 3))[len(lengths) - 1]
        sides = ("top", "right", "bottom", "left")
        return {f"{name}-{side}": lengths[at] for side, at in zip(sides, order, strict=True)}

    return read


def _scale(transform: str) -> float | None:
    match = _SCALE.match(transform)
    return float(match[1]) if match else None


def _is_drawn(border: str) -> bool:
    words = border.split()
    return ("solid" in words or "double" in words) and (0, 0) not in map(_offset, words)


def _display(value: str) -> str | None:
    """Read one keyword or several, such as "inline flex", with or without a vendor's prefix."""
    words = _VENDOR.sub("", value).split()
    if "list-item" in words:
        return "list-item"
    if "none" in words and value != "none":
        return None
    words.sort(key=lambda word: word != "inline")
    return DISPLAY_KINDS.get("-".join([word for word in words if word != "block"]) or "block")


def _decoration(value: str) -> Values:
    return {"underline": "underline" in value, "struck": "line-through" in value}


def _white_space(value: str) -> Values:
    return {"newlines": value.startswith(("pre", "break-spaces")), "verbatim": value == "pre"}


def _counter_steps(default: int) -> Callable[[str], list[tuple[str, int]]]:
    def read(value: str) -> list[tuple[str, int]]:
        steps = _COUNTER_STEP.findall(value)
        return [(name, int(number or default)) for name, number in steps if name != "none"]

    return read


def _content(value: str) -> list[Any]:
    """Return the tokens of generated content that has a number in it. The rest is ornament."""
    if "counter" not in value:
        return []
    from tinycss2 import parse_component_value_list

    return list(parse_component_value_list(value))


def _list_style(value: str) -> str | None:
    types = [word for word in value.split() if word not in ("inside", "outside")]
    return types[0] if types else None


def _breaks_page(value: str) -> bool:
    return value in ("always", "page", "left", "right", "recto", "verso")


# What takes the place of a value that is not understood, such as var(--x), where an earlier
# declaration may have hidden the text.
IF_NOT_UNDERSTOOD: dict[str, Values] = {
    "display": {"display": "revert"},
    "visibility": {"visible": True},
    "font": {"has-size": True},
    "font-size": {"has-size": True},
    "left": {"left": None},
    "top": {"top": None},
}

# Each property has the key that it sets and a function that reads its value, or returns None for a
# bad one. A shorthand has no key, and its function returns all the values.
PROPERTIES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "display": ("display", _display),
    "visibility": ("visible", {"visible": True, "hidden": False, "collapse": False}.get),
    "font": ("", _font),
    "font-size": ("size", _font_size),
    "font-weight": ("bold", _bold),
    "font-style": ("italic", {"italic": True, "oblique": True, "normal": False}.get),
    "font-family": ("family", _family),
    "font-variant": ("small-caps", lambda value: "small-caps" in value),
    "font-variant-caps": ("small-caps", lambda value: "small-caps" in value),
    "text-transform": ("uppercase", lambda value: value == "uppercase"),
    "text-decoration": ("", _decoration),
    "text-decoration-line": ("", _decoration),
    "border-bottom": ("ruled", _is_drawn),
    "color": ("color", _color),
    "vertical-align": ("script", _script),
    "text-align": ("align", _ALIGNMENTS.get),
    "text-indent": ("text-indent", _length),
    "white-space": ("", _white_space),
    "margin": ("", _sides("margin")),
    "padding": ("", _sides("padding")),
    **{
        f"{name}-{side}": (f"{name}-{side}", _length)
        for name in ("margin", "padding")
        for side in ("top", "right", "bottom", "left")
    },
    "width": ("width", str),  # often given and seldom needed, so it is read on demand
    "min-width": ("min-width", str),
    "transform": ("scale", _scale),
    "float": ("float", lambda value: value in ("left", "right")),
    "flex-direction": ("stacked", lambda value: value.startswith("column")),
    "flex-flow": ("stacked", lambda value: "column" in value),
    "position": ("position", str),
    "top": ("top", _place),
    "left": ("left", _place),
    "bottom": ("bottom", _offset),
    "list-style": ("marker", _list_style),
    "list-style-type": ("marker", str),
    "page-break-before": ("break-before", _breaks_page),
    "page-break-after": ("break-after", _breaks_page),
    "break-before": ("break-before", _breaks_page),
    "break-after": ("break-after", _breaks_page),
    "mso-element": ("hint", {"footnote": "footnote", "endnote": "footnote"}.get),
    **{name: (name, _counter_steps(int("increment" in name))) for name in COUNTING},
    "before-content": ("before-content", _content),  # `sheets` names those of ::before so
    "before-display": ("before-display", str),
    "-read-deleted": ("deleted", bool),
    "-read-hint": ("hint", lambda value: value if value in _HINTS else None),
    "-read-level": ("level", lambda value: min(max(integer(value, 2), 1), 6)),
}

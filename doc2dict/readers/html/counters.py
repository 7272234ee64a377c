"""The numbers that lists and style sheets count and draw: https://www.w3.org/TR/css-lists-3/"""

from __future__ import annotations

from typing import Any

from selectolax.lexbor import LexborNode

from doc2dict.lexicon.numerals import numeral
from doc2dict.readers.html.cascade import Box
from doc2dict.readers.html.defaults import COUNTING, integer
from doc2dict.readers.html.flow import Flow

MOST_LEVELS = 20  # that one "1.2.3" shows


class Numbering:
    """Counts the items of one list."""

    def __init__(self, node: LexborNode, attributes: dict[str, str | None]) -> None:
        self.step = -1 if "reversed" in attributes else 1
        first = 1 if self.step > 0 else sum(child.tag == "li" for child in node.iter())
        self.number = integer(attributes["start"], first) if "start" in attributes else first
        self.last = 0

    def next(self, style: str, value: str | None) -> str:
        """Return the next item's marker, for its `list-style-type` and its `value` attribute."""
        number = self.last = self.number if value is None else integer(value, self.number)
        self.number = number + self.step
        if style.startswith(("decimal", "lower-", "upper-")):
            return _written(number, style) + "."
        return "" if style == "none" else "•"


class Counters:
    """The counters in scope. One lasts until the parent of the element that started it closes."""

    def __init__(self, flow: Flow, lists: list[Numbering]) -> None:
        self.flow = flow
        self.lists = lists  # the open ones, which the counter "list-item" follows
        self.values: dict[str, list[int]] = {}  # each name's nested counters, outermost first
        self.depths: dict[str, list[int]] = {}  # and the depths of the elements that started them
        self.started: list[tuple[int, str]] = []

    def enter(self, box: Box, depth: int) -> None:
        drawn = self._count(box.counting or {}, depth)
        if not box.context.style.mono:  # where it would number the rows of a program
            self.flow.add_marker(drawn, box.context)

    def leave(self, box: Box, depth: int) -> None:
        marker = self.flow.marker
        if marker is not None and box.counting is not None and box.counting.get("before-content"):
            self.flow.marker = None  # the element had no text to put it before
            self.flow.add_text(marker.text + " ", box.context)
        while self.started and self.started[-1][0] > depth:
            name = self.started.pop()[1]
            self.values[name].pop()
            self.depths[name].pop()

    def _count(self, values: dict[str, Any], depth: int) -> str:
        """Apply the properties of an element that has just opened, and return what it draws."""
        for key in COUNTING:
            if key.startswith("before") and values.get("before-display") == "none":
                return ""
            for name, number in values.get(key) or ():
                self._change(key, name, number, depth + key.startswith("before"))
        pieces = []
        for token in values.get("before-content") or ():
            if token.type == "string":
                pieces.append(token.value)
            elif token.type == "function" and token.lower_name in ("counter", "counters"):
                pieces.append(self._label(token.arguments, token.lower_name == "counters"))
        return "".join(pieces).strip()

    def _change(self, key: str, name: str, number: int, depth: int) -> None:
        values, depths = self.values.setdefault(name, []), self.depths.setdefault(name, [])
        if not values or (key.endswith("reset") and depths[-1] != depth):  # or replace a sibling's
            values.append(0)
            depths.append(depth)
            self.started.append((depth, name))
        values[-1] = values[-1] + number if key.endswith("increment") else number

    def _label(self, arguments: list[Any], is_nested: bool) -> str:
        names = [token.lower_value for token in arguments if token.type == "ident"] or [""]
        separator = "".join(token.value for token in arguments if token.type == "string")
        numbers = self.values.get(names[0])
        if not numbers and names[0] == "list-item":
            numbers = [numbering.last for numbering in self.lists[-MOST_LEVELS:]]
        shown = (numbers or [0])[-MOST_LEVELS if is_nested else -1 :]
        style = names[1] if len(names) > 1 else "decimal"
        return separator.join(_written(number, style) for number in shown)


def _written(number: int, style: str) -> str:
    """Write a number in a `list-style-type`. After "z" come "aa" and "ab"."""
    if style.endswith(("-alpha", "-latin")) and number > 0:
        label = ""
        while number:
            number, letter = divmod(number - 1, 26)
            label = chr(ord("a") + letter) + label
    elif style.endswith("-roman"):
        label = numeral(number, "lowerRoman")
    else:
        label = f"{number:02}" if style == "decimal-leading-zero" else str(number)
    return label.upper() if style.startswith("upper-") else label

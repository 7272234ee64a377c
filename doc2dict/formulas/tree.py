"""The tree of a formula. A formula, and each part of one, is a list of nodes."""

from __future__ import annotations

import re

import cython

from doc2dict.formulas.symbols import ACCENTS, FUNCTIONS, OVERLINE, UNDERLINE, in_alphabet

DEEPEST = 40  # levels; a reader gives what lies below as its symbols alone
_TOKEN = re.compile(r"[^\W\d_]+|[^\s\u2061-\u2064\u200b]\u0338?")


@cython.no_gc
@cython.cclass
class Node:
    """One of these kinds, with this `text` and these `parts`:

    symbol    a character; Unicode gives a letter's alphabet, as in ℝ
    name      upright letters, such as "sin"
    text      words; or spaces alone, for a wide gap
    scripts   parts: base, subscript, superscript
    limits    parts: base, what is under it, what is over it
    fraction  parts: numerator, denominator
    binomial  parts: upper, lower
    root      parts: radicand, index
    accent    a combining mark; parts: base
    fenced    two brackets, with "." for a missing one; parts: content
    table     "matrix", "aligned" or "gathered"; parts: rows, each a list of groups
    group     parts: content
    """

    def __init__(self, kind: str, text: str, parts: list[list[Node]]) -> None:
        self.kind = kind
        self.text = text
        self.parts = parts


def is_plain(node: Node) -> cython.bint:
    """Tell a symbol that every writer writes as it is, as most are."""
    sign: cython.Py_UCS4 = node.text[0] if len(node.text) == 1 and node.kind == "symbol" else " "
    return sign <= "z" and (sign.isalnum() or sign in "()+")


def tokens(text: str, upright: bool = False, alphabet: str = "") -> list[Node]:
    """Return the nodes for typed text, such as "2x+sin"."""
    nodes: list[Node] = []
    for token in _TOKEN.findall(text):
        if token in FUNCTIONS or (upright and token.isascii() and token.isalpha() and not alphabet):
            nodes.append(Node("name", token, []))
        else:
            letters = token if token.isalpha() else [token]
            nodes += [
                Node("symbol", in_alphabet(c, alphabet) if alphabet else c, []) for c in letters
            ]
    return nodes


def table(kind: str, rows: list[list[list[Node]]]) -> Node:
    return Node("table", kind, [[Node("group", "", [cell]) for cell in row] for row in rows])


def fenced(left: str, content: list[Node], right: str) -> Node:
    if left + right == "()" and len(content) == 1 and content[0].kind == "binomial":
        return content[0]  # it has brackets of its own
    return Node("fenced", (left[:1] or ".") + (right[:1] or "."), [content])


def stacked(base: list[Node], under: list[Node], over: list[Node]) -> Node:
    """Return a base with its limits, or with an accent if that is all that stands by it."""
    mark = (under + over)[0].text if len(under + over) == 1 else ""
    if mark in ("_", "―", "‾", "¯") and (under or len(base) > 1):
        return Node("accent", UNDERLINE if under else OVERLINE, [base])
    if mark in ACCENTS or (over and mark == "→"):
        return Node("accent", ACCENTS.get(mark, "\u20d7"), [base])
    return Node("limits", "", [base, under, over])

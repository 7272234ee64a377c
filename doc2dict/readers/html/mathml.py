"""Write MathML on one row, as people type it: 2^3+1/2, x_i and √(a+b)."""

from __future__ import annotations

import re
from itertools import pairwise

from selectolax.lexbor import LexborNode

DEEPEST = 50  # elements: what lies below is given as its symbols alone
# The signs that stand between an element's children.
BETWEEN = {
    "mfrac": "/",
    "msup": "^",
    "msub": "_",
    "msubsup": "_^",
    "mover": "^",
    "munder": "_",
    "munderover": "_^",
}
SEPARATORS = {"mtable": "; ", "mtr": " ", "mlabeledtr": " ", "mfenced": ", ", "mmultiscripts": " "}
UNSEEN = ("annotation", "annotation-xml", "mphantom", "script", "style")
INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
# A number, a name or a sign, or else one pair of brackets: it needs no brackets of ours.
ATOM = re.compile(r"[\d.,]*|[^\W\d_]+|.|\([^()]*\)")
OPEN_ENDED = re.compile(r"[\^_/√][^\W_]+\Z")
LONGEST_ATOM = 20  # characters


def linear(node: LexborNode, depth: int = 0) -> str:
    name = (node.tag or "").rpartition(":")[2]
    if name in UNSEEN:
        return ""
    children = [
        child
        for child in node.iter(include_text=True)
        if child.is_element_node or (child.text_content or "").strip()
    ]
    if not children or depth > DEEPEST or name in ("mtext", "ms"):
        text = node.text(separator=" ").translate(INVISIBLE_OPERATORS)
        return " " if name == "mspace" else text if name in ("mtext", "ms") else text.strip()
    parts = [linear(child, depth + 1) for child in children]
    if len(parts) == len(BETWEEN.get(name, "")) + 1 > 1:
        signs = ["", *BETWEEN[name]]
        return "".join(sign + _grouped(part) for sign, part in zip(signs, parts, strict=True))
    if name == "mroot" and len(parts) == 2:
        return f"{_grouped(parts[0])}^(1/{_grouped(parts[1])})"
    if name == "msqrt":
        return "√" + _grouped(_in_a_row(parts))
    text = SEPARATORS[name].join(parts) if name in SEPARATORS else _in_a_row(parts)
    return f"({text})" if name == "mfenced" else text


def _grouped(text: str) -> str:
    return text if ATOM.fullmatch(text) else f"({text})"


def _in_a_row(parts: list[str]) -> str:
    """Join terms. "2" and "1/2" must not read as 21/2, nor "x^2" and "y" as x^2y."""
    row = []
    for before, part in pairwise(["", *filter(None, parts)]):
        if part[0].isalnum() and before[-1:].isalnum():
            is_word = before[-2:].isalpha() and len(before) > 1
            if part[0].isdigit() or is_word or OPEN_ENDED.search(before[-LONGEST_ATOM:]):
                row.append(" ")
        row.append(part)
    return "".join(row)

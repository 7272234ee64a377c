"""Write a formula as a line of text that keeps its meaning: (a+b)/c, x₁², √(1−t)."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

import cython

from doc2dict.formulas import symbols
from doc2dict.formulas.symbols import LARGE
from doc2dict.formulas.tree import Node, is_plain

_RAISED = dict(zip("0123456789+-−=()nioT∘◦", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱᵒᵀ°°", strict=True))
_RAISED |= {mark: mark for mark in "′″‴'*∗†‡"}
_LOWERED = dict(
    zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_SMALL = "".join([*_RAISED.values(), *_LOWERED.values()])
# A number, one sign or one pair of brackets, with any small scripts: it needs no brackets of ours.
_UNIT = re.compile(rf"(?:[\d.]*|√?.[\u0300-\u036f\u20d7]?|\([^()]*\))[{re.escape(_SMALL)}]*")
_KEPT_ALPHABETS = ("mathbb", "mathcal", "mathfrak")  # ℝ is not R, but 𝑥 should be found as x


def to_text(nodes: list[Node], spaced: cython.bint = True) -> str:
    """`spaced` puts spaces around relations and after commas. Scripts do without."""
    if len(nodes) == 1 and is_plain(nodes[0]):
        return nodes[0].text
    pieces: list[str] = []
    last: cython.Py_UCS4 = " "
    open_ended: cython.bint = False  # as "x^a", "1/2" and "sin" are: "y" must not be added to them
    for node in nodes:
        piece: str = node.text if is_plain(node) else _structure(node)
        piece = piece if spaced or node.kind == "text" else piece.strip()
        if not piece:
            continue
        first: cython.Py_UCS4 = piece[0]
        apart: cython.bint = node.kind == "fraction" or _is_named(node)
        runs_on: cython.bint = open_ended and (first.isalnum() or first in "√∑∏∫∂∇")
        if runs_on or (apart and (last.isalnum() or last == ")")):
            pieces.append(" ")
        elif first.isdigit() and len(pieces) > 1 and pieces[-1] == ", " and pieces[-2].isdigit():
            pieces[-1] = ","  # it may be one number
        pieces.append(piece)
        last = piece[-1]
        has_script: cython.bint = bool(node.parts) and ("^" in piece or "_" in piece)
        open_ended = apart or node.kind == "root" or has_script
    return "".join(pieces).replace("  ", " ").strip()


@lru_cache(maxsize=4096)
def _symbol(text: str) -> str:
    if text == "," or text[:1] in symbols.RELATIONS:
        return ", " if text == "," else f" {unicodedata.normalize('NFC', text)} "
    letter, alphabet = symbols.alphabet_of(text) if len(text) == 1 else (text, "")
    return text if alphabet in _KEPT_ALPHABETS else letter


@cython.cfunc
def _is_named(node: Node) -> cython.bint:
    if node.parts and node.kind in ("scripts", "limits") and node.parts[0]:
        node = node.parts[0][0]
    return node.kind == "name" if len(node.text) > 1 else node.text in LARGE


@cython.cfunc
def _structure(node: Node) -> str:
    kind: str = node.kind
    if kind == "symbol":
        return _symbol(node.text)
    if not node.parts:
        return re.sub(r"\s+", " ", node.text) if kind == "text" else node.text
    if kind == "table":
        between = ", " if node.text == "matrix" else " "
        rows = [[to_text([cell]).rstrip(",") for cell in row] for row in node.parts]
        return "; ".join([between.join([cell for cell in row if cell]) for row in rows])
    first: str = to_text(node.parts[0])
    if kind == "scripts" or kind == "limits":
        is_stacked: cython.bint = kind == "limits" and not _is_named(node)
        is_compound: cython.bint = is_stacked or len(node.parts[0]) > 1
        base: str = _unit(first) if is_compound or "/" in first[1:-1] else first
        base += _script(node.parts[1], "_", _LOWERED) + _script(node.parts[2], "^", _RAISED)
        return f" {base} " if first in symbols.RELATIONS else base
    if kind == "fenced":
        return node.text[0].strip(".") + first + node.text[1].strip(".")
    if kind == "accent" and node.text not in "⏞⏟":
        if len(node.parts[0]) == 1 and first:
            return unicodedata.normalize("NFC", first[0] + node.text) + first[1:]
        return f"{symbols.ACCENT_COMMANDS[node.text][0]}({first})"
    if len(node.parts) == 1:
        return first
    second: str = to_text(node.parts[1])
    if kind == "root":
        return f"{_unit(first)}^(1/{_unit(second)})" if second else "√" + _unit(first)
    return f"{_unit(first)}/{_unit(second)}" if kind == "fraction" else f"binom({first}, {second})"


@cython.cfunc
def _script(nodes: list[Node], sign: str, small: dict[str, str]) -> str:
    if not nodes:
        return ""
    text: str = to_text(nodes, False)
    # A word stays in ordinary letters, so that a search finds it.
    is_word: cython.bint = len(text) > 2 and text.isalpha()
    written: str = "".join([small.get(letter, "") for letter in text])
    if not is_word and len(written) == len(text):
        return written
    return sign + (text if text.isalnum() else _unit(text))


@cython.cfunc
def _unit(text: str) -> str:
    return text if len(text) == 1 or _UNIT.fullmatch(text) else f"({text})"

"""Write a formula as LaTeX. Every command comes from our tables, and none from the document."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

import cython

from doc2dict.formulas import symbols
from doc2dict.formulas.tree import Node, is_plain

_MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "‖‖": "Vmatrix"}
_MATRICES["{."] = "cases"
_GROWING = frozenset("()[]{}⟨⟩〈〉⌊⌋⌈⌉|‖./")  # what \left and \right accept
_WITH_LIMITS = symbols.LARGE | (symbols.LIMITS & symbols.BUILT_IN) | {"⏞", "⏟"}
_BARS = str.maketrans("∣∥", "|‖")
# Renderers disagree on escapes within \text, so these signs are written between two of them.
_NOT_IN_TEXT = re.compile(r"([\\{}$%&#_^~`<>*])")


def to_latex(nodes: list[Node]) -> str:
    if not nodes or (len(nodes) == 1 and is_plain(nodes[0])):
        return nodes[0].text if nodes else ""
    pieces: list[str] = []
    after_command: cython.bint = False
    for node in nodes:
        piece: str = node.text if is_plain(node) else _structure(node)
        if not piece:
            continue
        first: cython.Py_UCS4 = piece[0]
        last: cython.Py_UCS4 = piece[-1]
        if after_command and first.isalnum():
            pieces.append(" ")
        pieces.append(piece)
        after_command = len(piece) > 1 and last.isalpha()
    return _trimmed("".join(pieces).replace("  ", " "))


@cython.cfunc
def _trimmed(latex: str) -> str:
    """A last space loses its backslash too, which would make a command of the next letters."""
    return latex.lstrip().rstrip("\\ ")


@lru_cache(maxsize=4096)
def _symbol(text: str) -> str:
    if text == " ":
        return "\\ "
    text = text if len(text) == 1 else unicodedata.normalize("NFC", text)
    if text not in symbols.COMMANDS:
        parts = unicodedata.normalize("NFD", text)
        if parts[1:] == symbols.NEGATION:
            return " \\not " + _trimmed(_symbol(parts[0])) + " "
        if parts[1:] in symbols.ACCENT_COMMANDS:
            return f"\\{symbols.ACCENT_COMMANDS[parts[1:]][0]}{{{_symbol(parts[0])}}}"
        if len(text) != 1:
            return to_latex([Node("symbol", letter, []) for letter in text])
    letter, alphabet = symbols.alphabet_of(text)
    written = symbols.COMMANDS.get(letter, letter if letter.isprintable() else "")
    if alphabet:
        return f"\\{'boldsymbol' if written[0] == chr(92) else alphabet}{{{written}}}"
    return f" {written} " if text in symbols.RELATIONS else written


@cython.cfunc
def _structure(node: Node) -> str:
    kind: str = node.kind
    text: str = node.text
    if kind == "symbol":
        return _symbol(text)
    if kind == "scripts" or kind == "limits":
        return _scripts(node)
    if kind == "name" and text in symbols.BUILT_IN:
        return "\\" + text
    if kind == "name" and text.isalpha():
        return ("\\operatorname{" if text in symbols.FUNCTIONS else "\\mathrm{") + text + "}"
    if kind == "name" or kind == "text":
        return _words(text) if text.strip() else "\\quad "
    if kind == "fenced":
        return _fenced(node)
    if kind == "table":
        return _table(node, text)
    first: str = to_latex(node.parts[0])
    if kind == "accent":
        return f"\\{symbols.ACCENT_COMMANDS[text][len(node.parts[0]) > 1]}{{{first}}}"
    if kind == "group":
        return first
    second: str = to_latex(node.parts[1])
    if kind == "root":
        index: str = f"{{{second}}}" if "]" in second else second
        return f"\\sqrt[{index}]{{{first}}}" if index else f"\\sqrt{{{first}}}"
    return f"\\{'frac' if kind == 'fraction' else 'binom'}{{{first}}}{{{second}}}"


def tagged(latex: str, number: str) -> str:
    """Add an equation's number, such as "(2)"."""
    if not number or "\\tag" in latex:
        return latex
    return latex + " \\tag{" + re.sub(r"[^A-Za-z0-9.'*-]", "", number.replace("′", "'")) + "}"


def _words(text: str) -> str:
    pieces = _NOT_IN_TEXT.split(re.sub(r"\s+", " ", text))
    pieces[::2] = [f"\\text{{{piece}}}" if piece else "" for piece in pieces[::2]]
    pieces[1::2] = [f"{{{_symbol(sign)}}}" for sign in pieces[1::2]]
    return "".join(pieces)


@cython.cfunc
def _scripts(node: Node) -> str:
    base: str = to_latex(node.parts[0])
    below: str = to_latex(node.parts[1]).replace(" = ", "=")
    above: str = to_latex(node.parts[2])
    only: Node | None = node.parts[0][0] if len(node.parts[0]) == 1 else None
    if only is None or only.kind in ("scripts", "limits", "group") or base.endswith(("'", "circ}")):
        base = "{" + base + "}"
    if node.kind == "limits" and (only is None or only.text not in _WITH_LIMITS):
        base = f"\\underset{{{below}}}{{{base}}}" if below else base
        base = f"\\overset{{{above}}}{{{base}}}" if above else base
        below = above = ""
    power: str = above.lstrip("'")  # primes raise themselves
    base += ("_{" + below + "}" if below else "") + above[: len(above) - len(power)]
    base += "^{" + power + "}" if power else ""
    return f" {base} " if only is not None and only.text in symbols.RELATIONS else base


@cython.cfunc
def _fenced(node: Node) -> str:
    content: list[Node] = node.parts[0]
    pair: str = node.text.translate(_BARS)
    if len(content) == 1 and content[0].kind == "table" and pair in _MATRICES:
        return _table(content[0], _MATRICES[pair])
    left, right = Node("symbol", pair[0], []), Node("symbol", pair[1], [])
    # Brackets around symbols alone need not grow.
    is_low: cython.bint = "." not in pair and not any(inner.parts for inner in content)
    if is_low or not _GROWING.issuperset(pair):
        return to_latex([left] * (pair[0] != ".") + content + [right] * (pair[1] != "."))
    return f"\\left{to_latex([left, *content])}\\right{_symbol(pair[1])}"


@cython.cfunc
def _table(node: Node, name: str) -> str:
    rows = [" & ".join([to_latex([cell]) for cell in row]) for row in node.parts]
    # A bracket at the start of a row would be read as an option of what comes before it.
    body = " \\\\ ".join(["{}" + row if row.startswith("[") else row for row in rows])
    if name == "substack":
        return f"\\substack{{{body}}}"
    return f"\\begin{{{name}}} {body} \\end{{{name}}}"

"""Write an equation on one line, so that a fraction or a power keeps its meaning."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from doc2dict.readers.word.package import W

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
# The sign that goes before an argument.
SIGNS = {M + "sup": "^", M + "sub": "_", M + "lim": "_", M + "den": "/", M + "num": ""}


def equation_text(node: Element) -> str:
    tag = node.tag
    if tag == M + "t":
        return node.text or ""
    parts = [equation_text(child) for child in node if child.tag != W + "del"]
    text = "".join(parts)
    if tag == M + "d":
        inner = _sign(node, "sepChr", "|").join(filter(None, parts))
        return _sign(node, "begChr", "(") + inner + _sign(node, "endChr", ")")
    if tag == M + "rad":
        *degree, radicand = parts or [""]
        return f"({radicand})^(1/{''.join(degree)})" if any(degree) else f"√({radicand})"
    if tag == M + "nary":
        return f"{_sign(node, 'chr', '∫')}{''.join(parts[:-1])} {''.join(parts[-1:])}"
    if tag == M + "f":
        return f" {text} "
    if tag in (M + "func", M + "mr", M + "m", M + "eqArr"):
        return " ".join(filter(None, parts))
    if tag in SIGNS and text:
        return SIGNS[tag] + (text if text.isalnum() else f"({text})")
    return text


def _sign(node: Element, name: str, default: str) -> str:
    sign = node.find(f"{node.tag}Pr/{M}{name}")
    return default if sign is None else sign.get(M + "val", default)

"""Write an equation on one line, so that a fraction or a power keeps its meaning."""

from __future__ import annotations

from doc2dict.readers.ooxml.tree import Element

# The sign that goes before an argument.
SIGNS = {"m:sup": "^", "m:sub": "_", "m:lim": "_", "m:den": "/", "m:num": ""}


def equation_text(node: Element) -> str:
    tag = node.tag
    if tag == "m:t":
        return node.read_text()
    parts = [equation_text(child) for child in node if child.tag != "w:del"]
    text = "".join(parts)
    if tag == "m:d":
        inner = _sign(node, "sepChr", "|").join(filter(None, parts))
        return _sign(node, "begChr", "(") + inner + _sign(node, "endChr", ")")
    if tag == "m:rad":
        *degree, radicand = parts or [""]
        return f"({radicand})^(1/{''.join(degree)})" if any(degree) else f"√({radicand})"
    if tag == "m:nary":
        return f"{_sign(node, 'chr', '∫')}{''.join(parts[:-1])} {''.join(parts[-1:])}"
    if tag == "m:f":
        return f" {text} "
    if tag in ("m:func", "m:mr", "m:m", "m:eqArr"):
        return " ".join(filter(None, parts))
    if tag in SIGNS and text:
        return SIGNS[tag] + (text if text.isalnum() else f"({text})")
    return text


def _sign(node: Element, name: str, default: str) -> str:
    sign = node.at(f"{node.tag}Pr/m:{name}")
    return default if sign is None else sign.get("m:val", default)

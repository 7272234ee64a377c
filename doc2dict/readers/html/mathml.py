"""Read a web page's formulas: MathML, and pictures whose `alt` is TeX."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from doc2dict.formulas.runs import formula_run
from doc2dict.formulas.symbols import CLOSING, OPENING
from doc2dict.formulas.tree import DEEPEST, Node, fenced, stacked, table, tokens
from doc2dict.model.runs import Run, Style

UNSEEN = ("annotation", "annotation-xml", "mphantom", "script", "style")
# Which of a base's lower and upper scripts each element has, after the base.
SCRIPTS = {"msub": "_", "msup": "^", "msubsup": "_^"}
SCRIPTS |= {"munder": "_", "mover": "^", "munderover": "_^"}
WIDE_SPACES = ("1em", "2em", "1.0em", "2.0em", "1.00em")


def read_math(math: LexborNode, style: Style) -> Run | None:
    tex = math.css_first('annotation[encoding="application/x-tex"]')
    source = tex.text() if tex is not None else math.attrs.get("alttext") or ""
    return formula_run(_read(math, 0), style, math.attrs.get("display") == "block", "", source)


def read_picture(picture: LexborNode, alt: str, classes: str, style: Style) -> Run | None:
    """MediaWiki puts the same formula as hidden MathML just before its picture."""
    before = picture.prev
    math = before.css_first("math") if before is not None and before.is_element_node else None
    nodes = _read(math, 0) if math is not None and "mwe-math" in classes else []
    return formula_run(nodes, style, "display" in classes, "", alt)


def _name(element: LexborNode) -> str:
    return (element.tag or "").rpartition(":")[2]


def _read(element: LexborNode, depth: int) -> list[Node]:
    name = _name(element)
    if name in UNSEEN:
        return []
    if name in ("mtext", "ms"):
        return [Node("text", element.text(), [])] if element.text().strip() else []
    if name == "mspace":
        return [Node("text", " ", [])] if element.attrs.get("width") in WIDE_SPACES else []
    children = [child for child in element.iter() if child.is_element_node]
    if not children or depth > DEEPEST:
        text = element.text(separator=" ").strip()
        variant = (element.attrs.get("mathvariant") or "").upper().replace("BOLD-", "BOLD ")
        upright = variant == "NORMAL" or (len(text) > 1 and not variant)
        return tokens(text, upright, "" if variant in ("NORMAL", "ITALIC") else variant)
    if name == "mtable":
        rows = [[_read(cell, depth + 2) for cell in row.iter()] for row in children]
        aligned = (element.attrs.get("columnalign") or "").startswith("right left")
        return [table("aligned" if aligned else "matrix", rows)]
    return _combine(element, name, [_read(child, depth + 1) for child in children])


def _combine(element: LexborNode, name: str, parts: list[list[Node]]) -> list[Node]:
    attributes = element.attributes
    if name in SCRIPTS and len(parts) == len(SCRIPTS[name]) + 1:
        below, above = (parts[1] if "_" in SCRIPTS[name] else []), parts[-1]
        scripts = [parts[0], below, above if "^" in SCRIPTS[name] else []]
        return [Node("scripts", "", scripts) if name.startswith("ms") else stacked(*scripts)]
    if name == "mfrac" and len(parts) == 2:
        has_bar = (attributes.get("linethickness") or "1").strip("0.emptx")
        return [Node("fraction" if has_bar else "binomial", "", parts)]
    if name == "mroot" and len(parts) == 2:
        return [Node("root", "", parts)]
    if name == "mmultiscripts" and len(parts) in (3, 4, 6):  # <mprescripts/> is an empty part
        before = [Node("scripts", "", [[], *parts[-2:]])] if len(parts) > 3 else []
        return before + (parts[0] if len(parts) == 4 else [Node("scripts", "", parts[:3])])
    if name == "mfenced":
        comma = tokens((attributes.get("separators", ",") or "")[:1])
        inner = [node for part in parts for node in comma + part][len(comma) :]
        left, right = attributes.get("open", "("), attributes.get("close", ")")
        return [fenced(left or "", inner, right or "")]
    row = [node for part in parts for node in part]
    return [Node("root", "", [row, []])] if name == "msqrt" else _with_fences(row)


def _with_fences(row: list[Node]) -> list[Node]:
    """MathML has no element for brackets that grow. They are the ends of a row."""
    if len(row) == 2 and row[0].text == "{" and row[1].kind == "table":
        return [fenced("{", row[1:], "")]
    signs = [node.text for node in row if node.text in OPENING or node.text in CLOSING]
    if len(row) > 2 and row[0].kind == row[-1].kind == "symbol":
        left, right = row[0].text, row[-1].text
        paired = left in OPENING and right in CLOSING and len(signs) == 2
        if paired or (len(row) == 3 and left == right and left in "|∣‖∥"):
            return [fenced(left, row[1:-1], right)]
    return row

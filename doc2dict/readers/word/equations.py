"""Read Word's equations, which are in Office Math Markup."""

from __future__ import annotations

import re

from doc2dict.formulas.runs import formula_run
from doc2dict.formulas.symbols import ACCENTS, OVERLINE, UNDERLINE
from doc2dict.formulas.tree import DEEPEST, Node, fenced, stacked, table, tokens
from doc2dict.model.runs import Run, Style
from doc2dict.readers.ooxml.package import REMOVED
from doc2dict.readers.ooxml.tree import Element

NUMBER = re.compile(r"#\(?([\w.-]{1,12})\)?")  # Word sets what follows "#" at the margin
BOLD_LOOKS = {"b": "BOLD", "bi": "BOLD ITALIC"}
OFF = ("0", "off", "false")
# The innermost instruction of an EQ field, such as "\f(1,4)", and a switch that only sets its font.
INSTRUCTION = re.compile(r"\\([a-z])(?: ?\\[a-z]{2} ?-?\d*)* ?\(([^()]*)\)", re.IGNORECASE)
SETTING = re.compile(r'\\\* ?(?:"[^"]*"|\w+)')


def read_eq_field(code: str) -> str:
    """Give the text of an EQ field, with which old versions of Word set fractions and ruby."""
    text = SETTING.sub("", code)
    for _ in range(DEEPEST):
        text = INSTRUCTION.sub(_written, text)
    return text.replace("⁽", "(").replace("⁾", ")").strip()


def _written(instruction: re.Match[str]) -> str:
    """Brackets are written raised until the end, so that they close no outer instruction."""
    kind, parts = instruction[1].lower(), [own.strip() for own in re.split("[,;]", instruction[2])]
    whole = [own if own.isalnum() else f"⁽{own}⁾" for own in parts]
    if kind == "o":  # one over another: a word under its reading, or a figure in a circle
        return parts[-1]
    if kind == "b":
        return f"⁽{instruction[2]}⁾"
    return "/".join(whole) if kind == "f" else f"√{whole[-1]}" if kind == "r" else " ".join(parts)


def read_equation(equation: Element, style: Style, display: bool) -> Run | None:
    nodes, number = _read(equation, 0), ""
    signs = [node.text for node in nodes]
    if display and "#" in signs:
        at = signs.index("#")
        label = formula_run(nodes[at:], style, False)
        if label and (match := NUMBER.fullmatch(label.text)):
            nodes, number = nodes[:at], f"({match[1]})"
    return formula_run(nodes, style, display, number)


def _read(element: Element, depth: int) -> list[Node]:
    tag = element.tag
    is_phantom = tag == "m:phant" and _option(element, "show", "1") in OFF  # it only takes up room
    if tag in REMOVED or tag.endswith("Pr") or is_phantom:
        return []
    if tag == "m:r" or tag == "w:r":
        return _run(element)
    if depth > DEEPEST:
        return tokens("…")
    if tag == "m:m":
        rows = [row.findall("m:e") for row in element.findall("m:mr")]
        return [table("matrix", [[_read(cell, depth + 2) for cell in row] for row in rows])]
    children = [(child.tag, _read(child, depth + 1)) for child in element]
    arguments = [nodes for name, nodes in children if name == "m:e"]
    if tag == "m:eqArr":
        return arguments[0] if len(arguments) == 1 else [_equations(arguments)]
    if tag == "m:d":
        between = tokens(_option(element, "sepChr", "|"))
        inner = [node for part in arguments for node in between + part][len(between) :]
        return [fenced(_option(element, "begChr", "("), inner, _option(element, "endChr", ")"))]
    return _structure(element, dict(children)) or [node for _, part in children for node in part]


def _structure(element: Element, parts: dict[str, list[Node]]) -> list[Node]:
    """Return nothing for an element that only holds its children, as a function does."""
    tag = element.tag
    base, below, above, limit = (parts.get("m:" + name, []) for name in ("e", "sub", "sup", "lim"))
    if tag == "m:f":
        kind = "binomial" if _option(element, "type", "bar") == "noBar" else "fraction"
        return [Node(kind, "", [parts.get("m:num", []), parts.get("m:den", [])])]
    if tag == "m:rad":
        return [Node("root", "", [base, parts.get("m:deg", [])])]
    if tag in ("m:sSub", "m:sSup", "m:sSubSup"):
        return [Node("scripts", "", [base, below, above])]
    if tag == "m:sPre":
        return [Node("scripts", "", [[], below, above]), *base]
    if tag == "m:nary":
        return [Node("scripts", "", [tokens(_option(element, "chr", "∫")), below, above]), *base]
    is_over = tag == "m:limUpp" or _option(element, "pos", "") == "top"
    if tag == "m:bar":
        return [Node("accent", OVERLINE if is_over else UNDERLINE, [base])]
    if tag == "m:acc":
        mark = _option(element, "chr", "\u0302")
        if mark in ACCENTS:
            return [Node("accent", ACCENTS[mark], [base])]
        return [stacked(base, [], tokens(mark))]
    if tag == "m:groupChr":
        limit = tokens(_option(element, "chr", "⏟"))
    if tag in ("m:groupChr", "m:limLow", "m:limUpp"):
        return [stacked(base, [], limit) if is_over else stacked(base, limit, [])]
    return []


def _run(run: Element) -> list[Node]:
    text = "".join([part.read_text() for part in run if part.tag in ("m:t", "w:t")])
    if run.tag == "w:r" or _option(run, "nor", "0", "1") not in OFF:
        return [Node("text", text, [])]
    look, script = _option(run, "sty", "i"), _option(run, "scr", "roman")
    alphabet = BOLD_LOOKS.get(look, "") if script == "roman" else script.upper()
    if look == "p" and " " in text.strip() and text.replace(" ", "").isalpha():
        return [Node("text", text, [])]
    return tokens(text, look == "p", alphabet)


def _equations(rows: list[list[Node]]) -> Node:
    """An ampersand in a row marks where it is aligned."""
    cells: list[list[list[Node]]] = []
    for row in rows:
        cells.append([[]])
        for node in row:
            if node.kind == "symbol" and node.text == "&":
                cells[-1].append([])
            else:
                cells[-1][-1].append(node)
    return table("aligned" if any(len(row) > 1 for row in cells) else "gathered", cells)


def _option(element: Element, name: str, default: str, bare: str | None = None) -> str:
    """`bare` is the value of an option that is there with none, if that is not the default."""
    option = element.at(f"{element.tag}Pr/m:{name}")
    return default if option is None else option.get("m:val", bare or default)

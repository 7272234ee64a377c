"""Work out how a paragraph and its runs look, from styles and direct formatting."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from doc2dict.lexicon.fonts import MONOSPACED
from doc2dict.model.runs import Style
from doc2dict.readers.ooxml.package import TRUE, integer, points
from doc2dict.readers.ooxml.tree import Element, is_on, value

Properties = dict[str, Any]  # under the names that the file gives them

DEFAULT_SIZE = 10.0  # points, where a file states none
SCRIPT_SHIFT = 0.17  # of the size of the text
BODY_LEVEL = 9  # the outline level that means "no heading"
MOST_ANCESTORS = 32  # of a style
HEADING_NAME = re.compile(r"heading ?([1-9])")
COLOR = re.compile(r"[0-9a-fA-F]{6}")
# Where both a paragraph's style and a run's style set one of these, they cancel out.
TOGGLES = ("b", "i", "caps", "smallCaps", "strike", "vanish")
ALIGNMENTS = {"center": "center", "right": "right", "end": "right"}
SCRIPTS = {"superscript": 1, "subscript": -1}
# What Word's own styles are for. Files have these names in English, whatever their language.
HINTS = {
    "title": "title",
    "caption": "caption",
    **dict.fromkeys(("code", "html preformatted", "preformatted text", "source code"), "code"),
}


def _attributes(*names: str) -> Callable[[Element], Properties]:
    return lambda node: {name: text for name in names if (text := node.get("w:" + name))}


def _indents(node: Element) -> Properties:
    found: Properties = {}
    if left := node.get("w:left") or node.get("w:start"):
        found["left"] = points(left)
    if hanging := node.get("w:hanging"):
        found["first"] = -points(hanging)
    elif first := node.get("w:firstLine"):
        found["first"] = points(first)
    return found


def _numbering(node: Element) -> Properties:
    return {name: text for name in ("numId", "ilvl") if (text := value(node, "w:" + name))}


SWITCHES = {"w:" + name: name for name in (*TOGGLES, "u", "dstrike", "pageBreakBefore")}
_VALUED = ("sz", "color", "vertAlign", "rStyle", "pStyle", "jc", "outlineLvl", "position")
VALUES = {"w:" + name: name for name in _VALUED}
COMPOUNDS = {
    "w:rFonts": _attributes("ascii", "asciiTheme"),
    "w:spacing": _attributes("before", "after"),
    "w:ind": _indents,
    "w:numPr": _numbering,
}
USED = {*VALUES, *SWITCHES, *COMPOUNDS}
MOST_KNOWN = 4096
LONGEST_KNOWN = 500  # bytes
_known: dict[bytes, Properties] = {}  # single properties, by their markup


def read_properties(parent: Element | None) -> Properties:
    """Read what is of use in a <w:pPr> or a <w:rPr>."""
    found: Properties = {}
    node = None if parent is None else parent.first()
    while node is not None:
        if node.tag in USED:
            markup = node.markup()
            own = _known.get(markup)
            if own is None:
                own = _read_property(node)
                if len(_known) < MOST_KNOWN and len(markup) < LONGEST_KNOWN:
                    _known[markup] = own
            found |= own
        node = node.next()
    if "ascii" in found:
        found.setdefault("asciiTheme", "")  # it overrides the font of the theme, too
    return found


def _read_property(node: Element) -> Properties:
    if node.tag in VALUES:
        return {VALUES[node.tag]: node.get("w:val")}
    return {SWITCHES[node.tag]: is_on(node)} if node.tag in SWITCHES else COMPOUNDS[node.tag](node)


class ParagraphStyle(NamedTuple):
    id: str
    hint: str
    paragraph: Properties
    run: Properties
    looks: dict[bytes, Style | None]  # of its runs, by the markup of their properties


class Styles:
    """A file's styles. Each is resolved when it is first used, as most never are."""

    def __init__(self, root: Element) -> None:
        self.nodes = {node.get("w:styleId"): node for node in root if node.tag == "w:style"}
        marked = root.findall("w:style[@w:default and @w:type='paragraph']")
        defaults = [node.get("w:styleId") for node in marked if node.get("w:default") in TRUE]
        self.default = defaults[-1] if defaults else ""
        self.base_run = read_properties(root.at("w:docDefaults/w:rPrDefault/w:rPr"))
        self.base_paragraph = read_properties(root.at("w:docDefaults/w:pPrDefault/w:pPr"))
        self.paragraphs: dict[tuple[str, bool], ParagraphStyle] = {}
        self.runs: dict[object, Style | None] = {}
        self.looks: dict[object, Style] = {}
        self.unshifted: dict[Style, Style] = {}  # for text that is moved up or down

    def lineage(self, id: str) -> list[Element]:
        """Return a style's ancestors, and last the style itself."""
        chain: list[Element] = []
        while (node := self.nodes.get(id)) is not None and len(chain) < MOST_ANCESTORS:
            chain.insert(0, node)
            id = value(node, "w:basedOn")
        return chain

    def paragraph(self, id: str, hidden: bool = False) -> ParagraphStyle:
        """Return a paragraph style. `hidden` is for one in a cell that its table's style hides."""
        if (id, hidden) not in self.paragraphs:
            own = id or self.default
            paragraph, hint = dict(self.base_paragraph), ""
            chain = self.lineage(own) or self.lineage(self.default)
            run = self._run_properties(chain)
            if hidden:
                run["vanish"] = True
            for node in chain:
                name = value(node, "w:name").lower()
                hint = HINTS.get(name, "")
                if heading := HEADING_NAME.fullmatch(name):
                    paragraph["outlineLvl"] = str(int(heading[1]) - 1)
                paragraph |= read_properties(node.find("w:pPr"))
            # A file may use one of Word's own styles without defining it.
            if own not in self.nodes and (heading := HEADING_NAME.fullmatch(own.lower())):
                paragraph["outlineLvl"] = str(int(heading[1]) - 1)
            self.paragraphs[id, hidden] = ParagraphStyle(own, hint, paragraph, run, {})
        return self.paragraphs[id, hidden]

    def run(self, paragraph: ParagraphStyle, direct: Properties) -> Style | None:
        """Return a run's style, or None if the run is hidden."""
        key = paragraph.id, paragraph.run.get("vanish"), *direct.items()
        if key not in self.runs:
            named = self._run_properties(self.lineage(direct.get("rStyle", "")))
            for name in TOGGLES:
                if name in named:
                    named[name] ^= paragraph.run.get(name, False)
            found = self.base_run | paragraph.run | named | direct
            self.runs[key] = None if found.get("vanish") else self._shifted(found)
        return self.runs[key]

    def raised(self, style: Style) -> Style:
        """Return the style of a note's mark, in text of this style."""
        if style.script > 0:
            return style
        return self._look({"sz": f"{style.size}pt", "vertAlign": "superscript"})

    def _run_properties(self, chain: list[Element]) -> Properties:
        found: Properties = {}
        for node in chain:
            found |= read_properties(node.find("w:rPr"))
        return found

    def _shifted(self, found: Properties) -> Style:
        """Text that is moved far enough up or down reads as a superscript or subscript."""
        style, shift = self._look(found), points(found.get("position"), 2)
        if style.script or abs(shift) < SCRIPT_SHIFT * style.size:
            return style
        script = "superscript" if shift > 0 else "subscript"
        shifted = self._look(found | {"vertAlign": script}, True)
        self.unshifted[shifted] = style
        return shifted

    def _look(self, found: Properties, is_shifted: bool = False) -> Style:
        font = (found.get("asciiTheme") or found.get("ascii") or "").lower()
        size = points(found.get("sz"), 2)
        look = (
            size if size > 0 else DEFAULT_SIZE,
            found.get("b", False),
            found.get("i", False),
            found.get("u", False),
            found.get("caps", False) or found.get("smallCaps", False),
            MONOSPACED.search(font) is not None,
            SCRIPTS.get(found.get("vertAlign", ""), 0),
            int(found["color"], 16) if COLOR.fullmatch(found.get("color", "")) else 0,
            font,
            found.get("strike", False) or found.get("dstrike", False),
        )
        if (look, is_shifted) not in self.looks:
            self.looks[look, is_shifted] = Style(*look)
        return self.looks[look, is_shifted]


def outline_level(properties: Properties) -> int:
    """Return 1 for an outermost heading, and 0 for a paragraph that is none."""
    level = integer(properties.get("outlineLvl"), BODY_LEVEL)
    return level + 1 if 0 <= level < BODY_LEVEL else 0

"""Read a shape's paragraphs. Their bullets and type, and the shape's place, may be inherited."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from doc2dict.lexicon.fonts import MONOSPACED, spell_symbols
from doc2dict.lexicon.numerals import numeral
from doc2dict.model.lines import Line
from doc2dict.model.runs import Box, Run, Style, fit_runs
from doc2dict.readers.building import add_run, put_before
from doc2dict.readers.ooxml.package import TRUE, FilePart, integer, points
from doc2dict.readers.ooxml.tree import ALTERNATIVES, Element
from doc2dict.readers.word.inline import tidy

Look = dict[str, str]  # a paragraph's or a run's properties, under the names that the file gives

DEFAULT_SIZE = 18.0  # points
INDENT = 18.0  # points, for each level of a list
LEVELS = 9
RUN_ATTRIBUTES = ("sz", "b", "i", "u", "cap", "strike", "baseline")
BULLETS = {"a:buNone": "", "a:buChar": "•", "a:buBlip": "•"}
NUMERALS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
}
PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}
SIGN = re.compile("[\uf020-\uf0ff]")  # of a symbol font


class Inherited(NamedTuple):
    """What a placeholder takes from the layout and the master."""

    box: Box | None
    lists: list[Element]  # of styles by level; a later one overrides an earlier one
    levels: dict[int, Look]  # what they come to, once it is needed


class Layout:
    def __init__(
        self, defaults: Element | None, master: Element | None, own: Element | None
    ) -> None:
        self.defaults, self.master = defaults, master
        self.on_master, self.on_layout = _placeholders(master), _placeholders(own)
        self.known: dict[tuple[str, str], Inherited] = {}

    def inherited(self, kind: str, index: str) -> Inherited:
        if (kind, index) not in self.known:
            general = kind if kind in ("title", "ftr", "dt", "sldNum", "") else "body"
            named = self.on_layout.get(index) or self.on_layout.get(kind)
            shapes = [shape for shape in (self.on_master.get(general), named) if shape]
            styles = self.master.at(f"p:txStyles/p:{general}Style") if self.master else None
            lists = [styles or self.defaults, *[own.at("p:txBody/a:lstStyle") for own in shapes]]
            box = next(filter(None, map(box_of, shapes[::-1])), None)
            self.known[kind, index] = Inherited(box, [own for own in lists if own], {})
        return self.known[kind, index]


class Layouts:
    """A deck's layouts and masters. Each is read once."""

    def __init__(self, deck: Element) -> None:
        self.defaults = deck.find("p:defaultTextStyle")
        self.known = {"": Layout(self.defaults, None, None)}
        self.masters: dict[str, Element] = {}

    def of(self, slide: FilePart | None) -> Layout:
        part = slide.part_of_kind("slideLayout") if slide else None
        if part is not None and part.name not in self.known:
            master = part.part_of_kind("slideMaster")
            if master is not None and master.name not in self.masters:
                self.masters[master.name] = master.root()
            root = self.masters[master.name] if master else None
            self.known[part.name] = Layout(self.defaults, root, part.root())
        return self.known[part.name if part else ""]


def placeholder_of(about: Element) -> tuple[str, str]:
    """Return a placeholder's kind and index, from a shape's first child. Others have neither."""
    own = about.at("p:nvPr/p:ph")
    if own is None:
        return "", ""
    kind = own.get("type", "body")
    return "title" if kind == "ctrTitle" else kind, own.get("idx")


def _placeholders(root: Element | None) -> dict[str, Element]:
    """Return the placeholders of a layout or a master, both by kind and by index."""
    found: dict[str, Element] = {}
    for about in root.findall("p:cSld/p:spTree/p:sp/p:nvSpPr") if root else ():
        for key in filter(None, placeholder_of(about)):
            found.setdefault(key, about.at("..") or about)
    return found


def box_of(shape: Element) -> Box | None:
    frame = shape.at("p:spPr/a:xfrm") or shape.at("p:grpSpPr/a:xfrm") or shape.find("p:xfrm")
    if frame is None or not ((corner := frame.find("a:off")) and (size := frame.find("a:ext"))):
        return None
    left, top = integer(corner.get("x")), integer(corner.get("y"))
    return left, top, left + integer(size.get("cx")), top + integer(size.get("cy"))


class TextReader:
    def __init__(self, part: FilePart, page: int) -> None:
        self.part, self.page = part, page
        self.known: dict[bytes, Look] = {}  # by markup

    def read(self, body: Element | None, inherited: Inherited) -> list[Line]:
        """Return a line for each paragraph, and for each part of one after a line break."""
        lines: list[Line] = []
        counts: dict[int, tuple[object, int]] = {}  # by level: the numbering, and its last number
        for node in body or ():
            if node.tag == "a:lstStyle" and node.first() is not None:
                inherited = Inherited(None, [*inherited.lists, node], {})
            elif node.tag == "a:p":
                own = self._look(node.find("a:pPr"))
                level = min(max(integer(own.get("lvl")), 0), LEVELS - 1)
                look = self._level(inherited, level) | own
                if rows := self._rows(node, look):
                    _place(rows, _label(look, level, counts), _style_of(look), level)
                    lines += rows
        return lines

    def _level(self, inherited: Inherited, level: int) -> Look:
        if level not in inherited.levels:
            look = inherited.levels[level] = {}
            for styles in inherited.lists:
                own = styles.find(f"a:lvl{level + 1}pPr")
                look |= self._look(own) | self._look(own and own.find("a:defRPr"))
        return inherited.levels[level]

    def _look(self, node: Element | None) -> Look:
        if node is None:
            return {}
        markup = node.markup()
        if markup not in self.known:
            names = ("lvl",) if node.tag.endswith("pPr") else RUN_ATTRIBUTES
            look = self.known[markup] = {name: text for name in names if (text := node.get(name))}
            for child in node:
                if child.tag in BULLETS:
                    look["bullet"] = BULLETS[child.tag]
                elif child.tag == "a:buAutoNum":
                    look["bullet"], look["startAt"] = child.get("type"), child.get("startAt")
                elif child.tag in ("a:latin", "a:sym"):
                    look[child.tag] = child.get("typeface").lower()
                elif child.tag == "a:hlinkClick" and not child.get("action"):
                    look["link"] = self.part.target(child.get("r:id"))
        return self.known[markup]

    def _rows(self, paragraph: Element, look: Look) -> list[Line]:
        rows: list[list[Run]] = [[]]
        for node in paragraph:
            if node.tag == "a:br":
                rows.append([])
            elif node.tag in ("a:r", "a:fld"):
                _add(rows[-1], node.read_text("a:t"), look | self._look(node.find("a:rPr")))
            elif node.tag == ALTERNATIVES or node.tag.rpartition(":")[2] == "m":
                from doc2dict.readers.word.equations import read_equation

                is_display = node.has(".//m:oMathPara")
                for equation in node.findall(".//m:oMath"):
                    if formula := read_equation(equation, _style_of(look), is_display):
                        rows[-1].append(formula)
                        rows += [[]] if is_display else []
        texts = [tidy("".join([run.text for run in runs])) for runs in rows]
        pairs = zip(texts, rows, strict=True)
        return [Line(text, fit_runs(runs, text), self.page) for text, runs in pairs if text]


def _add(runs: list[Run], text: str, look: Look) -> None:
    if SIGN.search(text):
        text = spell_symbols(text, look.get("a:sym") or look.get("a:latin", ""))
    add_run(runs, text, _style_of(look), look.get("link", ""))


def _style_of(look: Look) -> Style:
    return _style(*map(look.get, RUN_ATTRIBUTES), look.get("a:latin"))


@lru_cache(maxsize=1024)
def _style(*values: str | None) -> Style:
    size, bold, italic, underline, caps, strike, baseline, font = values
    shift = integer((baseline or "").removesuffix("%"))
    return Style(
        max(points(size, 100), 0) or DEFAULT_SIZE,
        bold in TRUE,
        italic in TRUE,
        underline not in (None, "none"),
        caps not in (None, "none"),
        MONOSPACED.search(font or "") is not None,
        (shift > 0) - (shift < 0),
        font=font if font and font[0] != "+" else "",  # "+mn-lt" is the theme's font
        struck=strike not in (None, "noStrike"),
    )


def _label(look: Look, level: int, counts: dict[int, tuple[object, int]]) -> str:
    """Numbers count on until a paragraph further out, or one of their level with another bullet."""
    bullet, start = look.get("bullet", ""), integer(look.get("startAt"), 1)
    for deeper in [own for own in counts if own > level]:
        del counts[deeper]
    numbering, last = counts.get(level, (None, 0))
    number = last + 1 if numbering == (bullet, start) else start
    counts[level] = (bullet, start), number
    if bullet in ("", "•"):
        return bullet
    pattern = next((own for name, own in PUNCTUATION.items() if bullet.endswith(name)), "{}.")
    return pattern.format(numeral(number, NUMERALS.get(bullet[:7], "decimal")))


def _place(rows: list[Line], label: str, style: Style, level: int) -> None:
    for row in rows:
        row.indent, row.follows = level * INDENT, "" if row is rows[0] else "break"
    if label:
        put_before(rows[0], label + " ", style)
        rows[0].list_level = level + 1

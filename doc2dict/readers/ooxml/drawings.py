"""Read what Word and PowerPoint draw alike: pictures, SmartArt and charts."""

from __future__ import annotations

import re

from doc2dict.model.lines import Image, Line
from doc2dict.model.runs import Run, Style
from doc2dict.readers.ooxml.charts import read_chart, words_of
from doc2dict.readers.ooxml.package import FilePart
from doc2dict.readers.ooxml.tree import Element

DRAWN = "self::a:blip or self::v:imagedata or self::dgm:relIds or self::c:chart or self::cx:chart"
PLAIN = Style(10.0)
SHARE = re.compile(r"(\d{0,9}\.?\d{1,9})([%f]?)")


def drawn_lines(node: Element, part: FilePart, description: str, page: int) -> list[Line]:
    """Read an element that passes the test `DRAWN`."""
    if node.tag in ("a:blip", "v:imagedata"):
        return [_picture(node, part, description, page)]
    own = part.part(node.get("r:dm") or node.get("r:id"))
    if own is None:
        return []
    if node.tag == "dgm:relIds":  # SmartArt keeps its words in a part of their own
        texts = map(words_of, own.root().findall(".//a:p[.//a:t]"))
        return [plain_line(text, "figure", page) for text in texts if text]
    title, grids = read_chart(own)
    lines = [Line("", [], page) for _ in grids]
    for line, grid in zip(lines, grids, strict=True):
        line.table = grid
    return [plain_line(title, "caption", page), *lines] if title else lines


def _picture(node: Element, part: FilePart, description: str, page: int) -> Line:
    """Read an <a:blip>, or the <v:imagedata> of an older file."""
    id = node.get("r:embed") or node.get("r:link") or node.get("r:id")
    crop: list[float] = []
    if node.tag == "v:imagedata":
        crop = [_share(node.get("crop" + side), 1) for side in ("left", "top", "right", "bottom")]
    elif cuts := node.findall("../a:srcRect[@*]"):
        crop = [_share(cuts[0].get(side), 100_000) for side in "ltrb"]
    line = Line("", [], page)
    line.image = Image(part.target(id), description, crop=tuple(crop) if any(crop) else ())
    return line


def _share(text: str, whole: int) -> float:
    found = SHARE.fullmatch(text)  # a negative one adds a margin, and hides nothing
    return float(found[1]) / {"%": 100, "f": 65536, "": whole}[found[2]] if found else 0.0


def plain_line(text: str, hint: str, page: int) -> Line:
    line = Line(text, [Run(text, PLAIN)], page)
    line.hint = hint
    return line

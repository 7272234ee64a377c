"""Read what Word and PowerPoint draw alike: pictures, SmartArt and charts."""

from __future__ import annotations

import re

from doc2dict.model.lines import Image, Line
from doc2dict.model.runs import Style
from doc2dict.readers.building import image_line, table_line, text_line
from doc2dict.readers.ooxml.charts import read_chart, words_of
from doc2dict.readers.ooxml.package import FilePart
from doc2dict.readers.ooxml.tree import Element

DRAWN = "self::a:blip or self::v:imagedata or self::dgm:relIds or self::c:chart or self::cx:chart"
PLAIN = Style(10.0)
SHARE = re.compile(r"(\d{0,9}\.?\d{1,9})([%f]?)")


def drawn_lines(node: Element, part: FilePart, description: str, page: int) -> list[Line]:
    """Read an element that passes the test `DRAWN`."""
    if node.tag in ("a:blip", "v:imagedata"):
        return [image_line(_picture(node, part, description), page)]
    own = part.part(node.get("r:dm") or node.get("r:id"))
    if own is None:
        return []
    if node.tag == "dgm:relIds":  # SmartArt keeps its words in a part of their own
        texts = map(words_of, own.root().findall(".//a:p[.//a:t]"))
        return [text_line(text, PLAIN, page, "figure") for text in texts if text]
    title, grids = read_chart(own)
    lines = [table_line(grid, page) for grid in grids]
    return [text_line(title, PLAIN, page, "caption"), *lines] if title else lines


def _picture(node: Element, part: FilePart, description: str) -> Image:
    """Read an <a:blip>, or the <v:imagedata> of an older file."""
    id = node.get("r:embed") or node.get("r:link") or node.get("r:id")
    crop: list[float] = []
    if node.tag == "v:imagedata":
        crop = [_share(node.get("crop" + side), 1) for side in ("left", "top", "right", "bottom")]
    elif cuts := node.findall("../a:srcRect[@*]"):
        crop = [_share(cuts[0].get(side), 100_000) for side in "ltrb"]
    return Image(part.target(id), description, crop=tuple(crop) if any(crop) else ())


def _share(text: str, whole: int) -> float:
    found = SHARE.fullmatch(text)  # a negative one adds a margin, and hides nothing
    return float(found[1]) / {"%": 100, "f": 65536, "": whole}[found[2]] if found else 0.0

"""Read a JATS article, as PubMed Central has them, by writing it as HTML."""

from __future__ import annotations

import re
import tomllib
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element

from doc2dict.model.lines import UNCUT, Reading
from doc2dict.readers import read_string
from doc2dict.readers.containers.pieces import append
from doc2dict.readers.xml.records import local_name, text_of

HREF = "{http://www.w3.org/1999/xlink}href"
MATHML = "{http://www.w3.org/1998/Math/MathML}"
ELEMENTS = tomllib.loads(Path(__file__).with_name("jats.toml").read_text("utf-8"))


def read_article(root: Element) -> Reading:
    meta = root.find(".//{*}article-meta")
    assert meta is not None
    reading = Reading("jats", [], 1, UNCUT)
    append(reading, read_string(f"<html><body>{_html(root, 1)}", "html"), 1)
    steps = ("{*}year", "{*}month", "{*}day")
    days = ([date.findtext(step, "") for step in steps] for date in meta.iterfind("{*}pub-date"))
    day = next((day for day in days if all(map(str.isdigit, day))), None)
    found = {
        "title": " ".join(map(text_of, meta.iterfind("{*}title-group/{*}article-title"))),
        "author": _authors(meta),
        "date": "-".join(part.zfill(2) for part in day or ()),
        "language": root.get("{http://www.w3.org/XML/1998/namespace}lang", ""),
    }
    reading.metadata = {key: value for key, value in found.items() if value}
    return reading


def _authors(meta: Element) -> str:
    people = meta.findall(".//{*}contrib[@contrib-type='author']") or meta.findall(".//{*}contrib")
    steps = (".//{*}given-names", ".//{*}surname", "{*}string-name", "{*}collab")
    names = [[own.findtext(step, "").strip() for step in steps] for own in people]
    return ", ".join(filter(None, (" ".join(filter(None, name)) for name in names)))


def _front(front: Element, level: int) -> str:
    """Of all that is known of an article, give what its first page shows."""
    title = front.find(".//{*}article-title")
    heading = "" if title is None else f"<h{level}>{_inner(title, level)}</h{level}>"
    shown = ELEMENTS["front"]
    parts = [_html(node, level) for tag in shown for node in front.iterfind(f".//{{*}}{tag}")]
    return f"{heading}<p>{escape(_authors(front))}</p><div>{'</div><div>'.join(parts)}</div>"


def _html(node: Element, level: int) -> str:
    name = local_name(node.tag)
    if name in ELEMENTS["left_out"]:
        return ""
    if name in ("front", "front-stub"):
        return _front(node, min(level, 6))
    if name in ELEMENTS["sections"]:
        return _section(node, name, level + 1)
    if name == "alternatives":  # the same formula or table in several forms
        best = (own for tag in ("math", "table", "tex-math") for own in node.iterfind("{*}" + tag))
        return _html(next(best, node[0]), level) if len(node) else ""
    if name in ("graphic", "inline-graphic"):
        return f'<img src="{escape(node.get(HREF, ""))}">'
    if name in ("fig", "table-wrap"):
        caption, rest = _headed(node, "caption", level)
        caption = re.sub("</(?:p|div)>", "", re.sub("<(?:p|div)>", " ", caption))
        return f"<figure{_attributes(node)}><figcaption>{caption}</figcaption></figure>{rest}"
    if name == "tex-math":  # PubMed Central wraps each formula in a whole LaTeX document
        tex = text_of(node).rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        return f'<math alttext="{escape(tex.strip("$ "))}"></math>'
    inner = _inner(node, level)
    if name == "fn":  # its label opens its first paragraph
        inner = inner.replace("<p>", "", 1).replace("</p>", "", 1)
    if name in ("xref", "ext-link", "uri"):
        target = node.get(HREF) or "#" + node.get("rid", "").partition(" ")[0]
        return f'<a href="{escape(target)}">{inner}</a>'
    if name == "list":
        style = ELEMENTS["ordered"].get(node.get("list-type", ""))
        return f'<ol type="{style}">{inner}</ol>' if style else f"<ul>{inner}</ul>"
    tag = name if node.tag.startswith(MATHML) else ELEMENTS["tags"].get(name)
    if tag == "br":
        return "<br>"
    return f"<{tag}{_attributes(node)}>{inner}</{tag}>" if tag else inner + " " * (name == "label")


def _section(node: Element, name: str, level: int) -> str:
    title, rest = _headed(node, "title", level)
    title, tag = title or ELEMENTS["sections"][name], f"h{min(level, 6)}"
    return (f"<{tag}{_attributes(node)}>{title}</{tag}>" if title else "") + rest


def _headed(node: Element, head: str, level: int) -> tuple[str, str]:
    """Return an element's label with its title or caption, and then all else that it holds."""
    heads = [_inner(own, level) for own in node if local_name(own.tag) in ("label", head)]
    rest = [_html(own, level) for own in node if local_name(own.tag) not in ("label", head)]
    return " ".join(heads), "".join(rest)


def _inner(node: Element, level: int) -> str:
    separator = ELEMENTS["separators"].get(local_name(node.tag), "")
    pieces = [escape(node.text or "")]
    for before, child in zip([None, *node], node, strict=False):
        if before is not None and not (before.tail or "").strip() and separator:
            pieces[-1] = pieces[-1].rstrip().removesuffix(separator.strip()) + separator
        own = _html(child, level)
        # A bare mark would run into the figure before it, and make 1.23 of 1.2.
        if child.get("ref-type") in ELEMENTS["raised"] and pieces[-1][-1:].isalnum():
            own = own if "<sup" in own or not text_of(child).isalnum() else f"<sup>{own}</sup>"
        pieces.append(own + escape(child.tail or ""))
    return "".join(pieces)


def _attributes(node: Element) -> str:
    is_math = node.tag.startswith(MATHML)
    given = dict(node.items())
    # A cell of an OASIS table names its first and last columns, as in "col2".
    if columns := re.fullmatch(
        r"\D*(\d\d?) \D*(\d\d?)", f"{node.get('namest')} {node.get('nameend')}"
    ):
        given["colspan"] = str(int(columns[2]) - int(columns[1]) + 1)
    if re.fullmatch("[0-9]{1,3}", more := node.get("morerows", "")):
        given["rowspan"] = str(int(more) + 1)
    return "".join(
        f' {key}="{escape(value)}"'
        for key, value in given.items()
        if key in ("id", "colspan", "rowspan") or (is_math and key.isalpha())
    )

"""Read a JATS article, as PubMed Central has them, by writing it as HTML."""

from __future__ import annotations

from html import escape
from xml.etree.ElementTree import Element

from doc2dict.model.lines import Reading, Traits
from doc2dict.readers import read_string
from doc2dict.readers.containers.pieces import append
from doc2dict.readers.xml.records import local_name, text_of

HREF = "{http://www.w3.org/1999/xlink}href"
MATHML = "{http://www.w3.org/1998/Math/MathML}"
SECTIONS = {"abstract": "Abstract", "ref-list": "References", "ack": "Acknowledgements"}
SECTIONS |= dict.fromkeys(("sec", "app", "glossary", "trans-abstract", "sub-article"), "")
TAGS = {"bold": "b", "italic": "i", "underline": "u", "monospace": "code", "strike": "s"}
TAGS |= {"list-item": "li", "disp-quote": "blockquote", "preformat": "pre", "code": "pre"}
TAGS |= {"def-list": "dl", "term": "dt", "def": "dd", "break": "br", "fig": "figure"}
TAGS |= {
    tag: tag for tag in ("p", "sup", "sub", "table", "thead", "tbody", "tfoot", "tr", "td", "th")
}
TAGS |= dict.fromkeys(
    ("ref", "aff", "fn", "disp-formula", "table-wrap", "boxed-text", "title"), "div"
)
ORDERED = {
    "order": "1",
    "alpha-lower": "a",
    "alpha-upper": "A",
    "roman-lower": "i",
    "roman-upper": "I",
}
LEFT_OUT = ("object-id", "institution-id", "alt-text", "processing-meta", "counts")
# The parts of a reference have no punctuation of their own, and would run together.
SEPARATORS = {"element-citation": ". ", "nlm-citation": ". ", "person-group": ", ", "name": " "}
SEPARATORS |= {"string-name": " ", "kwd-group": ", ", "date": "-"}


def read_article(root: Element) -> Reading:
    meta = root.find(".//{*}article-meta")
    assert meta is not None
    reading = Reading("jats", [], 1)
    reading.traits = Traits(uncut=True)
    append(reading, read_string(f"<html><body>{_html(root, 1)}", "html"), 1)
    days = (
        [date.findtext("{*}" + part, "") for part in ("year", "month", "day")]
        for date in meta.iterfind("{*}pub-date")
    )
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
    steps = (".//{*}given-names", ".//{*}surname", "{*}collab")
    names = [[own.findtext(step, "").strip() for step in steps] for own in people]
    return ", ".join(filter(None, (" ".join(filter(None, name)) for name in names)))


def _front(front: Element, level: int) -> str:
    """Of all that is known of an article, give what its first page shows."""
    title = front.find(".//{*}article-title")
    heading = "" if title is None else f"<h{level}>{_inner(title, level)}</h{level}>"
    shown = ("aff", "author-notes", "abstract", "trans-abstract", "kwd-group")
    parts = [_html(node, level) for tag in shown for node in front.iterfind(f".//{{*}}{tag}")]
    return f"{heading}<p>{escape(_authors(front))}</p><div>{'</div><div>'.join(parts)}</div>"


def _html(node: Element, level: int) -> str:
    name = local_name(node.tag)
    if name in LEFT_OUT:
        return ""
    if name in ("front", "front-stub"):
        return _front(node, min(level, 6))
    if name in SECTIONS:
        return _section(node, name, level + 1)
    if name == "alternatives":  # the same formula or table in several forms
        best = (
            form for tag in ("math", "table", "tex-math") for form in node.iterfind("{*}" + tag)
        )
        return _html(next(best, node[0]), level) if len(node) else ""
    if name in ("graphic", "inline-graphic"):
        return f'<img src="{escape(node.get(HREF, ""))}">'
    if name in ("fig", "table-wrap"):
        captions = [_inner(c, level) for c in node if local_name(c.tag) in ("label", "caption")]
        rest = [_html(c, level) for c in node if local_name(c.tag) not in ("label", "caption")]
        caption = " ".join(captions).replace("<p>", " ").replace("</p>", "")
        caption = caption.replace("<div>", " ").replace("</div>", "")
        return (
            f"<figure{_attributes(node)}><figcaption>{caption}</figcaption></figure>{''.join(rest)}"
        )
    inner = _inner(node, level)
    if name in ("xref", "ext-link", "uri"):
        target = node.get(HREF) or "#" + node.get("rid", "").partition(" ")[0]
        return f'<a href="{escape(target)}">{inner}</a>'
    if name == "list":
        style = ORDERED.get(node.get("list-type", ""))
        return f'<ol type="{style}">{inner}</ol>' if style else f"<ul>{inner}</ul>"
    tag = name if node.tag.startswith(MATHML) else TAGS.get(name)
    if tag == "br":
        return "<br>"
    return f"<{tag}{_attributes(node)}>{inner}</{tag}>" if tag else inner + " " * (name == "label")


def _section(node: Element, name: str, level: int) -> str:
    titles = [_inner(own, level) for own in node if local_name(own.tag) in ("label", "title")]
    rest = [_html(own, level) for own in node if local_name(own.tag) not in ("label", "title")]
    title, tag = " ".join(titles) or SECTIONS[name], f"h{min(level, 6)}"
    return (f"<{tag}{_attributes(node)}>{title}</{tag}>" if title else "") + "".join(rest)


def _inner(node: Element, level: int) -> str:
    separator = SEPARATORS.get(local_name(node.tag), "")
    pieces = [escape(node.text or "")]
    for before, child in zip([None, *node], node, strict=False):
        if before is not None and not (before.tail or "").strip() and separator:
            pieces[-1] = pieces[-1].rstrip().removesuffix(separator.strip()) + separator
        pieces.append(_html(child, level) + escape(child.tail or ""))
    return "".join(pieces)


def _attributes(node: Element) -> str:
    is_math = node.tag.startswith(MATHML)
    kept = [
        pair
        for pair in node.items()
        if pair[0] in ("id", "colspan", "rowspan") or (is_math and pair[0].isalpha())
    ]
    return "".join(f' {key}="{escape(value)}"' for key, value in kept)

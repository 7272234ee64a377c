"""What a page says of itself, in <title>, <meta> and JSON-LD."""

from __future__ import annotations

import re
from html import unescape
from typing import Any

import orjson
from selectolax.lexbor import LexborNode

from doc2dict.patterns import lazy
from doc2dict.readers.html.guards import Mended

# The places that may give each, best first: Open Graph, schema.org, Dublin Core and HTML's own.
SOURCES = {
    "title": ("og:title", "ld:headline", "citation_title", "dc.title", "twitter:title", "<title>"),
    "author": ("ld:author", "author", "citation_author", "dc.creator", "article:author"),
    "date": (
        "article:published_time",
        "ld:datePublished",
        "datepublished",
        "citation_publication_date",
        "citation_date",
        "dcterms.issued",
        "dcterms.date",
        "dc.date",
        "date",
    ),
    "language": ("<html>", "content-language", "dc.language", "og:locale"),
}
PRICES = ("product:price:amount", "og:price:amount", "ld:price", "price")  # the last is microdata
DAY = lazy(r"(\d{4})[-/](0[1-9]|1[0-2])[-/](0[1-9]|[12]\d|3[01])(?!\d)", re.ASCII)
LANGUAGE = lazy(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{2,8})*")
MANY_SHEETS = 6
LONGEST = 500  # characters


class Description:
    """A page's statements by name, and the schema.org types that it gives itself."""

    def __init__(self, root: LexborNode, is_for_web: bool, mended: Mended) -> None:
        """Only a page for the web is searched beyond its head, which a stray tag can end early."""
        attributes = root.attributes
        self.stated = {"<html>": attributes.get("lang") or attributes.get("xml:lang") or ""}
        self.types: set[str] = set()
        head = root.parser.head or root
        metas = head.css("meta")
        if is_for_web and len(metas) < mended.metas:
            metas = root.parser.tags("meta")
        for node in metas:
            said = node.attributes
            name = said.get("property") or said.get("name") or said.get("itemprop")
            self._note((name or said.get("http-equiv") or "").lower(), said.get("content"))
        title = (root if is_for_web else head).css_first("title")
        if title is not None and (title.parent or root).tag in ("head", "body"):  # not a picture's
            self._note("<title>", title.text())
        if "og:url" not in self.stated and (link := head.css_first("link[rel=canonical]")):
            self._note("og:url", link.attributes.get("href"))
        self.has_address = "og:url" in self.stated
        # A mail or a book has neither. A page may have been saved without its scripts.
        self.is_served = mended.has_scripts or len(head.css("link[rel=stylesheet]")) >= MANY_SHEETS
        for data in mended.linked_data:
            self._read_linked_data(data)

    def _note(self, name: str, value: Any) -> None:
        if value and isinstance(value, str):
            self.stated.setdefault(name, value)

    def _read_linked_data(self, data: bytes) -> None:
        try:
            things = _objects(orjson.loads(data))
        except orjson.JSONDecodeError:
            return
        things += [part for thing in things for part in _objects(thing.get("@graph"))]
        names = {thing["@id"]: thing.get("name") for thing in things if _has_id(thing)}
        for thing in things:
            types = [name for name in _listed(thing.get("@type")) if isinstance(name, str)]
            self.types.update(types)
            if "Review" in types or "Comment" in types:
                continue
            self._note("ld:headline", thing.get("headline"))
            for offer in _objects(thing.get("offers")):
                self._note("ld:price", str(offer.get("price") or offer.get("lowPrice") or ""))
            self._note("ld:datePublished", thing.get("datePublished"))
            authors = [_name_of(author, names) for author in _listed(thing.get("author"))]
            self._note("ld:author", ", ".join([name for name in authors if isinstance(name, str)]))

    def metadata(self) -> dict[str, str]:
        """Return the title, author, date and language, where they are given."""
        found = {}
        for key, names in SOURCES.items():
            for name in names:
                if name in self.stated and (value := self._tidy(key, self.stated[name])):
                    found[key] = value
                    break
        return found

    def price(self) -> str:
        """Return the whole units of the price that it asks, or "" if it states none."""
        prices = (self.stated.get(name, "") for name in PRICES)
        return next(filter(None, prices), "").replace(",", "").partition(".")[0]

    def _tidy(self, key: str, value: str) -> str:
        value = " ".join(unescape(value[:LONGEST]).split())  # many are escaped twice
        if key == "date":
            return "-".join(day.groups()) if (day := DAY.match(value)) else ""
        if key == "language":
            return value.replace("_", "-") if LANGUAGE.fullmatch(value) else ""
        if key == "author":
            return "" if value.startswith(("http:", "https:")) else value
        site = self.stated.get("og:site_name", "").strip()
        rest = value.removesuffix(site)
        return rest[:-3] if rest.endswith((" | ", " - ", " – ", " — ", " · ")) else value


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in _listed(value) if isinstance(item, dict)]


def _has_id(thing: dict[str, Any]) -> bool:
    return isinstance(thing.get("@id"), str)


def _name_of(author: Any, names: dict[str, Any]) -> Any:
    """An author is a name, an object with a name, or the id of such an object."""
    if not isinstance(author, dict):
        return author
    return author.get("name") or (names.get(author["@id"]) if _has_id(author) else None)

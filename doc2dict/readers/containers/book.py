"""Read an EPUB book: its chapters in order, each starting a page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from doc2dict.errors import DamagedFileError, PasswordError
from doc2dict.model.lines import UNCUT, Line, Notice, Reading, ReadOptions
from doc2dict.readers.archive import Archive, dublin_core, resolve
from doc2dict.readers.containers.pieces import append, read_page
from doc2dict.system.decoding import decode

ENCRYPTION = "META-INF/encryption.xml"
EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"
NCX = "application/x-dtbncx+xml"
# In XHTML any element may close itself, and to an HTML parser that only opens it.
SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][\w:-]*+)((?:\s[^<>]*)?)/>", re.IGNORECASE)
# Of a switch, the default is for any reader. Its cases say the same in other notations.
SWITCH_CASE = re.compile(r"<(\w+:case)\b(?:(?!<\1\b).)*?</\1>", re.DOTALL)
ADDRESS = re.compile(r"[a-z][\w+.-]*:|//", re.IGNORECASE)
LONGEST_TITLE = 200  # characters
MOST_LEVELS = 6


def read_book(data: bytes, options: ReadOptions) -> Reading:
    archive = Archive(data)
    entry = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    path = "" if entry is None else entry.get("full-path", "")
    package = archive.xml(path)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    spine = [items.get(ref.get("idref")) for ref in package.iterfind("{*}spine/{*}itemref")]
    chapters = {resolve(path, item.get("href", "")): item for item in spine if item is not None}
    if not any(name in archive for name in chapters):
        raise DamagedFileError("the book has no chapters")
    if _encrypted(archive).intersection(chapters):
        raise PasswordError("the book is locked by DRM")
    reading = Reading("epub", [], 1, UNCUT)
    reading.metadata = dublin_core(package)
    sheets: dict[str, str] = {}  # the chapters share them
    for name, item in chapters.items():
        if name in archive and "html" in item.get("media-type", "html"):
            chapter = _read_chapter(archive, name, sheets)
            append(reading, chapter, reading.pages + bool(reading.lines))
        else:
            cause = "is not HTML" if name in archive else "is missing"
            message = f"the chapter {name!r} {cause}, and was left out"
            reading.warnings.append(Notice("unread_attachment", message))
    levels = dict(_contents(archive, path, list(items.values())))
    _declare_headings(reading.lines, levels)
    return reading


def _encrypted(archive: Archive) -> set[str]:
    if ENCRYPTION not in archive:
        return set()
    listed = archive.xml(ENCRYPTION).iterfind(".//{*}CipherReference")
    return {resolve("", node.get("URI", "")) for node in listed}


def _read_chapter(archive: Archive, name: str, sheets: dict[str, str]) -> Reading:
    def find_sheet(reference: str, base: str) -> tuple[str, str] | None:
        sheet = resolve(base, reference)
        if sheet in archive and sheet not in sheets:
            sheets[sheet] = decode(archive.read(sheet))
        return (sheet, sheets[sheet]) if sheet in sheets else None

    markup = SELF_CLOSED.sub(r"<\1\2></\1>", decode(archive.read(name)))
    chapter = read_page(SWITCH_CASE.sub("", markup), name, find_sheet)
    # The chapters become one document, so each link and anchor takes its chapter's name.
    for line in chapter.lines:
        line.anchors = tuple(f"{name}#{anchor}" for anchor in line.anchors)
        cells = line.table.cells if line.table else []
        for cell in cells:
            cell.link = _within_book(name, cell.link)
        for run in {*line.runs, *(run for cell in cells for run in cell.runs)}:
            run.link = _within_book(name, run.link)
        if line.image is not None and not ADDRESS.match(line.image.src):
            line.image = line.image._replace(src=resolve(name, line.image.src))
    for line in chapter.lines[:1]:
        line.anchors += (name,)
    return chapter


def _within_book(base: str, link: str) -> str:
    if not link or ADDRESS.match(link):
        return link
    file, _, anchor = link.partition("#")
    chapter = resolve(base, file) if file else base
    return f"#{chapter}#{unquote(anchor)}" if anchor else f"#{chapter}"


def _contents(archive: Archive, path: str, items: list[Element]) -> Iterator[tuple[str, int]]:
    """Yield the anchor and the level of each entry of the book's own contents list."""
    for item in items:
        name = resolve(path, item.get("href", ""))
        is_list = "nav" in item.get("properties", "").split() or item.get("media-type") == NCX
        if not is_list or name not in archive:
            continue
        try:
            root = archive.xml(name)
        except DamagedFileError:
            continue
        lists = root.findall(".//{*}nav")  # of pages and landmarks too
        lists.sort(key=lambda nav: "toc" not in nav.get(EPUB_TYPE, "").split())
        for entries in [*root.findall("{*}navMap"), *lists[:1]]:
            for level in range(1, MOST_LEVELS + 1):
                points = entries.findall("{*}navPoint/" * level + "{*}content")
                for node in points + entries.findall("{*}ol/{*}li/" * level + "{*}a"):
                    link = node.get("src") or node.get("href") or ""
                    yield _within_book(name, link)[1:], level


def _declare_headings(lines: list[Line], levels: dict[str, int]) -> None:
    """Many books make every title an <h1>, or a plain paragraph. Their contents lists know more."""
    top = min((line.declared_level for line in lines if line.declared_level), default=0)
    level = sunk = 0
    for line in lines:
        level = next((levels[anchor] for anchor in line.anchors if anchor in levels), level)
        if line.declared_level:
            sunk = max(top - 1 + level - line.declared_level, 0) if level else sunk
            line.declared_level += sunk
        elif not top and 0 < len(line.text) <= LONGEST_TITLE and line.text[-1] not in ',”"':
            line.declared_level = level
        if line.image is None:  # an ornament may come before the title
            level = 0

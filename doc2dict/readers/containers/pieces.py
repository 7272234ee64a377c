"""Read the pages that a container holds, with its style sheets, into one reading."""

from __future__ import annotations

import html
import re
from collections.abc import Callable

from doc2dict.model.lines import Reading
from doc2dict.readers import read_string

# Given a reference and the name of the file that makes it, return a sheet's name and its text.
FindSheet = Callable[[str, str], tuple[str, str] | None]

LINK = re.compile(r"<link\s[^<>]*>", re.IGNORECASE)
ATTRIBUTE = re.compile(r"""(?<=\s)([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
IMPORT = re.compile(r"""@import\s*+(?:url\(\s*+)?["']?([^"'()\s;]++)["']?\s*+\)?([^;{}<@]*+);""")
STYLE = re.compile(r"(<style\b[^<>]*>)([^<]*)", re.IGNORECASE)
MOST_SHEETS = 200  # of one page


def read_page(markup: str, name: str, find_sheet: FindSheet) -> Reading:
    """Read HTML as if each sheet that it links to, and that the container holds, stood there."""
    used: set[str] = set()

    def sheet(reference: str, base: str) -> str:
        found = find_sheet(reference, base) if len(used) < MOST_SHEETS else None
        if found is None or found[0] in used:
            return ""
        used.add(found[0])
        return with_imports(found[1].replace("</", r"<\/"), found[0])

    def with_imports(css: str, base: str) -> str:
        def imported(rule: re.Match[str]) -> str:
            text, media = sheet(rule[1], base), rule[2].strip()
            return f"@media {media} {{{text}}}" if media else text

        return IMPORT.sub(imported, css)

    def linked(tag: re.Match[str]) -> str:
        pairs = ATTRIBUTE.findall(tag[0])
        values = {key.lower(): html.unescape("".join(value)) for key, *value in pairs}
        if values.get("rel", "").lower().split() != ["stylesheet"]:
            return tag[0]
        media = html.escape(values.get("media", "all"))
        return f'<style media="{media}">{sheet(values.get("href", ""), name)}</style>'

    markup = STYLE.sub(lambda style: style[1] + with_imports(style[2], name), markup)
    return read_string(LINK.sub(linked, markup), "html")


def append(whole: Reading, piece: Reading, first_page: int) -> None:
    """Add a piece of a book or a message, all of which is content: no site surrounds it."""
    for line in piece.lines:
        line.page += first_page - 1
        line.last_page += first_page - 1
        if line.set_aside.startswith("site_"):
            line.set_aside = ""
    if piece.lines:
        typeset = piece.traits.typeset and (whole.traits.typeset or not whole.lines)
        whole.traits = whole.traits._replace(typeset=typeset)
        whole.pages = first_page - 1 + piece.pages
    whole.lines += piece.lines
    whole.warnings += piece.warnings

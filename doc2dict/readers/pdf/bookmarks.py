"""Give a bookmark's level to the line that prints its title."""

from __future__ import annotations

import re

from doc2dict.model.lines import Line

Bookmark = tuple[str, int, int]  # title, level from 1, page

LONGEST_TITLE = 250  # characters
_NOT_LETTERS = re.compile(r"[\W_]+")
_NUMBER = re.compile(
    r"(?i)\s*(?:(?:chapter|part|section|appendix) )?(?:[\d.]+|[a-z]|[ivx]+)[.:)]?\s"
)


def apply_bookmarks(bookmarks: list[Bookmark], lines: list[Line]) -> None:
    """A bookmark counts only if its page has a line of the same words, with or without a number."""
    if not bookmarks:
        return
    printed = _index(lines, bookmarks)
    taken: set[int] = set()
    for title, level, page in bookmarks:
        matches = [
            line
            for form in _forms(title)
            for line in printed.get((page, form), ())[:20]
            if id(line) not in taken
        ]
        if matches:
            line = max(matches, key=_prominence)  # a running head may repeat the title
            line.declared_level = level
            taken.add(id(line))


def _index(lines: list[Line], bookmarks: list[Bookmark]) -> dict[tuple[int, str], list[Line]]:
    """Return the lines that may be titles, by their page and their letters."""
    endings: dict[int, set[str]] = {}
    for title, _, page in bookmarks:
        endings.setdefault(page, set()).update([form[-2:] for form in _forms(title)])
    printed: dict[tuple[int, str], list[Line]] = {}
    for line in lines:
        if line.page not in endings or len(line.text) > LONGEST_TITLE:
            continue
        # Two letters rule out nearly every line, for a fraction of the cost of its forms.
        ending = line.text.rstrip(".,:;)")[-2:].casefold()[-2:]
        if line.hint in ("", "title") and (ending in endings[line.page] or not ending.isalnum()):
            for form in _forms(line.text):
                printed.setdefault((line.page, form), []).append(line)
    return printed


def _forms(title: str) -> list[str]:
    number = _NUMBER.match(title)
    forms = [title, title[number.end() :]] if number else [title]
    return [key for form in forms if (key := _NOT_LETTERS.sub("", form).casefold())]


def _prominence(line: Line) -> tuple[float, bool]:
    style = line.runs[-1].style
    return style.size, style.bold

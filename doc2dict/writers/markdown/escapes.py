"""Escape what CommonMark would read as markup, and nothing else."""

from __future__ import annotations

import re

_MARKDOWN_SIGN = re.compile(r"[\\`*_~\]<&]|\[\^")
_MARKDOWN_TOKEN = re.compile(r"([*_~])\1*|[\\`\[\]<&|]")
# A backslash would become part of a bare address, so one with signs in it goes in angle brackets.
_ADDRESS = re.compile(r"(https?://[\w.:/?#@!$&'+,;=%~*-]*[\w/#=~-])", re.ASCII)
# What must follow each of these signs for CommonMark to read it as markup.
_ACTIVE_BEFORE = {
    "\\": re.compile(r"[!-/:-@\[-`{-~]|\s*$"),
    "`": re.compile(""),
    "]": re.compile(r"\("),
    "[": re.compile(r"\^"),
    "<": re.compile(r"[A-Za-z/!?]|[^\s<>@]{1,256}@"),
    "&": re.compile(r"#?\w{1,32};"),
}
# A heading, quotation, bullet, rule, underline, fence or link definition; or a numbered item.
_BLOCK_START = re.compile(
    r"(?=#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[-=|:][-=|:\s]*$|~~~|\[(?>(?:[^\]\\]|\\.)*)\]:)"
    r"|\d{1,9}(?=[.)](?:\s|$))"
)


def markdown_text(text: str, also: str = "") -> str:
    """Escape what could be inline markup, and each of the signs `[`, `]`, `<`, `|` in `also`."""
    if not also and not _MARKDOWN_SIGN.search(text):
        return text
    if "://" in text and "[" not in also:  # no link can stand inside the words of another
        pieces = _ADDRESS.split(text)
        pieces[::2] = [_escaped(piece, also + "<") for piece in pieces[::2]]
        pieces[1::2] = [f"<{url}>" if _MARKDOWN_SIGN.search(url) else url for url in pieces[1::2]]
        return "".join(pieces)
    return _escaped(text, also)


def _escaped(text: str, also: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        token = match[0]
        if token in also or _is_markup(text, match.start(), match.end()):
            return ("\\" + token[0]) * len(token)
        return token

    return _MARKDOWN_TOKEN.sub(escaped, text)


def _is_markup(text: str, start: int, end: int) -> bool:
    sign = text[start]
    if sign not in "*_~":
        return sign in _ACTIVE_BEFORE and _ACTIVE_BEFORE[sign].match(text, end) is not None
    # Other markup may stand beyond either end of `text`, so an end is never taken for a space.
    before, after = text[start - 1 : start], text[end : end + 1]
    if sign == "~":
        return before != " "  # it could close a strikethrough
    return not (before == after == " " or (sign == "_" and before.isalnum() and after.isalnum()))


def markdown_line(line: str) -> str:
    """Escape the start of a line, already escaped within, that could open a block."""
    if match := _BLOCK_START.match(line):
        return f"{match[0]}\\{line[match.end() :]}"
    return line

"""Keep a document's text from acting as a formula or a terminal command."""

from __future__ import annotations

import re

from doc2dict.patterns import lazy

# Control characters other than tab and the line ends. A terminal obeys them.
_CONTROLS = lazy("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
# Besides those, what could break or reorder one line of a message, and undecodable bytes.
_UNFIT_FOR_A_LINE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"

_FORMULA_STARTS = frozenset("=+-@＝＋－＠")
_SIGNED_NUMBER_OR_DASHES = lazy(r"[+-] ?[$€£¥]? ?[.,]?\d[\d.,' ]*(?:[eE][+-]?\d+)?[%$€£¥]?|-+|.")


def without_controls(text: str) -> str:
    """Show each control character as the replacement sign. Tabs and line ends stay."""
    return _CONTROLS.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Make a title or a file name safe to print within one line of a terminal."""
    if text.isprintable():  # most is, and compiling the pattern would slow a cold start
        return text
    return re.sub(_UNFIT_FOR_A_LINE, lambda match: ascii(match[0])[1:-1], text)


def spreadsheet_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    content = cell.lstrip()
    if content[:1] in _FORMULA_STARTS and not _SIGNED_NUMBER_OR_DASHES.fullmatch(content):
        return "'" + cell
    return cell

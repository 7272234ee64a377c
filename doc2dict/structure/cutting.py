"""Cut and join lines, keeping their text and their runs in step."""

from __future__ import annotations

from doc2dict.model.lines import Line
from doc2dict.model.runs import Run


def absorb(first: Line, others: list[Line], rule: str) -> None:
    """Append lines to a line. A word that the break hyphenated is made whole."""
    runs = list(first.runs)
    for other in others:
        last: Run = runs.pop()
        text = last.text
        if text.endswith("-") and text[-2:-1].isalpha():
            # Only typeset text breaks words; elsewhere the hyphen is the author's.
            text = text[:-1] if first.box is not None and other.text[0].islower() else text
        elif not (is_unspaced(text[-1]) and is_unspaced(other.text[0])):
            text += " "
        runs.append(Run(text, last.style, last.link))
        runs += other.runs
        first.rows += other.rows
        first.ends_early = other.ends_early
        first.last_page = max(first.last_page, other.last_page)
        first.anchors += other.anchors
        other.role = "joined"
        other.rule = rule
    first.runs = runs
    first.text = "".join([last.text for last in runs])


def row_text(rows: list[list[str]]) -> str:
    """Return the words of a table's rows, with those of a merged cell once."""
    return " ".join([cell for row in rows for cell in dict.fromkeys(row) if cell])


def is_unspaced(char: str) -> bool:
    """Tell whether a character is Chinese or Japanese, which put no space between words."""
    return "\u2e80" <= char <= "\u9fff" or "\uff00" <= char <= "\uffef"

"""Cut and join lines, keeping their text and their runs in step."""

from __future__ import annotations

from doc2dict.layout.hyphens import UNDECIDED
from doc2dict.layout.words import is_unspaced_script
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run
from doc2dict.structure.roles import give_role


def absorb(first: Line, others: list[Line], rule: str, breaks_words: bool = False) -> None:
    """Append lines to a line. With `breaks_words`, a hyphen at a break is left undecided."""
    runs = list(first.runs)
    size = len(first.text)
    starts = [size - rest for rest in first.overleaf]  # of the later pages
    for other in others:
        last: Run = runs.pop()
        text = last.text
        if first.hint == "code":
            text += "\n"
        elif text.endswith("-") and text[-2:-1].isalpha():
            text = text[:-1] + UNDECIDED if breaks_words and other.text[0].isalpha() else text
        elif not (is_unspaced_script(text[-1]) and is_unspaced_script(other.text[0])):
            text += " "
        runs.append(Run(text, last.style, last.link))
        runs += other.runs
        size += len(text) - len(last.text)
        starts += [size] * (other.page - first.last_page)
        size += len(other.text)
        first.rows += other.rows
        first.ends_early = other.ends_early
        first.last_page = max(first.last_page, other.last_page)
        first.end, first.confidence = other.end, min(first.confidence, other.confidence)
        first.anchors += other.anchors
        give_role(other, "joined", rule)
    first.runs = runs
    first.overleaf = tuple([size - start for start in starts])
    first.text = "".join([last.text for last in runs])


def line_text(line: Line) -> str:
    return line.text if line.table is None else row_text(line.table.data)


def row_text(rows: list[list[str]]) -> str:
    """Return the words of a table's rows, with those of a merged cell once."""
    return " ".join([cell for row in rows for cell in dict.fromkeys(row) if cell])

"""Write formulas between dollar signs, and keep other dollar signs from making formulas."""

from __future__ import annotations

import re
from itertools import pairwise

from doc2dict.model.runs import Run, Style

# In Markdown that we wrote: an escape, code or an address, none of which holds a formula; or a "$".
_DOLLAR = re.compile(r"\\.|`[^`]*`|<https?://[^>]*>|\]\([^)]*\)|(\$)")
# By pandoc's rule, neither sign of a pair has a space on its inner side, and no digit comes after.
_CLOSING = re.compile(r"\$(?<=\S\$)(?!\d)")
_UNSAFE = re.compile(r"(\\.)|[$`\\]")  # in a formula, unless it is escaped
# To a reader of Markdown that knows no formulas, these would open a tag, a link or a note.
_MARKUP = re.compile(r"<(?=\S)|\](?=[(:])|\[(?=\^)")


def has_formula(runs: list[Run] | None) -> bool:
    for run in runs or ():  # noqa: SIM110  # a generator takes three times as long
        if run.style.latex:
            return True
    return False


def formula(style: Style, may_display: bool = True) -> str:
    # LaTeX from a saved file may be anything, so it is kept from ending its own formula.
    # A space stands for what is left out, or "\in`put" would close up into a command.
    latex = _UNSAFE.sub(lambda sign: sign[1] or " ", " ".join(style.latex.split()))
    latex = latex.lstrip().rstrip("\\ ")
    fence = "$$" if style.display and may_display else "$"
    return fence + _MARKUP.sub(r"\g<0> ", latex) + fence


def escape_dollars(markdown: str, every: bool = False) -> str:
    """Escape every dollar sign, or those that could pair: "(US$) or (C$)", but not "$5 or $6"."""
    if "$" not in markdown or not (every or _CLOSING.search(markdown)):
        return markdown
    places = [match.start() for match in _DOLLAR.finditer(markdown) if match[1]]
    if not every and markdown.count("$$") < 2:
        opening = [at for at in places if markdown[at + 1 : at + 2].strip()]
        closing = [at for at in places if _CLOSING.match(markdown, at)]
        first, last = min(opening, default=len(markdown)), max(closing, default=0)
        places = sorted({at for at in opening if at < last} | {at for at in closing if at > first})
    edges = [0, *places, len(markdown)]
    return "\\".join([markdown[start:end] for start, end in pairwise(edges)])

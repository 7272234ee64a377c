"""Write formulas between dollar signs, and keep other dollar signs from making formulas."""

from __future__ import annotations

import re
from itertools import pairwise

from doc2dict.model.blocks import Block
from doc2dict.model.runs import Style

# In Markdown that we wrote: an escape, code or an address, none of which holds a formula; or a "$".
_DOLLAR = re.compile(r"\\.|`[^`]*`|<https?://[^>]*>|\]\([^)]*\)|(\$)")
# To a reader of Markdown that knows no formulas, these would open a tag, a link or a note.
_MARKUP = re.compile(r"<(?=\S)|\](?=[(:])|\[(?=\^)")


def has_formula(block: Block) -> bool:
    return any(run.style.latex for run in block.runs or ())


def formula(style: Style, may_display: bool = True) -> str:
    # LaTeX from a saved file may be anything, so it is kept from ending its own formula.
    latex = re.sub(r"(\\.)|[$`\\]", r"\1", " ".join(style.latex.split()))
    fence = "$$" if style.display and may_display else "$"
    return fence + _MARKUP.sub(r"\g<0> ", latex) + fence


def escape_dollars(markdown: str, every: bool = False) -> str:
    """Escape every dollar sign, or those that could pair: "(US$) or (C$)", but not "$5 or $6"."""
    if markdown.count("$") < (1 if every else 2):
        return markdown
    places = [match.start() for match in _DOLLAR.finditer(markdown) if match[1]]
    if not every and markdown.count("$$") < 2:
        # By pandoc's rule, neither sign has a space on its inner side, and no digit comes after.
        opening = [at for at in places if markdown[at + 1 : at + 2].strip()]
        closing = [
            at
            for at in places
            if markdown[at - 1 : at].strip() and not markdown[at + 1 : at + 2].isdigit()
        ]
        if not (opening and closing):
            return markdown
        places = sorted(
            {at for at in opening if at < closing[-1]} | {at for at in closing if at > opening[0]}
        )
    edges = [0, *places, len(markdown)]
    return "\\".join([markdown[start:end] for start, end in pairwise(edges)])

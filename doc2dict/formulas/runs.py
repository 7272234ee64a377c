"""Make a formula into a run: its text is plain, and its style has the LaTeX."""

from __future__ import annotations

import re

from doc2dict.formulas.latex import tagged, to_latex
from doc2dict.formulas.plain import to_text
from doc2dict.formulas.symbols import COMMANDS, HARMLESS
from doc2dict.formulas.tree import Node
from doc2dict.layout.styles import formula_style
from doc2dict.model.runs import Run, Style

_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_COMMENT = re.compile(r"(\\.)|%.*")
_LABEL = re.compile(r"\\label\s*\{[^{}]*\}")
_WRAPPER = re.compile(r"\{\\(?:display|text)style (.*)\}")
# "^^5c" is a backslash to TeX, and any environment is a command.
_DISGUISED = re.compile(
    r"\^\^|\\(?:begin|end)(?!\s*\{(?:[pbBvV]?matrix|smallmatrix|[dr]?cases|(?:sub|eqn)?array|split"
    r"|align(?:ed)?(?:at)?|gather(?:ed)?|equation|multline)\*?\})"
)
# These cannot stand between dollar signs, as their inner forms can.
_OUTER = re.compile(r"(\\(?:begin|end)\{)(?:(align|gather)|eqnarray|multline|equation)\*?\}")
_CHARACTERS = {command[1:]: sign for sign, command in reversed(COMMANDS.items())}


def formula_run(
    nodes: list[Node], like: Style, display: bool, number: str = "", source: str = ""
) -> Run | None:
    """Return None for a formula that shows nothing.

    `number` is an equation's, such as "(2)". `source` is the author's TeX, if the page has it.
    """
    source = checked_tex(source) if source else ""
    text = to_text(nodes) or _COMMAND.sub(lambda name: _CHARACTERS.get(name[1], name[0]), source)
    latex = source or to_latex(nodes)
    if not (text and latex):
        return None
    return Run(f"{text} {number}".strip(), formula_style(like, tagged(latex, number), display))


def checked_tex(source: str) -> str:
    """Return a page's TeX on one line, or "" unless all that it does is to set a formula."""
    source = " ".join(_LABEL.sub("", _COMMENT.sub(r"\1", source)).split())
    if wrapped := _WRAPPER.fullmatch(source):
        source = wrapped[1]
    source = re.sub(r"(\\\\)|\\ ?$", r"\1", source).strip()  # a backslash would escape our "$"
    names = _COMMAND.findall(source)
    if _DISGUISED.search(source) or any(n.isalpha() and n not in HARMLESS for n in names):
        return ""
    if "$" in _COMMAND.sub("", source) or {"(", ")", "[", "]"}.intersection(names):
        return ""  # it could end the formula
    return _OUTER.sub(lambda outer: f"{outer[1]}{outer[2] or 'align'}ed}}", source)

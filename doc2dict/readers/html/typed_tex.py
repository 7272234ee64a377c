"""Read the TeX that a page leaves in its text, for MathJax or KaTeX to set."""

from __future__ import annotations

import re
from copy import copy
from itertools import groupby

from doc2dict.formulas.runs import formula_run
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run, fit_runs

TYPESETTERS = (b"mathjax", b"katex", b"math/tex")
# No formula holds its own opening sign, so one that is never closed costs only a short search.
# A single dollar sign counts only around what is plainly TeX, since it may be a price's.
FORMULA = re.compile(
    r"\\\((?P<inline>(?:[^\\]|\\[^()])+)\\\)|\\\[((?:[^\\]|\\[^\[\]])+)\\\]|\$\$([^$]+)\$\$"
    r"|(\\begin\{(?:align|gather|equation)\*?\}.{1,4000}?\\end\{(?:align|gather|equation)\*?\})"
    r"|\$(?P<short>[A-Za-z]|(?=[^$]*[\\^_=])[^\s$][^$]*(?<=\S))\$(?!\d)"
)


def read_typed_tex(lines: list[Line], shown: str, data: bytes) -> list[Line]:
    markup = data.lower() if FORMULA.search(shown) else b""  # which is far the longer to search
    is_typeset = any(name in markup for name in TYPESETTERS)
    return [part for line in lines for part in _read(line)] if is_typeset else lines


def _read(line: Line) -> list[Line]:
    """A displayed formula cuts its paragraph in three."""
    if line.hint == "code" or not FORMULA.search(line.text):
        return [line]
    runs = [part for run in line.runs for part in _cut(run)]
    lines: list[Line] = []
    for displayed, group in groupby(runs, lambda run: run.style.display and run.style):
        same = list(group)
        if text := " ".join("".join([run.text for run in same]).split()):
            lines.append(copy(line))
            lines[-1].text, lines[-1].runs = text, fit_runs(same, text)
            lines[-1].hint = "formula" if displayed else line.hint
    return lines


def _cut(run: Run) -> list[Run]:
    runs: list[Run] = []
    start = 0
    for match in () if run.style.mono or run.style.latex else FORMULA.finditer(run.text):
        display = match.lastgroup is None
        if formula := formula_run([], run.style, display, source=match[match.lastindex or 0]):
            runs += [Run(run.text[start : match.start()], run.style, run.link), formula]
            start = match.end()
    return [*runs, Run(run.text[start:], run.style, run.link)]

# cython: auto_pickle=True
"""Styled text."""

from __future__ import annotations

import cython

Box = tuple[float, float, float, float]


@cython.no_gc
@cython.cclass
class Style:
    """How a run looks. Readers make each distinct style once, and nothing changes it."""

    def __init__(
        self,
        size: float,
        bold: bool = False,
        italic: bool = False,
        underline: bool = False,
        caps: bool = False,
        mono: bool = False,
        script: int = 0,
        color: int = 0,
        font: str = "",
        struck: bool = False,
        latex: str = "",
        display: bool = False,
    ) -> None:
        self.size = size
        self.bold = bold
        self.italic = italic
        self.underline = underline
        self.caps = caps  # shown in capitals or small capitals, whatever the text's own case
        self.mono = mono
        self.script = script  # 1 raised, -1 lowered
        self.color = color  # 0xRRGGBB
        self.font = font  # the family in lower case, without weight, slant or subset prefix
        self.struck = struck  # struck through, or marked as deleted
        # A formula is one word, and then one run, with a style of its own. So it stays apart from
        # its neighbours, and keeps its LaTeX wherever words and runs are copied.
        self.latex = latex
        self.display = display  # the formula is set on a line of its own


@cython.no_gc
@cython.cclass
class Run:
    """A stretch of text in one style. A link within the document starts with "#"."""

    def __init__(self, text: str, style: Style, link: str = "") -> None:
        self.text = text
        self.style = style
        self.link = link


def slice_runs(runs: list[Run], start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> list[Run]:
    """Return the runs that make up characters `start` to `end` of their text."""
    kept: list[Run] = []
    at: cython.Py_ssize_t = 0
    for run in runs:
        length: cython.Py_ssize_t = len(run.text)
        if start <= at and at + length <= end:
            kept.append(run)
        elif start < at + length and at < end:
            kept.append(Run(run.text[max(start - at, 0) : end - at], run.style, run.link))
        at += length
    return kept


def fit_runs(runs: list[Run], text: str) -> list[Run]:
    """Return runs that join to `text`, which is theirs but for spaces and dropped characters."""
    fitted: list[Run] = []
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = 0
    char: cython.Py_UCS4
    run: Run
    for run in runs[:-1]:
        for char in run.text:
            if end < len(text) and text[end] == char:
                end += 1
                while end < len(text) and text[end] == " ":
                    end += 1
        if end > start:
            fitted.append(Run(text[start:end], run.style, run.link))
        start = end
    if runs and start < len(text):
        run = runs[-1]
        fitted.append(Run(text[start:], run.style, run.link))
    return fitted

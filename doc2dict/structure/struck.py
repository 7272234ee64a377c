"""Take struck and deleted text out of the lines, so that it never reads as live text."""

from __future__ import annotations

import cython

from doc2dict.grids.splice import replace_rows
from doc2dict.lexicon.amounts import kind_of
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.lines import Line
from doc2dict.model.runs import Run

CLOSERS = ".,;:!?)]”’"  # no space stands before these


def set_struck_aside(lines: list[Line]) -> None:
    """Give each line's struck words a line of their own, after it, which is set aside."""
    kept: list[Line] = []
    for line in lines:
        kept.append(line)
        struck: list[Run] = []
        if line.table is not None:
            struck = take_struck_cells(line.table)
            if struck and not line.table.rows:
                kept.pop()
        elif _has_struck(line.runs):
            live, struck = _part(line.runs)
            if live:
                line.runs, line.text = live, _text(live)
            else:
                line.set_aside, struck = "struck", []
        if struck:
            aside = Line(_text(struck), struck, line.page)
            aside.box, aside.set_aside = line.box, "struck"
            aside.start, aside.end = line.start, line.end
            kept.append(aside)
    lines[:] = kept


def take_struck_cells(grid: Grid) -> list[Run]:
    """Remove a table's struck words, and the rows that had no others. Return the words."""
    struck: list[Run] = []
    row: list[Cell]
    cell: Cell
    for row in grid.rows:
        for cell in row:
            if _has_struck(cell.runs):
                cell.runs, gone = _part(cell.runs)
                cell.text = _text(cell.runs)
                cell.kind = kind_of(cell.text)
                struck += gone
    if not struck:
        return struck
    replace_rows(grid, [[cell for cell in row if cell.text] for row in grid.rows])
    return _apart(struck)


@cython.cfunc
def _has_struck(runs: list[Run]) -> cython.bint:
    for run in runs:  # noqa: SIM110  # a generator would not compile to a loop
        if run.style.struck:
            return True
    return False


def _part(runs: list[Run]) -> tuple[list[Run], list[Run]]:
    """Return the live runs, spaced as if the others had never stood there, and the struck ones."""
    live: list[Run] = []
    struck: list[Run] = []
    gap = ""  # the struck text since the last live run
    for run in runs:
        if run.style.struck:
            if gap:
                struck[-1] = _with_text(struck[-1], gap + run.text)
            else:
                struck.append(run)
            gap += run.text
            continue
        text = run.text if live else run.text.lstrip()
        if gap and live:
            before = live.pop()
            spaced = " " in (before.text[-1], gap[0], gap[-1], text[0])
            text = text.lstrip()
            space = " " if spaced and not text.startswith(tuple(CLOSERS)) else ""
            if end := before.text.rstrip() + space:
                live.append(_with_text(before, end))
        if text:
            live.append(_with_text(run, text))
        gap = ""
    while live and live[-1].text.isspace():
        live.pop()
    if live:
        live[-1] = _with_text(live[-1], live[-1].text.rstrip())
    return live, _apart(struck)


def _apart(runs: list[Run]) -> list[Run]:
    """Return runs that stood apart, with one space between each two."""
    words = [_with_text(run, run.text.strip()) for run in runs if not run.text.isspace()]
    return [_with_text(run, run.text + " ") for run in words[:-1]] + words[-1:]


def _with_text(run: Run, text: str) -> Run:
    return Run(text, run.style, run.link)


def _text(runs: list[Run]) -> str:
    return "".join([run.text for run in runs])

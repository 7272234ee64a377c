"""Write raised figures as Unicode's superscripts, so that no output turns 10⁶ into 106."""

from __future__ import annotations

import cython

from doc2dict.grids.splice import replace_rows
from doc2dict.lexicon.scripts import BASE, LOWERED, RAISED
from doc2dict.model.blocks import Block
from doc2dict.model.cells import Cell, Grid
from doc2dict.model.runs import Run
from doc2dict.patterns import lazy

# An exponent, or the marks of notes. "(1)", "*", "®" and the "th" of "4th" need no help.
FUSES = lazy(
    r" ?(?:[-−–+]?(?:\d{1,4}(?:\.\d+)?|[a-pr-z])(?:[-−–+,] ?(?:\d{1,4}|[a-z]))*[+−]?|−)[ ,]*"
)


def raise_figures(blocks: list[Block]) -> None:
    for block in blocks:
        if block.table is not None:
            _raise_in_cells(block.table)
        elif block.runs is not None and _has_raised(block.runs):
            block.runs = _rewritten(block.runs)
            block.text = "".join([run.text for run in block.runs])


@cython.cfunc
def _raise_in_cells(grid: Grid) -> None:
    row: list[Cell]
    cell: Cell
    changed: cython.bint = False
    for row in grid.rows:
        for cell in row:
            if _has_raised(cell.runs):
                cell.runs, before = _rewritten(cell.runs), cell.text
                cell.text = "".join([run.text for run in cell.runs])
                changed = changed or cell.text != before
    if changed:
        replace_rows(grid, grid.rows)


@cython.cfunc
def _has_raised(runs: list[Run]) -> cython.bint:
    if len(runs) < 2:  # with nothing beside it, a mark fuses with nothing
        return False
    for run in runs:  # noqa: SIM110  # a generator would not compile to a loop
        if run.style.script > 0:
            return True
    return False


def _rewritten(runs: list[Run]) -> list[Run]:
    written: list[Run] = []
    for run in runs:
        text = run.text
        if run.style.script > 0 and FUSES.fullmatch(text):
            text = text.translate(RAISED)
            before = written[-1].text if written and not written[-1].style.script else ""
            if BASE.search(before, max(len(before) - 4, 0)):
                written[-1].text = before.rstrip()  # a reader parts the two, lest they fuse
        elif run.style.script < 0 and written and written[-1].text.endswith(("/", "⁄")):
            text = text.translate(LOWERED)  # the rest of a fraction
        written.append(Run(text, run.style, run.link))
    return written

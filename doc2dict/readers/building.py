"""Make the lines that the readers of Office files, sheets and XML make alike."""

from __future__ import annotations

from doc2dict.errors import LimitError
from doc2dict.limits import MAX_TABLE_CELLS
from doc2dict.model.cells import Grid
from doc2dict.model.lines import Image, Line
from doc2dict.model.runs import Run, Style


def text_line(text: str, style: Style, page: int, hint: str = "") -> Line:
    line = Line(text, [Run(text, style)], page)
    line.hint = hint
    return line


def table_line(grid: Grid, page: int) -> Line:
    line = Line("", [], page)
    line.table = grid
    return line


def image_line(image: Image, page: int) -> Line:
    line = Line("", [], page)
    line.image = image
    return line


def add_run(runs: list[Run], text: str, style: Style, link: str = "") -> None:
    """Add text to the last run if it is set alike, and otherwise as a run of its own."""
    last = runs[-1] if runs else None
    if last is not None and last.style is style and last.link == link:
        last.text += text
    elif text:
        # A raised or lowered digit must not pass for a part of the number beside it.
        if last and last.style.script != style.script and (last.text[-1] + text[0]).isdigit():
            last.text += " "
        runs.append(Run(text, style, link))


def put_before(line: Line, text: str, style: Style) -> None:
    line.text, line.runs = text + line.text, [Run(text, style), *line.runs]


def as_notes(lines: list[Line], style: Style) -> list[Line]:
    """Mark a slide's speaker notes."""
    for line in lines:
        line.hint = "aside"
    if lines and lines[0].runs:
        put_before(lines[0], "Notes: ", style)
        lines[0].list_level = 0
    return lines


def as_furniture(lines: list[Line], seen: set[str]) -> list[Line]:
    """Set headers and footers aside. A text that is among those `seen` is not given again."""
    kept = []
    for line in lines:
        if line.table is not None or (line.runs and line.text not in seen):
            seen.add(line.text)
            line.set_aside = "declared_furniture"
            kept.append(line)
    return kept


def check_cells(count: int, holder: str = "a table") -> None:
    if count > MAX_TABLE_CELLS:
        raise LimitError(f"{holder} has more than the limit of {MAX_TABLE_CELLS:,} cells")

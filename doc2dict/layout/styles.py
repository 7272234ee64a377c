"""Make each distinct style once, so that equal type is one object across fonts and pages."""

from __future__ import annotations

from functools import lru_cache

from doc2dict.model.lines import Line
from doc2dict.model.runs import Style

make_style = lru_cache(maxsize=1 << 16)(Style)


@lru_cache(maxsize=4096)
def restyle(style: Style, size: float, underline: bool, caps: bool, script: int) -> Style:
    """Return `style` with the traits that only a word's surroundings reveal."""
    return make_style(
        size, style.bold, style.italic, underline, caps, style.mono, script, style.color, style.font
    )


def share_styles(lines: list[Line]) -> None:
    """Replace the copies of styles that came from another process."""
    for line in lines:
        for run in line.runs:
            style = run.style
            run.style = restyle(style, style.size, style.underline, style.caps, style.script)

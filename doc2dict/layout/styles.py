"""Make each distinct style once, so that equal type is one object across fonts and pages."""

from __future__ import annotations

from functools import lru_cache

from doc2dict.model.lines import Line
from doc2dict.model.runs import Style

make_style = lru_cache(maxsize=1 << 16)(Style)  # give it every argument, by position
_TRAITS = (
    *("size", "bold", "italic", "underline", "caps"),
    *("mono", "script", "color", "font", "struck"),
)


def _changed(style: Style, **traits: object) -> Style:
    if style.latex:  # a formula keeps the style that marks it as one
        return style
    return make_style(*[traits.get(name, getattr(style, name)) for name in _TRAITS])


def plain_style(size: float) -> Style:
    return _changed(Style(size))


@lru_cache(maxsize=4096)
def restyle(style: Style, size: float, underline: bool, caps: bool, script: int) -> Style:
    """Return `style` with the traits that only a word's surroundings reveal."""
    return _changed(style, size=size, underline=underline, caps=caps, script=script)


@lru_cache(maxsize=256)
def strike(style: Style) -> Style:
    return _changed(style, struck=True)


@lru_cache(maxsize=256)
def embolden(style: Style) -> Style:
    return _changed(style, bold=True)


def formula_style(like: Style, latex: str, display: bool) -> Style:
    """Each formula has a style of its own, and is neither italic nor raised as a whole."""
    plain = False, False, False, False, 0
    return Style(like.size, like.bold, *plain, like.color, like.font, like.struck, latex, display)


def share_styles(lines: list[Line]) -> None:
    """Replace the copies of styles that came from another process."""
    for line in lines:
        cells = line.table.cells if line.table else []
        for runs in (line.runs, *[cell.runs for cell in cells]):
            for run in runs:
                style = run.style
                run.style = restyle(style, style.size, style.underline, style.caps, style.script)

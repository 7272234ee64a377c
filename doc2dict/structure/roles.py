"""The only place where a line's role is set, and where structure changes its reader's hint."""

from __future__ import annotations

from doc2dict.model.lines import Line


def give_role(line: Line, role: str, rule: str) -> None:
    """`rule` says why. With no role, the line is back in the body and undecided."""
    line.role, line.rule = role, rule


def mark_caption(line: Line) -> None:
    line.hint = "caption"


def with_rule(lines: list[Line], rules: tuple[str, ...]) -> list[int]:
    """Return the indexes of the lines that one of these rules has decided."""
    return [at for at in range(len(lines)) if lines[at].rule and lines[at].rule in rules]

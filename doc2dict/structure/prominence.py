"""Compare how two titles are set, with no regard to how the document uses their looks."""

from __future__ import annotations

from doc2dict.structure.records import Heading, Look

SAME_SIZE = 0.6  # points


def outranks(look: Look, other: Look) -> bool:
    """Tell whether the first look is plainly the more prominent."""
    if abs(look.size - other.size) >= SAME_SIZE:
        as_marked = look.bold >= other.bold and look.caps >= other.caps
        return look.size > other.size and (as_marked or look.large)
    marks = [(a, b) for a, b in zip(_marks(look), _marks(other), strict=True) if a != b]
    return bool(marks) and all(a for a, _ in marks)


def is_peer_of(heading: Heading, other: Heading) -> bool:
    """Tell whether a heading is set like another, or more prominently, and so may end it."""
    return heading.look is other.look or outranks(heading.look, other.look)


def _marks(look: Look) -> tuple[bool, ...]:
    return look.bold, look.caps, look.centered, not look.run_in


def is_set_like(look: Look, other: Look) -> bool:
    """Tell whether two titles differ in size at most, as those of two documents in one file do."""
    marks = [(one.bold, one.caps, one.centered, one.run_in) for one in (look, other)]
    return marks[0] == marks[1] and (look.centered or look.caps or look.size == other.size)


def is_displayed_like(look: Look, other: Look) -> bool:
    """Capitals or centring will do alone: authors forget one, and a page may not show the other."""
    shared = (look.caps and other.caps) or (look.centered and other.centered)
    return look is other or (shared and look.bold == other.bold and not look.run_in)

"""From cuts to pieces, along one axis: small fragments and skipping."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from doc2dict.model.runs import Box
from doc2dict.splitter.template import PostProcess, Template

Piece = tuple[float, float]  # start, end

SAME_PLACE = 0.01  # positions nearer than this differ only by rounding


def along(box: Box, direction: str) -> Piece:
    """Where a box starts and ends in a direction."""
    return (box[0], box[2]) if direction == "vertical" else (box[1], box[3])


def narrowed(box: Box, direction: str, piece: Piece) -> Box:
    """The box, starting and ending in a direction where the piece does."""
    start, end = piece
    return (start, box[1], end, box[3]) if direction == "vertical" else (box[0], start, box[2], end)


def between(start: float, end: float, cuts: Iterable[float]) -> list[Piece]:
    """Cut a stretch into pieces. Cuts outside it, or at its ends, do nothing."""
    inside = sorted({cut for cut in cuts if start + SAME_PLACE < cut < end - SAME_PLACE})
    return list(pairwise([start, *inside, end]))


def kept(pieces: list[Piece], template: Template) -> list[Piece]:
    """Deal with small fragments, and only then skip, so that a sliver never counts as a row."""
    pieces = _without_fragments(pieces, template.post_process)
    return pieces[template.skip_initial : max(len(pieces) - template.skip_final, 0)]


def _without_fragments(pieces: list[Piece], settings: PostProcess) -> list[Piece]:
    least = settings.minimum_extent - SAME_PLACE
    full = [(start, end) for start, end in pieces if end - start >= least]
    if settings.small_fragments == "discard":
        return full
    # Merging loses nothing, so it comes down to which cuts stay.
    if settings.small_fragments == "merge_previous":
        cuts = [start for start, _ in full]
    elif settings.small_fragments == "merge_following":
        cuts = [end for _, end in full]
    else:
        cuts = [(before[1] + after[0]) / 2 for before, after in pairwise(full)]
    return between(pieces[0][0], pieces[-1][1], cuts)

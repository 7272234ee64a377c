"""Align two lists of words in time that grows no faster than they do.

Runs of words that occur once on each side are anchors. The longest rising chain of them is kept,
and the gaps between are aligned in the same way with shorter runs.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

RUN_LENGTHS = (5, 2, 1, 1)


class Gap(NamedTuple):
    """Words `start` to `end` of the old list became `new_start` to `new_end` of the new."""

    start: int
    end: int
    new_start: int
    new_end: int

    def sides(self) -> tuple[range, range]:
        return range(self.start, self.end), range(self.new_start, self.new_end)


def rising_chain(values: Sequence[int]) -> list[int]:
    """Return the indexes of a longest rising subsequence."""
    lasts: list[int] = []  # the least value that ends a chain of each length
    lengths: list[int] = []
    for value in values:
        length = len(lasts) if not lasts or value > lasts[-1] else bisect_left(lasts, value)
        lasts[length : length + 1] = [value]
        lengths.append(length)
    chain: list[int] = []
    for index in reversed(range(len(values))):
        if lengths[index] == len(lasts) - 1 - len(chain):
            chain.append(index)
    return chain[::-1]


def single_runs(words: list[str], start: int, end: int, length: int) -> dict[tuple[str, ...], int]:
    """Return where each run of so many words begins, or -1 for one that occurs again."""
    runs = list(zip(*[words[start + step : end] for step in range(length)], strict=False))
    places = dict(zip(runs, range(start, end), strict=False))
    if len(places) < len(runs):
        places.update({run: -1 for at, run in enumerate(runs, start) if places[run] != at})
    return places


def trimmed(old: list[str], new: list[str], gap: Gap) -> Gap:
    start, end, new_start, new_end = gap
    # The end comes first, since a new sentence often begins as the one after it does.
    while start < end and new_start < new_end and old[end - 1] == new[new_end - 1]:
        end, new_end = end - 1, new_end - 1
    while start < end and new_start < new_end and old[start] == new[new_start]:
        start, new_start = start + 1, new_start + 1
    return Gap(start, end, new_start, new_end)


def narrowed(old: list[str], new: list[str], gap: Gap, length: int) -> list[Gap]:
    """Return what is left of a gap once the runs of this length are matched."""
    start, end, new_start, new_end = gap
    if min(end - start, new_end - new_start) < length:
        return [gap]
    there = single_runs(new, new_start, new_end, length)
    here = single_runs(old, start, end, length).items()
    anchors = [(at, other) for run, at in here if at >= 0 and (other := there.get(run, -1)) >= 0]
    gaps: list[Gap] = []
    for index in rising_chain([other for _, other in anchors]):
        at, other = anchors[index]
        if at - start != other - new_start or at > start:
            if at < start or other < new_start:
                continue
            gaps.append(trimmed(old, new, Gap(start, at, new_start, other)))
        start, new_start = at + length, other + length
    return [*gaps, trimmed(old, new, Gap(start, end, new_start, new_end))]


def differences(old: list[str], new: list[str]) -> list[Gap]:
    """Return the stretches that differ. Where words are only divided differently, none does."""
    gaps = [] if old == new else [trimmed(old, new, Gap(0, len(old), 0, len(new)))]
    for length in RUN_LENGTHS:
        gaps = [
            rest
            for gap in gaps
            for rest in narrowed(old, new, gap, length)
            if not is_respaced(old[rest.start : rest.end], new[rest.new_start : rest.new_end])
        ]
    return gaps


def is_respaced(old: list[str], new: list[str]) -> bool:
    """Tell whether the same letters make more or fewer words: "third party", "third-party"."""
    return old == new or (len(old) != len(new) and "".join(old) == "".join(new))

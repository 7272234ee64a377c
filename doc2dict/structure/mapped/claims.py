"""Sections whose extent is known from what they are, and the depths that follow from that.

Style gives every heading a depth first. A claim then overrules it for one stretch of lines, and
the headings inside and after that stretch keep as much of their order as it allows.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection
from typing import NamedTuple

import cython

from doc2dict.mappings.rules import Rule
from doc2dict.patterns import lazy
from doc2dict.structure.records import Heading, index_of

ANY = lazy("")


class Claim(NamedTuple):
    heading: Heading
    end: int  # the index of the first line that is not of its section
    # Whether it leaves the sections that style put it in, for the nearest that may hold it.
    lifted: bool = True

    @property
    def kind(self) -> str:
        return self.heading.mapped.name if self.heading.mapped else ""


def classify(heading: Heading, kind: str, rule: str, name: str = "") -> Heading:
    """Give a title a class and a standardized title, whether or not style made it a heading."""
    heading.mapped = Rule(kind, 0, ANY, scope="lesser")
    heading.standardized, heading.rule, heading.order = name, rule, ()
    heading.line.verdict = None
    return heading


def regroup(
    headings: list[Heading],
    claims: list[Claim],
    may_hold: Callable[[Heading], bool],
    dropped: Collection[int] = (),
) -> list[Heading]:
    """Return the headings with the claims' among them, and without those at `dropped` lines.

    A lifted claim goes under the claim around it, or else under the nearest that `may_hold` it.
    """
    if not claims:
        return headings
    claimed = {claim.heading: claim for claim in claims}
    replaced = {heading.index: heading for heading in claimed}
    kept = [h for h in headings if h.index not in replaced and h.index not in dropped]
    merged: list[Heading] = sorted(kept + list(replaced.values()), key=index_of)
    ends, old = section_ends(headings), {heading.index for heading in headings}
    stack: list[Heading] = []
    limits: list[int] = []  # where each open section ends if it is a claim, and else 0
    for heading in merged:
        index: cython.Py_ssize_t = heading.index
        floor: cython.Py_ssize_t = 0
        keep: cython.Py_ssize_t = 0
        while keep < len(stack) and not 0 < limits[keep] <= index:
            keep += 1
            floor = keep if limits[keep - 1] else floor
        claim = claimed.get(heading)
        if claim is not None and claim.lifted:
            while keep > floor and not may_hold(stack[keep - 1]):
                keep -= 1
            heading.level_rule = "known_extent"
        elif index in old:
            while keep > floor and ends.get(stack[keep - 1], 0) <= index:
                keep -= 1
            if keep == floor > 0 and ends.get(stack[keep - 1], 0) <= index:
                heading.level_rule = "within_extent"
        del stack[keep:], limits[keep:]
        stack.append(heading)
        limits.append(0 if claim is None else claim.end)
        heading.depth = keep
    return merged


def section_ends(headings: list[Heading]) -> dict[Heading, int]:
    """Return the index of the line at which each heading's section ends, by their depths."""
    ends: dict[Heading, int] = {}
    stack: list[Heading] = []
    for heading in headings:
        while len(stack) > heading.depth:
            ends[stack.pop()] = heading.index
        stack.append(heading)
    return ends | dict.fromkeys(stack, sys.maxsize)

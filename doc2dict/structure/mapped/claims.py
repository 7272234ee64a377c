"""Sections whose extent is known from what they are, and the depths that follow from that.

Style gives every heading a depth first. A claim then overrules it for one stretch of lines, and
the headings inside and after that stretch keep as much of their order as it allows.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Collection
from typing import NamedTuple

from doc2dict.mappings.rules import Rule
from doc2dict.structure.records import Heading

ANY = re.compile("")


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
    claimed = {claim.heading.index: claim for claim in claims}
    merged = {heading.index: heading for heading in headings if heading.index not in dropped}
    ancestors: dict[int, list[Heading]] = {}
    path: list[Heading] = []
    first = min({*claimed} | {*dropped})
    stack: list[Heading] = []
    for heading in headings:
        ancestors[heading.index] = path = path[: heading.depth]
        path = [*path, heading]
        if heading.index < first:
            stack = path
    merged.update({index: claim.heading for index, claim in claimed.items()})
    order, stack, last = sorted(merged), list(stack), max(claim.end for claim in claims)
    for index in order[bisect_left(order, first) :]:
        heading, claim = merged[index], claimed.get(index)
        if index >= last and heading.depth == 0:
            break
        floor = _close_claims(stack, claimed, index)
        keep = len(stack)
        if claim is not None and claim.lifted:
            while keep > floor and not may_hold(stack[keep - 1]):
                keep -= 1
            heading.level_rule = "known_extent"
        else:
            above = ancestors.get(index, stack)
            while keep > floor and stack[keep - 1] not in above:
                keep -= 1
            if keep == floor > 0 and stack[keep - 1] not in above:
                heading.level_rule = "within_extent"
        stack[keep:] = [heading]
        heading.depth = keep
    return [merged[index] for index in order]


def _close_claims(stack: list[Heading], claimed: dict[int, Claim], index: int) -> int:
    """Close the claims that end before a line, and return how many sections the rest hold open."""
    floor = 0
    for at, heading in enumerate(stack):
        if heading.index in claimed:
            if claimed[heading.index].end <= index:
                del stack[at:]
                break
            floor = at + 1
    return floor

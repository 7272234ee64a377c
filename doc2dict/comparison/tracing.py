"""Find where changed words stand in the other version, also when they were slightly reworded.

A few words that both versions share are a seed. The match grows from it in both directions, and
steps over small edits.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, product

from doc2dict.comparison.passages import Passage, Trace

SEED = 4  # words
SURE_RUN = 6  # words in a row, which are seldom shared by chance
SURE_TOTAL = 10  # words in shorter runs
MOST_PLACES = 8  # that are tried for one seed
LONGEST_SKIP = 6  # words of an edit within a match
REACH = 20  # words by which a match is followed into unchanged text
SKIPS = sorted(product(range(LONGEST_SKIP + 1), repeat=2), key=sum)


class Text:
    """All the words of one version, given each section's passage and the ranges that differ."""

    def __init__(self, sections: list[tuple[Passage, list[range]]]) -> None:
        self.keys: list[str] = []
        self.sections: list[int] = []  # of each word
        self.stretches: list[tuple[Passage, int, range]] = []  # each with its passage's start
        for section, (passage, ranges) in enumerate(sections):
            at = len(self.keys)
            self.stretches += [(passage, at, range(at + r.start, at + r.stop)) for r in ranges]
            self.keys += passage.keys
            self.sections += [section] * len(passage.keys)
        self.changed = {at for _, _, stretch in self.stretches for at in stretch}

    def seed(self, at: int) -> tuple[str, ...]:
        return tuple(self.keys[at : at + SEED])

    def places(self, seeds: set[tuple[str, ...]]) -> dict[tuple[str, ...], list[int]]:
        """Return where each seed occurs, with the places in changed text first."""
        every = zip(*[self.keys[step:] for step in range(SEED)], strict=False)
        found = compress(range(len(self.keys)), map(seeds.__contains__, every))
        places: dict[tuple[str, ...], list[int]] = {}
        for at in sorted(found, key=lambda at: at not in self.changed):
            places.setdefault(self.seed(at), []).append(at)
        return places


def trace(ours: Text, theirs: Text) -> None:
    """Fill in the `traces` of our passages."""
    places = theirs.places({ours.seed(at) for at in ours.changed})
    for passage, start, stretch in ours.stretches:
        done = stretch.start
        for at in stretch[: 1 - SEED]:
            # The next match may begin in the last words of the one before.
            if at <= done - SEED + 1 or ours.seed(at) not in places:
                continue
            within = range(max(done - REACH, 0), min(stretch.stop + REACH, len(ours.keys)))
            tried = places[ours.seed(at)][:MOST_PLACES]
            matches = [grown(ours.keys, theirs.keys, at, there, within) for there in tried]
            match = max(filter(is_sure, matches), key=len, default={})
            done = max(match, default=done)
            # An alignment may cut a moved sentence a word early, at the like end of the one before.
            # So a matched word beyond one end of the stretch may stand for one at its other end.
            inside = {here: stretch[(here - stretch.start) % len(stretch)] for here in match}
            found = {own: match[h] for h, own in inside.items() if ours.keys[own] == ours.keys[h]}
            is_moved = 2 * len(theirs.changed.intersection(found.values())) > len(found)
            for here, there in found.items():
                origin = Trace("moved" if is_moved else "repeated", theirs.sections[there])
                passage.traces.setdefault(here - start, origin)


def grown(ours: list[str], theirs: list[str], at: int, there: int, within: range) -> dict[int, int]:
    """Return the match around a seed, as their index for each of ours."""

    def agree(here: int, other: int) -> bool:
        return here in within and 0 <= other < len(theirs) and ours[here] == theirs[other]

    def follow(here: int, other: int, step: int) -> Iterator[tuple[int, int]]:
        while True:
            while agree(here, other):
                yield here, other
                here, other = here + step, other + step
            for own, others in SKIPS:
                first, second = here + step * own, other + step * others
                if agree(first, second) and agree(first + step, second + step):
                    here, other = first, second
                    break
            else:
                return

    return dict([*follow(at, there, -1), *follow(at, there, 1)])


def is_sure(match: dict[int, int]) -> bool:
    return len(match) >= SURE_TOTAL or any(
        all(match.get(at + step) == there + step for step in range(SURE_RUN))
        for at, there in match.items()
    )

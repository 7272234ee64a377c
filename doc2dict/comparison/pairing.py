"""Pair the passages of two documents: by name, then by likeness."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable
from itertools import accumulate, pairwise

from doc2dict.comparison.passages import Keys, Passage, lasting_name

# The share of their pairs of words, or of their longer words, that makes two passages one.
ALIKE = 0.3
ALIKE_IN_WORDS = 0.4
COMMON = 12  # passages: what more of them have says nothing
SHORTEST_WORD = 4  # letters
OPENING = 6  # words after a title, by which its place in running text is known

Features = Callable[[Passage], set[Hashable]]


def pair_passages(old: list[Passage], new: list[Passage], keys: Keys) -> None:
    """Set each passage's `partner`. One that holds a heading of the other side is split there."""
    for name_of in (standard_path, standard_name, wording, titles, Passage.caption):
        is_sure = name_of in (standard_path, standard_name, wording)
        for firsts, seconds in namesakes(old, new, name_of):
            if len(firsts) == len(seconds) == 1 and (is_sure or is_near(firsts[0], seconds[0])):
                join(firsts[0], seconds[0])
    for features, least in ((word_pairs, ALIKE), (long_words, ALIKE_IN_WORDS)):
        split_at_titles(old, new, keys)
        split_at_titles(new, old, keys)
        pair_alike(unpaired(old), unpaired(new), features, least)
    # What is left of the several "Revenue" of one item is paired in order.
    for firsts, seconds in namesakes(old, new, lambda p: (p.names(), p.caption())):
        for first, second in zip(firsts, seconds, strict=False):
            join(first, second)


def standard_name(passage: Passage) -> Hashable:
    return (lasting_name(passage.headings[-1]) or None) if passage.headings else ""


def standard_path(passage: Passage) -> Hashable:
    return None if standard_name(passage) is None else passage.names()


def wording(passage: Passage) -> Hashable:
    return passage.names(), *passage.keys


def titles(passage: Passage) -> Hashable:
    return passage.names(), *(heading.text.lower() for heading in passage.headings[-2:])


def unpaired(passages: list[Passage]) -> list[Passage]:
    return [passage for passage in passages if passage.partner is None]


def join(first: Passage, second: Passage) -> None:
    first.partner, second.partner = second, first


def namesakes(
    old: list[Passage], new: list[Passage], name_of: Callable[[Passage], Hashable]
) -> list[tuple[list[Passage], list[Passage]]]:
    """Group the unpaired passages of both sides by a name, which is None for one that has none."""
    groups: dict[Hashable, tuple[list[Passage], list[Passage]]] = {}
    for side, passages in enumerate((old, new)):
        for passage in unpaired(passages):
            groups.setdefault(name_of(passage), ([], []))[side].append(passage)
    return [group for name, group in groups.items() if name is not None]


def is_near(first: Passage, second: Passage) -> bool:
    """A title such as "Overview" names the same thing only in the same item, or over like text."""
    if first.names()[-1:] == second.names()[-1:]:
        return True
    ours, theirs = word_pairs(first), word_pairs(second)
    return len(ours & theirs) >= ALIKE * min(len(ours), len(theirs))


def word_pairs(passage: Passage) -> set[Hashable]:
    return set(pairwise(passage.keys))


def long_words(passage: Passage) -> set[Hashable]:
    return {key for key in passage.keys if len(key) >= SHORTEST_WORD}


def pair_alike(old: list[Passage], new: list[Passage], features: Features, least: float) -> None:
    """Pair the likest first. Only those that share the most rare features are compared."""
    theirs = [features(passage) for passage in new]
    holders: dict[Hashable, list[int]] = {}
    for at, own in enumerate(theirs):
        for feature in own:
            holders.setdefault(feature, []).append(at)
    scored: list[tuple[float, int, int]] = []
    for at, passage in enumerate(old):
        ours = features(passage)
        shared = [holders[feature] for feature in ours & holders.keys()]
        votes = Counter([other for group in shared if len(group) <= COMMON for other in group])
        for other in sorted(votes, key=lambda other: (-votes[other], other))[:COMMON]:
            likeness = 2 * len(ours & theirs[other]) / (len(ours) + len(theirs[other]))
            if likeness >= least:
                scored.append((-likeness, at, other))
    for _, at, other in sorted(scored):
        if old[at].partner is None and new[other].partner is None:
            join(old[at], new[other])


def split_at_titles(ours: list[Passage], theirs: list[Passage], keys: Keys) -> None:
    """Find our unpaired titles in their running text: one format shows a heading, another not."""
    splits: dict[Passage, Passage] = {}  # each passage, and the one that now follows it
    host: Passage | None = next(iter(theirs), None)
    for passage in ours:
        if passage.partner is not None:
            host = passage.partner
        elif host is not None and passage.headings and (at := title_place(passage, host, keys)):
            rest = host.split(at, passage.headings[-1], keys)
            if host in splits:
                splits[rest] = splits[host]
            splits[host], host = rest, rest
            join(passage, rest)
    whole, theirs[:] = list(theirs), []
    for passage in whole:
        theirs.append(passage)
        while theirs[-1] in splits:
            theirs.append(splits[theirs[-1]])


def title_place(passage: Passage, host: Passage, keys: Keys) -> int:
    """Return where a passage's title stands in another, with its first words or on a new line."""
    title = "".join([keys[word] for word in passage.title.split()])
    text = "".join(host.keys)
    if not title or title not in text:
        return 0
    starts = [0, *accumulate(map(len, host.keys))]
    opening = "".join(passage.keys[: passage.title.count(" ") + 1 + OPENING])
    hosts_own = "".join(host.partner.keys) if host.partner else ""
    for wanted in (opening, title):
        found = text.find(wanted, 1)
        while found > 0:
            at = bisect_left(starts, found)
            opens_line = "\n" in host.text(at - 1, at)
            is_own = text[found : found + len(opening)] in hosts_own
            if starts[at] == found and (len(wanted) > len(title) or (opens_line and not is_own)):
                return at
            found = text.find(wanted, found + 1)
    return 0

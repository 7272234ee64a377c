"""Pair the passages of two documents: by name, then by likeness."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import accumulate, chain, pairwise

from doc2dict.comparison.passages import Keys, Passage, lasting_name

# The share of their pairs of words, or of their longer words, that makes two passages one.
ALIKE = 0.3
ALIKE_IN_WORDS = 0.4
COMMON = 12  # passages: what more of them have says nothing
SHORTEST_WORD = 4  # letters
REACH = 100_000  # letters from one title to the next in running text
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
    sought: dict[Passage | None, list[Passage]] = {}  # in each of their passages
    host = next(iter(theirs), None)
    for passage in ours:
        if passage.partner is not None:
            host = passage.partner
        elif passage.headings:
            sought.setdefault(host, []).append(passage)
    whole, theirs[:] = list(theirs), []
    for host in whole:
        pieces = []
        for at, passage in reversed(title_places(sought.get(host, []), host, keys)):
            pieces.append(host.split(at, passage.headings[-1], keys))
            join(passage, pieces[-1])
        theirs += [host, *reversed(pieces)]


def title_places(passages: list[Passage], host: Passage, keys: Keys) -> list[tuple[int, Passage]]:
    """Return where each passage begins in another: by its title, its first words or both."""
    if not passages:
        return []
    text, partners = "".join(host.keys), "".join(host.partner.keys if host.partner else [])
    starts = {offset: at for at, offset in enumerate(accumulate(map(len, host.keys)), 1)}
    places: list[tuple[int, Passage]] = []
    cursor = 1
    for passage in passages:
        own = list(filter(None, [keys[word] for word in passage.title.split()]))
        title, opening = "".join(own), "".join(passage.keys[: len(own) + OPENING])
        body = passage.keys[len(own) : len(own) + 2 * OPENING]
        with_words = occurrences(text, opening if body else "", cursor)
        on_new_line = (
            found
            for wanted in (title, "".join(body) if len(body) > OPENING else "")
            for found in occurrences(text, wanted, cursor)
            if found in starts and "\n" in host.text(starts[found] - 1, starts[found])
            if text[found : found + max(len(opening), len(wanted))] not in partners
        )
        if found := next((at for at in chain(with_words, on_new_line) if at in starts), 0):
            places.append((starts[found], passage))
            cursor = found + 1
    return places


def occurrences(text: str, wanted: str, start: int) -> Iterator[int]:
    found, end = start - 1, start + REACH
    while wanted and (found := text.find(wanted, found + 1, end)) >= 0:
        yield found

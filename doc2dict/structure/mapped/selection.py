"""Choose among all the candidates for a mapping's headings together.

Within each section of the level above, a rule's true headings are the heaviest chain of
candidates whose numbers rise. Contents entries, mentions and running heads do not fit that chain.
"""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise
from operator import attrgetter

from doc2dict.lexicon.sentences import letters
from doc2dict.model.lines import Line
from doc2dict.structure.chains import heaviest_chain
from doc2dict.structure.contents import FEWEST_ENTRIES
from doc2dict.structure.prominence import is_set_like
from doc2dict.structure.records import Heading, index_of
from doc2dict.structure.roles import give_role
from doc2dict.structure.typography import PARAGRAPH

BODY = 60  # characters between two candidates: with fewer, the first heads nothing
CROWD = 5  # candidates in a row
MOSTLY = 0.75
OPENING = 3  # true headings in a row, such as a part and its first item
BARE = 4  # characters between two entries of a list: a page number at most
# A cross-reference index has at least so many items, within this share of the text.
INDEX_ITEMS = 8
INDEX_SHARE = 0.05
OVER_PARAGRAPH = 0.25
HAS_BODY = 1.0
SURE = 3.0  # the weight at which a candidate is believed even out of order

weight_of = attrgetter("weight")


def choose(candidates: list[Heading], lines: list[Line]) -> list[Heading]:
    reach = [0]  # how much text precedes each line
    for line in lines:
        reach.append(reach[-1] + (0 if line.role else len(line.text) if line.runs else BODY))
    candidates = without_lists(without_false_letters(candidates), reach)
    chosen: list[Heading] = []
    by_level: dict[int, list[Heading]] = {}
    for candidate in candidates:
        assert candidate.mapped is not None
        after = lines[min(candidate.index + 1, len(lines) - 1)]
        candidate.weight += OVER_PARAGRAPH * (len(after.text) >= PARAGRAPH)
        by_level.setdefault(candidate.mapped.level, []).append(candidate)
    for level in sorted(by_level):
        starts = [heading.index for heading in chosen]
        taken = set(starts)
        rivals: dict[tuple[int, str, str], list[Heading]] = {}
        for candidate in by_level[level]:
            if candidate.index not in taken and candidate.mapped is not None:
                section = bisect_right(starts, candidate.index)
                kind = section, candidate.mapped.name, candidate.mapped.sequence
                rivals.setdefault(kind, []).append(candidate)
        parents = [None, *chosen]
        chains: list[list[Heading]] = []
        orphans: list[list[Heading]] = []
        for (section, _, _), group in rivals.items():
            best = best_of(of_parent(group, parents[section]))
            (orphans if is_outside(section, chosen) else chains).append(best)
        placed = without_doubles(chains)
        # An item before Part I or after the signatures is believed only if no part has it.
        present = {heading.standardized for heading in placed}
        chosen += placed + [h for chain in orphans for h in chain if h.standardized not in present]
        chosen.sort(key=index_of)
    return [] if is_index(chosen, reach) else chosen


def without_doubles(chains: list[list[Heading]]) -> list[Heading]:
    """Where numbers rise right through the parts, an item out of that order is only a mention."""
    placed = [heading for chain in chains for heading in chain]
    rising = [h for h in placed if h.order and h.mapped and h.mapped.sequence == "rising"]
    if len({heading.standardized for heading in rising}) == len(rising):
        return placed
    through = heaviest_chain(sorted(rising, key=index_of), False)
    true = {heading.standardized: heading for heading in through}
    if any(true.get(chain[0].standardized, chain[0]) is not chain[0] for chain in chains if chain):
        return placed  # some part begins the numbers again
    return [heading for heading in placed if true.get(heading.standardized, heading) is heading]


def without_false_letters(candidates: list[Heading]) -> list[Heading]:
    """An "(i)" that "(ii)" follows is a Roman one, and not the ninth letter."""
    kept: list[Heading] = []
    for at, candidate in enumerate(candidates):
        if candidate.order == (9,) and candidate.title.startswith("(i)"):
            later = [
                other for other in candidates[at + 1 : at + 4] if other.index > candidate.index
            ]
            if later and later[0].title.startswith("(ii)"):
                continue
        kept.append(candidate)
    return kept


def body_between(first: Heading, second: Heading, reach: list[int]) -> int:
    return reach[second.index] - reach[first.index] - first.cut


def without_lists(candidates: list[Heading], reach: list[int]) -> list[Heading]:
    """Drop each crowd of candidates that mostly stand elsewhere too. Reward those with a body."""
    last_seen = {candidate.standardized: candidate.index for candidate in candidates}
    kept = [candidate for candidate in candidates if is_clause(candidate)]
    candidates = [candidate for candidate in candidates if not is_clause(candidate)]
    earlier: set[str] = set()
    crowd: list[Heading] = []
    for at, candidate in enumerate(candidates):
        crowd.append(candidate)
        if at + 1 < len(candidates) and body_between(candidate, candidates[at + 1], reach) < BODY:
            continue
        listed = crowd[: list_end(crowd, last_seen)]
        if is_list(listed, last_seen, earlier) and is_bare(listed, reach):
            for member in listed:
                give_role(member.line, "contents", "contents_entry")
            crowd = crowd[len(listed) :]
        kept += crowd
        earlier.update([member.standardized for member in crowd])
        for member in crowd[-OPENING:]:  # a part's body is that of its first item
            member.weight += HAS_BODY
        crowd = []
    return sorted(kept, key=index_of)


def is_list(crowd: list[Heading], last_seen: dict[str, int], earlier: set[str]) -> bool:
    """Tell whether most of a crowd stand elsewhere too. Of a small one, all must come again."""
    if len({member.index for member in crowd}) < FEWEST_ENTRIES:
        return False
    later = sum([last_seen[member.standardized] > member.index for member in crowd])
    if len(crowd) < CROWD:
        return later == len(crowd)
    before = sum([member.standardized in earlier for member in crowd])
    return max(later, before) >= MOSTLY * len(crowd)


def list_end(crowd: list[Heading], last_seen: dict[str, int]) -> int:
    """Return where a list runs straight into the first true headings, whose numbers begin again."""
    for at in range(FEWEST_ENTRIES, len(crowd)):
        if letters(crowd[at].title) == letters(crowd[0].title):
            return at
    for at in range(max(len(crowd) - OPENING, FEWEST_ENTRIES), len(crowd)):
        member = crowd[at]
        if member.order == (1,) and last_seen[member.standardized] <= crowd[-1].index:
            again = any(last_seen[other.standardized] > crowd[-1].index for other in crowd)
            return at if again else len(crowd)
    return len(crowd)


def is_clause(heading: Heading) -> bool:
    """Tell a label whose own paragraph is its body, and which so cannot be a list's entry."""
    return heading.mapped is not None and heading.mapped.caption == "rare" and heading.look.run_in


def is_bare(crowd: list[Heading], reach: list[int]) -> bool:
    """Tell a list from a run of items that each say only "None"."""
    return sum([body_between(a, b, reach) < BARE for a, b in pairwise(crowd)]) * 2 >= len(crowd)


def is_index(chosen: list[Heading], reach: list[int]) -> bool:
    """Tell whether all the numbered headings huddle in a cross-reference index."""
    numbered = [heading for heading in chosen if heading.order]
    if len(numbered) < INDEX_ITEMS:
        return False
    extent = reach[numbered[-1].index] - reach[numbered[0].index]
    return extent < INDEX_SHARE * reach[-1] and extent < 3 * BODY * len(numbered)


def is_outside(section: int, parents: list[Heading]) -> bool:
    if section == 0:
        return bool(parents) and parents[0].standardized == "parti"
    rule = parents[section - 1].mapped
    return rule is not None and rule.name == "signatures"


def of_parent(group: list[Heading], parent: Heading | None) -> list[Heading]:
    """Where the sections of article 2 are numbered 2.1 and so on, a 7.3 there is a quotation."""
    is_dotted = len(group[0].order) > 1 and "." in group[0].standardized
    if parent is None or not parent.order or not is_dotted:
        return group
    own = [heading for heading in group if heading.order[: len(parent.order)] == parent.order]
    return own if len(own) * 2 > len(group) else group


def best_of(group: list[Heading]) -> list[Heading]:
    rule = group[0].mapped
    assert rule is not None
    if rule.sequence == "any":
        return group
    named = [heading for heading in group if not heading.order]
    if rule.sequence == "alike":
        first = max(group, key=weight_of)
        display = first.look.centered or first.look.caps or first.look.large
        return [h for h in group if h is first or (display and is_set_like(h.look, first.look))]
    if rule.sequence == "rising":  # each name once
        best: dict[str, Heading] = {}
        for heading in sorted(named, key=weight_of, reverse=True):
            best.setdefault(heading.standardized, heading)
        named = list(best.values())
    numbered = [heading for heading in group if heading.order]
    return named + (in_sequence(numbered, rule.sequence) if numbered else [])


def in_sequence(group: list[Heading], sequence: str) -> list[Heading]:
    if sequence == "consecutive":
        return counted(group)
    chain = heaviest_chain(group, sequence == "restarting")
    # Filers do put items out of order. Each number still stands once.
    present = {heading.standardized for heading in chain}
    looks = {heading.look for heading in chain}
    for stray in sorted(group, key=weight_of, reverse=True):
        if stray.standardized not in present and stray.weight >= SURE and stray.look in looks:
            present.add(stray.standardized)
            chain.append(stray)
    return chain


def counted(group: list[Heading]) -> list[Heading]:
    """Keep the candidates that count 1, 2, 3 with no gap, as often as the count begins again."""
    kept: list[Heading] = []
    for heading in group:
        value = heading.order[0]
        # The first may stand inside a sentence: "The seller shall (a) deliver; and"
        if value == 1 or value == (kept[-1].order[0] + 1 if kept else 2):
            kept.append(heading)
    return kept

"""Turn paired passages into changes: what became of each section, and of which words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from doc2dict.comparison.alignment import Gap, differences, rising_chain
from doc2dict.comparison.passages import Keys, Passage, Spot
from doc2dict.comparison.tracing import Text, trace
from doc2dict.comparison.typesetting import Typesetting
from doc2dict.model.blocks import Block
from doc2dict.writers.text import INTRODUCTION_ID

Status = Literal["added", "removed", "reworded", "moved", "unchanged"]
Kind = Literal["same", "changed", "moved", "repeated"]
STATUSES: tuple[Status, ...] = ("added", "removed", "reworded", "moved", "unchanged")

NOTHING = Passage((), [], [], Keys())  # the other side of a passage with no partner
ISLAND = 2  # words: so few between two longer edits are in common by chance
LONG_EDIT = 4  # words
# A section with no partner was merged or split if the other version has this share of its words.
# A few words may be a stock phrase, so they count only if they are half of it.
KEPT = 0.25
FEW = 25  # words
SHORTEST_MOVE = 12  # words that two sections exchange, before one names the other


class SectionPlace(NamedTuple):
    """Where a section is in one of the two documents."""

    path: list[str]
    id: int | None  # None where only the other document has it as a heading
    page: int | None


class Edit(NamedTuple):
    """A stretch of a section. Joined in order, `old` gives one version and `new` the other."""

    kind: Kind
    old: str
    new: str
    elsewhere: int | None = None  # the section that has these words in the other version


class Change(NamedTuple):
    """What became of one section's own text, which ends at the next heading."""

    status: Status
    moved: bool  # a section can be both reworded and moved
    title: str
    standardized_title: str
    section_class: str
    old: SectionPlace | None
    new: SectionPlace | None
    similarity: float  # the share of words in common, from 0 to 1
    total_similarity: float  # the same with its subsections
    edits: list[Edit]
    # Other sections are given by their index among all the changes.
    parent: int | None
    moved_from: list[int]  # those that had its new text, from the one that had most
    moved_to: list[int]  # those that now have its old text
    spots: tuple[list[Spot], list[Spot]]  # of each word of the edits, old and new


class Pair:
    """Two partners, or a passage that has none. The other side is then empty."""

    def __init__(self, old: Passage | None, new: Passage | None, typesetting: Typesetting) -> None:
        self.old, self.new = old or NOTHING, new or NOTHING
        self.sides = [side for side in (new, old) if side]
        self.gaps = differences(self.old.keys, self.new.keys)
        if old and new:
            self.gaps = typesetting.real_gaps(self.gaps, old, new)
        self.stretches = readable(self.gaps)
        self.moved = False
        self.size = len(self.old.keys) + len(self.new.keys)

    def altered(self) -> int:
        """Count the words that differ, less those that only moved."""
        return sum(
            at not in side.traces or side.traces[at].kind != "moved"
            for gap in self.gaps
            for side, words in zip((self.old, self.new), gap.sides(), strict=True)
            for at in words
        )

    def edits(self) -> list[Edit]:
        edits: list[Edit] = []
        last, ends = Gap(0, 0, 0, 0), (len(self.old.keys), len(self.new.keys))
        for gap in [*self.stretches, Gap(ends[0], ends[0], ends[1], ends[1])]:
            same = self.old.text(last.end, gap.start), self.new.text(last.new_end, gap.new_start)
            taken = [Edit(k, text, "", at) for k, text, at in traced(self.old, gap.sides()[0])]
            put = [Edit(k, "", text, at) for k, text, at in traced(self.new, gap.sides()[1])]
            if taken and put and taken[-1].kind == put[0].kind == "changed":
                put[0] = put[0]._replace(old=taken.pop().old)
            edits += [Edit("same", *same), *taken, *put]
            last = gap
        return [edit for edit in edits if edit.old or edit.new]

    def is_dissolved(self) -> bool:
        least = min(max(KEPT * self.size, FEW), self.size / 2)
        return len(self.sides) == 1 and len(self.sides[0].traces) >= least

    def status(self, moved: bool, altered: int) -> Status:
        if len(self.sides) == 1:
            return "moved" if moved else "added" if self.old is NOTHING else "removed"
        return "reworded" if altered else "moved" if moved or self.gaps else "unchanged"


def traced(passage: Passage, words: range) -> Iterator[tuple[Kind, str, int | None]]:
    """Cut changed words into stretches, by where the other version has them."""
    for found, group in groupby(words, passage.traces.get):
        run = list(group)
        kind, section = found or ("changed", None)
        yield kind, passage.text(run[0], run[-1] + 1), section


def exchanges(passage: Passage, own: int, is_dissolved: bool) -> list[int]:
    """Return the other sections that have much of a passage's text in the other version."""
    traces = [found for found in passage.traces.values() if is_dissolved or found.kind == "moved"]
    counts = Counter([found.section for found in traces if found.section != own]).most_common()
    least = min(SHORTEST_MOVE, counts[0][1]) if is_dissolved and counts else SHORTEST_MOVE
    return [section for section, count in counts if count >= least]


def readable(gaps: list[Gap]) -> list[Gap]:
    """Make one edit of long ones that only a word or two part."""
    kept: list[Gap] = []
    for gap in gaps:
        last = kept[-1] if kept else None
        near = last and gap.start - last.end <= ISLAND
        if last and near and min([sum(map(len, own.sides())) for own in (last, gap)]) >= LONG_EDIT:
            gap = Gap(kept.pop().start, gap.end, last.new_start, gap.new_end)
        kept.append(gap)
    return kept


def in_reading_order(
    old: list[Passage], new: list[Passage], typesetting: Typesetting
) -> list[Pair]:
    """Return the pairs in the new order, with each removed passage after the one it followed."""
    places = {passage: at for at, passage in enumerate(old)}
    pairs = [Pair(passage.partner, passage, typesetting) for passage in new]
    both = [pair for pair in pairs if pair.old in places]
    steady = set(rising_chain([places[pair.old] for pair in both]))
    for at, pair in enumerate(both):
        pair.moved = at not in steady
    anchors = {pair.old for pair in both if not pair.moved}
    removed: dict[Passage | None, list[Pair]] = {}
    before = None
    for passage in old:
        if passage.partner is None:
            removed.setdefault(before, []).append(Pair(passage, None, typesetting))
        elif passage in anchors:
            before = passage
    ordered = removed.pop(None, [])
    for pair in pairs:
        ordered += [pair, *removed.get(pair.old, [])]
    return ordered


def place_of(passage: Passage) -> SectionPlace | None:
    if passage is NOTHING:
        return None
    path = [heading.text for heading in passage.headings if heading.id != INTRODUCTION_ID]
    own = passage.headings[-1] if passage.headings and not passage.is_split else None
    return SectionPlace(path, own.id if own else None, own.page if own else None)


def share(altered: int, size: int) -> float:
    """Return the share that is not altered, which is 1 only if nothing is."""
    return min(round(1 - altered / size, 4), 0.9999) if altered else 1.0


def changes_of(
    old: list[Passage], new: list[Passage], typesetting: Typesetting
) -> tuple[list[Change], float]:
    """Return a change for every section, and the similarity of the whole."""
    pairs = in_reading_order(old, new, typesetting)
    before = Text([(pair.old, [gap.sides()[0] for gap in pair.stretches]) for pair in pairs])
    after = Text([(pair.new, [gap.sides()[1] for gap in pair.stretches]) for pair in pairs])
    trace(before, after)
    trace(after, before)
    numbers = {side: at for at, pair in enumerate(pairs) for side in pair.sides}
    headed = {side.headings[-1]: at for side, at in numbers.items() if side.headings}
    losses = [pair.altered() for pair in pairs]
    altered: Counter[Block] = Counter()
    sizes: Counter[Block] = Counter()
    for side, at in numbers.items():
        for heading in side.headings[: -1 if side.is_split else None]:
            altered[heading] += losses[at] * len(side.keys) // pairs[at].size or bool(losses[at])
            sizes[heading] += len(side.keys)
    travelling = {head for pair in pairs if pair.moved for head in pair.new.headings[-1:]}
    changes = []
    for at, (pair, lost) in enumerate(zip(pairs, losses, strict=True)):
        first = pair.sides[0]
        heads = [side.headings[-1] for side in pair.sides if side.headings and not side.is_split]
        is_dissolved = pair.is_dissolved()
        # A section's subsections go with it, and that is one move.
        moved = is_dissolved or (pair.moved and travelling.isdisjoint(first.headings[:-1]))
        own = share(lost, pair.size)
        whole = share(sum([altered[h] for h in heads]), sum([sizes[h] for h in heads]))
        changes.append(
            Change(
                pair.status(moved, lost),
                moved,
                first.title,
                heads[0].standardized_title if heads else "",
                first.kind,
                place_of(pair.old),
                place_of(pair.new),
                own,
                whole if heads else own,
                pair.edits(),
                next((headed[h] for h in reversed(first.headings[:-1]) if h in headed), None),
                exchanges(pair.new, at, is_dissolved),
                exchanges(pair.old, at, is_dissolved),
                (pair.old.spots, pair.new.spots),
            )
        )
    return changes, share(sum(losses), sum([pair.size for pair in pairs]))

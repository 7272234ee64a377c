"""Turn paired passages into changes: what became of each section, and of which words."""

from __future__ import annotations

from collections import Counter
from typing import Literal, NamedTuple

from doc2dict.comparison.alignment import Gap, differences, rising_chain
from doc2dict.comparison.passages import Passage
from doc2dict.comparison.typesetting import Typesetting
from doc2dict.model.blocks import Block
from doc2dict.writers.text import INTRODUCTION_ID

Status = Literal["added", "removed", "reworded", "moved", "unchanged"]
STATUSES: tuple[Status, ...] = ("added", "removed", "reworded", "moved", "unchanged")

ISLAND = 2  # words: so few between two longer edits are in common by chance
LONG_EDIT = 4  # words
SHORTEST_MOVE = 8  # words


class SectionPlace(NamedTuple):
    """Where a section is in one of the two documents."""

    path: list[str]
    id: int | None  # None where only the other document has it as a heading
    page: int | None


class Edit(NamedTuple):
    """A stretch of a section. Joined in order, `old` gives one version and `new` the other."""

    kind: Literal["same", "changed", "moved"]
    old: str
    new: str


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


class Pair:
    """Two partners, or a passage that has none."""

    def __init__(self, old: Passage | None, new: Passage | None, typesetting: Typesetting) -> None:
        self.old, self.new = old, new
        self.old_keys, self.new_keys = old.keys if old else [], new.keys if new else []
        self.gaps = differences(self.old_keys, self.new_keys)
        if old and new:
            self.gaps = typesetting.real_gaps(self.gaps, old, new)
        self.moves: set[Gap] = set()
        self.moved = False
        self.size = len(self.old_keys) + len(self.new_keys)

    def words(self, gap: Gap) -> tuple[list[str], list[str]]:
        return self.old_keys[gap.start : gap.end], self.new_keys[gap.new_start : gap.new_end]

    def altered(self) -> int:
        return sum([size_of(gap) for gap in self.gaps if gap not in self.moves])

    def edit(self, kind: Literal["same", "changed", "moved"], gap: Gap) -> Edit:
        old = self.old.text(gap.start, gap.end) if self.old else ""
        return Edit(kind, old, self.new.text(gap.new_start, gap.new_end) if self.new else "")

    def edits(self) -> list[Edit]:
        edits: list[Edit] = []
        last = Gap(0, 0, 0, 0)
        for gap in readable(self.gaps, self.moves):
            edits.append(self.edit("same", Gap(last.end, gap.start, last.new_end, gap.new_start)))
            edits.append(self.edit("moved" if gap in self.moves else "changed", gap))
            last = gap
        rest = Gap(last.end, len(self.old_keys), last.new_end, len(self.new_keys))
        return [edit for edit in (*edits, self.edit("same", rest)) if edit.old or edit.new]


def size_of(gap: Gap) -> int:
    return gap.end - gap.start + gap.new_end - gap.new_start


def readable(gaps: list[Gap], moves: set[Gap]) -> list[Gap]:
    """Make one edit of long ones that only a word or two part."""
    kept: list[Gap] = []
    for gap in gaps:
        last = kept[-1] if kept else None
        near = last and gap.start - last.end <= ISLAND and moves.isdisjoint((last, gap))
        if last and near and min(size_of(last), size_of(gap)) >= LONG_EDIT:
            gap = Gap(kept.pop().start, gap.end, last.new_start, gap.new_end)
        kept.append(gap)
    return kept


def in_reading_order(
    old: list[Passage], new: list[Passage], typesetting: Typesetting
) -> list[Pair]:
    """Return the pairs in the new order, with each removed passage after the one it followed."""
    places = {passage: at for at, passage in enumerate(old)}
    pairs = [Pair(passage.partner, passage, typesetting) for passage in new]
    both = [pair for pair in pairs if pair.old]
    steady = set(rising_chain([places[pair.old] for pair in both if pair.old]))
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


def mark_moved_text(pairs: list[Pair]) -> None:
    """Words that are taken out in one place and put in at another have only moved."""
    taken: dict[str, tuple[Pair, Gap]] = {}
    put: list[tuple[str, Pair, Gap]] = []
    for pair in pairs:
        for gap in pair.gaps if pair.old and pair.new else []:
            old, new = pair.words(gap)
            if size_of(gap) >= SHORTEST_MOVE and not (old and new):
                # An alignment may cut a moved stretch a word early, so order is not compared.
                words = " ".join(sorted(old or new))
                if old:
                    taken[words] = pair, gap
                else:
                    put.append((words, pair, gap))
    for words, pair, gap in put:
        if source := taken.pop(words, None):
            pair.moves.add(gap)
            source[0].moves.add(source[1])


def place_of(passage: Passage | None) -> SectionPlace | None:
    if passage is None:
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
    mark_moved_text(pairs)
    altered: Counter[Block] = Counter()
    sizes: Counter[Block] = Counter()
    for pair in pairs:
        for passage in filter(None, (pair.old, pair.new)):
            lost = pair.altered() * len(passage.keys) // pair.size or bool(pair.altered())
            for heading in passage.headings[: -1 if passage.is_split else None]:
                altered[heading] += lost
                sizes[heading] += len(passage.keys)
    travelling = {
        pair.new.headings[-1] for pair in pairs if pair.moved and pair.new and pair.new.headings
    }
    changes = []
    for pair in pairs:
        sides = [side for side in (pair.new, pair.old) if side]
        heads = [side.headings[-1] for side in sides if side.headings and not side.is_split]
        # A section's subsections go with it, and that is one move.
        moved = pair.moved and travelling.isdisjoint(sides[0].headings[:-1])
        own = share(pair.altered(), pair.size)
        whole = (
            share(sum([altered[h] for h in heads]), sum([sizes[h] for h in heads]))
            if heads
            else own
        )
        changes.append(
            Change(
                status_of(pair, moved),
                moved,
                sides[0].title,
                heads[0].standardized_title if heads else "",
                sides[0].kind,
                place_of(pair.old),
                place_of(pair.new),
                own,
                whole,
                pair.edits(),
            )
        )
    return changes, share(
        sum([pair.altered() for pair in pairs]), sum([pair.size for pair in pairs])
    )


def status_of(pair: Pair, moved: bool) -> Status:
    if pair.old is None or pair.new is None:
        return "added" if pair.old is None else "removed"
    return "reworded" if pair.altered() else "moved" if moved or pair.moves else "unchanged"

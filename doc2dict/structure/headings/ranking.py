"""Decide which of two looks is the more prominent, from the whole document's use of them."""

from __future__ import annotations

import cython

from doc2dict.lexicon.sentences import LONGEST_ACRONYM
from doc2dict.model.lines import Line
from doc2dict.structure.records import Heading, Look
from doc2dict.structure.typography import Typography

SAME_SIZE = 0.4  # points
DECISIVE = 1.18  # a size this much larger wins whatever else is seen
CLEAR = 8  # a difference in strength that one contrary sighting does not overturn
SLIGHT = 2  # one that is no guide: authors rank underlining either way
WHITE = 0xFFFFFF
MOSTLY = 0.75
MOST_LOOKS = 20  # in one section, whose order is noted
LONG_TITLE = 45  # characters: a row this long may fill its column, and so seem centred or not


def settle_looks(headings: list[Heading], typography: Typography) -> None:
    """Give a heading its peers' look where it differs from them only by accident.

    A title such as "5G" or "EBITDA" is in capitals whatever its level.
    """
    heading: Heading
    headings = [heading for heading in headings if heading.look.emphatic or heading.look.caps]
    counts: dict[Look, int] = {}
    for heading in headings:
        if not (heading.look.caps and is_acronym(heading)):
            counts[heading.look] = counts.get(heading.look, 0) + 1
    for heading in headings:
        look = heading.look
        if look.caps and is_acronym(heading):
            lower = typography.variant(look, False, look.centered)
            digits = not heading.title.replace(" ", "").isalpha() and heading.number is None
            if counts.get(lower, 0) and (
                not counts.get(look, 0) or digits or len(heading.title) < 4
            ):
                heading.look = lower
        elif heading.line.box is not None and fills_column(heading):
            other = typography.variant(look, look.caps, not look.centered)
            if counts.get(other, 0) > counts.get(look, 0):
                heading.look = other


@cython.cfunc
def fills_column(heading: Heading) -> cython.bint:
    """Tell whether a title is so wide that centring it would hardly show."""
    line = heading.line
    return len(heading.title) > LONG_TITLE and line.indent < 2 * heading.look.size


@cython.cfunc
def is_acronym(heading: Heading) -> cython.bint:
    return (
        len(heading.title) - (0 if heading.number is None else heading.number.end)
        <= LONGEST_ACRONYM
    )


@cython.cfunc
def strength(look: Look) -> cython.int:
    """Order looks of one size as typographers do."""
    points: cython.int = 8 * look.centered + 6 * look.caps + 8 * look.bold + 2 * look.underline
    points += 8 * (look.color == WHITE)  # it is on a banner
    return points + look.italic * (-3 if look.bold else 1)


def chapter_looks(headings: list[Heading], lines: list[Line]) -> set[Look]:
    """Return the large looks that nearly always open a page."""
    opens: dict[Look, list[bool]] = {}
    heading: Heading
    for heading in headings:
        if heading.look.large:
            first = lines[heading.index - 1].last_page != heading.line.page
            opens.setdefault(heading.look, []).append(first)
    return {look for look, uses in opens.items() if sum(uses) >= max(2, MOSTLY * len(uses))}


class Ranking:
    def __init__(self, headings: list[Heading], lines: list[Line]) -> None:
        self.chapters = chapter_looks(headings, lines)
        # A heading with another straight below it is that one's parent.
        self.votes: dict[tuple[Look, Look], int] = {}
        self.over_sentences: set[tuple[Look, Look]] = set()
        # Failing all else, the outer of two looks is the one that a section uses first.
        self.firsts: dict[tuple[Look, Look], int] = {}
        seen: list[Look] = []
        above: Heading | None = None
        for heading in headings:
            look = heading.look
            if above is not None and above.index + 1 == heading.index and not above.look.run_in:
                pair = (above.look, look)
                if heading.sentence:  # which says nothing of a title in the same type
                    self.over_sentences.add(pair)
                else:
                    self.votes[pair] = self.votes.get(pair, 0) + (above.mapped is None)
            if heading.mapped is not None:
                seen.clear()
            elif look not in seen and len(seen) < MOST_LOOKS:
                for earlier in seen:
                    self.firsts[earlier, look] = self.firsts.get((earlier, look), 0) + 1
                seen.append(look)
            above = heading

    def compare(self, a: Look, b: Look) -> cython.int:
        """Return 1 if `a`, an open section's look, is the more prominent, -1 if `b` is, or 0."""
        if a is b:
            return 0
        if a.run_in != b.run_in:
            return -1 if a.run_in else 1
        if a.size > b.size * DECISIVE or b.size > a.size * DECISIVE:
            return 1 if a.size > b.size else -1
        votes: cython.int = self.votes.get((a, b), 0) - self.votes.get((b, a), 0)
        if not votes and b in self.chapters and a.size > b.size and a.bold == b.bold:
            return 0  # a chapter is no subsection of a title that is only a little larger
        margin: cython.int = strength(a) - strength(b)
        if abs(a.size - b.size) > SAME_SIZE:
            margin = CLEAR if a.size > b.size else -CLEAR
        if votes and (abs(votes) >= 2 or abs(margin) < CLEAR):
            margin = votes
        elif 0 < abs(margin) <= SLIGHT:
            margin = self.firsts.get((a, b), 0) - self.firsts.get((b, a), 0) or 1
        elif margin == 0 and not a.large:  # large titles vary their colour for show
            margin = (a.color != 0) - (b.color != 0)
        return (margin > 0) - (margin < 0)

"""Give each heading its depth: by the mapping, by the contents list, by numbering, then by style.

The open sections are a stack. Each `by_` method says how many of them stay open around a new
heading, or -1 if it cannot tell. None closes the first `floor`, which the mapping or the
contents list holds open.
"""

from __future__ import annotations

from collections import Counter

import cython

from doc2dict.lexicon.numbering import DIVISIONS
from doc2dict.model.lines import Line
from doc2dict.structure.headings.ranking import DECISIVE, SAME_SIZE, Ranking
from doc2dict.structure.headings.sequences import link_sequences, mark_steps
from doc2dict.structure.headings.wording import opens_section
from doc2dict.structure.records import Heading, Look

DEEPEST = 60  # JSON writers and readers limit nesting
UNNAMED = 3  # the rank of a bare number, below every word in DIVISIONS
SECTION = 2  # the rank of words such as "article" and "section", which nest either way round
RARE = 3  # a look that is used no more often may be a one-off's, and no level of the outline
FRONT = 8  # headings that may come before a document's first numbered section
PREAMBLE = 4  # lines of a section before its overview
DOUBTFUL = 1.0  # a score


def assign_levels(headings: list[Heading], lines: list[Line]) -> None:
    link_sequences(headings)
    mark_steps(headings)
    outline = Outline(headings, Ranking(headings, lines))
    for heading in headings:
        outline.add(heading)


@cython.final
@cython.cclass
class Outline:
    stack: list[Heading]
    ranking: Ranking
    enclosed: set[tuple[Look, int, Look]]  # looks seen between the numbers of another look
    uses: dict[Look, int]
    interrupted: dict[Heading, Look]  # the outermost look that a rare one closed
    front: list[Heading]  # the first headings, but for the document's title

    def __init__(self, headings: list[Heading], ranking: Ranking) -> None:
        self.stack = []
        self.ranking = ranking
        self.enclosed = set()
        self.uses = dict(Counter([heading.look for heading in headings]))
        self.interrupted = {}
        self.front = [h for at, h in enumerate(headings[:FRONT]) if at or h.line.page > 1]

    @cython.cfunc
    def add(self, heading: Heading) -> None:
        keep: cython.Py_ssize_t
        if fixed_level(heading) >= 0:
            keep = self.by_mapping(heading)
        elif heading.line.hint == "aside" and not (
            heading.declared or heading.number or heading.extent
        ):
            keep = len(self.stack)
            heading.childless, heading.level_rule = True, "beside_text"
        else:
            floor = self.listed_floor(heading, self.close_mapped(heading))
            keep = self.by_contents(heading, floor)
            if keep < 0:
                keep = self.by_number(heading, floor)
            if keep < 0:
                keep = self.by_sequence(heading, self.by_style(heading, floor))
            if keep < len(self.stack) and self.uses[heading.look] < RARE:
                self.interrupted[heading] = self.stack[keep].look
        del self.stack[min(keep, DEEPEST) :]
        heading.depth = len(self.stack)
        if not heading.childless:
            self.stack.append(heading)

    @cython.cfunc
    def by_mapping(self, heading: Heading) -> cython.Py_ssize_t:
        heading.level_rule = "mapping_level"
        at: cython.Py_ssize_t = len(self.stack)
        while at and not 0 <= fixed_level(self.stack[at - 1]) < fixed_level(heading):
            at -= 1
        return at

    @cython.cfunc
    def close_mapped(self, heading: Heading) -> cython.Py_ssize_t:
        """Close the mapped sections that a heading ends, and return the floor."""
        at: cython.Py_ssize_t = len(self.stack)
        while at:
            above = self.stack[at - 1]
            if fixed_level(above) >= 0:
                if self.in_scope(above, heading):
                    break
                del self.stack[at - 1 :]
            at -= 1
        return at

    @cython.cfunc
    def in_scope(self, above: Heading, heading: Heading) -> cython.bint:
        assert above.mapped is not None
        if above.mapped.scope == "all" or is_within(heading, above):
            return True
        if above.mapped.scope == "page":
            peer = heading.look is above.look or rank(heading) < SECTION  # "Exhibit 99"
            return heading.line.page == above.line.page and not peer
        if above.look.run_in:
            return not heading.look.centered
        order = self.ranking.compare(above.look, heading.look)
        # Sub-headings are often set like their section's, but not in display type.
        modest = not (heading.look.centered or heading.look.large) and heading.mapped is None
        return order > 0 or (order == 0 and modest)

    @cython.cfunc
    def by_number(self, heading: Heading, floor: cython.Py_ssize_t) -> cython.Py_ssize_t:
        number = heading.number
        if number is None or (heading.declared and len(number.parts) == 1):
            return -1
        heading.level_rule = "numbering"
        at: cython.Py_ssize_t
        for at in range(len(self.stack) - 1, floor - 1, -1):
            if self.stack[at].index == heading.forerunner:
                return at
        for at in range(len(self.stack) - 1, floor - 1, -1):
            above = self.stack[at]
            other = above.number
            if other is None or len(number.parts) == 1:
                continue
            if other.kind == number.kind and other.parts[:-1] == number.parts[:-1]:
                return at + (0 < above.declared < heading.declared and above.line.box is None)
            extends = other.parts == number.parts[: len(other.parts)] != number.parts
            if extends and (len(other.parts) > 1 or not is_larger(heading, above)):
                return at + 1
        return -1

    @cython.cfunc
    def listed_floor(self, heading: Heading, floor: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Raise the floor to the innermost section that the contents list says is still going."""
        at: cython.Py_ssize_t
        for at in range(len(self.stack), floor, -1):
            if is_within(heading, self.stack[at - 1]):
                return at
        return floor

    @cython.cfunc
    def by_contents(self, heading: Heading, floor: cython.Py_ssize_t) -> cython.Py_ssize_t:
        if heading.extent is None or (heading.number is not None and len(heading.number.parts) > 2):
            return -1
        heading.level_rule = "contents_level"
        if heading.extent.top:
            return 0
        if floor and fixed_level(self.stack[floor - 1]) < 0:  # its parent is listed too
            return floor
        at: cython.Py_ssize_t
        for at in range(floor, len(self.stack)):
            extent = self.stack[at].extent
            if extent is not None and extent.end == heading.index:
                return at
        return -1

    @cython.cfunc
    def by_style(self, heading: Heading, floor: cython.Py_ssize_t) -> cython.Py_ssize_t:
        declared: cython.int = heading.declared
        peer: cython.Py_ssize_t = -1
        at: cython.Py_ssize_t
        for at in range(len(self.stack) - 1, floor - 1, -1):
            above = self.stack[at]
            if above.look is heading.look and not (declared and above.declared):
                order = among_like(above, heading)
                peer = at if order <= 0 else peer
                if order >= 0:
                    break
        if peer >= 0:
            heading.level_rule = "same_style"
            return peer
        heading.level_rule = "declared_level" if declared else "prominence"
        at = len(self.stack)
        while at > floor and not self.holds(self.stack[at - 1], heading):
            at -= 1
        return at

    @cython.cfunc
    def holds(self, above: Heading, heading: Heading) -> cython.bint:
        outer: cython.int = above.declared
        inner: cython.int = heading.declared
        if outer and inner:
            return outer < inner
        if above.line.box is None and (outer or inner):
            return outer > 0  # markup outranks mere style
        if inner and not outer:  # on a page, only a far larger title holds a bookmarked one
            return above.look.size > heading.look.size * DECISIVE
        if above.look is heading.look:
            return among_like(above, heading) > 0
        if above.number is not None and heading.number is not None:
            outer, inner = rank(above), rank(heading)
            if outer != inner and min(outer, inner) < SECTION:
                return outer < inner
        if heading.sentence and (above.look, heading.look) in self.ranking.over_sentences:
            return True
        if above.sentence and not (above.look.bold or heading.sentence or heading.look.run_in):
            return False  # it may be a mere remark in italics
        if self.ranking.compare(above.look, heading.look) <= 0:
            return False
        if self.is_one_off(above, heading):
            heading.level_rule = "after_one_off"
            return False
        return True

    @cython.cfunc
    def is_one_off(self, above: Heading, heading: Heading) -> cython.bint:
        """Tell a box's title or an abstract's, which would take in the rest, from a new level."""
        uses: cython.int = self.uses[above.look]
        if uses > RARE or above.number or above.mapped or above.index + 1 == heading.index:
            return False
        if heading.look.run_in or heading.sentence:
            return False
        if self.interrupted.get(above) is heading.look and self.uses[heading.look] > RARE * uses:
            verdict = above.line.verdict
            doubtful = verdict is not None and verdict.score < DOUBTFUL
            return doubtful or above.look.size < heading.look.size * DECISIVE
        first = heading.has_sequel and heading.number is not None and heading.number.parts == (1,)
        return first and heading.look.size >= above.look.size and above in self.front

    @cython.cfunc
    def by_sequence(self, heading: Heading, keep: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Keep more sections open than style would, if the sequel of one is still to come."""
        if heading.declared or (heading.number is not None and rank(heading) < UNNAMED):
            return keep
        at: cython.Py_ssize_t
        for at in range(len(self.stack) - 1, keep - 1, -1):
            if self.encloses(self.stack[at], heading):
                keep = self.by_style(heading, at + 1)
                heading.level_rule = "within_sequence"
                break
        return keep

    @cython.cfunc
    def encloses(self, above: Heading, heading: Heading) -> cython.bint:
        """What comes between note 4 and note 5 is part of note 4, unless it is set larger.

        Once that has been seen of two looks, it also holds after the last number.
        """
        if above.number is None:
            return False
        look = heading.look
        pair = (above.look, len(above.number.parts), look)
        if above.has_sequel and heading.number is None and len(above.number.parts) > 1:
            inside = True  # "6.5.3" follows "6.5.2" by no accident, whatever is between them
        elif is_larger(heading, above):
            inside = False
        else:
            learned = heading.number is None and not look.large and pair in self.enclosed
            outranks = look.centered and self.ranking.compare(look, above.look) > 0
            inside = (above.has_sequel or learned) and not outranks
        if inside:
            self.enclosed.add(pair)
        return inside


@cython.cfunc
def fixed_level(heading: Heading) -> cython.int:
    """Return the level that the mapping gives a heading, or -1. A mere name leaves it to style."""
    rule = heading.mapped
    return -1 if rule is None or (rule.scope == "lesser" and not heading.order) else rule.level


@cython.cfunc
def is_within(heading: Heading, above: Heading) -> cython.bint:
    """Tell whether the contents list puts a heading in a section, and its number allows it."""
    if above.extent is None or heading.index >= above.extent.reach:
        return False
    outer, inner = above.number, heading.number
    if heading.extent is not None or outer is None or inner is None:
        return True
    return heading.forerunner != above.index and not 1 < len(inner.parts) <= len(outer.parts)


@cython.cfunc
def rank(heading: Heading) -> cython.int:
    return UNNAMED if heading.number is None else DIVISIONS.get(heading.number.kind, UNNAMED)


@cython.cfunc
def is_larger(a: Heading, b: Heading) -> cython.bint:
    return a.look.size > b.look.size + SAME_SIZE


@cython.cfunc
def among_like(above: Heading, heading: Heading) -> cython.int:
    """Order two headings of one look: 1 if the first holds the second, 0 for peers, else -1."""
    first, second = above.number, heading.number
    if first is not None and second is not None:
        if first.kind == second.kind:
            return sign(len(second.parts) - len(first.parts))
        if rank(above) != rank(heading):
            return sign(rank(heading) - rank(above))
        return 1 if second.parts[-1] == 1 and rank(above) >= SECTION else -1
    if first is not None:
        return -1
    if second is not None and second.kind.endswith(")"):
        return 1
    adjacent = above.index + 1 == heading.index and not above.look.run_in
    opens_series = second is not None and second.parts == (1,) and rank(heading) >= SECTION
    if adjacent and (opens_series or (heading.sentence and not above.sentence)):
        return 1
    if above.step == heading.step and (above.mapped is None) != (heading.mapped is None):
        if heading.mapped is not None:
            return -1  # it may be the peer of a named section further out
        return heading.index - above.index <= PREAMBLE and opens_section(heading.title)
    return sign(heading.step - above.step)


@cython.cfunc
def sign(value: cython.Py_ssize_t) -> cython.int:
    return (value > 0) - (value < 0)

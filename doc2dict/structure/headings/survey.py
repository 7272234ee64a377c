"""List the candidates for headings, and find out what takes the whole document to know of them."""

from __future__ import annotations

import cython

from doc2dict.lexicon.numbering import DIVISIONS
from doc2dict.lexicon.sentences import (
    dangles,
    has_letter,
    is_bulleted,
    is_statement,
    starts_lower,
    title_cased,
    width,
)
from doc2dict.model.lines import Line
from doc2dict.structure.headings.titles import SEPARATORS, SHORT
from doc2dict.structure.headings.wording import is_sentence, is_signing
from doc2dict.structure.records import Heading, Look
from doc2dict.structure.typography import LARGE

PROSE = 70  # characters: a line this long, or any sentence, is running text
LOOK_AHEAD = 6  # lines searched for what a title heads
LONGEST_COVER = 80  # lines, where no page break ends it sooner
FULL_SECTION = 1000  # characters under a title; more says no more
LONGEST_SECTION = 12  # lines searched for them
SAMPLED = 400  # lines that show how a document spaces its paragraphs
SHORTEST_WORD = 3
MOST_RANKS = 2
FARTHEST_PEER = 2  # a series may skip a number, whose heading was lost
STEPS = (1, FARTHEST_PEER, 10)  # codes of law count in tens, to leave room

# What a title heads. An exhibit is a table or a picture.
NOTHING, TEXT, EXHIBIT = 0, 1, 2


@cython.no_gc
@cython.cclass
class Candidate:
    """A title that is worth weighing."""

    __slots__ = (
        "title",
        "caption",
        "sentence",
        "heads",
        "peers",
        "series",
        "kind",
        "outlined",
        "adrift",
        "flawed",
        "score",
    )

    def __init__(self, title: Heading, caption: str) -> None:
        self.title = title
        self.caption = caption  # the title without its number
        self.sentence = is_sentence(caption)
        self.heads = NOTHING
        self.peers = 0  # of the numbers before and after its own, how many stand in the document
        self.series = -1  # the index of the first line of those that it counts on from
        self.kind = -1  # the index of the first line of those that are set like it
        self.outlined = False  # the document has the number that it extends, or one that extends it
        self.adrift = False  # no lower numbers lead up to it, as with an exhibit's "10.1"
        self.flawed = False  # it is not worded as a title; found when it is described
        self.score = 0.0


Starts = list["Candidate | None"]  # by the index of a line


def list_candidates(titles: list[Heading], lines: list[Line]) -> list[Candidate]:
    """Return all titles but the plainest of running text."""
    candidates: list[Candidate] = []
    title: Heading
    for title in titles:
        caption = title.title
        if title.number is not None:
            caption = caption[title.number.end :].lstrip(SEPARATORS)
        if title.line.role != "joined" and is_possible(title, caption):
            candidates.append(Candidate(title, caption))
    link_numbers(candidates)
    starts = by_line(candidates, len(lines))
    candidate: Candidate
    for candidate in reversed(candidates):
        candidate.heads = what_it_heads(candidate.title, lines, starts)
    return candidates


def by_line(candidates: list[Candidate], count: int) -> Starts:
    starts: Starts = [None] * (count + 1)
    candidate: Candidate
    for candidate in candidates:
        starts[candidate.title.index] = candidate
    return starts


@cython.cfunc
def is_possible(title: Heading, caption: str) -> cython.bint:
    look = title.look
    if title.line.declared_level:
        return True
    if not caption:
        labelled = title.number is not None and title.number.kind in DIVISIONS
        return not look.run_in and (labelled or look.emphatic)
    if look.emphatic:
        return True
    if (
        width(caption) < SHORTEST_WORD
        or not has_letter(caption)
        or starts_lower(caption)
        or dangles(caption)
    ):
        return False
    if look.caps or look.run_in:
        return True
    if title.number is not None:
        return not is_sentence(caption)
    return width(caption) <= SHORT and not is_statement(caption)


@cython.cfunc
def link_numbers(candidates: list[Candidate]) -> None:
    """Tie each numbered candidate to the last one that has the number before."""
    last: dict[tuple[object, ...], Candidate] = {}
    families: dict[tuple[int, ...], Candidate] = {}
    reached = {0}  # the outermost numbers that counting from 1 has come to
    candidate: Candidate
    before: Candidate | None
    for candidate in candidates:
        number, look = candidate.title.number, candidate.title.look
        if number is None:
            continue
        kind = number.kind, number.parts[:-1], look.emphatic
        candidate.series = candidate.title.index
        first = number.parts[0]
        candidate.adrift = reached.isdisjoint(range(first - FARTHEST_PEER, first + 1))
        if not candidate.adrift:
            reached.add(first)
        for step in STEPS:
            before = last.pop((kind, number.parts[-1] - step), None)
            if before is not None:
                candidate.series = before.series
                candidate.peers += 1
                before.peers += 1
                break
        last[kind, number.parts[-1]] = families[number.parts] = candidate
        before = families.get(number.parts[:-1])
        if before is not None:
            candidate.outlined = True
            before.outlined = before.outlined or before.title.look.emphatic or not look.emphatic


@cython.cfunc
def what_it_heads(title: Heading, lines: list[Line], starts: Starts) -> cython.int:
    if title.look.run_in:
        return TEXT
    found: cython.int = NOTHING
    below: Candidate | None
    at: cython.Py_ssize_t
    for at in range(title.index + 1, min(title.index + 1 + LOOK_AHEAD, len(lines))):
        line, below = lines[at], starts[at]
        if line.role == "contents":
            return TEXT
        if line.table is not None:
            return EXHIBIT
        if is_picture(line):
            found = EXHIBIT
        elif found and title.look.large and len(line.text) >= 2 * PROSE:
            return TEXT  # a section that opens with a picture
        elif found or is_signing(line.text):
            return found
        elif below is not None and stands_out(below.title) and not below.sentence:
            if not may_hold(title, below.title):
                return NOTHING
            if below.heads:
                return below.heads
        elif is_running_text(line):
            return TEXT
        elif at > title.index + 1 and not title.look.large:
            return NOTHING
    return found


def stands_out(title: Heading) -> cython.bint:
    return not title.look.run_in and (title.look.emphatic or title.look.caps)


def may_hold(above: Heading, below: Heading) -> cython.bint:
    """Tell whether a title could be the parent of the one that follows it."""
    if below.look is not above.look:
        return below.look.size <= above.look.size * LARGE
    first, second = above.number, below.number
    if first is not None and second is not None:
        return second.kind != first.kind or len(second.parts) > len(first.parts)
    return first is not second or below.line.indent > above.line.indent + above.look.size


def extent_of(title: Heading, lines: list[Line], starts: Starts) -> cython.int:
    """Return how much text lies under a title before the next one that is set like it or larger."""
    look: Look = title.look
    extent: cython.Py_ssize_t = len(title.line.text) - title.cut
    below: Candidate | None
    at: cython.Py_ssize_t
    for at in range(title.index + 1, min(title.index + 1 + LONGEST_SECTION, len(lines))):
        line, below = lines[at], starts[at]
        if below is not None:
            other = below.title.look
            peer: cython.bint = other is look and not may_hold(title, below.title)
            if peer or other.size > look.size * LARGE:
                break
        extent += width(line.text) if line.runs else 2 * PROSE
        if extent >= FULL_SECTION:
            break
    return min(extent, FULL_SECTION)


def is_picture(line: Line) -> cython.bint:
    return line.image is not None or line.hint == "figure" or line.hint == "caption"


def is_running_text(line: Line) -> cython.bint:
    if width(line.text) >= PROSE or line.hint == "code":
        return True
    return is_item(line) or is_statement(line.text)


def is_item(line: Line) -> cython.bint:
    return line.list_level > 0 or is_bulleted(line.text)


def prominence_ranks(candidates: list[Candidate]) -> dict[Look, int]:
    """Return how many steps of size and weight the document's titles have above each look."""
    looks = {candidate.title.look for candidate in candidates}
    steps = {look: (not look.run_in, look.size, look.bold, look.emphatic) for look in looks}
    top = sorted(set(steps.values()), reverse=True)[:MOST_RANKS]
    return {look: top.index(step) if step in top else MOST_RANKS for look, step in steps.items()}


def usual_gap(lines: list[Line]) -> float:
    """Return the space that most paragraphs have above them."""
    line: Line
    gaps = sorted([line.gap for line in lines[:SAMPLED] if len(line.text) >= PROSE])
    return gaps[len(gaps) // 2] if gaps else 0.0


def cover_end(lines: list[Line]) -> int:
    """Return where the first page or the cover's display ends, or 0 if there is no cover."""
    for at, line in enumerate(lines[:LONGEST_COVER]):
        if line.page != lines[0].page or line.role == "contents" or is_content(line):
            return at
    return 0


def cover_title(candidates: list[Candidate], end: int) -> Heading | None:
    """Return the first of the largest titles on the cover, which most likely names the document."""
    titles = [candidate.title for candidate in candidates[:end] if candidate.title.index < end]
    worded = [title for title in titles if stands_out(title) and has_letter(title.title)]
    return max(worded, key=lambda title: title.look.size, default=None)


@cython.cfunc
def is_content(line: Line) -> cython.bint:
    if line.table is not None:
        return line.table.header_rows > 0
    if line.align != "left" or not line.runs:
        return False
    return not title_cased(line.text) if width(line.text) >= SHORT else is_statement(line.text)

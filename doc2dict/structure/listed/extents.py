"""A listed section runs to the list's next entry of the same or a higher rank."""

from __future__ import annotations

from itertools import pairwise

from doc2dict.lexicon.numbering import DIVISIONS, Number
from doc2dict.lexicon.sentences import LONGEST_ACRONYM
from doc2dict.model.lines import Notice
from doc2dict.structure.draft import Draft
from doc2dict.structure.listed.locating import MOSTLY_FOUND, Row, wording_of
from doc2dict.structure.prominence import is_peer_of
from doc2dict.structure.records import Extent, Heading, between, index_of, is_firm, is_named
from doc2dict.structure.roles import give_role

INDENT, TAB = 4.0, 37.0  # points; an entry that is further in than a tab may only be centred
NARROW_LETTER = 3.0  # points: the least that a character of a label takes up
PEER_SIZES = 1.25  # titles that differ more in size are of different ranks
UNNAMED = 9  # the rank of a bare number, below every word in DIVISIONS


def follow_contents(draft: Draft) -> None:
    """Make a heading of each title that a list points to, and give it its extent."""
    if not draft.lists:
        return
    headings = {heading.index: heading for heading in draft.headings}
    is_form = "main_section" in draft.mapping.titles
    for rows in draft.lists:
        starts = [row.start for row in rows if row.start]
        if not is_form and sum([start.declared > 0 for start in starts]) * 2 > len(starts):
            rows.clear()  # the author's own levels say more
        rows[:] = [Row(r.entry, r.index, heading_for(r, headings), *r[3:]) for r in aligned(rows)]
        named = [row for row in rows if row.start and is_named(row.start)]
        # A form's items have their levels already.
        if sum([row.start is not None and not is_firm(row.start) for row in rows]) > 1:
            give_extents(rows, headings, is_form and len(named) > 1)
    draft.headings = sorted(headings.values(), key=index_of)
    if len(draft.lists) == 1 and not draft.mapping.rules:
        extend_last(draft.headings, len(draft.body))


def extend_last(headings: list[Heading], end: int) -> None:
    """Let the last section run to the end, if style would have cut the others short."""
    listed = [heading for heading in headings if heading.extent]
    for last in [heading for heading in listed if heading.extent and heading.extent.end < 0][:1]:
        earlier = between(headings, listed[0].index, last.index)
        peers = [heading.extent is None for heading in earlier if is_peer_of(heading, last)]
        if last.extent and sum(peers) * 2 >= len(peers) > 0:
            last.extent.reach = end


def aligned(rows: list[Row]) -> list[Row]:
    """Take off the indent that is only the wider margin of a list's later page."""
    margins: dict[int, float] = {}
    for entry, *_ in rows:
        margins[entry.sheet] = min(entry.indent, margins.get(entry.sheet, entry.indent))
    known = [entry.indent for entry, *_ in rows if entry.sheet == rows[0].entry.sheet]
    for sheet, margin in margins.items():
        margins[sheet] = 0 if any(abs(margin - x) < INDENT for x in known) else margin - min(known)
    entries = [e._replace(indent=e.indent - m) if (m := margins[e.sheet]) else e for e, *_ in rows]
    return [Row(entry, *row[1:]) for row, entry in zip(rows, entries, strict=True)]


def heading_for(row: Row, headings: dict[int, Heading]) -> Heading | None:
    start = row.start
    if start is None or start.line.role == "contents":
        return None
    if start.index not in headings and row.entry.is_placed:
        start.rule, start.order, start.line.verdict = "listed_heading", (), None
        give_role(start.line, "", "")  # it may have been taken for a repeat of its namesake
        headings[start.index] = start
    return headings.get(start.index)


def give_extents(rows: list[Row], headings: dict[int, Heading], is_main: bool) -> None:
    stack: list[Row] = []  # the entries whose sections are open
    ended: list[Extent] = []  # of those that have been closed since the last title
    is_whole = True  # no entry since that title can have been missed
    for at, row in enumerate(rows):
        depth = len(stack)
        while stack and not holds(stack[-1], row):
            closed = stack.pop().start
            ended += [closed.extent] if closed and closed.extent else []
        is_missed = row.start is None and bool(ended) and row.entry.is_placed
        is_whole = is_whole and not is_missed and (at == 0 or follows(rows[at - 1], row))
        if start := row.start:
            reach = start.index  # a label or a group's title may stand over the next section
            while reach - 1 in headings and not headings[reach - 1].look.run_in:
                reach -= 1
            # An only child shows that the list leaves out most of its rank.
            is_only = at > 1 and len(stack) < depth - 1 and holds(rows[at - 2], rows[at - 1])
            for extent in ended:
                extent.end = start.index
            for extent in ended[is_only:] if is_whole else []:
                extent.reach = max(extent.reach, reach)
            around = [outer.start.extent for outer in stack if outer.start and outer.start.extent]
            for extent in around:
                extent.reach = start.index + 1
            if not is_firm(start):
                start.extent = Extent(start.index + 1, is_main and not around)
                start.childless = False
            ended, is_whole = [], True
        stack.append(row)


def follows(before: Row, row: Row) -> bool:
    """Tell whether no unread line, and no new series of pages, comes between two entries."""
    series = {one.entry.pages[0].first[0] for one in (before, row) if one.entry.pages}
    is_several = len(before.entry.pages) > 1 or "...." in before.entry.title  # rows read as one
    return row.index - before.index <= row.lines and len(series) < 2 and not is_several


def holds(above: Row, row: Row) -> bool:
    """Tell whether an entry outranks a later one: by their numbers, indents, type or titles."""
    outer, inner = above.entry, row.entry
    if len(outer.pages) > 1:  # several rows that were read as one
        return False
    first, second = wording_of(outer.title).number, wording_of(inner.title).number
    if first and second and (order := by_numbers(first, second)):
        return order > 0
    a, b = above.start.look if above.start else None, row.start.look if row.start else None
    named = bool(above.start and above.start.mapped and row.start and row.start.mapped)
    step = inner.indent - outer.indent
    if a and b and not named and b.size >= PEER_SIZES * a.size and not INDENT < step < TAB:
        return False
    # An entry with no number is often set in line with the others' words.
    is_hanging = first and not second and a is b and step > NARROW_LETTER * first.end
    if step < -INDENT or (step > INDENT and not (is_hanging and outer.type == inner.type)):
        return step > 0
    if a and a is b and not (above.start and is_named(above.start)):
        return False
    has_case = a is not b and min(len(outer.title), len(inner.title)) > LONGEST_ACRONYM
    traits = slice(0 if outer.type[0] and inner.type[0] else 1, 3 if has_case else 2)
    if outer.type[traits] != inner.type[traits]:
        return outer.type[traits] > inner.type[traits]
    if a is None or b is None:  # a group's label has no page
        return a is not None and not outer.is_placed and inner.is_placed
    is_lesser = (a.size > b.size and a.bold > b.bold) or a.run_in < b.run_in
    return not named and (is_lesser or a.size >= PEER_SIZES * b.size)


def by_numbers(first: Number, second: Number) -> int:
    """Return 1 if the first number's section holds the second's, -1 if not, or 0 if in doubt."""
    if first.parts == second.parts[: len(first.parts)] != second.parts:
        return 1
    outer, inner = DIVISIONS.get(first.kind, UNNAMED), DIVISIONS.get(second.kind, UNNAMED)
    if outer != inner:
        return 1 if outer < inner else -1
    return -1 if first.kind == second.kind and len(first.parts) >= len(second.parts) else 0


def check_contents(draft: Draft) -> None:
    """Warn of each named section that the tree does not end where the contents list does."""
    for rows in draft.lists:
        found = [row.start is not None for row in rows if row.entry.is_placed]
        starts = [row.start for row in rows if row.start]
        following = {start: later.index for start, later in pairwise(starts)}
        for row, after in pairwise(rows if sum(found) >= MOSTLY_FOUND * len(found) else []):
            start = row.start
            if start and row.rival and not row.rival.line.role:
                warn(draft, start, f"may start at the same title on page {row.rival.line.page}")
            if not (start and start.mapped and start.rule == "mapped_heading"):
                continue
            if is_firm(start) and start.mapped.name != "item":
                continue
            is_missed = not after.start and after.entry.is_placed and len(after.entry.pages) < 2
            if is_missed and not holds(row, after):
                # An item that is worded otherwise than its entry is found all the same.
                until = following.get(start, len(draft.body))
                if not any(map(is_firm, between(draft.headings, start.index + 1, until))):
                    warn(draft, start, f'may include "{after.entry.title}", which was not found')
            elif start.extent and not start.order and end_of(start, draft) < start.extent.reach:
                warn(draft, start, f"should run to page {draft.body[start.extent.reach - 1].page}")


def warn(draft: Draft, start: Heading, fault: str) -> None:
    pages = f"pages {start.line.page} to {draft.body[end_of(start, draft) - 1].last_page}"
    message = f'according to the table of contents, "{start.title}" ({pages}) {fault}'
    draft.warnings.append(Notice("contents_mismatch", message, start.line.page))


def end_of(heading: Heading, draft: Draft) -> int:
    later = between(draft.headings, heading.index + 1, len(draft.body))
    return next((other.index for other in later if other.depth <= heading.depth), len(draft.body))

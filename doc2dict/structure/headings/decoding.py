"""Decide for the whole document which of the weighed candidates are headings."""

from __future__ import annotations

from operator import attrgetter

from doc2dict.lexicon.sentences import letters
from doc2dict.model.lines import Line
from doc2dict.structure.contents import Contents
from doc2dict.structure.headings.describing import describe
from doc2dict.structure.headings.features import SCALES
from doc2dict.structure.headings.survey import (
    EXHIBIT,
    Candidate,
    cover_end,
    cover_title,
    list_candidates,
)
from doc2dict.structure.records import Heading, Look
from doc2dict.structure.roles import give_role, mark_caption
from doc2dict.structure.typography import Typography
from doc2dict.weighing import Verdict

# Scores are logs of odds: 0 is an even chance, and 3 is twenty to one.
EVEN = 0.0
SURE = 3.0
DOUBT = 1.0  # how far below even the likeliest title may be; twice that in large type
PULL = 0.5  # the share of its fellows' mean score that a candidate gains or loses
SERIES = 3  # fewer candidates are no series
MARKED_UP = 0.25  # an author who declared this share of the titles declared all but the odd one
STRAY = 0.15  # one who declared fewer than this used the tags for their looks
FRONT_PAGES = 12  # where a document's own contents list stands


def weigh_titles(
    titles: list[Heading], lines: list[Line], contents: Contents, typography: Typography
) -> list[Heading]:
    """Return the titles that are headings. Each other candidate's line is told why it is not."""
    candidates = list_candidates(titles, lines)
    if not candidates:
        return []  # and the weights are never read
    forest = SCALES.forest
    rows = describe(candidates, lines, contents, typography)
    candidate: Candidate
    for candidate, row in zip(candidates, rows, strict=True):
        candidate.score = forest.score(row)
        candidate.title.line.verdict = Verdict(candidate.score, None, SCALES, row)
    end = cover_end(lines)
    name = cover_title(candidates, end)
    accepted: list[Candidate] = []
    for candidate, pull in zip(candidates, pulls_on(candidates), strict=True):
        title = candidate.title
        if title.line.declared_level and not title.look.run_in:
            title.rule = "declared_heading"
        elif title.index < end and title is not name and is_cover_line(candidate, lines, end):
            refuse(candidate, "cover_line", lines)
        elif candidate.score + pull > EVEN:
            title.rule = name_of(candidate) if candidate.score > EVEN else "series_heading"
        elif title is name and title.look.large and candidate.score > -SURE:
            title.rule = "cover_title"
        else:
            reason = "unlike_its_series" if candidate.score > EVEN else "outweighed"
            refuse(candidate, reason, lines)
        if title.rule:
            accepted.append(candidate)
    if typography.typeset and not accepted:
        accepted = likeliest(candidates)
    accepted = heed_markup(accepted, lines, typography.typeset)
    for candidate in accepted:
        candidate.title.sentence = candidate.sentence
        candidate.title.childless = holds_no_sections(candidate, lines)
    headings = [candidate.title for candidate in accepted]
    return without_repeats(headings, lines) if typography.typeset else headings


def pulls_on(candidates: list[Candidate]) -> list[float]:
    """Return how far each candidate is drawn toward the others of its numbering, or of its look."""
    groups: dict[object, list[int]] = {}
    candidate: Candidate
    for at, candidate in enumerate(candidates):
        look = candidate.title.look
        if candidate.peers:
            groups.setdefault(-1 - candidate.series, []).append(at)
        elif look.large and not (candidate.flawed or look.run_in):
            groups.setdefault((look.size, look.font, look.color), []).append(at)
        elif look.emphatic:
            groups.setdefault(candidate.kind, []).append(at)
    scores = [max(min(candidate.score, SURE), -SURE) for candidate in candidates]
    pulls = [0.0] * len(candidates)
    for group in groups.values():
        candidate = candidates[group[0]]
        if len(group) >= SERIES:
            total: float = sum([scores[at] for at in group])
            for at in group:
                pulls[at] = PULL * (total - scores[at]) / (len(group) - 1)
        # Neither the numbers on both sides nor a second line in display type come by chance.
        if candidate.peers:
            witnesses = list(zip(group[1:], group, group[2:], strict=False))
        elif candidate.title.look.large and len(group) == 2:
            witnesses = [(group[0], group[1], group[1]), (group[1], group[0], group[0])]
        else:
            continue
        sure = {at for at in group if scores[at] + pulls[at] > EVEN}
        if candidate.peers and 2 * len(sure) >= len(group) >= SERIES:
            for at in group:  # half of a numbered series settles its close calls
                pulls[at] = max(pulls[at], DOUBT / 2)
        for at, before, after in witnesses:
            if before in sure and after in sure and not candidates[at].flawed:
                pulls[at] = SURE
    return pulls


def likeliest(candidates: list[Candidate]) -> list[Candidate]:
    """Where a page or a whole paper would have no heading, give one title the benefit of doubt."""
    best = max(candidates, key=attrgetter("score"))
    look = best.title.look
    if best.score < -DOUBT * (1 + look.large) or best.flawed or look.run_in or not best.heads:
        return []
    best.title.rule, best.title.line.rule = "likeliest_title", ""
    return [best]


def is_cover_line(candidate: Candidate, lines: list[Line], end: int) -> bool:
    """Tell a cover's display from a first heading, which is over the text on the same page."""
    title = candidate.title
    if not EVEN < candidate.score < SURE or title.number is not None:
        return False
    if lines[end].page != title.line.page:
        return True
    # A brochure's page opens with headings, and a paper's with the names of its authors.
    heads = title.line.box is not None and title.line.align == "left" and title.look.emphatic
    return title.index + 1 < end and not heads


def name_of(candidate: Candidate) -> str:
    look = candidate.title.look
    if look.run_in:
        return "run_in_heading"
    if candidate.sentence:
        return "sentence_heading"
    return "styled_heading" if look.emphatic else "plain_heading"


def refuse(candidate: Candidate, rule: str, lines: list[Line]) -> None:
    """Leave a candidate as text. One that is set and worded as a title may be a table's."""
    title, line = candidate.title, candidate.title.line
    line.rule = line.rule or rule
    if candidate.heads == EXHIBIT and title.look.emphatic and not candidate.flawed:
        table = lines[title.index + 1].table
        if table is not None and not table.title and not candidate.sentence:
            table.title, line.rule = title.title, "table_title"
            mark_caption(line)


def heed_markup(accepted: list[Candidate], lines: list[Line], typeset: bool) -> list[Candidate]:
    """Where the author marked up the headings, an undeclared one must leave no doubt.

    A typeset page's bookmarks often leave out the lower levels, which then need only stand out.
    """
    declared = sum([candidate.title.rule == "declared_heading" for candidate in accepted])
    if not typeset and declared < STRAY * len(accepted):
        for candidate in accepted:
            candidate.title.declared = 0
    if declared < (1 if typeset else max(SERIES, MARKED_UP * len(accepted))):
        return accepted
    kept = []
    for candidate in accepted:
        title = candidate.title
        if typeset:
            plain_to_see = title.look.emphatic or title.look.caps or title.number is not None
        else:
            plain_to_see = (
                candidate.score > SURE and title.look.bold and title.rule == "styled_heading"
            )
        if title.rule == "declared_heading" or plain_to_see:
            kept.append(candidate)
        else:
            refuse(candidate, "undeclared", lines)
    return kept


def holds_no_sections(candidate: Candidate, lines: list[Line]) -> bool:
    """Tell a year over its remarks, or "Contents" in any language, from the head of a chapter."""
    title = candidate.title
    if title.declared or title.number is not None or title.index + 1 == len(lines):
        return False
    if lines[title.index + 1].role == "contents":
        return title.title.count(" ") < 3 and title.line.page <= FRONT_PAGES
    return title.title.isdigit()


def without_repeats(headings: list[Heading], lines: list[Line]) -> list[Heading]:
    """Set aside the running heads that were too few, or too varied, to be found as furniture."""
    last: dict[Look, Heading] = {}
    firsts: dict[object, Heading] = {}  # by number, or by words without a page's number
    kept: list[Heading] = []
    for heading in headings:
        line = heading.line
        key = heading.number.parts if heading.number else heading.title.rstrip("0123456789 ")
        first = firsts.setdefault(key, heading)
        if repeats(heading, last.get(heading.look), lines) or echoes(heading, first, lines):
            give_role(line, "furniture", "running_head")
        else:
            kept.append(heading)
        last[heading.look] = heading
    return kept


def repeats(heading: Heading, before: Heading | None, lines: list[Line]) -> bool:
    """Tell a title that opens a page with the words that opened the last, in the same type."""
    return (
        before is not None
        and before.title == heading.title
        and not heading.look.run_in
        and lines[heading.index - 1].page < heading.line.page <= before.line.page + 2
        and lines[before.index - 1].page != before.line.page
    )


def echoes(heading: Heading, first: Heading, lines: list[Line]) -> bool:
    """Tell a title that comes again in smaller type and with a number, at the edge of a page."""
    if first.look.size <= heading.look.size or heading.look.run_in or heading.declared:
        return False
    if heading.number is None and heading.title == first.title:
        return False
    around = lines[heading.index - 1 : heading.index + 2]
    again = letters(heading.title).startswith(letters(first.title))
    return again and around[0].page != around[-1].page

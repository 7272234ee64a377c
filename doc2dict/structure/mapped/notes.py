"""Find the notes to a set of financial statements: one chain of rising numbers or letters."""

from __future__ import annotations

from doc2dict.lexicon.numbering import numeral_value
from doc2dict.lexicon.sentences import is_continued, starts_lower
from doc2dict.structure.chains import heaviest_chain
from doc2dict.structure.headings.titles import SEPARATORS
from doc2dict.structure.mapped.claims import Claim, classify
from doc2dict.structure.mapped.survey import Survey
from doc2dict.structure.records import Heading

OPENING_LINES = 14  # the first note comes this soon after the notes' title, a list of them aside
LONGEST_CAPTION = 220  # characters
PLAIN = 0.3  # the weight of a label that is set like the text
EMPTY = 0.2  # the share of its weight that is left to a label straight over the next


def find_notes(survey: Survey, start: int, end: int) -> list[Heading]:
    """Return the titles of the notes in these lines, if the first of them comes at once."""
    families: dict[tuple[bool, bool, bool], list[Heading]] = {}
    for title in survey.titles_in(start, end):
        if label := survey.mapping.phrases["note"].match(title.title):
            word, bracket, numeral = label.groups()
            stands_out = survey.stands_out(title)
            if (word or stands_out) and is_caption(title, label.end(), bool(word)):
                note = Heading(title.index, title.line, title.cut, title.look, title.number)
                note.standardized, note.weight = numeral.lower(), 1.0 if stands_out else PLAIN
                note.order = (numeral_value(numeral, "letters"),)
                family = not word, numeral.isdigit(), bool(bracket and not word)
                families.setdefault(family, []).append(note)
    listed = sum(
        [line.role == "contents" for line in survey.lines[start : start + 5 * OPENING_LINES]]
    )
    chains = [chain_of(family) for family in families.values()]
    chains = [c for c in chains if c[0].order == (1,) and opens(survey, start + listed, c[0])]
    if not chains:
        return []
    return min(chains, key=lambda chain: (len(chain) == 1, chain[0].index))


def opens(survey: Survey, start: int, first: Heading) -> bool:
    lines = first.index - start
    return lines <= OPENING_LINES or survey.paragraphs(start, first.index) * OPENING_LINES < lines


def is_caption(title: Heading, label_end: int, named: bool) -> bool:
    """Tell a note's own title from a sentence that mentions it, and from its running head."""
    caption = title.line.text[label_end:].lstrip(SEPARATORS)
    if not caption:
        return named
    if starts_lower(caption) and not title.look.emphatic:
        return False
    return caption[0] not in ",;" and title.cut < LONGEST_CAPTION and not is_continued(title.title)


def chain_of(family: list[Heading]) -> list[Heading]:
    for note, following in zip(family, family[1:], strict=False):  # noqa: RUF007
        if following.index == note.index + 1 and not note.look.run_in:
            note.weight *= EMPTY
    chain = heaviest_chain(family, False)
    if sum([note.weight > PLAIN for note in chain]) * 2 <= len(chain):
        return chain
    # A plain line among notes that stand out is one of them only if it fills a gap.
    numbers = {note.order[0] for note in chain if note.weight > PLAIN}
    return [note for note in chain if note.weight > PLAIN or note.order[0] + 1 in numbers]


def unnumbered_notes(survey: Survey, start: int, end: int) -> list[Heading]:
    """Return the headings that are set like the first note, where notes have only captions."""
    for first in survey.headings_in(start, min(start + OPENING_LINES, end)):
        if first.number is None and survey.is_titled("first_note", first):
            return [h for h in survey.headings_in(first.index, end) if h.look is first.look]
    return []


def claim_notes(notes: list[Heading], end: int) -> list[Claim]:
    ends = [*(note.index for note in notes[1:]), end]
    names = [f"note{note.standardized}" if note.order else "" for note in notes]
    titles = [classify(note, "note", "note", name) for note, name in zip(notes, names, strict=True)]
    return list(map(Claim, titles, ends))

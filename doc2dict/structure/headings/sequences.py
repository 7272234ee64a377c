"""Find the series among headings: numbers that follow each other, and indents that recur."""

from __future__ import annotations

from doc2dict.lexicon.numbering import DIVISIONS, Number
from doc2dict.structure.records import Heading, Look

INDENT = 8.0  # points: less is no step
DELIBERATE = 17.0  # points: a quarter inch, the least that authors ask for
FEW_HEADINGS = 8
NEAR_SIZE = 1.1  # points by which the headings of one series may differ
ROMAN_LETTERS = {(1,): (9,), (5,): (22,), (10,): (24,)}  # I, V and X in the alphabet


def link_sequences(headings: list[Heading]) -> None:
    """Tie each numbered heading to the one before it in its series."""
    waiting: dict[tuple[object, ...], Heading] = {}  # by the number that would come next
    for heading in headings:
        if heading.number is None or heading.mapped is not None:
            continue
        number = heading.number = as_letter(heading.number, waiting)
        look = heading.look
        key = (number.kind, number.parts)
        before = waiting.pop((*key, look), None) or waiting.get(key)
        if before is not None and not before.has_sequel and is_near(before.look, look):
            before.has_sequel = True
            heading.forerunner = before.index
        key = (number.kind, (*number.parts[:-1], number.parts[-1] + 1))
        waiting[key] = waiting[*key, look] = heading


def as_letter(number: Number, waiting: dict[tuple[object, ...], Heading]) -> Number:
    """Read "I." as a letter where an "H." waits for it."""
    if number.kind not in DIVISIONS and number.parts in ROMAN_LETTERS:
        kind = number.kind.replace("i", "a").replace("I", "A")
        if kind != number.kind and (kind, ROMAN_LETTERS[number.parts]) in waiting:
            return Number(kind, ROMAN_LETTERS[number.parts], number.end)
    return number


def is_near(a: Look, b: Look) -> bool:
    """A font that stands in for another, for the sake of its script, may have no bold."""
    return abs(a.size - b.size) < NEAR_SIZE and (a.bold == b.bold or a.font != b.font)


def mark_steps(headings: list[Heading]) -> None:
    """Note the indents that mark a level: those that a look steps in to again and again.

    One step is enough where a heading stands straight under another, or where there are few. On a
    typeset page only the first counts, since columns and facing pages shift every indent.
    """
    last: dict[Look, Heading] = {}
    entered: dict[tuple[Look, int], int] = {}
    for heading in headings:
        look = heading.look
        if not (look.centered or look.run_in):
            before = last.get(look)
            if before is not None and heading.line.indent > before.line.indent + INDENT:
                key = (look, round(heading.line.indent / INDENT))
                adjacent = before.index + 1 == heading.index
                step = heading.line.indent - before.line.indent
                deliberate = heading.line.box is None and step > DELIBERATE
                enough = adjacent or (deliberate and len(headings) <= FEW_HEADINGS)
                entered[key] = entered.get(key, 0) + (2 if enough else deliberate)
            last[look] = heading
    for heading in headings if entered else []:
        step = round(heading.line.indent / INDENT)
        heading.step = step if entered.get((heading.look, step), 0) >= 2 else 0

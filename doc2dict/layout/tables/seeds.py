"""Find where a rule or a bold header shows a table, before the page's running text is set aside.

A table's cells may hold paragraphs, and another table may stand close beside it. Only a rule
or a header tells these from the columns of a page.
"""

from __future__ import annotations

from math import inf

import cython

from doc2dict.layout.rows import Phrase, Row
from doc2dict.layout.tables.records import Ruling, Rulings

# In type sizes.
SHORTEST_RULE = cython.declare(cython.double, 7.0)
NEAR = cython.declare(cython.double, 2.0)  # from a rule to its line, and the overhang of a cell
AROUND = cython.declare(cython.double, 8.0)  # the lines that show what a rule belongs to

MOST_SEEDS = cython.declare(cython.int, 24)  # each costs a pass over the page


def find_seeds(lines: list[Row], level: Rulings) -> list[tuple[Phrase, list[Phrase]]]:
    """Return a phrase of each likely table, and the phrases that may be in that table."""
    seeds: list[tuple[Phrase, list[Phrase]]] = []
    divided: list[Row] = [line for line in lines if len(line.phrases) > 1]
    tried: list[Ruling] = []
    rule: Ruling
    for rule in sorted(level.items, key=_shortness) if divided else []:
        if len(seeds) == MOST_SEEDS or rule.end - rule.start < SHORTEST_RULE * divided[0].size:
            break
        if True in [_is_same_table(rule, other) for other in tried]:
            continue
        seed: Phrase | None = _beside_rule(rule, divided)
        if seed is not None and not _is_part(rule, divided, level):
            zone = _between_walls(lines, seed, rule.start, rule.end)
            near = [line for line in divided if abs(line.top - seed.top) < AROUND * line.size]
            if not _lacks_labels(near, zone):
                seeds.append((seed, zone))
            tried.append(rule)
    for line in divided:
        headings = [p for p in line.phrases if p.bold and p.kind == "text" and len(p.words) < 5]
        if len(headings) == len(line.phrases) > 2 and len(seeds) < MOST_SEEDS:
            seeds.append((line.at(0), _between_walls(lines, line.at(0), -inf, inf)))
    return seeds


def cuts_paragraphs(rows: list[list[Row]]) -> bool:
    """Tell the columns of a page: the first holds paragraphs that run on through the rows."""
    opened: dict[int, int] = {}  # the row in which each paragraph starts
    balance = 0
    for number, row in enumerate(rows):
        for phrase in [line.at(0) for line in row if line.at(0).first == 0]:
            is_cut = phrase.paragraph >= 0 and opened.setdefault(phrase.paragraph, number) < number
            balance += phrase.letters * (2 if is_cut and len(phrase.words) > 4 else -1)
    return balance > 0


def _shortness(rule: Ruling) -> int:
    return round((rule.start - rule.end) / 4)


@cython.cfunc
def _is_same_table(rule: Ruling, wider: Ruling) -> cython.bint:
    within: cython.bint = wider.start - 2 < rule.start and rule.end < wider.end + 2
    return within and abs(rule.position - wider.position) < 50


@cython.cfunc
def _beside_rule(rule: Ruling, divided: list[Row]) -> Phrase | None:
    """Return the first phrase of a line that has several along a rule, and none across its ends."""
    phrase: Phrase
    for line in divided:
        reach: float = NEAR * line.at(-1).size  # a large title may stand beside a table
        if max(rule.position - line.bottom, line.top - rule.position) < reach:
            over = [p for p in line.phrases if p.right > rule.start and p.left < rule.end]
            if (
                len(over) > 1
                and over[0].left > rule.start - 2
                and over[-1].right < rule.end + line.size
            ):
                return over[0]
    return None


@cython.cfunc
def _is_part(rule: Ruling, divided: list[Row], level: Rulings) -> cython.bint:
    """Tell a rule under some of a table's columns: the lines along it go on beyond its ends."""
    count: cython.int = 0
    phrase: Phrase
    for line in divided:
        reach: float = AROUND * line.size
        if abs(line.baseline - rule.position) > reach:
            continue
        left: Phrase | None = None
        first: Phrase | None = None
        right: Phrase | None = None
        for phrase in line.phrases:
            if phrase.centre() < rule.start:
                left = phrase
            elif phrase.centre() < rule.end:
                first = first or phrase
            else:
                right = right or phrase
        if first is None:
            continue
        weight: cython.int = -1
        for other, opening in ((left, first), (right, right)):
            if (
                other is not None
                and opening is not None
                and abs(other.baseline - first.baseline) < 1
            ):
                ruled = level.crosses(rule.position - reach, rule.position + reach, other.centre())
                weight = max(weight, 5 if opening.kind != "text" else -1 if ruled else 2)
        count += weight
    return count > 0


@cython.cfunc
def _lacks_labels(lines: list[Row], zone: list[Phrase]) -> cython.bint:
    """Tell the ruled figures of a statement, whose labels stand to the left of the rules."""
    within = set(zone)
    balance: cython.int = 0
    phrase: Phrase
    for line in lines:
        inside = [phrase for phrase in line.phrases if phrase in within]
        if len(inside) > 1 and inside[0].is_value():
            balance += inside[0] is not line.at(0)
        elif inside and inside[-1].is_value():
            balance -= 1
    return balance > 0


@cython.cfunc
def _between_walls(lines: list[Row], seed: Phrase, left: float, right: float) -> list[Phrase]:
    """Return what stands from `left` to `right`, as far up and down as nothing crosses those."""
    zone: list[Phrase] = []
    slack: float = NEAR * seed.size
    phrase: Phrase
    for line in lines:
        inside: list[Phrase] = [
            phrase for phrase in line.phrases if phrase.right > left and phrase.left < right
        ]
        labelled = (
            bool(inside)
            and inside[0].is_value()
            and line.at(0).paragraph < 0
            and abs(line.at(0).baseline - inside[0].baseline) < 0.05 < left - line.left
        )
        if labelled or (
            inside and (inside[0].left < left - slack or inside[-1].right > right + slack)
        ):
            if line.baseline > seed.baseline:
                break
            zone = []
        else:
            zone += inside
    return zone

"""Hold the figures of a note against the same figures in the primary statements.

One figure may recur by chance. A row that has the same two figures as a statement's does not.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations

from doc2dict.facts.ledger import Entry, Ledger
from doc2dict.facts.sheet import Sheet

LEAST_TELLING = 100  # a smaller figure is too often repeated by chance
MOST_COLUMNS = 16  # of a row, among which a pair is looked for
Matches = dict[tuple[int, int], Entry]  # by a row and a column of the note


class Repeats:
    def __init__(self, ledgers: list[Ledger]) -> None:
        self.pairs: dict[tuple[float, float], tuple[Entry, Entry]] = {}
        alike: dict[object, list[tuple[Ledger, Entry]]] = defaultdict(list)
        for ledger, row in [(one, row) for one in ledgers for row in one.rows]:
            telling = [one for one in row.figures.values() if abs(one.number) >= LEAST_TELLING]
            for entry in telling:
                alike[entry.span[0], abs(entry.number)].append((ledger, entry))
            for one, other in combinations(telling[:MOST_COLUMNS], 2):
                self.pairs.setdefault((abs(one.number), abs(other.number)), (one, other))
        # The figures that another statement prints too, such as the profit and the cash.
        self.elsewhere = {
            entry: [other for where, other in group[:MOST_COLUMNS] if where is not ledger]
            for group in alike.values()
            for ledger, entry in group
        }

    def matches(self, sheet: Sheet) -> Matches:
        found: Matches = {}
        for row, numbers in sheet.numbers.items():
            sizes = [(at, abs(one)) for at, one in numbers.items() if abs(one) >= LEAST_TELLING]
            for (left, one), (right, other) in combinations(sizes[:MOST_COLUMNS], 2):
                if one != other and (pair := self.pairs.get((one, other))):
                    found[row, left], found[row, right] = pair
        return found

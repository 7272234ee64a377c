"""Find which rows of a table add up to which."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import product
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Addends = list[tuple[int, int]]  # each a row, and the sign with which it counts

MOST_ADDENDS = 60
MOST_MIXED = 4  # so few addends may have any signs, and more are all added or all taken off
MOST_ROUNDING = 2.5  # in units of the last digit
LEAST_ROUNDED = 100  # a smaller total must be exact, or it would often fit by chance


def last_digit(numbers: Iterable[float]) -> float:
    """Return the unit to which most of these numbers are rounded, such as 0.1."""
    sizes = [abs(number) for number in numbers if number]
    for unit in (1.0, 0.1):
        if sum([abs(size / unit - round(size / unit)) < 1e-4 for size in sizes]) * 2 >= len(sizes):
            return unit
    return 0.01


def fits(total: complex, added: complex, count: int, unit: float) -> bool:
    """Whether a total is the sum of `count` figures, each of which was rounded to `unit`."""
    rounding = min(count * 0.75, MOST_ROUNDING) if abs(total) > LEAST_ROUNDED * unit else 0.01
    return abs(total - added) <= rounding * unit


def find_sums(rows: Mapping[int, Mapping[Key, float]]) -> dict[int, Addends]:
    """Return the addends of each total, given each row's number in each column.

    A total follows its addends or, as in many Asian statements, comes before them.
    """
    counts = Counter(column for row in rows.values() for column, number in row.items() if number)
    columns = [column for column, _ in counts.most_common(2)]
    # The two fullest columns must both add up. A complex number holds the pair.
    pairs = {at: complex(*[row.get(column, 0) for column in columns]) for at, row in rows.items()}
    unit = last_digit(pair.real for pair in pairs.values())
    sums = _running_sums(pairs, unit)
    for total, addends in _running_sums(dict(reversed(pairs.items())), unit).items():
        is_plain = len(addends) > 1 and all(sign > 0 and at not in sums for at, sign in addends)
        if is_plain and total not in sums:
            sums[total] = addends[::-1]
    return sums


def _running_sums(pairs: dict[int, complex], unit: float) -> dict[int, Addends]:
    """A total takes the place of its addends among the rows that are still to be added."""
    sums: dict[int, Addends] = {}
    pending: list[int] = []
    for (at, total), after in zip(pairs.items(), [*pairs.values(), 0j][1:], strict=True):
        above = [pairs[row] for row in pending[-MOST_ADDENDS:]]
        signs = _signs(total, above, unit) if total else []
        # The last liability equals the assets less all other claims, but is no total.
        if -1 in signs[2:] and len(then := _signs(after, [*above, total], unit)) > 1:
            signs = signs if -1 in then else []
        if signs:
            sums[at] = list(zip(pending[-len(signs) :], signs, strict=True))
            del pending[-len(signs) :]
        pending.append(at)
    return sums


def _signs(total: complex, above: list[complex], unit: float) -> list[int]:
    """Return the signs with which the last few of these rows make the total, if they do."""
    rest, near = 0j, MOST_ROUNDING * unit
    for count, first in enumerate(reversed(above), 1):
        for sign in (1, -1) if count > 1 else ():
            added = first + sign * rest
            if abs(total - added) <= near and fits(total, added, count, unit):
                return [1] + [sign] * (count - 1)
        rest += first
    for count in range(3, min(len(above), MOST_MIXED) + 1) if total.imag else ():
        first, *others = above[-count:]
        choices = product(*[(other, -other) for other in others])
        for signs, terms in zip(product((1, -1), repeat=count - 1), choices, strict=True):
            if abs(total - first - sum(terms)) < unit / 2:
                return [1, *signs]
    return [1] if above and above[-1] == total else []


def count_addends(total: float, numbers: list[float]) -> int:
    """Return how many of the last of these numbers make the total, or 0."""
    return len(_signs(total, [*numbers], last_digit(numbers)))


def first_addends(sums: dict[int, Addends]) -> dict[int, int]:
    """Return the topmost row that each total takes in from above, through any subtotals."""
    tops: dict[int, int] = {}
    for total, addends in sums.items():
        if (top := addends[0][0]) < total:
            tops[total] = tops.get(top, top)
    return tops


def family(sums: dict[int, Addends], row: int) -> set[int]:
    """Return the rows that are tied to one by sums, and the row itself."""
    members = {row}
    for total, addends in [*sums.items(), *reversed(sums.items())]:
        rows = {total, *[at for at, _ in addends]}
        members |= rows if not members.isdisjoint(rows) else set()
    return members

"""Read the numbers that the pages themselves show."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from doc2dict.lexicon.numbering import ROMAN_VALUES
from doc2dict.lexicon.pages import PAGE_IN_HEAD, is_page_number
from doc2dict.model.lines import Line
from doc2dict.patterns import lazy

DIGITS = lazy(r"\d{1,9}")
LONGEST_PAGE_NUMBER = 20  # characters: "Page 112 of 240"
NEAR = 2  # pages: left and right pages may have different heads
FEWEST_COUNTED = 4  # lone numbers that count up, where nothing else shows the pages


def counting_lines(lines: list[Line]) -> list[int]:
    """Return the index after each of a series of lone numbers that count up, far apart."""
    ends: list[int] = []
    pending: dict[int, int] = {}  # a number, and the index after its line
    for at, line in enumerate(lines, 1):
        if (
            line.align != "left"
            and len(line.text) < LONGEST_PAGE_NUMBER
            and is_page_number(line.text)
        ):
            for digits in DIGITS.findall(line.text)[:1]:
                before = pending.pop(int(digits) - 1, None)
                if before is not None and at - before > 1:
                    ends += [before, at]
                pending[int(digits)] = at
    return sorted(set(ends)) if len(ends) >= FEWEST_COUNTED else []


def read_page_numbers(pages: list[list[Line]], furniture: list[list[Line]]) -> None:
    """Tell each line the number in its page's furniture that keeps step with a neighbour's."""
    counts = [_counts(lines, sheet) for sheet, lines in enumerate(furniture)]
    support = Counter([series for own in counts for series in own])
    for sheet, page in enumerate(pages):
        own = counts[sheet]
        near = counts[max(sheet - NEAR, 0) : sheet + NEAR + 1]
        kept = [series for series in own if len([1 for other in near if series in other]) > 1]
        if not kept:
            lone = [line for line in furniture[sheet] if line.rule == "page_number"]
            kept = list(_counts(lone, sheet))
        if kept:
            label = own[max(kept, key=support.__getitem__)]
            line: Line
            for line in page:
                line.printed_page = label


def _counts(lines: list[Line], sheet: int) -> dict[tuple[str, bool, int], str]:
    """Map each series that the page could be in, by its prefix and its start, to its label."""
    counts: dict[tuple[str, bool, int], str] = {}
    for line in lines:
        text = line.text if line.table is None else " ".join(line.table.data[-1])
        for prefix, is_arabic, value, label in _labels(text):
            counts.setdefault((prefix, is_arabic, value - sheet), label)
    return counts


@lru_cache(maxsize=1024)
def _labels(text: str) -> list[tuple[str, bool, int, str]]:
    labels = []
    for prefix, numeral in PAGE_IN_HEAD.findall(text.strip("-–— ").replace("/", " / ")):
        value = int(numeral) if numeral.isdigit() else ROMAN_VALUES.get(numeral)
        if value is not None:
            prefix = prefix.replace(" ", "").replace("–", "-")
            labels.append((prefix, numeral.isdigit(), value, prefix + numeral.lstrip("0")))
    return labels

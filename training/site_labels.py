"""Say how much of each line of a web page is in the page's main content, given as plain text."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

SEED = 4  # so many words in a row are no coincidence
MOST_SEEDS = 30  # places in the truth that one run of words is tried at
NEARLY_ALL = 0.8

Words = list[str]


def words_of(text: str) -> Words:
    return re.findall(r"\w+", text.lower())


def count_true_words(lines: list[Words], truth: str) -> list[int]:
    """Return how many words of each line are content. A word of the truth is used only once."""
    page = [word for line in lines for word in line]
    owners = [index for index, line in enumerate(lines) for _ in line]
    true = words_of(truth)
    counts = [0] * len(lines)
    used_in_page, used_in_truth = set[int](), set[int]()
    for length, here, there in sorted(_shared_runs(page, true), reverse=True):
        for at, other in zip(range(here, here + length), range(there, there + length), strict=True):
            if at not in used_in_page and other not in used_in_truth:
                used_in_page.add(at)
                used_in_truth.add(other)
                counts[owners[at]] += 1
    left = Counter(word for at, word in enumerate(true) if at not in used_in_truth)
    _add_short_lines(lines, counts, left)
    return counts


def _shared_runs(page: Words, true: Words) -> list[tuple[int, int, int]]:
    """Return the length of each run of words that both have, and its start in each."""
    places = defaultdict(list)
    for at in range(len(true) - SEED + 1):
        places[tuple(true[at : at + SEED])].append(at)
    runs = []
    for here in range(len(page) - SEED + 1):
        for there in places.get(tuple(page[here : here + SEED]), [])[:MOST_SEEDS]:
            if here and there and page[here - 1] == true[there - 1]:
                continue
            length = SEED
            most = min(len(page) - here, len(true) - there)
            while length < most and page[here + length] == true[there + length]:
                length += 1
            runs.append((length, here, there))
    return runs


def _add_short_lines(lines: list[Words], counts: list[int], left: Counter[str]) -> None:
    """Give the words that are left to lines that are made of them, nearest the content first."""
    found = [index for index, count in enumerate(counts) if count * 2 > len(lines[index])] or [0]
    free = [index for index, line in enumerate(lines) if line and counts[index] * 2 <= len(line)]
    for index in sorted(free, key=lambda index: min(abs(index - other) for other in found)):
        shared = Counter(lines[index]) & left
        if counts[index] + shared.total() >= NEARLY_ALL * len(lines[index]):
            counts[index] = min(counts[index] + shared.total(), len(lines[index]))
            left -= shared

"""Seeded brochure pages, drawn in any order: columns, cards, panels, callouts and charts."""

from collections import Counter

import pytest

from doc2dict.layout.page import lay_out
from training.designed import ORDERS, Designer

PAGES = 200


def faults_of(seed):
    designer = Designer(seed)
    lines = lay_out(designer.design())
    texts = [line.text.removeprefix("• ") for line in lines]
    flow = " ".join([text for text, line in zip(texts, lines, strict=True) if line.hint != "aside"])
    asides = " ".join(
        [text for text, line in zip(texts, lines, strict=True) if line.hint == "aside"]
    )
    faults = [f"table: {line.table.data}" for line in lines if line.table]
    wanted = designer.headings + designer.paragraphs
    faults += [f"not whole: {text}" for text in wanted if text not in texts]
    for sequence in map(" ".join, designer.sequences):
        if sequence not in flow and sequence not in asides:
            faults.append(f"out of order: {sequence}")
    return designer.order, faults


@pytest.fixture(scope="module")
def results():
    return {seed: faults_of(seed) for seed in range(PAGES)}


@pytest.mark.parametrize("order", ORDERS)
def test_nearly_all_pages_are_wholly_right_however_they_are_drawn(results, order):
    own = {seed: faults for seed, (drawn, faults) in results.items() if drawn == order}
    wrong = {seed: faults[0] for seed, faults in own.items() if faults}
    assert len(wrong) <= 0.06 * len(own), wrong


def test_no_word_is_lost_or_repeated():
    for seed in range(PAGES, PAGES + 40):
        page = Designer(seed).design()
        drawn = Counter(word.text for word in page.words)
        texts = [
            cell
            for line in lay_out(page)
            for row in (line.table.data if line.table else [[line.text]])
            for cell in row
        ]
        assert Counter(" ".join(texts).split()) == drawn

"""A scan's columns stay apart, although its justified spaces are as wide as its gutters."""

from random import Random

import pytest

from doc2dict.layout.phrases import make_phrases
from doc2dict.model.geometry import Word
from doc2dict.model.runs import Style
from doc2dict.readers.scan.order import in_neutral_order

SIZE, WIDTH, GUTTER = 10, 160, 10.5


def justified(random, column, baseline):
    count, space = random.randint(3, 6), random.uniform(4, 10)
    shares = [random.uniform(1, 3) for _ in range(count)]
    left, words = column * (WIDTH + GUTTER), []
    for share in shares:
        right = left + (WIDTH - space * (count - 1)) * share / sum(shares)
        box = baseline - 8, left, baseline + 2, right
        words.append(Word("abc"[column] * 4, Style(size=SIZE), *box, baseline, 0, True))
        left = right + space
    return words


@pytest.mark.parametrize("seed", range(30))
def test_no_phrase_crosses_a_narrow_gutter(seed):
    random = Random(seed)
    drops = [random.uniform(0, 4) for _ in range(3)]  # columns are seldom quite level
    lines = [
        justified(random, column, 100 + 13 * row + drop)
        for row in range(20)
        for column, drop in enumerate(drops)
    ]
    for phrase in make_phrases(in_neutral_order(lines)):
        assert len({word.text for word in phrase.words}) == 1

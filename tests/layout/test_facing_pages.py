"""Each of two facing pages keeps its title, although a bar runs under both."""

import random

import pytest
from pdfs import build, prose, rectangle, rows, text, texts_of


@pytest.mark.parametrize("seed", range(10))
def test_a_title_stays_with_its_side(seed):
    dice = random.Random(seed)
    size, top = dice.choice([13, 15, 18]), dice.randint(100, 140)
    drawn = [text(40, 60, "Farm income", size, "B"), text(330, 60, "Mill income", size, "B")]
    drawn += [rectangle(20, 66, 570, 1)] * (seed % 2)
    drawn += rows(40, top, prose("Fields", 8)) + rows(330, top, prose("Wheels", 8))
    found = [line.split()[0] for line in texts_of(build(drawn))]
    assert found == ["Farm", "Fields", "Mill", "Wheels"]

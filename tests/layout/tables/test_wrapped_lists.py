"""A list of figures that wraps within a ruled cell makes no row of its own."""

import random

import pytest
from pdfs import build, lines_of, rectangle, rows

XS = (72, 220, 280, 330)


@pytest.mark.parametrize("seed", range(12))
def test_references_that_wrap_stay_in_their_row(seed):
    dice = random.Random(seed)
    records = [[["Project"], ["Tons"], ["Notes"]]]
    for name in dice.sample(["Mill", "Barn", "Weir", "Kiln", "Forge", "Quay"], 5):
        a, b, c = dice.sample(range(10, 99), 3)
        notes = dice.choice([[f"{a}, {b},", str(c)], [f"{a};", str(b)], [str(a)]])
        records.append([[f"The New {name} Of", "Lower Town"], [str(dice.randint(1, 999))], notes])
    drawn = [rectangle(x, 100, 0.5, 30 * len(records)) for x in XS]
    drawn += [rectangle(72, 100 + 30 * at, 258, 0.5) for at in range(len(records) + 1)]
    for at, record in enumerate(records):
        for x, cell in zip(XS, record, strict=False):
            drawn += rows(x + 4, 112 + 30 * at, cell)
    (line,) = lines_of(build(drawn))
    assert line.table.data == [[" ".join(cell) for cell in record] for record in records]

"""A spreadsheet prints one table as several boxes, with a blank row between them."""

import random

import pytest
from pdfs import build, lines_of, rectangle, text

XS = (72, 200, 260, 320, 380)
HEADER = ["Farm", "Rent", "Tithe", "Tax"]


def boxed(top, rows):
    drawn = [rectangle(x, top, 0.5, 14 * len(rows)) for x in XS]
    drawn += [rectangle(72, top + 14 * at, 308, 0.5) for at in range(len(rows) + 1)]
    for at, row in enumerate(rows):
        drawn += [text(x + 4, top + 14 * at + 10, own) for x, own in zip(XS, row, strict=False)]
    return drawn


@pytest.mark.parametrize("seed", range(12))
def test_blocks_are_one_table_unless_each_has_a_header(seed):
    dice = random.Random(seed)

    def records(names):
        return [[name, *map(str, dice.sample(range(100, 999), 3))] for name in names.split()]

    first, is_own = [HEADER, *records("Mill Barn Weir")], seed % 2
    title = dice.choice([[], [["Uplands", "", "", ""]]])
    second = title + [HEADER] * is_own + records("Kiln Quay" if seed % 4 else "Total")
    drawn = boxed(100, first) + boxed(156 + dice.randint(8, 16), second)
    found = [line.table.data for line in lines_of(build(drawn))]
    assert found == ([first, second] if is_own else [first + second])

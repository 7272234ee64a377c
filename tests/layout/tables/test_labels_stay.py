"""A statement's figures stay with their labels, though only the figures have rules."""

import random

import pytest
from pdfs import build, rectangle, text

import doc2dict

WORDS = "cost of sales and other income from farms mills barns let for the year"


@pytest.mark.parametrize("seed", range(30))
def test_labels_that_are_off_the_baseline_or_under_long_titles(seed):
    chance = random.Random(seed)
    marks, rows, y = [text(400, 90, "2025", font="B"), text(480, 90, "2024", font="B")], [], 100
    for number in range(chance.randint(6, 10)):
        if seed % 2 and number % 2 == 0:
            for line in ("Earnings per share for profit from continuing farms of the", "owners"):
                marks.append(text(60, y := y + 12, line, font="B"))
        label = " ".join(chance.sample(WORDS.split(), 3)).capitalize()
        figures = [f"{chance.randint(1000, 9999):,}" for _ in "ab"]
        y += 16
        marks.append(text(60, y + chance.choice([0, 1.2, -1.5]), label))
        marks += [text(400, y, figures[0]), text(480, y, figures[1])]
        marks += [rectangle(380, y + 4, 140, 0.6)] * (chance.random() < 0.4)
        rows.append([label, *figures])
    found = [row for table in doc2dict.parse(build("".join(marks))).tables for row in table.data]
    for label, *figures in rows:
        assert any(row[0].endswith(label) and row[1:] == figures for row in found)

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


@pytest.mark.parametrize("seed", range(10))
def test_a_groups_title_is_a_row_though_no_rule_is_under_it(seed):
    dice = random.Random(seed)
    labels = ["Rents", "Tolls", "Fines", "Seed", "Wages", "Repairs", "Carting"]
    labels.insert(at := dice.randint(2, 4), "Costs of farms")
    drawn, step = [text(400, 100, "2024"), text(470, 100, "2025")], dice.choice([16, 18, 20])
    for row, label in enumerate(labels):
        y = 100 + step * (row + 1)
        drawn.append(text(72 + 10 * (row > at), y, label))
        if row != at:
            drawn += [text(x, y, str(dice.randint(100, 999))) for x in (405, 475)]
            drawn.append(rectangle(72, y + 4, 425, 0.4))
    (table,) = doc2dict.parse(build(drawn)).tables
    assert [row[0] for row in table.data[1:]] == labels

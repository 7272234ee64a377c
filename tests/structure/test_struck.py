"""Struck text goes to the furniture, and its neighbours read as if it had never been there."""

import pytest

from doc2dict.model.cells import grid_of
from doc2dict.model.lines import Line, Reading
from doc2dict.model.runs import Run, Style
from doc2dict.structure import build_tree

STYLES = Style(10), Style(10, struck=True)


def runs_of(marked):
    """What stands between two tildes is struck."""
    return [Run(text, STYLES[at % 2]) for at, text in enumerate(marked.split("~")) if text]


def tree_of(line):
    return build_tree(Reading("html", [line], 1))


@pytest.mark.parametrize(
    ("marked", "live", "struck"),
    [
        ("The buyer ~may~shall pay.", "The buyer shall pay.", "may"),
        ("The buyer shall~may~ pay.", "The buyer shall pay.", "may"),
        ("Pay in ~forty~ fifty days ~or less~.", "Pay in fifty days.", "forty or less"),
        ("It is the~ old ~price.", "It is the price.", "old"),
        ("~Perhaps~ it has colo~u~r. ~Or not.~", "it has color.", "Perhaps u Or not."),
        ("~All of this goes.~", None, "All of this goes."),
    ],
)
def test_struck_words_leave_a_paragraph(marked, live, struck):
    tree = tree_of(Line(marked.replace("~", ""), runs_of(marked), 1))
    assert [block.text for block in tree.blocks] == [live] * bool(live)
    assert [(block.text, block.rule) for block in tree.furniture] == [(struck, "struck")]


def test_struck_words_leave_a_table_and_take_a_row_that_has_no_others():
    marked = [["Part", "Price"], ["Bolt", "~100~120"], ["~Nut~", "~5~"]]
    line = Line("", [], 1)
    line.table = grid_of([[text.replace("~", "") for text in row] for row in marked], 1)
    for row, texts in zip(line.table.rows, marked, strict=True):
        for cell, text in zip(row, texts, strict=True):
            cell.runs = runs_of(text)
    tree = tree_of(line)
    assert tree.blocks[0].table.data == [["Part", "Price"], ["Bolt", "120"]]
    assert [block.text for block in tree.furniture] == ["100 Nut 5"]

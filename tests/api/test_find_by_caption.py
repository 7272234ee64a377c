"""A section is found by its title without its number."""

import pytest
from outlines import parse


@pytest.mark.parametrize(
    "number", ["7.1", "7.", "D.", "(d)", "IV.", "A.2", "3.D.", "Item 3.D", "Chapter 2:", "Item 1A."]
)
def test_the_number_may_be_left_out(number):
    doc = parse(f"<h1>{number} Prepare the data</h1><p>Wash it.</p>", None)
    assert doc.find("prepare the data").title == f"{number} Prepare the data"
    assert doc.find("the data") is None


def test_a_title_that_matches_whole_comes_first():
    doc = parse("<h1>1. Scope</h1><p>Mills.</p><h1>Scope</h1><p>Ovens.</p>", None)
    assert [section.title for section in doc.find_all("Scope")] == ["Scope"]

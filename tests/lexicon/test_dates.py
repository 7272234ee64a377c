"""The times that a header or a label names."""

from datetime import date

import pytest

from doc2dict.lexicon.dates import NEVER, read_date, read_when


@pytest.mark.parametrize(
    ("text", "days", "years", "lengths"),
    [
        ("Three Months Ended | June 30, | 2025", [(2025, 6, 30)], [], [3]),
        ("Thirty-Nine Weeks Ended Nov. 2, 2024", [(2024, 11, 2)], [], [9]),
        ("Year ended 31st March 2025", [(2025, 3, 31)], [], [12]),
        ("As at 31 Dec 25", [(2025, 12, 31)], [], [0]),
        ("31-Dec-2025", [(2025, 12, 31)], [], []),
        ("Mar-25", [(2025, 3, 0)], [], []),
        ("31.12.25", [(2025, 12, 31)], [], []),
        ("2025-06-30", [(2025, 6, 30)], [], []),
        ("May 9—June 5, 2022", [(2022, 6, 5)], [], [1]),
        ("October 1 - 31, 2025", [(2025, 10, 31)], [], [1]),
        ("July 1, 2024 through June 30, 2025", [(2025, 6, 30)], [], [12]),
        ("4/1/2025 - 4/30/2025", [(2025, 4, 30)], [], [1]),
        ("Jan–Sep 2025", [(2025, 9, 0)], [], [9]),
        ("1.1.–30.6.2025", [(2025, 6, 30)], [], [6]),
        ("vom 1. Januar bis 31. Dezember 2025", [(2025, 12, 31)], [], [12]),
        ("Trois mois clos le 31 mars 2025", [(2025, 3, 31)], [], [3]),
        ("Año terminado el 31 de diciembre de 2025", [(2025, 12, 31)], [], [12]),
        ("Exercício findo em 31 de dezembro de 2025", [(2025, 12, 31)], [], [12]),
        ("FY2024-25", [], [2025], []),
        ("2024/25", [], [2025], []),
        ("4Q25", [], [2025], [3]),
        ("Q1 FY26", [], [2026], [3]),
        ("H1 2025", [], [2025], [6]),
        ("9M 2025", [], [2025], [9]),
        ("3. Quartal 2025", [], [2025], [3]),
    ],
)
def test_a_time_is_read_in_each_of_its_forms(text, days, years, lengths):
    when = read_when(text)
    assert (list(when.days), list(when.years), list(when.lengths)) == (days, years, lengths)


@pytest.mark.parametrize(
    "text",
    ["Less than 12 months", "Notes due 2031", "2019 Stock Plan", "3M Company", "Clause 3.2.10"],
)
def test_other_figures_name_no_time(text):
    assert read_when(text) is NEVER


def test_a_date_that_reads_two_ways_is_not_guessed():
    assert read_when("03/04/2025").doubtful
    assert read_date("03/04/2025") is None
    assert read_date("13/04/2025") == read_date("04/13/2025") == date(2025, 4, 13)

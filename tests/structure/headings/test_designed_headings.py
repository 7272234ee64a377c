"""Headings on the pages of brochures and codes of law."""

from pdfs import build, prose, rows, text

import doc2dict
from doc2dict.api.document import Document
from doc2dict.layout.page import lay_out
from doc2dict.model.lines import Reading, Traits
from doc2dict.structure import build_tree
from training.designed import Designer


def titles(document):
    return [line.lstrip("# ") for line in document.to_markdown().splitlines() if line[:1] == "#"]


def test_nearly_all_headings_of_unseen_brochures_are_found_and_few_others():
    wanted = found = right = 0
    for seed in range(60):  # the weights have seen only later seeds
        designer = Designer(seed)
        reading = Reading("pdf", lay_out(designer.design()), 1)
        reading.traits = Traits(typeset=True)
        given = set(titles(Document(build_tree(reading, "auto"), False))) - set(designer.doubtful)
        wanted, found = wanted + len(set(designer.headings)), found + len(given)
        right += len(given & set(designer.headings))
    assert right > 0.97 * max(wanted, found)


def test_a_large_figure_is_no_number_for_the_label_under_it():
    drawn = [text(72, 100, "The year", 16, "B"), *rows(72, 120, prose("Then", 3, 100))]
    drawn += [text(72, 200, "17.7", 30, "B"), text(72, 216, "Insurance")]
    assert "17.7 Insurance" not in doc2dict.parse(build(drawn)).text


def test_sections_that_count_in_tens_are_a_series():
    names = ["Office.", "Yearly review of the spending and the renewal of the Board.", "Fees."]
    expected = [f"4.10.{10 * n + 90:03} {name}" for n, name in enumerate(names)]
    drawn = []
    for n, title in enumerate(expected):
        drawn += [text(72, 100 + 70 * n, title, font="B")]
        drawn += rows(72, 114 + 70 * n, prose("Then", 3, 100))
    assert titles(doc2dict.parse(build(drawn))) == expected


def test_a_bold_title_may_have_a_dot_before_it():
    names, drawn = ["• Training", "• Fair Pay", "• Time Off"], []
    for n, title in enumerate(names):
        drawn += [text(72, 100 + 70 * n, title, font="B")]
        drawn += rows(72, 114 + 70 * n, prose("Then", 3, 100))
    assert titles(doc2dict.parse(build(drawn))) == names


def test_bold_items_that_end_in_commas_stay_apart():
    items = ["1. Growers,", "2. Millers,", "3. Carriers"]
    drawn = [*rows(60, 100, prose("Then", 4, 105)), *rows(60, 170, items, font="B")]
    assert doc2dict.parse(build(drawn)).text.strip().split("\n\n")[1:] == items

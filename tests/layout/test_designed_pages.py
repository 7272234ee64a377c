"""Seeded brochure pages, drawn in any order: columns, cards, panels, callouts and charts."""

from collections import Counter

import pytest
from drawn import SALES, grids, table
from pdfs import build, lines_of, picture, prose, rectangle, rows, text

from doc2dict.layout.page import lay_out
from training.designed import ORDERS, Designer

PAGES = 200


def faults_of(seed):
    designer = Designer(seed)
    lines = lay_out(designer.design())
    texts = [line.text.removeprefix("• ") for line in lines]
    flow = " ".join([text for text, line in zip(texts, lines, strict=True) if line.hint != "aside"])
    asides = " ".join(
        [text for text, line in zip(texts, lines, strict=True) if line.hint == "aside"]
    )
    faults = [f"table: {line.table.data}" for line in lines if line.table]
    wanted = designer.headings + designer.paragraphs
    faults += [f"not whole: {text}" for text in wanted if text not in texts]
    for sequence in map(" ".join, designer.sequences):
        if sequence not in flow and sequence not in asides:
            faults.append(f"out of order: {sequence}")
    return designer.order, faults


@pytest.fixture(scope="module")
def results():
    return {seed: faults_of(seed) for seed in range(PAGES)}


@pytest.mark.parametrize("order", ORDERS)
def test_nearly_all_pages_are_wholly_right_however_they_are_drawn(results, order):
    own = {seed: faults for seed, (drawn, faults) in results.items() if drawn == order}
    wrong = {seed: faults[0] for seed, faults in own.items() if faults}
    assert len(wrong) <= 0.06 * len(own), wrong


def test_no_word_is_lost_or_repeated():
    for seed in range(PAGES, PAGES + 40):
        page = Designer(seed).design()
        drawn = Counter(word.text for word in page.words)
        texts = [
            cell
            for line in lay_out(page)
            for row in (line.table.data if line.table else [[line.text]])
            for cell in row
        ]
        assert Counter(" ".join(texts).split()) == drawn


def read(*drawings):
    return [(line.text, line.hint) for line in lines_of(build(drawings)) if line.text]


@pytest.mark.parametrize(("count", "hint"), [(3, "navigation"), (5, "furniture")])
def test_a_navigation_strip_stays_out_of_the_text(count, hint):
    names = ["About us", "Strategy", "Our people", "Governance", "Accounts"][:count]
    strip = [text(60 + 100 * n, 30, name, 8) for n, name in enumerate(names)]
    body = rows(60, 100, prose("Then", 4, 105))
    assert read(*body, *strip) == [(" ".join(names), hint), (" ".join(prose("Then", 4, 105)), "")]


def test_a_header_at_the_head_of_a_page_is_no_navigation_strip():
    cells = [["Date", "Details", "Paid", "Balance"], *[["3 May", "Rope", "12.50", "80.00"]] * 3]
    assert grids(table(cells, [60, 160, -400, -500], top=40, pitch=24)) == [cells]


@pytest.mark.parametrize("side", [-1, 1])
def test_a_charts_labels_join_no_table(side):
    drawn = []
    for n, height in enumerate([30, 70, 50]):
        drawn += [rectangle(80 + 100 * n, 300 - height, 30, height, "0 0 1")]
        drawn += [text(85 + 100 * n, 296 - height, f"{height}.5", 8)]
        drawn += [text(85 + 100 * n, 310, f"203{n}", 8)]
    sales = table(SALES, [72, -210, -310], top=330 if side > 0 else 155)
    assert grids(*drawn, sales, *rows(72, 500, prose("Then", 4, 105))) == [SALES]


def test_blocks_side_by_side_stay_under_their_heading():
    left, right = (
        ["North Office", "1 Quay Lane", "Kelmouth"],
        ["South Office", "2 Salt Road", "Tess"],
    )
    drawn = [*rows(60, 200, left), text(60, 244, "Complaints", font="B")]
    drawn += [*rows(60, 260, ["Front Desk", "3 Mill Yard"]), *rows(280, 200, right)]
    flow = " ".join([words for words, _ in read(*drawn)])
    assert flow == " ".join([*left, *right, "Complaints Front Desk 3 Mill Yard"])


def test_an_address_beside_references_is_whole_though_drawn_across():
    address = ["Tarn & Weller Ltd", "12 Mill Lane", "Exampleton"]
    keys = ["Account: 4410", "Branch: 22", "Agreement: 7301", "Sheet: 1"]
    drawn = [text(400, 200 + 12 * n, key) for n, key in enumerate(keys)]
    for n, row in enumerate(address):
        drawn.insert(2 * n, text(60, 200 + 12 * n, row))
    assert " ".join([words for words, _ in read(*drawn)]) == " ".join(address + keys)


def test_a_title_does_not_take_in_the_running_head_beside_it():
    lines = read(text(50, 60, "Arrival rates", 22), text(440, 60, "Queue Theory 2", 16))
    assert [words for words, _ in lines] == ["Arrival rates", "Queue Theory 2"]


def test_notes_that_hang_from_bare_numbers_are_apart():
    notes = [f"The {name} account is credited in each year of the term" for name in "ABC"]
    drawn = [
        text(60, 300 + 12 * n, str(n + 4)) + text(78, 300 + 12 * n, note)
        for n, note in enumerate(notes)
    ]
    assert [words for words, _ in read(*drawn)] == [
        f"{n + 4} {note}" for n, note in enumerate(notes)
    ]


def texts(*drawings):
    return [words for words, _ in read(*drawings)]


@pytest.mark.parametrize("across", [3, 4, 5])
def test_a_gallery_is_read_across_though_drawn_down(across):
    drawn = []
    for x in range(across):
        for y in range(3):
            left, top = 50 + 105 * x, 100 + 170 * y
            drawn += [picture(left, top, 80, 80), text(left, top + 95, f"Keeper {y}{x}", font="B")]
            drawn += rows(left, top + 125, ["Joined the harbour", "board last spring."], 8)
    names = [words for words in texts(*drawn) if words.startswith("Keeper")]
    assert names == [f"Keeper {y}{x}" for y in range(3) for x in range(across)]


@pytest.mark.parametrize("gap", [1.7, 4])
def test_bullets_that_are_drawn_close_to_their_items_part_them(gap):
    items = [f"Review of the {name} budget for the year" for name in ("mill", "dock", "farm")]
    drawn = [rectangle(56 - gap, 294 + 12 * n, 4, 4) for n in range(3)] + rows(60, 300, items)
    assert texts(*drawn) == [f"• {item}" for item in items]


def test_a_last_row_that_is_indented_opens_a_paragraph_and_is_not_centred():
    full = ["Rates at the mill rose in the spring of"] * 4 + [
        "last year, and they then fell again."
    ]
    opening = "With that rise, the mill was able to"
    assert texts(*rows(60, 300, full), text(69, 360, opening)) == [" ".join(full), opening]


def test_a_row_that_ends_with_a_preposition_goes_on_though_it_is_short():
    drawn = [*rows(60, 200, prose("Then", 3)), *rows(60, 260, ["First elected on", "June 3, 2031"])]
    assert texts(*drawn)[1:] == ["First elected on June 3, 2031"]


def test_a_heading_close_under_a_list_item_is_no_part_of_it():
    item = text(60, 300, "• Chair of the", font="I") + text(125, 300, "Harbour Board")
    heading = "Seats on other boards and trusts"
    drawn = [item, text(60, 312, heading, font="B"), text(60, 324, "• None")]
    assert texts(*drawn) == ["• Chair of the Harbour Board", heading, "• None"]


def test_a_reference_in_brackets_opens_no_caption():
    lines = [
        *["The mill ran at a loss in each of those years and"] * 3,
        "the dock ran at a loss in each of those years (cf.",
        "Figure 7). It closed in the end.",
    ]
    assert texts(*rows(60, 300, lines)) == [" ".join(lines)]


def test_a_large_icon_does_not_make_a_superscript_of_its_text():
    (line,) = lines_of(build([text(60, 303, "§", 18), text(76, 300, "Audit Committee")]))
    assert [run.style.script for run in line.runs if "Audit" in run.text] == [0]

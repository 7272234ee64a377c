"""The parts of an invoice, each varied by a seed."""

from random import Random

import pytest
from drawn import cell, grid, grids, table
from pdfs import build, text
from reportlab.pdfbase.pdfmetrics import stringWidth

import doc2dict

seeded = pytest.mark.parametrize("seed", range(6))
GOODS = ["Cargo frame", "Brake set", "Front lamp", "Steel rack", "Chain guard", "Inner tube"]
ADDRESSES = [
    ["Northgate Couriers", "Mill Lane 4", "40213 Leeds"],
    ["Harbour Depot", "Canal Road 17", "51877 Hull", "depot@post.example"],
]


def items(random, count):
    return [
        [goods, str(random.randint(1, 30)), *[f"{random.uniform(10, 99):.2f}" for _ in "ab"]]
        for goods in random.sample(GOODS, count)
    ]


def addresses(top, right):
    """Draw two titled addresses line by line, as a report writer does."""
    lines = [["Sold to", *ADDRESSES[0], ""], ["Ship to", *ADDRESSES[1]]]
    return table([list(pair) for pair in zip(*lines, strict=True)], [72, right], top, 12, "B")


@seeded
def test_a_line_of_labels_over_their_values_is_a_table_of_its_own(seed):
    random = Random(seed)
    labels = random.sample(["Order date", "Due date", "Customer", "Delivery note"], 2 + seed % 3)
    fields = [labels, [f"{random.randint(10, 28)}/0{n + 1}" for n in range(len(labels))]]
    strip = table(fields, [72, 400, 190, 290], random.randint(175, 190), 12)
    fields = [[row[at] for at in (0, 2, 3, 1) if at < len(row)] for row in fields]
    assert grids(addresses(100, 400), strip, text(72, 230, "Thank you for your order.")) == [fields]


@seeded
def test_a_title_does_not_cut_the_address_beside_it(seed):
    sender = ["Varga Cycles", "Station Way 9", "28114 York"]
    right = Random(seed).randint(300, 420)
    page = [text(72, 120, sender[0]), text(right, 122, "INVOICE", size=16, font="B")]
    page += [text(72, 132, sender[1]), text(72, 144, sender[2]), addresses(166, right)]
    read = " ".join(doc2dict.parse(build(page)).text.split())
    for block in [sender, *ADDRESSES]:
        assert " ".join(block) in read


@seeded
def test_two_headings_a_space_apart_each_keep_their_column(seed):
    rows = items(Random(seed), 4)
    body = table(rows, [72, -338, -378, -480], 116)
    header = [cell(72, 100, "Goods"), cell(-480, 100, "Amount")]
    header += [cell(-343, 100, "Units"), cell(345.5 + seed / 5, 100, "Charge")]
    rule = "0.5 w 68 687 m 484 687 l S\n"
    expected = [["Goods", "Units", "Charge", "Amount"], *rows]
    assert grids(header[0], *header[2:], header[1], rule, body) == [expected]


@seeded
def test_a_heading_over_two_others_stays_whole_though_its_words_are_drawn_apart(seed):
    rows = [[row[0], *row[2:], *row[2:]] for row in items(Random(seed), 4)]
    spanning = [cell(72, 100, "(In millions)")]
    for x in (322, 462):
        spanning += [cell(-x, 100, "Quarter"), cell(x + 2.5, 100, "Ended June")]
    years = ["Goods", "2023", "2022", "2023", "2022"]
    (found,) = grids(*spanning, table([years, *rows], [72, -310, -370, -450, -510], 113))
    assert found[0][1:] == ["Quarter Ended June"] * 4


@seeded
def test_totals_under_the_last_columns_do_not_take_those_from_the_items(seed):
    rows = [[*row[:3], "", row[3]] for row in items(Random(seed), 2)]
    rows += [["", "", "", label, "412.00"] for label in ("Subtotal", "Carriage", "Total due")]
    rows.insert(0, ["Goods", "Units", "Price", "Tax", "Amount"])
    assert grids(table(rows, [72, -280, -340, -430, -500], head="B")) == [rows]


@seeded
def test_a_total_that_is_wider_than_its_column_stays_in_it(seed):
    rows = [["Goods", "Units", "Net", "Sum"], *items(Random(seed), 4)]
    rows.append(["Total", "", "", f"{seed + 1}1,930.74"])
    right = 400 + stringWidth("00.00", "Helvetica", 10) + 12
    assert grids(table(rows, [72, -340, -400, -right], head="B")) == [rows]


@seeded
def test_a_running_head_is_no_row_of_the_table_that_goes_on_below_it(seed):
    random = Random(seed)
    rows = [["Goods", "Units", "Price", "Amount"], *items(random, 6)]
    xs = [72, -340, -400, -480]
    first = [table(rows[:4], xs, 680, head="B")]
    second = [text(72, 50, "Varga Cycles", font="B"), table(rows[4:], xs, random.randint(80, 110))]
    assert [one.data for one in doc2dict.parse(build(first, second)).tables] == [rows]


@seeded
@pytest.mark.parametrize(("number", "is_same"), [("20417", True), ("20418", False)])
def test_items_go_on_below_a_letterhead_that_is_printed_again(seed, number, is_same):
    random = Random(seed)
    header, rows = ["Goods", "Units", "Price", "Amount"], items(random, 6)
    top = random.randint(330, 420)

    def page(count, invoice, own):
        said = [*ADDRESSES[seed % 2], f"Invoice {invoice}", f"Sheet {count}"]
        head = [text(72, 150 + 28 * at, line) for at, line in enumerate(said)]
        return [*head, table([header, *own], [72, -340, -400, -480], top, head="B")]

    doc = doc2dict.parse(build(page(1, "20417", rows[:3]), page(2, number, rows[3:])))
    parts = [rows] if is_same else [rows[:3], rows[3:]]
    assert [one.data for one in doc.tables] == [[header, *part] for part in parts]
    assert f"Invoice {number}" in doc.text


@seeded
def test_labels_and_values_that_are_all_bold_keep_their_rows(seed):
    rows = [["Paid by", "Bank transfer"], ["Terms", "Two weeks net"], ["Due", f"2{seed}.05.14"]]
    drawn = [
        cell(x, 100 + (14 + seed) * n, row[at], "B")
        for n, row in enumerate(rows)
        for at, x in enumerate([72, 200])
    ]
    assert grids(*drawn) == [rows]


@pytest.mark.parametrize("mark", ["(*)", "*", "**"])
def test_a_footnote_close_under_the_last_row_is_no_part_of_its_label(mark):
    rows = [["Goods", "Units", "Price", "Amount"], *items(Random(0), 3)]
    rows[-1][0] = "Amount before tax that is subject to tax at the rate of"
    note = text(72, 157, f"{mark} the amounts of single items are rounded", size=8.5)
    assert grids(table(rows, [72, -380, -430, -490], head="B"), note) == [rows]


@seeded
def test_a_row_of_units_does_not_join_the_figures_above_it(seed):
    rows = [[row[0], *row[2:]] for row in items(Random(seed), 6)]
    rows = [["", "2024", "2023"], *rows[:4], ["", "pence", "pence"], *rows[4:]]
    assert grids(table(rows, [72, -400, -480], pitch=12 + seed, head="B")) == [rows]


def test_two_unruled_rows_under_a_tall_header_stay_apart():
    header = ["Site", "Mean\nlength of\nstay", "Share\nof all\nhomes", "Hours\nof paid\nwork"]
    rows = [["Leeds", "3.4", "61.8%", "7,312"], ["Hull", "2.9", "4.2%", "1,370"]]
    drawn = table([header, *rows], [72, -250, -320, -390])
    (found,) = grids(grid([68, 190, 255, 325, 395], [88, 129, 162]), drawn)
    assert found[1:] == rows

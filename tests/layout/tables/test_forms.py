"""Invoices, forms and worksheets: small tables among other blocks."""

from itertools import pairwise, zip_longest

import pytest
from drawn import SALES, cell, found, grid, grids, level, table, upright
from pdfs import build, rectangle, text

import doc2dict
from doc2dict.model.lines import ReadOptions
from doc2dict.readers.pdf import read_pdf

ITEMS = [["Item", "Qty", "Amount"], ["Cargo frame", "2", "820.00"], ["Brake set", "4", "142.00"]]
FORM = [
    ["Account:", "4,321.98"],
    ["Holder:", "Ines Varga"],
    ["Opened:", "9 January"],
    ["Limit:", "3,000.00"],
    ["Branch:", "Mill Lane"],
]


def test_addresses_stay_out_of_the_header_below_them():
    addresses = [
        ["Bill to\nNorthgate Couriers\nMill Lane\nLeeds", "Ship to\nDepot\nCanal Road\nHull"]
    ]
    band = rectangle(68, 153, 400, 15, "0.8 0.8 0.8")
    items = table(ITEMS, [72, -320, -460], top=164, head="B")
    assert grids(table(addresses, [72, 300]), band, items) == [ITEMS]


def test_a_ruled_form_of_words_and_amounts_is_one_table():
    rules = [level(86 + 22 * n, 68, 300) for n in range(6)]
    assert grids(table(FORM, [72, 180], pitch=22), *rules) == [FORM]


def test_the_row_whose_label_leaves_no_gap_is_in_its_table():
    rows = [["Invoice no.", "INV-20417"], *FORM]
    assert grids(table(rows, [72, 124])) == [rows]


def test_keys_that_are_drawn_before_their_values_are_rows_and_no_header():
    rows = [
        ["Issued:", "2 March"],
        ["Terms:", "Two weeks"],
        ["Order:", "Spring"],
        ["Due:", "$5.00"],
    ]
    drawn = [
        cell(x, 100 + 20 * n, row[column], "B" if n == 3 else "H")
        for column, x in enumerate([-400, -520])
        for n, row in enumerate(rows)
    ]
    lines = doc2dict.parse(build(drawn)).text.replace("\t", " ").replace(" | ", " ")
    assert "Issued: 2 March" in lines
    assert "Terms: Two weeks" in lines


def test_rules_between_columns_make_a_table_of_codes():
    rows = [[f"{letter}{n}-late" for letter in "BKP"] for n in range(4)]
    walls = [upright(x, 88, 154) for x in (68, 196, 326, 400)]
    assert grids(table(rows, [72, 200, 330]), *walls) == [rows]


def test_two_columns_of_words_need_no_rules_or_header():
    names = ["Tern", "Skua", "Auk", "Petrel", "Fulmar", "Gannet", "Shag"]
    rows = [[name, f"Berth {'ABCDEFG'[n]} north"] for n, name in enumerate(names)]
    assert grids(table(rows, [72, 200])) == [rows]


def test_a_header_of_many_staggered_lines_keeps_its_tiers_in_an_area():
    stacks = [
        text(x, 112 + 4 * shift + 12 * n, f"Part {n}", font="H")
        for shift, x in enumerate([200, 260, 320])
        for n in range(7)
    ]
    spanner = cell(250, 98, "Deposits") + level(101, 196, 360)
    rows = [[f"Port {n}", "1,204", "310", "45"] for n in range(3)]
    data = build([spanner, *stacks, table(rows, [72, 200, 260, 320], top=212)])
    (one,) = doc2dict.read_tables(data, area=(80, 60, 260, 400))
    assert one.data[0] == ["", "Deposits", "Deposits", "Deposits"]
    assert one.data[2:] == rows


def test_a_raised_mark_stays_raised_in_an_area():
    mark = text(300.2, 112, "2", size=6, font="H")
    drawn = table([row[::2] for row in ITEMS[:2]], [72, -300]) + mark
    (one,) = doc2dict.read_tables(build(drawn), area=(80, 60, 140, 400))
    assert one.data[1][1].replace(" ", "") == "820.00²"


def test_separate_boxes_are_tables_of_one_cell_only_when_asked_for_as_ruled():
    boxes = [grid([68, 200], [88, 108]), grid([220, 400], [88, 108]), grid([68, 400], [130, 150])]
    drawn = [*boxes, cell(72, 102, "Name"), cell(224, 102, "Port"), cell(72, 144, "Signed")]
    tables = doc2dict.read_tables(build(drawn), method="lattice")
    assert [one.data for one in tables] == [[["Name"]], [["Port"]], [["Signed"]]]
    assert found(*drawn) == []


def test_cells_that_are_shaded_one_by_one_are_no_bars_of_a_chart():
    rows = [["", "2025", "2026"], ["Sales", "1,204", "1,310"], ["Growth", "", "9"]]
    rows += [["Costs", "877", "945"], ["Change", "", "8"], ["Tax", "", "12"]]
    cuts = {104: [68, 150, 304], 136: [68, 190, 304], 168: [68, 235, 304]}
    shades = [
        rectangle(left, y, right - left, 16, "0.8 0.9 1")
        for y, xs in cuts.items()
        for left, right in pairwise(xs)
    ]
    assert grids(*shades, table(rows, [72, -230, -300])) == [rows]


def test_a_heading_over_two_sums_does_not_put_them_in_one_cell():
    header = cell(-230, 100, "2025") + cell(300, 100, "Last year and change")
    rows = [["Volume", "85,510", "89,829", "5"], ["Sales", "7,429", "7,416", "2"]]
    filler = [["Net", "1,100", "", ""], ["Other", "1,200", "", ""]]
    (data,) = grids(header, table(rows + filler, [72, -230, -335, -390], top=116))
    assert rows[0] in data


def test_a_shaded_row_of_a_table_is_not_reported_as_refused():
    shades = [rectangle(x, 104, 133, 16, color) for x, color in [(68, "0.8 1 1"), (201, "1 1 0.8")]]
    drawn = table([*SALES, *SALES[1:]], [72, -230, -300])
    assert read_pdf(build([*shades, drawn]), ReadOptions()).refused_tables == []


def test_an_invoice_of_stacked_blocks_keeps_them_apart():
    details = [["Invoice number", "A81-0042"], ["Issued", "3 March 2026"], ["Due", "2 April 2026"]]
    addresses = [["Tern Software\nQuay Street\nBristol", "Bill to\nInes Varga\nLeeds"]]
    drawn = [table(details, [72, 180]), table(addresses, [72, 320], top=160)]
    drawn += [table(ITEMS, [72, -400, -500], top=215), level(219, 68, 504)]
    assert grids(*drawn) == [details, ITEMS]


def test_a_sentence_between_two_small_tables_parts_them():
    till = [["Coffee", "3.20"], ["Scones", "4.20"], ["Total", "7.40"]]
    sentence = cell(72, 158, "Thank you for your custom.")
    drawn = [table(ITEMS, [72, -400, -500], head="B"), sentence, table(till, [72, -200], top=184)]
    assert grids(*drawn) == [ITEMS, till]


def test_headings_that_stand_on_end_name_their_columns():
    turned = [
        f"q BT /H 10 Tf 0 1 -1 0 {x} {792 - 104} Tm ({name}) Tj ET Q\n"
        for x, name in [(226, "Maps"), (296, "Atlases")]
    ]
    (one,) = found(*turned, table(SALES[1:], [72, -230, -300], top=120))
    assert (one.grid.header_rows, one.grid.data) == (1, [["", "Maps", "Atlases"], *SALES[1:]])


def test_a_label_that_stands_lower_than_its_text_takes_that_text():
    rows = [[f"Port {n}", f"Harbour office number {n}"] for n in "ABCDEF"]
    drawn = table([["Name", "Meaning"], *rows[:3]], [72, 200], pitch=14, head="B")
    drawn += cell(72, 163, rows[3][0]) + cell(200, 156, rows[3][1])
    (data,) = grids(drawn, table(rows[4:], [72, 200], top=177, pitch=14))
    assert data[1:] == rows


def test_a_leader_that_starts_a_tab_away_is_dropped():
    rows = [["Rent", "950.00"], ["Service", "45.00"], ["Total", "995.00"]]
    dots = [cell(170, 100 + 16 * n, "." * 70) for n in range(3)]
    drawn = [
        cell(72, 100 + 16 * n, label) + dots[n] + cell(-398, 100 + 16 * n, amount)
        for n, (label, amount) in enumerate(rows)
    ]
    assert grids(*drawn) == [rows]


def test_a_description_that_the_page_break_cuts_stays_in_its_row():
    header = ["Date", "Details", "Paid out"]
    rows = [[f"{day} Mar", "Harbour stores", f"{day}4.50"] for day in range(1, 7)]
    xs = [72, 150, -400]
    first = table([header, *rows[:3]], xs, top=680, head="B")
    second = table([header, ["", "Leeds branch", ""], *rows[3:]], xs, top=60, head="B")
    (one,) = doc2dict.read_tables(build(first, second))
    rows[2][1] = "Harbour stores Leeds branch"
    assert one.data == [header, *rows]


@pytest.mark.parametrize("padding", [-0.02, 3])
def test_a_flush_right_cell_stays_apart_from_the_flush_left_one_that_it_meets(padding):
    rows = [
        ["Item", "Count", "Unit", "Amount"],
        ["Repair", "1,5", "hours", "102.00"],
        ["Seal", "12", "kg", "14.40"],
        ["Pump", "1", "piece", "310.00"],
    ]
    assert grids(table(rows, [72, -300, 300 + padding, -460])) == [rows]


def test_a_unit_that_is_drawn_apart_stays_with_its_figure():
    rows = [["Rope", "120", "kg"], ["Chain", "5", "kg"], ["Anchor", "48", "kg"]]
    head = table([["Item", "Weight"]], [72, -311], top=84, head="B")
    (data,) = grids(head, table(rows, [72, -300, 300]))
    assert data[1] == ["Rope", "120kg"]


EARNINGS = [["Earnings", "Amount"], ["Basic", "814.10"], ["Overtime", "59.57"], ["Bonus", "86.94"]]
DEDUCTIONS = [["Deductions", "Amount"], ["Tax", "153.39"], ["Pension", "79.38"], ["Union", "4.55"]]


def abreast(left, right):
    rows = [one + other for one, other in zip_longest(left, right, fillvalue=[])]
    return table(rows, [72, -260, 320, -520], head="B")


def test_tables_drawn_row_by_row_are_parted_by_their_rules_or_their_lengths():
    rules = level(104, 72, 260) + level(104, 320, 520)
    assert grids(abreast(EARNINGS, DEDUCTIONS), rules) == [EARNINGS, DEDUCTIONS]
    assert grids(abreast(EARNINGS, DEDUCTIONS[:3])) == [EARNINGS, DEDUCTIONS[:3]]
    assert len(grids(abreast(EARNINGS, DEDUCTIONS), level(104, 72, 520))) == 1


def test_tables_that_touch_are_parted_by_the_order_of_drawing():
    left = table([*EARNINGS, ["Gross", "960.61"]], [72, -300.1], head="B")
    assert grids(left, table(DEDUCTIONS, [300, -520], top=116, head="B"))[1] == DEDUCTIONS


@pytest.mark.parametrize(
    "line",
    [
        cell(72, 152, "Signed: ______________") + cell(380, 152, "Date: __________"),
        cell(72, 152, "Signed:")
        + level(153, 108, 220)
        + cell(380, 152, "Date:")
        + level(153, 408, 460),
    ],
)
def test_a_line_to_sign_is_no_row(line):
    assert grids(table(ITEMS, [72, -320, -460], head="B"), line) == [ITEMS]


def test_labels_that_open_alike_and_are_drawn_word_by_word_stay_whole():
    rows = [["Operating", "leases", "915"], ["Operating", "cash flows", "769"]]
    rows += [["Operating", "rent", "54"]]
    head = table([["Paid for these", "2026"]], [90, -300], top=84, head="B")
    (data,) = grids(head, table(rows, [72, 119, -300]))
    assert data[1] == ["Operating leases", "915"]

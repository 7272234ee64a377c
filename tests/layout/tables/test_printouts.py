"""Tables as billing systems, spreadsheets and report writers print them, each varied by a seed."""

from random import Random

import pytest
from drawn import cell, grid, grids, level, table, upright
from pdfs import build, prose, rows, text
from reportlab.pdfbase.pdfmetrics import stringWidth

import doc2dict

seeded = pytest.mark.parametrize("seed", range(4))
GOODS = ["Cargo frame", "Brake set", "Front lamp", "Steel rack", "Chain guard", "Inner tube"]


def records(seed, count, width):
    random = Random(seed)
    return [
        [goods, *[f"{random.uniform(10, 999):.2f}" for _ in range(width)]]
        for goods in random.sample(GOODS, count)
    ]


def kerned(x, y, first, gap, second):
    """Draw two cells in one go, the first ending at `x`, with no space character between."""
    left = x - stringWidth(first, "Helvetica", 10)
    return f"BT /H 10 Tf {left} {792 - y} Td [({first}) {-100 * gap} ({second})] TJ ET\n"


def columns_of(*drawings):
    (found,) = doc2dict.parse(build(drawings)).tables
    return found.columns


@seeded
def test_notes_stay_under_their_items_though_a_title_stands_above_the_first(seed):
    items = [[str(n + 1), *row] for n, row in enumerate(records(seed, 6, 2))]
    notes = ["Monthly charge", f"Service: North {seed}", "Billed ahead"]
    pitch, xs = 16 + seed, [-90, 120, -400, -470]
    lines = [["", "Contract A7"], [""]]
    for item in items:
        lines += [item, *[["", note] for note in notes]]
    header = table([["Item", "Goods", "Price", "Sum"]], xs, 82, head="B") + level(88, 68, 474)
    (found,) = grids(header, table(lines, xs, 102, pitch))
    assert found[2:] == [[n, " ".join([goods, *notes]), *rest] for n, goods, *rest in items]


@pytest.mark.parametrize("price", ["{} EUR", "CHF {}", "Rs {}", "USD {}.50"])
def test_small_amounts_with_a_currency_in_letters_are_figures(price):
    body = [[goods, price.format(n + 2), price.format(n + 5)] for n, goods in enumerate(GOODS[:3])]
    lines = [["Goods", "Each", "Sum"], *body]
    assert grids(
        table(lines[:1], [72, -330, -420]), level(108, 68, 424), table(body, [72, -326, -416], 146)
    ) == [lines]


@seeded
def test_a_well_padded_table_keeps_a_last_row_that_is_out_of_line(seed):
    lines, pitch = [["Goods", "Sum"], *records(seed, 4, 1)], 40 + 2 * seed
    rules = [level(100 + pitch * (n + 0.4), 68, 420) for n in range(5)]
    last = table(lines[-1:], [75, -409], 100 + 4 * pitch)
    assert grids(table(lines[:-1], [72, -400], pitch=pitch, head="B"), last, *rules) == [lines]


@seeded
def test_a_bold_row_that_ends_with_money_is_not_part_of_the_header(seed):
    header = ["Goods", "Quantity", "Tax", "Amount"]
    body = [[goods, "Two boxes", "Standard", sum_] for goods, sum_ in records(seed, 4, 1)]
    xs = [72, 200, 300, -450]
    bold = table([header], xs, head="B") + table(body[:1], xs, 116, head="B")
    assert columns_of(bold, table(body[1:], xs, 132)) == header


@seeded
def test_a_gap_with_no_space_in_it_parts_a_price_from_the_next_cell(seed):
    items, gap = records(seed, 1 + seed % 2, 2), 4.3 + seed / 4
    page = [cell(72, 100, "Goods"), kerned(330, 100, "Unit price", gap, "Taxes")]
    page += [cell(-470, 100, "Amount"), level(105, 68, 474)]
    for n, (goods, price, sum_) in enumerate(items):
        y = 118 + 16 * n
        page += [cell(72, y, goods), kerned(330, y, price, gap, "VAT 20%"), cell(-470, y, sum_)]
    body = [[goods, price, "VAT 20%", sum_] for goods, price, sum_ in items]
    assert grids(*page) == [[["Goods", "Unit price", "Taxes", "Amount"], *body]]


@seeded
def test_a_number_and_a_code_drawn_in_one_go_keep_their_own_headings(seed):
    body = [
        [str(Random(seed + n).randint(100, 99999)), "ABC", *row]
        for n, row in enumerate(records(seed, 5, 1))
    ]
    header = ["Number", "Type", "Goods", "Sum"]
    page = [table([header], [-114, 123, 200, -400], head="B"), level(104, 68, 404)]
    for n, row in enumerate(body):
        y = 116 + 16 * n
        page += [kerned(120, y, row[0], 3, row[1]), cell(200, y, row[2]), cell(-400, y, row[3])]
    assert grids(*page) == [[header, *body]]


@seeded
def test_two_typed_spaces_do_not_make_a_column(seed):
    body = records(seed, 4, 1)
    typed = [[f"Model 7  {goods}", sum_] for goods, sum_ in body]
    (found,) = grids(table([["Goods", "Price"], *typed], [72, -400], head="B"))
    assert found[1:] == [[f"Model 7 {goods}", sum_] for goods, sum_ in body]


@seeded
def test_the_dated_head_of_a_printout_is_not_part_of_the_header(seed):
    header, xs = ["Goods", "Opening", "In", "Out", "Closing"], [72, -250, -330, -410, -490]
    head = [["Varga Cycles", "Stock by goods", "Run 17B"], ["", "All depots", f"3/1{seed}/2024"]]
    body = table([header, *records(seed, 5, 4)], xs, 92 + seed)
    assert columns_of(table(head, [72, 260, -490], 60, 12), body) == header


@seeded
def test_a_title_in_larger_type_is_not_part_of_the_header(seed):
    header, xs = ["Goods", "Opening", "In", "Out", "Closing"], [72, -250, -330, -410, -490]
    title = [(72, "List 5"), (200, "Stock by goods and depot"), (430, "(tonnes)")]
    head = [text(x, 84, string, 12.5 + seed / 2, "B") for x, string in title]
    assert columns_of(*head, table([header, *records(seed, 5, 4)], xs, head="B")) == header


@seeded
def test_a_tall_header_well_above_a_first_row_with_a_blank_is_its_header(seed):
    header = [
        "Goods",
        "Held\nat the\nstart of\nMay",
        "Sum\nof all\nthat\ncame",
        "Out",
        "Lost",
        "Page",
    ]
    header = ["\n" * (3 - name.count("\n")) + name for name in header]
    xs, body = [72, -220, -280, -340, -400, -460], records(seed, 5, 5)
    body[0][-1] = ""
    drawn = table(body, [72, *[x - 4 for x in xs[1:]]], 176 + seed)
    (found,) = grids(table([header], xs), level(142, 68, 468), drawn)
    assert found == [[" ".join(name.split()) for name in header], *body]


@seeded
def test_a_rule_under_a_title_does_not_end_the_header(seed):
    xs = [72, -220, -270, -320, -390, -440, -490]
    page = [cell(72, 70, "Outlay"), cell(-490, 70, "Final"), level(75, 68, 494)]
    page += [cell(247, 88, "Plan"), cell(414, 88, "Other"), cell(72, 97, "Kind of")]
    names = ["goods", *["Wages", "Plant", "Total"] * 2]
    page += [table([names], xs, 108), level(113, 68, 494), table(records(seed, 5, 6), xs, 126)]
    assert [name.split()[-2:] for name in columns_of(*page)[1:4]] == [
        ["Plan", n] for n in names[1:4]
    ]


@seeded
def test_a_year_heads_a_lone_column_of_figures_above_the_first_label(seed):
    body = records(seed, 5, 1)
    page = [cell(-450, 100, "2024", "B"), level(105, 68, 454), cell(72, 124 + seed, "Parts", "B")]
    assert grids(*page, table(body, [72, -450], 146)) == [[["", "2024"], ["Parts", ""], *body]]


@seeded
def test_the_heading_of_an_empty_column_does_not_name_the_labels(seed):
    body = [[goods, "", *sums] for goods, *sums in records(seed, 3, 2)]
    lines = [["", "Unit price", "Net", "Gross"], *body]
    assert grids(table(lines, [72, -350 - 5 * seed, -420, -480], head="B")) == [lines]


@seeded
def test_the_top_line_of_a_tall_heading_does_not_span_to_the_nearest_rules(seed):
    header = ["Goods", "\nTotal", "\nNorth", "\nSouth", "Outer\nislands", "\nAbroad"]
    xs = [72, -200, -270, -340, -410 - seed, -480]
    page = [table([header, *records(seed, 5, 5)], xs), upright(206, 88, 200), upright(486, 88, 200)]
    assert columns_of(*page, level(117, 68, 486)) == [" ".join(name.split()) for name in header]


@seeded
def test_a_code_that_wraps_in_a_ruled_row_does_not_start_another(seed):
    header = ["No", "Offence", "Code", "Kind", "Term", "Fine"]
    body = [
        [str(n), "Late filing\nSecond time", f"1-0{seed}7{n}\n2-380{n}", "Civil", "None", "Low"]
        for n in range(1, 5)
    ]
    page = table([header, *body], [72, 110, 220, 290, 350, 410], pitch=18)
    (found,) = grids(grid([68, 106, 216, 286, 346, 406, 460], [88, 106, 136, 166, 196, 226]), page)
    assert [row[1] for row in found[1:]] == ["Late filing Second time"] * 4


@seeded
def test_columns_of_prose_under_a_ruled_masthead_are_no_table(seed):
    figures = records(seed, 6, 1)
    page = [cell(50, 60, "Notice 12", "B"), cell(-560, 60, "Harbour Office", "B")]
    page += [level(68, 48, 562), *rows(50, 90, prose("Left", 30 + seed, 52))]
    page += [*rows(320, 90, prose("Right", 8, 52)), table(figures, [326, -520], 204)]
    page += [*rows(320, 312, prose("Later", 12, 52)), level(500, 48, 562)]
    assert [one.data for one in doc2dict.parse(build(page)).tables] == [figures]


@seeded
def test_a_large_bullet_keeps_the_lines_of_its_item_together(seed):
    lines = ["Write to us at the depot, or call the office and ask for the", "manager of the day."]
    page = [*rows(55, 60, prose("Start", 4, 90), 9), text(55, 151, "•", 14 + seed / 3)]
    page += [text(62, 149, "Internet :", 9), *rows(115 + 3 * seed, 149, lines, 9, leading=1)]
    assert " ".join(["Internet :", *lines]) in doc2dict.parse(build(page)).text

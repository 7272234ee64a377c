"""Finding tables on a page: ruled, unruled, partly ruled, and what only looks like one."""

import pytest
from drawn import GREY, SALES, cell, dotted, found, grid, grids, level, table, upright
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import picture, prose, rectangle, rows, text

from doc2dict.layout.tables.finder import find_tables
from doc2dict.layout.tables.rulings import find_rules
from doc2dict.model.geometry import Page, Shape, Word
from doc2dict.model.runs import Style

XS = [72, -230, -300]
WALLS = [68, 170, 234, 304]
FLOORS = [88, 104, 120, 136, 152]


@pytest.mark.parametrize(
    ("rules", "method"),
    [
        (grid(WALLS, FLOORS), "lattice"),
        ("", "stream"),
        (level(88, 68, 304) + level(104, 68, 304) + level(152, 68, 304), "stream"),
        (grid(WALLS, [88, 104, 152]), "lattice"),
        (grid([68, 170, 304], [88, 104, 152]), "stream"),
        (
            "".join(level(y, 68, 304) for y in FLOORS[1:-1])
            + "".join(upright(x, 88, 152) for x in WALLS[1:-1]),
            "lattice",
        ),
        (rectangle(68, 104, 236, 16, GREY) + rectangle(68, 136, 236, 16, GREY), "lattice"),
    ],
    ids=["grid", "none", "three rules", "walls", "one wall", "no frame", "stripes"],
)
def test_a_table_is_the_same_however_it_is_ruled(rules, method):
    (one,) = found(rules, table(SALES, XS))
    assert (one.grid.data, one.grid.header_rows, one.method) == (SALES, 1, method)


def test_the_title_and_notes_stay_outside_even_within_the_frame():
    frame = grid([68, 304], [72, 168]) + grid(WALLS, FLOORS)
    around = cell(72, 84, "Table 2. Sales by region") + cell(72, 164, "Source: our own books")
    for rules in (frame, ""):
        (one,) = found(rules, around, table(SALES, XS))
        assert one.grid.data == SALES
        assert "Source:" not in [word.text for word in one.words]


def test_merged_cells_give_spans():
    rules = grid([68, 170, 304], [72, *FLOORS[1:]]) + level(88, 170, 304) + upright(234, 88, 152)
    (one,) = found(rules, cell(215, 84, "Units sold"), table(SALES, XS))
    assert one.grid.data[:2] == [["Region", "Units sold", "Units sold"], SALES[0]]
    assert one.grid.spans == [(0, 0, 2, 1), (0, 1, 1, 2)]


def test_shaded_cells_are_cells():
    body = [["Term", "Meaning"], ["Datum", "The level that\nHeights start from"], ["Key", "Signs"]]
    shades = [
        rectangle(x, y, width, height, GREY)
        for x, width in ((68, 80), (150, 150))
        for y, height in ((88, 14), (104, 26), (132, 14))
    ]
    assert grids(*shades, table(body, [72, 154]))[0][1][1] == "The level that Heights start from"


def test_an_underline_says_which_columns_a_heading_spans():
    body = [["Region", "Maps", "Atlases", "Staff"], *[[*row, "12"] for row in SALES[1:]]]
    (one,) = found(cell(-300, 84, "Sold"), level(88, 190, 302), table(body, [*XS, -370]))
    assert one.grid.data[0] == ["Region", "Sold", "Sold", "Staff"]
    assert (0, 1, 1, 2) in one.grid.spans


def test_headings_span_the_groups_that_repeat_under_them():
    body = [["", "Paid", "Due", "Paid", "Due"], ["North", *"1234"], ["South", *"5678"]]
    years = cell(-300, 84, "Spring") + cell(-440, 84, "Autumn")
    assert grids(years, table(body, [*XS, -370, -440]))[0][0] == [
        "",
        *["Spring"] * 2,
        *["Autumn"] * 2,
    ]


def test_wrapped_labels_roll_up_and_group_labels_do_not():
    body = [
        ["", "2026", "2025"],
        ["Current assets:"],
        ["Cash", "410", "380"],
        ["Amounts due from the sale of"],
        ["maps and atlases", "1,022", "(45)"],
        ["Other"],
        ["Land", "77", "77"],
    ]
    assert [row[0] for row in grids(table(body, [72, -260, -330], pitch=12))[0]] == [
        "",
        "Current assets:",
        "Cash",
        "Amounts due from the sale of maps and atlases",
        "Other",
        "Land",
    ]


def test_signs_and_leaders_leave_clean_cells():
    body = [["Sales . . . . . . . . .", "$", "8,410"], ["Costs . . . . . . . . .", "", "(950)"]]
    body += [["Profit . . . . . . . . .", "$", "7,460"]]
    assert grids(table(body, [72, 200, -260])) == [
        [["Sales", "$8,410"], ["Costs", "(950)"], ["Profit", "$7,460"]]
    ]


STATEMENT = [
    ["Date", "Description", "Credit", "Debit", "Balance"],
    [
        "02/05/2026",
        "Paper and ink for the northern survey as agreed by phone 10",
        "",
        "10",
        "90.00",
    ],
    ["03/05/2026", "Rent", "", "25.50", "64.50"],
    ["04/05/2026", "Two atlases sold to the harbour office on account", "", "4.50", "60.00"],
    ["05/05/2026", "Stamps", "", "1.00", "59.00"],
]
STATEMENT_XS = [72, 140, -300, -360, -430]


@pytest.mark.parametrize("rules", ["", grid([68, 136, 250, 304, 364, 434], [*FLOORS, 168])])
def test_text_that_runs_under_the_amounts_stays_whole_and_an_empty_column_stays(rules):
    assert grids(rules, table(STATEMENT, STATEMENT_XS)) == [STATEMENT]


def test_an_amount_is_not_glued_to_text_that_ends_just_before_it():
    body = [*STATEMENT, ["06/05/2026", "", "", "", ""]]
    last = cell(-339, 180, "Card payment at the county office ID 7823") + cell(-360, 180, "2.00")
    data = grids(table(body, STATEMENT_XS), last, cell(-430, 180, "57.00"))[0]
    assert data[-1][1:] == ["Card payment at the county office ID 7823", "", "2.00", "57.00"]


def test_dotted_rules_end_rows_whose_amounts_are_centred():
    head = table([["Date", "Description", "Amount"]], [72, 140, -360])
    body = "".join(
        "".join(rows(140, y, ["CARD PAYMENT", "HARBOUR OFFICE"], font="H"))
        + table([["02/05", "", "4.50"]], [72, 140, -360], y + 6)
        + dotted(y + 17, 68, 364)
        for y in (118, 146, 174)
    )
    row = ["02/05", "CARD PAYMENT HARBOUR OFFICE", "4.50"]
    assert grids(head, dotted(106, 68, 364), body)[0][1:] == [row] * 3


def test_a_table_beside_a_column_of_prose_takes_none_of_it():
    beside = rows(330, 80, prose("Then", 9))
    assert grids(table(SALES, XS), *beside) == [SALES]


def test_tables_side_by_side_or_one_above_the_other_are_two():
    assert grids(table(SALES, [40, -160, -220]), table(SALES, [330, -450, -510])) == [SALES] * 2
    heading = text(72, 176, "Next year", font="B")
    assert grids(table(SALES, XS), heading, table(SALES, XS, 196, head="B")) == [SALES] * 2


BARS = [rectangle(130, 92 + 16 * n, width, 10, GREY) for n, width in enumerate((120, 80, 45, 60))]
LOOKALIKES = {
    "columns of prose": [
        text(x, 100 + 12 * n, row)
        for n, row in enumerate(prose("So", 8, 30))
        for x in (72, 240, 410)
    ],
    "contents": [table([["Preface", "3"], ["Early maps", "9"], ["Surveys", "24"]], [72, -400])],
    "list": [table([[f"{n}.", "Fold the sheet"] for n in range(1, 6)], [72, 100])],
    "formulas": [table([[f"x = y + {n}", f"(2.{n})"] for n in range(1, 5)], [200, -500])],
    "code": [
        text(x, 100 + 12 * n, word, font="M")
        for n in range(5)
        for x, word in ((72, "load"), (130, "row"), (200, "; next"))
    ],
    "bar chart": [*BARS, table([[f"Shop {n}", f"{9 - n}.5"] for n in range(4)], [72, -300])],
    "boxed note": [
        grid([68, 400], [88, 104, 170]),
        *rows(72, 100, ["Note", *prose("Do", 4)], 10, "R", 1.5),
    ],
}


@pytest.mark.parametrize("name", LOOKALIKES)
def test_what_only_looks_like_a_table_is_left_alone(name):
    assert grids(*LOOKALIKES[name]) == []


PLACE = st.integers(0, 12).map(lambda step: 20.0 * step)
TEXTS = [
    "Total",
    "of",
    "12",
    "1,500",
    "2026",
    "$",
    ".",
    "....",
    "-----",
    "—",
    "(1)",
    "•",
    "%",
    "1.",
]


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.sampled_from(TEXTS), PLACE, PLACE), max_size=60),
    st.lists(st.tuples(PLACE, PLACE, PLACE, PLACE), max_size=12),
)
def test_any_page_gives_rectangular_tables_that_share_no_word(texts, boxes):
    page = Page(1, 612, 792)
    for chunk, (string, x, y) in enumerate(texts):
        y, right = y * 0.6 + 10, x * 2 + 5 * len(string)
        page.words.append(Word(string, Style(10), y - 8, x * 2, y + 2, right, y, chunk, False))
    for top, left, height, width in boxes:
        page.shapes.append(Shape("fill", top, left, top + height, left + width, 0x888888))
    tables = find_tables(page)
    taken = [id(word) for one in tables for word in one.words]
    assert len(taken) == len(set(taken))
    assert all(len({len(row) for row in one.grid.data}) == 1 for one in tables)


def test_a_wrapped_spanning_heading_is_one_cell():
    body = [["", "Maps", "Atlases", "Staff"], *[[*row, "12"] for row in SALES[1:]]]
    heading = cell(205, 72, "Sold in the year to") + cell(225, 84, "March 31")
    (data,) = grids(heading, level(88, 190, 302), table(body, [*XS, -370]))
    assert data[0][1:3] == ["Sold in the year to March 31"] * 2


def test_a_total_without_a_label_is_the_last_row():
    total = level(153, 260, 300) + cell(-300, 166, "1,375")
    assert grids(table(SALES, XS), total)[0][-1] == ["", "", "1,375"]


def test_figures_in_brackets_stay_in_their_ruled_cells():
    body = [["Group", "Before", "After"], ["Mean age\nIn years", "41.2\n(0.4)", "43.0\n(0.5)"]]
    (data,) = grids(grid(WALLS, [88, 104, 132]), table(body, XS))
    assert data[1] == ["Mean age In years", "41.2 (0.4)", "43.0 (0.5)"]


def test_one_credit_among_debits_keeps_its_column_under_long_descriptions():
    body = [*STATEMENT[1:], ["06/05/2026", "Sale", "9.00", "", "68.00"]]
    assert grids(table(body, STATEMENT_XS)) == [body]


def test_a_lone_row_of_a_ledger_is_a_table_only_at_the_top_of_a_page():
    row = STATEMENT[2]
    assert grids(table([row], STATEMENT_XS, 60)) == [[[text for text in row if text]]]
    assert grids(table([row], STATEMENT_XS, 400)) == []


def test_rules_typed_with_dashes_are_no_cells():
    typed = ["Region       Maps    Atlases", "-" * 28, "North       1,204        310"]
    typed += ["South         877         45", "Islands        96      1,020"]
    (one,) = found(*rows(72, 100, typed, font="M"))
    assert one.grid.data == SALES
    assert "-" * 28 in [word.text for word in one.words]


def test_a_figure_is_not_repeated_across_a_missing_rule():
    rules = grid([68, 170, 304], FLOORS) + upright(234, 88, 136)
    body = [*SALES[:3], ["Islands", "96", ""]]
    assert grids(rules, table(body, XS)) == [body]


def test_tables_side_by_side_come_from_the_left_whichever_is_higher():
    other = [["Year", "Maps", "Atlases"], *SALES[1:]]
    assert grids(table(SALES, [40, -160, -220], 105), table(other, [330, -450, -510]))[0] == SALES


def test_a_bold_heading_in_slightly_larger_type_parts_two_tables():
    second = [["Stock", "30.09.2024", "31.03.2024"], ["Ore", "12.4", "9.1"], ["Coal", "8.1", "7.7"]]
    heading = text(72, 178, "Balance sheet", 11, "B")
    one, two = found(table(SALES, XS), heading, table(second, XS, 200, head="B"))
    assert (one.grid.data, two.grid.data, two.grid.header_rows) == (SALES, second, 1)


def test_figures_on_two_lines_of_a_cell_are_kept_apart():
    cells = table([SALES[0], ["North", "120\n300", "5"], SALES[2]], XS)
    (one,) = found(grid(WALLS, [88, 104, 132, 148]), cells)
    assert one.grid.data[1][1] == "120  300"


def test_columns_of_running_text_are_no_table_when_drawn_row_by_row():
    columns = [prose(first, 30, 34) for first in ("Then", "Later", "Soon")]
    assert not found(table([*zip(*columns, strict=True)], [60, 240, 420], pitch=12, head="B"))


def test_sentences_that_start_together_in_each_row_are_a_table():
    row = ["\n".join(prose(first, 5, 34)) for first in ("Then", "Later")]
    (one,) = found(table([["Risk", "Remedy"], *[row] * 5], [60, 300], pitch=20, head="B"))
    assert len(one.grid.data) == 6


def test_percentages_that_stand_close_are_in_two_columns():
    body = [["Region", "Up", "Off"], ["North", "15.2 %", "80.8 %"], ["South", "76.6 %", "26.9 %"]]
    assert grids(table(body, [72, -230, -268]))[0][2] == ["South", "76.6%", "26.9%"]


def test_rows_of_losses_between_walls_are_no_standard_errors():
    body = [SALES[0], ["North", "(32)", "(11)"], ["South", "(33)", "(28)"]]
    assert grids(grid(WALLS, [88, 104, 136]), table(body, XS)) == [body]


def test_prose_under_the_closing_rule_is_no_row():
    rules = level(88, 68, 304) + level(104, 68, 304) + level(152, 68, 304)
    after = cell(72, 170, "Sales rose in every region.") + cell(210, 170, "The north led all")
    assert grids(rules, table(SALES, XS), after) == [SALES]


def test_a_group_label_is_not_wrapped_into_its_first_indented_row():
    parts = [cell(72, 100, "Setting", "B"), cell(240, 100, "Value", "B")]
    parts += [level(88, 68, 340), level(104, 68, 340), cell(72, 116, "Model configuration")]
    body = [["Base model", "Small"], ["Tuning", "Full"], ["Schedule", "Linear"]]
    (one,) = grids(*parts, table(body, [84, 240], 128, pitch=12, head=""), level(158, 68, 340))
    assert one[1:] == [["Model configuration", ""], *body]


def test_rules_that_are_painted_as_images_are_rules():
    floors = [picture(68, y, 236, 0.4) for y in FLOORS]
    (one,) = found(*floors, table(SALES, XS))
    assert (one.grid.data, one.method) == (SALES, "lattice")


def test_the_strips_of_a_picture_are_no_rules():
    page = Page(1, 612, 792)
    page.pictures = [(88 + n / 2, 68, 88.5 + n / 2, 304) for n in range(128)]
    assert all(rule.position > 150 for rule in find_rules(page)[0].items)  # but for its edge


@pytest.mark.parametrize("ruled", [False, True])
def test_headings_that_are_centred_in_their_height_make_the_header(ruled):
    head = [cell(72, 78, "Sales", "B"), cell(72, 90, "region", "B"), cell(-230, 84, "Maps", "B")]
    rules = [level(y, 68, 234) for y in (66, 96, 144)] * ruled
    body = [row[:2] for row in SALES[1:]]
    assert grids(*rules, *head, table(body, XS, top=108)) == [[["Sales region", "Maps"], *body]]


def test_a_list_of_terms_within_a_cell_does_not_end_a_ruled_table():
    drawn = [level(y, 68, 500) for y in (88, 104, 270)]
    drawn.append(
        table([["Field", "Meaning"], ["Queue", "Where the job waits:"]], [72, 170], head="B")
    )
    for top in (140, 170):
        drawn += [cell(170, top, "FAST", "B"), cell(215, top, "Runs it before all the other jobs")]
    drawn += [cell(170, 200, "queue-name-or-alias", "B"), cell(215, 212, "Runs it in that queue")]
    drawn.append(
        table([["Copies", "How many to print"], ["Tray", "The paper"]], [72, 170], top=240)
    )
    (data,) = grids(*drawn)
    assert [row[0] for row in data if row[0]] == ["Field", "Queue", "Copies", "Tray"]


def test_a_cell_that_is_centred_on_its_row_opens_no_second_table():
    head = ["Issue", "Priority", "Where to read more"]
    drawn = [table([head], [72, 170, 270], head="B")]
    for n, name in enumerate(["Water", "Waste", "Safety", "Staff"]):
        top = 126 + 34 * n
        drawn += [level(top + 17, 68, 420), cell(72, top, name), cell(170, top, "High")]
        drawn += rows(290, top - 6, ["See the part on", "our sites"], font="H") if not n else []
        drawn += [cell(290, top, "See the notes")] if n else []
    assert [len(data) for data in grids(*drawn)] == [5]

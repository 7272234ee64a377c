"""Tables in HTML: which of them hold data, and what becomes of the rest."""

import pytest

from doc2dict.readers.html import read_html

PROSE = "The company repairs harbour cranes, and it keeps spare parts for most of them. " * 3


def table(*rows, attributes=""):
    """A cell is its text, or a whole <td>."""
    cells = (
        "".join(c if c.startswith(("<td", "<th")) else f"<td>{c}</td>" for c in r) for r in rows
    )
    return f"<table {attributes}>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def shown(html):
    return [line.table.data if line.table else line.text for line in read_html(html).lines]


def grid(html):
    [line] = read_html(html).lines
    return line.table


def test_a_financial_table_is_what_a_person_sees():
    found = grid(
        table(
            ["", "<td colspan=7>Year ended June 30,</td>"],
            ["", "<td colspan=3>2024</td>", "&nbsp;", "<td colspan=3>2023</td>"],
            ["<td colspan=8><font>&nbsp;</font></td>"],
            ["Sales", "$", "8,410", "", "", "$", "7,955", ""],
            ["Tax", "<td colspan=2>(342</td>", ")", "", "", "—", ""],
        )
    )
    assert found.data == [
        ["", "Year ended June 30,", "Year ended June 30,"],
        ["", "2024", "2023"],
        ["Sales", "$8,410", "$7,955"],
        ["Tax", "(342)", "—"],
    ]
    assert (found.header_rows, found.spans) == (2, [(0, 1, 1, 2)])


@pytest.mark.parametrize("colspan", ['""', "0", '"1.0"', "-2", "one", '" 1 "'])
def test_an_odd_colspan_is_one(colspan):
    html = table([f"<td colspan={colspan}>Oak</td>", "1"], ["Ash", "2"])
    assert shown(html) == [[["Oak", "1"], ["Ash", "2"]]]


@pytest.mark.parametrize("colspan", ['"100%"', '"2.0"', "99999999999999"])
def test_a_wide_colspan_adds_no_columns(colspan):
    html = table(["", f"<td colspan={colspan}>Tons</td>"], ["Oak", "1", "2"], ["Ash", "3", "4"])
    assert grid(html).data == [["", "Tons", "Tons"], ["Oak", "1", "2"], ["Ash", "3", "4"]]


@pytest.mark.parametrize("rowspan", [2, 500, 0])
def test_a_rowspan_stops_at_the_end_of_the_table(rowspan):
    found = grid(table([f"<td rowspan={rowspan}>North</td>", "Oak", "1"], ["Ash", "2"]))
    assert found.data == [["North", "Oak", "1"], ["North", "Ash", "2"]]
    assert found.spans == [(0, 0, 2, 1)]


def test_groups_bound_their_spans_and_the_foot_comes_last():
    found = grid(
        "<table><thead><tr><td rowspan=9>Wood<td>Kind</thead><tfoot><tr><td>All<td>Both</tfoot>"
        "<tbody><tr><td>Oak<td>Hard</table>"
    )
    assert (found.data, found.header_rows) == (
        [["Wood", "Kind"], ["Oak", "Hard"], ["All", "Both"]],
        1,
    )


def test_a_hidden_cell_takes_no_column_and_a_blank_one_does():
    html = table(["Oak", '<td style="display:none">9</td>', "1", "2"], ["Ash", "<p> </p>", "3"])
    assert shown(html) == [[["Oak", "1", "2"], ["Ash", "", "3"]]]


def test_a_number_that_is_cut_at_its_decimal_point_is_whole():
    html = table(["Oak", "<td align=right>10</td>", ".5"], ["Ash", "<td align=right>7</td>", ""])
    assert shown(html) == [[["Oak", "10.5"], ["Ash", "7"]]]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["Item 5.02", "Departure of Directors"]], ["Item 5.02 Departure of Directors"]),
        ([["", "•", "Oak"], ["", "•", "Ash"]], ["• Oak", "• Ash"]),
        ([["•", "Oak", "•", "Ash"]], ["• Oak", "• Ash"]),
        ([["(a)", "<p>pay</p><p>and sign</p>"], ["(b)", "go"]], ["(a) pay", "and sign", "(b) go"]),
        ([["Annual Report", "12"]], ["Annual Report 12"]),
        ([["Item", "2.", "Sites"], ["Item", "3.", "Suits"]], ["Item 2. Sites", "Item 3. Suits"]),
        ([["One"], ["Two"]], ["One", "Two"]),
        ([["(a)", "give:" + table(["(i)", "depth"]) + "now"]], ["(a) give:", "(i) depth", "now"]),
    ],
)
def test_a_layout_table_becomes_lines(rows, expected):
    assert shown(table(*rows)) == expected


def test_a_joined_row_keeps_its_styles_and_its_indent():
    [line] = read_html(table(['<td style="width:36pt"></td>', "(a)", "<b>Terms</b>"])).lines
    assert [(run.text, run.style.bold) for run in line.runs] == [("(a) ", False), ("Terms", True)]
    assert line.indent == 36


def test_the_author_may_declare_a_table_to_be_layout():
    html = table(["Oak", "1"], ["Ash", "2"], attributes="role=presentation")
    assert shown(html) == ["Oak 1", "Ash 2"]


def test_a_table_that_frames_a_page_gives_up_the_one_inside_it():
    inner = table(["Oak", "1"], ["Ash", "2"])
    html = table(["Home", "About"], ["Menu", f"<h1>Stock</h1>{inner}"])
    assert shown(html) == ["Home About", "Menu", "Stock", [["Oak", "1"], ["Ash", "2"]]]


def test_sections_that_are_set_in_one_table():
    html = table(
        ["Item 1.", "Business"],
        ["", PROSE],
        ["Cranes", "12"],
        ["Hoists", "30"],
        ["Item 2.", "Properties"],
        ["", PROSE],
    )
    assert shown(html) == [
        "Item 1. Business",
        PROSE.strip(),
        [["Cranes", "12"], ["Hoists", "30"]],
        "Item 2. Properties",
        PROSE.strip(),
    ]


def test_a_contents_list_stays_a_table_with_its_links():
    found = grid(
        table(
            ["PART I"],
            ['<a href="#a">Item 1.</a>', "Business", "3"],
            ["Item 2.", "Properties", '<a href="#b">9</a>'],
        )
    )
    assert found.data[0] == ["PART I", "", ""]
    assert found.row_links == {1: "#a", 2: "#b"}


def test_a_list_of_exhibits_stays_a_table():
    rows = [["No.", "Description"], ["10.1", PROSE.strip()], ["99.1", "Press release"]]
    assert shown(table(*rows)) == [rows]


def test_titles_and_notes_inside_a_table_become_lines():
    html = table(
        ["<td colspan=2 align=center>Stock of timber</td>"],
        ["", "2024"],
        ["Oak (1)", "1"],
        ["Ash", "2"],
        ["<td colspan=2>(1) Seasoned.</td>"],
    )
    data = [["", "2024"], ["Oak (1)", "1"], ["Ash", "2"]]
    assert shown(html) == ["Stock of timber", data, "(1) Seasoned."]


def test_a_heading_tag_in_a_header_does_not_undo_the_table():
    html = table(["", "<h4>Tons</h4>"], ["<h4>Hardwood</h4>"], ["Oak", "1"], ["Ash", "2"])
    assert shown(html) == [[["", "Tons"], ["Hardwood", ""], ["Oak", "1"], ["Ash", "2"]]]


def test_rows_that_are_each_a_table_are_one_table():
    html = table(["Oak", "$", "1", "2"]) + table(["Ash", "", "3", "4"])
    assert shown(html) == [[["Oak", "$1", "2"], ["Ash", "3", "4"]]]


def test_a_header_in_a_table_of_its_own_joins_its_figures():
    html = table(["", "2024", "2023"]) + table(["Oak", "1", "2"], ["Ash", "3", "4"])
    assert shown(html) == [[["", "2024", "2023"], ["Oak", "1", "2"], ["Ash", "3", "4"]]]


def test_rows_that_are_stacked_within_cells_are_rows():
    html = table(["", "2024"], ["Oak<br>Ash", "1<br>2"], ["All", "3"])
    assert shown(html) == [[["", "2024"], ["Oak", "1"], ["Ash", "2"], ["All", "3"]]]


def test_typed_leaders_rules_and_padding_are_dropped():
    html = table(["Oak . . . . .", "$&nbsp; 1"], ["", "-----"], ["Ash......", "( 2 )"])
    assert shown(html) == [[["Oak", "$1"], ["Ash", "(2)"]]]


def test_underlined_links_do_not_make_a_header():
    rows = [[f'<a href="{name}.htm"><u>{name}</u></a>'] * 2 for name in ("Oak", "Ash", "Elm")]
    assert grid(table(*rows)).header_rows == 0


def test_caption_anchors_and_images_are_kept():
    html = """<table><caption>Stock</caption>
        <tr><td><a name="oak">&nbsp;</a><td>Oak<td>1<tr><td><img src="ash.png"><td>Ash<td>2"""
    caption, data, image = read_html(html).lines
    assert (caption.text, caption.hint) == ("Stock", "caption")
    assert (data.anchors, image.image.src) == (("oak",), "ash.png")


def test_a_table_made_with_css():
    html = """<style>.t { display: table } .t > p { display: table-row } i { display: table-cell }
        </style><div class=t><p><i>Oak</i><i>1</i></p><p><i>Ash</i><i>2</i></p></div>"""
    assert shown(html) == [[["Oak", "1"], ["Ash", "2"]]]


def test_a_short_list_of_exhibits_without_a_header_is_a_table():
    rows = [["99.1", "Press release"], ["104", "Cover page"]]
    [line] = read_html(table(*rows)).lines
    assert line.table.data == rows


def test_rows_that_are_each_a_table_are_one_grid():
    html = table(["Oak", "1", "2"]) + table(["Ash", "3", "4"]) + table(["Elm", "5", "6"])
    assert grid(html).data == [["Oak", "1", "2"], ["Ash", "3", "4"], ["Elm", "5", "6"]]


@pytest.mark.parametrize(
    "above",
    [
        table(["", "2024", "2023"], ["Oak", "1", "2"], ["Ash", "3", "4"]),
        table(["Oak", "1", "2"]) + "<p>&nbsp;</p>",
    ],
)
def test_a_table_of_one_row_stays_apart_from_an_unrelated_one(above):
    assert shown(above + table(["Staff", "50", "60"]))[1:] == [[["Staff", "50", "60"]]]


def test_an_icon_is_its_cells_value_and_a_picture_follows_the_table():
    html = table(
        ["<th>Pass", "<th>Price", "<th>Bicycle"],
        ["Day", "$4", '<img src="cross.png" alt="No">'],
        ["Week", "$9", '<img src="a.png" alt="a.png">'],
    )
    grid, picture = read_html(html).lines
    assert [row[2] for row in grid.table.data] == ["Bicycle", "No", ""]
    assert picture.image.src == "a.png"


def test_all_that_a_list_item_holds_has_its_level():
    rows = table(["Oak", "1", "2"], ["Ash", "3", "4"])
    html = f"<ol><li>Run <img src=a.png><pre><code>go</code></pre>{rows}</ol><p>End"
    assert [line.list_level for line in read_html(html).lines] == [1, 1, 1, 1, 0]


@pytest.mark.parametrize(
    "icon",
    [
        '<svg><title>Yes</title><path d="M0 0"/></svg>',
        '<i class="tick" title="Yes"></i>',
        '<span role="img" aria-label="Yes"></span>',
    ],
)
def test_a_drawn_icon_is_its_cells_value(icon):
    html = table(["<th>Pass", "<th>Price", "<th>Bicycle"], ["Day", "$4", ""], ["Week", "$9", icon])
    assert [row[2] for row in grid(html).data] == ["Bicycle", "", "Yes"]


def test_a_long_table_keeps_all_its_text():
    rows = [[f"({n})", "Pay <b>rent</b>"] for n in range(300)]
    assert shown(table(*rows)) == [f"({n}) Pay rent" for n in range(300)]
    rows = [[f"Row {n}", str(n), "1"] for n in range(300)]
    assert grid(table(*rows)).data == rows

"""Reading order, paragraphs and hints on a PDF page."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import build, lines_of, picture, prose, rectangle, rows, text, texts_of

from doc2dict.layout.hyphens import UNDECIDED
from doc2dict.layout.page import lay_out
from doc2dict.model.geometry import Page, Shape, Word
from doc2dict.model.runs import Style


def openings(*drawings):
    return [line.text.split()[0] for line in lines_of(build(drawings)) if line.text]


def hints(*drawings):
    return [(line.text.split()[0], line.hint) for line in lines_of(build(drawings)) if line.text]


def wide(first, y, count=4):
    return rows(72, y, prose(first, count, 105))


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("painting", ["by column", "by row", "shuffled"])
def test_columns_are_read_in_turn_however_they_were_painted(count, painting):
    names = ["Alpha", "Beta", "Gamma"][:count]
    columns = [
        rows(50 + n * 520 / count, 130, prose(name, 12, 108 // count))
        for n, name in enumerate(names)
    ]
    by_row = zip(*columns, strict=True)
    drawings = [row for group in (by_row if painting == "by row" else columns) for row in group]
    if painting == "shuffled":
        random.Random(1).shuffle(drawings)
    title = text(150, 100, "Title that spans all the columns below", 20, "B")
    lines = lines_of(build([*drawings, title]))
    assert [line.text for line in lines[1:]] == [
        " ".join(prose(name, 12, 108 // count)) for name in names
    ]
    assert [line.follows for line in lines] == ["", "", "column", "column"][: count + 1]


def test_a_spanning_heading_parts_two_sets_of_columns():
    assert openings(
        *rows(72, 100, prose("One", 5)),
        *rows(72, 230, prose("Three", 5)),
        *rows(320, 100, prose("Two", 5)),
        *rows(320, 230, prose("Four", 5)),
        text(200, 200, "Heading across the gutter", 16, "B"),
    ) == ["One", "Two", "Heading", "Three", "Four"]


def test_running_heads_and_footers_stay_out_of_the_columns():
    assert openings(
        text(72, 750, "Footer"),
        *rows(72, 100, prose("Left", 50)),
        *rows(320, 100, prose("Right", 50)),
        text(480, 50, "Head"),
    ) == ["Head", "Left", "Right", "Footer"]


def test_space_and_indents_part_paragraphs():
    third = prose("Third", 3, 100)
    indented = [text(90, 208, third[0]), *rows(72, 220, third[1:])]
    drawn = [*wide("First", 100), *wide("Second", 160), *indented]
    lines = lines_of(build(drawn))
    assert [(line.text.split()[0], line.rows) for line in lines] == [
        ("First", 4),
        ("Second", 4),
        ("Third", 3),
    ]
    assert (round(lines[1].gap), round(lines[2].gap), round(lines[2].indent)) == (12, 0, 18)


def test_double_spaced_text_is_one_paragraph():
    assert openings(*rows(72, 100, prose("Only", 8, 100), leading=2.3)) == ["Only"]


def test_a_heading_is_its_own_line_without_any_space():
    drawn = [*wide("First", 100), text(72, 148, "Methods", font="B"), *wide("Second", 160)]
    assert openings(*drawn) == ["First", "Methods", "Second"]


def test_a_heading_that_wraps_is_one_line():
    heading = rows(72, 100, ["Charts of the", "Northern Coast"], 16, "B")
    assert texts_of(build([*heading, *wide("Text", 150)]))[0] == "Charts of the Northern Coast"


def test_a_number_stays_with_its_title_across_a_tab():
    drawn = [text(72, 100, "Item 1.", font="B"), text(170, 100, "Business", font="B")]
    assert texts_of(build([*drawn, *wide("Text", 120)]))[0] == "Item 1. Business"


def test_a_run_in_heading_is_the_first_run_of_its_paragraph():
    body = prose("We", 3, 90)
    drawn = [text(72, 100, "Scope.", font="B"), text(104, 100, body[0]), *rows(72, 112, body[1:])]
    (line,) = lines_of(build(drawn))
    assert (line.runs[0].text, line.runs[0].style.bold) == ("Scope. ", True)


def test_a_larger_run_in_does_not_part_its_row_from_the_next():
    body = prose("We", 3, 90)
    lead = text(72, 100, "Scope:", 11, "B")
    assert openings(lead, text(108, 100, body[0]), *rows(72, 112, body[1:])) == ["Scope:"]


def test_centred_and_right_aligned_lines():
    paragraph = wide("Text", 130, 8)
    _, left, _, right = lines_of(build(paragraph))[0].box
    drawn = [
        text((left + right) / 2 - 16, 100, "Centred"),
        *paragraph,
        text(right - 28, 260, "Signed"),
    ]
    first, body, last = lines_of(build(drawn))
    assert (first.align, body.align, last.align) == ("center", "left", "right")


def test_list_items_hang_and_nest():
    lines = lines_of(
        build(
            [
                text(72, 100, "•"),
                *rows(86, 100, prose("One", 2, 100)),
                text(90, 124, "– Inner"),
                rectangle(73, 131, 3, 3),
                text(86, 136, "Two"),
            ]
        )
    )
    assert [(line.text[:5], line.list_level) for line in lines] == [
        ("• One", 1),
        ("– Inn", 2),
        ("• Two", 1),
    ]


def test_each_contents_entry_is_a_line():
    entries = [f"{title} {'.' * 120} {n}" for n, title in enumerate(["Coasts", "Rivers"], 3)]
    assert texts_of(build(rows(72, 100, entries))) == entries


def test_hyphens_follow_the_spelling_elsewhere():
    drawn = rows(
        72,
        100,
        [
            "A cartographer is seldom well-known, and yet this carto-",
            "grapher of the northern coast and its isles is a well-",
            "known one, who drew the whole of the long Franco-",
            "Spanish border, and every single one of the moun-",
        ],
    )
    assert texts_of(build(drawn)) == [
        "A cartographer is seldom well-known, and yet this cartographer of the northern coast and "
        "its isles is a well-known one, who drew the whole of the long Franco-Spanish border, and "
        "every single one of the moun-"
    ]


def test_a_drop_capital_opens_its_word():
    body = prose("ong", 4, 90)
    drawn = [text(72, 112, "L", 30), *rows(92, 100, body[:2]), *rows(72, 124, body[2:])]
    assert texts_of(build(drawn)) == ["L" + " ".join(body)]


def test_footnotes_come_after_both_columns_and_before_the_page_number():
    assert hints(
        *rows(72, 100, prose("Left", 45)),
        text(72, 667, "1", 5),
        text(76, 670, "Note on the left column.", 8),
        *rows(320, 100, prose("Right", 48)),
        text(300, 750, "7"),
    ) == [("Left", ""), ("Right", ""), ("1", "footnote"), ("7", "")]


def test_footnotes_may_fill_most_of_the_page():
    body = rows(72, 100, prose("Text", 4, 85), 12)
    note = [text(72, 297, "4", 7), *rows(108, 300, prose("Note", 30, 95))]
    assert hints(*body, *note) == [("Text", ""), ("4", "footnote")]


def test_a_margin_note_does_not_cut_its_paragraph():
    body = rows(72, 100, prose("First", 6, 70)) + rows(72, 190, prose("Second", 6, 70))
    note = rows(420, 124, ["Note in the", "outer margin."], 7)
    assert hints(*body[:3], *note, *body[3:]) == [("First", ""), ("Note", "aside"), ("Second", "")]


def test_headings_in_the_margin_lead_their_text():
    assert openings(
        text(72, 100, "Coasts", 12, "B"),
        text(72, 190, "Rivers", 12, "B"),
        *rows(180, 100, prose("First", 6, 75)),
        *rows(180, 190, prose("Second", 6, 75)),
    ) == ["Coasts", "First", "Rivers", "Second"]


def test_labels_in_a_chart_and_its_caption():
    bars = [rectangle(100 + 30 * n, 260 - 20 * n, 20, 20 + 20 * n, "0 0 1") for n in range(4)]
    labels = [text(102 + 30 * n, 255 - 20 * n, f"Q{n}", 7, "B") for n in range(4)]
    caption = text(72, 320, "Figure 2. Sales by quarter")
    found = hints(*wide("Before", 100), *bars, *labels, caption, *wide("After", 350))
    assert [hint for _, hint in found] == ["", *["figure"] * 4, "caption", ""]


def test_the_numbers_of_a_line_chart_are_labels_but_a_round_frame_has_none():
    chart = "100 512 m 100 612 l S 100 512 m 300 512 l S 100 520 m 200 600 l 300 540 l S\n"
    ticks = [text(85, 280 - 20 * n, str(10 * n), 8) for n in range(6)]
    assert {hint for _, hint in hints(*wide("Text", 100), chart, *ticks)[1:]} == {"figure"}
    frame = "80 500 m 300 500 l 310 500 310 620 300 620 c 80 620 l h S\n"
    notes = rows(90, 200, ["Bring:", "Boots", "A map"], leading=2)
    assert {hint for _, hint in hints(*wide("Text", 100), frame, *notes)} == {""}


def test_pictures_but_not_icons_or_backgrounds():
    drawn = [picture(0, 0, 612, 792), *wide("Before", 100), picture(72, 170, 200, 100)]
    lines = lines_of(build([*drawn, *wide("After", 300)]))
    assert [line.box for line in lines if line.image] == [(170, 72, 270, 272)]
    assert lines[1].image
    assert len(lines_of(build([picture(50, 90, 12, 12), *wide("Text", 100)]))) == 1


@pytest.mark.parametrize("matrix", ["0 1 -1 0 40 400", "3 3 -3 3 150 560", "6 0 0 6 150 600"])
def test_stamps_and_watermarks_are_lines_of_their_own(matrix):
    stamp = f"BT /H 10 Tf {matrix} Tm (DRAFT COPY) Tj ET\n"
    body = wide("Text", 100, 14)
    assert texts_of(build([*body[:5], stamp, *body[5:]])) == [
        " ".join(prose("Text", 14, 105)),
        "DRAFT COPY",
    ]


def test_line_numbers_are_furniture():
    numbers = rows(40, 100, [str(n) for n in range(1, 15)])
    assert hints(*numbers, *wide("Text", 100, 14)) == [("Text", ""), ("1", "furniture")]


def test_monospaced_lines_are_code_unless_all_are():
    code = text(72, 170, "print(maps)", font="M")
    assert hints(*wide("Text", 100), code)[-1] == ("print(maps)", "code")
    assert hints(code) == [("print(maps)", "")]


def test_a_table_stands_at_its_place():
    cells = [["Region", "2025", "2026"], ["North", "410", "450"], ["South", "120", "180"]]
    grid = [rectangle(72, 170 + 20 * n, 300, 0.5) for n in range(4)]
    grid += [rectangle(72 + 100 * n, 170, 0.5, 60) for n in range(4)]
    grid += [text(80 + 100 * c, 184 + 20 * r, cells[r][c]) for r in range(3) for c in range(3)]
    before, table, after = lines_of(build([*grid, *wide("Before", 100), *wide("After", 260)]))
    assert (before.text[:6], table.table.data, after.text[:5]) == ("Before", cells, "After")


PLACES = st.tuples(st.integers(0, 60), st.integers(1, 40), st.sampled_from([6.0, 10.0, 10.0, 30.0]))


@settings(max_examples=60)
@given(st.lists(PLACES, max_size=60), st.lists(PLACES, max_size=8), st.sampled_from([0, 90, 45]))
def test_every_word_comes_out_once_wherever_it_is(places, patches, angle):
    page = Page(1, 612, 792)
    for n, (x, y, size) in enumerate(places):
        box = 12 * y - 0.8 * size, 9 * x, 12 * y + 0.2 * size, 9 * x + 3 * size
        page.words.append(Word(f"<w{n}>", Style(size), *box, 12 * y, n, True))
        page.words[-1].angle = angle if n % 5 == 0 else 0
    for x, y, size in patches:
        page.shapes.append(Shape("curve", 12 * y, 9 * x, 12 * y + 3 * size, 9 * x + 3 * size, 0))
    found = Counter()
    for line in lay_out(page):
        assert line.text == "".join(run.text for run in line.runs) == " ".join(line.text.split())
        assert UNDECIDED not in line.text
        cells = {cell for row in line.table.data for cell in row} if line.table else [line.text]
        found.update(word.text for word in page.words for cell in cells if word.text in cell)
    assert found == Counter(word.text for word in page.words)


def across(left, right, x, font="R"):
    """Draw two stacks of rows, row by row."""
    pairs = zip(rows(72, 100, left, font=font), rows(x, 100, right, font=font), strict=True)
    return [drawing for pair in pairs for drawing in pair]


def test_code_is_read_across_to_its_comments():
    code = [f"plot {name}(x) with lines" for name in ("sin", "cos", "tan", "exp")]
    comments = [f"# draws the {nth} curve" for nth in ("first", "second", "third", "last")]
    (read,) = texts_of(build(across(code, comments, 260, "M")))
    assert read.splitlines() == [f"{a:31}{b}" for a, b in zip(code, comments, strict=True)]


def test_entries_are_read_across_to_their_descriptions():
    names = [f"{name} Surveyor of the County" for name in ("Chief", "Deputy", "Second", "Junior")]
    terms = [f"Appointed in the spring of {year}" for year in range(2001, 2005)]
    data = build(across(names, terms, 260))
    cells = [
        cell
        for line in lines_of(data)
        for row in (line.table.data if line.table else [[line.text]])
        for cell in row
    ]
    assert " ".join(cells) == " ".join(f"{a} {b}" for a, b in zip(names, terms, strict=True))


def test_rows_of_authors_side_by_side_stay_apart():
    first = ["Mapping Laboratory", "Northern University", "Harbour Town", "maps@north.example"]
    second = ["Surveying Institute", "Southern University", "Valley Town", "land@south.example"]
    drawn = [
        text(middle - 3 * len(row), 100 + 12 * n, row, font="M")
        for middle, block in ((200, first), (400, second))
        for n, row in enumerate(block)
    ]
    assert texts_of(build(drawn + wide("Then", 200)))[:8] == first + second


def test_hyphen_after_a_linking_word_stays():
    printed = [
        "The cartographer of the northern coast is a carto-",
        "grapher who keeps a record of the crews' day-to-",
        "day work.",
    ]
    assert texts_of(build(rows(72, 100, printed)))[0].endswith("day-to-day work.")


def test_amount_that_opens_a_row_is_no_item():
    printed = [
        "(a) The vein was drilled along all of its length in the course of two long summers, "
        "and was found to run on for",
        "11.15 metres below the old workings on the northern ridge.",
    ]
    assert texts_of(build(rows(72, 100, printed))) == [" ".join(printed)]


def test_a_contents_entry_of_one_word_is_a_line_of_its_own():
    names = ["Dilution", "Business", "Management", "Experts"]
    entries = [f"{name}{'.' * 130}{page}" for page, name in enumerate(names, 3)]
    assert [line.text for line in lines_of(build(rows(72, 100, entries)))] == entries

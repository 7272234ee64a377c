"""Invoices, forms and brochures: what is read with what."""

import pytest
from pdfs import HEIGHT, build, lines_of, picture, prose, rectangle, rows, text, texts_of

import doc2dict


def square(x, y):
    return f"{x} {HEIGHT - y} 10 10 re S\n"


def cross(x, y):
    y = HEIGHT - y
    return f"{x} {y} m {x + 10} {y + 10} l S {x} {y + 10} m {x + 10} {y} l S\n"


def disc(x, y, radius, paint="f"):
    y, k = HEIGHT - y, 0.55 * radius
    left, right, low, high = x - radius, x + radius, y - radius, y + radius
    return (
        f"{right} {y} m {right} {y + k} {x + k} {high} {x} {high} c "
        f"{x - k} {high} {left} {y + k} {left} {y} c {left} {y - k} {x - k} {low} {x} {low} c "
        f"{x + k} {low} {right} {y - k} {right} {y} c {paint}\n"
    )


ANSWERS = [text(72, 100, "Insured?"), text(134, 100, "Yes"), text(174, 100, "No")]
CONTACT = ["+44 117 555 0100", "mara@post.example", "Bristol, England"]


@pytest.mark.parametrize(
    "boxes",
    [
        [square(120, 101), square(160, 101), cross(120, 101)],
        [square(120, 101), square(160, 101), text(121, 100, "X")],
        [square(120, 101), rectangle(122, 93, 6, 6), square(160, 101)],
        [disc(125, 96, 5, "S"), disc(125, 96, 2.5), disc(165, 96, 5, "S")],
    ],
)
def test_a_drawn_tick_is_read(boxes):
    assert texts_of(build(ANSWERS + boxes)) == ["Insured? ☒ Yes ☐ No"]


def test_the_keys_of_a_chart_are_no_tick_boxes():
    keys = [rectangle(120, 91, 10, 10, "1 0 0"), square(120, 101)]
    assert "☐" not in "".join(texts_of(build(ANSWERS + keys)))


@pytest.mark.parametrize("colon", [":", ""])
def test_a_label_is_followed_by_its_value_though_drawn_apart(colon):
    labels = [f"{label}{colon}" for label in ("Date of issue", "Payable by")]
    values = ["March 2, 2026", "March 16, 2026"]
    drawn = (
        rows(72, 200, ["Ines Varga", "Mill Lane"]) + rows(340, 200, labels) + rows(450, 200, values)
    )
    read = " ".join(
        " ".join(cell for row in line.table.data for cell in row) if line.table else line.text
        for line in lines_of(build(drawn))
    )
    assert all(f"{label} {value}" in read for label, value in zip(labels, values, strict=True))


def test_narrow_text_beside_a_picture_is_one_paragraph():
    narrow = prose("Beside", 8, 26)
    drawn = rows(72, 100, prose("Above", 3, 110)) + rows(72, 160, narrow)
    assert " ".join(narrow) in texts_of(build([*drawn, picture(200, 150, 300, 110)]))


def test_the_labels_of_a_chart_stay_apart():
    slices = [disc(150 + n, 200, 60 - n) for n in range(4)]
    labels = {"45%": (150, 170), "On foot": (216, 170), "By bus": (216, 181), "12%": (120, 220)}
    drawn = [text(x, y, label, 8, state="0.5 g") for label, (x, y) in labels.items()]
    found = lines_of(build([*slices, *drawn, *rows(72, 400, prose("The", 4))]))
    assert [line.text for line in found if line.hint == "figure"] == list(labels)


def test_lists_with_drawn_bullets_under_banners_do_not_interleave():
    drawn, expected = [], []
    for x, y, name in (72, 220, "Knots"), (220, 226, "Charts"):
        items = [f"{name} for week {n}" for n in ("one", "two", "three")]
        drawn += [rectangle(x, 180, 130, 20, "1 0.5 0.5"), text(x + 5, 194, name, font="B")]
        drawn += rows(x + 10, y, items) + [disc(x + 3, y - 3 + 12 * n, 1.5) for n in range(3)]
        expected += [name, *[f"• {item}" for item in items]]
    assert texts_of(build(drawn)) == expected


def test_numbered_steps_nest_and_keep_their_further_paragraphs():
    printed = [
        (72, "1. Close the gate."),
        (82, "Check the latch twice."),
        (92, "• Left side"),
        (72, "2. Lift the ramp."),
        (72, "Then the boat may leave."),
    ]
    drawn = [text(x, 100 + 20 * n, row) for n, (x, row) in enumerate(printed)]
    assert [line.list_level for line in lines_of(build(drawn))] == [1, 1, 2, 1, 0]


def test_numbered_titles_over_their_text_are_no_list():
    printed = ["1. Scope", "This covers the pier.", "2. Fees", "They are due in May."]
    assert not any(line.list_level for line in lines_of(build(rows(72, 100, printed, leading=2))))


def test_a_listing_keeps_its_indents_and_blank_rows():
    code = ["for boat in fleet:", "    boat.depart(pier=2)", "", "log(fleet)"]
    found = lines_of(build(rows(72, 100, prose("The", 4, 110)) + rows(72, 170, code, font="M")))
    assert (found[1].hint, found[1].text) == ("code", "\n".join(code))


def test_small_print_under_a_picture_is_its_caption():
    drawn = [picture(72, 100, 200, 100), text(72, 212, "The pier at dawn", 8)]
    found = lines_of(build(drawn + rows(72, 260, prose("The", 4, 110))))
    assert [line.hint for line in found] == ["", "caption", ""]


def test_a_spaced_leader_is_one_mark():
    assert texts_of(build(text(72, 100, "Fees . . . . . . 7"))) == ["Fees ...... 7"]


def test_a_box_with_round_corners_is_not_its_own_tick():
    def rounded(x):
        y = HEIGHT - 101
        return (
            f"{x + 1} {y} m {x + 9} {y} l {x + 10} {y} {x + 10} {y + 1} v {x + 10} {y + 9} l "
            f"{x + 10} {y + 10} {x + 9} {y + 10} v {x + 1} {y + 10} l {x} {y + 10} {x} {y + 9} v "
            f"{x} {y + 1} l {x} {y} {x + 1} {y} v S\n"
        )

    boxes = [rounded(120), rectangle(122, 93, 6, 6), rounded(160)]
    assert texts_of(build(ANSWERS + boxes)) == ["Insured? ☒ Yes ☐ No"]


def test_the_rows_of_addresses_side_by_side_stay_apart():
    one = ["Northgate Couriers", "Unit 7, Mill Lane", "Leeds LS2 7EY"]
    other = ["Northgate Depot", "220 Canal Road", "Bradford BD1 4SJ"]
    page = [*rows(72, 100, one), *rows(300, 100, other), *rows(72, 200, prose("We", 4, 110))]
    assert texts_of(build(page))[:6] == one + other


def test_a_caption_that_wraps_at_its_pictures_width_is_one_line():
    caption = ["Figure 1. The frame as it leaves the", "Bristol Works in spring."]
    page = [*rows(72, 80, prose("We", 4, 110)), picture(72, 140, 150, 80), *rows(72, 234, caption)]
    assert texts_of(build(page))[-1] == " ".join(caption)


def test_a_short_numbered_item_may_hold_a_list():
    items = [(72, "1. Check the tyres"), (92, "• front"), (92, "• rear"), (72, "2. Oil the chain")]
    page = [text(x, 100 + 12 * n, item) for n, (x, item) in enumerate(items)]
    page += rows(72, 200, prose("We", 4, 110))
    assert [line.list_level for line in lines_of(build(page))] == [1, 2, 2, 1, 0]


def test_slanted_labels_are_read_where_they_stand():
    labels = [
        f"BT /R 9 Tf .87 .5 -.5 .87 {x} {HEIGHT - 200} Tm ({month}) Tj ET\n"
        for x, month in ((150, "March"), (200, "April"))
    ]
    page = [*rows(72, 80, prose("We", 4, 110)), *labels, *rows(72, 260, prose("They", 4, 110))]
    assert texts_of(build(page))[1:3] == ["March", "April"]


def test_a_letterhead_and_the_particulars_beside_it_do_not_interleave():
    left = ["Brightwater", "PO Box 410", "Exeter EX1 1AA"]
    right = ["Account number: 5512 8841", "Bill date: 2 May 2026", "Page 1 of 1"]
    page = [text(30, 46, left[0], 20), *rows(30, 60, left[1:]), *rows(450, 37, right)]
    found = " ".join(texts_of(build(page + rows(30, 110, prose("We", 4, 120)))))
    assert found.startswith(" ".join(left + right))


def test_a_stack_of_short_entries_is_not_wrapped_text():
    skills = ["Project planning", "Welding", "Stock control", "Team leadership"]
    page = [*rows(40, 200, skills), *rows(200, 200, prose("We", 9, 80))]
    assert doc2dict.parse(build(page)).text.split("\n\n")[:4] == skills


def test_a_listing_that_a_page_cuts_keeps_its_indents():
    first = [*rows(72, 600, prose("We", 4, 110)), text(72, 680, "def check(bike):", font="M")]
    first.append(text(96, 692, "if bike.flat:", font="M"))
    second = [text(120, 80, "return False", font="M"), text(96, 92, "return True", font="M")]
    second += rows(72, 130, prose("They", 4, 110))
    assert texts_of(build(first, second))[2] == "        return False\n    return True"


def test_ruled_off_notes_in_the_bottom_margin_are_no_footer():
    notes = rows(72, 730, ["1 By the index of March.", "2 Open on weekdays only."], 8)
    page = [*rows(72, 100, prose("We", 6, 110)), rectangle(72, 718, 120, 0.5), *notes]
    page.append(text(72, 200, "A last line, in bold", font="B"))
    assert {line.hint for line in lines_of(build(page))[2:]} == {"footnote"}


def markdown(*pages):
    return doc2dict.parse(build(*pages)).to_markdown()


def test_a_listing_that_a_page_cuts_is_one_block():
    first = rows(72, 600, prose("We", 4, 110)) + rows(72, 680, ["tar -x \\", "-f a-"], font="M")
    second = rows(72, 80, ["- b", "ls"], font="M") + rows(72, 130, prose("They", 4, 110))
    assert "```\ntar -x \\\n-f a-\n- b\nls\n```" in markdown(first, second)


def test_a_typewritten_page_among_others_is_no_code():
    receipt = [text(120, 100, "CORNER MARKET", font="M"), text(90, 160, "Come again", font="M")]
    assert "`" not in markdown(rows(72, 100, prose("We", 6, 110)), receipt)


def counted(numbers, font="R"):
    drawn = rows(72, 100, prose("We", 4, 110))
    for n, (number, item) in enumerate(zip(numbers, ["Oars", "Spare rope", "Flares"], strict=True)):
        drawn += [
            text(72, 170 + 14 * n, number, font=font),
            text(90, 170 + 14 * n, item, font=font),
        ]
    return drawn


def test_bare_figures_number_a_list_if_they_count_from_one():
    assert "- 1 Oars\n- 2 Spare rope\n- 3 Flares" in markdown(counted("123"))
    for drawn in counted("142"), counted("123", "B"):
        assert not any(line.list_level for line in lines_of(build(drawn)))


def test_a_row_of_tick_boxes_is_no_list_item():
    choices = [text(86, 100, "Theft"), text(134, 100, "Fire"), square(72, 101), square(120, 101)]
    assert markdown(choices).strip() == "☐ Theft ☐ Fire"


def test_a_mail_address_in_colour_does_not_finish_the_line_above():
    panel = [text(72, 100 + 12 * n, row, state="0 0 0.6 rg") for n, row in enumerate(CONTACT)]
    assert "0100\n" in markdown(panel + rows(72, 200, prose("We", 6, 110)))


def test_words_stay_apart_where_kerning_or_a_hook_narrows_their_space():
    kerned = "BT /R 10 Tf 72 700 Td [(TOTAL) -136 (AMOUNT)] TJ ET\n"
    hooked = text(72, 200, "Bank of") + text(105.35, 200, "Avalon")
    assert texts_of(build([kerned, hooked])) == ["TOTAL AMOUNT", "Bank of Avalon"]


def test_the_rest_of_an_item_after_a_gap_for_an_icon_is_no_further_paragraph():
    first = "You can place the device close to the phone, open the application that came with it"
    drawn = rows(72, 100, prose("We", 4, 110))
    drawn += [text(72, 170, "1"), text(90, 170, "Turn it on."), text(72, 184, "2")]
    drawn += [text(90, 184, first + " on your own small mobile"), text(90, 208, "phone, and wait.")]
    assert lines_of(build(drawn))[-1].text == "phone, and wait."
    assert "mobile phone, and wait." in markdown(drawn)


def test_the_blocks_of_a_bill_are_no_two_columns_of_prose():
    drawn = []
    for n, name in enumerate(["Account", "Balance", "Charges"]):
        top = 100 + 80 * n
        drawn += rows(72, top, [f"{name} for the water used", "during the last quarter."])
        drawn += rows(
            340, top + 5, [f"Notice {n} about your next bill", "Please read it with care"]
        )
    read = " ".join(texts_of(build(drawn + rows(72, 350, prose("Terms", 6)))))
    assert read.index("Notice 0") < read.index("Balance")


def test_a_box_that_opens_a_row_is_read_after_the_row_above():
    drawn = [text(72, 100, "Name: Tom Adeyemi"), text(260, 100, "Phone: 01884 555 010")]
    for n, choice in enumerate(["I am moving house", "I want paper bills"]):
        drawn += [square(72, 119 + 14 * n), text(88, 118 + 14 * n, choice)]
    read = " ".join(texts_of(build(drawn)))
    assert read.index("Phone") < read.index("moving")

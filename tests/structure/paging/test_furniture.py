"""A line is furniture because it repeats as furniture does, and not for its shape."""

import pdfs
import pytest
from outlines import BREAK, PROSE, P, centred, furniture, grid, outline, parse, plain, texts

import doc2dict

NAMES = ["Ash", "Birch", "Cedar", "Dogwood", "Elm"]


def body(n):
    return f"<p>{'Again. ' * n}{PROSE}{PROSE}</p>"


@pytest.mark.parametrize(
    "label", ["Invoice No. {}", "Invoice #{}", "Tax invoice INV-{}", "Order: {}"]
)
@pytest.mark.parametrize("rents", [[950] * 5, [950, 950, 950, 1200, 875]])
def test_each_invoice_keeps_its_number_and_total(label, rents):
    lines = [
        [label.format(1041 + n), f"Rent for {name}.", f"Total due: ${rent}.00"]
        for n, (name, rent) in enumerate(zip(NAMES, rents, strict=True))
    ]
    document = parse(
        BREAK.join(plain(a, b) + body(n) + plain(c) for n, (a, b, c) in enumerate(lines))
    )
    assert furniture(document) == []


def test_a_field_whose_number_changes_freely_is_content():
    counts = [3, 3, 3, 17, 4, 12, 9]
    html = BREAK.join(body(n) + plain(f"Crates packed {count}") for n, count in enumerate(counts))
    assert furniture(parse(html)) == []


def test_the_tables_of_repeated_forms_are_content():
    slip = grid("Item|Hours|Amount", "Basic pay|160|2,400", "Net pay|160|1,900")
    document = parse(BREAK.join(plain(f"Payslip for {name}") + slip for name in NAMES))
    assert len(document.tables) == 5


def test_a_word_that_stands_anywhere_is_not_a_running_head_where_it_opens_a_page():
    middle = "".join(map(body, range(5)))
    page = f"<p><b>Caution</b></p>{middle}<p><b>Caution</b></p>{middle}{{}}"
    assert furniture(parse(BREAK.join(page.format(body(n + 7)) for n in range(4)))) == []


def test_the_same_footnote_under_several_tables_is_content():
    html = BREAK.join(body(n) + plain("(1) Figures are rounded.") for n in range(4))
    assert furniture(parse(html)) == []


def notes(head):
    return BREAK.join([*map(body, range(4)), *(head + body(n) for n in range(5, 17))])


def test_the_first_printing_of_a_running_title_is_a_heading():
    assert list(outline(notes(centred("NOTES TO THE ACCOUNTS")))) == ["NOTES TO THE ACCOUNTS"]


def test_a_running_line_of_units_is_kept_once_and_over_each_table():
    units = "(Amounts in tables are in millions)"
    table = grid("|2024|2023", "Sales|8,410|7,955", "Costs|3,000|2,900", "Net|5,410|5,055")
    document = parse(notes(plain(units)) + BREAK + plain(units) + table + P)
    assert texts(document).count(units) == 1
    assert document.tables[0].preamble == units
    assert {node["rule"] for node in document.furniture} == {"running_units"}


@pytest.mark.parametrize(
    ("feet", "expected"),
    [
        (["1", "2", "3"], [None] * 3),
        (["ii", "- 1 -", "- 2 -"], ["ii", "1", "2"]),
        (["F-1", "F-2", "F-3"], ["F-1", "F-2", "F-3"]),
        ([f"Mills | 2024 Report | {n}" for n in (7, 8, 9)], ["7", "8", "9"]),
        ([f"Page {n} of 12" for n in (4, 5, 6)], ["4", "5", "6"]),
    ],
)
def test_a_node_has_the_number_that_its_page_shows(feet, expected):
    document = parse(BREAK.join(body(n) + plain(foot) for n, foot in enumerate(feet)))
    assert [
        node.get("printed_page") for node in document.to_dict()["document"].values()
    ] == expected


@pytest.mark.parametrize(
    ("head", "tail", "word"), [("third", "party", "third-party"), ("trans", "port", "transport")]
)
def test_a_hyphen_at_a_page_break_is_judged_like_any_other(head, tail, word):
    start = f"The mill sells most of its flour to the bakers of the valley through a {head}-"
    data = pdfs.build(pdfs.text(72, 700, start), pdfs.text(72, 90, f"{tail} firm in the town."))
    assert f" {word} firm" in doc2dict.parse(data).text


def test_a_picture_at_the_edge_where_another_page_has_its_number():
    first = pdfs.text(72, 90, "12", size=0.4) + pdfs.text(72, 300, PROSE[:80])
    second = pdfs.picture(72, 80, 90, 40) + pdfs.text(72, 300, PROSE[80:])
    assert PROSE[80:].strip() in doc2dict.parse(pdfs.build(first, second)).text


@pytest.mark.parametrize("middle", ["Results ({}/3)", "Step {} of the plan", "Results"])
@pytest.mark.parametrize("size", [22, 30])
def test_slides_keep_their_titles(middle, size):
    titles = ["Agenda", *(middle.format(n) for n in (1, 2, 3)), "Plans", "Questions"]
    slides = [
        [pdfs.text(72, 80, title, size, "B"), *pdfs.rows(72, 140, pdfs.prose(name, 3), 18)]
        for title, name in zip(titles, [*NAMES, "Fir"], strict=True)
    ]
    document = doc2dict.parse(pdfs.build(*slides))
    assert [section.title for section in document.find_all()] == list(dict.fromkeys(titles))


def test_small_print_that_names_each_page_s_items_is_furniture():
    heads = ["Item 1", "Item 1, 1A", "Item 2", "Items 3 and 4", "Item 6"]
    pages = [f'<p style="font-size:8pt">{x}</p><p>{x[::-1]} {PROSE}</p>' for x in heads]
    assert furniture(parse(BREAK.join(pages))) == heads

"""PowerPoint files, and the charts that Word has too."""

import random

import pytest
from decks import SPACES, cached, chart, deck_parts, frame, para, shape, slide, talk_parts, title
from outlines import furniture, nest
from packages import link, paragraph, word_parts, zipped

import doc2dict


def parse(*slides, **parts):
    return doc2dict.parse(zipped(deck_parts(*slides, **parts)))


def texts(*slides, **parts):
    return [block.text for block in parse(*slides, **parts).tree.blocks]


def test_a_slide_is_a_page_and_a_hidden_one_is_left_out_with_a_warning():
    document = parse(shape("Oats") + title("Crops"), slide(title("Pay"), 'show="0"'), title("End"))
    found = [(block.kind, block.text, block.page) for block in document.tree.blocks]
    assert found == [("heading", "Crops", 1), ("text", "Oats", 1), ("heading", "End", 3)]
    assert [(own.code, own.page) for own in document.warnings] == [("hidden_slide", 2)]
    assert document.metadata["format"] == "pptx"


def test_a_slide_without_a_title_still_opens_a_section():
    large = shape(para("Barns", look='sz="3200"'), (0, 300, 900, 50))
    document = parse(shape("Of oak", (0, 400, 900, 50)) + large, shape("12"))
    assert nest(document.to_dict()["document"], "title") == {"Barns": {}, "Slide 2": {}}


@pytest.mark.parametrize("seed", range(10))
def test_columns_are_read_one_by_one_in_whatever_order_they_were_drawn(seed):
    chance = random.Random(seed)
    columns = chance.randint(2, 3)
    boxes = [(0, 100, 950, 40)]
    boxes += [(330 * at, 200 + 100 * row, 280, 95) for at in range(columns) for row in range(2)]
    boxes += [(0, 500, 950, 40)]
    shapes = [
        shape(f"box {at}", (left + chance.randrange(5), top + chance.randrange(9), *size))
        for at, (left, top, *size) in enumerate(boxes)
    ]
    chance.shuffle(shapes)
    assert texts(title("T") + "".join(shapes))[1:] == [f"box {at}" for at in range(len(boxes))]


def test_a_placeholder_takes_its_place_and_bullets_from_the_layout():
    plain = "<a:lstStyle><a:lvl1pPr><a:buNone/></a:lvl1pPr></a:lstStyle>"
    layout = shape("Prompt", (500, 200, 400, 300), 'idx="1"')
    layout += shape(plain, (0, 200, 400, 300), 'idx="2"')
    shapes = title("T") + shape("right", holder='idx="1"') + shape("left", holder='idx="2"')
    assert texts(shapes, slideLayout=slide(layout)) == ["T", "left", "• right"]


def test_numbers_count_on_within_their_level():
    item = '<a:pPr lvl="{}"><a:buAutoNum type="{}"/></a:pPr>'.format
    kinds = ["arabicPeriod", "alphaLcParenBoth"]
    body = "".join(para("x", item(level, kinds[level])) for level in (0, 1, 1, 0, 1))
    assert texts(title("T") + shape(body))[1:] == ["1. x", "(a) x", "(b) x", "2. x", "(a) x"]


def test_a_raised_digit_is_no_part_of_a_number():
    power = para("10").replace("</a:p>", para("6", look='baseline="30000"')[5:])
    assert parse(title("T") + shape(power)).text == "T\n\n10⁶\n"


def test_what_the_audience_does_not_see_is_marked_or_left_out():
    shapes = title("T") + shape("Secret", about='hidden="1"') + shape("Spare", (1100, 0, 90, 90))
    shapes += shape("Acme", holder='type="ftr"') + shape("7", holder='type="sldNum"')
    notes = shape("Speak up.", holder='type="body"') + shape("7", holder='type="sldNum"')
    document = parse(shapes, notesSlide=slide(notes))
    assert (document.text, furniture(document)) == ("T\n\nNotes: Speak up.\n", ["Spare", "Acme"])


def test_a_table_keeps_its_merged_cells_and_smartart_its_words():
    def row(*cells):
        own = (f"<a:tc {how}><a:txBody>{para(text)}</a:txBody></a:tc>" for text, how in cells)
        return f"<a:tr>{''.join(own)}</a:tr>"

    rows = row(("Acres", 'gridSpan="2"'), ("old", 'hMerge="1"')) + row(("Oats", ""), ("4", ""))
    shapes = title("T") + frame(f"<a:tbl>{rows}</a:tbl>") + frame('<dgm:relIds r:dm="art"/>')
    document = parse(shapes, art=f"<dgm:dataModel {SPACES}>{para('Reap')}</dgm:dataModel>")
    assert document.tables[0].data == [["Acres", "Acres"], ["Oats", "4"]]
    assert document.text.endswith("Reap\n")


@pytest.mark.parametrize("seed", range(6))
def test_a_chart_is_a_table_of_its_data_in_slides_and_in_word(seed):
    chance = random.Random(seed)
    crops = ["Oats", "Rye", "Flax", "Hemp"][: chance.randint(2, 4)]
    columns = [
        [chance.randrange(-99, 9999) / 4 for _ in crops] for _ in range(chance.randint(1, 3))
    ]
    columns[0][0] = ""
    columns.append([1] * len(crops))
    series = [
        cached("tx", [f"Farm {at}"]) + cached("cat", crops) + cached("val", own, "General")
        for at, own in enumerate(columns)
    ]
    expected = [["", *[f"Farm {at}" for at in range(len(columns))]]]
    expected += [
        [str(own).removesuffix(".0") for own in row] for row in zip(crops, *columns, strict=True)
    ]
    drawn, part = '<c:chart r:id="chart"/>', chart(*series)
    body = paragraph(f"<w:r><w:drawing><x {SPACES}>{drawn}</x></w:drawing></w:r>")
    word = word_parts(body, link("chart", "chart", "chart.xml")) | {"word/chart.xml": part}
    for document in (parse(title("T") + frame(drawn), chart=part), doc2dict.parse(zipped(word))):
        (table,) = document.tables
        assert (table.title, table.data) == ("Crops", expected)
        assert document.to_markdown().count("Crops") == 1


def test_a_chart_shows_dates_and_percentages():
    table = next(own for own in doc2dict.parse(zipped(talk_parts())).tables if own.title == "Crops")
    assert table.data == [["2023-03-15", "50%"], ["2023-03-16", "200%"]]


def test_a_broken_or_endless_deck_gets_a_clear_error(monkeypatch):
    parts = talk_parts()
    with pytest.raises(doc2dict.DamagedFileError, match="truncated"):
        doc2dict.parse(zipped(parts)[:-200])
    with pytest.raises(doc2dict.DamagedFileError, match="lacks slide 1"):
        doc2dict.parse(zipped({name: xml for name, xml in parts.items() if name != "ppt/s0.xml"}))
    with pytest.raises(doc2dict.LimitError, match="nested"):
        parse("<p:grpSp><p:nvGrpSpPr/>" * 5000 + "</p:grpSp>" * 5000)
    monkeypatch.setattr("doc2dict.readers.archive.MAX_DOCUMENT_BYTES", 100_000)
    one = '<p:sldId r:id="s0"/>'
    with pytest.raises(doc2dict.LimitError, match="expands"):
        doc2dict.parse(
            zipped(parts | {"ppt/deck.xml": parts["ppt/deck.xml"].replace(one, one * 99)})
        )


@pytest.mark.parametrize("figures", [("4.6", "1,200"), ("92%", "3.5"), ("12", "7")])
def test_large_figures_in_boxes_of_their_own_stay_apart(figures):
    boxes = [shape(para(text, look='sz="5400" b="1"')) for text in figures]
    found = texts(slide(title("Farm") + "".join(boxes) + shape("A good year.")))
    assert set(figures) <= set(found)

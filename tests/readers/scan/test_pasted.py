"""Pictures on a typed page."""

import random

import pdfs
import pytest
from scanned import as_drawing, photograph, saved

import doc2dict

ABOVE = pdfs.rows(72, 100, pdfs.prose("Before", 4, 90))
BELOW = pdfs.rows(72, 520, pdfs.prose("After", 4, 90))
NOTE = [
    "The lower gate leaks 35 litres a minute, and",
    "its seal must be replaced before the frost",
]
NOTE.append("comes, or the lock will close until May.")


def pasted(drawings, dpi=150, strips=1, size=(300, 110)):
    """Return drawings that show a picture of the top left of a page, 200 points down."""
    width, height = size
    picture = photograph(*drawings, dpi=dpi, height=height)
    placed = []
    for at in range(strips):
        top, bottom = (picture.height * edge // strips for edge in (at, at + 1))
        part = picture.crop((0, top, width * dpi // 72, bottom))
        place = f"{width} 0 0 {part.height * 72 / dpi} 72 {592 - bottom * 72 / dpi} cm"
        entries = f"/W {part.width} /H {part.height} /CS /G /BPC 8 /F [/AHx /DCT]"
        placed.append(f"q {place} BI {entries} ID {saved('JPEG', part).hex()}> EI Q\n")
    return placed


def codes(document):
    return [warning.code for warning in document.warnings]


@pytest.mark.parametrize("seed", range(4))
def test_a_picture_of_text_is_read_at_its_place(seed):
    dice = random.Random(seed)
    note = pdfs.rows(10, 25, NOTE, dice.choice([11, 13]), dice.choice("RH"))
    drawings = pasted(note, dice.choice([150, 200, 300]), strips=1 + seed, size=(300, 75))
    document = doc2dict.parse(pdfs.build(ABOVE + drawings + BELOW), detail=True)
    before, read, after = (block for block in document.tree.blocks if block.text)
    assert (before.text[:6], read.text, after.text[:5]) == ("Before", " ".join(NOTE), "After")
    assert read.confidence < 1 == before.confidence
    assert codes(document) == ["ocr_page"]


def test_a_picture_of_a_table_is_a_table():
    cells = [["Crop", "Acres", "Yield"], ["Wheat", "1,250", "48.5"], ["Barley", "730", "22.4"]]
    cells.append(["Oats", "460", "39.6"])
    drawn = [
        pdfs.text(10 + 100 * column, 22 + 22 * row, text, 12)
        for row, own in enumerate(cells)
        for column, text in enumerate(own)
    ]
    (table,) = doc2dict.parse(pdfs.build(ABOVE + pasted(drawn, size=(260, 100)) + BELOW)).tables
    assert table.to_csv().replace('"', "").split() == [",".join(row) for row in cells]


def test_without_ocr_it_is_named_unless_it_is_a_figure():
    drawn = ABOVE + pasted(pdfs.rows(10, 25, NOTE, 12)) + BELOW
    assert codes(doc2dict.parse(pdfs.build(drawn), ocr="never")) == ["unread_picture"]
    drawn.append(pdfs.text(72, 325, "Figure 2: The keeper's note"))
    assert codes(doc2dict.parse(pdfs.build(drawn), ocr="never")) == []


def test_a_chart_stays_a_picture():
    chart = [pdfs.text(10, 20 + 18 * n, f"Boats that came in year {2020 + n}") for n in range(5)]
    chart += [pdfs.rectangle(150, 12 + 18 * n, 140 - 20 * n, 9) for n in range(5)]
    document = doc2dict.parse(pdfs.build(ABOVE + pasted(chart) + BELOW))
    assert ("Boats" in document.text, codes(document)) == (False, [])


def test_a_scanned_first_page_is_read_under_its_typed_title():
    title, printed = "Report of the Harbour Board for the Year", pdfs.prose("Then", 22, 80)
    scan = as_drawing(photograph(*pdfs.rows(72, 150, printed, 12, leading=1.6), height=600))
    text = doc2dict.parse(pdfs.build([scan, pdfs.text(72, 100, title, 20)], ABOVE)).text
    assert text.count(title) == 1
    assert " ".join(printed[:3]) in text

"""Scans, read by the real Tesseract."""

import io
import json
import random
import struct
import zlib

import pdfs
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps, TiffImagePlugin
from reportlab.pdfbase.pdfmetrics import stringWidth
from scanned import as_drawing, photograph, saved, skewed

import doc2dict
from doc2dict.readers.scan import tesseract
from doc2dict.readers.scan.files import PictureFile

ROWS = pdfs.prose("Then", 4, 70)
PARAGRAPH = " ".join(ROWS)
LETTER = [pdfs.text(72, 80, "Field Notes", 16, "B"), *pdfs.rows(72, 110, ROWS, 12)]
TABLE = [
    ["Crop", "Acres", "Yield"],
    ["Wheat", "1,250", "48.5"],
    ["Barley", "730", "(12.4)"],
    ["Oats", "4", "39.6"],
]


def texts(document):
    return [block.text for block in document.tree.blocks if block.text]


def codes(document):
    return [(warning.code, warning.page) for warning in document.warnings]


def table_drawing(is_ruled):
    cells = [
        pdfs.text(80 + 120 * column, 116 + 24 * row, text, 12, "R" if row else "B")
        for row, own in enumerate(TABLE)
        for column, text in enumerate(own)
    ]
    rules = [pdfs.rectangle(72, 100 + 24 * row, 360, 0.8) for row in range(5)]
    rules += [pdfs.rectangle(72 + 120 * column, 100, 0.8, 96) for column in range(4)]
    return cells + rules * is_ruled


@pytest.fixture(scope="module")
def letter():
    return photograph(*LETTER, height=220)


def test_a_picture_gives_a_tree_and_says_how_it_was_read(letter):
    document = doc2dict.parse(saved("PNG", letter), detail=True)
    assert document.find("Field Notes").text == f"Field Notes\n\n{PARAGRAPH}\n"
    assert document.metadata["format"] == "image"
    assert codes(document) == [("ocr_page", 1)]
    assert all(0.5 < block.confidence < 1 for block in document.tree.blocks if block.text)
    assert '"confidence"' in document.to_json()


@pytest.mark.parametrize("degrees", [4, 88, 180])
def test_a_page_is_turned_and_straightened(letter, degrees):
    document = doc2dict.parse(saved("JPEG", skewed(letter, degrees)))
    assert texts(document) == ["Field Notes", PARAGRAPH]


def test_a_box_is_where_the_picture_shows_its_text(letter):
    title = doc2dict.parse(saved("PNG", skewed(letter, 180)), detail=True).tree.blocks[0]
    assert title.box == pytest.approx((220 - 83, 612 - 149, 220 - 67, 612 - 72), abs=3)


def test_light_letters_on_a_dark_page(letter):
    assert texts(doc2dict.parse(saved("PNG", ImageOps.invert(letter))))[1] == PARAGRAPH


def test_a_fax_has_several_pages_and_tall_pixels():
    page = photograph(*LETTER, dpi=204, height=220)
    page = page.resize((page.width, page.height // 2)).point(lambda shade: 255 * (shade > 170), "1")
    data = saved("TIFF", page, page, page, dpi=(204, 98), compression="group4")
    seen = []
    document = doc2dict.parse(data, pages="2-3", progress=lambda *state: seen.append(state))
    assert [page for code, page in codes(document) if code == "ocr_page"] == [2, 3]
    assert "valley in the county before the winter" in document.text
    assert seen == [(1, 2), (2, 2)]


@pytest.mark.parametrize("is_ruled", [True, False])
def test_a_table_keeps_its_lone_figures(is_ruled):
    picture = skewed(photograph(*table_drawing(is_ruled), dpi=200, height=260), 1)
    [table] = doc2dict.parse(saved("PNG", picture, dpi=(200, 200))).tables
    assert table.data == TABLE


def test_a_wide_space_parts_no_row():
    rows = pdfs.rows(72, 110, [ROWS[0], "They are monsters.", ROWS[2]], 12)
    picture = photograph(*rows, pdfs.text(190, 124.4, "Their voices are very loud, and", 12))
    assert "monsters. Their voices" in doc2dict.parse(saved("PNG", picture)).text


def test_a_faint_decimal_point_is_kept():
    parts = [pdfs.text(72, 100, "Oats rose to 19", 14), pdfs.text(162, 100, "25 in March", 14)]
    picture = photograph(*parts, pdfs.rectangle(159.1, 99, 0.9, 0.9), height=200)
    assert "1925" not in doc2dict.parse(saved("PNG", picture)).text


def test_a_doubtful_figure_is_no_number(monkeypatch):
    def unsure(rows, language, recognise=tesseract.recognise):
        return [
            [word._replace(confidence=0.4) if "730" in word.text else word for word in row]
            for row in recognise(rows, language)
        ]

    monkeypatch.setattr(tesseract, "recognise", unsure)
    document = doc2dict.parse(saved("PNG", photograph(*table_drawing(True), dpi=200, height=260)))
    assert [row["Acres"] for row in document.tables[0].to_records(numbers=True)] == [1250, "730", 4]
    assert document.warnings[-1].message == "page 1 has numbers that may be misread: 730"


def test_only_the_scanned_pages_of_a_pdf_are_read_by_ocr(letter):
    stamp = pdfs.text(72, 20, "Case 1:24-cv-00042 Document 7 Page 2 of 2")
    data = pdfs.build([as_drawing(letter), stamp], pdfs.text(72, 300, "Typed words."))
    seen = []
    document = doc2dict.parse(data, progress=lambda *state: seen.append(state))
    assert PARAGRAPH in texts(document) and texts(document)[-1] == "Typed words."
    assert (codes(document)[0], seen) == (("ocr_page", 1), [(1, 2), (2, 2)])
    assert codes(doc2dict.parse(data, ocr="never")) == [("scanned_page", 1)]


def test_a_scanned_table_can_be_taken_by_its_rules():
    data = pdfs.build(as_drawing(photograph(*table_drawing(True), dpi=200)))
    with pytest.warns(UserWarning, match="OCR"):
        assert doc2dict.read_tables(data, method="lattice")[0].data == TABLE


def test_a_text_layer_of_nonsense_is_replaced():
    font = pdfs.mapped_font("".join(map(chr, range(0xE000, 0xE01A))))
    data = pdfs.build(pdfs.text(72, 200, "THE MILL GRINDS WHEAT", 14, "U"), **font)
    assert texts(doc2dict.parse(data)) == ["THE MILL GRINDS WHEAT"]


def test_a_text_layer_is_passed_over_on_request():
    data = pdfs.build([*LETTER, pdfs.text(72, 300, "Unseen words", state="3 Tr")])
    assert texts(doc2dict.parse(data, ocr="always")) == ["Field Notes", PARAGRAPH]


def test_the_command_shares_the_pages_out_and_reports_them_once(letter, cli):
    data = saved("TIFF", *[letter] * 4)
    result = cli("parse", "-", "--jobs", 2, stdin=data)
    assert json.loads(result.stdout) == json.loads(doc2dict.parse(data, jobs=1).to_json())
    assert result.stderr == "doc2dict: warning: 4 pages were read by OCR\n"


def test_the_language_is_found_or_named():
    rows = [
        "Die Mühle steht an dem Fluss und ist für die",
        "Bäcker von größtem Wert, auch im März.",
    ]
    data = saved("PNG", photograph(*pdfs.rows(72, 80, rows, 13), dpi=200, height=160))
    assert " ".join(texts(doc2dict.parse(data))) == " ".join(rows)
    assert "ü" not in doc2dict.parse(data, language="eng").text
    with pytest.raises(doc2dict.OptionError, match=r"no language 'elvish'; it has .*eng"):
        doc2dict.parse(data, language="elvish")


def test_a_picture_without_text_is_refused():
    texture = Image.frombytes("1", (96, 60), random.Random(0).randbytes(720)).resize((400, 250))
    for picture in (Image.linear_gradient("L"), texture):
        with pytest.raises(doc2dict.ScannedDocumentError, match="finds no text"):
            doc2dict.parse(saved("PNG", picture))


def test_a_speckled_page_is_cleaned():
    picture, chance = photograph(*LETTER, dpi=250, height=220), random.Random(0)
    for _ in range(picture.width * picture.height // 50):
        picture.putpixel([chance.randrange(side) for side in picture.size], 0)
    assert "walked every ridge and valley" in doc2dict.parse(saved("PNG", picture)).text


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    data = bytearray(saved("PNG", Image.new("1", (8, 8))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(doc2dict.LimitError, match="pixels"):
        doc2dict.parse(bytes(data))


def test_without_tesseract_the_error_names_the_extra(letter, monkeypatch):
    monkeypatch.setenv("PATH", "")
    for data in (saved("PNG", letter), pdfs.build(as_drawing(letter))):
        with pytest.raises(doc2dict.ScannedDocumentError, match=r"doc2dict\[ocr\]"):
            doc2dict.parse(data)


@pytest.mark.parametrize("ink", [(205, 40, 50), (60, 70, 190), (20, 20, 20)])
def test_a_stamp_is_taken_off_the_text_if_it_is_coloured_and_is_always_reported(letter, ink):
    stamp = Image.new("RGB", letter.size, "white")
    for inset in (0, 40):
        ring = (400 + inset, 170 + inset, 640 - inset, 380 - inset)
        ImageDraw.Draw(stamp).ellipse(ring, outline=ink, width=7)
    document = doc2dict.parse(saved("PNG", ImageChops.multiply(letter.convert("RGB"), stamp)))
    assert "stamp" in document.warnings[1].message
    assert PARAGRAPH in texts(document) or len(set(ink)) == 1


@pytest.mark.parametrize("kinds", [(0, 1), (1, 2), (2, 3, 2), (0, 4)])
def test_a_thumbnail_or_a_mask_in_a_tiff_is_no_page(letter, kinds):
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as tiff:
        for kind in kinds:
            (letter.reduce(2) if kind % 2 else letter).save(tiff, "TIFF", tiffinfo={254: kind})
            tiff.newFrame()
    pages = PictureFile(file.getvalue())
    assert pages.page_count == kinds.count(0) + kinds.count(2)
    assert pages.scan(pages.page_count)[0].size == letter.size


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 16])
def test_a_widely_justified_row_stays_in_order(seed):
    dice = random.Random(seed)
    printed = pdfs.prose("Then", 5, dice.randrange(36, 50))
    loose = dice.randrange(1, 4)
    printed[loose] = printed[loose].rsplit(" ", 2)[0]
    width = max(stringWidth(row, "Times-Roman", 12) for row in printed)
    drawn = []
    for at, row in enumerate(printed):
        slack = (width - stringWidth(row, "Times-Roman", 12)) / row.count(" ") * (at < 4)
        drawn.append(pdfs.text(72, 80 + 15 * at, row, 12, state=f"{slack} Tw"))
    document = doc2dict.parse(saved("PNG", photograph(*drawn, height=180)))
    assert " ".join(texts(document)) == " ".join(printed)


def test_the_program_reads_as_the_resident_engine_does(letter, monkeypatch):
    monkeypatch.setattr(tesseract, "find_spec", lambda name: None)
    assert texts(doc2dict.parse(saved("PNG", letter))) == ["Field Notes", PARAGRAPH]

"""Glyphs for which PDFium has no character."""

import random
import shutil
import subprocess

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from pdfs import FONTS, PROSE, build, lines_of, mapped_font, prose, rows, stream, text, texts_of
from reportlab.pdfbase.pdfmetrics import stringWidth

import doc2dict

needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
WIDE = (
    "/G << /Type /Font /Subtype /Type0 /BaseFont /Wide /Encoding /Identity-H /ToUnicode 100 0 R"
    " /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Wide /DW 600"
    " /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >>"
)


def pdftotext(data):
    return subprocess.run(["pdftotext", "-", "-"], input=data, capture_output=True).stdout.decode()


def font(family, code, glyph, ink=(50, 0, 550, 700), declared=True):
    """Return a font with one glyph, a box, whose name is in its Differences if it is `declared`."""
    pen = T2CharStringPen(600, None)
    left, bottom, right, top = ink
    pen.moveTo((left, bottom))
    for point in [(right, bottom), (right, top), (left, top)]:
        pen.lineTo(point)
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", glyph])
    builder.setupCFF(family, {}, dict.fromkeys([".notdef", glyph], pen.getCharString()), {})
    table = builder.font["CFF "]
    table.cff[0].Encoding = [glyph if at == code else ".notdef" for at in range(256)]
    program = table.compile(builder.font).decode("latin-1")
    encoding = f"/Encoding << /Differences [{code} /{glyph}] >>" if declared else ""
    entries = (
        f"/G << /Type /Font /Subtype /Type1 /BaseFont /{family} {encoding} /FirstChar {code} "
        f"/LastChar {code} /Widths [600] /FontDescriptor 101 0 R >>"
    )
    descriptor = "<< /Type /FontDescriptor /Flags 4 /FontFile3 100 0 R >>"
    return {
        "fonts": entries,
        "objects": {100: stream(program, "/Subtype /Type1C"), 101: descriptor},
    }


def between(before, code, after, x=72, y=700):
    return (
        f"BT /R 10 Tf {x} {y} Td ({before}) Tj /G 10 Tf <{code:02x}> Tj /R 10 Tf ({after}) Tj ET\n"
    )


@pytest.mark.parametrize("seed", range(16))
def test_a_glyph_is_read_by_its_name_whatever_its_code(seed):
    dice = random.Random(seed)
    names = {"summationtext": "∑", "angbracketleft": "⟨", "parenleftBigg": "(", "H11002": "−"}
    names |= {"f_f_i": "ffi", "lessorsimilar": "≲", "radicalbig": "√", "Rbbb": "ℝ"}
    name = dice.choice(sorted(names))
    code = [0, 2, 10, 13, 32, 80, 160, 200][seed % 8]
    family = dice.choice(["ABCDEF+CMEX10", "Signs", "CMSY7"])
    data = build(between("it is x", code, "y here"), **font(family, code, name))
    assert texts_of(data) == [f"it is x{names[name]}y here"]


def test_a_figure_beside_an_unknown_glyph_is_no_number():
    drawn = [text(72, 80, "Coat"), text(250, 80, "Volts"), text(350, 80, "Loss")]
    for row, name in enumerate(["Wax", "Tar", "Zinc", "Paint"], 1):
        drawn += [text(72, 80 + 14 * row, name), text(350, 80 + 14 * row, f"{row}.5")]
        drawn.append(between("", 3, f"0.4{row}", 250, 712 - 14 * row))
    doc = doc2dict.parse(build(drawn, **font("Signs", 3, "g3")))
    assert [row["Volts"] for row in doc.tables[0].to_records()][:2] == ["\ufffd0.41", "\ufffd0.42"]
    assert [warning.code for warning in doc.warnings] == ["unknown_glyph"]


@pytest.mark.parametrize("code", [0, 3, 50, 170])
def test_a_minus_is_told_by_its_ink(code):
    data = build(
        between("it fell to ", code, "0.41"), **font("Signs", code, "C0", (50, 230, 550, 280))
    )
    assert texts_of(data) == ["it fell to −0.41"]


@pytest.mark.parametrize(("family", "code", "sign"), [("CMEX10", 88, "∑"), ("CMSY7", 104, "⟨")])
def test_a_font_of_tex_needs_no_names(family, code, sign):
    data = build(between("it is ", code, "q"), **font(family, code, "g1", declared=False))
    assert texts_of(data) == [f"it is {sign}q"]


def test_an_unknown_glyph_before_an_item_is_a_bullet():
    doc = doc2dict.parse(build(between("", 2, " Boats are tied"), **font("Signs", 2, "G02")))
    assert (doc.to_markdown().strip(), doc.warnings) == ("- Boats are tied", [])


@needs_pdftotext
@pytest.mark.parametrize("seed", range(6))
def test_a_range_of_codes_may_cross_a_multiple_of_256(seed):
    dice = random.Random(seed)
    first = 256 * dice.randrange(1, 40) - dice.randrange(1, 90)  # the code of the space
    words = f"A ticket costs {dice.randrange(10**6)} crowns, says Zoe."
    table = (
        "begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange\n"
        f"1 beginbfrange <{first:04x}> <{first + 94:04x}> <0020> endbfrange endcmap"
    )
    codes = "".join(f"{first + ord(letter) - 32:04x}" for letter in words)
    data = build(f"BT /G 10 Tf 72 700 Td <{codes}> Tj ET", fonts=WIDE, objects={100: stream(table)})
    assert texts_of(data) == [words] == [pdftotext(data).strip()]


@pytest.mark.parametrize("words", ["Rent is 1,200 a year", "Nájem – 900 Kč", "Аренда поля"])
def test_a_font_may_say_that_its_codes_are_unicode(words):
    drawn = f"BT /G 10 Tf 72 700 Td <{words.encode('utf-16-be').hex()}> Tj ET"
    assert texts_of(build(drawn, fonts=WIDE.replace("100 0 R", "/Identity-H"))) == [words]


def glyph_by_glyph(words, x, size, font, state=""):
    """Draw each letter by itself, at a size that comes from the matrix."""
    drawn = []
    for letter in words:
        drawn.append(f"q BT {state} /{font} 1 Tf {size} 0 0 {size} {x} 700 Tm ({letter}) Tj ET Q\n")
        x += stringWidth(letter, FONTS[font], size) - 0.018 * size * (letter == "f")
    return drawn


@pytest.mark.parametrize("seed", range(8))
def test_doubled_letters_that_are_drawn_one_by_one_are_both_kept(seed):
    dice = random.Random(seed)
    words = " ".join(dice.sample(["affect", "office", "staff", "all", "Schifffahrt", "hajj"], 4))
    drawn = glyph_by_glyph(words, 72, dice.choice([7, 9.5, 11, 18]), dice.choice("IIR"))
    assert texts_of(build(drawn)) == [words]


@pytest.mark.parametrize("seed", range(12))
def test_text_that_is_overprinted_letter_by_letter_comes_once(seed):
    dice = random.Random(seed)
    words = dice.choice(["Natural Capital:", "Our business model", "2. Loans", "13. Cash"])
    size, state = dice.choice([8.5, 10, 14]), dice.choice(["", "1 Tr"])
    outline = glyph_by_glyph(words, 72 + dice.choice([0, 0.2]), size, "R", state)
    whole = [text(72, 92, words, size)]
    (line,) = lines_of(build(outline + whole if seed % 2 else whole + outline))
    assert line.text == words


@pytest.mark.parametrize("mirror", ["-1 0 0 1 612 0", "1 0 0 -1 0 792"])
def test_a_mirrored_page_reads_as_its_original(mirror):
    drawn = [text(72, 80, "Coasts", 16, "B"), *rows(72, 110, prose("First", 4))]
    drawn += rows(72, 180, prose("Second", 3))
    assert texts_of(build([f"{mirror} cm\n", *drawn])) == texts_of(build(drawn))


@pytest.mark.parametrize("seed", range(6))
def test_a_box_that_is_filled_black_is_ticked(seed):
    dice = random.Random(seed)
    side, paint, chosen = dice.choice([8, 10, 12]), ["B", "f"][seed % 2], dice.randrange(3)
    drawn, wanted = [text(72, 92, "Is the boat insured?")], ["Is the boat insured?"]
    for at, answer in enumerate(["Yes", "No", "Unsure"]):
        x = 165 + 45 * at
        drawn.append(f"0.5 w {x} 699 {side} {side} re {paint if at == chosen else 'S'}\n")
        drawn.append(text(x + side + 4, 92, answer))
        wanted += ["☒" if at == chosen else "☐", answer]
    assert " ".join(texts_of(build(drawn))) == " ".join(wanted)


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_page_loses_its_number_like_the_others(turn, sideways):
    pages = []
    for number in range(1, 6):
        words = random.Random(number).sample(PROSE.split(), 12)
        body = rows(72, 300, [" ".join(words).capitalize() + "."])
        if sideways and number == 3:
            body = ["q 0 1 -1 0 792 0 cm\n", *body, "Q\n"]
        pages.append([*body, text(300, 760, str(number))])
    data = build(*pages).replace(b"/Contents 1007 0 R", b"/Contents 1007 0 R /Rotate %d" % turn)
    read = doc2dict.parse(data).text
    assert read.count(".") == 5
    assert "3" not in read


@pytest.mark.parametrize("mark", "\u064b\u064e\u064f")
def test_an_arabic_ligature_with_a_vowel_mark_stays_in_its_word(mark):
    # As browsers draw it: the mark and then the ligature, which together stand for three letters.
    letters = f"\ufeffلا{mark}".encode("utf-16-be").hex()
    cluster = text(72, 88, "I", 10, "H") + text(72, 90, "W", 10, "H")
    drawn = [
        f"/Span << /ActualText <{letters}> >> BDC {cluster} EMC\n",
        text(81.4, 90, "CBA", font="U"),
    ]
    assert texts_of(build(drawn, **mapped_font("شما"))) == [f"شمالا{mark}"]


@pytest.mark.parametrize("cut", [9, 12, 14, 18])
def test_a_space_that_is_drawn_elsewhere_parts_no_word(cut):
    words = "rents from their tenants"
    back = stringWidth(words[5:cut], "Helvetica", 1000)
    shown = f"[({words[:cut]}) {back:.1f} ( ) {278 - back:.1f} ({words[cut:]})] TJ"
    assert texts_of(build(f"BT /R 10 Tf 72 700 Td {shown} ET")) == [words]

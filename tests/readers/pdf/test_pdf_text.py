"""Characters, words and styles of a PDF page."""

from itertools import pairwise
from pathlib import Path

import pytest
import reportlab
from pdfs import build, lines_of, mapped_font, picture, rectangle, rows, stream, text, texts_of

from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.readers.pdf.pdfium.fonts import describe


def page_of(data):
    with PdfFile(data) as pdf:
        return pdf.page(1)


def style_of(data):
    (line,) = lines_of(data)
    (run,) = line.runs
    return run.style


def shown(operators, font="R"):
    return f"BT /{font} 10 Tf 72 700 Td {operators} ET\n"


def test_size_comes_from_the_matrix_and_is_rounded():
    assert style_of(build("BT /R 1 Tf 11.96 0 0 11.96 72 700 Tm (Maps) Tj ET")).size == 12


@pytest.mark.parametrize(
    ("name", "bold", "italic"),
    [
        ("ABCDEF+CMBX10", True, False),
        ("CMTI10", False, True),
        ("NimbusRomNo9L-MediItal", True, True),
        ("Gothic-Demi", True, False),
        ("Gothic-DemiLight", False, False),
        ("Sans-BdIt", True, True),
        ("Arial,Bold", True, False),
        ("LinLibertineTB", True, False),
        ("Cambria", False, False),
    ],
)
def test_weight_and_slant_are_read_from_names(name, bold, italic):
    font = describe(name, 0, 0)
    assert (font.bold, font.italic) == (bold, italic)


def test_a_silent_name_leaves_it_to_the_descriptor():
    assert describe("F1", 64, 700)[1:3] == (True, True)
    assert not describe("Mono-Regular", 0, 800).bold


def test_weights_of_one_family_share_its_name():
    names = ["TimesNewRomanPSMT", "ABCDEF+TimesNewRomanPS-BoldMT", "Times New Roman,Italic"]
    assert {describe(name, 0, 0).family for name in names} == {"timesnewroman"}
    assert {describe(name, 0, 0).family for name in ("Lato-Regular", "Lato-Bold")} == {"lato"}


def test_stroked_text_is_bold_and_sheared_text_italic():
    assert style_of(build(text(72, 90, "Maps", state="2 Tr"))).bold
    assert style_of(build("BT /R 10 Tf 1 0 0.25 1 72 700 Tm (Maps) Tj ET")).italic


@pytest.mark.parametrize("between", [0, 8])
def test_overprinted_text_is_bold_and_comes_once(between):
    others = rows(72, 300, [f"Row {n}." for n in range(between)])
    line, *_ = lines = lines_of(
        build([text(72, 90, "Sea charts"), *others, text(72.3, 90, "Sea charts")])
    )
    assert line.text == "Sea charts"
    assert line.runs[0].style.bold
    assert sum("charts" in line.text for line in lines) == 1


@pytest.mark.parametrize(("stem", "bold"), [(7, False), (14, True)])
def test_a_type_3_font_is_measured(stem, bold):
    font = (
        "/T << /Type /Font /Subtype /Type3 /FontMatrix [1 0 0 1 0 0] /FontBBox [0 0 40 72] "
        "/FirstChar 108 /LastChar 108 /Widths [40] /CharProcs << /l 100 0 R >> "
        "/Encoding << /Differences [108 /l] >> >>"
    )
    glyph = stream(f"40 0 0 0 40 72 d1 10 0 {stem} 72 re f")
    style = style_of(build(text(72, 90, "lll", 0.12, "T"), fonts=font, objects={100: glyph}))
    assert (style.size, style.bold) == (12, bold)


def test_colour_and_underline():
    style = style_of(build([text(72, 90, "Maps", state="1 0 0 rg"), rectangle(72, 91, 22, 0.5)]))
    assert (style.color, style.underline) == (0xFF0000, True)


def test_a_rule_across_the_page_is_no_underline():
    assert not style_of(build([text(72, 90, "Maps"), rectangle(72, 92, 400, 0.5)])).underline


def test_small_capitals_in_two_sizes_are_one_run():
    data = build(shown("(S) Tj /R 8 Tf (EA ) Tj /R 10 Tf (C) Tj /R 8 Tf (HARTS) Tj"))
    assert texts_of(data) == ["SEA CHARTS"]
    assert (style_of(data).size, style_of(data).caps) == (10, True)


def test_a_superscript_does_not_join_a_number():
    (line,) = lines_of(build(shown("(Sales were 410) Tj /R 6 Tf 4 Ts (2) Tj")))
    assert line.text == "Sales were 410 2"
    assert line.runs[-1].style.script == 1


def test_a_subscript_stays_in_its_word():
    (line,) = lines_of(build(shown("(CO) Tj /R 6 Tf -2 Ts (2) Tj")))
    assert [(run.text, run.style.script) for run in line.runs] == [("CO", 0), ("2", -1)]


def test_gaps_are_spaces_and_kerning_is_not():
    assert texts_of(build(shown("[(W) 80 (ater) -250 (le) 20 (vel)] TJ"))) == ["Water level"]


def test_a_text_object_for_every_glyph():
    glyphs = [text(72 + 6 * n, 90, c, font="M") for n, c in enumerate("1.2 Sea maps") if c != " "]
    assert [word.text for word in page_of(build(glyphs)).words] == ["1.2", "Sea", "maps"]


def test_spaced_out_letters_are_words():
    assert texts_of(build(text(72, 90, "ANNUAL REPORT", state="3 Tc"))) == ["ANNUAL REPORT"]


def test_an_accent_drawn_over_its_letter():
    assert texts_of(build(shown("[(caf) -55 (\xb4) 388 (e)] TJ"))) == ["café"]


def test_accents_drawn_after_their_row():
    row = "BT /M 10 Tf 72 700 Td (Zurich to Koln) Tj ET "
    accents = text(78, 92, "¨", font="M") + text(138, 91, "¨", font="M")
    assert texts_of(build(row + accents)) == ["Zürich to Köln"]


def test_an_accent_used_as_an_apostrophe_stays():
    assert texts_of(build(text(72, 90, "it´s"))) == ["it´s"]


def test_ligatures_and_astral_characters():
    data = build(text(72, 90, "ABC", font="U"), **mapped_font("ﬁx𝒜"))
    assert texts_of(data) == ["fix𝒜"]


def test_a_dingbat_font_gives_symbols_and_no_broken_characters():
    data = build(text(72, 90, "ABCD", font="U"), **mapped_font("\uf0fe\u2028w𝒜", "Wingdings"))
    assert texts_of(data) == ["☒•𝒜"]


def test_the_boxes_and_signs_of_libreoffice_s_own_font_are_spelled():
    data = build(text(72, 90, "ABC", font="U"), **mapped_font("\uf0fe\uf0a8\uf0b3", "OpenSymbol"))
    assert texts_of(data) == ["☒☐≥"]


def test_chinese_gets_no_spaces_within_or_between_rows():
    drawn = [text(72, 90 + 12 * n, "ABC" * 18, font="U", state="2 Tc") for n in range(2)]
    assert texts_of(build(drawn, **mapped_font("地图学"))) == ["地图学" * 36]


def test_right_to_left_text_is_in_logical_order():
    # Drawn from left to right, as most programs do.
    drawn = shown("(FED ) Tj /H 10 Tf (25 km) Tj /U 10 Tf ( CBA) Tj", "U")
    assert texts_of(build(drawn, **mapped_font("אבגדהו"))) == ["אבג 25 km דהו"]


def test_right_to_left_columns_are_read_from_the_right():
    left, right = (
        rows(x, 100, [" ".join([word] * 7)] * 5, font="U")
        for x, word in [(72, "FED"), (320, "CBA")]
    )
    first, second = texts_of(build(left + right, **mapped_font("אבגדהו")))
    assert (set(first.split()), set(second.split())) == ({"אבג"}, {"דהו"})


def test_overlapping_texts_stay_whole():
    page = page_of(build([text(72, 90, "a long description"), text(100, 90, "10.50")]))
    assert [word.text for word in page.words] == ["a", "long", "description", "10.50"]
    assert page.words[2].chunk < page.words[3].chunk


def test_a_word_ends_where_a_clipped_cell_meets_the_next():
    data = build(shown("[(Elizab) -110 (2165)] TJ"))
    assert [word.text for word in page_of(data).words] == ["Elizab", "2165"]
    assert texts_of(data) == ["Elizab2165"]


def test_a_last_letter_drawn_alone_does_not_run_on_into_the_next_cell():
    data = build(shown("(Presid) Tj (e) Tj (SPPS ) Tj (G) Tj (756 ) Tj (y) Tj (self) Tj"))
    assert [word.text for word in page_of(data).words] == [
        "Presid",
        "e",
        "SPPS",
        "G",
        "756",
        "y",
        "self",
    ]


def embedded_font(file, encoding, letters):
    """Embed one of ReportLab's fonts under a name that says nothing. Its codes take two bytes."""
    program = (Path(reportlab.__file__).parent / "fonts" / file).read_bytes()
    extras = mapped_font(letters)
    extras["objects"][101] = stream(program.decode("latin-1"))
    extras["fonts"] = (
        f"/V << /Subtype /Type0 /Type /Font /BaseFont /F1 /Encoding /{encoding} /ToUnicode 100 0 R "
        "/DescendantFonts [<< /Subtype /CIDFontType2 /BaseFont /F1 /CIDToGIDMap /Identity "
        "/FontDescriptor << /Flags 4 /FontFile2 101 0 R >> >>] >>"
    )
    return extras


@pytest.mark.parametrize(("file", "bold"), [("Vera.ttf", False), ("VeraBd.ttf", True)])
def test_a_nameless_font_gives_its_own_weight(file, bold):
    data = build(shown("<00410042> Tj", "V"), **embedded_font(file, "Identity-H", "ab"))
    assert style_of(data).bold == bold


def test_vertical_writing_is_read_downwards_from_the_right():
    drawn = shown("<00440045> Tj 15 0 Td <004100420043> Tj", "V")
    data = build(drawn, **embedded_font("Vera.ttf", "Identity-V", "日本の地図"))
    assert "".join(texts_of(data)) == "日本の地図"


def test_vertical_writing_may_be_drawn_a_character_at_a_time():
    columns = {300: "ABC", 284: "DE"}
    drawn = [rows(x, 100, letters, font="U", leading=1.05) for x, letters in columns.items()]
    data = build(drawn[0] + drawn[1], **mapped_font("日本の地図"))
    assert "".join(texts_of(data)) == "日本の地図"


def test_a_form_is_read_where_it_is_placed():
    form = stream(
        "BT /R 10 Tf 0 0 Td (Inside) Tj ET 0 -5 m 50 -5 l S",
        "/Subtype /Form /BBox [0 -10 100 20] /Resources 3 0 R",
    )
    resources = "/XObject << /X 100 0 R >>"
    page = page_of(build("2 0 0 2 100 692 cm /X Do", resources=resources, objects={100: form}))
    (word,), (shape,) = page.words, page.shapes
    assert (word.text, word.style.size, round(word.left), word.baseline) == ("Inside", 20, 100, 100)
    assert (shape.kind, shape.top, shape.left, shape.right) == ("stroke", 110, 100, 200)


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_turned_page_reads_the_same(turn):
    data = build([text(72, 90, "First row."), text(72, 200, "Second row.")], page=f"/Rotate {turn}")
    page = page_of(data)
    assert texts_of(data) == ["First row.", "Second row."]
    assert {word.angle for word in page.words} == {turn}
    top, left, bottom, right = lines_of(data)[0].box
    (word,) = [word for word in page.words if word.text == "First"]
    assert top - 0.01 < word.top < word.bottom < bottom + 0.01
    assert left - 0.01 < word.left < word.right < right + 0.01


def test_what_is_cropped_away_is_left_out():
    data = build([text(72, 90, "Kept"), text(400, 90, "Cut")], page="/CropBox [50 0 300 742]")
    (line,) = lines_of(data)
    assert (line.text, round(line.box[0]), round(line.box[1])) == ("Kept", 32, 22)


def test_the_hidden_layer_of_a_scan_is_read_in_one_size():
    hidden = [
        text(72, 90, "The crews walked every ridge and valley in the county", 10.6, state="3 Tr"),
        text(72, 102, "before the winter came.", 9.7, state="3 Tr"),
    ]
    (line,) = lines_of(build([picture(0, 0, 612, 792), *hidden]))
    assert (line.rows, len(line.runs)) == (2, 1)


def test_a_link_goes_with_its_words():
    link = "<< /Subtype /Link /Rect [88 698 112 712] /A << /S /URI /URI (https://example.com) >> >>"
    (line,) = lines_of(build(text(72, 90, "See maps here"), page=f"/Annots [{link}]"))
    assert [(run.text, run.link) for run in line.runs] == [
        ("See ", ""),
        ("maps ", "https://example.com"),
        ("here", ""),
    ]


def test_a_filled_in_field_is_read():
    look = stream("BT /R 10 Tf 2 3 Td (Larkspur) Tj ET", "/BBox [0 0 90 14] /Resources 3 0 R")
    field = (
        "<< /Subtype /Widget /FT /Tx /T (n) /F 4 /Rect [105 699 195 713] /AP << /N 101 0 R >> >>"
    )
    data = build(
        text(72, 90, "Name:"),
        page="/Annots [100 0 R]",
        catalog="/AcroForm << /Fields [100 0 R] >>",
        objects={100: field, 101: look},
    )
    assert texts_of(data) == ["Name: Larkspur"]


def test_letters_a_column_apart_in_code_stay_apart():
    drawn = "BT /M 10 Tf 72 700 Td [(T) -550 (T) -550 (T) -550 (F)] TJ ET"
    assert texts_of(build(drawn)) == ["T T T F"]


def test_thin_space_parts_a_number_from_its_unit():
    assert texts_of(build([text(72, 100, "$150"), text(93.25, 100, "million")])) == ["$150 million"]


def test_plot_drawn_in_short_paths_is_one_curve():
    points = [(100 + n / 2, 300 + n * n / 400 + n / 2) for n in range(200)]
    drawn = [f"{x0} {y0} m {x1} {y1} l S\n" for (x0, y0), (x1, y1) in pairwise(points)]
    with PdfFile(build(drawn)) as pdf:
        (curve,) = pdf.page(1).shapes
    assert (curve.kind, curve.left, curve.right) == ("curve", 100, 199.5)


@pytest.mark.parametrize("amount_first", [False, True])
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 800 0 cm "])
@pytest.mark.parametrize("amount", ["4.37", "8.80", "28.54", "5"])
def test_an_amount_keeps_the_digits_that_coincide_with_text_under_it(amount, turn, amount_first):
    description = "0000" + amount.replace("3", "1") + "9"
    drawings = [text(72, 300, description, font="M"), text(96, 300, amount, font="M")]
    words = page_of(build([turn, *(drawings[::-1] if amount_first else drawings)])).words
    assert {word.text for word in words} == {description, amount}
    across = [word.left if turn else word.baseline for word in words]
    assert across[0] == pytest.approx(across[1], abs=0.001)


def test_a_dollar_sign_that_touches_the_amount_before_it_is_a_word_of_its_own():
    drawn = shown("((149.1)) Tj ($) Tj")
    assert [word.text for word in page_of(build(drawn)).words] == ["(149.1)", "$"]


def test_the_words_of_an_ocr_layer_stay_apart_though_set_tight():
    drawn = [text(x, 90, word, state="3 Tr") for x, word in ((72, "other"), (93.5, "than"))]
    assert texts_of(build(drawn)) == ["other than"]


def test_a_mark_that_is_raised_high_stays_with_its_word():
    assert texts_of(build([text(72, 90, "Texas."), text(98.5, 83.5, "1", 6)])) == ["Texas.1"]

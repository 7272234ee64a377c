"""A PDF is read as a person sees it."""

import pytest
from pdfs import HEIGHT, build, picture, prose, rectangle, rows, stream, text, texts_of

import doc2dict

WITNESS = text(72, 90, "Witness: Jane Roe signed here")  # the name runs from 109 to 145
WHITE = "1 1 1"
LAYERS = {
    "catalog": "/OCProperties << /OCGs [100 0 R 101 0 R] /D << /OFF [101 0 R] >> >>",
    "resources": "/Properties << /on 100 0 R /off 101 0 R /both 102 0 R >> "
    "/XObject << /On 103 0 R /Off 104 0 R >>",
    "objects": {
        100: "<< /Type /OCG /Name (English) >>",
        101: "<< /Type /OCG /Name (French) >>",
        102: "<< /Type /OCMD /OCGs [100 0 R 101 0 R] /P /AllOn >>",
        **{
            number: stream(
                text(72, 200, word), f"/Subtype /Form /BBox [0 0 612 792] /OC {number - 3} 0 R"
            )
            for number, word in {103: "Draft", 104: "Brouillon"}.items()
        },
    },
}


def annotated(drawing, *notes, fields="", objects=None):
    return build(
        drawing,
        page=f"/Annots [{' '.join(f'{110 + n} 0 R' for n in range(len(notes)))}]",
        catalog=f"/AcroForm << /Fields [{fields}] >>" if fields else "",
        objects={110 + n: f"<< /Type /Annot {note} >>" for n, note in enumerate(notes)}
        | (objects or {}),
    )


def test_layers_that_are_switched_off_are_left_out():
    words = {"on": "Price", "off": "Prix", "both": "Preis"}
    marked = [f"/OC /{layer} BDC {text(72, 90, word)} EMC\n" for layer, word in words.items()]
    assert texts_of(build([*marked, "/On Do /Off Do"], **LAYERS)) == ["Price", "Draft"]


@pytest.mark.parametrize(
    "drawing",
    [
        [WITNESS, rectangle(108, 81, 39, 12)],
        [rectangle(108, 81, 39, 12), WITNESS],
        [WITNESS, f"12 w 108 {HEIGHT - 87} m 147 {HEIGHT - 87} l S"],
    ],
)
def test_blacked_out_words_leave_a_bar(drawing):
    assert texts_of(build(drawing)) == ["Witness: ███ signed here"]


def test_a_box_that_is_an_annotation_hides_words_too():
    box = "/Subtype /Square /IC [0 0 0] /C [0 0 0] /Rect [108 699 147 711]"
    assert texts_of(annotated(WITNESS, box)) == ["Witness: ███ signed here"]


@pytest.mark.parametrize("new", ["975", "500"])
def test_a_figure_under_a_patch_gives_way_to_the_one_typed_on_it(new):
    old = [text(72, 90, "Due:"), text(95, 90, "500")]
    data = build([*old, rectangle(94, 80, 30, 13, WHITE), text(95, 90, new)])
    assert texts_of(data) == [f"Due: {new}"]


@pytest.mark.parametrize(
    "cover",
    [
        "q /Mark gs " + rectangle(108, 81, 39, 12, "1 1 0") + "Q",
        "q 0 0 5 5 re W n " + rectangle(108, 81, 39, 12) + "Q",
        "60 690 200 30 re 62 692 196 26 re f*",
    ],
)
def test_a_highlight_a_clipped_box_and_a_frame_hide_nothing(cover):
    data = build([WITNESS, cover], resources="/ExtGState << /Mark << /BM /Multiply >> >>")
    assert texts_of(data) == ["Witness: Jane Roe signed here"]


def test_a_description_that_runs_on_under_the_next_column_is_read_whole():
    drawing = []
    for y in (90, 104, 118):
        drawing += [
            text(72, y, "Card payment to the corner shop"),
            rectangle(138, y - 10, 90, 14, WHITE),
        ]
    assert " ".join(texts_of(build(drawing))).count("corner shop") == 3


def test_the_text_behind_a_scan_is_read():
    assert texts_of(build([WITNESS, picture(0, 0, 612, 792)])) == ["Witness: Jane Roe signed here"]


@pytest.mark.parametrize(("size", "state"), [(0, ""), (0.1, ""), (10, "1 g"), (10, "3 Tr")])
def test_text_of_no_size_or_no_ink_is_left_out(size, state):
    shown = rows(72, 120, prose("The", 3))
    assert (
        "secret"
        not in doc2dict.parse(build([text(72, 90, "secret", size, state=state), *shown])).to_json()
    )


def test_white_text_on_a_ground_is_read():
    assert texts_of(build([rectangle(60, 70, 99, 30), text(72, 90, "Total", state="1 g")])) == [
        "Total"
    ]


def live_and_struck(data):
    document = doc2dict.parse(data, detail=True)
    return document.text.strip(), [node["text"] for node in document.to_dict()["furniture"]]


def test_struck_words_are_set_aside():
    note = "/Subtype /StrikeOut /Rect [108 699 147 711]"
    for data in build([WITNESS, rectangle(109, 87, 37, 0.6)]), annotated(WITNESS, note):
        assert live_and_struck(data) == ("Witness: signed here", ["Jane Roe"])


def test_the_struck_part_of_a_word_does_not_join_the_rest():
    data = build([text(72, 90, "3045 days"), rectangle(72, 87, 10, 0.6)])
    assert live_and_struck(data) == ("45 days", ["30"])


@pytest.mark.parametrize(
    "rule",
    [
        rectangle(109, 91, 37, 0.6),
        rectangle(20, 87, 500, 0.6),
        f"q 1 0.5 0 RG 12 w 108 {HEIGHT - 87} m 147 {HEIGHT - 87} l S Q ",
        rectangle(105, 87, 45, 0.6) + rectangle(108, 81, 39, 12, WHITE),
    ],
)
def test_an_underline_a_long_rule_a_ground_and_a_buried_line_strike_nothing(rule):
    assert live_and_struck(build([rule, WITNESS])) == ("Witness: Jane Roe signed here", [])


FIELD = "/Subtype /Widget /Rect [105 699 195 713] "
LOOK = {120: stream("BT /R 10 Tf 2 3 Td (5%) Tj ET", "/BBox [0 0 90 14] /Resources 3 0 R")}


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (FIELD + "/T (a) /FT /Tx /V <FEFF0141006F0064017A>", "Name: Łodź"),
        (FIELD + "/T (a) /FT /Tx /V (secret) /F 32", "Name:"),
        (FIELD + "/T (a) /FT /Tx /V (secret) /Ff 8192", "Name:"),
        (FIELD + "/T (a) /FT /Tx /V (0.05) /AA << >> /AP << /N 120 0 R >>", "Name: 5%"),
        (FIELD + "/T (a) /FT /Ch /Ff 131072 /V (b) /Opt [[(a) (Ann)] [(b) (Bea)]]", "Name: Bea"),
        (FIELD + "/T (a) /FT /Btn /V /Yes /AS /Yes", "Name: ☒"),
        (FIELD + "/T (a) /FT /Btn /V /Off", "Name: ☐"),
        ("/Subtype /FreeText /Rect [105 699 195 713] /Contents (Ada)", "Name: Ada"),
        ("/Subtype /Stamp /Rect [105 699 195 713] /AP << /N 120 0 R >>", "Name: 5%"),
        ("/Subtype /Text /Rect [105 699 195 713] /Contents (A comment)", "Name:"),
    ],
)
def test_fields_and_typed_notes_are_read_in_their_place(note, expected):
    data = annotated(text(72, 90, "Name:"), note, fields="110 0 R", objects=LOOK)
    assert texts_of(data) == [expected]


def test_an_inherited_value_takes_the_place_of_its_blank():
    parent = {120: "<< /T (a) /FT /Tx /V (Ada) /Kids [110 0 R] >>"}
    blank = text(72, 90, "Name: __________________")
    data = annotated(blank, FIELD + "/Parent 120 0 R", fields="120 0 R", objects=parent)
    assert texts_of(data) == ["Name: Ada"]


@pytest.mark.parametrize("seam", [85.0, 85.5, 86.0])
def test_a_row_that_is_drawn_in_two_bands_is_read_once(seam):
    row = text(72, 90, "Barley") + text(150, 90, "818")
    upper = f"q 60 {HEIGHT - seam - 1} 200 12 re W n\n{row}Q\n"
    lower = f"q 60 {HEIGHT - seam - 12} 200 12 re W n\n{row}Q\n"
    page = [upper, rectangle(60, seam - 1, 200, 12, "0.9 0.9 0.9"), lower]
    assert texts_of(build(page)) == ["Barley 818"]


def test_text_that_is_cropped_away_is_left_out_and_an_overflow_is_whole():
    frame = f"q 70 {HEIGHT - 95} 60 20 re W n\n"
    page = [
        frame,
        WITNESS,
        text(72, 200, "Cropped draft"),
        text(72, 220, "_"),
        "Q\n",
        text(72, 300, "Shown"),
    ]
    assert texts_of(build(page)) == ["Witness: Jane Roe signed here", "Shown"]


def test_a_stroke_through_wide_letters_takes_none_of_the_next_word():
    page = [text(72, 90, "mayshall pay"), rectangle(72, 87, 18.9, 0.5)]
    assert doc2dict.parse(build(page)).text.strip() == "shall pay"


def test_a_field_follows_the_label_that_stands_over_it():
    values = {72: "Duarte Pinto", 320: "P-2291-0047"}
    fields = [
        f"/Subtype /Widget /FT /Tx /T (f{x}) /V ({value}) /Rect [{x} 570 {x + 200} 588]"
        for x, value in values.items()
    ]
    labels = [text(72, 200, "Family name"), text(320, 200, "Policy number")]
    found = " ".join(texts_of(annotated(labels, *fields, fields="110 0 R 111 0 R")))
    assert found == "Family name Duarte Pinto Policy number P-2291-0047"

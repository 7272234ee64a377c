"""RTF, OpenDocument and Word 97."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest
from outlines import PROSE
from packages import opendocument, zipped

import doc2dict
from doc2dict.readers.office.exponents import Exponents

# LibreOffice saved it from an invented document with hidden text, tracked changes and a comment.
DOC = (Path(__file__).parent / "files" / "revised.doc").read_bytes()
RTF = (
    rb"{\rtf1\ansi\pard\outlinelevel0 Rents\par\pard Shown {\v HIDDEN \u1040?}\deleted DELETED"
    rb"\deleted0 inserted {\v\plain area }10{\super 3}\par}"
)
STYLES = (
    '<style:style style:name="off"><style:text-properties text:display="none"/>'
    '<style:drawing-page-properties presentation:visibility="hidden"/></style:style>'
    '<style:style style:name="up"><style:text-properties style:text-position="super 58%"/>'
    '</style:style><text:list-style style:name="abc"><text:list-level-style-number text:level="1"'
    ' style:num-format="a" style:num-prefix="(" style:num-suffix=")"/></text:list-style>'
)
ODT = opendocument(
    "text",
    '<text:h text:outline-level="1">Rents</text:h><text:p>Shown <text:span text:style-name="off">'
    "HIDDEN </text:span>inserted <office:annotation><text:p>COMMENT</text:p></office:annotation>"
    'area 10<text:span text:style-name="up">3</text:span></text:p>',
    STYLES,
)


@pytest.mark.parametrize(("format", "data"), [("doc", DOC), ("rtf", RTF), ("odt", ODT)], ids=str)
def test_only_what_the_program_shows_is_read(format, data):
    document = doc2dict.parse(data)
    assert document.metadata["format"] == format
    assert document.text.split() == ["Rents", "Shown", "inserted", "area", "10³"]
    assert document.find("Rents") is not None


@pytest.mark.parametrize("data", [DOC, ODT], ids=["doc", "odt"])
def test_a_truncated_file_is_refused(data):
    with pytest.raises(doc2dict.DamagedFileError):
        doc2dict.parse(data[: len(data) // 2])


def test_lists_tables_and_footnotes():
    note = '<text:note text:id="n" text:note-class="footnote"><text:note-body><text:p>Net.</text:p>'
    items = "".join(
        f"<text:list-item><text:p>{t}</text:p></text:list-item>" for t in ("rye", "oats")
    )
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    rows = "".join(
        f"<table:table-row>{cell(a)}{cell(b)}</table:table-row>" for a, b in ("ab", "cd")
    )
    body = (
        f"<text:p>{PROSE}{note}</text:note-body></text:note></text:p>"
        f'<text:list text:style-name="abc">{items}</text:list><table:table>{rows}</table:table>'
    )
    document = doc2dict.parse(opendocument("text", body, STYLES))
    assert "(a) rye" in document.text and "(b) oats" in document.text and "Net." in document.text
    assert document.tables[0].data == [["a", "b"], ["c", "d"]]


def test_a_slides_title_is_a_heading_and_a_hidden_slide_stays_out():
    box = '<draw:frame presentation:class="{}"><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>'.format  # noqa: E501
    notes = f"<presentation:notes>{box('notes', 'Smile.')}</presentation:notes>"
    pages = (
        f"<draw:page>{box('title', 'Rents')}{box('outline', PROSE)}{notes}</draw:page>"
        f'<draw:page draw:style-name="off">{box("title", "Secret")}</draw:page>'
    )
    document = doc2dict.parse(opendocument("presentation", pages, STYLES))
    assert "Notes: Smile." in document.find("Rents").text and "Secret" not in document.text


def test_the_mark_of_a_note_is_no_part_of_the_number_before_it():
    document = doc2dict.parse(rb"{\rtf1\ansi\pard The rent was 250{\footnote Net.} in all.\par}")
    assert document.text.startswith("The rent was 250¹ in all.")


def test_a_negative_exponent_is_no_subtraction():
    odt = '<text:p>area 10<text:span text:style-name="up">-3</text:span></text:p>'
    for data in (rb"{\rtf1\ansi\pard area 10{\super -3}\par}", opendocument("text", odt, STYLES)):
        assert doc2dict.parse(data).text.split() == ["area", "10⁻³"]


@pytest.mark.parametrize(
    ("name", "shown"), [("styled.doc", "H2O 1. one"), ("hidden.ppt.gz", "note 0 Title 2")]
)
def test_what_a_style_or_a_slide_show_hides_stays_out(name, shown):
    """LibreOffice saved both from invented documents, in which all hidden text says SECRET."""
    text = " ".join(doc2dict.parse(Path(__file__).parent / "files" / name).text.split())
    assert shown in text and "SECRET" not in text


def test_a_style_hides_what_its_parent_hides():
    child = '<style:style style:name="child" style:parent-style-name="off"/>'
    body = '<text:p>Shown</text:p><text:p text:style-name="child">HIDDEN</text:p>'
    assert doc2dict.parse(opendocument("text", body, STYLES + child)).text.split() == ["Shown"]


def test_the_text_boxes_of_a_word_97_file_follow_its_text():
    """LibreOffice saved it from an invented document."""
    document = doc2dict.parse(Path(__file__).parent / "files" / "boxed.doc.gz")
    assert document.text.split()[:6] == ["Rents¹", "¹", "Yearly", "Due", "in", "March"]
    assert [table.data for table in document.tables] == [[["Farm", "Rent"], ["Mill", "900"]]]
    assert [node["text"] for node in document.to_dict()["furniture"]] == ["The estate"]


def test_an_equation_is_a_formula():
    equation = rb"{\*\moMath{\msSup{\me{\mr r}}{\msup{\mr 2}}}}"
    inline, displayed = rb"{\mmath%b}" % equation, rb"{\mmath{\*\moMathPara%b}}" % equation
    document = doc2dict.parse(rb"{\rtf1\pard Take %b here.\par %b\par}" % (inline, displayed))
    assert document.to_markdown().split("\n\n") == ["Take $r^{2}$ here.", "$$r^{2}$$\n"]


@pytest.mark.parametrize("kind", ["text", "spreadsheet", "presentation"])
def test_an_opendocument_file_with_a_password_says_so(kind):
    parts = {
        "mimetype": f"application/vnd.oasis.opendocument.{kind}".encode(),
        "META-INF/manifest.xml": b"<manifest><entry><encryption-data/></entry></manifest>",
        "content.xml": bytes(range(256)),
    }
    with pytest.raises(doc2dict.PasswordError):
        doc2dict.parse(zipped(parts))


def test_a_word_95_file_is_refused_by_its_age():
    older = DOC.replace(b"\xec\xa5\x01\x01", b"\xdc\xa5\x68\x00", 1)
    with pytest.raises(doc2dict.UnsupportedFormatError, match="Word 95 or earlier"):
        doc2dict.parse(older)


def test_the_tables_of_a_powerpoint_97_file_have_their_merged_and_empty_cells():
    """LibreOffice saved it from an invented deck."""
    document = doc2dict.parse(Path(__file__).parent / "files" / "tables.ppt.gz")
    header = [["Farm", "Rent", "Rent"], ["Farm", "2024", "2025"]]
    rows = [["Mill farm", "900", "950"], ["Поле", "", "45"]]
    assert [table.data for table in document.find("Rents").tables] == [header + rows]
    assert document.find("Again").tables[0].data == [["Farm", "Rent"], ["Barn", "40"]]
    assert document.text.count("Due in March.") == 2


def test_an_opendocument_chart_is_a_table_of_its_data():
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    rows = [f"<table:table-row>{cell(a)}{cell(b)}</table:table-row>" for a, b in ("ab", "cd")]
    chart = opendocument("chart", f"<chart><table:table>{''.join(rows)}</table:table></chart>")
    link = '<draw:object xmlns:x="http://www.w3.org/1999/xlink" x:href="./Object 1"/>'
    deck = io.BytesIO(
        opendocument("presentation", f"<draw:page><draw:frame>{link}</draw:frame></draw:page>")
    )
    with ZipFile(deck, "a") as file:
        file.writestr("Object 1/content.xml", ZipFile(io.BytesIO(chart)).read("content.xml"))
    assert doc2dict.parse(deck.getvalue()).tables[0].data == [["a", "b"], ["c", "d"]]


def test_a_slides_exponents_stay_raised():
    """LibreOffice saved it from an invented deck."""
    text = doc2dict.parse(Path(__file__).parent / "files" / "raised.ppt.gz").text
    assert {"10⁶", "m²", "10⁻⁴⁵", "10⁷", "1st"} <= set(text.split())


@pytest.mark.parametrize(("others", "shown"), [("Año", "⁻¹⁰⁵⁹"), ("Þórður", "-1059")])
def test_text_of_single_bytes_holds_any_exponent_unless_it_needs_the_stand_ins(others, shown):
    exponents = Exponents()
    exponents.meet(others)
    raised = exponents.raised(b"-1059", "latin-1")
    assert len(raised) == 5
    assert exponents.restored(others + raised.decode("latin-1")) == others + shown


def rtf(body):
    fonts = rb"{\fonttbl{\f0 Arial;}{\f3\fcharset2{\*\panose 05}Symbol;}{\f4\fcharset2 Wingdings;}}"
    return doc2dict.parse(rb"{\rtf1\ansi%b\pard\f0 %b\par}" % (fonts, body))


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (rb"5 {\f3 m}g", "5 μg"),
        (rb"5 \f3\fs20 m\f0 g", "5 μg"),
        (rb"{\loch\af3\hich\f3 \'a3} 7 {\f4\u-3842\'3f}", "≤ 7 ☑"),
        (rb'{\field{\*\fldinst SYMBOL 179 \\f "Symbol" \\s 10}{\fldrslt\f3\fs20}} 8', "≥ 8"),
        (rb"a{\f4\fs20}{\f4\fi-36 }{\f4\ul}{\f3\u8804\'3f}", "a≤"),
        (rb"{\f3 A slip} {\f3\plain am}", "A slip am"),
        (
            rb"{\field{\*\fldinst{EQ \\* jc2 \\o\\ad(\\s\\up 9(}{\u12363?}{),}{\u23383?}{)}}"
            rb"{\fldrslt }}!",
            "字!",
        ),
        (rb"Shown{\*\blob\bin3 }{\}{\v HIDDEN} C:\\bin2 x", r"Shown C:\bin2 x"),
    ],
)
def test_an_rtf_files_signs_and_fields_are_as_word_shows_them(body, shown):
    assert rtf(body).text.strip() == shown


def test_the_picture_that_stands_in_for_an_rtf_equation_is_left_out():
    picture = rb"{\mmathPict{\*\shppict{\pict\pngblip 89504e47}}}"
    assert rtf(rb"A {\mmath{\*\moMath{\mr r}}%b}" % picture).to_markdown() == "A $r$\n"


def test_what_a_condition_or_a_shape_hides_stays_out_of_an_opendocument_file():
    sign = '<style:style style:name="s"><style:text-properties style:font-name="Symbol"/></style:style>'  # noqa: E501
    body = (
        '<text:section text:is-hidden="true"><text:p>HIDDEN</text:p></text:section>'
        '<text:p><text:hidden-paragraph text:is-hidden="true"/>HIDDEN</text:p>'
        '<text:p><text:hidden-paragraph/>5 <text:span text:style-name="s">m</text:span>g '
        '<text:hidden-text text:is-hidden="true">HIDDEN</text:hidden-text><text:ruby>'
        "<text:ruby-base>字</text:ruby-base><text:ruby-text>じ</text:ruby-text></text:ruby>"
        '<draw:rect draw:display="none"><text:p>HIDDEN</text:p></draw:rect></text:p>'
    )
    assert doc2dict.parse(opendocument("text", body, sign)).text.strip() == "5 μg 字"


def test_headers_and_footers_are_furniture():
    file = io.BytesIO(opendocument("text", "<text:p>Rents</text:p>"))
    with ZipFile(file, "a") as odt:
        spaces = " ".join(
            f'xmlns:{own}="urn:oasis:names:tc:opendocument:xmlns:{own}:1.0"'
            for own in ("style", "text")
        )
        odt.writestr(
            "styles.xml",
            f"<styles {spaces}><style:master-page><style:header><text:p>Estate</text:p>"
            '</style:header><style:footer style:display="false"><text:p>Off</text:p>'
            "</style:footer></style:master-page></styles>",
        )
    running = rb"\headery720{\header\pard Estate\par}{\footerf\pard Estate\par}Rents"
    for document in (doc2dict.parse(file.getvalue()), rtf(running)):
        assert document.text.strip() == "Rents"
        assert [node["text"] for node in document.furniture] == ["Estate"]

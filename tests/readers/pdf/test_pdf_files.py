"""Opening PDFs, choosing pages, and what their authors declared."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from pdfs import (
    build,
    lines_of,
    mapped_font,
    picture,
    prose,
    rectangle,
    rows,
    stream,
    text,
    texts_of,
)
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

import doc2dict
from doc2dict.errors import (
    DamagedFileError,
    LimitError,
    OptionError,
    PasswordError,
    ScannedDocumentError,
)
from doc2dict.limits import MAX_ROW_OBJECTS
from doc2dict.model.lines import ReadOptions
from doc2dict.readers import read
from doc2dict.readers.page_ranges import select_pages
from doc2dict.readers.pdf import read_pdf
from doc2dict.readers.pdf.pdfium import PdfFile
from doc2dict.readers.source import Source

SCAN = picture(0, 0, 612, 792)


def numbered(count, **extras):
    return build(*[text(72, 200, f"Page {n}.") for n in range(1, count + 1)], **extras)


def warnings_of(data):
    return [(warning.code, warning.page) for warning in read_pdf(data, ReadOptions()).warnings]


def locked(user):
    file = io.BytesIO()
    canvas = Canvas(file, encrypt=StandardEncryption(user, "owner", canCopy=0))
    canvas.drawString(72, 600, "Secret")
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("spec", "numbers"),
    [
        (None, [1, 2, 3, 4]),
        ("all", [1, 2, 3, 4]),
        ("4, 1-2,2", [1, 2, 4]),
        ("3-", [3, 4]),
        ("3-9", [3, 4]),
    ],
)
def test_page_selection(spec, numbers):
    assert select_pages(spec, 4) == numbers


@pytest.mark.parametrize("spec", ["", "0", "3-2", "5", "one", "1,,2", 2, [1, 2]])
def test_a_bad_selection_is_refused(spec):
    with pytest.raises(OptionError):
        select_pages(spec, 4)


def test_chosen_pages_keep_their_numbers_and_report_progress():
    calls = []
    lines = lines_of(numbered(4), pages="2,4", progress=lambda *counts: calls.append(counts))
    assert [(line.text, line.page) for line in lines] == [("Page 2.", 2), ("Page 4.", 4)]
    assert calls == [(1, 2), (2, 2)]


def test_passwords():
    assert texts_of(locked("open"), password="open") == ["Secret"]
    assert texts_of(locked("")) == texts_of(locked(""), password="unneeded") == ["Secret"]
    with pytest.raises(PasswordError, match="needs a password"):
        texts_of(locked("open"))
    with pytest.raises(PasswordError, match="wrong"):
        texts_of(locked("open"), password="shut")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"HTTP/1.1 200 OK\r\n" * 200 + data,
        lambda data: data.replace(b" 00000 n", b"9 0000 n"),
        lambda data: data.replace(b"startxref\n", b"startxref\n1"),
        lambda data: data + b"\0" * 5000,
    ],
)
def test_a_spoiled_wrapping_changes_nothing(spoil):
    assert texts_of(spoil(numbered(2))) == ["Page 1.", "Page 2."]


@pytest.mark.parametrize("data", [b"%PDF-1.7\n", numbered(2)[:300], build()])
def test_a_damaged_file_is_refused(data):
    with pytest.raises(DamagedFileError):
        texts_of(data)


def test_a_bad_page_is_named_and_costs_no_other():
    data = numbered(3, objects={1004: "null"})
    assert texts_of(data) == ["Page 1.", "Page 3."]
    assert warnings_of(data) == [("damaged_page", 2)]


def test_a_page_with_broken_content_is_named():
    data = numbered(2, objects={1003: stream("not deflated", "/Filter /FlateDecode")})
    assert (texts_of(data), warnings_of(data)) == (["Page 2."], [("empty_page", 1)])


def test_a_scanned_page_is_named():
    assert warnings_of(build(text(72, 200, "Text"), SCAN)) == [("scanned_page", 2)]


@pytest.mark.parametrize("stamp", ["", text(400, 780, "Scanned on Monday")])
def test_a_scanned_file_is_refused(stamp):
    with pytest.raises(ScannedDocumentError, match="OCR"):
        texts_of(build([SCAN, stamp], [SCAN, stamp]))


def test_a_scan_under_a_long_stamp_is_a_scan():
    stamp = "Case 1:26-cv-00123 Document 45 Filed 03/02/26 Page 1 of 9 Page ID #: 812 Exhibit B"
    with pytest.raises(ScannedDocumentError):
        doc2dict.parse(build([picture(0, 0, 612, 792), text(72, 20, stamp)]))


def test_a_stamp_in_the_middle_of_a_scan_is_told_from_a_title_on_a_photograph():
    rows_of_print = ("F0" * 8 + "FF" * 8) * 20
    scan = f"q 612 0 0 792 0 0 cm BI /W 64 /H 40 /CS /G /BPC 1 /F /AHx ID {rows_of_print}> EI Q "
    stamp = text(200, 400, "RECEIVED 3 March")
    for ground, codes in (scan, ["scanned_page"]), (picture(0, 0, 612, 792), []):
        data = build([ground, stamp], text(72, 90, "A typed page."))
        document = doc2dict.parse(data, ocr="never")
        assert [warning.code for warning in document.warnings] == codes


def _print(bottom, height):
    rows = ("F0" * 8 + "FF" * 8) * 20
    return f"q 612 0 0 {height} 0 {bottom} cm BI /W 64 /H 40 /CS /G /BPC 1 /F /AHx ID {rows}> EI Q "


@pytest.mark.parametrize(
    ("page", "codes"),
    [
        ([_print(0, 792), text(72, 760, "A year on the open sea", size=24)], []),
        (
            [_print(0, 792), text(72, 760, "DRAFT NOT FOR PUBLIC RELEASE", size=24)],
            ["scanned_page"],
        ),
        ([_print(0, 380), _print(412, 380), text(72, 400, "Figure 1")], []),
        ([_print(0, 396), _print(396, 396), text(72, 400, "RECEIVED")], ["scanned_page"]),
    ],
    ids=["cover", "large stamp", "two figures", "two strips"],
)
def test_a_cover_or_a_page_of_figures_is_no_scan(page, codes):
    document = doc2dict.parse(build(page, text(72, 90, "A typed page.")), ocr="never")
    assert [warning.code for warning in document.warnings] == codes


def test_past_the_cover_large_words_on_a_scan_are_a_stamp():
    page = [_print(0, 792), text(72, 760, "Copy for the use of members only", size=24)]
    document = doc2dict.parse(build(text(72, 90, "A typed page."), page), ocr="never")
    assert [warning.code for warning in document.warnings] == ["scanned_page"]


@pytest.mark.parametrize(
    ("catalog", "code", "words"),
    [
        ("/NeedsRendering true /AcroForm << /Fields [] /XFA 100 0 R >>", "xfa_form", "XFA"),
        ("/Collection << >> /Names << /EmbeddedFiles 101 0 R >>", "portfolio", "its files"),
    ],
)
def test_a_cover_page_says_what_it_stands_for(catalog, code, words):
    files = "<< /Names [(report.pdf) << /F (report.pdf) /EF << /F 100 0 R >> >>] >>"
    data = build(
        text(72, 90, "Please wait"), catalog=catalog, objects={100: stream("x"), 101: files}
    )
    (warning,) = doc2dict.parse(data, pages="1").warnings
    assert warning.code == code
    assert words in warning.message


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (
            "/Title (Harbour Rules) /Author (Jane Roe) /CreationDate (D:20260302101500Z)",
            {"title": "Harbour Rules", "author": "Jane Roe", "date": "2026-03-02"},
        ),
        ("/Title (Microsoft Word - rules.docx) /Author (Administrator) /CreationDate (D:0000)", {}),
        ("/Title (untitled) /Author (anonymous) /CreationDate (D:20261399)", {}),
    ],
)
def test_the_description_is_kept_where_a_person_wrote_it(entries, expected):
    data = build(text(72, 90, "Text"), catalog="/Lang (en-GB)", objects={100: f"<< {entries} >>"})
    data = data.replace(b"/Root 1 0 R", b"/Root 1 0 R /Info 100 0 R")
    keys = ("title", "author", "date", "language")
    found = {key: value for key, value in doc2dict.parse(data).metadata.items() if key in keys}
    assert found == expected | {"language": "en-GB"}


def test_unreadable_codes_are_named():
    data = build(text(72, 200, "ABC CBA BAC", font="U"), **mapped_font("\ue001\ue002\ue003"))
    warnings = doc2dict.parse(data, ocr="never").warnings
    assert [(warning.code, warning.page) for warning in warnings] == [("unreadable_text", 1)]


def test_text_of_an_absurd_extent_costs_no_other():
    absurd = "BT /R 10 Tf 0 1 -1 0 300 300 Tm 2147483647 Tz (WWWWWWWW) Tj ET"
    data = build([text(72, 200, "Coasts are long."), absurd], [text(72, 300, "Bays too."), absurd])
    words = doc2dict.parse(data).text.split()
    assert [word for word in words if "W" not in word] == ["Coasts", "are", "long.", "Bays", "too."]


def test_rendering_and_its_limit():
    with PdfFile(build(rectangle(10, 20, 5, 5, "1 0 0"))) as pdf:
        image = pdf.render(1, 144)
        assert image.size == (1224, 1584)
        assert (image.getpixel((25, 45)), image.getpixel((0, 0))) == ((255, 0, 0), (255, 255, 255))
        with pytest.raises(LimitError, match="pixels"):
            pdf.render(1, 7200)


def test_jobs_and_threads_give_the_same_result():
    pages = [
        [text(72, 100, f"{n}. Region {n}", 14, "B"), *rows(72, 130, prose("Text", 3))]
        for n in range(1, 70)
    ]
    data = build(*pages)

    def parsed(jobs):
        return doc2dict.parse(data, jobs=jobs, detail=True).to_json()

    expected = parsed(1)
    assert parsed(2) == expected
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(parsed, [1] * 4)) == {expected}


def test_bookmarks_count_where_the_page_prints_them():
    target = "/Dest [1002 0 R /Fit]"
    objects = {
        100: "<< /First 101 0 R >>",
        101: f"<< /Title (Coasts) {target} /First 102 0 R /Next 103 0 R >>",
        102: f"<< /Title (1.1 BAYS) {target} >>",
        103: f"<< /Title (Not printed) {target} /Next 101 0 R >>",
    }
    drawn = rows(72, 100, ["1 Coasts", "Bays", "Some text."], leading=3)
    lines = lines_of(build(drawn, catalog="/Outlines 100 0 R", objects=objects))
    assert [line.declared_level for line in lines] == [1, 2, 0]


def test_tags_give_levels_and_artifacts_count_in_the_margins():
    drawn = [
        f"/Artifact BMC {text(72, 40, 'Head')} EMC",
        f" /P << /MCID 0 >> BDC {text(72, 200, 'Coasts')} EMC",
        f" /Artifact BMC {text(72, 400, 'A text box.')} EMC",
    ]
    objects = {
        100: "<< /Type /StructTreeRoot /K 101 0 R /ParentTree << /Nums [0 [101 0 R]] >> >>",
        101: "<< /S /H2 /P 100 0 R /Pg 1002 0 R /K 0 >>",
    }
    catalog = "/MarkInfo << /Marked true >> /StructTreeRoot 100 0 R"
    lines = lines_of(build(drawn, catalog=catalog, page="/StructParents 0", objects=objects))
    assert [(line.hint, line.declared_level) for line in lines] == [
        ("furniture", 0),
        ("", 2),
        ("", 0),
    ]


def test_row_of_too_many_pieces_is_refused_unless_in_order():
    pieces = [text(10 + n / 20, 100, chr(97 + n % 23), 1) for n in range(MAX_ROW_OBJECTS + 1)]
    assert len("".join(texts_of(build(pieces))).replace(" ", "")) == len(pieces)
    with pytest.raises(LimitError, match="page 1 has more than 10,000 pieces of text in one row"):
        texts_of(build(pieces[::-1]))


def test_a_missing_page_is_reported_with_the_name_of_its_file():
    source = Source("atlas.pdf", numbered(2), "pdf")
    with pytest.raises(OptionError, match=r"^atlas\.pdf: there is no page 9"):
        read(source, ReadOptions(pages="9"))


def test_a_portfolios_files_are_sections():
    entry = "({0}) << /F ({0}) /EF << /F {1} 0 R >> >>".format
    files = f"<< /Names [{entry('a.txt', 100)} {entry('b.pdf', 102)}] >>"
    objects = {100: stream("Nine acres."), 101: files, 102: stream("%PDF-1.4 cut")}
    catalog = "/Collection << >> /Names << /EmbeddedFiles 101 0 R >>"
    document = doc2dict.parse(build(text(72, 90, "Get a viewer"), catalog=catalog, objects=objects))
    assert document.text.split() == ["a.txt", "Nine", "acres."]
    assert [warning.code for warning in document.warnings] == ["unread_attachment"]


def test_a_pdfs_own_labels_are_its_printed_pages():
    labels = "/PageLabels << /Nums [0 << /S /r >> 1 << /S /D /P (A-) >> 2 << /S /D /St 3 >>] >>"
    pages = [text(72, 300, f"{word} is sown.") for word in ("Rye", "Wheat", "Barley")]
    blocks = doc2dict.parse(build(*pages, catalog=labels)).blocks
    assert [block.printed_page for block in blocks] == ["i", "A-1", ""]

"""Taking input: formats, encodings, refusals and EDGAR's wrappers."""

import gzip
import io
import zipfile

import pytest
from samples import EXAMPLES

import doc2dict
from doc2dict import errors, readers
from doc2dict.model.lines import ReadOptions
from doc2dict.readers import source
from doc2dict.readers.source import load_source

PDF = (EXAMPLES / "annual-report.pdf").read_bytes()


def read(data):
    return readers.read(load_source(data), ReadOptions())


def texts(reading):
    return [line.text for line in reading.lines]


def archive(*names):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name in names:
            file.writestr(name, PDF if name.endswith("pdf") else "<x/>")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "format"),
    [
        (b"<!DOCTYPE html><title>x</title>", "html"),
        (b"\n\n<HTML><BODY>x", "html"),
        (b"<?xml version='1.0'?><!-- <made> --><html>x</html>", "html"),
        (b"<!--" + b"x" * 10_000 + b"--><p>x", "html"),
        (b" " * 10_000 + b"<p>x", "html"),
        (b"<table><tr><td>x", "html"),
        (b"Some <b>bold</b> words", "html"),
        (b"Saved from an old site\n\n\n\n\n\n\n<html>\n<body>\nx", "html"),
        (b"<PAGE>\nWords", "text"),
        (b"<TABLE> <S> <C>\n<ARTICLE> 5\n<CASH>  12", "text"),
        (b"Start a page with\n<html> and go on.\n", "text"),
        (b"BMW makes cars.\x00", "text"),
        (b"Files start with %PDF-1.4 and go on.", "text"),
        (b"Content-Type: application/pdf\r\n\r\n" + PDF, "pdf"),
        (b"<SEC-DOCUMENT>1.txt", "submission"),
        (archive("a.pdf", "word/list.xml"), "zip"),
        (b"{\\rtf1\\ansi words}", "rtf"),
        (b"<?xml version='1.0'?><form><a>1</a></form>", "xml"),
        (b"<?xml version='1.0'?><table><row><x>1</x><y>2</y></row></table>", "xml"),
        (b"<?xml version='1.0'?><body><mass>1</mass><age>2</age></body>", "xml"),
        (b"<?xml version='1.0'?><table><tr><td>1</td></tr></table>", "html"),
        (b"<?xml version='1.0'?><body><p>Rye</p></body>", "html"),
        (b"<stock><item><name>Rope</name></item></stock>", "xml"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_the_format_comes_from_the_content(data, format):
    assert load_source(data).format == format


def test_names_compression_and_kinds_of_input_change_nothing(tmp_path):
    data = b"<p>Words</p>"
    path = tmp_path / "r\xe9sum\xe9 1.PDF"
    path.write_bytes(gzip.compress(data))
    for origin in (path, str(path), io.BytesIO(data), bytearray(data), memoryview(data)):
        assert load_source(origin)[1:] == (data, "html")
    with path.open("rb") as file:
        assert load_source(file).name == str(path)


@pytest.mark.parametrize("template", ["<p>{}</p>", "{}"])
@pytest.mark.parametrize("words", ["The price is £5", "Société’s “net” — ½", "10 µm"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_undeclared_encodings(template, words, encoding):
    assert texts(read(template.format(words).encode(encoding))) == [words]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("shift_jis", "年次報告"), ("gbk", "年度报告"), ("koi8-r", "Отчёт"), ("iso-8859-1", "Año")],
)
def test_declared_encodings(encoding, words):
    assert texts(read(f'<meta charset="{encoding}"><p>{words}'.encode(encoding))) == [words]


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (b"", errors.InputError, "empty"),
        (b"\xef\xbb\xbf \r\n", errors.InputError, "empty"),
        (gzip.compress(b""), errors.InputError, "empty"),
        (gzip.compress(b"words" * 99)[:-9], errors.DamagedFileError, "gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", errors.DamagedFileError, "picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", errors.DamagedFileError, "picture"),
        (b"GIF89a\1\0\1\0\0\0", errors.UnsupportedFormatError, r"picture \(GIF\)"),
        (b"<svg><title>x</title></svg>", errors.UnsupportedFormatError, r"picture \(SVG\)"),
        (archive("[Content_Types].xml", "word/a.xml"), errors.DamagedFileError, "Word"),
        (archive("[Content_Types].xml", "xl/a.xml"), errors.DamagedFileError, "workbook"),
        (archive("[Content_Types].xml", "visio/a.xml"), errors.UnsupportedFormatError, "drawing"),
        (archive("word/a.xml")[:-9], errors.DamagedFileError, "truncated"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), errors.DamagedFileError, "Office"),
        (archive("a.css"), errors.InputError, "no document"),
        (b"%!PS-Adobe-3.0\n", errors.UnsupportedFormatError, "PS"),
        (b"<?xml version='1.0'?><form><a>1</form>", errors.DamagedFileError, "XML"),
        (bytes(range(256)), errors.UnsupportedFormatError, "binary"),
        ("Words".encode("utf-16-le"), errors.UnsupportedFormatError, "byte order mark"),
        (PDF[:300], errors.DamagedFileError, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, data, error, cause):
    path = tmp_path / "report.html"
    path.write_bytes(data)
    with pytest.raises(error, match=cause) as caught:
        doc2dict.parse(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert str(caught.value).count("report.html") == 1


def test_what_cannot_be_opened(tmp_path):
    for origin, cause in [
        (tmp_path / "none.html", "no such file"),
        (tmp_path, "directory|denied"),
        (io.StringIO("<p>x"), "binary mode"),
        ("<html>\n" + "<p>Words</p>" * 99, "a str is a path"),
    ]:
        with pytest.raises(errors.InputError, match=cause) as caught:
            load_source(origin)
        assert len(str(caught.value)) < 300


def test_size_limits(monkeypatch):
    monkeypatch.setattr(source, "MAX_INPUT_BYTES", 1000)
    monkeypatch.setattr(readers, "MAX_DOCUMENT_BYTES", 100)
    for origin in (b"x" * 1001, io.BytesIO(b"x" * 1001), gzip.compress(b"x" * 1001), b"x" * 101):
        with pytest.raises(errors.LimitError, match="limit"):
            read(origin)


def test_pages_can_be_chosen_in_html_and_text():
    for data in (b"One\fTwo", b'<p>One<p style="page-break-before: always">Two'):
        assert doc2dict.parse(data, pages="2").text.strip() == "Two"
        with pytest.raises(errors.OptionError, match="no page 3"):
            doc2dict.parse(data, pages="3")
    with pytest.raises(errors.OptionError, match="submission"):
        doc2dict.parse(SUBMISSION.encode(), pages="1")


def enclosed(form, body, fields=""):
    return f"<DOCUMENT>\n<TYPE>{form}\n<SEQUENCE>1\n{fields}<TEXT>\n{body}\n</TEXT>\n</DOCUMENT>\n"


HEADER = "<SEC-DOCUMENT>1.txt\n<SEC-HEADER>1.hdr\nFORM TYPE:\t8-K\n</SEC-HEADER>\n"
SUBMISSION = (
    HEADER
    + enclosed("8-K", "<XBRL>\n<?xml version='1.0'?><html><p>Main</p></html>\n</XBRL>")
    + enclosed("EX-99.1", "Release\n<PAGE>\nMore", "<DESCRIPTION>PRESS RELEASE\n")
    + enclosed("EX-99.2", "<PDF>\nbegin 644 a.pdf\nM)5!$\nend\n</PDF>", "<FILENAME>a.pdf\n")
    + enclosed("GRAPHIC", "begin 644 a.jpg\nM_]C_X\nend")
    + enclosed("EX-101.SCH", "<XBRL><schema/></XBRL>")
    + enclosed("XML", "<html><p>Rendered</p></html>", "<FILENAME>R1.htm\n")
    + "</SEC-DOCUMENT>\n"
)


@pytest.mark.parametrize(("body", "format"), [("<p>Words</p>", "html"), ("Words", "text")])
def test_a_wrapper_around_one_document_gives_its_form(body, format):
    reading = read(enclosed("10-K", body, "<DESCRIPTION>REPORT\n").encode())
    assert (reading.format, reading.form, texts(reading)) == (format, "10-K", ["Words"])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_submission_gives_its_readable_documents(newline):
    reading = read(SUBMISSION.replace("\n", newline).encode())
    assert [(part.form, part.title, texts(part)) for part in reading.parts] == [
        ("8-K", "", ["Main"]),
        ("EX-99.1", "PRESS RELEASE", ["Release", "More"]),
    ]
    assert (reading.format, reading.pages) == ("submission", 3)
    assert [notice.message for notice in reading.warnings] == [
        "a.pdf is an encoded attachment, and was left out"
    ]


def test_a_submission_that_was_cut_short_keeps_what_it_has_and_says_so():
    reading = read(SUBMISSION[: SUBMISSION.index("<PAGE>")].encode())
    assert [texts(part) for part in reading.parts] == [["Main"], ["Release"]]
    assert [notice.code for notice in reading.warnings] == ["truncated"]


def test_a_submission_with_nothing_to_read_is_refused():
    with pytest.raises(errors.UnsupportedFormatError, match="4 is XML that cannot be read"):
        read((HEADER + enclosed("4", "<XML>\n<?xml version='1.0'?><owner></XML>")).encode())


@pytest.mark.parametrize(
    "rest", ["Harbour\n=======\n\nBoats.", "See [the log](https://a.example)."]
)
def test_markdown_without_hashes_may_open_with_a_tag(rest):
    data = f'<p align="center"><img src="logo.png"></p>\n\n{rest}\n'.encode()
    assert doc2dict.parse(data).metadata["format"] == "text"


@pytest.mark.parametrize(
    ("text", "codes"), [(b"\xa35", ["unreadable_text"]), ("\ufffd".encode(), [])]
)
def test_bytes_that_belie_the_declared_encoding_get_a_warning(text, codes):
    warnings = doc2dict.parse(b"<meta charset=utf-8><p>Fee " + text + b" due").tree.warnings
    assert [warning.code for warning in warnings] == codes

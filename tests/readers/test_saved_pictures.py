"""Pictures, written to a folder."""

import base64
import io
import subprocess
import sys
from email.message import EmailMessage

import docx
import pytest
from pdfs import build, picture, prose, rows
from PIL import Image

import doc2dict

PDF = build([picture(72, 100, 144, 72), *rows(72, 260, prose("The", 4, 110))])


def png():
    stream = io.BytesIO()
    Image.new("RGB", (3, 2), "red").save(stream, "PNG")
    return stream.getvalue()


def sources(document):
    return [block.image.src for block in document.blocks if block.image]


def test_a_pdfs_picture_is_written_as_its_page_shows_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path,) = sources(doc2dict.parse(PDF, images="out"))
    with Image.open(path) as written:
        assert (written.size, written.getpixel((200, 100))) == ((400, 200), (120, 120, 120))


def test_only_the_bitmaps_that_a_page_holds_are_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "local.png").write_bytes(png())
    others = [str(tmp_path / "local.png"), "data:image/svg+xml,%3Csvg/%3E", "data:;base64,A"]
    inline = "data:image/png;base64," + base64.b64encode(png()).decode()
    html = "<p>Text</p>" + "".join(f'<img src="{source}">' for source in [inline, *others])
    found = sources(doc2dict.parse(html.encode(), images=tmp_path / "out"))
    (written,) = (tmp_path / "out").iterdir()
    assert (found, written.read_bytes()) == ([f"out/{written.name}", *others], png())


def word_file():
    document, stream = docx.Document(), io.BytesIO()
    document.add_paragraph("Text")
    document.add_picture(io.BytesIO(png()))
    document.save(stream)
    return stream.getvalue()


def mail():
    message = EmailMessage()
    message.set_content('<p>Text</p><img src="cid:logo">', subtype="html")
    message.add_related(png(), "image", "png", cid="<logo>")
    return message.as_bytes()


@pytest.mark.parametrize("make", [word_file, mail])
def test_a_picture_that_is_a_part_of_the_file_is_written_unchanged(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path,) = sources(doc2dict.parse(make(), images="out"))
    assert (tmp_path / path).read_bytes() == png()


def test_the_command_links_pictures_from_where_each_output_lies(tmp_path):
    (tmp_path / "in" / "deep").mkdir(parents=True)
    for name in ("a.pdf", "deep/b.pdf"):
        (tmp_path / "in" / name).write_bytes(PDF)
    command = [sys.executable, "-m", "doc2dict", "parse", "-f", "markdown", "--images", "out/img"]
    for arguments in ["in", "-o", "out"], ["in/a.pdf", "-o", "one.md"]:
        subprocess.run(command + arguments, cwd=tmp_path, check=True, capture_output=True)
    (name,) = [path.name for path in (tmp_path / "out" / "img").iterdir()]
    for output, link in {"out/a.pdf.md": "", "out/deep/b.pdf.md": "../", "one.md": "out/"}.items():
        assert f"![]({link}img/{name})" in (tmp_path / output).read_text()

"""A folder's scans are read, and its other pictures are no failure."""

import pdfs
import pytest
from PIL import Image
from scanned import photograph, saved

import doc2dict
from doc2dict.batch.paths import find_documents


@pytest.fixture
def folder(tmp_path):
    letter = photograph(*pdfs.rows(72, 60, pdfs.prose("Then", 3, 60), 12), height=120)
    files = dict.fromkeys(["scan.png", "old/2020/scan.jpg"], saved("PNG", letter))
    files["blank.jpg"] = saved("JPEG", Image.new("L", (300, 200), 200))
    files["news.html"] = b"<p>A boat.</p><img src=logo.png><img src='img/My%20Boat.JPG?v=2'>"
    assets = ["logo.png", "img/My Boat.JPG", "news_files/css/ground.png", "0123456789abcdef.png"]
    for name, data in (files | dict.fromkeys(assets, files["scan.png"])).items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(data)
    return tmp_path / "in"


def test_the_pictures_of_a_page_are_not_tried(folder):
    found = [path.removeprefix(f"{folder}/") for path in find_documents(str(folder))]
    assert found == ["blank.jpg", "news.html", "scan.png", "old/2020/scan.jpg"]


@pytest.mark.parametrize(("ocr", "summary"), [("auto", "3 written, 5"), ("never", "1 written, 7")])
def test_a_picture_that_gives_no_text_is_named_as_ignored(cli, folder, ocr, summary):
    result = cli("parse", "in", "-o", "out", "--ocr", ocr, "--jobs", "1")
    assert result.returncode == 0
    assert f"{summary} ignored" in result.stderr
    assert "ignored in/blank.jpg" in result.stderr


def test_it_fails_only_where_it_is_named(cli, folder):
    assert cli("parse", "in/blank.jpg", "in/news.html", "-o", "out", "--ocr", "never").returncode
    assert [bool(own.error) for own in doc2dict.parse_many(folder, ocr="never", jobs=1)] == [False]

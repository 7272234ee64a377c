"""Saved pages, mail and books."""

from email.message import EmailMessage

import pytest
from outlines import PROSE, P, nest
from packages import book_parts, zipped

import doc2dict

SHEET = ".title { font: bold 20pt serif } .gone { display: none }"
STYLED = f'<p class="title">Mühle</p>{P}<p class="gone">Hidden</p><p class="title">Barn</p>{P}'


def outline(document):
    return nest(document.to_dict()["document"], "title")


def mail(subject="Rents"):
    message = EmailMessage()
    message["From"], message["Subject"] = "Jörg <mill@example.org>", subject
    message["Date"] = "Tue, 05 Mar 2024 10:00:00 +0000"
    message.set_content("Plain words.", cte="base64")
    return message


def test_a_saved_page_has_its_style_sheets():
    page = EmailMessage()
    page["Snapshot-Content-Location"] = "https://mill.example/a/"
    markup = f'<html><link rel="stylesheet" href="../site.css">{STYLED}'
    place = "Content-Location: https://mill.example/{}".format
    page.set_content(markup, "html", "latin-1", "quoted-printable", headers=[place("a/")])
    page.add_related('@import "more.css";', "css", headers=[place("site.css")])
    page.add_related(SHEET, "css", cte="base64", headers=[place("more.css")])
    document = doc2dict.parse(bytes(page))
    assert document.metadata["format"] == "mhtml"
    assert outline(document) == {"Mühle": {}, "Barn": {}} and "Hidden" not in document.text


def test_mail_gives_its_richest_body_and_names_its_attachments():
    message = mail()
    message.add_alternative(f"<h1>March</h1>{P}", "html")
    message.add_attachment(b"PK\3\4", "application", "zip", filename="größe.zip")
    document = doc2dict.parse(bytes(message))
    assert PROSE in document.find("March").text and "Plain" not in document.text
    assert [document.metadata[key] for key in ("title", "author", "date")] == [
        *("Rents", "Jörg <mill@example.org>", "2024-03-05")
    ]
    assert [(w.code, w.message) for w in document.warnings] == [
        ("unread_attachment", "'größe.zip' was left out: the zip archive is truncated or damaged")
    ]


def test_a_forwarded_message_follows():
    message = mail("Fwd")
    message.add_attachment(mail("First"))
    assert doc2dict.parse(bytes(message)).text.count("Plain words.") == 2


def test_each_message_of_a_mailbox_is_a_page():
    box = b"".join(b"From mill Tue Mar  5 10:00:00 2024\n" + bytes(mail(s)) + b"\n" for s in "AB")
    assert "Subject: B" in doc2dict.parse(box, pages="2").text


def test_mail_that_is_cut_short_says_so():
    message = mail()
    message.add_alternative(P, "html")
    assert [w.code for w in doc2dict.parse(bytes(message)[:-60]).warnings] == ["truncated"]


def test_a_typed_memo_is_no_mail():
    memo = f"From: The miller\nSubject: Rents\n\n{PROSE}\n"
    assert doc2dict.parse(memo.encode()).metadata["format"] == "text"


def test_a_books_chapters_come_in_order_with_their_sheets():
    chapters = {"z": STYLED, "a": f'<a id="top"/><p class="title">Field</p>{P}'}
    document = doc2dict.parse(zipped(book_parts(chapters, style_css=SHEET)))
    assert list(outline(document)) == ["Mühle", "Barn", "Field"]
    assert [document.metadata[key] for key in ("format", "title", "pages")] == [
        "epub",
        "The Mill",
        2,
    ]


@pytest.mark.parametrize("tag", ["p", "h1", "h2"])
def test_a_books_contents_list_ranks_its_headings(tag):
    titled = f'<{tag} id="{{}}">{{}}</{tag}>{P}'.format
    chapters = {"a": titled("a", "Spring") + titled("b", "Sowing"), "c": titled("c", "Autumn")}
    entry = '<li><a href="text/{}">x</a>{}</li>'.format
    entries = entry("a.xhtml", f"<ol>{entry('a.xhtml#b', '')}</ol>") + entry("c.xhtml", "")
    item = '<item id="nav" href="nav.xhtml" properties="nav"/>'
    parts = book_parts(chapters, item, nav_xhtml=f"<html><nav><ol>{entries}</ol></nav></html>")
    assert outline(doc2dict.parse(zipped(parts))) == {"Spring": {"Sowing": {}}, "Autumn": {}}


def test_a_missing_chapter_is_named():
    parts = book_parts({"a": P, "b": P})
    del parts["book/text/b.xhtml"]
    [warning] = doc2dict.parse(zipped(parts)).warnings
    assert warning.message == "the chapter 'book/text/b.xhtml' is missing, and was left out"


def test_a_locked_book_is_refused():
    lock = '<encryption><CipherReference URI="book/text/a.xhtml"/></encryption>'
    with pytest.raises(doc2dict.PasswordError, match="DRM"):
        doc2dict.parse(zipped(book_parts({"a": P}) | {"META-INF/encryption.xml": lock}))


def test_mail_that_omits_its_mime_version_is_not_given_as_base64():
    message = b"Subject: Rents\nContent-Transfer-Encoding: base64\n\nUmVudHMgYXJlIGR1ZS4=\n"
    assert "Rents are due." in doc2dict.parse(message).text


def test_only_the_default_of_a_switch_is_read():
    switch = "<epub:switch><epub:case>25</epub:case><epub:default>25</epub:default></epub:switch>"
    assert doc2dict.parse(zipped(book_parts({"a": P + switch}))).text.count("25") == 1


def test_the_contents_list_is_found_among_a_books_other_lists():
    navs = "".join(
        f'<nav e:type="{kind}"><ol><li><a href="text/a.xhtml#{kind}">x</a></li></ol></nav>'
        for kind in ("landmarks", "toc")
    )
    chapter = f'<p id="toc">Spring</p>{P}<p id="landmarks">Rain</p>{P}'
    item = '<item id="nav" href="nav.xhtml" properties="nav"/>'
    nav = f'<html xmlns:e="http://www.idpf.org/2007/ops">{navs}</html>'
    document = doc2dict.parse(zipped(book_parts({"a": chapter}, item, nav_xhtml=nav)))
    assert next(iter(outline(document))) == "Spring"


def test_names_are_utf_8_without_the_flag():
    parts = book_parts({"muXXhle": P})
    parts = {name: own.replace("XX", "é") for name, own in parts.items()}
    data = zipped(parts).replace(b"muXXhle", "muéhle".encode())
    assert PROSE in doc2dict.parse(data).text


def test_names_in_a_zip_may_differ_only_in_case():
    text = doc2dict.parse(zipped({"Notes.txt": "Rye.", "notes.txt": "Oats."})).text
    assert "Rye." in text and "Oats." in text

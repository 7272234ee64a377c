"""Mail as programs really write and save it, and the files that it and a zip hold."""

import base64
import gzip
import io
import quopri
import random
import zipfile
from email.message import EmailMessage

import compressed_rtf
import pytest
from compounds import compound, properties
from outlines import P, nest
from packages import zipped
from PIL import Image
from samples import EXAMPLES

import doc2dict
from doc2dict.readers.containers import attachments, outlook

BODY = "The café’s rent is 900 from May."
ENCODERS = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring, "8bit": bytes}
SAVINGS = [
    lambda data: data,
    lambda data: data.replace(b"\n", b"\r\n"),
    lambda data: data.replace(b"\n", b"\r"),
    lambda data: b"\xef\xbb\xbf" + data,
    lambda data: b"\n" + data,
    lambda data: data.replace(b"\n", b"  \n"),
    lambda data: b"From mill Tue Mar  5 10:00:00 2024\n" + data,
    lambda data: data.decode().encode("utf-16"),
]
PDF = (EXAMPLES / "annual-report.pdf").read_bytes()


def outline(document):
    return nest(document.to_dict()["document"], "title")


def plain(body, *fields):
    return "\n".join(["MIME-Version: 1.0", *fields, "", ""]).encode() + body


def holding(subject="Rents", **files):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content("See the files.")
    for name, data in files.items():
        kind = () if isinstance(data, EmailMessage) else ("application", "octet-stream")
        message.add_attachment(data, *kind, filename=name.replace("_", "."))
    return message


@pytest.mark.parametrize("seed", range(60))
def test_mail_is_mail_however_it_was_saved_and_shows_no_bcc(seed):
    chance = random.Random(seed)
    encoding = chance.choice(list(ENCODERS))
    spelled = chance.choice([str.upper, str.lower])(encoding) + chance.choice(["", " ", "\t"])
    fields = [
        *("From: =?utf-8?q?J=C3=B6rg?= <mill@example.org>", "To: barn@example.org"),
        *("Bcc: secret@example.org", "Subject: Rents", "X-Spam: no", "MIME-Version: 1.0"),
        *("Content-Type: text/plain;\n charset=utf-8", f"Content-Transfer-Encoding: {spelled}"),
    ]
    chance.shuffle(fields)
    data = "\n".join(fields).encode() + b"\n\n" + ENCODERS[encoding](BODY.encode())
    document = doc2dict.parse(chance.choice(SAVINGS)(data))
    assert document.metadata["format"] == "eml"
    assert document.text.strip().split("\n\n") == [
        *("From: Jörg <mill@example.org>", "To: barn@example.org", "Subject: Rents", BODY)
    ]


@pytest.mark.parametrize(
    "fields",
    [
        ["From: mill@example.org", "Bcc: secret@example.org"],
        ["Message-ID: <1@example.org>", "Subject: Rents of", "the mill", "Bcc: secret@example.org"],
        ["Date: Tue, 5 Mar 2024 10:00:00 GMT", "Bcc: the secret list"],
    ],
)
@pytest.mark.parametrize("is_apple", [False, True])
def test_a_bare_or_broken_header_shows_no_bcc(fields, is_apple):
    data = "\n".join([*fields, "", BODY, ""]).encode()
    data = b"%-10d\n%b<?xml?><plist>secret</plist>" % (len(data), data) if is_apple else data
    text = doc2dict.parse(data).text
    assert BODY in text and "secret" not in text


def test_an_attachment_is_read_in_the_charset_that_the_message_declares():
    fields = "Content-Type: text/plain; charset=koi8-r", "Content-Disposition: attachment"
    document = doc2dict.parse(plain("Аренда мельницы".encode("koi8-r"), *fields))
    assert "Аренда мельницы" in document.text and not document.metadata["warnings"]


@pytest.mark.parametrize("cut", range(1, 5))
@pytest.mark.parametrize("footer", ["", "\n\n-- \nList footer"])
def test_damaged_base64_is_decoded_as_far_as_it_goes(cut, footer):
    body = base64.b64encode(b"The rent is due on Monday, in full.")[:-cut] + footer.encode()
    text = doc2dict.parse(plain(body, "Content-Transfer-Encoding: base64")).text
    assert "due on Monday" in text and ("List footer" in text) == bool(footer)


@pytest.mark.parametrize(("flag", "joined"), [("; delsp=yes", "00425518"), ("", "0042 5518")])
def test_flowed_rows_are_joined(flag, joined):
    data = plain(b"Track 0042 \n5518 today.\n", f"Content-Type: text/plain; format=flowed{flag}")
    assert f"Track {joined} today." in doc2dict.parse(data).text


def test_a_charset_is_believed_or_warned_of():
    seven = doc2dict.parse(plain("£900".encode("utf-7"), "Content-Type: text/plain; charset=utf-7"))
    wrong = doc2dict.parse(plain(b"\xa3900", "Content-Type: text/plain; charset=utf-8"))
    assert "£900" in seven.text and [w.code for w in wrong.warnings] == ["unreadable_text"]


def test_an_empty_page_gives_way_to_the_plain_text():
    message = holding()
    message.add_alternative("<html><body> </body></html>", "html")
    document = doc2dict.parse(bytes(message))
    assert "See the files." in document.text and not document.warnings


@pytest.mark.parametrize("encoding", ENCODERS)
def test_a_forwarded_message_is_decoded(encoding):
    inner = ENCODERS[encoding](plain(BODY.encode(), "Subject: First", "Bcc: secret@example.org"))
    fields = "Content-Type: message/rfc822", f"Content-Transfer-Encoding: {encoding}"
    text = doc2dict.parse(plain(inner, *fields)).text
    assert BODY in text and "secret" not in text


def test_a_bad_message_of_a_mailbox_costs_only_itself():
    prose = b"Dear Bo,\n\nFrom Monday fees apply.\nBerth: 40 crowns\n"
    messages = [
        plain(prose),
        plain(b"x", "Content-Type: multipart/mixed; boundary=z"),
        plain(b"End"),
    ]
    box = b"".join(b"From mill Tue Mar  5 10:00:00 2024\n%b\n" % own for own in messages)
    document = doc2dict.parse(box)
    assert (
        "Monday fees" in document.text and "40 crowns" in document.text and "End" in document.text
    )
    assert [(w.code, w.page) for w in document.warnings] == [("unread_attachment", 2)]


def test_each_attachment_is_a_section_and_a_bad_one_costs_only_itself():
    inner = holding("First", rents_csv=b"Farm,Rent\nMill,900\n")
    files = {"bad_pdf": PDF[:300], "a_zip": zipped({"x/b.html": f"<h1>March</h1>{P}"})}
    document = doc2dict.parse(bytes(holding(**files, first_eml=inner)))
    assert outline(document) == {
        "a.zip": {"x/b.html": {"March": {}}},
        "first.eml": {"rents.csv": {}},
    }
    assert document.text.startswith("Subject: Rents\n\nSee the files.")
    assert document.find("rents.csv").tables[0].data == [["Farm", "Rent"], ["Mill", "900"]]
    assert [w.message[:24] for w in document.warnings] == ["'bad.pdf' was left out: "]
    assert doc2dict.load(document.to_json().encode()).to_dict() == document.to_dict()


def test_a_mailboxs_attachments_stay_with_their_messages():
    box = b"".join(
        b"From mill Tue Mar  5 10:00:00 2024\n%b\n" % bytes(holding(name, a_txt=b"Words."))
        for name in "AB"
    )
    assert outline(doc2dict.parse(box)) == {"A": {"a.txt": {}}, "B": {"a.txt": {}}}
    assert outline(doc2dict.parse(box, pages="2")) == {"B": {"a.txt": {}}}


def test_messages_that_share_a_content_id_keep_their_own_pictures(tmp_path):
    box = b""
    for colour in ("red", "blue"):
        message, picture = EmailMessage(), io.BytesIO()
        Image.new("RGB", (9, 9), colour).save(picture, "PNG")
        message.set_content(f'{P}<img src="cid:one" alt="A field">', "html")
        message.add_related(picture.getvalue(), "image", "png", cid="<one>")
        box += b"From mill Tue Mar  5 10:00:00 2024\n" + bytes(message) + b"\n"
    assert not doc2dict.parse(box, images=tmp_path).warnings
    assert len(list(tmp_path.iterdir())) == 2


def test_a_zips_documents_are_sections_with_their_own_items():
    files = {
        "report.pdf": PDF,
        "__MACOSX/._report.pdf": b"\0\5\0",
        "site.css": "p {}",
        "é.txt": "Hi",
    }
    document = doc2dict.parse(zipped(files))
    assert list(outline(document)) == ["report.pdf", "é.txt"] and not document.warnings
    assert document.find("report.pdf").find("item1a") is not None


def test_files_within_files_have_a_limit():
    data = zipped({"deep.txt": "Deep words."})
    for _ in range(5):
        data = zipped({"a.zip": data, "b.txt": "Words."})
    document = doc2dict.parse(data)
    assert "Deep" not in document.text and document.text.count("Words.") == 5
    assert "limit of 5" in document.warnings[0].message


def test_the_files_of_a_zip_share_one_allowance(monkeypatch):
    allowance = attachments.Allowance
    monkeypatch.setattr(attachments, "Allowance", lambda: allowance(text=2500))
    words = gzip.compress(b"Words. " * 140)
    document = doc2dict.parse(zipped({f"{n}.zip": zipped({"a.gz": words}) for n in range(4)}))
    assert list(outline(document)) == ["0.zip", "1.zip"] and len(document.warnings) == 2


def test_files_that_are_no_documents_use_the_allowance_too(monkeypatch):
    allowance = attachments.Allowance
    monkeypatch.setattr(attachments, "Allowance", lambda: allowance(size=2500))
    document = doc2dict.parse(zipped({"a": "Words.", "b": bytes(3000), "c": "More."}))
    assert "More" not in document.text and "limit" in document.warnings[-1].message


def test_a_zip_that_is_too_large_or_locked_is_refused():
    def changed(**fields):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as file:
            file.writestr("a.txt", "Words.")
            for key, value in fields.items():
                setattr(file.filelist[0], key, value)
        return buffer.getvalue()

    with pytest.raises(doc2dict.LimitError, match="expands past"):
        doc2dict.parse(changed(file_size=10**9))
    with pytest.raises(doc2dict.PasswordError):
        doc2dict.parse(changed(flag_bits=1))


def outlook_message():
    rtf = (
        rb"{\rtf1\ansi\ansicpg1251\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag1 <h1>}\htmlrtf {\b"
        rb"\htmlrtf0 \'cc\'e0\'f0\'f2 \u8364?\htmlrtf }x\htmlrtf0{\*\htmltag1 </h1>}%b}"
        % P.encode()
    )

    def person(role, name):
        return properties(8, {0x0C15: role}, x3001=name, x39FE=f"{name}@example.org")

    message = properties(
        32,
        {0x0039: 133541064000000000},
        x0037="Rents",
        x0C1A="Jörg",
        x0C1F="/O=MILL/CN=J",
        x1000="Plain words.",
        x1009=compressed_rtf.compress(rtf),
    ) | {
        "__recip_version1.0_#00000000": person(1, "barn"),
        "__recip_version1.0_#00000001": person(3, "secret"),
        "__attach_version1.0_#00000000": properties(8, x3707="größe.txt", x3701=b"Nine acres."),
        "__attach_version1.0_#00000001": properties(
            8, x3001="First", x3701=properties(24, x1000="Old words.")
        ),
    }
    return compound(message)


def test_an_outlook_message_reads_as_mail():
    document = doc2dict.parse(outlook_message())
    assert [document.metadata[key] for key in ("format", "author", "date")] == [
        *("msg", "Jörg", "2024-03-05")
    ]
    assert outline(document) == {"Март €": {}, "größe.txt": {}, "First": {}}
    assert "To: barn <barn@example.org>" in document.text and "Old words." in document.text
    assert "secret" not in document.text and "Plain" not in document.text


def test_an_office_file_with_a_password_says_so():
    with pytest.raises(doc2dict.PasswordError):
        doc2dict.parse(compound({"EncryptedPackage": b"x", "EncryptionInfo": b"x"}))


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_zip_loses_no_file_for_its_name():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        for name, text in (("a.txt", "Rye"), ("a.txt", "Oats"), ("../b.txt", "Malt")):
            file.writestr(name, text)
    assert {"Rye", "Oats", "Malt"} <= set(doc2dict.parse(buffer.getvalue()).text.split())


def test_outlooks_html_survives_runs_of_control_words():
    rtf = rb"{\rtf1\fromhtml1 {\*\htmltag <p>}\htmlrtf\f0\fs20 RTF\f1\htmlrtf0 Rents}"
    assert outlook._html_in_rtf(rtf) == "<p>Rents"

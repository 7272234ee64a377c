"""Feed mutated samples to doc2dict. Only a result or a Doc2DictError may come of it.

    python tests/mutate.py 100000            # that many inputs
    python tests/mutate.py 1 --start 4711    # one of them again: each input has a seed

Inputs run in child processes, so that a crash or a hang is reported like any other fault.
"""

import argparse
import faulthandler
import gzip
import io
import multiprocessing
import random
import re
import sys
import tempfile
import traceback
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import decks
import packages
import pdfs
import scanned
from readers import test_xml_and_markdown as marked
from readers.containers import test_mail as mail
from readers.office import test_older_documents as older
from readers.office import test_sheets as sheets

import doc2dict
from doc2dict.mappings import builtin_names, builtin_source
from doc2dict.visualize import lines_view, tree_view

EXAMPLES = Path(__file__).parent.parent / "examples"
SECONDS = 20  # for one input
TOKEN = re.compile(rb'<[^<>]*>|"[^"\n]*"|-?\d+(?:\.\d+)?|\w+|\s+|.', re.DOTALL)
NUMBERS = b"0 -1 1 2 0.001 -0.5 90 700 -700 65536 2147483647 99999999999999999999 1e308 nan inf"
VALUES = b'null true [] {} "" "(" "\\u0000" [[]] [null] {"":1} "auto" "\\ud800"'
MARKUP = (
    b"<table> </table> <tr> <td> <pre> </pre> <ol><li> <sup> <h2> <br> <title/> <svg> <!-- <PAGE> "
    b"<TABLE> <S> <DOCUMENT> <TEXT> \x0c \x00 \xff \xc2\xad \xe2\x80\xae $ ( ) % | #"
)
ATTRIBUTES = [b"<td colspan=%s>", b"<td rowspan=%s>", b"<ol start=%s><li>", b"<font size=%s>"] + [
    b'<div style="%s%%spt">' % start
    for start in (b"font-size:", b"margin:", b"font-weight:", b"position:absolute;left:9pt;top:")
]
OPERATORS = [
    b"%s Tz ",
    b"%s Tc ",
    b"%s Ts ",
    b"%s Tr ",
    b"%s w ",
    b"0 1 -1 0 %s 0 cm ",
    b"%s 9 l S ",
]
MAIL = b"""MIME-Version: 1.0
From: =?utf-8?q?J=C3=B6rg?= <mill@example.org>
Date: Tue, 05 Mar 2024 10:00:00 +0000
Content-Type: multipart/related; start="<a>"; boundary="b"

--b
Content-Type: text/html; charset="latin-1"
Content-Location: https://mill.example/a/
Content-Transfer-Encoding: quoted-printable

<link rel=3D"stylesheet" href=3D"cid:c"><h1>M=FChle</h1><p>Rents are due.</p>
--b
Content-Type: text/css
Content-ID: <c>
Content-Transfer-Encoding: base64

cCB7IGNvbG9yOiByZWQgfQ==
--b
Content-Type: message/rfc822

Subject: Rents
Content-Disposition: attachment; filename*=utf-8''gr%C3%B6.txt

12 acres
--b--
"""


@cache
def sample(name):
    return (EXAMPLES / name).read_bytes()


def mutated(data, chance, inserts=()):
    tokens = TOKEN.findall(data)
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        numbers = [at for at, token in enumerate(tokens) if token[-1:].isdigit()]
        at, number = chance.randrange(len(tokens) + 1), chance.choice(NUMBERS.split())
        match chance.randrange(7):
            case 0:
                del tokens[at : at + chance.choice([1, 3, 40])]
            case 1:
                tokens[at:at] = tokens[at : at + chance.choice([1, 9, 60])] * chance.randint(1, 9)
            case 2:
                tokens[at : at + 1] = [chance.choice(tokens or [b""])]
            case 3:
                tokens[at : at + 1] = [chance.choice(VALUES.split())]
            case 4 if inserts:
                tokens.insert(at, chance.choice(inserts).replace(b"%s", number))
            case _ if numbers:
                tokens[chance.choice(numbers)] = number
    return b"".join(tokens)


def excerpt(name, chance):
    data = sample(name)
    start = chance.choice([0, chance.randrange(len(data))])
    return mutated(data[start : start + 3000], chance, MARKUP.split() + ATTRIBUTES)


def drawing(chance):
    page = [pdfs.text(72, 60, "1. Surveys", 16, "B"), pdfs.picture(72, 600, 200, 90)]
    page += pdfs.rows(72, 90, pdfs.prose("Left", 6)) + pdfs.rows(320, 90, pdfs.prose("Right", 6))
    is_ruled = chance.random() < 0.5
    for row in range(5):
        page += [pdfs.text(80 + 110 * n, 314 + 20 * row, f"{row},{n}00") for n in range(4)]
        page += [pdfs.rectangle(72, 300 + 20 * row, 440, 0.5)] * is_ruled
        page += [pdfs.rectangle(72 + 110 * row, 300, 0.5, 100)] * is_ruled
    return "".join(page).encode("latin-1")


def drawn(chance):
    """Mutate what a page draws, which PDFium passes on, and not the file's own structure."""
    content = drawing(chance)
    pages = [mutated(content, chance, OPERATORS) for _ in range(chance.choice([1, 1, 2]))]
    box = b"/Rotate %d /CropBox [0 0 612 792]" % chance.choice([0, 0, 90, 180, 270])
    entries = mutated(box, chance) if chance.random() < 0.2 else box
    return pdfs.build(*(p.decode("latin-1") for p in pages), page=entries.decode("latin-1"))


def write(document, chance):
    document.to_json(), document.to_markdown(), document.text, list(document.chunks(200))
    for table in document.tables:
        table.to_records(), table.to_csv()
    document.facts(), document.statement("income"), document.find_all("item8")
    if chance.random() < 0.1:
        tree_view(document), document.chunks(300, markdown=True, overlap=50)
        changes = doc2dict.diff(document, doc2dict.parse(sample("annual-report.html")))
        changes.to_json(), changes.to_markdown(), changes.to_html()


def parse(data, chance):
    write(doc2dict.parse(data, detail=chance.random() < 0.3), chance)
    if chance.random() < 0.02:
        lines_view(data)


def try_html(chance, file):
    parse(b"<html>" + excerpt("annual-report.html", chance), chance)


def try_text(chance, file):
    parse(excerpt("quarterly-report.txt", chance), chance)


def try_submission(chance, file):
    wrapper = b"<DOCUMENT>\n<TYPE>10-Q\n<TEXT>\n%s\n</TEXT>\n</DOCUMENT>\n"
    data = b"".join(wrapper % excerpt(n, chance) for n in ("handbook.html", "quarterly-report.txt"))
    parse(mutated(gzip.compress(data, mtime=0) if chance.random() < 0.2 else data, chance), chance)


def try_drawing(chance, file):
    data = drawn(chance)
    parse(data, chance)
    if chance.random() < 0.3:
        doc2dict.read_tables(data, method=chance.choice(["lattice", "stream"]))


def try_pdf_file(chance, file):
    data = sample(chance.choice(["annual-report.pdf", "statement.pdf"]))
    parse(mutated(data if chance.random() < 0.1 else drawn(chance), chance), chance)


def zipped(parts, chance):
    """Mutate one part of an archive, or at times the archive itself."""
    if chance.random() < 0.1:
        return mutated(packages.zipped(parts), chance)
    name = chance.choice([*parts, *[max(parts, key=lambda name: len(parts[name]))] * 4])
    return packages.zipped(parts | {name: still_xml(parts[name].encode(), chance)})


def still_xml(data, chance):
    """Most mutations break XML, and would test nothing but its parser."""
    for _ in range(20):
        changed = mutated(data, chance)
        with suppress(ElementTree.ParseError):
            ElementTree.fromstring(changed)
            break
    return changed


def try_word(chance, file):
    parse(zipped(packages.contract_parts(), chance), chance)


def try_slides(chance, file):
    parse(zipped(decks.talk_parts(), chance), chance)


def try_book(chance, file):
    chapters = {name: excerpt("handbook.html", chance).decode("latin-1")[:400] for name in "ab"}
    item = '<item id="nav" href="nav.xhtml" properties="nav"/>'
    nav = '<html><nav><ol><li><a href="text/a.xhtml#x">A</a></li></ol></nav></html>'
    css = '@import "style.css"; p { margin: 1em }'
    parse(zipped(packages.book_parts(chapters, item, nav_xhtml=nav, style_css=css), chance), chance)


def try_mime(chance, file):
    parse(mutated(chance.choice([b"", b"Snapshot-Content-Location: a\n"]) + MAIL, chance), chance)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name).decode() for name in file.namelist()}


def flipped(data, chance):
    """Change a few bytes of a binary file, mostly where it is not padding."""
    changed, used = bytearray(data), [at for at, byte in enumerate(data) if 0 < byte < 255]
    for at in chance.choices(used, k=chance.choice([1, 3, 20])):
        changed[at + chance.randrange(-1, 1)] = chance.choice([0, 1, 255, chance.randrange(256)])
    return bytes(changed)


def try_workbook(chance, file):
    def fill(book):
        sheet = book.add_worksheet()
        sheet.merge_range("B1:C1", "Rents", book.add_format())
        sheets.put(sheet, 1, 0, sheets.RENTS)

    data = sheets.workbook(fill) if chance.random() < 0.5 else sheets.hiding_opendocument(3)
    parse(zipped(unzipped(data), chance), chance)


def try_older_document(chance, file):
    binary = flipped(chance.choice([older.DOC, mail.outlook_message()]), chance)
    rtf, odt = mutated(older.RTF, chance), zipped(unzipped(older.ODT), chance)
    parse(chance.choice([binary, binary, rtf, odt]), chance)


def try_data(chance, file):
    xml = still_xml(chance.choice([marked.HOLDINGS, marked.ARTICLE]).encode(), chance)
    text = chance.choice([marked.MARKDOWN, 'Rents\nFarm;Rent\n"Mill";900\nBarn;4,5\n'])
    data = chance.choice([xml, mutated(text.encode(), chance, MARKUP.split())])
    parse(mutated(packages.zipped({"a": data}), chance) if chance.random() < 0.2 else data, chance)


def try_picture(chance, file):
    page = scanned.photograph(mutated(drawing(chance), chance).decode("latin-1"), dpi=90)
    corner = [chance.randrange(400) for _ in "xy"]
    page = page.crop([*corner, *(at + chance.choice([1, 9, 90, 300]) for at in corner)])
    page = scanned.skewed(page, chance.choice([0, 3, 45, 90]))
    kind, mode = chance.choice(["PNG", "JPEG", "TIFF"]), chance.choice(["1", "L", "RGB"])
    data = scanned.saved(kind, page.convert(mode))
    parse(mutated(data[:200], chance) + data[200:] if chance.random() < 0.4 else data, chance)


def try_mapping(chance, file):
    file.write_bytes(mutated(builtin_source(chance.choice(list(builtin_names()))).encode(), chance))
    doc2dict.parse(sample("handbook.html"), mapping=file).to_json()


def try_template(chance, file):
    file.write_bytes(mutated(sample("statement.toml"), chance))
    doc2dict.split(drawn(chance), file)


def try_saved(chance, file):
    saved = doc2dict.parse(sample("handbook.html"), detail=True).to_json().encode()
    write(doc2dict.load(mutated(saved, chance)), chance)


# The compiled PDF code gets the most, since a bad index there is a crash.
TRIALS = [try_html, try_text, try_drawing, try_drawing] * 2
TRIALS += [try_submission, try_pdf_file, try_mapping, try_template, try_saved]
TRIALS += [try_word, try_word, try_slides, try_book, try_mime, try_picture]
TRIALS += [try_workbook, try_older_document, try_data]


def run(seed, end, faults, file):
    """Report each place that raises once. `seed` is shared, so that it outlives a crash."""
    places = set()
    while seed.value < end:
        trial = TRIALS[seed.value % len(TRIALS)]
        faulthandler.dump_traceback_later(SECONDS, exit=True)
        try:
            trial(random.Random(seed.value), file)
        except doc2dict.Doc2DictError:
            pass
        except Exception as error:
            faults.value += 1
            if (place := traceback.extract_tb(error.__traceback__)[-1][:2]) not in places:
                places.add(place)
                print(f"seed {seed.value}, {trial.__name__}:", file=sys.stderr)
                traceback.print_exc(-3)
        seed.value += 1


def main():
    parser = argparse.ArgumentParser(description="Feed mutated samples to doc2dict.")
    parser.add_argument("count", type=int)
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    seed, faults = multiprocessing.Value("q", options.start), multiprocessing.Value("q", 0)
    end = options.start + options.count
    with tempfile.TemporaryDirectory() as folder:
        while seed.value < end:
            arguments = (seed, end, faults, Path(folder, "mutated.toml"))
            child = multiprocessing.Process(target=run, args=arguments)
            child.start()
            child.join()
            if child.exitcode:
                print(f"seed {seed.value}: crashed or hung ({child.exitcode})", file=sys.stderr)
                faults.value += 1
                seed.value += 1
    print(f"{options.count:,} inputs, {faults.value:,} faults")
    return int(faults.value > 0)


if __name__ == "__main__":
    sys.exit(main())

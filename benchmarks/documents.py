"""The documents to measure on: those of a given folder, or invented ones of any size."""

import csv
import gzip
import io
import random
import textwrap

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from benchmarks.tools import KINDS, Document

SUFFIXES = {".htm": ".html", ".xhtml": ".html"} | {suffix: suffix for suffix in KINDS}
PICTURES = {suffix: suffix for suffix in (".png", ".jpg", ".tif", ".tiff")}
VOCABULARY = (
    "the company sells maps charts and data to customers in each of its markets where demand "
    "for surveys rose while costs of paper fuel and labor fell during a year that brought new risks"
)
ITEMS = {"I": ["1", "1A", "2", "3"], "II": ["5", "7", "7A", "8"], "III": ["10"], "IV": ["15"]}
BLOCKS_A_PAGE = 10
FONT = "color:#000000;font-family:'Times New Roman',serif;font-size:10pt;line-height:120%"


def staged(folder, target, form=""):
    """Copy a folder's documents, decompressed, since most peers need a plain file."""
    forms = {}
    for listing in (folder / "SOURCES.tsv", folder.parent / "SOURCES.tsv"):
        if listing.exists():
            rows = csv.DictReader(listing.read_text("utf-8").splitlines(), delimiter="\t")
            forms |= {row["name"]: row["form"] for row in rows if "form" in row}
    target.mkdir(parents=True, exist_ok=True)
    documents = []
    for path in sorted(folder.rglob("*")):
        bare = path.with_suffix("") if path.suffix == ".gz" else path
        if suffix := (SUFFIXES | PICTURES if form == "scan" else SUFFIXES).get(bare.suffix.lower()):
            copy = target / ("-".join([*bare.relative_to(folder).parts[:-1], bare.stem]) + suffix)
            data = path.read_bytes()
            copy.write_bytes(data if bare is path else gzip.decompress(data))
            documents.append(Document(copy, forms.get(bare.stem, form)))
    if not documents:
        raise SystemExit(f"{folder} has no HTML, text, PDF or Word files")
    return documents


def generated(target, scale):
    """Write annual reports of three lengths, as HTML and as PDF."""
    target.mkdir(parents=True, exist_ok=True)
    documents = []
    for sections in (20, 100, 300):
        for suffix, write in ((".html", as_html), (".pdf", as_pdf)):
            path = target / f"report-{sections}{suffix}"
            path.write_bytes(write(report(round(sections * scale))))
            documents.append(Document(path, "10-K"))
    return documents


def words(chance, count):
    return " ".join(chance.choices(VOCABULARY.split(), k=count)).capitalize()


def figures(chance, count):
    amounts = ([f"{chance.randrange(10**5):,}" for _ in range(3)] for _ in range(count))
    return [["", "2025", "2024", "2023"], *([words(chance, 3), *row] for row in amounts)]


def report(sections):
    """Yield an annual report as (level, content): 1 to 3 are headings, 0 prose, None a table."""
    chance = random.Random(sections)
    yield 0, "Securities and Exchange Commission, Washington, D.C. 20549"
    yield 1, "FORM 10-K"
    for part, items in ITEMS.items():
        yield 1, f"PART {part}"
        for item in items:
            yield 2, f"Item {item}. {words(chance, 3).title()}"
            for _ in range(max(1, sections // 10)):
                yield 3, words(chance, 4).title()
                for _ in range(3):
                    yield 0, " ".join(f"{words(chance, 18)}." for _ in range(4))
                if chance.random() < 0.4:
                    yield None, figures(chance, 10)


def revised(blocks):
    """Reword one paragraph in ten, as the next year's report might."""
    chance = random.Random(0)
    return [
        (0, f"{words(chance, 9)}. {content}")
        if level == 0 and chance.random() < 0.1
        else (level, content)
        for level, content in blocks
    ]


def as_html(blocks):
    """Write HTML as filing agents do: inline styles, and a cell for each sign and gutter."""

    def span(text, extra=""):
        return f'<span style="{FONT}{extra}">{text}</span>'

    def cell(text):
        return f'<td style="padding:2px 1pt;vertical-align:bottom">{text and span(text)}</td>'

    pieces = ["<html><body>"]
    for count, (level, content) in enumerate(blocks, 1):
        if count % BLOCKS_A_PAGE == 0:
            folio = f'<div style="text-align:center">{span(count // BLOCKS_A_PAGE)}</div>'
            pieces.append(f'{folio}<hr style="page-break-after:always">')
        if level is None:
            pieces.append("<table>")
            for number, (label, *values) in enumerate(content):
                sign = "$" if number == 1 else ""
                cells = [label, *(text for value in values for text in (sign, value, ""))]
                pieces.append(f"<tr>{''.join(map(cell, cells))}</tr>")
            pieces.append("</table>")
        else:
            extra = f";font-weight:700;font-size:{14 - level}pt" if level else ""
            pieces.append(f'<div style="margin-top:6pt">{span(content, extra)}</div>')
    return "\n".join(pieces).encode()


def as_text(blocks):
    pieces = []
    for level, content in blocks:
        if level is None:
            pieces.append("\n".join("{:40}{:>12}{:>12}{:>12}".format(*row) for row in content))
        else:
            pieces.append(content.upper() if level else textwrap.fill("     " + content, 78))
    return "\n\n".join(pieces).encode()


def as_submission(main, exhibit):
    forms = [(b"10-K", main), *((b"EX-10.%d" % number, exhibit) for number in (1, 2, 3))]
    enclosure = b"<DOCUMENT>\n<TYPE>%s\n<TEXT>\n%s\n</TEXT>\n</DOCUMENT>\n"
    return b"<SEC-DOCUMENT>\n" + b"".join(enclosure % form for form in forms) + b"</SEC-DOCUMENT>"


def as_pdf(blocks):
    styles = getSampleStyleSheet()
    flow = [
        Table(content, style=[("ALIGN", (1, 0), (-1, -1), "RIGHT")])
        if level is None
        else Paragraph(content, styles[f"Heading{level}" if level else "BodyText"])
        for level, content in blocks
    ]
    buffer = io.BytesIO()
    SimpleDocTemplate(buffer, invariant=True).build(flow)
    return buffer.getvalue()


def as_pages(pages, paths=0):
    """Draw pages of prose, each with a scatter of short strokes."""
    chance, buffer = random.Random(pages), io.BytesIO()
    canvas = Canvas(buffer, invariant=True)
    for _ in range(pages):
        for row in range(40):
            canvas.drawString(72, 760 - 16 * row, words(chance, 12))
        for _ in range(paths):
            x, y, length = chance.uniform(50, 500), chance.uniform(50, 750), chance.uniform(2, 40)
            canvas.line(x, y, *chance.choice([(x + length, y), (x, y + length)]))
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()

"""Invented reports in the formats that wrap or picture a document."""

import csv
import io
import zipfile
from email.message import EmailMessage

import pypdfium2
import xlsxwriter

from benchmarks.documents import as_html

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
BLOCKS_A_CHAPTER = 100
SCAN_DPI = 200


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def as_word(blocks):
    def paragraph(text, level=0):
        outline = f'<w:pPr><w:outlineLvl w:val="{level - 1}"/></w:pPr>' if level else ""
        bold = "<w:rPr><w:b/></w:rPr>" if level else ""
        return f"<w:p>{outline}<w:r>{bold}<w:t>{text}</w:t></w:r></w:p>"

    def row(cells):
        return f"<w:tr>{''.join(f'<w:tc>{paragraph(text)}</w:tc>' for text in cells)}</w:tr>"

    body = "".join(
        f"<w:tbl>{''.join(map(row, content))}</w:tbl>"
        if level is None
        else paragraph(content, level)
        for level, content in blocks
    )
    main = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="word/document.xml"/>'
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": f'<Relationships xmlns="{PACKAGE}">{main}</Relationships>',
            "word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body>'
            "</w:document>",
        }
    )


def as_book(blocks):
    starts = range(0, len(blocks), BLOCKS_A_CHAPTER)
    items = "".join(
        f'<item id="c{at}" href="{at}.html" media-type="application/xhtml+xml"/>' for at in starts
    )
    spine = "".join(f'<itemref idref="c{at}"/>' for at in starts)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:'
            'container"><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
            "book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"{at}.html": as_html(blocks[at : at + BLOCKS_A_CHAPTER]) for at in starts},
        }
    )


def as_mail(blocks):
    """MHTML is the same format under other headers."""
    message = EmailMessage()
    message["From"], message["Subject"] = "reports@example.com", "Annual report"
    message.set_content(as_html(blocks).decode(), "html", cte="quoted-printable")
    return message.as_bytes()


def as_scan(pdf, pages):
    """Return so many of a PDF's first pages as a TIFF file."""
    document, buffer = pypdfium2.PdfDocument(pdf), io.BytesIO()
    first, *rest = (
        document[at].render(SCAN_DPI / 72, grayscale=True).to_pil()
        for at in range(min(pages, len(document)))
    )
    first.save(buffer, "tiff", save_all=True, append_images=rest, dpi=(SCAN_DPI, SCAN_DPI))
    return buffer.getvalue()


def rows_of(blocks):
    """A paragraph is a row of one cell, and a blank row follows each table."""
    return [row for level, own in blocks for row in ([*own, []] if level is None else [[own]])]


def as_workbook(blocks):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows_of(blocks)):
            sheet.write_row(index, 0, row)
    return buffer.getvalue()


def as_csv(blocks):
    text = io.StringIO()
    csv.writer(text).writerows(row for row in rows_of(blocks) if len(row) > 1)
    return text.getvalue().encode()


def as_xml(blocks):
    rows = [row for row in rows_of(blocks) if len(row) > 1]
    cells = ("".join(f"<c{at}>{text}</c{at}>" for at, text in enumerate(row)) for row in rows)
    return f"<?xml version='1.0'?><rows><row>{'</row><row>'.join(cells)}</row></rows>".encode()


def as_markdown(blocks):
    def written(level, content):
        if level is not None:
            return f"{'#' * level} {content}".lstrip()
        rows = [content[0], ["---"] * len(content[0]), *content[1:]]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    return "\n\n".join(["# Report", *(written(*block) for block in blocks)]).encode()


def as_rtf(blocks):
    """OpenDocument and the older Office formats go through the same adapter."""

    def written(level, content):
        if level is not None:
            return "\\pard" + f"\\outlinelevel{level - 1}" * bool(level) + f" {content}\\par"
        edges = "".join(f"\\cellx{2000 * (at + 1)}" for at in range(len(content[0])))
        cells = ("\\cell ".join(row) for row in content)
        return "".join(f"\\trowd{edges}\\intbl {row}\\cell\\row" for row in cells)

    return ("{\\rtf1\\ansi" + "".join(written(*block) for block in blocks) + "}").encode()

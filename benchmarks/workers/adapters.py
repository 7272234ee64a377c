"""How each tool is called. All read local files only, with OCR off but for scans.

An adapter imports its tool and returns two functions. The first converts a document, and is timed.
The second makes a tree of the result for the scorers, and is not.
"""

import contextlib
import copy
import html
import subprocess
from types import SimpleNamespace

import trees


def as_html(document):
    try:
        text = document.data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = document.data.decode("cp1252", "replace")
    is_text = document.path.suffix == ".txt"
    return f"<html><body><pre>{html.escape(text)}</pre></body></html>" if is_text else text


def ours():
    import doc2dict

    def convert(document):
        ocr = "auto" if document.form == "scan" or document.path.suffix == ".tiff" else "never"
        return doc2dict.parse(document.data, ocr=ocr).to_dict()

    return convert, trees.as_it_is


def ours_whole():
    """The truth of the html suite has all that a web page shows, its menus too."""
    import doc2dict

    whole = {"extends": "auto", "options": {"find_furniture": False}}

    def convert(document):
        return doc2dict.parse(document.data, whole if document.form == "web" else "auto").to_dict()

    return convert, trees.as_it_is


def offsets():
    import doc2dict

    return lambda document: doc2dict.parse(document.data, detail=True).to_dict(), None


def facts():
    import doc2dict

    return lambda document: list(doc2dict.parse(document.data).facts()), None


def comparison():
    """Compare a document with itself, one of its words changed throughout."""
    import doc2dict

    def convert(document):
        old, new = document.data, document.data.replace(b" paper ", b" cloth ")
        return doc2dict.diff(doc2dict.parse(old), doc2dict.parse(new)).to_dict()

    return convert, None


def earlier_doc2dict():
    from doc2dict.mapping_dicts.sec_html_mapping_dicts import MAPPING_DICTS_BY_TYPE

    import doc2dict

    # Its 10-K and 10-Q mapping misses "PART I. FINANCIAL INFORMATION"; a user would loosen that.
    loose = copy.deepcopy(MAPPING_DICTS_BY_TYPE["10-Q"])
    loose["levels"][0][0]["regex"] = r"^part\s*([ivx]+)\b"
    mappings = {**MAPPING_DICTS_BY_TYPE, "10-K": loose, "10-Q": loose}

    def convert(document):
        mapping = mappings.get(document.form, doc2dict.STANDARD_CONFIG)
        if document.path.suffix == ".pdf":
            return doc2dict.pdf2dict(document.data)
        if document.path.suffix == ".txt":
            return doc2dict.txt2dict(document.data, mapping)
        return doc2dict.html2dict(as_html(document), mapping)

    return convert, trees.as_it_is


def html_to_markdown():
    from html_to_markdown import ConversionOptions, convert

    options = ConversionOptions(extract_metadata=False)
    return lambda document: convert(as_html(document), options).content, trees.from_markdown


def trafilatura():
    from trafilatura import extract

    return lambda document: extract(document.data, include_comments=False), trees.from_markdown


def anydoc():
    from anydoc import to_markdown_bytes

    return lambda document: to_markdown_bytes(document.data), trees.from_markdown


def markitdown():
    from markitdown import MarkItDown

    converter = MarkItDown()
    return lambda document: converter.convert(document.path).markdown, trees.from_markdown


def liteparse(ocr_enabled=False, **options):
    from liteparse import LiteParse

    parser = LiteParse(
        ocr_enabled=ocr_enabled,
        output_format="markdown",
        quiet=True,
        extract_links=False,
        image_mode="off",
        **options,
    )
    return lambda document: parser.parse(str(document.path)).text, trees.from_markdown


def liteparse_tables():
    """By default it takes some rows for running heads, and drops them."""
    return liteparse(keep_headers_footers=True)


def liteparse_ocr():
    """It is pointed at the system's language data, so that it downloads none."""
    listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout
    return liteparse(ocr_enabled=True, tessdata_path=listing.split('"')[1])


def pdf_inspector():
    from pdf_inspector import process_pdf

    return lambda document: process_pdf(str(document.path)).markdown, trees.from_markdown


def pdf_oxide():
    from pdf_oxide import PdfDocument

    def convert(document):
        return PdfDocument(str(document.path)).to_markdown_all(detect_headings=True)

    return convert, trees.from_markdown


def pdfium_floor():
    """Only load each page and its text: no tool built on PDFium can be faster."""
    from pypdfium2 import PdfDocument

    def convert(document):
        pdf = PdfDocument(document.data)
        for page in pdf:
            page.get_textpage().close()
            page.close()
        pdf.close()
        return {"document": {}}

    return convert, trees.as_it_is


def pymupdf4llm():
    from pymupdf4llm import to_markdown

    def convert(document):
        return to_markdown(str(document.path), use_ocr=False, header=False, footer=False)

    return convert, trees.from_markdown


def edgar_document(document):
    from edgar.documents import HTMLParser, ParserConfig

    form = document.form if document.form in ("10-K", "10-Q", "8-K", "20-F") else None
    return HTMLParser(ParserConfig(form=form)).parse(as_html(document))


def edgartools():
    return lambda document: edgar_document(document).to_markdown(), trees.from_markdown


def edgartools_tables():
    def convert(document):
        frames = []
        for table in edgar_document(document).tables:
            with contextlib.suppress(Exception):  # a table that it cannot convert costs only itself
                frames.append((table.to_dataframe(), table.to_dict()["data"]))
        return frames

    return convert, trees.from_frames


def edgartools_items():
    from edgar.company_reports import CurrentReport, TenK, TenQ, TwentyF

    reports = {"10-K": TenK, "10-Q": TenQ, "8-K": CurrentReport, "20-F": TwentyF}

    def convert(document):
        if document.form not in reports:
            return []
        page = as_html(document)
        filing = SimpleNamespace(form=document.form, html=lambda: page, accession_number="local")
        is_text = document.path.suffix == ".txt"
        filing.text = lambda: document.data.decode() if is_text else report.document.text()
        report = reports[document.form](filing)
        records = []
        for key in report.items:
            part, _, item = key.rpartition(", ")
            if not part and document.form != "8-K":  # its own table of which part has which item
                parts = report.structure.structure
                part = next((name for name in parts if item.upper() in parts[name]), "")
            records.append((part, item, report[key] or ""))
        return records

    return convert, trees.from_items

"""Build small Word files and books for tests."""

import io
import zipfile

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    f'xmlns:r="{OFFICE}"'
)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def link(id, kind, target, mode="Internal"):
    return f'<Relationship Id="{id}" Type="{OFFICE}/{kind}" Target="{target}" TargetMode="{mode}"/>'


def word_parts(body, links="", **parts):
    """Each further part, such as `styles` or `header`, has its name for its kind and its id."""
    links += "".join(link(kind, kind, f"{kind}.xml") for kind in parts)
    main = link("main", "officeDocument", "word/document.xml")
    parts["document"] = f"<w:body>{body}</w:body>"
    return {
        "_rels/.rels": f"<Relationships>{main}</Relationships>",
        "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
        **{f"word/{n}.xml": f"<w:{n} {NAMESPACES}>{xml}</w:{n}>" for n, xml in parts.items()},
    }


def docx(body, links="", **parts):
    return zipped(word_parts(body, links, **parts))


def values(**named):
    return "".join(f'<w:{name} w:val="{value}"/>' for name, value in named.items())


def run(text, **properties):
    return f"<w:r><w:rPr>{values(**properties)}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, more="", **properties):
    """`content` is plain text or XML, and `more` is XML for its properties."""
    content = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{values(**properties)}{more}</w:pPr>{content}</w:p>"


def numbered(content, depth=0, list_id=1):
    return paragraph(content, f"<w:numPr>{values(ilvl=depth, numId=list_id)}</w:numPr>")


def numbering(*levels, more=""):
    """Define list 1. Each level is its format, its pattern and perhaps more XML."""
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}">{values(start=1, numFmt=kind, lvlText=pattern)}{"".join(rest)}'
        "</w:lvl>"
        for depth, (kind, pattern, *rest) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="7">{defined}</w:abstractNum>'
        f'<w:num w:numId="1">{values(abstractNumId=7)}</w:num>{more}'
    )


def cell(content, **properties):
    content = content if content.startswith("<") else paragraph(content)
    return f"<w:tc><w:tcPr>{values(**properties)}</w:tcPr>{content}</w:tc>"


def table(*rows):
    """Each row is a list of cells or of their texts."""
    rows = ["".join(own if own.startswith("<w:tc>") else cell(own) for own in row) for row in rows]
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"


def book_parts(chapters, items="", **files):
    """`chapters` has each one's name and body, in reading order. They link to `style.css`."""
    items += "".join(
        f'<item id="{name}" href="text/{name}.xhtml" media-type="application/xhtml+xml"/>'
        for name in sorted(chapters)
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    head = '<head><title/><link rel="stylesheet" href="../style.css"/></head>'
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="book/all.opf"/></container>',
        "book/all.opf": (
            '<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata>'
            "<dc:title>The Mill</dc:title><dc:language>en</dc:language></metadata>"
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>"
        ),
        **{
            f"book/text/{name}.xhtml": f"<html>{head}<body>{chapters[name]}</body></html>"
            for name in sorted(chapters)
        },
        **{"book/" + name.replace("_", "."): content for name, content in files.items()},
    }


def contract_parts():
    """Return a Word file that has a little of everything."""
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    field = f"{mark('begin')}<w:r><w:instrText>LISTNUM \\l 2</w:instrText></w:r>{mark('end')}"
    marks = '<w:footnoteReference w:id="1"/><w:sym w:font="Wingdings" w:char="F0FC"/>'
    box = f'<w:txbxContent>{paragraph("Boxed")}</w:txbxContent><a:blip r:embed="header"/>'
    special = f'<w:r>{marks}<w:br w:type="page"/><w:drawing>{box}</w:drawing></w:r>'
    body = paragraph("Lease", '<w:ind w:left="720" w:hanging="360"/>', pStyle="H", outlineLvl=0)
    body += numbered(run("Rent", b=1, sz=28, color="112233") + field + special)
    body += numbered("Pay it", 1) + numbered("In gold", 2) + paragraph("x = 1", pStyle="C")
    body += table(
        [cell("Crop", vMerge="restart"), cell("Acres", gridSpan=2)],
        [cell("", vMerge="continue"), "1,200", cell(table(["a", "b"]))],
    )
    body += '<w:sectPr><w:headerReference r:id="header"/></w:sectPr>'
    return word_parts(
        body,
        styles=f'<w:style w:styleId="H">{values(name="heading 1", basedOn="H")}</w:style>'
        f'<w:style w:styleId="C">{values(name="code")}</w:style>',
        numbering=numbering(("upperRoman", "%1."), ("lowerLetter", "%1(%2)"), ("bullet", "o")),
        footnotes=f'<w:footnote w:id="1">{numbered("A note")}</w:footnote>',
        header=paragraph("Draft"),
    )


def opendocument(kind, body, styles=""):
    """An OpenDocument file of a kind such as "text" or "spreadsheet"."""
    names = {"draw": "drawing", "fo": "xsl-fo-compatible"}
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{names.get(prefix, prefix)}:1.0"'
        for prefix in ("office", "style", "text", "table", "draw", "presentation", "fo")
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}>"
        "</office:body></office:document-content>"
    )
    return zipped(
        {"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content}
    )

"""Build small PDFs for tests. Places are points from the top left of a 612 by 792 page."""

import textwrap

WIDTH, HEIGHT = 612, 792
FONTS = {
    "R": "Times-Roman",
    "B": "Times-Bold",
    "I": "Times-Italic",
    "M": "Courier",
    "H": "Helvetica",
}
PROSE = (
    "the survey crews walked every ridge and valley in the county before the winter came and "
    "they wrote down what they saw in small green books that are still kept in the office "
)


def escaped(string):
    raw = string.encode("cp1252").decode("latin-1")
    return raw.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")


def text(x, y, string, size=10, font="R", state=""):
    """Draw a row whose baseline is at `y`. `state` is operators, such as "2 Tr"."""
    return f"q BT {state} /{font} {size} Tf {x} {HEIGHT - y} Td ({escaped(string)}) Tj ET Q\n"


def rows(x, y, strings, size=10, font="R", leading=1.2):
    """Return one drawing for each row."""
    return [text(x, y + n * size * leading, row, size, font) for n, row in enumerate(strings)]


def prose(first, count, letters=45):
    """Return the rows of a sentence that starts with the word `first`."""
    wrapped = textwrap.wrap(f"{first} {PROSE * count}", letters)[:count]
    return [*wrapped[:-1], wrapped[-1] + "."]


def rectangle(x, y, width, height, color="0 0 0"):
    return f"q {color} rg {x} {HEIGHT - y - height} {width} {height} re f Q\n"


def picture(x, y, width, height):
    place = f"{width} 0 0 {height} {x} {HEIGHT - y - height} cm"
    return f"q {place} BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q\n"


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def mapped_font(letters, name="Helvetica"):
    """Return a font whose codes from "A" on stand for `letters`, and the object 100 it needs."""
    pairs = "".join(
        f"<{65 + n:02X}> <{letter.encode('utf-16-be').hex()}>\n" for n, letter in enumerate(letters)
    )
    table = (
        "begincmap 1 begincodespacerange <00> <FF> endcodespacerange\n"
        f"{len(letters)} beginbfchar\n{pairs}endbfchar endcmap"
    )
    font = f"<< /Type /Font /Subtype /Type1 /BaseFont /{name} /ToUnicode 100 0 R >>"
    return {"fonts": f"/U {font}", "objects": {100: stream(table)}}


def build(*pages, fonts="", resources="", page="", catalog="", objects=None):
    """Return a PDF. Each page is a drawing or a list of them.

    The other arguments add entries to its dictionaries. Page n is object 1000 + 2n, and
    `objects` may use the numbers from 100 to 999 or replace any other.
    """
    standard = "".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in FONTS.items()
    )
    numbers = [1000 + 2 * n for n in range(1, len(pages) + 1)]
    kids = " ".join(f"{number} 0 R" for number in numbers)
    bodies = {
        1: f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        2: f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        3: f"<< /Font << {standard} {fonts} >> {resources} >>",
    }
    for number, drawings in zip(numbers, pages, strict=True):
        bodies[number] = (
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] /Resources 3 0 R "
            f"/Contents {number + 1} 0 R {page} >>"
        )
        bodies[number + 1] = stream("".join(drawings))
    bodies |= objects or {}
    data, table = bytearray(b"%PDF-1.7\n"), "xref\n0 1\n0000000000 65535 f \n"
    for number, body in sorted(bodies.items()):
        table += f"{number} 1\n{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{body}\nendobj\n".encode("latin-1")
    trailer = f"trailer\n<< /Root 1 0 R /Size {max(bodies) + 1} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + (table + trailer).encode()


def lines_of(data, **options):
    from doc2dict.model.lines import ReadOptions
    from doc2dict.readers.pdf import read_pdf

    return read_pdf(data, ReadOptions(**options)).lines


def texts_of(data, **options):
    return [line.text for line in lines_of(data, **options)]

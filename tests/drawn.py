"""Draw tables for tests, in 10 point Helvetica, and find them again."""

from pdfs import build, rectangle, text
from reportlab.pdfbase.pdfmetrics import stringWidth

from doc2dict.layout.tables.finder import find_tables
from doc2dict.readers.pdf.pdfium import PdfFile

PITCH = 16
GREY = "0.85 0.85 0.85"
SALES = [
    ["Region", "Maps", "Atlases"],
    ["North", "1,204", "310"],
    ["South", "877", "45"],
    ["Islands", "96", "1,020"],
]


def cell(x, y, string, font="H"):
    """Draw a text that starts at `x`, or that ends at -x if `x` is negative."""
    if x < 0:
        x = -x - stringWidth(string, "Times-Bold" if font == "B" else "Helvetica", 10)
    return text(x, y, string, font=font) if string else ""


def table(rows, xs, top=100, pitch=PITCH, head="H"):
    """Draw rows cell by cell. `top` is the first baseline, and a line feed wraps a cell."""
    drawings = []
    for number, row in enumerate(rows):
        for x, string in zip(xs, row, strict=False):
            for index, line in enumerate(string.split("\n")):
                drawings.append(cell(x, top + 12 * index, line, "H" if number else head))
        top += pitch + 12 * max(string.count("\n") for string in row)
    return "".join(drawings)


def level(y, left, right):
    return f"0.5 w {left} {792 - y} m {right} {792 - y} l S\n"


def upright(x, top, bottom):
    return f"0.5 w {x} {792 - top} m {x} {792 - bottom} l S\n"


def grid(xs, ys):
    floors = [level(y, xs[0], xs[-1]) for y in ys]
    return "".join(floors + [upright(x, ys[0], ys[-1]) for x in xs])


def dotted(y, left, right):
    return "".join(rectangle(x, y, 1, 1) for x in range(left, right, 3))


def found(*drawings):
    with PdfFile(build(drawings), None) as pdf:
        return find_tables(pdf.page(1))


def grids(*drawings):
    return [one.grid.data for one in found(*drawings)]

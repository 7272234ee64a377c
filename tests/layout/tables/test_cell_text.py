"""What a cell from a page knows besides its text."""

from drawn import SALES, cell, found, table
from pdfs import build, text

from doc2dict.layout.tables.finder import find_tables
from doc2dict.readers.pdf.pdfium import PdfFile

XS = [72, -230, -300]


def test_a_raised_mark_is_a_run_of_its_own():
    (one,) = found(table(SALES, XS), text(300.5, 112, "1", size=6))
    runs = one.grid.rows[1][2].runs
    assert [(run.text.strip(), run.style.script) for run in runs] == [("310", 0), ("1", 1)]


def test_a_label_knows_its_indent():
    body = [*SALES[:2], ["", "877", "45"], SALES[3]]
    (one,) = found(table(body, XS), cell(84, 132, "Of which coast"))
    assert [row[0].indent for row in one.grid.rows[1:]] == [0, 12, 0]


def test_a_cell_is_as_sure_as_its_least_sure_word():
    with PdfFile(build([table([*SALES, ["Far north", "1", "2"]], XS)]), None) as pdf:
        page = pdf.page(1)
    page.words[-3].confidence = 0.4
    (one,) = find_tables(page)
    assert [cell.confidence for cell in one.grid.rows[-1]] == [0.4, 1.0, 1.0]

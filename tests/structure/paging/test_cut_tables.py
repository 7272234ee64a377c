"""Tables of a PDF that a page break cuts, or whose text runs into an amount."""

import pytest
from drawn import cell, table
from pdfs import build, prose, rows
from reportlab.pdfbase.pdfmetrics import stringWidth

import doc2dict

XS = [72, -400, -500]
YEARS = ["(In thousands)", "2026", "2025"]
ASSETS = [["Cash", "1,204", "310"], ["Paper", "877", "45"], ["Presses", "96", "1,020"]]
DEBTS = [["Loans", "412", "530"], ["Wages", "77", "61"], ["Rent", "18", "17"]]
OPENING = "".join(rows(72, 600, prose("Once", 4, letters=90)))


def tables_of(*pages):
    return doc2dict.parse(build(*pages)).tables


def test_a_header_alone_at_the_foot_of_a_page_heads_the_table_overleaf():
    (found,) = tables_of([OPENING, table([YEARS], XS, top=740)], table(ASSETS, XS, top=60))
    assert (found.data, found.grid.header_rows) == ([YEARS, *ASSETS], 1)


@pytest.mark.parametrize("at_foot", [True, False])
def test_a_label_at_a_page_break_does_not_part_a_table(at_foot):
    first = [OPENING, table([YEARS, *ASSETS], XS, top=670), cell(72, 740, "Debts", "B") * at_foot]
    second = [cell(72, 44, "Debts", "B") * (not at_foot), table(DEBTS, XS, top=60)]
    (found,) = tables_of(first, second)
    assert found.data == [YEARS, *ASSETS, ["Debts", "", ""], *DEBTS]


@pytest.mark.parametrize("last", ["Debts", "We owed less in 2026 than in 2025"])
def test_text_at_the_foot_of_a_page_stays_out_of_the_table_overleaf(last):
    (found,) = tables_of([OPENING, cell(72, 740, last, "B")], table(DEBTS, XS, top=60))
    assert found.data == DEBTS


@pytest.mark.parametrize("description", ["Paid as agreed by phone", "Paid on invoice 3355375"])
def test_an_amount_is_not_glued_to_a_text_that_ends_where_it_starts(description):
    edge = 150 + stringWidth(description + "11,920.35", "Helvetica", 10)
    ledger = [
        ["Date", "Details", "Out", "Balance"],
        ["3 May", "Ink", "4.10", "20,100.00"],
        ["4 May", description, "11,920.35", "8,179.65"],
        ["5 May", "Paper", "9.00", "8,170.65"],
    ]
    (found,) = tables_of(table(ledger, [72, 150, -edge, -450]))
    assert found.data == ledger

"""The parts of a small invented annual report, to be put together in different orders."""

from itertools import product

import outlines
from outlines import BREAK, PROSE, P, bold, grid

OPINION = f"<p>We have audited the accompanying balance sheets. {PROSE}</p>"
AUDITOR = (
    "<p align=center><b>Report of Independent Registered Public Accounting Firm</b></p>"
    f"{OPINION}{P}<p>/s/ Able &amp; Baker LLP</p><p>March 6, 2026</p>"
)
STATEMENTS = [
    f"<p align=center><b>Consolidated {title}</b></p>"
    + grid("|2025|2024", f"{row}|1,200|1,100", "Other|3,400|3,300", "Total|4,600|4,400")
    for title, row in [
        ("Balance Sheets", "Cash"),
        ("Statements of Income", "Sales"),
        ("Statements of Cash Flows", "Receipts"),
    ]
]
NOTES = "<p align=center><b>Notes to Consolidated Financial Statements</b></p>" + bold(
    "Note 1. Accounting Policies", "Leases", "Note 2. Debt", "Note 3. Lawsuits"
)
FINANCIAL = [AUDITOR, *STATEMENTS, NOTES]
DIVISIONS = ["auditor report", "statement", "statement", "statement", "notes"]
MDA = "Management's Discussion and Analysis"
CAPTIONS = {
    "1": "Business",
    "1A": "Risk Factors",
    "3": "Legal Proceedings",
    "6": "Selected Financial Data",
    "7": MDA,
    "7A": "Quantitative and Qualitative Disclosures About Market Risk",
    "8": "Financial Statements",
    "9A": "Controls and Procedures",
    "14": "Principal Accountant Fees",
    "15": "Exhibits",
}
SIGNATURES = "<p><b>SIGNATURES</b></p><p>Signed on March 6, 2026.</p>"


def form(**bodies):
    """Return the labelled items, each with a paragraph unless `item7="…"` gives its body."""
    return "".join(
        f"<p><b>Item {number}. {caption}</b></p>{bodies.get(f'item{number.lower()}', P)}"
        for number, caption in CAPTIONS.items()
    )


def section(title, *subheadings, size=12):
    return f'<p style="font-size:{size}pt"><b>{title}</b></p>{P}{bold(*subheadings)}'


def numbered(*pages, first=1):
    ends = (f"<p align=center>{number}</p>{BREAK}" for number in range(first, first + len(pages)))
    return "".join(page + end for page, end in zip(pages, ends, strict=True))


def parse(html, mapping):
    """Give each paragraph a speaker of its own, or it would be taken for a running head."""
    first, *others = html.split(PROSE)
    names = map("".join, product("BDFGKLMNPRST", "aeiou", ["ra", "lo", "ni", "sa"]))
    said = [f"{name} says so. {PROSE}{rest}" for name, rest in zip(names, others, strict=False)]
    return outlines.parse(first + "".join(said), mapping)


def annual(*pages):
    return parse(BREAK.join(pages), "10-K")


def titles(sections):
    return [section.title for section in sections]


def classes(sections):
    return [section.section_class for section in sections]


def warned(document, code):
    return [notice.message.split()[0] for notice in document.warnings if notice.code == code]

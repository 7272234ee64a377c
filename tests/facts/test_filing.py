"""Which filing a document is, by its cover."""

import pytest
from outlines import BREAK, PROSE, bold, parse, plain

COVER = plain(
    "UNITED STATES SECURITIES AND EXCHANGE COMMISSION",
    "FORM 10-K",
    "For the fiscal year ended June 30, 2026",
    "Mill Inc.",
    "(Exact name of registrant as specified in its charter)",
)


@pytest.mark.parametrize("paragraphs", [0, 30, 400])
def test_a_cover_is_read_behind_any_number_of_glossy_pages(paragraphs):
    glossy = plain(*(f"Story {n}. {PROSE}" for n in range(paragraphs)))
    doc = parse(glossy + BREAK + COVER + bold("Item 1. Business"))
    assert doc.metadata["filing"] == {
        "company": "Mill Inc.",
        "form": "10-K",
        "period": "2026-06-30",
    }


@pytest.mark.parametrize("name", ["", "U.S. ", "United States "])
def test_a_release_that_mentions_a_form_is_not_that_form(name):
    mention = f"See our filings with the {name}Securities and Exchange Commission on Form 10-Q."
    assert "filing" not in parse(bold("Mill Reports a Good Quarter") + plain(mention)).metadata

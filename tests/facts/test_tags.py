"""Inline XBRL, a filing's identity, and what a saved document keeps of both."""

from datetime import date

import pytest
from samples import EXAMPLES
from statements import cover, page

import doc2dict

HEADER = """<div style="display:none"><ix:header><ix:hidden>
<ix:nonNumeric name="dei:EntityCentralIndexKey" contextRef="y">0000000042</ix:nonNumeric>
</ix:hidden><ix:resources>
<xbrli:context id="y"><xbrli:entity><xbrli:segment>
<xbrldi:explicitMember dimension="srt:Axis">t:Maps</xbrldi:explicitMember></xbrli:segment>
</xbrli:entity><xbrli:period><xbrli:startDate>2024-07-01</xbrli:startDate>
<xbrli:endDate>2025-06-30</xbrli:endDate></xbrli:period></xbrli:context>
<xbrli:unit id="u"><xbrli:measure>iso4217:CAD</xbrli:measure></xbrli:unit>
</ix:resources></ix:header></div>"""
HEADER += '<p><ix:nonNumeric name="dei:DocumentType" contextRef="y">10-K</ix:nonNumeric></p>'
TAG = '<ix:nonFraction name="t:{}" contextRef="y" unitRef="u" scale="3">{}</ix:nonFraction>'
TAGGED = f"""
    | Actual | Prior year
    Sales | ${TAG.format("Sales", "1,200")} | $900
    Costs | ({TAG.format("Costs", "700")}) | (650)
"""


def test_a_tag_gives_the_concept_and_all_that_the_page_does_not():
    sales, untagged, costs, _ = page(HEADER, cover(), TAGGED).facts()
    assert sales[1:5] == (1_200_000, "CAD", date(2025, 6, 30), 12)
    assert (sales.concept, sales.dimensions) == ("t:Sales", (("srt:Axis", "t:Maps"),))
    assert (costs.value, costs.concept) == (-700_000, "t:Costs")
    assert (untagged.end, untagged.concept) == (None, None)


def test_the_tags_and_the_cover_together_name_the_filing():
    assert page(HEADER, cover(), TAGGED).metadata["filing"] == {
        "company": "Tidewater Maps, Inc.",
        "form": "10-K",
        "period": "2025-12-31",
        "cik": "0000000042",
    }
    assert "filing" not in page("We read the Form 10-K for the year ended May 31, 2025.").metadata


def test_a_submission_is_named_by_its_header():
    submission = b"""<SEC-DOCUMENT>0000000042-99-000001.txt : 19990330
<SEC-HEADER>
ACCESSION NUMBER:		0000000042-99-000001
CONFORMED SUBMISSION TYPE:	10-K405
CONFORMED PERIOD OF REPORT:	19981231
FILED AS OF DATE:		19990330
		COMPANY CONFORMED NAME:			TIDEWATER MAPS INC
		CENTRAL INDEX KEY:			0000000042
</SEC-HEADER>
<DOCUMENT>\n<TYPE>10-K405\n<TEXT>\nWe make maps.\n</TEXT>\n</DOCUMENT>
"""
    assert doc2dict.parse(submission).metadata["filing"] == {
        "company": "TIDEWATER MAPS INC",
        "form": "10-K405",
        "period": "1998-12-31",
        "cik": "0000000042",
        "accession": "0000000042-99-000001",
        "filed": "1999-03-30",
    }


@pytest.mark.parametrize("name", ["", "annual-report.pdf", "quarterly-report.txt"])
def test_a_document_saved_with_detail_gives_the_same_facts(name, tmp_path):
    groups = "| 2025 | 2024\nSales: | |\n>Maps<sup>1</sup> | 5<sup>2</sup> | 6\nOther | 7 | 8"
    if name:
        document = doc2dict.parse(EXAMPLES / name, detail=True)
    else:
        document = page(HEADER, cover(), TAGGED, "And by product:", groups, detail=True)
    (tmp_path / "saved.json").write_text(document.to_json(), encoding="utf-8")
    loaded = doc2dict.load(tmp_path / "saved.json")
    assert loaded.facts() == document.facts() != []
    assert loaded.to_json() == document.to_json()


def test_facts_come_as_a_data_frame():
    frame = page(HEADER, cover(), TAGGED).facts().to_pandas()
    assert frame["value"].sum() == 500_250
    assert frame["end"].dt.year.max() == 2025
    assert frame["months"].isna().tolist() == [False, True, False, True]


@pytest.mark.parametrize(
    "lines",
    [
        ["ANNUAL REPORT FOR", "THE FISCAL YEAR ENDED MAY 29, 2022", "ACME CO", "({})"],
        ["For fiscal year ended May 29, 2022", "or", "From ____ to ____ ACME CO ({})"],
    ],
)
def test_a_cover_may_break_its_lines_anywhere(lines):
    lines = [line.format("Exact name of registrant") for line in lines]
    filing = page("SECURITIES AND EXCHANGE COMMISSION", "Form 10K/A", *lines).metadata["filing"]
    assert filing == {"company": "ACME CO", "form": "10-K/A", "period": "2022-05-29"}


def tagged(text, format="ixt:num-dot-decimal"):
    return TAG.format("Sales", text).replace(" scale", f' format="{format}" scale')


def test_a_tag_belongs_to_its_own_cell_and_not_to_an_equal_one():
    facts = page(HEADER, f"| Parent | Minority\nProfit | 40 | {tagged('40')}\nTax | 1 | 2").facts()
    assert [fact.column for fact in facts if fact.concept] == [2]


@pytest.mark.parametrize(
    ("text", "format", "value"),
    [
        ("412.906", "ixt:num-comma-decimal", 412_906_000),
        ("412&#160;906", "ixt:numcommadecimal", 412_906_000),
        ("412,906", "ixt:numspacecomma", 412_906),
        ("412.906", "ixt:numdotdecimal", 412_906),
    ],
)
def test_a_tagged_number_is_read_by_its_format(text, format, value, tmp_path):
    rows = f"| 2025 | 2024\nSales | {tagged(text, format)} | 7\nTax | 1 | 2"
    document = page(HEADER, rows, detail=True)
    (tmp_path / "saved.json").write_text(document.to_json(), encoding="utf-8")
    assert document.facts()[0].value == value
    assert doc2dict.load(tmp_path / "saved.json").facts() == document.facts()


@pytest.mark.parametrize("prefix", ["", "x:"])
def test_contexts_have_any_prefix_or_none(prefix):
    fact = page(HEADER.replace("xbrli:", prefix), TAGGED).facts()[0]
    assert fact[1:5] == (1_200_000, "CAD", date(2025, 6, 30), 12)


def test_figures_in_positioned_boxes_keep_their_tags():
    box = '<div style="position:absolute;top:{}pt;left:{}pt;font-size:10pt">{}</div>'
    rows = [("", "2025", "2024")]
    rows += [(f"Product {name}", tagged("1,200"), "1,200") for name in "ABCDE"]
    boxes = [
        box.format(20 * row, 150 * column, text)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]
    facts = page(HEADER, f'<div style="position:relative">{"".join(boxes)}</div>').facts()
    assert [fact.concept for fact in facts] == ["t:Sales", None] * 5

"""Each risk factor is one section, under its category."""

import pytest
from annual_reports import annual, form, titles
from outlines import PROSE, P, parse

RISKS = {
    "Risks Related to Our Business": [
        "Floods may stop the mill for weeks at a time.",
        "Our reliance on one baker subjects us to certain risks.",
    ],
    "General Risks": [
        "We face many risks associated with selling flour abroad.",
        "The price of our shares may fall.",
    ],
}
FACTORS = [factor for factors in RISKS.values() for factor in factors]


def written(style, risks=RISKS, category="<p><b>{}</b></p>"):
    return "".join(
        category.format(name) + "".join(map(style.format, factors))
        for name, factors in risks.items()
    )


def found(doc):
    categories = doc.find_all(section_class="risk category")
    return {c.title: titles(c.find_all(section_class="risk factor")) for c in categories}


@pytest.mark.parametrize("tags", ["b", "i", "u", "b i"])
@pytest.mark.parametrize("after", [f"</p>{P}", f" {PROSE}</p>"])
def test_however_they_are_set(tags, after):
    opening, closing = ("".join(f"<{end}{tag}>" for tag in tags.split()) for end in ("", "/"))
    assert found(annual(form(item1a=written(f"<p>{opening}{{}}{closing}{after}")))) == RISKS


@pytest.mark.parametrize("entry", ["<p>• {}</p>", "<p><i>{}</i></p>"])
def test_a_summary_is_not_counted_twice(entry):
    summary = "<p><b>Summary of Risk Factors</b></p>" + P + written(entry)
    doc = annual(form(item1a=summary + written(f"<p><i>{{}}</i></p>{P}")))
    assert titles(doc.find_all(section_class="risk factor")) == FACTORS
    assert all(PROSE in factor.text for factor in doc.find_all(section_class="risk factor"))


def test_titles_that_are_no_sentences_and_speak_of_risks():
    risks = {
        "Business Risks": ["We Face Intense Competition", "We Have Foreign Exchange Risk"],
        "Operating Risks": ["We Face Risks Related to Our Ovens", "Mice Expose Us to Many Risks"],
    }
    assert found(annual(form(item1a=written(f"<p><b><i>{{}}</i></b></p>{P}", risks)))) == risks


def test_a_factor_keeps_its_sub_headings():
    body = written(f"<p><b>{{}}</b></p><p><i>In Winter</i></p>{P}", category="<p><u>{}</u></p>")
    factors = annual(form(item1a=body)).find_all(section_class="risk factor")
    assert titles(factors) == FACTORS
    assert all("In Winter" in factor.text for factor in factors)


def test_a_fund_names_each_risk_in_a_word_or_two():
    names = ["Credit Risk.", "Market Risk.", "Liquidity Risk.", "Currency Risk."]
    risks = "".join(f"<p><i>{name}</i> {PROSE}</p>" for name in names)
    doc = parse(f"<p><b>Principal Risks</b></p>{risks}<p><b>Performance</b></p>{P}", "497K")
    assert titles(doc.find_all(section_class="risk factor")) == names

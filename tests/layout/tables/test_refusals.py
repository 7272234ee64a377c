"""What might have been a table keeps its score and its reasons."""

from drawn import SALES, table
from pdfs import build

import doc2dict
from doc2dict.model.lines import ReadOptions
from doc2dict.readers.pdf import read_pdf

CONTENTS = [["Harbours", "3"], ["Lighthouses", "9"], ["Tides and currents", "14"], ["Index", "31"]]


def test_a_refused_table_keeps_its_place_and_its_reason():
    reading = read_pdf(build([table(CONTENTS, [72, -400])]), ReadOptions())
    ((page, (top, left, bottom, right), verdict),) = reading.refused_tables
    assert (page, round(left), round(right)) == (1, 72, 400)
    assert top < 100 < 148 < bottom
    assert verdict.score < 0
    assert verdict.reasons[1] == ["looks like a table of contents"]


def test_an_accepted_table_is_no_refusal_and_gives_its_evidence():
    data = build([table(SALES, [72, -250, -330])])
    assert read_pdf(data, ReadOptions()).refused_tables == []
    (node,) = doc2dict.parse(data, detail=True).to_dict()["document"].values()
    evidence = node["evidence"]
    assert evidence["score"] > 0
    assert evidence["for"]

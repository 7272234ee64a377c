"""datamule, the client that the other doc2dict was written for, runs unchanged."""

import json

import pytest
from samples import EXAMPLES

import doc2dict
from doc2dict.utils.format_dict import _format_table


@pytest.mark.parametrize("name", ["annual-report.html", "annual-report.pdf"])
def test_datamule_reads_a_filing(name, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # it makes a folder there
    datamule = pytest.importorskip("datamule", reason="needs the datamule extra")
    content = (EXAMPLES / name).read_bytes()
    filing = datamule.Document(
        type="10-K", content=content, filename=name, accession="0", filing_date="2026-02-27"
    )
    assert "one paper mill" in filing.get_section(title="item1a", format="text")[0]
    assert "We make maps." in filing.text and "## Item 1. Business" in filing.markdown
    assert len(filing.data_tuples) == len(filing.data_tuples_columnar) > 50
    filing.write_json(tmp_path / "filing.json")
    assert json.loads((tmp_path / "filing.json").read_bytes())["metadata"]["parser"] == "doc2dict"


def test_a_table_is_padded():
    lines = _format_table([["Port", "Calls"], ["Ashford", 7], ["Elm"]])
    assert lines == [
        "",
        "| Port    | Calls |",
        "| ------- | ----- |",
        "| Ashford | 7     |",
        "| Elm     |       |",
        "",
    ]
    assert _format_table([]) == []


def test_xml_is_read_and_its_entities_are_not():
    assert doc2dict.xml2dict(b'<a id="7"><b>1</b><b>2</b></a>') == {
        "a": {"@id": "7", "b": ["1", "2"]}
    }
    with pytest.raises(doc2dict.InputError, match="entities"):
        doc2dict.xml2dict(b'<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>')

"""`doc2dict facts` writes one panel, in each of its formats."""

import csv
import json
from datetime import date

import pytest
from pyarrow import parquet
from samples import EXAMPLES
from statements import table

from doc2dict.writers import panel

REPORT = EXAMPLES / "annual-report.html"


@pytest.fixture
def filings(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("annual-report.html", "annual-report.pdf"):
        (tmp_path / "in" / name).write_bytes((EXAMPLES / name).read_bytes())
    return "in"


def test_csv_has_a_row_for_each_number_of_one_statement(cli):
    result = cli("facts", REPORT, "--statement", "income")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    cost = next(row for row in rows if row["text"] == "(4,630)")
    assert len({row["table"] for row in rows}) == 1
    assert (cost["value"], cost["unit"], cost["end"]) == ("-4630000", "USD", "2025-12-31")
    assert (cost["form"], cost["labels"], cost["months"]) == ("10-K", "Cost of sales", "12")


def test_a_label_is_no_formula_and_a_missing_statement_is_told(cli):
    markup = table("| 2025 | 2024\n=cmd() | $(5) | $6\n@sum(a1:a2) | 7 | 8").encode()
    rows = list(csv.DictReader(cli("facts", "-", stdin=markup).stdout.splitlines()))
    assert [(row["labels"], row["value"]) for row in rows[::2]] == [
        ("'=cmd()", "-5"),
        ("'@sum(a1:a2)", "7"),
    ]
    result = cli("facts", "-", "--statement", "balance", stdin=markup)
    assert result.stdout == panel.csv_header()
    assert "no balance statement" in result.stderr


def test_a_folder_gives_the_same_rows_as_json_lines_and_as_parquet(cli, filings, tmp_path):
    for name in ("out.jsonl", "out.parquet"):
        assert cli("facts", filings, "-o", name, "-j", "1").returncode == 0
    lines = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    rows = parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert len({row["source"] for row in rows}) == 2
    assert date(2025, 12, 31) in {row["end"] for row in rows}
    assert json.loads(json.dumps(rows, default=str)) == lines


def test_parquet_is_written_a_group_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(panel, "ROW_GROUP", 10)
    with (tmp_path / "out").open("wb") as stream, panel.parquet_writer(stream) as write:
        for _ in range(3):
            write('{"source": "a", "value": 1}\n')
    assert parquet.ParquetFile(tmp_path / "out").num_row_groups == 3


@pytest.mark.parametrize(
    "options", [["-f", "parquet"], ["-o", "out.xls"], ["-f", "xlsx"], ["-o", "out/"]]
)
def test_an_output_that_cannot_be_a_panel_is_refused(cli, options):
    result = cli("facts", REPORT, *options)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)

"""The commands that write .xlsx files."""

from datetime import datetime

import openpyxl
from samples import EXAMPLES

TABLE = """<table><caption>Rents: [2025]</caption><tr><th rowspan=2>Farm<th colspan=2>Year
<tr><th>Rent<th>Share<tr><td>=1+1<td>(1,200)<td>12.5%<tr><td>http://a.example<td>$40.25<td>3%</table>"""


def test_tables_have_numbers_merges_and_no_formula(cli, tmp_path):
    assert cli("tables", "-", "-o", "t.xlsx", stdin=TABLE.encode()).returncode == 0
    [sheet] = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert list(sheet.values)[2:4] == [("=1+1", -1200, 0.125), ("http://a.example", 40.25, 0.03)]
    assert (sheet["A3"].data_type, sheet["C3"].number_format, sheet["A4"].hyperlink) == (
        "s",
        "0.0%",
        None,
    )
    assert {str(merge) for merge in sheet.merged_cells.ranges} == {"A1:A2", "B1:C1"}
    assert sheet.title == "1 Rents 2025"


def test_facts_and_financials_have_numbers_and_dates(cli, tmp_path):
    for command, column in (("facts", "value"), ("financials", "revenue")):
        assert cli(command, EXAMPLES / "annual-report.html", "-o", "p.xlsx").returncode == 0
        names, *rows = openpyxl.load_workbook(tmp_path / "p.xlsx").active.values
        records = [dict(zip(names, row, strict=True)) for row in rows]
        assert any(own["end"] == datetime(2025, 12, 31) and own[column] > 10**6 for own in records)

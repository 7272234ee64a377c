"""`read_tables` and the `tables` and `tabula` commands."""

import json

import pytest
from drawn import SALES, cell, grid, level, table
from pdfs import build, picture

import doc2dict
from doc2dict.errors import OptionError

XS = [72, -230, -300]
TITLE = cell(72, 60, "Larkspur Maps")
PLAIN = build(
    [TITLE, table(SALES, XS)], table([["Year", "Staff"], ["2025", "12"], ["2026", "14"]], XS)
)
WRAPPED = [["Term", "Meaning"], ["Datum", "Where heights\nstart"], ["Sum", "=A1+A2"]]
RULED = build([TITLE, grid([68, 150, 300], [88, 104, 132, 148]), table(WRAPPED, [72, 154])])
CSV = 'Region,Maps,Atlases\nNorth,"1,204",310\nSouth,877,45\nIslands,96,"1,020"\n'


def data_of(source, **options):
    return [one.data for one in doc2dict.read_tables(source, **options)]


def test_every_format_gives_the_same_table():
    html = "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in SALES) + "</table>"
    assert data_of(html.encode()) == data_of(PLAIN, pages="1") == [SALES]


def test_header_picks_a_table_whatever_the_case_and_spaces():
    assert data_of(PLAIN, header="region, maps,ATLASES") == [SALES]
    assert [one.page for one in doc2dict.read_tables(PLAIN, header=["Year", "Staff"])] == [2]
    assert data_of(PLAIN, header="Maps,Region") == []


@pytest.mark.parametrize("area", [(106, 60, 138, 240), "106,60,138,240", ["%13.4,9,17.5,39"]])
def test_an_area_is_one_table(area):
    assert data_of(PLAIN, pages="1", area=area) == [[["North", "1,204"], ["South", "877"]]]


def test_given_columns_part_words_that_only_a_space_does():
    page = "".join(cell(72, 100 + 14 * n, f"A{n} North {n}0") for n in range(1, 4))
    assert data_of(build(page), columns=[85.5, 113])[0][0] == ["A1", "North", "10"]


def test_method_says_which_evidence_counts():
    assert data_of(PLAIN, method="lattice") == []
    assert data_of(RULED, method="lattice")[0][1] == ["Datum", "Where heights start"]
    assert data_of(PLAIN, method="stream", pages="1") == [SALES]


@pytest.mark.parametrize("options", [{}, {"area": (80, 60, 780, 500)}])
def test_a_later_page_without_header_or_credits_keeps_the_columns(options):
    xs = [72, 140, -300, -360, -430]
    first = [["Date", "Item", "Credit", "Debit", "Balance"], ["01/05", "Sale", "9.00", "", "19.00"]]
    debits = [[f"0{n}/05", "Ink", "", "1.00", f"1{n}.00"] for n in range(2, 6)]
    pdf = build(table(first + debits, xs, 660), table(debits, xs))
    assert data_of(pdf, **options) == [first + debits + debits]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"area": "1,2,3"}, "four numbers"),
        ({"area": (50, 0, 10, 90)}, "top,left,bottom,right"),
        ({"area": "0,0,nan,9"}, "four numbers"),
        ({"columns": "left"}, "columns must be numbers"),
        ({"method": "magic"}, "auto, lattice or stream"),
        ({"header": " , "}, "must name a column"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(OptionError, match=message):
        doc2dict.read_tables(PLAIN, **options)


def test_only_a_pdf_has_areas():
    with pytest.raises(OptionError, match="not a PDF"):
        doc2dict.read_tables(b"<p>Maps</p>", area=(0, 0, 9, 9))


def test_a_scanned_page_is_warned_of():
    with pytest.warns(UserWarning, match="page 2 has no text layer"):
        assert data_of(build(table(SALES, XS), picture(0, 0, 612, 792)), method="stream") == [SALES]


def test_tables_writes_one_stream_or_a_file_for_each(cli, tmp_path):
    (tmp_path / "sales.pdf").write_bytes(PLAIN)
    assert cli("tables", "sales.pdf").stdout == CSV + "\nYear,Staff\n2025,12\n2026,14\n"
    cli("tables", "sales.pdf", "-o", "out/")
    assert sorted(path.name for path in tmp_path.glob("out/*")) == ["sales-1.csv", "sales-2.csv"]
    cli("tables", "sales.pdf", "-o", "all.json")
    assert [one["page"] for one in json.loads((tmp_path / "all.json").read_text())] == [1, 2]


def test_tables_lists_the_headers_when_none_matches(cli):
    result = cli("tables", "-", "--header", "Date,Amount", stdin=PLAIN)
    assert (result.returncode, result.stdout) == (2, "")
    assert '"Region,Maps,Atlases"; "Year,Staff"' in result.stderr


def test_tabula_takes_all_of_page_one_unless_it_guesses(cli):
    expected = CSV.replace("\n", "\r\n")
    assert cli("tabula", "-", stdin=PLAIN).stdout == "Larkspur Maps,,\r\n" + expected
    assert cli("tabula", "-g", "-", stdin=PLAIN).stdout == expected


def test_tabula_gives_ruled_cells_whole_and_formulas_as_text(cli):
    lines = cli("tabula", "-", "-f", "TSV", stdin=RULED).stdout.split("\r\n")
    assert lines == ["Term\tMeaning", "Datum\tWhere heights start", "Sum\t'=A1+A2", ""]
    assert '"Where heights\rstart"' in cli("tabula", "-", "-r", "-u", stdin=RULED).stdout
    assert "Datum,Where heights\r\n,start\r\n" in cli("tabula", "-", "-t", stdin=RULED).stdout


def test_tabula_columns_complete_level_rules(cli):
    pdf = build([level(y, 68, 300) for y in (88, 104, 132, 148)] + [table(WRAPPED, [72, 154])])
    assert "Datum,Where heights start" in cli("tabula", "-", "-l", "-c", "150", stdin=pdf).stdout


def test_tabula_json_has_boxes_and_a_table_for_a_blank_area(cli):
    areas = ["-a", "80,60,160,310", "-a", "500,0,600,100"]
    ruled, blank = json.loads(cli("tabula", "-", "-f", "JSON", *areas, stdin=RULED).stdout)
    assert (ruled["extraction_method"], ruled["top"], ruled["right"]) == ("lattice", 88, 300)
    assert ruled["data"][0][0] == {"top": 88, "left": 68, "width": 82, "height": 16, "text": "Term"}
    assert (blank["extraction_method"], blank["data"]) == ("", [])


def test_tabula_debug_prints_areas(cli):
    assert (
        cli("tabula", "-d", "-", stdin=RULED).stdout == "page 1: 88.0,68.0,148.0,300.0 (lattice)\n"
    )


def test_tabula_batch_writes_beside_each_pdf(cli, tmp_path):
    (tmp_path / "a.PDF").write_bytes(PLAIN)
    assert cli("tabula", "-b", ".", "-g", "-p", "2").returncode == 0
    assert (tmp_path / "a.csv").read_bytes() == b"Year,Staff\r\n2025,12\r\n2026,14\r\n"


@pytest.mark.parametrize(
    "flags", [["--nonsense"], ["-f", "XLS"], ["-a", "1,2"], ["-p", "9"], ["more.pdf"], ["-b", "."]]
)
def test_tabula_fails_as_tabula_does(cli, flags):
    result = cli("tabula", "-", *flags, stdin=PLAIN)
    assert (result.returncode, result.stdout, result.stderr[:7]) == (1, "", "Error: ")


def test_tabula_batch_goes_on_past_a_bad_file(cli, tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4 cut short")
    (tmp_path / "b.pdf").write_bytes(PLAIN)
    result = cli("tabula", "-b", ".")
    assert (result.returncode, result.stderr[:13]) == (1, "Error: a.pdf:")
    assert [path.name for path in tmp_path.glob("*.csv")] == ["b.csv"]


def test_saved_json_gives_its_tables():
    saved = doc2dict.parse(PLAIN, pages="1").to_json().encode()
    assert data_of(saved) == [SALES]


def test_a_header_may_be_pasted_with_line_ends():
    assert data_of(PLAIN, header="Region,\nMaps\r\n") == [SALES]


def test_a_missing_page_names_the_file():
    with pytest.raises(OptionError, match=r"^<input>: there is no page 9"):
        doc2dict.read_tables(PLAIN, pages="9", method="stream")


@pytest.mark.parametrize("options", [{}, {"method": "stream"}, {"area": (0, 0, 500, 500)}])
def test_a_wholly_scanned_file_is_refused_whatever_the_options(options):
    with pytest.raises(doc2dict.ScannedDocumentError, match=r"no text layer.*OCR"):
        doc2dict.read_tables(build(picture(0, 0, 612, 792)), **options)

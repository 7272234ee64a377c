"""Cutting pages into snippets. Positions are points from the top left of a 300 by 400 page."""

import io
import json

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from samples import EXAMPLES

from doc2dict import split
from doc2dict.errors import LimitError, ScannedDocumentError, TemplateError, UnsupportedFormatError
from doc2dict.splitter.pieces import between, kept
from doc2dict.splitter.template import load_template

STATEMENT = (EXAMPLES / "statement.pdf", "--template", EXAMPLES / "statement.toml")
WIDTH, HEIGHT = 300, 400
REGION = [20, 20, 200, 280]


def pdf(*pages, size=(WIDTH, HEIGHT)):
    data = io.BytesIO()
    canvas = Canvas(data, pagesize=size)
    for marks in pages:
        for mark in marks:
            canvas.saveState()
            mark(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def text(baseline, left, words):
    def draw(canvas):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(left, HEIGHT - baseline, words)

    return draw


def rule(top, left, bottom, right, dash=(), width=0.5):
    def draw(canvas):
        canvas.setDash(list(dash))
        canvas.setLineWidth(width)
        canvas.line(left, HEIGHT - top, right, HEIGHT - bottom)

    return draw


def block(top, left, bottom, right, color="#000000"):
    def draw(canvas):
        canvas.setFillColor(color)
        canvas.rect(left, HEIGHT - bottom, right - left, bottom - top, stroke=0, fill=1)

    return draw


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (30, 40), 200)), 0, 0, WIDTH, HEIGHT)


def cuts(marks, kind, template=None, **settings):
    template = {"region": REGION, "method": {"kind": kind, **settings}, **(template or {})}
    side = 1 if template.get("direction") == "horizontal" else 0
    return [round(snippet["box"][side]) for snippet in split(pdf(marks), template)[1:]]


@pytest.mark.parametrize("resolution", [72, 144, 288])
def test_each_rule_is_one_cut_however_thick(resolution):
    marks = [rule(50, 20, 50, 280), rule(90, 20, 90, 280, width=2), text(70, 30, "Between")]
    assert cuts(marks, "edges", resolution=resolution) == [50, 90]


def test_a_shaded_row_is_cut_at_both_its_edges():
    assert cuts([block(50, 20, 70, 280, "#F0F0F0")], "edges") == [50, 70]


def test_a_short_rule_cuts_only_if_allowed():
    marks = [rule(50, 20, 50, 120)]
    assert cuts(marks, "edges") == []
    assert cuts(marks, "edges", minimum_edge_length=30) == [50]
    assert cuts(marks, "edges", {"search": [20, 20, 200, 130]}) == [50]


def test_a_dotted_rule_cuts_once_its_gaps_are_filled():
    marks = [rule(50, 20, 50, 280, dash=(1, 2))]
    assert cuts(marks, "edges") == []
    assert cuts(marks, "edges", fill_gaps=3) == cuts(marks, "edges", fill_gaps=True) == [50]


def test_a_long_row_of_text_is_no_dotted_rule():
    assert cuts([text(60, 22, "eleven members " * 4)], "edges", fill_gaps=5) == []


def test_a_grid_is_cut_either_way_despite_its_crossings():
    grid = [rule(y, 20, y, 280, width=1) for y in (60, 120)]
    grid += [rule(20, x, 200, x, width=1) for x in (100, 190)]
    assert cuts(grid, "edges") == [60, 120]
    assert cuts(grid, "edges", {"direction": "horizontal"}) == [100, 190]


BANDS = [block(40, 30, 50, 40), block(53, 200, 55, 210), block(90, 30, 100, 40, "#D0D0D0")]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [40, 53, 90]),
        ({"edge": "end"}, [50, 55, 100]),
        ({"edge": "both", "fill_gaps": 3}, [40, 55, 90, 100]),
        ({"minimum_extent": 5}, [40, 90]),
        ({"minimum_extent": 12, "fill_gaps": 3}, [40]),
        ({"displace": -5}, [35, 48, 85]),
        ({"tolerance": 25}, [40, 53]),
        ({"tolerance": 100}, []),
    ],
)
def test_objects(settings, expected):
    assert cuts(BANDS, "objects", **settings) == expected


def test_objects_are_sought_only_in_the_search_area():
    assert cuts(BANDS, "objects", {"search": [20, 20, 200, 100]}) == [40, 90]


def test_objects_on_a_coloured_background():
    marks = [block(0, 0, HEIGHT, WIDTH, "#336699"), block(40, 30, 50, 40, "#FFFFFF")]
    assert cuts(marks, "objects", background="#369") == [40]


def test_fixed_cuts_count_from_the_start_of_the_search_area():
    assert cuts([], "fixed", distance=60) == [80, 140]
    assert cuts([], "fixed", {"search": [45, 20, 105, 280]}, distance=30) == [45, 75, 105]


@pytest.mark.parametrize(
    ("treatment", "expected"),
    [
        ("discard", [(4, 30), (38, 70)]),
        ("merge_previous", [(0, 4), (4, 38), (38, 75)]),
        ("merge_following", [(0, 30), (30, 70), (70, 75)]),
        ("split_center", [(0, 34), (34, 75)]),
    ],
)
def test_small_fragments(treatment, expected):
    settings = {"minimum_extent": 10, "small_fragments": treatment}
    template = load_template({"method": {"kind": "edges"}, "post_process": settings})
    assert kept(between(0, 75, [2, 4, 30, 32, 38, 70]), template) == expected
    assert kept(between(0, 8, [4]), template) == ([] if treatment == "discard" else [(0, 8)])


def test_snippets_are_skipped_on_each_page_after_fragments_are_gone():
    rows = [text(40 + 20 * row, 30, name) for row, name in enumerate(["Head", "A", "B", "Sum"])]
    template = {
        "method": {"kind": "objects", "displace": -2},
        "region": [28, 20, 110, 280],
        "skip_initial": 1,
        "skip_final": 1,
        "post_process": {"minimum_extent": 10},
    }
    found = [(each["page"], each["text"]) for each in split(pdf(rows, rows), template)]
    assert found == [(1, "A"), (1, "B"), (2, "A"), (2, "B")]
    assert split(pdf(rows), {**template, "skip_final": 9}) == []


def test_the_region_is_the_page_by_default():
    data = pdf([text(30, 30, "One"), text(42, 30, "two"), text(250, 30, "Three")])
    assert split(data, {"method": {"kind": "fixed", "distance": 200}}) == [
        {"page": 1, "box": [0, 0, 200, 300], "text": "One\ntwo"},
        {"page": 1, "box": [200, 0, 400, 300], "text": "Three"},
    ]


ONE_ROW = {"region": [20, 20, 50, 280], "method": {"kind": "fixed", "distance": 30}}


def test_text_that_runs_on_under_an_amount_stays_whole():
    long = "Paid as the description says, in 12 parts"
    (snippet,) = split(
        pdf([text(40, 30, long), text(40, 130, "10")]), {**ONE_ROW, "columns": [120]}
    )
    assert snippet["cells"] == [long, "10"]
    assert snippet["text"] == f"{long} 10"


def test_text_that_ends_right_against_an_amount_is_not_glued_to_it():
    end = 30 + stringWidth("Transfer with reference 123456", "Helvetica", 10)
    data = pdf([text(40, 30, "Transfer with reference 123456"), text(40, end + 0.5, "2.79")])
    (snippet,) = split(data, {**ONE_ROW, "columns": [120]})
    assert snippet["text"] == "Transfer with reference 123456 2.79"


def test_sideways_text_is_kept():
    def sideways(canvas):
        canvas.rotate(90)
        canvas.drawString(200, -100, "Paid in full")

    template = {"method": {"kind": "fixed", "distance": 400}}
    assert split(pdf([text(40, 30, "Rent"), sideways]), template)[0]["text"] == "Rent\nPaid in full"


def test_a_row_drawn_as_one_spaced_out_string_is_divided():
    data = pdf([text(40, 30, "Rent" + " " * 40 + "90.00")])
    assert split(data, {**ONE_ROW, "columns": [120]})[0]["cells"] == ["Rent", "90.00"]


def test_a_horizontal_search_cuts_columns_and_its_columns_are_rows():
    data = pdf([text(40, 30, "a"), text(80, 30, "b"), text(80, 180, "c")])
    template = {"direction": "horizontal", "method": {"kind": "fixed", "distance": 150}}
    assert [each["cells"] for each in split(data, {**template, "columns": [60]})] == [
        ["a", "b"],
        ["", "c"],
    ]


@pytest.mark.parametrize(
    "nested",
    [
        {"method": {"kind": "edges"}},
        {"method": {"kind": "fixed", "distance": 90}},
        {"method": {"kind": "objects", "fill_gaps": 6, "minimum_extent": 5}, "skip_initial": 1},
    ],
)
def test_a_nested_splitter_keeps_empty_cells_in_place(nested):
    marks = [text(40, 30, "Rent"), text(40, 210, "90"), text(70, 30, "Sale"), text(70, 120, "15")]
    marks += [rule(20, x, 80, x) for x in (110, 200)]
    template = {"region": REGION, "method": {"kind": "fixed", "distance": 30}, "columns": nested}
    cells = [snippet["cells"] for snippet in split(pdf(marks), template)]
    assert cells[:3] == [["Rent", "", "90"], ["Sale", "15", ""], ["", "", ""]]


def test_a_region_off_the_page_is_a_mistake():
    with pytest.raises(TemplateError, match="'region' is off the page, which is 400 points"):
        split(pdf([text(40, 30, "a")]), {**ONE_ROW, "region": [500, 0, 600, 100]})


@pytest.mark.parametrize(
    ("side", "method", "message"),
    [
        (10**6, {"kind": "fixed", "distance": 1}, "cuts"),
        (10**4, {"kind": "fixed", "distance": 1}, "cells"),
        (10**4, {"kind": "edges"}, "pixels"),
    ],
)
def test_an_enormous_page_is_refused(side, method, message):
    with pytest.raises(LimitError, match=message):
        split(pdf([], size=(side, side)), {"method": method, "columns": {"method": method}})


def test_scanned_pages_are_named():
    with pytest.warns(UserWarning, match="page 2"):
        assert split(pdf([text(40, 30, "a")], [scan]), ONE_ROW)[0]["text"] == "a"
    with pytest.raises(ScannedDocumentError, match="OCR"):
        split(pdf([scan]), ONE_ROW)


def test_only_a_pdf_can_be_split():
    with pytest.raises(UnsupportedFormatError, match="not a PDF"):
        split(b"<p>Words</p>", ONE_ROW)


def test_the_command_prints_the_example_statement(cli):
    rows = [snippet["cells"] for snippet in json.loads(cli("split", *STATEMENT).stdout)]
    assert len(rows) == 18
    assert rows[3][1] == "Invoice 1042, trail maps Second of three payments"
    assert rows[6][1].endswith("less 5% for early payment")
    assert rows[6][2:] == ["10.00", "", "6,405.45"]


def test_csv_leaves_out_empty_snippets_and_keeps_formulas_text(cli, tmp_path):
    template = {"method": {"kind": "fixed", "distance": 50}, "columns": [100]}
    (tmp_path / "t.json").write_text(json.dumps(template))
    data = pdf([text(30, 30, "=1+1"), text(30, 130, "-5")])
    assert cli("split", "-", "-t", "t.json", "-f", "csv", stdin=data).stdout == "'=1+1,-5\n"
    cli("split", "-", "-t", "t.json", "-o", "rows.csv", stdin=data)
    assert (tmp_path / "rows.csv").read_text() == "'=1+1,-5\n"


def test_the_command_reports_a_mistake_in_one_line(cli, tmp_path):
    (tmp_path / "t.toml").write_text('[method]\nkind = "fixed"\n')
    result = cli("split", STATEMENT[0], "--template", "t.toml")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "doc2dict: t.toml: 'method.distance' is missing: it must be a number\n"


def test_the_command_does_not_write_over_its_template(cli, tmp_path):
    (tmp_path / "t.json").write_text(json.dumps(ONE_ROW))
    assert cli("split", STATEMENT[0], "-t", "t.json", "-o", "t.json").returncode == 7
    assert json.loads((tmp_path / "t.json").read_text()) == ONE_ROW

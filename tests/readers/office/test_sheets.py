"""Workbooks and CSV."""

import csv
import io
import random
from pathlib import Path

import pytest
import xlsxwriter
from packages import opendocument

import doc2dict
from doc2dict.readers.office import sheet_lists

RENTS = [["Farm", "2024", "2025"], ["Mill", "900", "950"], ["Barn", "40", "45"]]


def workbook(fill):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"strings_to_numbers": True}) as book:
        fill(book)
    return buffer.getvalue()


def put(sheet, top, left, rows):
    for index, row in enumerate(rows):
        sheet.write_row(top + index, left, row)


def test_a_sheet_is_a_section_with_cells_as_they_are_shown():
    def fill(book):
        sheet = book.add_worksheet("Rents")
        sheet.merge_range("B1:C1", "Share", book.add_format())
        put(sheet, 1, 0, [["Farm", "Own", "Let"], ["Mill"]])
        sheet.write("B3", 0.125, book.add_format({"num_format": "0.0%"}))
        sheet.write("C3", -1200, book.add_format({"num_format": "#,##0;(#,##0)"}))

    document = doc2dict.parse(workbook(fill))
    [table] = document.find("Rents").tables
    assert table.data == [
        ["", "Share", "Share"],
        ["Farm", "Own", "Let"],
        ["Mill", "12.5%", "(1,200)"],
    ]
    assert table.grid.header_rows == 2 and table.grid.spans == [(0, 1, 1, 2)]


@pytest.mark.parametrize("seed", range(25))
def test_titles_notes_and_tables_come_apart(seed):
    chance = random.Random(seed)
    top, left, gap = chance.randrange(4), chance.randrange(4), chance.randint(1, 3)
    other = [["Crop", "Acres"], ["Rye", "12"], ["Oats", "7"]]
    title = [["Rents of the estate"], ["(in thousands of dollars)"], *[[]] * chance.randrange(2)]
    spaced = [*RENTS[:2], *[[]] * chance.randrange(2), RENTS[2]]
    is_abreast = chance.random() < 0.5

    def fill(book):
        sheet = book.add_worksheet()
        put(sheet, top, left, [*title, *spaced, ["Source: the steward"]])
        below = top + len(title) + len(spaced) + 1 + gap
        put(sheet, *((top + len(title), left + 3 + gap) if is_abreast else (below, left)), other)

    document = doc2dict.parse(workbook(fill))
    assert [table.data for table in document.tables] == [RENTS, other]
    assert document.tables[0].title == "Rents of the estate"
    assert document.tables[0].facts()[0].value == 900_000
    assert "Source: the steward" in document.text


def test_what_a_workbook_hides_stays_out():
    def fill(book):
        sheet = book.add_worksheet("Rents")
        put(
            sheet,
            0,
            0,
            [[*row[:1], "secret", *row[1:]] for row in [RENTS[0], ["x"] * 3, *RENTS[1:]]],
        )
        sheet.set_row(1, options={"hidden": True})
        sheet.set_column(1, 1, options={"hidden": True})
        book.add_worksheet("Pay").hide()
        book.worksheets()[1].write("A1", "secret")

    document = doc2dict.parse(workbook(fill))
    assert [table.data for table in document.tables] == [RENTS]
    assert [warning.code for warning in document.warnings] == ["hidden_sheet"]


def hiding_opendocument(blank_rows):
    def row(texts, attributes=""):
        cells = "".join(f"<table:table-cell><text:p>{t}</text:p></table:table-cell>" for t in texts)
        return f"<table:table-row {attributes}>{cells}</table:table-row>"

    hide = 'table:visibility="collapse"'
    columns = f'<table:table-column table:number-columns-repeated="2"/><table:table-column {hide}/>'
    rows = [row(["", own[0], "secret", *own[1:]]) for own in RENTS]
    rows[1:1] = [row(["secret"] * 5, hide)]
    blank = row([""], f'table:number-rows-repeated="{blank_rows}"')
    body = (
        f'<table:table table:name="Rents">{columns}{blank}{"".join(rows)}</table:table>'
        f'<table:table table:name="Pay" table:style-name="off">{row(["secret"])}</table:table>'
    )
    off = '<style:table-properties table:display="false"/>'
    off = f'<style:style style:name="off">{off}</style:style>'
    return opendocument("spreadsheet", body, off)


@pytest.mark.parametrize("blank_rows", [1, 3, 5000])
def test_what_opendocument_hides_stays_out(blank_rows):
    document = doc2dict.parse(hiding_opendocument(blank_rows))
    assert [table.data for table in document.tables] == [RENTS] and "secret" not in document.text


def test_a_large_workbook_is_read_in_batches_with_the_same_result(monkeypatch):
    def fill(book):
        for name in "AB":
            sheet = book.add_worksheet(name)
            sheet.merge_range("B1:C1", "Rents", book.add_format())
            put(sheet, 1, 1, [RENTS[0], *[[f"Farm {n}" * (n < 9), n, n] for n in range(200)]])
        put(book.add_worksheet("C"), 0, 0, RENTS)

    data = workbook(fill)
    whole = doc2dict.parse(data).to_dict()
    monkeypatch.setattr(sheet_lists, "BATCH", 3000)
    assert doc2dict.parse(data).to_dict() == whole


def test_a_cell_in_the_far_corner():
    def corner(*places):
        return workbook(lambda book: list(map(book.add_worksheet().write, places, "ab")))

    assert doc2dict.parse(corner("XFD1048576")).text.split() == ["Sheet1", "a"]
    with pytest.raises(doc2dict.LimitError, match="too many cells"):
        doc2dict.parse(corner("A1", "XFD1048576"))


@pytest.mark.parametrize("seed", range(60))
def test_csv_is_one_table_however_it_was_saved(seed):
    chance = random.Random(seed)
    values = ["Rope, nets", 'A "big" shed', "1,200", "3,5", "%", "Two\nrows", "Café", "", "a; b"]
    width = chance.randint(2, 5)
    rows = [[f"Name {n}" for n in range(width)], ["x"] * width]
    rows += [[f"Farm {n}", "7", *chance.choices(values, k=width - 2)] for n in range(9)]
    text = io.StringIO()
    style = {"delimiter": chance.choice(",;\t|"), "lineterminator": chance.choice(["\n", "\r\n"])}
    title = chance.choice([[], [["Farms"]], [["Farms", *[""] * (width - 1)], []]])
    quoting = chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    csv.writer(text, quoting=quoting, **style).writerows(title + rows)
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16"])
    [table] = doc2dict.parse(text.getvalue().encode(encoding)).tables
    assert table.data == [[" ".join(field.split()) for field in row] for row in rows]
    assert (table.title, table.grid.header_rows) == ("Farms" if title else "", 1)


@pytest.mark.parametrize(
    "text",
    [
        "Dear Bo, it rained.\nThe rye, however, is in.\nYours, Ada\n",
        "Rent 1,200\nFood 3,400\nFuel 5,600\n",
        "Rent      1,200    1,300\nFood      3,400    3,500\n",
        "int a = 1;\nint b = 2;\nreturn a;\n",
        "\tThe first paragraph.\n\tThe second one.\n\tThe third.\n",
        "Kelmouth, 3 March\nOrrin, 4 March\n",
        "INSERT INTO t VALUES (1,2,3);\n" * 3,
        "1.\tThe tenant pays.\n2.\tThe owner repairs.\n",
        "To:\tAll staff\nFrom:\tBo\nRe:\tParking\n\nThe lot is closed.\n",
    ],
)
def test_prose_with_separators_is_no_csv(text):
    assert doc2dict.parse(text.encode()).metadata["format"] == "text"


@pytest.mark.parametrize(
    "rows",
    [
        [["id", "body"], ["1", "Hi\n\n## Steps\n```\nrun\n```"], ["2", "[a](https://a.example/b)"]],
        [["id", "body"], ["1", "<p>Hi</p>"], ["2", "<html><body>x</body></html>"]],
        [["id", "body"], ["1", "Hello,    there"], ["2", "Well,    no"]],
        [["name", "mail", "phone"], ["Al", "", ""], ["Bo", "b", ""], ["Cy", "", ""]],
        [[f"column{n}" for n in range(2000)], ["1"] * 2000],
    ],
    ids=["markdown", "html", "spaces", "sparse", "wide"],
)
def test_csv_is_a_table_whatever_its_fields_hold(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    [table] = doc2dict.parse(text.getvalue().encode()).tables
    assert table.data == [[" ".join(field.split()) for field in row] for row in rows]


def test_a_quote_in_unquoted_tsv_is_text():
    rows = [["id", "title"], ["1", '"Heroes" live'], ["2", '"Open'], ["3", "Shut"]]
    assert doc2dict.parse("\n".join(map("\t".join, rows)).encode()).tables[0].data == rows


@pytest.mark.parametrize(("result", "codes"), [(0, ["uncalculated_formula"]), (2, [])])
def test_a_formula_that_was_never_calculated_gives_a_warning(result, codes):
    data = workbook(lambda book: book.add_worksheet().write_formula("A1", "=1+1", None, result))
    assert [warning.code for warning in doc2dict.parse(data).warnings] == codes


def test_pairs_above_the_header_of_a_csv_file_are_its_title():
    records = "\n".join(map(",".join, RENTS))
    [table] = doc2dict.parse(f"Account:,123\nYear:,2025\n\n{records}".encode()).tables
    assert (table.title, table.data) == ("Account: 123 Year: 2025", RENTS)


def test_the_units_of_one_sheet_are_not_those_of_the_next():
    def fill(book):
        put(book.add_worksheet(), 0, 0, [["(in thousands of dollars)"], *RENTS])
        put(book.add_worksheet(), 0, 0, RENTS)

    tables = doc2dict.parse(workbook(fill)).tables
    assert [table.facts()[0].value for table in tables] == [900_000, 900]


@pytest.mark.parametrize("seed", range(24))
def test_a_table_takes_the_units_of_the_one_above_only_if_it_continues_it(seed):
    chance = random.Random(seed)
    top = chance.choice([[["Rents (in thousands)"]], [["Rents"], ["($ in thousands)"]], []])
    first = [["Farm" if top else "$ in thousands", "2024", "2025"], *RENTS[1:]]
    title = chance.choice([[], [["Seed"]], [["Seed"], ["(in millions)"]]])
    header = chance.choice([RENTS[0], ["Kind", "North", "South"]])
    second = [*title, header, ["Oats", "12", "14"], ["Rye", "7", "9"]]
    rows = [*top, *first, *[[]] * chance.randint(1, 3), *second]
    document = doc2dict.parse(workbook(lambda book: put(book.add_worksheet(), 0, 0, rows)))
    values = {fact.text: fact.value for fact in document.facts()}
    continued = 12_000 if header == RENTS[0] and not title else None
    assert (values["900"], values["12"]) == (900_000, 12_000_000 if title[1:] else continued)


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (".00", "12.07"),
        (".0%", "1207.0%"),
        ("$.00", "$12.07"),
        ("(.000);(.000)", "(12.070)"),
        ('"No." 0.0', "No. 12.1"),
        ("#,##0.0 €", "12.1 €"),
        ("[$€-407] 0.0", "€ 12.1"),
        ("0.0x", "12.1x"),
        ("[h]:mm:ss.0", "289:40:48"),
    ],
)
def test_no_number_format_changes_a_value(code, shown):
    def fill(book):
        sheet = book.add_worksheet()
        put(sheet, 0, 0, RENTS)
        sheet.write(1, 1, 12.07, book.add_format({"num_format": code}))

    assert doc2dict.parse(workbook(fill)).tables[0].data[1][1] == shown


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("#,##0;[Red]#,##0", "-45"),
        ("[$€-407] 0.0_);[RED][$€-407] 0.0_);-", "-€ 45.0"),
        ("0;[Red](0)", "(45)"),
        ("0;[Red]-0", "-45"),
    ],
)
def test_a_negative_number_that_is_only_red_gets_a_minus(code, shown):
    def fill(book):
        sheet = book.add_worksheet()
        put(sheet, 0, 0, RENTS)
        sheet.write(1, 1, -45, book.add_format({"num_format": code}))

    assert doc2dict.parse(workbook(fill)).tables[0].data[1][1] == shown


def boxed(book):
    sheet = book.add_worksheet("Rents")
    put(sheet, 0, 0, [["Farm", "Yield"], ["Mill"]])
    sheet.write(1, 1, 1.07, book.add_format({"num_format": ".00"}))
    sheet.write_comment(0, 0, "SECRET")
    sheet.insert_textbox(4, 0, "Rents are due\nin März")
    book.add_worksheet("Notes").insert_textbox(1, 1, "Поле")


@pytest.mark.parametrize("name", ["", "boxed.xls.gz", "boxed.ods"])
def test_text_boxes_follow_their_sheets_cells(name):
    """LibreOffice saved the files from the workbook that `boxed` makes."""
    document = doc2dict.parse(Path(__file__).parent / "files" / name if name else workbook(boxed))
    assert document.tables[0].data[1] == ["Mill", "1.07"]
    assert document.find("Rents").text.split()[-5:] == ["Rents", "are", "due", "in", "März"]
    assert "Поле" in document.find("Notes").text and "SECRET" not in document.text


def test_sheets_keep_their_order_whatever_their_names():
    def fill(book):
        for name in (" Mill  farm ", "Barn"):
            put(book.add_worksheet(name), 0, 0, RENTS)

    text = doc2dict.parse(workbook(fill)).text
    assert text.startswith("Mill farm") and text.count("Farm") == 2


def test_a_text_that_many_cells_share_counts_for_each():
    def fill(book):
        book.add_worksheet().write_column(0, 0, ["rent " * 6000] * 6000)

    with pytest.raises(doc2dict.LimitError, match="expands"):
        doc2dict.parse(workbook(fill))


def test_a_raised_digit_is_no_part_of_the_number_before_it():
    def fill(book):
        sheet = book.add_worksheet()
        put(sheet, 0, 0, RENTS)
        sheet.write_rich_string(1, 1, "900", book.add_format({"font_script": 1}), "2")

    assert doc2dict.parse(workbook(fill)).tables[0].data[1] == ["Mill", "900²", "950"]


def test_a_declared_separator_holds_with_old_mac_line_ends():
    assert doc2dict.parse(b"sep=;\rFarm;Rent\rMill;9\r").tables[0].data[0] == ["Farm", "Rent"]

"""Plain text: paragraphs, headings, lists and pages."""

from textwrap import dedent, fill

import pytest
from hypothesis import given
from hypothesis import strategies as st

import doc2dict
from doc2dict.model.runs import Style
from doc2dict.readers import read_string
from doc2dict.readers.text import preformatted_lines, read_text

PROSE = (
    "The Company sells garden tools by mail order and sends out two catalogues a year, which it "
    "prints itself. Orders are filled from a single warehouse in Ohio, usually within a week of "
    "the day on which they arrive."
)


def lines(text):
    return read_string(dedent(text), "text").lines


def texts(text):
    return [line.text for line in lines(text)]


@pytest.mark.parametrize("width", [50, 65, 80, 120])
@pytest.mark.parametrize(("first", "rest"), [("", ""), ("     ", ""), ("", "    ")])
def test_wrapped_rows_make_one_paragraph(width, first, rest):
    wrapped = fill(PROSE, width, initial_indent=first, subsequent_indent=rest)
    assert texts(f"{wrapped}\n\n{wrapped}") == [PROSE, PROSE]


@pytest.mark.parametrize("newline", ["\r\n", "\r", "\r\r\n"])
def test_every_line_ending_reads_alike(newline):
    text = f"TITLE\n\n{fill(PROSE)}\n"
    assert texts(text.replace("\n", newline)) == ["TITLE", PROSE]


def test_an_indent_alone_starts_a_paragraph():
    wrapped = fill(PROSE, 78, initial_indent="     ")
    assert texts(f"{wrapped}\n{wrapped}") == [PROSE, PROSE]


def test_double_spaced_rows_are_joined():
    wrapped = fill(PROSE, 78, initial_indent="     ").replace("\n", "\n\n")
    assert texts(f"{wrapped}\n\n{wrapped}") == [PROSE, PROSE]


def test_rows_that_were_never_wrapped_are_paragraphs():
    assert texts(f"{PROSE}\n{PROSE}") == [PROSE, PROSE]


def test_justified_prose_is_no_table():
    found = lines("""
        The  Company  was  incorporated  in  Delaware  in 1971 and  makes  pumps  for
        municipalities,   contractors   and   farms.   Its   principal   subsidiaries,
        Alpha Pump Company,   Beta   Valve   Corporation   and  Gamma   Holdings,   Inc.
        ("Gamma"),   operate  in  twelve  states.   Sales  in  1995  were   $12,400,000
        in all.
    """)
    assert [(line.rows, line.table) for line in found] == [(5, None)]


@pytest.mark.parametrize(
    "heading",
    ["COMPETITION", "Sources of Supply", "Results of operations", "Item 1.  Business."],
)
@pytest.mark.parametrize("indent", ["", "     "])
def test_a_heading_directly_above_its_paragraph_is_kept_apart(heading, indent):
    body = fill(PROSE, 78, initial_indent=indent)
    assert texts(f"{heading}\n{body}") == [" ".join(heading.split()), PROSE]


def test_a_long_heading_wraps_but_does_not_take_the_text_below():
    assert texts("""
        ITEM 4.   SUBMISSION OF MATTERS TO A VOTE OF SECURITY HOLDERS DURING THE
                  FOURTH QUARTER
                  Not applicable.
        Item 5.   Market for the Registrant's Common Equity and Stockholder Matters
                  None.
    """) == [
        "ITEM 4. SUBMISSION OF MATTERS TO A VOTE OF SECURITY HOLDERS DURING THE FOURTH QUARTER",
        "Not applicable.",
        "Item 5. Market for the Registrant's Common Equity and Stockholder Matters",
        "None.",
    ]


def test_typists_habits_in_headings():
    assert texts("""
                               R I S K   F A C T O R S

        ITEM 2.   MANAGEMENT'S DISCUSSION AND ANALYSIS OF FINANCIAL CONDITION

                  AND RESULTS OF OPERATIONS

        Item 3.   Legal Proceedings              None
        Item 4.   Changes in Securities........ Not applicable
    """) == [
        "RISK FACTORS",
        "ITEM 2. MANAGEMENT'S DISCUSSION AND ANALYSIS OF FINANCIAL CONDITION AND RESULTS OF "
        "OPERATIONS",
        "Item 3. Legal Proceedings",
        "None",
        "Item 4. Changes in Securities",
        "Not applicable",
    ]


def test_a_run_in_heading_stays_in_its_paragraph():
    text = f"Item 1.  Business.  {PROSE}"
    assert texts(fill(text, 78)) == [f"Item 1. Business. {PROSE}"]


def test_a_run_in_heading_may_wrap():
    [line] = lines("""
            SECTION 9.  Executive Vice Presidents, Senior Vice Presidents and Vice
        Presidents.  Each of them shall perform the duties that the Board assigns to him
        from time to time.
    """)
    assert "and Vice Presidents. Each" in line.text


def test_underlines_become_style():
    heading, paragraph = lines("""
        ITEM 2.        PROPERTIES
        - -------        ----------
        Plants.  The Company owns two plants, both of which it has rebuilt since the
        ------
        flood of last year.
    """)
    assert [(run.text, run.style.underline) for run in heading.runs] == [
        ("ITEM 2. PROPERTIES", True)
    ]
    assert [run.style.underline for run in paragraph.runs] == [True, False]
    assert paragraph.runs[0].text == "Plants."
    assert "".join(run.text for run in paragraph.runs) == paragraph.text


def test_alignment_indent_and_gap():
    text = f"{'PART I':^80}\n\n\n{fill(PROSE, 80, initial_indent='     ')}\n\n{'Exhibit 21':>80}"
    title, body, corner = lines(text)
    assert (title.align, body.align, corner.align) == ("center", "left", "right")
    assert (body.indent, body.gap, body.rows) == (30, 24, 3)


def test_list_items_are_lines_with_levels():
    found = lines("""
        We plan to:
          (a)  replace the folding machine, at a cost of about $60,000, from the
               cash that we have on hand;
               -  before June
          (b)  hire a clerk.
    """)
    assert [(line.text[:11], line.list_level) for line in found] == [
        ("We plan to:", 0),
        ("(a) replace", 1),
        ("- before Ju", 2),
        ("(b) hire a ", 1),
    ]


def test_a_sentence_may_wrap_before_a_marker():
    [line] = lines("""
        Indicate by check mark whether the registrant (1) has filed all reports, and
        (2) has been subject to such filing requirements for the past ninety days.
    """)
    assert line.list_level == 0


@pytest.mark.parametrize("mark", ["<PAGE>", "<page>", "\f", "<PAGE>\n\f"])
def test_page_marks_turn_the_page_and_numbers_stand_alone(mark):
    reading = read_text(f"{mark}\n{fill(PROSE)}\n{'-1-':^70}\n{mark}\nSecond page.\n{mark}\n")
    assert [(line.text, line.page) for line in reading.lines] == [
        (PROSE, 1),
        ("-1-", 1),
        ("Second page.", 2),
    ]
    assert reading.pages == 2


def test_printer_controls_are_not_text():
    assert texts("B\bBo\bol\bld\bd and \x1b[32m_\bu_\bp\x1b[0m\x00\x1a") == ["Bold and up"]


def test_a_hyphen_at_the_end_of_a_row_stays_unless_the_text_spells_the_word_closed():
    start = "Our sales depend on the weather in the spring, and these are forward-"
    assert texts(f"{start}\nlooking views.")[0].endswith("forward-looking views.")
    start = "Our management sets prices in the spring of each year, and the manage-"
    assert texts(f"{start}\nment may change them.")[0].endswith("the management may change them.")


def test_tags_mentioned_in_prose_stay():
    assert texts("Use the <TABLE> tag when a < b.") == ["Use the <TABLE> tag when a < b."]


def test_markdown_headings_are_declared():
    found = lines("""
        Guide
        =====
        ## Install ##
        Run it.
        ```sh
        # not a heading
        ```
        ### Using C#
    """)
    assert [(line.text, line.declared_level, line.hint) for line in found] == [
        ("Guide", 1, ""),
        ("Install", 2, ""),
        ("Run it.", 0, ""),
        ("# not a heading", 0, "code"),
        ("Using C#", 3, ""),
    ]


def test_preformatted_text_keeps_its_style_and_counts_pages_on():
    style = Style(8.0, mono=True)
    first, second = preformatted_lines("One.\n<PAGE>\nTwo.", style, 4)
    assert (first.page, second.page, first.runs[0].style) == (4, 5, style)


PIECES = ["Sales", "and", "THE", "1,200", "(35)", "1996", "Item 1.", "(a)", "x.", "$", "%", "----"]
SPACES = [" ", " ", "  ", "      ", " " * 20, "\n", "\n", "\n\n", "\n     ", " ..... "]
MARKS = ["\n<TABLE>\n", "\n</TABLE>\n", "\n<S>  <C>\n", "\n<PAGE>\n", "\n- -----   -----\n"]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(SPACES * 3 + MARKS))))
def test_no_word_is_lost_or_repeated(pieces):
    found = []
    for line in read_text("".join(word + space for word, space in pieces)).lines:
        assert "".join(run.text for run in line.runs) == line.text
        found.append(line.text)
        if grid := line.table:
            repeats = {(r, c + n) for r, c, _, width in grid.spans for n in range(1, width)}
            for r, row in enumerate(grid.data):
                found += [cell for c, cell in enumerate(row) if (r, c) not in repeats]
    wanted = "".join(word for word, _ in pieces)
    assert sorted(filter(str.isalnum, "".join(found))) == sorted(filter(str.isalnum, wanted))


@pytest.mark.parametrize("fence", ["````", "~~~"])
def test_fenced_code_keeps_its_rows_and_indents(fence):
    code = "if a:\n    b  = 1\n\n# no heading\n```"
    doc = doc2dict.parse(f"# Use\n\n{fence}py\n{code}\n{fence}\n\nDone.".encode())
    assert [block.text for block in doc.tree.blocks] == ["Use", code, "Done."]


@pytest.mark.parametrize(
    "typed",
    [
        "Name | Qty\n--- | ---\nlong name of a bolt | 100\nnut | 20",
        "|Name|Qty\n|:-|-:\nlong name of a bolt|100\n|nut|20|",
        "Name\tQty\nlong name of a bolt\t100\nnut\t20",
        "Name\tQty\r\nlong name of a bolt\t100\r\nnut\t20\r",
    ],
)
@pytest.mark.parametrize("around", ["{}\n", "Parts:\n\n{}\n\nThat is all."])
def test_pipes_or_tabs_part_cells_that_do_not_line_up(typed, around):
    (table,) = doc2dict.parse(around.format(typed).encode()).tables
    assert table.data == [["Name", "Qty"], ["long name of a bolt", "100"], ["nut", "20"]]


def test_code_keeps_what_looks_like_the_tags_of_a_filing():
    code = "<table>\n  <caption>Hi</caption>\n- - x"
    assert read_text(f"Use\n\n```\n{code}\n```").lines[1].text == code


def test_the_marks_of_a_quoted_mail_stay_at_the_start_of_their_rows():
    quoted = fill(PROSE, 70, initial_indent="> ", subsequent_indent="> ")
    assert [line.text for line in read_text(quoted).lines] == quoted.splitlines()

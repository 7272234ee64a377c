"""Fixed-width tables in plain text."""

from textwrap import dedent

import pytest

from doc2dict.readers.text import read_text


def contents(text):
    return [line.table.data if line.table else line.text for line in read_text(dedent(text)).lines]


STATEMENT = """
                                 Three Months Ended     Six Months Ended
                                      June 30,              June 30,
                                 ------------------    ------------------
                                   1996       1995       1996       1995
                                 -------    -------    -------    -------
{columns}
Sales ........................   $   812    $   745    $ 1,390    $ 1,296
Selling, general and
  administrative . . . . . . .     ( 240)      (228)      (462)      (441)
Other:
  Interest                            --         (6)       -0-         12 %
                                 -------    -------    -------    -------
                                 $   572    $   511    $   928    $   867
                                 =======    =======    =======    =======
"""


@pytest.mark.parametrize(
    "text",
    [
        STATEMENT.format(columns=""),
        "<TABLE>\n<CAPTION>" + STATEMENT.format(columns=f"{'<S>':33}<C>   <C>") + "</TABLE>",
    ],
)
def test_a_statement_reads_alike_with_and_without_tags(text):
    [line] = read_text(text).lines
    three, six = "Three Months Ended June 30,", "Six Months Ended June 30,"
    assert line.table.data == [
        ["", three, three, six, six],
        ["", "1996", "1995", "1996", "1995"],
        ["Sales", "$812", "$745", "$1,390", "$1,296"],
        ["Selling, general and administrative", "(240)", "(228)", "(462)", "(441)"],
        ["Other:", "", "", "", ""],
        ["Interest", "--", "(6)", "-0-", "12%"],
        ["", "$572", "$511", "$928", "$867"],
    ]
    assert line.table.header_rows == 2
    assert line.table.spans == [(0, 1, 1, 2), (0, 3, 1, 2)]


def test_a_header_with_no_underline_spans_what_it_is_centred_on():
    assert contents("""
                                 1995                    1994
                            High      Low           High      Low
        First Quarter      12 1/2    10 1/4         9 7/8     8
        Second Quarter     13        11 3/8        10 1/4     8 1/2
    """) == [
        [
            ["", "1995", "1995", "1994", "1994"],
            ["", "High", "Low", "High", "Low"],
            ["First Quarter", "12 1/2", "10 1/4", "9 7/8", "8"],
            ["Second Quarter", "13", "11 3/8", "10 1/4", "8 1/2"],
        ]
    ]


def test_underlines_may_share_a_row_with_other_headers():
    [rows] = contents("""
                                  Annual Pay           Long Term
                              -------------------       Awards
        Name and                                       ---------
        Position     Year     Salary        Bonus       Options
        --------     ----     -------      ------      ---------
        President    1995     200,000      50,000        10,000
    """)
    assert rows[:2] == [
        ["Name and Position", "Year", "Annual Pay", "Annual Pay", "Long Term Awards Options"],
        ["Name and Position", "Year", "Salary", "Bonus", "Long Term Awards Options"],
    ]


def test_wrapped_cells_are_joined_and_headings_are_left_out():
    assert contents("""
        ITEM 2.        PROPERTIES
        Location           Use                      Sq. Ft.
        Dayton, Ohio       Plant and                120,000
                           offices
        Austin, Texas      Sales office and
                           showroom                   3,200
        ITEM 3.        LEGAL PROCEEDINGS
                       None.
    """) == [
        "ITEM 2. PROPERTIES",
        [
            ["Location", "Use", "Sq. Ft."],
            ["Dayton, Ohio", "Plant and offices", "120,000"],
            ["Austin, Texas", "Sales office and showroom", "3,200"],
        ],
        "ITEM 3. LEGAL PROCEEDINGS",
        "None.",
    ]


def test_neighbouring_tables_and_their_notes_stay_apart():
    assert contents("""
                                                        1995          1994
        Cash                                          $1,200        $  900
        Stock                                            500           450
                                                      ======        ======
        See notes to the statements.

             Debt falls due thus:

                  1996           $  100
                  Later             900
        (1) Restated.
    """) == [
        [["", "1995", "1994"], ["Cash", "$1,200", "$900"], ["Stock", "500", "450"]],
        "See notes to the statements.",
        "Debt falls due thus:",
        [["1996", "$100"], ["Later", "900"]],
        "(1) Restated.",
    ]


def test_one_space_may_part_figures_from_each_other_and_from_a_long_label():
    assert contents("""
        Cash                      1,000      2,000
        Loans                $1,900,000 $1,800,000
        Land held for resale $1,700,000    600,000
    """) == [
        [
            ["Cash", "1,000", "2,000"],
            ["Loans", "$1,900,000", "$1,800,000"],
            ["Land held for resale", "$1,700,000", "600,000"],
        ]
    ]


def test_a_leader_leaves_an_abbreviation_its_stop():
    text = "Alpha, Inc..........  Ohio\nBeta, S.A...........  Spain\nGamma...............  Peru"
    assert contents(text) == [[["Alpha, Inc.", "Ohio"], ["Beta, S.A.", "Spain"], ["Gamma", "Peru"]]]


def test_table_tags_around_headings_and_prose_do_not_make_them_cells():
    assert contents("""
        <TABLE>
        <CAPTION>
        Item 8.  Financial Statements

             The following table shows the results for each quarter of the year and
        has not been audited.
                                             First     Second
        <S>                                 <C>       <C>
        Sales<F1>                            1,000      2,000
        <FN>
        <F1> Includes freight.
        </FN>
        </TABLE>
    """) == [
        "Item 8. Financial Statements",
        "The following table shows the results for each quarter of the year and has not been "
        "audited.",
        [["", "First", "Second"], ["Sales(F1)", "1,000", "2,000"]],
        "(F1) Includes freight.",
    ]


def test_a_contents_list_is_one_table():
    [rows] = contents("""
                                                                 Page
        PART I.   FINANCIAL INFORMATION
          Item 1.   Financial Statements
                    Balance Sheets                                 3
          Item 2.   Management's Discussion and Analysis of
                    Results of Operations                          8
    """)
    assert [row[-1] for row in rows if row[-1]] == ["Page", "3", "8"]
    assert rows[1][0].startswith("PART I.")


def test_a_financial_data_schedule_keeps_the_names_of_its_values():
    assert contents("""
        <TABLE> <S> <C>
        <S>                  <C>
        <PERIOD-TYPE>        YEAR
        <CASH>                          7,106
        <TOTAL-ASSETS>                 81,490
        </TABLE>
    """) == [[["PERIOD-TYPE", "YEAR"], ["CASH", "7,106"], ["TOTAL-ASSETS", "81,490"]]]


def test_tabs_make_columns():
    assert contents("Oak\t\t12\t14\nBirch\t\t7\t9") == [[["Oak", "12", "14"], ["Birch", "7", "9"]]]


def test_a_pipe_table_needs_no_alignment():
    [line] = read_text("| Tree | Use |\n|---|---|\n| Oak | a \\| b |\n| Silver birch | |").lines
    assert line.table.data == [["Tree", "Use"], ["Oak", "a | b"], ["Silver birch", ""]]
    assert line.table.header_rows == 1


def test_the_day_of_a_wrapped_date_is_no_amount():
    text = """
Exhibit     Description
-------     ---------------------------------
3.2         By-laws, as amended on December
            12,  1991 and since
3.3         Charter of the company
"""
    (line,) = read_text(text).lines
    assert line.table.data[1] == ["3.2", "By-laws, as amended on December 12, 1991 and since"]

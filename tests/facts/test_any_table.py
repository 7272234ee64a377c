"""Whatever a table holds, its facts are its own cells, and each points to words that exist."""

from hypothesis import given, settings
from hypothesis import strategies as st
from statements import cover, page

WORDS = """2025; 1900; FY99; Q4; H2 2025; 9M 25; Feb 29; February 30, 2024; 0001-01-01; 9999-12-31;
31.12.; 1.1.–31.12.; 03/04/2025; May 1 - 31; Dec-25; 2024/25; 53 weeks ended; 0 months; YTD; Total;
Balance at January 1; Balance, end of year; Thereafter; Change; (in millions); £m; MULTIPLIER; %;
per share; Shares; Net cash used; >Sales; >>Assets; Sales:; <b>Year ended</b>; 5; 0; —; $(1.25);
1.234,5; 12.5%; 3¢; $2 billion; 999,999,999,999,999; 1e400; ;"""
cells = st.sampled_from([word.strip() for word in WORDS.split(";")])
rows = st.lists(st.lists(cells, min_size=4, max_size=4), min_size=2, max_size=7)


@settings(max_examples=150)
@given(rows, cells, st.booleans())
def test_facts_are_cells_and_cite_nodes(rows, lead, is_filing):
    table = "\n".join(map(" | ".join, [["x", *rows[0][1:]], *rows[1:]]))
    document = page(cover() if is_filing else "Report", f"For {lead}:", table)
    blocks = {block.id: block for block in document.blocks}
    for fact in document.facts():
        assert blocks[fact.table].table.data[fact.row][fact.column] == fact.text
        assert fact.months is None or fact.months >= 0
        for node, row, column in fact.scale_from + fact.period_from:
            assert row is None or blocks[node].table.data[row][column]

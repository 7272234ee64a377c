"""A seeded sample of invented tables: each gives the same grid in every format."""

import pytest
from invented_tables import KINDS, as_html, as_pdf, as_text, expected, invent

import doc2dict

SEEDS = range(30)


def grids(data):
    return [(table.data, table.grid.header_rows) for table in doc2dict.parse(data).tables]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_table_is_the_same_however_it_is_ruled_aligned_and_drawn(kind, seed):
    table = invent(kind, seed)
    assert grids(as_pdf(table, seed)) == [(expected(table), 1)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", SEEDS[:10])
def test_a_table_is_the_same_in_html_and_in_plain_text(kind, seed):
    table = invent(kind, seed)
    assert grids(as_html(table)) == grids(as_text(table)) == [(expected(table), 1)]

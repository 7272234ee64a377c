"""Find the tables on a page, each by the method that suits it."""

from __future__ import annotations

from doc2dict.layout.tables.cell_text import fill_grid
from doc2dict.layout.tables.phrases import make_phrases, sort_phrases
from doc2dict.layout.tables.records import PageTable, Ruling
from doc2dict.layout.tables.ruled import lattice_tables
from doc2dict.layout.tables.rulings import find_rules, join_rules
from doc2dict.layout.tables.stream import stream_tables
from doc2dict.layout.tables.turned_labels import adopt_turned
from doc2dict.layout.tables.zones import fold_prose, split_zones
from doc2dict.model.geometry import Page


def find_tables(page: Page) -> list[PageTable]:
    """Return the page's tables from the top down, with their grids and the words they take."""
    tables = locate_tables(page)
    for table in tables:
        fill_grid(table)
    return tables


def locate_tables(page: Page) -> list[PageTable]:
    """Return the page's tables as cells of phrases. Ruled ones are sought first."""
    level, upright = find_rules(page.shapes)
    tables, phrases = lattice_tables(make_phrases(page.words, upright), level, upright, page)
    phrases, turned, typed = sort_phrases(phrases)
    if typed:
        dashes = [Ruling((p.top + p.bottom) / 2, p.left, p.right) for p in typed]
        level = join_rules(level.items + dashes)
    for zone in split_zones(fold_prose(phrases), level):
        for table in stream_tables(zone, level, page):
            tables.append(table)
            if turned:
                turned = adopt_turned(table, turned, level)
    for phrase in typed:
        for table in tables:
            top, left, bottom, right = table.box
            if top < phrase.baseline < bottom and phrase.left < right and left < phrase.right:
                table.words += phrase.words
                break
    return in_reading_order(tables)


def in_reading_order(tables: list[PageTable]) -> list[PageTable]:
    """Sort tables from the top down, and those that stand side by side from the left."""
    tiers: list[list[PageTable]] = []
    middle = 0.0
    for table in sorted(tables, key=lambda table: table.box):
        top, _, bottom, _ = table.box
        if not tiers or top > middle:
            tiers.append([])
            middle = (top + bottom) / 2
        tiers[-1].append(table)
    return [table for tier in tiers for table in sorted(tier, key=lambda table: table.box[1])]

"""Find the tables on a page, each by the method that suits it."""

from __future__ import annotations

from doc2dict.layout.panels import take_cards
from doc2dict.layout.parts import PageParts, read_parts
from doc2dict.layout.rows import make_rows
from doc2dict.layout.tables.blocks import may_have_table
from doc2dict.layout.tables.cell_text import cell_words, fill_grid
from doc2dict.layout.tables.fields import field_strips
from doc2dict.layout.tables.phrases import sort_phrases
from doc2dict.layout.tables.records import PageTable, Ruling
from doc2dict.layout.tables.ruled import lattice_tables
from doc2dict.layout.tables.rulings import join_rules
from doc2dict.layout.tables.seeds import find_seeds
from doc2dict.layout.tables.stream import stream_tables
from doc2dict.layout.tables.turned_labels import adopt_turned
from doc2dict.layout.tables.zones import is_one_stack, split_zones
from doc2dict.model.geometry import Page, overlap
from doc2dict.model.lines import Refusal


def find_tables(
    page: Page, refused: list[Refusal] | None = None, parts: PageParts | None = None
) -> list[PageTable]:
    """Return the page's tables from the top down, with their grids and the words they take.

    What was considered and found to be no table is added to `refused`.
    """
    doubted: list[Refusal] = []
    tables = locate_tables(page, doubted, parts)
    for table in tables:
        fill_grid(table)
    if refused is not None:  # a frame may be refused, and its text still make a table
        refused += [one for one in doubted if not any(overlap(one.box, t.box) for t in tables)]
    return tables


def locate_tables(
    page: Page, refused: list[Refusal], parts: PageParts | None = None
) -> list[PageTable]:
    """Return the page's tables as cells of phrases. Ruled ones are sought first."""
    phrases, level, upright, panels, _, _ = parts or read_parts(page)
    if not upright.items and is_one_stack(phrases):
        return []
    tables, phrases = lattice_tables(phrases, level, upright, page, refused)
    phrases, turned, typed = sort_phrases(phrases)
    if typed:
        dashes = [Ruling((p.top + p.bottom) / 2, p.left, p.right) for p in typed]
        level = join_rules(level.items + dashes)
    phrases, cards = take_cards(phrases, panels)
    lines = make_rows(phrases)
    found = field_strips(lines)
    taken = {word for table in found for cell in table.cells for word in cell_words(cell)}
    for seed, zone in find_seeds(lines, level) if may_have_table(lines) else []:
        if seed.words[0] not in taken:
            zone = [phrase for phrase in zone if phrase.words[0] not in taken]
            for table in stream_tables(zone, level, upright, page, [], seed):
                found.append(table)
                taken.update([word for cell in table.cells for word in cell_words(cell)])
    if taken:
        phrases = [phrase for phrase in phrases if phrase.words[0] not in taken]
        lines = make_rows(phrases)
    rest = [phrases, *cards] if may_have_table(lines) else cards
    for zone in [zone for part in rest for zone in split_zones(part, level, panels)]:
        found += stream_tables(zone, level, upright, page, refused)
    for table in found if turned else []:
        turned = adopt_turned(table, turned, level)
    tables += found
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

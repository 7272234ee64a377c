"""Tell which part each item is of, where both parts of a form count from item 1."""

from __future__ import annotations

import re

from doc2dict.mappings.rules import Mapping
from doc2dict.model.blocks import Block
from doc2dict.structure.blocks import headings_in
from doc2dict.structure.records import Heading

LABEL = re.compile(r"\D*\d\w?\b\W*(?:\(\w\)\W*)?")


def caption_of(title: str) -> str:
    return LABEL.sub("", title, count=1)


def part_by_caption(mapping: Mapping, item: str, caption: str) -> str:
    parts = mapping.parts.get(item, [])
    fitting = [part for part in parts if mapping.has_caption(f"{part}/{item}", caption)]
    return fitting[0] if fitting else parts[0] if len(parts) == 1 else ""


def name_of(item: Heading, mapping: Mapping) -> str:
    """Return "item7", or "parti/item2" by the item's caption or else in the first such part."""
    if item.standardized not in mapping.parts:
        return item.standardized
    part = part_by_caption(mapping, item.standardized, caption_of(item.title))
    return f"{part or mapping.parts[item.standardized][0]}/{item.standardized}"


def label_items(blocks: list[Block], scope: range, mapping: Mapping) -> dict[str, int]:
    """Return where each standardized title stands, an item of such a form also as "parti/item2".

    An item that is not printed inside its part gets that name as an alias.
    """
    places: dict[str, int] = {}
    around: Block | None = None
    part = last = ""
    for at in headings_in(blocks, scope):
        block = blocks[at]
        if not block.standardized_title:
            continue
        names = (block.standardized_title, *block.aliases)
        if block.section_class == "part":
            around, part, last = block, block.standardized_title, ""
        elif parts := mapping.parts.get(names[0]):
            caption = caption_of(block.text)
            by_order = parts[-1] if names[0] <= last else part or parts[0]
            part, last = part_by_caption(mapping, names[0], caption) or by_order, names[0]
            qualified = tuple([f"{part}/{name}" for name in names])
            if around is None or around.standardized_title != part or around.end <= at:
                block.aliases += qualified
            names += qualified
        for name in names:
            places.setdefault(name, at)
    return places


def name_lettered(
    blocks: list[Block], lettered: list[int], items: list[int], mapping: Mapping
) -> None:
    """Give part D of item 3 the alias "item3d", unless that is the name of an item of the form."""
    for item in items:
        for at in lettered:
            name = blocks[item].standardized_title + blocks[at].standardized_title[-1]
            if item < at < blocks[item].end and name[-2].isdigit() and name not in mapping.captions:
                blocks[at].aliases += (name,)


def without_notes_letters(headings: list[Heading], mapping: Mapping) -> list[Heading]:
    """From the statements' item on, "a. General" is a part of a note, and no part of an item."""
    holders = mapping.holders("statements")
    start = next((at for at, h in enumerate(headings) if h.standardized in holders), len(headings))
    later = [h for h in headings[start:] if h.mapped is None or h.mapped.name != "letter"]
    return headings[:start] + later

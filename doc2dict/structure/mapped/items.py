"""Find each item's content, and warn of an item that is lacking or only points elsewhere."""

from __future__ import annotations

from doc2dict.mappings.rules import Mapping
from doc2dict.model.blocks import Block
from doc2dict.model.lines import Notice
from doc2dict.structure.mapped.parts import label_items, name_lettered
from doc2dict.structure.mapped.pointers import Filing, only_points


def settle_items(blocks: list[Block], scope: range, mapping: Mapping) -> list[Notice]:
    """Check the blocks of one document. Those after it are its exhibits."""
    if not (mapping.expected or mapping.captions):
        return []
    filing = Filing(blocks, scope, mapping, label_items(blocks, scope, mapping))
    if mapping.holds:
        filing.follow_pointers()
    name_lettered(blocks, filing.of_class("letter"), filing.items, mapping)
    notices: list[Notice] = []
    for at, text in filing.pointers.items():
        if at not in filing.followed and only_points(text, mapping):
            message = f"{blocks[at].standardized_title} is only a cross-reference"
            notices.append(Notice("pointer_item", message, blocks[at].page))
    for name in mapping.expected:
        if name not in filing.places and name not in filing.placed:
            message = f"{name} was not found, though a {mapping.name} usually has it"
            notices.append(Notice("missing_item", message))
    known = {*mapping.expected, *filing.places, *filing.placed}
    for item, (first, *others) in mapping.parts.items():
        for part in others:
            if f"{part}/{item}" in filing.places and f"{first}/{item}" not in known:
                message = f"{first}/{item} was not found, so {item} means {part}/{item}"
                notices.append(Notice("missing_item", message))
    return notices

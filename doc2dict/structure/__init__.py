"""Turn lines into a tree. Nothing here knows a file format."""

from __future__ import annotations

from typing import Any

from doc2dict.facts.filing import identify
from doc2dict.mappings import Mapping, MappingChoice, load_mapping
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.lines import Reading
from doc2dict.structure.blocks import Builder, furniture_of
from doc2dict.structure.corrections import correct_headings
from doc2dict.structure.draft import Draft
from doc2dict.structure.mapped.items import settle_items
from doc2dict.structure.passes import run_passes
from doc2dict.structure.raised import raise_figures
from doc2dict.structure.table_units import give_units


def build_tree(reading: Reading, mapping: MappingChoice = "auto") -> Tree:
    """Give every line a role, and return the blocks that result."""
    chosen = load_mapping(mapping)
    tree = Tree(reading.format, None, reading.pages)
    tree.warnings = list(reading.warnings)
    tree.metadata = dict(reading.metadata)
    tree.metadata.pop("filing", None)
    builder = Builder(tree.blocks)
    added = [] if reading.parts else [add_document(tree, builder, reading, chosen, 0)]
    for position, part in enumerate(reading.parts):
        if part.depth:
            builder.open_section(part_heading(part), part.depth - 1)
        tree.warnings += part.warnings
        own = for_later_parts(chosen, reading.format in ("zip", "pdf")) if position else chosen
        added.append(add_document(tree, builder, part, own, part.depth))
    builder.close_sections(0)
    raise_figures(tree.blocks)
    if filing := identify(tree.blocks, declared_filing(reading)):
        tree.metadata["filing"] = filing
    tree.mapping = added[0][1].name
    for scope, used in added:  # only now, since an item may point into an exhibit
        tree.warnings += settle_items(tree.blocks, scope, used)
    return tree


def for_later_parts(mapping: Mapping, are_peers: bool) -> Mapping:
    """Corrections are for the first document. An exhibit is also recognised by itself."""
    if mapping.rules and not are_peers:
        return load_mapping({"extends": "auto", "options": mapping.options._asdict()})
    if mapping.corrections:
        return load_mapping(mapping.written | {"corrections": []})
    return mapping


def declared_filing(reading: Reading) -> dict[str, Any]:
    """A submission's header outranks the tags of its main document."""
    sources = [*reading.parts[:1], reading]
    return {key: value for one in sources for key, value in one.metadata.get("filing", {}).items()}


def part_heading(part: Reading) -> Block:
    title = part.form if part.title in ("", part.form) else f"{part.form}: {part.title}"
    title = part.name or title or "Document"
    heading = Block(0, "heading", title, part.lines[0].page if part.lines else 1)
    heading.section_class, heading.standardized_title = "document", part.form.lower()
    heading.rule = heading.level_rule = "submission_document"
    return heading


def add_document(
    tree: Tree, builder: Builder, reading: Reading, mapping: Mapping, depth: int
) -> tuple[range, Mapping]:
    """Run every pass on one document. Return where its blocks are, and its mapping."""
    if not reading.lines:
        return range(0), mapping._replace(expected=())
    draft = Draft(reading, mapping)
    run_passes(draft)
    start = len(tree.blocks)
    builder.add_document(draft.body, draft.headings, draft.typography, depth)
    builder.close_sections(depth)
    correct_headings(draft, tree.blocks, start)
    tree.warnings += draft.warnings
    furniture = furniture_of(reading.lines)
    tree.furniture += furniture
    for block in (*tree.blocks[start:], *furniture) if reading.page_labels else ():
        label = reading.page_labels.get(block.page, block.printed_page)
        block.printed_page = "" if label == str(block.page) else label
    if draft.mapping.options.attach_captions:
        give_units(tree.blocks[start:], furniture)
    return range(start, len(tree.blocks)), draft.mapping

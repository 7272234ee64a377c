"""The data of the tree view: every node, how to reach it, and why it is what it is."""

from __future__ import annotations

import heapq
from typing import Any

from doc2dict.mappings import MappingChoice, builtin_names, load_mapping
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.runs import Run
from doc2dict.visualize.calls import python_calls
from doc2dict.visualize.page import make_page, without_blanks
from doc2dict.visualize.suggestions import suggest_rule
from doc2dict.writers.nested import node_dict
from doc2dict.writers.tables import to_csv

UNMATCHED = "predicted header"


def tree_page(
    tree: Tree, name: str = "", mapping: MappingChoice = "auto", detail: bool = False
) -> str:
    """Return the tree view. `mapping` is what the tree was built with."""
    nodes = [_node(block, detail) for block in tree.blocks]
    for node, call in zip(nodes, python_calls(tree.blocks), strict=True):
        node["call"] = call
    _add_suggestions(tree.blocks, nodes, _class_levels(tree, mapping))
    furniture = [{**_node(block, detail), "furniture": True} for block in tree.furniture]
    # Furniture has a page and no place on it, so it comes after the rest of its page.
    merged = list(heapq.merge(nodes, furniture, key=lambda node: node["json"]["page"]))
    blocks = tree.blocks + tree.furniture
    rules = {rule for block in blocks for rule in (block.rule, block.level_rule)}
    return make_page("tree", name, tree, rules, {"nodes": merged})


def _node(block: Block, detail: bool) -> dict[str, Any]:
    return {
        "id": block.id,
        "kind": block.kind,
        "depth": block.depth,
        "json": node_dict(block, detail),
        **without_blanks(
            {
                "rule": block.rule,
                "level_rule": block.level_rule,
                "list_level": block.list_level,
                "runs": block.kind != "heading" and _emphasis(block.runs or []),
                "csv": block.table and to_csv(block.table.data),
            }
        ),
    }


def _emphasis(runs: list[Run]) -> list[tuple[str, list[str], str]]:
    """Each run's text, classes and link; nothing for plain text, which the node holds already."""
    marked = []
    for run in runs:
        looks = [
            flag for flag in ("bold", "italic", "underline", "mono") if getattr(run.style, flag)
        ]
        if run.style.script:
            looks.append("super" if run.style.script > 0 else "sub")
        marked.append((run.text, looks, run.link))
    return marked if any(looks or link for _, looks, link in marked) else []


def _class_levels(tree: Tree, mapping: MappingChoice) -> dict[str, int]:
    """The mapping's level for each class of heading."""
    recognised = load_mapping(tree.mapping).rules if tree.mapping in builtin_names() else ()
    return {rule.name: rule.level for rule in (*recognised, *load_mapping(mapping).rules)}


def _add_suggestions(
    blocks: list[Block], nodes: list[dict[str, Any]], class_levels: dict[str, int]
) -> None:
    """Offer each unmatched heading a rule, one level below the heading that encloses it."""
    levels: list[int] = []  # of the enclosing headings
    for block, node in zip(blocks, nodes, strict=True):
        if block.rule == "submission_document" and levels:
            break  # the exhibits, to which the caller's mapping does not apply
        if block.kind == "heading":
            del levels[block.depth :]
            levels.append(class_levels.get(block.section_class, levels[-1] + 1 if levels else 0))
            if block.section_class == UNMATCHED:
                node["suggestion"] = suggest_rule(block.text, levels[-1])

"""The data of the tree view: every node, how to reach it, and why it is what it is."""

from __future__ import annotations

import heapq
from typing import Any

from doc2dict.api.query import pieces_of
from doc2dict.facts.fact import Fact
from doc2dict.facts.reading import facts_of
from doc2dict.model.blocks import Block, Tree
from doc2dict.model.runs import Run
from doc2dict.visualize.commands import ViewRequest, parse_call
from doc2dict.visualize.node_calls import python_calls
from doc2dict.visualize.page import (
    doubtful_cells,
    evidence_of,
    is_doubtful,
    make_page,
    shown_text,
    without_blanks,
)
from doc2dict.visualize.suggestions import advise_blocks, advise_furniture, main_document
from doc2dict.writers.nested import node_dict
from doc2dict.writers.tables import to_csv

Node = dict[str, Any]  # as the page's script takes it


def tree_page(tree: Tree, request: ViewRequest, detail: bool = False) -> str:
    nodes = {block: _node(block, detail) for block in tree.blocks}
    for node, call in zip(nodes.values(), python_calls(tree.blocks), strict=True):
        node["call"] = call
    for index, block in enumerate(tree.blocks):
        if block.section_class == "item":
            pieces = pieces_of(tree.blocks, index, block.standardized_title)
            nodes[block] |= without_blanks({"pieces": [tree.blocks[at].id for at in pieces]})
    furniture = {block: _node(block, detail) | {"furniture": True} for block in tree.furniture}
    if not request.is_saved:  # it takes no mapping, and does not say how it was parsed
        _add_advice(tree, nodes | furniture)
    tables = {block.id: block for block in tree.blocks if block.table is not None}
    for fact in facts_of(tree, list(tables.values())):
        facts = nodes[tables[fact.table]].setdefault("facts", {})
        facts[f"{fact.row},{fact.column}"] = _fact(fact)
    # Furniture has a page and no place on it, so it comes after the rest of its page.
    merged = heapq.merge(nodes.values(), furniture.values(), key=lambda node: node["json"]["page"])
    blocks = tree.blocks + tree.furniture
    rules = {rule for block in blocks for rule in (block.rule, block.level_rule)}
    data = {"nodes": list(merged), "parse_call": parse_call(request)}
    return make_page("tree", request, tree, rules, data)


def _add_advice(tree: Tree, nodes: dict[Block, Node]) -> None:
    blocks = main_document(tree)
    advice = advise_blocks(blocks)
    for block in set(tree.blocks).difference(blocks):
        nodes[block]["attached"] = True
    if len(blocks) == len(tree.blocks):  # furniture does not say which document it is from
        lines = [block for block in tree.furniture if block.rule != "cut_table"]
        advice |= zip(lines, advise_furniture([(own.page, own.text) for own in lines]), strict=True)
    for block, own in advice.items():
        nodes[block]["advice"] = own


def _fact(fact: Fact) -> dict[str, Any]:
    fields = fact._asdict()
    for name in ("scale_from", "period_from", "confirmed_by"):
        fields[name] = [tuple(place) for place in fields[name]]
    fields["value"] = None if fact.value is None else f"{fact.value:,}"  # JavaScript would round it
    implied = ("text", "table", "row", "column", "page")
    return {
        name: value
        for name, value in fields.items()
        if name not in implied and value not in (None, (), [])
    }


def _node(block: Block, detail: bool) -> Node:
    return {
        "id": block.id,
        "kind": block.kind,
        "depth": block.depth,
        "json": node_dict(block, detail),
        **without_blanks(
            {
                "rule": block.rule,
                "level_rule": block.level_rule,
                "evidence": block.verdict and evidence_of(block.verdict),
                "doubtful": block.table is None and is_doubtful(block.confidence),
                "doubtful_cells": doubtful_cells(block.table),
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
        if run.style.latex:
            looks = ["mono"]
        if run.style.script:
            looks.append("super" if run.style.script > 0 else "sub")
        marked.append((shown_text(run), looks, run.link))
    return marked if any(looks or link for _, looks, link in marked) else []

"""Fit boosted trees to labelled candidates, and write them as the parser reads them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy as np

from doc2dict.weighing import Scales

FOLDS = 5
DIGITS = 4  # decimals of a node's value


class Example(NamedTuple):
    source: str  # documents that share one are never on both sides of a split
    values: Sequence[float]
    label: bool
    weight: float = 1.0


def fold_of(source: str, folds: int = FOLDS) -> int:
    """Return the fold that is tested on a source. It depends on nothing else in the corpus."""
    return int.from_bytes(hashlib.sha256(source.encode()).digest()[:4]) % folds


def fit(
    examples: Sequence[Example],
    trees: int,
    depth: int,
    start: Sequence[float] | None = None,
    **settings: Any,
) -> list[Any]:
    """Return trees for `write_weights`. `settings` are LightGBM's.

    With `start`, each example's score by some earlier trees, the new ones correct those.
    """
    parameters = {
        "objective": "binary",
        "max_depth": depth,
        "num_leaves": 2**depth,
        "use_missing": False,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "seed": 0,
        "verbose": -1,
        **settings,
    }
    data = lightgbm.Dataset(
        np.array([example.values for example in examples], dtype=float),
        np.array([example.label for example in examples], dtype=float),
        weight=np.array([example.weight for example in examples]),
        init_score=None if start is None else np.array(start),
    )
    model = lightgbm.train(parameters, data, num_boost_round=trees).dump_model()
    return [_nodes(tree["tree_structure"]) for tree in model["tree_info"]]


def _nodes(node: dict[str, Any]) -> list[list[float]]:
    if "leaf_value" in node:
        return [[-1, 0, 0, round(node["leaf_value"], DIGITS)]]
    left, right = _nodes(node["left_child"]), _nodes(node["right_child"])
    threshold = float(f"{node['threshold']:.6g}")
    value = round(node["internal_value"], DIGITS)
    return [[node["split_feature"], threshold, len(left) + 1, value], *left, *right]


def write_weights(folder: Path, scales: Scales, trees: list[Any], trained_on: str) -> None:
    """Write the file that `scales` reads, a tree to a line. `trained_on` names the data."""
    names = json.dumps([feature.name for feature in scales.features])
    rows = ",\n".join([json.dumps(tree, separators=(",", ":")) for tree in trees])
    text = (
        f'{{"trained_on": {json.dumps(trained_on)},\n"features": {names},\n"trees": [\n{rows}]}}\n'
    )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{scales.name}.json").write_text(text)

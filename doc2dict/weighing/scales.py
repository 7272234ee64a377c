"""One decision's features and weights, and the verdicts that they give."""

from __future__ import annotations

import os
from array import array
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from doc2dict.errors import OptionError
from doc2dict.weighing.forest import Forest, Verdict

SHIPPED = Path(__file__).parent / "weights"
FOLDER_VARIABLE = "DOC2DICT_WEIGHTS"  # names a folder of weights to use in place of those shipped
MOST_REASONS = 3  # on each side
FAINT = 0.1  # a share of the log of the odds that is not worth a mention


class Feature(NamedTuple):
    """A named measure of a candidate, with what a high and a low value say about it in words."""

    name: str
    high: str
    low: str


class Scales:
    """Weighs the candidates of one decision, such as "headings". The weights load on first use."""

    def __init__(self, name: str, features: Sequence[Feature]) -> None:
        self.name = name
        self.features = features

    @cached_property
    def forest(self) -> Forest:
        path = Path(os.environ.get(FOLDER_VARIABLE) or SHIPPED, f"{self.name}.json")
        if not path.exists():
            path = SHIPPED / path.name
        try:
            weights = orjson.loads(path.read_bytes())
            names, forest = weights["features"], Forest(weights["trees"])
        except (ValueError, KeyError, TypeError, OverflowError) as error:
            raise OptionError(f"{path}: is not a valid weights file ({error})") from None
        if names != [feature.name for feature in self.features]:
            raise OptionError(f"{path}: was trained on different features; train it again")
        return forest

    def weigh(self, values: Sequence[float]) -> Verdict:
        """Score one candidate, given a value for each feature in their order."""
        row = array("d", values)
        if len(row) != len(self.features):
            raise ValueError(f"{self.name}: {len(row)} values for {len(self.features)} features")
        return Verdict(self.forest.score(row), None, self, row)

    def explain(self, row: array[float]) -> tuple[list[str], list[str]]:
        """Return the strongest reasons for a candidate, and those against it."""
        ranked, named = self.forest.shares(row, FAINT), self.features
        best, worst = ranked[: -MOST_REASONS - 1 : -1], ranked[:MOST_REASONS]
        return (
            [named[at].high if high else named[at].low for share, at, high in best if share > 0],
            [named[at].high if high else named[at].low for share, at, high in worst if share < 0],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Scales, (self.name, self.features)  # another process loads the weights itself

# cython: auto_pickle=True, boundscheck=False, wraparound=False, initializedcheck=False
"""Evaluate boosted trees. Only additions in a fixed order, so both builds give the same score."""

from __future__ import annotations

from array import array
from typing import Any

import cython


@cython.cclass
class Forest:
    """Trees laid end to end. A node's feature is -1 at a leaf, and its left child comes next.

    Each node is [feature, threshold, how many nodes further on its right child is, value]. An
    inner node's value is the mean of the leaves below it, over the training examples. The
    nodes are checked as they are laid out, so that scoring need check no index.
    """

    def __init__(self, trees: list[list[list[float]]]) -> None:
        count = sum([len(tree) for tree in trees])
        self.roots = array("i", [0]) * len(trees)
        self.features = array("i", [0]) * count
        self.children = array("i", [0]) * (2 * count)  # a leaf is both of its own
        self.thresholds = array("d", [0.0]) * count
        self.values = array("d", [0.0]) * count
        self.last_feature = self.depth = 0
        depths: list[int] = [0] * count
        at: cython.Py_ssize_t = 0
        for number, tree in enumerate(trees):
            self.roots[number] = at
            end: cython.Py_ssize_t = at + len(tree)
            if not tree:
                raise ValueError("a tree has no nodes")
            for feature, self.thresholds[at], skip, self.values[at] in tree:
                left = right = at
                if feature >= 0:
                    self.features[at], left, right = int(feature), at + 1, at + int(skip)
                    if not at < right < end:
                        raise ValueError("a node's child is outside its tree")
                    depths[left] = depths[right] = depths[at] + 1
                self.children[2 * at], self.children[2 * at + 1] = left, right
                self.last_feature = max(self.last_feature, self.features[at])
                self.depth = max(self.depth, depths[at])
                at += 1

    def score(self, row: array[float]) -> float:
        """Return the log of the odds that a candidate with these features is what is sought."""
        if len(row) <= self.last_feature:
            raise ValueError(f"the trees need more than {len(row)} values")
        total: cython.double = 0.0
        nodes = [0] * 32  # compiled, an array of that length
        first: cython.Py_ssize_t
        at: cython.Py_ssize_t
        # Each step in a tree waits for the one before, so a processor is given many trees at once.
        for first in range(0, len(self.roots), 32):
            count: cython.Py_ssize_t = min(len(self.roots) - first, 32)
            for at in range(count):
                nodes[at] = self.roots[first + at]
            for _ in range(self.depth):
                for at in range(count):
                    nodes[at] = self._child(nodes[at], row[self.features[nodes[at]]])
            for at in range(count):
                total += self.values[nodes[at]]
        return total

    def _child(self, at: cython.Py_ssize_t, value: float) -> cython.Py_ssize_t:
        is_high: cython.int = not value <= self.thresholds[at]
        return self.children[2 * at + is_high]  # a branch here is a toss of a coin

    def shares(self, row: array[float], faint: float) -> list[tuple[float, int, bool]]:
        """Return each share of the score that is more than faint, lowest first.

        With it go its feature, and whether that told more where it was high than where it was low.
        """
        if len(row) <= self.last_feature:
            raise ValueError(f"the trees need more than {len(row)} values")
        sides = array("d", [0.0]) * (2 * len(row))
        at: cython.Py_ssize_t
        for tree in range(len(self.roots)):
            at = self.roots[tree]
            while (child := self._child(at, row[self.features[at]])) != at:
                side: cython.Py_ssize_t = 2 * self.features[at] + (child != at + 1)
                sides[side] += self.values[child] - self.values[at]
                at = child
        found = []
        for at in range(len(row)):
            low, high = sides[2 * at], sides[2 * at + 1]
            if abs(low + high) > faint:
                found.append((low + high, at, row[at] != 0 and abs(high) > abs(low)))
        found.sort()
        return found


@cython.no_gc
@cython.cclass
class Verdict:
    """A candidate's score, as the log of its odds. Its reasons are worked out when asked for."""

    def __init__(
        self,
        score: float,
        reasons: tuple[list[str], list[str]] | None,
        scales: Any = None,
        row: array[float] | None = None,
    ) -> None:
        self.score = score
        self._reasons = reasons
        self.scales = scales  # the `Scales` that gave it
        self.row = row  # the features' values

    @property
    def reasons(self) -> tuple[list[str], list[str]]:
        """In words: the strongest reasons for it, and the strongest against."""
        if self._reasons is None:
            assert self.scales is not None and self.row is not None
            self._reasons = self.scales.explain(self.row)
        return self._reasons

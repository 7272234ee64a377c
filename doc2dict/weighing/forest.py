# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Evaluate boosted trees. Only additions in a fixed order, so both builds give the same score."""

from __future__ import annotations

from array import array

import cython


@cython.cclass
class Forest:
    """Trees laid end to end. A node's feature is -1 at a leaf, and its left child comes next.

    Each node is [feature, threshold, how many nodes further on its right child is, value]. An
    inner node's value is the mean of the leaves below it, over the training examples. The
    nodes are checked as they are laid out, so that scoring need check no index.
    """

    def __init__(self, trees: list[list[list[float]]]) -> None:
        self.sizes = array("i", [len(tree) for tree in trees])
        count = sum([len(tree) for tree in trees])
        self.features = array("i", [0]) * count
        self.skips = array("i", [0]) * count
        self.thresholds = array("d", [0.0]) * count
        self.values = array("d", [0.0]) * count
        self.last_feature = -1
        at: cython.Py_ssize_t = 0
        for tree in trees:
            end: cython.Py_ssize_t = at + len(tree)
            if not tree:
                raise ValueError("a tree has no nodes")
            for feature, self.thresholds[at], skip, self.values[at] in tree:
                self.features[at], self.skips[at] = int(feature), int(skip)
                if self.features[at] >= 0 and not 0 < self.skips[at] < end - at:
                    raise ValueError("a node's child is outside its tree")
                self.last_feature = max(self.last_feature, self.features[at])
                at += 1

    @cython.wraparound(False)
    def score(self, row: array[float]) -> float:
        """Return the log of the odds that a candidate with these features is what is sought."""
        if len(row) <= self.last_feature:
            raise ValueError(f"the trees need more than {len(row)} values")
        total: cython.double = 0.0
        root: cython.Py_ssize_t = 0
        tree: cython.Py_ssize_t
        for tree in range(len(self.sizes)):
            at: cython.Py_ssize_t = root
            while self.features[at] >= 0:
                is_high: cython.int = not row[self.features[at]] <= self.thresholds[at]
                at += 1 + is_high * (self.skips[at] - 1)  # a branch here is a toss of a coin
            total += self.values[at]
            root += self.sizes[tree]
        return total

    def shares(self, row: array[float]) -> list[tuple[float, float]]:
        """Return what each feature adds to the score, where it is low and where it is high."""
        low, high = [0.0] * len(row), [0.0] * len(row)
        root = 0
        for tree in range(len(self.sizes)):
            at = root
            while (feature := self.features[at]) >= 0:
                is_low = row[feature] <= self.thresholds[at]
                child = at + (1 if is_low else self.skips[at])
                (low if is_low else high)[feature] += self.values[child] - self.values[at]
                at = child
            root += self.sizes[tree]
        return list(zip(low, high, strict=True))

"""python -m training.headings CORPUS: rebuild the weights, and score them on unseen sources."""

from __future__ import annotations

import argparse
import json
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from doc2dict.structure.headings.features import ROWS, SCALES
from doc2dict.weighing.forest import Forest
from doc2dict.weighing.scales import SHIPPED
from training.boosting import Example, fit, fold_of, write_weights
from training.headings.corpus import Sample, Shelf, own_documents, whole_corpus
from training.headings.examples import examples_of
from training.headings.scoring import Scores, score, table
from training.headings.suites import SUITES, faults_mended, suite_scores

TREES = 160
DEPTH = 6
SETTINGS = {
    "num_leaves": 24,
    "learning_rate": 0.19,
    "feature_fraction": 0.5,
    "min_sum_hessian_in_leaf": 2.0,
    "lambda_l2": 10.0,
    "max_bin": 31,
    "monotone_constraints": [direction for *_, direction in ROWS],
    "monotone_constraints_method": "intermediate",
}
# A user has few examples, and means each of them.
ADDED_TREES = 40
ADAPTING = {
    "learning_rate": 0.3,
    "lambda_l2": 1.0,
    "min_data_in_leaf": 2,
    "min_data_in_bin": 1,
    "min_sum_hessian_in_leaf": 0.001,
    "monotone_constraints": None,
}

Learner = Callable[[list[Example]], list[Any]]


def train(examples: list[Example]) -> list[Any]:
    return fit(examples, TREES, DEPTH, **SETTINGS)


def adapt(examples: list[Example]) -> list[Any]:
    """Add to the shipped trees, so that a few documents do not undo what many have taught."""
    trees: list[Any] = json.loads((SHIPPED / "headings.json").read_bytes())["trees"]
    forest = Forest(trees)
    start = [forest.score(array("d", example.values)) for example in examples]
    return trees + fit(examples, ADDED_TREES, DEPTH, start, **SETTINGS | ADAPTING)


def cross_validate(
    samples: list[Sample], examples: list[Example], learn: Learner, corpus: Path, shelf: Shelf
) -> Iterator[str]:
    """Score each document by weights that were trained without any document of its source."""

    @cache
    def without(fold: int) -> Forest:
        return Forest(learn([example for example in examples if fold_of(example.source) != fold]))

    def hold_out(source: str) -> None:
        SCALES.forest = without(fold_of(source))

    scores: dict[str, list[Scores]] = {}
    for sample in samples:
        hold_out(sample.source)
        scores.setdefault(sample.set, []).append(score(sample))
    yield table(scores)
    sources = {sample.name: sample.source for sample in samples}
    for suite in SUITES:
        if (corpus / suite).is_dir():
            yield from suite_scores(corpus, suite, shelf, sources, hold_out)
    if (corpus / "faults").is_dir():
        yield faults_mended(corpus)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m training.headings", description=__doc__)
    parser.add_argument("folder", type=Path, help="the corpus, or with --own your documents")
    parser.add_argument("--own", type=Path, metavar="DIR", help="adapt the weights, and write here")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep what is read or downloaded")
    options = parser.parse_args(arguments)
    with TemporaryDirectory() as scratch:
        shelf = Shelf(options.cache or Path(scratch))
        samples = list((own_documents if options.own else whole_corpus)(options.folder, shelf))
        real = [sample for sample in samples if sample.set not in ("invented", "brochures")]
        examples = [example for sample in samples for example in examples_of(sample)]
        if not any(sample.known for sample in real):
            parser.error(f"{options.folder}: has no document with a known heading")
        learn = adapt if options.own else train
        counts = Counter([sample.set for sample in samples])
        data = ", ".join([f"{set} ({count})" for set, count in counts.items()])
        write_weights(options.own or SHIPPED, SCALES, learn(examples), f"the sets {data}")
        if len({fold_of(sample.source) for sample in real}) > 1:
            for text in cross_validate(samples, examples, learn, options.folder, shelf):
                print(text, flush=True)


if __name__ == "__main__":
    main()

"""python -m training.headings CORPUS: rebuild the weights, and score them on unseen sources."""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from doc2dict.structure.headings.features import ROWS, SCALES
from doc2dict.weighing.forest import Forest
from doc2dict.weighing.scales import SHIPPED
from training.boosting import FOLDS, Example, fit, fold_of, write_weights
from training.headings.corpus import INVENTED, Sample, load_corpus
from training.headings.examples import examples_of
from training.headings.scoring import Scores, score, table

TREES = 230
DEPTH = 6
SETTINGS = {
    "num_leaves": 24,
    "learning_rate": 0.13,
    "feature_fraction": 0.5,
    "min_sum_hessian_in_leaf": 2.0,
    "lambda_l2": 10.0,
    "max_bin": 31,
    "monotone_constraints": [direction for *_, direction in ROWS],
    "monotone_constraints_method": "intermediate",
}


def train(examples: list[Example]) -> list[Any]:
    return fit(examples, TREES, DEPTH, **SETTINGS)


def cross_validate(samples: list[Sample], examples: list[Example], keep: Path | None) -> str:
    """Score each sample by weights that were trained without any document of its source."""
    scores: dict[str, list[Scores]] = {sample.set: [] for sample in samples}
    for fold in range(FOLDS):
        trees = train([example for example in examples if fold_of(example.source) != fold])
        if keep:
            write_weights(keep / str(fold), SCALES, trees, f"all but fold {fold}")
        SCALES.forest = Forest(trees)
        for sample in samples:
            if fold_of(sample.source) == fold:
                scores[sample.set].append(score(sample))
    return table(scores)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m training.headings", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder laid out as docs/headings.md says")
    parser.add_argument("--output", type=Path, default=SHIPPED, help="the folder for the weights")
    parser.add_argument("--cache", type=Path, help="keep the documents' readings in this folder")
    parser.add_argument("--folds", type=Path, help="keep each fold's weights in this folder")
    parser.add_argument("--invented", type=int, default=INVENTED, help="documents to make up")
    parser.add_argument("--no-scores", action="store_true", help="do not cross-validate")
    options = parser.parse_args(arguments)
    samples = load_corpus(options.corpus, options.cache, options.invented)
    counts = Counter([sample.set for sample in samples])
    if not counts.keys() - {"invented"}:
        parser.error(f"{options.corpus}: has no documents in own/ or any other known folder")
    examples = [example for sample in samples for example in examples_of(sample)]
    data = ", ".join([f"{set} ({count})" for set, count in counts.items()])
    write_weights(options.output, SCALES, train(examples), f"documents of the sets {data}")
    if not options.no_scores:
        print(cross_validate(samples, examples, options.folds))


if __name__ == "__main__":
    main()

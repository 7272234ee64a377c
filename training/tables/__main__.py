"""Rebuild `tables.json`, and print scores that are cross-validated by source.

    python -m training.tables CORPUS GENERATED [--invented FOLDER]

It needs Chromium and LibreOffice, to print the invented pages.
"""

from __future__ import annotations

import argparse
import tempfile
from array import array
from collections import Counter
from pathlib import Path
from typing import Any

from doc2dict.layout.tables.evidence import FEATURES, SCALES
from doc2dict.weighing.forest import Forest
from doc2dict.weighing.scales import SHIPPED
from training.boosting import FOLDS, Example, fit, fold_of, write_weights
from training.tables import candidates
from training.tables.candidates import Labelled

TRAINED_ON = (
    "ICDAR 2013 tables, opendataloader-bench pages, pdf-parse-bench pages, designed pages, SEC "
    "filings printed from HTML, generated and invented pages, and model-labelled candidates from "
    "public PDFs"
)
TREES, DEPTH = 200, 4
MOST_WEIGHT = 60  # that one source's tables, or its other candidates, have together
CAUTION = 3.0  # a false table garbles its text, while a missed one still reads line by line
SETTINGS = {"learning_rate": 0.1, "min_data_in_leaf": 10, "feature_fraction": 0.5, "lambda_l2": 1}
# Which way some features point is known. Holding the trees to it keeps their reasons sensible.
FOR = {"full_rows", "filled", "numeric", "named", "bold_header", "rules"}
FOR |= {"ruled_share", "enclosed", "money", "keys", "captioned", "walled", "tallied"}
AGAINST = {"drawn_back", "lone_columns", "astray", "lower_case", "bullets"}
AGAINST |= {"odd_sizes", "staggered", "numbered"}


def train(labelled: list[Labelled]) -> list[Any]:
    sizes = Counter((one.source, one.is_table) for one in labelled)
    examples = []
    for one in labelled:
        most = MOST_WEIGHT * (
            3 if one.is_table and one.kind in ("generated", "invented") else 1
        )  # they vary more
        weight = min(1.0, most / sizes[one.source, one.is_table])
        weight *= 1.0 if one.is_table else CAUTION
        examples.append(Example(one.source, one.candidate.values, one.is_table, weight))
    signs = [(name in FOR) - (name in AGAINST) for name, *_ in FEATURES]
    return fit(examples, TREES, DEPTH, monotone_constraints=signs, **SETTINGS)


def cross_validate(labelled: list[Labelled]) -> list[float]:
    """Return each candidate's score by trees that saw nothing from its source."""
    forests = [
        Forest(train([one for one in labelled if fold_of(one.source) != fold]))
        for fold in range(FOLDS)
    ]
    return [
        forests[fold_of(one.source)].score(array("d", one.candidate.values)) for one in labelled
    ]


def gather(corpus: Path, generated: Path, invented: Path) -> list[Labelled]:
    return [
        *candidates.icdar(corpus),
        *candidates.single_pages(corpus),
        *candidates.printed_filings(corpus),
        *candidates.model_labelled(corpus),
        *candidates.papers(corpus),
        *candidates.designed_pages(corpus),
        *candidates.generated(generated),
        *candidates.invented(invented),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the weights that accept or refuse a table.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("generated", type=Path, help="the documents of the `generated` suite")
    parser.add_argument("--invented", type=Path, help="keep the printed pages here")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        labelled = gather(args.corpus, args.generated, (args.invented or Path(scratch)).resolve())
    outcomes = Counter(
        (one.kind, one.is_table, score > 0)
        for one, score in zip(labelled, cross_validate(labelled), strict=True)
    )
    print(f"{'':10} tables missed others accepted")
    for kind in dict.fromkeys(one.kind for one in labelled):
        missed, accepted = outcomes[kind, True, False], outcomes[kind, False, True]
        tables, others = (
            missed + outcomes[kind, True, True],
            accepted + outcomes[kind, False, False],
        )
        print(f"{kind:10} {tables:6} {missed:6} {others:6} {accepted:8}")
    write_weights(SHIPPED, SCALES, train(labelled), TRAINED_ON)


if __name__ == "__main__":
    main()

"""Train the weights that tell a web page's content from the site around it.

    python -m training.site CORPUS/web [--folds FOLDER]

That has docs/NAME.html.gz, and truth/NAME.json with the page's "text", "type" and "url". More pages
may be in training.jsonl.xz, one to a line, with their "html" too. This prints the scores of the
pages in docs/ under weights that were trained without their sites, and then writes the weights
that are trained on them all. With --folds, each fold's are kept in FOLDER/0 and so on.
"""

from __future__ import annotations

import argparse
import gzip
import json
import lzma
import re
from array import array
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from doc2dict.readers.html import read_with_trail
from doc2dict.readers.html.site.choosing import SCALES, choose, read_page
from doc2dict.readers.html.site.features import DESCRIBED, describe
from doc2dict.readers.html.site.page import Page
from doc2dict.system.decoding import decode
from doc2dict.weighing.forest import Forest
from doc2dict.weighing.scales import SHIPPED
from training.boosting import FOLDS, Example, fit, fold_of, write_weights
from training.site_labels import count_true_words, words_of

TRAINED_ON = "pages of WCXB's dev split (Murrough Foley, CC BY 4.0)"
TREES, DEPTH = 128, 5
SETTINGS = {
    "learning_rate": 0.14,
    "feature_fraction": 0.15,
    "min_sum_hessian_in_leaf": 20,
    "lambda_l2": 50,
    "max_bin": 15,  # finer thresholds only tell one training page from another
    "monotone_constraints": [lean for *_, lean in DESCRIBED],
}
# A stretch weighs by its share of its page's content, so that each page counts about the same.
LEAST_CONTENT = 150  # words
MOST_SHARE = 0.15
FLATTENING = 0.85  # the power of the share
SCALE = 33  # brings the mean weight near 1
# Many pages are saved without these, so each is learned in both forms.
CODE = re.compile(r"(?is)<(script|style)\b.*?</\1\s*>|<link\b[^>]*stylesheet[^>]*>")


class Sample(NamedTuple):
    site: str
    kind: str  # of a page that is scored, and else ""
    truth: Counter[str]
    page: Page | None  # if it has a site around it
    rows: list[array[float]]
    words: list[list[str]]  # of each stretch, or of the whole page
    examples: list[Example]


def read_sample(html: str, truth: dict[str, str], is_scored: bool) -> Sample:
    reading, trail, description = read_with_trail(html.encode(errors="ignore"), shortens=False)
    page = read_page(reading.lines, trail, description) if trail else None
    site = urlsplit(truth["url"]).netloc.removeprefix("www.")
    kind, true = truth["type"] if is_scored else "", Counter(words_of(truth["text"]))
    if page is None:
        everything = words_of(" ".join([line.text for line in reading.lines]))
        return Sample(site, kind, true, None, [], [everything], [])
    lines = [words_of(text.text) for text in page.texts]
    counts = count_true_words(lines, truth["text"])
    sample = Sample(site, kind, true, page, describe(page), [], [])
    for stretch, row in zip(page.stretches, sample.rows, strict=True):
        words = [word for line in lines[stretch.start : stretch.end] for word in line]
        sample.words.append(words)
        right = sum(counts[stretch.start : stretch.end])
        weight = SCALE * min(len(words) / (true.total() + LEAST_CONTENT), MOST_SHARE) ** FLATTENING
        for label, count in ((True, right), (False, len(words) - right)):
            if count:
                sample.examples.append(Example(site, row, label, weight * count / len(words)))
    return sample


def read_corpus(corpus: Path) -> list[Sample]:
    samples = []
    for path in sorted((corpus / "truth").glob("*.json")):
        truth = json.loads(path.read_bytes())
        html = decode(gzip.decompress((corpus / "docs" / f"{path.stem}.html.gz").read_bytes()))
        samples += [read_sample(html, truth, True), read_sample(CODE.sub("", html), truth, False)]
    if (more := corpus / "training.jsonl.xz").exists():
        with lzma.open(more) as lines:
            for truth in map(json.loads, lines):
                forms = truth["html"], CODE.sub("", truth["html"])
                samples += [read_sample(html, truth, False) for html in forms]
    return samples


def train(samples: list[Sample]) -> list[Any]:
    examples = [example for sample in samples for example in sample.examples]
    return fit(examples, TREES, DEPTH, **SETTINGS)


def score(sample: Sample, forest: Forest) -> dict[str, float]:
    """Compare the words that stay with the truth's, as WCXB does."""
    kept = sample.words
    if sample.page is not None:
        choose(sample.page, [forest.score(row) for row in sample.rows])
        pairs = zip(sample.words, sample.page.stretches, strict=True)
        kept = [words for words, stretch in pairs if stretch.stays]
    given = Counter(word for words in kept for word in words)
    shared = (given & sample.truth).total()
    f1 = 2 * shared / (given.total() + sample.truth.total())
    return {"f1": f1, "recall": shared / sample.truth.total(), f"{sample.kind}_f1": f1}


def cross_validate(samples: list[Sample], folder: Path | None) -> dict[str, float]:
    scores = defaultdict(list)
    for fold in range(FOLDS):
        trees = train([sample for sample in samples if fold_of(sample.site) != fold])
        if folder is not None:
            write_weights(folder / str(fold), SCALES, trees, f"all but fold {fold}")
        forest = Forest(trees)
        for sample in samples:
            if sample.kind and fold_of(sample.site) == fold:
                for name, value in score(sample, forest).items():
                    scores[name].append(value)
    return {name: round(mean(values), 4) for name, values in sorted(scores.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the weights of a site's furniture.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--folds", type=Path, metavar="FOLDER", help="keep each fold's weights")
    arguments = parser.parse_args()
    samples = read_corpus(arguments.corpus)
    print(json.dumps(cross_validate(samples, arguments.folds)))
    write_weights(SHIPPED, SCALES, train(samples), f"{len(samples) // 2} {TRAINED_ON}")


if __name__ == "__main__":
    main()

"""Turn samples into examples to learn from, and vary them to stand for what the corpus lacks."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from doc2dict.lexicon.numbering import read_number
from doc2dict.model.lines import Line, Reading, Traits
from doc2dict.model.runs import Run, Style
from doc2dict.structure.draft import Draft
from doc2dict.structure.headings.describing import describe
from doc2dict.structure.headings.features import COLUMNS
from doc2dict.structure.headings.survey import list_candidates
from doc2dict.structure.typography import Typography
from training.boosting import Example
from training.headings.corpus import Sample
from training.headings.labelling import before_weighing, label

# How much a document of each set counts, and a varied copy beside its original.
SET_WEIGHTS = {
    "invented": 0.35,
    "web": 0.25,
    "word": 0.5,
    "printed": 0.5,
    "manuals": 0.5,
    "pages": 3.0,
    "designed": 2.0,
    "brochures": 0.3,
    "own": 5.0,
}
COPY_WEIGHT = 0.4
TYPESET_SHARE = 0.3
EXCERPTS = 6  # pages of a typeset document that are also read alone
SCANNED_PAGES = 15
SIZE_ERROR = 0.04  # of a size that is estimated from a picture


def examples_of(sample: Sample) -> Iterator[Example]:
    draft = before_weighing(sample.reading())
    if sample.set == "invented":  # what they teach holds of a printed page too
        typeset = Random(sample.name).random() < TYPESET_SHARE
        draft.typography = Typography(draft.body, Traits(typeset=typeset))
    yield from weighed(sample, draft, 1.0)
    if draft.reading.traits.typeset and draft.reading.pages > 1:
        chance = Random(sample.name)
        pages = range(1, draft.reading.pages + 1)
        reading = sample.reading()
        for page in chance.sample(pages, min(EXCERPTS, len(pages))):
            yield from weighed(sample, before_weighing(excerpt(reading, page, page)), COPY_WEIGHT)
        first = chance.choice(pages[:-SCANNED_PAGES] or [1])
        scan = excerpt(sample.reading(), first, first + SCANNED_PAGES - 1)
        for line in scan.lines:
            blur(line, chance)
        yield from weighed(sample, before_weighing(scan), COPY_WEIGHT / 2)
    if sample.set in ("pdf", "outlines"):
        yield from numbered_alone(sample)
        tight = sample.reading()  # as in a double-spaced paper, no line has more space than another
        for line in tight.lines:
            line.gap = 0.0
        yield from weighed(sample, before_weighing(tight), COPY_WEIGHT / 2)


def numbered_alone(sample: Sample) -> Iterator[Example]:
    """Set the numbered lines like the running text, so that only their numbers tell."""
    reading = sample.reading()
    style = Typography(reading.lines, reading.traits).body
    for line in reading.lines:
        if line.runs and read_number(line.text):
            line.runs = [Run(line.text, style)]
    numbered = COLUMNS["number_parts"]
    examples = weighed(sample, before_weighing(reading), COPY_WEIGHT)
    return (example for example in examples if example.values[numbered])


def weighed(sample: Sample, draft: Draft, weight: float) -> Iterator[Example]:
    """A long document counts for more than a short one, but not in proportion."""
    candidates = list_candidates(draft.titles, draft.body)
    rows = describe(candidates, draft.body, draft.contents, draft.typography)
    weight *= SET_WEIGHTS.get(sample.set, 1.0) * 10 / (len(rows) + 20) ** 0.5
    for row, truth in zip(rows, label(sample, draft, candidates), strict=True):
        if truth is not None:
            yield Example(sample.source, row, truth, weight)


def excerpt(reading: Reading, first: int, last: int) -> Reading:
    lines = [line for line in reading.lines if first <= line.page <= last]
    part = Reading(reading.format, lines, last - first + 1)
    part.traits = reading.traits
    return part


def blur(line: Line, chance: Random) -> None:
    """Leave a line as OCR would: with a size that is a little out, and no font, slant or colour."""
    error = chance.gauss(1, SIZE_ERROR) if line.rows < 2 else 1
    line.runs = [
        Run(run.text, Style(round(run.style.size * error), run.style.bold, script=run.style.script))
        for run in line.runs
    ]

"""Score the headings that some weights find in a sample, after decoding and levels."""

from __future__ import annotations

from statistics import mean

from doc2dict.structure.headings.stages import choose_styled, give_levels
from doc2dict.structure.headings.survey import list_candidates
from doc2dict.structure.records import Heading
from training.headings.corpus import Sample
from training.headings.labelling import before_weighing, find_known, label

MEASURES = ("recall", "precision", "f1", "parent")
Scores = dict[str, float]


def score(sample: Sample) -> Scores:
    """Return those measures that the sample has the truth for. Mapped headings count as found."""
    draft = before_weighing(sample.reading())
    candidates = list_candidates(draft.titles, draft.body)
    labels = zip(candidates, label(sample, draft, candidates), strict=True)
    truth = {candidate.title.index: answer for candidate, answer in labels}
    known = find_known(sample, draft)
    choose_styled(draft)
    give_levels(draft)
    given = [truth.get(heading.index) for heading in draft.headings]
    right, false = given.count(True), given.count(False)
    wanted = list(truth.values()).count(True) + len(sample.known) - len(known.keys() & truth.keys())
    if not wanted:
        return {}
    scores = {"recall": right / wanted, "precision": right / max(right + false, 1)}
    scores["f1"] = 2 * right / (wanted + right + false)
    if sample.nested and (placed := parents_right(sample, draft.headings, known)):
        scores["parent"] = mean(placed)
    return scores


def parents_right(sample: Sample, headings: list[Heading], known: dict[int, int]) -> list[bool]:
    """Tell of each known heading that was found whether it lies under the right one."""
    found = {known[heading.index] for heading in headings if heading.index in known}
    path: list[int | None] = []
    right = []
    for heading in headings:
        del path[heading.depth :]
        at = known.get(heading.index)
        if at is not None:
            parent = sample.known[at].parent
            while parent is not None and parent not in found:
                parent = sample.known[parent].parent
            right.append(parent == next((above for above in path[::-1] if above is not None), None))
        path.append(at)
    return right


def table(scores: dict[str, list[Scores]]) -> str:
    """Return each set's means over its documents."""
    rows = [f"{'set':10}{'documents':>10}" + "".join([f"{name:>10}" for name in MEASURES])]
    for set, documents in scores.items():
        columns = [[one[name] for one in documents if name in one] for name in MEASURES]
        means = [f"{mean(column):10.3f}" if column else " " * 10 for column in columns]
        rows.append(f"{set:10}{len(columns[0]):10}{''.join(means)}")
    return "\n".join(rows)

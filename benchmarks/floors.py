"""Fail when one of doc2dict's scores on a corpus has fallen below its recorded figure."""

import json
from pathlib import Path

from benchmarks.suites import scores_of, suites_in

RECORD = Path(__file__).with_name("floors.json")
LEEWAY = 0.002  # another version of PDFium moves a score by about this much
OCR_LEEWAY = 0.03  # Tesseract's arithmetic differs between processors, and the scans are few
COUNTS_FAULTS = ("wrong", "spurious_items", "missing", "failed")  # so lower is better
UNSCORED = {"ratio", "cpu_s", "pages_a_second"}


def floors(bench):
    recorded = json.loads(RECORD.read_text()) if RECORD.exists() else {}
    measured = {
        name: {key: number(v) for key, v in scores_of(bench, name).items() if key not in UNSCORED}
        for name in suites_in(bench.corpus)
    }
    if bench.record:
        RECORD.write_text(json.dumps(recorded | measured, indent=1) + "\n")
        return f"Recorded the scores of {', '.join(measured)}."
    # Figures for other documents than those recorded say nothing.
    alike = {
        name: scores
        for name, scores in measured.items()
        if name in recorded and recorded[name].get("documents") == scores.get("documents")
    }
    if falls := [fall for name in alike for fall in fallen(name, recorded[name], alike[name])]:
        raise SystemExit("\n".join(falls))
    return f"No score has fallen in: {', '.join(alike) or 'no recorded suite'}."


def number(score):
    """A score such as "12/14" counts the cases that pass."""
    return int(score.partition("/")[0]) if isinstance(score, str) else score


def fallen(name, recorded, scores):
    leeway = OCR_LEEWAY if name == "scans" else LEEWAY
    for key, floor in recorded.items():
        score = scores.get(key, 0)
        if (score - floor if key.endswith(COUNTS_FAULTS) else floor - score) > leeway:
            yield f"{name} {key}: {score}, where {floor} is recorded"

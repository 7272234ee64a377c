"""Run a corpus's own scorers on outputs of weights that never saw the document's source."""

from __future__ import annotations

import csv
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from doc2dict import Document
from doc2dict.structure import build_tree
from training.headings.corpus import Shelf, source_of, stem, truths

SCORERS = Path(__file__).parents[2] / "benchmarks" / "scorers"
# By suite: the scorer's option for a folder of outputs, and its figures that bear on headings.
SUITES = {
    "pdf": ([], ("tree", "recall", "precision", "nesting")),
    "pages": (["--markdown"], ("mhs", "overall")),
    "designed": (["--markdown"], ("headings", "overall")),
    "html": ([], ("sec_heading_f1", "sec_heading_parent", "web_heading_f1", "web_heading_parent")),
    "word": (["--saved"], ("bold_headings", "headings", "nesting")),
    "scans": (["--saved"], ("headings",)),
}
WHOLE_PAGE = {"extends": "auto", "options": {"find_furniture": False}}  # as the truth has them


def suite_scores(
    corpus: Path, suite: str, shelf: Shelf, sources: dict[str, str], hold_out: Callable[[str], None]
) -> Iterator[str]:
    """Yield the figures of a suite. `hold_out` puts a source's weights in place."""
    folder, outputs = corpus / suite, shelf.folder / "outputs" / suite
    scorer = SCORERS / f"{suite}_suite.py"
    outputs.mkdir(parents=True, exist_ok=True)
    sources = originals(folder) if suite == "scans" else sources
    for path, truth in truths(folder):
        name = stem(path)
        if suite not in ("html", "scans") or truth.get("headings"):
            hold_out(sources.get(name) or source_of(name))
            mapping = WHOLE_PAGE if name.startswith("web-") else "auto"
            document = Document(build_tree(shelf.reading(path), mapping), False)
            if suite in ("pages", "designed"):
                (outputs / f"{name}.md").write_text(document.to_markdown())
            else:
                (outputs / f"{name}.json").write_text(document.to_json())
    option, figures = SUITES[suite]
    command = [sys.executable, "-B", scorer, folder, *option, outputs, "--details"]
    details = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    outputs.with_suffix(".txt").write_text(details)
    scores = json.loads(details.splitlines()[-1])
    for figure in figures:
        yield f"{suite:10}{figure:20}{scores[figure]:.3f}"


def faults_mended(corpus: Path) -> str:
    """The files that show faults are never trained on, so the shipped weights are fair to them."""
    command = [sys.executable, "-B", SCORERS / "faults_suite.py", corpus / "faults"]
    counts = json.loads(subprocess.check_output(command).splitlines()[-1])  # type: ignore[arg-type]
    return f"{'faults':10}{'headings':20}{counts['headings']}"


def originals(folder: Path) -> dict[str, str]:
    """A scan is of the same source as the document that it was made from."""
    with (folder / "SOURCES.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return {row["name"]: source_of(row["source"]) for row in rows if row.get("suite")}

"""Score the installed doc2dict on whole SEC filings.

    python filings_suite.py FOLDER [--details]

Each FOLDER/docs/NAME.* is parsed from its bytes, with no options, and checked against the
landmarks in FOLDER/truth/NAME.json. The last line printed is one JSON object; ../sources/README.md
defines its scores.
"""

from __future__ import annotations

import argparse
import gzip
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tree import words

import doc2dict

Truth = dict[str, Any]

SCORES = ("html_whole", "pdf_whole", "items", "pointed", "notes", "statements_free", "prospectus")
DIGEST = re.compile(r"(\d+):[0-9a-f]{16}")
NOTES = re.compile(r"notesto.*statements")
AUDITOR = re.compile(r"reports?of.{0,40}independent|independent(auditor|accountant)s?report")


class Check(NamedTuple):
    """One test of a document: the scores that it counts in, and what is wrong, if anything is."""

    scores: tuple[str, ...]
    subject: str
    fault: str | None


def digest(run: list[str]) -> str:
    """Write a run of words in the form that does not show them: its length and its hash."""
    return f"{len(run)}:{hashlib.sha1(' '.join(run).encode()).hexdigest()[:16]}"


class Text:
    """A text's words, in which a landmark can be looked for, in plain or as a digest."""

    def __init__(self, parts: Iterable[str]) -> None:
        self.words = [word for part in parts for word in words(part)]
        self.joined = f" {' '.join(self.words)} "
        self.digests: dict[int, set[str]] = {}

    def __contains__(self, landmark: str) -> bool:
        if not (match := DIGEST.fullmatch(landmark)):
            return f" {landmark} " in self.joined
        if (size := int(match[1])) not in self.digests:
            starts = range(len(self.words) - size + 1)
            self.digests[size] = {digest(self.words[at : at + size]) for at in starts}
        return landmark in self.digests[size]


def titled(document: doc2dict.Document, pattern: re.Pattern[str]) -> list[doc2dict.Section]:
    """Match titles without their spaces, which a PDF may set inside a word."""
    return [s for s in document.find_all() if pattern.search("".join(words(s.title)))]


def item_fault(pieces: list[str], item: Truth) -> str | None:
    if not pieces:
        return "not found"
    text = Text(pieces)
    faults = [f"lacks [{mark}]" for mark in item["inside"] if mark not in text]
    faults += [f"holds [{mark}]" for mark in item["outside"] if mark in text]
    return f"{len(text.words)} words; {', '.join(faults)}" if faults else None


def notes_fault(document: doc2dict.Document, first: str, last: str) -> str | None:
    texts = [Text([section.text]) for section in titled(document, NOTES)]
    if not (openings := [text for text in texts if first in text]):
        return f"none of {len(texts)} sections so titled holds the first note [{first}]"
    if not any(last in text for text in openings):
        return f"the section ends before the last note [{last}]"
    return None


def misplaced(
    document: doc2dict.Document, landmark: str, wrong: list[doc2dict.Section]
) -> str | None:
    """A landmark must be in none of the wrong sections, and yet not be lost."""
    for section in wrong:
        if landmark in Text([section.text]):
            return f"[{landmark}] is under {section.title[:60]!r}"
    return None if landmark in Text([document.text]) else f"[{landmark}] is lost"


def is_cover_line(title: str, lines: set[str]) -> bool:
    opening = words(title)[:6]
    runs = (opening[:size] for size in range(1, len(opening) + 1))
    return any(" ".join(run) in lines or digest(run) in lines for run in runs)


def check_document(document: doc2dict.Document, truth: Truth) -> list[Check]:
    checks = []
    for item in truth["items"]:
        pieces = [section.text for section in document.find_all(*item["path"])]
        scores = ("items", "pointed") if item["pointed"] else ("items",)
        subject = " ".join(item["path"]) + " (pointed)" * item["pointed"]
        checks.append(Check(scores, subject, item_fault(pieces, item)))
    if "notes" in truth:
        checks.append(Check(("notes",), "notes", notes_fault(document, *truth["notes"])))
    if "balance_sheet" in truth:
        fault = misplaced(document, truth["balance_sheet"], titled(document, AUDITOR))
        checks.append(Check(("statements_free",), "balance sheet", fault))
    if "cover" in truth:
        lines = set(truth["cover"]["lines"])
        wrong = [s for s in document.find_all() if is_cover_line(s.title, lines)]
        fault = misplaced(document, truth["cover"]["risk_factors"], wrong)
        checks.append(Check((), "cover", fault))
    return checks


def parse(path: Path) -> doc2dict.Document:
    """A file that raises counts as an empty document, and so fails every check."""
    data = path.read_bytes()
    try:
        return doc2dict.parse(gzip.decompress(data) if path.suffix == ".gz" else data)
    except Exception as error:
        print(f"{path.name} raised {error!r}")
        return doc2dict.parse(b"<html><body><p>Unread</p></body></html>")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the installed doc2dict on whole filings.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--details", action="store_true", help="list every miss")
    args = parser.parse_args()

    paths = sorted((args.folder / "docs").iterdir())
    results: dict[str, list[bool]] = defaultdict(list)
    for path in paths:
        name = path.name.split(".")[0]
        truth = json.loads((args.folder / "truth" / f"{name}.json").read_bytes())
        checks = check_document(parse(path), truth)
        for check in checks:
            for score in check.scores:
                results[score].append(not check.fault)
            if check.fault and args.details:
                print(f"{name}: {check.subject}: {check.fault}")
        whole = not any(check.fault for check in checks)
        results["pdf_whole" if path.suffix == ".pdf" else "html_whole"].append(whole)
        if not truth["form"].startswith("10-"):
            results["prospectus"].append(whole)

    totals = {key: round(sum(got) / len(got), 4) for key in SCORES if (got := results[key])}
    print(json.dumps({**totals, "documents": len(paths)}))


if __name__ == "__main__":
    main()

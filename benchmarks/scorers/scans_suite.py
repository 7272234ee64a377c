"""Parse scanned documents with the installed doc2dict, with no options, and score the results.

    python scans_suite.py CORPUS_DIR [--details] [--saved DIR]

--saved scores the NAME.json files in DIR (a peer's, say) instead of parsing.
CORPUS_DIR/truth/NAME.json holds "text", "furniture" and perhaps "headings" and "optional", as in
pdf_suite.py, and perhaps "readings", as in tables_suite.py. "ordered" says that the text is in
reading order. Each score is a mean over the documents that have the truth for it:

    words     F1 of the words, order ignored; furniture is neither required nor punished
    numbers   share of the numeric tokens that come out exactly, with separators, sign and brackets
    order     similarity of the word sequences: 2 * longest common subsequence / both lengths
    headings  F1 of the headings; their levels do not count
    tables    F1 of the relations between neighbouring cells, from mean precision and mean recall

A document that raises scores zero, and is counted in "failed". One that has born-digital pages too
scores zero if its scans go unread: if nearly all the words in "scanned_only" are missing.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean

import tree
from pdf_suite import Scores, Truth, score_headings, score_text, tokens
from tables_suite import cells, harmonic, rounded, score_relations

import doc2dict

FEWEST_NUMBERS = 10  # a document with fewer has no score for them
UNREAD = 0.1  # scans are unread if a smaller share of their own words comes out
COLUMNS = ("words", "numbers", "order", "headings", "tables")

_NUMBER = re.compile(r"(?:(?<![\w)%-])-)?\d+(?:[.,:/]\d+)*")
_BRACKETED = re.compile(rf"\({_NUMBER.pattern}\)|{_NUMBER.pattern}")
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")

# Given the truth's path, the output's root and a list for notes on what it missed.
Scorer = Callable[[Path, tree.Node, list[str]], Scores]


def numbers(text: str) -> Counter[str]:
    """Count tokens such as 1,234.50, -7, (112) and 15/05/2024. All dashes are alike."""
    return Counter(_BRACKETED.findall(unicodedata.normalize("NFKC", text).translate(_DASHES)))


def tables(root: tree.Node) -> list[tree.Node]:
    return [node["table"] for node, _ in tree.walk(root) if "table" in node]


def unrepeat(table: tree.Node) -> None:
    """Leave a merged cell's text in its top-left place only, so that its words count once."""
    _, owner = cells(table)
    for (row, column), first in owner.items():
        if first != (row, column) and row < len(table["data"]) and column < len(table["data"][row]):
            table["data"][row][column] = ""


def score_tables(path: Path, root: tree.Node) -> Scores:
    scores = score_relations(path, tables(root))
    return {
        "tables": scores["f1"],
        "tables_precision": scores["precision"],
        "tables_recall": scores["recall"],
    }


def score(path: Path, root: tree.Node, notes: list[str]) -> Scores:
    truth: Truth = json.loads(path.read_bytes())
    own = set(truth.get("scanned_only", "").split())
    if len(own.intersection(tokens(tree.all_text(root)))) < UNREAD * len(own):
        notes.append("the scanned pages were not read")
        root = {"contents": {}}
    scores = score_text(truth, root, notes if truth["ordered"] else None)
    if not truth["ordered"]:
        del scores["order"]
    wanted = numbers("\n".join(truth["text"]))
    if wanted.total() >= FEWEST_NUMBERS:
        lost = wanted - numbers(tree.all_text(root))
        scores["numbers"] = 1 - lost.total() / wanted.total()
        notes += [f"numbers lost: {' '.join(lost.elements())}"] * bool(lost)
    if "headings" in truth:
        found = score_headings(truth, root, notes)
        scores["headings"] = harmonic(found["recall"], found["precision"])
    return scores | (score_tables(path, root) if "readings" in truth else {})


def cpu() -> float:
    """Return the CPU seconds used so far, those of child processes included."""
    return time.process_time() + sum(os.times()[2:4])


def outputs(corpus: Path, saved: Path | None) -> Iterator[tuple[str, tree.Node, str, float]]:
    """Yield each document's name, root, error if any, and the CPU seconds that parsing took."""
    for path in sorted(corpus.glob("docs/*")):
        name, data = path.name.split(".")[0], path.read_bytes()
        start, error = cpu(), ""
        try:
            if saved:
                output = json.loads((saved / f"{name}.json").read_bytes())
            else:
                output = doc2dict.parse(data).to_dict()
        except Exception as raised:
            output, error = {"document": {}}, repr(raised)
        root = {"contents": output["document"], "furniture": output.get("furniture", [])}
        yield name, root, error, cpu() - start


def report(description: str, columns: tuple[str, ...], scorer: Scorer) -> None:
    """Print a row per document, then the aggregate scores as one line of JSON."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--details", action="store_true", help="list each miss")
    parser.add_argument("--saved", type=Path, help="score this folder's NAME.json; do not parse")
    args = parser.parse_args()
    if not any(args.corpus.glob("truth/*.json")):
        parser.error(f"no truth/*.json in {args.corpus}")

    print(f"{'':32}", *(f"{column:>13}" for column in columns))
    rows, failed, seconds = [], 0, 0.0
    for name, root, error, spent in outputs(args.corpus, args.saved):
        for table in tables(root):
            unrepeat(table)
        notes: list[str] = []
        row = scorer(args.corpus / "truth" / f"{name}.json", root, notes)
        rows.append(row)
        failed, seconds = failed + bool(error), seconds + spent
        print(f"{name:32}", *(f"{row[c]:13.3f}" if c in row else " " * 13 for c in columns))
        if args.details:
            print("".join(f"    {note}\n" for note in ([error] if error else notes)), end="")

    keys = dict.fromkeys([*columns, *(key for row in rows for key in row)])
    total = {key: fmean(values) for key in keys if (values := [r[key] for r in rows if key in r])}
    if "tables" in total:
        total["tables"] = harmonic(total["tables_precision"], total["tables_recall"])
    timing = {} if args.saved else {"cpu_s": round(seconds, 2)}
    print(json.dumps({"documents": len(rows), "failed": failed, **rounded(total), **timing}))


if __name__ == "__main__":
    report("Score the installed doc2dict on scans.", COLUMNS, score)

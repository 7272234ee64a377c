"""Score headings, nesting and reading order on PDFs.

    python pdf_suite.py CORPUS_DIR OUTPUTS_DIR [--details]

CORPUS_DIR/truth/NAME.json may hold:

    headings   the author's bookmarks or H1-H6 tags: title, page, parent (an index), at (how far
               into the text it stands, 0 to 1) and next (the letters that follow it)
    optional   other lines set apart like headings (model-labelled): not required, not punished
    text       the blocks of text in reading order
    furniture  running heads, page numbers, notes, figure text: not required, not punished

Each score is a mean over the documents that have the truth for it:

    recall     true headings found, at about the right place
    precision  found / (found + false); a few false ones are forgiven below a true leaf heading,
               and one marked "run_in" is never false, since authors seldom bookmark those
    nesting    found headings whose nearest found ancestor is the right one
    tree       F1 of recall and precision, times nesting: the combined figure
    ratio      headings given / headings required (the median; for information)
    order      similarity of the word sequences: 2 * longest common subsequence / both lengths
    words      the same with order ignored, so that only lost, extra and damaged words count
"""

from __future__ import annotations

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from statistics import mean, median
from typing import Any

import tree
from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq, Levenshtein

CONTEXT = 80  # letters after a heading that tell it from a namesake
SAME_TITLE = 85  # least similarity of two titles, of 100
SAME_CONTEXT = 70  # least similarity of what follows them, unless they stand...
NEARBY = 0.1  # ...within this share of the document of each other
FORGIVEN = 0.1  # false headings forgiven below true leaves, per heading found
COLUMNS = ("recall", "precision", "nesting", "tree", "ratio", "order", "words")

_NUMBER = re.compile(r"\d+[a-z]?|[a-z]|[ivx]+|chapter|part|item|note|section|appendix|annex")
_HYPHEN = re.compile(r"\xad|(?<=[^\W\d])[-\u2010\u2011](?=[^\W\d])")
_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff]")

Truth = dict[str, Any]
Scores = dict[str, float]


def forms(title: str) -> tuple[str, str]:
    """Return a title's letters and digits, with and without its leading number."""
    words = tree.words(title)
    start = next((i for i, word in enumerate(words) if not _NUMBER.fullmatch(word)), 0)
    return "".join(words), "".join(words[start:])


def alike(title: str, titles: list[tuple[str, str]]) -> dict[int, float]:
    """Return the similarity of each of `titles` that reads like `title`, by index."""
    hits: dict[int, float] = {}
    for side, form in enumerate(forms(title)):
        choices = [pair[side] for pair in titles]
        for _, score, i in process.extract(
            form, choices, scorer=fuzz.ratio, score_cutoff=SAME_TITLE, limit=None
        ):
            hits[i] = max(score - side, hits.get(i, 0))
    return hits


def score_headings(truth: Truth, root: tree.Node, notes: list[str]) -> Scores:
    """Pair the output's headings with the true ones, best pairs first, and score the result."""
    true = truth["headings"]
    given, pieces, length = [], [], 0
    for node, path in tree.walk(root):
        pieces.append("".join(tree.words(tree.own_text(node))))
        length += len(pieces[-1])
        if tree.is_heading(node) and pieces[-1]:
            given.append((node, path, length))
    letters = "".join(pieces)
    titles = [forms(node["title"]) for node, _, _ in given]

    pairs = []
    for t, heading in enumerate(true):
        for g, score in alike(heading["title"], titles).items():
            end = given[g][2]
            context = fuzz.ratio(heading["next"], letters[end : end + CONTEXT])
            distance = abs(heading["at"] - end / length)
            if context >= SAME_CONTEXT or distance <= NEARBY:
                pairs.append((score + context - 200 * distance, t, g))
    found: dict[int, int] = {}  # true index -> given index
    match: dict[int, int] = {}  # id of a given node -> true index
    for _, t, g in sorted(pairs, reverse=True):
        if t not in found and id(given[g][0]) not in match:
            found[t], match[id(given[g][0])] = g, t

    def above(g: int) -> int | None:
        return next((match[id(n)] for n in reversed(given[g][1]) if id(n) in match), None)

    nested = 0
    for t, heading in enumerate(true):
        where = f"p{heading['page']} {heading['title']!r}"
        if t not in found:
            notes.append(f"missed {where}")
            continue
        parent = heading["parent"]
        while parent is not None and parent not in found:
            parent = true[parent]["parent"]
        if above(found[t]) == parent:
            nested += 1
        else:
            got, want = (
                "top" if i is None else true[i]["title"] for i in (above(found[t]), parent)
            )
            notes.append(f"misplaced {where}: under {got!r}, not {want!r}")

    spare = {g for g, (n, _, _) in enumerate(given) if id(n) not in match and not n.get("run_in")}
    for title in truth["optional"]:
        hits = alike(title, titles)
        spare.discard(max(spare & hits.keys(), key=hits.__getitem__, default=-1))
    leaves = set(range(len(true))) - {heading["parent"] for heading in true}
    forgiven = min(sum(above(g) in leaves for g in spare), int(FORGIVEN * len(found)))
    notes += [
        f"false p{given[g][0].get('page', '?')} {given[g][0]['title']!r}" for g in sorted(spare)
    ]

    recall = len(found) / len(true)
    precision = len(found) / max(1, len(found) + len(spare) - forgiven)
    nesting = nested / max(1, len(found))
    f1 = 2 * recall * precision / (recall + precision) if found else 0.0
    values = (recall, precision, nesting, f1 * nesting, len(given) / len(true))
    return dict(zip(COLUMNS, values, strict=False))


def tokens(text: str) -> list[str]:
    """Return words, hyphenated ones closed up; each Chinese or Japanese character is one."""
    return tree.words(_IDEOGRAPH.sub(r" \g<0> ", _HYPHEN.sub("", text)))


def score_text(truth: Truth, root: tree.Node, notes: list[str] | None) -> Scores:
    """Compare the output's words with the true ones. Surplus words of furniture are not counted."""
    true, given = tokens("\n".join(truth["text"])), tokens(tree.all_text(root))
    furniture = Counter(tokens(truth["furniture"]))
    excused = (Counter(given) - Counter(true)) & furniture
    total = len(true) + len(given) - excused.total()
    codes = {word: i for i, word in enumerate({*true, *given})}
    a, b = [codes[word] for word in true], [codes[word] for word in given]
    if notes is not None:
        for _, i, j, k, m in Levenshtein.opcodes(a, b).as_list():
            if a[i:j] != b[k:m] and (j > i or any(word not in furniture for word in given[k:m])):
                lead, want, got = (" ".join(w)[:90] for w in (true[:i][-4:], true[i:j], given[k:m]))
                notes.append(f"text after {lead!r}: {j - i} {want!r} became {m - k} {got!r}")
    shared = (Counter(true) & Counter(given)).total()
    return {"order": 2 * LCSseq.similarity(a, b) / total, "words": 2 * shared / total}


def main() -> None:
    """Print a row per document, then the aggregate scores as one line of JSON."""
    parser = argparse.ArgumentParser(description="Score headings and reading order on PDFs.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("outputs", type=Path)
    parser.add_argument("--details", action="store_true", help="list each miss")
    args = parser.parse_args()

    print(f"{'':32}", *(f"{column:>9}" for column in COLUMNS))
    rows = []
    paths = sorted((args.corpus / "truth").glob("*.json"))
    for path in paths:
        truth, root = json.loads(path.read_bytes()), tree.load(args.outputs / path.name)
        notes: list[str] = []
        row = score_headings(truth, root, notes) if "headings" in truth else {}
        if "text" in truth:
            row |= score_text(truth, root, notes if args.details else None)
        rows.append(row)
        print(f"{path.stem:32}", *(f"{row[c]:9.3f}" if c in row else " " * 9 for c in COLUMNS))
        if args.details:
            print("".join(f"    {note}\n" for note in notes), end="")

    summary: Scores = {"documents": len(paths)}
    summary["missing"] = sum(not (args.outputs / path.name).exists() for path in paths)
    for column in COLUMNS:
        if values := [row[column] for row in rows if column in row]:
            summary[column] = round((median if column == "ratio" else mean)(values), 4)
    print(json.dumps(summary))


if __name__ == "__main__":
    main()

"""Score what the installed doc2dict says the numbers in a filing's tables mean.

    python meaning_suite.py FOLDER [--details]

Each FOLDER/docs/NAME.html.gz is parsed as filed, again without its XBRL tags, and again from
FOLDER/printed/NAME.pdf if there is one. The last line printed is one JSON object;
../sources/README.md defines its scores.
"""

from __future__ import annotations

import argparse
import gzip
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import doc2dict

Truth = dict[str, Any]

FORMS = ("tagged", "untagged", "printed")
FACT_SCORES = ("right", "wrong", "found", "scale", "period", "unit", "concept")
SLACK_DAYS = 7
SAME_TABLE = 0.5  # of the smaller table's numbers
SAME_STATEMENT = 0.9
XBRL = re.compile(rb"<ix:header\b.*?</ix:header>|</?ix:[^>]*>", re.I | re.S)
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?|\.\d+")
YEAR = re.compile(r"(?:19|20)\d\d")
LEGAL_WORDS = {
    "the",
    "and",
    "inc",
    "incorporated",
    "corp",
    "corporation",
    "co",
    "company",
    "plc",
    "llc",
    "ltd",
    "new",
}


class Number(NamedTuple):
    digits: str
    table: int
    fact: Any  # a cell of the truth, or one of the parser's facts


class Report:
    """Each score as (earned, possible), and a line for each miss."""

    def __init__(self) -> None:
        self.scores: dict[str, tuple[int, int]] = {}
        self.misses: list[str] = []

    def add(self, key: str, earned: bool) -> None:
        before, possible = self.scores.get(key, (0, 0))
        self.scores[key] = before + earned, possible + 1

    def attempt(self, what: str, call: Callable[[], Any]) -> Any:
        """Call the parser. Whatever it raises costs that answer, and not the run."""
        try:
            return call()
        except Exception as error:
            if (line := f"{what} raised {error!r}") not in self.misses:
                self.misses.append(line)
            return None


def digits(text: str) -> str:
    """The first number in a cell, without separators. A dash or a year gives nothing."""
    found = NUMBER.search(text)
    return found[0].replace(",", "") if found and not YEAR.fullmatch(found[0]) else ""


def pair_up(wanted: list[Number], got: list[Number]) -> dict[int, Any]:
    """Give the parser's fact for each true number, by position in the document's run of numbers.

    A pair counts only if its two tables share much, so a number that is repeated in another
    table is not taken for this one. A table may still be cut in two, or joined to the next.
    """
    matcher = SequenceMatcher(None, [n.digits for n in wanted], [n.digits for n in got], False)
    pairs = [(i + k, j + k) for i, j, size in matcher.get_matching_blocks() for k in range(size)]
    shared = Counter((wanted[i].table, got[j].table) for i, j in pairs)
    true_sizes, sizes = Counter(n.table for n in wanted), Counter(n.table for n in got)
    same = {
        (true, table)
        for (true, table), count in shared.items()
        if count >= SAME_TABLE * min(true_sizes[true], sizes[table])
    }
    return {i: got[j].fact for i, j in pairs if (wanted[i].table, got[j].table) in same}


def same_day(got: object, wanted: str) -> bool:
    try:
        apart = date.fromisoformat(str(got)[:10]) - date.fromisoformat(wanted)
    except ValueError:
        return False
    return abs(apart.days) <= SLACK_DAYS


def true_value(cell: Truth) -> float:
    size: float = float(digits(cell["text"])) * 10 ** cell["scale"]
    return -size if cell["negative"] else size


def judge(cell: Truth, fact: Any) -> dict[str, bool]:
    """Mark one fact. None is never right, but only a stated answer can be wrong."""
    if fact is None:
        return dict.fromkeys(FACT_SCORES, False)
    wanted = true_value(cell)
    value = math.nan if fact.value is None else float(fact.value)
    stated = fact.value, fact.end, fact.months
    good = (
        math.isclose(value, wanted),
        same_day(fact.end, cell["end"]),
        fact.months == cell["months"],
    )
    return {
        "right": all(good),
        "wrong": any(said is not None and not ok for said, ok in zip(stated, good, strict=True)),
        "found": True,
        "scale": math.isclose(abs(value), abs(wanted)),
        "period": good[1] and good[2],
        "unit": fact.unit == cell["unit"],
        "concept": fact.concept in cell["concepts"],
    }


def score_facts(doc: Any, truth: Truth, tagged: bool, report: Report) -> None:
    wanted = [
        Number(key, t, cell)
        for t, cells in enumerate(truth["tables"])
        for cell in cells
        if (key := digits(cell["text"]))
    ]
    got = [
        Number(key, t, fact)
        for t, table in enumerate(doc.tables if doc is not None else [])
        for fact in report.attempt("facts()", lambda table=table: list(table.facts())) or []
        if (key := digits(fact.text))
    ]
    facts = pair_up(wanted, got)
    for i, (_, table, cell) in enumerate(wanted):
        if "end" not in cell:
            continue
        marks = judge(cell, fact := facts.get(i))
        if not tagged:
            del marks["concept"]
        for key, mark in marks.items():
            report.add(key, mark)
        if got and not all(marks.get(key, True) for key in ("right", "unit", "concept")):
            should = f"{true_value(cell):.15g} {cell['unit']} {cell['end']} {cell['months']}m"
            said = "not found"
            if fact is not None:
                said = f"got {fact.value} {fact.unit} {fact.end} {fact.months}m"
                if not marks.get("concept", True):
                    said += f", {fact.concept} for {cell['concepts'][0]}"
            kind = "wrong" if marks["wrong"] else "miss"
            where = f"table {table} [{cell['label']}] {cell['text']}"
            report.misses.append(f"{kind} {where} is {should}: {said}")


def is_statement(rows: list[list[str]], parts: list[list[Truth]]) -> bool:
    """A table must hold the statement's first part, and little that is in none of its parts."""
    cells = [cell for row in rows for cell in row if not re.search(r"[A-Za-z]{3}", cell)]
    got = Counter(filter(None, map(digits, cells)))
    bags = [Counter(filter(None, (digits(cell["text"]) for cell in part))) for part in parts]
    whole = sum(bags, Counter[str]())
    return (got & bags[0]).total() >= SAME_STATEMENT * bags[0].total() and (
        sum(count for key, count in got.items() if key in whole) >= SAME_STATEMENT * got.total()
    )


def score_statements(doc: Any, truth: Truth, report: Report) -> None:
    for kind, indexes in truth["statements"].items():
        table = report.attempt("statement()", lambda kind=kind: doc.statement(kind))
        rows = [] if table is None else table.data
        report.add("statements", right := is_statement(rows, [truth["tables"][i] for i in indexes]))
        if not right:
            ends = [row[0][:40] for row in rows[:2] + rows[-1:] if row]
            report.misses.append(f"statement {kind} is table {indexes[0]}: got {ends or None}")


def plain_name(name: str) -> str:
    """Make "The Procter & Gamble Company" and "PROCTER & GAMBLE CO" the same."""
    words = re.findall(r"[a-z0-9]+", re.sub(r"[.'’]", "", name.lower()))
    return "".join(word for word in words if word not in LEGAL_WORDS)


def score_filing(doc: Any, truth: Truth, report: Report) -> None:
    got = report.attempt("metadata", lambda: doc.metadata["filing"]) or {}
    right = (
        plain_name(got.get("company") or "") == plain_name(truth["company"])
        and got.get("form") == truth["form"]
        and same_day(got.get("period"), truth["period"])
    )
    report.add("filing", right)
    if not right:
        should = f"{truth['company']}, {truth['form']}, {truth['period']}"
        report.misses.append(f"filing is {should}: got {got}")


def score_document(data: bytes, truth: Truth, tagged: bool) -> Report:
    report = Report()
    doc = report.attempt("parse()", lambda: doc2dict.parse(data))
    score_facts(doc, truth, tagged, report)
    score_statements(doc, truth, report)
    score_filing(doc, truth, report)
    return report


def forms(folder: Path, name: str) -> Iterator[tuple[str, bytes]]:
    data = gzip.decompress((folder / "docs" / f"{name}.html.gz").read_bytes())
    yield "tagged", data
    yield "untagged", XBRL.sub(b"", data)
    if (printed := folder / "printed" / f"{name}.pdf").exists():
        yield "printed", printed.read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the meaning of numbers in tables.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--details", action="store_true", help="list every miss")
    args = parser.parse_args()

    reports: dict[str, list[Report]] = {form: [] for form in FORMS}
    for path in sorted((args.folder / "truth").glob("*.json.gz")):
        name = path.name.removesuffix(".json.gz")
        truth = json.loads(gzip.decompress(path.read_bytes()))
        for form, data in forms(args.folder, name):
            reports[form].append(report := score_document(data, truth, form == "tagged"))
            print(
                name, form, *(f"{key}={got / of:.3f}" for key, (got, of) in report.scores.items())
            )
            for miss in report.misses if args.details else []:
                print(f"  {name} {form}: {miss}")

    totals: dict[str, float] = {
        "documents": len(reports["tagged"]),
        "facts": sum(report.scores["right"][1] for report in reports["tagged"]),
    }
    for form, group in reports.items():
        for key in dict.fromkeys(key for report in group for key in report.scores):
            earned, possible = zip(*(r.scores[key] for r in group if key in r.scores), strict=True)
            totals[f"{form}_{key}"] = round(sum(earned) / sum(possible), 4)
    print(json.dumps(totals))


if __name__ == "__main__":
    main()

"""The labelled suites, and how a tool is scored on each. sources/README.md describes them."""

import json
from pathlib import Path
from typing import NamedTuple

from benchmarks import documents
from benchmarks.tools import OURS

SCORERS = Path(__file__).parent / "scorers"


class Suite(NamedTuple):
    scorer: str
    shown: str  # the scores for its table
    peers: str = ""  # the kind of document whose peers attempt it
    flag: str | None = None  # for a scorer that calls doc2dict itself: what names a peer's outputs
    written: str = ".json"  # a peer's outputs: trees, or its own text


SUITES = {
    "pages": Suite("pages", "overall nid teds mhs", "pdf", "--markdown", ".md"),
    "web": Suite("web", "wcxb_f1 wcxb_recall wcxb_article_f1 kept", "web", "--texts", ".txt"),
    "tables": Suite("tables", "f1 precision recall", "pdf"),
    "pdf": Suite("pdf", "tree order words", "pdf"),
    "html": Suite(
        "html",
        "items facts figures text_recall text_precision sec_heading_f1 sec_heading_parent "
        "web_heading_f1 web_heading_parent",
        "html",
    ),
    "statements": Suite("tables", "rows_exact row_precision", "pdf"),
    "word": Suite("word", "words labels headings nesting bold_headings tables", "word", "--saved"),
    "scans": Suite("scans", "words numbers order headings tables", "scan", "--saved"),
    # No peer has the calls that these are scored through.
    "filings": Suite(
        "filings", "html_whole pdf_whole items pointed notes statements_free prospectus", flag=""
    ),
    "meaning": Suite(
        "meaning",
        "tagged_right tagged_wrong untagged_right untagged_wrong printed_right printed_wrong "
        "untagged_statements untagged_filing",
        flag="",
    ),
    "faults": Suite("faults", "", flag=""),
}


def suites_in(corpus):
    if found := [name for name in SUITES if (corpus / name).is_dir()]:
        return found
    raise SystemExit(f"{corpus} has none of the folders {', '.join(SUITES)}")


def staged_suite(bench, name):
    folder = bench.corpus / name
    home = folder / "docs" if (folder / "docs").is_dir() else folder
    form = {"web": "web", "scans": "scan"}.get(name, "")
    return documents.staged(home, bench.scratch / "corpus" / name, form)


def scores_of(bench, name, tool=OURS):
    suite = SUITES[name]
    arguments, timing = [], {}
    if suite.flag is None or tool is not OURS:
        if tool is OURS:
            tool = tool._replace(adapter="ours_whole")
        elif tool.adapter == "liteparse" and suite.scorer == "tables":
            tool = tool._replace(adapter="liteparse_tables")
        outputs = bench.scratch / "outputs" / name / tool.adapter
        run = bench.convert(tool, staged_suite(bench, name), outputs, written=suite.written)
        pages = sum(bench.pages.get(path, 0) for path in run["seconds"])
        timing = {"pages_a_second": pages / (sum(run["seconds"].values()) or 1)}
        arguments = [suite.flag, outputs] if suite.flag else [outputs]
    printed = bench.output(SCORERS / f"{suite.scorer}_suite.py", bench.corpus / name, *arguments)
    scores = json.loads(printed.splitlines()[-1])
    return {key: scores[key] for key in tool.scores or scores} | timing

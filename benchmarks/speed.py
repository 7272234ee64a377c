"""Speed beside the peers: from bytes to a result, and from a cold start."""

import gzip
import shutil
import sys

from benchmarks import documents
from benchmarks.suites import staged_suite
from benchmarks.tools import EXAMPLES, FLOOR, OURS, table

PLAIN = OURS._replace(name="doc2dict, not compiled")


# The suites of a corpus that are timed: the kind taken from each, and a name for that.
TIMED = [
    ("html", "html", "HTML filings"),
    ("web", "web", "saved web pages"),
    ("pdf", "pdf", "long PDFs"),
    ("pages", "pdf", "one-page PDFs"),
    ("html", "text", "text filings"),
    ("word", "word", "Word files"),
    ("office", "slides", "PowerPoint files"),
    ("office", "sheets", "Excel files"),
]


def groups(bench):
    """Return the documents to time, by a name for each kind."""
    if bench.corpus and not bench.documents:
        found = {
            name: [d for d in staged_suite(bench, suite) if d.kind == kind]
            for suite, kind, name in TIMED
            if (bench.corpus / suite).is_dir()
        }
    else:
        if bench.documents:
            given = documents.staged(bench.documents, bench.scratch / "given")
        else:
            given = documents.generated(bench.scratch / "generated", bench.scale)
        kinds = dict.fromkeys(document.kind for document in given)
        found = {f"{kind} files": [d for d in given if d.kind == kind] for kind in kinds}
    return {name: group for name, group in found.items() if group}


def speed(bench):
    return "\n\n".join(race(bench, name, group) for name, group in groups(bench).items())


def race(bench, name, group):
    """The tools take turns, so that a busy moment falls on all. The best times count."""
    kind = group[0].kind
    tools = [OURS, PLAIN, *bench.rivals(kind), *[FLOOR] * (kind == "pdf")]
    runs = {tool: [] for tool in tools}
    for turn in range(bench.repeat):
        for tool in tools if turn == 0 else [tool for tool in tools if tool is not PLAIN]:
            runs[tool].append(bench.convert(tool, group, plain=tool is PLAIN))
    sizes = {str(document.path): document.path.stat().st_size / 1e6 for document in group}
    ours, pages = best_times(runs[OURS]), runs[OURS][0]["pages"]
    rows = []
    for tool in tools:
        times = {path: time for path, time in best_times(runs[tool]).items() if path in ours}
        total = sum(times.values()) or float("nan")
        rows.append(
            [
                tool.name,
                f"{total:.2f}",
                f"{sum(pages[path] for path in times) / total:,.0f}",
                f"{sum(sizes[path] for path in times) / total:.1f}",
                f"{min(run['megabytes'] for run in runs[tool]):.0f}",
                f"{total / (sum(ours[path] for path in times) or 1):.2f}",
                len(group) - len(times),
            ]
        )
    title = f"{len(group)} {name}, {sum(sizes.values()):.1f} MB"
    header = [title, "CPU s", "pages/s", "MB/s", "peak MB", "time / ours", "failed"]
    return table(header, rows)


def best_times(runs):
    times = [run["seconds"] for run in runs]
    return {path: min(run.get(path, float("inf")) for run in times) for path in times[0]}


def size(bench):
    rows = []
    for name, group in groups(bench).items():
        trees = bench.scratch / "sizes" / name
        read = bench.convert(OURS, group, trees)["seconds"]
        source = sum(d.path.stat().st_size for d in group if str(d.path) in read)
        outputs = [path.read_bytes() for path in trees.iterdir()]
        sizes = sum(map(len, outputs)), sum(len(gzip.compress(data, 6)) for data in outputs)
        rows.append([name, f"{source / 1e6:.1f}", *(f"{size / source:.1%}" for size in sizes)])
    return table(["Input", "source MB", "JSON / source", "JSON.gz / source"], rows)


def cold(bench):
    html, pdf = EXAMPLES / "annual-report.html", EXAMPLES / "statement.pdf"
    imports = bench.time_command(sys.executable, "-c", "import selectolax.lexbor, orjson, typer")
    pairs = [("importing selectolax, orjson and typer", imports, ["parse", html])]
    if bench.peers and shutil.which("java"):
        jar = next(bench.python("tabula-py").parent.parent.rglob("tabula*.jar"))
        java = bench.time_command("java", "-jar", jar, pdf)
        pairs.append(("tabula-java 1.0.5", java, ["tabula", pdf]))
    rows = []
    for other, theirs, arguments in pairs:
        ours = bench.time_doc2dict(*arguments)
        name = f"`doc2dict {arguments[0]}`, against {other}"
        rows.append([name, f"{ours * 1e3:.0f}", f"{theirs * 1e3:.0f}", f"{ours / theirs:.2f}"])
    return table(["Cold start on a small file", "our CPU ms", "its CPU ms", "ours / its"], rows)

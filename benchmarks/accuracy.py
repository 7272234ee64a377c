"""Score every tool on a labelled corpus."""

from benchmarks import chart
from benchmarks.suites import SUITES, scores_of, suites_in
from benchmarks.tools import EARLIER, OURS, table

# The scores that are drawn against speed.
DRAWN = {
    ("html", "items"): "HTML: items of filings",
    ("html", "facts"): "HTML: numbers in tables",
    ("pdf", "tree"): "PDF: heading tree",
    ("tables", "f1"): "PDF: ICDAR 2013 tables",
}


def accuracy(bench):
    tables, leads, panels = [], [], {}
    for name in suites_in(bench.corpus):
        suite = SUITES[name]
        if not (shown := suite.shown.split()):
            continue
        rivals = bench.rivals(suite.peers, bench.slow_peers) if suite.peers else []
        if suite.written != ".json":  # it gives a tree, and no Markdown of its own
            rivals = [tool for tool in rivals if tool is not EARLIER]
        results = {tool.name: scores_of(bench, name, tool) for tool in [OURS, *rivals]}
        rows = [
            [tool, *(figure(scores.get(key)) for key in shown)] for tool, scores in results.items()
        ]
        title = f"`{name}`, {results[OURS.name]['documents']} documents"
        tables.append(table([title, *(key.replace("_", " ") for key in shown)], rows))
        leads += peers_ahead(name, shown, results)
        for (drawn, key), title in DRAWN.items():
            if drawn == name:
                ours, *peers = [(t, s["pages_a_second"], s.get(key, 0)) for t, s in results.items()]
                panels[title] = [ours, *(point for point in peers if point[2])]
    if panels:
        bench.charts["accuracy-and-speed.svg"] = chart.draw(panels)
        tables.append("![Accuracy against speed](accuracy-and-speed.svg)")
    if leads:
        tables.append("Where a peer is more accurate:\n\n" + "\n".join(leads))
    return "\n\n".join(tables)


def peers_ahead(suite, keys, results):
    (_, ours), *peers = results.items()
    for key in keys:
        score, name = max(((s.get(key, 0), name) for name, s in peers), default=(0, ""))
        if score > ours.get(key, 1):
            yield f"- `{suite}`, {key.replace('_', ' ')}: {name}, {score:.4f} to {ours[key]:.4f}."


def figure(score):
    """Only a perfect score is shown as 1."""
    return "" if score is None else f"{score if score == 1 else min(score, 0.999):.3f}"

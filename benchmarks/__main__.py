"""Measure the installed doc2dict beside its peers, and print the tables as Markdown."""

import argparse
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.accuracy import accuracy
from benchmarks.batches import batches
from benchmarks.features import features
from benchmarks.floors import floors
from benchmarks.scaling import scaling
from benchmarks.speed import cold, size, speed
from benchmarks.tools import Bench

PARTS = {part.__name__: part for part in (accuracy, speed, cold, size, features, scaling, batches)}
CHECKS = {"floors": floors}  # run only when named


def machine(bench):
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{bench.output('-m', 'doc2dict', '--version')}, Python {platform.python_version()}, "
        f"{platform.system()}, {model[1] if model else platform.machine()}, {os.cpu_count()} cores."
    )


def update(page, name, content):
    """Replace what stands between a page's <!-- name --> and <!-- /name --> comments."""
    before, opener, rest = page.read_text("utf-8").partition(f"<!-- {name} -->\n")
    _, closer, after = rest.partition(f"<!-- /{name} -->")
    if not closer:
        raise SystemExit(f"{page} has no place marked <!-- {name} --> for the table")
    page.write_text(f"{before}{opener}\n{content}\n\n{closer}{after}", "utf-8")


def arguments():
    def path(text):
        return Path(text).resolve()

    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all. Or floors")
    add("--documents", type=path, metavar="DIR", help="time these, not generated documents")
    add("--corpus", type=path, metavar="DIR", help="labelled documents, to score and to time")
    add("--peers", type=path, metavar="DIR", help="keep the peers' environments here")
    add("--no-peers", action="store_true", help="measure doc2dict alone, and install nothing")
    add("--slow-peers", action="store_true", help="also score edgartools and pymupdf4llm")
    add("--repeat", type=int, default=3, metavar="N", help="take the best of N runs (3)")
    add("--scale", type=float, default=1.0, help="resize the generated documents (1)")
    add("--update", type=path, metavar="PAGE", help="put the tables and chart into this page")
    add("--record", action="store_true", help="with floors: record the scores as they are")
    parser.set_defaults(peers=Path(__file__).resolve().parent / ".peers")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS | CHECKS]:
        parser.error(f"there is no part {unknown[0]!r}")
    if {"accuracy", "floors"} & {*options.parts} and not options.corpus:
        parser.error("accuracy and floors need --corpus")
    if options.repeat < 1:
        parser.error("--repeat must be 1 or more")
    return options


def main():
    options = arguments()
    names = options.parts or [name for name in PARTS if name != "accuracy" or options.corpus]
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            Path(scratch),
            None if options.no_peers else options.peers,
            options.repeat,
            options.scale,
            options.documents,
            options.corpus,
            options.slow_peers,
            options.record,
        )
        for name in ["machine", *names]:
            print(f"measuring: {name}", file=sys.stderr)
            content = (PARTS | CHECKS).get(name, machine)(bench)
            print(content, end="\n\n", flush=True)
            if options.update and name not in CHECKS:
                update(options.update, name, content)
                for file_name, svg in bench.charts.items():
                    options.update.with_name(file_name).write_text(svg, "utf-8")


if __name__ == "__main__":
    main()
